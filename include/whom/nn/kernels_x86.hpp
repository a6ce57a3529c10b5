// The kernels for x86-64. They use inline assembly, since the intrinsics headers are slow to compile.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/kernels.hpp"

#ifdef WHOM_KERNELS_X86
// In these versions of Clang, 512-bit registers are a feature of their own.
#if defined(__clang__) && __clang_major__ >= 18 && __clang_major__ <= 20
#define WHOM_FOR_VNNI gnu::target("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni,evex512")
#else
#define WHOM_FOR_VNNI gnu::target("avx512f,avx512bw,avx512dq,avx512vl,avx512vnni")
#endif
#define WHOM_FOR_AVX2 gnu::target("avx2")
// Older toolchains cannot assemble AVX-VNNI.
#if (defined(__clang__) && __clang_major__ >= 13) || (defined(__GNUC__) && __GNUC__ >= 11)
#define WHOM_KERNELS_AVX_VNNI
#endif

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// What both the processor and the operating system support.
struct X86Features {
  bool has_avx2 = false;
  bool has_avx_vnni = false;
  bool has_avx512_vnni = false;
};

/// It uses CPUID, since `__builtin_cpu_supports` needs a runtime that MSVC targets do not link.
inline X86Features detect_x86_features() {
  struct Registers {
    std::uint32_t eax, ebx, ecx, edx;
  };
  const auto query_cpuid = [](std::uint32_t leaf, std::uint32_t subleaf) {
    Registers result{leaf, 0, subleaf, 0};
    asm volatile("cpuid" : "+a"(result.eax), "=b"(result.ebx), "+c"(result.ecx), "=d"(result.edx));
    return result;
  };
  const auto has_bits = [](std::uint32_t value, std::uint32_t mask) { return (value & mask) == mask; };
  constexpr std::uint32_t osxsave_and_avx = 3U << 27U;
  constexpr std::uint32_t avx2 = 1U << 5U;
  constexpr std::uint32_t avx_vnni = 1U << 4U;
  constexpr std::uint32_t avx512_f_dq_bw_vl = 3U << 16U | 3U << 30U;
  constexpr std::uint32_t avx512_vnni = 1U << 11U;
  constexpr std::uint32_t ymm_state = 0x06;
  constexpr std::uint32_t zmm_state = 0xE6;

  if (query_cpuid(0, 0).eax < 7 || !has_bits(query_cpuid(1, 0).ecx, osxsave_and_avx)) return {};
  std::uint32_t saved_state = 0;
  asm volatile("xgetbv" : "=a"(saved_state) : "c"(0) : "edx");
  const Registers extended = query_cpuid(7, 0);
  if (!has_bits(saved_state, ymm_state) || !has_bits(extended.ebx, avx2)) return {};
  return {true, extended.eax >= 1 && has_bits(query_cpuid(7, 1).eax, avx_vnni),
          has_bits(saved_state, zmm_state) && has_bits(extended.ebx, avx512_f_dq_bw_vl) &&
              has_bits(extended.ecx, avx512_vnni)};
}

struct VnniKernel {
  using Vector [[gnu::vector_size(64), gnu::may_alias]] = std::uint32_t;

  [[WHOM_FOR_VNNI, gnu::always_inline]] static Vector add_products(Vector sum, Vector bytes, Vector weights) {
    asm("vpdpbusd {%2, %1, %0|%0, %1, %2}" : "+v"(sum) : "v"(bytes), "v"(weights));
    return sum;
  }
  [[WHOM_FOR_VNNI]] static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups,
                                         Row* sums) {
    WHOM_MULTIPLY_IN_REGISTERS(4)
  }
};

#ifdef WHOM_KERNELS_AVX_VNNI
/// The same instruction on 256 bits, for processors without AVX-512.
struct AvxVnniKernel {
  using Vector [[gnu::vector_size(32), gnu::may_alias]] = std::uint32_t;

