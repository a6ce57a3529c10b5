// Tracks whether a position in a document is inside a direct quotation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/backticks.hpp"
#include "whom/text/elisions.hpp"
#include "whom/text/reference.hpp"
#include "whom/text/tag.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

class QuoteState {
 public:
  bool is_inside() const {
    return double_depth_ != 0 || block_depth_ != 0 || in_single_ || in_inline_element_ || in_quoted_paragraph_;
  }

  /// An unclosed double quotation continues in the next paragraph, unless it opened over `max_carry_bytes` ago.
  void end_paragraph(std::uint64_t offset) {
    is_carried_ = double_depth_ != 0 && offset - double_start_ <= max_carry_bytes;
    double_depth_ = is_carried_ ? 1 : 0;
    in_single_ = in_inline_element_ = in_quoted_paragraph_ = false;
  }

  /// For a line that starts a sentence, which may be a paragraph that reopens the quotation.
  void start_line() { is_carried_ = double_depth_ == 1; }

  /// For a paragraph that a ">" or a dash opens.
  void quote_paragraph() { in_quoted_paragraph_ = true; }

  void read_tag(const text::TagName& name) {
    if (name.hash == text::hash_word("q") || name.hash == text::hash_word("cite")) in_inline_element_ = !name.closes;
    if (name.hash != text::hash_word("blockquote")) return;
    if (!name.closes) ++block_depth_;
    if (name.closes && block_depth_ != 0) --block_depth_;
  }

  /// `previous` is the character before the mark, and `rest` the text after it. Returns true if the mark closes a
  /// quotation that was never opened.
  bool read_double_mark(char previous, text::LookaheadView rest, std::uint64_t offset) {
    const bool is_open = double_depth_ != 0;
    const bool follows_space = text::is_in_set(previous, " ([");
    const bool precedes_text = starts_quoted_text(rest);
    if (follows_space && (precedes_text || is_carried_)) {
      double_depth_ = is_open && !is_carried_ ? 2 : 1;
    } else if (is_open) {
      --double_depth_;
    } else if (text::is_digit(previous) || (!precedes_text && !may_precede_opener(previous))) {
      return text::is_in_set(previous, ".,!?");
    } else {
      double_depth_ = 1;
    }
    double_start_ = offset;
    is_carried_ = false;
    return false;
  }

  void read_single_mark(char previous, text::LookaheadView rest, std::uint64_t offset) {
    if (may_precede_opener(previous) && starts_quoted_text(rest)) {
      const text::LookaheadView word = rest.take_first(rest.count_leading(text::is_letter));
      const bool is_year = rest.count_leading(text::is_digit) == 2 && (rest[2] != ' ' || !has_later_closer(rest));
      if (in_single_ || is_year ||
          (word.size() != 0 && text::elisions.find_group(text::hash_word(word.get_view())) != 0))
        return;
      in_single_ = true;
      single_start_ = offset;
    } else if (in_single_ && !text::is_alphanumeric(rest[0])) {
      // The mark of "the farmers' land" or "goin' home" may be an apostrophe.
      const bool is_ambiguous = text::is_in_set(previous, "sn") && text::is_white_space(rest[0]);
      in_single_ = is_ambiguous && (offset - single_start_ > max_term_bytes || has_later_closer(rest));
    }
  }

 private:
  static constexpr std::uint64_t max_carry_bytes = 2048;
  static constexpr std::uint64_t max_term_bytes = 40;

  static text::Character get_first(text::LookaheadView text) {
    return text.size() == 0 ? text::Character{text::Character::space, ' ', 1}
                            : text::read_character_or_reference(text.data(), text.size());
  }
  static bool may_precede_opener(char previous) {
    return text::is_in_set(previous, " ([-:\"=") || previous == text::Character::long_dash;
  }
  static bool starts_quoted_text(text::LookaheadView rest) {
    const text::Character next = get_first(rest);
    return rest.starts_with("...") || (!next.is_blank() && !text::is_in_set(next.ascii, ".,;:!?)]>"));
  }

  /// Whether the next single mark outside a word, in this paragraph, is a closing one.
  static bool has_later_closer(text::LookaheadView text) {
    char previous = ' ';
    for (text::LookaheadView rest = text::get_paragraph_remainder(text); rest.size() != 0;) {
      const text::Character character = get_first(rest);
      rest = rest.drop_first(character.bytes);
      if (character.is_punctuation('\'') && previous == ' ') return false;
      if (character.is_punctuation('\'') && !text::is_letter(rest[0])) return true;
      previous = character.is_blank() ? ' ' : character.ascii;
    }
    return false;
  }

  std::uint64_t double_start_ = 0;
  std::uint64_t single_start_ = 0;
  std::uint32_t block_depth_ = 0;
  std::uint8_t double_depth_ = 0;
  bool is_carried_ = false;
  bool in_single_ = false;
  bool in_inline_element_ = false;
  bool in_quoted_paragraph_ = false;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
