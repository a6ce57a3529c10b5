// Which branches of a saved tree have tables. This is all that the format's versions differ in.
#pragma once

#include <cstdint>

#include "whom/cobweb/layout.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

inline constexpr std::uint32_t dense_version = 1;
inline constexpr std::uint32_t sparse_version = 2;

/// In the dense version, exactly the branches with more leaves than this have tables.
constexpr std::uint32_t get_dense_threshold(const Shape& shape) {
  return shape.get_plane_size() < 60 * 32 ? 4 + shape.get_plane_size() / 32 : 64;
}

/// In the sparse version, a chain of branches has one table per fixed number of leaves.
constexpr std::uint32_t get_sparse_step(const Shape& shape) {
  return shape.get_plane_size() < 64 * 128 ? 64 : shape.get_plane_size() / 128;
}

/// Whether a branch has more whole steps of leaves than each of its children.
inline bool completes_step(const Store& store, Node branch) {
  const std::uint32_t step = get_sparse_step(store.shape);
  const std::uint32_t whole_steps = store.get_leaf_count(branch) / step * step;
  Node child = store.get_first_child(branch);
  while (child != no_node && store.get_leaf_count(child) < whole_steps) child = store.get_next_sibling(child);
  return child == no_node;
}

inline std::uint32_t count_saved_planes(const Store& store, Node branch, std::uint32_t version) {
  if (version == dense_version) {
    return count_planes(store.get_leaf_count(branch), store.get_case_count(branch), get_dense_threshold(store.shape));
  }
  return completes_step(store, branch) ? count_planes(store.get_leaf_count(branch), store.get_case_count(branch), 0)
                                       : 0;
}

inline SlotCounts count_saved_slots(const Store& store, std::uint32_t version) {
  SlotCounts slots;
  for (Node node = store.get_root(); node != no_node; node = store.get_preorder_next(node)) {
    ++(store.is_leaf(node) ? slots.leaves : slots.branches);
    if (!store.is_leaf(node)) slots.planes += count_saved_planes(store, node, version);
  }
  return slots;
}

/// The dense version is faster to query and every release reads it, so it is written unless it is out of proportion.
inline std::uint32_t choose_saved_version(const Store& store) {
  constexpr std::uint64_t max_plane_bytes_per_leaf = 1024;
  const SlotCounts dense = count_saved_slots(store, dense_version);
  const std::uint64_t plane_bytes = std::uint64_t{dense.planes} * store.shape.get_plane_size();
  return plane_bytes <= max_plane_bytes_per_leaf * dense.leaves ? dense_version : sparse_version;
}

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
