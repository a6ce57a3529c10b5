// The words that names are made of: titles, suffixes, and the words that join the others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/syntax/name_words.hpp"
#include "whom/syntax/reuse.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// `other` is a rank, an office or a relation: "Colonel", "President", "Aunt".
enum class Title : std::uint8_t { none, mr, mrs, miss, ms, sir, lady, other };
inline constexpr std::string_view title_spellings = "mr mister|mrs missus|miss|ms|sir lord|lady dame";
inline constexpr text::WordList<text::count_words(title_spellings)> titles{title_spellings};

constexpr bool is_for_women(Title title) { return title >= Title::mrs && title != Title::sir && title != Title::other; }

inline Title classify_title(const syntax::Word& word) {
  if (!syntax::is_person(word.lexeme.get_category()) && word.lexeme.is_listed()) return Title::none;
  const auto listed = static_cast<Title>(titles.find_group(word.hash));
  return listed == Title::none && syntax::is_title(word) ? Title::other : listed;
}

/// The same for "Dr." and "doctor".
constexpr std::uint32_t expand_title_hash(std::uint32_t title) {
  using text::hash_word;
  switch (title) {
    case hash_word("dr"): return syntax::constant_hash<hash_word("doctor")>;
    case hash_word("prof"): return syntax::constant_hash<hash_word("professor")>;
    case hash_word("capt"): return syntax::constant_hash<hash_word("captain")>;
    case hash_word("col"): return syntax::constant_hash<hash_word("colonel")>;
    case hash_word("gen"): return syntax::constant_hash<hash_word("general")>;
    case hash_word("lt"): return syntax::constant_hash<hash_word("lieutenant")>;
    case hash_word("sgt"): return syntax::constant_hash<hash_word("sergeant")>;
    case hash_word("sen"): return syntax::constant_hash<hash_word("senator")>;
    case hash_word("gov"): return syntax::constant_hash<hash_word("governor")>;
    default: return title;
  }
}

/// Words that end a name without being its last word. Each ordinal after `second` has the next number.
enum class Suffix : std::uint8_t { none, junior, senior, company, second };
inline constexpr std::string_view suffix_spellings =
    "jr|sr|inc corp co ltd plc llc corporation fc|ii|iii|iv|vi|vii|viii|ix|xi|xii|xiii|xiv|xv|xvi";
inline constexpr text::WordList<text::count_words(suffix_spellings)> suffixes{suffix_spellings};

/// Words for a kind of location, which are optional in its name: "Kandahar Province", "the Kingdom of Bahrain". Some
/// need the "of", since Mexico City is not Mexico.
enum class LocationWord : std::uint8_t { none, follows_name, needs_of };
inline constexpr std::string_view location_word_spellings =
    "county district province region prefecture islands peninsula strip ocean|city town village state kingdom republic "
    "island";
inline constexpr text::WordList<text::count_words(location_word_spellings)> location_words{location_word_spellings};

constexpr LocationWord classify_location_word(const syntax::Word& word) {
  return static_cast<LocationWord>(location_words.find_group(word.hash));
}

/// "Of", "de" and a hyphen do not distinguish names.
constexpr bool is_name_connector(const syntax::Word& word) {
  return word.shape == text::Shape::punctuation || word.get_closed_class() == syntax::Closed::of ||
         word.get_closed_class() == syntax::Closed::particle || word.get_closed_class() == syntax::Closed::and_word;
}

/// Whether a name's head keeps its meaning as a common noun. "Institute" does, though it is mostly capitalised.
constexpr bool is_common_head(const syntax::Lexeme& lexeme) {
  return lexeme.is_common_noun() || (lexeme.is_listed() && lexeme.get_category() == syntax::Category::organization &&
                                     lexeme.get_name_kind() != syntax::NameKind::person);
}

/// The tagger may also give a name's tag to a common word that follows one, as in "Hale resigns".
constexpr bool is_tagged_as_name(const syntax::Word& word) {
  return syntax::is_name(word.tag) && !(word.shape == text::Shape::lower && word.lexeme.is_listed());
}

/// "UNHCR", but not "TV" or an ordinary word in capitals.
constexpr bool is_likely_acronym(const syntax::Word& word) {
  return word.shape == text::Shape::upper && word.extent.length > 1 && !word.has_mark(syntax::Word::code_span) &&
         (!word.lexeme.is_listed() || word.lexeme.get_name_kind() != syntax::NameKind::none);
}

inline constexpr std::string_view month_spellings =
    "january february march april may june july august september october november december";
inline constexpr text::WordList<text::count_words(month_spellings)> months{month_spellings};

constexpr bool is_date_word(const syntax::Word& word) {
  return word.get_closed_class() == syntax::Closed::day || months.find_group(word.hash) != 0;
}

/// The same for "U.S." and "US".
inline std::uint32_t hash_without_dots(const syntax::Word& word) {
  constexpr std::size_t max_bytes = sizeof "U.S.A." - 1;
  const auto get_letter_from_end = [&word](unsigned index) {
    return static_cast<char>(word.ending >> (24U - 8U * index));
  };
  if (get_letter_from_end(1) != '.' || word.extent.length > max_bytes) return word.hash;
  const bool three = get_letter_from_end(3) == '.';
  if (get_letter_from_end(3) != 0 && !three) return word.hash;
  const char letters[] = {word.initial, get_letter_from_end(2), get_letter_from_end(0)};
  return text::hash_word(three ? std::string_view(letters, 3) : std::string_view(letters + 1, 2));
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
