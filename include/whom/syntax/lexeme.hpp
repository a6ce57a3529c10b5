// The context-independent attributes of a word.
#pragma once

#include <cstdint>

#include "whom/syntax/word_class.hpp"
#include "whom/syntax/word_sense.hpp"

WHOM_BEGIN_NAMESPACE

/// Cardie's seven classes.
enum class Semantic : std::uint8_t {
  unknown,
  human,
  proper_name,
  location,
  entity,
  physical_target,
  organization,
  weapon
};
enum class Gender : std::uint8_t { unknown, masculine, feminine };
enum class Number : std::uint8_t { unknown, singular, plural };

constexpr const char* name_of(Semantic semantic) {
  switch (semantic) {
    case Semantic::human: return "human";
    case Semantic::proper_name: return "proper-name";
    case Semantic::location: return "location";
    case Semantic::entity: return "entity";
    case Semantic::physical_target: return "physical-target";
    case Semantic::organization: return "organization";
    case Semantic::weapon: return "weapon";
    default: return "unknown";
  }
}

/// The attributes that a caller gives a word or a phrase. The library infers those that are unknown.
struct Meaning {
  Semantic semantic = Semantic::unknown;
  Gender gender = Gender::unknown;
  Number number = Number::unknown;

  constexpr bool valid() const {
    return semantic <= Semantic::weapon && gender <= Gender::feminine && number <= Number::plural;
  }
};

namespace detail::syntax {

// clang-format off
/// Finer classes than Cardie's, after WordNet's. Saved models hold these numbers.
enum class Category : std::uint8_t {
  unknown, name, person, relative, people, organization, place, building, vehicle, weapon, artifact, animal, body, food,
  plant, substance, nature, time, quantity, communication, act, event, cognition, state, attribute, possession, group,
  relation, feeling,
};
// clang-format on
inline constexpr unsigned category_count = 32;

constexpr bool is_person(Category category) { return category == Category::person || category == Category::relative; }

/// Unknown, people, an organization or a location, and any other thing.
inline constexpr unsigned coarse_category_count = 4;
constexpr unsigned get_coarse_category(Category category) {
  return unsigned{category > Category::name} + unsigned{category > Category::people} +
         unsigned{category > Category::place};
}

enum class NameKind : std::uint8_t { none, person, place, organization };

/// A gender with the strength of its evidence: a word's ending, a first name, or a word such as "Mr" or "aunt".
enum class GenderCue : std::uint8_t { none, male_ending, female_ending, male_name, female_name, male, female };
constexpr unsigned get_cue_strength(GenderCue cue) { return (static_cast<unsigned>(cue) + 1) / 2; }
constexpr Gender get_cue_gender(GenderCue cue) {
  return static_cast<Gender>((2 - static_cast<unsigned>(cue) % 2) * unsigned{cue != GenderCue::none});
}
constexpr GenderCue get_strongest_cue(Gender gender) {
  return gender == Gender::masculine ? GenderCue::male : GenderCue::female;
}

/// A word's entry in the model's lexicon.
struct Lexeme {
  enum VerbFrame : std::uint8_t { takes_clause = 1, takes_object = 2 };

  std::uint8_t tag_class = 0;  ///< Which set of tags it takes. 0 for a word that is not listed.
  WordClass word_class;
  std::uint8_t sense = 0;
  std::uint8_t usage = 0;
  std::uint8_t verb_frames = 0;  ///< In the low two bits, under its `WordSense`.

  constexpr Category get_category() const { return static_cast<Category>(sense & 31U); }
  constexpr GenderCue get_gender() const { return static_cast<GenderCue>(sense >> 5U); }
  constexpr NameKind get_name_kind() const { return static_cast<NameKind>(usage & 3U); }
  /// How often it is a name: 0 for never, up to 3 for always.
  constexpr unsigned get_name_frequency() const { return (usage >> 2U) & 3U; }
  /// WordNet's file for the verb, from 1.
  constexpr unsigned get_verb_class() const { return usage >> 4U; }
  constexpr unsigned get_verb_frames() const { return verb_frames & 3U; }
  constexpr WordSense get_word_sense() const { return {static_cast<std::uint8_t>(verb_frames >> 2U)}; }
  constexpr bool is_listed() const { return tag_class != 0; }
  /// Whether its class holds when it is part of a name, as for "Bank" but not for "Bush".
  constexpr bool is_common_noun() const {
    return is_listed() && get_category() != Category::unknown && get_name_kind() != NameKind::person &&
           get_name_frequency() < 3;
  }
};
inline constexpr unsigned verb_class_count = 16;
inline constexpr unsigned cognition_verb_class = 3;
inline constexpr unsigned speech_verb_class = 4;
inline constexpr unsigned contact_verb_class = 7;
inline constexpr unsigned weather_verb_class = 15;

template <bool Named>
constexpr Semantic map_to_semantic(Category category) {
  switch (category) {
    case Category::name: return Semantic::proper_name;
    case Category::person:
    case Category::relative: return Named ? Semantic::proper_name : Semantic::human;
    case Category::people: return Semantic::human;
    case Category::organization: return Semantic::organization;
    case Category::place: return Semantic::location;
    case Category::building:
    case Category::vehicle: return Semantic::physical_target;
    case Category::weapon: return Semantic::weapon;
    default: return Named ? Semantic::proper_name : Semantic::entity;
  }
}

constexpr Semantic get_semantic(Category category, bool named) {
  return select_value(named, look_up_tabulated<map_to_semantic<true>, category_count>(category),
                      look_up_tabulated<map_to_semantic<false>, category_count>(category));
}

constexpr Category map_to_category(Semantic semantic) {
  switch (semantic) {
    case Semantic::human: return Category::person;
    case Semantic::proper_name: return Category::name;
    case Semantic::location: return Category::place;
    case Semantic::physical_target: return Category::building;
    case Semantic::organization: return Category::organization;
    case Semantic::weapon: return Category::weapon;
    default: return Category::artifact;
  }
}

}  // namespace detail::syntax
WHOM_END_NAMESPACE
