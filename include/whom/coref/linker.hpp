// Runs a model over each sentence: it detects mentions, scores and constrains their antecedents, and assigns clusters.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/default_value.hpp"
#include "whom/coref/constraints.hpp"
#include "whom/coref/link_phrases.hpp"
#include "whom/coref/linking_stage.hpp"
#include "whom/coref/name_assignment.hpp"
#include "whom/coref/speaker_attribution.hpp"
#include "whom/coref/turn_labels.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

class Linker : public LinkingStage {
 public:
  /// Borrows all three.
  Linker(MentionModel& model, Slice<ClusterSlot> slots, Slice<Mention> history)
      : LinkingStage(this), model_(&model), document_({}, slots, history) {}

  Document& get_document() { return document_; }
  const Document& get_document() const { return document_; }

  void reset() {
    document_.reset();
    model_->reset();
    turn_labels_.reset();
    next_mention_ = 0;
    link_ = {};
  }

  void begin_sentence(const syntax::Sentence& sentence) {
    document_.sentence = &sentence;
    document_.position.paragraph += sentence.words[0].has_mark(syntax::Word::starts_paragraph) ? 1 : 0;
    ++document_.position.sentence;
    document_.first_mention = document_.mentions.get_end();
    document_.turn_label = turn_labels_.find_label(sentence);
    const bool has_label = document_.turn_label.first != syntax::invalid_index;
    const bool starts_turn = has_label || sentence.words[0].has_mark(syntax::Word::starts_turn);
    if (starts_turn) document_.quotes.close_all();
    document_.quotes.read_sentence(sentence, document_.position, starts_turn || document_.turn.speaker);
    if (starts_turn) {
      if (!has_label) document_.turn = {document_.clusters.create_cluster(), document_.turn.speaker};
    } else if (!turn_labels_.is_transcript() && sentence.words[0].has_mark(syntax::Word::starts_paragraph)) {
      document_.turn = {};
    }
    model_->detect_mentions(document_);
    find_speech_tags(document_);
    get_corrections().begin_sentence(document_);
  }

  void score_link(std::size_t phrase, Link& link) {
    start_link(phrase, link);
    link_.is_scored = true;
    scores_.clear();
    const bool is_mention = link_.mention != invalid_mention;
    model_->score_antecedents(document_, {link_.mention, document_.sentence->phrases[phrase].head}, scores_);
    if (is_mention)
      apply_constraints(document_, document_.mentions[link_.mention],
                        is_personal(link.form) ? phrase : syntax::invalid_index, scores_);
    const bool is_corrected = is_mention && is_participant(link.form) && apply_corrections(link_.mention);
    const ScoredReferent best = is_participant(link.form) ? choose_noun_antecedent() : choose_pronoun_antecedent();
    link_.chosen = best.referent;
    link.antecedents.clear();
    if (best.probability > 0) get_link_phrases(document_, best.referent, link, link.antecedents);
    link_.chosen_head = link.antecedents.empty() ? UINT64_MAX : link.antecedents[0].head_start();
    link_.probability = best.probability > 0 ? best.probability : scores_.none;
    link.confidence = calibrate_confidence(link_.probability, document_.policy);
    if (is_mention)
      link_.chosen.cluster =
          defer_quoted_participant(document_, link_.mention, scores_, is_corrected, best.referent.cluster);
    link.source = is_corrected ? Source::taught : Source::ranked;
    if (is_corrected) link.confidence = 1;
  }

  bool get_candidate(const Link& link, std::size_t rank, Candidate& found) const {
    const float confidence_factor = link_.probability == 0 ? 1
                                                           : calibrate_confidence(link_.probability, document_.policy) /
                                                                 convert_to_float(link_.probability);
    const auto accept_candidate = [&](std::uint32_t probability) {
      found.probability = probability == link_.probability ? calibrate_confidence(probability, document_.policy)
                                                           : confidence_factor * convert_to_float(probability);
      return true;
    };
    bool has_listed_none = false;
    for (const ScoredReferent& item : scores_.get_items()) {
      if (!has_listed_none && scores_.none >= item.probability) {
        has_listed_none = true;
        if (rank-- == 0) return found.antecedents.clear(), accept_candidate(scores_.none);
      }
      get_link_phrases(document_, item.referent, link, found.antecedents);
      if (!found.antecedents.empty() && rank-- == 0) return accept_candidate(item.probability);
    }
    found.antecedents.clear();
    return !has_listed_none && rank == 0 && accept_candidate(scores_.none);
  }

