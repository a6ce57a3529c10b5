// A model's table of first names and their nicknames.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/name_fit.hpp"
#include "whom/text/reference.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

class NicknameTable {
 public:
  /// Each line of `lines` is a first name followed by its nicknames, in lower case.
  constexpr explicit NicknameTable(std::string_view lines = {}) : lines_(lines) {}

  /// Whether `name` may be the person `formal`, called by a nickname: "Bob" or "Bob Keane" for "Robert Keane".
  bool is_nickname_of(const Name& name, const Name& formal) const {
    if (!has_first_name(name) || !has_first_name(formal) || !do_titles_agree(name.title, formal.title)) return false;
    if (!name.is_one_word() && !formal.is_one_word() && name.last != formal.last) return false;
    for (std::string_view rest = lines_; !rest.empty();) {
      const std::size_t newline = rest.find('\n');
      std::string_view line(rest.data(), newline < rest.size() ? newline : rest.size());
      rest.remove_prefix(newline < rest.size() ? newline + 1 : rest.size());
      if (text::hash_word(text::consume_word(line)) == get_first_name(formal))
        return contains_word(line, get_first_name(name));
    }
    return false;
  }

 private:
  /// Nobody calls Lady Catherine "Kit", and "Mr. Jack" is a surname.
  static constexpr bool has_first_name(const Name& name) {
    return name.spelling != 0 && name.may_be_personal() &&
           (name.title == Title::none || name.title == Title::miss ||
            (!name.is_one_word() && name.title != Title::lady));
  }
  static constexpr std::uint32_t get_first_name(const Name& name) {
    return name.is_one_word() ? name.last : name.first;
  }

  static bool contains_word(std::string_view words, std::uint32_t hash) {
    for (std::string_view word; !(word = text::consume_word(words)).empty();) {
      if (text::hash_word(word) == hash) return true;
    }
    return false;
  }

  std::string_view lines_;
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
