// Follows the blocks of Markdown from line to line, by the rules of CommonMark and of GitHub's tables.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/backticks.hpp"
#include "whom/text/markdown_line.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

class MarkdownBlocks {
 public:
  /// The innermost block.
  enum class Leaf : std::uint8_t {
    none,
    paragraph,
    heading,
    table,
    html,
    raw_html,
    // The lines of the rest hold no prose.
    code,  ///< Or any other single line that is skipped.
    delimiter_row,
    fence,
    front_matter,
    definition,
    unfinished_definition,
  };

  Leaf get_leaf() const { return leaf_; }
  /// An underlined heading is recognised only if it has a single line.
  bool in_heading() const { return leaf_ == Leaf::heading || (leaf_ == Leaf::paragraph && underlined_); }
  bool hides_line() const { return leaf_ >= Leaf::code; }
  bool in_html() const { return leaf_ == Leaf::html || leaf_ == Leaf::raw_html; }

  /// Reads a line's indent and markers. They count as a space if the line continues the previous one. `html_is_open`
  /// means that a tag, a comment or an element such as `pre` is unclosed.
  Segment start_line(LookaheadView text, bool html_is_open) {
    const bool first_line = !started_;
    started_ = true;
    if (first_line && opens_front_matter(text)) return open_leaf(Leaf::front_matter, 0);
    if (leaf_ == Leaf::front_matter) return open_leaf(closes_front_matter(text) ? Leaf::code : leaf_, 0);
    MarkdownLine line(text.get_line().take_first(max_skip_bytes));
    const std::size_t matched = match_containers(line);
    if (matched == depth_ && leaf_ == Leaf::fence) {
      return open_leaf(!line.is_indented() && fence_.is_closed_by(line.get_remainder()) ? Leaf::code : leaf_,
                       line.get_offset());
    }
    const bool html_continues = in_html() && (html_is_open || (leaf_ == Leaf::html && !line.is_blank()));
    if (matched == depth_ && html_continues) return {Segment::space, line.get_offset()};
    return start_blocks(line, matched, text);
  }

 private:
  static constexpr std::size_t max_depth = 24;
  static constexpr std::uint8_t block_quote = 0;

  bool in_paragraph() const { return leaf_ == Leaf::paragraph || leaf_ >= Leaf::definition; }
  bool in_table() const { return leaf_ == Leaf::table || leaf_ == Leaf::delimiter_row; }

  Segment open_leaf(Leaf leaf, std::size_t bytes) {
    leaf_ = leaf;
    return {Segment::paragraph_end, bytes};
  }

  /// The number of open block quotes and list items that the line continues.
  std::size_t match_containers(MarkdownLine& line) {
    const std::size_t may_be_blank = item_is_empty_ ? depth_ - 1U : depth_;
    item_is_empty_ = false;
    std::size_t matched = 0;
    for (; matched < depth_; ++matched) {
      const std::size_t indent = containers_[matched];
      if (indent == block_quote) {
        if (!line.consume_quote_marker()) break;
      } else if (line.get_indent() >= indent) {
        line.consume_indent(indent);
      } else if (!line.is_blank() || matched == may_be_blank) {
        break;
      }
    }
    return matched;
  }

  Segment start_blocks(MarkdownLine& line, std::size_t matched, LookaheadView text) {
    const bool under_paragraph = in_paragraph() && matched == depth_;
    const std::size_t depth = open_containers(line, matched, under_paragraph);
    if (depth > matched) leaf_ = Leaf::none;
    Leaf leaf = classify_line(line, under_paragraph && depth == matched);
    if (leaf == Leaf::paragraph && in_paragraph()) return continue_paragraph(line);
    if (leaf == Leaf::paragraph && in_table() && matched == depth_) leaf = Leaf::table;
    depth_ = static_cast<std::uint8_t>(depth);
    leaf_ = leaf;
    if (leaf == Leaf::heading) line.consume_marker(measure_heading_marker(line.get_remainder()));
    if (leaf == Leaf::paragraph) start_paragraph(line, text.drop_first(line.get_offset()));
    const bool is_item = leaf == Leaf::paragraph && depth > matched && containers_[depth - 1] != block_quote;
    return {is_item || leaf == Leaf::table ? Segment::sentence_end : Segment::paragraph_end, line.get_offset()};
  }

  /// Returns the new depth.
  std::size_t open_containers(MarkdownLine& line, std::size_t matched, bool under_paragraph) {
    std::size_t depth = matched;
    for (; depth < max_depth && !line.is_indented(); ++depth) {
      if (line.consume_quote_marker()) {
        containers_[depth] = block_quote;
      } else if (const std::size_t marker =
                     measure_item_marker(line.get_remainder(), under_paragraph && depth == matched)) {
        containers_[depth] = static_cast<std::uint8_t>(line.consume_item_marker(marker));
        item_is_empty_ = line.is_blank();
      } else {
        break;
      }
    }
    too_deep_ = depth == max_depth;
    return depth;
  }

  /// The block that the line would open. Any other text is a paragraph.
  Leaf classify_line(const MarkdownLine& line, bool under_paragraph) {
    const LookaheadView rest = line.get_remainder();
    if (too_deep_ || line.get_offset() == max_skip_bytes) return Leaf::code;
    if (line.is_blank()) return Leaf::none;
    if (line.is_indented()) return in_paragraph() ? Leaf::paragraph : Leaf::code;
    if (is_letter(rest[0])) return Leaf::paragraph;
    if (measure_heading_marker(rest) != 0) return Leaf::heading;
    if (fence_ = Fence::parse_opening_line(rest); fence_.length != 0) return Leaf::fence;
    if (opens_raw_html(rest)) return Leaf::raw_html;
    if (opens_html(rest, in_paragraph())) return Leaf::html;
    if (is_thematic_break(rest) || (under_paragraph && is_underline(rest))) return Leaf::code;
    return under_paragraph && is_delimiter_row(rest) ? Leaf::delimiter_row : Leaf::paragraph;
  }

  /// `text` extends past the line, since a label may wrap.
  void start_paragraph(MarkdownLine& line, LookaheadView text) {
    const std::size_t label = text[0] == '[' ? measure_definition_label(get_paragraph_remainder(text)) : 0;
    if (label == 0) {
      line.consume_marker(measure_checkbox(line.get_remainder()));
      underlined_ = is_underline(text.skip_line().skip_indent().get_line());
    } else if (text[1] == '^' && label <= line.get_remainder().size()) {
      line.consume_marker(label);
    } else {
      leaf_ = is_whole_definition(line.get_remainder()) ? Leaf::definition : Leaf::unfinished_definition;
    }
  }

  /// After a definition come more of them, its title, or text.
  Segment continue_paragraph(MarkdownLine& line) {
    const LookaheadView rest = line.get_remainder();
    const bool is_footnote = rest.starts_with("[^") && measure_definition_label(rest) != 0;
    if (leaf_ != Leaf::definition && !is_footnote) return {Segment::space, line.get_offset()};
    if (is_in_set(rest[0], "\"'(")) return open_leaf(Leaf::unfinished_definition, line.get_offset());
    leaf_ = Leaf::paragraph;
    start_paragraph(line, rest);
    return {Segment::paragraph_end, line.get_offset()};
  }

  std::uint8_t containers_[max_depth] = {};  // From the outermost: `block_quote`, or a list item's indent.
  std::uint8_t depth_ = 0;
  Fence fence_;
  Leaf leaf_ = Leaf::none;
  bool item_is_empty_ = false;
  bool too_deep_ = false;
  bool underlined_ = false;
  bool started_ = false;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
