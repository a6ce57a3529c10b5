// Whether a corrected answer equals the engine's own, and which known entity it refers to.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/corrections/occurrence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// A user may point at any word of a phrase, and that word becomes its head.
constexpr bool is_same_phrase(const Extent& one, const Extent& other) {
  return one.contains(other.head_start()) && other.contains(one.head_start());
}

/// Enough of an answer to recognise it. Its phrases are empty for "none".
struct AnswerSummary {
  std::size_t conjuncts = 0;
  Extent first;
  Extent last;

  static AnswerSummary from_antecedents(const Antecedents& answer) {
    return answer.empty() ? AnswerSummary{} : AnswerSummary{answer.size(), answer[0], answer[answer.size() - 1]};
  }

  bool is_same_as(const AnswerSummary& other) const {
    if (conjuncts != other.conjuncts) return false;
    return conjuncts == 0 || (is_same_phrase(first, other.first) && is_same_phrase(last, other.last));
  }
};

/// A user may point at any mention of an entity. This returns the mention that the engine stores for that entity, so
/// that later pronouns can link to it.
inline Extent find_known_mention(const Occurrence& pronoun, const Extent& taught) {
  const feature::EntityTable& entities = pronoun.text.get_entities();
  const std::uint32_t key = pronoun.text.attach_key(taught).key;
  Extent namesake;
  for (const feature::Slot slot : entities.get_by_recency()) {
    const feature::Entity& entity = entities[slot];
    if (entity.members != 0) continue;
    const bool same_head = entity.extent.head_start() == taught.head_start() ||
                           entity.noun_head == static_cast<std::uint32_t>(taught.head_start());
    if (same_head) return entity.extent;
    const bool same_name = key != 0 && (entity.key == key || entity.first_key == key);
    const bool fits =
        is_personal(pronoun.get_form()) &&
        (entities.get_summary(slot) & feature::get_kind_bit(feature::get_pronoun_kind(pronoun.get_form()))) != 0;
    if (namesake.length == 0 && same_name && fits) namesake = entity.extent;
  }
  return namesake.length != 0 ? namesake : taught;
}

}  // namespace detail::corrections
WHOM_END_NAMESPACE
