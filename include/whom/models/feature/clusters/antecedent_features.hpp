// The network that scores the antecedents of nouns, of names, and of I, you and we.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/cluster.hpp"
#include "whom/models/feature/clusters/mention_record.hpp"
#include "whom/nn/feature_network.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

/// Why a mention is a candidate.
enum class CandidateSource : std::uint8_t {
  apposition,   ///< "Ana, the pilot".
  predication,  ///< "Ana is the pilot".
  naming,       ///< "A pilot called Ana", "my name is Ana".
  same_head,
  recent,
  participant,  ///< An earlier I, you or we.
  narrator,
};
inline constexpr unsigned candidate_source_count = 7;

struct AnaphorContext {
  const MentionRecord& mention;
  const DocumentStyle& style;
  unsigned same_head_count;  ///< Of the clusters that have been mentioned with its head.
  bool is_repeated;          ///< One of those mentions had the same modifiers.
};

struct AntecedentPair {
  const MentionRecord& anaphor;
  const MentionRecord& mention;
  const coref::Cluster& cluster;    ///< Blank if it has been freed.
  const coref::Cluster& possessor;  ///< Of whichever of the two has one; else blank.
  CandidateSource source;
  unsigned rank;          ///< Among the candidates from its source.
  bool is_ranker_entity;  ///< The pronoun ranker takes both for one entity.
  bool has_same_possessor;
};

/// A name, a description, or the pronoun's class.
inline constexpr unsigned mention_type_count = coref::pronoun_class_count + 1;
constexpr unsigned get_mention_type(const MentionRecord& mention) {
  return mention.type == MentionKind::name ? coref::pronoun_class_count : nn::to_value(mention.pronoun);
}

/// Which of the two sets is empty, or else whether they are equal, nested, overlapping or disjoint.
constexpr unsigned compare_modifiers(std::uint32_t anaphor, std::uint32_t antecedent) {
  if (anaphor == 0 || antecedent == 0) return nn::pack_bits(anaphor != 0, antecedent != 0);
  const std::uint32_t common = anaphor & antecedent;
  return common == 0 ? 3 : 4 + nn::pack_bits(common == anaphor, common == antecedent);
}

constexpr unsigned compare_optional(bool has_anaphor, bool has_antecedent, bool are_equal) {
  return has_anaphor && has_antecedent && are_equal ? 4 : nn::pack_bits(has_anaphor, has_antecedent);
}

constexpr unsigned compare_genders(Gender one, Gender other) {
  return compare_optional(one != Gender::unknown, other != Gender::unknown, one == other);
}

constexpr unsigned compare_heads(const AntecedentPair& pair) {
  const std::uint32_t head = pair.anaphor.head_hash;
  return nn::pack_bits(head == pair.mention.head_hash,
                       head == pair.cluster.name.title_word || head == pair.cluster.name.first,
                       (pair.anaphor.modifier_bits & compute_modifier_bit(pair.mention.head_hash)) != 0,
                       (pair.mention.modifier_bits & compute_modifier_bit(head)) != 0);
}

/// "His wife" and "Mrs. Hale", where he is Mr. Hale.
constexpr bool shares_possessor_surname(const AntecedentPair& pair) {
  const std::uint32_t surname = pair.possessor.name.last;
  return surname != 0 && (surname == pair.anaphor.head_hash || surname == pair.cluster.name.last);
}

/// For a description that may be an epithet of a name: their kinds, and whether the name is the text's topic.
constexpr unsigned describe_named_pair(const AntecedentPair& pair) {
  if (pair.anaphor.type != MentionKind::description || !pair.cluster.has_name() ||
      pair.source != CandidateSource::recent)
    return 0;
  const bool is_definite =
      pair.anaphor.opening == syntax::Opening::definite && !pair.anaphor.has_flag(MentionRecord::postmodified);
  const unsigned facts =
      nn::pack_bits(is_definite, pair.anaphor.kind == pair.cluster.kind, pair.cluster.id <= 2,
                    pair.mention.role == syntax::Role::subject, pair.anaphor.sentence == pair.mention.sentence);
  return nn::cross_values(nn::to_value(pair.anaphor.kind) % 4, facts, 32);
}

