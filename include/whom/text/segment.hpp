// The interface through which a format's reader tells the scanner which bytes are not prose.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/text/lookahead_view.hpp"
#include "whom/text/token.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// The classification of the next bytes. A segment may be empty, if the reader has only changed its state.
struct Segment {
  enum Kind : std::uint8_t {
    prose,          ///< Left to the scanner.
    hidden,         ///< Ignored, even inside a word: "<b>".
    separator,      ///< Ignored, but it ends a word: "[12]".
    space,          ///< White space.
    line_break,     ///< Ends the sentence if a capital follows.
    sentence_end,   ///< Such as the edge of a table's cell.
    paragraph_end,  ///< Such as the edge of a block.
    code,           ///< One token: a code span, with its delimiters.
    address,        ///< One token: an address, with its angle brackets.
    mark,           ///< One token: the last byte, as punctuation.
    label_end,      ///< One token: a colon, whatever its bytes.
  };

  Kind kind = prose;
  std::size_t bytes = 0;
};

/// A reader gets this many bytes, or all that are left, regardless of the caller's chunk boundaries.
inline constexpr std::size_t markup_lookahead_bytes = 384;
/// A reader skips at most this many bytes per call, so that a delimiter which starts among them ends within the
/// lookahead.
inline constexpr std::size_t max_skip_bytes = markup_lookahead_bytes - 32;

/// The state that the scanner and a reader share.
struct ScanContext {
  std::uint32_t previous = 0;  ///< The latest token's hash.
  /// For the next token. The reader sets and clears `verbatim`.
  std::uint16_t marks = Token::starts_sentence | Token::starts_paragraph | Token::spaced;
  bool line_ended = true;           ///< Since the latest token. Only plain text needs to know.
  bool wraps = true;                ///< A line that starts in lower case would continue the sentence.
  bool is_reader_in_markup = true;  ///< The reader must see the next bytes, even if they look like a word.

  constexpr bool has_mark(Token::Mark mark) const { return (marks & mark) != 0; }
  constexpr void add_mark(unsigned mark) { marks = static_cast<std::uint16_t>(marks | mark); }
  constexpr void set_verbatim(bool verbatim) {
    marks = static_cast<std::uint16_t>(verbatim ? marks | Token::verbatim : marks & ~Token::verbatim);
  }
};

/// The length of the "[12]" or "[^3]" that starts the text, or 0.
constexpr std::size_t measure_citation(LookaheadView text) {
  constexpr std::size_t max_bytes = 15;
  const std::size_t end = 1 + text.drop_first(1).take_first(max_bytes).count_leading("0123456789,-^");
  return end > 1 && text[end] == ']' && text[end + 1] != '(' ? end + 1 : 0;
}

}  // namespace detail::text
WHOM_END_NAMESPACE
