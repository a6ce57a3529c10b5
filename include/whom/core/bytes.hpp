// Little-endian integers at any address, for formats that are read in place.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail {

template <class Word>
WHOM_ALWAYS_INLINE Word load_little_endian(const unsigned char* bytes) {
  Word word = 0;
#if (defined(__GNUC__) || defined(__clang__)) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  __builtin_memcpy(&word, bytes, sizeof word);
#else
  for (std::size_t i = 0; i < sizeof word; ++i) word = static_cast<Word>(word | static_cast<Word>(bytes[i]) << (8 * i));
#endif
  return word;
}

template <class Word>
WHOM_ALWAYS_INLINE void store_little_endian(unsigned char* bytes, Word word) {
#if (defined(__GNUC__) || defined(__clang__)) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
  __builtin_memcpy(bytes, &word, sizeof word);
#else
  for (std::size_t i = 0; i < sizeof word; ++i) bytes[i] = static_cast<unsigned char>(word >> (8 * i));
#endif
}

WHOM_ALWAYS_INLINE std::uint16_t load_u16(const unsigned char* bytes) {
  return load_little_endian<std::uint16_t>(bytes);
}
WHOM_ALWAYS_INLINE std::uint32_t load_u32(const unsigned char* bytes) {
  return load_little_endian<std::uint32_t>(bytes);
}
WHOM_ALWAYS_INLINE std::uint64_t load_u64(const unsigned char* bytes) {
  return load_little_endian<std::uint64_t>(bytes);
}
WHOM_ALWAYS_INLINE void store_u16(unsigned char* bytes, std::uint16_t word) { store_little_endian(bytes, word); }
WHOM_ALWAYS_INLINE void store_u32(unsigned char* bytes, std::uint32_t word) { store_little_endian(bytes, word); }
WHOM_ALWAYS_INLINE void store_u64(unsigned char* bytes, std::uint64_t word) { store_little_endian(bytes, word); }

/// Prefetches the cache lines of `size` bytes.
WHOM_ALWAYS_INLINE void prefetch([[maybe_unused]] const void* bytes, [[maybe_unused]] std::size_t size = 1) {
#if defined(__GNUC__) && !defined(__OPTIMIZE_SIZE__)
  constexpr std::size_t cache_line = 64;
  for (std::size_t offset = 0; offset < size; offset += cache_line)
    __builtin_prefetch(static_cast<const char*>(bytes) + offset);
#endif
}

/// Whether two byte ranges overlap.
inline bool ranges_overlap(const void* first, std::size_t first_size, const void* second, std::size_t second_size) {
  const auto first_address = reinterpret_cast<std::uintptr_t>(first);
  const auto second_address = reinterpret_cast<std::uintptr_t>(second);
  return first_address < second_address + second_size && second_address < first_address + first_size;
}

}  // namespace detail
WHOM_END_NAMESPACE
