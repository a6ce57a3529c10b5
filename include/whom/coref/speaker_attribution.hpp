// Decides each quotation's speaker, from the model's scores, its speech tag and its "I".
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention_model.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Gives each pending quotation with a mark in this sentence the mention of its speech tag.
inline void find_speech_tags(Document& document) {
  const syntax::Sentence& sentence = *document.sentence;
  const SentencePosition& position = document.position;
  for (PendingQuote& quote : document.quotes.get_pending()) {
    const bool opens = quote.first_sentence == position.sentence;
    const bool closes = !quote.is_open() && quote.last_sentence == position.sentence;
    if (quote.is_dropped || (!opens && !closes) || quote.speech_tag != invalid_mention) continue;
    const QuoteMarks marks = {opens ? quote.first_word - position.first_word : syntax::invalid_index,
                              closes ? quote.last_word - position.first_word : syntax::invalid_index};
    quote.speech_tag = document.find_phrase_mention(find_speaker(sentence, marks));
  }
}

/// For the "I" or "you" of a quotation, records its scores as votes and returns the cluster in which it waits. Any
/// other mention, and a corrected one, keeps the `chosen` cluster.
inline ClusterRef defer_quoted_participant(Document& document, std::uint32_t number, const AntecedentScores& scores,
                                           bool is_corrected, ClusterRef chosen) {
  const Mention& mention = document.mentions[number];
  const PronounClass pronoun = mention.attributes.pronoun;
  PendingQuote* quote = is_one_of(pronoun, PronounClass::i, PronounClass::you)
                            ? document.quotes.find_enclosing(mention.extent.start)
                            : nullptr;
  if (quote == nullptr) return chosen;
  QuotedParticipant& participant = pronoun == PronounClass::i ? quote->first_person : quote->second_person;
  if (participant.mention_count < QuotedParticipant::max_mention_count) {
    ++participant.mention_count;
    for (const ScoredReferent& item : scores.get_items()) participant.add_vote(item.referent.cluster, item.probability);
  }
  if (is_corrected) return chosen;
  if (!participant.cluster) participant.cluster = document.clusters.create_cluster();
  return participant.cluster;
}

class SpeakerAttribution {
 public:
  SpeakerAttribution(Document& document, MentionModel& model, const PendingQuote& quote, AntecedentScores& scratch)
      : document_(document), model_(model), quote_(quote), scores_(scratch) {}

  void attribute_speaker() {
    scores_.clear();
    if (!quote_.is_dropped) model_.score_speakers(document_, quote_, scores_);
    const bool is_speech = !quote_.is_dropped && (scores_.none <= probability_scale / 2 || quote_.is_corrected);
    if (!is_speech) scores_.clear();
    const LinkingPolicy& policy = document_.policy;
    if (is_speech) apply_speech_tag();
    interpolate_votes(quote_.first_person, is_speech ? policy.first_person_weight : probability_scale);
    if (is_speech && !quote_.is_nested) apply_turn_taking();
    if (is_speech) penalise_other_participants();
    if (quote_.is_corrected) scores_.make_certain({find_root(quote_.corrected_speaker)});
    const std::uint32_t probability = scores_.get_best().probability;
    const bool is_taught_unknown = quote_.is_corrected && !quote_.corrected_speaker;
    const ClusterRef speaker =
        is_taught_unknown ? ClusterRef{} : resolve_participant(quote_.first_person, policy.min_speaker);
    const ClusterRef addressee = resolve_addressee(speaker, is_speech);
    if (!is_speech) return;
    model_.record_speaker(quote_, speaker);
    if (!quote_.is_nested)
      document_.previous_speech = {quote_.start,           quote_.last_word, quote_.last_sentence,
                                   quote_.first_paragraph, speaker,          addressee};
    const DocumentObserver* observer = document_.observer;
    if (observer != nullptr && observer->quote_sink != nullptr)
      observer->quote_sink(observer->quote_context,
                           {quote_.start, quote_.end, speaker.id, speaker ? convert_to_float(probability) : 0,
                            quote_.is_nested ? 0 : quote_.first_paragraph});
  }

 private:
  /// A dialogue has ended after this many sentences of narration.
  static constexpr std::uint32_t max_dialogue_gap = 4;

  ClusterRef find_root(ClusterRef cluster) const { return document_.clusters.find_root(cluster); }
  bool continues_dialogue() const {
    return quote_.first_sentence - document_.previous_speech.last_sentence <= max_dialogue_gap;
  }

  /// Moves the fraction `weight` of the probability mass to `cluster`.
  void interpolate_cluster(ClusterRef cluster, std::uint32_t weight) {
    if (!cluster) return;
    scores_.scale_listed(probability_scale - weight);
    scores_.add_referent({cluster}, weight);
  }

  void interpolate_votes(const QuotedParticipant& participant, std::uint32_t weight) {
    if (participant.mention_count == 0) return;
    scores_.scale_listed(probability_scale - weight);
    for (const QuotedParticipant::Vote& vote : participant.votes)
      scores_.add_referent({find_root(vote.cluster)},
                           multiply_probabilities(vote.weight / participant.mention_count, weight));
  }

  void reweight_cluster(ClusterRef cluster, std::uint32_t weight) {
    scores_.reweight_probabilities(
        [&](const Referent& referent) { return cluster && referent.cluster == cluster ? weight : probability_scale; });
  }

