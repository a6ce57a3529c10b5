// Names a case's attributes and their values. A saved memory holds this text, and each schema is derived from it.
#pragma once

#include <cstddef>
#include <string_view>

#include "whom/cobweb/row.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

/// Each line reads "NAME NAME=VALUE VALUE", and gives those attributes those values, numbered from 0. The values
/// "#N" are the N remainders of a word's hash.
class Legend {
 public:
  constexpr Legend() = default;
  constexpr explicit Legend(std::string_view lines) : text_(lines) {}

  constexpr std::string_view text() const { return text_; }

  constexpr std::size_t attributes() const {
    std::size_t count = 0;
    for (std::string_view rest = text_; has_line(rest);) count += count_list_words(consume_line(rest).name);
    return count;
  }

  /// Empty beyond the last attribute.
  constexpr std::string_view name(std::size_t attribute) const { return find_entry(attribute).name; }

  constexpr cobweb::Value values(std::size_t attribute) const { return count_values(find_entry(attribute).values); }

  /// Every attribute's `values` in one pass, which keeps a schema within MSVC's limit on constexpr steps.
  constexpr void list_values(cobweb::Value* counts) const {
    for (std::string_view rest = text_; has_line(rest);) {
      const Entry line = consume_line(rest);
      const cobweb::Value count = count_values(line.values);
      for (std::size_t names = count_list_words(line.name); names > 0; --names) *counts++ = count;
    }
  }

  /// Empty for a hashed word, and for a value that the attribute does not have.
  constexpr std::string_view value_name(std::size_t attribute, cobweb::Value value) const {
    const std::string_view list = find_entry(attribute).values;
    return is_hashed(list) ? std::string_view() : get_field(list, ' ', value);
  }

 private:
  struct Entry {
    std::string_view name;
    std::string_view values;
  };

  static constexpr bool is_hashed(std::string_view list) { return !list.empty() && list[0] == '#'; }

  static constexpr std::string_view get_field(std::string_view whole, char separator, std::size_t number) {
    std::size_t start = 0;
    for (std::size_t offset = 0; offset <= whole.size(); ++offset) {
      if (offset < whole.size() && whole[offset] != separator) continue;
      if (number-- == 0) return {whole.data() + start, offset - start};
      start = offset + 1;
    }
    return {};
  }

  static constexpr std::size_t count_list_words(std::string_view list) {
    std::size_t count = list.empty() ? 0 : 1;
    for (const char byte : list) count += byte == ' ' ? 1 : 0;
    return count;
  }

  static constexpr cobweb::Value count_values(std::string_view list) {
    if (!is_hashed(list)) return static_cast<cobweb::Value>(count_list_words(list));
    int count = 0;
    for (const char digit : get_field(list, '#', 1)) count = count * 10 + (digit - '0');
    return static_cast<cobweb::Value>(count);
  }

  static constexpr bool has_line(std::string_view rest) { return !rest.empty() && rest[0] != '\n'; }

  /// The entry's name is all the line's names.
  static constexpr Entry consume_line(std::string_view& rest) {
    const std::string_view line = get_field(rest, '\n', 0);
    rest.remove_prefix(line.size() < rest.size() ? line.size() + 1 : rest.size());
    return {get_field(line, '=', 0), get_field(line, '=', 1)};
  }

  constexpr Entry find_entry(std::size_t attribute) const {
    for (std::string_view rest = text_; has_line(rest);) {
      const Entry line = consume_line(rest);
      if (attribute < count_list_words(line.name)) return {get_field(line.name, ' ', attribute), line.values};
      attribute -= count_list_words(line.name);
    }
    return {};
  }

  std::string_view text_;
};

/// The value counts of a legend's attributes, so that a tree needs none of its text.
template <std::size_t Attributes>
class SchemaOf {
 public:
  constexpr explicit SchemaOf(const Legend& legend) { legend.list_values(counts_); }
  constexpr operator cobweb::Schema() const { return {counts_, Attributes}; }

 private:
  cobweb::Value counts_[Attributes] = {};
};

}  // namespace detail::cases
WHOM_END_NAMESPACE
