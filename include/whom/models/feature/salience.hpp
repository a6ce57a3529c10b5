// An entity's salience: each mention increases it, and it decays with each sentence.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/entity_table.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// What a mention adds, by its `Role`. A subject adds most.
inline constexpr std::uint8_t salience_of_role[syntax::role_count] = {30, 100, 60, 35, 25, 30, 30, 30, 40, 60};
inline constexpr std::uint32_t max_salience = 4000;

/// Salience decays by a quarter with each sentence. These factors are in units of 1/255.
inline constexpr std::uint8_t salience_decay[] = {255, 192, 144, 108, 81, 61, 46, 34, 26, 19, 14, 11, 8, 6, 4, 3, 0};

constexpr std::uint32_t decay_salience(std::uint32_t salience, std::uint32_t sentences) {
  constexpr std::uint32_t last = sizeof salience_decay - 1;
  return salience * salience_decay[select_if_below(sentences, last, sentences, last)] / 255;
}

inline void add_mention(EntityTable& entities, Slot slot, const MentionContext& mention) {
  Entity& entity = entities[slot];
  const auto elapsed = static_cast<std::uint16_t>(mention.sentence - entity.last.sentence);
  const std::uint32_t salience =
      decay_salience(entity.salience, elapsed) + salience_of_role[static_cast<unsigned>(mention.role)];
  entity.salience = static_cast<std::uint16_t>(salience < max_salience ? salience : max_salience);
  entity.earlier_sentence = entity.last.sentence;
  entity.earlier_role = entity.last.role;
  entity.earlier_opening = entity.last.opening;
  entity.last = mention;
  increment_saturating(entity.mentions);
  const bool subject = mention.role == syntax::Role::subject;
  const bool noun = mention.opening < syntax::Opening::pronoun;
  entity.noun_role = select_value(noun, mention.role, entity.noun_role);
  entity.noun_quoted = select_value(noun, mention.has_flag(MentionContext::quoted), entity.noun_quoted);
  increment_saturating(entity.subjects, subject);
  increment_saturating(entity.nouns, noun);
  increment_saturating(entity.noun_subjects, all_of(noun, subject));
  entities.update_summary(slot);
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
