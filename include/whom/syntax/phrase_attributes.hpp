// Infers a noun phrase's extent, number, gender and class from its words.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/name_words.hpp"
#include "whom/syntax/non_referential.hpp"
#include "whom/syntax/phrase_extent.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// `bare` for a word that is no determiner.
constexpr Opening classify_determiner(std::uint8_t word_class) {
  const WordClass first{word_class};
  if (first.get_form() == Form::that) return Opening::demonstrative;
  switch (first.get_closed_class()) {
    case Closed::a: return Opening::indefinite;
    case Closed::the: return Opening::definite;
    case Closed::demonstrative:
    case Closed::those: return Opening::demonstrative;
    case Closed::every:
    case Closed::someone: return Opening::quantified;
    case Closed::one:
    case Closed::several: return Opening::counted;
    default: return Opening::bare;
  }
}

WHOM_HOT_INLINE Opening classify_opening(const Word& first) {
  const Opening opening = look_up_tabulated<classify_determiner, WordClass::count>(first.lexeme.word_class.number);
  return select_value(all_of(first.tag == Tag::cd, opening == Opening::bare), Opening::counted, opening);
}

WHOM_HOT_INLINE Number infer_number(const Word& head) {
  const bool plural = any_of(is_plural(head.tag), is_they(head.get_form()),
                             head.is_any_of(Closed::those, Closed::several, Closed::speakers));
  if (head.tag == Tag::cd && !plural)
    return head.is_any_of(Closed::one) || head.hash == text::any_year ? Number::singular : Number::plural;
  const bool either = any_of(is_adjective(head.tag), head.is_any_of(Closed::listener));
  return select_value(plural, Number::plural, select_value(either, Number::unknown, Number::singular));
}

/// Titles and first names say more of a person than the last word does.
inline void describe_name(const Sentence& sentence, std::size_t own_first, Phrase& phrase) {
  const Lexeme head = sentence.words[phrase.head].lexeme;
  std::size_t name_start = phrase.head;
  bool titled = false;
  phrase.gender = GenderCue::none;
  for (std::size_t index = phrase.head; index-- > own_first && !titled;) {
    const Word& word = sentence.words[index];
    const bool noun_of_person = is_person(word.lexeme.get_category()) && is_noun(word.tag) && word.lexeme.is_listed();
    titled = noun_of_person &&
             (word.lexeme.get_name_kind() != NameKind::person || get_cue_strength(word.lexeme.get_gender()) == 3);
    if (titled && get_cue_strength(word.lexeme.get_gender()) == 3) phrase.gender = word.lexeme.get_gender();
    if (!titled && is_name(word.tag)) name_start = index;
  }
  const Word& first = sentence.words[name_start];
  // After a title, a lone name is likely a surname.
  if (phrase.gender == GenderCue::none && (name_start < phrase.head || !titled))
    phrase.gender = first.lexeme.get_gender();
  if (name_start < phrase.head) phrase.first_key = first.hash;
  if (first.given.gender != Gender::unknown) phrase.gender = get_strongest_cue(first.given.gender);

  const bool common_head = head.is_common_noun();
  const bool first_name =
      first.lexeme.get_name_kind() == NameKind::person && get_cue_strength(first.lexeme.get_gender()) >= 2;
  const bool is_location_name =
      common_head && head.get_category() >= Category::people && head.get_category() <= Category::building;
  phrase.name_kind = (titled || first_name) && !is_location_name ? NameKind::person : head.get_name_kind();
  if (phrase.name_kind == NameKind::none && !common_head) phrase.name_kind = first.lexeme.get_name_kind();
  if (head.get_category() == Category::time && phrase.last > phrase.head) {
    phrase.name_kind = NameKind::none;  // "June 1956".
  } else if (phrase.name_kind == NameKind::person && !(is_location_name && phrase.opening == Opening::definite)) {
    phrase.category = Category::person;
  } else if (!common_head ||
             (phrase.name_kind == NameKind::place && name_start == phrase.head && !is_person(head.get_category()))) {
    phrase.category = phrase.name_kind == NameKind::place          ? Category::place
                      : phrase.name_kind == NameKind::organization ? Category::organization
                                                                   : Category::name;
  }
  if (phrase.opening == Opening::bare) phrase.opening = titled ? Opening::titled_name : Opening::name;
}

WHOM_RARE inline void describe_bare_title(const Sentence& sentence, Phrase& phrase) {
  phrase.set_flag(Phrase::bare_title);
  if (!is_conjunction(sentence.get_word_after(phrase).get_closed_class()) ||
      !is_short_title(sentence.get_word_after(phrase, 2)))
    return;
  phrase.opening = Opening::titled_name;
  phrase.name_kind = NameKind::person;
  phrase.category = Category::person;
  for (std::size_t index = phrase.last + 3U; is_name(sentence.get_word(index).tag); ++index)
    phrase.key = sentence.words[index].hash;
}

