// The default method: scores each candidate and "none", and follows the entities from link to link.
#pragma once

#include <cstddef>

#include "whom/models/feature/personal_scorer.hpp"
#include "whom/models/feature/relative_scorer.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// For each sentence, call `begin_sentence`, and then process its phrases in order: a pronoun with `rank_candidates`
/// and then `accept_link`, and any other with `observe_phrase`.
class Ranker {
 public:
  explicit Ranker(Slice<EntitySlot> slots) : discourse_(slots) {}

  void reset() { discourse_.reset(); }
  void begin_sentence(const syntax::Sentence& sentence) { discourse_.begin_sentence(sentence); }
  WHOM_HOT_INLINE void observe_phrase(const syntax::Sentence& sentence, std::size_t index) {
    discourse_.observe_phrase(sentence, index);
  }

  /// Sets the link's antecedents, confidence and source.
  void rank_candidates(const Model& tables, const syntax::Sentence& sentence, std::size_t index, const Votes& votes,
                       Link& link) {
    votes_ = votes;
    relative_ = is_relative(sentence.phrases[index].form);
    confidence_factor_ = probability_scale;
    if (relative_) {
      score_relative(tables, sentence, index, votes.retrieved, candidates_);
    } else {
      personal_.score_candidates(tables, make_anaphor(sentence, index), discourse_.get_entities(), candidates_);
      if (candidates_.get_chosen() >= Candidates::first_phrase) {
        confidence_factor_ = compute_confidence_factor(
            personal_.get_entity(candidates_.get_all()[candidates_.get_chosen()], discourse_.get_entities()),
            get_pronoun_kind(sentence.phrases[index].form), tables.get_tables().calibration);
      }
    }
    get_antecedents(sentence, candidates_.get_chosen(), link.antecedents);
    link.confidence = get_probability(candidates_.get_chosen());
    link.source = Source::ranked;
  }

  /// Moves past the pronoun with its final link, which another method may have decided.
  void accept_link(const syntax::Sentence& sentence, std::size_t index, const Link& link) {
    if (link.source != Source::ranked)
      return discourse_.observe_pronoun(
          sentence, index, {require_entity(discourse_.get_state(), link.antecedents), probability_scale}, {});
    const ScoredCandidate& candidate = candidates_.get_all()[candidates_.get_chosen()];
    Slot slot = no_slot;
    if (candidates_.get_chosen() >= Candidates::first_phrase) {
      slot = !relative_           ? personal_.require_slot(candidate, sentence, discourse_)
             : is_list(candidate) ? find_list_ending_at(discourse_.get_state(), sentence.phrases[candidate.target])
                                  : discourse_.get_state().get_phrase_entity(candidate.target);
    }
    discourse_.observe_pronoun(sentence, index, {slot, candidate.probability},
                               relative_ ? ScoredSlot{} : find_runner_up());
  }

  /// The phrases of a candidate of the latest pronoun, until its pronoun is accepted.
  void get_antecedents(const syntax::Sentence& sentence, std::size_t candidate, Antecedents& antecedents) const {
    antecedents.clear();
    if (candidate < Candidates::first_phrase) return;
    if (relative_) return get_relative_antecedents(sentence, candidates_.get_all()[candidate], antecedents);
    personal_.get_antecedents(candidates_.get_all()[candidate], discourse_.get_entities(), antecedents);
  }

  float get_probability(std::size_t candidate) const {
    return convert_to_float(candidates_.get_all()[candidate].probability * confidence_factor_ / probability_scale);
  }

  Anaphor make_anaphor(const syntax::Sentence& sentence, std::size_t index) const {
    return {sentence, index, discourse_, votes_};
  }
  Candidates& get_candidates() { return candidates_; }
  const Candidates& get_candidates() const { return candidates_; }
  const Votes& get_votes() const { return votes_; }
  Discourse& get_discourse() { return discourse_; }
  const Discourse& get_discourse() const { return discourse_; }
  const PersonalScorer& get_personal_scorer() const { return personal_; }

 private:
  /// "She" may be a Tom if there is no other candidate, but only with low confidence.
  std::uint32_t compute_confidence_factor(const Entity& entity, PronounKind kind,
                                          const models::Calibration& calibration) const {
    const bool against_name =
        all_of(encode_gender_match(entity, kind) == first_name_of_other_gender, entity.get_use_count(kind) == 0);
    const std::uint32_t allowed = personal_.get_allowed_probability() >> unsigned{against_name};
    const auto sentences = static_cast<std::uint16_t>(discourse_.get_state().sentence - entity.noun_sentence);
    return calibration.compute_confidence_factor(entity.uncertainty, sentences, entity.is_named()) * allowed /
           probability_scale;
  }

  ScoredSlot find_runner_up() const {
    unsigned slot = no_slot;
    unsigned probability = 0;
    for (std::size_t index = Candidates::first_phrase; index < candidates_.get_all().size(); ++index) {
      const ScoredCandidate& candidate = candidates_.get_all()[index];
      const bool better = all_of(index != candidates_.get_chosen(), !PersonalScorer::is_unlisted(candidate),
                                 candidate.probability > probability);
      slot = select_value<unsigned>(better, candidate.target, slot);
      probability = select_value<unsigned>(better, candidate.probability, probability);
    }
    return {static_cast<Slot>(slot), probability};
  }

  Discourse discourse_;
  PersonalScorer personal_;
  Candidates candidates_;
  Votes votes_;
  std::uint32_t confidence_factor_ = probability_scale;
  bool relative_ = false;
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
