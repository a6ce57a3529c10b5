// The resolver: its settings, its input and its links.
#pragma once

#include "shim/engines.hpp"
#include "shim/models.hpp"
#include "shim/stopping.hpp"

namespace {

constexpr size_t words_or_default(size_t words) { return words != 0 ? words : Workspace::default_words; }
constexpr size_t entities_or_default(size_t count) { return count != 0 ? count : Workspace::default_entities; }

constexpr size_t compute_resolver_size(size_t words, size_t entities) {
  if (compute_sentence_size(words) == 0 || entities < Workspace::min_entities || entities > Workspace::max_entities) {
    return 0;
  }
  return add_handle_size<whom_resolver>(compute_sentence_size(words) + compute_array_size<Workspace::Entity>(entities));
}
static_assert(compute_resolver_size(words_or_default(0), entities_or_default(0)) <= WHOM_RESOLVER_SIZE);
static_assert(WHOM_COMPACT_WORDS == Workspace::compact_words && WHOM_COMPACT_ENTITIES == Workspace::compact_entities);
static_assert(compute_resolver_size(WHOM_COMPACT_WORDS, WHOM_COMPACT_ENTITIES) <= WHOM_COMPACT_RESOLVER_SIZE);

/// The arguments have been checked.
whom_resolver* construct_resolver(void* buffer, const whom_model* model, size_t words, size_t entities) {
  ArrayAllocator<whom_resolver> allocator(buffer);
  const Workspace workspace{allocator.allocate_array<Workspace::Word>(words_or_default(words)),
                            allocator.allocate_array<Workspace::Phrase>(words_or_default(words)).data(),
                            allocator.allocate_array<Workspace::Entity>(entities_or_default(entities))};
  return new (buffer) whom_resolver{{to_model(model), workspace}, {}};
}

}  // namespace

size_t whom_resolver_size(size_t words, size_t entities) {
  return compute_resolver_size(words_or_default(words), entities_or_default(entities));
}

whom_status whom_resolver_init(void* buffer, size_t size, const whom_model* model, size_t words, size_t entities,
                               whom_resolver** resolver) {
  if (model == nullptr) return WHOM_NULL_POINTER;
  if (const whom_status status = check_buffer(buffer, size, whom_resolver_size(words, entities), resolver)) {
    return status;
  }
  if (is_large(model)) return WHOM_NEEDS_ENCODER;
  *resolver = construct_resolver(buffer, model, words, entities);
  return WHOM_OK;
}

whom_status whom_set_option(whom_resolver* resolver, int32_t option, int32_t value) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (whom::Markup markup{}; option == WHOM_OPTION_MARKUP && parse_option_value(value, markups, markup)) {
    return to_c_status(resolver->engine.set_markup(markup));
  }
  if (whom::LessonReach reach{}; option == WHOM_OPTION_REACH && parse_option_value(value, lesson_reaches, reach)) {
    return to_c_status(resolver->engine.set_lesson_reach(reach));
  }
  if (whom::Pronouns pronouns{}; option == WHOM_OPTION_PRONOUNS && parse_option_value(value, pronoun_sets, pronouns)) {
    return to_c_status(resolver->engine.set_pronouns(pronouns));
  }
  if (option == WHOM_OPTION_SCOPE && parse_option_value(value, scopes, resolver->scope)) return WHOM_OK;
  return set_option(resolver, option, value);
}

whom_status whom_set_focus(whom_resolver* resolver, const char* word, size_t size) {
  return set_focus(resolver, {word, size});
}

whom_status whom_set_vocabulary(whom_resolver* resolver, const whom_vocabulary* vocabulary) {
  if (const whom_status status = check_idle(resolver)) return status;
  resolver->engine.set_vocabulary(vocabulary != nullptr ? &vocabulary->words : nullptr);
  return WHOM_OK;
}

whom_status whom_set_memory(whom_resolver* resolver, const whom_memory* memory) {
  if (const whom_status status = check_idle(resolver)) return status;
  resolver->engine.set_memory(memory != nullptr ? &memory->get_view() : nullptr);
  return WHOM_OK;
}

