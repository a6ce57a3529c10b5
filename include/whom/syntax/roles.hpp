// Gives each noun phrase its role in the clause.
#pragma once

#include <cstddef>

#include "whom/syntax/role_features.hpp"
#include "whom/syntax/syntax_tables.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// The word before the phrase, its preposition and any opening quotation mark.
WHOM_HOT_INLINE const Word& get_preceding_word(const Sentence& sentence, const Phrase& phrase) {
  const bool has_preposition = all_of(phrase.kind == PhraseKind::prepositional, phrase.preposition != invalid_index);
  const std::size_t start = select_value(has_preposition, phrase.preposition, phrase.first);
  const Word& leading = sentence.get_word(start - 1);
  return leading.tag == Tag::opening_quote ? sentence.get_word(start - 2) : leading;
}

/// The role if the neighbouring words determine it, or else `other`.
WHOM_HOT_INLINE Role get_unambiguous_role(const Sentence& sentence, const Phrase& phrase) {
  const Tag leading = get_preceding_word(sentence, phrase).tag;
  const bool before_verb = is_finite(sentence.get_word_after(phrase).tag);
  const Word& preposition = sentence.get_word(phrase.preposition);

  const bool may_open_clause =
      any_of(preposition.is_any_of(Closed::temporal), leading == Tag::cc, all_of(leading == Tag::comma, before_verb));
  const Role attached =
      select_value(any_of(is_noun(leading), preposition.is_any_of(Closed::of)), Role::modifier, Role::oblique);
  const bool pronoun_before_verb = all_of(phrase.opening == Opening::pronoun, before_verb, leading != Tag::cc);
  const Role by_position =
      select_value(phrase.kind == PhraseKind::prepositional, select_value(may_open_clause, Role::other, attached),
                   select_value(pronoun_before_verb, Role::subject, Role::other));

  const bool nominative = is_one_of(phrase.form, Form::he, Form::she, Form::they);
  return select_value(phrase.role == Role::possessor, Role::possessor,
                      select_value(nominative, Role::subject, by_position));
}

inline void assign_roles(const SyntaxTables& tables, Sentence& sentence) {
  FilteredList<Index, max_sentence_words> nominals;
  for (std::size_t index = 0; index < sentence.phrases.size(); ++index)
    nominals.add_if(sentence.phrases[index].is_nominal(), static_cast<Index>(index));

  FilteredList<Index, max_sentence_words> ambiguous;
  for (const Index index : nominals) {
    Phrase& phrase = sentence.phrases[index];
    phrase.role = get_unambiguous_role(sentence, phrase);
    ambiguous.add_if(phrase.role == Role::other, index);
  }

  const RoleNetwork network(tables.roles);
  for (const Index index : ambiguous) {
    const auto hidden =
        RoleNetwork::apply_relu(network.sum_features<role_features>(make_phrase_in_clause(sentence, index)));
    sentence.phrases[index].role =
        static_cast<Role>(network.find_best_output(hidden, (1U << RoleNetwork::output_count) - 1));
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
