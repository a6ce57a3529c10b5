// Wooley's compound plurals: nouns joined by "and" and commas count as one plural noun.
#pragma once

#include <cstddef>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::plurals {

/// "Two" and "many" are plural, but they are not nouns.
inline bool is_headed_by_noun(const syntax::Sentence& sentence, const syntax::Phrase& phrase) {
  return phrase.is_nominal() && syntax::is_noun(sentence.words[phrase.head].tag);
}

/// The noun phrase that ends just before this word, among the phrases before `index`; or `syntax::invalid_index`.
inline std::size_t find_phrase_ending_before(const syntax::Sentence& sentence, std::size_t index, std::size_t word) {
  while (index-- > 0 && sentence.phrases[index].last + 1U >= word) {
    if (sentence.phrases[index].last + 1U == word && is_headed_by_noun(sentence, sentence.phrases[index])) return index;
  }
  return syntax::invalid_index;
}

/// The phrase that "and", ", and" or a comma joins to this one from the left, or `syntax::invalid_index`.
inline std::size_t find_previous_conjunct(const syntax::Sentence& sentence, std::size_t index) {
  const std::size_t first = sentence.phrases[index].first;
  std::size_t joint = first;
  if (sentence.get_word(joint - 1).get_closed_class() == syntax::Closed::and_word) --joint;
  if (sentence.get_word(joint - 1).get_closed_class() == syntax::Closed::comma) --joint;
  return joint == first ? syntax::invalid_index : find_phrase_ending_before(sentence, index, joint);
}

/// Whether this phrase ends a compound. Commas alone make none, and ", and" after a single noun opens a clause.
inline bool ends_compound(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Phrase& phrase = sentence.phrases[index];
  if (sentence.get_word_before(phrase).get_closed_class() != syntax::Closed::and_word ||
      phrase.role == syntax::Role::possessor)
    return false;
  if (!is_headed_by_noun(sentence, phrase)) return false;
  const std::size_t previous = find_previous_conjunct(sentence, index);
  if (previous == syntax::invalid_index) return false;
  return sentence.get_word_before(phrase, 2).get_closed_class() != syntax::Closed::comma ||
         find_previous_conjunct(sentence, previous) != syntax::invalid_index;
}

/// Calls `visit` with each member of the compound that ends at `last`, in the order of the text.
template <class Visit>
void for_each_member(const syntax::Sentence& sentence, std::size_t last, Visit visit) {
  std::size_t member = last;
  while (find_previous_conjunct(sentence, member) != syntax::invalid_index)
    member = find_previous_conjunct(sentence, member);
  visit(sentence.phrases[member]);
  for (std::size_t index = member + 1; index <= last; ++index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    if (phrase.role == syntax::Role::possessor || find_previous_conjunct(sentence, index) != member) continue;
    visit(phrase);
    member = index;
  }
}

}  // namespace detail::plurals
WHOM_END_NAMESPACE
