// Which kinds of pronoun agree with an entity in number, gender and personhood.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/entity.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

constexpr bool is_surely_person(const Entity& entity) {
  const unsigned strength = syntax::get_cue_strength(entity.gender);
  const bool has_first_name = all_of(strength == 2, entity.first_key != 0);
  const bool named_as_one = any_of(strength == 3, entity.opening == syntax::Opening::titled_name, has_first_name);
  return any_of(entity.count_personal_uses() > 1, all_of(syntax::is_person(entity.category), named_as_one));
}

/// A person, or something of which nothing is known.
constexpr bool is_person_or_unknown(const Entity& entity) { return entity.category <= syntax::Category::relative; }

constexpr bool may_have_gender(const Entity& entity) {
  return any_of(is_person_or_unknown(entity), all_of(entity.is_named(), entity.category != syntax::Category::time),
                entity.category == syntax::Category::animal, entity.name_kind == syntax::NameKind::person,
                entity.may_be_name);
}

/// Links alone never rule a gender out, since one wrong link would then exclude the right ones after it.
constexpr bool is_gender_compatible(const Entity& entity, PronounKind kind) {
  const PronounKind other = kind == PronounKind::he ? PronounKind::she : PronounKind::he;
  const unsigned strength = syntax::get_cue_strength(entity.gender);
  const bool has_opposite_cue =
      syntax::get_cue_gender(entity.gender) == (kind == PronounKind::he ? Gender::feminine : Gender::masculine);
  const bool is_confirmed = all_of(strength == 2, entity.get_use_count(other) > entity.get_use_count(kind));
  return !all_of(has_opposite_cue, any_of(strength == 3, is_confirmed));
}

/// A plural, a collective, "deer", "a number of" something, or one person whose gender is unknown.
constexpr bool may_be_they(const Entity& entity) {
  using syntax::Category;
  const Category category = entity.category;
  const bool collective =
      any_of(is_one_of(category, Category::people, Category::organization, Category::group, Category::animal),
             all_of(category == Category::place, entity.is_named()));
  const bool anyone =
      all_of(is_person_or_unknown(entity), entity.count_personal_uses() == 0,
             syntax::get_cue_strength(entity.gender) < 2, entity.opening != syntax::Opening::titled_name);
  const bool partitive = all_of(is_one_of(category, Category::quantity, Category::attribute, Category::relation),
                                entity.last.word_after.get_closed_class() == syntax::Closed::of);
  return any_of(entity.number != Number::singular, collective, anyone, partitive);
}

/// The kinds of pronoun that are worth scoring against an entity, one bit each.
constexpr unsigned get_compatible_kinds(const Entity& entity) {
  const auto get_bit_if = [](bool fits, PronounKind kind) { return get_kind_bit(kind) * unsigned{fits}; };
  const bool may_be_one = any_of(entity.number != Number::plural, entity.is_named(), entity.may_be_name);
  const unsigned ungendered = get_bit_if(may_be_they(entity), PronounKind::they) |
                              get_bit_if(all_of(may_be_one, !is_surely_person(entity)), PronounKind::it);
  if (!all_of(may_be_one, may_have_gender(entity))) return ungendered;
  return ungendered | get_bit_if(is_gender_compatible(entity, PronounKind::he), PronounKind::he) |
         get_bit_if(is_gender_compatible(entity, PronounKind::she), PronounKind::she);
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
