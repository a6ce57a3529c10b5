// The phrase that a user selects by the offset of a word.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/model.hpp"
#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::corrections {

/// A phrase that a user selected. Its extent is empty if there is none.
struct TaughtPhrase {
  Extent extent;
  std::uint32_t key = 0;

  bool exists() const { return extent.length != 0; }
};

/// The noun phrase of a sentence's word, or the word alone if it is in none. Unless it is part of a name, a noun
/// becomes the head: the user overrides the chunker.
inline TaughtPhrase find_word_phrase(const syntax::Sentence& sentence, std::size_t index) {
  const syntax::Word& word = sentence.get_word(index);
  for (const syntax::Phrase& phrase : sentence.phrases) {
    if (!phrase.is_nominal() || index < phrase.first || index > phrase.last) continue;
    const bool heads = syntax::is_noun(word.tag) ? !(phrase.is_named() && syntax::is_name(word.tag))
                                                 : word.tag == Tag::cd && sentence.words[phrase.head].tag == Tag::cd;
    if (!heads || !phrase.extent.contains(word.extent.start)) return {phrase.extent, phrase.key};
    Extent extent = phrase.extent;
    extent.head_offset = static_cast<std::uint16_t>(word.extent.head_start() - extent.start);
    extent.head_length = word.extent.head_length;
    return {extent, word.hash};
  }
  return {word.extent, word.hash};
}

/// A word outside every noun phrase is accepted if the tagger may have missed a noun there.
inline TaughtPhrase find_phrase_at(const Model& tables, const syntax::Sentence& sentence, std::uint64_t offset) {
  for (std::size_t index = 0; index < sentence.words.size(); ++index) {
    const syntax::Word& word = sentence.words[index];
    if (!word.extent.contains(offset)) continue;
    constexpr syntax::TagSet nominal =
        syntax::make_tag_range(Tag::nn, Tag::prp) | syntax::make_tag_set(Tag::vbg, Tag::vbn);
    const bool may_be_noun =
        word.shape != text::Shape::punctuation &&
        (word.lexeme.tag_class == 0 || (tables.get_allowed_tags(word.lexeme.tag_class) & nominal) != 0);
    const TaughtPhrase taught = find_word_phrase(sentence, index);
    const bool in_phrase = taught.extent.length != word.extent.length || syntax::is_between(word.tag, Tag::nn, Tag::wp);
    return in_phrase || may_be_noun ? taught : TaughtPhrase{};
  }
  return {};
}

}  // namespace detail::corrections
WHOM_END_NAMESPACE
