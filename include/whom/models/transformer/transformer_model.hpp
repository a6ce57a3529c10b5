// The large model: it follows the encoder's pointers to mentions, and sums their probabilities by cluster.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention_model.hpp"
#include "whom/models/transformer/long_range_memory.hpp"
#include "whom/models/transformer/mention_detector.hpp"
#include "whom/models/transformer/relative_attachment.hpp"
#include "whom/models/transformer/speaker_scorer.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

using coref::Referent;

class TransformerModel : public coref::MentionModel {
 public:
  /// Of the history that it must be used with.
  static constexpr std::size_t history_capacity = 1024;

  TransformerModel(const Model& model, const models::TransformerTables& tables, const ReadAhead& predictions)
      : MentionModel(this), model_(&model), tables_(&tables), predictions_(&predictions), memory_(tables) {}

  void reset() {
    tokens_.reset();
    memory_.reset();
    speakers_.reset();
  }

  void detect_mentions(Document& document) {
    first_token_ = tokens_.get_end();
    MentionDetector(*tables_, *predictions_, document, tokens_).detect_mentions();
    for (std::uint32_t number = document.first_mention; number != document.mentions.get_end(); ++number)
      get_record(number) = {};
    if (tables_->speaker.exists()) speakers_.record_marks(document, first_token_, *predictions_, memory_);
  }

  void score_antecedents(Document& document, coref::Anaphor anaphor, AntecedentScores& scores) {
    const bool is_mention = anaphor.mention != coref::invalid_mention;
    const std::uint64_t token = first_token_ + (is_mention ? MentionDetector::find_query_word(
                                                                 *document.sentence, document.mentions[anaphor.mention])
                                                           : anaphor.word);
    const TokenPrediction& prediction = predictions_->get_prediction(token);
    const std::uint32_t headed = tokens_.find_mention(token);
    // A demonstrative "that" is scored as a mention, and its link has no antecedent.
    const bool is_demonstrative = !is_mention && document.mentions.contains(headed) &&
                                  document.mentions[headed].attributes.head_word == anaphor.word;
    if (!prediction.has_query || is_demonstrative) return scores.make_certain({});
    if (!is_mention) return score_relative(document, anaphor.word, scores);
    const Mention& mention = document.mentions[anaphor.mention];
    const bool is_pronoun = mention.attributes.pronoun != coref::PronounClass::none;
    scores.none = prediction.pointer.none;
    for (const Target& target : prediction.pointer.get_targets()) {
      if (is_pronoun || target.offset < 0)
        add_token(document, add_offset(token, target.offset), target.probability, is_pronoun, scores);
    }
    // The corpora leave "itself" unmarked in "the bomb itself".
    const Slice<const Target> targets = prediction.pointer.get_targets();
    if (is_reflexive(document.sentence->words[anaphor.word].get_form()) && !targets.empty() &&
        targets[0].offset == -1) {
      scores.none = 0;
      add_token(document, token - 1, prediction.pointer.none, true, scores);
    }
    add_distant(document, token, anaphor.mention, scores);
    if (!is_pronoun) scores.none += prediction.pointer.split;
    if (mention.attributes.pronoun == coref::PronounClass::they)
      add_latest_pair(document, anaphor.mention,
                      multiply_probabilities(prediction.pointer.split, tables_->split_weight), scores);
    if (is_pronoun && add_offset(token, prediction.window_start) == 0) discount_unseen_antecedents(scores);
    if (is_pronoun) follow_correction(token, get_record(anaphor.mention), scores);
  }

  void record_mention(Document& document, std::uint32_t number, const AntecedentScores& scores) {
    const Mention& mention = document.mentions[number];
    MentionRecord& record = get_record(number);
    if (scores.overruled) record.overruled = scores.overruled;
    if (mention.kind == MentionKind::pronoun) {
      for (const ScoredReferent& item : scores.get_items())
        record.referents.add_referent(item.referent, item.probability);
      record.is_linked = mention.attributes.cluster == document.clusters.find_root(scores.get_best().referent.cluster);
    }
    const std::uint64_t token = first_token_ + MentionDetector::find_query_word(*document.sentence, mention);
    const TokenPrediction& prediction = predictions_->get_prediction(token);
    if (prediction.has_key && mention.attributes.cluster && !mention.attributes.is_tentative)
      memory_.add_key(document, prediction.key, token, number);
  }

