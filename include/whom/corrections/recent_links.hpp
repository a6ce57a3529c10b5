// The latest pronouns and their answers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/link.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// A ring with one entry for each conjunct of each link, and one for a link to none.
class RecentLinks {
 public:
  void reset() { total_count_ = 0; }

  /// `words_after` is as in a `Passage`.
  void record_link(const Link& link, std::uint32_t words_after) {
    const auto length = static_cast<std::uint8_t>(link.pronoun.length);
    const auto conjuncts = static_cast<std::uint8_t>(link.antecedents.size());
    std::size_t number = 0;
    do {
      const Extent phrase = conjuncts != 0 ? link.antecedents[number] : Extent{};
      ring_[total_count_++ % capacity] = {phrase, link.pronoun.start, words_after, link.form, length, conjuncts};
    } while (++number < conjuncts);
  }

  /// Calls `visit` with each antecedent of the pronoun at `offset`, and with an empty extent if it has none or some
  /// were overwritten. False unless a recent pronoun is there.
  template <class Visit>
  bool visit_antecedents_at(std::uint64_t offset, Visit visit) const {
    std::size_t visited = 0;
    std::size_t conjuncts = 0;
    for (std::size_t back = 0; back < size(); ++back) {
      const Entry& entry = get_entry(back);
      if (offset < entry.pronoun || offset - entry.pronoun >= entry.length) continue;
      visit(entry.phrase);
      ++visited;
      conjuncts = entry.conjuncts;
    }
    if (visited < conjuncts) visit(Extent{});
    return visited != 0;
  }

  /// How many bytes before a pronoun are known to hold no other of its form with the same words after it.
  std::uint32_t measure_unique_distance(const Link& link, std::uint32_t words_after) const {
    std::uint64_t from = total_count_ > capacity ? get_entry(capacity - 1).pronoun : 0;
    for (std::size_t back = size(); back-- > 0;) {
      if (get_entry(back).form == link.form && get_entry(back).words_after == words_after)
        from = get_entry(back).pronoun + 1;
    }
    const std::uint64_t distance = link.pronoun.start - from;
    return static_cast<std::uint32_t>(distance < max_reach ? distance : max_reach);
  }

 private:
  static constexpr std::size_t capacity = 32;

  struct Entry {
    Extent phrase;
    std::uint64_t pronoun = 0;
    std::uint32_t words_after = 0;
    Form form = Form::open;
    std::uint8_t length = 0;
    std::uint8_t conjuncts = 0;
  };

  std::size_t size() const { return total_count_ < capacity ? static_cast<std::size_t>(total_count_) : capacity; }
  const Entry& get_entry(std::size_t back) const { return ring_[(total_count_ - 1 - back) % capacity]; }

  Entry ring_[capacity];
  std::uint64_t total_count_ = 0;
};

}  // namespace detail::corrections
WHOM_END_NAMESPACE
