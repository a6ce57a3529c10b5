// Writes a user's text so that it stays text in each format, and is valid UTF-8 whatever its bytes were.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "buffer.hpp"

namespace cli {

inline constexpr std::string_view replacement_character = "\xEF\xBF\xBD";

/// The length of the well-formed character beyond ASCII that starts the text, or 0.
inline std::size_t measure_utf8_character(std::string_view text) {
  const auto get_byte = [text](std::size_t offset) {
    return offset < text.size() ? static_cast<unsigned char>(text[offset]) : 0U;
  };
  const unsigned lead = get_byte(0);
  const std::size_t length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
  const unsigned minimum = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned maximum = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (lead < 0xC2 || lead > 0xF4 || get_byte(1) < minimum || get_byte(1) > maximum) return 0;
  for (std::size_t offset = 2; offset < length; ++offset) {
    if ((get_byte(offset) & 0xC0U) != 0x80) return 0;
  }
  return length;
}

/// Copies the bytes for which `Style::is_plain`. The others go to `Style::write_escape` with the text from there on,
/// and it returns how many it took. Characters beyond ASCII go to it too if `Style::is_special`.
template <class Style>
void write_escaped(Buffer& out, std::string_view text) {
  while (!text.empty()) {
    text.remove_prefix(out.copy_while(text, [](char byte) { return Style::is_plain(static_cast<signed char>(byte)); }));
    if (text.empty()) return;
    const std::size_t length = static_cast<signed char>(text[0]) >= 0 ? 1 : measure_utf8_character(text);
    if (length == 0) {
      out << replacement_character;
      text.remove_prefix(1);
    } else if (length == 1 || Style::is_special(text.substr(0, length))) {
      text.remove_prefix(Style::write_escape(out, text, length));
    } else {
      out << text.substr(0, length);
      text.remove_prefix(length);
    }
  }
}

/// The C1 controls, and the line and paragraph separators.
inline bool is_wide_control(std::string_view character) {
  return (character[0] == '\xC2' && static_cast<unsigned char>(character[1]) < 0xA0) || character == "\xE2\x80\xA8" ||
         character == "\xE2\x80\xA9";
}

struct JsonStyle {
  static bool is_plain(signed char byte) { return byte >= ' ' && byte != '"' && byte != '\\'; }
  /// Some readers of JSON Lines end a line at these.
  static bool is_special(std::string_view character) { return is_wide_control(character); }
  static std::size_t write_escape(Buffer& out, std::string_view text, std::size_t length) {
    constexpr std::string_view digits = "0123456789abcdef";
    const unsigned last = static_cast<unsigned char>(text[length - 1]);
    const unsigned code = length == 3 ? last - 0x80 : last;
    if (code == '"' || code == '\\' || code == '\n') {
      out << '\\' << (code == '\n' ? 'n' : text[0]);
    } else {
      out << (length == 3 ? "\\u20" : "\\u00") << digits[code >> 4U] << digits[code & 15U];
    }
    return length;
  }
};

/// For elements, and for attributes in double quotes.
struct HtmlStyle {
  static bool is_plain(signed char byte) {
    return (byte >= ' ' && byte != '"' && byte != '&' && byte != '<' && byte != '>' && byte != 0x7F) || byte == '\n';
  }
  static bool is_special(std::string_view character) { return is_wide_control(character); }
  static std::size_t write_escape(Buffer& out, std::string_view text, std::size_t length) {
    switch (text[0]) {
      case '"': out << "&quot;"; break;
      case '&': out << "&amp;"; break;
      case '<': out << "&lt;"; break;
      case '>': out << "&gt;"; break;
      default: out << ' ';
    }
    return length;
  }
};

/// For a terminal or a column: one line, with nothing that a terminal would obey.
struct LineStyle {
  static bool is_plain(signed char byte) { return byte > ' ' && byte != 0x7F; }
  static bool is_special(std::string_view character) { return is_wide_control(character) || character == "\xC2\xA0"; }
  static std::size_t write_escape(Buffer& out, std::string_view text, std::size_t length) {
    out << ' ';
    while (length < text.size() && static_cast<unsigned char>(text[length]) <= ' ') ++length;
    return length;
  }
};

struct Json {
  std::string_view text;
};
struct Html {
  std::string_view text;
};
struct Line {
  std::string_view text;
};

inline Buffer& operator<<(Buffer& out, Json value) {
  write_escaped<JsonStyle>(out << '"', value.text);
  return out << '"';
}
/// The same for a part of a longer text. Most are short and need no escape, which one look at sixteen bytes shows.
WHOM_HOT_INLINE void write_json_part(Buffer& out, std::string_view part, std::string_view whole) {
  using Block [[gnu::vector_size(16)]] = signed char;
  constexpr Block indices = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
  if (part.size() - 1 < sizeof(Block) && whole.data() + whole.size() - part.data() >= std::ptrdiff_t{sizeof(Block)}) {
    Block bytes;
    std::memcpy(&bytes, part.data(), sizeof bytes);
    const auto escaped =
        ((bytes < ' ') | (bytes == '"') | (bytes == '\\')) & (indices < static_cast<signed char>(part.size()));
    std::uint64_t halves[2];
    std::memcpy(halves, &escaped, sizeof halves);
    if ((halves[0] | halves[1]) == 0) {
      (out << '"').append_prefix(bytes, part.size()) << '"';
      return;
    }
  }
  out << Json{part};
}
inline Buffer& operator<<(Buffer& out, Html value) {
  write_escaped<HtmlStyle>(out, value.text);
  return out;
}
inline Buffer& operator<<(Buffer& out, Line value) {
  write_escaped<LineStyle>(out, value.text);
  return out;
}

}  // namespace cli
