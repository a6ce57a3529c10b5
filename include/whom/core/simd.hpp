// The SIMD operations that the stages use. Each has an SSE2, a NEON, a WebAssembly and a portable implementation, with
// identical results. WHOM_PORTABLE selects the last.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/bytes.hpp"

#if !defined(WHOM_PORTABLE) && (defined(__SSE2__) || defined(_M_X64))
#define WHOM_LANES_SSE2
#include <emmintrin.h>
#elif !defined(WHOM_PORTABLE) && defined(__aarch64__) && defined(__AARCH64EL__)
#define WHOM_LANES_NEON
#include <arm_neon.h>
#elif !defined(WHOM_PORTABLE) && defined(__wasm_simd128__)
#define WHOM_LANES_WASM
#include <wasm_simd128.h>
#endif

WHOM_BEGIN_NAMESPACE
namespace detail::simd {

/// The index of the lowest set bit. `bits` is not zero.
inline unsigned find_lowest_bit(std::uint64_t bits) {
#if defined(__GNUC__)
  return static_cast<unsigned>(__builtin_ctzll(bits));
#else
  unsigned index = 0;
  while (((bits >> index) & 1U) == 0) ++index;
  return index;
#endif
}

/// The index of the highest set bit. `bits` is not zero.
inline unsigned find_highest_bit(std::uint32_t bits) {
#if defined(__GNUC__)
  return 31U ^ static_cast<unsigned>(__builtin_clz(bits));
#else
  unsigned index = 0;
  while ((bits >>= 1U) != 0) ++index;
  return index;
#endif
}

// `Lanes` is a vector of 16-bit integers, loaded from little-endian bytes. `Products` accumulates signed products.
// `find_lane` returns the index of `value` among eight such integers in memory, or 8. `match_lanes` sets bit n if the
// nth of sixteen equals `value`.
// NOLINTBEGIN(portability-simd-intrinsics)
#if defined(WHOM_LANES_SSE2)

using Lanes = __m128i;
using Products = __m128i;
inline Lanes load(const void* bytes) { return _mm_loadu_si128(static_cast<const __m128i*>(bytes)); }
inline void store(void* bytes, Lanes lanes) { _mm_storeu_si128(static_cast<__m128i*>(bytes), lanes); }
inline Lanes broadcast(std::uint16_t value) { return _mm_set1_epi16(static_cast<std::int16_t>(value)); }
inline Lanes add(Lanes left, Lanes right) { return _mm_add_epi16(left, right); }
inline Lanes extract_high_bytes(Lanes lanes) { return _mm_srli_epi16(lanes, 8); }
inline Lanes subtract_high_bytes(Lanes lanes, Lanes high) { return _mm_sub_epi16(lanes, _mm_slli_epi16(high, 8)); }
inline Lanes subtract_saturating(Lanes lanes, Lanes floor) { return _mm_subs_epu16(lanes, floor); }
inline Products make_zero_products() { return _mm_setzero_si128(); }
inline Products add_products(Products sum, Lanes left, Lanes right) {
  return _mm_add_epi32(sum, _mm_madd_epi16(left, right));
}
inline std::int32_t sum_products(Products sum) {
  sum = _mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0x4E));
  return _mm_cvtsi128_si32(_mm_add_epi32(sum, _mm_shuffle_epi32(sum, 0xB1)));
}
inline unsigned find_lane(const void* values, std::uint16_t value) {
  return find_lowest_bit(static_cast<unsigned>(_mm_movemask_epi8(_mm_cmpeq_epi16(load(values), broadcast(value)))) |
                         0x10000U) /
         2;
}
inline unsigned match_lanes(const std::uint16_t* values, std::uint16_t value) {
  const Lanes expected = broadcast(value);
  return static_cast<unsigned>(_mm_movemask_epi8(
      _mm_packs_epi16(_mm_cmpeq_epi16(load(values), expected), _mm_cmpeq_epi16(load(values + 8), expected))));
}
inline unsigned count_leading_letters(const char* text) {
  const Lanes shifted = _mm_add_epi8(_mm_or_si128(load(text), _mm_set1_epi8(0x20)), _mm_set1_epi8(128 - 'a'));
  return find_lowest_bit(~static_cast<unsigned>(_mm_movemask_epi8(_mm_cmplt_epi8(shifted, _mm_set1_epi8(26 - 128)))));
}

