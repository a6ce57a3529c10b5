// The network that scores the speaker of a quotation, and its addressee.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/clusters/antecedent_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

enum class QuoteRole : std::uint8_t { speaker, addressee };

/// The relation of a quotation to the previous one.
struct QuoteContext {
  QuoteRole role = QuoteRole::speaker;
  bool is_early = false;  ///< The decision is made at its first I or you, before the rest has been linked.
  bool has_speech_tag = false;
  bool is_nested = false;
  bool has_vocative = false;
  bool has_paragraphs = false;      ///< The document marks them, so that their absence is evidence.
  bool follows_speech_tag = false;  ///< The previous quotation had one.
  bool follows_question = false;
  bool opens_sentence = false;
  std::uint32_t word_gap =
      0;  ///< This and the next two are since the previous quotation, and `UINT32_MAX` without one.
  std::uint32_t sentence_gap = 0;
  std::uint32_t paragraph_gap = 0;
  std::uint32_t word_count = 0;
  std::uint32_t previous_word_gap = 0;  ///< The `word_gap` of the previous quotation.
};

/// A cluster's nearest mention on one side of a quotation, outside every other.
struct NearestMention {
  const MentionRecord* mention = nullptr;
  std::uint32_t word_distance = 0;
  std::uint16_t sentence_distance = 0;
  std::uint16_t paragraph_distance = 0;
  unsigned rank = 0;  ///< How many other clusters have such a mention nearer to the quotation.
};

struct SpeakerCandidate {
  enum Evidence : std::uint16_t {
    speech_tag = 1,
    vocative_inside = 2,
    mentioned_inside = 4,
    own_speaker = 8,  ///< For an addressee: it is the speaker of this quotation.
    vocative_in_previous = 16,
    mentioned_in_previous = 32,
    previous_addressee = 64,
    narrator = 128,
  };

  ClusterRef ref;
  const coref::Cluster* cluster = nullptr;
  NearestMention before;
  NearestMention subject_before;
  NearestMention after;
  unsigned evidence = 0;
  unsigned speaker_rank = 0;   ///< From 1 among the distinct recent speakers, or 0.
  unsigned turn_bits = 0;      ///< Bit n is set if it spoke the quotation n + 1 before this one.
  unsigned mention_count = 0;  ///< Near the quotation.
};

struct SpeakerPair {
  const QuoteContext& quote;
  const SpeakerCandidate& candidate;
};

inline unsigned quantise_gap(std::uint32_t gap, unsigned max_level) {
  return nn::clamp_count(nn::to_log_bucket(gap), max_level);
}

inline unsigned get_distance_level(const NearestMention& nearest) {
  return nearest.mention == nullptr ? 0 : 1 + quantise_gap(nearest.word_distance, 14);
}
constexpr unsigned get_boundary_level(const NearestMention& nearest) {
  return nearest.mention == nullptr ? 0
                                    : 1 + nn::cross_values(nn::clamp_count(nearest.sentence_distance, 3),
                                                           nn::clamp_count(nearest.paragraph_distance, 2), 3);
}
/// A recipient counts as a vocative, since both are addressed.
constexpr unsigned get_syntax_level(const NearestMention& nearest) {
  if (nearest.mention == nullptr) return 0;
  const MentionRecord& mention = *nearest.mention;
  return 1 + nn::cross_values(mention.has_flag(MentionRecord::recipient) ? syntax::Role::vocative : mention.role,
                              nn::pack_bits(mention.has_flag(MentionRecord::reports_speech),
                                            mention.has_flag(MentionRecord::subordinate)),
                              4);
}
constexpr unsigned get_rank_level(const NearestMention& nearest) {
  return nearest.mention == nullptr ? 0 : 1 + nn::clamp_count(nearest.rank, 3);
}
inline constexpr unsigned adjacency_count = 8;
/// How near the previous quotation is: by paragraphs where the document has them, and otherwise by sentences.
constexpr unsigned get_adjacency(const QuoteContext& quote) {
  if (quote.sentence_gap == 0) return 0;
  if (quote.has_paragraphs && quote.paragraph_gap <= 2) return quote.paragraph_gap == 0 ? 1 : 5 + quote.paragraph_gap;
  return quote.word_gap <= 1 ? 2 : quote.sentence_gap == 1 ? 3 : quote.sentence_gap <= 4 ? 4 : 5;
}

inline constexpr nn::Feature<QuoteContext> quote_features[] = {
    {"decision", 16,
     [](const QuoteContext& quote) {
       return nn::pack_bits(quote.role == QuoteRole::addressee, quote.is_early, quote.has_speech_tag,
                            quote.has_vocative);
     }},
    {"punctuation", 16,
     [](const QuoteContext& quote) {
       return nn::pack_bits(quote.is_nested, quote.follows_speech_tag, quote.follows_question, quote.opens_sentence);
     }},
    {"word_gap", 18, [](const QuoteContext& quote) { return nn::to_log_bucket(quote.word_gap); }},
    {"sentence_gap", 32,
     [](const QuoteContext& quote) {
       return nn::cross_values(quantise_gap(quote.sentence_gap, 7),
                               quote.has_paragraphs ? 1 + nn::clamp_count(quote.paragraph_gap, 2) : 0, 4);
     }},
    {"length", 14, [](const QuoteContext& quote) { return nn::to_log_bucket(quote.word_count); }},
    {"previous_word_gap", 14, [](const QuoteContext& quote) { return nn::to_log_bucket(quote.previous_word_gap); }},
};

