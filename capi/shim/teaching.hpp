// Memories, and the lessons that go into them.
#pragma once

#include "shim/engines.hpp"
#include "shim/stopping.hpp"

namespace {

whom_status check_lesson(const whom_resolver* resolver, const whom_memory* memory, const uint64_t* antecedents,
                         size_t count, whom_text note) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(antecedents, count) || is_missing_array(note)) return WHOM_NULL_POINTER;
  return check_writable(memory);
}

}  // namespace

size_t whom_memory_size(size_t capacity) {
  return add_handle_size<whom_memory>(whom::CaseMemory::bytes_needed(capacity));
}

size_t whom_memory_capacity_for(const whom_memory* memory) {
  if (memory == nullptr) return 0;
  // A lesson with a long list takes the space of several, but of fewer than one for each conjunct.
  const size_t capacity = whom::CaseMemory::capacity_for(memory->get_view()) + whom::max_conjuncts;
  return capacity < whom::CaseMemory::max_capacity ? capacity : whom::CaseMemory::max_capacity;
}

whom_status whom_memory_init(void* buffer, size_t size, const whom_memory* source, size_t capacity,
                             whom_memory** memory) {
  const size_t needed = whom_memory_size(capacity);
  if (const whom_status status = check_buffer(buffer, size, needed, memory)) return status;
  if (source != nullptr && whom::detail::ranges_overlap(buffer, needed, source, sizeof *source))
    return WHOM_INVALID_ARGUMENT;
  if (source != nullptr && whom::CaseMemory::capacity_for(source->get_view()) > capacity) return WHOM_FULL;
  auto* made = new (buffer) whom_memory;
  const size_t rest = needed - sizeof *made;
  const Status status = source != nullptr ? made->writable.init(made + 1, rest, source->get_view(), capacity)
                                          : made->writable.init(made + 1, rest, capacity);
  if (status == Status::ok) *memory = made;
  return to_c_status(status);
}

whom_status whom_memory_open(void* buffer, size_t size, const void* saved, size_t saved_size,
                             const whom_memory** memory) {
  return open_saved(buffer, size, saved, saved_size, memory);
}

whom_status whom_memory_load(whom_memory* memory, const void* saved, size_t saved_size) {
  return load_saved(memory, saved, saved_size);
}

whom_status whom_memory_save(const whom_memory* memory, void* bytes, size_t size, size_t* needed) {
  return save_bytes(memory, bytes, size, needed);
}

size_t whom_memory_count(const whom_memory* memory) { return memory != nullptr ? memory->get_view().size() : 0; }

whom_status whom_memory_lesson(const whom_memory* memory, size_t index, uint8_t* form, whom_text* note) {
  if (any_null(memory, form, note)) return WHOM_NULL_POINTER;
  whom::Lesson lesson;
  if (const whom_status status = to_c_status(memory->get_view().lesson(index, lesson))) return status;
  *form = static_cast<uint8_t>(lesson.form);
  *note = to_c_text(lesson.note);
  return WHOM_OK;
}

whom_status whom_memory_remove(whom_memory* memory, size_t index) {
  if (const whom_status status = check_writable(memory)) return status;
  return to_c_status(memory->writable.remove(index));
}

whom_status whom_teach(whom_resolver* resolver, whom_memory* memory, const char* text, size_t size, uint64_t offset,
                       const uint64_t* antecedents, size_t count, const char* note, size_t note_size) {
  if (is_missing_array(text, size)) return WHOM_NULL_POINTER;
  if (const whom_status status = check_lesson(resolver, memory, antecedents, count, {note, note_size})) return status;
  const Status status =
      resolver->engine.teach(memory->writable, {text, size}, offset, {antecedents, count}, {note, note_size});
  if (status == Status::ok) return WHOM_OK;  // The lesson is stored, so any stop request stays pending.
  return report_stop(resolver, status);
}

whom_status whom_correct(whom_resolver* resolver, whom_memory* memory, const uint64_t* antecedents, size_t count,
                         const char* note, size_t note_size) {
  if (const whom_status status = check_lesson(resolver, memory, antecedents, count, {note, note_size})) return status;
  const Status status = resolver->engine.teach(memory->writable, {antecedents, count}, {note, note_size});
  if (status == Status::ok) copy_link(resolver->latest.original, resolver->latest);
  return to_c_status(status);
}

whom_status whom_expect(whom_resolver* resolver, const uint64_t* antecedents, size_t count) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (is_missing_array(antecedents, count)) return WHOM_NULL_POINTER;
  return to_c_status(resolver->engine.expect({antecedents, count}));
}

whom_status whom_recent_phrase(const whom_resolver* resolver, size_t back, whom_span* phrase) {
  if (any_null(resolver, phrase)) return WHOM_NULL_POINTER;
  whom::Extent found;
  const Status status = resolver->engine.recent_phrase(back, found);
  if (status == Status::ok) *phrase = to_c_span(found);
  return to_c_status(status);
}
