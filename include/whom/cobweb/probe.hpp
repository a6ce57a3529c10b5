// A caller's row, prepared once for comparison with many nodes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/cobweb/counts.hpp"
#include "whom/cobweb/kernels.hpp"
#include "whom/cobweb/row.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/bytes.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

class Probe {
 public:
  /// `row` has a value for each attribute. That of `hidden` is taken as missing.
  Probe(const Store& store, const Value* row, std::size_t hidden = max_attributes)
      : row_(row), hidden_(hidden), prepared_(store.shape.get_row_size() <= prepared_size) {
    const Store local = store;  // A copy, which the bytes written below cannot alias.
    const bool prepared = prepared_;
    std::uint32_t size = 0;
    std::uint32_t known = 0;
    std::uint32_t cell = 0;
    for (std::size_t attribute = 0; attribute < local.shape.attributes; ++attribute) {
      const std::uint32_t first_cell = cell;
      const std::uint32_t value = row[attribute];
      cell = local.get_first_cell(attribute + 1);
      if (value == missing || attribute == hidden) continue;
      mask_[attribute / 32] |= std::uint32_t{1} << (attribute % 32);
      ++size;
      if (first_cell + value >= cell) continue;
      if (prepared) {
        cells_[known] = static_cast<std::uint16_t>(first_cell + value);
        store_u16(codes_ + row_padding_bytes + attribute * local.shape.code_size,
                  static_cast<std::uint16_t>(value + 1));
      }
      ++known;
    }
    size_ = size;
    known_ = known;
  }

  /// How many attributes have a value.
  std::uint32_t size() const { return size_; }
  bool fits_schema() const { return known_ == size_; }
  /// The attributes with a value, in the word at byte `offset` of a mask.
  std::uint32_t get_mask(std::uint32_t offset) const { return mask_[offset / 4]; }

  /// As `Store::get_code`. A value beyond the schema is 0 too, as it matches nothing.
  WHOM_HOT_INLINE std::uint32_t get_code(const Store& store, std::size_t attribute) const {
    return attribute != hidden_ && row_[attribute] < store.get_value_count(attribute) ? row_[attribute] + 1U : 0;
  }

  /// Writes the row as a leaf holds it.
  void write_codes(const Store& store, unsigned char* codes) const {
    if (prepared_) {
      std::memcpy(codes, codes_ + row_padding_bytes, store.shape.get_row_size());
      return;
    }
    for (std::size_t attribute = 0; attribute < store.shape.attributes; ++attribute) {
      const std::uint32_t coded = get_code(store, attribute);
      *codes++ = static_cast<unsigned char>(coded);
      if (store.shape.code_size == 2) *codes++ = static_cast<unsigned char>(coded >> 8);
    }
  }

  /// Whether the row is short enough to be prepared, and the branch's table has one plane.
  WHOM_HOT_INLINE bool can_use_fast_path(const Store& store, Node branch) const {
    return prepared_ && store.get_high_plane(branch) == 0;
  }
  /// The cells of a prepared row's values.
  Slice<const std::uint16_t> get_cells() const { return {cells_, known_}; }

  /// How many attributes the node has seen once it holds the row.
  WHOM_HOT_INLINE std::uint32_t count_seen_with(const Store& store, Node node) const {
    std::uint32_t seen = store.get_seen_count(node);
    if (seen == store.shape.attributes) return seen;
    for (std::uint32_t offset = 0; offset < store.shape.mask_size; offset += 4) {
      seen += count_bits(get_mask(offset) & ~store.read_field(store.get_mask_offset(node), offset));
    }
    return seen;
  }

  /// The sum of the node's counts of the row's values.
  WHOM_HOT_INLINE std::uint32_t dot_node(const Store& store, Node node) const {
    if (store.is_leaf(node)) return store.get_case_count(node) * count_leaf_matches(store, node);
    return store.get_low_plane(node) != 0 ? dot_table(store, node) : dot_parts(store, node);
  }

  bool equals_leaf(const Store& store, Node leaf) const {
    return store.get_seen_count(leaf) == size_ && count_leaf_matches(store, leaf) == size_;
  }

 private:
  static constexpr std::size_t prepared_size = 48;

  WHOM_HOT_INLINE std::uint32_t count_leaf_matches(const Store& store, Node leaf) const {
    if (!prepared_) return dot_unprepared(store, leaf);
    return count_matches(store.shape, store.bytes + store.get_row_offset(leaf), codes_ + row_padding_bytes);
  }

  WHOM_HOT_INLINE std::uint32_t dot_table(const Store& store, Node branch) const {
    if (!can_use_fast_path(store, branch)) return dot_unprepared(store, branch);
    return sum_cells(store.bytes + store.get_low_plane(branch), get_cells());
  }

  WHOM_OUT_OF_LINE std::uint32_t dot_parts(const Store& store, Node branch) const {
    std::uint32_t sum = 0;
    for (Node part = store.get_first_part(branch); part != no_node; part = store.get_next_part(part, branch)) {
      sum +=
          store.is_leaf(part) ? store.get_case_count(part) * count_leaf_matches(store, part) : dot_table(store, part);
    }
    return sum;
  }

  /// A leaf counts once here, however many cases it has.
  WHOM_COBWEB_COLD std::uint32_t dot_unprepared(const Store& store, Node part) const {
    std::uint32_t sum = 0;
    for (std::size_t attribute = 0; attribute < store.shape.attributes; ++attribute) {
      const std::uint32_t coded = get_code(store, attribute);
      if (coded == 0) continue;
      if (!store.is_leaf(part)) {
        sum += store.get_table_count(part, store.get_first_cell(attribute) + coded - 1);
      } else if (store.get_code(part, attribute) == coded) {
        ++sum;
      }
    }
    return sum;
  }

  const Value* row_;
  std::size_t hidden_;
  bool prepared_;
  std::uint32_t size_ = 0;
  std::uint32_t known_ = 0;
  std::uint32_t mask_[(max_attributes + 31) / 32] = {};
  std::uint16_t cells_[prepared_size] = {};
  unsigned char codes_[row_padding_bytes + prepared_size + 1] = {};
};

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
