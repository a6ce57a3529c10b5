// Binding: the phrases of its sentence that grammar forbids a personal pronoun to corefer with.
#pragma once

#include <cstddef>

#include "whom/coref/speech_tags.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Whether a noun phrase may continue from this word, regardless of its tag: "her living", "her most loyal friend".
inline bool may_be_possessed(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Word& word = sentence.get_word(index);
  if (word.tag == Tag::vbg) return word.lexeme.get_category() != syntax::Category::unknown;
  if (syntax::is_adverb(word.tag))
    return syntax::is_adjective(sentence.get_word(index + 1).tag) && syntax::is_noun(sentence.get_word(index + 2).tag);
  return syntax::is_between(word.tag, Tag::nn, Tag::jjs) && word.get_closed_class() == syntax::Closed::none;
}

/// Whether the pronoun is the object of the verb before it: "shot him", "spoke to him". After other prepositions, and
/// after another object, it may well be the subject: "looked behind him", "drew the child to him".
inline bool is_plain_object(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Phrase& pronoun = sentence.phrases[index];
  const syntax::Phrase& verb = sentence.get_phrase(index - 1);
  const bool accusative =
      pronoun.form == Form::him || pronoun.form == Form::her || pronoun.form == Form::them || pronoun.form == Form::it;
  if (!accusative || pronoun.role == syntax::Role::possessor || verb.kind != PhraseKind::verb ||
      syntax::is_copula(verb.closed_class))
    return false;
  // "Said it was" and "said her mother was".
  const Tag next = sentence.get_word_after(pronoun).tag;
  if (pronoun.form == Form::it && (pronoun.role == syntax::Role::subject || syntax::is_finite(next))) return false;
  if (pronoun.form == Form::her && may_be_possessed(sentence, pronoun.last + 1U)) return false;
  if (verb.last + 1U == pronoun.first) return true;
  const syntax::Word& preposition = sentence.get_word_before(pronoun);
  const bool directed = preposition.get_closed_class() == syntax::Closed::to ||
                        preposition.get_closed_class() == syntax::Closed::of ||
                        preposition.hash == syntax::constant_hash<text::hash_word("at")> ||
                        preposition.hash == syntax::constant_hash<text::hash_word("on")> ||
                        (preposition.hash == syntax::constant_hash<text::hash_word("for")> && next != Tag::dt);
  const bool follows_verb =
      verb.last + 2U == pronoun.first ||
      (verb.last + 3U == pronoun.first && syntax::is_between(sentence.get_word_after(verb).tag, Tag::rp, Tag::rbs));
  return directed && follows_verb && !verb.has_flag(syntax::Phrase::passive);
}

/// The subject, with its appositives, its conjuncts and their coordination.
template <class Visitor>
WHOM_RARE void visit_disjoint_subject(const syntax::Sentence& sentence, std::size_t pronoun, Visitor& visitor) {
  const std::size_t subject = syntax::find_subject(sentence, pronoun - 1);
  if (subject == syntax::invalid_index) return;
  visitor.forbid_phrase(subject);
  for (std::size_t index = subject + 1; index < pronoun; ++index) {
    if (sentence.phrases[index].anchor != subject) continue;
    visitor.forbid_phrase(index);
    if (sentence.phrases[index].has_flag(syntax::Phrase::ends_list)) visitor.forbid_coordination(index);
  }
}

/// A speaker says "I" of themselves.
template <class Visitor>
WHOM_RARE void visit_disjoint_speaker(const syntax::Sentence& sentence, std::size_t pronoun, Visitor& visitor) {
  const QuoteMarks quotation = find_enclosing_quotation(sentence, sentence.phrases[pronoun].head);
  const std::size_t speaker = find_speaker(sentence, quotation);
  if (speaker != syntax::invalid_index) return visitor.forbid_phrase(speaker);
  if (quotation.opening == 0 || quotation.opening == syntax::invalid_index) visitor.forbid_continuing_speaker();
}

/// In `"He is late," he said`, the second pronoun is not the first.
template <class Visitor>
WHOM_RARE void visit_disjoint_quoted(const syntax::Sentence& sentence, std::size_t pronoun, Visitor& visitor) {
  const std::size_t closing = find_last_word_tagged(sentence, Tag::closing_quote, sentence.phrases[pronoun].head);
  if (closing == syntax::invalid_index || find_speaker_after(sentence, closing) != pronoun) return;
  for (std::size_t index = 0; index < pronoun; ++index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    if (phrase.has_flag(syntax::Phrase::quoted) && is_he_or_she(phrase.form)) visitor.forbid_phrase(index);
  }
}

/// For the personal pronoun at phrase `index`. Each of the visitor's functions takes a phrase index:
/// - `forbid_phrase`, which may follow the pronoun;
/// - `forbid_coordination`, with the last conjunct;
/// - `forbid_clause_head`, with the relative pronoun in "Austin, where he lives";
/// - `forbid_continuing_speaker`, with none, for a quotation whose speech tag is in an earlier sentence.
template <class Visitor>
void visit_disjoint_phrases(const syntax::Sentence& sentence, std::size_t index, Visitor& visitor) {
  const syntax::Phrase& pronoun = sentence.phrases[index];
  const syntax::Phrase& previous = sentence.get_phrase(index - 1);
  if (is_plain_object(sentence, index)) visit_disjoint_subject(sentence, index, visitor);
  // "That" may open a clause of another kind.
  if (pronoun.role == syntax::Role::subject && is_one_of(previous.form, Form::where, Form::which, Form::whom))
    visitor.forbid_clause_head(index - 1);
  if (!is_he_or_she(pronoun.form)) return;
  if (pronoun.has_flag(syntax::Phrase::quoted)) return visit_disjoint_speaker(sentence, index, visitor);
  if (previous.has_flag(syntax::Phrase::quoted) || sentence.get_phrase(index - 2).has_flag(syntax::Phrase::quoted))
    visit_disjoint_quoted(sentence, index, visitor);
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
