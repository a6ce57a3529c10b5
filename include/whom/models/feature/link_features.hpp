// The ranker's pairwise features of a personal pronoun and an entity.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/entity_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// 0 where the entity's words give no gender, then by strength: 1 to 3 for the pronoun's, and 4 to 6 for the other.
constexpr unsigned encode_gender_match(const Entity& entity, PronounKind kind) {
  const unsigned strength = syntax::get_cue_strength(entity.gender);
  const Gender other = static_cast<Gender>(nn::to_value(Gender::feminine) - nn::to_value(kind));
  return strength + 3 * nn::to_value(all_of(is_gendered(kind), syntax::get_cue_gender(entity.gender) == other));
}

inline constexpr unsigned first_name_of_other_gender = 5;

/// Whether an entity is a prototypical referent of this kind of pronoun.
constexpr bool is_prototypical(const Entity& entity, PronounKind kind) {
  if (kind == PronounKind::they) return any_of(entity.number == Number::plural, entity.get_use_count(kind) > 0);
  if (kind == PronounKind::it)
    return !is_one_of(entity.category, syntax::Category::person, syntax::Category::relative, syntax::Category::time);
  return any_of(entity.get_use_count(kind) > 0, is_one_of(encode_gender_match(entity, kind), 2U, 3U));
}

/// An entity's competitors in one byte: how many prototypical candidates are nearer, how many of those were subjects,
/// and how many are more salient. Each count saturates at 3.
constexpr std::uint8_t pack_competitor_counts(unsigned nearer, unsigned nearer_subjects, unsigned more_salient) {
  return static_cast<std::uint8_t>(nn::clamp_count(nearer, 3) << 4U | nn::clamp_count(nearer_subjects, 3) << 2U |
                                   nn::clamp_count(more_salient, 3));
}

/// A pronoun, and an entity that it may refer to.
struct CandidateLink {
  const Anaphor& anaphor;
  const Entity& entity;
  Slot slot;
  std::size_t nearer_candidates;
  std::uint8_t competitors;
  std::uint32_t sentences;  ///< This and the next count back to the entity's latest mention.
  std::uint32_t phrases;
  bool same_sentence;
  const syntax::Phrase& mention;  ///< Blank unless it is in the same sentence.
};

/// Replaces the entity when the answer is none of them, and summarises the best candidates.
struct NoEntity {
  unsigned prototypical_count;
  std::uint32_t sentences_to_prototypical;
};

WHOM_HOT_INLINE bool is_voted_for(const Entity& entity, const Vote& vote) {
  return all_of(vote.conjunct_count != 0, static_cast<std::uint32_t>(vote.head) == entity.noun_head,
                (vote.conjunct_count > 1) == (entity.members > 0));
}

/// Which of Wooley's three rules chose the entity.
inline unsigned encode_plural_votes(const CandidateLink& link) {
  if (link.anaphor.kind != PronounKind::they) return 0;
  const Votes& votes = link.anaphor.votes;
  return 1 + nn::pack_bits(is_voted_for(link.entity, votes.first), is_voted_for(link.entity, votes.nearest),
                           is_voted_for(link.entity, votes.focus));
}

inline unsigned encode_own_clause_subject(const CandidateLink& link) {
  const Anaphor& anaphor = link.anaphor;
  const bool same_verb =
      all_of(link.entity.last.role == syntax::Role::subject, link.mention.next_verb == anaphor.phrase.previous_verb,
             link.mention.next_verb != syntax::invalid_index);
  const bool latest_subject = all_of(link.slot == anaphor.state.subject, anaphor.use != Anaphor::nominative);
  const unsigned how = nn::cross_values(anaphor.use, nn::pack_bits(same_verb, anaphor.role == syntax::Role::object), 4);
  return select_value(any_of(same_verb, latest_subject), 1 + how, 0U);
}

