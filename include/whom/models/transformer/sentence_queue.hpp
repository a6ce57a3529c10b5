// Analysed sentences that wait for their right context to be encoded.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

struct QueuedSentence {
  syntax::Sentence sentence;
  std::uint64_t subwords_end = 0;

  std::uint64_t get_start_offset() const { return sentence.words[0].extent.start; }
};

class SentenceQueue {
 public:
  /// Needs as many phrases and sentences as words.
  SentenceQueue(Slice<syntax::Word> words, syntax::Phrase* phrases, QueuedSentence* sentences)
      : words_(words), phrases_(phrases), sentences_(sentences) {}

  void reset() { first_ = end_ = words_end_ = 0; }
  Slice<const QueuedSentence> get_waiting() const { return {sentences_ + first_, end_ - first_}; }
  bool has_capacity() const { return words_end_ - get_first_word() + syntax::max_sentence_words <= words_.size(); }
  void drop_first() { ++first_; }

  /// `has_capacity` must be true. It may move the other sentences.
  void add_sentence(const syntax::Sentence& sentence, std::uint64_t subwords_end) {
    if (words_end_ + sentence.words.size() > words_.size()) move_to_start();
    append_sentence({sentence, subwords_end});
  }

 private:
  std::size_t get_first_word() const {
    return first_ == end_ ? words_end_
                          : static_cast<std::size_t>(sentences_[first_].sentence.words.data() - words_.data());
  }

  void append_sentence(QueuedSentence queued) {
    syntax::Sentence& sentence = queued.sentence;
    for (std::size_t offset = 0; offset < sentence.words.size(); ++offset)
      words_[words_end_ + offset] = sentence.words[offset];
    for (std::size_t offset = 0; offset < sentence.phrases.size(); ++offset)
      phrases_[words_end_ + offset] = sentence.phrases[offset];
    sentence.words = {&words_[words_end_], sentence.words.size()};
    sentence.phrases = {phrases_ + words_end_, sentence.phrases.size()};
    words_end_ += sentence.words.size();
    sentences_[end_++] = queued;
  }

  void move_to_start() {
    const Slice<const QueuedSentence> kept = get_waiting();
    reset();
    for (const QueuedSentence& queued : kept) append_sentence(queued);
  }

  Slice<syntax::Word> words_;
  syntax::Phrase* phrases_;
  QueuedSentence* sentences_;
  std::size_t first_ = 0;
  std::size_t end_ = 0;
  std::size_t words_end_ = 0;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
