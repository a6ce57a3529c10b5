// The grammatical context of a phrase, as the ranker's features read it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/speech_tags.hpp"
#include "whom/syntax/joins.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

struct MentionContext {
  enum Flag : std::uint8_t { quoted = 1, bracketed = 2, subordinate = 4, speaker = 8, main_subject = 16, listed = 32 };
  static constexpr unsigned opening_count = syntax::opening_count + 1;
  /// The one opening that mentions have and noun phrases lack.
  static constexpr auto relative_pronoun = static_cast<syntax::Opening>(syntax::opening_count);

  std::uint32_t phrase = 0;  ///< Counted through the document, as the next two are. All three may wrap.
  std::uint16_t sentence = 0;
  std::uint16_t paragraph = 0;
  std::uint16_t verb = 0;  ///< The id of the verb that it goes with.
  std::uint8_t verb_class = 0;
  syntax::Animacy expected = syntax::Animacy::either;  ///< By that verb.
  std::uint8_t word_before = 0;
  syntax::WordClass word_after;
  syntax::Role role = syntax::Role::other;
  syntax::Opening opening = syntax::Opening::bare;
  std::uint8_t flags = 0;

  constexpr bool has_flag(Flag flag) const { return (flags & flag) != 0; }
};

/// What a verb expects of the phrase that has this role.
WHOM_HOT_INLINE syntax::Animacy get_expected_animacy(const syntax::Sentence& sentence, std::size_t verb,
                                                     syntax::Role role) {
  const bool subject = role == syntax::Role::subject;
  const bool agent = all_of(subject, !sentence.get_phrase(verb).has_flag(syntax::Phrase::passive));
  return select_value(any_of(subject, role == syntax::Role::object),
                      sentence.get_head(verb).lexeme.get_word_sense().get_expected_animacy(agent),
                      syntax::Animacy::either);
}

/// A phrase's context in its sentence. The caller sets its position in the document.
WHOM_HOT_INLINE MentionContext make_mention_context(const syntax::Sentence& sentence, std::size_t index,
                                                    bool no_subject_yet) {
  const syntax::Phrase& phrase = sentence.phrases[index];
  MentionContext mention;
  mention.role = syntax::get_inherited_role(sentence, phrase);
  mention.opening = phrase.opening;
  if (phrase.kind == PhraseKind::relative) {
    mention.role = phrase.next_verb == index + 1 ? syntax::Role::subject
                   : phrase.form == Form::whose  ? syntax::Role::possessor
                                                 : syntax::Role::object;
    mention.opening = MentionContext::relative_pronoun;
  }
  const bool subject = mention.role == syntax::Role::subject;
  const bool inverted = all_of(syntax::is_finite(sentence.get_word_before(phrase).tag), phrase.next_verb != index + 1);
  const std::size_t own_verb = select_value(all_of(subject, !inverted), phrase.next_verb, phrase.previous_verb);
  const syntax::Word& verb = sentence.get_head(own_verb);
  mention.verb = verb.id;
  mention.expected = get_expected_animacy(sentence, own_verb, mention.role);
  mention.verb_class = static_cast<std::uint8_t>(verb.lexeme.get_verb_class());
  const std::uint16_t before = sentence.get_word_before(phrase).id;
  mention.word_before = static_cast<std::uint8_t>(select_if_below<unsigned, unsigned>(before, 256, before, 0));
  mention.word_after = sentence.get_word_after(phrase).lexeme.word_class;
  const bool speaker = all_of(subject, coref::is_speech_report(phrase, verb));
  const bool main = all_of(subject, no_subject_yet);
  const bool listed =
      any_of(phrase.join == syntax::Join::conjunct, sentence.get_phrase(index + 1).join == syntax::Join::conjunct);
  static_assert(unsigned{MentionContext::subordinate} == syntax::Phrase::subordinate &&
                unsigned{MentionContext::quoted} == syntax::Phrase::quoted);
  mention.flags = static_cast<std::uint8_t>((phrase.flags & 7U) | nn::pack_bits(listed, main, speaker) << 3U);
  return mention;
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
