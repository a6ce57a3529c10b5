// The byte layout of a tree. A working tree and a saved one share it, so one engine reads both. docs/cobweb-format.md
// specifies it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/row.hpp"
#include "whom/core/bytes.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

using whom::detail::load_u16;
using whom::detail::load_u32;
using whom::detail::load_u64;
using whom::detail::store_u16;
using whom::detail::store_u32;
using whom::detail::store_u64;

/// A node, named by the offset of its record. No record is at offset 0.
using Node = std::uint32_t;
inline constexpr Node no_node = 0;
inline constexpr std::uint32_t link_size = sizeof(Node);

struct HeaderField {
  static constexpr std::uint32_t version = 8;
  static constexpr std::uint32_t size = 12;
  static constexpr std::uint32_t attributes = 16;
  static constexpr std::uint32_t branches = 20;
  static constexpr std::uint32_t leaves = 24;
  static constexpr std::uint32_t planes = 28;
  static constexpr std::uint32_t root = 32;
  static constexpr std::uint32_t first_cells = 36;
};

struct NodeField {
  static constexpr std::uint32_t parent = 0;
  static constexpr std::uint32_t next = 4;
  static constexpr std::uint32_t cases_and_seen = 8;
};

struct LeafField {
  static constexpr std::uint32_t tag = 12;
  static constexpr std::uint32_t mask = 16;
};

struct BranchField {
  static constexpr std::uint32_t first = 12;
  static constexpr std::uint32_t low_plane = 16;
  static constexpr std::uint32_t high_plane = 20;
  static constexpr std::uint32_t leaves = 24;
  static constexpr std::uint32_t squares = 28;
  static constexpr std::uint32_t mass = 36;
  static constexpr std::uint32_t mask = 44;
};

/// The record sizes that follow from a schema. An invalid schema has no attributes.
struct Shape {
  std::uint32_t attributes = 0;
  std::uint32_t cells = 0;
  std::uint32_t code_size = 1;
  std::uint32_t mask_size = 0;

  constexpr std::uint32_t get_header_size() const { return HeaderField::first_cells + 2 * (attributes + 1); }
  constexpr std::uint32_t get_row_size() const { return attributes * code_size; }
  constexpr std::uint32_t get_leaf_size() const { return LeafField::mask + mask_size + get_row_size(); }
  constexpr std::uint32_t get_branch_size() const { return BranchField::mask + mask_size; }
  constexpr std::uint32_t get_plane_size() const { return (cells + 7) / 8 * 16; }
};

template <class ValuesOf>
constexpr Shape compute_shape(std::size_t attributes, ValuesOf get_value_count) {
  if (attributes > max_attributes) return {};
  Shape shape;
  for (; shape.attributes < attributes; ++shape.attributes) {
    const std::uint32_t values = get_value_count(shape.attributes);
    if (values == 0 || values > max_values - shape.cells) return {};
    shape.cells += values;
    if (values > 255) shape.code_size = 2;
  }
  shape.mask_size = (shape.attributes + 31) / 32 * 4;
  return shape;
}

constexpr Shape compute_shape(Schema schema) {
  return compute_shape(schema.size(), [schema](std::uint32_t attribute) { return schema[attribute]; });
}

/// The capacity for each kind of record.
struct SlotCounts {
  std::uint32_t branches = 0;
  std::uint32_t leaves = 0;
  std::uint32_t planes = 0;
  std::uint32_t buckets = 0;  ///< Of the index in row_index.hpp.

  constexpr std::uint32_t get_index_size() const { return buckets != 0 ? link_size * (leaves + buckets) : 0; }
};

constexpr std::uint64_t compute_tree_size(const Shape& shape, const SlotCounts& slots) {
  return shape.get_header_size() + std::uint64_t{slots.branches} * shape.get_branch_size() +
         std::uint64_t{slots.leaves} * shape.get_leaf_size() + std::uint64_t{slots.planes} * shape.get_plane_size() +
         slots.get_index_size();
}

/// Up to this many leaves, scanning them for a row takes about as long as a few inserts.
inline constexpr std::uint32_t max_unindexed_leaves = 1024;

/// Capacities for any tree of `capacity` leaves. Planes affect only speed, so small trees get few, and larger ones
/// spend about as many bytes on them as on their nodes.
constexpr SlotCounts compute_working_slots(const Shape& shape, std::uint32_t capacity) {
  const std::uint32_t budgeted_planes = capacity > 256 ? (capacity - 256) * 70 / shape.get_plane_size() : 0;
  const std::uint32_t max_useful_planes = budgeted_planes < capacity / 3 ? budgeted_planes : capacity / 3;
  const std::uint32_t buckets = capacity > max_unindexed_leaves ? capacity / 2 : 0;
  return {capacity - 1, capacity, max_useful_planes > capacity / 32 ? max_useful_planes : capacity / 32, buckets};
}

/// The bytes of a working tree, or 0 if there can be no such tree.
constexpr std::size_t compute_working_size(const Shape& shape, std::size_t capacity) {
  if (shape.attributes == 0 || capacity == 0 || capacity > max_cases) return 0;
  const std::uint64_t size =
      compute_tree_size(shape, compute_working_slots(shape, static_cast<std::uint32_t>(capacity)));
  return size >> 32 != 0 ? 0 : static_cast<std::uint32_t>(size);
}

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
