// Parses a name into its title, its first and last words, and its initials.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/mention.hpp"
#include "whom/coref/name_words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

using Words = Slice<const syntax::Word>;

struct Name {
  std::uint32_t first = 0;         ///< 0 for a name of one word.
  std::uint32_t last = 0;          ///< The head: in "the Bank of Spain", "Bank".
  std::uint32_t full_hash = 0;     ///< Every word but the title and the suffix. For one word it is `last`.
  std::uint32_t suffix_hash = 0;   ///< Of three words or more, all but the first.
  std::uint32_t prefix_hash = 0;   ///< All words but the last.
  std::uint32_t acronym = 0;       ///< Of a name that is no person's.
  std::uint32_t long_acronym = 0;  ///< With the initial of "of", as in "DOJ". 0 if it has none.
  std::uint32_t title_word = 0;
  std::uint32_t spelling = 0;  ///< The title too, so that "Bennet" and "Mr. Bennet" differ.
  Title title = Title::none;
  Suffix suffix = Suffix::none;
  EntityKind kind = EntityKind::unknown;
  syntax::GenderCue gender = syntax::GenderCue::none;
  char initial = 0;               ///< Of the first word, in lower case.
  bool first_is_initial = false;  ///< "J. Hale".
  bool opens_with_given = false;  ///< The lexicon lists its first word as a first name.
  bool common_head = false;       ///< "Bank" or "Street".
  bool in_capitals = false;
  bool has_article = false;
  bool opens_with_location = false;      ///< "Qatar" or "Spanish".
  bool opens_with_common = false;        ///< "North" or "United".
  bool has_location_head = false;        ///< Its head is "River" or "Province".
  bool is_office = false;                ///< "The Queen", "the Mayor of York".
  bool is_first_word_ambiguous = false;  ///< It is a common noun with the sentence's capital: "Author Hale".
  bool kind_is_guess = false;  ///< It is one word, which the lexicon does not list as a first name or a location.
  std::uint8_t words_before_head = 0;  ///< The title is one.

  constexpr bool is_one_word() const { return first == 0; }
  constexpr bool is_lone_word() const { return is_one_word() && title == Title::none; }
  constexpr bool has_acronym(std::uint32_t hash) const { return hash == acronym || hash == long_acronym; }
  constexpr bool may_be_personal() const {
    if (kind == EntityKind::person) return !is_office;
    return kind == EntityKind::unknown && !common_head && !(has_article && !is_one_word());
  }
};

constexpr std::uint32_t combine_hashes(std::uint32_t before, std::uint32_t word) {
  return before == 0 ? word : text::hash_block(before, word, 0);
}

constexpr EntityKind map_to_entity_kind(syntax::Category category) {
  using syntax::Category;
  if (category <= Category::name) return EntityKind::unknown;
  if (category <= Category::people) return EntityKind::person;
  if (category == Category::organization) return EntityKind::organization;
  return category <= Category::building ? EntityKind::place : EntityKind::thing;
}

/// Where the name starts that ends at `head`, after any title or description.
inline std::size_t find_name_start(Words words, std::size_t head, bool may_have_title) {
  std::size_t first = head;
  for (std::size_t index = head; index-- > 0;) {
    const syntax::Word& word = words[index];
    if (word.tag == Tag::pos || word.tag == Tag::prp_possessive) break;
    if (is_name_connector(word)) continue;
    const bool owns_capital =
        !word.has_mark(syntax::Word::starts_sentence) || (word.tag == Tag::jj && syntax::has_national_ending(word));
    const bool capitalised =
        syntax::is_capitalised(word) && word.lexeme.word_class.is_open() && owns_capital && !may_have_title;
    if (!(is_tagged_as_name(word) || is_likely_acronym(word) || capitalised) ||
        (may_have_title && classify_title(word) != Title::none))
      break;
    first = index;
  }
  return first;
}

inline std::uint32_t hash_initials(Words words, bool includes_of) {
  constexpr std::size_t max_acronym_letters = 8;
  char initials[max_acronym_letters];
  std::size_t count = 0;
  for (const syntax::Word& word : words) {
    const bool is_included = !is_name_connector(word) || (includes_of && word.is_any_of(syntax::Closed::of));
    if (is_included && count < max_acronym_letters) initials[count++] = word.initial;
  }
  return text::hash_word({initials, count});
}

