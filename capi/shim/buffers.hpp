// Checks a caller's pointers, and lays objects out in its buffer.
#pragma once

#include "shim/library.hpp"

namespace {

template <class... Pointers>
bool any_null(Pointers... pointers) {
  return ((pointers == nullptr) || ...);
}
bool is_missing_array(const void* items, size_t count) { return items == nullptr && count != 0; }
bool is_missing_array(whom_text text) { return is_missing_array(text.data, text.size); }

/// `needed` is 0 for arguments that are out of range.
whom_status check_buffer(const void* buffer, size_t size, size_t needed, const void* handle) {
  if (any_null(buffer, handle)) return WHOM_NULL_POINTER;
  if (needed == 0) return WHOM_INVALID_ARGUMENT;
  if (reinterpret_cast<uintptr_t>(buffer) % WHOM_ALIGNMENT != 0) return WHOM_MISALIGNED_BUFFER;
  return size < needed ? WHOM_SHORT_BUFFER : WHOM_OK;
}

template <class Handle>
constexpr size_t add_handle_size(size_t bytes) {
  return bytes == 0 || bytes > SIZE_MAX - sizeof(Handle) ? 0 : sizeof(Handle) + bytes;
}

template <class Item>
constexpr size_t compute_array_size(size_t count) {
  static_assert(alignof(Item) <= WHOM_ALIGNMENT);
  return (count * sizeof(Item) + WHOM_ALIGNMENT - 1) / WHOM_ALIGNMENT * WHOM_ALIGNMENT;
}

/// Allocates the arrays that follow a handle.
template <class Handle>
class ArrayAllocator {
 public:
  explicit ArrayAllocator(void* buffer) : next_(static_cast<unsigned char*>(buffer) + sizeof(Handle)) {}

  template <class Item>
  whom::Slice<Item> allocate_array(size_t count) {
    auto* items = reinterpret_cast<Item*>(next_);
    for (size_t index = 0; index < count; ++index) new (items + index) Item;
    next_ += compute_array_size<Item>(count);
    return {items, count};
  }

 private:
  unsigned char* next_;
};

}  // namespace
