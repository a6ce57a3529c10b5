// Writes the records of a tree: allocates and links nodes, and keeps their tables consistent.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/cobweb/counts.hpp"
#include "whom/cobweb/kernels.hpp"
#include "whom/cobweb/layout.hpp"
#include "whom/cobweb/row_index.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/bytes.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

/// A pool of equal-sized records. The free list is linked through their first word.
struct Pool {
  std::uint32_t next_unused = 0;
  std::uint32_t first_free = 0;
  std::uint32_t record_size = 0;

  /// A zeroed record. The pool must not be exhausted.
  std::uint32_t allocate_record(unsigned char* bytes) {
    std::uint32_t record = first_free;
    if (record != 0) {
      first_free = load_u32(bytes + record);
    } else {
      record = next_unused;
      next_unused += record_size;
    }
    std::memset(bytes + record, 0, record_size);
    return record;
  }

  void free_record(unsigned char* bytes, std::uint32_t record) {
    store_u32(bytes + record, first_free);
    first_free = record;
  }
};

class Editor : public Store {
 public:
  /// Up to this many leaves, reading them is as fast as keeping a table.
  static constexpr std::uint32_t working_threshold = 2;
  static constexpr std::uint32_t no_tables = max_cases;

  Editor() = default;
  /// An empty tree, whose schema is still to be written. Branches of more than `threshold` leaves get tables.
  Editor(unsigned char* base, const Shape& sizes, const SlotCounts& slots, std::uint32_t threshold)
      : Store(base, sizes, slots), data_(base), slots_(slots), min_threshold_(threshold) {
    clear();
  }

  unsigned char* data() const { return data_; }
  const SlotCounts& get_slots() const { return slots_; }

  void clear() {
    branches_ = {shape.get_header_size(), 0, shape.get_branch_size()};
    leaves_ = {leaves_begin, 0, shape.get_leaf_size()};
    planes_ = {planes_begin, 0, shape.get_plane_size()};
    free_planes_ = slots_.planes;
    threshold_ = min_threshold_;
    set_field(0, HeaderField::root, no_node);
    set_field(0, HeaderField::branches, 0);
    set_field(0, HeaderField::leaves, 0);
    std::memset(data_ + get_buckets_offset(*this), 0, end - get_buckets_offset(*this));
  }

  WHOM_HOT_INLINE void set_field(std::uint32_t record, std::uint32_t field, std::uint32_t value) {
    store_u32(data_ + record + field, value);
  }
  WHOM_HOT_INLINE void set_cases(Node node, std::uint32_t cases, std::uint32_t seen) {
    set_field(node, NodeField::cases_and_seen, seen << 24 | cases);
  }
  WHOM_HOT_INLINE void set_squares(Node branch, std::uint64_t squares, Mass mass) {
    store_u64(data_ + branch + BranchField::squares, squares);
    store_u64(data_ + branch + BranchField::mass, static_cast<std::uint64_t>(mass));
  }

  Node allocate_leaf() { return allocate_node(leaves_, HeaderField::leaves); }
  Node allocate_branch() { return allocate_node(branches_, HeaderField::branches); }

  void free_node(Node node) {
    set_cases(node, 0, 0);
    if (!is_leaf(node)) free_table(node);
    (is_leaf(node) ? leaves_ : branches_).free_record(data_, node);
  }

  void add_to_index(Node leaf) {
    if (buckets == 0) return;
    const std::uint32_t bucket = get_bucket_offset(*this, bytes + get_row_offset(leaf));
    set_field(get_chain_offset(*this, leaf), 0, read_field(bucket, 0));
    set_field(bucket, 0, leaf);
  }

  void remove_from_index(Node leaf) {
    if (buckets == 0) return;
    std::uint32_t link = get_bucket_offset(*this, bytes + get_row_offset(leaf));
    while (read_field(link, 0) != leaf) link = get_chain_offset(*this, read_field(link, 0));
    set_field(link, 0, read_field(get_chain_offset(*this, leaf), 0));
  }

