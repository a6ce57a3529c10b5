// Lists a text's tokens with their tags.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/status.hpp"
#include "whom/models/model.hpp"
#include "whom/models/workspace.hpp"
#include "whom/syntax/reader.hpp"
#include "whom/syntax/skipped_text.hpp"

WHOM_BEGIN_NAMESPACE

struct TextToken {
  std::string_view text;  ///< As it is written, within the document.
  std::uint64_t start = 0;
  Tag tag = Tag::none;
  bool spaced = false;  ///< White space separates it from the previous token, rather than markup or nothing.
  bool starts_sentence = false;
  bool starts_paragraph = false;

  constexpr std::uint64_t end() const { return start + text.size(); }
};

/// The engine's settings that affect tokens and tags. `vocabulary` is borrowed, and may be null.
struct TokenOptions {
  Markup markup = Markup::none;
  const Vocabulary* vocabulary = nullptr;
};

namespace detail::syntax {

/// Emits the resolver's words, untruncated, with the symbols that it skipped between them.
template <class Visit>
class TokenLister {
 public:
  TokenLister(std::string_view document, Markup markup, Visit& visit)
      : document_(document), markup_(markup), visit_(&visit) {}

  /// The word is buffered, since the gap after it may lengthen it.
  void add_word(const Word& word, bool starts_sentence) {
    const auto start = static_cast<std::size_t>(word.extent.start);
    Breaks breaks = {starts_sentence, word.has_mark(Word::starts_paragraph), word.has_mark(Word::spaced)};
    emit_until(start, breaks);
    pending_ = word;
    token_ = make_token(document_.substr(start, word.extent.length), word.tag, breaks);
  }

  void finish_document() {
    Breaks breaks = {true, true, true};
    emit_until(document_.size(), breaks);
  }

 private:
  /// What the resolver found before its next word.
  struct Breaks {
    bool sentence;
    bool paragraph;
    bool space;
  };

  std::size_t get_offset(std::string_view part) const {
    return static_cast<std::size_t>(part.data() - document_.data());
  }
  std::string_view get_text_before(std::string_view part) const {
    return document_.substr(end_, get_offset(part) - end_);
  }

  /// Emits the buffered word and the symbols after it. A symbol that starts a line takes over the next word's breaks.
  void emit_until(std::size_t next_word, Breaks& breaks) {
    if (!token_.text.empty()) {
      const auto cut = static_cast<std::size_t>(token_.end());
      const std::size_t rest = measure_token_remainder(pending_, document_.substr(cut, next_word - cut));
      token_.text = {token_.text.data(), token_.text.size() + rest};
      emit_token(token_);
    }
    Gap gap(document_, end_, next_word, markup_);
    for (std::string_view symbols; !(symbols = gap.read_symbols()).empty();) {
      const std::string_view before = get_text_before(symbols);
      const bool opens_line = end_ == 0 || ends_line(before);
      const bool attaches_to_next = contains_space(before) && get_offset(symbols) + symbols.size() == next_word;
      const bool opens = opens_line || (attaches_to_next && next_word != document_.size());
      const Breaks own = {opens && breaks.sentence, opens && breaks.paragraph, breaks.space && contains_space(before)};
      emit_token(make_token(symbols, Tag::sym, own));
      const std::string_view after = document_.substr(end_, next_word - end_);
      if (opens && !ends_line(after)) breaks.sentence = false;
      if (opens) breaks.paragraph = false;
      breaks.space = breaks.space && contains_space(after);
    }
  }

  static bool ends_line(std::string_view text) { return text.find_first_of("\n\r") != std::string_view::npos; }

  bool contains_space(std::string_view text) const {
    while (!text.empty() && measure_white_space(text, markup_) == 0) text.remove_prefix(1);
    return !text.empty();
  }

  TextToken make_token(std::string_view part, Tag tag, Breaks breaks) const {
    const bool spaced = markup_ == Markup::none ? !get_text_before(part).empty() : breaks.space;
    return {part, get_offset(part), tag, spaced, breaks.sentence, breaks.paragraph};
  }

  void emit_token(const TextToken& token) {
    (*visit_)(token);
    end_ = static_cast<std::size_t>(token.end());
  }

  std::string_view document_;
  Markup markup_;
  Visit* visit_;
  text::Token pending_;
  TextToken token_;
  std::size_t end_ = 0;  // Of the last token listed.
};

}  // namespace detail::syntax

/// Calls `visit(const TextToken&)` for each token of a whole text, tokenised and tagged as a `Resolver` does it.
/// Symbols that a resolver skips, such as emoji, have the tag SYM. So the tokens of plain text hold all of it but its
/// white space, and those of Markdown or HTML hold its prose. It takes about 10 KiB of stack.
template <class Visit>
Status for_each_token(const Model& tables, std::string_view document, Visit&& visit, TokenOptions options = {}) {
  namespace syntax = detail::syntax;
  if (!tables.loaded()) return Status::invalid_argument;
  syntax::Word words[Workspace::default_words];
  syntax::Reader reader(words, nullptr);
  Status status = reader.set_markup(options.markup);
  if (status == Status::ok) status = reader.feed_chunk(document);
  if (status != Status::ok) return status;
  reader.finish_input();
  const auto forward_token = [&visit](const TextToken& token) { visit(token); };
  syntax::TokenLister lister(document, options.markup, forward_token);
  while (syntax::Sentence* sentence = reader.read_sentence_with_prefetch(tables.get_lexicon())) {
    syntax::look_up_words(tables, options.vocabulary, *sentence);
    syntax::tag_sentence(tables, *sentence);
    for (const syntax::Word& word : sentence->words) lister.add_word(word, &word == sentence->words.data());
  }
  lister.finish_document();
  return Status::ok;
}

WHOM_END_NAMESPACE
