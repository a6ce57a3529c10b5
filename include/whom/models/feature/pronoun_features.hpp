// The ranker's features of a personal pronoun. "He" and "she" share every row, so no word can become evidence for one
// gender except through the lexicon's own gender cues.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/anaphor.hpp"
#include "whom/nn/feature.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// A word's id, but one id for all the pronouns that have a gender.
constexpr unsigned get_ungendered_id(const syntax::Word& word) {
  return select_value<unsigned>(is_he_or_she(word.get_form()), 0, word.id);
}
constexpr unsigned get_ungendered_class(syntax::WordClass word) {
  return select_value<unsigned>(is_he_or_she(word.get_form()), static_cast<unsigned>(Form::he), word.number);
}

struct PronounInClause {
  const Anaphor& anaphor;
  const syntax::Phrase& verb;
  const syntax::Word& complement;  ///< What the pronoun possesses, or what its verb says of it.
  bool possesses;
};

WHOM_HOT_INLINE PronounInClause make_pronoun_in_clause(const Anaphor& anaphor) {
  const syntax::Sentence& sentence = anaphor.sentence;
  const syntax::Phrase& phrase = anaphor.phrase;
  const bool subject = anaphor.role == syntax::Role::subject;
  const syntax::Phrase& verb = sentence.get_phrase(select_value(subject, phrase.next_verb, phrase.previous_verb));
  const bool possesses = anaphor.outer_phrase != anaphor.index;
  const std::size_t after_verb = verb.last + 1U + syntax::is_adverb(sentence.get_word_after(verb).tag);
  const std::size_t following = select_value<std::size_t>(subject, after_verb, phrase.last + 1U);
  return {
      anaphor, verb,
      sentence.get_word(select_value<std::size_t>(possesses, sentence.phrases[anaphor.outer_phrase].head, following)),
      possesses};
}

inline unsigned encode_pronoun_clause(const PronounInClause& context) {
  const Anaphor& anaphor = context.anaphor;
  return nn::pack_bits(anaphor.phrase.has_flag(syntax::Phrase::quoted),
                       anaphor.phrase.has_flag(syntax::Phrase::subordinate), anaphor.state.subjects == 0,
                       anaphor.sentence.get_word(0).has_mark(text::Token::starts_paragraph));
}

inline unsigned encode_complement_category(const PronounInClause& context) {
  const syntax::Category of_object =
      context.anaphor.sentence.get_phrase(context.anaphor.phrase.next_verb + 1U).category;
  return nn::to_value(select_value(all_of(!context.possesses, context.anaphor.role == syntax::Role::subject), of_object,
                                   context.complement.lexeme.get_category()));
}

/// 1 for "to", 2 for "that" or "who", 3 for another word that opens a clause, or 0.
constexpr unsigned encode_clause_opener(const syntax::Word& word) {
  if (word.tag == Tag::to) return 1;
  if (word.get_form() == Form::that || word.get_form() == Form::who) return 2;
  return word.tag == Tag::wrb || word.tag == Tag::wp || word.get_closed_class() == syntax::Closed::subordinator ? 3 : 0;
}

/// How soon a clause follows "it", as in "it is hard to say".
inline unsigned encode_extraposition_cue(const PronounInClause& context) {
  if (context.anaphor.kind != PronounKind::it) return 0;
  for (unsigned distance = 1; distance <= 9; ++distance) {
    const syntax::Word& word = context.anaphor.sentence.get_word_after(context.anaphor.phrase, distance);
    if (word.shape == text::Shape::punctuation || word.tag == Tag::cc) break;
    if (const unsigned opener = encode_clause_opener(word)) return nn::cross_values(opener, (distance - 1) / 2, 5);
  }
  return 0;
}

/// How long ago a pronoun of this kind was used, and whether it had an antecedent.
inline unsigned encode_previous_pronoun(const PronounInClause& context) {
  const PronounUse& previous = context.anaphor.get_previous_use();
  if (!previous.seen) return 0;
  return 1 + nn::cross_values(nn::to_log_bucket(context.anaphor.count_sentences_since(previous.sentence)),
                              previous.slot == no_slot, 2);
}

inline unsigned encode_document_start(const PronounInClause& context) {
  const DiscourseState& state = context.anaphor.state;
  return nn::cross_values(state.sentence < 4 ? state.sentence : 0, state.subject == no_slot, 2);
}

inline constexpr nn::Feature<PronounInClause> pronoun_features[] = {
    {"pronoun_and_case", 12,
     [](const PronounInClause& context) {
       return nn::cross_values(context.anaphor.get_family(), context.anaphor.use, 4);
     }},
    {"pronoun_role", 2 * syntax::role_count,
     [](const PronounInClause& context) { return nn::cross_values(context.anaphor.role, context.possesses, 2); }},
    {"pronoun_clause", 16, encode_pronoun_clause},
    {"place_in_sentence", 8,
     [](const PronounInClause& context) { return nn::to_log_bucket(nn::to_value(context.anaphor.index)); }},
    {"word_before_pronoun", nn::make_word_id_values(100),
     [](const PronounInClause& context) {
       return get_ungendered_id(context.anaphor.sentence.get_word_before(context.anaphor.phrase));
     }},
    {"tag_after_pronoun", tag_count,
     [](const PronounInClause& context) {
       return nn::to_value(context.anaphor.sentence.get_word_after(context.anaphor.phrase).tag);
     }},
    {"verb", nn::make_word_id_values(250),
     [](const PronounInClause& context) { return nn::to_value(context.anaphor.verb->id); }},
    {"verb_class_and_voice", 2 * syntax::verb_class_count,
     [](const PronounInClause& context) {
       return nn::cross_values(context.anaphor.verb->lexeme.get_verb_class(),
                               context.verb.has_flag(syntax::Phrase::passive), 2);
     }},
    {"complement", nn::make_word_id_values(250),
     [](const PronounInClause& context) { return get_ungendered_id(context.complement); }},
    {"complement_tag", tag_count, [](const PronounInClause& context) { return nn::to_value(context.complement.tag); }},
    {"complement_category", syntax::category_count, encode_complement_category},
    {"extraposition_cue", 20, encode_extraposition_cue},
    {"takes_clause_or_object", 16,
     [](const PronounInClause& context) {
       return nn::cross_values(context.complement.lexeme.get_verb_frames(),
                               context.anaphor.verb->lexeme.get_verb_frames(), 4);
     }},
    {"previous_pronoun", 13, encode_previous_pronoun},
    {"start_of_document", 8, encode_document_start},
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