/// The end of a name that extends past its head, such as "the Bank of New Zealand".
inline std::size_t end_of_name(const Sentence& sentence, const Phrase& phrase) {
  const Word& head = sentence.words[phrase.head];
  std::size_t last = phrase.last;
  if (!head.lexeme.is_common_noun() || sentence.get_word(last + 1).get_closed_class() != Closed::of ||
      !is_name(sentence.get_word(last + 2).tag))
    return last;
  for (++last; is_name(sentence.get_word(last + 1).tag) && !is_pronoun(sentence.get_word(last + 1).get_form());) ++last;
  return sentence.get_word(last + 1).tag == Tag::pos || last == phrase.last + 1U ? phrase.last : last;
}

/// `own_first` is the first word after any possessor.
inline void describe_nominal(const Sentence& sentence, std::size_t own_first, Phrase& phrase) {
  const Word& head = sentence.words[phrase.head];
  const Word& first = sentence.words[phrase.first];
  const bool named = is_name(head.tag);
  phrase.opening = select_value(all_of(own_first > phrase.first, !first.is_any_of(Form::that)), Opening::possessed,
                                classify_opening(first));
  phrase.number = infer_number(head);
  phrase.category = head.lexeme.get_category();
  if (any_of(is_personal(head.get_form()), all_of(is_participant(head.get_closed_class()), !named))) {  // Not "the US".
    phrase.opening = Opening::pronoun;
    phrase.category = select_value(is_it(head.get_form()), Category::unknown, Category::person);
  } else if (named) {
    describe_name(sentence, own_first, phrase);
    if (is_short_title(head) && own_first == phrase.head) describe_bare_title(sentence, phrase);
  } else if (head.get_closed_class() == Closed::someone) {
    phrase.category = Category::person;
  } else if (!is_noun(head.tag)) {
    if (!is_person(phrase.category)) phrase.category = head.hash == text::any_year ? Category::time : Category::unknown;
  } else {
    phrase.name_kind = select_value(head.lexeme.get_name_frequency() >= 2, head.lexeme.get_name_kind(), NameKind::none);
    const bool gendered = any_of(get_cue_strength(head.lexeme.get_gender()) == 3, phrase.name_kind == NameKind::person);
    phrase.gender = select_value(gendered, head.lexeme.get_gender(), GenderCue::none);
  }
  if (all_of(own_first > phrase.first, styles.may_contain(head.hash)) && styles.find_group(head.hash) != 0 &&
      opens_style(sentence, phrase.first)) {
    phrase.category = Category::person;
    if (first.get_form() != Form::their)
      phrase.gender = first.get_form() == Form::his ? GenderCue::male : GenderCue::female;
  }
  phrase.semantic = get_semantic(phrase.category, named);
  const Meaning given = head.given;
  if (given.semantic != Semantic::unknown) {
    phrase.semantic = given.semantic;
    phrase.category = map_to_category(phrase.semantic);
    phrase.name_kind = !named                                      ? NameKind::none
                       : phrase.category == Category::person       ? NameKind::person
                       : phrase.category == Category::place        ? NameKind::place
                       : phrase.category == Category::organization ? NameKind::organization
                                                                   : NameKind::none;
    if (phrase.category > Category::person) phrase.gender = GenderCue::none;
  }
  if (given.gender != Gender::unknown) phrase.gender = get_strongest_cue(given.gender);
  if (given.number != Number::unknown) phrase.number = given.number;

  const std::size_t last = named ? end_of_name(sentence, phrase) : phrase.last;
  phrase.extent = phrase.first == last ? head.extent : get_quotable_extent(sentence, phrase.first, last, phrase.head);
  const auto get_trait_bit = [](bool condition, Extent::Trait bit) { return unsigned{condition} * bit; };
  phrase.extent.traits = static_cast<std::uint8_t>(
      get_trait_bit(named, Extent::named) | get_trait_bit(phrase.number == Number::plural, Extent::plural) |
      get_trait_bit(first.get_closed_class() == Closed::a, Extent::indefinite) |
      get_trait_bit(any_of(is_name(first.tag), first.lexeme.get_name_frequency() == 3), Extent::keeps_capital) |
      get_trait_bit(phrase.opening == Opening::quantified, Extent::quantified) |
      get_trait_bit(first.tag == Tag::prp_possessive, Extent::possessed));
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