  /// Makes `child` the first child of `branch`.
  void prepend_child(Node branch, Node child) {
    set_field(child, NodeField::parent, branch);
    set_field(child, NodeField::next, get_first_child(branch));
    set_field(branch, BranchField::first, child);
  }

  void unlink_node(Node node) { set_field(find_link(node), 0, get_next_sibling(node)); }

  /// Puts `successor`, which is not linked, where `node` is.
  void replace_node(Node node, Node successor) {
    set_field(find_link(node), 0, successor);
    set_field(successor, NodeField::parent, get_parent(node));
    set_field(successor, NodeField::next, get_next_sibling(node));
  }

  /// Replaces a branch with its children.
  void replace_with_children(Node branch) {
    Node last = no_node;
    for (Node child = get_first_child(branch); child != no_node; child = get_next_sibling(child)) {
      set_field(child, NodeField::parent, get_parent(branch));
      last = child;
    }
    set_field(find_link(branch), 0, get_first_child(branch));
    set_field(last, NodeField::next, get_next_sibling(branch));
    free_node(branch);
  }

  /// Sets a branch's sums from its children and its `squares`.
  void update_sums(Node branch, std::uint64_t squares) {
    const ChildTotals children = sum_children(*this, branch);
    const auto all_cases = static_cast<std::uint32_t>(children.cases);
    std::uint32_t all_seen = 0;
    for (std::uint32_t offset = 0; offset < shape.mask_size; offset += 4) {
      const std::uint32_t bits = unite_masks(*this, branch, offset);
      set_field(get_mask_offset(branch), offset, bits);
      all_seen += count_bits(bits);
    }
    set_cases(branch, all_cases, all_seen);
    set_field(branch, BranchField::leaves, children.leaves);
    set_squares(branch, squares, compute_mass(squares, all_cases, all_seen));
  }

  /// Adds to one count. Sums are modular, so adding 0 - n subtracts n.
  WHOM_HOT_INLINE void add_to_cell(Node branch, std::size_t cell, std::uint32_t amount) {
    const std::uint32_t count = get_table_count(branch, cell) + amount;
    store_u16(data_ + get_low_plane(branch) + 2 * cell, static_cast<std::uint16_t>(count));
    if (get_high_plane(branch) != 0)
      store_u16(data_ + get_high_plane(branch) + 2 * cell, static_cast<std::uint16_t>(count >> 16));
  }

  void add_to_table(Node branch, Node leaf, std::uint32_t amount) {
    unsigned char* low = data_ + get_low_plane(branch);
    const bool is_wide = get_high_plane(branch) != 0;
    for_each_cell(leaf, [&](std::size_t cell) {
      if (is_wide) {
        add_to_cell(branch, cell, amount);
      } else {
        add_to_plane(low, cell, amount);
      }
    });
  }

  /// Gives a branch the table that its size requires. Its children must be up to date.
  WHOM_HOT_INLINE void resize_table(Node branch) {
    const std::uint32_t current_planes =
        (get_low_plane(branch) != 0 ? 1U : 0U) + (get_high_plane(branch) != 0 ? 1U : 0U);
    if (count_required_planes(branch) != current_planes) rebuild_table(branch);
  }

  /// Gives a branch that has no table one of `required_planes` planes, which are free.
  void add_table(Node branch, std::uint32_t required_planes) {
    if (required_planes == 0) return;
    const Node first_of_parts = get_first_part(branch);
    free_planes_ -= required_planes;
    set_field(branch, BranchField::low_plane, planes_.allocate_record(data_));
    if (required_planes == 2) set_field(branch, BranchField::high_plane, planes_.allocate_record(data_));
    for (Node part = first_of_parts; part != no_node; part = get_next_part(part, branch)) {
      if (is_leaf(part)) {
        add_to_table(branch, part, get_case_count(part));
      } else if (required_planes == 1) {
        add_planes(shape, data_ + get_low_plane(branch), bytes + get_low_plane(part));
      } else {
        for (std::size_t cell = 0; cell < shape.cells; ++cell) add_to_cell(branch, cell, get_table_count(part, cell));
      }
    }
  }

