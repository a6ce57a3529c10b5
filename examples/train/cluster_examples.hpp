// Runs the small model over labelled text, and turns each of its clustering decisions into a training example.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <stdexcept>
#include <vector>

#include "cluster_texts.hpp"
#include "learner.hpp"
#include "whom/resolve/tracker.hpp"

namespace train {

namespace clusters = whom::detail::clusters;
namespace coref = whom::detail::coref;

class ClusterExampleCollector final : clusters::DecisionObserver {
 public:
  explicit ClusterExampleCollector(const whom::Model& model) : resolver_(std::make_unique<whom::Resolver>(model)) {
    whom::detail::TrackerAccess::get_model(*tracker_).set_observer(this);
  }

  void add_examples(const ClusterText& labelled) {
    labelled_ = &labelled;
    first_heads_.clear();
    for (const MentionLabel& label : labelled.mentions) first_heads_.emplace(label.entity, label.head_start);
    if (whom::find_mentions(*resolver_, *tracker_, labelled.text, [](const whom::Mention&) {}) != whom::Status::ok)
      throw std::runtime_error("the resolver rejected a --clusters text");
    close_anaphor();
  }

  Examples mention_examples;
  Examples antecedent_examples;
  Examples speaker_examples;

 private:
  using Output = clusters::MentionOutput;

  void add_choice(const Examples::Rows& rows, std::size_t first_output, std::size_t output_count, std::size_t answer) {
    mention_examples.begin_choice(rows, labelled_->weight);
    for (std::size_t index = 0; index < output_count; ++index)
      mention_examples.add_option(first_output + index, index == answer);
  }

  void observe_phrase(const clusters::PhraseContext& context) override {
    const MentionLabel* label = labelled_->find_mention(context.head.extent.start);
    const Examples::Rows rows = clusters::MentionNetwork::select_rows<clusters::phrase_features>(context);
    const Coverage coverage = labelled_->coverage;
    const unsigned unlabelled_kind =
        coverage == Coverage::named_kinds ? static_cast<unsigned>(whom::EntityKind::thing) : 0;
    if (const unsigned kind = label != nullptr ? label->kind : unlabelled_kind; kind != 0)
      add_choice(rows, 0, Output::kind_count, kind - 1);
    if (label != nullptr || coverage == Coverage::complete)
      add_choice(rows, Output::first_mention, 2,
                 label != nullptr && first_heads_.at(label->entity) < label->head_start ? 1 : 0);
    if (label != nullptr && coverage != Coverage::partial && context.postmodifier != clusters::Postmodifier::none)
      add_choice(rows, Output::flat_span, 2, label->end > context.next_phrase.extent.start ? 1 : 0);
  }

  /// 0 for a mention with no label.
  unsigned find_entity(const whom::Mention& mention) const {
    const bool is_coordination =
        mention.kind != whom::MentionKind::pronoun && mention.attributes.phrases.conjunct_count > 0;
    const std::size_t min_end = is_coordination ? mention.extent.start + (mention.extent.length * 3U / 4) : 0;
    const MentionLabel* label = labelled_->find_mention(mention.extent.head_start(), min_end);
    return label != nullptr ? label->entity : 0;
  }

  /// The most frequent entity among the cluster's mentions in the history, where a noun counts more than a pronoun.
  unsigned find_majority_entity(const coref::Document& document, coref::ClusterRef cluster) const {
    constexpr unsigned noun_votes = 3;
    constexpr unsigned max_mention_count = 12;
    std::map<unsigned, unsigned> votes;
    const coref::Cluster* stored = document.clusters.find_cluster(cluster);
    if (stored != nullptr && !stored->antecedent.empty() && stored->antecedent.conjunct_count == 0) {
      if (const MentionLabel* label = labelled_->find_mention(stored->antecedent.first.head_start()))
        votes[label->entity] = 1;
    }
    const unsigned max_count = stored != nullptr ? std::min(stored->mention_count, max_mention_count) : 0;
    for (std::uint32_t back = 1, count = 0; back <= document.mentions.get_size() && count < max_count; ++back) {
      const std::uint32_t number = document.mentions.get_end() - back;
      if (document.find_cluster(number) != cluster) continue;
      ++count;
      if (const unsigned entity = find_entity(document.mentions[number]); entity != 0)
        votes[entity] += document.mentions[number].kind == whom::MentionKind::pronoun ? 1 : noun_votes;
    }
    const auto best = std::max_element(votes.begin(), votes.end(),
                                       [](const auto& left, const auto& right) { return left.second < right.second; });
    return best != votes.end() ? best->first : 0;
  }