inline constexpr unsigned anaphor_bucket_count = 512;

inline constexpr nn::Feature<AnaphorContext> anaphor_features[] = {
    {"anaphor_head", anaphor_bucket_count,
     [](const AnaphorContext& context) -> unsigned {
       return context.mention.type == MentionKind::name ? 0U : context.mention.head_hash % anaphor_bucket_count;
     }},
    {"anaphor_type", 5 * mention_type_count,
     [](const AnaphorContext& context) {
       return nn::cross_values(get_mention_type(context.mention), context.mention.kind, 5);
     }},
    {"anaphor_opening", 3 * syntax::opening_count,
     [](const AnaphorContext& context) {
       return nn::cross_values(context.mention.opening, context.mention.number, 3);
     }},
    {"anaphor_role", 2 * syntax::role_count,
     [](const AnaphorContext& context) {
       return nn::cross_values(context.mention.role, context.mention.quote != 0, 2);
     }},
    {"anaphor_category", syntax::category_count,
     [](const AnaphorContext& context) { return nn::to_value(context.mention.category); }},
    {"anaphor_class", syntax::WordSense::noun_classes,
     [](const AnaphorContext& context) { return nn::to_value(context.mention.noun_class); }},
    {"anaphor_flags", 32, [](const AnaphorContext& context) { return context.mention.flags % 32U; }},
    {"anaphoricity", anaphoricity_count,
     [](const AnaphorContext& context) { return nn::to_value(context.mention.anaphoricity); }},
    {"same_heads", 16,
     [](const AnaphorContext& context) {
       return nn::cross_values(nn::clamp_count(context.same_head_count, 3),
                               nn::pack_bits(context.is_repeated, context.mention.modifier_bits != 0), 4);
     }},
    {"past_tense", DocumentStyle::level_count,
     [](const AnaphorContext& context) { return context.style.get_past_tense_level(); }},
    {"pronoun_rates", DocumentStyle::level_count* DocumentStyle::level_count / 2,
     [](const AnaphorContext& context) {
       return nn::cross_values(context.style.get_participant_level() / 2, context.style.get_gendered_level(),
                               DocumentStyle::level_count);
     }},
    {"position", 16, [](const AnaphorContext& context) { return nn::to_log_bucket(context.mention.sentence); }},
};

