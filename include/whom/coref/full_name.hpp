// The fullest name of an entity, as text, so that it outlives a stream's history. Scoped rewriting maintains it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/extent.hpp"

WHOM_BEGIN_NAMESPACE

/// A longer name is never added to a chunk.
inline constexpr std::size_t max_full_name_bytes = 80;

namespace detail::coref {

struct NameSpelling {
  Extent extent;                ///< Its latest use in the document.
  std::uint8_t size = 0;        ///< 0 for no name.
  std::uint8_t title_size = 0;  ///< The bytes of "Mr. " in "Mr. Hale". A name of several words keeps no title.
  std::uint8_t word_count = 0;  ///< Without the title.
  bool is_person = false;
  bool has_first_name = false;  ///< The lexicon lists its first word as one.
  bool is_location = false;     ///< It is one word, which the lexicon lists as a location.
  bool is_plural = false;
  bool has_article = false;
  bool may_lack_article = false;  ///< It was seen without one, but so it would be in a headline or as a modifier.
  bool has_designator = false;    ///< It ends in a word such as "Corp.", "Party" or "Hotel", which a short form omits.
  bool is_provisional = false;    ///< It comes from a heading or is in capitals, so it may have stray words.
  char bytes[max_full_name_bytes] = {};

  std::string_view get_text() const { return {bytes, size}; }
  bool starts_with(const NameSpelling& other) const { return get_text().rfind(other.get_text(), 0) == 0; }
  std::string_view get_untitled_text() const { return {bytes + title_size, std::size_t{size} - title_size}; }
};

struct FullName : NameSpelling {
  static constexpr std::uint32_t min_use_count = 3;  ///< For a name to count as repeated.

  /// One more than the offset at which the rewritten text last identified the entity, or 0 for never.
  std::uint64_t introduction_end = 0;
  std::uint64_t last_use_offset = 0;  ///< This and the next are of any of the entity's names.
  std::uint32_t use_count = 0;
  float description_confidence = 1;   ///< That the entity's latest description has this name.
  float participant_confidence = -1;  ///< The same for its first I, you or we. Negative before that.

  /// The latest name in its cluster may be another entity's, so its next mentions may be too.
  bool is_contested = false;

  void record_use(std::uint64_t offset) {
    last_use_offset = offset;
    if (use_count < UINT32_MAX) ++use_count;
  }

  /// Whether the entity has been named recently or repeatedly.
  bool is_salient(std::uint64_t offset) const {
    constexpr std::uint64_t max_distance = 600;
    return offset <= last_use_offset + max_distance || use_count >= min_use_count;
  }
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
