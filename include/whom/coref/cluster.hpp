// What is known of one entity from its mentions so far.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/full_name.hpp"
#include "whom/coref/usual_name.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Unknown unless a first name, a title or a noun such as "aunt" gives it.
constexpr Gender get_known_gender(syntax::GenderCue cue) {
  return syntax::get_cue_strength(cue) >= 2 ? syntax::get_cue_gender(cue) : Gender::unknown;
}

constexpr bool do_genders_differ(Gender one, Gender other) {
  return one != Gender::unknown && other != Gender::unknown && one != other;
}

struct Cluster {
  std::uint32_t id = 0;  ///< 0 while its slot is free.
  /// The cluster that it was merged into. It then serves only to redirect, and for lookup by its own name.
  ClusterRef parent;
  std::uint32_t mention_count = 0;
  std::uint32_t last_mention = 0;  ///< A number in the `MentionHistory`.
  std::uint64_t last_offset = 0;
  NounPhrases antecedent;       ///< Its latest name or, without one, its latest noun phrase.
  std::uint32_t head_hash = 0;  ///< Of that phrase.
  EntityKind kind = EntityKind::unknown;
  syntax::Category category = syntax::Category::unknown;
  syntax::GenderCue gender = syntax::GenderCue::none;
  Number number = Number::unknown;
  std::uint8_t pronoun_counts[pronoun_class_count] = {};  ///< All are halved when one would overflow.
  std::int8_t plural_lead = 0;  ///< Its plural mentions less its singular ones, up to a limit.
  bool has_members = false;
  bool has_label = false;    ///< It takes turns in a transcript.
  bool is_distinct = false;  ///< A correction created it, so only another correction may merge it.
  bool is_indexed = false;   ///< The `NameMatcher` can find it, by a name or by a key.

  Name name;  ///< The fullest, with the first title.
  UsualName usual;
  std::uint8_t provisional_use_count = 0;  ///< Uses of its name until it is detached from `parent`; 0 for never.
  bool called_by_first = false;            ///< "Jane", for Jane Bennet.
  bool called_by_last = false;             ///< "Darcy", with no title.
  bool called_by_title = false;            ///< "Miss Bennet", with no first name.
  /// For the "I" or "you" of a quotation: the probability of the cluster that it joined, from 0 to 32768.
  std::uint16_t participant_probability = 0;
  FullName full_name;

  /// An office such as "the Mayor" is not yet a name.
  constexpr bool has_name() const { return name.spelling != 0 && !name.is_office; }
  constexpr unsigned count_pronouns(PronounClass pronoun) const {
    return pronoun_counts[static_cast<std::size_t>(pronoun)];
  }

  /// The most frequent class but "you", which agrees with everything.
  constexpr PronounClass find_main_pronoun() const {
    std::size_t best = 0;
    for (std::size_t index = 1; index < static_cast<std::size_t>(PronounClass::you); ++index)
      best = pronoun_counts[index] > pronoun_counts[best] ? index : best;
    return static_cast<PronounClass>(best);
  }

  /// By its words or else by its pronouns, of which one gender must lead by `min_lead`.
  constexpr Gender get_gender(int min_lead = 2) const {
    if (get_known_gender(gender) != Gender::unknown) return get_known_gender(gender);
    const int lead =
        static_cast<int>(count_pronouns(PronounClass::she)) - static_cast<int>(count_pronouns(PronounClass::he));
    return lead >= min_lead ? Gender::feminine : lead <= -min_lead ? Gender::masculine : Gender::unknown;
  }

  /// Whether a later mention may find it after its own have left the history.
  constexpr bool is_persistent() const { return is_indexed || mention_count >= (kind == EntityKind::person ? 2U : 3U); }

  void add_pronouns(PronounClass pronoun, unsigned count) {
    unsigned total = count_pronouns(pronoun) + count;
    for (; total > UINT8_MAX; total /= 2) {
      for (std::uint8_t& other : pronoun_counts) other /= 2;
    }
    pronoun_counts[static_cast<std::size_t>(pronoun)] = static_cast<std::uint8_t>(total);
  }

  void add_mention(const Mention& mention, std::uint32_t mention_number) {
    const MentionAttributes& attributes = mention.attributes;
    if (mention_count < UINT32_MAX) ++mention_count;
    last_mention = mention_number;
    last_offset = mention.extent.head_start();
    if (attributes.pronoun != PronounClass::none) add_pronouns(attributes.pronoun, 1);
    add_plural_lead(attributes.number == Number::plural ? 1 : attributes.number == Number::singular ? -1 : 0);
    if (mention.kind == MentionKind::pronoun) {
      if (kind == EntityKind::unknown) kind = attributes.kind;
      return;
    }
    const bool is_name = mention.kind == MentionKind::name;
    const bool is_stale = last_offset - antecedent.first.start > max_reach / 2;
    if (is_name || is_stale || !antecedent.first.has(Extent::named)) {
      antecedent = attributes.phrases;
      head_hash = attributes.head_hash;
    }
    add_attributes(attributes.kind, attributes.category, is_name ? name.gender : attributes.gender, attributes.number);
  }

  /// Takes everything but `name`.
  void add_cluster(const Cluster& other) {
    mention_count += other.mention_count < UINT32_MAX - mention_count ? other.mention_count : 0;
    for (std::size_t index = 0; index < pronoun_class_count; ++index)
      add_pronouns(static_cast<PronounClass>(index), other.pronoun_counts[index]);
    if (other.last_offset > last_offset) {
      last_offset = other.last_offset;
      last_mention = other.last_mention;
    }
    const bool is_named = antecedent.first.has(Extent::named);
    const bool is_later = other.antecedent.first.start > antecedent.first.start || antecedent.empty();
    if (is_named == other.antecedent.first.has(Extent::named) ? is_later && !other.antecedent.empty() : !is_named) {
      antecedent = other.antecedent;
      head_hash = other.head_hash;
    }
    if (other.full_name.word_count > full_name.word_count) full_name = other.full_name;
    has_members = has_members || other.has_members;
    add_plural_lead(other.plural_lead);
    has_label = has_label || other.has_label;
    add_attributes(other.kind, other.category, other.gender, other.number);
  }

 private:
  void add_plural_lead(int lead) {
    constexpr int max_lead = 32;
    lead += plural_lead;
    plural_lead = static_cast<std::int8_t>(lead > max_lead ? max_lead : lead < -max_lead ? -max_lead : lead);
  }

  void add_attributes(EntityKind new_kind, syntax::Category new_category, syntax::GenderCue cue, Number new_number) {
    if (kind == EntityKind::unknown) kind = new_kind;
    if (category <= syntax::Category::name && new_category > category) category = new_category;
    if (syntax::get_cue_strength(cue) > syntax::get_cue_strength(gender)) gender = cue;
    if (number == Number::unknown) number = new_number;
  }
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
