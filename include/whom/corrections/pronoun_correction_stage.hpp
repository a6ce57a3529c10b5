// An engine's correction stage: it adds lessons to a memory, and applies a memory's lessons to the links.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/corrections/agreement.hpp"
#include "whom/corrections/correction.hpp"
#include "whom/corrections/follow_up.hpp"
#include "whom/corrections/lesson_search.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// For each sentence, call `begin_sentence`, and then process its phrases in order: a pronoun with `apply_lessons` and
/// then `accept_link`, and any other with `observe_phrase`.
class PronounCorrectionStage {
 public:
  /// Borrows the dispatcher.
  explicit PronounCorrectionStage(const models::Dispatcher& dispatcher)
      : dispatcher_(&dispatcher), text_(dispatcher.get_ranker().get_discourse().get_entities()) {}

  /// Borrowed. Null for none.
  void set_memory(const MemoryView* memory) {
    memory_ = memory;
    match_lessons_ = match_lessons;
  }
  void set_large(const models::LargeStage* large) { text_.set_large(large); }
  void set_reach(LessonReach lesson_reach) { lesson_reach_ = lesson_reach; }
  LessonReach get_reach() const { return lesson_reach_; }

  void reset() {
    text_.reset();
    follow_up_ = {};
  }
  void begin_sentence(const Model& tables, const syntax::Sentence& sentence) { text_.begin_sentence(tables, sentence); }
  WHOM_HOT_INLINE void observe_phrase(const syntax::Sentence& sentence, std::size_t index) {
    text_.observe_item(sentence, sentence.phrases[index]);
  }

  /// Overrules the link if a lesson applies.
  void apply_lessons(const syntax::Sentence& sentence, std::size_t index, Link& link) {
    store_own_answer(link);
    matched_ = {};
    if (match_lessons_ != nullptr) match_lessons_(*this, {sentence, index, text_}, link);
  }

  /// Advances past the pronoun, and leaves its link as the entities should record it. A lesson that agrees with the
  /// engine is not recorded there, so it changes no later answer.
  void accept_link(const syntax::Sentence& sentence, std::size_t index, Link& link) {
    text_.observe_item(sentence, sentence.phrases[index], link);
    if (link.source != Source::taught) return;
    if (agrees_) {
      link.source = own_source_;
    } else {
      follow_up_.record_correction(matched_.lesson, link, own_.first, known_mention_);
    }
    if (link.antecedents.size() == 1) {
      link.antecedents.clear();
      link.antecedents.add(agrees_ ? own_.first : known_mention_);
    }
  }

  static Status validate_antecedents(Slice<const std::uint64_t> antecedents) {
    if (antecedents.data() == nullptr && !antecedents.empty()) return Status::null_pointer;
    return antecedents.size() <= max_conjuncts ? Status::ok : Status::invalid_argument;
  }

  Status set_expected(Slice<const std::uint64_t> antecedents) {
    const Status status = validate_antecedents(antecedents);
    if (status == Status::ok) text_.set_expected(antecedents);
    return status;
  }

  /// Adds a lesson for the latest pronoun, and corrects its link.
  Status add_lesson(const Model& tables, const syntax::Sentence& sentence, std::size_t index,
                    Slice<const std::uint64_t> antecedents, std::string_view note, CaseMemory& memory, Link& link) {
    const Occurrence pronoun{sentence, index, text_};
    Correction correction(pronoun);
    if (!correction.select_antecedents(tables, antecedents)) return Status::not_a_candidate;
    const Status status = correction.add_to(memory, link, note, own_.first, is_own(pronoun, correction.get_summary()));
    if (status != Status::ok) return status;
    correction.get_antecedents(link.antecedents);
    const std::size_t lesson = memory.find_lesson(compute_sentence_key(sentence, pronoun.get_word()),
                                                  text_.get_keys().get_document_prefix_hash());
    matched_ = &memory == memory_ ? CorrectionMatch{lesson, Match::place} : CorrectionMatch{};
    mark_as_taught(pronoun, Match::place, link);
    match_lessons_ = match_lessons;
    return Status::ok;
  }

