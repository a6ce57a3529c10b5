// A small buffer that gives the scanner the same bytes regardless of the caller's chunk boundaries.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "whom/text/segment.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

class Window {
 public:
  /// The scanner may read this far ahead of the cursor. Past the end of the text it reads zeros.
  static constexpr std::size_t lookahead = 112;
  /// It may also read this many bytes behind it.
  static constexpr std::size_t margin = 4;

  void feed_chunk(std::string_view chunk) { chunk_ = chunk; }
  void finish_input() { finishing_ = true; }
  bool has_pending_chunk() const { return !chunk_.empty(); }

  /// Whether there is a byte to scan, and the next `required_bytes` are buffered. That is `lookahead` or
  /// `markup_lookahead_bytes`.
  bool ensure_lookahead(std::size_t required_bytes = lookahead) {
    return cursor_ + required_bytes <= end_ || refill_buffer(required_bytes);
  }
  const char* get_cursor() const { return bytes_ + cursor_; }
  /// The next `required_bytes` bytes, or all that the text has left.
  LookaheadView get_lookahead(std::size_t required_bytes) const {
    return LookaheadView({get_cursor(), end_ - cursor_}).take_first(required_bytes);
  }
  std::uint64_t get_offset() const { return origin_ + cursor_ - margin; }
  void advance_cursor(std::size_t bytes) { cursor_ += bytes; }

 private:
  static constexpr std::size_t capacity = 864;
  static_assert(margin + 2 * markup_lookahead_bytes <= capacity &&
                margin + markup_lookahead_bytes + lookahead <= capacity);

  WHOM_OUT_OF_LINE bool refill_buffer(std::size_t required_bytes) {
    if (!chunk_.empty()) {
      if (chunk_.size() > capacity - end_) drop_scanned();
      const std::size_t count = chunk_.size() < capacity - end_ ? chunk_.size() : capacity - end_;
      std::memcpy(bytes_ + end_, chunk_.data(), count);
      chunk_.remove_prefix(count);
      end_ += count;
      if (cursor_ + required_bytes <= end_) return true;
    }
    if (finishing_ && !padded_) {
      drop_scanned();
      std::memset(bytes_ + end_, 0, lookahead);
      padded_ = true;
    }
    return finishing_ && cursor_ < end_;
  }

  void drop_scanned() {
    const std::size_t dropped = cursor_ - margin;
    std::memmove(bytes_, bytes_ + dropped, end_ - dropped);
    origin_ += dropped;
    end_ -= dropped;
    cursor_ = margin;
  }

  std::string_view chunk_;
  std::uint64_t origin_ = 0;
  std::size_t cursor_ = margin;
  std::size_t end_ = margin;
  bool finishing_ = false;
  bool padded_ = false;
  char bytes_[capacity] = {};
};

}  // namespace detail::text
WHOM_END_NAMESPACE
