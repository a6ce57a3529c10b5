// Finds the lesson that applies to a pronoun, and gives its answer there.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/context_similarity.hpp"
#include "whom/corrections/explanation.hpp"
#include "whom/corrections/format_1.hpp"
#include "whom/corrections/occurrence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// Which lesson decided a link, and how.
struct CorrectionMatch {
  std::size_t lesson = no_lesson;
  Match match = Match::none;
  cases::Filter filter = cases::Filter::unused;
};

class LessonSearch {
 public:
  /// A lesson that applies puts its phrases in `answer`.
  LessonSearch(const MemoryView& memory, const Occurrence& pronoun, Antecedents& answer)
      : memory_(memory),
        pronoun_(pronoun),
        passage_(pronoun.make_passage()),
        sentence_key_(compute_sentence_key(pronoun.sentence, pronoun.get_word())),
        answer_(answer) {}

  /// The most reliable kind of match decides, and among equals the latest lesson.
  CorrectionMatch find_match(LessonReach lesson_reach, Source source) {
    if (match_position() || match_tokens() || match_passage() || match_format_1() || match_sentence(lesson_reach))
      return found_;
    // A lesson of another sentence overrules only the ranker.
    if (lesson_reach == LessonReach::similar && source == Source::ranked) match_similar_context();
    return found_;
  }

 private:
  using KeyKind = MemoryView::KeyKind;

  /// Tries each lesson with this key that `fits`, until one gives an answer.
  template <class Fits>
  bool try_lessons(KeyKind key_kind, std::uint32_t key, Match match, Fits fits) {
    memory_.look_up_lessons(key_kind, key, [&](std::size_t lesson) {
      return memory_.get_record(lesson).get_form() == pronoun_.get_form() && fits(lesson) &&
             replay_lesson(lesson, match);
    });
    return found_.match != Match::none;
  }

  bool match_position() {
    const std::uint32_t prefix_hash = pronoun_.text.get_keys().get_document_prefix_hash();
    return try_lessons(KeyKind::sentence, sentence_key_, Match::place, [&](std::size_t lesson) {
      return memory_.get_record(lesson).get_document_prefix_hash() == prefix_hash;
    });
  }

  bool has_same_tokens(std::size_t lesson) const {
    return memory_.get_record(lesson).has_passage() && memory_.get_passage(lesson).token_key == passage_.token_key;
  }

  /// The same document with other offsets, as after a change of line endings, indentation or byte order mark.
  bool match_tokens() {
    const bool is_found = try_lessons(KeyKind::sentence, sentence_key_, Match::passage,
                                      [&](std::size_t lesson) { return has_same_tokens(lesson); });
    if (is_found) found_.match = Match::place;
    return is_found;
  }

  bool match_passage() {
    return try_lessons(KeyKind::passage, passage_.compute_key(), Match::passage, [&](std::size_t lesson) {
      return memory_.get_record(lesson).has_passage() && memory_.get_passage(lesson).recurs_in(passage_) &&
             may_apply(lesson);
    });
  }

  /// By default only where the sentence contains the antecedent too, so that it has all the context that the user saw.
  bool match_sentence(LessonReach lesson_reach) {
    return try_lessons(KeyKind::sentence, sentence_key_, Match::sentence, [&](std::size_t lesson) {
      const bool self_contained = memory_.get_record(lesson).get_conjunct_count() != 0
                                      ? memory_.get_conjunct(lesson, 0).word != syntax::invalid_index
                                      : is_relative(pronoun_.get_form());
      return lesson_reach == LessonReach::similar || (self_contained && may_apply(lesson));
    });
  }

  /// Only a correction leaves its own offset, and never for an earlier one of its own document.
  bool may_apply(std::size_t lesson) const {
    const LessonRecord record = memory_.get_record(lesson);
    if (!record.has_passage()) return !is_confirmation(record);
    const Passage taught = memory_.get_passage(lesson);
    return record.is_confirmation() ? taught.offset == passage_.offset : !taught.may_follow(passage_);
  }

  /// Lessons for markup were taught one at a time, so a small memory is searched exhaustively.
  bool match_format_1() {
    constexpr std::size_t max_scanned_lessons = 512;
    if (!memory_.has_lessons_without_passage()) return false;
    const cases::Case context = pronoun_.make_context().get_case();
    const auto consider_lesson = [&](std::size_t lesson) {
      const bool later = found_.match == Match::none || lesson > found_.lesson;
      if (later && is_position_of(lesson, context)) replay_lesson(lesson, Match::passage);
      return false;
    };
    if (memory_.size() <= max_scanned_lessons) {
      for (std::size_t lesson = 0; lesson < memory_.size(); ++lesson) consider_lesson(lesson);
    } else {
      memory_.look_up_lessons(KeyKind::sentence, sentence_key_, consider_lesson);
      for_each_neighbour(memory_, context, consider_lesson);
    }
    return found_.match != Match::none;
  }

  bool is_position_of(std::size_t lesson, const cases::Case& context) const {
    const LessonRecord record = memory_.get_record(lesson);
    if (record.get_form() != pronoun_.get_form() || record.has_passage()) return false;
    const ContextOverlap overlap(record, context);
    if (overlap.is_sufficient()) return true;
    if (!overlap.is_sufficient_with_antecedent() || record.get_conjunct_count() == 0) return false;
    const Conjunct last = memory_.get_conjunct(lesson, record.get_conjunct_count() - 1);
    const std::uint64_t head = find_phrase(last, Match::place).extent.head_start();
    const TaughtPhrase nearest = find_nearest_phrase(head, last.key);
    return nearest.exists() ? nearest.extent.head_start() == head : find_code_span(head).exists();
  }

