// A resolver for any model. Only `whom_large_resolver_init` names the encoder, so other programs do not link it.
#pragma once

#include "shim/resolving.hpp"

namespace {

size_t choose_entity_capacity(const whom_model* model, size_t requested) {
  return requested == 0 && is_large(model) ? Workspace::max_entities : requested;
}

}  // namespace

size_t whom_large_resolver_size(const whom_model* model, size_t words, size_t entities, size_t threads) {
  if (model == nullptr || threads < 1 || threads > whom::Threads::max_count) return 0;
  const size_t size = whom_resolver_size(words, choose_entity_capacity(model, entities));
  return size != 0 && is_large(model) ? size + whom::encoder_bytes(threads) : size;
}

whom_status whom_large_resolver_init(void* buffer, size_t size, const whom_model* model, size_t words, size_t entities,
                                     const whom_threads* threads, whom_resolver** resolver) {
  if (model == nullptr) return WHOM_NULL_POINTER;
  const whom::Threads borrowed_threads =
      threads != nullptr ? whom::Threads{threads->count, threads->run, threads->context} : whom::Threads{};
  const size_t needed =
      borrowed_threads.valid() ? whom_large_resolver_size(model, words, entities, borrowed_threads.count) : 0;
  if (const whom_status status = check_buffer(buffer, size, needed, resolver)) return status;
  *resolver = construct_resolver(buffer, model, words, choose_entity_capacity(model, entities));
  if (!is_large(model)) return WHOM_OK;
  const size_t capacity = whom::encoder_bytes(borrowed_threads.count);
  return to_c_status(whom::attach_encoder((*resolver)->engine, static_cast<char*>(buffer) + needed - capacity, capacity,
                                          borrowed_threads));
}
