// The engine: input goes in, and links come out one at a time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/status.hpp"
#include "whom/core/stop_flag.hpp"
#include "whom/coref/pronoun_class.hpp"
#include "whom/corrections/mention_correction_stage.hpp"
#include "whom/corrections/pronoun_correction_stage.hpp"
#include "whom/models/default_model.hpp"
#include "whom/models/dispatcher.hpp"
#include "whom/models/feature/evidence.hpp"
#include "whom/models/workspace.hpp"
#include "whom/resolve/document_input.hpp"
#include "whom/resolve/explanation_builder.hpp"
#include "whom/resolve/links.hpp"
#include "whom/resolve/paper_resolver.hpp"
#include "whom/resolve/pull_loop.hpp"

WHOM_BEGIN_NAMESPACE

namespace detail {
struct EntityAccess;
struct LargeAccess;
struct StopAccess;
struct TrainingHook;

/// The parts of an `EntityTracker` that an engine borrows.
struct TrackerParts {
  coref::LinkingStage* linker = nullptr;
  coref::DocumentObserver* observer = nullptr;
  Slice<coref::ClusterSlot> slots;
};
}  // namespace detail

/// Resolves one document at a time, on one thread, over a workspace that it borrows.
///
/// After each call that gives input, call `next` until it returns null. Once a finished document has been read to
/// its end, the next input starts a new one.
class Engine {
 public:
  Engine(const Model& tables, const Workspace& workspace)
      : input_(tables, workspace.words, workspace.phrases),
        dispatcher_(workspace.entities),
        pronoun_corrections_(dispatcher_),
        mention_corrections_(pronoun_corrections_.get_keys()) {}
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  const Model& model() const { return input_.get_model(); }
  /// Borrowed. Null for none.
  void set_vocabulary(const Vocabulary* vocabulary) { input_.set_vocabulary(vocabulary); }
  /// The taught lessons. Borrowed; null for none. Under `cases` and `cobweb` they are the only cases.
  void set_memory(const MemoryView* memory) {
    pronoun_corrections_.set_memory(memory);
    mention_corrections_.set_memory(memory);
    dispatcher_.set_taught_cases(memory != nullptr ? &memory->paper_tree() : nullptr);
  }
  Status set_lesson_reach(LessonReach reach) {
    if (reach > LessonReach::similar) return Status::invalid_argument;
    pronoun_corrections_.set_reach(reach);
    return Status::ok;
  }
  LessonReach lesson_reach() const { return pronoun_corrections_.get_reach(); }
  /// Selects the model or a published method, for relative pronouns and for "they".
  Status set_methods(Methods methods) {
    if (!methods.valid()) return Status::invalid_argument;
    dispatcher_.set_methods(methods);
    return Status::ok;
  }
  Methods methods() const { return dispatcher_.get_methods(); }
  /// With the small model, `Pronouns::all` is an invalid argument until the engine has a tracker.
  Status set_pronouns(Pronouns pronouns) {
    if (pronouns > Pronouns::all || (pronouns == Pronouns::all && linker_ == nullptr)) return Status::invalid_argument;
    find_participant_form_ = pronouns == Pronouns::all ? detail::coref::find_participant_form : nullptr;
    return Status::ok;
  }
  Pronouns get_pronouns() const { return find_participant_form_ != nullptr ? Pronouns::all : Pronouns::third_person; }
  /// How text is read. Changing it within a document is an invalid argument.
  Status set_markup(Markup markup) { return input_.get_reader().set_markup(markup); }
  Markup markup() const { return input_.get_reader().get_markup(); }
  /// The head word of Wooley's central focus, such as "brothers"; or empty to detect one. Set it before the text.
  void set_focus(std::string_view head) {
    dispatcher_.get_rules().set_focus(head.empty() ? 0 : detail::text::make_token(head).hash);
  }

  /// Abandons the document. Settings stay.
  WHOM_OUT_OF_LINE void reset() {
    input_.reset();
    dispatcher_.reset();
    pronoun_corrections_.reset();
    loop_.reset();
    paragraph_start_ = 0;
    if (linker_ != nullptr) linker_->reset();
  }

