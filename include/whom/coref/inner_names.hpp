// Names nested in a phrase that refers to something else: "the Nixon tapes", "Ohio Senator Ana Ruiz".
#pragma once

#include <cstddef>

#include "whom/core/branchless.hpp"
#include "whom/coref/name.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// The half-open range of words from `first` to `end`.
struct WordRange {
  std::size_t first = 0;
  std::size_t end = 0;

  constexpr bool empty() const { return first >= end; }
};

/// A fast test, which most phrases fail.
inline bool may_contain_name(const syntax::Sentence& sentence, WordRange bounds) {
  bool found = false;
  for (std::size_t index = bounds.first; index < bounds.end; ++index) {
    const syntax::Word& word = sentence.words[index];
    found = any_of(found, syntax::is_name(word.tag), word.shape == text::Shape::upper);
  }
  return found;
}

/// The first run of names that is in `bounds`.
inline WordRange find_inner_name(const syntax::Sentence& sentence, WordRange bounds) {
  const auto is_part = [&](std::size_t index) {
    const syntax::Word& word = sentence.words[index];
    return (is_tagged_as_name(word) || is_likely_acronym(word)) && word.shape != text::Shape::punctuation &&
           classify_title(word) == Title::none;
  };
  WordRange range = {bounds.first, 0};
  while (range.first < bounds.end && !is_part(range.first)) ++range.first;
  for (range.end = range.first; range.end < bounds.end && is_part(range.end);) {
    const syntax::Word& next = sentence.get_word(range.end + 1);
    const bool joins = next.tag == Tag::hyph || next.get_closed_class() == syntax::Closed::particle;
    range.end += joins && range.end + 2 < bounds.end && is_part(range.end + 2) ? 2 : 1;
  }
  return range;
}

/// The words of a phrase after any possessor, and before `end`.
inline WordRange get_own_words(const syntax::Sentence& sentence, const syntax::Phrase& phrase, std::size_t end) {
  std::size_t first = end;
  while (first > phrase.first && sentence.words[first - 1].tag != Tag::pos) --first;
  return {first, end};
}

inline Name read_inner_name(const syntax::Sentence& sentence, WordRange range) {
  const Words words = {sentence.words.data() + range.first, range.end - range.first};
  const EntityKind kind = words.back().lexeme.get_name_kind() == syntax::NameKind::place ? EntityKind::place
                          : words.back().lexeme.is_common_noun()
                              ? map_to_entity_kind(words.back().lexeme.get_category())
                              : EntityKind::unknown;
  return read_name(words, words.size() - 1, kind, syntax::GenderCue::none);
}

/// "The Andy Warhol Foundation" opens with another name, but "Andy Warhol" and "Mr. Warhol" do not.
constexpr bool may_open_with_name(const Name& outer) {
  if (outer.kind != EntityKind::person) return true;
  return !outer.opens_with_given && (outer.title == Title::none || outer.is_office);
}

/// A common noun is not a name, nor is the start of "San Salvador". Only a location or an acronym can be distinguished
/// from a person's first name.
constexpr bool may_open(const Name& outer, const Name& inner) {
  const bool is_common_noun = inner.common_head && inner.kind != EntityKind::place;
  const bool starts_location = outer.kind == EntityKind::place && !outer.common_head;
  if (inner.is_one_word() && (is_common_noun || starts_location)) return false;
  return outer.kind != EntityKind::person || outer.is_office || inner.kind == EntityKind::place || inner.in_capitals;
}

/// Whether it is a name of its own even if the text has not used it yet: "the UK Government", "the Berlin Festival".
constexpr bool is_independent_name(const Name& outer, const Name& inner) {
  const bool is_location_in_other = inner.kind == EntityKind::place && outer.kind != EntityKind::place;
  return inner.is_one_word() && ((inner.in_capitals && !outer.in_capitals) || is_location_in_other);
}

}  // namespace detail::coref
WHOM_END_NAMESPACE
