// Recognises web and mail addresses in running text.
#pragma once

#include <cstddef>

#include "whom/text/character.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// Whether a word of `length` bytes is the start of a URL or a mail address.
constexpr bool opens_address(const char* text, std::size_t length) {
  const char* rest = text + length;
  const bool web = (text[0] | 0x20) == 'w' && text[1] == text[0] && text[2] == text[0] && text[3] == '.';
  return web || (rest[0] == ':' && rest[1] == '/' && rest[2] == '/') || (rest[0] == '@' && is_letter(rest[1]));
}

/// Punctuation at the end of an address belongs to the sentence.
constexpr bool ends_address(const char* text) {
  if (!is_visible_ascii(*text) || is_in_set(*text, "\"')]<>`|")) return true;
  return is_in_set(*text, ".,;!?") && (!is_visible_ascii(text[1]) || is_in_set(text[1], "\"')<"));
}

}  // namespace detail::text
WHOM_END_NAMESPACE
