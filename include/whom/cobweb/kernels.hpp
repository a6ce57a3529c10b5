// The innermost loops, over coded rows and planes of 16-bit counts. Some also have a form for SSE2, which
// gives the same integers. Define WHOM_PORTABLE, in the whole program, to use the portable ones alone.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/layout.hpp"
#include "whom/core/config.hpp"
#include "whom/core/slice.hpp"

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(WHOM_PORTABLE)
#define WHOM_COBWEB_SSE2
#include <emmintrin.h>
#endif

// Keeps a rare path out of the loop that calls it.
#ifdef __GNUC__
#define WHOM_COBWEB_COLD [[gnu::noinline]]
#else
#define WHOM_COBWEB_COLD
#endif

// Inline for speed; but a build for size keeps the function's variables off the stack of its caller's other calls.
#ifdef __OPTIMIZE_SIZE__
#define WHOM_COBWEB_OWN_FRAME WHOM_COBWEB_COLD inline
#else
#define WHOM_COBWEB_OWN_FRAME WHOM_HOT_INLINE
#endif

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

/// Rows are compared in blocks that end with the row, so this many bytes before one must be readable.
inline constexpr std::size_t row_padding_bytes = 16;

WHOM_HOT_INLINE void add_to_plane(unsigned char* plane, std::size_t cell, std::uint32_t amount) {
  store_u16(plane + 2 * cell, static_cast<std::uint16_t>(load_u16(plane + 2 * cell) + amount));
}

WHOM_HOT_INLINE std::uint32_t sum_cells(const unsigned char* plane, Slice<const std::uint16_t> cells) {
  const auto load_count = [&](std::size_t index) {
    return std::uint32_t{load_u16(plane + 2 * std::size_t{cells[index]})};
  };
  std::uint32_t sum = 0;
  std::size_t index = 0;
  for (; index + 4 <= cells.size(); index += 4) {
    sum += load_count(index) + load_count(index + 1) + load_count(index + 2) + load_count(index + 3);
#ifdef __GNUC__
    __asm__("" : "+r"(sum));  // Compilers would emulate a vector gather, which is slower.
#endif
  }
  for (std::size_t rest = cells.size() % 4; rest > 0; --rest) sum += load_count(index++);
  return sum;
}

WHOM_HOT_INLINE void increment_cells(unsigned char* plane, Slice<const std::uint16_t> cells) {
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__) && !defined(__clang__)
#pragma GCC unroll 4
#endif
  for (const std::size_t cell : cells) add_to_plane(plane, cell, 1);
}

#ifndef WHOM_COBWEB_SSE2

/// How many attributes two coded rows have the same value for.
WHOM_HOT_INLINE std::uint32_t count_matches(const Shape& shape, const unsigned char* left, const unsigned char* right) {
  const std::uint64_t low_bits = shape.code_size == 1 ? 0x7F7F7F7F7F7F7F7FU : 0x7FFF7FFF7FFF7FFFU;
  const auto compare_block = [low_bits](std::uint64_t left_block, std::uint64_t right_block) {
    const std::uint64_t differing = left_block ^ right_block;
    const std::uint64_t unequal = ((differing & low_bits) + low_bits) | differing;
    const std::uint64_t present = ((right_block & low_bits) + low_bits) | right_block;
    return (present & ~(unequal | low_bits)) >> 7;
  };
  const std::size_t size = shape.get_row_size();
  const std::size_t head = (size - 1) % 8 + 1;
  std::uint64_t matches = compare_block(load_u64(left + head - 8), load_u64(right + head - 8)) >> (64 - 8 * head);
  for (std::size_t offset = head; offset < size; offset += 8)
    matches += compare_block(load_u64(left + offset), load_u64(right + offset));
  return static_cast<std::uint32_t>(matches * 0x0101010101010101U >> 56);
}

/// The dot product of two planes. It is below 2^31, and each count below 2^15.
WHOM_HOT_INLINE std::uint32_t dot_planes(const Shape& shape, const unsigned char* left, const unsigned char* right) {
  std::uint32_t sum = 0;
  for (std::size_t offset = 0; offset < shape.get_plane_size(); offset += 2)
    sum += std::uint32_t{load_u16(left + offset)} * load_u16(right + offset);
  return sum;
}

WHOM_HOT_INLINE void add_planes(Shape shape, unsigned char* sums, const unsigned char* terms) {
  for (std::size_t cell = 0; cell < shape.cells; ++cell) add_to_plane(sums, cell, load_u16(terms + 2 * cell));
}

#else

// NOLINTBEGIN(portability-simd-intrinsics): the portable forms are above.
WHOM_HOT_INLINE __m128i load_block(const unsigned char* bytes) {
  return _mm_loadu_si128(static_cast<const __m128i*>(static_cast<const void*>(bytes)));
}

WHOM_HOT_INLINE std::uint32_t count_matches(const Shape& shape, const unsigned char* left, const unsigned char* right) {
  const __m128i zero = _mm_setzero_si128();
  const bool is_narrow = shape.code_size == 1;
  const auto compare_block = [&](std::size_t end) {
    const __m128i left_block = load_block(left + end - 16);
    const __m128i right_block = load_block(right + end - 16);
    return is_narrow
               ? _mm_andnot_si128(_mm_cmpeq_epi8(right_block, zero), _mm_cmpeq_epi8(left_block, right_block))
               : _mm_srli_epi16(
                     _mm_andnot_si128(_mm_cmpeq_epi16(right_block, zero), _mm_cmpeq_epi16(left_block, right_block)), 8);
  };
  static constexpr unsigned char last_ones[32] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
                                                  1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
  const std::size_t size = shape.get_row_size();
  const std::size_t head = (size - 1) % 16 + 1;
  __m128i matches = _mm_and_si128(compare_block(head), load_block(last_ones + head));
  for (std::size_t end = head + 16; end <= size; end += 16) matches = _mm_sub_epi8(matches, compare_block(end));
  const __m128i halves = _mm_sad_epu8(matches, zero);
  return static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_add_epi32(halves, _mm_unpackhi_epi64(halves, halves))));
}

WHOM_HOT_INLINE std::uint32_t dot_planes(const Shape& shape, const unsigned char* left, const unsigned char* right) {
  const auto multiply_block = [&](std::size_t offset) {
    return _mm_madd_epi16(load_block(left + offset), load_block(right + offset));
  };
  const std::size_t size = shape.get_plane_size();
  __m128i sums = _mm_setzero_si128();
  std::size_t offset = 0;
  for (; offset + 64 <= size; offset += 64) {
    const __m128i four = _mm_add_epi32(_mm_add_epi32(multiply_block(offset), multiply_block(offset + 16)),
                                       _mm_add_epi32(multiply_block(offset + 32), multiply_block(offset + 48)));
    sums = _mm_add_epi32(sums, four);
  }
  for (; offset < size; offset += 16) sums = _mm_add_epi32(sums, multiply_block(offset));
  sums = _mm_add_epi32(sums, _mm_unpackhi_epi64(sums, sums));
  return static_cast<std::uint32_t>(_mm_cvtsi128_si32(_mm_add_epi32(sums, _mm_srli_epi64(sums, 32))));
}

WHOM_HOT_INLINE void add_planes(Shape shape, unsigned char* sums, const unsigned char* terms) {
  for (std::size_t offset = 0; offset < shape.get_plane_size(); offset += 16) {
    _mm_storeu_si128(static_cast<__m128i*>(static_cast<void*>(sums + offset)),
                     _mm_add_epi16(load_block(sums + offset), load_block(terms + offset)));
  }
}
// NOLINTEND(portability-simd-intrinsics)

#endif

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
