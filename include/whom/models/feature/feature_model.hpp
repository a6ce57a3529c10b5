// The small model's mentions, noun links and speakers. Its third-person pronouns are the ranker's.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention_model.hpp"
#include "whom/models/feature/clusters/antecedent_scorer.hpp"
#include "whom/models/feature/clusters/dialogue.hpp"
#include "whom/models/feature/clusters/mention_detector.hpp"
#include "whom/models/feature/state.hpp"
#include "whom/models/model.hpp"
#include "whom/nn/settings.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

using coref::ClusterRef;
using coref::PronounClass;

class FeatureModel : public coref::MentionModel {
 public:
  FeatureModel() : MentionModel(this), dialogue_(networks_, memory_.records) {}

  /// Borrows all three, and sets the document's policy. The ranker has observed each phrase by the time that its
  /// mention is scored.
  void attach_model(const Model& tables, const DiscourseState& state, coref::Document& document) {
    // A large model links without these sections, and `Model::load` has not checked them.
    const auto find_section = [&](std::string_view name) {
      return tables.is_large() ? nn::Bytes() : tables.section(name);
    };
    networks_.mentions = {find_section(models::section::mentions.weights).data()};
    networks_.antecedents = {find_section(models::section::antecedents.weights).data()};
    networks_.speakers = {find_section(models::section::speakers.weights).data()};
    const nn::Settings settings(find_section(models::section::linking));
    const auto get_thousandths = [&](const char* name, std::int32_t default_value) {
      return static_cast<std::uint32_t>(settings.get_value(name, default_value));
    };
    document.policy = coref::read_linking_policy(get_thousandths);
    state_ = &state;
    document_ = &document;
  }

  /// Borrowed. Null for none.
  void set_observer(clusters::DecisionObserver* observer) { networks_.observer = observer; }

  void reset() {
    for (SlotCluster& slot : slots_) slot = {};
    memory_.reset();
    dialogue_.reset();
  }

  void detect_mentions(coref::Document& document) {
    clusters::MentionDetector(networks_, document, memory_.records, memory_.style).detect_mentions();
    for (std::uint32_t number = document.first_mention; number != document.mentions.get_end(); ++number)
      memory_.heads.prefetch_head(memory_.records[number].head_hash);
    dialogue_.read_sentence(document);
  }

  void score_antecedents(coref::Document& document, coref::Anaphor anaphor, coref::AntecedentScores& scores) {
    if (anaphor.mention == coref::invalid_mention) return;
    clusters::MentionRecord& record = memory_.records[anaphor.mention];
    if (record.opening == syntax::Opening::possessed) record.possessor = find_possessor(document, anaphor.mention);
    if (score_by_role(document, anaphor.mention, scores)) return;
    const SlotCluster* slot = find_slot(document, anaphor.mention);
    const ClusterRef ranker_cluster = slot != nullptr && slot->entity_id == get_entity_id(*slot)
                                          ? document.clusters.find_root(slot->cluster)
                                          : ClusterRef{};
    if (networks_.are_loaded()) {
      clusters::AntecedentScorer(document, memory_, anaphor.mention, ranker_cluster)
          .score_antecedents(networks_, scores);
    } else {
      scores.make_certain({record.pronoun == PronounClass::i ? document.clusters.find_root(document.narrator.cluster)
                                                             : ranker_cluster});
    }
  }

  void record_mention(coref::Document& document, std::uint32_t number, const coref::AntecedentScores& /*scores*/) {
    coref::MentionAttributes& attributes = document.mentions[number].attributes;
    clusters::MentionRecord& record = memory_.records[number];
    record.cluster = attributes.cluster;
    if (SlotCluster* slot = find_slot(document, number)) *slot = {get_entity_id(*slot), record.cluster};
    // The name matcher has read the lexicon's kind, which is the same for every use of a name.
    attributes.kind = record.kind;
    coref::Cluster* cluster = document.clusters.find_exact(record.cluster);
    if (cluster == nullptr) return;
    if (cluster->kind == EntityKind::unknown) cluster->kind = record.kind;
    const bool is_unlinked = cluster->mention_count == 1 && record.type == MentionKind::pronoun &&
                             !coref::is_participant(record.pronoun) && cluster->antecedent.empty() &&
                             attributes.phrases.empty();
    if (is_unlinked && networks_.are_loaded()) merge_unlinked_pronoun(document, number);
    memory_.add_mention(record);
  }

