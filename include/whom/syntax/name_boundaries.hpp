// Marks where a name starts after a date, and joins the parts of a name across a slash, before chunking.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/syntax/name_words.hpp"
#include "whom/text/word_list.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

inline constexpr std::string_view month_spellings =
    "january february march april may june july august september october november december "
    "jan feb mar apr jun jul aug sep sept oct nov dec";
inline constexpr text::WordList<text::count_words(month_spellings)> months{month_spellings};

/// A month or a day of the week.
WHOM_OUT_OF_LINE inline bool is_calendar_name(const Word& word) {
  return word.shape != text::Shape::lower && (word.is_any_of(Closed::day) || months.find_group(word.hash) != 0);
}

/// Whether the name at `index` follows a date or a time: "March 3rd", "3 March", "10am", "in June".
inline bool follows_date(const Sentence& sentence, std::size_t index) {
  const Word& previous = sentence.get_word(index - 1);
  const Word& before_previous = sentence.get_word(index - 2);
  const bool follows_number = text::is_digit(previous.initial);
  if ((!follows_number && !is_calendar_name(previous)) || is_calendar_name(sentence.words[index])) return false;
  const bool is_personal = is_first_name(sentence.words[index]) && starts_personal_name(sentence, index);
  const bool is_whole_date =
      follows_number ? is_calendar_name(before_previous) : text::is_digit(before_previous.initial);
  // "The September 11 Commission" is one name.
  if (follows_number || is_whole_date)
    return is_personal || (is_whole_date && sentence.get_word(index - 3).tag == Tag::in);
  // "June" and "April" are first names too, so the name after them must be complete, or be the subject.
  std::size_t end = index + 1;
  while (sentence.get_word(end).tag == Tag::nnp) ++end;
  if (before_previous.tag == Tag::in && index == 2 && is_finite(sentence.get_word(end).tag)) return true;
  return is_personal && end > index + 1 && (before_previous.tag == Tag::in || is_adjective(before_previous.tag));
}

/// For the proper noun at `index`, which is not the sentence's first word.
WHOM_OUT_OF_LINE inline void mark_name_boundary(Sentence& sentence, std::size_t index) {
  Word& word = sentence.words[index];
  Word& previous = sentence.words[index - 1];
  if (follows_date(sentence, index)) word.add_mark(Word::starts_phrase);
  // The slash of "AC/DC" joins as a hyphen does.
  if (previous.hash == constant_hash<text::hash_word("/")> && previous.given_tag == untagged &&
      !word.has_mark(Word::spaced) && is_name(sentence.get_word(index - 2).tag)) {
    previous.tag = Tag::hyph;
    previous.lexeme.word_class = {static_cast<std::uint8_t>(WordClass::encode_class(Closed::hyphen))};
  }
}

inline void mark_name_boundaries(Sentence& sentence) {
  for (std::size_t index = 1; index < sentence.words.size(); ++index) {
    if (sentence.words[index].tag == Tag::nnp) mark_name_boundary(sentence, index);
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
