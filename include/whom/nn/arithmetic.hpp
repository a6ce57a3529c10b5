// The encoder's steps between matrix products. They use only integers, so every platform agrees, and are plain loops
// over the lanes, which the compiler turns into whatever vectors the caller has.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/kernels.hpp"

// Runs the next statement for each `lane`, and tells GCC that no two lanes overlap.
#if defined(__GNUC__) && !defined(__clang__)
#define WHOM_EACH_LANE _Pragma("GCC ivdep") for (std::size_t lane = 0; lane < lane_width; ++lane)
#else
#define WHOM_EACH_LANE for (std::size_t lane = 0; lane < lane_width; ++lane)
#endif

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// The right shift after each kind of `Scale`. Hidden states are in units of 1/512, and GELU works in units of 1/1024.
namespace output_shift {
inline constexpr int to_bytes = 16;
inline constexpr int attention = 18;
inline constexpr int residual = 13;
inline constexpr int inner = 14;
inline constexpr int norm = 12;
inline constexpr int pointer = 14;
}  // namespace output_shift

/// The largest magnitude of a key or a value.
inline constexpr std::int32_t max_weight = 63;

WHOM_ALWAYS_INLINE std::int32_t min_i32(std::int32_t one, std::int32_t other) { return one < other ? one : other; }
WHOM_ALWAYS_INLINE std::int32_t max_i32(std::int32_t one, std::int32_t other) { return one > other ? one : other; }
WHOM_ALWAYS_INLINE std::int32_t clamp_i32(std::int32_t value, std::int32_t min_value, std::int32_t max_value) {
  return min_i32(max_i32(value, min_value), max_value);
}
WHOM_ALWAYS_INLINE std::int32_t saturate_to_byte(std::int32_t value) { return clamp_i32(value, 0, 255); }
WHOM_ALWAYS_INLINE std::int32_t saturate_to_weight(std::int32_t value) {
  return clamp_i32(value, -max_weight, max_weight);
}

/// Packs the low bytes of a group of rows.
WHOM_ALWAYS_INLINE void pack_rows(const Row* rows, PackedRow& packed) {
  WHOM_EACH_LANE {
    const auto get_byte = [&](std::size_t row) {
      return (static_cast<std::uint32_t>(rows[row].values[lane]) & 255U) << (8 * row);
    };
    packed.values[lane] = get_byte(0) | get_byte(1) | get_byte(2) | get_byte(3);
  }
}

/// Quantises a group of rows as the inputs of `matrix`, from index `input` on.
WHOM_ALWAYS_INLINE void quantise_rows(const Row* rows, const Matrix& matrix, std::size_t input, PackedRow* packed) {
  const Scales& all = matrix.to_bytes;
  const Scale scales[group_size] = {all[input], all[input + 1], all[input + 2], all[input + 3]};
  std::uint32_t* words = packed[input / group_size].values;
  WHOM_EACH_LANE {
    const auto get_byte = [&](std::size_t row) {
      return static_cast<std::uint32_t>(
          saturate_to_byte(scales[row](rows[row].values[lane]) >> output_shift::to_bytes));
    };
    words[lane] = get_byte(0) | get_byte(1) << 8U | get_byte(2) << 16U | get_byte(3) << 24U;
  }
}

/// Accurate to 0.005. GELU is ReLU minus a correction, which is near 0.55 t (1 - t / 3.7)^4 at a distance t from 0.
WHOM_ALWAYS_INLINE std::int32_t apply_gelu(std::int32_t value) {
  constexpr std::int32_t correction_limit = 3789;
  const std::int32_t distance = min_i32(value < 0 ? -value : value, correction_limit);
  const std::int32_t square = (correction_limit - distance) * (correction_limit - distance) >> 10;
  return max_i32(value, 0) - (distance * (square * square >> 14) * 3 >> 16);
}

/// 255 * 2^(-`exponent` / 256).
WHOM_ALWAYS_INLINE std::int32_t compute_negative_exp2(std::int32_t exponent) {
  const std::int32_t fraction = exponent & 255;
  return (((255 * 256 - (fraction * (43860 - 44 * fraction) >> 8)) >> (exponent >> 8)) + 128) >> 8;
}

inline std::uint32_t compute_square_root(std::uint64_t square) {
  std::uint32_t root = 0;
  for (std::uint32_t bit = 1U << 25U; bit != 0; bit >>= 1U) {
    root |= std::uint64_t{root | bit} * (root | bit) <= square ? bit : 0;
  }
  return root;
}

/// Layer normalisation. No value may need more than 21 bits.
WHOM_ALWAYS_INLINE void apply_layer_norm(Row* rows, std::size_t count, Scales scales) {
  Row mean = {};
  std::int64_t squares[lane_width] = {};
  for (std::size_t row = 0; row < count; ++row) {
    WHOM_EACH_LANE {
      mean.values[lane] += rows[row].values[lane];
      squares[lane] += std::int64_t{rows[row].values[lane]} * rows[row].values[lane];
    }
  }
  const auto size = static_cast<std::int32_t>(count);
  Row inverse;
  for (std::size_t lane = 0; lane < lane_width; ++lane) {
    const std::int64_t deviation = squares[lane] * size - std::int64_t{mean.values[lane]} * mean.values[lane];
    const std::uint32_t sixteen_deviations =
        compute_square_root(static_cast<std::uint64_t>(deviation / size * 256 / size));
    inverse.values[lane] = static_cast<std::int32_t>((1U << 30U) / (sixteen_deviations + 1));
    mean.values[lane] /= size;
  }
  for (std::size_t row = 0; row < count; ++row) {
    const Scale scale = scales[row];
    WHOM_EACH_LANE {
      const Scale standardise{static_cast<std::uint32_t>(inverse.values[lane]), 1U << 15U};
      rows[row].values[lane] =
          scale(standardise(rows[row].values[lane] - mean.values[lane]) >> 16) >> output_shift::norm;
    }
  }
}

}  // namespace detail::nn
WHOM_END_NAMESPACE