  void score_speakers(coref::Document& document, const coref::PendingQuote& quote, coref::AntecedentScores& scores) {
    dialogue_.score_speakers(document, quote, scores);
  }
  void record_speaker(const coref::PendingQuote& quote, ClusterRef speaker) {
    dialogue_.record_speaker(*document_, quote, speaker);
  }

 private:
  /// The cluster behind one of the ranker's slots, while that holds the same entity.
  struct SlotCluster {
    std::uint32_t entity_id = 0;
    ClusterRef cluster;
  };

  static constexpr bool is_second_person(const clusters::MentionRecord& mention) {
    return mention.pronoun == PronounClass::you ||
           (mention.has_flag(clusters::MentionRecord::vocative) && mention.type == MentionKind::description);
  }

  static ClusterRef find_possessor(const coref::Document& document, std::uint32_t number) {
    const std::size_t phrase = document.mentions[number].attributes.phrase_index;
    return phrase != syntax::invalid_index ? document.find_cluster(document.find_phrase_mention(phrase - 1))
                                           : ClusterRef{};
  }

  /// I and you in a quotation or in a labelled turn mean its speaker and its addressee. False for any other mention.
  bool score_by_role(coref::Document& document, std::uint32_t number, coref::AntecedentScores& scores) {
    const clusters::MentionRecord& record = memory_.records[number];
    if (record.pronoun != PronounClass::i && !is_second_person(record)) return false;
    if (coref::PendingQuote* quote = document.quotes.find_enclosing(document.mentions[number].extent.start)) {
      dialogue_.score_participant(document, *quote, record, scores);
      return true;
    }
    if (record.pronoun == PronounClass::i) return static_cast<bool>(document.turn.speaker);  // The constraints link it.
    ClusterRef addressee = document.turn.previous_speaker;
    for (std::uint32_t earlier = document.first_mention; earlier != number; ++earlier) {
      if (memory_.records[earlier].has_flag(clusters::MentionRecord::vocative))
        addressee = memory_.records[earlier].cluster;
    }
    scores.make_certain({document.clusters.find_root(addressee)});
    return static_cast<bool>(addressee);
  }

  /// A "they" for which the ranker found no noun phrase may still continue an earlier one that has none either.
  void merge_unlinked_pronoun(coref::Document& document, std::uint32_t number) {
    clusters::MentionRecord& record = memory_.records[number];
    coref::AntecedentScores scores;
    clusters::AntecedentScorer(document, memory_, number, {}).score_antecedents(networks_, scores);
    const coref::ScoredReferent best = scores.get_best();
    if (best.probability > scores.none && document.can_merge(best.referent.cluster, record.cluster))
      record.cluster = document.merge_clusters(best.referent.cluster, record.cluster, document.mentions[number].extent);
  }

  std::uint32_t get_entity_id(const SlotCluster& slot) const {
    return state_->entities[static_cast<Slot>(&slot - slots_)].id;
  }

  SlotCluster* find_slot(const coref::Document& document, std::uint32_t number) {
    const Mention& mention = document.mentions[number];
    const Slot slot =
        mention.kind != MentionKind::pronoun ? state_->get_phrase_entity(mention.attributes.phrase_index) : no_slot;
    return slot != no_slot ? slots_ + slot : nullptr;
  }

  const DiscourseState* state_ = nullptr;
  coref::Document* document_ = nullptr;
  clusters::ClusterNetworks networks_;
  clusters::MentionMemory memory_;
  clusters::Dialogue dialogue_;
  SlotCluster slots_[EntityTable::max_entities];
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
