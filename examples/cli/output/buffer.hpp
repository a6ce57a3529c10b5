// Output as it is formatted.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string_view>
#include <utility>

#include "whom/core/config.hpp"

namespace cli {

/// Like a string, but its appends are inlined and it fills no bytes in advance.
class Buffer {
 public:
  std::string_view get_view() const { return {bytes_.get(), size()}; }
  std::size_t size() const { return static_cast<std::size_t>(end_ - bytes_.get()); }
  void clear() { end_ = bytes_.get(); }
  /// Makes the capacity for `bytes` more bytes.
  void reserve_capacity(std::size_t bytes) { reserve_bytes(bytes); }
  void swap(Buffer& other) noexcept {
    bytes_.swap(other.bytes_);
    std::swap(end_, other.end_);
    std::swap(limit_, other.limit_);
  }

  WHOM_HOT_INLINE Buffer& operator<<(std::string_view text) {
    if (text.empty()) return *this;
    char* start = reserve_bytes(text.size());
    std::memcpy(start, text.data(), text.size());
    end_ = start + text.size();
    return *this;
  }
  WHOM_HOT_INLINE Buffer& operator<<(char byte) { return *this << std::string_view(&byte, 1); }

  WHOM_HOT_INLINE Buffer& append_number(std::uint64_t value) {
    if (value >= 100'000'000) return append_long_number(value);
    std::uint64_t digits = split_eight_digits(static_cast<std::uint32_t>(value));
    const auto zeros = static_cast<unsigned>(__builtin_ctzll(digits | std::uint64_t{1} << 56U)) / 8;
    digits = digits >> 8 * zeros | 0x3030303030303030U;
    char* start = reserve_bytes(8);
    for (unsigned index = 0; index < 8; ++index) start[index] = static_cast<char>(digits >> 8 * index);
    end_ = start + (8 - zeros);
    return *this;
  }

  /// A number that is not negative, with from 1 to 3 decimals.
  WHOM_HOT_INLINE Buffer& append_decimal(double value, unsigned decimals) {
    const std::uint64_t scale = decimals == 1 ? 10 : decimals == 2 ? 100 : 1000;
    const auto scaled = (static_cast<std::uint64_t>(value * static_cast<double>(2 * scale)) + 1) / 2;
    append_number(scaled / scale).append_number(scale + scaled % scale);
    *(end_ - decimals - 1) = '.';  // Instead of the leading 1, which kept the zeros.
    return *this;
  }

  /// Copies a whole block, which needs no branch, but keeps only the first `count` bytes.
  template <class Block>
  WHOM_HOT_INLINE Buffer& append_prefix(const Block& block, std::size_t count) {
    char* start = reserve_bytes(sizeof block);
    std::memcpy(start, &block, sizeof block);
    end_ = start + count;
    return *this;
  }

  /// Copies the bytes that start the text and pass the test, and returns their count.
  template <class Test>
  WHOM_HOT_INLINE std::size_t copy_while(std::string_view text, Test passes) {
    char* to = reserve_bytes(text.size());
    std::size_t count = 0;
    for (; count < text.size() && passes(text[count]); ++count) to[count] = text[count];
    end_ = to + count;
    return count;
  }

  /// Adds spaces until the text since `start` is `width` bytes wide.
  Buffer& pad_to_width(std::size_t start, std::size_t width) {
    while (size() - start < width) *this << ' ';
    return *this;
  }

 private:
  /// One digit per byte, the first lowest. It splits all parts in parallel, so no branch depends on the number's
  /// length.
  WHOM_HOT_INLINE static std::uint64_t split_eight_digits(std::uint32_t value) {
    const std::uint64_t fours = value / 10000 | std::uint64_t{value % 10000} << 32U;
    const std::uint64_t hundreds = fours * 5243 >> 19U & 0x0000007F0000007FU;
    const std::uint64_t pairs = hundreds | (fours - 100 * hundreds) << 16U;
    const std::uint64_t tens = pairs * 103 >> 10U & 0x000F000F000F000FU;
    return tens | (pairs - 10 * tens) << 8U;
  }

  [[gnu::noinline]] Buffer& append_long_number(std::uint64_t value) {
    constexpr std::size_t max_digits = 20;
    char* start = reserve_bytes(max_digits);
    end_ = std::to_chars(start, start + max_digits, value).ptr;
    return *this;
  }

  WHOM_HOT_INLINE char* reserve_bytes(std::size_t bytes) {
    if (static_cast<std::size_t>(limit_ - end_) < bytes) grow_capacity(bytes);
    return end_;
  }

  [[gnu::noinline]] void grow_capacity(std::size_t bytes) {
    constexpr std::size_t min_capacity = 1024;
    const std::size_t capacity = std::max(min_capacity, 2 * (size() + bytes));
    std::unique_ptr<char[]> larger(new char[capacity]);
    end_ = std::copy(bytes_.get(), end_, larger.get());
    bytes_ = std::move(larger);
    limit_ = bytes_.get() + capacity;
  }

  std::unique_ptr<char[]> bytes_;
  char* end_ = nullptr;
  char* limit_ = nullptr;
};

}  // namespace cli
