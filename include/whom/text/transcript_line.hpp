// Splits each line of a transcript into what precedes its speech: cue lines, times and the speaker's label.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/timestamp.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

// The ASCII record and unit separators, which `write_turn` puts before and after a speaker.
inline constexpr char turn_delimiter = '\x1E';
inline constexpr char speaker_delimiter = '\x1F';
inline constexpr std::size_t max_speaker_bytes = 96;

/// The start of one line. Its offsets count bytes from the line's first.
struct TranscriptLine {
  enum Kind : std::uint8_t {
    speech,         ///< It continues the turn.
    metadata,       ///< A header, a comment, a cue's identifier or a timing.
    turn,           ///< It opens a turn, whose label is empty if the speaker is unknown.
    possible_turn,  ///< Its label may be an ordinary word, as in "Remember:".
  };

  Kind kind = speech;
  bool has_time = false;
  std::uint16_t label_start = 0;
  std::uint16_t label_end = 0;
  std::uint16_t speech_start = 0;  ///< The byte before it ends the label, unless the label has its own line.
};

constexpr bool starts_with_voice(LookaheadView text) { return text.starts_with("<v") && is_in_set(text[2], " \t."); }

class TranscriptLineParser {
 public:
  /// WebVTT or SRT, as far as the lines so far show.
  constexpr bool is_subtitles() const { return format_ >= Format::srt; }
  /// The turns come from `write_turn`, so nothing in their text is a label or a time.
  constexpr bool is_delimited() const { return format_ == Format::delimited; }

  /// Takes each line in order. `text` starts with the line, and should reach into the next.
  WHOM_OUT_OF_LINE constexpr TranscriptLine parse_line(LookaheadView text) {
    const LookaheadView line = text.get_line();
    const bool is_first = format_ == Format::unknown;
    const bool starts_block = follows_blank_line_;
    follows_blank_line_ = line.starts_blank_line();
    if (follows_blank_line_) {
      in_metadata_block_ = false;
      return {};
    }
    if (is_first) format_ = line[0] == turn_delimiter ? Format::delimited : Format::labelled;
    if (is_delimited()) return parse_delimited_turn(line);
    if (is_first && starts_with_keyword(line, "WEBVTT")) format_ = Format::webvtt;
    if (is_cue_timing(line)) {
      if (format_ != Format::webvtt) format_ = Format::srt;
      in_metadata_block_ = false;
      return {TranscriptLine::metadata};
    }
    const bool starts_webvtt_block = starts_block && format_ == Format::webvtt;
    in_metadata_block_ = in_metadata_block_ || (starts_webvtt_block && opens_metadata_block(line));
    const bool may_identify_cue = starts_webvtt_block || line.count_leading("0123456789 \t") == line.size();
    if (in_metadata_block_ || (may_identify_cue && is_cue_timing(text.skip_line()))) return {TranscriptLine::metadata};
    return parse_speech_line(line.take_first(max_prefix_bytes), line.size() <= max_prefix_bytes);
  }

  /// For the "<v Ana>" or "<v.loud Ana>" at `start`.
  constexpr TranscriptLine parse_voice(LookaheadView line, std::size_t start) {
    const std::size_t end = start + line.drop_first(start).find(">");
    if (end == line.size()) return {};
    has_voices_ = true;
    const std::size_t name =
        start + line.take_first(end).drop_first(start).count_leading([](char byte) { return !is_white_space(byte); });
    return make_line(TranscriptLine::turn, false, name, end, end + 1);
  }

 private:
  enum class Format : std::uint8_t { unknown, labelled, delimited, srt, webvtt };
  static constexpr std::size_t max_prefix_bytes = 256;
  static constexpr unsigned max_label_words = 5;

  static constexpr TranscriptLine make_line(TranscriptLine::Kind kind, bool has_time, std::size_t label_start,
                                            std::size_t label_end, std::size_t speech_start) {
    return {kind, has_time, static_cast<std::uint16_t>(label_start), static_cast<std::uint16_t>(label_end),
            static_cast<std::uint16_t>(speech_start)};
  }

  static constexpr bool starts_with_keyword(LookaheadView line, Pattern keyword) {
    return line.starts_with(keyword) && (line.size() == keyword.size() || is_space_or_tab(line[keyword.size()]));
  }

  static constexpr bool opens_metadata_block(LookaheadView line) {
    return starts_with_keyword(line, "WEBVTT") || starts_with_keyword(line, "NOTE") ||
           starts_with_keyword(line, "STYLE") || starts_with_keyword(line, "REGION");
  }

  static constexpr TranscriptLine parse_delimited_turn(LookaheadView line) {
    if (line[0] != turn_delimiter) return {};
    const std::size_t end = line.take_first(max_speaker_bytes + 2).find(std::string_view(&speaker_delimiter, 1));
    if (line[end] != speaker_delimiter || line[end + 1] != ':') return make_line(TranscriptLine::turn, false, 1, 1, 1);
    return make_line(TranscriptLine::turn, false, 1, end, end + 2);
  }

