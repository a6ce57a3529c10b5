// All that is known of the document so far, which the linker writes and a model reads.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/agreement.hpp"
#include "whom/coref/aliases.hpp"
#include "whom/coref/mention_builder.hpp"
#include "whom/coref/name_matcher.hpp"
#include "whom/coref/nicknames.hpp"
#include "whom/coref/quote_tracker.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Storage for one cluster and its part of the name index. It needs no initial contents.
struct ClusterSlot {
  alignas(Cluster) unsigned char bytes[sizeof(Cluster) + sizeof(NameBucket) + sizeof(ClusterIndex)];
};

struct Document;

/// The caller's aliases, and where results go.
struct DocumentObserver {
  using MentionSink = void (*)(void* context, const Mention& mention);
  using QuoteSink = void (*)(void* context, const Quote& quote);

  const Aliases* aliases = nullptr;
  MentionSink mention_sink = nullptr;
  void* mention_context = nullptr;
  QuoteSink quote_sink = nullptr;
  void* quote_context = nullptr;
  /// Called once a sentence's mentions are final, and at the document's end, where `Document::sentence` is null.
  void (*progress_sink)(void* context, Document& document) = nullptr;
  void* progress_context = nullptr;
  std::size_t eviction_count = 0;
};

/// The turn of a transcript that is being read.
struct Turn {
  ClusterRef speaker;
  ClusterRef previous_speaker;  ///< The latest other one.
};

/// The latest "I" outside every quotation and turn.
struct Narrator {
  ClusterRef cluster;
  std::uint64_t offset = 0;
  std::uint32_t paragraph = 0;
  std::uint32_t run_length = 0;  ///< How many such pronouns in a row have had this cluster.

  /// Each "I" links to the one before, so over a book one wrong link would give all the rest to someone else.
  constexpr bool is_established() const { return run_length >= 64; }
};

/// The latest direct quotation that is inside no other.
struct Speech {
  std::uint64_t start = 0;
  std::uint32_t last_word = 0;
  std::uint32_t last_sentence = 0;
  std::uint32_t paragraph = 0;
  ClusterRef speaker;
  ClusterRef addressee;  ///< Its "you", or else the latest other speaker.
};

struct Document {
  Document(const syntax::Lexicon& model_lexicon, Slice<ClusterSlot> slots, Slice<Mention> history)
      : lexicon(model_lexicon), clusters(nullptr, 0), names(clusters, nullptr, nullptr, 0), mentions(history) {
    set_slots(slots);
  }
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;

  /// Splits the slots into dense arrays. Call `reset` next.
  void set_slots(Slice<ClusterSlot> slots) {
    auto* storage = static_cast<Cluster*>(static_cast<void*>(slots.data()));
    auto* buckets = static_cast<NameBucket*>(static_cast<void*>(storage + slots.size()));
    clusters = {storage, slots.size()};
    names = {clusters, buckets, static_cast<ClusterIndex*>(static_cast<void*>(buckets + slots.size())), slots.size()};
  }

  void reset() {
    clusters.reset();
    names.reset();
    mentions.reset();
    quotes.reset();
    position = {};
    turn = {};
    narrator = {};
    previous_speech = {};
    first_mention = 0;
    sentence = nullptr;
  }

  /// For `MentionModel::detect_mentions`, in the history's order. `invalid_mention` if the sentence has too many.
  std::uint32_t add_mention(const Mention& mention) {
    if (mentions.get_end() - first_mention == MentionHistory::max_sentence_mentions) return invalid_mention;
    if (mentions.is_full()) {
      const std::uint32_t oldest = mentions.get_end() - mentions.get_size();
      const ClusterRef own = mentions[oldest].attributes.cluster;
      const ClusterRef root = clusters.find_root(own);
      clusters.release_cluster(own, oldest);
      if (root != own) clusters.release_cluster(root, oldest);
      constexpr std::uint32_t prefetch_distance = 8;
      clusters.prefetch_cluster(mentions[oldest + prefetch_distance].attributes.cluster);
    }
    return mentions.add_mention(mention);
  }

  bool is_in_sentence(std::uint32_t number) const {
    return number - first_mention < mentions.get_end() - first_mention;
  }

  /// The mention of this sentence that a flat phrase is, or `invalid_mention`.
  std::uint32_t find_phrase_mention(std::size_t phrase) const {
    for (std::uint32_t number = first_mention; phrase < sentence->phrases.size() && number != mentions.get_end();
         ++number) {
      const MentionAttributes& mention = mentions[number].attributes;
      if (mention.phrases.conjunct_count != 0 && mentions[number].kind != MentionKind::pronoun) continue;
      if (mention.phrase_index == phrase || mention.head_word == sentence->phrases[phrase].head) return number;
    }
    return invalid_mention;
  }

  /// None for a mention that has not been assigned, or has left the history.
  ClusterRef find_cluster(std::uint32_t number) const {
    return mentions.contains(number) ? clusters.find_root(mentions[number].attributes.cluster) : ClusterRef{};
  }

