// Removes cases from a tree: a specified one, or those whose removal loses the least information.
#pragma once

#include <cstdint>

#include "whom/cobweb/counts.hpp"
#include "whom/cobweb/editor.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

/// The dot product of a leaf's counts with those of all the siblings of `node`.
inline std::uint64_t dot_siblings(const Store& store, Node node, Node leaf) {
  std::uint64_t sum = 0;
  for (Node sibling = store.get_first_child(store.get_parent(node)); sibling != no_node;
       sibling = store.get_next_sibling(sibling)) {
    if (sibling != node) sum += dot_counts(store, sibling, leaf);
  }
  return sum;
}

/// Sets a leaf's case count. At 0 the leaf is removed, and so is a branch that is left with one child.
inline void set_leaf_cases(Editor& tree, Node leaf, std::uint32_t cases) {
  const std::uint32_t old_cases = tree.get_case_count(leaf);
  const std::uint64_t change = std::uint64_t{cases} - old_cases;  // Modular, as are the sums that use it.
  Node above = tree.get_parent(leaf);
  std::uint64_t dot_product = tree.get_squares(leaf);
  for (Node below = leaf, branch = above; branch != no_node; below = branch, branch = tree.get_parent(branch)) {
    dot_product = tree.get_low_plane(branch) != 0 ? dot_counts(tree, branch, leaf)
                                                  : dot_product + dot_siblings(tree, below, leaf);
    const std::uint64_t dot = divide_u64(dot_product, old_cases);
    tree.set_squares(branch, tree.get_squares(branch) + change * (2 * dot + change * tree.get_seen_count(leaf)), 0);
  }
  for (Node branch = above; branch != no_node; branch = tree.get_parent(branch)) {
    if (tree.get_low_plane(branch) != 0) tree.add_to_table(branch, leaf, cases - old_cases);
  }
  tree.set_cases(leaf, cases, tree.get_seen_count(leaf));
  if (cases == 0) {
    tree.unlink_node(leaf);
    tree.remove_from_index(leaf);
    tree.free_node(leaf);
    if (above != no_node && tree.get_next_sibling(tree.get_first_child(above)) == no_node) {
      const Node is_redundant = above;
      above = tree.get_parent(is_redundant);
      tree.replace_with_children(is_redundant);
    }
  }
  for (; above != no_node; above = tree.get_parent(above)) {
    tree.update_sums(above, tree.get_squares(above));
    tree.resize_table(above);
  }
}

/// Samples cases. It is seeded by the tree's contents, so eviction is identical on every platform and after a reload.
class Sampler {
 public:
  explicit Sampler(const Store& store)
      : state_(store.get_squares(store.get_root()) + store.get_case_count(store.get_root())) {}

  /// The leaf of a case at or below `node`, each case being as likely as any other.
  Node sample_leaf(const Store& store, Node node) {
    state_ = state_ * 6364136223846793005U + 1442695040888963407U;
    auto index = static_cast<std::uint32_t>((state_ >> 32) * store.get_case_count(node) >> 32);
    while (!store.is_leaf(node)) {
      for (node = store.get_first_child(node); index >= store.get_case_count(node); node = store.get_next_sibling(node))
        index -= store.get_case_count(node);
    }
    return node;
  }

 private:
  std::uint64_t state_;
};

/// Merging one leaf into another, and how many values that loses.
struct LeafMerge {
  Node removed = no_node;
  Node kept = no_node;
  std::uint64_t cost = ~std::uint64_t{0};
};

/// The leaf with fewer cases is removed, or else `later`, since new children are prepended.
inline LeafMerge plan_merge(const Store& store, Node earlier, Node later) {
  const bool keep_later = store.get_case_count(later) > store.get_case_count(earlier);
  const Node removed = keep_later ? earlier : later;
  const std::uint32_t differences = store.get_seen_count(earlier) + store.get_seen_count(later) -
                                    2 * count_matches(store.shape, store.bytes + store.get_row_offset(earlier),
                                                      store.bytes + store.get_row_offset(later));
  return {removed, keep_later ? later : earlier, std::uint64_t{differences} * store.get_case_count(removed)};
}

/// The cheapest merge of a leaf with a sibling, or with a leaf sampled from below a sibling.
inline LeafMerge find_cheapest_merge(const Store& store, Sampler& sampler, Node leaf) {
  LeafMerge cheapest;
  bool passed = false;
  for (Node sibling = store.get_first_child(store.get_parent(leaf)); sibling != no_node;
       sibling = store.get_next_sibling(sibling)) {
    if (sibling == leaf) {
      passed = true;
      continue;
    }
    const Node other = sampler.sample_leaf(store, sibling);
    const LeafMerge merge = passed ? plan_merge(store, leaf, other) : plan_merge(store, other, leaf);
    if (merge.cost < cheapest.cost) cheapest = merge;
  }
  return cheapest;
}

/// Frees one leaf of a tree that is not empty. Trying a few keeps the time independent of the tree's size.
inline void merge_one_leaf(Editor& tree) {
  constexpr int sample_count = 16;
  // The maximum case count after a merge. Heavier leaves would never be evicted, and learning would stop.
  constexpr std::uint32_t max_merged_cases = 4;
  if (tree.is_leaf(tree.get_root())) {
    tree.clear();
    return;
  }
  Sampler sampler(tree);
  LeafMerge cheapest;
  for (int draw = 0; draw < sample_count; ++draw) {
    const LeafMerge merge = find_cheapest_merge(tree, sampler, sampler.sample_leaf(tree, tree.get_root()));
    if (merge.cost < cheapest.cost) cheapest = merge;
  }
  const std::uint32_t combined_cases = tree.get_case_count(cheapest.kept) + tree.get_case_count(cheapest.removed);
  set_leaf_cases(tree, cheapest.removed, 0);
  if (tree.get_case_count(cheapest.kept) < max_merged_cases) {
    set_leaf_cases(tree, cheapest.kept, combined_cases < max_merged_cases ? combined_cases : max_merged_cases);
  }
}

/// Removes one case, drawn at random, from a tree that is not empty.
inline void remove_random_case(Editor& tree) {
  const Node leaf = Sampler(tree).sample_leaf(tree, tree.get_root());
  set_leaf_cases(tree, leaf, tree.get_case_count(leaf) - 1);
}

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