  /// The size of the words that could be a label: one of any case, or several that end in a capital or a number.
  static constexpr std::size_t measure_label(LookaheadView text) {
    constexpr std::size_t max_particle_bytes = 3;  // "van", "de", "of".
    const auto is_label_byte = [](char byte) { return is_word_byte(byte) || is_in_set(byte, ".'-_@#&"); };
    text = text.take_first(max_speaker_bytes);
    if (!is_word_byte(text[0]) || text.count_leading(is_digit) == text.count_leading(is_label_byte)) return 0;
    std::size_t size = text.count_leading(is_label_byte);
    if (is_lower_case(text[0])) return size;
    std::size_t end = size;
    for (unsigned word_count = 1; word_count < max_label_words; ++word_count) {
      const std::size_t start = end + (text.drop_first(end).starts_with(", ") ? 2 : 1);
      const LookaheadView word = text.drop_first(start);
      const std::size_t word_size = word.count_leading(is_label_byte);
      const bool is_particle = is_lower_case(word[0]);
      if (text[start - 1] != ' ' || word_size == 0 || measure_timestamp(word) != 0) break;
      if (is_particle && word_size > max_particle_bytes) break;
      end = start + word_size;
      if (!is_particle) size = end;
    }
    return size;
  }

  /// The size of the text between a label and its colon: emphasis, a time, or a remark such as "(host)".
  static constexpr std::size_t measure_label_suffix(LookaheadView text, bool& has_time) {
    std::size_t size = text.count_leading("* \t");
    if (text[size] == '(' && measure_timestamp(text.drop_first(size)) == 0) size += text.drop_first(size).find(")") + 1;
    size += text.drop_first(size).count_leading(" \t-|");
    const std::size_t time_size = measure_timestamp(text.drop_first(size));
    has_time = time_size != 0;
    return size + time_size + text.drop_first(size + time_size).count_leading("* \t");
  }

  /// `is_whole` says that `line` is not truncated.
  constexpr TranscriptLine parse_speech_line(LookaheadView line, bool is_whole) {
    std::size_t start = line.count_leading(" \t");
    // Captions mark a new speaker with ">>", and subtitles with a dash.
    const bool has_arrows = line.drop_first(start).starts_with(">>") || line.drop_first(start).starts_with("&gt;&gt;");
    const bool is_new_speaker = has_arrows || (is_subtitles() && line[start] == '-' && line[start + 1] != '-');
    if (is_new_speaker) start += line[start] == '&' ? sizeof "&gt;&gt;" - 1 : line.drop_first(start).count_repeats();
    const std::size_t time_start = start += line.drop_first(start).count_leading(" \t");
    const LookaheadView time = line.drop_first(start).take_first(measure_timestamp(line.drop_first(start)));
    const bool has_time = time.size() != 0;
    if (has_time) start += time.size() + line.drop_first(start + time.size()).count_leading(" \t-|:");
    if (starts_with_voice(line.drop_first(start))) return parse_voice(line, start);

    const bool is_nickname = has_time && line[start] == '<';  // As in IRC: "10:02 <jo> hello".
    const std::size_t label_start = start + (is_nickname ? 1 : line.drop_first(start).count_leading("*"));
    const std::size_t label_end = label_start + (has_voices_ ? 0 : measure_label(line.drop_first(label_start)));
    if (label_end > label_start) {
      if (is_nickname && line[label_end] == '>')
        return make_line(TranscriptLine::turn, true, label_start, label_end, label_end + 1);
      bool has_later_time = false;
      const std::size_t colon_index = label_end + measure_label_suffix(line.drop_first(label_end), has_later_time);
      const LookaheadView label = line.take_first(label_end).drop_first(label_start);
      if (line[colon_index] == ':' && (colon_index + 1 == line.size() || is_in_set(line[colon_index + 1], " \t*"))) {
        const bool is_plain_word =
            label.drop_first(1).count_leading(is_lower_case) + 1 == label.size() && label.size() > 1;
        const bool is_uncertain = is_subtitles() && is_plain_word && !is_new_speaker;
        return make_line(is_uncertain ? TranscriptLine::possible_turn : TranscriptLine::turn,
                         has_time || has_later_time, label_start, label_end, colon_index + 1);
      }
      // "Ana Ruiz  0:05" on a line of its own.
      if (has_later_time && colon_index == line.size() && is_whole && !is_subtitles() && !is_lower_case(label[0]))
        return make_line(TranscriptLine::turn, true, label_start, label_end, colon_index);
    }
    // A wrapped sentence may continue "10:30 tomorrow".
    const bool is_metadata_time =
        has_time && (!is_digit(time[0]) || start == line.size() || time.drop_first(time.find(":") + 1).contains(":"));
    if (!is_metadata_time) start = time_start;
    if (is_new_speaker) return make_line(TranscriptLine::turn, false, start, start, start);
    return is_metadata_time ? make_line(TranscriptLine::speech, true, start, start, start) : TranscriptLine{};
  }

  Format format_ = Format::unknown;
  bool follows_blank_line_ = true;
  bool in_metadata_block_ = false;
  bool has_voices_ = false;  // With voices, a word before a colon is speech.
};

}  // namespace detail::text
WHOM_END_NAMESPACE