#elif defined(WHOM_LANES_NEON)

using Lanes = uint16x8_t;
using Products = int32x4_t;
inline Lanes load(const void* bytes) { return vreinterpretq_u16_u8(vld1q_u8(static_cast<const std::uint8_t*>(bytes))); }
inline void store(void* bytes, Lanes lanes) {
  vst1q_u8(static_cast<std::uint8_t*>(bytes), vreinterpretq_u8_u16(lanes));
}
inline Lanes broadcast(std::uint16_t value) { return vdupq_n_u16(value); }
inline Lanes add(Lanes left, Lanes right) { return vaddq_u16(left, right); }
inline Lanes extract_high_bytes(Lanes lanes) { return vshrq_n_u16(lanes, 8); }
inline Lanes subtract_high_bytes(Lanes lanes, Lanes high) { return vsubq_u16(lanes, vshlq_n_u16(high, 8)); }
inline Lanes subtract_saturating(Lanes lanes, Lanes floor) { return vqsubq_u16(lanes, floor); }
inline Products make_zero_products() { return vdupq_n_s32(0); }
inline Products add_products(Products sum, Lanes left, Lanes right) {
  const int16x8_t first = vreinterpretq_s16_u16(left);
  const int16x8_t second = vreinterpretq_s16_u16(right);
  return vmlal_high_s16(vmlal_s16(sum, vget_low_s16(first), vget_low_s16(second)), first, second);
}
inline std::int32_t sum_products(Products sum) { return vaddvq_s32(sum); }
inline unsigned find_first_set_byte(Lanes mask) {
  const std::uint64_t nibbles = vget_lane_u64(vreinterpret_u64_u8(vshrn_n_u16(mask, 4)), 0);
  return nibbles == 0 ? 16 : find_lowest_bit(nibbles) / 4;
}
inline unsigned find_lane(const void* values, std::uint16_t value) {
  return find_first_set_byte(vceqq_u16(load(values), broadcast(value))) / 2;
}
inline unsigned count_leading_letters(const char* text) {
  const uint8x16_t index = vsubq_u8(vorrq_u8(vreinterpretq_u8_u16(load(text)), vdupq_n_u8(0x20)), vdupq_n_u8('a'));
  return find_first_set_byte(vreinterpretq_u16_u8(vcgeq_u8(index, vdupq_n_u8(26))));
}

#elif defined(WHOM_LANES_WASM)

using Lanes = v128_t;
using Products = v128_t;
inline Lanes load(const void* bytes) { return wasm_v128_load(bytes); }
inline void store(void* bytes, Lanes lanes) { wasm_v128_store(bytes, lanes); }
inline Lanes broadcast(std::uint16_t value) { return wasm_u16x8_splat(value); }
inline Lanes add(Lanes left, Lanes right) { return wasm_i16x8_add(left, right); }
inline Lanes extract_high_bytes(Lanes lanes) { return wasm_u16x8_shr(lanes, 8); }
inline Lanes subtract_high_bytes(Lanes lanes, Lanes high) { return wasm_i16x8_sub(lanes, wasm_i16x8_shl(high, 8)); }
inline Lanes subtract_saturating(Lanes lanes, Lanes floor) { return wasm_u16x8_sub_sat(lanes, floor); }
inline Products make_zero_products() { return wasm_i32x4_splat(0); }
inline Products add_products(Products sum, Lanes left, Lanes right) {
  return wasm_i32x4_add(sum, wasm_i32x4_dot_i16x8(left, right));
}
inline std::int32_t sum_products(Products sum) {
  sum = wasm_i32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 2, 3, 0, 1));
  return wasm_i32x4_extract_lane(wasm_i32x4_add(sum, wasm_i32x4_shuffle(sum, sum, 1, 0, 3, 2)), 0);
}
inline unsigned find_lane(const void* values, std::uint16_t value) {
  return find_lowest_bit(wasm_i16x8_bitmask(wasm_i16x8_eq(load(values), broadcast(value))) | 0x100U);
}
inline unsigned count_leading_letters(const char* text) {
  const Lanes index = wasm_i8x16_sub(wasm_v128_or(load(text), wasm_i8x16_splat(0x20)), wasm_i8x16_splat('a'));
  return find_lowest_bit(wasm_i8x16_bitmask(wasm_u8x16_ge(index, wasm_i8x16_splat(26))) | 0x10000U);
}

