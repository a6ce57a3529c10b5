// The ranker's features of word senses, and of an entity's noun phrases, which wrong links cannot distort. Models of
// format 1 have none of these groups.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/link_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

inline unsigned encode_expletive_cues(const PronounInClause& context) {
  const Anaphor& anaphor = context.anaphor;
  const bool subject = anaphor.role == syntax::Role::subject;
  const syntax::Word& predicate = anaphor.sentence.get_head(anaphor.phrase.next_verb + 1U);
  return nn::pack_bits(subject, anaphor.verb->lexeme.get_word_sense().takes_expletive(),
                       context.complement.lexeme.get_word_sense().takes_expletive(),
                       all_of(subject, predicate.lexeme.get_word_sense().takes_expletive()));
}

inline constexpr nn::Feature<PronounInClause> pronoun_sense_features[] = {
    {"expected_by_verb", syntax::animacy_count,
     [](const PronounInClause& context) { return nn::to_value(context.anaphor.expected); }},
    {"words_taking_dummy", 16, encode_expletive_cues},
    {"complement_class", syntax::WordSense::noun_classes,
     [](const PronounInClause& context) { return context.complement.lexeme.get_word_sense().get_noun_class(); }},
    {"second_tag_before_pronoun", tag_count,
     [](const PronounInClause& context) {
       return nn::to_value(context.anaphor.sentence.get_word_before(context.anaphor.phrase, 2).tag);
     }},
};

/// 0 for most entities. For one that may be a name or a common noun, 1 if it is a common word, 2 if it is a rarer
/// one, and 3 if it is known as a surname.
inline unsigned encode_name_likelihood(const Entity& entity) {
  if (!entity.may_be_name) return 0;
  return entity.sense.get_noun_class() == syntax::WordSense::surname ? 3 : entity.head_id == 0 ? 2 : 1;
}

inline constexpr nn::Feature<Entity> entity_sense_features[] = {
    {"head_class", syntax::WordSense::noun_classes,
     [](const Entity& entity) { return select_value(entity.is_named(), 0U, entity.sense.get_noun_class()); }},
    {"expected_at_mention", 4 * syntax::animacy_count,
     [](const Entity& entity) { return nn::cross_values(entity.last.expected, encode_name_likelihood(entity), 4); }},
};

/// How well the noun suits the pronoun's verb.
inline unsigned encode_verb_compatibility(const CandidateLink& link) {
  return nn::cross_values(nn::cross_values(link.anaphor.expected, syntax::get_coarse_category(link.entity.category),
                                           syntax::coarse_category_count),
                          link.anaphor.kind == PronounKind::they, 2);
}

/// The last value is for a noun phrase that follows the pronoun.
inline unsigned encode_latest_noun(const CandidateLink& link) {
  const Entity& entity = link.entity;
  const Anaphor& anaphor = link.anaphor;
  if (entity.extent.start > anaphor.phrase.extent.start) return 4 * syntax::role_count;
  const bool since_previous_pronoun =
      any_of(!anaphor.get_previous_use().seen,
             static_cast<std::int32_t>(entity.noun_head - anaphor.get_previous_use().start) > 0);
  return nn::cross_values(
      entity.noun_role,
      nn::pack_bits(since_previous_pronoun, entity.noun_quoted == anaphor.phrase.has_flag(syntax::Phrase::quoted)), 4);
}

inline unsigned encode_direct_links(const CandidateLink& link) {
  const auto& direct = link.entity.direct_uses;
  const unsigned own = direct[nn::to_value(link.anaphor.kind)];
  return nn::cross_values(bucket_count_value(own),
                          bucket_count_value(nn::to_value(direct[0] + direct[1] + direct[2] + direct[3]) - own), 5);
}

/// In a dialogue, paragraphs take turns.
inline unsigned encode_paragraph_subject(const CandidateLink& link) {
  const auto& subjects = link.anaphor.state.paragraph_subjects;
  return nn::pack_bits(link.slot == subjects[0], link.slot == subjects[1], link.slot == subjects[2],
                       subjects[0] == no_slot, link.anaphor.phrase.has_flag(syntax::Phrase::quoted));
}

inline constexpr nn::Feature<CandidateLink> link_sense_features[] = {
    {"suits_verb", 2 * syntax::animacy_count* syntax::coarse_category_count, encode_verb_compatibility},
    {"latest_noun", 4 * syntax::role_count + 1, encode_latest_noun},
    {"direct_links", 25, encode_direct_links},
    {"paragraph_subject", 32, encode_paragraph_subject},
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
