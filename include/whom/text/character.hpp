// Decodes one character, and reduces it to the properties that English tokenisation needs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

struct Character {
  enum Kind : std::uint8_t { letter, digit, foreign_letter, accent, punctuation, space, line_end };
  /// Substitute codes for punctuation that ASCII spells with several characters.
  static constexpr char long_dash = 1;
  static constexpr char three_dots = 2;
  /// The `ascii` value of an invisible space, which does not split a word.
  static constexpr char zero_width = '0';

  Kind kind;
  char ascii;           ///< The nearest ASCII character. For a foreign letter, a byte of its code.
  std::uint16_t bytes;  ///< Wide, since GCC would return a struct of three bytes through memory.

  constexpr bool in_word() const { return kind <= accent; }
  constexpr bool is_blank() const { return kind >= space; }
  constexpr bool is_zero_width() const { return kind == space && ascii == zero_width; }
  constexpr bool is_punctuation(char mark) const { return kind == punctuation && ascii == mark; }
};

constexpr bool is_letter(char byte) { return static_cast<unsigned char>((byte | 0x20) - 'a') < 26; }
constexpr bool is_digit(char byte) { return static_cast<unsigned char>(byte - '0') < 10; }
constexpr bool is_capital(char byte) { return byte >= 'A' && byte <= 'Z'; }
constexpr bool is_lower_case(char byte) { return byte >= 'a' && byte <= 'z'; }
constexpr bool is_alphanumeric(char byte) { return is_letter(byte) || is_digit(byte); }
constexpr bool is_word_byte(char byte) { return is_alphanumeric(byte) || (byte & 0x80) != 0; }
constexpr bool is_visible_ascii(char byte) { return byte > ' ' && byte < 0x7F; }
constexpr bool is_space_or_tab(char byte) { return byte == ' ' || byte == '\t'; }
constexpr bool is_line_end(char byte) { return byte == '\n' || byte == '\r'; }
constexpr bool is_white_space(char byte) { return is_space_or_tab(byte) || is_line_end(byte); }
constexpr bool is_emphasis(char byte) { return byte == '*' || byte == '_'; }

/// A search string. In a build for size, a literal's length is computed here at compile time; a view's would be counted
/// at run time.
struct Pattern : std::string_view {
  WHOM_ALWAYS_INLINE constexpr Pattern(const char* literal) : std::string_view(literal, traits_type::length(literal)) {}
  constexpr Pattern(std::string_view text) : std::string_view(text) {}
};

WHOM_OUT_OF_LINE constexpr bool is_in_set(char byte, Pattern set) {
  for (const char member : set) {
    if (member == byte) return true;
  }
  return false;
}

/// Any byte past ASCII counts as a letter.
constexpr Character read_byte(const char* text, std::size_t /*available*/) {
  const char byte = *text;
  if (is_letter(byte)) return {Character::letter, byte, 1};
  if (is_digit(byte)) return {Character::digit, byte, 1};
  if (static_cast<unsigned char>(byte) > 0x7F) return {Character::foreign_letter, byte, 1};
  if (is_line_end(byte)) return {Character::line_end, byte, 1};
  return {byte > ' ' && byte != 0x7F ? Character::punctuation : Character::space, byte, 1};
}

// The first letter of each character's canonical decomposition, from U+00C0 and from U+1E00.
inline constexpr char latin_bases[] =
    "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYTsaaaaaaaceeeeiiiidnoooooxouuuuytyAaAaAaCcCcCcCcDdDdEeEeEeEeEeGgGgGgGg"
    "HhXxIiIiIiIiIiXxJjKkxLlLlLlXxLlNnNnNnxXxOoOoOoOoRrRrRrSsSsSsSsTtTtXxUuUuUuUuUuUuWwYyYZzZzZzxxXXxXxXX"
    "xXXXxxXXXXxXXxXXXxxxXXxXOoXxXxXXxXxxXxXUuXXXxXxXXxxxXxxxxxxxXxxXxxXxxAaIiOoUuUuUuUuUuxAaAaAaXxGgKkOo"
    "OoXxjXxxGgXXNnAaAaOoAaAaEeEeIiIiOoOoRrRrUuUuSsTtXxHhXxXxXxAaEeOoOoOoOoYyxxxxxxXXxXXxxXxXXXXxXxXxXxXx";
