// A caller's own tokens and phrases.
#pragma once

#include <cstdint>
#include <string_view>

#include "whom/core/status.hpp"
#include "whom/syntax/sentence.hpp"
#include "whom/text/token_normaliser.hpp"

WHOM_BEGIN_NAMESPACE

/// A token or a phrase spans at most this many bytes.
inline constexpr std::uint64_t max_given_bytes = 16384;

/// One token of the caller's tagger. Its strings are read only during the call that takes it.
struct TaggedToken {
  std::string_view text;
  std::string_view tag;     ///< Penn, UD, or NLTK's universal. Empty leaves it to the model.
  std::uint64_t start = 0;  ///< Any numbering that rises through the document, usually bytes. Links use the same.
  std::uint64_t end = 0;
  Meaning meaning = {};
  bool starts_paragraph = false;
};

/// One phrase of the caller's parser. Pronouns, conjunctions and punctuation between phrases go in as tokens.
struct GivenPhrase {
  PhraseKind kind = PhraseKind::noun;  ///< Noun, prepositional or verb.
  std::string_view head;
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint64_t head_start = 0;
  std::uint64_t head_end = 0;
  Meaning meaning = {};
};

namespace detail::syntax {

using CharacterReader = text::Character (*)(const char*, std::size_t);

/// Penn's tag "." is for the end of a sentence, but NLTK gives it to all punctuation.
template <CharacterReader Read = text::read_character>
constexpr GivenTag parse_word_tag(std::string_view word, std::string_view name) {
  const GivenTag tag = parse_tag(name);
  if (tag != as_given(Tag::stop) || word.empty()) return tag;
  const text::Character first = Read(word.data(), word.size());
  if (first.is_punctuation('.') || first.is_punctuation('?') || first.is_punctuation('!') ||
      first.is_punctuation(text::Character::three_dots))
    return tag;
  // The treebank's marks, such as `` and -LRB-, are their own tags.
  const GivenTag own = parse_tag(word);
  if (is_between(static_cast<Tag>(own), Tag::currency, Tag::closing_bracket)) return own;
  return first.kind == text::Character::punctuation ? ud_punct : tag;
}

template <CharacterReader Read = text::read_character>
Status make_word(const TaggedToken& token, Word& word) {
  if (token.end <= token.start || token.end - token.start > max_given_bytes || !token.meaning.valid()) {
    return Status::invalid_argument;
  }
  const GivenTag tag = parse_word_tag<Read>(token.text, token.tag);
  if (tag == unknown_tag) return Status::unknown_tag;
  word = {};
  static_cast<text::Token&>(word) = text::make_token<Read>(token.text);
  const auto length = static_cast<std::uint16_t>(token.end - token.start);
  word.extent = {token.start, length, 0, length, 0};
  // NLTK's NOUN includes names.
  word.given_tag = tag == ud_noun && word.shape == text::Shape::capitalised ? noun_or_name : tag;
  word.given = token.meaning;
  if (tag == static_cast<GivenTag>(Tag::opening_bracket)) word.hash = text::opening_bracket;
  if (tag == static_cast<GivenTag>(Tag::closing_bracket)) word.hash = text::closing_bracket;
  if (token.starts_paragraph) word.add_mark(Word::starts_sentence | Word::starts_paragraph);
  return Status::ok;
}

template <CharacterReader Read = text::read_character>
Status make_word(const GivenPhrase& phrase, Word& word) {
  const bool nested =
      phrase.start <= phrase.head_start && phrase.head_start < phrase.head_end && phrase.head_end <= phrase.end;
  if (!nested || phrase.kind < PhraseKind::noun || phrase.kind > PhraseKind::verb) return Status::invalid_argument;
  const Status status = make_word<Read>(TaggedToken{phrase.head, {}, phrase.start, phrase.end, phrase.meaning}, word);
  if (status != Status::ok) return status;
  word.extent.head_offset = static_cast<std::uint16_t>(phrase.head_start - phrase.start);
  word.extent.head_length = static_cast<std::uint16_t>(phrase.head_end - phrase.head_start);
  word.given_kind = phrase.kind;
  if (is_pronoun(find_form(word.hash))) return Status::ok;
  const bool named = phrase.meaning.semantic == Semantic::proper_name || word.shape == text::Shape::capitalised;
  word.given_tag = phrase.kind == PhraseKind::verb ? static_cast<GivenTag>(Tag::vbd) : named ? ud_propn : ud_noun;
  return Status::ok;
}

}  // namespace detail::syntax

/// Reads the tag of a word as an engine would, or gives `unknown_tag`.
constexpr Status read_tag(std::string_view word, std::string_view name, GivenTag& tag) {
  const GivenTag found = detail::syntax::parse_word_tag(word, name);
  if (found == detail::syntax::unknown_tag) return Status::unknown_tag;
  tag = found;
  return Status::ok;
}

WHOM_END_NAMESPACE
