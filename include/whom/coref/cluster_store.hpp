// A document's clusters, in a fixed number of slots. When they run out, the least mentioned are evicted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include "whom/core/bytes.hpp"
#include "whom/coref/cluster.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

class ClusterStore {
 public:
  /// The storage needs no initial contents.
  ClusterStore(Cluster* storage, std::size_t capacity) : clusters_(storage), capacity_(capacity) {}

  void reset() {
    size_ = eviction_index_ = last_id_ = 0;
    first_free_ = invalid_cluster_index;
  }

  /// Of clusters with a name, since the last call.
  std::size_t take_eviction_count() {
    const std::size_t count = eviction_count_;
    eviction_count_ = 0;
    return count;
  }

  /// Any slot that `create_cluster` has returned, which may since have been freed or reused.
  Cluster& operator[](ClusterIndex index) const { return clusters_[index]; }
  ClusterRef get_ref(ClusterIndex index) const { return {clusters_[index].id, index}; }

  /// Null once the cluster has been freed or evicted. It does not follow merges.
  Cluster* find_exact(ClusterRef ref) const {
    return ref.index < size_ && ref.id != 0 && clusters_[ref.index].id == ref.id ? clusters_ + ref.index : nullptr;
  }

  void prefetch_cluster(ClusterRef ref) const {
    prefetch(clusters_ + select_if_below<std::size_t, std::size_t>(ref.index, size_, ref.index, 0), sizeof(Cluster));
  }

  ClusterRef find_root(ClusterRef ref) const {
    for (const Cluster* cluster; (cluster = find_exact(ref)) != nullptr && cluster->parent;) ref = cluster->parent;
    return ref;
  }
  Cluster* find_cluster(ClusterRef ref) const { return find_exact(find_root(ref)); }

  /// With a new id, or with that of a cluster which has been evicted. It may evict any other.
  ClusterRef create_cluster(std::uint32_t id = 0) {
    const ClusterIndex index = allocate_slot();
    new (clusters_ + index) Cluster;
    clusters_[index].id = id != 0 ? id : ++last_id_;
    return get_ref(index);
  }

  /// Frees the cluster unless it is persistent or has a mention after `mention_number`, which has left the history.
  void release_cluster(ClusterRef ref, std::uint32_t mention_number) {
    Cluster* cluster = find_exact(ref);
    if (cluster == nullptr || cluster->last_mention != mention_number) return;
    if (cluster->parent ? cluster->is_indexed : cluster->is_persistent()) return;
    cluster->id = 0;
    cluster->parent = {0, first_free_};
    first_free_ = ref.index;
  }

 private:
  ClusterIndex allocate_slot() {
    if (first_free_ != invalid_cluster_index) {
      const ClusterIndex index = first_free_;
      first_free_ = clusters_[index].parent.index;
      return index;
    }
    if (size_ < capacity_) return static_cast<ClusterIndex>(size_++);
    const ClusterIndex index = choose_eviction();
    eviction_count_ += clusters_[index].has_name() ? 1 : 0;
    return index;
  }

  /// Among the next few slots, in turn. A cluster with no name goes before any that has one, and the newest stays.
  ClusterIndex choose_eviction() {
    constexpr std::size_t sample_size = 7;
    const auto get_value = [this](std::size_t index) {
      const Cluster& cluster = clusters_[index];
      return std::uint64_t{cluster.id == last_id_} << 33U | std::uint64_t{cluster.has_name()} << 32U |
             cluster.mention_count;
    };
    std::size_t worst = eviction_index_;
    for (std::size_t step = 0; step < sample_size; ++step) {
      if (get_value(eviction_index_) < get_value(worst)) worst = eviction_index_;
      eviction_index_ = (eviction_index_ + 1) % size_;
    }
    return static_cast<ClusterIndex>(worst);
  }

  Cluster* clusters_;
  std::size_t capacity_;
  std::size_t size_ = 0;
  std::size_t eviction_index_ = 0;
  std::size_t eviction_count_ = 0;
  std::uint32_t last_id_ = 0;
  ClusterIndex first_free_ = invalid_cluster_index;  // Each free slot's `parent.index` is the next.
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
