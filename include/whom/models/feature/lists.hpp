// Entities that are made of others: "Ana and Bo".
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/salience.hpp"
#include "whom/models/feature/state.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// Makes an entity of two others that a plural pronoun has brought together.
WHOM_RARE inline Slot add_pair(DiscourseState& state, const Entity& pair, const Extent& first, const Extent& second) {
  const Slot slot = state.create_entity();
  state.entities[slot] = pair;
  state.entities[slot].id = state.entity_count;
  state.entities.add_member(state.entities[slot], first);
  state.entities.add_member(state.entities[slot], second);
  state.entities.update_summary(slot);
  return slot;
}

/// The entity of the list that ends at this phrase, or `no_slot`.
WHOM_RARE inline Slot find_list_ending_at(const DiscourseState& state, const syntax::Phrase& last) {
  for (const Slot slot : state.entities.get_by_recency()) {
    const Entity& entity = state.entities[slot];
    if (entity.last.sentence != state.sentence) break;
    if (entity.grouping == Entity::Grouping::list &&
        entity.noun_head == static_cast<std::uint32_t>(last.extent.head_start()))
      return slot;
  }
  return no_slot;
}

/// Makes an entity of the list that ends at this phrase, once its conjuncts have been observed.
WHOM_RARE inline void add_list(DiscourseState& state, const syntax::Sentence& sentence, std::size_t last) {
  const syntax::Phrase& phrase = sentence.phrases[last];
  bool whole = true;
  syntax::for_each_conjunct(sentence, last, [&](std::size_t index) {
    const Slot member = state.get_phrase_entity(index);
    whole = whole && (sentence.phrases[index].opening != syntax::Opening::pronoun ||
                      (member != no_slot && state.entities[member].members == 0));
  });
  if (!whole) return;  // "Ana and I" is "we".
  const Slot slot = state.create_entity();
  Entity& list = state.entities[slot];
  list.grouping = Entity::Grouping::list;
  list.number = Number::plural;
  list.category = sentence.phrases[phrase.anchor].category;
  list.name_kind = phrase.name_kind;
  list.opening = sentence.phrases[phrase.anchor].opening;
  list.noun_head = static_cast<std::uint32_t>(phrase.extent.head_start());
  list.noun_sentence = state.sentence;
  syntax::for_each_conjunct(sentence, last, [&](std::size_t index) {
    const Slot member = state.get_phrase_entity(index);
    const bool stands_in = sentence.phrases[index].opening == syntax::Opening::pronoun && member != no_slot;
    state.entities.add_member(list, stands_in ? state.entities[member].extent : sentence.phrases[index].extent);
  });
  MentionContext mention = state.make_mention(sentence, phrase.anchor);
  mention.phrase = state.phrases_before + static_cast<std::uint32_t>(last);
  mention.word_after = sentence.get_word_before(phrase).lexeme.word_class;
  const bool main = mention.role == syntax::Role::subject && state.subjects == 1;
  mention.flags = static_cast<std::uint8_t>(mention.flags | (main ? MentionContext::main_subject : 0));
  add_mention(state.entities, slot, mention);
  if (mention.role == syntax::Role::subject) state.subject = slot;
  if (main) state.main_subject = slot;
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