  void identify_link(std::size_t phrase, Link& link) {
    if (!link_.is_started) start_link(phrase, link);
    const std::uint64_t head = link.antecedents.empty() ? UINT64_MAX : link.antecedents[0].head_start();
    link_.is_overruled = !link_.is_scored || (link.source != Source::ranked && head != link_.chosen_head);
    const bool keeps_choice = !link_.is_overruled && link_.chosen.cluster && !is_relative(link.form);
    link_.referent = {keeps_choice ? link_.chosen.cluster : require_link_cluster(document_, link.antecedents),
                      document_.mentions.store_phrases(link.antecedents)};
    link_.is_overruled = link_.is_overruled || link.source == Source::taught;
    link_.confidence = link.confidence;
    if (is_participant(link.form) && !link_.referent.cluster)
      link_.referent.cluster = document_.clusters.create_cluster();
    link.entity = is_participant(link.form) || !link.antecedents.empty() ? link_.referent.cluster.id : 0;
  }

  void accept_link() {
    if (link_.mention != invalid_mention) {
      Mention& mention = document_.mentions[link_.mention];
      mention.attributes.phrases = link_.referent.phrases;
      mention.confidence = link_.confidence;
      if (link_.is_overruled) {
        scores_.make_certain(link_.referent);
        scores_.distant = {};
        scores_.overruled =
            link_.is_scored && !link_.chosen.is_same_as(link_.referent) ? link_.chosen.cluster : ClusterRef{};
      }
      next_mention_ = link_.mention + 1;
      assign_cluster(link_.mention, link_.referent.cluster);
    }
    link_ = get_default<OpenLink>();
  }

  void end_sentence() {
    if (document_.sentence == nullptr) return;
    link_mentions_before(document_.sentence->words.size());
    attribute_speakers(document_, *model_, false, scores_);
    report_mentions();
    document_.report_progress();
    document_.position.first_word += static_cast<std::uint32_t>(document_.sentence->words.size());
    document_.sentence = nullptr;
  }

  void finish_document() {
    document_.quotes.close_all();
    attribute_speakers(document_, *model_, true, scores_);
    document_.report_progress();
  }

  KnownAs get_known_as() const {
    const Cluster* cluster = document_.clusters.find_cluster(link_.referent.cluster);
    if (cluster == nullptr) return {};
    const Title title = cluster->name.title;
    if (title == Title::none || title == Title::other) return {cluster->usual.get_phrase()};
    return {cluster->usual.get_phrase(), is_for_women(title) ? Gender::feminine : Gender::masculine};
  }

 private:
  /// The link that was last returned to the caller, who may still correct it.
  struct OpenLink {
    std::uint32_t mention = invalid_mention;  ///< A relative pronoun is none.
    Referent chosen;                          ///< By the model's scores, and with `chosen_head` and `probability`.
    std::uint64_t chosen_head = 0;
    std::uint32_t probability = 0;
    Referent referent;  ///< Of the final link.
    float confidence = 0;
    bool is_started = false;
    bool is_scored = false;
    bool is_overruled = false;
  };

  void start_link(std::size_t phrase, const Link& link) {
    const std::size_t word = document_.sentence->phrases[phrase].head;
    link_mentions_before(word);
    link_ = get_default<OpenLink>();
    link_.is_started = true;
    const bool is_next =
        next_mention_ != document_.mentions.get_end() && document_.mentions[next_mention_].attributes.head_word == word;
    if (is_next && !is_relative(link.form)) link_.mention = next_mention_;
  }