  void score_speakers(Document& document, const coref::PendingQuote& quote, AntecedentScores& scores) {
    speakers_.score_speakers(document, quote, tokens_, scores);
  }
  void record_speaker(const coref::PendingQuote& quote, ClusterRef speaker) {
    speakers_.record_speaker(quote, speaker);
  }

 private:
  struct MentionRecord {
    coref::Distribution<5> referents;  ///< Of a pronoun. A pointer at it inherits them all.
    /// The encoder's choice for a pronoun, if a correction of it or of an earlier one overruled that.
    ClusterRef overruled;
    bool is_linked = false;
  };

  MentionRecord& get_record(std::uint32_t mention) { return records_[mention % history_capacity]; }

  /// Adds all that a mention may refer to.
  template <class Scores>
  void add_mention(Document& document, std::uint32_t number, std::uint32_t probability, Scores& scores) {
    const Mention& mention = document.mentions[number];
    const ClusterRef cluster = document.require_cluster(number);
    if (mention.kind != MentionKind::pronoun)
      return scores.add_referent({cluster, mention.attributes.phrases}, probability);
    // Once its quotation has a speaker, "I" or "you" has been decided on more evidence than its own scores.
    if (coref::is_participant(mention.attributes.pronoun) && cluster != mention.attributes.cluster)
      return scores.add_referent({cluster}, probability);
    const MentionRecord& record = get_record(number);
    std::uint32_t rest = probability;
    for (const ScoredReferent& item : record.referents.get_items()) {
      const std::uint32_t part = multiply_probabilities(item.probability, probability);
      scores.add_referent({document.clusters.find_root(item.referent.cluster), item.referent.phrases}, part);
      rest -= part < rest ? part : rest;
    }
    if (!cluster) scores.none += rest;
    // A demonstrative "that" mostly refers to a clause, and is then the only phrase that its cluster has.
    const bool is_demonstrative = mention.attributes.pronoun == coref::PronounClass::none;
    if (!record.is_linked) scores.add_referent({cluster, {is_demonstrative ? mention.extent : Extent{}}}, rest);
  }

  /// A pronoun may point at a word of its sentence in which the model saw no mention.
  void add_token(Document& document, std::uint64_t token, std::uint32_t probability, bool is_pronoun,
                 AntecedentScores& scores) {
    const std::uint32_t number = tokens_.find_mention(token);
    if (document.mentions.contains(number)) {
      if (is_pronoun) return add_mention(document, number, probability, scores);
      if (document.mentions[number].kind == MentionKind::pronoun)
        return add_mention(document, number, multiply_probabilities(probability, tables_->pronoun_target_weight),
                           scores);
      const std::uint32_t kept = multiply_probabilities(probability, get_membership(document, number));
      scores.none += probability - kept;
      return add_mention(document, number, kept, scores);
    }
    if (!is_pronoun || token < first_token_ || token >= tokens_.get_end()) return;
    scores.add_referent(
        {{}, {coref::find_headed_phrase(*document.sentence, static_cast<std::size_t>(token - first_token_)).extent}},
        probability);
  }

  /// A relative clause modifies one phrase, so the mentions of a cluster do not pool their probabilities.
  void score_relative(Document& document, std::size_t word, AntecedentScores& scores) {
    const auto& pointer = predictions_->get_prediction(first_token_ + word).pointer;
    scores.none = pointer.none;
    for (const Target& target : pointer.get_targets()) {
      AntecedentScores own;
      if (target.offset < 0)
        add_token(document, add_offset(first_token_ + word, target.offset), target.probability, true, own);
      for (const ScoredReferent& item : own.get_items())
        scores.add_referent({{}, item.referent.phrases}, item.probability);
    }
    apply_attachment_scores(*model_, document, word, tables_->attachment_smoothing, scores);
  }

