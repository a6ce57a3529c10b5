// Collects the candidate antecedents of a noun, a name, I, you or we, and scores them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include "whom/models/feature/clusters/head_index.hpp"
#include "whom/models/feature/clusters/networks.hpp"
#include "whom/models/feature/clusters/stated_identity.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

/// The latest mentions of distinct clusters, the latest first.
template <std::size_t Capacity>
class RecentMentions {
 public:
  void reset() { size_ = 0; }
  Slice<const MentionRecord> get_mentions() const { return {mentions_, size_}; }

  void add_mention(const MentionRecord& mention) {
    std::size_t index = 0;
    while (index < size_ && mentions_[index].cluster != mention.cluster) ++index;
    if (index == size_) index = size_ < Capacity ? size_++ : Capacity - 1;
    for (; index > 0; --index) mentions_[index] = mentions_[index - 1];
    mentions_[0] = mention;
  }

 private:
  std::size_t size_ = 0;
  MentionRecord mentions_[Capacity];
};

inline constexpr coref::Cluster blank_cluster{};

/// What later mentions may be linked to.
struct MentionMemory {
  MentionRecords records;
  HeadIndex heads;
  RecentMentions<4> singular_participants;  ///< I and you outside quotations.
  RecentMentions<4> plural_participants;    ///< We.
  DocumentStyle style;

  void reset() {
    heads.reset();
    singular_participants.reset();
    plural_participants.reset();
    style = {};
  }

  void add_mention(const MentionRecord& mention) {
    if (mention.type != MentionKind::pronoun) {
      heads.add_mention(mention);
    } else if (mention.pronoun == PronounClass::we) {
      plural_participants.add_mention(mention);
    } else if (coref::is_participant(mention.pronoun) && mention.quote == 0) {
      singular_participants.add_mention(mention);
    }
  }
};

/// One decision.
class AntecedentScorer {
 public:
  /// `ranker_cluster` is that of the entity which the pronoun ranker takes the mention for, if any.
  AntecedentScorer(coref::Document& document, const MentionMemory& memory, std::uint32_t number,
                   ClusterRef ranker_cluster)
      : document_(document),
        memory_(memory),
        number_(number),
        anaphor_(memory.records[number]),
        ranker_cluster_(ranker_cluster) {}

  void score_antecedents(const ClusterNetworks& networks, coref::AntecedentScores& scores) {
    if (anaphor_.type == MentionKind::pronoun) {
      collect_pronoun_candidates();
    } else {
      collect_noun_candidates();
    }
    scores.none = coref::probability_scale;
    if (size_ == 0) return;
    if (is_stated_name() || is_name_of_unnamed_person())
      return scores.make_certain({{candidates_[0].cluster_id, candidates_[0].cluster_index}});
    const AnaphorContext context = {anaphor_, memory_.style, same_head_count_, is_repeated_};
    const AntecedentNetwork network(networks.antecedents);
    const AntecedentNetwork::Sum shared = network.sum_features<anaphor_features>(context);
    OptionScores options;
    options.add_score(network.compute_score(AntecedentNetwork::apply_relu(shared), AntecedentOutput::none));
    if (networks.observer != nullptr) networks.observer->observe_anaphor(document_, number_, context);
    for (const Candidate& candidate : Slice<const Candidate>(candidates_, size_)) {
      const AntecedentPair pair = describe_pair(candidate);
      if (networks.observer != nullptr) networks.observer->observe_antecedent(document_, pair);
      options.add_score(
          network.compute_score(AntecedentNetwork::apply_relu(network.sum_features<pair_features>(pair, shared)),
                                AntecedentOutput::candidate));
    }
    scores.none = options.visit_probabilities([&](std::size_t index, std::uint32_t probability) {
      // A wrong link between different words joins two entities, which costs more than a missing one.
      constexpr std::uint32_t min_recent_probability = coref::probability_scale * 55 / 100;
      if (candidates_[index].source == CandidateSource::recent && probability < min_recent_probability) return;
      scores.add_referent({{candidates_[index].cluster_id, candidates_[index].cluster_index}}, probability);
    });
  }

