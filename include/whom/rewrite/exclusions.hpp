// Records which words of a sentence, and which recent byte ranges, are not prose.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// A `quoted` word must stay, but may gain a name in brackets. An `excluded` one may not.
enum class WordAccess : std::uint8_t { editable, quoted, excluded };

class Exclusions {
 public:
  void start_sentence(const syntax::Sentence& sentence) {
    sentence_start_ = sentence.get_word(0).extent.start;
    word_count_ = 0;
    for (const syntax::Word& word : sentence.words) {
      word_offsets_[word_count_] = static_cast<std::uint16_t>(word.extent.start - sentence_start_);
      word_access_[word_count_++] = word.extent.start < excluded_end_ ? WordAccess::excluded : WordAccess::editable;
    }
  }

  /// No word that starts in the half-open range may be edited.
  void exclude_words(std::uint64_t start, std::uint64_t end) {
    if (end > excluded_end_) excluded_end_ = end;
    restrict_access(start, end, WordAccess::excluded);
  }

  void mark_quoted(std::uint64_t start, std::uint64_t end) { restrict_access(start, end, WordAccess::quoted); }

  /// Nor may a phrase that overlaps the range be copied.
  void exclude_code(std::uint64_t start, std::uint64_t end) {
    if (start == end) return;
    exclude_words(start, end);
    Range& latest = code_ranges_[latest_index_];
    if (start <= latest.end) {
      latest = {start < latest.start ? start : latest.start, end};
    } else {
      latest_index_ = (latest_index_ + 1) % range_capacity;
      code_ranges_[latest_index_] = {start, end};
    }
  }

  /// Of the sentence's word that starts at `offset`.
  WordAccess get_access(std::uint64_t offset) const {
    const std::size_t index = find_word(offset);
    const bool is_found = index < word_count_ && sentence_start_ + word_offsets_[index] == offset;
    return is_found ? word_access_[index] : WordAccess::excluded;
  }

  bool allows_pronoun(std::uint64_t offset) const { return get_access(offset) == WordAccess::editable; }

  /// Only the latest `range_capacity` ranges are stored.
  bool overlaps_code(const Extent& phrase) const {
    for (const Range& range : code_ranges_) {
      if (range.start < phrase.end() && phrase.start < range.end) return true;
    }
    return false;
  }

 private:
  struct Range {
    std::uint64_t start = 0;
    std::uint64_t end = 0;
  };
  static constexpr std::size_t range_capacity = 48;

  /// The index of the first word that starts at or after `offset`.
  std::size_t find_word(std::uint64_t offset) const {
    std::size_t low = 0;
    for (std::size_t high = word_count_; low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (sentence_start_ + word_offsets_[middle] < offset) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  void restrict_access(std::uint64_t start, std::uint64_t end, WordAccess access) {
    if (end <= sentence_start_) return;
    for (std::size_t index = find_word(start); index < word_count_ && sentence_start_ + word_offsets_[index] < end;
         ++index) {
      if (word_access_[index] < access) word_access_[index] = access;
    }
  }

  Range code_ranges_[range_capacity];
  std::size_t latest_index_ = 0;
  std::uint64_t sentence_start_ = 0;
  std::uint64_t excluded_end_ = 0;                               // A range may extend into the next sentence.
  std::uint16_t word_offsets_[syntax::max_sentence_words] = {};  // From `sentence_start_`.
  WordAccess word_access_[syntax::max_sentence_words] = {};
  std::size_t word_count_ = 0;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