  void match_similar_context() {
    const PronounContext context = pronoun_.make_context();
    const std::uint8_t own = find_answer_position(context, answer_.empty() ? Extent{} : answer_[0]);
    const auto [lesson, by_position] = find_nearest_lesson(memory_, context.get_case(), own);
    if (lesson == no_lesson) return;
    by_position ? adapt_lesson(lesson, context) : replay_lesson(lesson, Match::close);
  }

  /// Answers with the phrases at the lesson's positions, through Cardie's filters.
  bool adapt_lesson(std::size_t lesson, const PronounContext& context) {
    const cases::Adaptation adapted =
        cases::adapt_antecedent({memory_.get_record(lesson).get_constituents()}, context.get_present_constituents());
    if (adapted.filter == cases::Filter::failed) return false;
    answer_.clear();
    for (std::size_t position = context.size(); position > 0; --position) {
      if ((adapted.chosen & context.get_constituent(position)) != 0) answer_.add(context.get_phrase(position).extent);
    }
    found_ = {lesson, Match::close, adapted.filter};
    return true;
  }

  /// Answers with the lesson's own phrases, if all of them are here.
  bool replay_lesson(std::size_t lesson, Match match) {
    Antecedents phrases;
    for (std::size_t number = 0; number < memory_.get_record(lesson).get_conjunct_count(); ++number) {
      const Conjunct conjunct = memory_.get_conjunct(lesson, number);
      TaughtPhrase phrase =
          match == Match::passage && has_same_tokens(lesson) ? find_by_index(conjunct) : TaughtPhrase{};
      if (!phrase.exists()) phrase = find_phrase(conjunct, match);
      const bool in_order = number == 0 || phrase.extent.head_start() > phrases[number - 1].head_start();
      if (!pronoun_.may_refer_to(phrase) || !in_order) return false;
      phrases.add(phrase.extent);
    }
    answer_.assign(phrases);
    found_ = {lesson, match};
    return true;
  }

  /// The taught phrase in a document with the same tokens. Its token or phrase index holds, whatever the offsets.
  TaughtPhrase find_by_index(const Conjunct& conjunct) const {
    if (conjunct.word != syntax::invalid_index) return find_word_phrase(pronoun_.sentence, conjunct.word);
    const RecentPhrase* recent = pronoun_.text.get_phrases().find_phrase(std::size_t{conjunct.phrase_distance} - 1, 0);
    if (recent == nullptr || static_cast<std::uint8_t>(recent->key) != conjunct.phrase_check) return {};
    if (recent->extent.length != conjunct.extent.length) return {recent->extent, recent->key};
    Extent extent = conjunct.extent;  // Its head may be another word than the chunker's.
    extent.start = recent->extent.start;
    return {extent, conjunct.key};
  }

  /// At its own position a lesson's offsets are valid. Elsewhere, its words are searched for.
  TaughtPhrase find_phrase(const Conjunct& conjunct, Match match) const {
    const std::uint64_t start = pronoun_.get_start_offset();
    const bool within_text = conjunct.extent.start <= start;
    Extent there = conjunct.extent;
    there.start = within_text ? start - conjunct.extent.start : 0;
    if (match == Match::place) return within_text ? TaughtPhrase{there, conjunct.key} : TaughtPhrase{};
    if (match == Match::sentence && conjunct.word != syntax::invalid_index)
      return find_word_phrase(pronoun_.sentence, conjunct.word);
    if (match != Match::passage) return find_nearest_phrase(start, conjunct.key);
    const TaughtPhrase nearest = find_nearest_phrase(there.head_start(), conjunct.key);
    const TaughtPhrase code = find_code_span(there.head_start());
    return code.exists() && !nearest.exists() ? code : nearest;
  }

  /// A code span of this sentence is one word, though it was several if the lesson read it as plain text.
  TaughtPhrase find_code_span(std::uint64_t offset) const {
    for (std::size_t index = 0; index < pronoun_.get_word(); ++index) {
      const syntax::Word& word = pronoun_.sentence.words[index];
      if (word.has_mark(syntax::Word::code_span) && word.extent.contains(offset))
        return find_word_phrase(pronoun_.sentence, index);
    }
    return {};
  }

  /// Of the phrases with this head, the nearest to `offset`.
  TaughtPhrase find_nearest_phrase(std::uint64_t offset, std::uint32_t key) const {
    const auto get_distance = [offset](const TaughtPhrase& phrase) {
      const std::uint64_t head = phrase.extent.head_start();
      return head < offset ? offset - head : head - offset;
    };
    TaughtPhrase best;
    const auto consider_phrase = [&](const TaughtPhrase& phrase) {
      if (phrase.key == key && (!best.exists() || get_distance(phrase) < get_distance(best))) best = phrase;
    };
    for (std::size_t word = 0; word < pronoun_.get_word(); ++word) {
      if (pronoun_.sentence.words[word].hash == key) consider_phrase(find_word_phrase(pronoun_.sentence, word));
    }
    pronoun_.text.for_each_phrase(is_relative(pronoun_.get_form())
                                      ? pronoun_.get_sentence_start()
                                      : get_min_antecedent_offset(pronoun_.get_start_offset()),
                                  consider_phrase);
    return best;
  }

  const MemoryView& memory_;
  Occurrence pronoun_;
  Passage passage_;
  std::uint32_t sentence_key_;
  Antecedents& answer_;
  CorrectionMatch found_;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
