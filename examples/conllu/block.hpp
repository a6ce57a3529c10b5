// The syntax of CoNLL-U: lines become blocks, one for each sentence.
#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace conllu {

/// Malformed input. The message names the file, the line and the cause.
class Error : public std::runtime_error {
 public:
  Error(const std::string& file, std::size_t line, const std::string& cause)
      : std::runtime_error(file + ":" + std::to_string(line) + ": " + cause) {}
};

/// Whether all of `text` is a decimal number.
template <class Number>
bool parse_number(std::string_view text, Number& number) {
  const char* end = text.data() + text.size();
  const auto result = std::from_chars(text.data(), end, number);
  return result.ec == std::errc() && result.ptr == end;
}

/// Advances `rest` past the first separator, and returns the text before it.
inline std::string_view consume_field(std::string_view& rest, char separator) {
  const std::size_t offset = rest.find(separator);
  const std::string_view first = rest.substr(0, offset);
  rest.remove_prefix(offset == std::string_view::npos ? rest.size() : offset + 1);
  return first;
}

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

inline std::string_view trim_spaces(std::string_view text) {
  while (!text.empty() && (text.front() == ' ' || text.front() == '\t')) text.remove_prefix(1);
  while (!text.empty() && (text.back() == ' ' || text.back() == '\t')) text.remove_suffix(1);
  return text;
}

/// The value of `name` in a FEATS or MISC column, or nothing.
inline std::string_view find_attribute(std::string_view column, std::string_view name) {
  while (column.size() > name.size()) {
    const std::string_view pair = consume_field(column, '|');
    if (pair.size() > name.size() && pair[name.size()] == '=' && starts_with(pair, name)) {
      return pair.substr(name.size() + 1);
    }
  }
  return {};
}

/// The text between the `#` of a comment line and its `=`.
inline std::string_view get_comment_key(std::string_view line) {
  return line.empty() ? line : trim_spaces(line.substr(1, line.find('=') - 1));
}

inline bool starts_document(std::string_view key) { return key == "newdoc" || key == "newdoc id"; }

inline constexpr std::size_t max_block_lines = 10000;
inline constexpr std::size_t max_block_bytes = std::size_t{2} << 20U;

struct Row {
  enum class Kind : std::uint8_t { comment, word, multiword, empty_node };
  enum Column : std::uint8_t { id, form, lemma, upos, xpos, feats, head, relation, enhanced, misc, column_count };

  Kind kind = Kind::comment;
  std::string_view line;
  std::uint64_t offset = 0;  ///< Where the line starts in the file.
  std::size_t line_number = 0;
  std::array<std::string_view, column_count> columns = {};
  std::size_t number = 0;       ///< A word's ID, or the last ID that a multiword token covers.
  std::size_t head_number = 0;  ///< 0 for the root or none.
};

/// The lines of one sentence. Its views are valid until the next block is read.
struct Block {
  std::vector<Row> rows;
  std::size_t words = 0;
  std::string_view text;  ///< From `# text`.
  std::string_view document_name;
  std::string_view entity_fields;  ///< From `# global.Entity`.
  bool starts_document = false;
  bool starts_paragraph = false;
};

/// Takes a file's lines in order, and checks them.
class BlockParser {
 public:
  explicit BlockParser(std::string file_name) : file_name_(std::move(file_name)) {}