inline void hash_name_words(Words words, Name& name) {
  std::size_t count = 0;
  for (const syntax::Word& word : words) {
    if (is_name_connector(word) && words.size() > 1) continue;
    if (count > 0) name.suffix_hash = combine_hashes(name.suffix_hash, hash_without_dots(word));
    name.prefix_hash = name.full_hash;
    name.full_hash = combine_hashes(name.full_hash, hash_without_dots(word));
    name.spelling = combine_hashes(name.spelling, word.hash);
    ++count;
  }
  if (count < 3) name.suffix_hash = 0;
  if (count < 2) return;
  name.first = hash_without_dots(hash_without_dots(words[0]) == name.last ? words.back() : words[0]);
  if (name.kind == EntityKind::person) return;
  name.acronym = hash_initials(words, false);
  if (const std::uint32_t acronym = count < words.size() ? hash_initials(words, true) : name.acronym;
      acronym != name.acronym)
    name.long_acronym = acronym;
}

inline void apply_title(Name& name, const syntax::Word& title) {
  name.title = classify_title(title);
  if (name.title == Title::none) return;
  name.spelling = title.hash;
  name.title_word = expand_title_hash(title.hash);
  name.kind = EntityKind::person;
  if (name.title == Title::other) return;
  name.gender = is_for_women(name.title) ? syntax::GenderCue::female : syntax::GenderCue::male;
}

/// Records the lexical and spelling attributes of the name's first word and its head, which may be the same.
inline void record_word_attributes(Name& name, const syntax::Word& opening, const syntax::Word& head) {
  const bool is_person = name.kind == EntityKind::person;
  name.initial = static_cast<char>(opening.initial | 0x20);
  name.first_is_initial =
      &opening != &head && opening.extent.length == (opening.has_mark(syntax::Word::abbreviation) ? 2 : 1);
  name.opens_with_given = syntax::is_first_name(opening);
  name.common_head = is_common_head(head.lexeme);
  name.opens_with_location =
      opening.lexeme.get_name_kind() == syntax::NameKind::place || syntax::has_national_ending(opening);
  name.opens_with_common = opening.lexeme.is_listed() && opening.lexeme.get_name_frequency() < 2;
  name.has_location_head = &opening != &head && classify_location_word(head) == LocationWord::follows_name;
  name.in_capitals = head.shape == text::Shape::upper;
  name.is_office = is_person && name.common_head && classify_title(head) == Title::other && !name.opens_with_given &&
                   (name.title == Title::none || name.title == Title::other);
  name.is_first_word_ambiguous = &opening + 1 == &head && opening.has_mark(syntax::Word::starts_sentence) &&
                                 opening.lexeme.is_common_noun() && !name.common_head && name.kind != EntityKind::place;
  const bool is_ambiguous_person = is_person && !name.opens_with_given && syntax::get_cue_strength(name.gender) < 3;
  name.kind_is_guess = name.is_lone_word() && (name.kind == EntityKind::unknown || is_ambiguous_person);
}

/// `words` are those of a phrase whose head is at `phrase_head`.
inline Name read_name(Words words, std::size_t phrase_head, EntityKind kind, syntax::GenderCue gender) {
  Name name;
  std::size_t head = phrase_head;
  std::size_t end = words.size();
  if (head > 0) name.suffix = static_cast<Suffix>(suffixes.find_group(words[head].hash));
  if (name.suffix != Suffix::none) {
    for (end = head--; head > 0 && is_name_connector(words[head]);) end = head--;
  }
  name.kind = name.suffix == Suffix::company ? EntityKind::organization : kind;
  name.gender = gender;
  name.has_article = words[0].tag == Tag::dt;
  const bool personal = name.kind == EntityKind::person || (head > 0 && titles.find_group(words[0].hash) != 0);
  const std::size_t first = find_name_start(words, head, personal);
  std::size_t title = first;
  while (title > 0 && words[--title].get_closed_class() == syntax::Closed::particle) continue;
  if (personal && title < first) apply_title(name, words[title]);
  name.words_before_head = static_cast<std::uint8_t>(phrase_head - (name.title != Title::none ? title : first));
  name.last = hash_without_dots(words[head]);
  hash_name_words({words.data() + first, end - first}, name);
  record_word_attributes(name, words[first], words[head]);
  if (first == head && end > head + 1)
    name.has_location_head = classify_location_word(words[head]) != LocationWord::none;
  return name;
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
