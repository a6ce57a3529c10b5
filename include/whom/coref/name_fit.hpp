// How well a name matches an entity that has been named before.
#pragma once

#include <cstdint>

#include "whom/core/branchless.hpp"
#include "whom/coref/cluster.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

enum class MatchStrength : std::uint8_t { none, weak, good, exact };

/// A rank goes with "Mr." or "Sir", and "Ms." with "Mrs." or "Miss", but those two are mother and daughter.
constexpr bool do_titles_agree(Title one, Title other) {
  if (one == other || one == Title::none || other == Title::none) return true;
  if (one == Title::other || other == Title::other) return !is_for_women(one) && !is_for_women(other);
  return (one == Title::ms || other == Title::ms) && is_for_women(one) && is_for_women(other);
}

/// Whether its one word may be a first name: "Jane" and "Sir William", but not "Mr. Collins".
constexpr bool may_be_given(const Name& name) {
  return name.title == Title::none || name.title == Title::sir || (name.opens_with_given && name.title != Title::mrs) ||
         name.title == Title::miss || name.title == Title::lady;
}

/// "Mrs.", "Miss" and "Lady" tell apart the women of one family, where "Ms." does not.
constexpr bool is_family_title(Title title) { return is_for_women(title) && title != Title::ms; }

/// "Mrs. Hale" and "Miss Hale" are seldom the woman whom the text calls "Margaret".
constexpr bool may_be_titled_surname(const Cluster& entity, Title title) {
  if (!is_family_title(title)) return true;
  return (entity.name.title == title && (entity.called_by_title || title != Title::miss)) ||
         (entity.get_gender() == Gender::feminine && !entity.called_by_first);
}

/// Whether a name is the start of a thing's full name: "Acme" of "Acme Holdings", "Kandahar" of "Kandahar Province".
/// "Spain" is no bank, and "Qatar" no airline.
constexpr bool is_short_form(const Name& name, const Name& full) {
  if (full.is_one_word() || full.kind == EntityKind::person || name.title != Title::none) return false;
  if (name.full_hash != full.first && name.full_hash != full.prefix_hash) return false;
  if (full.has_location_head) return !name.is_one_word() || !name.opens_with_common;
  if (name.kind == EntityKind::place) return false;
  if (!name.is_one_word()) return name.kind != EntityKind::person && name.full_hash == full.prefix_hash;
  return !name.opens_with_common && !name.opens_with_location && !name.opens_with_given && !name.in_capitals &&
         !full.opens_with_location;
}

/// For "Darcy", "Elizabeth" or "NATO".
inline MatchStrength match_single_word(const Cluster& entity, const Name& name) {
  const Name& known = entity.name;
  if (known.is_one_word()) {
    if (known.last != name.last) return known.title_word == name.last ? MatchStrength::weak : MatchStrength::none;
    return is_for_women(known.title) && !entity.called_by_last && !known.opens_with_given ? MatchStrength::weak
                                                                                          : MatchStrength::good;
  }
  if (name.in_capitals && known.has_acronym(name.last)) return MatchStrength::good;
  if (known.may_be_personal()) {
    if (known.title_word == name.last) return MatchStrength::weak;
    if (known.first == name.last)
      return known.title == Title::mrs && !entity.called_by_first ? MatchStrength::weak : MatchStrength::good;
    if (known.last != name.last || (name.kind == EntityKind::place && known.kind != EntityKind::person))
      return MatchStrength::none;
    const bool has_other_form = entity.called_by_first || is_family_title(known.title);
    return has_other_form && !entity.called_by_last ? MatchStrength::weak : MatchStrength::good;
  }
  // "The Bank" is the Bank of Spain, and "the Celtics" the Boston Celtics.
  if (known.last == name.last)
    return name.common_head || name.has_article || known.is_first_word_ambiguous ? MatchStrength::weak
                                                                                 : MatchStrength::none;
  return is_short_form(name, known) ? MatchStrength::weak : MatchStrength::none;
}

