// The checksum of every saved format: XXH32 with seed 0, which is fast and needs no table.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/bytes.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail {

constexpr std::uint32_t rotate_left(std::uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

inline std::uint32_t compute_checksum(const unsigned char* bytes, std::size_t size) {
  constexpr std::uint32_t prime1 = 2654435761U;
  constexpr std::uint32_t prime2 = 2246822519U;
  constexpr std::uint32_t prime3 = 3266489917U;
  constexpr std::uint32_t prime4 = 668265263U;
  constexpr std::uint32_t prime5 = 374761393U;

  std::size_t offset = 0;
  std::uint32_t sum = prime5;
  if (size >= 16) {
    std::uint32_t lanes[4] = {prime1 + prime2, prime2, 0, 0U - prime1};
    for (; size - offset >= 16; offset += 16) {
      for (std::size_t i = 0; i < 4; ++i) {
        lanes[i] = rotate_left(lanes[i] + load_u32(bytes + offset + 4 * i) * prime2, 13) * prime1;
      }
    }
    sum = rotate_left(lanes[0], 1) + rotate_left(lanes[1], 7) + rotate_left(lanes[2], 12) + rotate_left(lanes[3], 18);
  }
  sum += static_cast<std::uint32_t>(size);
  for (; size - offset >= 4; offset += 4) sum = rotate_left(sum + load_u32(bytes + offset) * prime3, 17) * prime4;
  for (; offset < size; ++offset) sum = rotate_left(sum + bytes[offset] * prime5, 11) * prime1;
  sum = (sum ^ sum >> 15) * prime2;
  sum = (sum ^ sum >> 13) * prime3;
  return sum ^ sum >> 16;
}

}  // namespace detail
WHOM_END_NAMESPACE