  /// More UTF-8 text, split at any byte. It is borrowed until `next` returns null.
  Status feed(std::string_view chunk) { return input_.feed_chunk(chunk); }
  /// A temporary string would be destroyed before its links are read. Keep it in a variable.
  template <class Text, class = detail::IfTemporaryText<Text>>
  Status feed(Text&& chunk) = delete;
  /// The next of the caller's own tokens or phrases. One document takes these or text, not both.
  Status add(const TaggedToken& token) { return input_.add_given(token); }
  Status add(const GivenPhrase& phrase) { return input_.add_given(phrase); }
  /// The next sentences of a text that a `SentenceReader` reads, borrowed until `next` returns null. One document takes
  /// these alone, and a large model takes none.
  Status add(const SentenceBatch& batch) { return input_.add_given(batch); }
  /// Ends a sentence of tokens and phrases.
  Status end_sentence() { return input_.get_reader().end_sentence(); }
  /// Ends the document, so that its last links can be read.
  void finish() { input_.get_reader().finish_input(); }

  /// The next link in the order of the text, or null until there is more input. Valid until `next` or `reset`.
  const Link* next() { return loop_.read_link(*this); }

  /// The links of a document: a single-pass input range.
  using Links = detail::LinkRange<Engine>;

  /// Starts on a whole text, which is borrowed until its last link is read.
  Links resolve(std::string_view text) & {
    reset();
    const Status status = feed(text);
    finish();
    return {*this, status};
  }
  /// A temporary string or engine would be destroyed before the links are read. Keep it in a variable.
  template <class Text, class = detail::IfTemporaryText<Text>>
  Links resolve(Text&& text) & = delete;
  Links resolve(std::string_view text) && = delete;

  /// The answers scored for the latest link, most probable first from rank 0. "None" is one of them.
  Status candidate(std::size_t rank, Candidate& found) const {
    return loop_.has_link() && dispatcher_.get_candidate(get_sentence(), loop_.get_link(), rank, found)
               ? Status::ok
               : Status::not_found;
  }

  /// The noun phrases before the latest link's pronoun, nearest first from 0: the paper's menu.
  Status recent_phrase(std::size_t back, Extent& found) const {
    if (!loop_.has_link()) return Status::not_found;
    const detail::corrections::RecentPhrase* phrase = pronoun_corrections_.get_recent_phrases().find_phrase(
        back, detail::corrections::get_min_antecedent_offset(loop_.get_link().pronoun.start));
    if (phrase == nullptr) return Status::not_found;
    found = phrase->extent;
    return Status::ok;
  }

  /// The phrases of the latest link's sentence, in the order of their heads from 0.
  Status sentence_phrase(std::size_t index, FoundPhrase& found) const {
    if (!loop_.has_link() || index >= get_sentence().phrases.size()) return Status::not_found;
    found = detail::resolve::describe_phrase(get_sentence(), index);
    return Status::ok;
  }

  /// Teaches that the latest link's antecedent is the phrases at these offsets, or none, and corrects that link. An
  /// offset is any byte of the word. It must are in one of the latest 64 noun phrases, in the latest name of a stored
  /// entity, or where `expect` said. A pronoun refers to its own antecedents. The memory keeps the first 80 bytes of
  /// `note`.
  Status teach(CaseMemory& memory, Slice<const std::uint64_t> antecedents, std::string_view note = {}) {
    if (const Status status = detail::corrections::PronounCorrectionStage::validate_antecedents(antecedents);
        status != Status::ok)
      return status;
    if (!loop_.has_link() || is_participant(loop_.get_link().form)) return Status::no_pronoun;
    const Status status = pronoun_corrections_.add_lesson(input_.get_model(), get_sentence(), loop_.get_phrase_index(),
                                                          antecedents, note, memory, loop_.get_link());
    if (status == Status::ok) identify_link(loop_.get_phrase_index(), loop_.get_link());
    return status;
  }

  /// Keeps the phrases at these offsets when the text reaches them, so that `teach` finds them up to `max_reach`
  /// later. It holds until the next call or the document's end.
  Status expect(Slice<const std::uint64_t> antecedents) { return pronoun_corrections_.set_expected(antecedents); }

  /// The engine shows `correction` each sentence that it reads, until the next call. Borrowed; null for none.
  /// With the small model it needs a tracker.
  void set_pending_correction(MentionCorrection* correction) {
    mention_corrections_.set_pending_correction(correction);
  }

