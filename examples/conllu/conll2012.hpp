// The syntax of CoNLL-2012: lines become the same blocks as CoNLL-U's, with the coreference column as `Entity=`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "block.hpp"

namespace conllu {

inline constexpr std::string_view document_begin_marker = "#begin document";
inline constexpr std::string_view document_end_marker = "#end document";

/// The columns of a token line, as views into it. The last is the coreference column.
inline std::vector<std::string_view> split_conll2012_columns(std::string_view line) {
  std::vector<std::string_view> columns;
  for (std::size_t start = 0; (start = line.find_first_not_of(" \t", start)) != std::string_view::npos;) {
    columns.push_back(line.substr(start, line.find_first_of(" \t", start) - start));
    start += columns.back().size();
  }
  // LitBank leaves the coreference column empty for a token without a bracket.
  if (!columns.empty() && line.back() == '\t' && (columns.back() == "_" || columns.back() == "*"))
    columns.push_back(line.substr(line.size()));
  return columns;
}

/// Takes a file's lines in order, and validates them. It has the interface of `BlockParser`.
class Conll2012Parser {
 public:
  explicit Conll2012Parser(std::string file_name) : file_name_(std::move(file_name)) {}

  /// Takes a line without its ending, and returns whether that completed a block. Throws `Error`.
  bool add_line(std::string_view line, std::uint64_t offset) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    if (std::exchange(is_complete_, false)) clear_block();
    ++line_number_;
    if (starts_with(line, byte_order_mark)) {
      line.remove_prefix(byte_order_mark.size());
      offset += byte_order_mark.size();
    }
    if (trim_spaces(line).empty()) return is_complete_ = block_.words > 0;
    byte_count_ += line.size();
    if (block_.rows.size() == max_block_lines || byte_count_ > max_block_bytes)
      throw_error("a sentence may have at most 10,000 lines and 2 MiB");
    Row& row = block_.rows.emplace_back(Row{Row::Kind::comment, strings_.emplace_back(line), offset, line_number_});
    const std::string_view content = trim_spaces(row.line);
    content.front() == '#' ? parse_comment(content) : parse_token(row);
    return is_complete_ = starts_with(content, document_end_marker);
  }

  /// Ends the file, and returns whether that completed a block. Throws `Error`.
  bool finish_input() {
    if (is_in_document_) throw_error("the file ends without '#end document'");
    return !std::exchange(is_complete_, true) && !block_.rows.empty();
  }

  const Block& get_block() const { return block_; }

 private:
  enum Column : std::uint8_t { word_number_column = 2, word_column, tag_column };
  static constexpr std::size_t min_column_count = 5;

  [[noreturn]] void throw_error(const std::string& cause) const { throw Error(file_name_, line_number_, cause); }

  void clear_block() {
    block_ = {};
    strings_.clear();
    byte_count_ = 0;
  }

  void parse_comment(std::string_view line) {
    if (starts_with(line, document_begin_marker)) {
      if (std::exchange(is_in_document_, true)) throw_error("expected '#end document' before '#begin document'");
      block_.starts_document = true;
      block_.document_name = trim_spaces(line.substr(document_begin_marker.size()));
    } else if (starts_with(line, document_end_marker)) {
      if (!std::exchange(is_in_document_, false)) throw_error("'#end document' has no '#begin document'");
      if (open_mention_lines_.empty()) return;
      const auto& [cluster, line_number] = *open_mention_lines_.begin();
      throw Error(file_name_, line_number, "a mention of cluster " + std::to_string(cluster) + " is never closed");
    }
  }

  void parse_token(Row& row) {
    if (!is_in_document_) throw_error("expected CoNLL-2012's '#begin document'; for another format, pass --input");
    const std::vector<std::string_view> columns = split_conll2012_columns(row.line);
    if (columns.size() < min_column_count)
      throw_error("expected at least 5 columns, found " + std::to_string(columns.size()));
    std::size_t word_number = 0;
    if (!parse_number(columns[word_number_column], word_number)) throw_error("column 3 is not a word number");
    if (block_.words > 0 && word_number != next_word_number_) {
      throw_error("expected word number " + std::to_string(next_word_number_) + ", found " +
                  std::to_string(word_number) + " (sentences need a blank line between them)");
    }
    next_word_number_ = word_number + 1;
    std::string_view form = columns[word_column];
    // OntoNotes writes the punctuation of transcribed speech with a slash.
    if (form == "/." || form == "/?" || form == "/-") form.remove_prefix(1);
    row.kind = Row::Kind::word;
    row.number = ++block_.words;
    row.columns.fill("_");
    row.columns[Row::form] = form;
    if (columns.size() > min_column_count && columns[tag_column] != "-") row.columns[Row::xpos] = columns[tag_column];
    const std::string_view brackets = columns.back();
    if (!brackets.empty() && brackets != "-" && brackets != "_")
      row.columns[Row::misc] = strings_.emplace_back("Entity=" + convert_brackets(brackets));
  }

  /// From `(1|(2)|3)` to CorefUD's `3)(1(2)`.
  std::string convert_brackets(std::string_view brackets) {
    std::string closing;
    std::string opening;
    std::vector<std::uint64_t> opened_clusters;
    do {
      std::string_view id = consume_field(brackets, '|');
      const bool opens = starts_with(id, "(");
      if (opens) id.remove_prefix(1);
      const bool closes = !id.empty() && id.back() == ')';
      if (closes) id.remove_suffix(1);
      std::uint64_t cluster = 0;
      if (!(opens || closes) || !parse_number(id, cluster))
        throw_error("the last column must be - or coreference brackets such as (1|(2)|3)");
      (opens ? opening : closing) += (opens ? "(" : "") + std::to_string(cluster) + (closes ? ")" : "");
      if (!closes) opened_clusters.push_back(cluster);
      if (!opens) close_mention(cluster);
    } while (!brackets.empty());
    for (const std::uint64_t cluster : opened_clusters) open_mention_lines_.emplace(cluster, line_number_);
    return closing + opening;
  }

  void close_mention(std::uint64_t cluster) {
    auto next = open_mention_lines_.upper_bound(cluster);
    if (next == open_mention_lines_.begin() || (--next)->first != cluster)
      throw_error("cluster " + std::to_string(cluster) + " has no open mention to close");
    open_mention_lines_.erase(next);
  }

  std::string file_name_;
  Block block_;
  std::deque<std::string> strings_;  // What the block's views point into.
  std::multimap<std::uint64_t, std::size_t> open_mention_lines_;
  std::size_t byte_count_ = 0;
  std::size_t line_number_ = 0;
  std::size_t next_word_number_ = 0;
  bool is_in_document_ = false;
  bool is_complete_ = false;
};

}  // namespace conllu