  ScoredReferent choose_pronoun_antecedent() const {
    const ScoredReferent best = scores_.get_best();
    const bool exceeds_none =
        best.probability > multiply_probabilities(scores_.none, document_.policy.pronoun_none_weight);
    return exceeds_none && best.probability >= document_.policy.min_link ? best : ScoredReferent{};
  }

  ScoredReferent choose_noun_antecedent() const {
    const ScoredReferent best = scores_.get_best();
    const bool exceeds_none = best.probability > multiply_probabilities(scores_.none, document_.policy.none_weight);
    return exceeds_none && best.probability >= document_.policy.min_noun_link ? best : ScoredReferent{};
  }

  void link_mentions_before(std::size_t word) {
    while (next_mention_ != document_.mentions.get_end() &&
           document_.mentions[next_mention_].attributes.head_word < word)
      link_mention(next_mention_++);
  }

  /// For any mention that gets no link of its own.
  void link_mention(std::uint32_t number) {
    Mention& mention = document_.mentions[number];
    scores_.clear();
    if (!mention.attributes.is_tentative) {
      model_->score_antecedents(document_, {number, mention.attributes.head_word}, scores_);
      apply_constraints(document_, mention, syntax::invalid_index, scores_);
      BindingFilter(document_, scores_).forbid_cluster(document_.find_possessor(number));
    }
    const bool is_corrected = apply_corrections(number);
    const ScoredReferent best = choose_noun_antecedent();
    ClusterRef cluster = best.referent.cluster;
    if (mention.kind == MentionKind::name) {
      NameAssignment assignment(document_, mention);
      cluster = is_corrected        ? assignment.assign_corrected_cluster(cluster)
                : is_label(mention) ? assign_label_cluster(assignment)
                                    : assignment.assign_cluster(scores_, best);
    } else if (mention.kind == MentionKind::pronoun) {
      mention.attributes.phrases = best.referent.phrases;
      if (best.probability > 0) mention.confidence = calibrate_confidence(best.probability, document_.policy);
      if (is_corrected) mention.confidence = 1;
      cluster = defer_quoted_participant(document_, number, scores_, is_corrected, cluster);
    } else if (mention.attributes.phrases.conjunct_count > 0) {
      cluster = assign_coordination_cluster(number, cluster);
    }
    mention.attributes.link_probability = static_cast<std::uint16_t>(scores_.get_probability({cluster}));
    assign_cluster(number, cluster);
  }

  /// "A pilot and author" may describe one person, who does not become a group.
  ClusterRef assign_coordination_cluster(std::uint32_t number, ClusterRef chosen) {
    MentionAttributes& attributes = document_.mentions[number].attributes;
    Antecedents conjuncts;
    document_.mentions.load_phrases(attributes.phrases, conjuncts);
    if (conjuncts.empty()) return chosen;
    const Cluster* antecedent = document_.clusters.find_cluster(chosen);
    if (antecedent != nullptr && antecedent->kind == EntityKind::person && antecedent->plural_lead < 0) {
      bool has_name = false;
      for (const Extent& conjunct : conjuncts) has_name = has_name || conjunct.has(Extent::named);
      if (!has_name) {
        attributes.number = Number::singular;
        return chosen;
      }
      chosen = {};
    }
    return require_group_cluster(document_, conjuncts, chosen ? chosen : document_.find_cluster(number));
  }

  bool is_label(const Mention& mention) const {
    return document_.turn_label.first != syntax::invalid_index &&
           mention.attributes.head_word == document_.turn_label.head;
  }

  /// A label means the same speaker each time, and another label another speaker, whatever the model says.
  ClusterRef assign_label_cluster(NameAssignment& assignment) {
    const std::uint32_t key = TurnLabels::hash_label(*document_.sentence, document_.turn_label);
    scores_.clear();
    const ClusterRef cluster = assignment.assign_label_cluster(document_.find_by_key(key));
    document_.set_key(key, cluster);
    return cluster;
  }

