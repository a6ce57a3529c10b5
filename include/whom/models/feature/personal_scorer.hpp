// Scores the stored entities as antecedents of he, she, it or they.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/binding.hpp"
#include "whom/models/feature/entity_network.hpp"
#include "whom/models/feature/unlisted.hpp"
#include "whom/models/model.hpp"
#include "whom/syntax/non_referential.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// The three highest saliences, which are all that `pack_competitor_counts` can count.
class TopSaliences {
 public:
  WHOM_HOT_INLINE void add_salience(std::uint32_t salience) {
    WHOM_UNROLL
    for (std::uint32_t& stored : highest_) {
      const std::uint32_t lower = select_if_below(salience, stored, salience, stored);
      stored += salience - lower;
      salience = lower;
    }
  }
  WHOM_HOT_INLINE unsigned count_above(std::uint32_t salience) const {
    return nn::to_value(highest_[0] > salience) + nn::to_value(highest_[1] > salience) +
           nn::to_value(highest_[2] > salience);
  }

 private:
  std::uint32_t highest_[3] = {};
};

class PersonalScorer {
 public:
  /// The targets of the candidates that have no slot: two people mentioned apart, and a subject that is still to come.
  static constexpr Slot pair_slot = no_slot - 1;
  static constexpr Slot cataphor_slot = no_slot - 2;
  static constexpr bool is_unlisted(const ScoredCandidate& candidate) { return candidate.target >= cataphor_slot; }

  void score_candidates(const Model& tables, const Anaphor& anaphor, EntityTable& entities, Candidates& candidates) {
    using Network = EntityNetwork;
    allowed_probability_ = probability_scale;
    const Network network(tables.get_tables().entities);
    const bool senses = network.has_feature_group<link_sense_features>();
    collect_candidates(anaphor, entities, senses, candidates);
    if (syntax::is_non_referential(anaphor.sentence, anaphor.phrase)) return candidates.choose_none();
    const PronounInClause clause = make_pronoun_in_clause(anaphor);
    Network::Sum asked = network.sum_features<pronoun_features>(clause);
    if (senses) asked = network.sum_features<pronoun_sense_features>(clause, asked);
    const unsigned entity_rows =
        nn::group_feature_count<entity_features> + (senses ? nn::group_feature_count<entity_sense_features> : 0);
    const Slice<ScoredCandidate> all = candidates.get_all();
    const Network::Hidden empty = Network::apply_relu(
        network.sum_features<no_entity_features>(NoEntity{prototypical_count_, nearest_prototypical_}, asked));
    all[Candidates::none].score = network.compute_score(empty, all[Candidates::none].output);
    all[Candidates::unlisted_index].score = network.compute_score(empty, all[Candidates::unlisted_index].output);
    for (std::size_t index = Candidates::first_phrase; index < all.size(); ++index) {
      ScoredCandidate& candidate = all[index];
      EntitySlot& slot = is_unlisted(candidate) ? unlisted_ : entities.get_storage(candidate.target);
      if (!slot.entity.is_sum_valid) cache_sum(network, slot);
      const CandidateLink link = make_link(anaphor, slot.entity, candidates, index);
      Network::Sum sum =
          network.sum_features<link_features>(link, Network::add_stored_sum(asked, slot.sum, entity_rows));
      if (senses) sum = network.sum_features<link_sense_features>(link, sum);
      candidate.score = network.compute_score(Network::apply_relu(sum), candidate.output);
    }
    // "He" and "she" are never expletives, so with a compatible person among the candidates, only the referent is
    // uncertain.
    const std::int32_t none_score = all[Candidates::none].score;
    if (is_gendered(anaphor.kind) && has_prototypical()) all[Candidates::none].score = excluded_score;
    candidates.choose_best();
    apply_binding(anaphor, entities, none_score, candidates);
    if (!is_gendered(anaphor.kind) && all[candidates.get_chosen()].probability < min_thing_probability)
      candidates.set_chosen(Candidates::none);
  }

  const Entity& get_entity(const ScoredCandidate& candidate, const EntityTable& entities) const {
    return is_unlisted(candidate) ? unlisted_.entity : entities[candidate.target];
  }
  /// The probability mass that the model gave to the candidates that binding allows. If it is low, the model or the
  /// parse is wrong, so it caps the confidence of the best remaining candidate.
  std::uint32_t get_allowed_probability() const { return allowed_probability_; }
  bool has_prototypical() const { return prototypical_count_ > 0; }
  nn::Rows select_none_rows() const {
    return EntityNetwork::select_rows<no_entity_features>(NoEntity{prototypical_count_, nearest_prototypical_});
  }
  WHOM_HOT_INLINE static CandidateLink make_link(const Anaphor& anaphor, const Entity& entity,
                                                 const Candidates& candidates, std::size_t index) {
    const ScoredCandidate& candidate = candidates.get_all()[index];
    return make_candidate_link(anaphor, entity, candidate.target, index - Candidates::first_phrase,
                               candidate.competitors);
  }

  void get_antecedents(const ScoredCandidate& candidate, const EntityTable& entities, Antecedents& antecedents) const {
    if (candidate.target != pair_slot) return entities.get_antecedents(get_entity(candidate, entities), antecedents);
    for (const Extent& member : pair_members_) antecedents.add(member);
  }

  /// The slot of a chosen candidate's entity. An unlisted one gets it only now.
  Slot require_slot(const ScoredCandidate& candidate, const syntax::Sentence& sentence,
                    Discourse& discourse_state) const {
    if (!is_unlisted(candidate)) return candidate.target;
    if (candidate.target == cataphor_slot)
      return merge_phrase(discourse_state.get_state(), sentence, sentence.phrases[cataphor_]);
    return add_pair(discourse_state.get_state(), unlisted_.entity, pair_members_[0], pair_members_[1]);
  }

