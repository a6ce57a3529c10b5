// An engine's input stage: converts text, tokens, phrases or batches into analysed sentences.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/status.hpp"
#include "whom/models/large_stage.hpp"
#include "whom/models/model.hpp"
#include "whom/resolve/sentence_batch.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::resolve {

class DocumentInput {
 public:
  DocumentInput(const Model& tables, Slice<syntax::Word> words, syntax::Phrase* phrases)
      : model_(tables), reader_(words, phrases) {}

  const Model& get_model() const { return model_; }
  syntax::Reader& get_reader() { return reader_; }
  const syntax::Reader& get_reader() const { return reader_; }
  void set_vocabulary(const Vocabulary* vocabulary) { vocabulary_ = vocabulary; }

  /// Null unless the model is large.
  models::LargeStage* get_large_stage() const { return large_; }
  void set_large(models::LargeStage* large) { large_ = large; }

  void reset() {
    reader_.reset();
    sentence_ = &reader_.get_sentence();
    batch_ = nullptr;
    if (large_ != nullptr) large_->reset();
  }

  Status feed_chunk(std::string_view chunk) {
    return check_ready() == Status::ok ? reader_.feed_chunk(chunk) : check_ready();
  }

  /// Takes a `TaggedToken` or a `GivenPhrase`.
  template <class Given>
  Status add_given(const Given& given) {
    syntax::Word word;
    Status status = check_ready() == Status::ok ? syntax::make_word(given, word) : check_ready();
    if (!get_text(given).empty()) word.initial = get_text(given).front();
    if (status == Status::ok) status = reader_.add_word(word);
    if (status == Status::ok && large_ != nullptr) large_->record_token(get_text(given));
    return status;
  }

  Status add_given(const SentenceBatch& batch) {
    if (!model_.loaded() || model_.is_large()) return Status::invalid_argument;
    if (batch_ != nullptr) return Status::unread_links;
    const Status status = reader_.record_external_progress(batch.get_start_offset(), batch.lowest_pending_offset_);
    if (status != Status::ok) return status;
    batch_ = &batch;
    read_from_batch_ = 0;
    return status;
  }

  /// Null until there is more input.
  const syntax::Sentence* read_sentence() {
    if (large_ != nullptr) return read_encoded_sentence();
    if (batch_ != nullptr) return read_batch_sentence();
    syntax::Sentence* sentence = reader_.read_sentence_with_prefetch(model_.get_lexicon());
    if (sentence != nullptr) syntax::analyse_sentences(model_, vocabulary_, *sentence);
    return sentence;
  }

  /// Empty while there is none.
  const syntax::Sentence& get_sentence() const { return *sentence_; }
  std::uint64_t get_lowest_pending_offset() const {
    if (batch_ != nullptr) return read_from_batch_ == 0 ? batch_->get_start_offset() : sentence_->words[0].extent.start;
    return large_ != nullptr ? large_->get_start_or(reader_.get_lowest_pending_offset())
                             : reader_.get_lowest_pending_offset();
  }

 private:
  static std::string_view get_text(const TaggedToken& token) { return token.text; }
  static std::string_view get_text(const GivenPhrase& phrase) { return phrase.head; }

  Status check_ready() const {
    if (!model_.loaded()) return Status::invalid_argument;
    return model_.is_large() && large_ == nullptr ? Status::needs_encoder : Status::ok;
  }

  const syntax::Sentence* read_batch_sentence() {
    if (read_from_batch_ < batch_->sentence_count_) return sentence_ = &batch_->get_sentence(read_from_batch_++);
    batch_ = nullptr;
    sentence_ = &reader_.get_sentence();
    return nullptr;
  }

  const syntax::Sentence* read_encoded_sentence() {
    static constexpr syntax::Sentence no_sentence{};
    const syntax::Sentence* sentence = large_->read_sentence(reader_, vocabulary_);
    sentence_ = sentence != nullptr ? sentence : &no_sentence;
    return sentence;
  }

  Model model_;
  const Vocabulary* vocabulary_ = nullptr;
  syntax::Reader reader_;
  const syntax::Sentence* sentence_ = &reader_.get_sentence();
  models::LargeStage* large_ = nullptr;
  const SentenceBatch* batch_ = nullptr;
  std::size_t read_from_batch_ = 0;
};

}  // namespace detail::resolve
WHOM_END_NAMESPACE
