// Lists the features that contributed most for and against the ranker's latest answer.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/models/description.hpp"
#include "whom/models/feature/ranker.hpp"

WHOM_BEGIN_NAMESPACE

struct FeatureWeight {
  std::string_view name;  ///< Static and null-terminated. Empty for an unused slot.
  float weight = 0;       ///< What it adds to the margin.
};

/// Why the model put its answer above its best other one.
struct Evidence {
  static constexpr std::size_t max_features = 5;

  Antecedents answer;  ///< The model's own, which a lesson or another method may have overruled. Empty for none.
  Antecedents rival;   ///< Empty for none, and for an unlisted antecedent.
  float margin = 0;    ///< The natural logarithm of the odds between them: the sum of every feature's weight.
  FeatureWeight in_favour[max_features];  ///< Largest magnitude first, as in `against`.
  FeatureWeight against[max_features];
};

namespace detail::feature {

/// Once it is known which hidden units are active, a score is a plain sum with one term for each feature.
template <class Network>
class FeatureAttribution {
 public:
  explicit FeatureAttribution(const nn::Weights& weights) : network_(weights) {}

  /// Adds the score of one candidate, or with a `sign` of -1 subtracts it.
  void add_candidate(Slice<const nn::Rows> groups, std::size_t output, int sign) {
    for (std::size_t unit = 0; unit < Network::width; ++unit) {
      int activation = 0;
      for_each_weight(groups, unit, [&](std::size_t, int weight) { activation += weight; });
      if (activation <= 0) continue;
      const int scale = sign * static_cast<std::int16_t>(load_u16(network_.get_output_weights(output) + 2 * unit));
      for_each_weight(groups, unit, [&](std::size_t feature, int weight) { terms_[feature] += weight * scale; });
    }
  }

  void write_evidence(Evidence& found) const {
    std::int64_t margin = 0;
    for (std::size_t feature = 0; feature < Network::feature_count; ++feature) {
      margin += terms_[feature];
      const FeatureWeight weighted{models::network_description<Network>.lines[models::size_lines + feature].name,
                                   to_log_odds(terms_[feature])};
      insert_sorted(weighted, terms_[feature] > 0 ? found.in_favour : found.against);
    }
    found.margin = to_log_odds(margin);
  }

 private:
  static float to_log_odds(std::int64_t score) { return static_cast<float>(score) / (nn::row_unit * nn::output_unit); }

  static void insert_sorted(FeatureWeight feature, FeatureWeight (&largest)[Evidence::max_features]) {
    for (FeatureWeight& slot : largest) {
      if (feature.weight * feature.weight <= slot.weight * slot.weight) continue;
      const FeatureWeight displaced = slot;
      slot = feature;
      feature = displaced;
    }
  }

  template <class Visit>
  void for_each_weight(Slice<const nn::Rows> groups, std::size_t unit, Visit visit) const {
    for (const nn::Rows& rows : groups) {
      if (!network_.has_group(rows.group)) continue;
      std::size_t feature = Network::get_first_feature(rows.group);
      for (const std::size_t row : rows)
        visit(feature++, network_.get_group_table(rows.group)[row * Network::width + Network::get_unit_offset(unit)] -
                             int{nn::row_zero_point});
    }
  }

  Network network_;
  std::int64_t terms_[Network::feature_count] = {};
};

/// The best candidate for another referent than the chosen one's. `unlisted_index` is the fallback.
inline std::size_t find_runner_up(const Candidates& candidates) {
  const Slice<const ScoredCandidate> all = candidates.get_all();
  const std::size_t chosen = candidates.get_chosen();
  std::size_t runner_up = Candidates::unlisted_index;
  for (std::size_t index = 0; index < all.size(); ++index) {
    const bool phrases = index >= Candidates::first_phrase && chosen >= Candidates::first_phrase;
    const bool same = index == chosen || (phrases && all[index].referent == all[chosen].referent);
    if (same || index == Candidates::unlisted_index || all[index].score == excluded_score) continue;
    if (runner_up == Candidates::unlisted_index || all[index].score > all[runner_up].score) runner_up = index;
  }
  return runner_up;
}

inline void attribute_personal(const Model& tables, const Ranker& ranker, const Anaphor& anaphor, std::size_t runner_up,
                               Evidence& found) {
  FeatureAttribution<EntityNetwork> attribution(tables.get_tables().entities);
  const auto add_candidate_score = [&](std::size_t index, int sign) {
    const ScoredCandidate& candidate = ranker.get_candidates().get_all()[index];
    const PronounRows asked = select_pronoun_rows(anaphor);
    nn::Rows groups[6] = {asked.groups[0], asked.groups[1], ranker.get_personal_scorer().select_none_rows()};
    if (index >= Candidates::first_phrase) {
      const Entity& entity = ranker.get_personal_scorer().get_entity(candidate, ranker.get_discourse().get_entities());
      std::size_t slot = 2;
      for (const nn::Rows& rows :
           select_candidate_rows(PersonalScorer::make_link(anaphor, entity, ranker.get_candidates(), index)).groups)
        groups[slot++] = rows;
    }
    attribution.add_candidate(groups, candidate.output, sign);
  };
  add_candidate_score(ranker.get_candidates().get_chosen(), 1);
  add_candidate_score(runner_up, -1);
  attribution.write_evidence(found);
}

inline void attribute_relative(const Model& tables, const Ranker& ranker, const syntax::Sentence& sentence,
                               std::size_t index, std::size_t runner_up, Evidence& found) {
  FeatureAttribution<syntax::AttachmentNetwork> attribution(tables.get_tables().attachment);
  std::size_t number = 0;
  for_each_relative_candidate(
      sentence, index, ranker.get_votes().retrieved,
      [&](const ScoredCandidate& candidate, const syntax::AnchorRows& rows) {
        const nn::Rows groups[] = {syntax::select_dependant_rows(sentence, index), rows.groups[0], rows.groups[1]};
        if (number == ranker.get_candidates().get_chosen()) attribution.add_candidate(groups, candidate.output, 1);
        if (number == runner_up) attribution.add_candidate(groups, candidate.output, -1);
        ++number;
      });
  attribution.write_evidence(found);
}

/// For the pronoun at `index`, after the ranker has ranked it and before it has accepted it.
inline void attribute_features(const Model& tables, const Ranker& ranker, const syntax::Sentence& sentence,
                               std::size_t index, Evidence& found) {
  found = {};
  const std::size_t runner_up = find_runner_up(ranker.get_candidates());
  ranker.get_antecedents(sentence, ranker.get_candidates().get_chosen(), found.answer);
  ranker.get_antecedents(sentence, runner_up, found.rival);
  if (tables.is_large()) return;  // The encoder has no named features.
  if (is_relative(sentence.phrases[index].form))
    return attribute_relative(tables, ranker, sentence, index, runner_up, found);
  attribute_personal(tables, ranker, ranker.make_anaphor(sentence, index), runner_up, found);
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
