// Chooses the cluster of a name, from the names so far and from the model's scores.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// A first name with a surname names a person best, and a title is better than nothing.
constexpr std::uint8_t compute_fullness(const Name& name) {
  if (name.is_office || name.is_lone_word() || name.is_first_word_ambiguous) return 1;
  if (name.is_one_word()) return 3;
  return name.first_is_initial ? 8 : 32;
}

class NameAssignment {
 public:
  NameAssignment(Document& document, Mention& mention)
      : document_(document),
        mention_(mention),
        written_(read_mention_name(*document.sentence, mention.attributes)),
        name_(document.apply_aliases(written_)) {}

  /// `antecedent` is what the model's scores alone would choose, with a probability of 0 for nothing.
  ClusterRef assign_cluster(const AntecedentScores& scores, const ScoredReferent& antecedent) {
    const NameMatch match = document_.names.find_by_name(name_, mention_.extent.start, &scores);
    const ClusterRef holder =
        is_accepted(match, scores, antecedent) ? reuse_name(match.cluster, antecedent) : add_name(antecedent);
    record_name(holder);
    merge_nicknames(holder, scores);
    return document_.clusters.find_root(holder);
  }

  /// For a mention that a correction puts in `target`. Later uses of the name follow, unless another cluster has it.
  ClusterRef assign_corrected_cluster(ClusterRef target) {
    ClusterStore& clusters = document_.clusters;
    const NameMatch match = document_.names.find_by_name(name_, mention_.extent.start);
    ClusterRef holder = match.cluster;
    if (clusters.find_root(holder) != target) {
      mention_.attributes.spelling = written_.spelling;
      if (match.strength > MatchStrength::weak) return target;
      holder = clusters[target.index].is_indexed ? clusters.create_cluster() : target;
      clusters[holder.index].name = name_;
      if (holder != target) clusters[holder.index].parent = target;
    }
    return record_name(holder);
  }

  /// For a turn's label. `known` is the cluster of its earlier uses, if any.
  ClusterRef assign_label_cluster(ClusterRef known) {
    const ClusterRef named =
        document_.clusters.find_root(document_.names.find_by_name(name_, mention_.extent.start).cluster);
    const Cluster* namesake = document_.clusters.find_cluster(named);
    if (document_.clusters.find_cluster(known) == nullptr)
      known = namesake != nullptr && !namesake->has_label ? named : document_.clusters.create_cluster(known.id);
    Cluster& cluster = document_.clusters[known.index];
    if (!cluster.is_indexed) cluster.name = name_;
    cluster.has_label = true;
    return record_name(known);
  }

 private:
  /// A wrong guess must not join two people for a whole book.
  static constexpr std::uint8_t max_provisional_uses = 5;

  ClusterRef record_name(ClusterRef holder) {
    Cluster& named = document_.clusters[holder.index];
    update_name(named, name_);
    if (named.parent && named.mention_count < UINT32_MAX) ++named.mention_count;
    document_.names.index_cluster(holder.index);
    describe_mention(holder);
    return document_.clusters.find_root(holder);
  }

  /// The model may overrule a weak fit or an office, since "the Bank" and "the Mayor" change their meanings.
  bool is_accepted(const NameMatch& match, const AntecedentScores& scores, const ScoredReferent& antecedent) const {
    if (!match.cluster) return false;
    const ClusterRef root = document_.clusters.find_root(match.cluster);
    const Cluster* cluster = document_.clusters.find_exact(root);
    // "Captain Hale" may be "the Captain", unless that is known to be Captain Oakes.
    if (document_.clusters[match.cluster.index].name.is_office && !name_.is_office && cluster != nullptr &&
        cluster->has_name())
      return false;
    if (match.strength != MatchStrength::weak && !name_.is_office) return true;
    if (antecedent.probability >= probability_scale / 2)
      return antecedent.referent.cluster == root || !can_rename(antecedent);
    return match.strength != MatchStrength::weak || scores.get_probability({root}) >= document_.policy.min_weak_name;
  }

  /// Whether the name may be given to a cluster whose own it does not fit: "the DPRK" for "North Korea".
  bool can_rename(const ScoredReferent& antecedent) const {
    const Cluster* cluster = document_.clusters.find_cluster(antecedent.referent.cluster);
    if (cluster == nullptr || cluster->is_distinct) return false;
    if (!cluster->has_name() || name_.is_office) return true;
    if (antecedent.probability < document_.policy.min_second_name || is_different_person(*cluster, name_)) return false;
    // Probabilities are summed over a cluster's mentions, so a large cluster scores highly for any new name.
    constexpr std::uint32_t max_mention_count = 128;
    if (cluster->kind == EntityKind::person && cluster->mention_count > max_mention_count) return is_stated(antecedent);
    const Name& known = cluster->name;
    const bool are_full_names =
        known.may_be_personal() && name_.may_be_personal() && !known.is_one_word() && !name_.is_one_word();
    return !are_full_names || antecedent.probability >= document_.policy.min_stated_name;
  }

  /// Only its own sentence can make a second name permanent: "Elena Voss, also known as Sparrow".
  bool is_stated(const ScoredReferent& antecedent) const {
    const Extent& phrase = antecedent.referent.phrases.first;
    return antecedent.probability >= document_.policy.min_stated_name && phrase.has(Extent::named) &&
           phrase.start >= document_.sentence->words[0].extent.start &&
           document_.quotes.find_enclosing(mention_.extent.start) == nullptr;
  }

