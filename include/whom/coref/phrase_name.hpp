// Reads the name that a phrase gives, where the phrase may hold more or fewer words than the name.
#pragma once

#include <cstddef>

#include "whom/coref/inner_names.hpp"
#include "whom/syntax/phrase_attributes.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// "Visited Paris May 5" and "met Hale March 3" hold a name and a date. Any other phrase is returned as it is.
inline syntax::Phrase strip_date(const syntax::Sentence& sentence, syntax::Phrase phrase) {
  if (phrase.last == phrase.head || phrase.first == phrase.head || !is_date_word(sentence.words[phrase.head]))
    return phrase;
  std::size_t head = phrase.head - 1U;
  if (!is_tagged_as_name(sentence.words[head]) || is_date_word(sentence.words[head])) return phrase;
  phrase.head = phrase.last = static_cast<syntax::Index>(head);
  phrase.first_key = 0;
  phrase.key = sentence.words[head].hash;
  syntax::describe_nominal(sentence, get_own_words(sentence, phrase, head).first, phrase);
  return phrase;
}

/// A number is part of "Terminal 2", but not of "Belgium 3" or "Hale 1994".
constexpr bool keeps_number(const syntax::Phrase& phrase) {
  return phrase.name_kind != syntax::NameKind::place && phrase.name_kind != syntax::NameKind::person;
}

/// "A Democrat" or "an MP".
inline bool names_kind_of_person(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
  return phrase.opening == syntax::Opening::indefinite &&
         syntax::is_person(sentence.words[phrase.head].lexeme.get_category());
}

/// "The Andy Warhol Foundation" is no person, though it opens like one.
inline EntityKind infer_entity_kind(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
  const syntax::Lexeme& head = sentence.words[phrase.head].lexeme;
  const bool head_decides =
      phrase.opening == syntax::Opening::definite && syntax::is_person(phrase.category) && head.is_common_noun();
  return map_to_entity_kind(head_decides ? head.get_category() : phrase.category);
}

/// The index after the last word of a phrase's name, which extends past a common noun in "the Bureau of Investigation".
inline std::size_t find_name_end(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
  std::size_t end = phrase.head + 1U;
  const auto continues_name = [&](const syntax::Word& word) {
    return (is_tagged_as_name(word) || (syntax::is_capitalised(word) && word.lexeme.word_class.is_open())) &&
           !is_date_word(word);
  };
  if (phrase.last > phrase.head) return keeps_number(phrase) ? phrase.last + 1U : end;
  if (sentence.get_word(end).get_closed_class() != syntax::Closed::of ||
      !is_common_head(sentence.words[phrase.head].lexeme) || !continues_name(sentence.get_word(end + 1)))
    return end;
  for (++end; continues_name(sentence.get_word(end));) ++end;
  return sentence.get_word(end).tag == Tag::pos ? phrase.head + 1U : end;
}

/// In "the Free Democrats (FDP)", the text says what the acronym is.
inline void apply_stated_acronym(const syntax::Sentence& sentence, std::size_t end, Name& name) {
  const syntax::Word& stated = sentence.get_word(end + 1);
  if (sentence.get_word(end).tag == Tag::opening_bracket && stated.shape == text::Shape::upper &&
      sentence.get_word(end + 2).tag == Tag::closing_bracket && !name.is_one_word() && !name.opens_with_given &&
      stated.lexeme.get_name_kind() != syntax::NameKind::place && name.title == Title::none)
    name.acronym = hash_without_dots(stated);
}

/// Whether the phrase is the name and no more, once any description before that is left off.
inline bool is_bare_name(const syntax::Sentence& sentence, const syntax::Phrase& phrase, const Name& name) {
  const std::uint64_t name_start = sentence.words[phrase.head - name.words_before_head].extent.start;
  return phrase.last == phrase.head && phrase.extent.start + phrase.extent.name_offset >= name_start;
}

/// One word that was tagged as a common noun has its own capital, and any "s" is part of it.
constexpr Extent make_name_extent(const syntax::Phrase& phrase) {
  Extent extent = phrase.extent;
  if (!phrase.is_named() && phrase.first == phrase.head) extent.traits = Extent::named | Extent::keeps_capital;
  return extent;
}

inline Name read_phrase_name(const syntax::Sentence& sentence, const syntax::Phrase& phrase, EntityKind kind) {
  const std::size_t end = find_name_end(sentence, phrase);
  Name name = read_name({sentence.words.data() + phrase.first, end - phrase.first}, phrase.head - phrase.first, kind,
                        phrase.gender);
  apply_stated_acronym(sentence, end, name);
  // In "Mr. and Mrs. Hale", the first has the second's surname.
  if (phrase.has_flag(syntax::Phrase::bare_title) && phrase.key != name.last) {
    apply_title(name, sentence.words[phrase.head]);
    name.full_hash = name.last = phrase.key;
    name.is_office = false;
  }
  return name;
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
