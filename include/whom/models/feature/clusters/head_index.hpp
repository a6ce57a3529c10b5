// Finds earlier noun mentions by their head word, at any distance, in fixed memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/core/simd.hpp"
#include "whom/models/feature/clusters/mention_record.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

/// A set-associative cache with one entry for each pair of a head and a cluster.
class HeadIndex {
 public:
  static constexpr std::size_t max_entries_per_head = 4;

  void reset() {
    for (Set& set : sets_) set.size = 0;
  }

  void prefetch_head(std::uint32_t head_hash) const { prefetch(&sets_[head_hash % set_count]); }

  /// Calls `visit(const MentionRecord&)` for each cluster's latest mention with this head, the latest first.
  template <class Visit>
  void visit_mentions(std::uint32_t head_hash, Visit visit) const {
    const std::size_t set_index = head_hash % set_count;
    const Set& set = sets_[set_index];
    for (unsigned matches = set.match_check(get_check(head_hash)); matches != 0; matches &= matches - 1)
      visit(records_[set_index][set.entries[simd::find_lowest_bit(matches)].slot]);
  }

  void add_mention(const MentionRecord& mention) {
    const std::size_t set_index = mention.head_hash % set_count;
    Set& set = sets_[set_index];
    const std::uint16_t check = get_check(mention.head_hash);
    const unsigned same_heads = set.match_check(check);
    std::size_t index = way_count;
    std::size_t same_head_count = 0;
    unsigned use_count = 1;
    for (unsigned matches = same_heads; matches != 0 && use_count == 1; matches &= matches - 1) {
      index = simd::find_lowest_bit(matches);
      if (records_[set_index][set.entries[index].slot].cluster == mention.cluster)
        use_count += set.entries[index].use_count;
      ++same_head_count;
    }
    if (use_count == 1 && same_head_count == max_entries_per_head) {
      index = choose_eviction(set, same_heads);
    } else if (use_count == 1 && set.size == way_count) {
      index = choose_eviction(set, all_ways);
    } else if (use_count == 1) {
      index = set.size;
      set.entries[index].slot = static_cast<std::uint8_t>(set.size++);
    }
    const Entry entry = {set.entries[index].slot, static_cast<std::uint8_t>(use_count < 255 ? use_count : 255)};
    std::memmove(set.checks + 1, set.checks, index * sizeof set.checks[0]);
    std::memmove(set.entries + 1, set.entries, index * sizeof set.entries[0]);
    set.checks[0] = check;
    set.entries[0] = entry;
    records_[set_index][entry.slot] = mention;
  }

 private:
  static constexpr std::size_t set_count = 64;
  static constexpr std::size_t way_count = 15;
  static constexpr unsigned all_ways = (1U << way_count) - 1;

  struct Entry {
    std::uint8_t slot;
    std::uint8_t use_count;
  };
  /// Both arrays have the latest first.
  struct Set {
    /// One bit for each entry that has this check.
    unsigned match_check(std::uint16_t check) const { return simd::match_lanes(checks, check) & ((1U << size) - 1); }

    std::uint16_t checks[way_count + 1] = {};  // `match_lanes` reads sixteen.
    Entry entries[way_count] = {};
    std::uint16_t size = 0;
  };

  static constexpr std::uint16_t get_check(std::uint32_t head_hash) {
    return static_cast<std::uint16_t>(head_hash >> 16U);
  }

  /// The oldest entry that was used once, of those whose bit is set in `ways`. Each that is passed over loses one use,
  /// so that "the doctor" outlasts other nouns for as long as the text returns to it. The latest entry always stays.
  static std::size_t choose_eviction(Set& set, unsigned ways) {
    const std::size_t oldest = simd::find_highest_bit(ways);
    for (ways &= ~1U; ways != 0;) {
      const unsigned index = simd::find_highest_bit(ways);
      if (set.entries[index].use_count <= 1) return index;
      --set.entries[index].use_count;
      ways ^= 1U << index;
    }
    return oldest;
  }

  Set sets_[set_count];
  MentionRecord records_[set_count][way_count];
};

}  // namespace detail::clusters
WHOM_END_NAMESPACE
