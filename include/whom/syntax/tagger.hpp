// Tags words from left to right. Only a word that is ambiguous in the lexicon is scored.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/name_words.hpp"
#include "whom/syntax/syntax_tables.hpp"
#include "whom/syntax/tag_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// A capital makes a name possible, but that of a sentence's first word only if the word is not a common one.
WHOM_HOT_INLINE bool may_be_name(const Word& word, bool first) {
  const bool capital = word.shape == text::Shape::capitalised || word.shape == text::Shape::upper;
  const bool known_as_name = all_of(word.shape != text::Shape::lower, word.lexeme.get_name_frequency() > 0);
  return any_of(first ? capital && word.id == 0 : capital, known_as_name);
}

WHOM_HOT_INLINE TagSet get_possible_tags(const SyntaxTables& tables, const Word& word, bool first) {
  constexpr TagSet names = make_tag_set(Tag::nnp, Tag::nnps);
  const TagSet tags = tables.lexicon.get_allowed_tags(word.lexeme.tag_class) | names * TagSet{may_be_name(word, first)};
  if (word.given_tag == untagged) return tags;
  const TagSet allowed = get_allowed_tags(word.given_tag);
  return (tags & allowed) != 0 ? tags & allowed : allowed;
}

inline void tag_sentence(const SyntaxTables& tables, Sentence& sentence) {
  const TagNetwork network(tables.tags);
  ClauseState clause;
  for (std::size_t index = 0; index < sentence.words.size(); ++index) {
    Word& word = sentence.words[index];
    const TagSet tags = must_be_name(sentence.get_word(index - 1), word) ? make_tag_set(Tag::nnp)
                                                                         : get_possible_tags(tables, word, index == 0);
    const bool in_doubt = (tags & (tags - 1)) != 0;
    word.tag = static_cast<Tag>(
        in_doubt ? network.find_best_output(TagNetwork::apply_relu(network.sum_features<tag_features>(
                                                make_word_to_tag(tables.lexicon, sentence, index, clause))),
                                            tags)
                 : detail::simd::find_lowest_bit(tags));
    clause.observe_word(word);
  }
  if (opens_with_surname(sentence)) sentence.words[0].tag = Tag::nnp;
  if (opens_with_noun(sentence)) {
    const bool plural = sentence.words[0].get_last_letter() == 's';
    sentence.words[0].tag = plural ? Tag::nns : Tag::nnp;
    if (sentence.words[1].tag == Tag::vb && sentence.words[1].given_tag == untagged)
      sentence.words[1].tag = plural ? Tag::vbp : Tag::vbd;
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
