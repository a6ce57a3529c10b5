// Turns text, tokens or phrases into analysed sentences, one at a time.
#pragma once

#include <cstdint>
#include <string_view>

#include "whom/syntax/chunker.hpp"
#include "whom/syntax/input.hpp"
#include "whom/syntax/joins.hpp"
#include "whom/syntax/lookup.hpp"
#include "whom/syntax/name_boundaries.hpp"
#include "whom/syntax/reuse.hpp"
#include "whom/syntax/sentence_buffer.hpp"
#include "whom/syntax/tagger.hpp"
#include "whom/text/markup_kind.hpp"
#include "whom/text/scanner.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// Runs each stage over all the sentences, while its code and tables are cached. The sentences are consecutive, and the
/// first has capacity for the phrases of all.
inline void analyse_sentences(const SyntaxTables& tables, const Vocabulary* vocabulary, Slice<Sentence> sentences) {
  for (Sentence& sentence : sentences) look_up_words(tables, vocabulary, sentence);
  for (Sentence& sentence : sentences) tag_sentence(tables, sentence);
  const Sentence* previous = nullptr;
  for (Sentence& sentence : sentences) {
    if (previous != nullptr) sentence = {sentence.words, {previous->phrases.end(), 0}, previous->in_quote};
    mark_name_boundaries(sentence);
    chunk_sentence(sentence);
    previous = &sentence;
  }
  for (Sentence& sentence : sentences) assign_roles(tables, sentence);
  for (Sentence& sentence : sentences) find_joins(tables, sentence);
  for (Sentence& sentence : sentences) record_reuse_traits(tables, sentence);
}

inline void analyse_sentences(const SyntaxTables& tables, const Vocabulary* vocabulary, Sentence& sentence) {
  analyse_sentences(tables, vocabulary, {&sentence, 1});
}

/// One document is all text, or all tokens and phrases.
class Reader {
 public:
  Reader(Slice<Word> words, Phrase* phrases) : buffer_(words, phrases) {}

  void reset() {
    buffer_.reset();
    if (input_ == Input::text) scanner_.reset();
    input_ = Input::none;
    finishing_ = open_ = false;
  }

  /// Not within a document.
  Status set_markup(Markup markup) {
    if (markup > Markup::transcript || input_ != Input::none) return Status::invalid_argument;
    markup_ = markup;
    scanner_.set_markup(markup);
    return Status::ok;
  }
  Markup get_markup() const { return markup_; }

  Status feed_chunk(std::string_view chunk) {
    if (finishing_ || scanner_.has_pending_chunk()) return Status::unread_links;
    if (!accepts_input(Input::text)) return Status::invalid_argument;
    input_ = Input::text;
    scanner_.feed_chunk(chunk);
    return Status::ok;
  }

  Status add_word(const Word& word) {
    if (finishing_) return Status::unread_links;
    if (!accepts_input(Input::tokens)) return Status::invalid_argument;
    const Status status = buffer_.add_word(word);
    if (status == Status::ok) input_ = Input::tokens;
    return status;
  }

  Status end_sentence() {
    if (!accepts_input(Input::tokens)) return Status::invalid_argument;
    if (buffer_.is_complete()) return Status::unread_links;
    buffer_.close_sentence();
    return Status::ok;
  }

  /// For a document that an external reader has read from offset `start` to offset `settled`.
  Status record_external_progress(std::uint64_t start, std::uint64_t settled) {
    if (finishing_) return Status::unread_links;
    if (!accepts_input(Input::external)) return Status::invalid_argument;
    if (start < buffer_.get_end_offset()) return Status::out_of_order;
    input_ = Input::external;
    buffer_.skip_to(settled);
    return Status::ok;
  }

  void finish_input() {
    finishing_ = true;
    if (input_ == Input::text) scanner_.finish_input();
  }

  /// The next sentence, not yet analysed, or null until there is more input. It drops the one before.
  Sentence* read_sentence() {
    return read_sentence([](std::string_view /*token*/, bool /*continues*/) {});
  }