  void close_anaphor() {
    if (is_anaphor_open_) antecedent_examples.set_fallback_option(0);
    is_anaphor_open_ = false;
  }

  void observe_anaphor(const coref::Document& document, std::uint32_t mention,
                       const clusters::AnaphorContext& context) override {
    close_anaphor();
    anaphor_entity_ = find_entity(document.mentions[mention]);
    const bool is_covered =
        labelled_->coverage == Coverage::complete ||
        (labelled_->coverage == Coverage::named_kinds && context.mention.kind != whom::EntityKind::thing);
    is_anaphor_open_ = anaphor_entity_ != 0 || is_covered;
    if (!is_anaphor_open_) return;
    antecedent_examples.begin_choice(clusters::AntecedentNetwork::select_rows<clusters::anaphor_features>(context),
                                     labelled_->weight);
    antecedent_examples.add_option(clusters::AntecedentOutput::none, false);
  }

  void observe_antecedent(const coref::Document& document, const clusters::AntecedentPair& pair) override {
    if (!is_anaphor_open_) return;
    const Examples::Rows rows = clusters::AntecedentNetwork::select_rows<clusters::pair_features>(pair);
    antecedent_examples.add_option(clusters::AntecedentOutput::candidate,
                                   anaphor_entity_ != 0 && find_candidate_entity(document, pair) == anaphor_entity_,
                                   {&rows, 1});
  }

  unsigned find_candidate_entity(const coref::Document& document, const clusters::AntecedentPair& pair) const {
    if (pair.mention.type != whom::MentionKind::pronoun &&
        !pair.mention.has_flag(clusters::MentionRecord::coordination)) {
      const MentionLabel* label = labelled_->find_mention(pair.mention.head_offset);
      return label != nullptr ? label->entity : 0;
    }
    return find_majority_entity(document, document.clusters.find_root(pair.mention.cluster));
  }

  /// The labelled speaker, or else the entity of the quotation's first I; for an addressee, that of its first you.
  unsigned find_participant(const coref::Document& document, const coref::PendingQuote& quote,
                            clusters::QuoteRole role) const {
    const bool is_speaker = role == clusters::QuoteRole::speaker;
    for (const QuoteLabel& label : labelled_->quotes) {
      if (is_speaker && !quote.is_nested && label.start <= quote.start + 3 && quote.start + 3 < label.end)
        return label.speaker;
    }
    for (std::uint32_t number = document.mentions.get_end() - document.mentions.get_size();
         number != document.mentions.get_end(); ++number) {
      const whom::Mention& mention = document.mentions[number];
      const bool is_inside =
          mention.extent.start > quote.start && (quote.is_open() || mention.extent.start < quote.end);
      if (is_inside && mention.attributes.pronoun == (is_speaker ? coref::PronounClass::i : coref::PronounClass::you))
        return find_entity(mention);
    }
    return 0;
  }

  void observe_speakers(const coref::Document& document, const coref::PendingQuote& quote,
                        const clusters::QuoteContext& context,
                        whom::Slice<const clusters::SpeakerCandidate> candidates) override {
    using Network = clusters::SpeakerNetwork;
    const unsigned entity = find_participant(document, quote, context.role);
    if (entity == 0 || candidates.empty()) return;
    speaker_examples.begin_choice(Network::select_rows<clusters::quote_features>(context), labelled_->weight);
    speaker_examples.add_option(clusters::get_speaker_output(context.role, false), false);
    for (const clusters::SpeakerCandidate& candidate : candidates) {
      const Examples::Rows rows =
          Network::select_rows<clusters::speaker_features>(clusters::SpeakerPair{context, candidate});
      // At an early decision, a speech tag after the quotation has a cluster with no mention yet.
      const bool is_tag_only = candidate.cluster->mention_count == 0 && document.mentions.contains(quote.speech_tag);
      const unsigned found = is_tag_only ? find_entity(document.mentions[quote.speech_tag])
                                         : find_majority_entity(document, candidate.ref);
      speaker_examples.add_option(clusters::get_speaker_output(context.role, true), found == entity, {&rows, 1});
    }
    speaker_examples.set_fallback_option(0);
  }

  std::unique_ptr<whom::Resolver> resolver_;
  std::unique_ptr<whom::SizedEntityTracker<whom::EntityTracker::default_capacity>> tracker_ =
      std::make_unique<whom::SizedEntityTracker<whom::EntityTracker::default_capacity>>();
  const ClusterText* labelled_ = nullptr;
  std::map<unsigned, std::size_t> first_heads_;  // By entity.
  unsigned anaphor_entity_ = 0;
  bool is_anaphor_open_ = false;
};

}  // namespace train
