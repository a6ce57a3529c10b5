// What the resolver and the papers' engine share.
#pragma once

#include "shim/buffers.hpp"
#include "shim/handles.hpp"

namespace {

/// Whether an engine may be changed now. A resolver is still being read while a sink runs.
whom_status check_idle(const whom_resolver* resolver) {
  if (resolver == nullptr) return WHOM_NULL_POINTER;
  return resolver->busy ? WHOM_BUSY : WHOM_OK;
}
whom_status check_idle(const whom_papers* papers) { return papers == nullptr ? WHOM_NULL_POINTER : WHOM_OK; }

constexpr size_t compute_sentence_size(size_t words) {
  if (words < Workspace::min_words || words > Workspace::max_words) return 0;
  return compute_array_size<Workspace::Word>(words) + compute_array_size<Workspace::Phrase>(words);
}

// Each option's values, in the order of the library's enumeration.
constexpr int32_t relative_methods[] = {WHOM_RANKED, WHOM_CASES, WHOM_RECENT, WHOM_COBWEB};
constexpr int32_t plural_methods[] = {WHOM_RANKED, WHOM_FIRST, WHOM_NEAREST, WHOM_FOCUS};
constexpr int32_t markups[] = {WHOM_NO_MARKUP, WHOM_MARKDOWN, WHOM_HTML, WHOM_TRANSCRIPT};
constexpr int32_t lesson_reaches[] = {WHOM_REACH_PASSAGE, WHOM_REACH_SIMILAR};
constexpr int32_t pronoun_sets[] = {WHOM_PRONOUNS_THIRD_PERSON, WHOM_PRONOUNS_ALL};
constexpr int32_t scopes[] = {WHOM_SCOPE_ALL, WHOM_SCOPE_SENTENCE, WHOM_SCOPE_PARAGRAPH};

/// False if the value is not one of the option's.
template <class Enum>
bool parse_option_value(int32_t value, whom::Slice<const int32_t> values, Enum& chosen) {
  for (size_t index = 0; index < values.size(); ++index) {
    if (values[index] != value) continue;
    chosen = static_cast<Enum>(index);
    return true;
  }
  return false;
}

template <class Handle>
whom_status set_option(Handle* handle, int32_t option, int32_t value) {
  if (const whom_status status = check_idle(handle)) return status;
  whom::Methods methods = handle->engine.methods();
  const bool known =
      (option == WHOM_OPTION_RELATIVE && parse_option_value(value, relative_methods, methods.relative)) ||
      (option == WHOM_OPTION_PLURAL && parse_option_value(value, plural_methods, methods.plural));
  return to_c_status(known ? handle->engine.set_methods(methods) : Status::invalid_argument);
}

template <class Handle>
whom_status set_focus(Handle* handle, whom_text word) {
  if (const whom_status status = check_idle(handle)) return status;
  if (is_missing_array(word)) return WHOM_NULL_POINTER;
  handle->engine.set_focus(to_view(word));
  return WHOM_OK;
}

template <class Handle>
whom_status add_input(Handle* handle, const whom_token* token) {
  if (const whom_status status = check_idle(handle)) return status;
  if (token == nullptr || is_missing_array(token->text) || is_missing_array(token->tag)) return WHOM_NULL_POINTER;
  return to_c_status(
      handle->engine.add(whom::TaggedToken{to_view(token->text), to_view(token->tag), token->start, token->end,
                                           to_meaning(token->meaning), token->starts_paragraph != 0}));
}

template <class Handle>
whom_status add_input(Handle* handle, const whom_phrase* phrase) {
  if (const whom_status status = check_idle(handle)) return status;
  if (phrase == nullptr || is_missing_array(phrase->head)) return WHOM_NULL_POINTER;
  return to_c_status(handle->engine.add(
      whom::GivenPhrase{static_cast<whom::PhraseKind>(phrase->kind), to_view(phrase->head), phrase->start, phrase->end,
                        phrase->head_start, phrase->head_end, to_meaning(phrase->meaning)}));
}

template <class Handle>
whom_status end_sentence(Handle* handle) {
  if (const whom_status status = check_idle(handle)) return status;
  return to_c_status(handle->engine.end_sentence());
}

template <class Handle>
whom_status finish_document(Handle* handle) {
  if (const whom_status status = check_idle(handle)) return status;
  handle->engine.finish();
  return WHOM_OK;
}

template <class Handle>
whom_status reset_engine(Handle* handle) {
  if (const whom_status status = check_idle(handle)) return status;
  handle->engine.reset();
  return WHOM_OK;
}

template <class Handle>
whom_status read_link(Handle* handle, const whom_link** link) {
  if (const whom_status status = check_idle(handle)) return status;
  if (link == nullptr) return WHOM_NULL_POINTER;
  *link = copy_link(handle->engine.next(), handle->latest);
  return WHOM_OK;
}

}  // namespace