/// For "Mr. Darcy" or "Lady Catherine".
inline MatchStrength match_titled_word(const Cluster& entity, const Name& name) {
  const Name& known = entity.name;
  if (known.is_one_word()) {
    if (known.last != name.last) return MatchStrength::none;
    if (known.title_word == name.title_word) return MatchStrength::exact;
    const bool given = known.title == Title::none && known.opens_with_given && may_be_given(name);
    return given || may_be_titled_surname(entity, name.title) ? MatchStrength::good : MatchStrength::none;
  }
  if (!known.may_be_personal()) return MatchStrength::none;
  const MatchStrength fit = known.title_word == name.title_word ? MatchStrength::exact : MatchStrength::good;
  if (known.first == name.last && (may_be_given(name) || fit == MatchStrength::exact)) return fit;
  if (known.last != name.last || !may_be_titled_surname(entity, name.title)) return MatchStrength::none;
  // An earlier "Miss Hale" keeps that name after "Miss Ann Hale" appears.
  return name.title == Title::miss ? MatchStrength::good : fit;
}

/// "The Boston Red Sox" and "the Red Sox".
constexpr bool differ_by_first_word(const Name& one, const Name& other) {
  return one.suffix_hash == other.full_hash || one.full_hash == other.suffix_hash;
}

constexpr bool do_first_names_agree(const Name& one, const Name& other) {
  return one.first == other.first || one.is_first_word_ambiguous || other.is_first_word_ambiguous ||
         ((one.first_is_initial || other.first_is_initial) && one.initial == other.initial);
}

/// "Howard" may be John Howard, but not once the text has long called someone that, nor in "in London Lydia".
constexpr bool may_be_surname(const Cluster& entity, const Name& full) {
  constexpr std::uint32_t few_mentions = 8;
  if (!entity.name.opens_with_given || entity.name.title != Title::none) return true;
  return entity.mention_count < few_mentions && (full.opens_with_given || !full.opens_with_location);
}

/// For "Jane Bennet" or "the European Union".
inline MatchStrength match_multiple_words(const Cluster& entity, const Name& name) {
  const Name& known = entity.name;
  if (known.full_hash == name.full_hash) return MatchStrength::exact;
  if (known.is_one_word() && known.in_capitals && name.has_acronym(known.last)) return MatchStrength::good;
  if (name.has_location_head && is_short_form(known, name)) return MatchStrength::weak;
  // "The Celtics" may come before "the Boston Celtics", but "the Bank" before "the World Bank" is usually another.
  const bool is_shortened = known.is_lone_word() && known.has_article && !known.common_head && known.last == name.last;
  if (is_shortened || differ_by_first_word(known, name)) return MatchStrength::weak;
  if (!known.may_be_personal() || !name.may_be_personal()) return MatchStrength::none;
  if (!known.is_one_word())
    return known.last == name.last && do_first_names_agree(known, name) ? MatchStrength::good : MatchStrength::none;
  if (known.last == name.first && (may_be_given(known) || known.title == name.title)) return MatchStrength::good;
  if (known.last != name.last || !may_be_surname(entity, name)) return MatchStrength::none;
  // By convention "Miss Hale" is the eldest daughter, and a first name marks a younger one.
  const bool is_relative = known.title == Title::miss || (is_family_title(known.title) && known.title != name.title);
  return is_relative ? MatchStrength::none : MatchStrength::weak;
}

/// "The Prime Minister" is whoever was lately called "Prime Minister Hale", or will be.
constexpr MatchStrength match_office(const Name& known, const Name& name) {
  if (known.is_office && name.is_office) {
    if (known.full_hash == name.full_hash) return MatchStrength::good;
    return differ_by_first_word(known, name) ? MatchStrength::weak : MatchStrength::none;
  }
  const bool condition = name.is_office ? known.title_word == name.last : known.last == name.title_word;
  return condition ? MatchStrength::weak : MatchStrength::none;
}

