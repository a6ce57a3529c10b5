// Finds the word that a label points at, and compares it with the resolver's phrases.
#pragma once

#include <cctype>
#include <cstddef>
#include <string>
#include <string_view>

#include "corpus.hpp"
#include "whom/text/extent.hpp"

namespace train {

inline bool is_word_byte(char byte) {
  return std::isalnum(static_cast<unsigned char>(byte)) != 0 || static_cast<unsigned char>(byte) >= 0x80;
}

inline std::string_view get_word(std::string_view text, std::size_t start) {
  std::size_t end = start;
  while (end < text.size() && is_word_byte(text[end])) ++end;
  return text.substr(start, end - start);
}

inline bool is_headed_by(const whom::Extent& phrase, std::size_t head) { return phrase.head_start() == head; }

/// Whether the phrase repeats the word that starts at `head`, as its own head or in its name.
inline bool repeats_word(std::string_view text, const whom::Extent& phrase, std::size_t head) {
  const std::string word = to_upper_case(std::string(get_word(text, head)));
  const bool whole_name = phrase.has(whom::Extent::named);
  for (auto at = static_cast<std::size_t>(whole_name ? phrase.start : phrase.head_start()); at < phrase.head_end();) {
    const std::string_view own = get_word(text, at);
    if (own.size() == word.size() && to_upper_case(std::string(own)) == word) return true;
    at += own.size() + 1;
  }
  return false;
}

}  // namespace train
