// Follows the text phrase by phrase, merging mentions into entities and carrying their gender and salience forward.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/calibration.hpp"
#include "whom/models/feature/control.hpp"
#include "whom/models/feature/lists.hpp"
#include "whom/models/feature/merging.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// An entity, or `no_slot` for none, with its probability.
struct ScoredSlot {
  Slot slot = no_slot;
  std::uint32_t probability = 0;
};

/// A less probable link is no evidence of its entity's kind.
inline constexpr std::uint32_t min_evidence_probability = models::probability_scale * 3 / 5;

/// For each sentence, call `begin_sentence`, and then process its phrases in order.
class Discourse {
 public:
  explicit Discourse(Slice<EntitySlot> slots) : state_(slots) {}

  void reset() { state_.reset(); }
  void begin_sentence(const syntax::Sentence& sentence) { state_.begin_sentence(sentence); }

  DiscourseState& get_state() { return state_; }
  const DiscourseState& get_state() const { return state_; }
  EntityTable& get_entities() { return state_.entities; }
  const EntityTable& get_entities() const { return state_.entities; }

  /// Observes a phrase that is not a pronoun with a link.
  WHOM_HOT_INLINE void observe_phrase(const syntax::Sentence& sentence, std::size_t index) {
    if (sentence.phrases[index].is_nominal()) {
      observe_nominal(sentence, index);
    } else {
      state_.record_phrase_entity(no_slot);
    }
  }

  /// Observes a pronoun. The runner-up is stored, so that one wrong link need not determine the later ones.
  void observe_pronoun(const syntax::Sentence& sentence, std::size_t index, ScoredSlot best, ScoredSlot runner_up) {
    const auto to_tenths = [](std::uint32_t probability) {
      return static_cast<std::uint8_t>(probability * 10 / models::probability_scale);
    };
    const Form form = sentence.phrases[index].form;
    if (best.slot != no_slot) {
      get_entities().mark_most_recent(best.slot);
      record_link(get_entities()[best.slot], form, best.probability);
    }
    if (is_personal(form)) {
      state_.uses[static_cast<unsigned>(get_pronoun_kind(form))] = {
          best.slot,
          runner_up.slot,
          to_tenths(best.probability),
          to_tenths(runner_up.probability),
          true,
          state_.sentence,
          static_cast<std::uint32_t>(sentence.phrases[index].extent.start)};
    }
    record_mention(sentence, index, best.slot);
  }

 private:
  using Role = syntax::Role;

  /// In "Stone left, and he", the first word turns out to be a name.
  WHOM_RARE static void reinterpret_as_surname(Entity& entity) {
    entity.extent.traits = Extent::named | Extent::keeps_capital;
    entity.number = Number::singular;
    entity.category = syntax::Category::person;
    entity.opening = syntax::Opening::name;
    entity.may_be_name = false;
  }

  static void record_link(Entity& entity, Form form, std::uint32_t probability) {
    const auto kind = static_cast<unsigned>(get_pronoun_kind(form));
    const bool is_evidence = all_of(is_personal(form), probability >= min_evidence_probability);
    increment_saturating(entity.uses[kind], is_evidence);
    increment_saturating(entity.direct_uses[kind],
                         all_of(is_evidence, entity.last.opening != syntax::Opening::pronoun));
    if (entity.may_be_name && is_evidence && is_he_or_she(form) && !syntax::is_person(entity.category))
      reinterpret_as_surname(entity);
    if (is_who(form) && entity.category <= syntax::Category::name) entity.category = syntax::Category::person;
    if (form == Form::where && entity.category == syntax::Category::name && entity.count_personal_uses() == 0) {
      entity.category = syntax::Category::place;
      entity.gender = syntax::GenderCue::none;
    }
    const auto uncertainty = static_cast<std::uint8_t>((models::probability_scale - probability) *
                                                       models::uncertainty_steps / models::probability_scale);
    // A link to an entity's own pronoun is no more certain than that pronoun's.
    entity.uncertainty = uncertainty > entity.uncertainty ? uncertainty : entity.uncertainty;
  }

  /// Not "I", "what", "there" or "Monday".
  static bool can_be_referred_to(const syntax::Phrase& phrase, Tag tag) {
    return all_of(phrase.opening != syntax::Opening::pronoun, phrase.closed_class != syntax::Closed::day,
                  !is_one_of(tag, Tag::prp, Tag::prp_possessive, Tag::wp, Tag::ex));
  }

  void observe_nominal(const syntax::Sentence& sentence, std::size_t index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    if (!can_be_referred_to(phrase, sentence.words[phrase.head].tag)) return record_mention(sentence, index, no_slot);
    const bool predicate = phrase.role == Role::predicate;
    if (predicate && describes_subject(state_, phrase)) {
      describe_subject(state_, phrase);
      return state_.record_phrase_entity(state_.subject);
    }
    if (const Slot described = predicate ? find_named_description(state_, sentence, index) : no_slot;
        described != no_slot)
      return state_.record_phrase_entity(assign_name(state_, sentence, phrase, described));
    const Slot slot = merge_phrase(state_, sentence, phrase);
    if (predicate && state_.subject != no_slot && state_.subject != slot) describe_subject(state_, phrase);
    record_mention(sentence, index, slot);
  }

  void record_mention(const syntax::Sentence& sentence, std::size_t index, Slot slot) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    state_.record_phrase_entity(slot);
    if (slot == no_slot && phrase.role != Role::subject) return;
    const MentionContext mention = state_.make_mention(sentence, index);
    if (phrase.join == syntax::Join::appositive && slot != no_slot && slot == state_.get_phrase_entity(phrase.anchor)) {
      get_entities()[slot].last.phrase = mention.phrase;  // One mention, in two parts.
      return get_entities().update_summary(slot);
    }
    if (slot != no_slot) add_mention(get_entities(), slot, mention);
    if (all_of(mention.role == Role::subject, phrase.join == syntax::Join::none)) {
      set_subject(state_, slot);
      state_.speaker = select_value(mention.has_flag(MentionContext::speaker), slot, state_.speaker);
      Slot& first = state_.paragraph_subjects[0];
      first = select_value(all_of(first == no_slot, !mention.has_flag(MentionContext::quoted)), slot, first);
    }
    if (slot != no_slot && controls_infinitive(sentence, phrase, get_entities()[slot])) state_.subject = slot;
    if (phrase.has_flag(syntax::Phrase::ends_list)) add_list(state_, sentence, index);
  }

  DiscourseState state_;
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
