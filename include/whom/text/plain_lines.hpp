// Recognises the kinds of line that plain text has beside running prose.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/backticks.hpp"
#include "whom/text/words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// The length of the "-", "*", "#" or "1." that would make this line a list item or a heading, or 0.
constexpr std::size_t measure_line_marker(const char* text) {
  const Character first = read_character(text);
  std::size_t offset = 0;
  if (first.is_punctuation('-') || first.is_punctuation('*') || first.is_punctuation('+')) {
    offset = first.bytes;
  } else if (first.is_punctuation('#')) {
    while (offset < 6 && text[offset] == '#') ++offset;
  } else {
    while (offset < 2 && is_digit(text[offset])) ++offset;
    offset = offset > 0 && (text[offset] == '.' || text[offset] == ')') ? offset + 1 : 0;
  }
  return read_character(text + offset).is_blank() ? offset : 0;
}

/// Whether the text starts with a subtitle's timing, "00:01,000 --> 00:02,000", or the line that numbers it.
WHOM_RARE constexpr bool opens_timing(LookaheadView text) {
  const LookaheadView timing =
      text.drop_first(text.count_leading(is_digit)).starts_blank_line() ? text.skip_line() : text;
  const LookaheadView start = timing.take_first(timing.count_leading("0123456789:,."));
  return start.contains(":") && timing.drop_first(start.size()).skip_indent().starts_with("-->");
}

/// Such lines are also ornaments and underlines, so a fence must name a language, be three backticks, or close soon.
WHOM_RARE constexpr Fence parse_plain_fence(LookaheadView text) {
  const Fence fence = Fence::parse_opening_line(text.get_line());
  if (fence.length == 0 || (fence.mark == '`' && fence.length == 3) || is_letter(text[fence.length])) return fence;
  return fence.length <= 4 && text.skip_line().contains(text.take_first(fence.length).get_view()) ? fence : Fence{};
}

}  // namespace detail::text
WHOM_END_NAMESPACE
