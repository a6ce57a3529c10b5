// Finds the prose in streamed Markdown. Bytes whose meaning depends on text beyond the lookahead are left unchanged.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/markdown_blocks.hpp"
#include "whom/text/markdown_links.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// The length of the "<https://example.org>" or "<name@example.org>" that starts the text, or 0.
constexpr std::size_t measure_autolink(LookaheadView text) {
  const LookaheadView inside = text.drop_first(1).take_first(
      text.drop_first(1).take_first(text.drop_first(1).count_leading(is_visible_ascii)).find(">"));
  const bool is_address = is_alphanumeric(inside[0]) && (inside.contains(":") || inside.contains("@"));
  return is_address && text[inside.size() + 1] == '>' && !inside.contains("<") ? inside.size() + 2 : 0;
}

class MarkdownReader {
 public:
  Segment read_segment(LookaheadView text, ScanContext& context) {
    Segment segment = find_segment(text);
    const bool is_token = segment.kind >= Segment::code;
    if (inline_state_.links.in_image() && (is_token || segment.kind == Segment::prose)) {
      segment = {Segment::separator, is_token ? segment.bytes : 1};
    }
    context.is_reader_in_markup = at_line_start_ || blocks_.hides_line() || inline_state_.is_in_markup();
    context.line_ended = false;
    context.wraps = blocks_.get_leaf() == Leaf::paragraph;
    // Links name a heading by its words, and a block of HTML would not read the Markdown in a replacement.
    context.set_verbatim(inline_state_.links.in_label() || inline_state_.has_split_span || blocks_.in_heading() ||
                         blocks_.in_html());
    return segment;
  }

  bool at_line_start() const { return at_line_start_; }
  bool in_fence() const { return blocks_.get_leaf() == Leaf::fence; }
  bool in_html() const { return blocks_.in_html(); }

 private:
  using Leaf = MarkdownBlocks::Leaf;

  /// Inline state that may continue onto the next line of a block.
  struct InlineState {
    HtmlReader html;
    MarkdownLinks links;
    std::uint16_t backticks = 0;  // The length of the run that will close the code span.
    bool in_formula = false;
    bool has_split_span = false;  // A table splits a code span at "|", so the later backticks may pair differently.

    bool is_in_markup() const { return html.is_in_markup() || links.is_in_markup() || backticks != 0 || in_formula; }
  };

  Segment find_segment(LookaheadView text) {
    if (at_line_start_) return start_line(text);
    if (is_line_end(text[0])) {
      at_line_start_ = true;
      inline_state_.links.get_tail().skip_line_end();
      return {Segment::space, text.measure_line_end()};
    }
    if (blocks_.hides_line()) return {Segment::separator, text.get_line().size()};
    if (blocks_.in_html() || inline_state_.html.is_in_markup()) return read_html(text);
    if (inline_state_.backticks != 0) return skip_code(text.get_line());
    if (inline_state_.in_formula) return skip_formula(text.get_line());
    const Segment tail =
        inline_state_.links.is_in_markup() ? inline_state_.links.read_tail(text.get_line()) : Segment{};
    return tail.kind != Segment::prose ? tail : read_inline(text);
  }

  Segment start_line(LookaheadView text) {
    if (text.starts_with("\xEF\xBB\xBF")) return {Segment::space, 3};
    at_line_start_ = false;
    const Segment opening = blocks_.start_line(text, inline_state_.html.is_in_markup());
    if (opening.kind != Segment::space) inline_state_ = {};
    return opening;
  }

  Segment read_html(LookaheadView text) {
    return inline_state_.html.read_segment(text, text.take_first(max_skip_bytes).get_line().size());
  }

  Segment read_inline(LookaheadView text) {
    switch (text[0]) {
      case '\\': return read_backslash(text);
      case '`': return read_backticks(text);
      case '<': return read_angle_bracket(text);
      case '!': return text[1] == '[' && text[2] != '^' ? inline_state_.links.open_bracket(text) : Segment{};
      case '[': return inline_state_.links.open_bracket(get_block_remainder(text));
      case ']': return inline_state_.links.close_bracket(text);
      case '|': return {Segment::sentence_end, 1};
      case '~': return text[1] == '~' ? Segment{Segment::hidden, 2} : Segment{};
      case '$': return read_dollar(text);
      case '{': return text[1] == '#' ? read_anchor(text.get_line()) : read_html(text);
      case '#':
        if (blocks_.get_leaf() != Leaf::heading || !is_space_or_tab(text.data()[-1])) return {};
        return {Segment::separator, text.count_repeats()};
      default: return {};
    }
  }

