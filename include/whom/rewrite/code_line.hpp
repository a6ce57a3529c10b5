// Classifies a line as sentence text or as code, from its indentation, its first word and its operators.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/lookahead_view.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

enum class LineKind : std::uint8_t {
  sentence,
  fragment,  ///< It does not start as a sentence does, so it is prose only if it ends as one does.
  code,
};

/// These make a line a fragment even in a document without capitals, or when they are in capitals themselves.
inline constexpr std::string_view keyword_spellings =
    "import export echo print printf puts def return const let var git sudo select insert update delete create from "
    "where run copy set";
inline constexpr text::WordList<text::count_words(keyword_spellings)> keywords{keyword_spellings};

constexpr bool is_in_identifier(char byte) { return text::is_alphanumeric(byte) || byte == '_' || byte == '-'; }

/// The size of the ":role:" that starts `text` and precedes a backtick, as in reStructuredText, or 0.
constexpr std::size_t get_role_size(text::LookaheadView text) {
  const std::size_t size = text.count_leading([](char byte) { return is_in_identifier(byte) || byte == ':'; });
  return text[0] == ':' && size > 2 && text[size - 1] == ':' && text[size] == '`' ? size : 0;
}

/// Whether the line starts with a comment marker, a prompt or a directive.
constexpr bool starts_with_code_marker(text::LookaheadView line) {
  switch (line[0]) {
    case '#': return !text::is_digit(line[1]);
    case '%':
    case ';': return true;
    case '$': return line[1] == ' ';
    case '!': return line[1] != '[';
    case '-': return line.starts_with("-- ");
    case '.': return line.starts_with(".. ") || text::is_letter(line[1]);
    case ':': return get_role_size(line) == 0;
    default: return false;
  }
}

/// Whether the line opens code that runs to a blank line: a module statement of MDX, a patch or a Texinfo block.
constexpr bool opens_code_paragraph(text::LookaheadView line) {
  const bool is_texinfo = line[0] == '@' && line.drop_first(1).count_leading(text::is_lower_case) + 1 == line.size();
  return is_texinfo || line.starts_with("import ") || line.starts_with("export ") || line.starts_with("@@ ");
}

/// For a line that does not continue a sentence. `expects_capital` says that the document's sentences have capitals.
constexpr LineKind classify_line_start(text::LookaheadView line, bool expects_capital) {
  constexpr std::size_t max_prefix_bytes = 24;
  const text::LookaheadView word = line.take_first(line.count_leading(is_in_identifier));
  const bool is_key = text::is_lower_case(line[0]) && line.drop_first(word.size()).starts_with(": ");
  if (is_key || starts_with_code_marker(line)) return LineKind::code;
  const bool is_capitalised = text::is_capital(word[0]) && !text::is_capital(word[1]);
  if (is_capitalised) return LineKind::sentence;
  if (word.size() != 0 && keywords.find_group(text::hash_word(word.get_view())) != 0) return LineKind::fragment;
  const char letter =
      line[line.take_first(max_prefix_bytes).count_leading([](char byte) { return !text::is_letter(byte); })];
  const bool has_capital = text::is_capital(letter) || (line[0] & 0x80) != 0;
  return has_capital || !expects_capital ? LineKind::sentence : LineKind::fragment;
}

/// Whether `text` starts with an operator that sentences do not contain. `previous` is the character before it.
constexpr bool starts_with_operator(char previous, text::LookaheadView text) {
  const bool follows_space = previous == ' ';
  const char next = text[1];
  switch (text[0]) {
    case '=': return true;
    case '(':
      return (text::is_alphanumeric(previous) || previous == '%') && !text.starts_with("(s)") && !text::is_digit(next);
    case ')': return next == ';' && text.drop_first(2).starts_blank_line();
    case '-': return next == '>' || (follows_space && text::is_lower_case(text[next == '-' ? 2 : 1]));
    case '&':
    case '|': return next == text[0];
    case ':': return next == ':' && text::is_letter(text[2]);
    case '/': return next == '/' && previous != ':';
    case '<': return next == '<' || next == '-' || (follows_space && next == ' ' && !text::is_digit(text[2]));
    case '>': return follows_space && text::is_in_set(next, " >") && !text::is_digit(text[2]);
    case '#':
    case '+': return follows_space && next == ' ' && !text::is_digit(text[2]);
    case '.':
    case '~': return follows_space && next == '/';
    case '$': return text::is_letter(next) || next == '(' || next == '_';
    default: return false;
  }
}

/// Whether the line is one punctuation character, repeated: an underline or a separator.
constexpr bool is_rule_line(text::LookaheadView text) {
  return text::is_in_set(text[0], "=-~^*+#\"'`._") && text.count_repeats() >= 3 &&
         text.drop_first(text.count_repeats()).starts_blank_line();
}

/// Finds tables of fixed-width columns, which a replacement would misalign.
class TableState {
 public:
  bool in_table() const { return border_ != 0; }

  /// Takes each line, without its indent. A table with borders of "=" may contain blank lines.
  void read_line(text::LookaheadView line) {
    constexpr unsigned max_row_count = 64;
    const bool is_grid_border = line[0] == '+' && line.count_leading("+-=:") == line.size() && line.size() > 3;
    const text::LookaheadView second_column = line.drop_first(line.count_repeats()).skip_indent();
    const bool is_column_border = text::is_in_set(line[0], "=-") && line.count_repeats() > 1 &&
                                  second_column.count_repeats() > 1 && second_column[0] == line[0] &&
                                  line.count_leading("=- ") == line.size();
    if (is_grid_border || is_column_border) {
      border_ = line[0];
      row_count_ = 0;
    } else if (line.size() != 0) {
      ++row_count_;
    } else if (border_ != '=' || row_count_ == 0 || row_count_ > max_row_count) {
      border_ = 0;
    }
  }

 private:
  unsigned row_count_ = 0;  // Since the latest border.
  char border_ = 0;
};

/// Finds the blocks that are indented more than the text before them.
class IndentState {
 public:
  bool in_block() const { return in_block_; }
  bool exceeds_base(std::size_t indent) const { return indent > base_column_; }

  /// For each non-blank line. `content_column` exceeds `indent` after a list marker. `follows_code` says that the
  /// previous non-blank line was code or ended in "::".
  void read_line(std::size_t indent, std::size_t content_column, bool follows_code) {
    const bool is_item = content_column > indent;
    in_block_ = exceeds_base(indent) && (in_block_ || follows_code || (!is_item && indent > base_column_ + 1));
    if (!in_block_ && (is_item || indent < base_column_)) base_column_ = content_column;
  }

 private:
  std::size_t base_column_ = 2;  // A document may be indented as a whole.
  bool in_block_ = false;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
