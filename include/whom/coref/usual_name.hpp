// An entity's usual name, for rewriting.
#pragma once

#include <cstdint>

#include "whom/coref/name.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// It is the first name in the text, until another has been used several times more.
class UsualName {
 public:
  /// Counts a use of one of the entity's names. One that `shortens` a full name replaces it immediately, and one with
  /// `stray_words` is replaced by the next.
  void record_use(const Name& name, const Extent& phrase, bool shortens, bool stray_words) {
    constexpr std::uint8_t initial_margin = 4;
    constexpr std::uint8_t max_margin = 64;
    if (spelling_ == name.spelling) {
      if (margin_ < max_margin) ++margin_;
    } else if (margin_ > 0 && !(shortens && is_full_)) {
      --margin_;
      prefers_latest_ = name.in_capitals || may_be_relative(name) != may_be_relative_;
      return;
    } else {
      spelling_ = name.spelling;
      margin_ = stray_words ? 0 : initial_margin;
      is_full_ = !name.is_one_word();
      may_be_relative_ = may_be_relative(name);
    }
    phrase_ = phrase;
    prefers_latest_ = false;
  }

  bool is_known() const { return phrase_.length != 0; }
  /// Its latest use. Empty if the name that the text used last is safer or shorter.
  Extent get_phrase() const { return prefers_latest_ ? Extent{} : phrase_; }

 private:
  /// "Mrs. Hale" and "Miss Hale" may turn out to be the mother and the sister of Margaret Hale.
  static bool may_be_relative(const Name& name) {
    return name.is_one_word() && !name.opens_with_given && (name.title == Title::mrs || name.title == Title::miss);
  }

  Extent phrase_;
  std::uint32_t spelling_ = 0;
  std::uint8_t margin_ = 0;  // Each use of another name decrements it, and at 0 that name becomes the usual one.
  bool is_full_ = false;
  bool may_be_relative_ = false;
  bool prefers_latest_ = false;
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
