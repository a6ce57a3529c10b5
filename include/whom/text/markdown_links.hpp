// Distinguishes the text of Markdown links from their targets and labels, and from images.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/backticks.hpp"
#include "whom/text/segment.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// The offset of the "]" that matches the opening "[" of `text`, or the size of `text`.
constexpr std::size_t find_closing_bracket(LookaheadView text) {
  std::size_t depth = 0;
  for (std::size_t offset = 0; offset < text.size(); ++offset) {
    if (text[offset] == '`') {
      const std::size_t span = measure_code_span(text.drop_first(offset));
      offset += (span != 0 ? span : text.drop_first(offset).count_repeats()) - 1;
    } else if (text[offset] == '\\') {
      ++offset;
    } else if (text[offset] == '[') {
      ++depth;
    } else if (text[offset] == ']' && --depth == 0) {
      return offset;
    }
  }
  return text.size();
}

/// Skips what follows a link's text: a target and a title in parentheses, or a label in brackets.
class LinkTail {
 public:
  static constexpr bool opens_with(char byte) { return byte == '(' || byte == '['; }

  /// An unpaired backtick in a tail may open code instead, so the tail then extends to the end of its block.
  bool is_in_markup() const { return depth_ != 0 || stray_backtick_; }

  /// `text` starts or continues the tail. Returns the number of bytes skipped.
  std::size_t skip_tail(LookaheadView text) {
    std::size_t offset = 0;
    do {
      consume_byte(text[offset++]);
    } while (offset < text.size() && is_in_markup());
    return offset;
  }
  void skip_line_end() { previous_ = ' '; }

 private:
  void consume_byte(char byte) {
    if (depth_ == 0 && stray_backtick_) return;
    const bool escaped = previous_ == '\\';
    if (byte == '`') stray_backtick_ = opener_ == '(' || !stray_backtick_;
    if (depth_ == 0) {
      opener_ = byte;
      depth_ = 1;
    } else if (!escaped && quote_ != 0) {
      if (byte == quote_) quote_ = 0;
    } else if (!escaped) {
      consume_unquoted_byte(byte);
    }
    previous_ = escaped ? '\0' : byte;
  }

  void consume_unquoted_byte(char byte) {
    const bool in_target = opener_ == '(';
    if (byte == opener_) ++depth_;
    if (byte == (in_target ? ')' : ']')) --depth_;
    if (in_target && is_in_set(byte, "\"'") && is_white_space(previous_)) quote_ = byte;
    if (in_target && byte == '<' && (is_white_space(previous_) || previous_ == '(')) quote_ = '>';
  }

  std::uint32_t depth_ = 0;
  char opener_ = 0;
  char quote_ = 0;  // What ends the title, or the target in angle brackets.
  char previous_ = 0;
  bool stray_backtick_ = false;
};

class MarkdownLinks {
 public:
  /// Bracketed words may be a label that is defined anywhere in the document, and then must not change.
  bool in_label() const { return label_depth_ != 0; }
  bool in_image() const { return image_depth_ != 0; }
  LinkTail& get_tail() { return tail_; }
  bool is_in_markup() const { return in_image() || expects_tail_ || tail_.is_in_markup(); }

  /// The text starts with "[" or "![".
  Segment open_bracket(LookaheadView text) {
    if (text[0] == '!' || in_image()) {
      ++image_depth_;
      return {Segment::space, text[0] == '!' ? 2U : 1U};
    }
    const std::size_t closer = find_closing_bracket(text);
    const LookaheadView after = text.drop_first(closer + 1);
    const bool is_note = text[1] == '^' ? text.count_leading(is_visible_ascii) > closer : measure_citation(text) != 0;
    if (is_note && closer < text.size() && (after[0] != '[' || text[1] == '^' || measure_citation(after) != 0)) {
      return {Segment::separator, closer + 1};
    }
    const bool has_tail = after[0] == '(' || (after[0] == '[' && after[1] != ']' && after[1] != '^');
    if (!has_tail || in_label()) ++label_depth_;
    return {closer == text.size() || is_link_end(text.drop_first(closer)) ? Segment::hidden : Segment::mark, 1};
  }

  /// The text starts with "]".
  Segment close_bracket(LookaheadView text) {
    const bool hidden = in_image() || is_link_end(text);
    if (in_image()) {
      --image_depth_;
    } else if (in_label()) {
      --label_depth_;
    }
    expects_tail_ = LinkTail::opens_with(text[1]);
    return {hidden ? Segment::hidden : Segment::mark, 1};
  }

  /// Skips the next part of an open tail. `text` must not be empty.
  Segment read_tail(LookaheadView text) {
    if (!expects_tail_ && !tail_.is_in_markup()) return {};
    const std::size_t skipped = tail_.skip_tail(text);
    // In "[a][b](c)", the link is the second pair of brackets.
    expects_tail_ = !tail_.is_in_markup() && text[skipped - 1] == ']' && text[skipped] == '(';
    return {Segment::hidden, skipped};
  }

 private:
  /// Other brackets are read as punctuation. The byte before this "]" can be read.
  static bool is_link_end(LookaheadView text) { return LinkTail::opens_with(text[1]) || text.data()[-1] == '`'; }

  LinkTail tail_;
  std::uint32_t label_depth_ = 0;
  std::uint32_t image_depth_ = 0;
  bool expects_tail_ = false;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
