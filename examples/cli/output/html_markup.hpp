// Finds where an HTML tag, comment or raw text element ends.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

#include "../input/letter_case.hpp"

namespace cli {

inline constexpr std::string_view html_white_space = " \t\n\f\r";

/// The upper-case name of the start tag at the beginning of `text`. Empty for any other markup.
inline std::string get_start_tag_name(std::string_view text) {
  return to_upper_case(text.substr(1, text.find_first_of(" \t\n\f\r/>") - 1));
}

/// The offset after the next occurrence of `upper_case_pattern` in any letter case, or else the size of `text`.
inline std::size_t skip_past(std::string_view text, std::size_t offset, std::string_view upper_case_pattern) {
  const auto matches_ignoring_case = [](char byte, char expected) {
    return (byte >= 'a' && byte <= 'z' ? byte - 'a' + 'A' : byte) == expected;
  };
  const auto found = std::search(text.begin() + offset, text.end(), upper_case_pattern.begin(),
                                 upper_case_pattern.end(), matches_ignoring_case);
  return std::min(static_cast<std::size_t>(found - text.begin()) + upper_case_pattern.size(), text.size());
}

/// The offset after the `>` of the tag that is open at `offset`, or `npos`. A quoted attribute value may contain `>`.
inline std::size_t find_tag_end(std::string_view text, std::size_t offset) {
  while ((offset = text.find_first_of("=>", offset)) != std::string_view::npos) {
    if (text[offset] == '>') return offset + 1;
    offset = text.find_first_not_of(html_white_space, offset + 1);
    if (offset < text.size() && (text[offset] == '"' || text[offset] == '\''))
      offset = text.find(text[offset], offset + 1);
  }
  return offset;
}

/// The size of the tag, comment or raw text element that starts with the `<` at `text[0]`. 0 if that `<` is text.
/// Unterminated markup extends to the end of `text`.
inline std::size_t measure_markup(std::string_view text) {
  constexpr std::string_view comment_start = "<!--";
  if (text.substr(0, comment_start.size()) == comment_start) {
    for (std::size_t end = comment_start.size(); (end = text.find('>', end)) != std::string_view::npos; ++end) {
      if (text.substr(end - 2, 2) == "--" || text.substr(end - 3, 3) == "--!") return end + 1;
    }
    return text.size();
  }
  const std::string first = to_upper_case(text.substr(1, 1));
  if (first.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/!?") != 0) return 0;
  const std::size_t end = std::min(find_tag_end(text, 1), text.size());
  const std::string name = get_start_tag_name(text);
  for (const char* raw_text_element : {"SCRIPT", "STYLE", "TEXTAREA", "TEMPLATE", "NOSCRIPT", "IFRAME"}) {
    if (name == raw_text_element) return skip_past(text, skip_past(text, end, "</" + name), ">");
  }
  return end;
}

}  // namespace cli
