// Candidates that are in no entity table yet: two people mentioned apart, and a noun phrase that follows its pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/pruning.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// The two people most recently mentioned, if they are close and are not already in a list.
inline bool find_pair(const Anaphor& anaphor, Entity& pair, Extent (&members)[2]) {
  const EntityTable& entities = anaphor.state.entities;
  const Entity* people[2] = {};
  std::size_t found = 0;
  for (const Slot slot : entities.get_by_recency()) {
    const Entity& entity = entities[slot];
    if (found == 2 || anaphor.count_sentences_since(entity.last.sentence) > max_pair_distance) break;
    const bool person = syntax::is_person(entity.category) || entity.category == syntax::Category::name ||
                        entity.count_personal_uses() > 0;
    const bool definite = entity.opening != syntax::Opening::quantified && entity.last.role != syntax::Role::predicate;
    if (person && definite && entity.number == Number::singular &&
        entities.is_reachable(entity, anaphor.phrase.extent.start))
      people[found++] = &entity;
  }
  if (found < 2 ||
      (people[0]->last.has_flag(MentionContext::listed) && people[1]->last.has_flag(MentionContext::listed)))
    return false;
  const bool in_order = people[1]->extent.start < people[0]->extent.start;
  members[0] = people[in_order ? 1 : 0]->extent;
  members[1] = people[in_order ? 0 : 1]->extent;
  if (members[0].end() > members[1].start) return false;  // "Ana" and "Ana's father".
  pair = {};
  pair.grouping = Entity::Grouping::pair;
  pair.number = Number::plural;
  pair.category = people[0]->category;
  pair.opening = people[0]->opening;
  pair.name_kind = people[1]->name_kind;
  pair.last = people[0]->last;
  pair.mentions = pair.nouns = 2;
  pair.salience = people[0]->salience < people[1]->salience ? people[0]->salience : people[1]->salience;
  pair.earlier_role = people[1]->last.role;
  pair.earlier_opening = people[1]->last.opening;
  pair.earlier_sentence = people[1]->last.sentence;
  pair.noun_sentence = people[0]->noun_sentence;
  pair.noun_role = people[1]->noun_role;
  pair.noun_quoted = people[1]->noun_quoted;
  return true;
}

/// The main clause's subject in "When she arrived, Helen sat" and "In his youth, Bo sailed", unless it was mentioned
/// before. Or `invalid_index`.
WHOM_RARE inline std::size_t find_cataphoric_subject(const Anaphor& anaphor) {
  const syntax::Sentence& sentence = anaphor.sentence;
  const syntax::Phrase& subject = *anaphor.next_subject;
  const bool fronted =
      anaphor.state.subjects == 0
          ? anaphor.role != syntax::Role::subject || anaphor.phrase.has_flag(syntax::Phrase::subordinate)
          : anaphor.state.subjects == 1 && anaphor.state.main_subject == no_slot &&
                anaphor.phrase.has_flag(syntax::Phrase::subordinate);
  if (!fronted || subject.opening == syntax::Opening::pronoun || subject.has_flag(syntax::Phrase::subordinate) ||
      !syntax::is_noun(sentence.words[subject.head].tag) || subject.extent.has(Extent::possessed) ||
      subject.has_flag(syntax::Phrase::quoted) != anaphor.phrase.has_flag(syntax::Phrase::quoted) ||
      find_earlier_mention(anaphor.state.entities, subject, subject.is_named()) != no_slot)
    return syntax::invalid_index;
  return static_cast<std::size_t>(&subject - sentence.phrases.data());
}

/// Describes that subject as if it had just been mentioned. False if the pronoun does not agree with it.
WHOM_RARE inline bool describe_cataphoric_subject(const Anaphor& anaphor, std::size_t index, Entity& entity) {
  const syntax::Phrase& subject = anaphor.sentence.phrases[index];
  entity = {};
  describe_entity(entity, subject, anaphor.sentence.words[subject.head], anaphor.state.sentence);
  entity.last = anaphor.state.make_mention(anaphor.sentence, index);
  entity.last.phrase -= static_cast<std::uint32_t>(index - anaphor.index);
  return (get_compatible_kinds(entity) & get_kind_bit(anaphor.kind)) != 0;
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
