// Finds the cluster that a name most likely means, over the length of a book.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>

#include "whom/core/branchless.hpp"
#include "whom/coref/cluster_store.hpp"
#include "whom/coref/distribution.hpp"
#include "whom/coref/name_fit.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// The clusters with a word that hashes here, latest first. An entry remains after its cluster is freed.
struct NameBucket {
  struct Entry {
    ClusterIndex index;
    std::uint16_t check;  ///< The low bits of the word's hash, which avoid reading the clusters of other words.
  };
  static constexpr std::size_t capacity = 16;

  std::uint32_t size = 0;
  Entry entries[capacity];
};

struct NameMatch {
  ClusterRef cluster;  ///< The one that holds the name, which may have been merged into another.
  MatchStrength strength = MatchStrength::none;
};

/// An index of the store, by any word of a cluster's name. A description or a group may have a key instead of one.
class NameMatcher {
 public:
  /// Both arrays have `capacity` items, and need no initial contents.
  NameMatcher(const ClusterStore& store, NameBucket* buckets, ClusterIndex* bucket_indices, std::size_t capacity)
      : store_(&store), buckets_(buckets), bucket_indices_(bucket_indices), capacity_(capacity) {}

  void reset() { bucket_count_ = 0; }

  /// `scores`, if given, decide among the clusters that fit about equally well.
  NameMatch find_by_name(const Name& name, std::uint64_t offset, const AntecedentScores* scores = nullptr) const {
    NameMatch best;
    std::uint64_t best_score = 0;
    for (const std::uint32_t key : list_keys(name)) {
      for (const ClusterIndex index : list_clusters(key)) {
        const MatchStrength fit = match_name((*store_)[index], name);
        const std::uint64_t score =
            fit == MatchStrength::none ? 0 : score_match(store_->get_ref(index), fit, offset, scores);
        if (score <= best_score) continue;
        best = {store_->get_ref(index), fit};
        best_score = score;
      }
    }
    return best;
  }

  /// The cluster that holds this key, which may have been merged into another.
  ClusterRef find_by_key(std::uint32_t key) const {
    for (const ClusterIndex index : list_clusters(key)) {
      if ((*store_)[index].name.full_hash == key) return store_->get_ref(index);
    }
    return {};
  }

  /// Whether any cluster but `own` has a name with the word.
  bool is_word_shared(std::uint32_t word, ClusterIndex own) const {
    for (const ClusterIndex index : list_clusters(word)) {
      if (index != own && ((*store_)[index].name.last == word || (*store_)[index].name.first == word)) return true;
    }
    return false;
  }

  /// How often the entities other than `own` are mentioned whose first or last name is the word.
  std::uint64_t count_namesake_mentions(std::uint32_t word, ClusterRef own) const {
    std::uint64_t count = 0;
    for (const ClusterIndex index : list_clusters(word)) {
      const Cluster& cluster = (*store_)[index];
      if ((cluster.name.last == word || cluster.name.first == word) && store_->find_root(store_->get_ref(index)) != own)
        count += cluster.mention_count;
    }
    return count;
  }

  /// Call it after each use of a cluster's name or key.
  void index_cluster(ClusterIndex index) {
    (*store_)[index].is_indexed = true;
    for (const std::uint32_t key : list_keys((*store_)[index].name)) move_to_front(index, key);
  }

 private:
  using Keys = FilteredList<std::uint32_t, 7>;
  using Clusters = FilteredList<ClusterIndex, NameBucket::capacity + 1>;

  static Keys list_keys(const Name& name) {
    Keys keys;
    keys.add_if(name.last != 0, name.last);
    keys.add_if(name.first != 0, name.first);
    // A bucket may overflow with namesakes, and the whole name must still be found.
    keys.add_if(name.first != 0, name.full_hash);
    keys.add_if(name.acronym != 0, name.acronym);
    keys.add_if(name.long_acronym != 0, name.long_acronym);
    keys.add_if(name.title == Title::other, name.title_word);
    return keys;
  }

