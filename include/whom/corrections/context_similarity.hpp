// Finds the lesson that is most similar to a new pronoun's context, and decides whether it is similar enough to
// overrule.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/context.hpp"
#include "whom/corrections/memory_view.hpp"
#include "whom/papers/cases/neighbours.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// "He" and "she" are alike in each case, since a context says only whether a phrase's gender clashes.
constexpr bool are_similar_forms(Form first, Form second) {
  if (first > Form::herself || second > Form::herself) return first == second;
  const auto get_case_slot = [](Form form) { return form == Form::his ? 2U : static_cast<unsigned>(form) % 4; };
  return get_case_slot(first) == get_case_slot(second) &&
         (first == second || first >= Form::she || second >= Form::she);
}

/// The farthest position among these constituents, or 0.
constexpr std::size_t get_max_position(cases::Constituents constituents) {
  std::size_t position = cases::max_position;
  while (position > 0 && (constituents & (cases::make_np(position) | cases::make_pp(position))) == 0) --position;
  return position;
}

/// Compares one lesson with a new pronoun's context.
class ContextSimilarity {
 public:
  /// `answer` is the position of the engine's own answer, as `Lesson::overruled` counts.
  ContextSimilarity(const LessonRecord& lesson, const cases::Case& probe, std::size_t answer)
      : lesson_(lesson), probe_(probe), known_(lesson.get_attribute_count()) {
    for (std::size_t attribute = Attribute::first_word; attribute < Attribute::head1; ++attribute) {
      if (is_same_value(attribute)) ++(probe.values[attribute] == Attribute::no_word ? blanks_ : words_);
    }
    score_ = 2 * words_ + blanks_ + (answer == lesson.get_overruled_position() ? 2 : 0);
    for (std::size_t attribute = Attribute::head1; attribute < Attribute::count; ++attribute) {
      const bool is_head = attribute < Attribute::phrase1;
      if (is_same_value(attribute)) score_ += !is_head ? 1 : probe.values[attribute] != cobweb::missing ? 2 : 0;
    }
  }

  /// Higher is more similar.
  unsigned get_score() const { return score_; }

  /// Whether the lesson's positions apply here: its antecedent has a counterpart of the same class, and the phrases
  /// back to it are similar. Shared words compensate for a difference.
  bool matches_by_position(unsigned min_score) const {
    unsigned differences = 0;
    const std::size_t depth = get_max_position(lesson_.get_constituents());
    for (std::size_t position = 1; position <= depth && position <= Attribute::positions; ++position) {
      const std::size_t phrase = Attribute::phrase1 + position - 1;
      const bool taught = (lesson_.get_constituents() & (cases::make_np(position) | cases::make_pp(position))) != 0;
      if (taught && probe_.values[phrase] != cobweb::missing &&
          lesson_.get_value(phrase) % Attribute::phrase_class_count !=
              probe_.values[phrase] % Attribute::phrase_class_count) {
        return false;
      }
      differences += (is_same_value(phrase) ? 0U : 1U) + (is_same_value(Attribute::after1 + position - 1) ? 0U : 1U);
    }
    return depth != 0 && score_ >= min_score + differences;
  }

  /// Whether the words around the pronoun are enough, so that "none" or the lesson's own head words hold here.
  bool matches_by_words(unsigned min_score) const {
    const auto shares_word = [this](std::size_t attribute) {
      return is_same_value(attribute) && probe_.values[attribute] != Attribute::no_word;
    };
    if (!shares_word(Attribute::word_before) && !shares_word(Attribute::word_before + 1)) return false;
    return score_ >= min_score + 4 || (words_ >= 2 && words_ + blanks_ + 1 >= Attribute::words && score_ >= min_score);
  }

 private:
  using Attribute = ContextAttribute;

  /// An attribute that was added after the lesson was stored is ignored.
  bool is_same_value(std::size_t attribute) const {
    return lesson_.get_value(attribute) == probe_.values[attribute] || attribute >= known_;
  }

  LessonRecord lesson_;
  const cases::Case& probe_;
  std::size_t known_;
  unsigned words_ = 0;
  unsigned blanks_ = 0;
  unsigned score_ = 0;
};

/// The threshold rises with the lesson count, since accidental high scores become more probable.
constexpr unsigned get_min_score(std::size_t lessons) {
  unsigned min_score = 14;
  for (std::size_t remaining = 64; remaining <= lessons && min_score < 18; remaining *= 3) ++min_score;
  return min_score;
}

/// Whether the lesson only agreed with the engine. For a lesson of format 1, only its positions tell.
inline bool is_confirmation(const LessonRecord& lesson) {
  if (lesson.has_passage()) return lesson.is_confirmation();
  const std::size_t depth = get_max_position(lesson.get_constituents());
  return depth == lesson.get_overruled_position() && (depth != 0 || lesson.get_conjunct_count() == 0);
}

/// Calls `visit` with the number of each lesson in the class that the tree retrieves for a context.
template <class Visit>
void for_each_neighbour(const MemoryView& memory, const cases::Case& probe, Visit visit) {
  constexpr std::uint32_t class_size = 32;
  const cobweb::Concept top = cases::retrieve_class(memory.lesson_tree(), probe, class_size, class_size);
  cobweb::Concept leaf = cases::get_first_leaf(top);
  for (std::uint32_t visited = 0; visited < top.leaves(); ++visited, leaf = leaf.next_leaf()) visit(leaf.tag());
}

struct NearestLesson {
  std::size_t lesson = no_lesson;
  bool by_position = false;
};

/// The closest lesson that fits, and the latest among equals.
inline NearestLesson find_nearest_lesson(const MemoryView& memory, const cases::Case& probe, std::size_t answer) {
  const auto form = static_cast<Form>(probe.values[ContextAttribute::pronoun] + 1);
  const unsigned min_score = get_min_score(memory.size() - memory.get_mention_lesson_count());
  NearestLesson best;
  unsigned best_score = 0;
  for_each_neighbour(memory, probe, [&](std::size_t number) {
    const LessonRecord lesson = memory.get_record(number);
    if (!are_similar_forms(lesson.get_form(), form)) return;
    const ContextSimilarity similarity(lesson, probe, answer);
    const bool by_position = similarity.matches_by_position(min_score);
    if (!by_position && !similarity.matches_by_words(min_score)) return;
    if (similarity.get_score() < best_score || (similarity.get_score() == best_score && number < best.lesson)) return;
    best = {number, by_position};
    best_score = similarity.get_score();
  });
  // A confirmation outranks a correction that is less close, but it overrules only where it is very close.
  const bool weak =
      best.lesson != no_lesson && is_confirmation(memory.get_record(best.lesson)) && best_score < min_score + 4;
  return weak ? NearestLesson{} : best;
}

}  // namespace detail::corrections
WHOM_END_NAMESPACE
