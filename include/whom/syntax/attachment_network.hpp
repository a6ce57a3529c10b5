// The attachment network, with its word-sense features of an anchor.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/syntax/attachment_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::syntax {

/// How well the anchor suits the verb of the relative clause, as its subject if that comes next, or else its object.
inline unsigned encode_verb_compatibility(const Anchor& context) {
  const Phrase& verb = context.sentence.get_phrase(context.dependant.next_verb);
  const bool subject = verb.first <= context.dependant.last + 2U;
  const Animacy expected = context.sentence.get_head(context.dependant.next_verb)
                               .lexeme.get_word_sense()
                               .get_expected_animacy(subject && !verb.has_flag(Phrase::passive));
  return nn::cross_values(
      nn::cross_values(expected, get_coarse_category(context.phrase.category), coarse_category_count), subject, 2);
}

/// Whether the lexicon allows the words beside the dependant to be nouns or verbs, regardless of their tags.
inline unsigned encode_neighbour_lexemes(const Anchor& context) {
  const Lexeme before = context.sentence.get_word_before(context.dependant).lexeme;
  const Lexeme after = context.sentence.get_word_after(context.dependant).lexeme;
  return nn::pack_bits(before.get_category() != Category::unknown, before.get_verb_class() != 0,
                       after.get_category() != Category::unknown, after.get_verb_class() != 0);
}

/// Models of format 1 lack this group.
inline constexpr nn::Feature<Anchor> anchor_sense_features[] = {
    {"anchor_class", WordSense::noun_classes,
     [](const Anchor& context) {
       return context.sentence.words[context.phrase.head].lexeme.get_word_sense().get_noun_class();
     }},
    {"anchor_suits_verb", 2 * animacy_count* coarse_category_count, encode_verb_compatibility},
    {"tag_before_head", tag_count,
     [](const Anchor& context) {
       return nn::to_value(context.phrase.head > context.phrase.first
                               ? context.sentence.words[context.phrase.head - 1U].tag
                               : Tag::none);
     }},
    {"neighbours_as_listed", 16, encode_neighbour_lexemes},
};

using AttachmentNetwork =
    nn::Network<32, attachment_count, dependant_features, anchor_features, no_anchor_features, anchor_sense_features>;

inline nn::Rows select_dependant_rows(const Sentence& sentence, std::size_t index) {
  const Phrase& phrase = sentence.phrases[index];
  return AttachmentNetwork::select_rows<dependant_features>(
      Dependant{sentence, index, phrase, sentence.get_phrase(phrase.next_verb)});
}

/// The rows of an anchor, or of having none.
struct AnchorRows {
  nn::Rows groups[2];
};
inline AnchorRows select_no_anchor_rows() {
  return {{AttachmentNetwork::select_rows<no_anchor_features>(NoAnchor{}), {}}};
}

WHOM_OUT_OF_LINE inline AttachmentNetwork::Hidden compute_hidden(const AttachmentNetwork& network,
                                                                 const AnchorRows& rows, AttachmentNetwork::Sum sum) {
  for (const nn::Rows& group : rows.groups) {
    if (network.has_group(group.group)) sum = network.sum_rows(group, sum);
  }
  return AttachmentNetwork::apply_relu(sum);
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
