// The model that comes with the library. Define WHOM_NO_DEFAULT_MODEL to leave it out.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/default_tables.hpp"
#include "whom/models/load.hpp"

#ifndef WHOM_NO_DEFAULT_MODEL
WHOM_BEGIN_NAMESPACE

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
namespace detail::models {
/// The tables are read as bytes, so each word is byte-swapped at compile time.
struct ByteSwappedTables {
  static constexpr std::size_t size = sizeof default_tables / sizeof default_tables[0];
  constexpr ByteSwappedTables() {
    for (std::size_t index = 0; index < size; ++index) words[index] = __builtin_bswap64(default_tables[index]);
  }
  std::uint64_t words[size] = {};
};
inline constexpr ByteSwappedTables byte_swapped_tables;
}  // namespace detail::models
inline Model default_model() {
  return Model(
      detail::models::read_tables(reinterpret_cast<const unsigned char*>(detail::models::byte_swapped_tables.words)));
}
#else
/// Only a program that calls this links the tables.
inline Model default_model() {
  return Model(detail::models::read_tables(reinterpret_cast<const unsigned char*>(detail::models::default_tables)));
}
#endif

WHOM_END_NAMESPACE
#endif