inline constexpr nn::Feature<AntecedentPair> pair_features[] = {
    {"source", 8 * candidate_source_count,
     [](const AntecedentPair& pair) {
       return nn::cross_values(pair.source, nn::cross_values(nn::clamp_count(pair.rank, 3), pair.is_ranker_entity, 2),
                               8);
     }},
    {"word_distance", 26,
     [](const AntecedentPair& pair) { return nn::to_log_bucket(pair.anaphor.word - pair.mention.word); }},
    {"sentence_distance", 16,
     [](const AntecedentPair& pair) {
       return nn::cross_values(
           nn::clamp_count(static_cast<std::uint16_t>(pair.anaphor.paragraph - pair.mention.paragraph), 3),
           nn::clamp_count(static_cast<std::uint16_t>(pair.anaphor.sentence - pair.mention.sentence), 3), 4);
     }},
    {"quotes", 40,
     [](const AntecedentPair& pair) {
       return nn::cross_values(
           compare_optional(pair.anaphor.quote != 0, pair.mention.quote != 0, pair.anaphor.quote == pair.mention.quote),
           static_cast<std::uint16_t>(pair.anaphor.quote - pair.mention.quote) % 2U +
               2 * nn::to_value(pair.anaphor.pronoun > PronounClass::they ? nn::to_value(pair.anaphor.pronoun) - 4 : 0),
           8);
     }},
    {"heads", 16, compare_heads},
    {"modifiers", 16,
     [](const AntecedentPair& pair) {
       return nn::cross_values(compare_modifiers(pair.anaphor.modifier_bits, pair.mention.modifier_bits),
                               pair.anaphor.head_hash == pair.mention.head_hash, 2);
     }},
    {"complements", 25,
     [](const AntecedentPair& pair) {
       return nn::cross_values(
           compare_optional(pair.anaphor.complement_hash != 0, pair.mention.complement_hash != 0,
                            pair.anaphor.complement_hash == pair.mention.complement_hash),
           compare_optional(pair.anaphor.possessor.id != 0, pair.mention.possessor.id != 0, pair.has_same_possessor),
           5);
     }},
    {"types", 5 * mention_type_count,
     [](const AntecedentPair& pair) {
       return nn::cross_values(get_mention_type(pair.mention),
                               pair.anaphor.pronoun > PronounClass::they
                                   ? nn::to_value(pair.anaphor.pronoun) - 3
                                   : nn::pack_bits(pair.anaphor.type == MentionKind::name),
                               5);
     }},
    {"openings", syntax::opening_count* syntax::opening_count,
     [](const AntecedentPair& pair) {
       return nn::cross_values(pair.anaphor.opening, pair.mention.opening, syntax::opening_count);
     }},
    {"role", 2 * syntax::role_count,
     [](const AntecedentPair& pair) {
       return nn::cross_values(pair.mention.role, pair.anaphor.sentence == pair.mention.sentence, 2);
     }},
    {"flags", 32, [](const AntecedentPair& pair) { return pair.mention.flags % 32U; }},
    {"category", 2 * syntax::category_count,
     [](const AntecedentPair& pair) {
       return nn::cross_values(pair.cluster.category, pair.cluster.category == pair.anaphor.category, 2);
     }},
    {"noun_class", 2 * syntax::WordSense::noun_classes,
     [](const AntecedentPair& pair) {
       return nn::cross_values(pair.mention.noun_class, pair.mention.noun_class == pair.anaphor.noun_class, 2);
     }},
    {"named_kinds", 128, describe_named_pair},
    {"kinds", 25, [](const AntecedentPair& pair) { return nn::cross_values(pair.anaphor.kind, pair.mention.kind, 5); }},
    {"agreement", 40,
     [](const AntecedentPair& pair) {
       return nn::cross_values(
           compare_genders(coref::get_known_gender(pair.anaphor.gender), pair.cluster.get_gender(1)),
           nn::pack_bits(pair.anaphor.number == pair.mention.number, pair.cluster.has_name(),
                         shares_possessor_surname(pair)),
           8);
     }},
    {"cluster_size", 28,
     [](const AntecedentPair& pair) {
       return nn::cross_values(nn::clamp_count(nn::to_log_bucket(pair.cluster.mention_count), 13),
                               pair.cluster.antecedent.empty(), 2);
     }},
    {"cluster_pronouns", 64,
     [](const AntecedentPair& pair) {
       return nn::pack_bits(
           pair.cluster.count_pronouns(PronounClass::he) + pair.cluster.count_pronouns(PronounClass::she),
           pair.cluster.count_pronouns(PronounClass::it), pair.cluster.count_pronouns(PronounClass::they),
           pair.cluster.count_pronouns(PronounClass::i), pair.cluster.count_pronouns(PronounClass::we),
           pair.cluster.count_pronouns(PronounClass::you));
     }},
    {"cluster_opening", 32,
     [](const AntecedentPair& pair) {
       return nn::cross_values(nn::clamp_count(pair.mention.anaphoricity / 2U, 7),
                               nn::pack_bits(pair.cluster.antecedent.first.has(Extent::indefinite),
                                             pair.cluster.antecedent.first.has(Extent::possessed)),
                               4);
     }},
};

struct AntecedentOutput {
  static constexpr std::size_t none = 0;
  static constexpr std::size_t candidate = 1;
  static constexpr std::size_t count = 2;
};

using AntecedentNetwork = nn::Network<32, AntecedentOutput::count, anaphor_features, pair_features>;

}  // namespace detail::clusters
WHOM_END_NAMESPACE
