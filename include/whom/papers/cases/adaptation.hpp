// Cardie's three filters, which fit a retrieved antecedent to the phrases that a new clause has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/papers/cases/case.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

/// The middle three have the paper's numbers.
enum class Filter : std::uint8_t { unused, all_present, some_present, swapped, failed };

constexpr const char* name_of(Filter filter) {
  switch (filter) {
    case Filter::all_present: return "1: the first option whose constituents are all present";
    case Filter::some_present: return "2: the first option with a constituent present, less those that are missing";
    case Filter::swapped: return "3: np and pp exchanged where they are missing";
    case Filter::failed: return "no filter fits";
    default: return "no case was adapted";
  }
}

struct Adaptation {
  Filter filter = Filter::unused;
  Constituents chosen = 0;
};

/// Turns each missing np into the pp at its position, and each missing pp into the np.
constexpr Constituents swap_missing(Constituents option, Constituents present) {
  constexpr unsigned shift = max_position - 1;
  constexpr unsigned noun_phrases = make_pp(2) - make_np(2);
  const unsigned absent = option & ~unsigned{present};
  return static_cast<Constituents>((option & present) | (absent & noun_phrases) << shift |
                                   (absent >> shift & noun_phrases));
}

constexpr Adaptation adapt_antecedent(const Options& retrieved, Constituents present) {
  for (unsigned round = 0; round < 4; ++round) {
    const bool swapped = round >= 2;
    const bool needs_all = round % 2 == 0;
    for (std::size_t index = 0; index < retrieved.size(); ++index) {
      const Constituents option = swapped ? swap_missing(retrieved[index], present) : retrieved[index];
      const auto found = static_cast<Constituents>(option & present);
      const bool fits = needs_all ? found == option && (found != 0 || retrieved[index] == 0) : found != 0;
      if (fits) return {swapped ? Filter::swapped : needs_all ? Filter::all_present : Filter::some_present, found};
    }
  }
  return {Filter::failed, 0};
}

}  // namespace detail::cases
WHOM_END_NAMESPACE
