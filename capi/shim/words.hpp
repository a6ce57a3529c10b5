// The caller's own words.
#pragma once

#include "shim/buffers.hpp"
#include "shim/handles.hpp"

size_t whom_vocabulary_size(size_t words) {
  using whom::Vocabulary;
  if (words > SIZE_MAX / 4 / sizeof(Vocabulary::Entry)) return 0;
  return add_handle_size<whom_vocabulary>(compute_array_size<Vocabulary::Entry>(Vocabulary::entries_for(words)));
}

whom_status whom_vocabulary_init(void* buffer, size_t size, size_t words, whom_vocabulary** vocabulary) {
  using whom::Vocabulary;
  if (const whom_status status = check_buffer(buffer, size, whom_vocabulary_size(words), vocabulary)) return status;
  const auto entries =
      ArrayAllocator<whom_vocabulary>(buffer).allocate_array<Vocabulary::Entry>(Vocabulary::entries_for(words));
  *vocabulary = new (buffer) whom_vocabulary{Vocabulary(entries)};
  return WHOM_OK;
}

whom_status whom_vocabulary_add(whom_vocabulary* vocabulary, const char* word, size_t size, whom_meaning meaning) {
  if (vocabulary == nullptr || is_missing_array(word, size)) return WHOM_NULL_POINTER;
  return to_c_status(vocabulary->words.add({word, size}, to_meaning(meaning)));
}
