// The buffer in which a pronoun's replacement is built.
#pragma once

#include <cstddef>
#include <string_view>

#include "whom/rewrite/excerpt.hpp"

WHOM_BEGIN_NAMESPACE

/// A pronoun whose replacement would be longer is left unchanged.
inline constexpr std::size_t max_replacement_bytes = 160;

namespace detail::rewrite {

class ReplacementBuffer {
 public:
  /// In a text of capitals, the words that we add are in capitals too.
  void start_replacement(bool in_capitals) {
    size_ = 0;
    overflowed_ = false;
    in_capitals_ = in_capitals;
  }

  std::string_view get_view() const { return {bytes_, size_}; }
  bool has_overflowed() const { return overflowed_; }

  void append_literal(std::string_view words) {
    for (const char byte : words)
      append_byte(in_capitals_ && text::is_letter(byte) ? static_cast<char>(byte & ~0x20) : byte);
  }

  void append_copied(std::string_view words) {
    for (const char byte : words) append_byte(byte);
  }

  /// Sets the case of the word at `offset`, unless its spelling is fixed: "US", "eBay", "setup.py".
  void set_capital(std::size_t offset, bool capital) {
    while (offset < size_ && is_in_set(bytes_[offset], "\"'*_")) ++offset;
    for (std::size_t later = offset + 1; later < size_ && !is_in_set(bytes_[later], " -"); ++later) {
      if (is_capital(bytes_[later]) || text::is_digit(bytes_[later]) || is_in_set(bytes_[later], "_.")) return;
    }
    const bool is_reference =
        offset < size_ && bytes_[offset] == '&' && read_first_character(get_view_from(offset)).in_word();
    if (is_reference) ++offset;
    // The accented letters of Latin-1 differ in the same bit of their second byte.
    const bool accented = offset + 1 < size_ && bytes_[offset] == '\xC3' && (bytes_[offset + 1] & 0x1F) != 0x1F &&
                          (bytes_[offset + 1] & 0xC0) == 0x80;
    if (offset == size_ || !(accented || text::is_letter(bytes_[offset]))) return;
    char& letter = bytes_[accented ? offset + 1 : offset];
    letter = static_cast<char>(capital || in_capitals_ ? letter & ~0x20 : letter | 0x20);
  }

 private:
  std::string_view get_view_from(std::size_t offset) const { return {bytes_ + offset, size_ - offset}; }

  void append_byte(char byte) {
    overflowed_ = overflowed_ || size_ == max_replacement_bytes;
    if (!overflowed_) bytes_[size_++] = byte;
  }

  char bytes_[max_replacement_bytes] = {};
  std::size_t size_ = 0;
  bool overflowed_ = false;
  bool in_capitals_ = false;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
