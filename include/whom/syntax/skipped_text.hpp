// Visible text that the resolver skips between two tokens: emoji, "[12]", the end of a long word.
#pragma once

#include <cstddef>
#include <string_view>

#include "whom/text/markup_kind.hpp"
#include "whom/text/reference.hpp"
#include "whom/text/segment.hpp"
#include "whom/text/tag.hpp"
#include "whom/text/token_normaliser.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The bytes of the space or line end that starts the text, or 0. To the resolver, symbols are spaces too.
constexpr std::size_t measure_white_space(std::string_view rest, Markup markup) {
  if (static_cast<unsigned char>(rest.front()) <= ' ' || rest.front() == '\x7F') return 1;
  constexpr std::string_view wide_spaces[] = {
      "\xC2\xA0",     "\xE2\x80\x82", "\xE2\x80\x83", "\xE2\x80\x87", "\xE2\x80\x89", "\xE2\x80\x8A", "\xE2\x80\x8B",
      "\xE2\x80\xA8", "\xE2\x80\xA9", "\xE2\x80\xAF", "\xE3\x80\x80", "\xEF\xBB\xBF", "&nbsp;",       "&#160;"};
  for (const std::string_view space : wide_spaces) {
    if (rest.substr(0, space.size()) == space && (space.front() != '&' || markup != Markup::none)) return space.size();
  }
  return 0;
}

/// The number of bytes at the start of a gap that belong to the preceding token, which the scanner truncated.
constexpr std::size_t measure_token_remainder(const text::Token& token, std::string_view gap) {
  if (token.extent.length < text::max_word_bytes || token.shape == text::Shape::punctuation) return 0;
  constexpr std::string_view after_address = "<>]*";
  std::size_t size = 0;
  while (size < gap.size()) {
    const text::Character next = text::read_character_or_reference(gap.data() + size, gap.size() - size);
    const bool in_address = !next.is_blank() && after_address.find(gap[size]) == std::string_view::npos;
    if (token.hash == text::any_address ? !in_address : !next.in_word() && !next.is_punctuation('_')) break;
    size += next.bytes;
  }
  return size;
}

/// The bytes from one token's end to the next one's start.
class Gap {
 public:
  constexpr Gap(std::string_view document, std::size_t start, std::size_t end, Markup markup)
      : text_(document.substr(0, end)), offset_(start), markup_(markup), resume_(end) {
    if (markup == Markup::none) return;
    // Blocks of code and scripts also are in gaps. Only what shares a line with a token is taken for prose.
    if (end < document.size()) resume_ = start + (text_.substr(start).find_last_of(">\n\r") + 1);
    if (start == 0) offset_ = resume_;
  }

  /// The next run of symbols, or nothing. In plain text, that is everything but white space.
  constexpr std::string_view read_symbols() {
    while (offset_ < text_.size() && measure_symbol() == 0) offset_ += measure_skipped();
    const std::size_t start = offset_;
    while (offset_ < text_.size() && measure_symbol() != 0) offset_ += measure_symbol();
    return text_.substr(start, offset_ - start);
  }

 private:
  constexpr std::string_view get_remainder() const { return text_.substr(offset_); }
  constexpr char get_previous_byte() const { return offset_ > 0 ? text_[offset_ - 1] : '\n'; }

  constexpr std::size_t measure_symbol() const {
    if (measure_white_space(get_remainder(), markup_) != 0) return 0;
    if (markup_ == Markup::none) return 1;
    if (text::is_emphasis(text_[offset_])) return markup_ == Markup::html || is_lone_star() ? 1 : 0;
    if (text_[offset_] == '[')
      return get_previous_byte() != ']' ? text::measure_citation(text::LookaheadView(get_remainder())) : 0;
    const text::Character character = text::read_character_or_reference(get_remainder().data(), get_remainder().size());
    return character.is_blank() ? character.bytes : 0;
  }

  /// As in "2 * 3", where it is neither emphasis nor a list's bullet.
  constexpr bool is_lone_star() const {
    return get_previous_byte() == ' ' && get_remainder().substr(1, 1) == " " && offset_ > 1 &&
           text::is_alphanumeric(text_[offset_ - 2]);
  }

  constexpr std::size_t measure_skipped() const {
    const std::size_t space = measure_white_space(get_remainder(), markup_);
    const bool ends_line = text_[offset_] == '\n' || text_[offset_] == '\r';
    if (space != 0 && !ends_line) return space;
    if (markup_ == Markup::none || offset_ >= resume_ || text::is_emphasis(text_[offset_])) {
      return text::read_character(get_remainder().data(), get_remainder().size()).bytes;
    }
    const std::size_t tag = measure_inline_tag();
    return tag != 0 ? tag : resume_ - offset_;
  }

  constexpr std::size_t measure_inline_tag() const {
    const text::LookaheadView lookahead(get_remainder().substr(0, text::markup_lookahead_bytes));
    const std::size_t size = text_[offset_] == '<' ? text::measure_tag(lookahead) : 0;
    if (size == 0 || size > lookahead.size()) return 0;
    return text::TagName::parse_name(lookahead).get_element() == text::Element::in_line ? size : 0;
  }

  std::string_view text_;
  std::size_t offset_;
  Markup markup_;
  std::size_t resume_;  // Where the next token's line starts, or the last tag on that line ends.
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
