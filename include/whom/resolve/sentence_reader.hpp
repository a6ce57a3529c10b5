// The first half of an engine's work, many sentences at a time. That is faster, and another thread can do it.
#pragma once

#include <string_view>

#include "whom/models/model.hpp"
#include "whom/models/workspace.hpp"
#include "whom/resolve/links.hpp"
#include "whom/resolve/sentence_batch.hpp"
#include "whom/syntax/reader.hpp"

WHOM_BEGIN_NAMESPACE

/// Finds the sentences, tags and phrases of a text, as a `Resolver` would. It belongs to one thread.
///
/// After `feed` or `finish`, call `read` until it returns false, and give each batch to `Engine::add` in order.
class SentenceReader {
 public:
  /// The model must be the engine's.
  explicit SentenceReader(const Model& tables) : model_(tables), reader_(words_, nullptr) {}
  SentenceReader(const SentenceReader&) = delete;
  SentenceReader& operator=(const SentenceReader&) = delete;

  /// These five are as in `Engine`.
  void set_vocabulary(const Vocabulary* vocabulary) { vocabulary_ = vocabulary; }
  Status set_markup(Markup markup) { return reader_.set_markup(markup); }
  Status feed(std::string_view chunk) { return model_.loaded() ? reader_.feed_chunk(chunk) : Status::invalid_argument; }
  void finish() { reader_.finish_input(); }
  void reset() {
    reader_.reset();
    in_quote_ = false;
  }

  /// A temporary string would be destroyed before it is read. Keep it in a variable.
  template <class Text, class = detail::IfTemporaryText<Text>>
  Status feed(Text&& chunk) = delete;

  /// Fills the batch from the start, and returns whether the text so far may have more. The last batch counts too, even
  /// if it has no sentence. Once a finished document has been read, the next `feed` starts a new one.
  bool read(SentenceBatch& batch) {
    batch.clear();
    bool more = true;
    while (more && batch.has_capacity()) more = read_sentence(batch);
    analyse_batch(batch.get_sentences());
    batch.lowest_pending_offset_ = reader_.get_lowest_pending_offset();
    if (!more && reader_.is_finishing()) reset();
    return more;
  }

 private:
  bool read_sentence(SentenceBatch& batch) {
    const detail::syntax::Sentence* sentence = reader_.read_sentence_with_prefetch(model_.get_lexicon());
    if (sentence != nullptr) batch.add_sentence(*sentence);
    return sentence != nullptr;
  }

  void analyse_batch(Slice<detail::syntax::Sentence> sentences) {
    if (sentences.empty()) return;
    sentences[0].in_quote = in_quote_;
    detail::syntax::analyse_sentences(model_, vocabulary_, sentences);
    in_quote_ = sentences.back().in_quote;
  }

  Model model_;
  const Vocabulary* vocabulary_ = nullptr;
  detail::syntax::Word words_[Workspace::default_words];
  detail::syntax::Reader reader_;
  bool in_quote_ = false;
};

WHOM_END_NAMESPACE
