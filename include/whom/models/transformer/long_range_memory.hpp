// The keys of earlier mentions, against which the long-range pointer scores a query.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"
#include "whom/models/transformer/prediction.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

/// The probability that a mention belongs to its cluster, as far as a noun that points at it inherits that. Equal
/// descriptions link to each other with near certainty, so one doubtful link of "the whale" to a named person would
/// otherwise give that person every later whale.
inline std::uint32_t get_membership(const coref::Document& document, std::uint32_t number) {
  const Mention& mention = document.mentions[number];
  const std::uint32_t probability = mention.attributes.link_probability;
  if (mention.kind != MentionKind::description || probability == 0 || probability > probability_scale)
    return probability_scale;
  const coref::Cluster* cluster = document.clusters.find_cluster(mention.attributes.cluster);
  const bool is_named_person = cluster != nullptr && cluster->has_name() && cluster->kind == EntityKind::person;
  return is_named_person ? probability : probability_scale;
}

/// It has a key for each mention in the history, and keeps some of the main clusters' for the rest of the document.
class LongRangeMemory {
 public:
  static constexpr std::size_t recent_capacity = 1024;

  explicit LongRangeMemory(const models::TransformerTables& tables) : tables_(&tables) {}

  void reset() { recent_count_ = archive_count_ = 0; }

  /// Keys come in the order of the text, for mentions that have their clusters.
  void add_key(const coref::Document& document, const LongRangeKey& key, std::uint64_t token, std::uint32_t mention) {
    Entry& entry = recent_[recent_count_ % recent_capacity];
    if (recent_count_++ >= recent_capacity) archive_entry(document, entry);
    const Mention& source = document.mentions[mention];
    entry = {key,
             token,
             mention,
             source.attributes.cluster.id,
             source.attributes.cluster.index,
             static_cast<std::uint16_t>(get_membership(document, mention)),
             source.kind == MentionKind::pronoun || source.attributes.phrases.first.has(Extent::possessed)};
  }

  struct Anaphor {
    coref::ClusterRef possessor;
    bool is_noun = false;
  };

  /// Scores the mentions before the token's window. The pointer cannot tell whose sister "her sister" was, so a mention
  /// with another possessor than the anaphor's loses odds.
  template <class Scores>
  void score_clusters(const coref::Document& document, const TokenPrediction& prediction, std::uint64_t token,
                      Anaphor anaphor, Scores& distant) {
    std::uint32_t unlinked = 0;
    const auto add_match = [&](const Entry& entry, std::uint32_t probability) {
      const coref::ClusterRef other = anaphor.possessor ? document.find_possessor(entry.mention) : coref::ClusterRef{};
      if (other && other != anaphor.possessor)
        probability = coref::multiply_probabilities(probability, tables_->possessor_penalty);
      const bool is_in_history = document.mentions.contains(entry.mention);
      const std::uint32_t membership = !anaphor.is_noun ? probability_scale
                                       : is_in_history  ? get_membership(document, entry.mention)
                                                        : entry.membership;
      const std::uint32_t kept = coref::multiply_probabilities(probability, membership);
      unlinked += probability - kept;
      distant.add_referent({document.clusters.find_root(entry.get_cluster()),
                            is_in_history ? document.mentions[entry.mention].attributes.phrases : coref::NounPhrases{}},
                           kept);
    };
    distant.none = visit_matches(prediction.query, token, add_offset(token, prediction.window_start), add_match);
    distant.none += unlinked;
  }

 private:
  /// Calls `visit(entry, probability)` for the keys before the token `end`, and returns the probability of none.
  template <class Visit>
  std::uint32_t visit_matches(const LongRangeQuery& query, std::uint64_t token, std::uint64_t end, Visit visit) {
    constexpr std::int32_t min_probability = probability_scale / 1024;
    const models::PointerHead& head = tables_->long_range;
    const std::size_t recent_count =
        recent_count_ < recent_capacity ? static_cast<std::size_t>(recent_count_) : recent_capacity;
    const std::size_t count = recent_count + archive_count_;
    const auto get_entry = [&](std::size_t index) -> const Entry& {
      return index < recent_count ? recent_[index] : archive_[index - recent_count];
    };
    for (std::size_t index = 0; index < count; ++index) {
      const Entry& entry = get_entry(index);
      scores_[index] = masked_score;
      if (entry.token >= end) continue;
      const auto distance =
          static_cast<std::int32_t>(token - entry.token < INT32_MAX ? token - entry.token : INT32_MAX);
      const std::int32_t biases = query.by_distance[head.find_bucket(distance)] + entry.key.prior +
                                  (entry.key.word_hash == query.word_hash ? query.same_word : 0);
      scores_[index] = score_vectors(head, query.vector, entry.key.vector) + convert_to_score(biases);
    }
    scores_[count] = convert_to_score(query.none);
    apply_softmax({scores_, count + 1}, tables_->logit_scale);
    for (std::size_t index = 0; index < count; ++index) {
      if (scores_[index] >= min_probability) visit(get_entry(index), static_cast<std::uint32_t>(scores_[index]));
    }
    return static_cast<std::uint32_t>(scores_[count]);
  }

  static constexpr std::size_t archive_capacity = 256;

  struct Entry {
    LongRangeKey key;
    std::uint64_t token;
    std::uint32_t mention;
    std::uint32_t cluster_id;
    coref::ClusterIndex cluster_index;
    std::uint16_t membership;
    bool is_relative_to_context;  ///< "She" or "her sister", which a later chapter may say of anyone.

    coref::ClusterRef get_cluster() const { return {cluster_id, cluster_index}; }
  };

  /// One key is kept for each word by which a persistent cluster is called. The oldest is evicted.
  void archive_entry(const coref::Document& document, const Entry& entry) {
    const coref::ClusterRef root = document.clusters.find_root(entry.get_cluster());
    const coref::Cluster* cluster = document.clusters.find_exact(root);
    if (entry.is_relative_to_context || cluster == nullptr || cluster->mention_count < 2 || !cluster->is_persistent())
      return;
    std::size_t chosen = archive_count_ < archive_capacity ? archive_count_ : 0;
    for (std::size_t index = 0; index < archive_count_; ++index) {
      const Entry& other = archive_[index];
      if (other.key.word_hash == entry.key.word_hash && document.clusters.find_root(other.get_cluster()) == root) {
        chosen = index;
        break;
      }
      if (archive_count_ == archive_capacity && other.token < archive_[chosen].token) chosen = index;
    }
    archive_count_ += chosen == archive_count_ ? 1 : 0;
    archive_[chosen] = entry;
    archive_[chosen].cluster_id = root.id;
    archive_[chosen].cluster_index = root.index;
  }

  const models::TransformerTables* tables_;
  std::uint64_t recent_count_ = 0;
  std::size_t archive_count_ = 0;
  Entry recent_[recent_capacity];
  Entry archive_[archive_capacity];
  std::int32_t scores_[recent_capacity + archive_capacity + 1];
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
