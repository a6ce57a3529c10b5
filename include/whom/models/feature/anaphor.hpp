// A personal pronoun that is being resolved, with its context in the sentence.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/candidates.hpp"
#include "whom/models/feature/discourse.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

struct Anaphor {
  enum Case : std::uint8_t { nominative, accusative, genitive, reflexive };

  Anaphor(const syntax::Sentence& in, std::size_t position, const Discourse& discourse_state, const Votes& given)
      : sentence(in),
        phrase(in.phrases[position]),
        state(discourse_state.get_state()),
        votes(given),
        index(position),
        kind(get_pronoun_kind(phrase.form)) {
    const bool genitive_form = is_one_of(phrase.form, Form::his, Form::hers, Form::its, Form::their, Form::theirs);
    const Case by_role = select_value(phrase.role == syntax::Role::subject, nominative, accusative);
    use = select_value(is_reflexive(phrase.form), reflexive,
                       select_value(any_of(genitive_form, phrase.role == syntax::Role::possessor), genitive, by_role));
    outer_phrase = position + all_of(use == genitive, in.get_phrase(position + 1).first == phrase.first,
                                     in.get_phrase(position + 1).is_nominal());
    role = syntax::get_inherited_role(in, in.phrases[outer_phrase]);
    const std::size_t own_verb = select_value(role == syntax::Role::subject, phrase.next_verb, phrase.previous_verb);
    verb = &in.get_head(own_verb);
    expected = get_expected_animacy(in, own_verb, select_value(use == genitive, syntax::Role::possessor, role));
    container = position;
    for (bool inside = in.phrases[outer_phrase].role == syntax::Role::modifier; inside && container > 0;) {
      inside = in.phrases[--container].role == syntax::Role::modifier;
    }
    const std::size_t end = in.phrases.size() < position + 11 ? in.phrases.size() : position + 11;
    for (std::size_t lookahead = position + 1; lookahead < end; ++lookahead) {
      const syntax::Phrase& later = in.phrases[lookahead];
      if (all_of(later.role == syntax::Role::subject, lookahead != outer_phrase)) {
        next_subject = &later;
        break;
      }
      next_name = select_value(all_of(later.is_named(), next_name == &syntax::no_phrase), &later, next_name);
    }
  }

  /// He and she are 0, it 1 and they 2.
  unsigned get_family() const { return static_cast<unsigned>(kind) - unsigned{kind != PronounKind::he}; }
  const PronounUse& get_previous_use() const { return state.uses[static_cast<unsigned>(kind)]; }
  std::uint32_t count_sentences_since(std::uint16_t earlier) const {
    return static_cast<std::uint16_t>(state.sentence - earlier);
  }

  const syntax::Sentence& sentence;
  const syntax::Phrase& phrase;
  const DiscourseState& state;
  const Votes& votes;
  std::size_t index;
  PronounKind kind;
  Case use;
  std::size_t outer_phrase;  ///< The phrase that a possessive opens, or else the pronoun's own.
  std::size_t container;     ///< The phrase that `outer_phrase` is part of, by a chain of modifiers.
  syntax::Role role;         ///< Of `outer_phrase`.
  const syntax::Word* verb;
  syntax::Animacy expected;  ///< Of the pronoun, by that verb.
  const syntax::Phrase* next_subject = &syntax::no_phrase;
  const syntax::Phrase* next_name = &syntax::no_phrase;  ///< Before that subject.
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
