// Copies a phrase of the document for insertion elsewhere in it: on one line, and with no unclosed markup.
#pragma once

#include <cstddef>
#include <string_view>

#include "whom/rewrite/replacement_buffer.hpp"
#include "whom/text/markdown_links.hpp"
#include "whom/text/markup_kind.hpp"
#include "whom/text/tag.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// Code spans, escapes and character references are kept as they are written. Links and emphasis are dropped.
class PhraseCopy {
 public:
  PhraseCopy(std::string_view phrase, Markup markup) : phrase_(phrase), markup_(markup) {
    std::size_t taken = 1;
    for (; offset_ < phrase_.size() && taken != 0; offset_ += taken) taken = copy_next(phrase_.drop_first(offset_));
    const bool balanced = code_depth_ == 0 && emphasis_ == 0 && quotes_ % 2 == 0;
    const bool may_open_block = markup == Markup::markdown && text::is_in_set(phrase_[0], "#+-=~");
    usable_ = taken != 0 && balanced && !may_open_block && !words_.has_overflowed();
  }

  /// Empty if the phrase cannot be copied safely.
  std::string_view get_text() const { return usable_ ? words_.get_view() : std::string_view(); }

 private:
  using LookaheadView = text::LookaheadView;

  /// Each of these returns the number of bytes consumed, or 0 on failure.
  std::size_t copy_next(LookaheadView rest) {
    const bool in_markdown = markup_ == Markup::markdown;
    switch (rest[0]) {
      case ' ':
      case '\t':
      case '\r':
      case '\n': return skip_space(rest);
      case '`': return markup_ == Markup::html ? append_bytes(rest.take_first(1)) : copy_code_span(rest);
      case '<': return copy_tag(rest);
      case '*':
      case '_': return markup_ == Markup::html ? append_bytes(rest.take_first(1)) : copy_emphasis(rest);
      case '\\':
        return in_markdown && !text::is_visible_ascii(rest[1]) ? 0 : append_bytes(rest.take_first(in_markdown ? 2 : 1));
      case '[':
      case ']':
        return code_depth_ != 0 && !in_markdown ? append_bytes(rest.take_first(1)) : in_markdown ? skip_link(rest) : 0;
      default: return copy_character(rest);
    }
  }

  std::size_t append_bytes(LookaheadView bytes) {
    if (spaced_) words_.append_copied(" ");
    spaced_ = false;
    words_.append_copied(bytes.get_view());
    return bytes.size();
  }

  std::size_t copy_character(LookaheadView rest) {
    const text::Character character = text::read_character_or_reference(rest.data(), rest.size());
    const bool is_control = static_cast<unsigned char>(rest[0]) < ' ';
    const bool may_be_markup = code_depth_ == 0 && (text::is_in_set(rest[0], "(){}>") || rest.starts_with("~~"));
    if (is_control || may_be_markup || rest[0] == '|') return 0;
    quotes_ += character.is_punctuation('"') && code_depth_ == 0 ? 1 : 0;
    return append_bytes(rest.take_first(character.bytes));
  }

  /// A hyphen at the end of a line may or may not belong to the word.
  std::size_t skip_space(LookaheadView rest) {
    const bool wraps = text::is_line_end(rest.skip_indent()[0]);
    if (wraps && phrase_[offset_ - 1] == '-') return 0;
    spaced_ = !words_.get_view().empty();
    return rest.count_leading(wraps && markup_ != Markup::html ? " \t\r\n>" : " \t\r\n");
  }

  /// A bar would end a table's cell.
  std::size_t copy_code_span(LookaheadView rest) {
    const LookaheadView span = rest.take_first(text::measure_code_span(rest.get_line()));
    return span.contains("|") ? 0 : append_bytes(span);
  }

  /// A code element keeps its name, but not its attributes, since an `id` must not be repeated.
  std::size_t copy_tag(LookaheadView rest) {
    const std::size_t length = text::measure_tag(rest);
    const text::TagName name = text::TagName::parse_name(rest);
    if (length == 0 || length > rest.size() || name.hash == text::hash_word("sub")) return 0;
    if (name.get_element() != text::Element::code) return name.get_element() == text::Element::in_line ? length : 0;
    if (name.closes && code_depth_ == 0) return 0;
    code_depth_ = name.closes ? code_depth_ - 1 : code_depth_ + 1;
    append_bytes(rest.take_first(name.end));
    words_.append_copied(">");
    return length;
  }

  /// An unpaired mark may be part of a name, as in "*args", except for Markdown's asterisks.
  std::size_t copy_emphasis(LookaheadView rest) {
    const LookaheadView marks = rest.take_first(rest.count_repeats());
    const bool space_before = offset_ == 0 || text::is_white_space(phrase_[offset_ - 1]);
    const bool space_after = marks.size() == rest.size() || text::is_white_space(rest[marks.size()]);
    if (space_before && space_after) return 0;
    if (markup_ == Markup::markdown && marks[0] == '*') return marks.size();
    const bool opens = !text::is_word_byte(phrase_[offset_ - 1]);
    const bool closes = !text::is_word_byte(rest[marks.size()]);
    if (opens != closes) emphasis_ += static_cast<int>(opens ? marks.size() : 0 - marks.size());
    if (opens && closes) return 0;
    return markup_ == Markup::markdown && opens != closes ? marks.size() : append_bytes(marks);
  }

  /// Brackets without a target may be a citation or an aside, which would become part of the phrase.
  std::size_t skip_link(LookaheadView rest) {
    if (rest[0] == '[') return phrase_[offset_ - 1] != '!' && (text::is_letter(rest[1]) || rest[1] == '`') ? 1 : 0;
    if (!text::LinkTail::opens_with(rest[1])) return phrase_[offset_ - 1] == '`' ? 1 : 0;
    text::LinkTail tail;
    const std::size_t length = 1 + tail.skip_tail(rest.drop_first(1));
    return tail.is_in_markup() ? 0 : length;
  }

  LookaheadView phrase_;
  Markup markup_;
  ReplacementBuffer words_;
  std::size_t offset_ = 0;
  unsigned code_depth_ = 0;
  unsigned quotes_ = 0;
  int emphasis_ = 0;  // Opening marks, less closing ones.
  bool spaced_ = false;
  bool usable_ = false;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
