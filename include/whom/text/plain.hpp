// Finds the layout of plain text, and its non-prose parts: code, tags, timings and link targets.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/line_boundary.hpp"
#include "whom/text/plain_lines.hpp"
#include "whom/text/tag.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

class PlainReader {
 public:
  /// Whether markup that starts with `byte` needs `markup_lookahead_bytes` bytes to classify. Other text is buffered
  /// for less long.
  static constexpr bool needs_markup_lookahead(char byte) { return byte == '`' || byte == '<' || byte == '~'; }

  /// The scanner's position. The byte before `text` is readable.
  struct ScanPosition {
    LookaheadView text;
    Character character;
    std::uint64_t offset;
    bool after_sentence;
  };

  Segment read_segment(const ScanPosition& position, ScanContext& context) {
    const Segment segment = find_segment(position, context);
    context.is_reader_in_markup = fence_.length != 0 || in_target_ || in_timing_;
    context.wraps = line_ != Line::heading;
    return segment;
  }

 private:
  enum class Line : std::uint8_t { prose, item, heading };

  Segment find_segment(const ScanPosition& position, ScanContext& context) {
    const LookaheadView text = position.text;
    if (!started_) boundary_.start_sentence_line(text.get_line(), 0, true);
    started_ = true;
    in_target_ = in_target_ && !position.character.is_blank();
    if (position.character.kind == Character::line_end) return read_line_end(position, context);
    if (position.character.is_blank() && text[0] != escape) return {Segment::space, position.character.bytes};
    if (in_timing_) return {Segment::separator, text.get_line().size()};
    if (fence_.length != 0) return read_fenced(text.get_line(), context);
    if (in_target_) {
      in_target_ = text[0] != ')';
      return {Segment::separator, position.character.bytes};
    }
    if (position.character.kind == Character::letter) return {};
    const Segment opening = context.line_ended ? read_line_opening(text, context) : Segment{};
    return opening.kind != Segment::prose ? opening : read_inline(text);
  }

  Segment read_line_end(const ScanPosition& position, ScanContext& context) {
    const std::size_t bytes = position.text[0] == '\r' ? position.text.measure_line_end() : position.character.bytes;
    const LookaheadView next_line = position.text.drop_first(bytes).get_line();
    Segment::Kind kind = Segment::space;
    if (context.line_ended || line_ == Line::heading) {
      kind = Segment::paragraph_end;
      line_ = Line::prose;
    } else if (boundary_.ends_sentence(next_line, position.offset,
                                       may_end_heading(position.text.data()[-1], context))) {
      kind = Segment::sentence_end;
    }
    if (kind != Segment::space || position.after_sentence) {
      boundary_.start_sentence_line(next_line, position.offset + bytes, kind == Segment::paragraph_end);
    }
    context.line_ended = true;
    in_timing_ = false;
    return {kind, bytes};
  }

  WHOM_RARE Segment read_fenced(LookaheadView line, ScanContext& context) {
    if (context.line_ended && line[0] == '>') return {Segment::space, 1};
    if (context.line_ended && fence_.is_closed_by(line)) fence_ = {};
    context.line_ended = false;
    return {Segment::paragraph_end, line.size()};
  }

  Segment read_line_opening(LookaheadView text, ScanContext& context) {
    if (text[0] == '>') return {Segment::separator, 1};
    in_timing_ = is_digit(text[0]) && opens_timing(text);
    if (in_timing_) return {Segment::sentence_end, 1};
    if (is_in_set(text[0], "`~")) fence_ = parse_plain_fence(text);
    if (fence_.length != 0) {
      context.line_ended = false;
      return {Segment::paragraph_end, fence_.length};
    }
    // A wrapped line may happen to start with a dash or a number, so a list needs a blank line, a colon or an item
    // before it.
    const std::size_t marker = measure_line_marker(text.data());
    const bool is_list_expected =
        context.has_mark(Token::starts_paragraph) || line_ == Line::item || context.previous == colon;
    if (marker == 0 || (!is_list_expected && text[0] != '#')) return {};
    line_ = text[0] == '#' ? Line::heading : Line::item;
    if (text.drop_first(marker).starts_with(" ```")) fence_ = parse_plain_fence(text.drop_first(marker + 1));
    context.line_ended = false;
    return {Segment::sentence_end, marker};
  }

  Segment read_inline(LookaheadView text) {
    switch (text[0]) {
      case escape: return read_colour_code(text);
      case '`': return read_backticks(text);
      case '<': return read_tag(text);
      case '[': return read_bracket(text);
      case ']':
        in_target_ = in_link_;
        in_link_ = false;
        return in_target_ ? Segment{Segment::separator, 1} : Segment{};
      default: return {};
    }
  }

  WHOM_RARE static Segment read_colour_code(LookaheadView text) {
    const std::size_t end = 2 + text.drop_first(2).take_first(max_word_bytes).count_leading("0123456789;");
    return text[1] == '[' && is_letter(text[end]) ? Segment{Segment::separator, end + 1} : Segment{Segment::space, 1};
  }

  /// Backticks also open quotations, as in `this' and ``this'', and represent apostrophes.
  WHOM_RARE static Segment read_backticks(LookaheadView text) {
    const std::size_t count = text.count_repeats();
    const std::size_t span = is_alphanumeric(text.data()[-1]) ? 0 : measure_code_span(get_paragraph_remainder(text));
    const bool closes = span != 0 && !is_white_space(text[span - count - 1]) && text[span - count - 1] != '\'';
    const bool is_delimited = span != 0 && !is_alphanumeric(text[span]);
    const bool is_plural = text[span] == 's' && !is_letter(text[span + 1]);
    if (is_delimited ? count == 1 || !text.take_first(span).contains("''") : closes && is_plural) {
      return {Segment::code, span};
    }
    return count == 1 ? Segment{Segment::separator, 1} : Segment{};
  }

  /// "<Tom>" is a word in angle brackets, and "x <y and z> 0" is two comparisons.
  WHOM_RARE static Segment read_tag(LookaheadView text) {
    if (text.starts_with("<!--") && text.contains("-->")) return {Segment::separator, text.find("-->") + 3};
    const std::size_t length = measure_tag(text);
    if (length == 0 || length > text.size()) return {};
    const TagName name = TagName::parse_name(text);
    const bool bare = length <= name.end + sizeof " />" - 1;
    if (bare ? is_capital(text[1]) && text[2] >= 'a' : !text.take_first(length).contains("=")) return {};
    const Element element = name.get_element();
    const std::size_t element_size = hides_content(element) && !name.closes ? measure_element_bytes(text) : 0;
    if (element_size == 0) return {get_boundary_kind(element), length};
    return {element == Element::code ? Segment::code : get_boundary_kind(element), element_size};
  }

  Segment read_bracket(LookaheadView text) {
    if (const std::size_t citation = measure_citation(text)) return {Segment::separator, citation};
    const LookaheadView link_text = text.drop_first(1).take_first(text.drop_first(1).find("]"));
    if (link_text.contains("[") || text[link_text.size() + 2] != '(') return {};
    in_link_ = true;
    return {Segment::separator, 1};
  }

  static constexpr char escape = '\x1B';

  LineBoundary boundary_;
  Fence fence_;
  Line line_ = Line::prose;
  bool in_link_ = false;
  bool in_target_ = false;
  bool in_timing_ = false;
  bool started_ = false;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