  /// Lowers the threshold for tables once enough planes are free.
  void relax_threshold() {
    if (threshold_ > min_threshold_ && free_planes_ > slots_.planes - slots_.planes / 4) --threshold_;
  }

  /// Becomes a copy of a tree that has the same shape and fits, with its records in preorder.
  void copy_tree(const Store& source) {
    clear();
    std::memcpy(data_ + HeaderField::first_cells, source.bytes + HeaderField::first_cells,
                shape.get_header_size() - HeaderField::first_cells);
    Node above = no_node;
    std::uint32_t link = HeaderField::root;
    for (Node from = source.get_root(); from != no_node;) {
      Node to = source.is_leaf(from) ? allocate_leaf() : allocate_branch();
      std::memcpy(data_ + to, source.bytes + from, record_size(to));
      set_field(to, NodeField::parent, above);
      set_field(link, 0, to);
      if (!is_leaf(to)) {
        set_field(to, BranchField::low_plane, 0);
        set_field(to, BranchField::high_plane, 0);
        above = to;
        link = to + BranchField::first;
        from = source.get_first_child(from);
        continue;
      }
      add_to_index(to);
      while (source.get_next_sibling(from) == no_node && above != no_node) {
        from = source.get_parent(from);
        to = above;
        above = get_parent(to);
      }
      link = to + NodeField::next;
      from = source.get_next_sibling(from);
    }
    for (Node branch = branches_.next_unused; branch > shape.get_header_size();) {
      branch -= shape.get_branch_size();
      resize_table(branch);
    }
  }

 private:
  /// The header counts the records that have ever been allocated, since the others are uninitialised.
  Node allocate_node(Pool& pool, std::uint32_t count_field) {
    if (pool.first_free == 0) set_field(0, count_field, read_field(0, count_field) + 1);
    return pool.allocate_record(data_);
  }

  /// The offset of the word that points to a node.
  std::uint32_t find_link(Node node) const {
    std::uint32_t link = get_parent(node) != no_node ? get_parent(node) + BranchField::first : HeaderField::root;
    while (read_field(link, 0) != node) link = read_field(link, 0) + NodeField::next;
    return link;
  }

  WHOM_HOT_INLINE std::uint32_t count_required_planes(Node branch) const {
    return count_planes(read_field(branch, BranchField::leaves), get_case_count(branch), threshold_);
  }

  void free_plane(Node branch, std::uint32_t field) {
    if (read_field(branch, field) == 0) return;
    planes_.free_record(data_, read_field(branch, field));
    set_field(branch, field, 0);
    ++free_planes_;
  }

  void free_table(Node branch) {
    free_plane(branch, BranchField::low_plane);
    free_plane(branch, BranchField::high_plane);
  }

  /// Frees the tables of the smallest branches, so that the large ones always have one.
  void raise_threshold() {
    threshold_ += threshold_ / 4 + 1;
    for (Node branch = shape.get_header_size(); branch < branches_.next_unused; branch += shape.get_branch_size()) {
      if (count_required_planes(branch) == 0) free_table(branch);
    }
  }

  void rebuild_table(Node branch) {
    free_table(branch);
    while (count_required_planes(branch) > free_planes_) raise_threshold();
    add_table(branch, count_required_planes(branch));
  }

  unsigned char* data_ = nullptr;
  SlotCounts slots_;
  Pool branches_;
  Pool leaves_;
  Pool planes_;
  std::uint32_t free_planes_ = 0;
  std::uint32_t threshold_ = 0;
  std::uint32_t min_threshold_ = 0;
};

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
