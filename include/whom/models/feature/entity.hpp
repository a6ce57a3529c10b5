// The stored attributes of one entity that the text has mentioned.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/feature/mention_context.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

enum class PronounKind : std::uint8_t { he, she, it, they };
constexpr PronounKind get_pronoun_kind(Form form) {
  return static_cast<PronounKind>(unsigned{form > Form::himself} + unsigned{form > Form::herself} +
                                  unsigned{form > Form::itself});
}
constexpr bool is_gendered(PronounKind kind) { return kind <= PronounKind::she; }
constexpr unsigned get_kind_bit(PronounKind kind) { return 1U << static_cast<unsigned>(kind); }

/// The counter saturates at 255.
constexpr void increment_saturating(std::uint8_t& counter, bool condition = true) {
  counter = static_cast<std::uint8_t>(counter + all_of(condition, counter < 255));
}

/// An entity with this many noun phrases is central to the text.
inline constexpr unsigned min_central_noun_count = 3;

struct Entity {
  enum class Grouping : std::uint8_t { single, list, pair };

  Extent extent;         ///< Its latest name or, without one, its latest noun phrase. For a list, the first conjunct.
  std::uint32_t id = 0;  ///< Counted through the document from 1.
  std::uint32_t noun_head = 0;      ///< The low bits of where the head of its latest noun phrase starts.
  std::uint32_t key = 0;            ///< The hash of that name's or phrase's head.
  std::uint32_t first_key = 0;      ///< The hash of its first name.
  std::uint32_t members_index = 0;  ///< Where a list's conjuncts are kept.
  MentionContext last;
  std::uint16_t head_id = 0;
  std::uint16_t salience = 0;          ///< As of `last`.
  std::uint16_t noun_sentence = 0;     ///< Of its latest noun phrase.
  std::uint16_t earlier_sentence = 0;  ///< This and the next two are of the mention before `last`.
  syntax::Role earlier_role = syntax::Role::other;
  syntax::Opening earlier_opening = syntax::Opening::bare;
  std::uint8_t members = 0;
  Grouping grouping = Grouping::single;
  syntax::Category category = syntax::Category::unknown;
  syntax::NameKind name_kind = syntax::NameKind::none;
  syntax::GenderCue gender = syntax::GenderCue::none;
  syntax::Opening opening = syntax::Opening::bare;
  Number number = Number::unknown;
  std::uint8_t mentions = 0;
  std::uint8_t subjects = 0;
  std::uint8_t nouns = 0;  ///< Mentions by a noun phrase, which no wrong link can inflate.
  std::uint8_t noun_subjects = 0;
  std::uint8_t uses[4] = {};         ///< How often each `PronounKind` of pronoun has referred to it.
  std::uint8_t direct_uses[4] = {};  ///< Those that directly followed a noun phrase, and so are independent evidence.
  syntax::WordSense sense;           ///< Of its head.
  syntax::Role noun_role = syntax::Role::other;  ///< This and the next are of its latest noun phrase.
  bool noun_quoted = false;
  bool may_be_name = false;      ///< It is one word, which opens a sentence and so has its capital anyway.
  std::uint8_t uncertainty = 0;  ///< Of the least probable link since its latest noun phrase, in units of 1/20.
  bool topic = false;            ///< It was the first subject of the document.
  bool is_sum_valid = false;     ///< `sum` is up to date.

  constexpr bool is_named() const { return all_of(extent.has(Extent::named), grouping == Grouping::single); }
  constexpr unsigned get_use_count(PronounKind kind) const { return uses[static_cast<unsigned>(kind)]; }
  constexpr unsigned count_personal_uses() const {
    return get_use_count(PronounKind::he) + get_use_count(PronounKind::she);
  }
};

inline constexpr Entity no_entity{};

inline constexpr std::size_t entity_network_width = 48;

/// Storage for one entity, with its half of the ranker's sum.
struct EntitySlot {
  Entity entity;
  unsigned char sum[2 * entity_network_width];
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