  /// Takes a line without its ending, and returns whether that completed a block.
  bool add_line(std::string_view line, std::uint64_t offset) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (complete_) clear_block();
    ++line_number_;
    if (starts_with(line, byte_order_mark)) {
      line.remove_prefix(byte_order_mark.size());
      offset += byte_order_mark.size();
    }
    if (trim_spaces(line).empty()) return has_tokens_ && finish_input();
    if (block_.rows.size() == max_block_lines || bytes_.size() + line.size() > max_block_bytes) {
      parse_rows();  // Text that is not CoNLL-U at all gets the more useful message.
      throw Error(file_name_, line_number_, "a sentence may have at most 10,000 lines and 2 MiB");
    }
    has_tokens_ = has_tokens_ || line.front() != '#';
    block_.rows.push_back({Row::Kind::comment, {}, offset, line_number_});
    bytes_.append(line);
    ends_.push_back(bytes_.size());
    return false;
  }

  /// Ends the file, and returns whether that completed a block.
  bool finish_input() {
    if (complete_ || block_.rows.empty()) return false;
    complete_ = true;
    parse_rows();
    for (const Row& row : block_.rows) {
      if (row.head_number > block_.words) throw_error(row, "HEAD is past the last word of the sentence");
      if (row.number > block_.words) throw_error(row, "the range of IDs ends past the last word of the sentence");
    }
    return true;
  }

  const Block& get_block() const { return block_; }
  const std::string& get_file_name() const { return file_name_; }

 private:
  [[noreturn]] void throw_error(const Row& row, const std::string& cause) const {
    throw Error(file_name_, row.line_number, cause);
  }

  void clear_block() {
    block_.rows.clear();
    block_ = {std::move(block_.rows), 0, {}, {}, {}, false, false};
    bytes_.clear();
    ends_.clear();
    complete_ = has_tokens_ = false;
  }

  void parse_rows() {
    std::size_t start = 0;
    for (std::size_t index = 0; index < ends_.size(); start = ends_[index++]) {
      Row& row = block_.rows[index];
      row.line = std::string_view(bytes_).substr(start, ends_[index] - start);
      row.line.front() == '#' ? parse_comment(row.line) : parse_token(row);
    }
  }

  void parse_comment(std::string_view value) {
    const std::string_view key = get_comment_key(consume_field(value, '='));
    if (key == "text") block_.text = trim_spaces(value);
    if (key == "global.Entity") block_.entity_fields = trim_spaces(value);
    if (key == "newpar" || key == "newpar id") block_.starts_paragraph = true;
    if (!starts_document(key)) return;
    block_.starts_document = true;
    block_.document_name = trim_spaces(value);
  }

  void parse_token(Row& row) {
    const auto found = static_cast<std::size_t>(std::count(row.line.begin(), row.line.end(), '\t')) + 1;
    if (found != Row::column_count)
      throw_error(row, "expected 10 tab-separated columns, found " + std::to_string(found));
    std::string_view rest = row.line;
    for (std::string_view& column : row.columns) column = consume_field(rest, '\t');
    row.columns[Row::misc] = trim_spaces(row.columns[Row::misc]);
    if (row.columns[Row::form].empty()) throw_error(row, "FORM is empty");
    parse_id(row);
    const std::string_view head = row.columns[Row::head];
    if (row.kind == Row::Kind::word && head != "_" && !parse_number(head, row.head_number)) {
      throw_error(row, "HEAD is neither a number nor _");
    }
  }

  void parse_id(Row& row) {
    const std::string_view id = row.columns[Row::id];
    const std::size_t mark = id.find_first_of("-.");
    const bool plain = mark == std::string_view::npos;
    std::size_t first = 0;
    std::size_t second = 0;
    if (!parse_number(id.substr(0, mark), first) || !(plain || parse_number(id.substr(mark + 1), second))) {
      throw_error(row, "ID is not of the form 3, 3-4 or 3.1");
    }
    row.kind = plain ? Row::Kind::word : Row::Kind::multiword;
    if (!plain && id[mark] == '.') {
      row.kind = Row::Kind::empty_node;
      return;
    }
    if (first != block_.words + 1) {
      throw_error(row, "expected ID " + std::to_string(block_.words + 1) + ", found " + std::to_string(first) +
                           (first == 1 ? " (sentences need a blank line between them)" : ""));
    }
    if (!plain && second < first) throw_error(row, "the range of IDs runs backwards");
    row.number = plain ? ++block_.words : second;
  }

  std::string file_name_;
  Block block_;
  std::string bytes_;
  std::vector<std::size_t> ends_;
  std::size_t line_number_ = 0;
  bool has_tokens_ = false;
  bool complete_ = false;
};

}  // namespace conllu
