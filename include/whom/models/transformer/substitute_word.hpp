// The encoder takes no word attributes, so a user's word is replaced by an in-vocabulary word with those attributes.
#pragma once

#include <cstdint>
#include <string_view>

#include "whom/syntax/sentence.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

/// There are several, so that two people seldom get one name.
inline std::string_view choose_first_name(const syntax::Word& word) {
  constexpr std::string_view masculine_names[] = {"John",   "Peter",   "David",  "Paul",
                                                  "Edward", "Michael", "Robert", "Daniel"};
  constexpr std::string_view feminine_names[] = {"Mary", "Anna", "Helen", "Susan", "Laura", "Sarah", "Emma", "Alice"};
  return (word.given.gender == Gender::masculine ? masculine_names : feminine_names)[word.hash % 8];
}

/// Empty if the user's word has no attributes that the encoder could use.
inline std::string_view get_substitute_word(const syntax::Word& word, bool is_known) {
  const Meaning& meaning = word.given;
  const bool plural = meaning.number == Number::plural || syntax::is_plural(word.tag);
  if (is_pronoun(word.get_form()) || word.has_mark(syntax::Word::code_span)) return {};
  if (meaning.gender != Gender::unknown && !plural) {
    if (syntax::is_name(word.tag)) return choose_first_name(word);
    return meaning.gender == Gender::masculine ? "man" : "woman";
  }
  if (is_known && !syntax::is_name(word.tag)) return {};
  switch (meaning.semantic) {
    case Semantic::human: return plural ? "people" : syntax::is_name(word.tag) ? "Taylor" : "person";
    case Semantic::location: return plural ? "towns" : syntax::is_name(word.tag) ? "Lisbon" : "town";
    case Semantic::organization: return plural ? "companies" : syntax::is_name(word.tag) ? "Siemens" : "company";
    case Semantic::physical_target: return plural ? "buildings" : "building";
    case Semantic::weapon: return plural ? "weapons" : "weapon";
    case Semantic::entity: return plural ? "things" : "thing";
    default: return {};
  }
}

}  // namespace detail::transformer
WHOM_END_NAMESPACE
