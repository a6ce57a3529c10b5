// Measures the times that transcripts, subtitles and chat logs put beside their text.
#pragma once

#include <cstddef>

#include "whom/text/lookahead_view.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// The size of the digits that start `text`, with the further groups that one of `separators` joins to them.
constexpr std::size_t measure_digit_groups(LookaheadView text, Pattern separators) {
  std::size_t size = text.count_leading(is_digit);
  while (size != 0 && is_in_set(text[size], separators) && is_digit(text[size + 1]))
    size += 1 + text.drop_first(size + 1).count_leading(is_digit);
  return size;
}

/// The size of the "10:02", "00:10:02,500" or "9:05 PM" that starts `text`, or 0.
constexpr std::size_t measure_clock_time(LookaheadView text) {
  const std::size_t hour_size = text.count_leading(is_digit);
  if (text[hour_size] != ':' || !is_digit(text[hour_size + 1])) return 0;
  const std::size_t size = measure_digit_groups(text, ":.,");
  const std::size_t suffix = size + (text.drop_first(size).starts_with("\xE2\x80\xAF") ? 3 : text[size] == ' ' ? 1 : 0);
  const bool has_suffix =
      is_in_set(text[suffix], "APap") && is_in_set(text[suffix + 1], "Mm") && !is_word_byte(text[suffix + 2]);
  return has_suffix ? suffix + 2 : size;
}

/// The size of the time that starts `text`, or 0. It may follow a date, be a range, and stand in brackets.
WHOM_OUT_OF_LINE constexpr std::size_t measure_timestamp(LookaheadView text) {
  const char closer = text[0] == '[' ? ']' : text[0] == '(' ? ')' : '\0';
  std::size_t size = closer != '\0' ? 1 : 0;
  const std::size_t date_size = measure_digit_groups(text.drop_first(size), "/-.");
  if (date_size > text.drop_first(size).count_leading(is_digit))
    size += date_size + text.drop_first(size + date_size).count_leading(", T");
  const std::size_t clock_size = measure_clock_time(text.drop_first(size));
  if (clock_size == 0) return 0;
  size += clock_size;
  const LookaheadView separator = text.drop_first(size).take_first(text.drop_first(size).count_leading(" \t->"));
  const std::size_t end_size = measure_clock_time(text.drop_first(size + separator.size()));
  if (end_size != 0 && separator.contains("-")) size += separator.size() + end_size;
  return closer == '\0' ? size : text[size] == closer ? size + 1 : 0;
}

/// Whether `line` is a cue's timing: "00:01.000 --> 00:02.000".
constexpr bool is_cue_timing(LookaheadView line) {
  line = line.skip_indent();
  const std::size_t size = measure_clock_time(line);
  return size != 0 && line.drop_first(size).skip_indent().starts_with("-->");
}

}  // namespace detail::text
WHOM_END_NAMESPACE
