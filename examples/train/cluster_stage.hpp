// Trains the three networks that build clusters, and stores the thresholds that go with them.
#pragma once

#include <algorithm>
#include <iostream>
#include <stdexcept>
#include <string>
#include <vector>

#include "cluster_examples.hpp"
#include "feature_names.hpp"
#include "settings.hpp"

namespace train {

inline void store_linking_settings(const Settings& settings, ModelBytes& bytes) {
  std::vector<std::string> names;
  for (const coref::PolicySetting& setting : coref::policy_settings) names.emplace_back(setting.name);
  for (const auto& [name, thousandths] : settings.get_named_numbers("linking")) {
    if (std::find(names.begin(), names.end(), name) == names.end() || thousandths > 1000)
      throw std::runtime_error("--linking " + name +
                               ": expected a name that coref/linking_policy.hpp lists, and at most 1000");
    bytes.set_linking_setting(name, thousandths);
  }
}

/// Each round learns from the clusters that the networks of the round before build.
inline void train_cluster_networks(const std::vector<ClusterText>& texts, unsigned seed,
                                   const std::vector<std::string>& without, ModelBytes& bytes) {
  constexpr unsigned round_count = 7;
  if (texts.empty()) return;
  AveragedLearner<clusters::AntecedentNetwork> antecedents(seed, mark_feature_rows(models::antecedent_format, without));
  AveragedLearner<clusters::SpeakerNetwork> speakers(seed, mark_feature_rows(models::speaker_format, without));
  // The other two learn from the first network's answers, and start without the weights of any base.
  antecedents.write_table(bytes.get_weights(models::antecedent_format));
  speakers.write_table(bytes.get_weights(models::speaker_format));
  for (unsigned round = 0; round <= round_count; ++round) {
    ClusterExampleCollector collector(bytes.load_model());
    for (const ClusterText& text : texts) collector.add_examples(text);
    if (round == 0) {
      std::cerr << "mentions: " << collector.mention_examples.choices.size() << " examples\n";
      Learner<clusters::MentionNetwork> mentions(seed, mark_feature_rows(models::mention_format, without));
      mentions.fit_examples(collector.mention_examples, {4, 0.02F, 0.05F, 0});
      mentions.write_table(bytes.get_weights(models::mention_format));
      continue;
    }
    std::cerr << "antecedents: " << collector.antecedent_examples.choices.size()
              << " examples\nspeakers: " << collector.speaker_examples.choices.size() << " examples\n";
    antecedents.fit_examples(collector.antecedent_examples, {3, 0.015F, 0.02F, 0.2F});
    antecedents.write_table(bytes.get_weights(models::antecedent_format));
    speakers.fit_examples(collector.speaker_examples, {3, 0.015F, 0.02F, 0.2F});
    speakers.write_table(bytes.get_weights(models::speaker_format));
  }
}

}  // namespace train