  /// Teaches one word of a whole text, and abandons any document in progress. `offset` is any byte of a third-person or
  /// relative pronoun, whose antecedent is at most `max_reach` before it; or as for a `MentionCorrection`.
  Status teach(CaseMemory& memory, std::string_view document, std::uint64_t offset,
               Slice<const std::uint64_t> antecedents, std::string_view note = {}) {
    Status status = detail::corrections::PronounCorrectionStage::validate_antecedents(antecedents);
    if (status == Status::ok) status = resolve(document).status();
    if (status == Status::ok) status = expect(antecedents);
    if (status != Status::ok) return status;
    if (!try_teach_mention(memory, offset, antecedents, note, status)) status = teach(memory, antecedents, note);
    reset();
    return status;
  }

  /// Describes the latest link. Its memory must not have changed since.
  Status explain(Explanation& found) const {
    if (!loop_.has_link() || is_participant(loop_.get_link().form)) return Status::no_pronoun;
    detail::resolve::build_explanation(dispatcher_, pronoun_corrections_, get_sentence(), loop_.get_phrase_index(),
                                       loop_.get_link(), found);
    return Status::ok;
  }

  /// The features that contributed most for and against the model's answer for the latest link.
  Status evidence(Evidence& found) const {
    if (!loop_.has_link() || is_participant(loop_.get_link().form)) return Status::no_pronoun;
    if (input_.get_model().is_large()) {  // The encoder has no named features.
      found = {};
      Candidate ranked;
      if (candidate(0, ranked) == Status::ok) found.answer = ranked.antecedents;
      if (candidate(1, ranked) == Status::ok) found.rival = ranked.antecedents;
      return Status::ok;
    }
    detail::feature::attribute_features(input_.get_model(), dispatcher_.get_ranker(), get_sentence(),
                                        loop_.get_phrase_index(), found);
    return Status::ok;
  }

  /// Every pronoun still to come starts at or after this offset, and its antecedents at most `max_reach` before.
  std::uint64_t settled() const { return input_.get_lowest_pending_offset(); }

 private:
  friend class detail::resolve::PullLoop;
  friend struct detail::EntityAccess;
  friend struct detail::LargeAccess;
  friend struct detail::SentenceAccess;
  friend struct detail::StopAccess;
  friend struct detail::TrainingHook;

  /// Reads up to `offset`, teaches the mention or speaker there and sets `status`. False if `offset` is in the latest
  /// link's pronoun instead. Out of line, so that its frame is off the stack while a pronoun is taught.
  WHOM_OUT_OF_LINE bool try_teach_mention(CaseMemory& memory, std::uint64_t offset,
                                          Slice<const std::uint64_t> antecedents, std::string_view note,
                                          Status& status) {
    MentionCorrection correction(offset, antecedents);
    struct Detacher {
      Engine& engine;
      ~Detacher() { engine.set_pending_correction(nullptr); }
    } const detacher = {*this};
    set_pending_correction(&correction);
    const Link* link = next();
    while (link != nullptr && link->pronoun.end() <= offset) link = next();
    if (link != nullptr && link->pronoun.contains(offset) && !is_participant(link->form)) return false;
    while (link != nullptr && linker_ != nullptr && !correction.is_complete()) link = next();
    status = stop_flag_.is_set() ? Status::stopped : correction.add_to(memory, note);
    return true;
  }

  void attach_large_stage(detail::models::LargeStage* large) {
    input_.set_large(large);
    pronoun_corrections_.set_large(large);
    connect_linker();
  }

  /// A large model always links through its own stage. The small one needs a tracker's.
  void connect_linker() {
    detail::models::LargeStage* large = input_.get_large_stage();
    linker_ = large != nullptr ? large->attach_observer(tracker_.observer, tracker_.slots) : tracker_.linker;
    dispatcher_.set_linker(linker_, large != nullptr);
    if (linker_ != nullptr) linker_->set_corrections(&mention_corrections_);
    if (linker_ == nullptr) find_participant_form_ = nullptr;
    reset();
  }

