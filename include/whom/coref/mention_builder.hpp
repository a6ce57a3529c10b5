// Builds mentions from the words of a sentence, and reads their names.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/default_value.hpp"
#include "whom/coref/headed_phrase.hpp"
#include "whom/coref/phrase_name.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// A span of words in a sentence, with `first <= head <= last`.
struct WordSpan {
  std::size_t first = 0;
  std::size_t head = 0;
  std::size_t last = 0;
};

WHOM_HOT_INLINE Mention make_mention(const syntax::Sentence& sentence, WordSpan span, MentionKind kind) {
  Mention mention = get_default<Mention>();
  mention.kind = kind;
  mention.extent = span.first == span.last ? sentence.words[span.head].extent
                                           : syntax::get_quotable_extent(sentence, span.first, span.last, span.head);
  mention.attributes.first_word = static_cast<syntax::Index>(span.first);
  mention.attributes.head_word = static_cast<syntax::Index>(span.head);
  mention.attributes.head_hash = sentence.words[span.head].hash;
  return mention;
}

inline Mention make_pronoun_mention(const syntax::Sentence& sentence, std::size_t word, Form form) {
  Mention mention = make_mention(sentence, {word, word, word}, MentionKind::pronoun);
  MentionAttributes& attributes = mention.attributes;
  attributes.pronoun = get_pronoun_class(form);
  if (is_he_or_she(form)) attributes.gender = syntax::get_strongest_cue(get_gender(attributes.pronoun));
  if (is_he_or_she(form) || is_participant(form)) attributes.kind = EntityKind::person;
  if (is_it(form)) attributes.kind = EntityKind::thing;
  if (is_he_or_she(form) || attributes.pronoun == PronounClass::i) attributes.number = Number::singular;
  if (attributes.pronoun == PronounClass::we) attributes.number = Number::plural;
  return mention;
}

/// `phrase` is what a link to it shows. Its attributes are those of the flat phrase that it is, or else of its head.
WHOM_HOT_INLINE Mention make_noun_mention(const syntax::Sentence& sentence, WordSpan span, const HeadedPhrase& phrase,
                                          bool is_name) {
  Mention mention = make_mention(sentence, span, is_name ? MentionKind::name : MentionKind::description);
  MentionAttributes& attributes = mention.attributes;
  attributes.phrases = {phrase.extent};
  attributes.head_hash = phrase.key;
  attributes.phrase_index = static_cast<syntax::Index>(phrase.phrase);
  attributes.is_possessor = sentence.get_word(span.head + 1).tag == Tag::pos;
  mention.extent.traits = phrase.extent.traits;
  if (phrase.phrase != syntax::invalid_index) {
    const syntax::Phrase& flat = sentence.phrases[phrase.phrase];
    attributes.category = flat.category;
    attributes.gender = flat.gender;
    attributes.number = flat.number;
    attributes.kind = is_name ? infer_entity_kind(sentence, flat) : map_to_entity_kind(flat.category);
    return mention;
  }
  const syntax::Lexeme& lexeme = sentence.words[span.head].lexeme;
  attributes.category = !is_name || lexeme.is_common_noun() ? lexeme.get_category() : syntax::Category::name;
  attributes.number = phrase.extent.has(Extent::plural) ? Number::plural : Number::singular;
  const bool is_location = is_name && lexeme.get_name_kind() == syntax::NameKind::place;
  attributes.kind = is_location ? EntityKind::place : map_to_entity_kind(attributes.category);
  return mention;
}

/// The speaker's label of a turn.
inline Mention make_label_mention(const syntax::Sentence& sentence, WordSpan label) {
  Mention mention =
      make_noun_mention(sentence, label, fit_headed_phrase(sentence, label.first, label.head, true), true);
  mention.attributes.kind = EntityKind::person;
  // All of "Secretary of State" is the speaker's name.
  mention.attributes.phrases.first = mention.extent;
  return mention;
}

/// `span.head` heads the first conjunct, and `last_head` the last.
inline Mention make_coordination_mention(const syntax::Sentence& sentence, WordSpan span, std::size_t last_head,
                                         const NounPhrases& conjuncts) {
  Mention mention = make_mention(sentence, span, MentionKind::description);
  mention.extent.traits = Extent::plural;
  mention.attributes.head_word = static_cast<syntax::Index>(last_head);
  mention.attributes.head_hash = 0;
  mention.attributes.phrases = conjuncts;
  mention.attributes.number = Number::plural;
  return mention;
}

/// For a mention of this sentence whose kind is `name`.
inline Name read_mention_name(const syntax::Sentence& sentence, const MentionAttributes& mention) {
  if (mention.phrase_index != syntax::invalid_index)
    return read_phrase_name(sentence, strip_date(sentence, sentence.phrases[mention.phrase_index]), mention.kind);
  const Words words = {sentence.words.data() + mention.first_word, mention.head_word + 1U - mention.first_word};
  return read_name(words, words.size() - 1, mention.kind, mention.gender);
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
