// Decides who speaks each quotation and who is addressed in it, and links its I and you to them.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/clusters/speaker_scorer.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

/// The linker joins the I and you of a quotation to their clusters once the sentence after it has been read. The early
/// scores, at the pronoun itself, serve for its link.
class Dialogue {
 public:
  Dialogue(const ClusterNetworks& networks, const MentionRecords& mentions)
      : networks_(&networks), mentions_(&mentions) {}

  void reset() { quotes_.reset(); }

  /// Records the marks in the document's current sentence.
  void read_sentence(coref::Document& document) {
    const coref::SentencePosition& position = document.position;
    for (const coref::PendingQuote& quote : document.quotes.get_pending()) {
      QuoteRecord& record = quotes_.require_record(quote.number);
      if (quote.first_sentence == position.sentence) {
        const QuoteRecord* previous = quotes_.find_previous(quote.number);
        record.opens_sentence = quote.first_word == position.first_word;
        if (previous != nullptr) record.word_gap = quote.first_word - previous->last_word;
      }
      const bool is_closed_here = !quote.is_open() && quote.last_sentence == position.sentence;
      if (quote.is_open() || is_closed_here) record.last_paragraph = position.paragraph;
      if (is_closed_here)
        record.is_question =
            document.sentence->get_word(quote.last_word - position.first_word - 1).hash == text::question_mark;
      record.is_speech = !quote.is_open() && !quote.is_dropped && !quote.is_nested && quote.is_direct_speech();
      record.last_word = quote.last_word;
      record.last_sentence = quote.last_sentence;
    }
  }

  /// For an I or a you in the quotation, or a vocative such as "sir".
  void score_participant(coref::Document& document, coref::PendingQuote& quote, const MentionRecord& mention,
                         coref::AntecedentScores& scores) {
    const QuoteRole role = mention.pronoun == PronounClass::i ? QuoteRole::speaker : QuoteRole::addressee;
    coref::QuotedParticipant& participant = role == QuoteRole::speaker ? quote.first_person : quote.second_person;
    if (mention.type != MentionKind::pronoun) {
      if (!participant.cluster) participant.cluster = document.clusters.create_cluster();
      return scores.make_certain({participant.cluster});
    }
    QuoteRecord& record = quotes_.require_record(quote.number);
    const auto index = static_cast<std::size_t>(role);
    if (participant.mention_count > 0)
      return scores.add_referent({document.clusters.find_root(record.early_clusters[index])},
                                 record.early_probabilities[index]);
    // A later "he said" has no cluster yet, and would decide the matter.
    const bool is_tag_unlinked =
        quote.speech_tag != coref::invalid_mention && !document.require_cluster(quote.speech_tag);
    if (!networks_->are_loaded() || is_tag_unlinked) return;
    SpeakerScorer(document, *mentions_, quotes_, quote, true).score_role(*networks_, role, scores);
    record.early_clusters[index] = scores.get_best().referent.cluster;
    record.early_probabilities[index] = scores.get_best().probability;
  }

  /// It also replaces the early votes for the quotation's addressee.
  void score_speakers(coref::Document& document, const coref::PendingQuote& quote, coref::AntecedentScores& scores) {
    QuoteRecord& record = quotes_.require_record(quote.number);
    record.has_speech_tag = quote.speech_tag != coref::invalid_mention;
    if (!quote.is_direct_speech()) scores.none = coref::probability_scale;
    if (!quote.is_direct_speech() || !networks_->are_loaded()) return;
    SpeakerScorer scorer(document, *mentions_, quotes_, quote, false);
    scorer.score_role(*networks_, QuoteRole::speaker, scores);
    if (!quote.second_person.cluster) return;
    record.speaker = scores.get_best().referent.cluster;
    coref::AntecedentScores addressees;
    scorer.score_role(*networks_, QuoteRole::addressee, addressees);
    for (coref::PendingQuote& pending : document.quotes.get_pending()) {
      if (&pending == &quote) replace_votes(pending.second_person, addressees);
    }
  }

  void record_speaker(coref::Document& document, const coref::PendingQuote& quote, ClusterRef speaker) {
    QuoteRecord& record = quotes_.require_record(quote.number);
    record.speaker = speaker;
    record.addressee = document.clusters.find_root(quote.second_person.cluster);
    record.is_addressee_unknown = record.addressee && record.addressee == quote.second_person.cluster;
    link_previous_addressee(document, quote, speaker);
  }

 private:
  static void replace_votes(coref::QuotedParticipant& participant, const coref::AntecedentScores& scores) {
    participant = {participant.cluster, 1, {}};
    for (const coref::ScoredReferent& item : scores.get_items())
      participant.add_vote(item.referent.cluster, item.probability);
  }

  /// Whoever answers a quotation was its addressee.
  void link_previous_addressee(coref::Document& document, const coref::PendingQuote& quote, ClusterRef speaker) {
    constexpr std::uint32_t max_sentence_gap = 3;
    const QuoteRecord* previous = quotes_.find_previous(quote.number);
    if (previous == nullptr || !previous->is_addressee_unknown || quote.is_nested ||
        quote.first_sentence - previous->last_sentence > max_sentence_gap)
      return;
    if (document.clusters.find_root(previous->speaker) != speaker && document.can_merge(speaker, previous->addressee))
      document.merge_clusters(speaker, previous->addressee, {quote.start, 1, 0, 1});
  }

  const ClusterNetworks* networks_;
  const MentionRecords* mentions_;
  QuoteRecords quotes_;
};

}  // namespace detail::clusters
WHOM_END_NAMESPACE
