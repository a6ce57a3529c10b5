// Finds the postmodifier of a flat noun phrase, and the word at which a clause that modifies it ends.
#pragma once

#include <cstddef>

#include "whom/models/feature/clusters/mention_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

/// The first phrase after `index` that is no possessor.
inline std::size_t find_next_phrase(const syntax::Sentence& sentence, std::size_t index) {
  while (sentence.get_phrase(++index).role == syntax::Role::possessor) continue;
  return index;
}

/// `next` is the phrase that `find_next_phrase` gives.
inline Postmodifier classify_postmodifier(const syntax::Sentence& sentence, const syntax::Phrase& phrase,
                                          const syntax::Phrase& next) {
  const syntax::Word& word = sentence.get_word_after(phrase);
  if (phrase.role == syntax::Role::possessor) return Postmodifier::none;
  if (next.kind == PhraseKind::prepositional && next.preposition == phrase.last + 1U)
    return word.is_any_of(syntax::Closed::of) ? Postmodifier::of_phrase : Postmodifier::prepositional_phrase;
  const std::size_t gap = std::size_t{next.first} - phrase.last - 1U;
  if (next.kind == PhraseKind::relative && sentence.words[next.head].tag != Tag::dt) {
    const bool has_comma = word.tag == Tag::comma;
    const std::size_t max_gap = (has_comma ? 1U : 0U) + (sentence.get_word_before(next).tag == Tag::in ? 1U : 0U);
    if (gap > max_gap) return Postmodifier::none;
    return has_comma ? Postmodifier::relative_clause_after_comma : Postmodifier::relative_clause;
  }
  if (next.kind == PhraseKind::verb && gap == 1 && (word.tag == Tag::to || word.tag == Tag::in))
    return Postmodifier::infinitive;
  if (gap != 0) return Postmodifier::none;
  if (next.kind == PhraseKind::verb)
    return syntax::is_participle(word.tag) ? Postmodifier::participle : Postmodifier::none;
  return next.role == syntax::Role::subject ? Postmodifier::contact_clause : Postmodifier::none;
}

/// The last word of the clause that starts with `first_word`, which may hold `finite_verb_count` finite verbs, and one
/// more for each conjunction or subordinator after them. With `needs_predicate`, the noun's own verb is still to come.
inline std::size_t find_clause_end(const syntax::Sentence& sentence, std::size_t first_word, unsigned finite_verb_count,
                                   bool needs_predicate) {
  std::size_t last = first_word;
  std::size_t before_participle = syntax::invalid_index;
  for (std::size_t index = first_word; index < sentence.words.size(); ++index) {
    const syntax::Word& word = sentence.words[index];
    // The tagger takes the last verb of "the nurse who came smiled" for a participle.
    if (word.tag == Tag::vbn && finite_verb_count == 0 && index > first_word) before_participle = last;
    if (word.tag == Tag::stop && needs_predicate && before_participle != syntax::invalid_index)
      return before_participle;
    if (word.tag >= Tag::comma || word.is_any_of(syntax::Closed::dash)) break;
    if (syntax::is_finite(word.tag) && finite_verb_count-- == 0) break;
    const bool opens_clause = word.is_any_of(syntax::Closed::subordinator) || is_relative(word.get_form()) ||
                              (word.tag == Tag::cc && syntax::is_finite(sentence.get_word(index + 1).tag));
    if (finite_verb_count == 0 && opens_clause) ++finite_verb_count;
    if (word.tag == Tag::cc && sentence.get_word(index + 1).tag == Tag::prp) break;
    if (word.tag != Tag::cc && !opens_clause) last = index;
  }
  return last;
}

}  // namespace detail::clusters
WHOM_END_NAMESPACE
