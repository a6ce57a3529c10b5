// Fixed expressions in which a pronoun cannot be replaced by a noun phrase.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/text/character.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// Each key is the first three letters of the word before the pronoun, which covers a verb's regular forms, a hyphen,
/// and the word after it. "*" matches any word before, and "." any punctuation after. The groups are for a possessive,
/// and for "it".
inline constexpr std::string_view idiom_keys =
    "*-utmost *-damnedest *-druthers *-comeuppance *-laurels *-wits *-bearings *-stride *-mettle "
    "at-core at-heart at-leisure at-ease at-peril in-entirety in-infancy in-prime in-element in-stead in-turn in-part "
    "in-wake of-kind for-part for-turn on-way on-toes on-guard off-rocker up-mind up-sleeve to-feet "
    "to-senses to-heart sto-ground sta-ground hel-ground hol-ground hel-breath hol-breath cat-breath cau-breath "
    "hel-tongue hol-tongue bit-tongue hel-peace hol-peace hel-own hol-own los-temper los-mind los-nerve los-cool "
    "los-head los-life los-lives los-balance los-touch los-patience kep-temper kee-temper kep-cool kee-cool kep-word "
    "kee-word kep-distance kee-distance cha-mind cha-minds cha-tune spo-mind spe-mind too-time tak-time bid-time "
    "too-toll tak-toll too-course tak-course ran-course run-course tri-luck try-luck pus-luck tri-hand try-hand "
    "pul-weight mad-mark mak-mark mad-debut mak-debut met-match mee-match did-bit do-bit did-part do-part doi-part "
    "had-fill ate-fill bre-last min-business fou-feet fin-feet|"
    "tak-easy too-easy mak-big mad-big mad-to mad-. mad-through mak-through hit-off cal-quits cal-a as-were as-happens "
    "as-happened as-turns as-turned as-stands as-is be-. wor-. fac-. ble-. win-. rou-. bea-. dam-. had-coming "
    "whe-comes has-that";
inline constexpr text::WordList<text::count_words(idiom_keys)> idioms{idiom_keys};

enum class IdiomKind : std::uint8_t { none, possessive, it };

inline IdiomKind find_idiom(std::string_view previous_word, std::string_view next_word) {
  constexpr std::size_t stem_bytes = 3;
  char key[24] = {};
  std::size_t size = 0;
  for (; size < stem_bytes && size < previous_word.size(); ++size) key[size] = previous_word[size];
  key[size++] = '-';
  if (next_word.size() > sizeof key - size) return IdiomKind::none;
  for (const char byte : next_word) key[size++] = byte;
  return static_cast<IdiomKind>(idioms.find_group(text::hash_word({key, size})));
}

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