  /// Whether a lesson decided the latest link.
  bool has_decided() const { return memory_ != nullptr && matched_.lesson < memory_->size(); }

  void explain_link(const syntax::Sentence& sentence, std::size_t index, const Link& link, Explanation& found) const {
    found.legend = lesson_legend;
    found.built = PronounContext(sentence, index, text_.get_phrases()).get_case();
    if (!has_decided()) return;
    found.retrieved = memory_->get_record(matched_.lesson).get_context_case();
    found.has_retrieved = true;
    found.filter = matched_.filter;
    found.adapted = link.antecedents;
    found.lesson = matched_.lesson;
    found.match = matched_.match;
  }

  const DocumentKeys& get_keys() const { return text_.get_keys(); }
  const RecentPhrases& get_recent_phrases() const { return text_.get_phrases(); }

 private:
  static constexpr float get_confidence(Match match) {
    if (match == Match::place) return 1;
    return match == Match::close || match == Match::follow_up ? 0.7F : 0.9F;
  }

  static void match_lessons(PronounCorrectionStage& stage, const Occurrence& pronoun, Link& link) {
    if (stage.follow_up_.is_repeated_by(link)) stage.apply_follow_up(pronoun, link);
    if (stage.memory_ != nullptr && stage.memory_->size() != 0) stage.search_lessons(pronoun, link);
  }

  /// What follows from an earlier lesson counts as the engine's own answer.
  void apply_follow_up(const Occurrence& pronoun, Link& link) {
    if (!follow_up_.correct_link(*dispatcher_, pronoun, link)) return;
    link.source = Source::taught;
    store_own_answer(link);
    matched_ = {follow_up_.get_lesson(), Match::follow_up};
    mark_as_taught(pronoun, matched_.match, link);
  }

  void search_lessons(const Occurrence& pronoun, Link& link) {
    const CorrectionMatch found =
        LessonSearch(*memory_, pronoun, link.antecedents).find_match(lesson_reach_, link.source);
    if (found.match == Match::none) return;
    matched_ = found;
    mark_as_taught(pronoun, found.match, link);
  }

  void store_own_answer(const Link& link) {
    own_ = AnswerSummary::from_antecedents(link.antecedents);
    own_source_ = link.source;
  }

  bool is_own(const Occurrence& pronoun, const AnswerSummary& answer) const {
    const bool both_single = own_.conjuncts == 1 && answer.conjuncts == 1;
    return own_.is_same_as(answer) ||
           (both_single && is_same_phrase(own_.first, find_known_mention(pronoun, answer.first)));
  }

  /// The link has just been given a lesson's antecedents.
  void mark_as_taught(const Occurrence& pronoun, Match match, Link& link) {
    link.source = Source::taught;
    link.confidence = get_confidence(match);
    agrees_ = is_own(pronoun, AnswerSummary::from_antecedents(link.antecedents));
    if (link.antecedents.size() == 1) known_mention_ = find_known_mention(pronoun, link.antecedents[0]);
  }

  const models::Dispatcher* dispatcher_;
  const MemoryView* memory_ = nullptr;
  // A pointer, so that a program without a memory neither compiles nor links the lessons.
  void (*match_lessons_)(PronounCorrectionStage&, const Occurrence&, Link&) = nullptr;
  LessonReach lesson_reach_ = LessonReach::passage;
  PrecedingText text_;
  AnswerSummary own_;  // The latest link, before any lesson for its pronoun.
  Source own_source_ = Source::ranked;
  FollowUp follow_up_;
  CorrectionMatch matched_;
  Extent known_mention_;  // This and the next describe the latest link, if it was taught.
  bool agrees_ = false;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