inline constexpr nn::Feature<SpeakerPair> speaker_features[] = {
    {"inside", 32,
     [](const SpeakerPair& pair) { return nn::cross_values(pair.candidate.evidence % 16, pair.quote.role, 2); }},
    {"previous", 32,
     [](const SpeakerPair& pair) { return nn::cross_values(pair.candidate.evidence / 16, pair.quote.role, 2); }},
    {"speaker_rank", 10 * adjacency_count,
     [](const SpeakerPair& pair) {
       return nn::cross_values(nn::cross_values(nn::clamp_count(pair.candidate.speaker_rank, 4),
                                                get_adjacency(pair.quote), adjacency_count),
                               pair.quote.role, 2);
     }},
    {"turn_change", 16 * adjacency_count,
     [](const SpeakerPair& pair) {
       return nn::cross_values(get_adjacency(pair.quote),
                               nn::pack_bits(pair.candidate.speaker_rank == 1, pair.quote.has_speech_tag,
                                             pair.quote.follows_speech_tag, pair.quote.role == QuoteRole::addressee),
                               16);
     }},
    {"turns", 32,
     [](const SpeakerPair& pair) { return nn::cross_values(pair.candidate.turn_bits % 16, pair.quote.role, 2); }},
    {"distance_before", 16, [](const SpeakerPair& pair) { return get_distance_level(pair.candidate.before); }},
    {"boundaries_before", 13, [](const SpeakerPair& pair) { return get_boundary_level(pair.candidate.before); }},
    {"syntax_before", 4 * syntax::role_count + 1,
     [](const SpeakerPair& pair) { return get_syntax_level(pair.candidate.before); }},
    {"ranks_before", 50,
     [](const SpeakerPair& pair) {
       return nn::cross_values(
           nn::cross_values(get_rank_level(pair.candidate.before), get_rank_level(pair.candidate.subject_before), 5),
           pair.quote.role, 2);
     }},
    {"subject_before", 52,
     [](const SpeakerPair& pair) {
       return nn::cross_values(
           get_boundary_level(pair.candidate.subject_before),
           pair.candidate.subject_before.mention == nullptr
               ? 0
               : nn::pack_bits(pair.candidate.subject_before.mention->has_flag(MentionRecord::reports_speech),
                               pair.candidate.subject_before.word_distance < pair.quote.word_gap),
           4);
     }},
    {"distance_after", 32,
     [](const SpeakerPair& pair) {
       return nn::cross_values(get_distance_level(pair.candidate.after), pair.quote.role, 2);
     }},
    {"boundaries_after", 39,
     [](const SpeakerPair& pair) {
       return nn::cross_values(get_boundary_level(pair.candidate.after), nn::clamp_count(pair.candidate.after.rank, 2),
                               3);
     }},
    {"syntax_after", 4 * syntax::role_count + 1,
     [](const SpeakerPair& pair) { return get_syntax_level(pair.candidate.after); }},
    {"mention_count", 8, [](const SpeakerPair& pair) { return nn::to_log_bucket(pair.candidate.mention_count); }},
    {"cluster_size", 14,
     [](const SpeakerPair& pair) { return nn::to_log_bucket(pair.candidate.cluster->mention_count); }},
    {"cluster_kind", 40,
     [](const SpeakerPair& pair) {
       const coref::Cluster& cluster = *pair.candidate.cluster;
       return nn::cross_values(
           cluster.kind,
           nn::pack_bits(cluster.has_name(), cluster.number == Number::plural, cluster.antecedent.empty()), 8);
     }},
    {"cluster_pronouns", 16,
     [](const SpeakerPair& pair) {
       const coref::Cluster& cluster = *pair.candidate.cluster;
       return nn::pack_bits(cluster.count_pronouns(PronounClass::he) + cluster.count_pronouns(PronounClass::she),
                            cluster.count_pronouns(PronounClass::i), cluster.count_pronouns(PronounClass::you),
                            cluster.count_pronouns(PronounClass::they));
     }},
};

/// Each role has two outputs: for someone who is no candidate, and for a candidate.
constexpr std::size_t get_speaker_output(QuoteRole role, bool is_candidate) {
  return nn::cross_values(role, is_candidate, 2);
}

using SpeakerNetwork = nn::Network<32, 4, quote_features, speaker_features>;

}  // namespace detail::clusters
WHOM_END_NAMESPACE
