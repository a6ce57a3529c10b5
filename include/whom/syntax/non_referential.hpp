// Non-referential personal pronouns: those in a title, an idiom or a cleft, and metalinguistic uses. They get a link
// with no antecedent.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/syntax/name_words.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The styles of rank are a closed set. Those of the second group are ordinary nouns unless they have a capital.
enum class Style : std::uint8_t { none, always, with_capital, adjective };
inline constexpr std::string_view style_spellings =
    "majesty majesties highness highnesses excellency excellencies ladyship ladyships lordship lordships|"
    "grace graces holiness eminence honour honor worship reverence beatitude|"
    "royal imperial serene most gracious britannic catholic late";
inline constexpr text::WordList<text::count_words(style_spellings)> styles{style_spellings};

/// "Her Majesty", "her ladyship", "His Royal Highness".
inline bool opens_style(const Sentence& sentence, std::size_t index) {
  const Form form = sentence.words[index].get_form();
  if (form != Form::his && form != Form::her && form != Form::their) return false;
  Style style = Style::adjective;
  while (style == Style::adjective) style = static_cast<Style>(styles.find_group(sentence.get_word(++index).hash));
  const Word& noun = sentence.get_word(index);
  // "Gave her Grace Kelly's part".
  return style == Style::always ||
         (style == Style::with_capital && is_capitalised(noun) && !is_name(sentence.get_word(index + 1).tag));
}

/// "On her own", but not "on her own land".
inline bool is_in_idiom(const Sentence& sentence, std::size_t index) {
  if (sentence.get_word(index + 1).hash != constant_hash<text::hash_word("own")> ||
      sentence.get_word(index - 1).hash != constant_hash<text::hash_word("on")>)
    return false;
  return !is_between(sentence.get_word(index + 2).tag, Tag::nn, Tag::cd);
}

/// "She/her", "Pronouns: he, him", and the word "it" alone in quotation marks.
inline bool is_metalinguistic(const Sentence& sentence, std::size_t index) {
  const auto is_slash = [](const Word& word) { return word.hash == constant_hash<text::hash_word("/")>; };
  const auto is_term = [](const Word& word) {
    return word.hash == constant_hash<text::hash_word("pronouns")> ||
           word.hash == constant_hash<text::hash_word("pronoun")>;
  };
  const Word& previous = sentence.get_word(index - 1);
  const Word& next = sentence.get_word(index + 1);
  if (is_slash(next) && is_personal(sentence.get_word(index + 2).get_form())) return true;
  if (is_slash(previous) && (is_personal(sentence.get_word(index - 2).get_form()) ||
                             sentence.get_word(index - 2).hash == constant_hash<text::hash_word("s")>))
    return true;
  if (previous.tag == Tag::opening_quote && next.tag == Tag::closing_quote) return true;
  const auto is_in_list = [](const Word& word) {
    return is_personal(word.get_form()) || word.shape == text::Shape::punctuation ||
           is_conjunction(word.get_closed_class()) || is_copula(word.get_closed_class());
  };
  if (!is_in_list(next) && index + 1 < sentence.words.size())
    return is_term(previous) && is_copula(next.get_closed_class());
  std::size_t before = index - 1;
  while (is_in_list(sentence.get_word(before))) --before;
  return is_term(sentence.get_word(before));
}

/// Whether only small words such as "of" go without a capital, as in a heading.
inline bool is_in_title_case(const Sentence& sentence) {
  for (const Word& word : sentence.words) {
    if (word.shape == text::Shape::lower && (is_between(word.tag, Tag::nn, Tag::jjs) || is_verb(word.tag)))
      return false;
  }
  return true;
}

/// Whether a capital is unambiguously a title's: the word is not a name in its own right.
constexpr bool has_title_capital(const Word& word) {
  return is_capitalised(word) && word.lexeme.is_listed() && word.lexeme.get_name_frequency() < 2;
}

