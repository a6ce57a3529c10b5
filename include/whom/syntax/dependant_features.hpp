// Features of a phrase that may attach to an earlier one, and of the clause that follows it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/nn/feature.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// A relative pronoun, or a possible conjunct or appositive.
struct Dependant {
  const Sentence& sentence;
  std::size_t index;
  const Phrase& phrase;
  const Phrase& verb;  ///< The next.

  constexpr bool is_relative() const { return phrase.kind == PhraseKind::relative; }
};

/// How the clause after a relative pronoun continues past its verbs. One that lacks an object has a gap for the
/// pronoun.
inline unsigned encode_gap_cue(const Sentence& sentence, const Phrase& phrase) {
  const Phrase* verb = &sentence.get_phrase(phrase.next_verb);
  if (verb->kind != PhraseKind::verb) return 0;
  while (sentence.get_word_after(*verb).tag == Tag::to && sentence.get_phrase(verb->next_verb).first == verb->last + 2U)
    verb = &sentence.phrases[verb->next_verb];
  std::size_t index = verb->last + 1U;
  while (is_adverb(sentence.get_word(index).tag) || sentence.get_word(index).tag == Tag::rp) ++index;
  const bool preposition = sentence.get_word(index).tag == Tag::in &&
                           sentence.get_word(index).get_form() != Form::that &&
                           sentence.get_word(index).get_closed_class() != Closed::subordinator;
  const Tag tag = sentence.get_word(preposition ? index + 1 : index).tag;
  const bool filled = is_between(tag, Tag::nn, Tag::wp) || tag == Tag::currency || tag == Tag::vbg ||
                      sentence.get_word(index).get_form() == Form::that;
  const bool expects_object = (sentence.words[verb->head].lexeme.verb_frames & Lexeme::takes_object) != 0;
  const unsigned voice = is_copula(verb->closed_class)     ? 0
                         : verb->has_flag(Phrase::passive) ? 1
                         : expects_object                  ? 2
                                                           : 3;
  return 1 + nn::cross_values(voice, nn::pack_bits(preposition, filled), 4);
}

/// Whether "so" or "such" has announced a clause of result.
inline bool expects_result_clause(const Sentence& sentence, const Phrase& phrase) {
  for (std::size_t distance = 1; distance <= 8; ++distance) {
    const Word& word = sentence.get_word_before(phrase, distance);
    if (word.hash == constant_hash<text::hash_word("so")> || word.hash == constant_hash<text::hash_word("such")>)
      return sentence.get_word_before(phrase, distance - 1).get_closed_class() != Closed::temporal;
  }
  return false;
}

/// Each relative pronoun, with a comma before it or without.
inline constexpr unsigned relative_uses = 2 * (nn::to_value(Form::where) - nn::to_value(Form::who) + 1);
inline constexpr unsigned gap_values = 34;

inline unsigned encode_pronoun_or_role(const Dependant& context) {
  if (!context.is_relative()) return relative_uses + nn::to_value(context.phrase.role);
  return nn::cross_values(nn::to_value(context.phrase.form) - nn::to_value(Form::who),
                          context.sentence.get_word_before(context.phrase).tag == Tag::comma, 2);
}

/// A relative pronoun's own tag is left out: it is only the tagger's guess at the same question.
inline unsigned encode_head_tag(const Dependant& context) {
  return nn::to_value(context.is_relative() ? Tag::none : context.sentence.words[context.phrase.head].tag);
}

inline unsigned encode_gap_in_clause(const Dependant& context) {
  return context.is_relative() ? nn::cross_values(encode_gap_cue(context.sentence, context.phrase),
                                                  context.phrase.next_verb == context.index + 1, 2)
                               : gap_values;
}

/// Signs that "that" opens a clause of its own, as in "so cold that" and "said that".
inline unsigned encode_complement_cues(const Dependant& context) {
  const Sentence& sentence = context.sentence;
  const bool second_verb = is_finite(sentence.get_head(context.verb.next_verb).tag) &&
                           sentence.get_phrase(context.verb.next_verb).commas_before == context.phrase.commas_before;
  return nn::pack_bits(context.is_relative() && expects_result_clause(sentence, context.phrase),
                       sentence.get_word_before(context.phrase).lexeme.verb_frames & Lexeme::takes_clause,
                       sentence.get_head(context.phrase.previous_verb).lexeme.verb_frames & Lexeme::takes_clause,
                       second_verb);
}

