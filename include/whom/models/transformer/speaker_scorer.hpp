// Scores a quotation's speakers by the speaker pointers of its two quotation marks.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/transformer/long_range_memory.hpp"
#include "whom/models/transformer/mention_detector.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

using coref::AntecedentScores;
using coref::ClusterRef;
using coref::Document;
using coref::multiply_probabilities;
using coref::ScoredReferent;

class SpeakerScorer {
 public:
  void reset() { mark_count_ = 0; }

  /// Copies the pointers of the sentence's quotation marks, since a quotation is attributed sentences later.
  void record_marks(const Document& document, std::uint64_t first_token, const ReadAhead& predictions,
                    LongRangeMemory& memory) {
    for (std::size_t word = 0; word < document.sentence->words.size(); ++word) {
      if (!is_one_of(document.sentence->words[word].tag, Tag::opening_quote, Tag::closing_quote)) continue;
      const std::uint64_t token = first_token + word;
      const TokenPrediction& prediction = predictions.get_prediction(token);
      if (!prediction.has_query) continue;
      QuotationMark& mark = marks_[mark_count_++ % mark_capacity] = {token, prediction.pointer, {}, {}};
      if (mark.pointer.outside >= probability_scale / 256)
        memory.score_clusters(document, prediction, token, {}, mark.distant);
    }
  }

  void score_speakers(Document& document, const coref::PendingQuote& quote, const TokenMentions& tokens,
                      AntecedentScores& scores) {
    const QuotationMark* marks[] = {find_mark(quote.first_word), find_mark(quote.last_word)};
    const std::uint32_t mark_count = (marks[0] != nullptr ? 1 : 0) + (marks[1] != nullptr ? 1 : 0);
    if (mark_count == 0) scores.none = quote.is_direct_speech() ? 0 : probability_scale;
    for (const QuotationMark* mark : marks) {
      if (mark != nullptr) add_speakers(document, quote, *mark, tokens, probability_scale / mark_count, scores);
    }
    // The speaker head was trained on fiction, and takes much of the news's speech for none.
    if (quote.is_direct_speech() && quote.speech_tag != coref::invalid_mention) scores.none = 0;
  }

  void record_speaker(const coref::PendingQuote& quote, ClusterRef speaker) {
    QuotationMark* marks[] = {find_mark(quote.first_word), find_mark(quote.last_word)};
    for (QuotationMark* mark : marks) {
      if (mark != nullptr) mark->speaker = speaker;
    }
  }

 private:
  struct QuotationMark {
    std::uint64_t token = 0;
    decltype(TokenPrediction::pointer) pointer = {};
    coref::Distribution<4> distant;
    ClusterRef speaker;
  };
  static constexpr std::size_t mark_capacity = 128;

  /// By the low bits of its token's number. Null if the token is no mark that is still kept.
  QuotationMark* find_mark(std::uint32_t token) {
    for (std::size_t index = 0; index < mark_count_ && index < mark_capacity; ++index) {
      if (static_cast<std::uint32_t>(marks_[index].token) == token) return marks_ + index;
    }
    return nullptr;
  }

  /// A mark points at a mention of its speaker outside its own quotation, or at the mark of an earlier one of theirs.
  void add_speakers(Document& document, const coref::PendingQuote& quote, const QuotationMark& mark,
                    const TokenMentions& tokens, std::uint32_t weight, AntecedentScores& scores) {
    scores.none += multiply_probabilities(mark.pointer.none, weight);
    for (const Target& target : mark.pointer.get_targets()) {
      const std::uint64_t token = add_offset(mark.token, target.offset);
      const std::uint32_t probability = multiply_probabilities(target.probability, weight);
      if (const QuotationMark* earlier = find_mark(static_cast<std::uint32_t>(token))) {
        scores.add_referent({document.clusters.find_root(earlier->speaker)}, probability);
      } else if (static_cast<std::uint32_t>(token) - quote.first_word > quote.last_word - quote.first_word) {
        scores.add_referent({document.find_cluster(tokens.find_mention(token))}, probability);
      }
    }
    const std::uint32_t outside = multiply_probabilities(mark.pointer.outside, weight);
    for (const ScoredReferent& item : mark.distant.get_items())
      scores.add_referent({document.clusters.find_root(item.referent.cluster)},
                          multiply_probabilities(item.probability, outside));
  }

  QuotationMark marks_[mark_capacity];
  std::uint64_t mark_count_ = 0;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