  /// Without a long-range pointer: the pronouns of its class and the people that agree, each halving the odds of the
  /// one before.
  static void score_by_recency(const Document& document, const coref::MentionAttributes& pronoun,
                               AntecedentScores& distant) {
    std::uint32_t probability = probability_scale / 2;
    for (std::uint32_t number = document.first_mention - 1; probability > 0 && document.mentions.contains(number);
         --number) {
      const coref::MentionAttributes& earlier = document.mentions[number].attributes;
      const Gender gender = coref::get_known_gender(pronoun.gender);
      const bool agrees = earlier.pronoun == pronoun.pronoun ||
                          (gender != Gender::unknown && gender == coref::get_known_gender(earlier.gender));
      if (!agrees) continue;
      distant.add_referent({document.find_cluster(number), earlier.phrases}, probability);
      probability /= 2;
    }
  }

  /// A window cannot show whether a noun is new, so for a noun the long-range pointer also redistributes "none".
  void add_distant(Document& document, std::uint64_t token, std::uint32_t number, AntecedentScores& scores) {
    const coref::MentionAttributes& mention = document.mentions[number].attributes;
    constexpr std::uint32_t min_total = probability_scale / 20;
    const TokenPrediction& prediction = predictions_->get_prediction(token);
    const bool is_pronoun = mention.pronoun != coref::PronounClass::none;
    const std::uint32_t outside = prediction.pointer.outside;
    AntecedentScores distant;
    if (prediction.has_key && (!is_pronoun || outside >= probability_scale / 256))
      memory_.score_clusters(document, prediction, token, {document.find_possessor(number), !is_pronoun}, distant);
    if (!prediction.has_key && is_pronoun) score_by_recency(document, mention, distant);
    if (!is_pronoun && !prediction.has_key) distant.none = probability_scale;
    const std::uint32_t listed = distant.sum_listed();
    const std::uint32_t total = !is_pronoun ? probability_scale : listed > min_total ? listed : min_total;
    std::uint32_t shared = is_pronoun ? outside : outside + scores.none;
    const std::uint32_t weight = is_pronoun ? 0 : multiply_probabilities(tables_->distant_weight, listed);
    scores.scale_listed(probability_scale - weight);
    const std::uint32_t mixed =
        shared < probability_scale ? multiply_probabilities(probability_scale - shared, weight) : 0;
    shared += mixed;
    for (const ScoredReferent& item : distant.get_items())
      scores.add_referent(item.referent, item.probability * shared / total);
    if (is_pronoun) return add_cataphor(document, token, mention, outside - listed * outside / total, scores);
    scores.none = multiply_probabilities(shared - mixed, distant.none);
    scores.distant = distant.get_best();
  }

  /// In "When she arrived, Helen sat", the encoder expects an earlier Helen, and gives the later one only a little. So
  /// a later phrase gets the probability for which nothing earlier was found.
  void add_cataphor(Document& document, std::uint64_t token, const coref::MentionAttributes& pronoun,
                    std::uint32_t unassigned, AntecedentScores& scores) {
    constexpr std::uint32_t even_odds = probability_scale / 100;
    const std::uint32_t subject = find_main_subject(document, pronoun);
    if (subject != coref::invalid_mention && scores.get_best().probability < probability_scale / 4) {
      add_mention(document, subject, unassigned - unassigned / 4, scores);
      unassigned /= 4;
    }
    for (const Target& target : predictions_->get_prediction(token).pointer.get_targets()) {
      const std::uint32_t number =
          target.offset > 0 ? tokens_.find_mention(add_offset(token, target.offset)) : coref::invalid_mention;
      if (!document.mentions.contains(number) || document.mentions[number].kind == MentionKind::pronoun) continue;
      if (coref::do_genders_differ(coref::get_known_gender(pronoun.gender),
                                   syntax::get_cue_gender(document.mentions[number].attributes.gender)))
        continue;
      return add_mention(document, number, unassigned * target.probability / (target.probability + even_odds), scores);
    }
  }