  /// Replaces the scores if a stored correction decides the mention's cluster, and returns whether one did.
  bool apply_corrections(std::uint32_t number) {
    const ClusterRef cluster = get_corrections().apply_corrections(document_, number);
    if (!cluster) {
      if (document_.mentions[number].kind == MentionKind::name) exclude_corrected_speaker(number);
      return false;
    }
    const ClusterRef chosen = scores_.get_best().referent.cluster;
    scores_.clear();
    scores_.make_certain({cluster});
    if (chosen != cluster) scores_.overruled = chosen;
    // An earlier word of the sentence may have given it the cluster of its name, which must not be merged with this.
    MentionAttributes& attributes = document_.mentions[number].attributes;
    const Cluster* earlier = document_.clusters.find_cluster(attributes.cluster);
    if (earlier != nullptr && earlier->is_indexed) attributes.cluster = {};
    attributes.is_referenced = true;
    return true;
  }

  /// A speech tag that a correction has overruled must not join the taught speaker through the quotation's "I".
  void exclude_corrected_speaker(std::uint32_t number) {
    for (const PendingQuote& quote : document_.quotes.get_pending()) {
      if (quote.is_corrected && quote.speech_tag == number)
        BindingFilter(document_, scores_).forbid_cluster(document_.clusters.find_root(quote.corrected_speaker));
    }
  }

  /// With no `cluster`, the mention starts its own.
  void assign_cluster(std::uint32_t number, ClusterRef cluster) {
    Mention& mention = document_.mentions[number];
    const ClusterRef earlier = document_.find_cluster(number);
    if (earlier && cluster && document_.can_merge_by_link(cluster, earlier))
      document_.merge_clusters(cluster, earlier, mention.extent);
    if (!cluster) cluster = earlier;
    if (cluster || mention.kind != MentionKind::pronoun || !mention.attributes.is_tentative) {
      cluster = document_.clusters.find_root(cluster);
      if (document_.clusters.find_exact(cluster) == nullptr) cluster = document_.clusters.create_cluster(cluster.id);
      document_.clusters[cluster.index].add_mention(mention, number);
      const ClusterRef distant = scores_.distant.referent.cluster;
      if (scores_.distant.probability >= document_.policy.min_merge && document_.can_merge_by_link(cluster, distant))
        cluster = document_.merge_clusters(cluster, distant, mention.extent);
      mention.attributes.cluster = cluster;
      record_participant(mention, cluster);
      get_corrections().record_mention(document_, number);
    }
    model_->record_mention(document_, number, scores_);
  }

  void record_participant(const Mention& mention, ClusterRef cluster) {
    const MentionAttributes& attributes = mention.attributes;
    Turn& turn = document_.turn;
    if (is_label(mention)) {
      if (document_.clusters.find_root(turn.speaker) != cluster) turn.previous_speaker = turn.speaker;
      turn.speaker = cluster;
    }
    const std::uint64_t offset = mention.extent.start;
    if (attributes.pronoun != PronounClass::i || turn.speaker || document_.quotes.find_enclosing(offset) != nullptr)
      return;
    Narrator& narrator = document_.narrator;
    const bool is_same = document_.clusters.find_root(narrator.cluster) == cluster;
    narrator = {cluster, offset, document_.position.paragraph, is_same ? narrator.run_length + 1 : 1};
  }

  void report_mentions() {
    for (std::uint32_t number = document_.first_mention; number != document_.mentions.get_end(); ++number) {
      Mention& mention = document_.mentions[number];
      mention.entity = document_.find_cluster(number).id;
      mention.attributes.paragraph = document_.position.paragraph;
      mention.attributes.is_label = mention.kind == MentionKind::name && is_label(mention);
      mention.attributes.is_quoted = document_.quotes.find_enclosing(mention.extent.start) != nullptr;
      if (mention.entity != 0) document_.report_mention(mention);
    }
    if (document_.observer != nullptr) document_.observer->eviction_count += document_.clusters.take_eviction_count();
  }

  MentionModel* model_;
  Document document_;
  TurnLabels turn_labels_;
  AntecedentScores scores_;
  OpenLink link_;
  std::uint32_t next_mention_ = 0;  // The first without a cluster.
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
