// The part of a document that links can still refer to, and that part's position in its file.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "../options.hpp"
#include "lines.hpp"
#include "whom/core/branchless.hpp"
#include "whom/rewrite/excerpt.hpp"
#include "whom/syntax/tag.hpp"
#include "whom/text/markup_kind.hpp"

namespace cli {

/// Both count from 1, and the column counts bytes.
struct LineColumn {
  std::uint64_t line = 1;
  std::uint64_t column = 1;
};

inline void check_token_size(std::size_t bytes, const std::string& file, std::size_t line) {
  constexpr std::size_t max_bytes = 8192;
  if (bytes > max_bytes) throw CommandError(file, line, "a token may have at most 8,192 bytes");
}

/// A word of tagged or CoNLL-U input.
struct Token {
  std::uint64_t start = 0;  ///< In the passage's text, which is the words joined.
  std::uint64_t file_start = 0;
  LineColumn line_column;
  std::uint64_t sentence = 0;  ///< From 1 in each document.
  std::uint32_t number = 0;    ///< From 1 in each sentence.
  std::uint16_t length = 0;
  std::uint16_t file_length = 0;
  whom::GivenTag tag = {};
  bool starts_paragraph = false;

  std::uint64_t end() const { return start + length; }
};
using Tokens = std::deque<Token>;

/// The index of the last token that starts by `offset`.
inline std::size_t find_token_index(const Tokens& tokens, std::uint64_t offset) {
  const auto after =
      std::upper_bound(tokens.begin() + 1, tokens.end(), offset,
                       [](std::uint64_t position, const Token& token) { return position < token.start; });
  return static_cast<std::size_t>(after - tokens.begin()) - 1;
}

/// Offsets are those of the links. For plain text they are also the file's.
class Passage {
 public:
  whom::Markup markup = whom::Markup::none;
  InputKind input_kind = InputKind::text;
  std::string file;
  std::string document;  ///< The name after `# newdoc` or `#begin document`.
  std::string lines;     ///< A CoNLL-U or CoNLL-2012 document as it was read, where it is kept whole.
  bool declares_document = false;
  bool counts_lines = true;  ///< Without it, the lines and columns of plain text are unknown.

  void clear() {
    declares_document = false;
    document.clear();
    lines.clear();
    text_.clear();
    tokens_.clear();
    line_starts_.assign(1, 0);
    origin_ = 0;
    first_line_ = 1;
  }

  whom::Excerpt get_excerpt() const { return {text_, origin_}; }
  std::string_view get_text(const whom::Extent& extent) const { return extent.text(text_, origin_); }
  bool is_tokenised() const { return !tokens_.empty(); }
  const Tokens& get_tokens() const { return tokens_; }
  const Token& get_token(std::uint64_t offset) const { return tokens_[find_token_index(tokens_, offset)]; }

  std::uint64_t get_file_start(std::uint64_t start) const {
    return is_tokenised() ? get_token(start).file_start : start;
  }
  std::uint64_t get_file_end(std::uint64_t end) const {
    if (!is_tokenised()) return end;
    const Token& last = get_token(end - 1);
    return last.file_start + last.file_length;
  }

  LineColumn get_line_column(std::uint64_t offset) const {
    if (is_tokenised()) return get_token(offset).line_column;
    const std::size_t index = find_line_index(offset);
    return {first_line_ + index, offset - line_starts_[index] + 1};
  }

  /// The offset of a byte of the file, if the passage contains it. It must not have discarded anything.
  std::optional<std::uint64_t> find_offset(const Position& position) const {
    if (is_tokenised()) return find_token_offset(position);
    if (position.line > line_starts_.size()) return {};
    if (position.line == 0) return position.column < text_.size() ? std::optional(position.column) : std::nullopt;
    const auto line = line_starts_.begin() + static_cast<std::ptrdiff_t>(position.line - 1);
    const std::uint64_t end = line + 1 == line_starts_.end() ? text_.size() : line[1];
    return position.column <= end - *line ? std::optional(*line + position.column - 1) : std::nullopt;
  }

