// The kernels for AArch64. They use inline assembly, since the intrinsics headers are slow to compile.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/kernels.hpp"

#ifdef WHOM_KERNELS_ARM
#ifdef __linux__
#include <sys/auxv.h>
#endif

// Clang's assembler takes its features from the enclosing function; GCC's takes them from an `.arch` directive.
#if defined(__ARM_FEATURE_DOTPROD)
#define WHOM_FOR_DOTPROD
#define WHOM_SDOT "sdot"
#elif defined(__clang__)
#define WHOM_FOR_DOTPROD [[gnu::target("dotprod")]]
#define WHOM_SDOT "sdot"
#else
#define WHOM_FOR_DOTPROD
#define WHOM_SDOT ".arch armv8.2-a+crypto+dotprod\n sdot"
#endif

#if defined(__ARM_FEATURE_MATMUL_INT8)
#define WHOM_FOR_I8MM
#define WHOM_USMMLA "usmmla"
#elif __clang_major__ >= 13 && defined(__linux__)
#define WHOM_FOR_I8MM [[gnu::target("i8mm")]]
#define WHOM_USMMLA "usmmla"
#elif __GNUC__ >= 10 && !defined(__ARM_FEATURE_DOTPROD)
#define WHOM_FOR_I8MM
#define WHOM_USMMLA ".arch armv8.2-a+crypto+dotprod+i8mm\n usmmla"
#elif __GNUC__ >= 10 && defined(__linux__)
// `.arch` could take away features that the rest of the file is compiled for.
#define WHOM_FOR_I8MM
#define WHOM_USMMLA ".arch_extension i8mm\n usmmla"
#endif

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

struct DotKernel {
  using Vector [[gnu::vector_size(16), gnu::may_alias]] = std::uint32_t;

  static bool is_available() {
#ifdef __ARM_FEATURE_DOTPROD
    return true;
#else
    constexpr unsigned long dot_product_bit = 1UL << 20U;
    return (getauxval(AT_HWCAP) & dot_product_bit) != 0;
#endif
  }
  /// The instruction takes signed bytes, so this adds the products of each input less 128.
  WHOM_FOR_DOTPROD [[gnu::always_inline]] static Vector add_products(Vector sum, Vector bytes, Vector weights) {
    asm(WHOM_SDOT " %0.4s, %1.16b, %2.16b" : "+w"(sum) : "w"(bytes ^ 0x80808080U), "w"(weights));
    return sum;
  }
  WHOM_FOR_DOTPROD static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups,
                                        Row* sums) {
    WHOM_MULTIPLY_IN_REGISTERS(4)
    Vector missing = {};
    for (std::size_t input = 0; input < groups; ++input) {
      const auto load_word = [&](std::size_t output) { return load_u32(weights.get_address(output, input)); };
      missing = add_products(missing, Vector{}, Vector{load_word(0), load_word(1), load_word(2), load_word(3)});
    }
    for (std::size_t output = 0; output < group_size; ++output) {
      for (std::int32_t& sum : sums[output].values) sum -= static_cast<std::int32_t>(missing[output]);
    }
  }
};

#ifdef WHOM_USMMLA
/// USMMLA multiplies two lanes of eight unsigned bytes by two outputs' eight weights: twice the products of SDOT.
struct I8mmKernel {
  using Vector [[gnu::vector_size(16), gnu::may_alias]] = std::uint32_t;

  static bool is_available() {
#ifdef __ARM_FEATURE_MATMUL_INT8
    return true;
#else
    constexpr unsigned long i8mm_bit = 1UL << 13U;
    return (getauxval(AT_HWCAP2) & i8mm_bit) != 0;
#endif
  }

  WHOM_FOR_I8MM static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups,
                                     Row* sums) {
    for (std::size_t lane = 0; lane < lane_width; lane += 4 * vector_count) {
      Blocks blocks = {};
      const std::size_t end = lane < weights.lane_count ? groups : 0;
      std::size_t input = 0;
      for (; input + 1 < end; input += 2) {
        const auto load_pair = [&](std::size_t output) {
          return (Vector)Pair{load_u64(weights.get_address(output, input)),
                              load_u64(weights.get_address(output + 1, input))};
        };
        add_products(inputs[input].values + lane, inputs[input + 1].values + lane, {load_pair(0), load_pair(2)},
                     blocks);
      }
      if (input < end) {  // The last group has no partner.
        const auto load_alone = [&](std::size_t output) {
          return Vector{load_u32(weights.get_address(output, input)), 0,
                        load_u32(weights.get_address(output + 1, input)), 0};
        };
        add_products(inputs[input].values + lane, inputs[input].values + lane, {load_alone(0), load_alone(2)}, blocks);
      }
      _Pragma("GCC unroll 8") for (std::size_t index = 0; index < 2 * vector_count; ++index) {
        const Vector low = blocks[index % 2][index / 2][0];
        const Vector high = blocks[index % 2][index / 2][1];
        Row* rows = sums + index % 2 * 2;
        reinterpret_cast<Vector*>(rows[0].values + lane)[index / 2] = Vector{low[0], low[2], high[0], high[2]};
        reinterpret_cast<Vector*>(rows[1].values + lane)[index / 2] = Vector{low[1], low[3], high[1], high[3]};
      }
    }
  }

 private:
  using Pair [[gnu::vector_size(16)]] = std::uint64_t;
  static constexpr std::size_t vector_count = 4;
  /// 2 x 2 blocks of sums, by pair of outputs, by vector of lanes and by pair of lanes.
  using Blocks = Vector[2][vector_count][2];

  WHOM_FOR_I8MM [[gnu::always_inline]] static void add_products(const std::uint32_t* first_group,
                                                                const std::uint32_t* second_group,
                                                                const Vector (&weights)[2], Blocks& blocks) {
    _Pragma("GCC unroll 4") for (std::size_t part = 0; part < vector_count; ++part) {
      const Vector first = reinterpret_cast<const Vector*>(first_group)[part];
      const Vector second = reinterpret_cast<const Vector*>(second_group)[part];
      Vector lane_pairs[2];
      asm("zip1 %0.4s, %1.4s, %2.4s" : "=w"(lane_pairs[0]) : "w"(first), "w"(second));
      asm("zip2 %0.4s, %1.4s, %2.4s" : "=w"(lane_pairs[1]) : "w"(first), "w"(second));
      _Pragma("GCC unroll 4") for (std::size_t index = 0; index < 4; ++index) {
        asm(WHOM_USMMLA " %0.4s, %1.16b, %2.16b"
            : "+w"(blocks[index / 2][part][index % 2])
            : "w"(lane_pairs[index % 2]), "w"(weights[index / 2]));
      }
    }
  }
};
#endif

}  // namespace detail::nn
WHOM_END_NAMESPACE
#endif
