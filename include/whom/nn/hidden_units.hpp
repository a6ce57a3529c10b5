// The arithmetic of a network's hidden units. It is no template, so a build for size has one copy for all networks.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/simd.hpp"
#include "whom/core/slice.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// A row stores each weight plus this, in six bits, so that four rows can be added before their bytes are widened.
inline constexpr unsigned row_zero_point = 32;
inline constexpr unsigned row_batch_size = 4;
inline constexpr std::size_t max_width = 128;

/// The units whose weights one vector holds, two to a lane. While rows are summed, `low` has the sums of whole lanes,
/// from which those of the low bytes follow.
struct Block {
  static constexpr std::size_t bytes = sizeof(simd::Lanes);

  WHOM_ALWAYS_INLINE void add_weights(simd::Lanes weights) {
    *this = {simd::add(low, weights), simd::add(high, simd::extract_high_bytes(weights))};
  }

  simd::Lanes low;
  simd::Lanes high;
};

/// Adds from one to `row_batch_size` rows.
WHOM_HOT_INLINE void add_rows(const unsigned char* table, const std::uint32_t* numbers, unsigned count,
                              Slice<Block> sums) {
  static constexpr unsigned char no_row[max_width] = {};
  const std::size_t width = sums.size() * Block::bytes;
  const unsigned char* one = table + numbers[0] * width;
  const unsigned char* two = count > 1 ? table + numbers[1] * width : no_row;
  const unsigned char* three = count > 2 ? table + numbers[2] * width : no_row;
  const unsigned char* four = count > 3 ? table + numbers[3] * width : no_row;
  std::size_t offset = 0;
  WHOM_UNROLL
  for (Block& sum : sums) {
    const simd::Lanes weights = simd::add(simd::add(simd::load(one + offset), simd::load(two + offset)),
                                          simd::add(simd::load(three + offset), simd::load(four + offset)));
    sum.add_weights(weights);
    offset += Block::bytes;
  }
}

/// Applies ReLU to the sums of `rows` rows, less their zero points.
WHOM_HOT_INLINE void rectify_sums(Slice<const Block> sums, unsigned rows, Block* units) {
  const simd::Lanes zero = simd::broadcast(static_cast<std::uint16_t>(row_zero_point * rows));
  WHOM_UNROLL
  for (const Block& sum : sums)
    *units++ = {simd::subtract_saturating(simd::subtract_high_bytes(sum.low, sum.high), zero),
                simd::subtract_saturating(sum.high, zero)};
}

/// For each 16 bytes of a row, `weights` has 16 bits for each of their low bytes, and then for each of their high
/// bytes.
WHOM_HOT_INLINE std::int32_t compute_dot_product(Slice<const Block> units, const unsigned char* weights) {
  constexpr std::size_t half = 16;
  simd::Products products = simd::make_zero_products();
  WHOM_UNROLL
  for (const Block* block = units.begin(); block != units.end(); weights += 2 * half) {
    for (std::size_t offset = 0; offset < half; offset += Block::bytes, ++block) {
      products = simd::add_products(products, block->low, simd::load(weights + offset));
      products = simd::add_products(products, block->high, simd::load(weights + half + offset));
    }
  }
  return simd::sum_products(products);
}

}  // namespace detail::nn
WHOM_END_NAMESPACE
