// Which entities are worth scoring for a personal pronoun. Scoring is the costly step, and these limits lose few
// correct answers. A prototypical candidate is one that `is_prototypical` for the pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/anaphor.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

inline constexpr std::size_t max_entities = 12;

/// How many sentences back two people may be, to be "they" together.
inline constexpr std::uint32_t max_pair_distance = 2;

/// A recent subject may be "it" or "they" whatever its number and class seem to be, since those are often mistaken.
/// Gives the slot, or `no_slot` if it may not.
inline Slot find_subject_ignoring_agreement(const Anaphor& anaphor, Slot subject) {
  const EntityTable& entities = anaphor.state.entities;
  const bool open = !is_gendered(anaphor.kind) && subject != no_slot && entities.get_summary(subject) != 0 &&
                    entities[subject].count_personal_uses() == 0;
  return open ? subject : no_slot;
}

/// The nearest few entities that fit a pronoun are candidates. The others must still be salient.
struct Pruning {
  /// That of an object in this sentence, or of a subject in the one before.
  static constexpr std::uint32_t min_salience = 60;
  /// Almost no entity is still that salient after this many sentences.
  static constexpr std::uint32_t max_salient_distance = 4;

  std::uint32_t nearest;
  std::uint32_t nearest_prototypical;
  std::uint32_t min_prototypical_salience;

  /// `nearer` counts the candidates so far, and `prototypical_count` the prototypical ones among them.
  constexpr bool has_enough(std::uint32_t sentences, std::size_t nearer, unsigned prototypical_count) const {
    return any_of(nearer == max_entities, all_of(sentences > max_salient_distance, nearer >= nearest,
                                                 prototypical_count >= nearest_prototypical));
  }
  constexpr bool keeps_candidate(bool prototypical, std::uint32_t salience, std::size_t nearer,
                                 unsigned prototypical_count) const {
    return any_of(
        nearer < nearest, salience >= min_salience,
        all_of(prototypical, any_of(prototypical_count < nearest_prototypical, salience >= min_prototypical_salience)));
  }
};

inline constexpr Pruning pruning_for_people = {2, 2, 20};
inline constexpr Pruning pruning_for_things = {5, 1, Pruning::min_salience};

}  // namespace detail::feature
WHOM_END_NAMESPACE
