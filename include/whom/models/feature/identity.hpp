// Decides which entity a noun phrase refers to, and which attributes it adds to that entity.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/entity_table.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// Relatives share a surname, so a first name or a title may distinguish them.
inline bool is_same_entity(const Entity& entity, const syntax::Phrase& phrase) {
  if (entity.grouping != Entity::Grouping::single || entity.number != phrase.number) return false;
  if (phrase.first_key != 0 && entity.first_key != 0 && phrase.first_key != entity.first_key) return false;
  const bool both_cued = syntax::get_cue_strength(phrase.gender) >= 2 && syntax::get_cue_strength(entity.gender) >= 2;
  const bool titled = phrase.opening == syntax::Opening::titled_name;
  if (phrase.first_key == 0 && !titled) return true;
  // "Mrs. Reed" is neither "Captain Reed" nor "Orlo Reed", unless something shows that one to be a woman too.
  const bool phrase_feminine = syntax::get_cue_gender(phrase.gender) == Gender::feminine;
  const bool entity_feminine = syntax::get_cue_gender(entity.gender) == Gender::feminine ||
                               entity.get_use_count(PronounKind::she) > entity.get_use_count(PronounKind::he);
  if (phrase.gender == syntax::GenderCue::female && !entity_feminine) return false;
  if (entity.gender == syntax::GenderCue::female && (titled || entity.first_key == 0) && !phrase_feminine) return false;
  return !both_cued || syntax::get_cue_gender(phrase.gender) == syntax::get_cue_gender(entity.gender);
}

/// Whether two entities that were never merged may be one, as "Tom" and "Tom Hale" may.
WHOM_RARE inline bool have_common_name(const Entity& first, const Entity& second) {
  if (!first.is_named() || !second.is_named()) return false;
  if (first.first_key != 0 && second.first_key != 0)
    return first.key == second.key && first.first_key == second.first_key;
  const auto is_mrs = [](const Entity& entity) { return entity.gender == syntax::GenderCue::female; };
  return (first.key == second.key && is_mrs(first) == is_mrs(second)) || first.key == second.first_key ||
         first.first_key == second.key;
}

/// The entity that a noun phrase mentions again, or `no_slot`.
inline Slot find_earlier_mention(const EntityTable& entities, const syntax::Phrase& phrase, bool named) {
  using syntax::Opening;
  const bool may_be_known =
      any_of(named, !is_one_of(phrase.opening, Opening::indefinite, Opening::quantified, Opening::counted));
  const bool may_be_first_name = all_of(named, phrase.first_key == 0);
  if (!all_of(may_be_known, any_of(may_be_first_name, entities.may_contain(phrase.key)))) return no_slot;
  // A surname alone refers to the most mentioned entity with that surname.
  const bool lone_name = named && phrase.first == phrase.head;
  Slot best = no_slot;
  for (const Slot slot : entities.get_by_recency()) {
    const Entity& entity = entities[slot];
    if (entity.key != phrase.key && (entity.first_key != phrase.key || !may_be_first_name)) continue;
    if (entities.get_summary(slot) == 0 ||
        !(is_same_entity(entity, phrase) || (lone_name && entity.is_named() && entity.first_key != 0)))
      continue;
    if (!lone_name) return slot;
    if (best == no_slot || entity.mentions > entities[best].mentions) best = slot;
  }
  return best;
}

/// From a predicate or an appositive.
inline void apply_personhood(Entity& entity, const syntax::Phrase& phrase) {
  if (entity.grouping != Entity::Grouping::single || entity.number != phrase.number) return;
  if (entity.category <= syntax::Category::name)
    entity.category = phrase.category > entity.category ? phrase.category : entity.category;
  // Said of a pronoun, it would make a wrong link look certain.
  if (entity.last.opening == syntax::Opening::pronoun) return;
  if (syntax::get_cue_strength(phrase.gender) == 3 && syntax::get_cue_strength(entity.gender) < 3 &&
      syntax::is_person(entity.category))
    entity.gender = phrase.gender;
}