/// Whether the verb of "they" is one for people. Other pronouns have the last value.
inline unsigned encode_verb_animacy(const CandidateLink& link) {
  if (link.anaphor.kind != PronounKind::they) return 4 * syntax::verb_class_count;
  const bool animate =
      link.entity.category >= syntax::Category::person && link.entity.category <= syntax::Category::organization;
  return nn::cross_values(link.anaphor.verb->lexeme.get_verb_class(),
                          nn::pack_bits(animate, link.anaphor.use == Anaphor::accusative), 4);
}

/// Whether the entity is named again soon: "on his trip, Chiang" is Chiang's, but "he met Chiang" is not he.
inline unsigned encode_upcoming_mention(const Anaphor& anaphor, const Entity& entity) {
  const auto is_name_of_entity = [&entity](const syntax::Phrase* phrase) {
    return all_of(phrase != &syntax::no_phrase, any_of(phrase->key == entity.key, phrase->key == entity.first_key));
  };
  return select_value(
      is_name_of_entity(anaphor.next_subject), 1U,
      select_value(is_name_of_entity(anaphor.next_name), 2U, 3 * nn::to_value(anaphor.next_subject->is_named())));
}

inline unsigned encode_named_again_soon(const CandidateLink& link) {
  const Anaphor& anaphor = link.anaphor;
  return nn::cross_values(encode_upcoming_mention(anaphor, link.entity),
                          nn::pack_bits(anaphor.use == Anaphor::genitive, anaphor.state.subjects == 0), 4);
}

/// Whether the previous pronoun of this kind had the entity as its answer or its runner-up, and with what probability.
inline unsigned encode_previous_answer(const CandidateLink& link) {
  const PronounUse& use = link.anaphor.get_previous_use();
  return select_value(link.slot == use.slot, 6U + use.tenths / 2U,
                      select_value(link.slot == use.runner_up, 1U + use.runner_up_tenths, 0U));
}

inline unsigned encode_sentence_distance(const CandidateLink& link) {
  return nn::cross_values(nn::to_log_bucket(link.sentences), link.entity.last.paragraph != link.anaphor.state.paragraph,
                          2);
}

/// How often this kind of pronoun has meant the entity, and whether other kinds have done so more, or nearly as much.
inline unsigned encode_same_pronoun_before(const CandidateLink& link) {
  const Entity& entity = link.entity;
  const unsigned own = entity.get_use_count(link.anaphor.kind);
  const unsigned others = entity.count_personal_uses() + entity.get_use_count(PronounKind::it) +
                          entity.get_use_count(PronounKind::they) - own;
  return nn::cross_values(nn::clamp_count(nn::to_log_bucket(own), 4),
                          nn::to_value(others > own) + nn::to_value(others * 4 > own), 3);
}

inline unsigned encode_clause_distance(const CandidateLink& link) {
  const Anaphor& anaphor = link.anaphor;
  const unsigned verbs_between = nn::to_value(anaphor.phrase.finite_verbs_before - link.mention.finite_verbs_before);
  const unsigned verbs = select_value(link.same_sentence, 1 + nn::clamp_count(verbs_between, 2), 0U);
  const bool same_verb = all_of(link.mention.previous_verb == anaphor.phrase.previous_verb, link.same_sentence);
  return nn::cross_values(anaphor.use,
                          nn::cross_values(verbs, nn::pack_bits(link.slot == anaphor.state.subject, same_verb), 4), 16);
}

inline unsigned encode_continuity(const CandidateLink& link) {
  const Anaphor& anaphor = link.anaphor;
  const bool same_noun_phrase = all_of(link.same_sentence, anaphor.index - link.phrases >= anaphor.container);
  const bool repeated_verb = all_of(link.entity.last.verb == anaphor.verb->id, link.entity.last.verb != 0);
  const bool comma_between = all_of(link.mention.commas_before != anaphor.phrase.commas_before, link.same_sentence);
  return nn::pack_bits(link.slot == anaphor.state.main_subject, link.slot == anaphor.state.previous_main_subject,
                       link.slot == anaphor.get_previous_use().slot, same_noun_phrase, repeated_verb, comma_between);
}