whom_status whom_resolve(whom_resolver* resolver, const char* text, size_t size) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(text, size)) return WHOM_NULL_POINTER;
  return to_c_status(resolver->engine.resolve({text, size}).status());
}

whom_status whom_feed(whom_resolver* resolver, const char* piece, size_t size) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(piece, size)) return WHOM_NULL_POINTER;
  return to_c_status(resolver->engine.feed({piece, size}));
}

whom_status whom_add_token(whom_resolver* resolver, const whom_token* token) { return add_input(resolver, token); }
whom_status whom_add_phrase(whom_resolver* resolver, const whom_phrase* phrase) { return add_input(resolver, phrase); }
whom_status whom_end_sentence(whom_resolver* resolver) { return end_sentence(resolver); }
whom_status whom_finish(whom_resolver* resolver) { return finish_document(resolver); }

whom_status whom_reset(whom_resolver* resolver) {
  if (const whom_status status = reset_engine(resolver)) return status;
  get_stop_flag(resolver).store_value(false);
  return WHOM_OK;
}

whom_status whom_next(whom_resolver* resolver, const whom_link** link) {
  if (const whom_status status = read_link(resolver, link)) return status;
  const whom_status status = report_stop(resolver, Status::ok);
  if (status != WHOM_OK) *link = nullptr;
  return status;
}

whom_status whom_candidate(const whom_resolver* resolver, size_t rank, whom_answer* answer) {
  if (any_null(resolver, answer)) return WHOM_NULL_POINTER;
  whom::Candidate candidate;
  if (const whom_status status = to_c_status(resolver->engine.candidate(rank, candidate))) return status;
  copy_answer(candidate.antecedents, candidate.probability, *answer);
  return WHOM_OK;
}

whom_status whom_explain(const whom_resolver* resolver, whom_explanation* explanation) {
  if (any_null(resolver, explanation)) return WHOM_NULL_POINTER;
  whom::Explanation found;
  if (const whom_status status = to_c_status(resolver->engine.explain(found))) return status;
  copy_answer(found.adapted, 0, explanation->adapted);
  copy_answer(found.first, 0, explanation->first);
  copy_answer(found.nearest, 0, explanation->nearest);
  copy_answer(found.focus, 0, explanation->focus);
  explanation->filter = whom::name_of(found.filter);
  explanation->lesson = found.lesson;
  return WHOM_OK;
}

whom_status whom_explain_attribute(const whom_resolver* resolver, size_t attribute, whom_text* name, whom_text* built,
                                   whom_text* retrieved) {
  if (any_null(resolver, name, built, retrieved)) return WHOM_NULL_POINTER;
  whom::Explanation found;
  if (const whom_status status = to_c_status(resolver->engine.explain(found))) return status;
  if (attribute >= found.legend.attributes()) return WHOM_NOT_FOUND;
  *name = to_c_text(found.legend.name(attribute));
  *built = to_c_text(found.legend.value_name(attribute, found.built.values[attribute]));
  *retrieved = to_c_text(
      found.legend.value_name(attribute, found.has_retrieved ? found.retrieved.values[attribute] : cobweb::missing));
  return WHOM_OK;
}

whom_status whom_explain_feature(const whom_resolver* resolver, int against, size_t rank, whom_text* name,
                                 float* weight) {
  if (any_null(resolver, name, weight)) return WHOM_NULL_POINTER;
  whom::Evidence found;
  if (const whom_status status = to_c_status(resolver->engine.evidence(found))) return status;
  const whom::FeatureWeight* features = against != 0 ? found.against : found.in_favour;
  if (rank >= whom::Evidence::max_features || features[rank].name.empty()) return WHOM_NOT_FOUND;
  *name = to_c_text(features[rank].name);
  *weight = features[rank].weight;
  return WHOM_OK;
}

whom_status whom_settled(const whom_resolver* resolver, uint64_t* offset) {
  if (any_null(resolver, offset)) return WHOM_NULL_POINTER;
  *offset = resolver->engine.settled();
  return WHOM_OK;
}
