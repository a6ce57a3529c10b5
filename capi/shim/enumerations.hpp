// The names of options and of enumerations' values, so that a binding need not repeat them.
#pragma once

#include "shim/engines.hpp"

namespace {

struct Enumerator {
  const char* name = nullptr;  ///< Null past the last one.
  int32_t value = 0;
};

template <size_t Count>
Enumerator get_listed_enumerator(const char* const (&names)[Count], const int32_t (&values)[Count], size_t index) {
  return index < Count ? Enumerator{names[index], values[index]} : Enumerator{};
}

/// For an enumeration that has a `name_of`, and the same values from 0 to `last` in C.
template <class Enum>
Enumerator get_named_enumerator(Enum last, size_t index) {
  if (index > static_cast<size_t>(last)) return {};
  return {whom::name_of(static_cast<Enum>(index)), static_cast<int32_t>(index)};
}

constexpr const char* option_names[] = {"relative", "plural", "input", "reach", "scope", "pronouns"};
constexpr int32_t option_numbers[] = {WHOM_OPTION_RELATIVE, WHOM_OPTION_PLURAL, WHOM_OPTION_MARKUP,
                                      WHOM_OPTION_REACH,    WHOM_OPTION_SCOPE,  WHOM_OPTION_PRONOUNS};

/// Empty for an unknown `enumeration`, which has no enumerator at index 0.
Enumerator get_enumerator(std::string_view enumeration, size_t index) {
  namespace detail = whom::detail;
  if (enumeration == "option") return get_listed_enumerator(option_names, option_numbers, index);
  if (enumeration == "relative") return get_listed_enumerator(detail::relative_method_names, relative_methods, index);
  if (enumeration == "plural") return get_listed_enumerator(detail::plural_method_names, plural_methods, index);
  if (enumeration == "input") return get_listed_enumerator(detail::markup_names, markups, index);
  if (enumeration == "reach") return get_listed_enumerator(detail::lesson_reach_names, lesson_reaches, index);
  if (enumeration == "scope") return get_listed_enumerator(detail::scope_names, scopes, index);
  if (enumeration == "pronouns") return get_listed_enumerator(detail::pronoun_set_names, pronoun_sets, index);
  if (enumeration == "kind") return get_named_enumerator(whom::EntityKind::thing, index);
  if (enumeration == "semantic") return get_named_enumerator(whom::Semantic::weapon, index);
  if (enumeration == "gender") return get_named_enumerator(whom::Gender::feminine, index);
  if (enumeration == "number") return get_named_enumerator(whom::Number::plural, index);
  return {};
}

}  // namespace

whom_status whom_get_enumerator(const char* enumeration, size_t size, size_t index, const char** name, int32_t* value) {
  if (any_null(name, value) || is_missing_array(enumeration, size)) return WHOM_NULL_POINTER;
  if (get_enumerator({enumeration, size}, 0).name == nullptr) return WHOM_INVALID_ARGUMENT;
  const Enumerator found = get_enumerator({enumeration, size}, index);
  if (found.name == nullptr) return WHOM_NOT_FOUND;
  *name = found.name;
  *value = found.value;
  return WHOM_OK;
}
