// Reads the records of a tree, and walks them without a stack.
//
// A leaf is one row and how often it came. A branch caches sums over the leaves below it. A large branch also has a
// table that counts each value (a cell) in one or two 16-bit planes. Any count can be had without tables, from the
// leaves, so running out of planes costs time and never changes a result.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/layout.hpp"
#include "whom/core/bytes.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

/// Cases times expected correct guesses, in fixed point so that every platform agrees.
using Mass = std::int64_t;
inline constexpr int mass_bits = 30;

struct Store {
  const unsigned char* bytes = nullptr;
  Shape shape;
  std::uint32_t leaves_begin = 0;
  std::uint32_t planes_begin = 0;
  std::uint32_t end = 0;
  std::uint32_t buckets = 0;

  Store() = default;
  Store(const unsigned char* base, const Shape& sizes, const SlotCounts& slots)
      : bytes(base),
        shape(sizes),
        leaves_begin(sizes.get_header_size() + slots.branches * sizes.get_branch_size()),
        planes_begin(leaves_begin + slots.leaves * sizes.get_leaf_size()),
        end(planes_begin + slots.planes * sizes.get_plane_size() + slots.get_index_size()),
        buckets(slots.buckets) {}

  WHOM_HOT_INLINE std::uint32_t read_field(std::uint32_t record, std::uint32_t field) const {
    return load_u32(bytes + record + field);
  }

  WHOM_HOT_INLINE std::uint32_t get_first_cell(std::size_t attribute) const {
    return load_u16(bytes + HeaderField::first_cells + 2 * attribute);
  }
  std::uint32_t get_value_count(std::size_t attribute) const {
    return get_first_cell(attribute + 1) - get_first_cell(attribute);
  }
  Node get_root() const { return bytes != nullptr ? read_field(0, HeaderField::root) : no_node; }

  WHOM_HOT_INLINE bool is_leaf(Node node) const { return node >= leaves_begin; }
  std::uint32_t record_size(Node node) const { return is_leaf(node) ? shape.get_leaf_size() : shape.get_branch_size(); }
  /// Whether a number, which may be anything, names a node of the tree.
  bool is_live(std::uint32_t node) const {
    if (node < shape.get_header_size() || node >= planes_begin) return false;
    const std::uint32_t offset = node - (is_leaf(node) ? leaves_begin : shape.get_header_size());
    const std::uint32_t records = read_field(0, is_leaf(node) ? HeaderField::leaves : HeaderField::branches);
    return offset % record_size(node) == 0 && offset / record_size(node) < records && get_case_count(node) != 0;
  }
  WHOM_HOT_INLINE Node get_parent(Node node) const { return read_field(node, NodeField::parent); }
  WHOM_HOT_INLINE Node get_next_sibling(Node node) const { return read_field(node, NodeField::next); }
  WHOM_HOT_INLINE std::uint32_t get_case_count(Node node) const {
    return read_field(node, NodeField::cases_and_seen) & max_cases;
  }
  /// How many attributes have a value in some case of the node. `mask` says which.
  WHOM_HOT_INLINE std::uint32_t get_seen_count(Node node) const {
    return read_field(node, NodeField::cases_and_seen) >> 24;
  }
  WHOM_HOT_INLINE std::uint32_t get_mask_offset(Node node) const {
    return node + (is_leaf(node) ? LeafField::mask : BranchField::mask);
  }
  std::uint32_t get_leaf_count(Node node) const { return is_leaf(node) ? 1 : read_field(node, BranchField::leaves); }
  /// The sum of the node's squared counts.
  WHOM_HOT_INLINE std::uint64_t get_squares(Node node) const {
    return is_leaf(node) ? std::uint64_t{get_case_count(node)} * get_case_count(node) * get_seen_count(node)
                         : load_u64(bytes + node + BranchField::squares);
  }
  WHOM_HOT_INLINE Mass get_mass(Node node) const {
    return is_leaf(node) ? Mass{get_case_count(node)} << mass_bits
                         : static_cast<Mass>(load_u64(bytes + node + BranchField::mass));
  }

  WHOM_HOT_INLINE Node get_first_child(Node branch) const { return read_field(branch, BranchField::first); }
  WHOM_HOT_INLINE std::uint32_t get_low_plane(Node branch) const { return read_field(branch, BranchField::low_plane); }
  WHOM_HOT_INLINE std::uint32_t get_high_plane(Node branch) const {
    return read_field(branch, BranchField::high_plane);
  }
  /// Prefetches what a descent into `node` would read first. A leaf's tag is not an offset, so a leaf prefetches the
  /// header.
  WHOM_HOT_INLINE void prefetch_below(Node node) const {
    whom::detail::prefetch(bytes + (is_leaf(node) ? 0 : get_first_child(node)));
  }

  std::uint32_t get_table_count(Node branch, std::size_t cell) const {
    const std::uint32_t low = load_u16(bytes + get_low_plane(branch) + 2 * cell);
    const std::uint32_t high = get_high_plane(branch) != 0 ? load_u16(bytes + get_high_plane(branch) + 2 * cell) : 0U;
    return high << 16 | low;
  }

  WHOM_HOT_INLINE std::uint32_t get_row_offset(Node leaf) const { return leaf + LeafField::mask + shape.mask_size; }
  /// A leaf's value plus one, or 0 where it is missing.
  WHOM_HOT_INLINE std::uint32_t get_code(Node leaf, std::size_t attribute) const {
    const unsigned char* codes = bytes + get_row_offset(leaf);
    return shape.code_size == 1 ? codes[attribute] : load_u16(codes + 2 * attribute);
  }

  template <class Visit>
  WHOM_HOT_INLINE void for_each_cell(Node leaf, Visit visit) const {
    const Store local = *this;  // A copy, which the bytes that `visit` writes cannot alias.
    for (std::size_t attribute = 0; attribute < local.shape.attributes; ++attribute) {
      const std::uint32_t coded = local.get_code(leaf, attribute);
      if (coded != 0) visit(std::size_t{local.get_first_cell(attribute) + coded - 1});
    }
  }

  /// The next node in preorder that is below `top` and not below `node`.
  WHOM_HOT_INLINE Node skip_subtree(Node node, Node top) const {
    for (; node != top; node = get_parent(node)) {
      if (get_next_sibling(node) != no_node) return get_next_sibling(node);
    }
    return no_node;
  }
  Node get_preorder_next(Node node) const {
    return is_leaf(node) ? skip_subtree(node, no_node) : get_first_child(node);
  }

  /// A node's parts are the highest leaves and tables at or below it. Their counts add up to its own.
  WHOM_HOT_INLINE Node get_first_part(Node node) const {
    while (!is_leaf(node) && get_low_plane(node) == 0) node = get_first_child(node);
    return node;
  }
  WHOM_HOT_INLINE Node get_next_part(Node part, Node top) const {
    const Node node = skip_subtree(part, top);
    return node != no_node ? get_first_part(node) : no_node;
  }
};

/// How many planes a branch's table takes, when only branches of more than `threshold` leaves have one.
constexpr std::uint32_t count_planes(std::uint32_t leaves, std::uint32_t cases, std::uint32_t threshold) {
  if (leaves <= threshold) return 0;
  return cases < 0xFFFF ? 1 : 2;
}

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
