// The thresholds and weights that turn a model's scores into clusters. Each model stores its own.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/distribution.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// All are in units of `probability_scale`.
struct LinkingPolicy {
  std::uint32_t min_link = 0;             ///< A less likely antecedent is no answer for a pronoun.
  std::uint32_t min_noun_link = 0;        ///< The same for a name, a description, I, you or we.
  std::uint32_t none_weight = 0;          ///< For those, the antecedent must also beat this part of "none".
  std::uint32_t pronoun_none_weight = 0;  ///< The same for a third-person or relative pronoun.
  std::uint32_t min_second_name = 0;      ///< For a new name to join a cluster that has another, provisionally,
  std::uint32_t min_stated_name = 0;      ///< and permanently.
  std::uint32_t min_weak_name = 0;        ///< For a name to join a cluster whose own it fits only weakly.
  std::uint32_t min_nickname = 0;         ///< For a nickname and its formal name to become one cluster.
  std::uint32_t min_merge = 0;            ///< For two clusters to become one.
  std::uint32_t min_speaker = 0;
  std::uint32_t min_addressee = 0;        ///< For a quotation's "you" to join a cluster.
  std::uint32_t speech_tag_weight = 0;    ///< The part of a speaker's probability that the speech tag decides,
  std::uint32_t named_tag_weight = 0;     ///< that it decides at least if it is a name,
  std::uint32_t first_person_weight = 0;  ///< that the antecedents of the quotation's "I" do,
  std::uint32_t turn_weight = 0;          ///< and that the previous quotation does.
  std::uint32_t same_speaker_penalty =
      0;  ///< The factor on a speaker's odds for the quotation directly after their own.
  std::uint32_t partner_weight =
      0;  ///< The part of the probability of "you" that goes to the dialogue's other speaker.

  // The factor on a speaker's odds where the quotation calls them by name, "he" or "she", or "you".
  std::uint32_t quoted_name_penalty = 0;
  std::uint32_t quoted_pronoun_penalty = 0;
  std::uint32_t addressee_penalty = 0;

  // The factor on a cluster's odds where it has the other gender by each kind of evidence, or the other number.
  std::uint32_t title_penalty = 0;  ///< Also a noun such as "aunt".
  std::uint32_t first_name_penalty = 0;
  std::uint32_t pronoun_gender_penalty = 0;
  std::uint32_t pronoun_class_penalty = 0;
  std::uint32_t number_penalty = 0;
  std::uint32_t binding_penalty = 0;  ///< The same where it holds a phrase that the pronoun cannot corefer with.

  std::uint32_t overconfidence = 0;  ///< See `calibrate_confidence`.

  // The minimum confidence at which a chunk gains an entity's full name, for each kind of mention.
  std::uint32_t min_chunk_short_name = 0;
  std::uint32_t min_chunk_description = 0;
  std::uint32_t min_chunk_he_she = 0;
  std::uint32_t min_chunk_it_they = 0;
  std::uint32_t min_chunk_participant = 0;  ///< I, you and we.
  std::uint32_t min_chunk_speaker = 0;      ///< The "I" and "you" of a quotation.
};

struct PolicySetting {
  const char* name;
  std::uint32_t LinkingPolicy::*field;
  std::uint16_t default_thousandths;  ///< For a model that was written before the setting existed.
};

inline constexpr PolicySetting policy_settings[] = {
    {"min_link", &LinkingPolicy::min_link, 150},
    {"min_noun_link", &LinkingPolicy::min_noun_link, 300},
    {"none_weight", &LinkingPolicy::none_weight, 800},
    {"pronoun_none_weight", &LinkingPolicy::pronoun_none_weight, 1000},
    {"min_second_name", &LinkingPolicy::min_second_name, 600},
    {"min_stated_name", &LinkingPolicy::min_stated_name, 900},
    {"min_weak_name", &LinkingPolicy::min_weak_name, 0},
    {"min_nickname", &LinkingPolicy::min_nickname, 100},
    {"min_merge", &LinkingPolicy::min_merge, 800},
    {"min_speaker", &LinkingPolicy::min_speaker, 100},
    {"min_addressee", &LinkingPolicy::min_addressee, 200},
    {"speech_tag_weight", &LinkingPolicy::speech_tag_weight, 900},
    {"named_tag_weight", &LinkingPolicy::named_tag_weight, 800},
    {"against_quoted_name", &LinkingPolicy::quoted_name_penalty, 100},
    {"against_quoted_pronoun", &LinkingPolicy::quoted_pronoun_penalty, 300},
    {"against_addressee", &LinkingPolicy::addressee_penalty, 100},
    {"first_person_weight", &LinkingPolicy::first_person_weight, 100},
    {"turn_weight", &LinkingPolicy::turn_weight, 300},
    {"against_turn", &LinkingPolicy::same_speaker_penalty, 200},
    {"partner_weight", &LinkingPolicy::partner_weight, 300},
    {"against_title", &LinkingPolicy::title_penalty, 100},
    {"against_first_name", &LinkingPolicy::first_name_penalty, 200},
    {"against_pronouns", &LinkingPolicy::pronoun_gender_penalty, 300},
    {"against_pronoun_class", &LinkingPolicy::pronoun_class_penalty, 500},
    {"against_number", &LinkingPolicy::number_penalty, 200},
    {"against_binding", &LinkingPolicy::binding_penalty, 100},
    {"overconfidence", &LinkingPolicy::overconfidence, 0},
    {"min_chunk_short_name", &LinkingPolicy::min_chunk_short_name, 600},
    {"min_chunk_description", &LinkingPolicy::min_chunk_description, 850},
    {"min_chunk_he_she", &LinkingPolicy::min_chunk_he_she, 750},
    {"min_chunk_it_they", &LinkingPolicy::min_chunk_it_they, 920},
    {"min_chunk_participant", &LinkingPolicy::min_chunk_participant, 800},
    {"min_chunk_speaker", &LinkingPolicy::min_chunk_speaker, 700},
};

constexpr std::uint32_t convert_thousandths(std::uint32_t thousandths) {
  return (thousandths < 1000 ? thousandths : 1000) * probability_scale / 1000;
}

/// Lowers a probability p above a half by `overconfidence` times 2(2p - 1)(1 - p), so that it matches how often such
/// answers are right.
inline float calibrate_confidence(std::uint32_t probability, const LinkingPolicy& policy) {
  if (probability >= probability_scale) return 1;
  const std::uint32_t excess = 2 * probability > probability_scale ? 2 * probability - probability_scale : 0;
  const std::uint32_t loss = multiply_probabilities(
      policy.overconfidence, multiply_probabilities(excess, 2 * (probability_scale - probability)));
  const std::uint32_t thousandths = (probability - loss) * 1000 / probability_scale;
  return static_cast<float>(thousandths) / 1000;
}

/// `get_thousandths(name, default)` gives a model's setting.
template <class GetThousandths>
LinkingPolicy read_linking_policy(GetThousandths get_thousandths) {
  LinkingPolicy policy;
  for (const PolicySetting& setting : policy_settings)
    policy.*setting.field = convert_thousandths(get_thousandths(setting.name, setting.default_thousandths));
  return policy;
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
