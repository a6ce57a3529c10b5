// COBWEB's descent, which adds one row to a tree.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/counts.hpp"
#include "whom/cobweb/editor.hpp"
#include "whom/cobweb/probe.hpp"
#include "whom/cobweb/utility.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

/// A leaf of one case that is not linked yet.
inline Node make_leaf(Editor& tree, const Probe& probe, std::uint32_t tag) {
  const Node leaf = tree.allocate_leaf();
  tree.set_cases(leaf, 1, probe.size());
  tree.set_field(leaf, LeafField::tag, tag);
  for (std::uint32_t offset = 0; offset < tree.shape.mask_size; offset += 4)
    tree.set_field(tree.get_mask_offset(leaf), offset, probe.get_mask(offset));
  probe.write_codes(tree, tree.data() + tree.get_row_offset(leaf));
  return leaf;
}

/// Counts the row, which `leaf` also holds, in a branch that it passes through.
WHOM_HOT_INLINE void count_row(Editor& tree, const Probe& probe, Node leaf, Node branch,
                               const UpdatedStatistics& updated) {
  if (updated.seen != tree.get_seen_count(branch)) {
    for (std::uint32_t offset = 0; offset < tree.shape.mask_size; offset += 4) {
      tree.set_field(tree.get_mask_offset(branch), offset,
                     tree.read_field(tree.get_mask_offset(branch), offset) | probe.get_mask(offset));
    }
  }
  tree.set_cases(branch, tree.get_case_count(branch) + 1, updated.seen);
  tree.set_squares(branch, updated.squares, updated.mass);
  if (tree.get_low_plane(branch) == 0) return;
  if (probe.can_use_fast_path(tree, branch)) {
    increment_cells(tree.data() + tree.get_low_plane(branch), probe.get_cells());
  } else {
    tree.add_to_table(branch, leaf, 1);
  }
}

/// Chooses the operator at a branch, and counts the row there unless a split is to come first.
WHOM_COBWEB_OWN_FRAME Operator apply_row_to_branch(Editor& tree, const Probe& probe, Node leaf, Node branch,
                                                   const ChildStatistics& statistics,
                                                   const ChildStatistics& child_statistics) {
  const UpdatedStatistics updated = compute_updated_statistics(tree, probe, branch, statistics.dot);
  const Operator chosen =
      score_operators(tree, probe, branch, statistics, child_statistics, updated.mass).choose_operator();
  if (chosen != Operator::split) count_row(tree, probe, leaf, branch, updated);
  return chosen;
}

/// Makes two nodes that are not linked the children of an empty branch.
inline void attach_children(Editor& tree, Node branch, Node first, Node second) {
  tree.prepend_child(branch, second);
  tree.prepend_child(branch, first);
  tree.update_sums(branch, tree.get_squares(first) + tree.get_squares(second) + 2 * dot_counts(tree, first, second));
}

inline Node merge_nodes(Editor& tree, Node best, Node second) {
  const Node merged = tree.allocate_branch();
  tree.unlink_node(best);
  tree.unlink_node(second);
  tree.prepend_child(tree.get_parent(best), merged);
  attach_children(tree, merged, best, second);
  return merged;
}

/// Frees a child slot by merging the two children with the fewest leaves, which keeps the tree shallow. Ties go to
/// older ones.
inline void merge_smallest(Editor& tree, Node branch) {
  Node smallest = no_node;
  Node second = no_node;
  for (Node child = tree.get_first_child(branch); child != no_node; child = tree.get_next_sibling(child)) {
    if (smallest == no_node || tree.get_leaf_count(child) <= tree.get_leaf_count(smallest)) {
      second = smallest;
      smallest = child;
    } else if (second == no_node || tree.get_leaf_count(child) <= tree.get_leaf_count(second)) {
      second = child;
    }
  }
  tree.resize_table(merge_nodes(tree, smallest, second));
}

/// Splits the ancestor of a deep leaf that has the largest fraction of its parent's leaves.
inline void shorten_path(Editor& tree, Node leaf) {
  Node chosen = tree.get_parent(leaf);
  for (Node node = chosen; tree.get_parent(node) != no_node; node = tree.get_parent(node)) {
    if (std::uint64_t{tree.get_leaf_count(node)} * tree.get_leaf_count(tree.get_parent(chosen)) >
        std::uint64_t{tree.get_leaf_count(chosen)} * tree.get_leaf_count(tree.get_parent(node))) {
      chosen = node;
    }
  }
  const Node above = tree.get_parent(chosen);
  tree.replace_with_children(chosen);
  for (std::uint32_t children = sum_children(tree, above).count; children > max_children; --children) {
    merge_smallest(tree, above);
  }
}

/// Descends from the root with the row, restructuring the tree. Returns the leaf that it reaches, or the branch that
/// will get the row as a new child.
inline Node descend_tree(Editor& tree, const Probe& probe, Node leaf) {
  Node node = tree.get_root();
  ChildStatistics statistics;
  ChildStatistics child_statistics;
  collect_child_statistics(tree, probe, node, probe.dot_node(tree, node), statistics);
  while (statistics.children > 0) {
    // Scoring a split needs these statistics, and the next level usually does too.
    collect_child_statistics(tree, probe, statistics.best.node, statistics.best.dot, child_statistics);
    const Operator chosen = apply_row_to_branch(tree, probe, leaf, node, statistics, child_statistics);
    if (chosen == Operator::split) {
      tree.replace_with_children(statistics.best.node);
      collect_child_statistics(tree, probe, node, statistics.dot, statistics);
      continue;
    }
    if (chosen == Operator::create) {
      if (statistics.children >= max_children) merge_smallest(tree, node);
      break;
    }
    if (chosen == Operator::merge) {
      node = merge_nodes(tree, statistics.best.node, statistics.second.node);
      collect_child_statistics(tree, probe, node, statistics.best.dot + statistics.second.dot, statistics);
    } else {
      node = statistics.best.node;
      statistics = child_statistics;
    }
  }
  return node;
}

/// Adds the row to a tree that has capacity for a leaf, and returns the leaf that holds it.
inline Node insert_row(Editor& tree, const Probe& probe, std::uint32_t tag) {
  Node leaf = make_leaf(tree, probe, tag);
  if (tree.get_root() == no_node) {
    tree.set_field(0, HeaderField::root, leaf);
    tree.add_to_index(leaf);
    return leaf;
  }
  const Node reached = descend_tree(tree, probe, leaf);
  Node above = tree.is_leaf(reached) ? tree.get_parent(reached) : reached;
  std::uint32_t new_leaves = 1;
  if (!tree.is_leaf(reached)) {
    tree.prepend_child(reached, leaf);
  } else if (probe.equals_leaf(tree, reached)) {
    tree.set_cases(reached, tree.get_case_count(reached) + 1, probe.size());
    tree.free_node(leaf);
    leaf = reached;
    new_leaves = 0;
  } else {
    const Node new_branch = tree.allocate_branch();
    tree.replace_node(reached, new_branch);
    attach_children(tree, new_branch, leaf, reached);
  }
  if (new_leaves != 0) tree.add_to_index(leaf);
  tree.relax_threshold();
  std::uint32_t depth = above == tree.get_parent(leaf) ? 0 : 1;
  for (; above != no_node; above = tree.get_parent(above), ++depth) {
    tree.set_field(above, BranchField::leaves, tree.read_field(above, BranchField::leaves) + new_leaves);
    tree.resize_table(above);
  }
  if (depth > deep_path) shorten_path(tree, leaf);
  return leaf;
}

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
