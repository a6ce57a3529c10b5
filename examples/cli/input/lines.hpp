// Splits chunks of text into lines. A source has `std::string_view read_chunk()`, which is empty at the end.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "../errors.hpp"

namespace cli {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

constexpr bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }

/// A line ends with LF, CR or both.
template <class Source>
class LineReader {
 public:
  LineReader(Source& source, std::string name) : source_(&source), name_(std::move(name)) {}

  /// False at the end. The line is valid until the next call.
  bool read_line(std::string_view& line) {
    buffered_.clear();
    if (std::exchange(after_return_, false) && fill_chunk() && chunk_.front() == '\n') skip_bytes(1);
    start_ = offset_;
    ++number_;
    while (fill_chunk()) {
      const auto length =
          static_cast<std::size_t>(std::find_if(chunk_.begin(), chunk_.end(), ends_line) - chunk_.begin());
      if (buffered_.size() + length > max_line_bytes)
        throw CommandError(name_, number_, "a line may have at most 1 MiB");
      const bool ends = length < chunk_.size();
      line = chunk_.substr(0, length);
      if (!ends || !buffered_.empty()) line = buffered_.append(line);
      after_return_ = ends && chunk_[length] == '\r';
      skip_bytes(length + (ends ? 1 : 0));
      if (ends) return true;
    }
    return !buffered_.empty();
  }

  /// The latest line's offset in the file, and its number from 1.
  std::uint64_t get_line_offset() const { return start_; }
  std::size_t get_line_number() const { return number_; }

 private:
  static constexpr std::size_t max_line_bytes = std::size_t{1} << 20U;

  bool fill_chunk() { return !chunk_.empty() || !(chunk_ = source_->read_chunk()).empty(); }
  void skip_bytes(std::size_t bytes) {
    chunk_.remove_prefix(bytes);
    offset_ += bytes;
  }

  Source* source_;
  std::string name_;
  std::string_view chunk_;
  std::string buffered_;
  std::uint64_t offset_ = 0;
  std::uint64_t start_ = 0;
  std::size_t number_ = 0;
  bool after_return_ = false;
};

}  // namespace cli
