// Applies the binding constraints to the ranker's candidates.
#pragma once

#include <cstddef>

#include "whom/coref/binding.hpp"
#include "whom/models/feature/identity.hpp"
#include "whom/models/feature/lists.hpp"
#include "whom/models/feature/state.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// Construct one for a personal pronoun before the discourse has observed it, and query it for each candidate.
class Binding {
 public:
  Binding(const DiscourseState& state, const syntax::Sentence& sentence, std::size_t pronoun)
      : state_(state), sentence_(sentence), pronoun_(pronoun) {
    coref::visit_disjoint_phrases(sentence, pronoun, *this);
  }

  bool forbids_nothing() const { return count_ == 0; }

  bool allows_slot(Slot slot) const {
    for (std::size_t index = 0; index < count_; ++index) {
      if (slot == forbidden_[index] || have_common_name(state_.entities[slot], state_.entities[forbidden_[index]]))
        return false;
    }
    return true;
  }

  /// A phrase that comes after the pronoun has no entity yet, but its words may show which it will have.
  WHOM_RARE void forbid_phrase(std::size_t index) {
    const syntax::Phrase& phrase = sentence_.phrases[index];
    if (index < pronoun_) {
      forbid_slot(state_.get_phrase_entity(index));
    } else if (phrase.opening != syntax::Opening::pronoun) {
      forbid_slot(find_earlier_mention(state_.entities, phrase, phrase.is_named()));
    }
  }
  void forbid_coordination(std::size_t index) { forbid_slot(find_list_ending_at(state_, sentence_.phrases[index])); }
  /// A known person before "where" shows a wrong link.
  void forbid_clause_head(std::size_t index) {
    const Slot slot = state_.get_phrase_entity(index);
    if (slot != no_slot &&
        (sentence_.phrases[index].form == Form::whom || state_.entities[slot].count_personal_uses() == 0))
      forbid_slot(slot);
  }
  void forbid_continuing_speaker() { forbid_slot(state_.quoted_speaker); }

 private:
  static constexpr std::size_t capacity = 6;

  void forbid_slot(Slot slot) {
    if (slot != no_slot && count_ < capacity) forbidden_[count_++] = slot;
  }

  const DiscourseState& state_;
  const syntax::Sentence& sentence_;
  std::size_t pronoun_;
  Slot forbidden_[capacity] = {};
  std::size_t count_ = 0;
};

/// Whether the personal pronoun at `index`, which the discourse has not observed yet, may refer to an entity.
inline bool may_refer(const DiscourseState& state, const syntax::Sentence& sentence, std::size_t index, Slot entity) {
  return Binding(state, sentence, index).allows_slot(entity);
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