  void add_text(std::string_view chunk) {
    // Growing step by step would touch new pages at each step.
    if (text_.empty() && chunk.size() > whom::Excerpt::reach / 4) text_.reserve(4 * whom::Excerpt::reach);
    if (counts_lines) add_lines(chunk);
    text_.append(chunk);
  }

  /// Sets the token's start and length.
  const Token& add_token(std::string_view word, bool spaced, Token token) {
    if (!text_.empty() && (spaced || token.starts_paragraph)) text_.append(token.starts_paragraph ? "\n\n" : " ");
    token.start = get_excerpt().end();
    token.length = static_cast<std::uint16_t>(word.size());
    text_.append(word);
    return tokens_.emplace_back(token);
  }

  /// Periodically discards the text that no link from `lowest_pending_offset` on can refer to.
  void discard_before(std::uint64_t lowest_pending_offset) {
    if (lowest_pending_offset < origin_ + 2 * whom::Excerpt::reach) return;
    const std::uint64_t kept = lowest_pending_offset - whom::Excerpt::reach;
    text_.erase(0, static_cast<std::size_t>(kept - origin_));
    origin_ = kept;
    while (tokens_.size() > 1 && tokens_.front().end() <= kept) tokens_.pop_front();
    const std::size_t discarded_count = find_line_index(kept);
    first_line_ += discarded_count;
    line_starts_.erase(line_starts_.begin(), line_starts_.begin() + static_cast<std::ptrdiff_t>(discarded_count));
  }

 private:
  /// The index of the last line that starts by `offset`. It is branchless, since `std::upper_bound` mispredicts at
  /// every other step.
  std::size_t find_line_index(std::uint64_t offset) const {
    std::size_t index = 0;
    for (std::size_t count = line_starts_.size(); count > 1; count -= count / 2) {
      const std::size_t middle = index + count / 2;
      index = whom::detail::select_if_below(offset, line_starts_[middle], index, middle);
    }
    return index;
  }

  void add_lines(std::string_view chunk) {
    const std::uint64_t base = get_excerpt().end();
    const bool split_ending = !text_.empty() && text_.back() == '\r' && chunk.front() == '\n';
    if (split_ending) line_starts_.pop_back();
    if (base == 0 && chunk.substr(0, byte_order_mark.size()) == byte_order_mark)
      line_starts_[0] = byte_order_mark.size();
    const bool has_returns = chunk.find('\r') != std::string_view::npos;
    for (std::size_t offset = 0; offset < chunk.size(); ++offset) {
      if (!has_returns) offset = std::min(chunk.find('\n', offset), chunk.size() - 1);
      const bool joined = chunk[offset] == '\r' && offset + 1 < chunk.size() && chunk[offset + 1] == '\n';
      if (ends_line(chunk[offset]) && !joined) line_starts_.push_back(base + offset + 1);
    }
  }

  std::optional<std::uint64_t> find_token_offset(const Position& position) const {
    const auto get_key = [&position](const Token& token) {
      return position.line == 0 ? std::pair(position.line, token.file_start)
                                : std::pair(token.line_column.line, token.line_column.column);
    };
    const std::pair expected(position.line, position.column);
    const auto after = std::partition_point(tokens_.begin(), tokens_.end(),
                                            [&](const Token& token) { return get_key(token) <= expected; });
    if (after == tokens_.begin()) return {};
    const Token& token = after[-1];
    const auto [line, column] = get_key(token);
    return line == position.line && position.column - column < token.file_length ? std::optional(token.start)
                                                                                 : std::nullopt;
  }

  std::string text_;
  std::uint64_t origin_ = 0;
  Tokens tokens_;
  std::vector<std::uint64_t> line_starts_ = {0};
  std::uint64_t first_line_ = 1;
};

}  // namespace cli
