// Finds the entity of a noun phrase: an earlier one with its words, the one that it renames, or a new one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/identity.hpp"
#include "whom/models/feature/salience.hpp"
#include "whom/models/feature/state.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// "Ana is a pilot" adds no second person.
inline bool describes_subject(const DiscourseState& state, const syntax::Phrase& predicate) {
  if (state.subject == no_slot || predicate.is_named() || !syntax::is_person(predicate.category) ||
      predicate.number != Number::singular)
    return false;
  const Entity& subject = state.entities[state.subject];
  const bool other_gender = syntax::get_cue_strength(subject.gender) >= 2 &&
                            predicate.gender != syntax::GenderCue::none &&
                            syntax::get_cue_gender(predicate.gender) != syntax::get_cue_gender(subject.gender);
  return subject.number == Number::singular && !other_gender &&
         (subject.is_named() || subject.count_personal_uses() > 0);
}

/// The entity to which an appositive gives a second description. Two names in a row are seldom one thing.
inline Slot find_apposition_entity(const DiscourseState& state, const syntax::Sentence& sentence,
                                   const syntax::Phrase& phrase) {
  const Slot slot = phrase.join == syntax::Join::appositive ? state.get_phrase_entity(phrase.anchor) : no_slot;
  if (slot == no_slot || state.entities[slot].number != phrase.number) return no_slot;
  const syntax::Phrase& anchor = sentence.phrases[phrase.anchor];
  // "Ana Lind (4 May 1950)" is no date.
  if ((anchor.category == syntax::Category::time) != (phrase.category == syntax::Category::time)) return no_slot;
  const bool two_names = anchor.is_named() && phrase.is_named() && anchor.opening >= syntax::Opening::name &&
                         phrase.opening >= syntax::Opening::name;
  return two_names && (syntax::is_person(anchor.category) ||
                       sentence.get_word_before(phrase).get_closed_class() == syntax::Closed::comma)
             ? no_slot
             : slot;
}

/// "Her lawyer" turns out to be someone already named.
WHOM_RARE inline void merge_description(DiscourseState& state, Slot described, Slot known,
                                        const syntax::Phrase& description) {
  apply_personhood(state.entities[known], description);
  add_mention(state.entities, known, state.entities[described].last);
  state.entities.retire_slot(described);
  state.redirect_slot(described, known);
}

inline void describe_subject(DiscourseState& state, const syntax::Phrase& predicate) {
  apply_personhood(state.entities[state.subject], predicate);
  state.entities.update_summary(state.subject);
}

/// The person just described whom a predicate names: "the winner was Ana", "a man named Bo". Or `no_slot`.
WHOM_RARE inline Slot find_named_description(const DiscourseState& state, const syntax::Sentence& sentence,
                                             std::size_t index) {
  const syntax::Phrase& name = sentence.phrases[index];
  const syntax::Phrase& verb = sentence.get_phrase(index - 1);
  if (!name.is_named() || name.kind != PhraseKind::noun || name.number != Number::singular ||
      verb.kind != PhraseKind::verb || verb.last + 1U != name.first)
    return no_slot;
  const bool naming =
      !verb.has_flag(syntax::Phrase::finite) && (verb.key == syntax::constant_hash<text::hash_word("named")> ||
                                                 verb.key == syntax::constant_hash<text::hash_word("called")>);
  const bool office = name.first_key == 0 && sentence.words[name.head].lexeme.is_common_noun();  // "Was Mayor".
  const bool equating = syntax::is_copula(verb.closed_class) && name.category <= syntax::Category::person && !office;
  const Slot slot = naming ? state.get_phrase_entity(index - 2) : equating ? state.subject : no_slot;
  if (slot == no_slot) return no_slot;
  const Entity& entity = state.entities[slot];
  const bool fits = !entity.is_named() && entity.number == Number::singular && syntax::is_person(entity.category) &&
                    entity.last.opening < syntax::Opening::pronoun;
  return fits ? slot : no_slot;
}

/// Gives a described person a name, or finds that they are someone already named.
WHOM_RARE inline Slot assign_name(DiscourseState& state, const syntax::Sentence& sentence, const syntax::Phrase& name,
                                  Slot described) {
  const Slot known = find_earlier_mention(state.entities, name, true);
  const Slot slot = known == no_slot ? described : known;
  state.entities.mark_most_recent(slot);
  if (slot != described) merge_description(state, described, slot, name);
  describe_entity(state.entities[slot], name, sentence.words[name.head], state.sentence);
  state.entities.update_summary(slot);
  return slot;
}

/// A known name that was tagged as a common or a plural noun, as it should have been.
inline syntax::Phrase reinterpret_as_name(const Entity& entity, syntax::Phrase phrase) {
  phrase.extent.traits = Extent::named | Extent::keeps_capital;
  phrase.number = entity.number;
  phrase.category = entity.category;
  phrase.opening = syntax::Opening::name;
  return phrase;
}

/// Returns the phrase's entity, moved to the front of the table and updated with the phrase's attributes.
inline Slot merge_phrase(DiscourseState& state, const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
  const syntax::Word& head = sentence.words[phrase.head];
  const bool lone_capital = all_of(head.shape == text::Shape::capitalised, phrase.first == phrase.head);
  Slot slot = find_earlier_mention(state.entities, phrase, any_of(phrase.is_named(), lone_capital));
  const Slot renamed = find_apposition_entity(state, sentence, phrase);
  if (renamed != no_slot && (slot == no_slot || !phrase.is_named())) {
    slot = renamed;
  } else if (renamed != no_slot && renamed != slot && state.entities[renamed].mentions == 1) {
    merge_description(state, renamed, slot, sentence.phrases[phrase.anchor]);
  }

  if (slot == no_slot) {
    slot = state.create_entity();
  } else {
    state.entities.mark_most_recent(slot);
  }
  Entity& entity = state.entities[slot];
  if (all_of(lone_capital, entity.is_named(), any_of(!phrase.is_named(), phrase.number != entity.number))) {
    describe_entity(entity, reinterpret_as_name(entity, phrase), syntax::no_word, state.sentence);
  } else {
    describe_entity(entity, phrase, head, state.sentence);
  }
  return slot;
}

/// The entity that these phrases refer to. It is created if there is none.
WHOM_RARE inline Slot require_entity(DiscourseState& state, const Antecedents& antecedents) {
  if (antecedents.empty()) return no_slot;
  const auto head = static_cast<std::uint32_t>(antecedents[antecedents.size() - 1].head_start());
  for (const Slot slot : state.entities.get_by_recency()) {
    const Entity& entity = state.entities[slot];
    const bool same_head =
        entity.noun_head == head || (entity.members == 0 && entity.extent.head_start() == antecedents[0].head_start());
    if (same_head && (entity.members > 0) == (antecedents.size() > 1)) return slot;
  }
  const Slot slot = state.create_entity();
  Entity& entity = state.entities[slot];
  entity.extent = antecedents[0];
  entity.noun_head = head;
  entity.noun_sentence = entity.last.sentence = state.sentence;
  entity.number = antecedents.size() > 1 || antecedents[0].has(Extent::plural) ? Number::plural : Number::singular;
  if (antecedents.size() > 1) {
    entity.grouping = Entity::Grouping::list;
    for (const Extent& member : antecedents) state.entities.add_member(entity, member);
  }
  state.entities.update_summary(slot);
  return slot;
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
