// What the small model keeps of a mention and of the document's style, for the features of later decisions.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention_history.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

using coref::ClusterRef;
using coref::PronounClass;

struct MentionRecord {
  enum Flag : std::uint8_t {
    vocative = 1,
    reports_speech = 2,  ///< It is the subject of a verb of speech.
    postmodified = 4,    ///< Its span extends past its flat phrase.
    modifier = 8,        ///< It precedes the head of another phrase, as in "the Nixon tapes".
    coordination = 16,
    subordinate = 32,
    recipient = 64,   ///< It follows "to" or "at".
    may_speak = 128,  ///< It can be a candidate for a quotation's speaker.
  };

  ClusterRef cluster;    ///< As assigned. It may since have been merged.
  ClusterRef possessor;  ///< The cluster of "Ana" in "Ana's coat".
  std::uint32_t head_hash = 0;
  std::uint32_t modifier_bits = 0;    ///< One bit for the hash of each open-class word before the head.
  std::uint32_t word = 0;             ///< The head's number in the document.
  std::uint32_t head_offset = 0;      ///< The low bits of its byte offset.
  std::uint16_t complement_hash = 0;  ///< Of the noun after "of", or 0.
  std::uint16_t sentence = 0;         ///< This and the next two hold the low bits of their numbers.
  std::uint16_t paragraph = 0;
  std::uint16_t quote = 0;  ///< 0 outside every quotation.
  MentionKind type = MentionKind::description;
  EntityKind kind = EntityKind::unknown;
  PronounClass pronoun = PronounClass::none;
  Number number = Number::unknown;
  syntax::Opening opening = syntax::Opening::bare;
  syntax::Role role = syntax::Role::other;
  syntax::Category category = syntax::Category::unknown;
  syntax::GenderCue gender = syntax::GenderCue::none;
  std::uint8_t noun_class = 0;
  std::uint8_t anaphoricity = 0;  ///< The quantised log-odds that it has an antecedent, from its own phrase alone.
  std::uint8_t flags = 0;

  constexpr bool has_flag(Flag flag) const { return (flags & flag) != 0; }
  constexpr void set_flag(Flag flag, bool is_set = true) {
    flags = static_cast<std::uint8_t>(flags | (is_set ? flag : 0));
  }
};

inline constexpr unsigned anaphoricity_count = 16;

constexpr std::uint32_t compute_modifier_bit(std::uint32_t word_hash) { return 1U << (word_hash >> 27U); }

/// One record for each mention of the `MentionHistory`, by its number.
class MentionRecords {
 public:
  static constexpr std::size_t capacity = coref::MentionHistory::max_sentence_mentions;

  MentionRecord& operator[](std::uint32_t number) { return records_[number % capacity]; }
  const MentionRecord& operator[](std::uint32_t number) const { return records_[number % capacity]; }

 private:
  MentionRecord records_[capacity];
};

/// Moving averages that distinguish narrative from exposition and conversation.
class DocumentStyle {
 public:
  static constexpr unsigned level_count = 8;

  void record_finite_verb(bool is_past) { update_average(past_tense_, is_past); }
  void record_mention(const MentionRecord& mention) {
    update_average(gendered_, mention.pronoun == PronounClass::he || mention.pronoun == PronounClass::she);
    update_average(participants_, coref::is_participant(mention.pronoun) && mention.quote == 0);
  }

  unsigned get_past_tense_level() const { return past_tense_ * level_count / (scale + 1); }
  unsigned get_gendered_level() const { return get_rate_level(gendered_); }
  unsigned get_participant_level() const { return get_rate_level(participants_); }

 private:
  static constexpr std::uint32_t scale = 1U << 16U;
  static constexpr std::uint32_t window = 64;

  static void update_average(std::uint32_t& average, bool is_hit) {
    average = average - average / window + (is_hit ? scale / window : 0);
  }
  /// In steps of 1/32, since pronouns are seldom more than a quarter of all mentions.
  static unsigned get_rate_level(std::uint32_t average) {
    const unsigned level = (average + scale / 64) / (scale / 32);
    return level < level_count ? level : level_count - 1;
  }

  std::uint32_t past_tense_ = scale / 2;
  std::uint32_t gendered_ = 0;
  std::uint32_t participants_ = 0;
};

}  // namespace detail::clusters
WHOM_END_NAMESPACE