  /// The cluster of "her" in "her sister" or of "Ann" in "Ann's old car". None for any other mention.
  ClusterRef find_possessor(std::uint32_t number) const {
    if (!mentions.contains(number) || !mentions.contains(number - 1)) return {};
    const Mention& mention = mentions[number];
    const Mention& previous = mentions[number - 1];
    const bool is_inside =
        previous.extent.start == mention.extent.start && previous.extent.end() <= mention.extent.head_start();
    const bool possesses = previous.kind == MentionKind::pronoun || previous.attributes.is_possessor;
    return is_inside && possesses && mention.kind == MentionKind::description ? find_cluster(number - 1) : ClusterRef{};
  }

  /// The same as `find_cluster`, but a noun phrase further on in the sentence gets its cluster now: that of its name,
  /// or a new one.
  ClusterRef require_cluster(std::uint32_t number) {
    if (!mentions.contains(number)) return {};
    Mention& mention = mentions[number];
    ClusterRef& cluster = mention.attributes.cluster;
    if (cluster || mention.kind == MentionKind::pronoun || !is_in_sentence(number)) return clusters.find_root(cluster);
    if (mention.kind == MentionKind::name) {
      const NameMatch match =
          names.find_by_name(apply_aliases(read_mention_name(*sentence, mention.attributes)), mention.extent.start);
      if (match.strength > MatchStrength::weak) return cluster = clusters.find_root(match.cluster);
    }
    cluster = clusters.create_cluster();
    Cluster& created = clusters[cluster.index];
    created.last_mention = number;
    created.gender = mention.attributes.gender;
    return cluster;
  }

  Name apply_aliases(const Name& name) const {
    return observer != nullptr && observer->aliases != nullptr ? with_alias(lexicon, *observer->aliases, name) : name;
  }

  void report_mention(const Mention& mention) const {
    if (observer != nullptr && observer->mention_sink != nullptr)
      observer->mention_sink(observer->mention_context, mention);
  }

  void report_progress() {
    if (observer != nullptr && observer->progress_sink != nullptr)
      observer->progress_sink(observer->progress_context, *this);
  }

  /// The cluster that was last given this key, which is any hash of a description or of a group's members.
  ClusterRef find_by_key(std::uint32_t key) const { return clusters.find_root(names.find_by_key(key | 1U)); }

  void set_key(std::uint32_t key, ClusterRef cluster) {
    ClusterRef holder = names.find_by_key(key | 1U);
    if (!holder) holder = clusters.create_cluster();
    Cluster& entry = clusters[holder.index];
    entry.name.full_hash = entry.name.last = key | 1U;
    entry.parent = cluster;
    ++entry.mention_count;
    names.index_cluster(holder.index);
  }

  /// Whether their pronouns, genders and names allow two clusters to be one.
  bool can_merge(ClusterRef one, ClusterRef other) const {
    const Cluster* first = clusters.find_cluster(one);
    const Cluster* second = clusters.find_cluster(other);
    if (first == nullptr || second == nullptr || first == second || !do_clusters_agree(*first, *second)) return false;
    if (first->is_distinct || second->is_distinct) return false;
    return !first->has_name() || !second->has_name() || match_name(*first, second->name) > MatchStrength::weak;
  }

  /// The same, on the evidence of one link, which is too little to join two clusters that are both well established.
  bool can_merge_by_link(ClusterRef one, ClusterRef other) const {
    constexpr std::uint32_t max_mention_count = 16;
    return can_merge(one, other) && (clusters.find_cluster(one)->mention_count <= max_mention_count ||
                                     clusters.find_cluster(other)->mention_count <= max_mention_count);
  }

  /// Returns the merged cluster: the one with a name, or else the earlier. `evidence` is the span that showed it.
  ClusterRef merge_clusters(ClusterRef one, ClusterRef other, const Extent& evidence) const {
    one = clusters.find_root(one);
    other = clusters.find_root(other);
    Cluster* first = clusters.find_exact(one);
    Cluster* second = clusters.find_exact(other);
    if (first == nullptr || second == nullptr || first == second) return first != nullptr ? one : other;
    const bool keeps_first = first->has_name() != second->has_name() ? first->has_name() : one.id < other.id;
    return keeps_first ? merge_into(one, other, evidence) : merge_into(other, one, evidence);
  }

  /// Both are distinct roots. Returns `kept`.
  ClusterRef merge_into(ClusterRef kept, ClusterRef other, const Extent& evidence) const {
    Cluster& merged = clusters[other.index];
    clusters[kept.index].add_cluster(merged);
    merged.parent = kept;
    if (merged.mention_count > 0) report_mention({evidence, kept.id, MentionKind::merge, 1, merged.id});
    return kept;
  }

  syntax::Lexicon lexicon;
  NicknameTable nicknames;
  ClusterStore clusters;
  NameMatcher names;
  MentionHistory mentions;
  QuoteTracker quotes;
  LinkingPolicy policy;
  DocumentObserver* observer = nullptr;
  const syntax::Sentence* sentence = nullptr;  ///< Null between sentences.
  SentencePosition position;
  std::uint32_t first_mention = 0;  ///< Of the sentence.
  WordSpan turn_label;  ///< In the sentence, with `first` of `invalid_index` for none. A model must make it a mention.
  Turn turn;
  Narrator narrator;
  Speech previous_speech;
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
