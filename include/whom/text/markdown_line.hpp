// Recognises the marks that open a line of Markdown.
#pragma once

#include <cstddef>

#include "whom/text/html.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// One line, from which indents and markers are consumed in order. Tab stops are four columns apart.
class MarkdownLine {
 public:
  /// An indent of this many columns makes a line code.
  static constexpr std::size_t code_indent = 4;

  explicit MarkdownLine(LookaheadView line) : rest_(line), size_(line.size()) { skip_spaces(); }

  /// What follows the indent, and how many bytes come before it.
  LookaheadView get_remainder() const { return rest_; }
  std::size_t get_offset() const { return size_ - rest_.size(); }
  bool is_blank() const { return rest_.size() == 0; }
  std::size_t get_indent() const { return rest_column_ - column_; }
  bool is_indented() const { return get_indent() >= code_indent; }

  void consume_indent(std::size_t columns) { column_ += columns; }
  void consume_marker(std::size_t bytes) {
    rest_ = rest_.drop_first(bytes);
    column_ = rest_column_ += bytes;
    skip_spaces();
  }

  bool consume_quote_marker() {
    if (is_indented() || rest_[0] != '>') return false;
    consume_marker(1);
    consume_indent(get_indent() > 0 ? 1 : 0);
    return true;
  }

  /// Consumes a list item's marker, and returns the indent that the item's later lines need.
  std::size_t consume_item_marker(std::size_t bytes) {
    const std::size_t before = get_indent();
    consume_marker(bytes);
    const std::size_t after = is_blank() || get_indent() > code_indent ? 1 : get_indent();
    if (!is_blank()) consume_indent(after);
    return before + bytes + after;
  }

 private:
  void skip_spaces() {
    for (; is_space_or_tab(rest_[0]); rest_ = rest_.drop_first(1))
      rest_column_ += rest_[0] == '\t' ? 4 - rest_column_ % 4 : 1;
  }

  LookaheadView rest_;
  std::size_t size_;
  std::size_t column_ = 0;
  std::size_t rest_column_ = 0;
};

// Each of these takes one line without its indent.

constexpr bool ends_marker(LookaheadView rest) { return rest.size() == 0 || is_space_or_tab(rest[0]); }

constexpr bool is_thematic_break(LookaheadView line) {
  if (!is_in_set(line[0], "*-_")) return false;
  std::size_t marks = 0;
  for (const char byte : line.get_view()) {
    if (byte != line[0] && !is_space_or_tab(byte)) return false;
    marks += byte == line[0] ? 1 : 0;
  }
  return marks >= 3;
}

constexpr bool is_underline(LookaheadView line) {
  return is_in_set(line[0], "=-") && line.drop_first(line.count_repeats()).starts_blank_line();
}

/// The row of dashes under a table's header.
constexpr bool is_delimiter_row(LookaheadView line) {
  return line.count_leading("|-: \t") == line.size() && line.contains("|") && line.contains("-");
}

/// The length of "##", or 0.
constexpr std::size_t measure_heading_marker(LookaheadView line) {
  const std::size_t level = line[0] == '#' ? line.count_repeats() : 0;
  return level <= 6 && ends_marker(line.drop_first(level)) ? level : 0;
}

/// The length of "-" or "12.", or 0. A wrapped line may start so by chance, so few markers can interrupt a paragraph.
constexpr std::size_t measure_item_marker(LookaheadView line, bool in_paragraph) {
  constexpr std::size_t max_digits = 9;
  const std::size_t digits = line.take_first(max_digits).count_leading(is_digit);
  const LookaheadView rest = line.drop_first(digits + 1);
  if (!is_in_set(line[digits], digits > 0 ? ".)" : "-+*") || !ends_marker(rest) || is_thematic_break(line)) return 0;
  const bool is_first = digits == 0 || (line.count_leading("0") == digits - 1 && line[digits - 1] == '1');
  return !in_paragraph || (is_first && !rest.starts_blank_line()) ? digits + 1 : 0;
}

/// The length of a task's "[x]" or an alert's "[!NOTE]", or 0.
constexpr std::size_t measure_checkbox(LookaheadView line) {
  const std::size_t end = line[1] == '!'              ? 2 + line.drop_first(2).count_leading(is_capital)
                          : is_in_set(line[1], " xX") ? 2
                                                      : 0;
  return line[0] == '[' && line[end] == ']' && ends_marker(line.drop_first(end + 1)) ? end + 1 : 0;
}

/// The length of the "[label]:" that defines a link or a footnote, or 0.
constexpr std::size_t measure_definition_label(LookaheadView text) {
  if (text[0] != '[') return 0;
  std::size_t offset = 1;
  while (offset < text.size() && !is_in_set(text[offset], "[]")) offset += text[offset] == '\\' ? 2 : 1;
  return text[offset] == ']' && text[offset + 1] == ':' ? offset + 2 : 0;
}

/// Whether a definition's line holds all of its target, and of any title.
constexpr bool is_whole_definition(LookaheadView line) {
  const LookaheadView target = line.drop_first(measure_definition_label(line)).skip_indent();
  const LookaheadView title = target.drop_first(target.count_leading(is_visible_ascii)).skip_indent();
  const bool closed = title.size() > 1 && title[title.size() - 1] == (title[0] == '(' ? ')' : title[0]);
  return measure_definition_label(line) != 0 && target.size() > 0 && (title.size() == 0 || closed);
}

/// Whether the line opens a block of HTML that runs to a closing delimiter, whatever blank lines it has.
constexpr bool opens_raw_html(LookaheadView line) {
  if (line[0] != '<') return false;
  const TagName name = TagName::parse_name(line);
  const bool raw = name.hash == hash_word("pre") || name.hash == hash_word("script") ||
                   name.hash == hash_word("style") || name.hash == hash_word("textarea");
  return HtmlReader::measure_comment_opening(line) != 0 || (raw && !name.closes);
}

/// Whether the line opens a block of HTML that runs to a blank line.
constexpr bool opens_html(LookaheadView line, bool in_paragraph) {
  if (line[0] != '<') return false;
  const TagName name = TagName::parse_name(line);
  const bool is_block = name.get_element() >= Element::block && name.get_element() <= Element::label;
  const bool name_ends = ends_marker(line.drop_first(name.end)) || is_in_set(line[name.end], "/>");
  if ((is_block || name.hash == hash_word("iframe") || name.hash == hash_word("noframes")) && name_ends) return true;
  const std::size_t tag = measure_tag(line);
  return !in_paragraph && tag != 0 && tag <= line.size() && line.drop_first(tag).starts_blank_line();
}

/// `text` is the start of the document. Lines of dashes also separate slides, so a key and a value must follow.
constexpr bool opens_front_matter(LookaheadView text) {
  if (!is_in_set(text[0], "-+") || text.count_repeats() != 3 || !text.drop_first(3).starts_blank_line()) return false;
  const LookaheadView rest = text.skip_line();
  const LookaheadView next = rest.drop_first(rest.count_leading(is_white_space)).get_line();
  if (!rest.starts_blank_line()) return next.contains(":") || next.contains("=") || next[0] == '#';
  const std::size_t key_size = next.count_leading(is_in_attribute_name);
  return key_size != 0 && is_in_set(next.drop_first(key_size).skip_indent()[0], ":=");
}

constexpr bool closes_front_matter(LookaheadView line) {
  return is_in_set(line[0], "-+.") && line.count_repeats() == 3 && line.drop_first(3).starts_blank_line();
}

}  // namespace detail::text
WHOM_END_NAMESPACE
