// Matches predicted mentions with gold ones: by exact span first, and then by head word where the gold has heads.
#pragma once

#include <algorithm>
#include <cstddef>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "cluster_metrics.hpp"

namespace cli {

/// Half-open byte offsets.
using ByteRange = std::pair<std::size_t, std::size_t>;

struct ScoredMention {
  ByteRange span;
  /// A gold mention has its head word and the other words of the head's name, or none if the head is unknown.
  std::vector<ByteRange> heads;
};
using ScoredClusters = std::vector<std::vector<ScoredMention>>;

/// Each gold mention can be taken once. It borrows the clusters.
class GoldMentionIndex {
 public:
  explicit GoldMentionIndex(const ScoredClusters& clusters) {
    for (std::size_t cluster = 0; cluster < clusters.size(); ++cluster) {
      for (const ScoredMention& mention : clusters[cluster]) {
        by_span_.emplace(mention.span, entries_.size());
        for (const ByteRange& head : mention.heads) by_head_[head].push_back(entries_.size());
        entries_.push_back({mention.span.second - mention.span.first, cluster});
      }
    }
  }

  /// This and the next return the cluster of the gold mention that they take.
  std::optional<std::size_t> take_by_span(const ScoredMention& mention) {
    const auto found = by_span_.find(mention.span);
    return take_entry(found != by_span_.end() ? &entries_[found->second] : nullptr);
  }

  /// Among mentions with the same head, the one that is closest in length.
  std::optional<std::size_t> take_by_head(const ScoredMention& mention) {
    const std::size_t offset = mention.heads.front().first;
    auto word = by_head_.lower_bound({offset + 1, 0});
    if (word == by_head_.begin() || (--word)->first.second <= offset) return {};
    const std::size_t length = mention.span.second - mention.span.first;
    const auto compute_gap = [length](const Entry& entry) {
      return std::max(entry.length, length) - std::min(entry.length, length);
    };
    Entry* best = nullptr;
    for (const std::size_t index : word->second) {
      Entry& entry = entries_[index];
      if (!entry.is_taken && (best == nullptr || compute_gap(entry) < compute_gap(*best))) best = &entry;
    }
    return take_entry(best);
  }

 private:
  struct Entry {
    std::size_t length = 0;
    std::size_t cluster = 0;
    bool is_taken = false;
  };

  static std::optional<std::size_t> take_entry(Entry* entry) {
    if (entry == nullptr || std::exchange(entry->is_taken, true)) return {};
    return entry->cluster;
  }

  std::vector<Entry> entries_;
  std::map<ByteRange, std::size_t> by_span_;
  std::map<ByteRange, std::vector<std::size_t>> by_head_;
};

/// Singletons are omitted on both sides. Each predicted mention has one head.
inline ClusterOverlaps compute_overlaps(ScoredClusters gold, ScoredClusters predicted) {
  ClusterOverlaps overlaps;
  for (const auto& [clusters, sizes] :
       {std::pair(&gold, &overlaps.gold_sizes), std::pair(&predicted, &overlaps.predicted_sizes)}) {
    const auto is_singleton = [](const std::vector<ScoredMention>& cluster) { return cluster.size() < 2; };
    clusters->erase(std::remove_if(clusters->begin(), clusters->end(), is_singleton), clusters->end());
    for (const std::vector<ScoredMention>& cluster : *clusters) sizes->push_back(cluster.size());
  }
  GoldMentionIndex index(gold);
  std::vector<std::pair<const ScoredMention*, std::size_t>> unmatched;
  for (std::size_t cluster = 0; cluster < predicted.size(); ++cluster) {
    for (const ScoredMention& mention : predicted[cluster]) {
      if (const auto gold_cluster = index.take_by_span(mention)) {
        ++overlaps.shared_counts[{*gold_cluster, cluster}];
      } else {
        unmatched.emplace_back(&mention, cluster);
      }
    }
  }
  for (const auto& [mention, cluster] : unmatched) {
    if (const auto gold_cluster = index.take_by_head(*mention)) ++overlaps.shared_counts[{*gold_cluster, cluster}];
  }
  return overlaps;
}

}  // namespace cli
