// The byte range of a word or a phrase in the text.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE

/// An antecedent starts at most this many bytes before its pronoun.
inline constexpr std::uint64_t max_reach = 65536;

/// A span of the document and its head word, as half-open byte offsets.
struct Extent {
  /// What a caller needs to reuse the phrase in another sentence.
  enum Trait : std::uint8_t {
    named = 1,          ///< The head is a proper name.
    plural = 2,         ///< The phrase alone is plural.
    indefinite = 4,     ///< It opens with "a" or "an".
    keeps_capital = 8,  ///< Its first word's capital is its own, and not just the sentence's.
    quantified = 16,    ///< It names no definite thing: "someone", "every child", "no ship".
    possessed = 32,     ///< It opens with a possessive pronoun: "her lawyer".
  };

  std::uint64_t start = 0;
  std::uint16_t length = 0;
  std::uint16_t head_offset = 0;  ///< Of the head word, in bytes from `start`.
  std::uint16_t head_length = 0;
  std::uint8_t traits = 0;       ///< A bit mask of `Trait` values.
  std::uint8_t name_offset = 0;  ///< Where the name starts, after a description such as "the poet".

  constexpr std::uint64_t end() const { return start + length; }
  constexpr std::uint64_t head_start() const { return start + head_offset; }
  constexpr std::uint64_t head_end() const { return head_start() + head_length; }
  constexpr bool contains(std::uint64_t offset) const { return start <= offset && offset < end(); }
  constexpr bool has(Trait trait) const { return (traits & trait) != 0; }

  /// The phrase's bytes in `document`, which starts at offset `origin`. Empty if it does not hold them.
  constexpr std::string_view text(std::string_view document, std::uint64_t origin = 0) const {
    if (start < origin || end() - origin > document.size()) return {};
    return {document.data() + static_cast<std::size_t>(start - origin), length};
  }
  /// The same for the head word.
  constexpr std::string_view head(std::string_view document, std::uint64_t origin = 0) const {
    return Extent{head_start(), head_length}.text(document, origin);
  }
};

namespace detail::text {

/// A name without the description before it: "poor Jane" becomes "Jane".
constexpr Extent get_name_extent(const Extent& phrase) {
  if (phrase.name_offset == 0 || phrase.name_offset > phrase.head_offset) return phrase;
  return {phrase.start + phrase.name_offset, static_cast<std::uint16_t>(phrase.length - phrase.name_offset),
          static_cast<std::uint16_t>(phrase.head_offset - phrase.name_offset), phrase.head_length,
          Extent::named | Extent::keeps_capital};
}

}  // namespace detail::text

WHOM_END_NAMESPACE