  /// The same, and prefetches each word's lexicon bucket.
  Sentence* read_sentence_with_prefetch(const Lexicon& lexicon) {
    is_listed_.lexicon = &lexicon;
    return read_next_sentence([&lexicon](const Word& word, bool /*continues*/) { lexicon.prefetch_bucket(word.hash); });
  }

  /// The same, and passes `on_token` the bytes of each token of text, and whether they only continue a word.
  template <class OnToken>
  Sentence* read_sentence(OnToken on_token) {
    return read_next_sentence(
        [&](const Word& word, bool continues) { on_token(scanner_.get_spelling(word), continues); });
  }

  /// The same, with the lexicon that decides whether a hyphen at the end of a line belongs to a compound.
  template <class OnToken>
  Sentence* read_sentence_with_prefetch(const Lexicon& lexicon, OnToken on_token) {
    is_listed_.lexicon = &lexicon;
    return read_sentence(on_token);
  }

  const Sentence& get_sentence() const { return buffer_.get_sentence(); }
  bool is_finishing() const { return finishing_; }
  /// No sentence that is still to come, or is open, starts before this offset.
  std::uint64_t get_lowest_pending_offset() const {
    return !buffer_.empty()        ? buffer_.get_start_offset()
           : input_ == Input::text ? scanner_.get_offset()
                                   : buffer_.get_end_offset();
  }

 private:
  enum class Input : std::uint8_t { none, text, tokens, external };

  bool accepts_input(Input input) const { return input_ == Input::none || input_ == input; }

  /// The scanner's test for a listed word. Without a lexicon, no word is listed.
  struct LexiconTest {
    const Lexicon* lexicon = nullptr;  // Borrowed until `read_next_sentence` returns.

    WHOM_OUT_OF_LINE bool operator()(std::uint32_t hash) const {
      return lexicon != nullptr && lexicon->find_profile(hash) != 0;
    }
  };

  template <class OnWord>
  Sentence* read_next_sentence(OnWord on_word) {
    if (open_) buffer_.release_sentence();
    open_ = buffer_.is_complete() || (input_ == Input::text && scan_words(on_word));
    is_listed_ = {};
    if (!open_ && !buffer_.empty() &&
        (finishing_ ||
         (input_ == Input::text && scanner_.get_offset() - buffer_.get_end_offset() > SentenceBuffer::max_gap))) {
      buffer_.close_sentence();
      open_ = true;
    }
    return open_ ? &buffer_.open_sentence() : nullptr;
  }

  template <class OnWord>
  bool scan_words(OnWord on_word) {
    for (;;) {
      Word& word = buffer_.get_next_slot();
      if (!scanner_.read_token(word, is_listed_)) return false;
      word.given_tag = untagged;
      word.given = {};
      word.initial = *scanner_.get_spelling(word).data();
      word.given_kind = PhraseKind::none;
      constexpr unsigned markup_marks = Word::code_span | Word::continues_word | Word::in_label;
      const bool continues = (word.marks & markup_marks) != 0 && !apply_markup_marks(word);
      on_word(word, continues);
      if (!continues && buffer_.commit_word()) return true;
    }
  }

  /// False if the token is only the rest of the word before.
  bool apply_markup_marks(Word& word) {
    if (word.has_mark(Word::in_label)) {
      // The label "Her" is a name, so it must not have the pronoun's hash.
      if (is_pronoun(find_form(word.hash))) word.hash = ~word.hash;
      return true;
    }
    if (!word.has_mark(Word::code_span)) return !buffer_.extend_last();
    word.given_tag = static_cast<GivenTag>(Tag::nn);
    word.given.semantic = Semantic::entity;
    return true;
  }

  text::Scanner scanner_;
  LexiconTest is_listed_;
  SentenceBuffer buffer_;
  Input input_ = Input::none;
  Markup markup_ = Markup::none;
  bool finishing_ = false;
  bool open_ = false;
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
