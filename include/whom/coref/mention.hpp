// A span of text that refers to an entity.
#pragma once

#include <cstdint>

#include "whom/coref/pronoun_class.hpp"
#include "whom/syntax/sentence.hpp"
#include "whom/text/extent.hpp"

WHOM_BEGIN_NAMESPACE

/// The numbers of both are part of the C ABI.
enum class EntityKind : std::uint8_t { unknown, person, organization, place, thing };
/// A `member` is one conjunct of a group such as "Ana and Bo". A `merge` only reports that two entities are one.
enum class MentionKind : std::uint8_t { name, description, pronoun, member, merge };

constexpr const char* name_of(EntityKind kind) {
  switch (kind) {
    case EntityKind::person: return "person";
    case EntityKind::organization: return "organization";
    case EntityKind::place: return "place";
    case EntityKind::thing: return "thing";
    default: return "unknown";
  }
}

constexpr const char* name_of(MentionKind kind) {
  switch (kind) {
    case MentionKind::name: return "name";
    case MentionKind::description: return "description";
    case MentionKind::pronoun: return "pronoun";
    case MentionKind::member: return "member";
    default: return "merge";
  }
}

constexpr const char* name_of(Gender gender) {
  return gender == Gender::masculine ? "masculine" : gender == Gender::feminine ? "feminine" : "unknown";
}

constexpr const char* name_of(Number number) {
  return number == Number::singular ? "singular" : number == Number::plural ? "plural" : "unknown";
}

namespace detail::coref {

using ClusterIndex = std::uint16_t;
inline constexpr ClusterIndex invalid_cluster_index = 65535;

/// An entity's id, or 0 for none, and where its cluster was stored. It stays safe to use after an eviction.
struct ClusterRef {
  std::uint32_t id = 0;
  ClusterIndex index = invalid_cluster_index;

  constexpr explicit operator bool() const { return id != 0; }
  constexpr bool operator==(const ClusterRef& other) const { return id == other.id; }
  constexpr bool operator!=(const ClusterRef& other) const { return id != other.id; }
};

/// What a link shows of a mention: one short noun phrase, or one for each conjunct.
struct NounPhrases {
  Extent first;                      ///< Empty for none.
  std::uint32_t first_conjunct = 0;  ///< In the `MentionHistory`.
  std::uint8_t conjunct_count = 0;   ///< 0 unless it is a coordination.

  constexpr bool empty() const { return first.length == 0; }
};

struct MentionAttributes {
  NounPhrases phrases;  ///< A noun's own, or a pronoun's antecedent.
  std::uint32_t head_hash = 0;
  std::uint32_t spelling = 0;    ///< A hash of the name.
  std::uint32_t group = 0;       ///< The entity that a member belongs to.
  std::uint32_t sort_index = 0;  ///< Scratch for `gather_entities`.
  std::uint32_t paragraph = 0;   ///< From 1. This, `is_label` and `is_quoted` are set when it is reported.
  ClusterRef cluster;
  std::uint16_t link_probability = 0;  ///< Of a name or a description: the model's for its cluster, from 0 to 32768.
  EntityKind kind = EntityKind::unknown;
  syntax::Category category = syntax::Category::unknown;
  syntax::GenderCue gender = syntax::GenderCue::none;
  Number number = Number::unknown;
  PronounClass pronoun = PronounClass::none;
  std::uint8_t fullness = 0;     ///< How much this use of a name counts in the choice of the best one.
  syntax::Index first_word = 0;  ///< This and the next two are indices in its sentence.
  syntax::Index head_word = 0;   ///< Of a coordination, the last conjunct's head.
  syntax::Index phrase_index = syntax::invalid_index;  ///< The flat phrase with the same head, if there is one.
  /// It may be an antecedent, but seeks none, and is reported only if a later word refers to it.
  bool is_tentative = false;
  bool is_possessor = false;   ///< Of a noun: "'s" follows its head.
  bool is_referenced = false;  ///< A pronoun links to it, or it is a speaker.
  bool is_label = false;       ///< It names the speaker of a turn.
  bool is_quoted = false;
};

}  // namespace detail::coref

struct Mention {
  Extent extent;  ///< The whole phrase: "the nurse who came".
  std::uint32_t entity = 0;
  MentionKind kind = MentionKind::name;
  float confidence = 1;             ///< For a pronoun, that of its link.
  std::uint32_t merged_entity = 0;  ///< For a `merge`: the id that is `entity` from now on, and was all along.
  detail::coref::MentionAttributes attributes = {};  // NOLINT(readability-redundant-member-init): may be omitted.
};

/// A direct quotation, with its marks.
struct Quote {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint32_t speaker = 0;    ///< An entity's id, or 0 if it is unknown.
  float confidence = 0;         ///< The probability that the speaker is right.
  std::uint32_t paragraph = 0;  ///< Where it opens, from 1. It is 0 for a quotation inside another.
};

WHOM_END_NAMESPACE
