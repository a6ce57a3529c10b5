// The kernels for WebAssembly.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/kernels.hpp"

#ifdef WHOM_KERNELS_WASM
#include <wasm_simd128.h>

// A module with an instruction that the runtime lacks does not load, so the relaxed dot product is in a module of its
// own, capi/js/relaxed_kernel.c. The JavaScript package defines WHOM_HOST_KERNEL and supplies these imports.
#ifdef WHOM_HOST_KERNEL
extern "C" {
[[clang::import_module("host"), clang::import_name("has_kernel")]] int whom_host_has_kernel();
[[clang::import_module("host"), clang::import_name("multiply")]] void whom_host_multiply(
    const void* weights, std::size_t output_stride, std::size_t group_stride, std::size_t lane_count,
    const void* inputs, std::size_t group_count, void* sums);
}
#endif

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

struct WasmKernel {
  /// WebAssembly's dot product takes 16-bit numbers, so even and odd bytes go through it apart.
  static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups, Row* sums) {
    for (std::size_t output = 0; output < group_size; ++output) sums[output] = {};
    Widened widened[groups_at_once];
    for (std::size_t first = 0; first < groups; first += groups_at_once) {
      const std::size_t count = groups - first < groups_at_once ? groups - first : groups_at_once;
      for (std::size_t input = 0; input < count; ++input) {
        for (std::size_t output = 0; output < group_size; ++output) {
          const v128_t bytes = wasm_v128_load32_splat(weights.get_address(output, first + input));
          widened[input].even[output] = wasm_i16x8_shr(wasm_i16x8_shl(bytes, 8), 8);
          widened[input].odd[output] = wasm_i16x8_shr(bytes, 8);
        }
      }
      for (std::size_t lane = 0; lane < weights.lane_count; lane += 4)
        add_products(widened, inputs + first, count, lane, sums);
    }
  }

 private:
  static constexpr std::size_t groups_at_once = 32;

  struct Widened {
    v128_t even[group_size];
    v128_t odd[group_size];
  };

  /// One vector of lanes at a time. Two are an eighth slower in V8.
  static void add_products(const Widened* weights, const PackedRow* inputs, std::size_t groups, std::size_t lane,
                           Row* sums) {
    v128_t kept[group_size] = {};
    for (std::size_t input = 0; input < groups; ++input) {
      const v128_t bytes = wasm_v128_load(inputs[input].values + lane);
      const v128_t odd = wasm_u16x8_shr(bytes, 8);
      const v128_t even = wasm_u16x8_shr(wasm_i16x8_shl(bytes, 8), 8);
      for (std::size_t output = 0; output < group_size; ++output) {
        kept[output] += wasm_i32x4_dot_i16x8(even, weights[input].even[output]) +
                        wasm_i32x4_dot_i16x8(odd, weights[input].odd[output]);
      }
    }
    for (std::size_t output = 0; output < group_size; ++output) {
      std::int32_t* sum = sums[output].values + lane;
      wasm_v128_store(sum, wasm_v128_load(sum) + kept[output]);
    }
  }
};

#ifdef WHOM_HOST_KERNEL
struct HostKernel {
  static_assert(lane_width == 64 && group_size == 4, "relaxed_kernel.c assumes these sizes");

  static bool is_available() { return whom_host_has_kernel() != 0; }
  static void multiply(const KernelWeights& weights, const PackedRow* inputs, std::size_t groups, Row* sums) {
    whom_host_multiply(weights.bytes, weights.output_stride, group_size, weights.lane_count, inputs, groups, sums);
  }
};
#endif

}  // namespace detail::nn
WHOM_END_NAMESPACE
#endif