/// Whether "He" and "His" may have their capitals out of reverence.
inline bool mentions_deity(const Sentence& sentence) {
  for (const Word& word : sentence.words) {
    switch (word.hash) {
      case text::hash_word("god"):
      case text::hash_word("lord"):
      case text::hash_word("christ"):
      case text::hash_word("jesus"):
      case text::hash_word("allah"):
      case text::hash_word("holy"): return true;
      default: break;
    }
  }
  return false;
}

/// "Wrote His Dark Materials", "saw Some Like It Hot" and "It Happened One Night won".
WHOM_RARE inline bool is_in_title_of_work(const Sentence& sentence, std::size_t index) {
  const Word& pronoun = sentence.words[index];
  std::size_t first = index;
  std::size_t last = index;
  while (first > 1 && is_capitalised(sentence.words[first - 1])) --first;
  while (is_capitalised(sentence.get_word(last + 1))) ++last;
  if (first == last || is_in_title_case(sentence)) return false;
  const bool masculine = pronoun.get_form() <= Form::himself;
  if (masculine && (last - first < 2 || mentions_deity(sentence))) return false;
  const Word& next = sentence.get_word(index + 1);
  const Word& before = sentence.get_word(first - 1);
  const bool quoted_whole =
      first > 1 && before.tag == Tag::opening_quote && sentence.get_word(last + 1).tag == Tag::closing_quote;
  if (quoted_whole) return true;
  const bool opens_sentence =
      index == 0 || (first == index && before.shape == text::Shape::punctuation && before.tag != Tag::comma);
  if (!opens_sentence)
    return last > index ? has_title_capital(next) || last > index + 1
                        : has_title_capital(sentence.words[index - 1]) && next.shape == text::Shape::punctuation;
  // The capital may be the sentence's, as in "Her Royal Navy career". A title has a verb in it, or takes the wrong
  // number.
  if (pronoun.tag != Tag::prp_possessive) return has_title_capital(next);
  const Word& verb = sentence.get_word(last + 1);
  const bool singular_verb = verb.get_closed_class() == Closed::is || verb.tag == Tag::vbz;
  if (singular_verb && last > index + 1 && has_title_capital(sentence.words[last]) &&
      sentence.words[last].get_last_letter() == 's')
    return true;
  for (std::size_t position = index + 2; position <= last; ++position) {
    if (is_copula(sentence.words[position].get_closed_class())) return true;
  }
  return false;
}

/// "It was Ana who called" and "Was it the neighbour?" identify a person.
WHOM_RARE inline bool introduces_person(const Sentence& sentence, std::size_t index) {
  const bool asks =
      sentence.get_word(index - 1).is_any_of(Closed::is) && sentence.get_word(index - 2).shape != text::Shape::lower;
  const std::size_t first = index + (asks ? 1 : 2);
  for (std::size_t position = 0; position < sentence.phrases.size(); ++position) {
    const Phrase& phrase = sentence.phrases[position];
    if (phrase.first != first || phrase.role == Role::possessor) continue;
    const bool person = is_person(phrase.category) && phrase.opening != Opening::indefinite;
    return phrase.kind == PhraseKind::noun && (asks ? person : sentence.get_word_after(phrase).is_any_of(Form::who));
  }
  return false;
}

/// For the personal pronoun that heads this phrase.
inline bool is_non_referential(const Sentence& sentence, const Phrase& phrase) {
  const bool may_be_in_title =
      is_capitalised(sentence.words[phrase.head]) && (phrase.head > 0 || is_capitalised(sentence.get_word(1)));
  const bool beside_is = any_of(sentence.get_word_before(phrase).is_any_of(Closed::is),
                                sentence.get_word_after(phrase).is_any_of(Closed::is));
  if (all_of(phrase.form == Form::it, beside_is) && introduces_person(sentence, phrase.head)) return true;
  return opens_style(sentence, phrase.head) || is_in_idiom(sentence, phrase.head) ||
         is_metalinguistic(sentence, phrase.head) || (may_be_in_title && is_in_title_of_work(sentence, phrase.head));
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