  /// For the pronoun in "When she arrived," or "In their youth,", the main clause's subject if it agrees. Or
  /// `invalid_mention`.
  static std::uint32_t find_main_subject(const Document& document, const coref::MentionAttributes& pronoun) {
    const bool is_plural = pronoun.pronoun == coref::PronounClass::they;
    const bool is_fronted = pronoun.head_word == 1 && is_one_of(document.sentence->words[0].tag, Tag::in, Tag::wrb);
    if (!is_fronted || (!is_plural && coref::get_known_gender(pronoun.gender) == Gender::unknown))
      return coref::invalid_mention;
    for (std::size_t index = 0; index < document.sentence->phrases.size(); ++index) {
      const syntax::Phrase& phrase = document.sentence->phrases[index];
      if (phrase.role != syntax::Role::subject || phrase.commas_before == 0) continue;
      const std::uint32_t number = document.find_phrase_mention(index);
      if (number == coref::invalid_mention) break;
      const coref::MentionAttributes& subject = document.mentions[number].attributes;
      const bool agrees =
          document.mentions[number].kind != MentionKind::pronoun && is_plural == (subject.number == Number::plural) &&
          subject.kind == EntityKind::person &&
          !coref::do_genders_differ(coref::get_known_gender(pronoun.gender), syntax::get_cue_gender(subject.gender));
      return agrees ? number : coref::invalid_mention;
    }
    return coref::invalid_mention;
  }

  /// The encoder cannot tell that its window starts the document, where an antecedent before it is far less likely.
  static void discount_unseen_antecedents(AntecedentScores& scores) {
    if (scores.get_best().probability < probability_scale / 4) return;
    scores.reweight_probabilities([](const Referent& /*referent*/) { return probability_scale; }, probability_scale,
                                  probability_scale / 16);
  }

  /// "They" for the two people who were last mentioned, if that was in the last few lines.
  static void add_latest_pair(Document& document, std::uint32_t pronoun, std::uint32_t probability,
                              AntecedentScores& scores) {
    constexpr std::uint64_t max_distance = 400;
    const std::uint64_t offset = document.mentions[pronoun].extent.start;
    const coref::Cluster* people[2] = {};
    std::size_t count = 0;
    for (std::uint32_t number = pronoun - 1;
         probability >= probability_scale / 64 && count < 2 && document.mentions.contains(number); --number) {
      if (offset - document.mentions[number].extent.start > max_distance) break;
      const coref::Cluster* cluster = document.clusters.find_cluster(document.mentions[number].attributes.cluster);
      if (cluster != nullptr && cluster != people[0] && cluster->kind == EntityKind::person &&
          cluster->number == Number::singular && !cluster->antecedent.empty())
        people[count++] = cluster;
    }
    if (count < 2) return;
    const bool is_in_order = people[0]->antecedent.first.start < people[1]->antecedent.first.start;
    Antecedents pair;
    pair.add(people[is_in_order ? 0 : 1]->antecedent.first);
    pair.add(people[is_in_order ? 1 : 0]->antecedent.first);
    if (pair[0].end() <= pair[1].start) scores.add_referent({{}, document.mentions.store_phrases(pair)}, probability);
  }

  /// The encoder is unaware of corrections. Where it points at a corrected pronoun, it also points at its own
  /// antecedent for that pronoun, and both mean the same referent.
  void follow_correction(std::uint64_t token, MentionRecord& own, AntecedentScores& scores) {
    constexpr std::uint32_t min_probability = probability_scale / 20;
    for (const Target& target : predictions_->get_prediction(token).pointer.get_targets()) {
      const std::uint32_t number = tokens_.find_mention(add_offset(token, target.offset));
      if (target.probability < min_probability || number == coref::invalid_mention || !get_record(number).overruled)
        continue;
      const MentionRecord& corrected = get_record(number);
      const AntecedentScores before = scores;
      scores.clear();
      scores.none = before.none;
      for (const ScoredReferent& item : before.get_items())
        scores.add_referent(
            item.referent.cluster == corrected.overruled ? corrected.referents.get_best().referent : item.referent,
            item.probability);
      own.overruled = corrected.overruled;
      return;
    }
  }

  const Model* model_;
  const models::TransformerTables* tables_;
  const ReadAhead* predictions_;
  TokenMentions tokens_;
  std::uint64_t first_token_ = 0;  // Of the sentence.
  LongRangeMemory memory_;
  MentionRecord records_[history_capacity];
  SpeakerScorer speakers_;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
