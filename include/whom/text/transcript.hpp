// Finds the speech and the speaker labels in a streamed transcript.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/plain.hpp"
#include "whom/text/transcript_line.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

class TranscriptReader {
 public:
  /// `plain` reads the speech, except in subtitles.
  Segment read_segment(const PlainReader::ScanPosition& position, PlainReader& plain, ScanContext& context) {
    const Segment segment = find_stretch(position, plain, context);
    context.is_reader_in_markup = context.is_reader_in_markup || state_ != State::speech;
    context.wraps = false;  // Any line may open a turn, so the scanner must not pass a line end by itself.
    return segment;
  }

 private:
  enum class State : std::uint8_t { line_start, metadata, label, label_suffix, speech };

  Segment find_stretch(const PlainReader::ScanPosition& position, PlainReader& plain, ScanContext& context) {
    const LookaheadView text = position.text;
    if (state_ == State::line_start) {
      if (text.starts_with("\xEF\xBB\xBF")) return {Segment::space, 3};
      line_ = parser_.parse_line(text);
      return start_line(position.offset, plain, context);
    }
    const std::uint32_t column = static_cast<std::uint32_t>(position.offset) - line_start_;
    if (state_ == State::label) {
      if (column < line_.label_end) {
        context.add_mark(Token::in_label);
        return {};
      }
      state_ = State::label_suffix;
    }
    if (state_ == State::label_suffix) {
      if (column + 1 < line_.speech_start) return {Segment::separator, line_.speech_start - column - 1};
      state_ = State::speech;
      // A label without tokens has left `starts_turn` for the speech, so it needs no colon.
      const bool has_colon = is_in_set(text[0], ":>") && !context.has_mark(Token::starts_turn);
      if (column < line_.speech_start) return {has_colon ? Segment::label_end : Segment::sentence_end, 1};
    }
    if (state_ == State::metadata && !is_line_end(text[0])) return {Segment::separator, text.get_line().size()};
    return read_speech(position, plain, context);
  }

  Segment start_line(std::uint64_t offset, PlainReader& plain, ScanContext& context) {
    line_start_ = static_cast<std::uint32_t>(offset);
    const bool has_label = line_.label_end > line_.label_start;
    state_ = line_.kind == TranscriptLine::metadata ? State::metadata : has_label ? State::label : State::speech;
    if (line_.kind == TranscriptLine::turn) {
      plain = {};  // An unclosed fence ends with its turn.
      context.add_mark(Token::starts_turn);
      return {Segment::paragraph_end, has_label ? line_.label_start : line_.speech_start};
    }
    // Each cue starts a sentence, so that no phrase contains a timing.
    const bool starts_sentence = line_.kind != TranscriptLine::speech || line_.has_time;
    return {starts_sentence ? Segment::sentence_end : Segment::space, line_.label_start};
  }

  Segment read_speech(const PlainReader::ScanPosition& position, PlainReader& plain, ScanContext& context) {
    const LookaheadView text = position.text;
    const bool ends_line = is_line_end(text[0]);
    if (ends_line) state_ = State::line_start;
    if (is_in_set(text[0], "[(") && !parser_.is_delimited()) {
      if (const std::size_t size = measure_timestamp(text)) return {Segment::separator, size};
    }
    if (!parser_.is_subtitles()) return plain.read_segment(position, context);
    context.is_reader_in_markup = false;
    return ends_line ? Segment{Segment::space, text.measure_line_end()} : read_cue_tag(position, plain, context);
  }

  /// "<i>", "<c.yellow>", "<00:01.500>" and "{\an8}" are no text, and a voice within a line opens a turn.
  Segment read_cue_tag(const PlainReader::ScanPosition& position, PlainReader& plain, ScanContext& context) {
    const LookaheadView text = position.text;
    const bool is_tag = text[0] == '<' && (is_alphanumeric(text[1]) || text[1] == '/');
    if (!is_tag && !text.starts_with("{\\")) return {};
    const std::size_t end = text.get_line().find(is_tag ? ">" : "}");
    if (end == text.get_line().size()) return {};
    if (!starts_with_voice(text)) return {Segment::hidden, end + 1};
    line_ = parser_.parse_voice(text.get_line(), 0);
    return start_line(position.offset, plain, context);
  }

  TranscriptLineParser parser_;
  TranscriptLine line_;
  std::uint32_t line_start_ = 0;  // Modulo 2^32: only short distances from it are used.
  State state_ = State::line_start;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