  ClusterRef reuse_name(ClusterRef holder, const ScoredReferent& antecedent) {
    Cluster& named = document_.clusters[holder.index];
    const bool is_expired = named.provisional_use_count > 0 && --named.provisional_use_count == 0;
    if (named.parent && (is_expired || document_.clusters.find_cluster(holder) == nullptr)) {
      named.parent = {};
      named.provisional_use_count = 0;
    }
    const ClusterRef other = antecedent.referent.cluster;
    if (antecedent.probability >= document_.policy.min_merge && document_.can_merge_by_link(holder, other))
      document_.merge_clusters(holder, other, mention_.extent);
    return holder;
  }

  /// "Bob" needs little of the model's probability to join Robert, since the table of nicknames is evidence too.
  void merge_nicknames(ClusterRef holder, const AntecedentScores& scores) {
    ClusterStore& clusters = document_.clusters;
    Cluster& named = clusters[holder.index];
    const ClusterRef own = clusters.find_root(holder);
    for (const ScoredReferent& item : scores.get_items()) {
      if (item.probability < document_.policy.min_nickname) break;
      const ClusterRef candidate = clusters.find_root(item.referent.cluster);
      const Cluster* other = clusters.find_exact(candidate);
      if (other == nullptr || other == &named || other->is_distinct || named.is_distinct) continue;
      const bool is_nickname = document_.nicknames.is_nickname_of(named.name, other->name);
      if (is_nickname && candidate == own) named.provisional_use_count = 0;
      if (named.parent || !do_clusters_agree(named, *other) || is_named_in_sentence(candidate)) continue;
      if (is_nickname) {
        document_.merge_into(candidate, own, mention_.extent);
      } else if (document_.nicknames.is_nickname_of(other->name, named.name)) {
        document_.merge_into(own, candidate, mention_.extent);
      }
    }
  }

  /// "Robert thanked Bob" is about two people.
  bool is_named_in_sentence(ClusterRef root) const {
    for (std::uint32_t number = document_.first_mention; number != document_.mentions.get_end(); ++number) {
      if (document_.mentions[number].kind == MentionKind::name && document_.find_cluster(number) == root) return true;
    }
    return false;
  }

  ClusterRef add_name(const ScoredReferent& antecedent) {
    ClusterStore& clusters = document_.clusters;
    const ClusterRef target = can_rename(antecedent) ? clusters.find_root(antecedent.referent.cluster) : ClusterRef{};
    // A pronoun before it may have given it a cluster already.
    const ClusterRef own = target ? target : clusters.find_root(mention_.attributes.cluster);
    if (Cluster* cluster = clusters.find_exact(own);
        cluster != nullptr && (!cluster->is_indexed || (cluster->name.is_office && !name_.is_office))) {
      cluster->name = name_;
      return own;
    }
    const ClusterRef holder = clusters.create_cluster();
    Cluster& named = clusters[holder.index];
    named.name = name_;
    if (const Cluster* cluster = clusters.find_exact(target)) {
      named.parent = target;
      if (cluster->has_name() && !name_.is_office && !is_stated(antecedent))
        named.provisional_use_count = max_provisional_uses;
    }
    return holder;
  }

  /// An entity goes by neither an alias, nor an office, nor a title alone.
  void describe_mention(ClusterRef holder) {
    MentionAttributes& attributes = mention_.attributes;
    const syntax::Phrase& phrase = document_.sentence->get_phrase(attributes.phrase_index);
    const bool is_own_name = !phrase.has_flag(syntax::Phrase::bare_title) && name_.full_hash == written_.full_hash &&
                             !(name_.is_office && document_.clusters[holder.index].parent);
    attributes.spelling = written_.spelling;
    attributes.fullness = is_own_name ? compute_fullness(written_) : 0;
    attributes.gender = written_.gender;
    if (!is_own_name || name_.is_office) return;
    Cluster& named = document_.clusters[holder.index];
    const bool is_flat_phrase = attributes.phrase_index != syntax::invalid_index;
    const bool has_stray_words =
        is_flat_phrase && !is_bare_name(*document_.sentence, phrase, written_) && named.name.may_be_personal();
    if (!has_stray_words || !named.usual.is_known())
      named.usual.record_use(written_, is_flat_phrase ? make_name_extent(phrase) : attributes.phrases.first,
                             is_short_name(holder.index), has_stray_words);
  }

  /// One word of a person's full name, where the text calls them by no other, and no one else bears it.
  bool is_short_name(ClusterIndex index) const {
    const Cluster& named = document_.clusters[index];
    if (!written_.is_lone_word() || written_.in_capitals || named.name.is_one_word() || !named.name.may_be_personal())
      return false;
    const bool has_other = written_.last == named.name.last ? named.called_by_first : named.called_by_last;
    return !has_other && !named.called_by_title && !is_for_women(named.name.title) &&
           !document_.names.is_word_shared(written_.last, index);
  }

  Document& document_;
  Mention& mention_;
  Name written_;
  Name name_;  // After the caller's aliases.
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