  [[WHOM_FOR_AVX2, gnu::always_inline]] static Vector add_products(Vector sum, Vector bytes, Vector weights) {
    asm("%{vex%} vpdpbusd {%2, %1, %0|%0, %1, %2}" : "+x"(sum) : "x"(bytes), "x"(weights));
    return sum;
  }
  [[WHOM_FOR_AVX2]] static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups,
                                         Row* sums) {
    WHOM_MULTIPLY_IN_REGISTERS(2)
  }
};
#endif

struct Avx2Kernel {
  using Vector [[gnu::vector_size(32), gnu::may_alias]] = std::uint32_t;

  /// Widening to 32 bits costs as much as multiplying, so it is done once for each run that cannot overflow.
  [[WHOM_FOR_AVX2]] static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups,
                                         Row* sums) {
    weights.overflowing_runs == 0 ? multiply_whole_runs<false>(weights, inputs, groups, sums)
                                  : multiply_whole_runs<true>(weights, inputs, groups, sums);
    const std::size_t whole_run_count = groups / groups_per_run;
    for (std::uint32_t runs = weights.overflowing_runs; runs != 0; runs &= runs - 1) {
      const auto run = static_cast<std::size_t>(__builtin_ctz(runs));
      if (run < whole_run_count) add_single_groups(weights, inputs, run * groups_per_run, groups_per_run, sums);
    }
    if (groups % groups_per_run != 0)
      add_single_groups(weights, inputs, whole_run_count * groups_per_run, groups % groups_per_run, sums);
  }

 private:
  using Halves [[gnu::vector_size(32)]] = std::uint16_t;
  /// A strip is the lanes of this many vectors, which is as many as the registers can sum for a group of outputs.
  static constexpr std::size_t parts = 2;
  static constexpr std::size_t strip_lanes = parts * sizeof(Vector) / 4;
  static constexpr std::size_t sum_count = group_size * parts;
  static constexpr std::size_t kept_count = 4;

  [[WHOM_FOR_AVX2, gnu::always_inline]] static Halves multiply_pairs(Vector bytes, Vector weights) {
    Halves products;
    asm volatile("vpmaddubsw {%2, %1, %0|%0, %1, %2}" : "=x"(products) : "x"(bytes), "x"(weights));
    return products;
  }
  [[WHOM_FOR_AVX2, gnu::always_inline]] static Vector widen_halves(Halves halves) {
    static constexpr Halves ones = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    Vector sums;
    asm volatile("vpmaddwd {%2, %1, %0|%0, %1, %2}" : "=x"(sums) : "x"(halves), "m"(ones));
    return sums;
  }

  /// Sets `sums` without the overflowing runs and a last partial one.
  template <bool HasOverflowingRuns>
  [[WHOM_FOR_AVX2, gnu::always_inline]] static void multiply_whole_runs(const KernelWeights& weights,
                                                                        const PackedRow* inputs, std::size_t groups,
                                                                        Row* sums) {
    const KernelWeights own = weights;  // The stores to `sums` may alias the original.
    const unsigned char* rows[group_size] = {own.get_address(0, 0), own.get_address(1, 0), own.get_address(2, 0),
                                             own.get_address(3, 0)};
    // Otherwise GCC recomputes each row's address from the first.
    asm("" : "+r"(rows[1]), "+r"(rows[2]), "+r"(rows[3]));
    for (std::size_t strip = 0; strip < lane_width / strip_lanes; ++strip) {
      const std::size_t lane = strip * strip_lanes;
      const auto get_sum = [&](std::size_t index) -> Vector& {
        return reinterpret_cast<Vector*>(sums[index / parts].values + lane)[index % parts];
      };
      // The registers hold all the 16-bit sums and these. The other 32-bit sums stay in `sums`.
      Vector kept[kept_count] = {};
      _Pragma("GCC unroll 8") for (std::size_t index = kept_count; index < sum_count; ++index) get_sum(index) =
          Vector{};
      const unsigned char* lookahead = own.get_address(group_size + strip, 0);  // One of the next call's rows.
      const auto* words = reinterpret_cast<const std::uint32_t*>(inputs) + lane;
      const std::size_t end = lane < own.lane_count ? groups / groups_per_run * run_bytes : 0;
      for (std::size_t offset = 0; offset < end; offset += run_bytes, words += groups_per_run * lane_width) {
        // Otherwise Clang keeps an induction variable for each address, and spills them.
        asm("" : "+r"(offset), "+r"(words));
        if (HasOverflowingRuns && (own.overflowing_runs >> offset / run_bytes & 1U) != 0) continue;
        __builtin_prefetch(lookahead + offset);
        Halves halves[sum_count];
        multiply_run(rows, offset, words, halves);
        _Pragma("GCC unroll 8") for (std::size_t index = 0; index < sum_count; ++index) {
          if (index < kept_count) kept[index] += widen_halves(halves[index]);
          if (index >= kept_count) get_sum(index) += widen_halves(halves[index]);
        }
      }
      _Pragma("GCC unroll 8") for (std::size_t index = 0; index < kept_count; ++index) get_sum(index) = kept[index];
    }
  }

  /// Every register is in use, so the statements are volatile: a compiler that reordered them would spill.
  [[WHOM_FOR_AVX2, gnu::always_inline]] static void multiply_run(const unsigned char* const (&rows)[group_size],
                                                                 std::size_t offset, const std::uint32_t* words,
                                                                 Halves (&halves)[sum_count]) {
    using Word [[gnu::may_alias, gnu::aligned(1)]] = std::uint32_t;
    _Pragma("GCC unroll 4") for (std::size_t input = 0; input < groups_per_run; ++input) {
      const auto* bytes = reinterpret_cast<const volatile Vector*>(words + input * lane_width);
      const Vector first = bytes[0];
      const Vector second = bytes[1];
      _Pragma("GCC unroll 4") for (std::size_t output = 0; output < group_size; ++output) {
        Vector weight;
        asm volatile("vpbroadcastd {%1, %0|%0, %1}"
                     : "=x"(weight)
                     : "m"(*reinterpret_cast<const Word*>(rows[output] + offset + input * group_size)));
        add_pair_products(halves[output * parts], first, weight, input == 0);
        add_pair_products(halves[output * parts + 1], second, weight, input == 0);
      }
    }
  }

  [[WHOM_FOR_AVX2, gnu::always_inline]] static void add_pair_products(Halves& sum, Vector bytes, Vector weights,
                                                                      bool is_first) {
    const Halves products = multiply_pairs(bytes, weights);
    if (is_first) sum = products;
    if (!is_first) asm volatile("vpaddw {%1, %0, %0|%0, %0, %1}" : "+x"(sum) : "x"(products));
  }

  /// Adds `count` groups from `first` to `sums`, and widens each one's products.
  [[WHOM_FOR_AVX2, gnu::noinline]] static void add_single_groups(const KernelWeights& weights, const PackedRow* inputs,
                                                                 std::size_t first, std::size_t count, Row* sums) {
    constexpr std::size_t vector_count = sizeof(Row) / sizeof(Vector);
    for (std::size_t output = 0; output < group_size; ++output) {
      auto* row = reinterpret_cast<Vector*>(sums[output].values);
      Vector kept[vector_count];
      _Pragma("GCC unroll 8") for (std::size_t part = 0; part < vector_count; ++part) kept[part] = row[part];
      for (std::size_t input = first; input < first + count; ++input) {
        const Vector weight = Vector{} + load_u32(weights.get_address(output, input));
        const auto* bytes = reinterpret_cast<const Vector*>(inputs[input].values);
        _Pragma("GCC unroll 8") for (std::size_t part = 0; part < vector_count; ++part) {
          kept[part] += widen_halves(multiply_pairs(bytes[part], weight));
        }
      }
      _Pragma("GCC unroll 8") for (std::size_t part = 0; part < vector_count; ++part) row[part] = kept[part];
    }
  }
};

}  // namespace detail::nn
WHOM_END_NAMESPACE
#endif