  // The steps of the pull loop.
  WHOM_HOT_INLINE Form get_linked_form(const detail::syntax::Sentence& current, std::size_t index) const {
    const detail::syntax::Phrase& phrase = current.phrases[index];
    if (find_participant_form_ == nullptr || is_pronoun(phrase.form) || !phrase.is_nominal()) return phrase.form;
    return find_participant_form_(current, phrase.head);
  }
  const detail::syntax::Sentence& get_sentence() const { return input_.get_sentence(); }
  bool is_finishing() const { return input_.get_reader().is_finishing(); }
  bool read_sentence() {
    if (stop_flag_.is_set()) {
      reset();
      return false;
    }
    if (linker_ != nullptr) linker_->end_sentence();
    const detail::syntax::Sentence* opened = input_.read_sentence();
    if (opened == nullptr) {
      if (linker_ != nullptr && is_finishing()) linker_->finish_document();
      return false;
    }
    if (opened->get_word(0).has_mark(detail::text::Token::starts_paragraph))
      paragraph_start_ = opened->get_word(0).extent.start;
    dispatcher_.begin_sentence(*opened);
    pronoun_corrections_.begin_sentence(input_.get_model(), *opened);
    if (linker_ != nullptr) linker_->begin_sentence(*opened);
    return true;
  }
  WHOM_HOT_INLINE void observe_phrase(const detail::syntax::Sentence& current, std::size_t index) {
    dispatcher_.observe_phrase(current, index);
    pronoun_corrections_.observe_phrase(current, index);
  }
  void resolve_pronoun(std::size_t index, Link& link) {
    dispatcher_.resolve_pronoun(input_.get_model(), get_sentence(), index, link);
    if (!is_participant(link.form)) pronoun_corrections_.apply_lessons(get_sentence(), index, link);
    identify_link(index, link);
  }
  void identify_link(std::size_t index, Link& link) {
    if (linker_ != nullptr) linker_->identify_link(index, link);
    if (tracker_.linker == nullptr) link.entity = 0;
  }
  void accept_link(std::size_t index, Link& link) {
    if (!is_participant(link.form)) pronoun_corrections_.accept_link(get_sentence(), index, link);
    dispatcher_.accept_link(get_sentence(), index, link);
    if (linker_ != nullptr) linker_->accept_link();
  }

  detail::resolve::DocumentInput input_;
  detail::models::Dispatcher dispatcher_;
  detail::corrections::PronounCorrectionStage pronoun_corrections_;
  detail::corrections::MentionCorrectionStage mention_corrections_;
  detail::resolve::PullLoop loop_;
  detail::TrackerParts tracker_;
  detail::coref::LinkingStage* linker_ = nullptr;
  decltype(&detail::coref::find_participant_form) find_participant_form_ = nullptr;  // Set for `Pronouns::all`.
  detail::StopFlag stop_flag_;
  std::uint64_t paragraph_start_ = 0;
};

/// For the stages that follow entities through a document.
struct detail::EntityAccess {
  static void attach_tracker(Engine& engine, const TrackerParts& tracker) {
    engine.tracker_ = tracker;
    engine.connect_linker();
  }
  static const feature::DiscourseState& get_state(const Engine& engine) {
    return engine.dispatcher_.get_ranker().get_discourse().get_state();
  }
  /// Null without a tracker.
  static coref::DocumentObserver* get_observer(const Engine& engine) { return engine.tracker_.observer; }
  static std::uint64_t get_paragraph_start(const Engine& engine) { return engine.paragraph_start_; }
  static coref::KnownAs get_known_as(const Engine& engine) {
    return engine.linker_ != nullptr ? engine.linker_->get_known_as() : coref::KnownAs{};
  }
};

/// For `whom_stop`. While the flag is set, the engine abandons its document instead of reading the next sentence.
struct detail::StopAccess {
  static StopFlag& get_flag(Engine& engine) { return engine.stop_flag_; }
};

/// The trainer's only access. It reads the ranker's evidence, and may overrule its choice.
struct detail::TrainingHook {
  static feature::Ranker& get_ranker(Engine& engine) { return engine.dispatcher_.get_ranker(); }
};

/// An engine with its workspace inside it.
template <std::size_t Words, std::size_t Entities>
class SizedResolver : private detail::ResolverStorage<Words, Entities>, public Engine {
 public:
  explicit SizedResolver(const Model& tables) : Engine(tables, {this->words, this->phrases, this->entities}) {}
#ifndef WHOM_NO_DEFAULT_MODEL
  SizedResolver() : SizedResolver(default_model()) {}
#endif
};

using Resolver = SizedResolver<Workspace::default_words, Workspace::default_entities>;
/// For a board with 32 KiB of RAM.
using CompactResolver = SizedResolver<Workspace::compact_words, Workspace::compact_entities>;

WHOM_END_NAMESPACE
