// A view of the next bytes of a text, for code that looks for patterns in them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/character.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// Reads as zeros past its end, so that a pattern needs no bounds checks.
class LookaheadView {
 public:
  constexpr explicit LookaheadView(std::string_view bytes) : bytes_(bytes.data()), size_(bytes.size()) {}

  constexpr const char* data() const { return bytes_; }
  constexpr std::size_t size() const { return size_; }
  constexpr std::string_view get_view() const { return {bytes_, size_}; }
  constexpr char operator[](std::size_t index) const { return index < size_ ? bytes_[index] : '\0'; }

  WHOM_OUT_OF_LINE constexpr LookaheadView drop_first(std::size_t index) const {
    const std::size_t start = index < size_ ? index : size_;
    return LookaheadView({bytes_ + start, size_ - start});
  }
  constexpr LookaheadView take_first(std::size_t count) const {
    return LookaheadView({bytes_, count < size_ ? count : size_});
  }
  /// The prefix before the end of the line.
  WHOM_OUT_OF_LINE constexpr LookaheadView get_line() const {
    std::size_t count = 0;
    while (count + 8 <= size_ && !has_control_byte(bytes_ + count)) count += 8;
    while (count < size_ && !is_line_end(bytes_[count])) ++count;
    return take_first(count);
  }
  /// From the start of the next line.
  WHOM_OUT_OF_LINE constexpr LookaheadView skip_line() const {
    const LookaheadView rest = drop_first(get_line().size());
    return rest.drop_first(rest.measure_line_end());
  }
  /// The length of the line end that starts it, which must be one.
  constexpr std::size_t measure_line_end() const { return (*this)[0] == '\r' && (*this)[1] == '\n' ? 2 : 1; }
  /// Without the spaces and tabs that start it.
  WHOM_OUT_OF_LINE constexpr LookaheadView skip_indent() const { return drop_first(count_leading(is_space_or_tab)); }
  WHOM_OUT_OF_LINE constexpr bool starts_blank_line() const {
    return skip_indent().size() == 0 || is_line_end(skip_indent()[0]);
  }

  /// The length of the prefix whose bytes satisfy `test`, are in `set`, or equal the first byte.
  WHOM_OUT_OF_LINE constexpr std::size_t count_leading(bool (*test)(char)) const {
    std::size_t length = 0;
    while (length < size_ && test(bytes_[length])) ++length;
    return length;
  }
  WHOM_OUT_OF_LINE constexpr std::size_t count_leading(Pattern set) const {
    std::size_t length = 0;
    while (length < size_ && is_in_set(bytes_[length], set)) ++length;
    return length;
  }
  WHOM_OUT_OF_LINE constexpr std::size_t count_repeats() const {
    std::size_t length = 0;
    while (length < size_ && bytes_[length] == bytes_[0]) ++length;
    return length;
  }

  WHOM_OUT_OF_LINE constexpr bool starts_with(Pattern pattern) const {
    for (std::size_t index = 0; index < pattern.size(); ++index) {
      if ((*this)[index] != pattern[index]) return false;
    }
    return true;
  }
  /// The offset of the first match of `pattern`, or `size()`.
  WHOM_OUT_OF_LINE constexpr std::size_t find(Pattern pattern) const {
    std::size_t offset = 0;
    while (offset < size_ && (bytes_[offset] != pattern[0] || !drop_first(offset).starts_with(pattern))) ++offset;
    return offset;
  }
  WHOM_OUT_OF_LINE constexpr bool contains(Pattern pattern) const { return find(pattern) < size_; }

 private:
  /// Whether any of eight bytes is at most a carriage return. Compilers turn the loop into one load.
  static constexpr bool has_control_byte(const char* bytes) {
    constexpr std::uint64_t each_byte = 0x0101010101010101U;
    std::uint64_t word = 0;
    WHOM_UNROLL
    for (unsigned index = 0; index < 8; ++index)
      word |= std::uint64_t{static_cast<unsigned char>(bytes[index])} << 8 * index;
    return ((word - each_byte * ('\r' + 1)) & ~word & each_byte * 0x80) != 0;
  }

  const char* bytes_;
  std::size_t size_;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