 private:
  /// It has no initialisers, since most decisions use few of them.
  struct Candidate {
    const MentionRecord* mention;
    std::uint32_t cluster_id;
    coref::ClusterIndex cluster_index;
    CandidateSource source;
    std::uint8_t rank;
  };

  const coref::Cluster& get_cluster(ClusterRef ref) const {
    const coref::Cluster* cluster = document_.clusters.find_cluster(ref);
    return cluster != nullptr ? *cluster : blank_cluster;
  }

  /// The corpora have too few of these to learn from.
  bool is_stated_name() const {
    const MentionRecord& named = *candidates_[0].mention;
    return candidates_[0].source == CandidateSource::naming && anaphor_.type == MentionKind::name &&
           named.number != Number::plural;
  }

  /// "A man came in. He sat. At last Mr. Hale spoke": a new name for the person of the latest pronoun, who has none.
  bool is_name_of_unnamed_person() const {
    const MentionRecord& pronoun = *candidates_[0].mention;
    const Gender gender = coref::get_gender(pronoun.pronoun);
    if (anaphor_.type != MentionKind::name || same_head_count_ > 0 || gender == Gender::unknown) return false;
    const coref::Cluster& cluster = get_cluster(pronoun.cluster);
    const bool precedes_verb =
        syntax::is_finite(document_.sentence->get_word(document_.mentions[number_].attributes.head_word + 1U).tag);
    return gender == coref::get_known_gender(anaphor_.gender) && precedes_verb && anaphor_.quote == 0 &&
           static_cast<std::uint16_t>(anaphor_.sentence - pronoun.sentence) == 1 && !cluster.has_name() &&
           cluster.antecedent.first.has(Extent::indefinite);
  }

  AntecedentPair describe_pair(const Candidate& candidate) const {
    const ClusterRef ref = {candidate.cluster_id, candidate.cluster_index};
    const MentionRecord& mention = *candidate.mention;
    const bool has_same_possessor =
        anaphor_.possessor && document_.clusters.find_root(mention.possessor) == anaphor_.possessor;
    return {anaphor_,
            mention,
            get_cluster(ref),
            get_cluster(anaphor_.possessor ? anaphor_.possessor : mention.possessor),
            candidate.source,
            candidate.rank,
            ref == ranker_cluster_,
            has_same_possessor};
  }

  /// "Ana's mother" and "Bo's mother"; or, within one sentence, "the old road" and "the new road".
  bool is_contrasted(const MentionRecord& mention) const {
    if (anaphor_.possessor && mention.possessor) {
      const coref::Cluster& own = get_cluster(anaphor_.possessor);
      const coref::Cluster& other = get_cluster(mention.possessor);
      if (&own != &other && own.has_name() && other.has_name()) return true;
    }
    return mention.sentence == anaphor_.sentence && mention.modifier_bits != 0 && anaphor_.modifier_bits != 0 &&
           (mention.modifier_bits & anaphor_.modifier_bits) == 0;
  }

  /// The I and you of a quotation join no other cluster before its speaker is decided.
  bool is_pending_participant(ClusterRef cluster) const {
    for (const coref::PendingQuote& quote : document_.quotes.get_pending()) {
      if (cluster == quote.first_person.cluster || cluster == quote.second_person.cluster) return true;
    }
    return false;
  }

