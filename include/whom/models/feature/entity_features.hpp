// The ranker's pronoun-independent features of an entity. Their sum is cached until the entity changes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/entity.hpp"
#include "whom/models/feature/pronoun_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

inline unsigned encode_grouping_and_name(const Entity& entity) {
  return nn::cross_values(entity.grouping, nn::cross_values(entity.name_kind, entity.first_key != 0, 2), 8);
}

inline unsigned encode_latest_role(const Entity& entity) {
  const syntax::Opening opening = entity.last.opening;
  return nn::cross_values(
      entity.last.role, nn::pack_bits(opening == MentionContext::relative_pronoun, opening == syntax::Opening::pronoun),
      3);
}

inline unsigned encode_earlier_role(const Entity& entity) {
  const unsigned how = nn::cross_values(entity.earlier_role, entity.earlier_opening == syntax::Opening::pronoun, 2);
  return select_if_below<unsigned>(entity.mentions, 2, 0U, 1 + how);
}

/// 0, 1, and then one step for each doubling, up to 4.
inline unsigned bucket_count_value(unsigned count) { return simd::find_highest_bit(2 * nn::clamp_count(count, 8) + 1); }

inline unsigned encode_nouns_and_pronouns(const Entity& entity) {
  return nn::cross_values(bucket_count_value(entity.nouns),
                          bucket_count_value(nn::to_value(entity.mentions - entity.nouns)), 5);
}

inline unsigned encode_subject_count(const Entity& entity) {
  return nn::cross_values(
      nn::cross_values(bucket_count_value(entity.noun_subjects), bucket_count_value(entity.subjects), 5), entity.topic,
      2);
}

inline unsigned encode_pronouns_used(const Entity& entity) {
  return nn::pack_bits(entity.count_personal_uses() > 0, entity.get_use_count(PronounKind::it) > 0,
                       entity.get_use_count(PronounKind::they) > 0);
}

inline constexpr nn::Feature<Entity> entity_features[] = {
    {"category_and_number", 2 * syntax::category_count,
     [](const Entity& entity) { return nn::cross_values(entity.category, entity.number == Number::plural, 2); }},
    {"grouping_and_name", 24, encode_grouping_and_name},
    {"opening_and_number", 3 * syntax::opening_count,
     [](const Entity& entity) { return nn::cross_values(entity.opening, entity.number, 3); }},
    {"head_word", nn::make_word_id_values(100), [](const Entity& entity) { return nn::to_value(entity.head_id); }},
    {"latest_role", 3 * syntax::role_count, encode_latest_role},
    {"latest_opening", MentionContext::opening_count,
     [](const Entity& entity) { return nn::to_value(entity.last.opening); }},
    {"latest_clause", 64, [](const Entity& entity) { return nn::to_value(entity.last.flags); }},
    {"word_before_mention", nn::make_word_id_values(60),
     [](const Entity& entity) { return nn::to_value(entity.last.word_before); }},
    {"class_after_mention", syntax::WordClass::count,
     [](const Entity& entity) { return get_ungendered_class(entity.last.word_after); }},
    {"verb_class_of_mention", 2 * syntax::verb_class_count,
     [](const Entity& entity) {
       return nn::cross_values(entity.last.verb_class, entity.last.role == syntax::Role::subject, 2);
     }},
    {"earlier_role", 1 + 2 * syntax::role_count, encode_earlier_role},
    {"nouns_and_pronouns", 25, encode_nouns_and_pronouns},
    {"times_as_subject", 50, encode_subject_count},
    {"pronouns_used", 8, encode_pronouns_used},
    {"doubt", 14, [](const Entity& entity) { return nn::to_value(entity.uncertainty); }},
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
