// Makes a transcript of a program's own turns, and recognises a transcript by its first lines.
#pragma once

#include <cstddef>
#include <string_view>

#include "whom/core/status.hpp"
#include "whom/text/markup_kind.hpp"
#include "whom/text/transcript_line.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// Replaces each byte of `reserved` with a space, which keeps every offset.
template <class Sink>
void write_without(std::string_view bytes, Pattern reserved, Sink& sink) {
  for (std::size_t index = 0; (index = bytes.find_first_of(reserved)) != std::string_view::npos;) {
    sink(std::string_view(bytes.data(), index));
    sink(std::string_view(" "));
    bytes.remove_prefix(index + 1);
  }
  sink(bytes);
}

}  // namespace detail::text

/// The maximum length of a turn's speaker, in bytes.
inline constexpr std::size_t max_speaker_size = detail::text::max_speaker_bytes;
/// `detect_markup` reads at most this many bytes.
inline constexpr std::size_t signature_size = 1024;

/// Calls `sink(std::string_view)` with each part of one turn of a `Markup::transcript`: U+001E, `speaker`, U+001F, ":
/// ", `text` and a line feed. Nothing in `text` is read as a label. An empty `speaker` is an unknown one, and one
/// longer than `max_speaker_size` bytes is an invalid argument.
template <class Sink>
Status write_turn(std::string_view speaker, std::string_view text, Sink&& sink) {
  if (speaker.size() > max_speaker_size) return Status::invalid_argument;
  sink(std::string_view("\x1E"));
  detail::text::write_without(speaker, "\x1E\x1F\r\n", sink);
  sink(std::string_view("\x1F: "));
  detail::text::write_without(text, "\x1E\x1F", sink);
  sink(std::string_view("\n"));
  return Status::ok;
}

/// `Markup::transcript` for a text that starts as WebVTT, SRT, labels with times or the output of `write_turn` do, and
/// otherwise `Markup::none`.
inline Markup detect_markup(std::string_view start) {
  using detail::text::TranscriptLine;
  detail::text::LookaheadView text = detail::text::LookaheadView(start).take_first(signature_size);
  if (text.starts_with("\xEF\xBB\xBF")) text = text.drop_first(3);
  detail::text::TranscriptLineParser parser;
  bool is_first = true;
  for (unsigned timed_label_count = 0; text.size() != 0; text = text.skip_line()) {
    const TranscriptLine line = parser.parse_line(text);
    const bool is_timed_label = line.kind == TranscriptLine::turn && line.has_time;
    if (is_first && (line.kind == TranscriptLine::metadata || parser.is_delimited())) return Markup::transcript;
    if (is_timed_label && ++timed_label_count == 2) return Markup::transcript;
    is_first = is_first && text.starts_blank_line();
  }
  return Markup::none;
}

WHOM_END_NAMESPACE
