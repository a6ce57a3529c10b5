// Features by their full names, such as "entities.salience", for leaving them out of training.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "model_bytes.hpp"

namespace train {

inline std::string get_full_name(const models::NetworkFormat& network, const models::DescriptionLine& feature) {
  return std::string(network.sections.weights) + "." + feature.name;
}

inline bool has_feature(const models::NetworkFormat& network, const std::string& name) {
  return std::any_of(network.get_features().begin(), network.get_features().end(),
                     [&](const models::DescriptionLine& feature) { return get_full_name(network, feature) == name; });
}

/// For each row of the network, whether one of the named features owns it.
inline std::vector<bool> mark_feature_rows(const models::NetworkFormat& network,
                                           const std::vector<std::string>& names) {
  std::vector<bool> rows;
  for (const models::DescriptionLine& feature : network.get_features()) {
    const bool named = std::find(names.begin(), names.end(), get_full_name(network, feature)) != names.end();
    rows.insert(rows.end(), feature.number, named);
  }
  return rows;
}

}  // namespace train