  /// False if its cluster is already a candidate, or is the anaphor's possessor or subject.
  bool add_candidate(const MentionRecord& mention, CandidateSource source) {
    const ClusterRef cluster = document_.clusters.find_root(mention.cluster);
    if (!cluster || cluster == anaphor_.possessor || cluster == subject_ || size_ == OptionScores::max_candidates)
      return false;
    for (const Candidate& candidate : Slice<const Candidate>(candidates_, size_)) {
      if (candidate.cluster_id == cluster.id) return false;
    }
    if (mention.quote != 0 && is_pending_participant(cluster)) return false;
    const bool continues_source = size_ > 0 && candidates_[size_ - 1].source == source;
    candidates_[size_] = {&mention, cluster.id, cluster.index, source,
                          static_cast<std::uint8_t>(continues_source ? candidates_[size_ - 1].rank + 1 : 0)};
    ++size_;
    return true;
  }

  /// Adds up to `max_count` clusters from the `window` mentions before the anaphor.
  template <class IsCompatible>
  void add_recent_candidates(std::uint32_t window, std::size_t max_count, IsCompatible is_compatible) {
    // The head index has given the nouns with the same head.
    const std::uint32_t excluded_head = anaphor_.type != MentionKind::pronoun ? anaphor_.head_hash : 0;
    const std::uint32_t available = document_.mentions.get_size() - (document_.mentions.get_end() - number_);
    for (std::uint32_t back = 1; back <= window && back <= available && max_count > 0; ++back) {
      const MentionRecord& mention = memory_.records[number_ - back];
      if (is_compatible(mention) && mention.head_hash != excluded_head &&
          add_candidate(mention, CandidateSource::recent))
        --max_count;
    }
  }

  void collect_noun_candidates() {
    const coref::MentionAttributes& attributes = document_.mentions[number_].attributes;
    if (attributes.phrase_index != syntax::invalid_index) {
      const StatedIdentity stated = find_stated_identity(*document_.sentence, attributes.phrase_index);
      const std::uint32_t number = stated.phrase < attributes.phrase_index
                                       ? document_.find_phrase_mention(stated.phrase)
                                       : coref::invalid_mention;
      if (number != coref::invalid_mention) add_candidate(memory_.records[number], stated.source);
      if (find_nickname(*document_.sentence, document_.sentence->phrases[attributes.phrase_index]) !=
              syntax::invalid_index &&
          anaphor_.type == MentionKind::name) {
        size_ = 0;
        for (std::uint32_t inner = document_.first_mention; inner != number_; ++inner) {
          if (memory_.records[inner].word + 2 == anaphor_.word)
            add_candidate(memory_.records[inner], CandidateSource::naming);
        }
      }
    }
    const std::size_t stated_count = size_;
    // A phrase that seldom corefers is compared only with its latest use.
    constexpr unsigned low_anaphoricity = 5;
    const std::size_t max_same_heads = anaphor_.anaphoricity <= low_anaphoricity ? 1 : HeadIndex::max_entries_per_head;
    memory_.heads.visit_mentions(anaphor_.head_hash, [&](const MentionRecord& mention) {
      ++same_head_count_;
      is_repeated_ = is_repeated_ || (mention.modifier_bits == anaphor_.modifier_bits && mention.type == anaphor_.type);
      if (same_head_count_ <= max_same_heads && !is_contrasted(mention))
        add_candidate(mention, CandidateSource::same_head);
    });
    if (anaphor_.type == MentionKind::name && is_repeated_) {
      size_ = stated_count;  // The name matcher finds its cluster.
    } else if (!is_repeated_ || anaphor_.kind == EntityKind::person) {
      collect_other_heads();
    }
  }

  ClusterRef find_subject_cluster() const {
    const syntax::Sentence& sentence = *document_.sentence;
    const std::size_t verb = sentence.get_phrase(document_.mentions[number_].attributes.phrase_index).previous_verb;
    return verb != syntax::invalid_index
               ? document_.find_cluster(document_.find_phrase_mention(syntax::find_subject(sentence, verb)))
               : ClusterRef{};
  }

  bool is_conjunct() const {
    const std::size_t head = document_.mentions[number_].attributes.head_word;
    return anaphor_.role == syntax::Role::conjunct || document_.sentence->get_word(head + 1).tag == Tag::cc;
  }

