// Recognises the position of a lesson of format 1. Such a lesson has no passage, and its keys fail where the text is
// now tokenised differently, as Markdown and HTML are. Only its context and its antecedent's distance remain.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/lesson.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

class ContextOverlap {
 public:
  ContextOverlap(const LessonRecord& lesson, const cases::Case& probe) {
    for (std::size_t attribute = Attribute::first_word; attribute < Attribute::head1; ++attribute) {
      const bool same = lesson.get_value(attribute) == probe.values[attribute];
      same_words_ = same_words_ && same;
      shared_words_ += same && probe.values[attribute] != Attribute::no_word ? 1 : 0;
    }
    for (; heads_ < Attribute::heads && lesson.get_value(Attribute::head1 + heads_) != cobweb::missing; ++heads_) {
      shared_heads_ += has_head(probe, lesson.get_value(Attribute::head1 + heads_)) ? 1 : 0;
    }
    if (heads_ == 0 && probe.values[Attribute::head1] != cobweb::missing) heads_ = 1;
  }

  /// Whether the context alone identifies the lesson's position. A short context must match entirely.
  bool is_sufficient() const { return (same_words_ && shared_heads_ == heads_) || compute_score() >= min_score; }
  /// Whether it does so if the antecedent's head is also at the same distance.
  bool is_sufficient_with_antecedent() const { return compute_score() + antecedent_score >= min_score; }

 private:
  using Attribute = ContextAttribute;
  static constexpr std::size_t min_score = 7;  // Of nine words and heads. Each matches at random 1 time in 61.
  static constexpr std::size_t antecedent_score = 3;
  static constexpr std::size_t min_words = 2;  // The next pronoun may well have the same heads before it.

  static bool has_head(const cases::Case& probe, cobweb::Value head) {
    for (std::size_t attribute = Attribute::head1; attribute < Attribute::phrase1; ++attribute) {
      if (probe.values[attribute] == head) return true;
    }
    return false;
  }

  std::size_t compute_score() const { return shared_words_ >= min_words ? shared_words_ + shared_heads_ : 0; }

  std::size_t shared_words_ = 0;
  std::size_t heads_ = 0;
  std::size_t shared_heads_ = 0;
  bool same_words_ = true;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
