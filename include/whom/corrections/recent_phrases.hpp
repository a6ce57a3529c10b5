// The noun phrases just before a pronoun.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// A noun phrase that the text has passed.
struct RecentPhrase {
  Extent extent;
  std::uint32_t key = 0;  ///< The head's hash.
  Semantic semantic = Semantic::unknown;
  syntax::GenderCue gender = syntax::GenderCue::none;
  PhraseKind kind = PhraseKind::none;
  syntax::WordClass class_after;
  Tag tag_after = Tag::none;
};

/// The latest noun phrases. `record_phrase` runs for every phrase of the text, so it only copies.
class RecentPhrases {
 public:
  static constexpr std::size_t capacity = 64;

  void reset() { total_count_ = 0; }

  WHOM_HOT_INLINE void record_phrase(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
    const syntax::Word& after = sentence.get_word_after(phrase);
    RecentPhrase& kept = ring_[total_count_++ % capacity];
    kept.extent = phrase.extent;
    kept.key = phrase.key;
    kept.semantic = phrase.semantic;
    kept.gender = phrase.gender;
    kept.kind = phrase.kind;
    kept.class_after = after.lexeme.word_class;
    kept.tag_after = after.tag;
  }

  /// The phrase at distance `back`, from 0, if it is still stored and starts no earlier than `from`.
  const RecentPhrase* find_phrase(std::size_t back, std::uint64_t from) const {
    if (back >= capacity || back >= total_count_) return nullptr;
    const RecentPhrase& earlier = ring_[(total_count_ - 1 - back) % capacity];
    return earlier.extent.start >= from ? &earlier : nullptr;
  }

 private:
  RecentPhrase ring_[capacity];
  std::uint64_t total_count_ = 0;
};

/// The earliest offset at which this pronoun's antecedent may start.
constexpr std::uint64_t get_min_antecedent_offset(std::uint64_t pronoun) {
  return pronoun > max_reach ? pronoun - max_reach : 0;
}

}  // namespace detail::corrections
WHOM_END_NAMESPACE
