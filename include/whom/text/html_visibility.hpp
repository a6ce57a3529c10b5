// Recognises the attributes that stop a browser from displaying an HTML element.
#pragma once

#include <cstdint>
#include <string_view>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::text {

/// One step of FNV-1a over lower-case ASCII, with 0 as the hash of the empty string.
constexpr std::uint32_t extend_hash(std::uint32_t hash, char byte) {
  return (hash ^ (static_cast<unsigned char>(byte) | 0x20U)) * 16777619U;
}

constexpr std::uint32_t hash_keyword(std::string_view keyword) {
  std::uint32_t hash = 0;
  for (const char byte : keyword) hash = extend_hash(hash, byte);
  return hash;
}

/// Matches `hidden`, and a `style` with `display: none` or `visibility: hidden`. It takes a tag's attributes one byte
/// at a time, without white space, so a tag may have any length.
class VisibilityMatcher {
 public:
  bool is_hidden() const { return is_hidden_; }

  void read_name_byte(char byte) { hash_ = extend_hash(hash_, byte); }

  void start_value() {
    in_style_ = hash_ == style;
    end_keyword();
  }

  void read_value_byte(char byte) {
    if (!in_style_) return;
    if (byte == ';' || byte == '!') return end_keyword();
    hash_ = extend_hash(hash_, byte);
  }

  void end_attribute() {
    end_keyword();
    in_style_ = false;
  }

  bool in_style() const { return in_style_; }

 private:
  static constexpr std::uint32_t hidden = hash_keyword("hidden");
  static constexpr std::uint32_t style = hash_keyword("style");
  static constexpr std::uint32_t display_none = hash_keyword("display:none");
  static constexpr std::uint32_t visibility_hidden = hash_keyword("visibility:hidden");

  void end_keyword() {
    if (in_style_ ? hash_ == display_none || hash_ == visibility_hidden : hash_ == hidden) is_hidden_ = true;
    hash_ = 0;
  }

  std::uint32_t hash_ = 0;  // Of the attribute name or the CSS declaration so far.
  bool in_style_ = false;
  bool is_hidden_ = false;
};

}  // namespace detail::text
WHOM_END_NAMESPACE
