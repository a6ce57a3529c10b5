// Writes and validates saved trees, as docs/cobweb-format.md specifies them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/cobweb/counts.hpp"
#include "whom/cobweb/editor.hpp"
#include "whom/cobweb/layout.hpp"
#include "whom/cobweb/saved_tables.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/checksum.hpp"
#include "whom/core/config.hpp"
#include "whom/core/status.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb {

/// The latest version of the saved format. This release reads every version from 1 up to this.
inline constexpr std::uint32_t format_version = detail::sparse_version;

namespace detail {

inline constexpr unsigned char magic[8] = {'w', 'h', 'o', 'm', 't', 'r', 'e', 'e'};
inline constexpr std::uint32_t checksum_size = 4;

/// Whole 64-bit words, so that a saved tree can be compiled in as an array of them.
constexpr std::uint64_t compute_saved_size(const Shape& shape, const SlotCounts& slots) {
  return (compute_tree_size(shape, slots) + checksum_size + 7) / 8 * 8;
}

inline void write_saved(const Store& store, unsigned char* bytes, std::uint32_t size) {
  const std::uint32_t version = choose_saved_version(store);
  const SlotCounts slots = count_saved_slots(store, version);
  Editor saved(bytes, store.shape, slots, Editor::no_tables);
  saved.copy_tree(store);
  for (Node branch = saved.leaves_begin; branch > store.shape.get_header_size();) {
    branch -= store.shape.get_branch_size();
    saved.add_table(branch, count_saved_planes(saved, branch, version));
  }
  std::memcpy(bytes, magic, sizeof magic);
  saved.set_field(0, HeaderField::version, version);
  saved.set_field(0, HeaderField::size, size);
  saved.set_field(0, HeaderField::attributes, store.shape.attributes);
  saved.set_field(0, HeaderField::planes, slots.planes);
  std::memset(bytes + saved.end, 0, size - saved.end);
  saved.set_field(size - checksum_size, 0, whom::detail::compute_checksum(bytes, size - checksum_size));
}

inline bool is_all_zero(const unsigned char* bytes, std::uint32_t begin, std::uint32_t end) {
  while (begin < end && bytes[begin] == 0) ++begin;
  return begin == end;
}

/// Whether the links make one tree of all the records, in preorder. Each link is checked before it is followed.
inline bool validate_links(const Store& store) {
  Node next_branch = store.shape.get_header_size();
  Node next_leaf = store.leaves_begin;
  Node above = no_node;
  for (Node node = store.get_root(); node != no_node;) {
    Node& expected = store.is_leaf(node) ? next_leaf : next_branch;
    if (node != expected || node >= store.planes_begin || store.get_parent(node) != above) return false;
    if (above == no_node && store.get_next_sibling(node) != no_node) return false;
    expected += store.record_size(node);
    if (store.is_leaf(node)) {
      while (store.get_next_sibling(node) == no_node && store.get_parent(node) != no_node)
        node = store.get_parent(node);
      above = store.get_parent(node);
      node = store.get_next_sibling(node);
    } else {
      above = node;
      node = store.get_first_child(node);
      if (node == no_node) return false;
    }
  }
  return next_branch == store.leaves_begin && next_leaf == store.planes_begin;
}

inline bool validate_leaf(const Store& store, Node leaf) {
  std::uint32_t seen = 0;
  for (std::uint32_t attribute = 0; attribute < 8 * store.shape.mask_size; ++attribute) {
    const std::uint32_t code = attribute < store.shape.attributes ? store.get_code(leaf, attribute) : 0;
    const std::uint32_t present =
        store.read_field(store.get_mask_offset(leaf), attribute / 32 * 4) >> (attribute % 32) & 1;
    if ((code != 0) != (present != 0) || (code != 0 && code > store.get_value_count(attribute))) return false;
    seen += present;
  }
  return store.get_case_count(leaf) != 0 && store.get_seen_count(leaf) == seen;
}

inline bool validate_table(const Store& store, Node branch) {
  for (std::uint32_t attribute = 0; attribute < store.shape.attributes; ++attribute) {
    for (std::uint32_t value = 0; value < store.get_value_count(attribute); value += ValueHistogram::max_size) {
      ValueHistogram histogram(store, attribute, value);
      for (Node child = store.get_first_child(branch); child != no_node; child = store.get_next_sibling(child))
        histogram.add_node(store, child);
      for (std::uint32_t index = 0; index < histogram.size; ++index) {
        if (histogram.counts[index] != store.get_table_count(branch, store.get_first_cell(attribute) + value + index))
          return false;
      }
    }
  }
  return true;
}

/// Checks a branch's link to a plane. `next_plane` is the first one that no branch has claimed.
inline bool claim_plane(const Store& store, std::uint32_t plane, bool is_required, std::uint32_t& next_plane) {
  if (!is_required) return plane == 0;
  if (plane != next_plane || plane == store.end) return false;
  next_plane += store.shape.get_plane_size();
  return is_all_zero(store.bytes, plane + 2 * store.shape.cells, next_plane);
}

/// What a branch's sum of squared counts must be. Without a table it is found from the children's, since pairing all
/// its leaves again at each level of a long chain would take cubic time.
inline std::uint64_t compute_expected_squares(const Store& store, Node branch) {
  if (store.get_low_plane(branch) != 0) return dot_counts(store, branch, branch);
  std::uint64_t squares = 0;
  for (Node child = store.get_first_child(branch); child != no_node; child = store.get_next_sibling(child)) {
    squares += store.get_squares(child);
    for (Node later = store.get_next_sibling(child); later != no_node; later = store.get_next_sibling(later)) {
      squares += 2 * dot_counts(store, child, later);
    }
  }
  return squares;
}

/// The branch's children are known to be valid.
inline bool validate_branch(const Store& store, Node branch, std::uint32_t& next_plane) {
  const ChildTotals children = sum_children(store, branch);
  if (children.count < 2 || children.cases != store.get_case_count(branch)) return false;
  if (children.leaves != store.get_leaf_count(branch)) return false;
  std::uint32_t seen = 0;
  for (std::uint32_t offset = 0; offset < store.shape.mask_size; offset += 4) {
    const std::uint32_t bits = unite_masks(store, branch, offset);
    if (bits != store.read_field(store.get_mask_offset(branch), offset)) return false;
    seen += count_bits(bits);
  }
  const std::uint32_t planes = count_saved_planes(store, branch, store.read_field(0, HeaderField::version));
  return seen == store.get_seen_count(branch) &&
         claim_plane(store, store.get_low_plane(branch), planes > 0, next_plane) &&
         claim_plane(store, store.get_high_plane(branch), planes > 1, next_plane) &&
         (planes == 0 || validate_table(store, branch)) &&
         store.get_squares(branch) == compute_expected_squares(store, branch) &&
         store.get_mass(branch) == compute_mass(store.get_squares(branch), store.get_case_count(branch), seen);
}

inline bool validate_records(const Store& store) {
  if (!validate_links(store)) return false;
  for (Node leaf = store.leaves_begin; leaf < store.planes_begin; leaf += store.shape.get_leaf_size()) {
    if (!validate_leaf(store, leaf)) return false;
  }
  std::uint32_t next_plane = store.planes_begin;
  for (Node branch = store.leaves_begin; branch > store.shape.get_header_size();) {
    branch -= store.shape.get_branch_size();
    if (!validate_branch(store, branch, next_plane)) return false;
  }
  return next_plane == store.end;
}

/// Checks what every version has: the magic bytes, the version, the size and the checksum.
inline Status check_header_and_checksum(const unsigned char* bytes, std::size_t size) {
  for (std::size_t offset = 0; offset < size && offset < sizeof magic; ++offset) {
    if (bytes[offset] != magic[offset]) return Status::foreign_format;
  }
  if (size < HeaderField::first_cells + checksum_size) return Status::truncated;
  const std::uint32_t version = load_u32(bytes + HeaderField::version);
  if (version == 0 || version > format_version) return Status::unsupported_version;
  const std::uint32_t stated_size = load_u32(bytes + HeaderField::size);
  if (size != stated_size) return size < stated_size ? Status::truncated : Status::corrupt;
  const std::size_t covered = size - checksum_size;
  return load_u32(bytes + covered) == whom::detail::compute_checksum(bytes, covered) ? Status::ok : Status::corrupt;
}

inline Shape read_shape(const unsigned char* bytes) {
  Store header;
  header.bytes = bytes;
  return compute_shape(header.read_field(0, HeaderField::attributes),
                       [&header](std::uint32_t attribute) { return header.get_value_count(attribute); });
}

inline SlotCounts read_slots(const unsigned char* bytes) {
  return {load_u32(bytes + HeaderField::branches), load_u32(bytes + HeaderField::leaves),
          load_u32(bytes + HeaderField::planes)};
}

/// Points `opened` at saved bytes, if they are exactly what some release writes for some tree.
inline Status open_saved(const unsigned char* bytes, std::size_t size, Store& opened) {
  if (bytes == nullptr && size != 0) return Status::null_pointer;
  if (const Status status = check_header_and_checksum(bytes, size); status != Status::ok) return status;
  if (load_u32(bytes + HeaderField::attributes) >= (size - HeaderField::first_cells) / 2) return Status::corrupt;
  const Shape shape = read_shape(bytes);
  const SlotCounts slots = read_slots(bytes);
  if (shape.attributes == 0 || compute_saved_size(shape, slots) != size) return Status::corrupt;
  const Store store(bytes, shape, slots);
  if (store.get_first_cell(0) != 0) return Status::corrupt;
  if (!is_all_zero(bytes, store.end, store.read_field(0, HeaderField::size) - checksum_size)) return Status::corrupt;
  if (!validate_records(store)) return Status::corrupt;
  const bool is_sparse = store.read_field(0, HeaderField::version) == sparse_version;
  if (is_sparse && choose_saved_version(store) != sparse_version) return Status::corrupt;
  opened = store;
  return Status::ok;
}

}  // namespace detail
}  // namespace cobweb
WHOM_END_NAMESPACE
