// Turns the offsets that a user gives into phrases, and those into a lesson.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/paper_answers.hpp"
#include "whom/corrections/agreement.hpp"
#include "whom/corrections/memory.hpp"
#include "whom/corrections/occurrence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

class Correction {
 public:
  explicit Correction(const Occurrence& pronoun) : pronoun_(pronoun) {}

  /// Finds the phrases at these offsets. False if one of them cannot be the antecedent.
  bool select_antecedents(const Model& tables, Slice<const std::uint64_t> offsets) {
    for (const std::uint64_t offset : offsets) add_phrase_at(tables, offset);
    return valid_;
  }

  AnswerSummary get_summary() const {
    return count_ != 0 ? AnswerSummary{count_, phrases_[0].extent, phrases_[count_ - 1].extent} : AnswerSummary{};
  }

  void get_antecedents(Antecedents& antecedents) const {
    antecedents.clear();
    for (const TaughtPhrase& phrase : get_phrases()) antecedents.add(phrase.extent);
  }

  /// `own_answer` is the first phrase of the engine's answer, and `agreed` whether that answer equals the correction.
  Status add_to(CaseMemory& memory, const Link& link, std::string_view note, const Extent& own_answer,
                bool agreed) const {
    const PronounContext context = pronoun_.make_context();
    Lesson lesson;
    lesson.conjuncts = count_;
    lesson.note = truncate_note(note);
    lesson.agreed = agreed;
    lesson.overruled = find_answer_position(context, own_answer);
    lesson.sentence_key = compute_sentence_key(pronoun_.sentence, pronoun_.get_word());
    lesson.document_prefix_hash = pronoun_.text.get_keys().get_document_prefix_hash();
    lesson.has_passage = true;
    lesson.passage = pronoun_.make_passage();
    lesson.passage.unique_for = pronoun_.text.get_links().measure_unique_distance(link, lesson.passage.after);
    lesson.close = context.get_case();
    lesson.close.antecedent.phrases = find_constituents(context);
    if (is_relative(link.form) && resolve::is_wh_word(pronoun_.sentence, pronoun_.index)) add_paper_case(lesson);
    return memory.add(lesson, [this](std::size_t number) { return make_conjunct(phrases_[number]); });
  }

 private:
  Slice<const TaughtPhrase> get_phrases() const { return {phrases_, count_}; }

  /// A pronoun refers to its own antecedents, except before a relative clause, which modifies the word itself.
  void add_phrase_at(const Model& tables, std::uint64_t offset) {
    const PrecedingText& text = pronoun_.text;
    const bool in_sentence = offset >= pronoun_.get_sentence_start();
    const bool as_written = in_sentence && is_relative(pronoun_.get_form());
    const auto add_antecedent = [&](const Extent& phrase) { add_phrase(text.attach_key(phrase)); };
    if (!as_written && text.get_links().visit_antecedents_at(offset, add_antecedent)) return;
    if (in_sentence) {
      add_phrase(find_phrase_at(tables, pronoun_.sentence, offset));
    } else if (!text.visit_expected(offset, [this](const TaughtPhrase& phrase) { add_phrase(phrase); })) {
      add_phrase(text.find_phrase_around(offset));
    }
  }

  /// Keeps each phrase once, in the order of the text.
  void add_phrase(const TaughtPhrase& phrase) {
    std::size_t index = 0;
    while (index < count_ && phrases_[index].extent.head_start() < phrase.extent.head_start()) ++index;
    const bool known = index < count_ && phrases_[index].extent.head_start() == phrase.extent.head_start();
    valid_ = valid_ && pronoun_.may_refer_to(phrase) && (known || count_ < max_conjuncts);
    if (known || !valid_) return;
    for (std::size_t moved = count_++; moved > index; --moved) phrases_[moved] = phrases_[moved - 1];
    phrases_[index] = phrase;
  }

  void add_paper_case(Lesson& lesson) const {
    std::uint64_t heads[max_conjuncts] = {};
    for (std::size_t number = 0; number < count_; ++number) heads[number] = phrases_[number].extent.head_start();
    cases::Clause clause(pronoun_.sentence, pronoun_.index);
    lesson.has_paper_case = clause.set_antecedent({heads, count_});
    if (lesson.has_paper_case) lesson.paper = clause.get_case();
  }

  /// Empty unless the context holds every phrase.
  cases::Constituents find_constituents(const PronounContext& context) const {
    cases::Constituents constituents = 0;
    for (const TaughtPhrase& phrase : get_phrases()) {
      const std::size_t position = context.find_position(phrase.extent);
      if (position == 0) return 0;
      constituents |= context.get_constituent(position);
    }
    return constituents;
  }

  Conjunct make_conjunct(const TaughtPhrase& phrase) const {
    Conjunct conjunct{phrase.key, phrase.extent, syntax::invalid_index};
    conjunct.extent.start = pronoun_.get_start_offset() - phrase.extent.start;
    for (std::size_t index = 0; index < pronoun_.get_word(); ++index) {
      if (pronoun_.sentence.words[index].extent.contains(phrase.extent.head_start())) {
        conjunct.word = static_cast<syntax::Index>(index);
      }
    }
    for (std::size_t back = 0; const RecentPhrase* recent = pronoun_.text.get_phrases().find_phrase(back, 0); ++back) {
      if (recent->extent.start != phrase.extent.start || recent->extent.length != phrase.extent.length) continue;
      conjunct.phrase_distance = static_cast<std::uint8_t>(back + 1);
      conjunct.phrase_check = static_cast<std::uint8_t>(recent->key);
    }
    return conjunct;
  }

  Occurrence pronoun_;
  TaughtPhrase phrases_[max_conjuncts];
  std::size_t count_ = 0;
  bool valid_ = true;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
