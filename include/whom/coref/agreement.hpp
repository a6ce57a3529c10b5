// Agreement in gender and number, between a mention and a cluster or between two clusters.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/cluster.hpp"
#include "whom/coref/linking_policy.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// "He" or "I" seldom names what "it" or "they" does. "It", "they" and "we" may all name one organization.
constexpr bool do_pronouns_conflict(PronounClass one, PronounClass other) {
  const auto get_group = [](PronounClass pronoun) {
    if (pronoun == PronounClass::none || pronoun == PronounClass::you) return 0;
    return is_one_of(pronoun, PronounClass::he, PronounClass::she, PronounClass::i) ? 1 : 2;
  };
  return get_group(one) * get_group(other) == 2;
}

/// The factor by which disagreement scales the odds that the mention belongs to the cluster.
inline std::uint32_t compute_agreement_weight(const MentionAttributes& mention, const Cluster& cluster,
                                              const LinkingPolicy& policy) {
  std::uint32_t weight = probability_scale;
  const auto apply_penalty = [&weight](bool disagrees, std::uint32_t factor) {
    if (disagrees) weight = multiply_probabilities(weight, factor);
  };
  const Gender gender = get_known_gender(mention.gender);
  const bool are_both_sure =
      syntax::get_cue_strength(mention.gender) == 3 && syntax::get_cue_strength(cluster.gender) == 3;
  apply_penalty(do_genders_differ(gender, get_known_gender(cluster.gender)),
                are_both_sure ? policy.title_penalty : policy.first_name_penalty);
  const unsigned he_count = cluster.count_pronouns(PronounClass::he);
  const unsigned she_count = cluster.count_pronouns(PronounClass::she);
  apply_penalty(gender == Gender::masculine ? she_count > he_count : gender == Gender::feminine && he_count > she_count,
                policy.pronoun_gender_penalty);
  apply_penalty(do_pronouns_conflict(mention.pronoun, cluster.find_main_pronoun()), policy.pronoun_class_penalty);
  // An organization may be singular or plural, but people are one or the other.
  const bool differs_in_number = mention.number == Number::plural
                                     ? cluster.plural_lead < 0
                                     : mention.number == Number::singular && cluster.plural_lead > 0;
  apply_penalty(mention.kind == EntityKind::person && cluster.kind == EntityKind::person && differs_in_number,
                policy.number_penalty);
  return weight;
}

inline bool do_clusters_agree(const Cluster& one, const Cluster& other) {
  const bool are_people = one.kind == EntityKind::person && other.kind == EntityKind::person;
  if (are_people && one.plural_lead * other.plural_lead < 0) return false;
  return !(one.has_label && other.has_label) && !do_genders_differ(one.get_gender(1), other.get_gender(1)) &&
         !do_pronouns_conflict(one.find_main_pronoun(), other.find_main_pronoun());
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
