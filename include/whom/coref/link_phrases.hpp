// Turns a pronoun's scores into the phrases of its link, and a link's phrases back into a cluster.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"
#include "whom/coref/link.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Clusters are sometimes merged wrongly, so a link shows the phrase that the model chose, and the cluster's only if
/// that phrase is beyond `max_reach`. Empty if the pronoun cannot link to the referent.
inline void get_link_phrases(const Document& document, const Referent& referent, const Link& link,
                             Antecedents& phrases) {
  const Cluster* cluster = is_relative(link.form) ? nullptr : document.clusters.find_cluster(referent.cluster);
  const Extent& chosen = referent.phrases.first;
  const bool is_usable = !referent.phrases.empty() && chosen.start + max_reach >= link.pronoun.start;
  document.mentions.load_phrases(cluster != nullptr && !is_usable ? cluster->antecedent : referent.phrases, phrases);
  bool is_valid = true;
  for (const Extent& phrase : phrases) {
    is_valid = is_valid && phrase.start + max_reach >= link.pronoun.start && !phrase.contains(link.pronoun.start) &&
               !(is_relative(link.form) && phrase.end() > link.pronoun.start);
  }
  if (!is_valid) phrases.clear();
}

/// The cluster of the pronoun that is the phrase's head, as in "Ana and I" or "she who came". None if there is none.
inline ClusterRef require_pronoun_cluster(Document& document, const Extent& phrase) {
  for (std::uint32_t back = 1; back <= document.mentions.get_size(); ++back) {
    const std::uint32_t number = document.mentions.get_end() - back;
    Mention& mention = document.mentions[number];
    if (mention.kind != MentionKind::pronoun || mention.extent.head_start() != phrase.head_start()) continue;
    if (!mention.attributes.cluster && document.is_in_sentence(number)) {
      mention.attributes.cluster = document.clusters.create_cluster();
      document.clusters[mention.attributes.cluster.index].last_mention = number;
    }
    mention.attributes.is_referenced = true;
    return document.find_cluster(number);
  }
  return {};
}

/// A phrase that is no mention becomes one, with a cluster of its own.
inline ClusterRef require_phrase_cluster(Document& document, const Extent& phrase) {
  std::uint32_t number = document.mentions.find_by_phrase(phrase);
  // A correction may name any word of a phrase as its head.
  for (std::uint32_t back = 1; number == invalid_mention && back <= document.mentions.get_size(); ++back) {
    const NounPhrases& own = document.mentions[document.mentions.get_end() - back].attributes.phrases;
    if (own.conjunct_count == 0 && own.first.contains(phrase.head_start()) && phrase.contains(own.first.head_start()))
      number = document.mentions.get_end() - back;
  }
  if (const ClusterRef known = document.require_cluster(number)) {
    document.mentions[number].attributes.is_referenced = true;
    return known;
  }
  if (const ClusterRef known = require_pronoun_cluster(document, phrase)) return known;
  const std::uint32_t key = text::hash_block(0, phrase.head_start(), 3);
  if (const ClusterRef known = document.find_by_key(key)) return known;
  const ClusterRef cluster = document.clusters.create_cluster();
  Mention mention = {phrase, cluster.id, MentionKind::description};
  mention.attributes.phrases = {phrase};
  mention.attributes.number = phrase.has(Extent::plural) ? Number::plural : Number::singular;
  mention.attributes.is_referenced = true;
  document.clusters[cluster.index].add_mention(mention, invalid_mention);
  document.set_key(key, cluster);
  document.report_mention(mention);
  return cluster;
}

/// A group is known by its members. `cluster` is the one that it has otherwise been found to be, if any.
inline ClusterRef require_group_cluster(Document& document, const Antecedents& conjuncts, ClusterRef cluster) {
  std::uint32_t members[max_conjuncts];
  std::uint32_t key = 0;
  bool are_persistent = true;
  for (std::size_t index = 0; index < conjuncts.size(); ++index) {
    const std::uint32_t number = document.mentions.find_by_phrase(conjuncts[index]);
    const ClusterRef known = document.require_cluster(number);
    const ClusterRef member = known ? known : require_phrase_cluster(document, conjuncts[index]);
    const Cluster* stored = document.clusters.find_cluster(member);
    are_persistent = are_persistent && stored != nullptr && stored->is_persistent();
    members[index] = member.id;
    key += text::hash_block(0, member.id, 0);
  }
  if (!cluster) cluster = document.find_by_key(key);
  if (document.clusters.find_cluster(cluster) == nullptr) cluster = document.clusters.create_cluster(cluster.id);
  Cluster& group = *document.clusters.find_cluster(cluster);
  for (std::size_t index = 0; !group.has_members && index < conjuncts.size(); ++index) {
    Mention member = {conjuncts[index], members[index], MentionKind::member};
    member.attributes.group = group.id;
    member.attributes.phrases.conjunct_count = static_cast<std::uint8_t>(conjuncts.size());
    document.report_mention(member);
  }
  group.has_members = true;
  if (are_persistent) document.set_key(key, cluster);
  return cluster;
}

/// The latest coordination with these conjuncts, or the latest pronoun that links to them.
inline ClusterRef find_recent_group(Document& document, const Antecedents& conjuncts) {
  for (std::uint32_t back = 1; back <= document.mentions.get_size(); ++back) {
    const std::uint32_t number = document.mentions.get_end() - back;
    MentionAttributes& mention = document.mentions[number].attributes;
    if (mention.phrases.conjunct_count != conjuncts.size() ||
        mention.phrases.first.head_start() != conjuncts[0].head_start())
      continue;
    mention.is_referenced = true;
    return document.require_cluster(number);
  }
  return {};
}

inline ClusterRef require_link_cluster(Document& document, const Antecedents& phrases) {
  if (phrases.size() < 2) return phrases.empty() ? ClusterRef{} : require_phrase_cluster(document, phrases[0]);
  return require_group_cluster(document, phrases, find_recent_group(document, phrases));
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
