// Tracks the subject of a clause, and of an infinitive that has none of its own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/state.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// `slot` is `no_slot` for a subject that is no entity, such as "I".
inline void set_subject(DiscourseState& state, Slot slot) {
  state.subject = slot;
  state.main_subject = select_value(state.subjects == 0, slot, state.main_subject);
  increment_saturating(state.subjects);
  if (!state.has_topic && slot != no_slot) state.entities[slot].topic = state.has_topic = true;
}

/// In "told Bo to wait", Bo is the subject of what follows.
inline bool controls_infinitive(const syntax::Sentence& sentence, const syntax::Phrase& phrase, const Entity& entity) {
  return all_of(entity.last.role == syntax::Role::object, sentence.get_word_after(phrase).tag == Tag::to) &&
         (syntax::is_person(entity.category) || entity.count_personal_uses() > 0);
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