#else

// Two lanes to a word, which suits 32-bit microcontrollers. A carry out of the low lane is left in the high one, and
// `subtract_high_bytes` takes it out again.
using Lanes = std::uint32_t;
using Products = std::uint32_t;

WHOM_ALWAYS_INLINE Lanes load(const void* bytes) { return load_u32(static_cast<const unsigned char*>(bytes)); }
WHOM_ALWAYS_INLINE void store(void* bytes, Lanes lanes) { store_u32(static_cast<unsigned char*>(bytes), lanes); }
WHOM_ALWAYS_INLINE Lanes broadcast(std::uint16_t value) { return value * 0x10001U; }
WHOM_ALWAYS_INLINE Lanes add(Lanes left, Lanes right) { return left + right; }
WHOM_ALWAYS_INLINE Lanes extract_high_bytes(Lanes lanes) { return lanes >> 8U & 0x00FF00FFU; }
WHOM_ALWAYS_INLINE Lanes subtract_high_bytes(Lanes lanes, Lanes high) { return lanes - (high << 8U); }
/// For numbers below 32768.
WHOM_ALWAYS_INLINE Lanes subtract_saturating(Lanes lanes, Lanes floor) {
  constexpr Lanes top_bits = 0x80008000U;
  const Lanes difference = (lanes | top_bits) - floor;
  const Lanes not_below = difference & top_bits;
  return difference & (not_below - (not_below >> 15U));
}
WHOM_ALWAYS_INLINE Products make_zero_products() { return 0; }
WHOM_ALWAYS_INLINE Products add_products(Products sum, Lanes left, Lanes right) {
  sum += static_cast<Products>(std::int32_t{static_cast<std::int16_t>(left)} * static_cast<std::int16_t>(right));
  return sum + static_cast<Products>(std::int32_t{static_cast<std::int16_t>(left >> 16U)} *
                                     static_cast<std::int16_t>(right >> 16U));
}
WHOM_ALWAYS_INLINE std::int32_t sum_products(Products sum) { return static_cast<std::int32_t>(sum); }
inline unsigned find_lane(const void* values, std::uint16_t value) {
  unsigned index = 0;
  while (index < 8 && load_u16(static_cast<const unsigned char*>(values) + std::size_t{2} * index) != value) ++index;
  return index;
}
inline unsigned count_leading_letters(const char* text) {
  unsigned count = 0;
  while (count < 16 && static_cast<unsigned char>((text[count] | 0x20) - 'a') < 26) ++count;
  return count;
}

#endif

#ifndef WHOM_LANES_SSE2
inline unsigned match_lanes(const std::uint16_t* values, std::uint16_t value) {
  unsigned bits = 0;
  for (unsigned index = 0; index < 16; ++index) bits |= (values[index] == value ? 1U : 0U) << index;
  return bits;
}
#endif

/// Forces `lanes` to be computed here. GCC would otherwise defer a long sum until its terms spill from registers.
WHOM_ALWAYS_INLINE void force_evaluation([[maybe_unused]] Lanes& lanes) {
#if defined(WHOM_LANES_SSE2) && defined(__GNUC__) && !defined(__clang__)
  __asm__("" : "+x"(lanes));
#endif
}
// NOLINTEND(portability-simd-intrinsics)

}  // namespace detail::simd
WHOM_END_NAMESPACE