  /// Among the clusters that a name matches, it refers to the most frequently and recently mentioned.
  std::uint64_t score_match(ClusterRef holder, MatchStrength fit, std::uint64_t offset,
                            const AntecedentScores* scores) const {
    constexpr std::uint64_t near_bytes = 256;
    constexpr std::uint64_t max_weak_distance = 16384;
    constexpr std::uint32_t max_mention_count = 1024;
    constexpr std::uint32_t probability_step = probability_scale / 128;
    const Cluster* root = store_->find_cluster(holder);
    const Cluster& cluster = root != nullptr ? *root : (*store_)[holder.index];
    const std::uint64_t distance = offset > cluster.last_offset ? offset - cluster.last_offset : 0;
    if (fit == MatchStrength::weak && distance > max_weak_distance) return 0;
    const std::uint64_t count = cluster.mention_count < max_mention_count ? cluster.mention_count : max_mention_count;
    const std::uint32_t probability = scores != nullptr ? scores->get_probability({store_->find_root(holder)}) : 0;
    const std::uint64_t salience =
        (1 + (count << 22U) / (distance + near_bytes)) * (1 + probability / probability_step);
    return fit == MatchStrength::exact ? salience << 32U : fit == MatchStrength::good ? salience << 6U : salience;
  }

  ClusterIndex& get_bucket_index(std::uint32_t key) const {
    return bucket_indices_[std::uint64_t{key} * capacity_ >> 32U];
  }

  Clusters list_clusters(std::uint32_t key) const {
    Clusters found;
    if (bucket_count_ == 0 || get_bucket_index(key) == invalid_cluster_index) return found;
    const NameBucket& bucket = buckets_[get_bucket_index(key)];
    for (const NameBucket::Entry& entry : Slice(bucket.entries, bucket.size)) {
      if (entry.check != static_cast<std::uint16_t>(key)) continue;
      const Cluster& cluster = (*store_)[entry.index];
      found.add_if(cluster.id != 0 && cluster.is_indexed, entry.index);
    }
    return found;
  }

  /// Buckets are allocated in the order of their first use, so that a short document touches few pages.
  NameBucket& get_bucket(std::uint32_t key) {
    if (bucket_count_ == 0) std::memset(bucket_indices_, 0xFF, capacity_ * sizeof(ClusterIndex));
    ClusterIndex& index = get_bucket_index(key);
    if (index != invalid_cluster_index) return buckets_[index];
    index = static_cast<ClusterIndex>(bucket_count_++);
    return *new (buckets_ + index) NameBucket;
  }

  void move_to_front(ClusterIndex cluster, std::uint32_t key) {
    const auto check = static_cast<std::uint16_t>(key);
    NameBucket& bucket = get_bucket(key);
    std::size_t index = 0;
    while (index < bucket.size && any_of(bucket.entries[index].index != cluster, bucket.entries[index].check != check))
      ++index;
    if (index == NameBucket::capacity) {
      index = choose_eviction(bucket);
    } else if (index == bucket.size) {
      ++bucket.size;
    }
    for (; index > 0; --index) bucket.entries[index] = bucket.entries[index - 1];
    bucket.entries[0] = {cluster, check};
  }

  /// The least mentioned of the older half.
  std::size_t choose_eviction(const NameBucket& bucket) const {
    const auto get_count = [&](std::size_t index) { return (*store_)[bucket.entries[index].index].mention_count; };
    std::size_t worst = NameBucket::capacity - 1;
    for (std::size_t index = worst; index-- > NameBucket::capacity / 2;) {
      if (get_count(index) < get_count(worst)) worst = index;
    }
    return worst;
  }

  const ClusterStore* store_;
  NameBucket* buckets_;
  ClusterIndex* bucket_indices_;
  std::size_t capacity_;
  std::size_t bucket_count_ = 0;
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
