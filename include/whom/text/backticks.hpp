// Code spans and code fences, which plain text has as well as Markdown.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/lookahead_view.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// The offset of the first run of exactly `count` backticks, or the size of `text`.
constexpr std::size_t find_backticks(LookaheadView text, std::size_t count) {
  std::size_t offset = text.find("`");
  while (offset < text.size() && text.drop_first(offset).count_repeats() != count) {
    offset += text.drop_first(offset).count_repeats();
    offset += text.drop_first(offset).find("`");
  }
  return offset;
}

/// The length of the code span that starts the text, or 0 if it does not close there.
constexpr std::size_t measure_code_span(LookaheadView text) {
  const std::size_t count = text.count_repeats();
  const std::size_t closer = count + find_backticks(text.drop_first(count), count);
  return closer < text.size() ? closer + count : 0;
}

/// The text up to its first blank line.
constexpr LookaheadView get_paragraph_remainder(LookaheadView text) {
  LookaheadView rest = text.skip_line();
  while (!rest.starts_blank_line()) rest = rest.skip_line();
  return text.take_first(text.size() - rest.size());
}

/// The line of backticks or tildes that opens a block of code.
struct Fence {
  char mark = 0;
  std::uint16_t length = 0;  ///< 0 for no fence.

  /// Both take one line, without its indent.
  static constexpr Fence parse_opening_line(LookaheadView line) {
    const std::size_t count = is_in_set(line[0], "`~") ? line.count_repeats() : 0;
    if (count < 3 || (line[0] == '`' && line.drop_first(count).contains("`"))) return {};
    return {line[0], static_cast<std::uint16_t>(count)};
  }
  constexpr bool is_closed_by(LookaheadView line) const {
    return line[0] == mark && line.count_repeats() >= length &&
           line.drop_first(line.count_repeats()).starts_blank_line();
  }
};

}  // namespace detail::text
WHOM_END_NAMESPACE
