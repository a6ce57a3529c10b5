/* The encoder's matrix product with WebAssembly's relaxed dot product, as a module of its own that shares whom.wasm's
 * memory. It has no stack and no data. The operands are those of `Multiply` in include/whom/nn/kernels.hpp.
 *
 * Whether the instruction reads its second operand as signed or as unsigned is fixed for each runtime, so there is a
 * variant for each. src/kernel.js tests which one is exact. */
#include <stddef.h>
#include <stdint.h>
#include <wasm_simd128.h>

enum { lanes = 64, group = 4, vector_size = 16, row_size = 4 * lanes };

#define ADD_PRODUCTS wasm_i32x4_relaxed_dot_i8x16_i7x16_add

/* Two vectors of lanes at a time make eight sums, which fit the 16 registers of x86-64. */
__attribute__((always_inline)) static inline void multiply(const uint8_t* weights, size_t output_stride,
                                                           size_t group_stride, size_t lane_count,
                                                           const uint8_t* inputs, size_t group_count, uint8_t* sums,
                                                           int is_signed) {
  const v128_t zero = wasm_i32x4_const_splat(0);
  const v128_t sign_bits = wasm_u8x16_const_splat(0x80);
  /* A signed operand is the input less 128, so each sum starts at 128 times the sum of its weights. */
  v128_t initial[group] = {zero, zero, zero, zero};
#pragma unroll
  for (size_t output = 0; output < group; ++output) {
    for (size_t input = 0; is_signed && input < group_count; ++input) {
      const v128_t weight = wasm_v128_load32_splat(weights + output * output_stride + input * group_stride);
      initial[output] = ADD_PRODUCTS(weight, sign_bits, initial[output]);
    }
    initial[output] = wasm_i32x4_neg(initial[output]);
  }
#pragma nounroll
  for (size_t offset = 0; offset < row_size; offset += 2 * vector_size) {
    v128_t low[group] = {initial[0], initial[1], initial[2], initial[3]};
    v128_t high[group] = {initial[0], initial[1], initial[2], initial[3]};
    const uint8_t* next = weights;
    const uint8_t* end = inputs + offset + (offset < 4 * lane_count ? group_count * row_size : 0);
#pragma nounroll
    for (const uint8_t* row = inputs + offset; row != end; row += row_size, next += group_stride) {
      const v128_t low_inputs = wasm_v128_load(row) ^ (is_signed ? sign_bits : zero);
      const v128_t high_inputs = wasm_v128_load(row + vector_size) ^ (is_signed ? sign_bits : zero);
#pragma unroll
      for (size_t output = 0; output < group; ++output) {
        const v128_t weight = wasm_v128_load32_splat(next + output * output_stride);
        low[output] = ADD_PRODUCTS(weight, low_inputs, low[output]);
        high[output] = ADD_PRODUCTS(weight, high_inputs, high[output]);
      }
    }
#pragma unroll
    for (size_t output = 0; output < group; ++output) {
      wasm_v128_store(sums + output * row_size + offset, low[output]);
      wasm_v128_store(sums + output * row_size + offset + vector_size, high[output]);
    }
  }
}

#define DEFINE_VARIANT(name, is_signed)                                                                            \
  __attribute__((export_name(#name))) void name(const uint8_t* weights, size_t output_stride, size_t group_stride, \
                                                size_t lane_count, const uint8_t* inputs, size_t group_count,      \
                                                uint8_t* sums) {                                                   \
    multiply(weights, output_stride, group_stride, lane_count, inputs, group_count, sums, is_signed);              \
  }

DEFINE_VARIANT(multiply_unsigned, 0)
DEFINE_VARIANT(multiply_signed, 1)
