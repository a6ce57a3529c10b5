// Finds one string field in a line of JSON, and maps each byte of its text to an offset in that line.
#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../errors.hpp"
#include "json_literal.hpp"

namespace cli {

/// The value of a JSON string, with its escapes undone.
class JsonString {
 public:
  const std::string& get_text() const { return text_; }

  /// The offset in the line of a byte that starts a character of the text, or of the text's end.
  std::size_t get_line_offset(std::uint64_t offset) const {
    const auto after = std::partition_point(marks_.begin(), marks_.end(),
                                            [offset](const Mark& mark) { return mark.in_text <= offset; });
    return after[-1].in_line + static_cast<std::size_t>(offset - after[-1].in_text);
  }

  /// Reads the string whose opening quote is at `offset`, and moves past it. False if it is not well formed.
  bool parse_string(std::string_view line, std::size_t& offset) {
    text_.clear();
    marks_.clear();
    for (++offset;;) {
      marks_.push_back({text_.size(), offset});
      const auto is_special = [](char byte) {
        return byte == '"' || byte == '\\' || static_cast<unsigned char>(byte) < ' ';
      };
      const auto stop =
          static_cast<std::size_t>(std::find_if(line.begin() + offset, line.end(), is_special) - line.begin());
      if (stop == line.size()) return false;
      text_.append(line.substr(offset, stop - offset));
      offset = stop + 1;
      if (line[stop] == '"') return true;
      if (line[stop] != '\\' || !read_escape(line, offset)) return false;
    }
  }

 private:
  struct Mark {
    std::size_t in_text = 0;
    std::size_t in_line = 0;
  };

  static bool read_unit(std::string_view line, std::size_t& offset, std::uint32_t& unit) {
    constexpr std::size_t digits = 4;
    if (line.size() - offset <= digits || line[offset] != 'u') return false;
    const char* first = line.data() + offset + 1;
    if (std::from_chars(first, first + digits, unit, 16).ptr != first + digits) return false;
    offset += 1 + digits;
    return true;
  }

  bool read_escape(std::string_view line, std::size_t& offset) {
    constexpr std::string_view letters = "\"\\/bfnrt";
    constexpr std::string_view meanings = "\"\\/\b\f\n\r\t";
    if (offset == line.size()) return false;
    if (const std::size_t letter = letters.find(line[offset]); letter != std::string_view::npos) {
      text_ += meanings[letter];
      ++offset;
      return true;
    }
    std::uint32_t code = 0;
    if (!read_unit(line, offset, code)) return false;
    std::uint32_t low = 0;
    std::size_t next = offset + 1;
    if (code >> 10U == 0x36 && line.substr(offset, 1) == "\\" && read_unit(line, next, low) && low >> 10U == 0x37) {
      code = 0x10000 + ((code & 0x3FFU) << 10U | (low & 0x3FFU));
      offset = next;
    }
    append_utf8(code);
    return true;
  }

  void append_utf8(std::uint32_t code) {
    constexpr std::uint32_t leads[] = {0, 0xC0, 0xE0, 0xF0};
    unsigned more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
    text_ += static_cast<char>(leads[more] | code >> (6 * more));
    while (more-- > 0) text_ += static_cast<char>(0x80U | ((code >> (6 * more)) & 0x3FU));
  }

  std::string text_;
  std::vector<Mark> marks_;  // After the opening quote, and after each escape.
};

/// Takes one JSON object a line. It validates the whole line.
class JsonField {
 public:
  JsonField(std::string field, std::string file) : field_(std::move(field)), file_(std::move(file)) {}

  /// Null for a blank line, or where the field is null. Throws `CommandError`.
  const JsonString* find_field(std::string_view line, std::size_t number) {
    line_ = line;
    number_ = number;
    offset_ = 0;
    if (skip_space() == '\0' && offset_ == line.size()) return nullptr;
    expect_byte('{');
    bool found = false;
    bool is_null = false;
    for (bool first = true; skip_space() != '}'; first = false) {
      if (!first) expect_byte(',');
      read_string(other_);
      const bool expected = other_.get_text() == field_;
      expect_byte(':');
      if (expected && std::exchange(found, true)) throw_error("the field " + quote_value(field_) + " is there twice");
      if (expected && skip_space() == '"') {
        read_string(value_);
        continue;
      }
      if (expected && !(is_null = line_.substr(offset_, 4) == "null"))
        throw_error("the field " + quote_value(field_) + " is not a string");
      skip_value();
    }
    ++offset_;
    skip_space();
    if (offset_ != line.size()) throw_syntax_error();
    if (!found) throw_error("there is no field " + quote_value(field_));
    return is_null ? nullptr : &value_;
  }

 private:
  /// Returns the next byte, or 0 at the end.
  char skip_space() {
    offset_ = std::min(line_.find_first_not_of(" \t\r\n", offset_), line_.size());
    return offset_ < line_.size() ? line_[offset_] : '\0';
  }

  void expect_byte(char byte) {
    if (skip_space() != byte) throw_syntax_error();
    ++offset_;
  }

  void read_string(JsonString& string) {
    if (skip_space() != '"' || !string.parse_string(line_, offset_)) throw_syntax_error();
  }

  void skip_scalar() {
    if (skip_space() == '"') return read_string(other_);
    const std::size_t size = measure_json_literal(line_.substr(offset_));
    if (size == 0) throw_syntax_error();
    offset_ += size;
  }

  void skip_value() {
    std::string closers;  // Of the open arrays and objects, innermost last.
    do {
      if (!closers.empty() && closers.back() == '}') {
        read_string(other_);
        expect_byte(':');
      }
      if (const char byte = skip_space(); byte == '{' || byte == '[') {
        closers += byte == '{' ? '}' : ']';
        ++offset_;
        if (skip_space() != closers.back()) continue;
      } else {
        skip_scalar();
      }
      for (; !closers.empty() && skip_space() == closers.back(); ++offset_) closers.pop_back();
      if (!closers.empty()) expect_byte(',');
    } while (!closers.empty());
  }

  [[noreturn]] void throw_syntax_error() const {
    throw_error("--field needs one whole JSON object on each line; syntax error at column " +
                std::to_string(offset_ + 1));
  }
  [[noreturn]] void throw_error(const std::string& cause) const { throw CommandError(file_, number_, cause); }

  std::string field_;
  std::string file_;
  std::string_view line_;
  std::size_t number_ = 0;
  std::size_t offset_ = 0;
  JsonString value_;
  JsonString other_;
};

}  // namespace cli
