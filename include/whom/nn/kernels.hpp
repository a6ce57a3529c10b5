// The encoder's one per-platform operation: signed 7-bit weights times unsigned bytes, summed exactly.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/bytes.hpp"
#include "whom/nn/encoder_tables.hpp"

// Clang has GCC's vectors, attributes and inline assembly for MSVC targets too, where it does not define __GNUC__.
#if !defined(WHOM_PORTABLE) && (defined(__GNUC__) || defined(__clang__))
#define WHOM_KERNELS_GNU
#if defined(__x86_64__)
#define WHOM_KERNELS_X86
#elif defined(__AARCH64EL__) && (defined(__ARM_FEATURE_DOTPROD) || defined(__linux__))
#define WHOM_KERNELS_ARM
#elif defined(__wasm_simd128__)
#define WHOM_KERNELS_WASM
#endif
#endif

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// One number for each lane.
struct alignas(64) Row {
  std::int32_t values[lane_width];
};
/// A group of unsigned bytes for each lane, the first lowest.
struct alignas(64) PackedRow {
  std::uint32_t values[lane_width];
};

/// Rows of weights from -64 to 63, so that two products fit in 16 bits.
struct KernelWeights {
  const unsigned char* bytes;
  std::size_t output_stride;
  std::size_t lane_count;  ///< Lanes from this one on are padding. A kernel may give them sums of 0.
  /// Bit n is set if the products of run n may overflow the 16-bit halves that `run_fits_16_bits` describes. It is 0
  /// for rows of more than 32 runs.
  std::uint32_t overflowing_runs = 0;

  const unsigned char* get_address(std::size_t output, std::size_t input_group) const {
    return bytes + output * output_stride + input_group * group_size;
  }
};

/// Sets a group of sums, from the weights' first outputs.
using Multiply = void (*)(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups, Row* sums);

struct PortableKernel {
  static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups, Row* sums) {
    for (std::size_t output = 0; output < group_size; ++output) {
      Row sum = {};
      for (std::size_t input = 0; input < groups; ++input)
        add_products(weights.get_address(output, input), inputs[input], sum);
      sums[output] = sum;
    }
  }

 private:
#ifdef WHOM_KERNELS_GNU
  WHOM_ALWAYS_INLINE static void add_products(const unsigned char* weights, const PackedRow& inputs, Row& sum) {
    using Words [[gnu::vector_size(16), gnu::may_alias]] = std::int32_t;
    using Halves [[gnu::vector_size(16)]] = std::int16_t;
    const auto spread = (Halves)(Words{} + static_cast<std::int32_t>(load_u32(weights)));
    const Halves odd = spread >> 8;
    const Halves even = ((spread & 0xFF) ^ 0x80) - 0x80;
    for (std::size_t lane = 0; lane < lane_width; lane += 4) {
      const auto bytes = (Halves) * reinterpret_cast<const Words*>(inputs.values + lane);
      const auto pairs = (Words)((bytes & 0xFF) * even + ((bytes >> 8) & 0xFF) * odd);
      *reinterpret_cast<Words*>(sum.values + lane) += (pairs >> 16) + (((pairs & 0xFFFF) ^ 0x8000) - 0x8000);
    }
  }
#else
  static void add_products(const unsigned char* weights, const PackedRow& inputs, Row& sum) {
    for (std::size_t byte = 0; byte < group_size; ++byte) {
      const std::int32_t weight = (weights[byte] ^ 0x80) - 0x80;
      for (std::size_t lane = 0; lane < lane_width; ++lane) {
        sum.values[lane] += weight * static_cast<std::int32_t>((inputs.values[lane] >> (8 * byte)) & 0xFFU);
      }
    }
  }
#endif
};

#if defined(WHOM_KERNELS_X86) || defined(WHOM_KERNELS_ARM)
// The loops of the kernels with a four-byte dot product, over each one's `Vector` and `add_products`. `Vectors` times
// `group_size` sums stay in registers.
#define WHOM_MULTIPLY_IN_REGISTERS(Vectors)                                                         \
  for (std::size_t first = 0; first < lane_width; first += (Vectors) * sizeof(Vector) / 4) {        \
    Vector kept[group_size][Vectors] = {};                                                          \
    const unsigned char* lookahead = weights.get_address(group_size, 0); /* The next call's. */     \
    const unsigned char* next = weights.bytes;                                                      \
    const std::size_t end = first < weights.lane_count ? groups : 0;                                \
    for (std::size_t input = 0; input < end; ++input, next += group_size) {                         \
      __builtin_prefetch(lookahead + input * group_size * group_size);                              \
      const auto* bytes = reinterpret_cast<const Vector*>(inputs[input].values + first);            \
      _Pragma("GCC unroll 4") for (std::size_t output = 0; output < group_size; ++output) {         \
        const Vector weight = Vector{} + load_u32(next + output * weights.output_stride);           \
        _Pragma("GCC unroll 4") for (std::size_t part = 0; part < (Vectors); ++part) {              \
          kept[output][part] = add_products(kept[output][part], bytes[part], weight);               \
        }                                                                                           \
      }                                                                                             \
    }                                                                                               \
    _Pragma("GCC unroll 16") for (std::size_t index = 0; index < group_size * (Vectors); ++index) { \
      auto* row = reinterpret_cast<Vector*>(sums[index / (Vectors)].values + first);                \
      row[index % (Vectors)] = kept[index / (Vectors)][index % (Vectors)];                          \
    }                                                                                               \
  }
#endif

}  // namespace detail::nn
WHOM_END_NAMESPACE
