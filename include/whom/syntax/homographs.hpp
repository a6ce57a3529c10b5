// Nouns that are spelled like pronouns: the surname and the element "He", "IT" and "the WHO". They are read as the
// nouns that they are, so they get no link, and a later pronoun can refer to them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/lexicon.hpp"
#include "whom/syntax/name_words.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

inline Tag get_most_frequent_tag(const Lexicon& lexicon, const Word& word) {
  return static_cast<Tag>(lexicon.get_most_frequent_tag(word.lexeme.tag_class));
}

/// "Dr. He", "Professor He" and "He Jiankui". After "Lord" or "Father", and in "Was He Jesus?", it is a pronoun.
WHOM_RARE inline bool is_surname_he(const Sentence& sentence, std::size_t index) {
  const Word& previous = sentence.get_word(index - 1);
  const Word& next = sentence.get_word(index + 1);
  const bool street = previous.hash == constant_hash<text::hash_word("dr")> && index > 2 &&
                      is_capitalised(sentence.get_word(index - 2));
  if (street) return false;  // "On Elm Dr. He".
  const Lexeme title = previous.lexeme;
  const bool office = is_capitalised(previous) && title.get_category() == Category::person &&
                      get_cue_strength(title.get_gender()) == 0 && title.get_name_kind() == NameKind::none &&
                      previous.hash != constant_hash<text::hash_word("god")>;
  if (is_short_title(previous) || (office && !is_capitalised(next))) return true;
  const bool only_a_name = next.lexeme.is_listed() ? next.lexeme.get_name_frequency() == 3
                                                   : !next.ends_with("ed") && !next.ends_with("s") &&
                                                         !next.ends_with("ly") && !next.ends_with("th");
  return is_capitalised(next) && next.lexeme.word_class.is_open() && only_a_name &&
         !is_copula(previous.get_closed_class());
}

constexpr bool may_be_element(const Word& word) {
  return is_capitalised(word) && word.extent.length <= 2 && word.lexeme.word_class.is_open();
}

/// "He and Ne", "He gas", "He-3" and "filled with He".
WHOM_RARE inline bool is_helium(const Lexicon& lexicon, const Sentence& sentence, std::size_t index) {
  const Word& previous = sentence.get_word(index - 1);
  const Word& next = sentence.get_word(index + 1);
  if (next.get_closed_class() == Closed::hyphen && sentence.get_word(index + 2).shape == text::Shape::number)
    return true;
  if (get_most_frequent_tag(lexicon, next) == Tag::nn && next.lexeme.get_category() == Category::substance &&
      next.shape == text::Shape::lower)
    return true;
  const auto is_list_separator = [](const Word& word) {
    return is_conjunction(word.get_closed_class()) || word.get_closed_class() == Closed::comma;
  };
  const bool in_list = is_list_separator(next) && may_be_element(sentence.get_word(index + 2));
  if (in_list && (index > 0 || !is_first_name(sentence.get_word(2)))) return true;
  const bool ends_list = is_list_separator(previous) && may_be_element(sentence.get_word(index - 2)) &&
                         !is_first_name(sentence.get_word(index - 2)) && !is_verb(get_most_frequent_tag(lexicon, next));
  const bool governed = previous.get_closed_class() == Closed::of ||
                        previous.hash == constant_hash<text::hash_word("with")> ||
                        previous.hash == constant_hash<text::hash_word("liquid")>;
  return (ends_list || governed) && !is_relative(next.get_form());
}

/// Capitals that its neighbours lack make "IT" or "WHO" an abbreviation. So does "the" or "our", in any case.
inline bool is_initialism(const Sentence& sentence, std::size_t index) {
  const Word& word = sentence.words[index];
  const Word& previous = sentence.get_word(index - 1);
  if (word.shape == text::Shape::caseless)
    return previous.get_closed_class() == Closed::the || previous.get_closed_class() == Closed::own;
  const auto is_upper_case = [](const Word& other) { return other.shape == text::Shape::upper; };
  const Word& next = sentence.get_word(index + 1);
  const bool bracketed =
      previous.get_closed_class() == Closed::opening_bracket && next.get_closed_class() == Closed::closing_bracket;
  return is_upper_case(word) && !is_upper_case(previous) && !is_upper_case(next) &&
         (word.get_form() == Form::it || previous.get_closed_class() == Closed::the || bracketed);
}

constexpr bool may_be_homograph(const Word& word) {
  return all_of(word.shape != text::Shape::lower, word.is_any_of(Form::he, Form::it, Form::who));
}

/// Call before tagging. A caller's own tag decides.
WHOM_RARE inline void read_homograph(const Lexicon& lexicon, Sentence& sentence, std::size_t index) {
  Word& word = sentence.words[index];
  const bool he = word.get_form() == Form::he && is_capitalised(word);
  const bool surname = he && is_surname_he(sentence, index);
  bool noun = (get_allowed_tags(word.given_tag) & ~make_tag_range(Tag::nn, Tag::nnps)) == 0;
  if (word.given_tag == untagged && word.given_kind == PhraseKind::none)
    noun = he ? surname || is_helium(lexicon, sentence, index)
              : word.get_form() != Form::he && is_initialism(sentence, index);
  if (!noun) return;
  word.lexeme = {};
  word.id = 0;
  word.given_tag = static_cast<GivenTag>(Tag::nnp);
  if (surname) {
    word.lexeme.usage = static_cast<std::uint8_t>(NameKind::person);
  } else if (word.given.semantic == Semantic::unknown) {
    word.given.semantic = he ? Semantic::entity : Semantic::organization;
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
