// The network that gives a noun phrase its entity kind, its extent and its odds of having an antecedent.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/clusters/mention_record.hpp"
#include "whom/nn/feature_network.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

/// What follows a noun phrase and may belong to its span.
enum class Postmodifier : std::uint8_t {
  none,
  of_phrase,
  prepositional_phrase,
  relative_clause,
  relative_clause_after_comma,
  participle,
  infinitive,
  contact_clause,  ///< "The man she met".
};
inline constexpr unsigned postmodifier_count = 8;

struct PhraseContext {
  const syntax::Sentence& sentence;
  const syntax::Phrase& phrase;
  const syntax::Word& head;
  const syntax::Word& next;  ///< The word after the phrase.
  const syntax::Phrase& next_phrase;
  Postmodifier postmodifier;
};

/// What the lexicon says of the word before a name's head.
inline unsigned describe_name_words(const PhraseContext& context) {
  if (!context.phrase.is_named()) return 0;
  const syntax::Word& word =
      context.phrase.head > context.phrase.first ? context.sentence.words[context.phrase.head - 1U] : syntax::no_word;
  return nn::cross_values(word.lexeme.get_name_kind(),
                          nn::pack_bits(word.lexeme.is_listed(), syntax::is_name(word.tag),
                                        word.lexeme.is_common_noun(), context.head.lexeme.is_listed()),
                          16);
}

inline constexpr unsigned head_bucket_count = 2048;
inline constexpr unsigned function_word_count = 128;

inline unsigned get_head_bucket(const syntax::Word& head) {
  return select_value<unsigned>(head.lexeme.is_listed(), head.hash % head_bucket_count, 0U);
}

inline constexpr nn::Feature<PhraseContext> phrase_features[] = {
    {"head", head_bucket_count, [](const PhraseContext& context) { return get_head_bucket(context.head); }},
    {"ending", 256,
     [](const PhraseContext& context) -> unsigned {
       return context.head.id == 0 ? text::hash_block(0, context.head.ending >> 8U, 0) % 256 : 0U;
     }},
    {"name_words", 64, describe_name_words},
    {"head_tag", 10, [](const PhraseContext& context) { return nn::to_value(context.head.tag); }},
    {"category", 2 * syntax::category_count,
     [](const PhraseContext& context) {
       return nn::cross_values(context.phrase.category, context.phrase.is_named(), 2);
     }},
    {"noun_class", syntax::WordSense::noun_classes,
     [](const PhraseContext& context) { return context.head.lexeme.get_word_sense().get_noun_class(); }},
    {"name_kind", 32,
     [](const PhraseContext& context) { return nn::cross_values(context.phrase.name_kind, context.phrase.gender, 8); }},
    {"head_shape", 32,
     [](const PhraseContext& context) {
       return nn::cross_values(context.head.shape, context.head.lexeme.get_name_frequency(), 4);
     }},
    {"opening", 4 * syntax::opening_count,
     [](const PhraseContext& context) {
       return nn::cross_values(context.phrase.opening,
                               nn::clamp_count(nn::to_value(context.phrase.head - context.phrase.first), 3), 4);
     }},
    {"role", syntax::role_count, [](const PhraseContext& context) { return nn::to_value(context.phrase.role); }},
    {"word_before", nn::make_word_id_values(function_word_count),
     [](const PhraseContext& context) { return nn::to_value(context.sentence.get_word_before(context.phrase).id); }},
    {"tag_before", tag_count,
     [](const PhraseContext& context) { return nn::to_value(context.sentence.get_word_before(context.phrase).tag); }},
    {"word_before_head", nn::make_word_id_values(2 * function_word_count),
     [](const PhraseContext& context) {
       return context.phrase.head > context.phrase.first
                  ? nn::to_value(context.sentence.words[context.phrase.head - 1U].id)
                  : 0U;
     }},
    {"word_after", nn::make_word_id_values(function_word_count),
     [](const PhraseContext& context) { return nn::to_value(context.next.id); }},
    {"tag_after", tag_count, [](const PhraseContext& context) { return nn::to_value(context.next.tag); }},
    {"verb_after", syntax::verb_class_count,
     [](const PhraseContext& context) {
       return syntax::is_verb(context.next.tag) ? context.next.lexeme.get_verb_class() : 0U;
     }},
    {"postmodifier", 2 * postmodifier_count,
     [](const PhraseContext& context) {
       return nn::cross_values(context.postmodifier, context.phrase.has_flag(syntax::Phrase::after_verb), 2);
     }},
    {"next_phrase", syntax::role_count* syntax::coarse_category_count,
     [](const PhraseContext& context) {
       return nn::cross_values(context.next_phrase.role, syntax::get_coarse_category(context.next_phrase.category),
                               syntax::coarse_category_count);
     }},
};

/// Three independent choices. The first four outputs are in the order of `EntityKind`, from `person`.
struct MentionOutput {
  static constexpr std::size_t kind_count = 4;
  static constexpr std::size_t flat_span = 4;
  static constexpr std::size_t extended_span = 5;
  static constexpr std::size_t first_mention = 6;
  static constexpr std::size_t later_mention = 7;
  static constexpr std::size_t count = 8;
};

using MentionNetwork = nn::Network<16, MentionOutput::count, phrase_features>;

}  // namespace detail::clusters
WHOM_END_NAMESPACE
