// Buffers each sentence until its tokens have been encoded. Windows depend only on the text: never on how it was split
// into chunks, nor on the number of threads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/transformer/sentence_queue.hpp"
#include "whom/models/transformer/window.hpp"
#include "whom/nn/threads.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

class ReadAhead {
 public:
  /// A sentence waits for none that starts more than this many bytes after it.
  static constexpr std::uint64_t max_wait = 16384;

  /// A window for each thread, a long sentence at either end of them, and capacity for the next.
  static constexpr std::size_t compute_word_capacity(std::size_t threads) {
    return threads * nn::max_window + 3 * syntax::max_sentence_words;
  }

  /// Needs a window for each thread, and a prediction for each word of the queue.
  ReadAhead(const models::TransformerTables& tables, nn::Encode encode, Threads threads, SentenceQueue queue,
            EncodedWindow* windows, Slice<TokenPrediction> predictions)
      : tables_(&tables),
        encode_(encode),
        threads_(threads),
        queue_(queue),
        windows_(windows),
        predictions_(predictions),
        stream_(tables.encoder) {}

  void reset() {
    stream_.reset();
    queue_.reset();
    planned_end_ = encoded_end_ = filled_count_ = 0;
    open_ = false;
  }

  SubwordStream& get_stream() { return stream_; }

  /// Drops the previous sentence, and returns the next if it is ready. If not, there is capacity for `add_sentence`.
  const syntax::Sentence* pop_sentence() {
    if (open_) queue_.drop_first();
    if (!is_ready() && !queue_.has_capacity()) encode_windows();
    open_ = is_ready();
    return open_ ? &queue_.get_waiting()[0].sentence : nullptr;
  }

  void add_sentence(const syntax::Sentence& sentence) {
    advance_to(sentence.words[0].extent.start);
    stream_.add_sentence(sentence);
    queue_.add_sentence(sentence, stream_.get_end());
    plan_windows(false);
  }

  /// No sentence that is still to be added starts before this offset.
  void advance_to(std::uint64_t offset) {
    for (const QueuedSentence& queued : queue_.get_waiting()) {
      if (offset - queued.get_start_offset() <= max_wait) break;
      if (queued.subwords_end > planned_end_) plan_windows(true);
      if (queued.subwords_end > encoded_end_) encode_windows();
    }
  }

  void finish_document() {
    plan_windows(true);
    encode_windows();
  }

  /// The start of the first sentence that is held, or `fallback`.
  std::uint64_t get_start_or(std::uint64_t fallback) const {
    return queue_.get_waiting().empty() ? fallback : queue_.get_waiting()[0].get_start_offset();
  }

  /// For a token of the sentence that `pop_sentence` gave, by its number in the document.
  const TokenPrediction& get_prediction(std::uint64_t token) const {
    return predictions_[static_cast<std::size_t>(token % predictions_.size())];
  }

 private:
  bool is_ready() const {
    return !queue_.get_waiting().empty() && queue_.get_waiting()[0].subwords_end <= encoded_end_;
  }

  /// Windows overlap by the two contexts. `is_closing` means that no more right context will arrive.
  void plan_windows(bool is_closing) {
    const std::uint64_t size = tables_->encoder.window - 2;
    const auto subtract_saturating = [](std::uint64_t from, std::uint64_t amount) {
      return from > amount ? from - amount : 0;
    };
    while (planned_end_ < stream_.get_end()) {
      WindowSpan span{subtract_saturating(planned_end_, tables_->left_context), planned_end_};
      span.end = span.first + size;
      span.end_answered = span.end - tables_->right_context;
      if (span.end > stream_.get_end() && !is_closing) return;
      if (span.end > stream_.get_end())
        span = {subtract_saturating(stream_.get_end(), size), planned_end_, stream_.get_end(), stream_.get_end()};
      while (span.first < span.end && !stream_[span.first].starts_word) ++span.first;
      windows_[filled_count_++].fill_window(stream_, span);
      planned_end_ = span.end_answered;
      if (filled_count_ == threads_.count) encode_windows();
    }
  }

  void encode_windows() {
    const Threads::Task task = [](void* job, std::size_t index) {
      const auto& self = *static_cast<const ReadAhead*>(job);
      self.windows_[index].encode_window(self.encode_, *self.tables_, self.predictions_);
    };
    if (filled_count_ > 1) threads_.run(threads_.context, filled_count_, task, this);
    if (filled_count_ == 1) task(this, 0);
    filled_count_ = 0;
    encoded_end_ = planned_end_;
  }

  const models::TransformerTables* tables_;
  nn::Encode encode_;
  Threads threads_;
  SentenceQueue queue_;
  EncodedWindow* windows_;
  Slice<TokenPrediction> predictions_;
  SubwordStream stream_;
  std::uint64_t planned_end_ = 0;  // Every token before this subword has a window,
  std::uint64_t encoded_end_ = 0;  // and every one before this has been encoded.
  std::size_t filled_count_ = 0;
  bool open_ = false;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
