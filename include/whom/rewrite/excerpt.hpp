// The bytes of a document that are available.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/extent.hpp"
#include "whom/text/reference.hpp"

WHOM_BEGIN_NAMESPACE

/// Part of a document, which starts at offset `origin`.
struct Excerpt {
  /// A replacement reads at most this far back from its pronoun.
  static constexpr std::uint64_t reach = max_reach + 64;

  std::string_view bytes;
  std::uint64_t origin = 0;

  constexpr std::uint64_t end() const { return origin + bytes.size(); }
  /// Zero outside the excerpt.
  constexpr char at(std::uint64_t offset) const {
    return offset - origin < bytes.size() ? bytes[static_cast<std::size_t>(offset - origin)] : '\0';
  }
  /// Empty unless the excerpt holds all of it.
  constexpr std::string_view between(std::uint64_t start, std::uint64_t stop) const {
    if (start < origin || stop < start || stop > end()) return {};
    return {bytes.data() + static_cast<std::size_t>(start - origin), static_cast<std::size_t>(stop - start)};
  }
  constexpr std::string_view of(const Extent& extent) const { return extent.text(bytes, origin); }
};

namespace detail::rewrite {

using text::consume_word;
using text::is_alphanumeric;
using text::is_capital;
using text::is_in_set;
using text::read_first_character;

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
