// Analysed sentences that a `SentenceReader` passes to an engine.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/core/bytes.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE

namespace detail::resolve {
class DocumentInput;
}

/// About a thousand words. At about 120 KB, it is too large for a small stack.
class SentenceBatch {
 public:
  SentenceBatch() {}  // NOLINT(modernize-use-equals-default): it leaves the arrays untouched.
  SentenceBatch(const SentenceBatch&) = delete;
  SentenceBatch& operator=(const SentenceBatch&) = delete;

 private:
  friend class SentenceReader;
  friend class detail::resolve::DocumentInput;

  using Sentence = detail::syntax::Sentence;
  static constexpr std::size_t max_words = 1280;
  static constexpr std::size_t max_sentences = max_words / 8;

  void clear() { word_count_ = sentence_count_ = 0; }

  std::uint64_t get_start_offset() const {
    return sentence_count_ != 0 ? words_[0].extent.start : lowest_pending_offset_;
  }

  /// For any one sentence.
  bool has_capacity() const {
    return word_count_ + detail::syntax::max_sentence_words <= max_words && sentence_count_ < max_sentences;
  }

  /// Takes its words, to be analysed here.
  void add_sentence(const Sentence& sentence) {
    const Slice<detail::syntax::Word> words(words_ + word_count_, sentence.words.size());
    std::memcpy(words.data(), sentence.words.data(), words.size() * sizeof words[0]);
    word_count_ += words.size();
    sentences_[sentence_count_++] = {words, {phrases_, 0}};
  }

  /// Another thread may have written the batch, and cross-core reads are slow, so this prefetches the next sentence.
  const Sentence& get_sentence(std::size_t index) const {
    if (index + 1 < sentence_count_) {
      const Sentence& next = sentences_[index + 1];
      detail::prefetch(next.words.data(), next.words.size() * sizeof next.words[0]);
      detail::prefetch(next.phrases.data(), next.phrases.size() * sizeof next.phrases[0]);
    }
    return sentences_[index];
  }

  Slice<Sentence> get_sentences() { return {sentences_, sentence_count_}; }

  union {
    detail::syntax::Word words_[max_words];
  };
  union {
    detail::syntax::Phrase phrases_[max_words];
  };
  Sentence sentences_[max_sentences];
  std::size_t word_count_ = 0;
  std::size_t sentence_count_ = 0;
  std::uint64_t lowest_pending_offset_ = 0;  // No later sentence starts before this.
};

WHOM_END_NAMESPACE
