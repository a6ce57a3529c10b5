// MUC, B-cubed and CEAF-e, summed over documents as the CoNLL-2012 reference scorer does.
#pragma once

#include <cstddef>
#include <map>
#include <utility>
#include <vector>

#include "assignment.hpp"

namespace cli {

/// One document's gold and predicted clusters.
struct ClusterOverlaps {
  std::vector<std::size_t> gold_sizes;
  std::vector<std::size_t> predicted_sizes;
  /// The number of matched mentions for each pair of a gold and a predicted cluster that has any.
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> shared_counts;
};

struct Ratio {
  double numerator = 0;
  double denominator = 0;

  double compute_value() const { return denominator > 0 ? numerator / denominator : 0; }
};

struct MetricCounts {
  Ratio precision;
  Ratio recall;

  double compute_f1() const {
    const double sum = precision.compute_value() + recall.compute_value();
    return sum > 0 ? 2 * precision.compute_value() * recall.compute_value() / sum : 0;
  }
};

struct ClusterMetrics {
  MetricCounts muc;
  MetricCounts b_cubed;
  MetricCounts ceaf_e;

  double compute_conll_f1() const { return (muc.compute_f1() + b_cubed.compute_f1() + ceaf_e.compute_f1()) / 3; }

  void add_document(const ClusterOverlaps& overlaps) {
    std::vector<std::vector<WeightedEdge>> similarities(overlaps.gold_sizes.size());
    for (const auto& [clusters, shared_count] : overlaps.shared_counts) {
      const auto shared = static_cast<double>(shared_count);
      const auto gold_size = static_cast<double>(overlaps.gold_sizes[clusters.first]);
      const auto predicted_size = static_cast<double>(overlaps.predicted_sizes[clusters.second]);
      muc.recall.numerator += shared - 1;
      muc.precision.numerator += shared - 1;
      b_cubed.recall.numerator += shared * shared / gold_size;
      b_cubed.precision.numerator += shared * shared / predicted_size;
      similarities[clusters.first].push_back({clusters.second, 2 * shared / (gold_size + predicted_size)});
    }
    const double similarity =
        AssignmentSolver(std::move(similarities), overlaps.predicted_sizes.size()).compute_max_weight();
    ceaf_e.recall.numerator += similarity;
    ceaf_e.precision.numerator += similarity;
    add_denominators(overlaps.gold_sizes, &MetricCounts::recall);
    add_denominators(overlaps.predicted_sizes, &MetricCounts::precision);
  }

 private:
  void add_denominators(const std::vector<std::size_t>& cluster_sizes, Ratio MetricCounts::*ratio) {
    for (const std::size_t size : cluster_sizes) {
      (muc.*ratio).denominator += static_cast<double>(size - 1);
      (b_cubed.*ratio).denominator += static_cast<double>(size);
      (ceaf_e.*ratio).denominator += 1;
    }
  }
};

}  // namespace cli
