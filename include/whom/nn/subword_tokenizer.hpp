// Splits words into the subwords of the encoder's vocabulary, longest match first, as BERT's WordPiece does.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/nn/encoder.hpp"
#include "whom/text/reference.hpp"
#include "whom/text/token_normaliser.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::nn {

/// A token's characters, each as its nearest ASCII.
class Spelling {
 public:
  void add_letter(char letter) {
    if (size_ < text::max_word_bytes) letters_[size_++] = letter;
  }

  void add_written(std::string_view bytes) {
    for (std::size_t offset = 0; offset < bytes.size();) {
      const text::Character character = text::read_character_or_reference(bytes.data() + offset, bytes.size() - offset);
      offset += character.bytes;
      if (character.kind == text::Character::line_end && size_ > 0 && letters_[size_ - 1] == '-') {
        --size_;  // A word broken over two lines.
      } else if (character.kind != text::Character::accent && character.kind != text::Character::line_end) {
        add_letter(character.is_punctuation('_') || character.is_punctuation('*') || character.is_punctuation('`')
                       ? ' '
                       : character.ascii);
      }
    }
  }

  std::string_view get_view() const { return {letters_, size_}; }

 private:
  char letters_[text::max_word_bytes] = {};
  std::uint8_t size_ = 0;
};

class SubwordTokenizer {
 public:
  explicit SubwordTokenizer(const EncoderTables& tables) : tables_(&tables) {}

  /// A subword that the vocabulary lacks reads as unknown.
  Subword find_subword(std::string_view spelling, SubwordShape shape = SubwordShape::lower) const {
    const std::size_t id = find_id(spelling);
    return {static_cast<std::uint16_t>(id != invalid_id ? id : find_id("[UNK]") % invalid_id), shape};
  }

  /// Calls `visit(subword, starts_word)`. A word is a run of letters and digits, or one punctuation mark.
  template <class Visit>
  void tokenize_text(std::string_view spelling, Visit visit) const {
    const auto in_word = [](char letter) { return text::read_byte(&letter, 1).in_word(); };
    for (std::size_t start = 0, end = 1; start < spelling.size(); start = end++) {
      while (in_word(spelling[start]) && end < spelling.size() && in_word(spelling[end])) ++end;
      if (spelling[start] > ' ' || in_word(spelling[start]))
        tokenize_word({spelling.data() + start, end - start}, visit);
    }
  }

  /// Whether the word is one subword.
  bool is_single_subword(std::string_view spelling) const {
    std::size_t subword_count = 0;
    tokenize_text(spelling, [&subword_count](Subword /*subword*/, bool /*starts_word*/) { ++subword_count; });
    return subword_count == 1;
  }

 private:
  static constexpr std::size_t invalid_id = UINT16_MAX;

  static SubwordShape classify_shape(std::string_view word) {
    const auto is_capital = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    if (!is_capital(word.front())) return SubwordShape::lower;
    return word.size() > 1 && is_capital(word.back()) ? SubwordShape::upper : SubwordShape::capitalised;
  }

  std::size_t find_id(std::string_view spelling) const {
    std::size_t first = 0;
    for (std::size_t size = tables_->subword_count; size > 1; size -= size / 2) {
      first += tables_->get_spelling(first + size / 2) <= spelling ? size / 2 : 0;
    }
    return tables_->get_spelling(first) == spelling ? first : invalid_id;
  }

  template <class Visit>
  void tokenize_word(std::string_view word, Visit visit) const {
    constexpr std::size_t prefix = 2;  // A subword that continues a word starts with "##".
    char lowered[prefix + text::max_word_bytes + 1];
    for (std::size_t offset = 0; offset < word.size(); ++offset) {
      lowered[prefix + offset] = static_cast<char>(text::is_letter(word[offset]) ? word[offset] | 0x20 : word[offset]);
    }
    std::uint16_t ids[text::max_word_bytes + 1];
    std::size_t count = 0;
    for (std::size_t start = 0, end = word.size(); start < word.size();) {
      const std::size_t from = start == 0 ? prefix : start;
      lowered[start] = lowered[start + 1] = '#';
      const std::size_t id = find_id({lowered + from, prefix + end - from});
      if (id != invalid_id) {
        ids[count++] = static_cast<std::uint16_t>(id);
        start = end;
        end = word.size();
      } else if (--end == start) {
        return visit(find_subword("[UNK]", classify_shape(word)), true);
      }
    }
    for (std::size_t index = 0; index < count; ++index) visit(Subword{ids[index], classify_shape(word)}, index == 0);
  }

  const EncoderTables* tables_;
};

}  // namespace detail::nn
WHOM_END_NAMESPACE
