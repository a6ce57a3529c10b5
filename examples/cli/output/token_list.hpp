// The tokens of a text, as rows for CoNLL-U.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../input/passage.hpp"
#include "prose.hpp"
#include "whom/resolve/tokeniser.hpp"

namespace cli {

/// Numbers tokens, and keeps words and sentences within the limits of the command's own CoNLL-U reader.
class TokenList {
 public:
  explicit TokenList(whom::Markup markup) : markup_(markup) {}

  void add_token(const whom::TextToken& found) {
    spaced_ = spaced_ || found.spaced;
    starts_sentence_ = starts_sentence_ || found.starts_sentence;
    starts_paragraph_ = starts_paragraph_ || found.starts_paragraph;
    for (std::string_view rest = found.text; !rest.empty();) {
      const std::string_view part = rest.substr(0, measure_first_part(rest));
      if (!extract_prose(part, markup_).empty()) add_part(found.end() - rest.size(), part.size(), found.tag);
      rest.remove_prefix(part.size());
    }
  }

  Tokens release_tokens() { return std::move(tokens_); }

 private:
  /// Each byte that is not UTF-8 is written as three, and a FORM may have 8,192.
  static constexpr std::size_t max_part_bytes = 2048;
  static constexpr std::uint64_t max_sentence_bytes = 65536;
  static constexpr std::uint32_t max_words = 4096;

  static std::size_t measure_first_part(std::string_view text) {
    constexpr std::size_t max_trailing_bytes = 3;
    const auto is_trailing = [](char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80; };
    std::size_t size = std::min(text.size(), max_part_bytes);
    while (size < text.size() && size > max_part_bytes - max_trailing_bytes && is_trailing(text[size])) --size;
    return size;
  }

  void add_part(std::uint64_t start, std::size_t size, whom::Tag tag) {
    const Token previous = tokens_.empty() ? Token() : tokens_.back();
    const bool opens = starts_sentence_ || previous.number == max_words || start - sentence_start_ > max_sentence_bytes;
    if (opens) sentence_start_ = start;
    Token& token = tokens_.emplace_back();
    token.start = start;
    token.length = static_cast<std::uint16_t>(size);
    token.file_start = spaced_ ? start : previous.end();
    token.sentence = previous.sentence + (opens ? 1 : 0);
    token.number = opens ? 1 : previous.number + 1;
    token.tag = whom::as_given(tag);
    token.starts_paragraph = starts_paragraph_;
    spaced_ = starts_sentence_ = starts_paragraph_ = false;
  }

  whom::Markup markup_;
  Tokens tokens_;
  std::uint64_t sentence_start_ = 0;
  bool spaced_ = true;
  bool starts_sentence_ = true;
  bool starts_paragraph_ = true;
};

/// A token's `file_start` includes any markup that joins it to the previous token.
inline Tokens list_tokens(std::string_view text, whom::Markup markup, const whom::Model& model,
                          const whom::Vocabulary* vocabulary) {
  TokenList list(markup);
  const auto add_token = [&list](const whom::TextToken& token) { list.add_token(token); };
  check_status(whom::for_each_token(model, text, add_token, {markup, vocabulary}), "the tokenizer");
  return list.release_tokens();
}

}  // namespace cli
