// Buffers words into sentences in fixed memory. A sentence that exceeds the capacity is split at its best break.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/status.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

class SentenceBuffer {
 public:
  /// This much text without a token ends a paragraph.
  static constexpr std::uint64_t max_gap = 4096;
  static constexpr std::uint64_t max_sentence_bytes = 32768;
  static constexpr std::size_t min_words = 8;

  /// Needs as many phrases as words, from `min_words` to `max_sentence_words`.
  SentenceBuffer(Slice<Word> words, Phrase* phrases) : words_(words), phrases_(phrases) {}

  void reset() {
    count_ = complete_ = 0;
    end_ = 0;
    pending_marks_ = 0;
    sentence_ = {};
  }

  /// The slot for the next word, while no sentence is complete.
  Word& get_next_slot() { return words_[count_]; }

  /// Commits the word in the next slot, and returns whether a sentence is now complete.
  WHOM_HOT_INLINE bool commit_word() {
    Word& word = words_[count_];
    if (word.extent.start - end_ > max_gap) word.add_mark(Word::starts_sentence | Word::starts_paragraph);
    end_ = word.extent.end();
    if (word.has_mark(Word::starts_sentence) || end_ - words_[0].extent.start > max_sentence_bytes) complete_ = count_;
    if (++count_ == words_.size() && complete_ == 0) complete_ = find_best_split();
    return complete_ != 0;
  }

  /// Appends the token in the next slot to the previous word, so that no part of a word is read as a pronoun.
  WHOM_RARE bool extend_last() {
    const Word& part = words_[count_];
    if (count_ == 0 || part.extent.end() - words_[count_ - 1].extent.start > max_joined_bytes) return false;
    Word& word = words_[count_ - 1];
    end_ = part.extent.end();
    word.extent.length = word.extent.head_length = static_cast<std::uint16_t>(end_ - word.extent.start);
    word.hash = text::hash_block(word.hash, part.hash, 0);
    word.ending = part.ending;
    if (word.has_mark(Word::code_span) && part.hash == constant_hash<text::hash_word("s")>)
      word.given_tag = static_cast<GivenTag>(Tag::nns);
    word.marks &= ~(3U * Word::closing_emphasis_unit) & 0xFFFFU;
    return true;
  }

  /// For a caller's own word.
  WHOM_OUT_OF_LINE Status add_word(const Word& word) {
    if (complete_ != 0) return Status::unread_links;
    if (word.extent.start < end_) return Status::out_of_order;
    if (word.given_tag == white_space) {
      pending_marks_ |= word.marks;  // White space is no word, but it may start a paragraph.
      return Status::ok;
    }
    get_next_slot() = word;
    get_next_slot().add_mark(pending_marks_);
    pending_marks_ = 0;
    if (word.hash == text::any_quote) {
      in_given_quote_ =
          word.given_tag == static_cast<GivenTag>(Tag::opening_quote) ||
          (word.given_tag != static_cast<GivenTag>(Tag::closing_quote) && (end_ == 0 || !in_given_quote_));
      get_next_slot().hash = in_given_quote_ ? text::opening_quote : text::closing_quote;
    }
    if (word.extent.start > end_) get_next_slot().add_mark(Word::spaced);
    if (end_ == 0) in_given_quote_ = get_next_slot().hash == text::opening_quote;
    commit_word();
    return Status::ok;
  }

  /// Makes the words so far a sentence, unless one is waiting.
  void close_sentence() { complete_ = complete_ != 0 ? complete_ : count_; }
  void skip_to(std::uint64_t offset) { end_ = offset; }
  bool is_complete() const { return complete_ != 0; }
  bool empty() const { return count_ == 0; }
  /// The end of the last word, and the start of the first that is kept.
  std::uint64_t get_end_offset() const { return end_; }
  std::uint64_t get_start_offset() const { return words_[0].extent.start; }

  /// The complete sentence, with capacity for its phrases but none yet.
  Sentence& open_sentence() {
    sentence_.words = {words_.data(), complete_};
    sentence_.phrases = {phrases_, 0};
    return sentence_;
  }
  const Sentence& get_sentence() const { return sentence_; }

  /// Drops the complete sentence.
  void release_sentence() {
    count_ -= complete_;
    for (std::size_t index = 0; index < count_; ++index) words_[index] = words_[complete_ + index];
    complete_ = 0;
    sentence_.words = {};
    sentence_.phrases = {};
  }

 private:
  static constexpr std::uint64_t max_joined_bytes = 1024;

  /// After the last semicolon, colon or comma in the second half, but never just before a relative pronoun.
  WHOM_RARE std::size_t find_best_split() const {
    std::size_t best = count_ / 2;
    int best_strength = 0;
    for (std::size_t split_index = count_ / 2; split_index + 3 < count_; ++split_index) {
      if (is_relative(find_form(words_[split_index].hash)) || is_relative(find_form(words_[split_index + 1].hash)))
        continue;
      const std::uint32_t hash = words_[split_index - 1].hash;
      const int strength = hash == text::semicolon || hash == text::colon ? 2 : hash == text::comma ? 1 : 0;
      if (strength < best_strength) continue;
      best = split_index;
      best_strength = strength;
    }
    return best;
  }

  Slice<Word> words_;
  Phrase* phrases_;
  Sentence sentence_;
  std::uint64_t end_ = 0;
  std::size_t count_ = 0;
  std::size_t complete_ = 0;
  std::uint16_t pending_marks_ = 0;
  bool in_given_quote_ = false;
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
