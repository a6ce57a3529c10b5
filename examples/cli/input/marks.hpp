// The blanks and quotation marks that people type, in UTF-8.
#pragma once

#include <cstddef>
#include <string_view>

namespace cli {

/// Among them the no-break, thin, zero-width and ideographic spaces, and the byte order mark.
inline constexpr std::string_view blanks[] = {" ",      "\t",     "\v",     "\f",     "\u00A0", "\u2002", "\u2003",
                                              "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"};
inline constexpr std::string_view double_quotes[] = {"\"", "\u201C", "\u201D", "\u201E", "\u00AB", "\u00BB"};
inline constexpr std::string_view apostrophes[] = {"'", "\u2018", "\u2019", "\u02BC", "\u00B4"};

/// The size of the one of `marks` that starts the text, or 0.
template <std::size_t Count>
constexpr std::size_t measure_leading_mark(std::string_view text, const std::string_view (&marks)[Count]) {
  for (const std::string_view mark : marks) {
    if (!text.empty() && text.front() == mark.front() && text.substr(0, mark.size()) == mark) return mark.size();
  }
  return 0;
}

}  // namespace cli
