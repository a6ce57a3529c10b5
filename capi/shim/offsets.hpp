// Turns byte offsets into those of strings that count characters or UTF-16 units.
#pragma once

#include "shim/buffers.hpp"
#include "shim/conversions.hpp"

namespace {

constexpr size_t offset_block_bytes = 64;

struct OffsetBlock {
  uint64_t units_before;
  uint64_t starts;  ///< A bit for each byte at which a unit starts, the first lowest.
};

constexpr uint64_t count_bits(uint64_t bits) {
  bits -= (bits >> 1U) & 0x5555555555555555U;
  bits = (bits & 0x3333333333333333U) + ((bits >> 2U) & 0x3333333333333333U);
  return (((bits + (bits >> 4U)) & 0x0F0F0F0F0F0F0F0FU) * 0x0101010101010101U) >> 56U;
}

bool are_all_between(whom::Slice<const uint64_t> values, uint64_t minimum, uint64_t maximum) {
  for (const uint64_t value : values) {
    if (value < minimum || value > maximum) return false;
  }
  return true;
}

/// The latest `reach` bytes may start and end within a block.
constexpr size_t count_offset_blocks(size_t reach) { return reach / offset_block_bytes + 2; }

}  // namespace

struct alignas(WHOM_ALIGNMENT) whom_offsets {
  void add_bytes(const unsigned char* bytes, size_t count) {
    while (count > 0) {
      OffsetBlock& block = get_block(size);
      const auto first = static_cast<size_t>(size % offset_block_bytes);
      const size_t taken = count < offset_block_bytes - first ? count : offset_block_bytes - first;
      block.starts |= mark_unit_starts(bytes, taken) << first;
      bytes += taken;
      count -= taken;
      size += taken;
      if (size % offset_block_bytes == 0) get_block(size) = {block.units_before + count_bits(block.starts), 0};
    }
  }

  uint64_t get_oldest_offset() const {
    const uint64_t blocks = size / offset_block_bytes + 1;
    return blocks > ring.size() ? (blocks - ring.size()) * offset_block_bytes : 0;
  }

  /// The last offset with no more than this many units before it.
  uint64_t find_unit_start(uint64_t unit) const {
    uint64_t low = get_oldest_offset();
    for (uint64_t high = size; low < high;) {
      const uint64_t middle = high - (high - low) / 2;
      if (count_units_before(middle) <= unit) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return low;
  }

  uint64_t count_units_before(uint64_t offset) const {
    const OffsetBlock& block = get_block(offset);
    return block.units_before + count_bits(block.starts & ((uint64_t{1} << offset % offset_block_bytes) - 1));
  }

  OffsetBlock& get_block(uint64_t offset) const {
    return ring[static_cast<size_t>(offset / offset_block_bytes % ring.size())];
  }

  /// A character of four bytes is two UTF-16 units, and the second is counted at its second byte.
  uint64_t mark_unit_starts(const unsigned char* bytes, size_t count) {
    unsigned char any = 0;
    for (size_t offset = 0; offset < count; ++offset) any |= bytes[offset];
    if (any < 0x80 && !second_unit_due) return ~uint64_t{0} >> (offset_block_bytes - count);
    uint64_t starts = 0;
    for (size_t offset = 0; offset < count; ++offset) {
      starts |= uint64_t{(bytes[offset] & 0xC0U) != 0x80 || second_unit_due} << offset;
      second_unit_due = utf16 && bytes[offset] >= 0xF0;
    }
    return starts;
  }

  whom::Slice<OffsetBlock> ring;
  bool utf16;
  bool second_unit_due = false;
  uint64_t size = 0;
};

size_t whom_offsets_size(size_t reach) {
  return add_handle_size<whom_offsets>(compute_array_size<OffsetBlock>(count_offset_blocks(reach)));
}

whom_status whom_offsets_init(void* buffer, size_t size, int32_t unit, size_t reach, whom_offsets** offsets) {
  if (const whom_status status = check_buffer(buffer, size, whom_offsets_size(reach), offsets)) return status;
  if (unit != WHOM_CODE_POINTS && unit != WHOM_UTF16_UNITS) return WHOM_INVALID_ARGUMENT;
  const auto ring = ArrayAllocator<whom_offsets>(buffer).allocate_array<OffsetBlock>(count_offset_blocks(reach));
  ring[0] = {};
  *offsets = new (buffer) whom_offsets{ring, unit == WHOM_UTF16_UNITS};
  return WHOM_OK;
}

whom_status whom_offsets_feed(whom_offsets* offsets, const char* piece, size_t size) {
  if (offsets == nullptr || is_missing_array(piece, size)) return WHOM_NULL_POINTER;
  offsets->add_bytes(to_bytes(piece), size);
  return WHOM_OK;
}

whom_status whom_offsets_from_bytes(const whom_offsets* offsets, uint64_t* values, size_t count) {
  if (offsets == nullptr || is_missing_array(values, count)) return WHOM_NULL_POINTER;
  if (!are_all_between({values, count}, offsets->get_oldest_offset(), offsets->size)) return WHOM_NOT_FOUND;
  for (size_t index = 0; index < count; ++index) values[index] = offsets->count_units_before(values[index]);
  return WHOM_OK;
}

whom_status whom_offsets_to_bytes(const whom_offsets* offsets, uint64_t* values, size_t count) {
  if (offsets == nullptr || is_missing_array(values, count)) return WHOM_NULL_POINTER;
  const uint64_t minimum = offsets->count_units_before(offsets->get_oldest_offset());
  if (!are_all_between({values, count}, minimum, offsets->count_units_before(offsets->size))) return WHOM_NOT_FOUND;
  for (size_t index = 0; index < count; ++index) values[index] = offsets->find_unit_start(values[index]);
  return WHOM_OK;
}