inline unsigned encode_next_phrase(const Dependant& context) {
  const Phrase& next = context.sentence.get_phrase(context.index + 1);
  return nn::cross_values(next.kind, next.role, role_count);
}

inline unsigned encode_next_verb_path(const Dependant& context) {
  if (context.phrase.next_verb == invalid_index) return 0;
  return nn::cross_values(nn::to_log_bucket(nn::to_value(context.phrase.next_verb - context.index)),
                          nn::pack_bits(context.verb.has_flag(Phrase::finite), context.verb.has_flag(Phrase::passive)),
                          4);
}

inline unsigned encode_tag_after_next_verb(const Dependant& context) {
  return nn::to_value(context.phrase.next_verb == invalid_index ? Tag::none
                                                                : context.sentence.get_word_after(context.verb).tag);
}

inline unsigned encode_previous_verb_path(const Dependant& context) {
  const Index verb = context.phrase.previous_verb;
  return verb == invalid_index
             ? 0
             : nn::cross_values(context.index - verb, is_copula(context.sentence.get_phrase(verb).closed_class), 2);
}

/// "It was Ana who called."
inline unsigned encode_cleft_cue(const Dependant& context) {
  const Word& subject = context.sentence.get_word_before(context.sentence.get_phrase(context.phrase.previous_verb));
  return nn::cross_values(subject.get_form() == Form::it, context.sentence.get_phrase(context.index - 1).kind, 5);
}

inline constexpr nn::Feature<Dependant> dependant_features[] = {
    {"pronoun_or_role", relative_uses + role_count, encode_pronoun_or_role},
    {"head_tag", tag_count, encode_head_tag},
    {"gap_in_clause", gap_values + 1, encode_gap_in_clause},
    {"complement_cues", 16, encode_complement_cues},
    {"category", category_count, [](const Dependant& context) { return nn::to_value(context.phrase.category); }},
    {"opening_and_number", 3 * opening_count,
     [](const Dependant& context) { return nn::cross_values(context.phrase.opening, context.phrase.number, 3); }},
    {"word_before", nn::make_word_id_values(200),
     [](const Dependant& context) { return nn::to_value(context.sentence.get_word_before(context.phrase).id); }},
    {"tag_before", tag_count,
     [](const Dependant& context) { return nn::to_value(context.sentence.get_word_before(context.phrase).tag); }},
    {"second_tag_before", tag_count,
     [](const Dependant& context) { return nn::to_value(context.sentence.get_word_before(context.phrase, 2).tag); }},
    {"second_class_before", WordClass::count,
     [](const Dependant& context) {
       return nn::to_value(context.sentence.get_word_before(context.phrase, 2).lexeme.word_class.number);
     }},
    {"word_after", nn::make_word_id_values(100),
     [](const Dependant& context) { return nn::to_value(context.sentence.get_word_after(context.phrase).id); }},
    {"tag_after", tag_count,
     [](const Dependant& context) { return nn::to_value(context.sentence.get_word_after(context.phrase).tag); }},
    {"second_tag_after", tag_count,
     [](const Dependant& context) { return nn::to_value(context.sentence.get_word_after(context.phrase, 2).tag); }},
    {"phrase_after", 5 * role_count, encode_next_phrase},
    {"way_to_verb_after", 24, encode_next_verb_path},
    {"verb_after", nn::make_word_id_values(200),
     [](const Dependant& context) { return nn::to_value(context.sentence.get_head(context.phrase.next_verb).id); }},
    {"verb_class_after", verb_class_count,
     [](const Dependant& context) {
       return context.sentence.get_head(context.phrase.next_verb).lexeme.get_verb_class();
     }},
    {"tag_after_verb", tag_count, encode_tag_after_next_verb},
    {"verb_class_before", verb_class_count,
     [](const Dependant& context) {
       return context.sentence.get_head(context.phrase.previous_verb).lexeme.get_verb_class();
     }},
    {"way_to_verb_before", 12, encode_previous_verb_path},
    {"cleft_cue", 10, encode_cleft_cue},
    {"category_before", category_count,
     [](const Dependant& context) { return nn::to_value(context.sentence.get_phrase(context.index - 1).category); }},
};

}  // namespace detail::syntax
WHOM_END_NAMESPACE
