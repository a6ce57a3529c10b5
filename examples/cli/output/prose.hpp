// A token of Markdown or HTML as a reader sees it: without tags, backticks and escapes, and with its references read.
#pragma once

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "../input/marks.hpp"
#include "html_markup.hpp"
#include "whom/text/markup_kind.hpp"

namespace cli {

/// The character of a name from Latin-1 or from common typography, or 0.
inline std::uint32_t find_named_character(std::string_view name) {
  static constexpr std::pair<std::string_view, std::uint32_t> typographic[] = {
      {"quot", 0x22},    {"amp", 0x26},     {"lt", 0x3C},       {"gt", 0x3E},      {"ndash", 0x2013},
      {"mdash", 0x2014}, {"lsquo", 0x2018}, {"rsquo", 0x2019},  {"sbquo", 0x201A}, {"ldquo", 0x201C},
      {"rdquo", 0x201D}, {"bdquo", 0x201E}, {"dagger", 0x2020}, {"bull", 0x2022},  {"hellip", 0x2026},
      {"prime", 0x2032}, {"euro", 0x20AC},  {"trade", 0x2122},  {"larr", 0x2190},  {"rarr", 0x2192},
      {"harr", 0x2194},  {"minus", 0x2212}, {"ne", 0x2260},     {"le", 0x2264},    {"ge", 0x2265},
      {"ensp", 0x2002},  {"emsp", 0x2003},  {"thinsp", 0x2009}, {"OElig", 0x152},  {"oelig", 0x153},
      {"Scaron", 0x160}, {"scaron", 0x161}, {"apos", 0x27}};
  for (const auto& [known, code] : typographic) {
    if (known == name) return code;
  }
  constexpr std::uint32_t first_latin = 0xA0;
  constexpr std::string_view latin =
      " "
      "nbsp iexcl cent pound curren yen brvbar sect uml copy ordf laquo not shy reg macr deg plusmn sup2 sup3 acute "
      "micro para middot cedil sup1 ordm raquo frac14 frac12 frac34 iquest Agrave Aacute Acirc Atilde Auml Aring "
      "AElig Ccedil Egrave Eacute Ecirc Euml Igrave Iacute Icirc Iuml ETH Ntilde Ograve Oacute Ocirc Otilde Ouml "
      "times Oslash Ugrave Uacute Ucirc Uuml Yacute THORN szlig agrave aacute acirc atilde auml aring aelig ccedil "
      "egrave eacute ecirc euml igrave iacute icirc iuml eth ntilde ograve oacute ocirc otilde ouml divide oslash "
      "ugrave uacute ucirc uuml yacute thorn yuml ";
  const std::size_t offset = latin.find(" " + std::string(name) + " ");
  if (offset == std::string_view::npos || name.find(' ') != std::string_view::npos) return 0;
  return first_latin + static_cast<std::uint32_t>(std::count(latin.begin(), latin.begin() + offset, ' '));
}

/// The character of the text between "&" and ";", or 0.
inline std::uint32_t parse_reference(std::string_view name) {
  constexpr std::uint32_t last_character = 0x10FFFF;
  if (name.size() < 2 || name.front() != '#') return find_named_character(name);
  const bool hexadecimal = name[1] == 'x' || name[1] == 'X';
  name.remove_prefix(hexadecimal ? 2 : 1);
  std::uint32_t code = 0;
  const char* end = name.data() + name.size();
  return std::from_chars(name.data(), end, code, hexadecimal ? 16 : 10).ptr == end && code <= last_character ? code : 0;
}

inline void append_utf8(std::string& text, std::uint32_t code) {
  constexpr std::uint32_t limits[] = {0x80, 0x800, 0x10000};
  constexpr std::uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
  auto trailing = static_cast<unsigned>(std::upper_bound(std::begin(limits), std::end(limits), code) - limits);
  text.push_back(static_cast<char>(leads[trailing] | code >> (6 * trailing)));
  while (trailing-- > 0) text.push_back(static_cast<char>(0x80U | (code >> (6 * trailing) & 0x3FU)));
}

inline std::string_view trim_blanks(std::string_view text) {
  const auto is_blank = [](char byte) { return static_cast<unsigned char>(byte) <= ' '; };
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  while (!text.empty() && (is_blank(text.front()) || measure_leading_mark(text, blanks) != 0)) {
    text.remove_prefix(std::max<std::size_t>(measure_leading_mark(text, blanks), 1));
  }
  return text;
}

/// The size of the `](destination)` or `][label]` that ends a Markdown link at the start of `text`, or 0.
inline std::size_t measure_link_tail(std::string_view text) {
  if (text.substr(0, 2) != "](" && text.substr(0, 2) != "][") return 0;
  const char closer = text[1] == '(' ? ')' : ']';
  std::size_t size = 2;
  for (std::size_t depth = 1; size < text.size() && depth > 0; size += text[size] == '\\' ? 2 : 1) {
    if (text[size] == text[1]) ++depth;
    if (text[size] == closer) --depth;
  }
  return std::min(size, text.size());
}

/// Moves one character of prose from `rest` to `prose`, or drops one chunk of markup.
inline void consume_prose(std::string_view& rest, whom::Markup markup, std::string& prose) {
  constexpr std::size_t max_reference_bytes = 12;
  const char first = rest.front();
  if (const std::size_t size = first == '<' ? measure_markup(rest) : 0) return rest.remove_prefix(size);
  if (const std::size_t size = markup == whom::Markup::markdown ? measure_link_tail(rest) : 0)
    return rest.remove_prefix(size);
  const std::size_t closer = first == '&' ? rest.substr(0, max_reference_bytes).find(';') : std::string_view::npos;
  if (closer != std::string_view::npos) {
    if (const std::uint32_t code = parse_reference(rest.substr(1, closer - 1))) {
      append_utf8(prose, code);
      return rest.remove_prefix(closer + 1);
    }
  }
  const bool escapes = markup == whom::Markup::markdown && first == '\\' && rest.size() > 1 &&
                       std::ispunct(static_cast<unsigned char>(rest[1])) != 0;
  rest.remove_prefix(escapes ? 1 : 0);
  prose.push_back(rest.front());
  rest.remove_prefix(1);
}

/// Empty if the token is only markup or blanks.
inline std::string extract_prose(std::string_view token, whom::Markup markup) {
  if (markup == whom::Markup::none) return std::string(token);
  const std::size_t backticks = markup == whom::Markup::markdown ? token.find_first_not_of('`') : 0;
  if (backticks != 0 && backticks != std::string_view::npos) {
    const std::size_t closing = token.rfind(token.substr(0, backticks));
    const std::size_t end = closing >= backticks ? closing : token.size();
    const std::string code(trim_blanks(token.substr(backticks, end - backticks)));
    return code + std::string(token.substr(std::min(end + backticks, token.size())));
  }
  const bool is_autolink = token.size() > 2 && token.front() == '<' && token.find_first_of("> ") == token.size() - 1 &&
                           token.find_first_of(":@") != std::string_view::npos;
  if (is_autolink) return std::string(token.substr(1, token.size() - 2));
  std::string prose;
  while (!token.empty()) consume_prose(token, markup, prose);
  return std::string(trim_blanks(prose));
}

}  // namespace cli
