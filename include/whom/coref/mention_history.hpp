// The latest mentions of a document, numbered from its start.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention.hpp"
#include "whom/syntax/antecedents.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

inline constexpr std::uint32_t invalid_mention = UINT32_MAX;

/// Mentions are ordered by their heads, and a coordination follows its last conjunct.
class MentionHistory {
 public:
  /// A sentence may have this many mentions, and the storage must hold at least as many.
  static constexpr std::size_t max_sentence_mentions = 256;

  /// The size of `storage` is a power of two.
  explicit MentionHistory(Slice<Mention> storage)
      : mentions_(storage.data()), mask_(static_cast<std::uint32_t>(storage.size() - 1)) {}

  void reset() { size_ = end_ = conjuncts_end_ = 0; }

  /// The next mention's number. Numbers wrap.
  std::uint32_t get_end() const { return end_; }
  std::uint32_t get_size() const { return size_; }
  bool is_full() const { return size_ > mask_; }
  bool contains(std::uint32_t number) const { return number != invalid_mention && end_ - 1 - number < size_; }
  Mention& operator[](std::uint32_t number) const { return mentions_[number & mask_]; }

  /// When the history is full, it overwrites the oldest.
  std::uint32_t add_mention(const Mention& mention) {
    (*this)[end_] = mention;
    size_ += is_full() ? 0 : 1;
    return end_++;
  }

  /// The latest mention that is this noun phrase or links to it, or `invalid_mention`.
  std::uint32_t find_by_phrase(const Extent& phrase) const {
    for (std::uint32_t back = 1; back <= size_; ++back) {
      const NounPhrases& own = (*this)[end_ - back].attributes.phrases;
      if (own.first.head_start() == phrase.head_start() && own.conjunct_count == 0 && !own.empty()) return end_ - back;
    }
    return invalid_mention;
  }

  NounPhrases store_phrases(const Antecedents& phrases) {
    if (phrases.size() < 2) return {phrases.empty() ? Extent{} : phrases[0]};
    const NounPhrases stored{phrases[0], conjuncts_end_, static_cast<std::uint8_t>(phrases.size())};
    for (const Extent& phrase : phrases) conjuncts_[conjuncts_end_++ % conjunct_capacity] = phrase;
    return stored;
  }

  /// It is left empty for a coordination whose conjuncts have been overwritten.
  void load_phrases(const NounPhrases& stored, Antecedents& phrases) const {
    phrases.clear();
    if (stored.conjunct_count == 0 && !stored.empty()) phrases.add(stored.first);
    if (conjuncts_end_ - stored.first_conjunct > conjunct_capacity) return;
    for (std::uint32_t index = 0; index < stored.conjunct_count; ++index)
      phrases.add(conjuncts_[(stored.first_conjunct + index) % conjunct_capacity]);
  }

 private:
  static constexpr std::uint32_t conjunct_capacity = 256;

  Mention* mentions_;
  std::uint32_t mask_;
  std::uint32_t size_ = 0;
  std::uint32_t end_ = 0;
  std::uint32_t conjuncts_end_ = 0;
  Extent conjuncts_[conjunct_capacity];
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
