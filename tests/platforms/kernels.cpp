// Compares each kernel of this processor with plain arithmetic, and prints its name. It needs no model and no C++
// runtime, so that it is fast to build and to emulate.
#include <cstddef>
#include <cstdint>

#include "board.h"
#include "whom/nn/kernels_arm.hpp"
#include "whom/nn/kernels_x86.hpp"

namespace {

namespace nn = whom::detail::nn;
using nn::group_size;

constexpr std::size_t max_group_count = 36;
unsigned char
    weight_bytes[4 * group_size * max_group_count * group_size];  // Kernels prefetch past the rows that they read.
nn::PackedRow inputs[max_group_count];

/// A third of the values are the extremes. Only the runs that `weights` marks as overflowing get large weights.
void fill_operands(const nn::KernelWeights& weights) {
  std::uint32_t state = 1;
  const auto generate_value = [&](int min_value, int max_value) {
    state = state * 1664525U + 1013904223U;
    const int value = min_value + static_cast<int>(state >> 8U & 0xFFFFU) % (max_value - min_value + 1);
    const std::uint32_t choice = (state >> 24U) % 6;
    return static_cast<unsigned char>(choice == 0 ? min_value : choice == 1 ? max_value : value);
  };
  for (std::size_t index = 0; index < sizeof weight_bytes; ++index) {
    const std::size_t run = index % weights.output_stride / nn::run_bytes;
    const int max_weight = (weights.overflowing_runs >> run & 1U) != 0 ? 63 : 15;
    weight_bytes[index] = generate_value(-max_weight - 1, max_weight);
  }
  for (nn::PackedRow& row : inputs) {
    for (std::uint32_t& word : row.values) {
      for (std::size_t byte = 0; byte < group_size; ++byte) word = word << 8U | generate_value(0, 255);
    }
  }
}

bool is_exact(nn::Multiply multiply, const nn::KernelWeights& weights, std::size_t group_count) {
  fill_operands(weights);
  nn::Row sums[group_size];
  multiply(weights, inputs, group_count, sums);
  for (std::size_t output = 0; output < group_size; ++output) {
    for (std::size_t lane = 0; lane < weights.lane_count; ++lane) {
      std::int32_t expected = 0;
      for (std::size_t index = 0; index < group_count * group_size; ++index) {
        const auto input =
            static_cast<std::int32_t>(inputs[index / group_size].values[lane] >> (index % group_size * 8) & 255U);
        expected +=
            input * static_cast<std::int8_t>(weights.get_address(output, index / group_size)[index % group_size]);
      }
      if (sums[output].values[lane] != expected) return false;
    }
  }
  return true;
}

/// The three layouts are those of a stored matrix, of attention's values and of its keys.
template <std::size_t NameSize>
bool check_kernel(const char (&name)[NameSize], nn::Multiply multiply) {
  board_write(name, NameSize - 1);
  constexpr std::size_t row_size = max_group_count * group_size;
  constexpr std::uint32_t overflowing_runs[] = {0, 0b0101, 0b1010, 0b1111};
  bool has_passed = true;
  for (std::size_t lane_count = group_size; lane_count <= nn::lane_width; lane_count += 5 * group_size) {
    has_passed = has_passed && is_exact(multiply, {weight_bytes, row_size, lane_count}, max_group_count);
    for (const std::uint32_t runs : overflowing_runs) {
      has_passed = has_passed &&
                   is_exact(multiply, {weight_bytes, row_size, lane_count, runs}, lane_count / group_size) &&
                   is_exact(multiply, {weight_bytes, nn::head_width, lane_count, runs}, nn::head_width / group_size);
    }
  }
  return has_passed;
}

}  // namespace

int main() {
  bool has_passed = check_kernel("portable", nn::PortableKernel::multiply);
#ifdef WHOM_KERNELS_X86
  const nn::X86Features features = nn::detect_x86_features();
  if (features.has_avx2) has_passed &= check_kernel(" avx2", nn::Avx2Kernel::multiply);
  if (features.has_avx_vnni) has_passed &= check_kernel(" avx_vnni", nn::AvxVnniKernel::multiply);
  if (features.has_avx512_vnni) has_passed &= check_kernel(" vnni", nn::VnniKernel::multiply);
#elif defined(WHOM_KERNELS_ARM)
  if (nn::DotKernel::is_available()) has_passed &= check_kernel(" dot", nn::DotKernel::multiply);
  if (nn::I8mmKernel::is_available()) has_passed &= check_kernel(" i8mm", nn::I8mmKernel::multiply);
#endif
  board_write("\n", 1);
  return has_passed ? 0 : 1;
}
