// A feature is a name, a number of values and an extraction function. docs/features.md shows how to add one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/simd.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// The values of a feature, from 0. Each has a row of weights.
struct Values {
  /// Greater values count as the last.
  constexpr Values(unsigned number) : count(number), overflow_value(number - 1) {}
  constexpr Values(unsigned number, unsigned rest) : count(number), overflow_value(rest) {}

  unsigned count;
  unsigned overflow_value;
};

/// For a word's id: the `count` most frequent words have a value each, and all others map to 0.
constexpr Values make_word_id_values(unsigned count) { return {count, 0}; }

/// `Subject` is what it describes. An array of features with one subject is a group.
template <class Subject>
struct Feature {
  const char* name;
  Values values;
  unsigned (*extract)(const Subject&);
};

/// An enumerator or a count as a feature's value.
template <class Value>
constexpr unsigned to_value(Value input) {
  return static_cast<unsigned>(input);
}

/// One value for a pair, where `second` is below `second_count`.
template <class First, class Second>
constexpr unsigned cross_values(First first, Second second, unsigned second_count) {
  return static_cast<unsigned>(first) * second_count + static_cast<unsigned>(second);
}

/// Packs boolean flags into one value.
template <class... Flags>
constexpr unsigned pack_bits(Flags... flags) {
  unsigned packed = 0;
  ((packed = packed * 2 + static_cast<bool>(flags)), ...);
  return packed;
}

constexpr unsigned clamp_count(unsigned count, unsigned max_count) { return count < max_count ? count : max_count; }

/// 0, 1, 2, 3, and then two steps for each doubling.
inline unsigned to_log_bucket(std::uint32_t count) {
  const unsigned shift = detail::simd::find_highest_bit(count >> 1U | 1U);
  return 2 * shift + (count >> shift);
}

/// The weight row that each feature of one group selects.
struct Rows {
  static constexpr std::size_t capacity = 26;

  const std::uint32_t* begin() const { return numbers; }
  const std::uint32_t* end() const { return numbers + count; }

  std::uint32_t numbers[capacity];
  std::uint32_t count;
  std::uint32_t group;
};

}  // namespace detail::nn
WHOM_END_NAMESPACE
