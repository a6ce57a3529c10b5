// Reads a fuzzer's bytes as a caller's tokens and phrases.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/syntax/input.hpp"

namespace fuzz {

/// Takes the text up to the separator off the front.
inline std::string_view consume_field(std::string_view& text, char separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(text.size(), taken.size() + 1));
  return taken;
}

/// One of WORD/TAG/DIGITS. The digits are the phrase kind (0 for a token), semantic class, gender, number, the gap
/// before it, its margins around the head, and whether it starts a paragraph. Some values of each are invalid.
struct Item {
  Item(std::string_view spelling, std::uint64_t offset) {
    token.text = phrase.head = consume_field(spelling, '/');
    token.tag = consume_field(spelling, '/');
    const auto get_digit = [spelling](std::size_t position) {
      return static_cast<std::uint8_t>(
          position < spelling.size() ? (static_cast<unsigned char>(spelling[position]) + 2) % 10 : 0);
    };
    constexpr std::uint64_t gaps[] = {1, 0, 2, 100, 5000, 30000, 70000, 1ULL << 32U, 1ULL << 62U, ~0ULL - 2};
    constexpr std::uint64_t margins[] = {0, 1, 4, 4, 20, 300, 4000, 8000, 9000, ~0ULL};
    phrase.kind = static_cast<whom::PhraseKind>(get_digit(0));
    token.meaning = phrase.meaning = {static_cast<whom::Semantic>(get_digit(1)),
                                      static_cast<whom::Gender>(get_digit(2)), static_cast<whom::Number>(get_digit(3))};
    token.start = phrase.start = offset + gaps[get_digit(4)];
    phrase.head_start = phrase.start + margins[get_digit(5)];
    phrase.head_end = phrase.head_start + phrase.head.size();
    token.end = phrase.end = phrase.head_end + margins[get_digit(5)];
    token.starts_paragraph = get_digit(6) == 1;
  }

  bool is_token() const { return phrase.kind == whom::PhraseKind::none; }
  template <class Resolver>
  whom::Status add_to(Resolver& resolver) const {
    return is_token() ? resolver.add(token) : resolver.add(phrase);
  }

  whom::TaggedToken token;
  whom::GivenPhrase phrase;
};

}  // namespace fuzz
