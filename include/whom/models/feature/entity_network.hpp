// The network that scores personal pronouns, and the rows that it sums for each candidate.
#pragma once

#include "whom/models/feature/sense_features.hpp"
#include "whom/nn/feature_network.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

/// Each family of pronouns has three outputs: for no antecedent, for an unlisted one, and for an entity.
using EntityNetwork =
    nn::Network<entity_network_width, 9, pronoun_features, entity_features, link_features, no_entity_features,
                pronoun_sense_features, entity_sense_features, link_sense_features>;

struct PronounRows {
  nn::Rows groups[2];
};
inline PronounRows select_pronoun_rows(const Anaphor& anaphor) {
  const PronounInClause at = make_pronoun_in_clause(anaphor);
  return {{EntityNetwork::select_rows<pronoun_features>(at), EntityNetwork::select_rows<pronoun_sense_features>(at)}};
}

struct CandidateRows {
  nn::Rows groups[4];
};
inline CandidateRows select_candidate_rows(const CandidateLink& link) {
  return {{EntityNetwork::select_rows<entity_features>(link.entity),
           EntityNetwork::select_rows<entity_sense_features>(link.entity),
           EntityNetwork::select_rows<link_features>(link), EntityNetwork::select_rows<link_sense_features>(link)}};
}

}  // namespace detail::feature
WHOM_END_NAMESPACE