/// Whether gender, titles or "Jr." show two people. The name is more than a lone word.
inline bool is_different_person(const Cluster& entity, const Name& name) {
  const Name& known = entity.name;
  const bool same_words = known.full_hash == name.full_hash;
  const bool both_full = !name.is_one_word() && !known.is_one_word();
  // A headline's "Howard" may be a surname, which says nothing of gender.
  if (known.is_lone_word() && !name.is_one_word() && known.last == name.last && entity.mention_count == 1) return false;
  // Wrong links must not separate two uses of one name.
  const Gender gender = same_words || known.is_lone_word() ? get_known_gender(known.gender) : entity.get_gender();
  if (do_genders_differ(gender, get_known_gender(name.gender))) return true;
  if (both_full && (known.suffix == Suffix::junior) != (name.suffix == Suffix::junior)) return true;
  return !do_titles_agree(known.title, name.title) && !(same_words && both_full);
}

/// A fast test for two names of several words each. Most that share only one word fail it.
constexpr bool may_agree(const Name& one, const Name& other) {
  const bool share_words = any_of(one.full_hash == other.full_hash, one.suffix_hash == other.full_hash,
                                  one.full_hash == other.suffix_hash, one.full_hash == other.prefix_hash);
  const bool firsts_may_agree =
      any_of(one.initial == other.initial, one.is_first_word_ambiguous, other.is_first_word_ambiguous);
  return any_of(share_words, one.is_office, other.is_office, all_of(one.last == other.last, firsts_may_agree));
}

/// "Henry VII" and "Henry VIII".
constexpr bool do_ordinals_differ(const Name& one, const Name& other) {
  return one.suffix >= Suffix::second && other.suffix >= Suffix::second && one.suffix != other.suffix;
}

inline MatchStrength match_name(const Cluster& entity, const Name& name) {
  const Name& known = entity.name;
  if (all_of(!known.is_one_word(), !name.is_one_word(), !may_agree(known, name))) return MatchStrength::none;
  if (known.is_office || name.is_office) {
    const MatchStrength fit = match_office(known, name);
    // "Judge" alone may also be a surname.
    if (fit != MatchStrength::none || !(known.is_one_word() || name.is_one_word())) return fit;
  }
  if (do_ordinals_differ(known, name)) return MatchStrength::none;
  if (name.is_lone_word()) return match_single_word(entity, name);
  const MatchStrength fit = name.is_one_word() ? match_titled_word(entity, name) : match_multiple_words(entity, name);
  return fit != MatchStrength::none && is_different_person(entity, name) ? MatchStrength::none : fit;
}

constexpr bool is_fuller(const Name& name, const Name& known) {
  if (name.is_one_word() || (name.is_first_word_ambiguous && name.last == known.last)) return false;
  return known.is_one_word() || ((known.first_is_initial || known.is_first_word_ambiguous) && !name.first_is_initial);
}

/// Copies the title and the more certain gender of another name. A lone word may be a surname, whose gender is
/// uninformative.
constexpr void merge_name_attributes(Name& name, const Name& other) {
  if (other.is_lone_word()) return;
  if (syntax::get_cue_strength(other.gender) > syntax::get_cue_strength(name.gender)) name.gender = other.gender;
  if (name.title != Title::none || other.title == Title::none) return;
  name.title = other.title;
  name.title_word = other.title_word;
  name.kind = EntityKind::person;
}

/// Adds the attributes of a new name.
inline void update_name(Cluster& entity, const Name& name) {
  Name& known = entity.name;
  if (name.is_office) return;
  if (known.is_office && name.title != Title::none) known = name;
  if (is_fuller(name, known)) {
    if (known.is_one_word() && known.last == name.first) {
      entity.called_by_first = true;
      entity.called_by_last = false;
    }
    if (known.is_lone_word() && known.last == name.last) entity.gender = name.gender;
    const Name earlier = known;
    known = name;
    if (earlier.title != Title::none) known.title = Title::none;
    merge_name_attributes(known, earlier);
  }
  merge_name_attributes(known, name);
  if (name.is_one_word() && known.first == name.last) entity.called_by_first = true;
  if (name.is_lone_word() && known.last == name.last) entity.called_by_last = true;
  if (name.is_one_word() && name.title != Title::none && known.last == name.last) entity.called_by_title = true;
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
