// The answer for one pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/antecedents.hpp"
#include "whom/syntax/form.hpp"
#include "whom/text/extent.hpp"

WHOM_BEGIN_NAMESPACE

/// The numbers of both are part of the C ABI. docs/papers.md describes all but `ranked`.
enum class RelativeMethod : std::uint8_t { ranked, cases, recent, cobweb };
enum class PluralMethod : std::uint8_t { ranked, first, nearest, focus };

struct Methods {
  RelativeMethod relative = RelativeMethod::ranked;  ///< For who, whom, whose, which, that and where.
  PluralMethod plural = PluralMethod::ranked;        ///< For they, them, their, theirs and themselves.

  constexpr bool valid() const { return relative <= RelativeMethod::cobweb && plural <= PluralMethod::focus; }
};

/// Which pronouns get links: the relative and third-person ones, or I, you and we too. Part of the C ABI.
enum class Pronouns : std::uint8_t { third_person, all };

/// Whether the method answers from Cardie's cases.
constexpr bool uses_cases(RelativeMethod method) {
  return method == RelativeMethod::cases || method == RelativeMethod::cobweb;
}

/// Where a lesson applies: only in its own passage, or also in similar sentences of any text. The numbers are part of
/// the C ABI.
enum class LessonReach : std::uint8_t { passage, similar };

/// What decided a link. The numbers are part of the C ABI.
enum class Source : std::uint8_t { ranked, taught, cases, recent, first, nearest, focus };

namespace detail {
// The names that the command and the packages use, in the order of each enumeration.
inline constexpr const char* relative_method_names[] = {"ranked", "cases", "recent", "cobweb"};
inline constexpr const char* plural_method_names[] = {"ranked", "first", "nearest", "focus"};
inline constexpr const char* pronoun_set_names[] = {"third-person", "all"};
inline constexpr const char* lesson_reach_names[] = {"passage", "similar"};
}  // namespace detail

struct Link {
  Extent pronoun;
  Form form = Form::open;
  bool possessive = false;  ///< It determines a noun: "her keys", not "saw her" or "it is his".
  Source source = Source::ranked;
  float confidence = 0;  ///< The probability that the answer is correct, whether it is phrases or none.
  Antecedents antecedents;
  /// From 1 in each document. 0 without an `EntityTracker`, or for a third-person pronoun without an antecedent.
  std::uint32_t entity = 0;
};

/// One answer that the ranker scored.
struct Candidate {
  float probability = 0;
  Antecedents antecedents;
};

namespace detail::resolve {

/// Another method's answer, as evidence for the ranker.
struct Vote {
  std::uint64_t head = 0;           ///< Where the head of its last conjunct starts.
  std::uint8_t conjunct_count = 0;  ///< 0 for no vote.
};

struct Votes {
  Vote retrieved;
  Vote first;
  Vote nearest;
  Vote focus;
};

}  // namespace detail::resolve
WHOM_END_NAMESPACE
