// Sums over the value counts of nodes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/kernels.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/config.hpp"
#include "whom/core/division.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

using whom::detail::divide_u64;

WHOM_HOT_INLINE std::uint32_t count_bits(std::uint32_t bits) {
  std::uint32_t count = 0;
  for (; bits != 0; bits &= bits - 1) ++count;
  return count;
}

/// Squares / (cases * seen), rounded down. Cases with no value at all are alike, as those of any leaf are.
WHOM_HOT_INLINE Mass compute_mass(std::uint64_t squares, std::uint32_t cases, std::uint32_t seen) {
  if (seen == 0) return Mass{cases} << mass_bits;
  const std::uint64_t divisor = std::uint64_t{cases} * seen;
  if (squares >> (64 - mass_bits) == 0) return static_cast<Mass>(divide_u64(squares << mass_bits, divisor));
  const std::uint64_t quotient = divide_u64(squares, divisor);
  return static_cast<Mass>((quotient << mass_bits) + divide_u64((squares - quotient * divisor) << mass_bits, divisor));
}

inline std::uint64_t dot_tables(const Store& store, Node left, Node right) {
  const std::uint64_t left_cases = store.get_case_count(left);
  const std::uint64_t right_cases = store.get_case_count(right);
  if ((left_cases | right_cases) >> 15 == 0 && left_cases * right_cases * store.shape.attributes >> 31 == 0) {
    return dot_planes(store.shape, store.bytes + store.get_low_plane(left), store.bytes + store.get_low_plane(right));
  }
  std::uint64_t sum = 0;
  for (std::size_t cell = 0; cell < store.shape.cells; ++cell) {
    sum += std::uint64_t{store.get_table_count(left, cell)} * store.get_table_count(right, cell);
  }
  return sum;
}

inline std::uint64_t dot_table_and_leaf(const Store& store, Node branch, Node leaf) {
  const unsigned char* low = store.bytes + store.get_low_plane(branch);
  const bool is_wide = store.get_high_plane(branch) != 0;
  std::uint32_t sum = 0;
  store.for_each_cell(
      leaf, [&](std::size_t cell) { sum += is_wide ? store.get_table_count(branch, cell) : load_u16(low + 2 * cell); });
  return std::uint64_t{sum} * store.get_case_count(leaf);
}

WHOM_HOT_INLINE std::uint64_t dot_node_parts(const Store& store, Node one, Node other) {
  // Branch records precede leaf records.
  const Node lower = one < other ? one : other;
  const Node upper = one < other ? other : one;
  if (!store.is_leaf(upper)) return dot_tables(store, lower, upper);
  if (!store.is_leaf(lower)) return dot_table_and_leaf(store, lower, upper);
  return std::uint64_t{store.get_case_count(lower)} * store.get_case_count(upper) *
         count_matches(store.shape, store.bytes + store.get_row_offset(lower),
                       store.bytes + store.get_row_offset(upper));
}

/// The dot product of two nodes' counts.
inline std::uint64_t dot_counts(const Store& store, Node left, Node right) {
  std::uint64_t sum = 0;
  for (Node left_part = store.get_first_part(left); left_part != no_node;
       left_part = store.get_next_part(left_part, left)) {
    for (Node right_part = store.get_first_part(right); right_part != no_node;
         right_part = store.get_next_part(right_part, right)) {
      sum += dot_node_parts(store, left_part, right_part);
    }
  }
  return sum;
}

struct ChildTotals {
  std::uint64_t cases = 0;
  std::uint32_t leaves = 0;
  std::uint32_t count = 0;
};

inline ChildTotals sum_children(const Store& store, Node branch) {
  ChildTotals sums;
  for (Node child = store.get_first_child(branch); child != no_node; child = store.get_next_sibling(child)) {
    sums.cases += store.get_case_count(child);
    sums.leaves += store.get_leaf_count(child);
    ++sums.count;
  }
  return sums;
}

/// The union of the children's masks, in the word at byte `offset`.
inline std::uint32_t unite_masks(const Store& store, Node branch, std::uint32_t offset) {
  std::uint32_t bits = 0;
  for (Node child = store.get_first_child(branch); child != no_node; child = store.get_next_sibling(child)) {
    bits |= store.read_field(store.get_mask_offset(child), offset);
  }
  return bits;
}

/// Counts of a few consecutive values of one attribute: few enough for a small stack.
struct ValueHistogram {
  static constexpr std::uint32_t max_size = 16;
  std::size_t attribute;
  std::uint32_t first_value;
  std::uint32_t size;
  std::uint32_t counts[max_size] = {};

  ValueHistogram(const Store& store, std::size_t of_attribute, std::uint32_t from_value)
      : attribute(of_attribute), first_value(from_value), size(store.get_value_count(of_attribute) - from_value) {
    if (size > max_size) size = max_size;
  }

  void add_node(const Store& store, Node node) {
    const std::uint32_t cell = store.get_first_cell(attribute) + first_value;
    for (Node part = store.get_first_part(node); part != no_node; part = store.get_next_part(part, node)) {
      if (store.is_leaf(part)) {
        const std::uint32_t index = store.get_code(part, attribute) - 1 - first_value;
        if (index < size) counts[index] += store.get_case_count(part);
      } else {
        for (std::uint32_t index = 0; index < size; ++index) counts[index] += store.get_table_count(part, cell + index);
      }
    }
  }
};

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