inline constexpr char additional_latin_bases[] =
    "AaBbBbBbCcDdDdDdDdDdEeEeEeEeEeFfGgHhHhHhHhHhIiIiKkKkKkLlLlLlLlMmMmMmNnNnNnNnOoOoOoOoPpPpRrRrRrRrSsSs"
    "SsSsSsTtTtTtTtUuUuUuUuUuVvVvWwWwWwWwWwXxXxYyZzZzZzhtwyxxxxXxAaAaAaAaAaAaAaAaAaAaAaAaEeEeEeEeEeEeEeEe"
    "IiIiOoOoOoOoOoOoOoOoOoOoOoOoUuUuUuUuUuUuUuYyYyYyYyXxXxXx";

/// The ASCII for a typographic mark, or zero. U+0085 to U+0097 are where Windows-1252 has them.
constexpr char to_ascii_punctuation(std::uint32_t code) {
  switch (code) {
    case 0x91:
    case 0x92:
    case 0xB4:
    case 0x2BC:
    case 0x2018:
    case 0x2019:
    case 0x201A:
    case 0x2039:
    case 0x203A:
    case 0x2032: return '\'';
    case 0x93:
    case 0x94:
    case 0xAB:
    case 0xBB:
    case 0x201C:
    case 0x201D:
    case 0x300C:
    case 0x300D:
    case 0x201E: return '"';
    case 0x2010:
    case 0x2011:
    case 0x2212:
    case 0x96:
    case 0x2013: return '-';
    case 0x97:
    case 0x2014:
    case 0x2015: return Character::long_dash;
    case 0x85:
    case 0x2026: return Character::three_dots;
    case 0x95:
    case 0x2022: return '*';
    case 0x80:
    case 0xA3:
    case 0xA5:
    case 0x20AC: return '$';
    case 0x3002: return '.';
    default: return code >= 0xFF01 && code <= 0xFF0F ? static_cast<char>(code - 0xFEE0) : '\0';
  }
}

constexpr Character classify_code_point(std::uint32_t code, std::uint8_t bytes) {
  const auto is_in_range = [code](std::uint32_t first, std::uint32_t last) { return code >= first && code <= last; };
  if (const char plain = to_ascii_punctuation(code)) return {Character::punctuation, plain, bytes};
  if (is_in_range(0x300, 0x36F) || code == 0xAD) return {Character::accent, 0, bytes};
  if (code == 0x2028 || code == 0x2029) return {Character::line_end, '\n', bytes};
  if (is_in_range(0x200B, 0x200F) || is_in_range(0x202A, 0x202E) || is_in_range(0x2060, 0x206F) ||
      is_in_range(0xFE00, 0xFE0F) || code == 0xFEFF) {
    return {Character::space, Character::zero_width, bytes};
  }
  const bool symbol = code < 0xC0 || code == 0xD7 || code == 0xF7 || is_in_range(0x2000, 0x2BFF) ||
                      is_in_range(0x3000, 0x303F) || is_in_range(0xE000, 0xF8FF) || is_in_range(0xFE00, 0xFE6F) ||
                      is_in_range(0xFFF0, 0xFFFF) || is_in_range(0x1F000, 0x1FFFF) || code >= 0xE0000;
  if (symbol) return {Character::space, ' ', bytes};
  if (code < 0x250) return {Character::letter, latin_bases[code - 0xC0], bytes};
  if (is_in_range(0x1E00, 0x1EFF)) return {Character::letter, additional_latin_bases[code - 0x1E00], bytes};
  return {Character::foreign_letter, static_cast<char>((code ^ (code >> 6U)) | 0x80U), bytes};
}

/// A byte that starts no UTF-8 character is read as the code point of its own value.
WHOM_OUT_OF_LINE constexpr Character read_non_ascii(const char* text, std::size_t available) {
  const std::uint32_t lead = static_cast<unsigned char>(*text);
  const std::uint8_t bytes = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  if (lead < 0xC2 || lead > 0xF4 || bytes > available) return classify_code_point(lead, 1);
  std::uint32_t code = lead & (0x7FU >> bytes);
  for (std::size_t index = 1; index < bytes; ++index) {
    const std::uint32_t next = static_cast<unsigned char>(text[index]);
    if ((next & 0xC0U) != 0x80) return classify_code_point(lead, 1);
    code = code << 6U | (next & 0x3FU);
  }
  return classify_code_point(code, bytes);
}

constexpr Character read_character(const char* text, std::size_t available = 4) {
  return static_cast<unsigned char>(*text) < 0x80 ? read_byte(text, available) : read_non_ascii(text, available);
}

}  // namespace detail::text
WHOM_END_NAMESPACE
