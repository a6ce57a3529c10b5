// Makes mentions of a sentence's flat phrases, for a model that has no mention head.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// The tagger may take a name for a common noun, above all where it opens a sentence.
inline bool is_name_phrase(const Document& document, const syntax::Phrase& phrase) {
  const syntax::Word& head = document.sentence->words[phrase.head];
  if (phrase.is_named()) return is_tagged_as_name(head);
  if (head.shape == text::Shape::lower || !syntax::is_noun(head.tag)) return false;
  if (is_likely_acronym(head)) return true;
  if (phrase.first != phrase.head || !syntax::is_capitalised(head)) return false;
  const Name name = read_phrase_name(*document.sentence, phrase, infer_entity_kind(*document.sentence, phrase));
  return document.names.find_by_name(name, phrase.extent.start).cluster ||
         document.apply_aliases(name).full_hash != name.full_hash;
}

inline void add_inner_name(Document& document, WordRange run) {
  const syntax::Sentence& sentence = *document.sentence;
  const std::size_t head = run.end - 1;
  document.add_mention(
      make_noun_mention(sentence, {run.first, head, head}, make_phrase(sentence, run.first, head), true));
}

/// Adds the names among a phrase's own words, up to the word `end`.
inline void add_inner_names(Document& document, const syntax::Phrase& phrase, std::size_t end) {
  const syntax::Sentence& sentence = *document.sentence;
  if (!may_contain_name(sentence, {phrase.first, end})) return;
  WordRange rest = get_own_words(sentence, phrase, end);
  for (WordRange run; !(run = find_inner_name(sentence, rest)).empty(); rest.first = run.end)
    add_inner_name(document, run);
}

/// Adds the name with which a longer name opens: "UK" in "the UK Government".
inline void add_opening_name(Document& document, const syntax::Phrase& phrase) {
  const syntax::Sentence& sentence = *document.sentence;
  const std::size_t first = phrase.head - 1U;
  if (!is_tagged_as_name(sentence.words[first]) || classify_title(sentence.words[first]) != Title::none) return;
  const Name outer = read_phrase_name(sentence, phrase, infer_entity_kind(sentence, phrase));
  for (WordRange run = {std::size_t{phrase.head} - outer.words_before_head, phrase.head};
       may_open_with_name(outer) && !run.empty(); --run.end) {
    const Name inner = read_inner_name(sentence, run);
    if (sentence.words[run.end].tag == Tag::hyph || !may_open(outer, inner)) continue;
    const Cluster* known =
        document.clusters.find_exact(document.names.find_by_name(inner, phrase.extent.start).cluster);
    if (is_independent_name(outer, inner) || (known != nullptr && known->name.full_hash == inner.full_hash))
      return add_inner_name(document, run);
  }
}

/// `last` is the phrase of its last conjunct, and `last_word` ends its span.
inline void add_coordination_mention(Document& document, std::size_t last, std::size_t last_word) {
  const syntax::Sentence& sentence = *document.sentence;
  Antecedents conjuncts;
  syntax::for_each_conjunct(sentence, last, [&](std::size_t index) { conjuncts.add(sentence.phrases[index].extent); });
  const syntax::Phrase& first = sentence.phrases[sentence.phrases[last].anchor];
  const WordSpan span = {first.first, first.head, last_word};
  Mention mention = make_coordination_mention(sentence, span, sentence.phrases[last].head,
                                              document.mentions.store_phrases(conjuncts));
  mention.attributes.kind = map_to_entity_kind(first.category);
  document.add_mention(mention);
}

/// `last_word` ends the span of a noun phrase.
inline void add_phrase_mention(Document& document, std::size_t index, std::size_t last_word) {
  const syntax::Sentence& sentence = *document.sentence;
  const syntax::Phrase& phrase = sentence.phrases[index];
  const Form form = is_pronoun(phrase.form) ? phrase.form : find_participant_form(sentence, phrase.head);
  if (is_pronoun(form)) {
    Mention mention = make_pronoun_mention(sentence, phrase.head, form);
    mention.attributes.phrase_index = static_cast<syntax::Index>(index);
    mention.attributes.is_tentative = is_it(form);
    if (!is_relative(form)) document.add_mention(mention);
    return;
  }
  if (!phrase.is_noun_phrase()) return;
  const bool is_name = is_name_phrase(document, phrase);
  const syntax::Phrase own = is_name ? strip_date(sentence, phrase) : phrase;
  add_inner_names(document, own,
                  is_name
                      ? own.head - read_phrase_name(sentence, own, infer_entity_kind(sentence, own)).words_before_head
                      : own.head);
  document.add_mention(make_noun_mention(sentence,
                                         {own.first, own.head, own.last == phrase.last ? last_word : own.last},
                                         {own.extent, index, own.key}, is_name));
}

inline void add_phrase_mentions(Document& document) {
  const syntax::Sentence& sentence = *document.sentence;
  const WordSpan& label = document.turn_label;
  if (label.first != syntax::invalid_index) document.add_mention(make_label_mention(sentence, label));
  for (std::size_t index = 0; index < sentence.phrases.size(); ++index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    if (phrase.kind == PhraseKind::verb || (label.first != syntax::invalid_index && phrase.head <= label.head))
      continue;
    add_phrase_mention(document, index, phrase.last);
    if (phrase.has_flag(syntax::Phrase::ends_list)) add_coordination_mention(document, index, phrase.last);
  }
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
