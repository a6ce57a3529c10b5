// A word's sense in six bits: a noun's semantic class, or the selectional preferences of a verb or an adjective.
#pragma once

#include <cstdint>

#include "whom/core/branchless.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// What a verb mostly has as its subject, or as its object.
enum class Animacy : std::uint8_t { either, thing, person };
inline constexpr unsigned animacy_count = 3;

/// Saved models hold the number. Below `noun_classes` it is a class of nouns with like vectors, and 0 is unknown.
/// Above, it has two bits for the agent's `Animacy`, two for the object's, and one for `takes_expletive`.
struct WordSense {
  static constexpr unsigned noun_classes = 32;
  static constexpr unsigned surname = 1;  ///< The class of common nouns that are also surnames, such as "Stone".

  std::uint8_t number = 0;

  constexpr unsigned get_noun_class() const {
    return select_if_below<unsigned, unsigned>(number, noun_classes, number, 0);
  }
  /// Of the one who acts, or else of its object. The subject of a passive counts as the object.
  constexpr Animacy get_expected_animacy(bool of_agent) const {
    return static_cast<Animacy>(get_verb_bits() >> 2 * unsigned{!of_agent} & 3U);
  }
  /// Whether an "it" beside the word mostly refers to no noun phrase, as with "seems", "likely" and "believe".
  constexpr bool takes_expletive() const { return (get_verb_bits() & 16U) != 0; }

 private:
  constexpr unsigned get_verb_bits() const { return number - get_noun_class(); }
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
