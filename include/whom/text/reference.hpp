// Reads character references, such as "&eacute;" and "&#39;", as their characters.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/lookahead_view.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

inline constexpr std::size_t max_reference_bytes = 16;  // "&ZeroWidthSpace;"
inline constexpr std::size_t max_numeric_reference_bytes = 10;

/// The names that matter to English, in groups that read as the same character.
inline constexpr std::string_view reference_names =
    "amp|lt|gt|apos lsquo rsquo sbquo prime acute|quot ldquo rdquo bdquo laquo raquo|ndash minus hyphen dash|"
    "mdash horbar|hellip mldr|bull ast|dollar pound yen euro|lpar|rpar|lsqb lbrack|rsqb rbrack|period|comma|colon|semi|"
    "quest|excl|sol|lowbar|shy|szlig|eth|thorn|zwnj zwj lrm rlm zerowidthspace nobreak";
inline constexpr char16_t reference_codes[] =
    u" &<>'\"\u2013\u2014\u2026\u2022$()[].,:;?!/_\u00AD\u00DF\u00F0\u00FE\u200B";
inline constexpr WordList<count_words(reference_names)> references{reference_names};

/// The name of an accented letter is that letter, and then one of these.
inline constexpr std::string_view accent_names =
    "acute grave circ uml tilde ring cedil slash caron ogon macr strok elig";
inline constexpr WordList<count_words(accent_names)> accents{accent_names};

constexpr Character decode_code_point(std::uint32_t code, std::size_t bytes) {
  const auto length = static_cast<std::uint8_t>(bytes);
  if (code > 0x7F) return classify_code_point(code, length);
  const auto byte = static_cast<char>(code);
  const Character ascii = read_byte(&byte, 1);
  return {ascii.kind, ascii.ascii, length};
}

/// The code that "39" or "x27" spells, or 0.
constexpr std::uint32_t parse_numeric_reference(LookaheadView digits) {
  const bool hexadecimal = (digits[0] | 0x20) == 'x';
  const std::uint32_t base = hexadecimal ? 16 : 10;
  std::uint32_t code = 0;
  for (const char digit : digits.drop_first(hexadecimal ? 1 : 0).get_view()) {
    const auto value = static_cast<std::uint32_t>(is_digit(digit) ? digit - '0' : (digit | 0x20) - 'a' + 10);
    if (value >= base) return 0;
    code = code * base + value;
  }
  return code;
}

/// The code of a character that reads like the named one, or 0. Most names are of symbols, which read as spaces.
WHOM_RARE constexpr std::uint32_t parse_named_reference(LookaheadView name) {
  if (const std::size_t group = references.find_group(hash_word(name.get_view()))) return reference_codes[group];
  if (accents.find_group(hash_word(name.drop_first(1).get_view())) != 0) return static_cast<unsigned char>(name[0]);
  return is_letter(name[0]) && name[1] >= 'a' ? ' ' : 0;
}

/// The text starts with "&", which represents itself if it opens no reference.
WHOM_RARE constexpr Character read_reference(LookaheadView text) {
  const std::size_t start = text[1] == '#' ? 2 : 1;
  const std::size_t max_bytes = start == 2 ? max_numeric_reference_bytes : max_reference_bytes;
  const std::size_t end = start + text.take_first(max_bytes - 1).drop_first(start).count_leading(is_alphanumeric);
  const LookaheadView name = text.take_first(end).drop_first(start);
  const std::uint32_t code = text[end] != ';' ? 0
                             : start == 2     ? parse_numeric_reference(name)
                                              : parse_named_reference(name);
  return code != 0 ? decode_code_point(code, end + 1) : Character{Character::punctuation, '&', 1};
}

/// One character of a document, which may be written as a reference.
WHOM_OUT_OF_LINE constexpr Character read_character_or_reference(const char* text,
                                                                 std::size_t available = max_reference_bytes) {
  return *text == '&' ? read_reference(LookaheadView({text, available})) : read_character(text, available);
}

/// The text must not be empty.
constexpr Character read_first_character(std::string_view bytes) {
  return read_character_or_reference(bytes.data(), bytes.size());
}

/// Removes and returns the first word, with the blanks before it.
constexpr std::string_view consume_word(std::string_view& rest) {
  while (!rest.empty() && read_first_character(rest).is_blank()) rest.remove_prefix(read_first_character(rest).bytes);
  const char* start = rest.data();
  while (!rest.empty() && !read_first_character(rest).is_blank()) rest.remove_prefix(read_first_character(rest).bytes);
  return {start, static_cast<std::size_t>(rest.data() - start)};
}

}  // namespace detail::text
WHOM_END_NAMESPACE