inline unsigned encode_quotation(const CandidateLink& link) {
  const Anaphor& anaphor = link.anaphor;
  return nn::pack_bits(anaphor.phrase.has_flag(syntax::Phrase::quoted),
                       link.entity.last.has_flag(MentionContext::quoted), link.slot == anaphor.state.speaker,
                       anaphor.verb->lexeme.get_verb_class() == syntax::speech_verb_class);
}

inline unsigned encode_sentences_to_earlier_mention(const CandidateLink& link) {
  const unsigned distance = nn::to_log_bucket(link.anaphor.count_sentences_since(link.entity.earlier_sentence));
  return select_if_below<unsigned>(link.entity.mentions, 2, 0U, 1 + distance);
}

inline constexpr nn::Feature<CandidateLink> link_features[] = {
    {"plural_votes", 9, encode_plural_votes},
    {"nearer_candidates", 20,
     [](const CandidateLink& link) {
       return nn::cross_values(link.nearer_candidates, is_prototypical(link.entity, link.anaphor.kind), 2);
     }},
    {"rivals", 64, [](const CandidateLink& link) { return nn::to_value(link.competitors); }},
    {"subject_of_own_clause", 17, encode_own_clause_subject},
    {"animacy_for_verb", 4 * syntax::verb_class_count + 1, encode_verb_animacy},
    {"named_again_soon", 16, encode_named_again_soon},
    {"previous_answer", 11, encode_previous_answer},
    {"sentences_back", 22, encode_sentence_distance},
    {"phrases_back", 16, [](const CandidateLink& link) { return nn::to_log_bucket(link.phrases); }},
    {"gender_agreement", 14,
     [](const CandidateLink& link) {
       return nn::cross_values(encode_gender_match(link.entity, link.anaphor.kind), is_gendered(link.anaphor.kind), 2);
     }},
    {"same_pronoun_before", 15, encode_same_pronoun_before},
    {"clauses_back", 64, encode_clause_distance},
    {"continuity", 64, encode_continuity},
    {"quotation", 16, encode_quotation},
    {"salience", 14,
     [](const CandidateLink& link) {
       return nn::to_log_bucket(decay_salience(link.entity.salience, link.sentences) / 8);
     }},
    {"sentences_to_earlier_mention", 9, encode_sentences_to_earlier_mention},
    {"sentences_to_noun", 10,
     [](const CandidateLink& link) {
       return nn::to_log_bucket(link.anaphor.count_sentences_since(link.entity.noun_sentence));
     }},
};

inline constexpr nn::Feature<NoEntity> no_entity_features[] = {
    {"natural_candidates", 6, [](const NoEntity& none) { return none.prototypical_count; }},
    {"sentences_to_natural_candidate", 6,
     [](const NoEntity& none) { return nn::to_value(none.sentences_to_prototypical); }},
};

WHOM_HOT_INLINE CandidateLink make_candidate_link(const Anaphor& anaphor, const Entity& entity, Slot slot,
                                                  std::size_t nearer_candidates, std::uint8_t competitors) {
  const std::uint32_t sentences = anaphor.count_sentences_since(entity.last.sentence);
  const std::uint32_t phrases =
      anaphor.state.phrases_before + static_cast<std::uint32_t>(anaphor.index) - entity.last.phrase;
  const bool same_sentence = all_of(sentences == 0, phrases <= anaphor.index);
  const syntax::Phrase& mention = anaphor.sentence.get_phrase(
      select_value<std::size_t>(same_sentence, anaphor.index - phrases, syntax::invalid_index));
  return {anaphor, entity, slot, nearer_candidates, competitors, sentences, phrases, same_sentence, mention};
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