  /// "The firm" for "Acme", or "Ana" for "a young chemist".
  void collect_other_heads() {
    constexpr unsigned min_anaphoricity = 7;
    constexpr unsigned min_thing_anaphoricity = 10;
    const bool is_person = anaphor_.kind == EntityKind::person;
    const bool is_thing = anaphor_.kind == EntityKind::thing;
    if (anaphor_.anaphoricity < (is_thing ? min_thing_anaphoricity : min_anaphoricity) &&
        !anaphor_.has_flag(MentionRecord::coordination))
      return;
    // "Ann and Bob" introduces two people: it does not name one who was described before.
    if (anaphor_.type == MentionKind::name && is_conjunct()) return;
    if (is_person && anaphor_.role == syntax::Role::object) subject_ = find_subject_cluster();
    const bool is_plural = anaphor_.number == Number::plural;
    add_recent_candidates(is_thing ? 12 : 24, is_person && !is_repeated_ ? 4 : 2, [&](const MentionRecord& mention) {
      const bool is_pronoun = mention.type == MentionKind::pronoun;
      const bool is_name = mention.type == MentionKind::name;
      const bool is_plural_pronoun = is_one_of(mention.pronoun, PronounClass::they, PronounClass::we);
      const bool fits_pronoun = all_of(is_person, is_plural_pronoun == is_plural, mention.pronoun != PronounClass::it);
      // An organization may have a plural name.
      const bool fits_number = any_of((mention.number == Number::plural) == is_plural,
                                      all_of(is_name, anaphor_.kind == EntityKind::organization));
      const bool is_open_name = all_of(is_name, any_of(!is_person, mention.category == syntax::Category::name),
                                       mention.gender < syntax::GenderCue::male_name);
      const bool fits_kind =
          all_of(mention.kind == anaphor_.kind, any_of(!is_thing, mention.category == anaphor_.category));
      return select_value(is_pronoun, fits_pronoun, all_of(fits_number, any_of(is_open_name, fits_kind)));
    });
  }

  void collect_pronoun_candidates() {
    if (!coref::is_participant(anaphor_.pronoun))
      return add_recent_candidates(32, 3, [&](const MentionRecord& mention) {
        return mention.pronoun == anaphor_.pronoun && get_cluster(mention.cluster).antecedent.empty();
      });
    if (anaphor_.pronoun == PronounClass::we) {
      for (const MentionRecord& mention : memory_.plural_participants.get_mentions())
        add_candidate(mention, CandidateSource::participant);
      return add_recent_candidates(12, 3, [](const MentionRecord& mention) {
        if (mention.kind == EntityKind::person) return mention.number == Number::plural;
        return mention.kind == EntityKind::organization || mention.type == MentionKind::name;
      });
    }
    const ClusterRef narrator = document_.clusters.find_root(document_.narrator.cluster);
    for (const MentionRecord& mention : memory_.singular_participants.get_mentions()) {
      add_candidate(mention, document_.clusters.find_root(mention.cluster) == narrator ? CandidateSource::narrator
                                                                                       : CandidateSource::participant);
    }
    add_recent_candidates(8, 2, [&](const MentionRecord& mention) {
      return mention.has_flag(MentionRecord::vocative) ||
             (mention.type == MentionKind::name && mention.kind == EntityKind::person && !narrator);
    });
  }

  coref::Document& document_;
  const MentionMemory& memory_;
  std::uint32_t number_;
  const MentionRecord& anaphor_;
  ClusterRef ranker_cluster_;
  ClusterRef subject_;  // Of the verb whose object the anaphor is, once `collect_other_heads` has found it.
  unsigned same_head_count_ = 0;
  bool is_repeated_ = false;
  std::size_t size_ = 0;
  Candidate candidates_[OptionScores::max_candidates];
};

}  // namespace detail::clusters
WHOM_END_NAMESPACE