  LookaheadView get_block_remainder(LookaheadView text) const {
    return blocks_.get_leaf() == Leaf::paragraph ? get_paragraph_remainder(text) : text.get_line();
  }
  /// Whether the block may continue past the lookahead.
  bool exceeds_lookahead(LookaheadView text) const {
    return get_block_remainder(text).size() == markup_lookahead_bytes;
  }

  static Segment read_backslash(LookaheadView text) {
    if (is_line_end(text[1])) return {Segment::line_break, 1};
    return is_visible_ascii(text[1]) && !is_alphanumeric(text[1]) ? Segment{Segment::mark, 2} : Segment{};
  }

  Segment read_backticks(LookaheadView text) {
    const LookaheadView line = text.get_line();
    const std::size_t span = measure_code_span(line);
    if (blocks_.get_leaf() == Leaf::table && line.take_first(span).contains("|")) inline_state_.has_split_span = true;
    if (span != 0 && span < markup_lookahead_bytes) return {Segment::code, span};
    if (measure_code_span(get_block_remainder(text)) == 0 && !exceeds_lookahead(text))
      return {Segment::separator, text.count_repeats()};
    // A span that wraps or is very long is a token too, though the token covers only its start.
    inline_state_.backticks = static_cast<std::uint16_t>(text.count_repeats());
    std::size_t end = line.take_first(max_skip_bytes).size();
    while (end > text.count_repeats() && !is_white_space(text[end])) --end;
    return {Segment::code, end};
  }

  Segment skip_code(LookaheadView line) {
    if (line[0] != '`') return {Segment::separator, line.find("`")};
    if (line.count_repeats() == inline_state_.backticks) inline_state_.backticks = 0;
    return {Segment::separator, line.count_repeats()};
  }

  Segment read_angle_bracket(LookaheadView text) {
    if (const std::size_t autolink = measure_autolink(text)) return {Segment::address, autolink};
    const LookaheadView block = get_block_remainder(text);
    const std::size_t tag = HtmlReader::measure_comment_opening(text) != 0 ? block.find(">") + 1 : measure_tag(block);
    const bool is_html = tag != 0 && (tag <= block.size() || exceeds_lookahead(text));
    return is_html ? read_html(text) : Segment{Segment::mark, 1};
  }

  /// A formula is delimited by "$$", or by two "$" with no space on their inner sides, which excludes two prices.
  Segment read_dollar(LookaheadView text) {
    if (text[1] == '$') {
      const LookaheadView rest = get_block_remainder(text).drop_first(2);
      inline_state_.in_formula =
          !rest.take_first(rest.find("$$")).contains("`") && (rest.contains("$$") || exceeds_lookahead(text));
      return {Segment::separator, 2};
    }
    const LookaheadView line = text.get_line();
    const std::size_t closer = 1 + line.drop_first(1).find("$");
    const bool is_adjacent =
        !is_white_space(line[1]) && !is_white_space(line[closer - 1]) && !is_alphanumeric(line[closer + 1]);
    const LookaheadView formula = line.take_first(closer);
    const bool contains_markup = formula.contains("`") || formula.contains("](") || formula.contains("<");
    return closer < line.size() && is_adjacent && !contains_markup ? Segment{Segment::code, closer + 1} : Segment{};
  }

  Segment skip_formula(LookaheadView line) {
    inline_state_.in_formula = !line.starts_with("$$");
    return {Segment::separator, inline_state_.in_formula ? 1 + line.drop_first(1).find("$") : 2};
  }

  /// A heading's "{#name}".
  static Segment read_anchor(LookaheadView line) {
    const std::size_t end = 2 + line.drop_first(2).count_leading(is_in_attribute_name);
    return line[end] == '}' ? Segment{Segment::separator, end + 1} : Segment{};
  }

  MarkdownBlocks blocks_;
  InlineState inline_state_;
  bool at_line_start_ = true;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
