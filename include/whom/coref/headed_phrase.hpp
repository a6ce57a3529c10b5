// The short phrase that a word heads. A model may choose any word, even where the tagger saw no noun phrase.
#pragma once

#include <cstddef>

#include "whom/syntax/phrase_extent.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

struct HeadedPhrase {
  Extent extent;                               ///< Empty if the word can head none.
  std::size_t phrase = syntax::invalid_index;  ///< Unless it is only part of one, or of none.
  std::uint32_t key = 0;
};

inline HeadedPhrase make_phrase(const syntax::Sentence& sentence, std::size_t first, std::size_t head) {
  const syntax::Word& word = sentence.words[head];
  Extent extent = first == head ? word.extent : syntax::get_quotable_extent(sentence, first, head, head);
  const auto get_trait_bits = [](bool condition, unsigned traits) { return condition ? traits : 0U; };
  const bool named = syntax::is_name(word.tag) || (word.shape == text::Shape::capitalised && head > 0);
  extent.traits = static_cast<std::uint8_t>(
      get_trait_bits(
          named, Extent::named | get_trait_bits(syntax::is_name(sentence.words[first].tag), Extent::keeps_capital)) |
      get_trait_bits(syntax::is_plural(word.tag) || word.tag == Tag::vbz, Extent::plural) |
      get_trait_bits(sentence.words[first].get_closed_class() == syntax::Closed::a, Extent::indefinite) |
      get_trait_bits(sentence.words[first].tag == Tag::prp_possessive, Extent::possessed));
  return {extent, syntax::invalid_index, word.hash};
}

/// A noun or a verb that was tagged as part of a name. "De" and "van" are too short to count.
inline bool interrupts_name(const syntax::Word& word) {
  return word.shape == text::Shape::lower && word.extent.length > 3;
}

/// In "the Nixon tapes" and "Nixon aide John Dean" it is the name alone; in "President Nixon" either word represents
/// the whole.
inline HeadedPhrase find_phrase_within(const syntax::Sentence& sentence, std::size_t index, std::size_t word) {
  const syntax::Phrase& phrase = sentence.phrases[index];
  const Tag tag = sentence.words[word].tag;
  const bool in_name =
      phrase.is_named() && (syntax::is_name(tag) || syntax::is_person(sentence.words[word].lexeme.get_category()));
  const HeadedPhrase all{phrase.extent, index, phrase.key};
  if (word >= phrase.head || !syntax::is_noun(tag)) return all;
  if (!syntax::is_name(tag)) return in_name ? all : make_phrase(sentence, phrase.first, word);
  // In text without capitals, every word would interrupt.
  const auto interrupts_at = [&](std::size_t offset) {
    return sentence.words[word].shape == text::Shape::capitalised && interrupts_name(sentence.words[offset]);
  };
  const auto is_name_part = [&](std::size_t offset) {
    return syntax::is_name(sentence.words[offset].tag) && !interrupts_at(offset);
  };
  std::size_t first = word;
  std::size_t last = word;
  while (first > phrase.first && is_name_part(first - 1)) --first;
  while (last + 1 < phrase.head && is_name_part(last + 1)) ++last;
  return in_name && !interrupts_at(last + 1) ? all : make_phrase(sentence, first, last);
}

inline HeadedPhrase find_headed_phrase(const syntax::Sentence& sentence, std::size_t word) {
  for (std::size_t index = 0; index < sentence.phrases.size(); ++index) {
    const syntax::Phrase& phrase = sentence.phrases[index];
    if (!phrase.is_nominal() || word < phrase.first || word > phrase.last) continue;
    return phrase.opening == syntax::Opening::pronoun ? HeadedPhrase{} : find_phrase_within(sentence, index, word);
  }
  const syntax::Word& head = sentence.words[word];
  if (head.shape == text::Shape::punctuation || !head.lexeme.word_class.is_open()) return {};
  std::size_t first = word;
  while (syntax::is_adjective(sentence.get_word(first - 1).tag)) --first;
  return make_phrase(sentence, sentence.get_word(first - 1).tag == Tag::dt ? first - 1 : first, word);
}

/// The same for a mention that a model has found to start at the word `first`, and to be a name or not. Where the flat
/// phrases disagree, the model is right.
inline HeadedPhrase fit_headed_phrase(const syntax::Sentence& sentence, std::size_t first, std::size_t head,
                                      bool is_name) {
  HeadedPhrase found = find_headed_phrase(sentence, head);
  const syntax::Word& word = sentence.words[head];
  const bool has_other_head = found.extent.head_start() != word.extent.head_start();
  const bool is_suffixed =
      is_name && found.phrase != syntax::invalid_index && head > sentence.phrases[found.phrase].head;
  if (found.extent.length == 0 || (has_other_head && !is_suffixed) ||
      found.extent.start < sentence.words[first].extent.start) {
    const bool is_closed_class = !word.lexeme.word_class.is_open();
    found = make_phrase(sentence, first, head);
    if (is_closed_class) found.extent.traits = Extent::quantified;  // "This" or "someone" cannot replace a pronoun.
  }
  if (is_name && first == head && !found.extent.has(Extent::named))
    found.extent.traits = Extent::named | Extent::keeps_capital;
  return found;
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