 private:
  /// A less likely link for "it" or "they" costs more in precision than it gains in recall.
  static constexpr std::uint32_t min_thing_probability = probability_scale * 3 / 10;

  static void cache_sum(const EntityNetwork& network, EntitySlot& slot) {
    EntityNetwork::Sum sum = network.sum_features<entity_features>(slot.entity);
    if (network.has_feature_group<entity_sense_features>())
      sum = network.sum_features<entity_sense_features>(slot.entity, sum);
    EntityNetwork::store_sum(sum, slot.sum);
    slot.entity.is_sum_valid = true;
  }

  /// Rules out what grammar forbids. The others' features still count the forbidden ones, as they did in training.
  void apply_binding(const Anaphor& anaphor, const EntityTable& entities, std::int32_t none_score,
                     Candidates& candidates) {
    const Binding binding(anaphor.state, anaphor.sentence, anaphor.index);
    if (binding.forbids_nothing()) return;
    bool has_prototypical_left = false;
    bool forbids_any = false;
    for (std::size_t index = Candidates::first_phrase; index < candidates.get_all().size(); ++index) {
      ScoredCandidate& candidate = candidates.get_all()[index];
      if (is_unlisted(candidate)) continue;
      if (binding.allows_slot(candidate.target)) {
        has_prototypical_left = has_prototypical_left || is_prototypical(entities[candidate.target], anaphor.kind);
      } else {
        allowed_probability_ -= candidate.probability;
        candidate.score = excluded_score;
        forbids_any = true;
      }
    }
    if (!forbids_any) return;
    if (!has_prototypical_left) candidates.get_all()[Candidates::none].score = none_score;
    candidates.choose_best();
  }

  /// Only a model with `scores_cataphors` was trained to score a later phrase.
  void collect_candidates(const Anaphor& anaphor, const EntityTable& entities, bool scores_cataphors,
                          Candidates& candidates) {
    const auto output = static_cast<std::uint8_t>(3 * anaphor.get_family());
    candidates.clear();
    candidates.add_candidate({0, 0, 0, 0, output, 0});
    candidates.add_candidate({0, 0, 0, 0, static_cast<std::uint8_t>(output + 1), 0});
    std::uint32_t salience[max_entities + 1];
    TopSaliences competitors;
    std::size_t count = 0;
    unsigned subjects = 0;
    prototypical_count_ = 0;
    nearest_prototypical_ = 5;
    const auto add_candidate = [&](Slot slot, const Entity& entity, bool prototypical, std::uint32_t sentences) {
      candidates.add_candidate({0, 0, slot, slot, static_cast<std::uint8_t>(output + 2),
                                pack_competitor_counts(prototypical_count_, subjects, 0)});
      salience[count] = decay_salience(entity.salience, sentences);
      competitors.add_salience(salience[count] * prototypical);
      nearest_prototypical_ =
          select_value(all_of(prototypical, prototypical_count_ == 0), sentences, nearest_prototypical_);
      prototypical_count_ += prototypical ? 1 : 0;
      subjects += all_of(prototypical, entity.last.role == syntax::Role::subject);
      ++count;
    };
    if (anaphor.kind == PronounKind::it && anaphor.use == Anaphor::nominative &&
        anaphor.verb->lexeme.get_verb_class() == syntax::weather_verb_class)
      return;
    const DiscourseState& state = anaphor.state;
    const Slot subjects_in_focus[] = {find_subject_ignoring_agreement(anaphor, state.subject),
                                      find_subject_ignoring_agreement(anaphor, state.main_subject),
                                      find_subject_ignoring_agreement(anaphor, state.previous_main_subject)};
    const EntityTable::SlotList compatible = entities.list_compatible(anaphor.kind, subjects_in_focus);
    const Pruning& pruning = is_gendered(anaphor.kind) ? pruning_for_people : pruning_for_things;
    for (const Slot slot : compatible) {
      const Entity& entity = entities[slot];
      const std::uint32_t sentences = anaphor.count_sentences_since(entity.last.sentence);
      if (pruning.has_enough(sentences, count, prototypical_count_)) break;
      const bool prototypical = is_prototypical(entity, anaphor.kind);
      if (pruning.keeps_candidate(prototypical, decay_salience(entity.salience, sentences), count,
                                  prototypical_count_) &&
          entities.is_reachable(entity, anaphor.phrase.extent.start))
        add_candidate(slot, entity, prototypical, sentences);
    }
    Entity& unlisted = unlisted_.entity;
    const bool may_precede = all_of(scores_cataphors, state.subjects <= 1,
                                    anaphor.next_subject->commas_before > anaphor.phrase.commas_before);
    cataphor_ = may_precede ? find_cataphoric_subject(anaphor) : syntax::invalid_index;
    if (cataphor_ != syntax::invalid_index && describe_cataphoric_subject(anaphor, cataphor_, unlisted)) {
      add_candidate(cataphor_slot, unlisted, false, 0);
    } else if (anaphor.kind == PronounKind::they && find_pair(anaphor, unlisted, pair_members_)) {
      add_candidate(pair_slot, unlisted, false, anaphor.count_sentences_since(unlisted.last.sentence));
    }
    for (std::size_t index = 0; index < count; ++index)
      candidates.get_all()[Candidates::first_phrase + index].competitors |=
          pack_competitor_counts(0, 0, competitors.count_above(salience[index]));
  }

  EntitySlot unlisted_ = {};
  std::size_t cataphor_ = syntax::invalid_index;
  Extent pair_members_[2];
  std::uint32_t allowed_probability_ = probability_scale;
  unsigned prototypical_count_ = 0;
  std::uint32_t nearest_prototypical_ = 0;
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
