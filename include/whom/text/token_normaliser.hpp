// Gives a token its hash, ending and shape, so that variants of one spelling are one word.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/branchless.hpp"
#include "whom/text/character.hpp"
#include "whom/text/token.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// Only this many bytes of a word contribute to its hash.
inline constexpr std::size_t max_word_bytes = 64;

/// The hash of a run of `count` marks that starts with `mark`.
constexpr std::uint32_t hash_punctuation(char mark, std::size_t count) {
  switch (mark) {
    case '[':
    case '{': return opening_bracket;
    case ']':
    case '}': return closing_bracket;
    case '`': return opening_quote;
    case '\'': return count > 1 ? closing_quote : apostrophe;
    case '-': return count > 1 ? dash : hyphen;
    case '.': return count > 1 ? ellipsis : full_stop;
    case Character::long_dash: return dash;
    case Character::three_dots: return ellipsis;
    default: return hash_block(0, static_cast<unsigned char>(mark) | 0x20U, 0);
  }
}

constexpr Shape classify_shape(bool first_is_capital, bool last_is_capital, bool one_letter) {
  const bool upper = all_of(first_is_capital, last_is_capital, !one_letter);
  return static_cast<Shape>(static_cast<unsigned>(Shape::lower) + unsigned{first_is_capital} + unsigned{upper});
}

class TokenNormaliser {
 public:
  void add_character(Character character) {
    if (character.kind == Character::accent || character.is_zero_width() || size_ == max_word_bytes) return;
    spelling_[size_++] = character.ascii;
    if (character.kind == Character::letter) {
      last_is_capital_ = character.ascii < 'a';
      if (letters_++ == 0) first_is_capital_ = last_is_capital_;
    }
    if (character.kind == Character::digit) ++digits_;
    foreign_ = foreign_ || character.kind == Character::foreign_letter;
  }

  std::size_t size() const { return size_; }
  bool is_number() const { return digits_ > 0 && letters_ == 0; }
  std::uint32_t compute_hash() const { return hash_word({spelling_, size_}); }

  void finish_token(Token& token) const {
    token.ending = 0;
    if (letters_ == 0 && !foreign_) {
      token.shape = digits_ > 0 ? Shape::number : Shape::punctuation;
      token.hash = digits_ > 0 ? hash_number() : hash_punctuation(size_ > 0 ? spelling_[0] : '*', size_);
      return;
    }
    // "Dr." and "Dr" are one word, but "A." and "a" are not.
    const std::size_t size = size_ > 2 && spelling_[size_ - 1] == '.' ? size_ - 1 : size_;
    token.hash = hash_word({spelling_, size});
    token.shape =
        digits_ > 0 || foreign_ ? Shape::code : classify_shape(first_is_capital_, last_is_capital_, letters_ == 1);
    for (std::size_t index = 0; index < size && !foreign_; ++index) {
      token.ending = token.ending >> 8U | (static_cast<unsigned char>(spelling_[index]) | 0x20U) << 24U;
    }
  }

 private:
  std::uint32_t hash_number() const {
    if (size_ == 1 && spelling_[0] == '1') return compute_hash();
    return size_ == 4 && digits_ == 4 && (spelling_[0] == '1' || spelling_[0] == '2') ? any_year : any_number;
  }

  char spelling_[max_word_bytes] = {};
  std::size_t size_ = 0;
  std::size_t letters_ = 0;
  std::size_t digits_ = 0;
  bool first_is_capital_ = false;
  bool last_is_capital_ = false;
  bool foreign_ = false;
};

/// A token for a word that the caller has tokenised. With `read_byte`, no Unicode tables are linked.
template <Character (*Read)(const char*, std::size_t) = read_character>
Token make_token(std::string_view word) {
  TokenNormaliser normaliser;
  for (std::size_t offset = 0; offset < word.size() && normaliser.size() < max_word_bytes;) {
    const Character character = Read(word.data() + offset, word.size() - offset);
    if (!character.is_blank() || normaliser.size() > 0) normaliser.add_character(character);
    offset += character.bytes;
  }
  Token token;
  normaliser.finish_token(token);
  return token;
}

}  // namespace detail::text
WHOM_END_NAMESPACE