/// A second name that only glosses the first: "Ana Lind (Anna Lindh)", "Alfred the Great".
constexpr bool is_gloss(const syntax::Phrase& name) {
  return all_of(name.join == syntax::Join::appositive,
                any_of(name.has_flag(syntax::Phrase::bracketed), name.opening == syntax::Opening::definite));
}

/// Updates an entity's attributes from a noun phrase. A description does not replace a name.
inline void describe_entity(Entity& entity, const syntax::Phrase& phrase, const syntax::Word& head,
                            std::uint16_t sentence) {
  const bool is_new = entity.mentions == 0;
  const bool surname_alone =
      all_of(!is_new, phrase.is_named(), phrase.first_key == 0, phrase.opening != syntax::Opening::titled_name);
  const bool is_distant = phrase.extent.start - entity.extent.start > max_reach / 2;
  // "Sister" in "Come, Sister" is not a name that should replace "the sister".
  const bool only_addressed =
      all_of(entity.key == phrase.key, entity.first_key == 0, entity.extent.head_start() == entity.extent.start,
             phrase.first != phrase.head, phrase.opening != syntax::Opening::bare);
  const bool bare_title = phrase.has_flag(syntax::Phrase::bare_title);
  const bool is_better_name =
      select_value(phrase.is_named(), !any_of(bare_title, all_of(entity.is_named(), is_gloss(phrase))),
                   all_of(any_of(!entity.is_named(), only_addressed), phrase.join != syntax::Join::appositive));
  if (any_of(is_new, is_distant, is_better_name)) {
    entity.extent = phrase.extent;
    if (bare_title) entity.extent.traits |= Extent::quantified;  // "Mr." alone names no one.
    if (entity.first_key != phrase.key) entity.key = phrase.key;
    if (phrase.first_key != 0) entity.first_key = phrase.first_key;
    if (!all_of(surname_alone, entity.opening == syntax::Opening::titled_name)) entity.opening = phrase.opening;
    entity.head_id = head.id;
    entity.sense = head.lexeme.get_word_sense();
    const bool seems_common = any_of(head.tag == Tag::nn, all_of(head.tag == Tag::nns, !head.lexeme.is_listed()));
    entity.may_be_name = all_of(phrase.first == phrase.head, seems_common, phrase.role == syntax::Role::subject,
                                head.shape == text::Shape::capitalised, head.lexeme.word_class.is_open());
  }
  const bool renames_as_person =
      phrase.join == syntax::Join::appositive && syntax::is_person(phrase.category) && !phrase.is_named();
  const bool shows_person =
      any_of(renames_as_person, all_of(!surname_alone, phrase.name_kind == syntax::NameKind::person));
  const bool gives_category =
      select_value(entity.category <= syntax::Category::name, phrase.category > entity.category, shows_person);
  const bool gives_name_kind = any_of(entity.name_kind == syntax::NameKind::none, phrase.first_key != 0);
  // In "Tom, his wife and Ana", a list may have been taken for an apposition.
  const bool contradicts_name =
      all_of(phrase.join == syntax::Join::appositive, syntax::get_cue_strength(entity.gender) == 2,
             syntax::get_cue_gender(entity.gender) != syntax::get_cue_gender(phrase.gender));
  const bool gives_gender = all_of(syntax::get_cue_strength(phrase.gender) > syntax::get_cue_strength(entity.gender),
                                   !surname_alone, !contradicts_name);
  entity.category = select_value(gives_category, phrase.category, entity.category);
  entity.name_kind = select_value(gives_name_kind, phrase.name_kind, entity.name_kind);
  entity.gender = select_value(gives_gender, phrase.gender, entity.gender);
  entity.number = phrase.number;
  entity.noun_head = static_cast<std::uint32_t>(phrase.extent.head_start());
  entity.noun_sentence = sentence;
  entity.uncertainty = 0;
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