  /// The cluster of "said Ana" is known by rule, where that of "she said" is one more guess of the model's.
  void apply_speech_tag() {
    const LinkingPolicy& policy = document_.policy;
    const bool is_name = document_.mentions.contains(quote_.speech_tag) &&
                         document_.mentions[quote_.speech_tag].kind == MentionKind::name;
    const bool has_more_weight = is_name && policy.named_tag_weight > policy.speech_tag_weight;
    interpolate_cluster(document_.find_cluster(quote_.speech_tag),
                        has_more_weight ? policy.named_tag_weight : policy.speech_tag_weight);
  }

  /// Speakers seldom call themselves by name, or "he", "she" or "you".
  void penalise_other_participants() {
    const LinkingPolicy& policy = document_.policy;
    scores_.reweight_probabilities([&](const Referent& referent) {
      return multiply_probabilities(
          find_third_person_penalty(referent.cluster),
          probability_scale - multiply_probabilities(get_addressee_vote(referent.cluster),
                                                     probability_scale - policy.addressee_penalty));
    });
  }

  /// By the quotation's last name, "he" or "she" in this cluster.
  std::uint32_t find_third_person_penalty(ClusterRef cluster) const {
    const MentionHistory& mentions = document_.mentions;
    for (std::uint32_t number = mentions.get_end() - 1;
         cluster && mentions.contains(number) && mentions[number].extent.start >= quote_.start; --number) {
      const Mention& mention = mentions[number];
      const bool is_name = mention.kind == MentionKind::name;
      const bool is_third_person =
          is_name || is_one_of(mention.attributes.pronoun, PronounClass::he, PronounClass::she);
      if (is_third_person && mention.extent.start < quote_.end && document_.find_cluster(number) == cluster)
        return is_name ? document_.policy.quoted_name_penalty : document_.policy.quoted_pronoun_penalty;
    }
    return probability_scale;
  }

  /// The mean probability that the quotation's "you" is this cluster.
  std::uint32_t get_addressee_vote(ClusterRef cluster) const {
    const QuotedParticipant& addressee = quote_.second_person;
    for (const QuotedParticipant::Vote& vote : addressee.votes) {
      if (!vote.cluster || find_root(vote.cluster) != cluster) continue;
      const std::uint32_t mean = vote.weight / addressee.mention_count;
      return mean < probability_scale ? mean : probability_scale;
    }
    return 0;
  }

  /// A quotation that follows another directly, or opens the next paragraph, answers it, and one that resumes after a
  /// speech tag continues it.
  void apply_turn_taking() {
    const Speech& previous = document_.previous_speech;
    const LinkingPolicy& policy = document_.policy;
    if (!previous.speaker || !continues_dialogue()) return;
    const bool opens_next_paragraph = quote_.opens_paragraph && quote_.first_paragraph == previous.paragraph + 1;
    if (quote_.first_word - previous.last_word == 1 || opens_next_paragraph) {
      if (quote_.speech_tag == invalid_mention) interpolate_cluster(find_root(previous.addressee), policy.turn_weight);
      reweight_cluster(find_root(previous.speaker), policy.same_speaker_penalty);
    } else if (quote_.first_sentence == previous.last_sentence) {
      interpolate_cluster(find_root(previous.speaker), policy.turn_weight);
    }
  }

  /// Joins the participant's mentions to the best cluster of the scores that it can, and returns the result.
  ClusterRef resolve_participant(const QuotedParticipant& participant, std::uint32_t min_probability) {
    const ClusterRef own = find_root(participant.cluster);
    for (const ScoredReferent& item : scores_.get_items()) {
      const ClusterRef cluster = item.referent.cluster;
      if (item.probability < min_probability) break;
      if (!own || cluster == own) return cluster;
      if (Cluster* waiting = document_.clusters.find_exact(participant.cluster))
        waiting->participant_probability = static_cast<std::uint16_t>(item.probability);
      if (document_.can_merge(cluster, own)) return document_.merge_clusters(cluster, own, {quote_.start, 1, 0, 1});
      if (quote_.is_corrected) return cluster;
    }
    return own;
  }

  ClusterRef resolve_addressee(ClusterRef speaker, bool is_speech) {
    const Speech& previous = document_.previous_speech;
    const ClusterRef last_speaker = find_root(previous.speaker);
    const ClusterRef partner = !is_speech || quote_.is_nested || !continues_dialogue() ? ClusterRef{}
                               : last_speaker != speaker                               ? last_speaker
                                                                                       : find_root(previous.addressee);
    if (quote_.second_person.mention_count == 0) return partner;
    scores_.clear();
    interpolate_votes(quote_.second_person, probability_scale);
    interpolate_cluster(partner, document_.policy.partner_weight);
    scores_.remove_if([&](const Referent& referent) { return referent.cluster == speaker; });
    return resolve_participant(quote_.second_person, document_.policy.min_addressee);
  }

  Document& document_;
  MentionModel& model_;
  const PendingQuote& quote_;
  AntecedentScores& scores_;
};

/// A speech tag may occur in the sentence after the closing mark, so a quotation waits for that.
inline void attribute_speakers(Document& document, MentionModel& model, bool is_last_sentence,
                               AntecedentScores& scratch) {
  document.quotes.remove_if([&](const PendingQuote& quote) {
    const bool must_wait = quote.last_sentence == document.position.sentence && !is_last_sentence;
    if (quote.is_open() || (must_wait && !quote.is_dropped)) return false;
    SpeakerAttribution(document, model, quote, scratch).attribute_speaker();
    return true;
  });
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
