// The latest subwords of a document, numbered from its start.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/pronoun_class.hpp"
#include "whom/models/transformer/substitute_word.hpp"
#include "whom/nn/subword_tokenizer.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

/// A token's role by its tag, which decides the heads that are computed for it.
enum class TokenRole : std::uint8_t { other, noun, pronoun, conjunction, quotation_mark, paragraph };

struct StreamSubword {
  std::uint64_t token;  ///< Its number. A paragraph break has that of the token after it.
  nn::Subword subword;
  TokenRole role;
  bool starts_word;
  bool starts_token;
};

/// "Said that" and "that day" open no relative clause, and the small model is as accurate on it as the large.
inline bool is_ambiguous(const syntax::Sentence& sentence, std::size_t word) {
  const Form form = sentence.words[word].get_form();
  if (form != Form::that || sentence.words[word].tag == Tag::wdt) return is_pronoun(form);
  const Tag before = sentence.get_word(word - 1).tag;
  const bool governed = syntax::is_finite(before) || before == Tag::vb || before == Tag::in || before == Tag::cc;
  return word > 0 && !governed;
}

inline TokenRole get_token_role(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Word& word = sentence.words[index];
  if (is_ambiguous(sentence, index) || is_pronoun(coref::find_participant_form(sentence, index)))
    return TokenRole::pronoun;
  if (syntax::is_conjunction(word.get_closed_class())) return TokenRole::conjunction;
  if (word.tag == Tag::opening_quote || word.tag == Tag::closing_quote) return TokenRole::quotation_mark;
  return syntax::is_noun(word.tag) && !syntax::is_noun(sentence.get_word(index + 1).tag) ? TokenRole::noun
                                                                                         : TokenRole::other;
}

class SubwordStream {
 public:
  explicit SubwordStream(const nn::EncoderTables& tables) : tokenizer_(tables) {}

  void reset() { end_ = spelled_ = used_ = 0; }
  std::uint64_t get_end() const { return end_; }
  const StreamSubword& operator[](std::uint64_t number) const { return subwords_[number % capacity]; }
  const nn::SubwordTokenizer& get_tokenizer() const { return tokenizer_; }

  /// Tokens store no text, so each spelling is recorded as it is read. With `continues`, only markup separates it from
  /// the previous token.
  void record_spelling(std::string_view written, bool continues) {
    if (!continues || spelled_ == used_) spellings_[spelled_++ % max_spellings] = {};
    spellings_[(spelled_ - 1) % max_spellings].add_written(written);
  }

  /// Its words are the earliest that were recorded.
  void add_sentence(const syntax::Sentence& sentence) {
    for (std::size_t index = 0; index < sentence.words.size(); ++index) {
      const syntax::Word& word = sentence.words[index];
      if (word.has_mark(syntax::Word::starts_paragraph) && end_ > 0)
        subwords_[end_++ % capacity] = {used_, tokenizer_.find_subword("\xC2\xB6", nn::SubwordShape::paragraph),
                                        TokenRole::paragraph, true, false};
      add_subwords(sentence, index, spellings_[used_ % max_spellings]);
      ++used_;
    }
  }

 private:
  static constexpr std::size_t max_token_subwords = 12;
  static constexpr std::size_t max_spellings = 256;
  static constexpr std::size_t capacity = 4096;
  static_assert(syntax::max_sentence_words < max_spellings);
  static_assert(syntax::max_sentence_words * (max_token_subwords + 1) + 2 * nn::max_window <= capacity);

  static bool is_negation(const syntax::Word& word) { return word.hash == text::hash_word("n't"); }

  /// Every variant of these marks has one spelling. Empty for any other token.
  static std::string_view get_canonical_spelling(const syntax::Word& word) {
    switch (word.hash) {
      case text::opening_quote:
      case text::closing_quote: return "\"";
      case text::opening_bracket: return "(";
      case text::closing_bracket: return ")";
      case text::ellipsis: return "...";
      default: return {};
    }
  }

  /// At least one, so that every word can be pointed at.
  void add_subwords(const syntax::Sentence& sentence, std::size_t index, nn::Spelling spelling) {
    const syntax::Word& word = sentence.words[index];
    const std::uint64_t first = end_;
    const TokenRole role = get_token_role(sentence, index);
    const auto append_subword = [&](nn::Subword subword, bool starts_word) {
      if (word.hash == text::opening_quote) subword.shape = nn::SubwordShape::capitalised;
      if (end_ - first < max_token_subwords) {
        subwords_[end_ % capacity] = {used_, subword, role, starts_word || end_ == first, end_ == first};
        ++end_;
      }
    };
    if (word.hash == text::dash) return append_subword(tokenizer_.find_subword("\xE2\x80\x94"), true);
    // The vocabulary has "don" "'" "t" where the treebank has "do" "n't".
    if (is_negation(sentence.get_word(index + 1))) spelling.add_letter(word.shape == text::Shape::upper ? 'N' : 'n');
    std::string_view letters =
        get_canonical_spelling(word).empty() ? spelling.get_view() : get_canonical_spelling(word);
    if (is_negation(word) && index > 0 && !letters.empty()) letters.remove_prefix(1);
    const std::string_view substitute = get_substitute_word(word, tokenizer_.is_single_subword(letters));
    tokenizer_.tokenize_text(substitute.empty() ? letters : substitute, append_subword);
    if (end_ == first) append_subword(tokenizer_.find_subword("[UNK]"), true);
  }

  nn::SubwordTokenizer tokenizer_;
  std::uint64_t end_ = 0;
  std::uint64_t spelled_ = 0;
  std::uint64_t used_ = 0;
  nn::Spelling spellings_[max_spellings];
  StreamSubword subwords_[capacity];
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
