// Word-level evidence of a name: titles, first names, and words that must be part of one.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/sentence.hpp"
#include "whom/text/character.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

constexpr bool is_capitalised(const Word& word) { return word.shape == text::Shape::capitalised; }

/// "Mr.", "Mrs." or "Dr.", which a name must follow. "Jr." is a relative, and follows one.
constexpr bool is_short_title(const Word& word) {
  return word.has_mark(Word::abbreviation) && word.lexeme.get_category() == Category::person &&
         word.lexeme.get_name_frequency() >= 2 && word.shape != text::Shape::lower;
}

constexpr bool is_first_name(const Word& word) {
  return word.lexeme.get_name_kind() == NameKind::person && get_cue_strength(word.lexeme.get_gender()) == 2;
}

/// "Mr.", "Miss" or "Lady".
constexpr bool is_courtesy_title(const Word& word) {
  return is_short_title(word) || (is_capitalised(word) && word.lexeme.get_category() == Category::person &&
                                  get_cue_strength(word.lexeme.get_gender()) == 3);
}

/// Whether a person's name starts at this word.
WHOM_RARE inline bool starts_personal_name(const Sentence& sentence, std::size_t index) {
  const Word& word = sentence.get_word(index);
  if (word.tag != Tag::nnp || !is_capitalised(word)) return false;
  std::size_t after = index + 1;
  while (sentence.get_word(after).tag == Tag::nnp) ++after;
  if (is_noun(sentence.get_word(after).tag)) return false;  // "That Nixon tape".
  if (is_courtesy_title(word)) return after > index + 1;
  return !word.lexeme.is_listed() ||
         (word.lexeme.get_name_kind() == NameKind::person && word.lexeme.get_name_frequency() == 3);
}

/// Whatever else the word may be, as in "Mrs. Long".
constexpr bool must_be_name(const Word& previous, const Word& word) {
  const bool cased_as_name = is_capitalised(word) || word.shape == text::Shape::caseless;
  return is_short_title(previous) && cased_as_name && word.lexeme.word_class.is_open() && word.given_tag == untagged &&
         (is_capitalised(word) || get_cue_strength(previous.lexeme.get_gender()) == 3);
}

/// A sentence's first word is always capitalised, so "Musk" is read as a common noun unless what follows indicates a
/// person.
inline bool opens_with_surname(const Sentence& sentence) {
  const Word& first = sentence.get_word(0);
  if (first.tag != Tag::nn || !is_capitalised(first) || first.given_tag != untagged ||
      !first.lexeme.word_class.is_open())
    return false;
  const Word& second = sentence.get_word(1);
  const Word& third = sentence.get_word(2);
  const bool born = second.get_closed_class() == Closed::is && third.hash == constant_hash<text::hash_word("born")>;
  const bool speaks =
      second.hash == constant_hash<text::hash_word("said")> || second.hash == constant_hash<text::hash_word("says")>;
  return born || (speaks && is_he_or_she(third.get_form())) || (second.tag == Tag::comma && is_who(third.get_form()));
}

/// An unknown first word is tagged as an interjection, but in "Quolls live here" and "Hale hit him" a verb follows it
/// directly.
inline bool opens_with_noun(const Sentence& sentence) {
  const Word& first = sentence.get_word(0);
  return first.tag == Tag::uh && !first.lexeme.is_listed() && first.given_tag == untagged &&
         is_verb(sentence.get_word(1).tag);
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
