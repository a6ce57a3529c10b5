// Lists of words, hashed and sorted at compile time so that their spellings are not linked.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/token.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// In a list, spaces separate words and '|' separates groups, which count from 1.
constexpr std::size_t count_words(std::string_view list) {
  std::size_t count = 1;
  for (const char byte : list) count += byte == ' ' || byte == '|' ? 1 : 0;
  return count;
}

template <std::size_t Size>
class WordList {
 public:
  /// It avoids calls in its loops, since each one is slow to evaluate at compile time.
  constexpr explicit WordList(std::string_view list) {
    const char* start = list.data();
    const char* const end = start + list.size();
    std::uint8_t group = 1;
    for (std::size_t index = 0; index < Size; ++index) {
      const char* cursor = start;
      while (cursor != end && *cursor != ' ' && *cursor != '|') ++cursor;
      const std::uint32_t hash = hash_bytes(start, static_cast<std::size_t>(cursor - start));
      hashes_[index] = hash;
      groups_[index] = group;
      bloom_filter_[hash / 32 % 8] |= std::uint32_t{1} << hash % 32;
      if (cursor == end) break;
      if (*cursor == '|') ++group;
      start = cursor + 1;
    }
    sort_by_hash();
  }

  /// The word's group, or 0.
  constexpr std::uint8_t find_group(std::uint32_t hash) const {
    if (!may_contain(hash)) return 0;
    std::size_t first = 0;
    for (std::size_t size = Size; size > 1; size -= size / 2) first += hashes_[first + size / 2] <= hash ? size / 2 : 0;
    return hashes_[first] == hash ? groups_[first] : 0;
  }
  /// A Bloom filter test, which rejects most other words if the list is short.
  constexpr bool may_contain(std::uint32_t hash) const { return (bloom_filter_[hash / 32 % 8] >> hash % 32 & 1U) != 0; }

  constexpr const std::uint32_t* begin() const { return hashes_; }
  constexpr const std::uint32_t* end() const { return hashes_ + Size; }

 private:
  /// A Shell sort. Of a word that is listed twice, the later group comes last, which `find_group` returns.
  constexpr void sort_by_hash() {
    for (std::size_t gap = Size; gap > 1;) {
      gap = gap / 3 + 1;
      for (std::size_t index = gap; index < Size; ++index) {
        const std::uint32_t hash = hashes_[index];
        const std::uint8_t group = groups_[index];
        std::size_t slot = index;
        for (; slot >= gap &&
               (hashes_[slot - gap] > hash || (hashes_[slot - gap] == hash && groups_[slot - gap] > group));
             slot -= gap) {
          hashes_[slot] = hashes_[slot - gap];
          groups_[slot] = groups_[slot - gap];
        }
        hashes_[slot] = hash;
        groups_[slot] = group;
      }
    }
  }

  std::uint32_t hashes_[Size] = {};
  std::uint32_t bloom_filter_[8] = {};
  std::uint8_t groups_[Size] = {};
};

}  // namespace detail::text
WHOM_END_NAMESPACE
