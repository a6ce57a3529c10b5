// Finds a leaf by its row. Retrieval often leads elsewhere, since the tree is reshaped after a row is placed.
//
// A large working tree ends with a hash table: a link for each leaf's slot, then the buckets. Each bucket starts a
// chain of leaves. Small and saved trees have none and are scanned, with the same result.
#pragma once

#include <cstdint>

#include "whom/cobweb/layout.hpp"
#include "whom/cobweb/probe.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/checksum.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

inline std::uint32_t get_buckets_offset(const Store& store) { return store.end - link_size * store.buckets; }

/// The offset of the link to the first leaf that may hold these codes.
inline std::uint32_t get_bucket_offset(const Store& store, const unsigned char* codes) {
  const std::uint64_t hash = whom::detail::compute_checksum(codes, store.shape.get_row_size());
  return get_buckets_offset(store) + link_size * static_cast<std::uint32_t>(hash * store.buckets >> 32);
}

/// The offset of the link to the next leaf in a leaf's bucket.
inline std::uint32_t get_chain_offset(const Store& store, Node leaf) {
  const std::uint32_t slot = (leaf - store.leaves_begin) / store.shape.get_leaf_size();
  return get_buckets_offset(store) - link_size * (slot + 1);
}

/// Whether one leaf comes before another in preorder.
inline bool precedes_in_preorder(const Store& store, Node one, Node other) {
  // Of two parents, the one with fewer leaves is not the other's ancestor, so its side can climb.
  while (store.get_parent(one) != store.get_parent(other)) {
    const bool one_is_lower =
        store.get_leaf_count(store.get_parent(one)) < store.get_leaf_count(store.get_parent(other));
    Node& lower = one_is_lower ? one : other;
    lower = store.get_parent(lower);
  }
  while (one != no_node && one != other) one = store.get_next_sibling(one);
  return one == other;
}

inline Node look_up_row(const Store& store, const Probe& probe) {
  unsigned char codes[2 * max_attributes];
  probe.write_codes(store, codes);
  Node first = no_node;
  for (Node leaf = store.read_field(get_bucket_offset(store, codes), 0); leaf != no_node;
       leaf = store.read_field(get_chain_offset(store, leaf), 0)) {
    if (probe.equals_leaf(store, leaf) && (first == no_node || precedes_in_preorder(store, leaf, first))) first = leaf;
  }
  return first;
}

/// The first leaf in preorder that holds exactly the row, if any.
inline Node find_first_leaf(const Store& store, const Probe& probe) {
  if (store.buckets != 0) return look_up_row(store, probe);
  Node node = store.get_root();
  while (node != no_node && !(store.is_leaf(node) && probe.equals_leaf(store, node)))
    node = store.get_preorder_next(node);
  return node;
}

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
