// Unsigned 64-bit division.
#pragma once

#include <cstdint>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail {

/// Shift-and-subtract division, with one step for each bit of the quotient. `divisor` must not be 0.
constexpr std::uint64_t divide_by_shifting(std::uint64_t dividend, std::uint64_t divisor) {
  int shift = 0;
  for (; divisor <= dividend >> 1U; ++shift) divisor <<= 1U;
  std::uint64_t quotient = 0;
  for (; shift >= 0; --shift, divisor >>= 1U) {
    quotient <<= 1U;
    if (dividend < divisor) continue;
    dividend -= divisor;
    ++quotient;
  }
  return quotient;
}

/// A 32-bit build for size avoids the compiler's division routine, which takes 750 bytes on a Cortex-M4.
WHOM_HOT_INLINE std::uint64_t divide_u64(std::uint64_t dividend, std::uint64_t divisor) {
#if defined(__OPTIMIZE_SIZE__) && UINTPTR_MAX <= UINT32_MAX
  return divide_by_shifting(dividend, divisor);
#else
  return dividend / divisor;
#endif
}

}  // namespace detail
WHOM_END_NAMESPACE
