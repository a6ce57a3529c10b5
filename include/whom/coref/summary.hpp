// Derives an entity's best name, kind, gender and number from its mentions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/core/slice.hpp"
#include "whom/coref/mention.hpp"
#include "whom/text/reference.hpp"

WHOM_BEGIN_NAMESPACE

struct Entity {
  std::uint32_t id = 0;
  Extent name;  ///< Its best name or, without one, its first phrase. For a group, the first member.
  EntityKind kind = EntityKind::unknown;
  Gender gender = Gender::unknown;
  Number number = Number::unknown;
  Slice<const Mention> mentions;  ///< In the order of the text.
  Slice<const Mention> members;   ///< Of a group such as "Ana and Bo", each with its own entity.
  std::uint32_t quote_count = 0;  ///< The direct quotations that it speaks.
};

namespace detail::coref {

/// The spelling whose uses, each weighted by its fullness, count most. Null if there is no name.
inline const Mention* find_best_name(Slice<const Mention> mentions) {
  constexpr std::size_t max_spellings = 32;
  // A full name that comes after this many uses may be a namesake's, so its fullness does not count.
  constexpr std::size_t early_uses = 12;
  const Mention* firsts[max_spellings];
  std::uint64_t weights[max_spellings];
  std::size_t count = 0;
  std::size_t best = 0;
  std::size_t uses = 0;
  bool early[max_spellings];
  for (const Mention& mention : mentions) {
    if (mention.kind != MentionKind::name) continue;
    std::size_t index = 0;
    while (index < count && firsts[index]->attributes.spelling != mention.attributes.spelling) ++index;
    if (index == max_spellings) continue;
    if (index == count) {
      weights[count] = 0;
      early[count++] = uses < early_uses;
    }
    ++uses;
    // The shortest use has the fewest stray words.
    if (weights[index] == 0 || text::get_name_extent(mention.attributes.phrases.first).length <
                                   text::get_name_extent(firsts[index]->attributes.phrases.first).length)
      firsts[index] = &mention;
    weights[index] += 1U + 16U * (early[index] || mention.attributes.fullness == 0 ? mention.attributes.fullness : 1U);
    if (weights[index] > weights[best]) best = index;
  }
  return count > 0 ? firsts[best] : nullptr;
}

/// Counts votes for the values of an enumeration whose 0 is "unknown".
template <class Value>
class VoteCounter {
 public:
  void add_vote(Value value, unsigned weight) { votes_[static_cast<std::size_t>(value)] += weight; }
  Value get_winner() const {
    std::size_t best = 0;
    for (std::size_t index = 1; index < max_values; ++index) {
      if (votes_[index] > (best == 0 ? 0 : votes_[best])) best = index;
    }
    return static_cast<Value>(best);
  }

 private:
  static constexpr std::size_t max_values = 5;
  std::uint64_t votes_[max_values] = {};
};

/// Such an entity is no group, though one of its mentions may be "a pilot and author".
inline bool is_mostly_singular(Slice<const Mention> mentions) {
  std::int64_t lead = 0;
  for (const Mention& mention : mentions) {
    const MentionAttributes& attributes = mention.attributes;
    if (attributes.number == Number::singular) ++lead;
    if (attributes.number == Number::plural || attributes.pronoun == PronounClass::they) --lead;
  }
  return lead > 0;
}

inline void summarise_entity(Entity& entity) {
  // A title or the user's word outweighs any likely number of wrong links; a first name or a word's ending does not.
  constexpr unsigned weight_of_strength[] = {0, 0, 2, 64};
  constexpr float is_certain = 0.6F;
  VoteCounter<EntityKind> kinds;
  VoteCounter<Gender> genders;
  VoteCounter<Number> numbers;
  for (const Mention& mention : entity.mentions) {
    const MentionAttributes& attributes = mention.attributes;
    const bool pronoun = mention.kind == MentionKind::pronoun;
    if (pronoun && mention.confidence < is_certain) continue;
    kinds.add_vote(attributes.kind, pronoun && attributes.kind == EntityKind::thing ? 1 : 4);
    genders.add_vote(syntax::get_cue_gender(attributes.gender),
                     pronoun ? 2 : weight_of_strength[syntax::get_cue_strength(attributes.gender)]);
    numbers.add_vote(attributes.number, 1);
    if (!pronoun && entity.name.length == 0)
      entity.name = attributes.phrases.conjunct_count == 0 ? attributes.phrases.first : mention.extent;
  }
  if (!entity.members.empty() && is_mostly_singular(entity.mentions)) entity.members = {};
  entity.kind = kinds.get_winner();
  entity.number = entity.members.empty() ? numbers.get_winner() : Number::plural;
  const bool may_have_gender = entity.kind == EntityKind::person && entity.members.empty();
  entity.gender = may_have_gender ? genders.get_winner() : Gender::unknown;
  if (const Mention* best = find_best_name(entity.mentions))
    entity.name = text::get_name_extent(best->attributes.phrases.first);
  if (entity.name.length == 0) entity.name = entity.mentions[0].extent;
  if (!entity.members.empty()) entity.name = entity.members[0].extent;
}

template <class Sink>
void write_on_one_line(std::string_view words, Sink& sink) {
  for (bool first = true; !words.empty(); first = false) {
    const std::string_view word = text::consume_word(words);
    if (!first && !word.empty()) sink(std::string_view(" "));
    sink(word);
  }
}

}  // namespace detail::coref

/// Calls `sink(std::string_view)` with each part of the entity's name, on one line. `text` is the whole document.
template <class Sink>
void write_name(const Entity& entity, std::string_view text, Sink&& sink) {
  if (entity.members.empty()) detail::coref::write_on_one_line(entity.name.text(text), sink);
  for (std::size_t index = 0; index < entity.members.size(); ++index) {
    if (index > 0) sink(std::string_view(index + 1 < entity.members.size() ? ", " : " and "));
    detail::coref::write_on_one_line(entity.members[index].extent.text(text), sink);
  }
}

WHOM_END_NAMESPACE
