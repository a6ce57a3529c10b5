// What memories and trees share: each either may change, or is a view of saved bytes.
#pragma once

#include "shim/buffers.hpp"
#include "shim/conversions.hpp"

namespace {

template <class Writable, class View>
struct Stored {
  const View& get_view() const { return opened ? saved : writable; }

  Writable writable;
  View saved;
  bool opened = false;
};

template <class Handle>
whom_status check_writable(const Handle* handle) {
  return handle == nullptr ? WHOM_NULL_POINTER : handle->opened ? WHOM_READ_ONLY : WHOM_OK;
}

template <class Handle>
whom_status open_saved(void* buffer, size_t size, const void* saved, size_t saved_size, const Handle** handle) {
  if (const whom_status status = check_buffer(buffer, size, sizeof(Handle), handle)) return status;
  if (whom::detail::ranges_overlap(buffer, sizeof(Handle), saved, saved_size)) return WHOM_INVALID_ARGUMENT;
  decltype(Handle::saved) view;
  if (const whom_status status = to_c_status(view.open(to_bytes(saved), saved_size))) return status;
  auto* made = new (buffer) Handle;
  made->saved = view;
  made->opened = true;
  *handle = made;
  return WHOM_OK;
}

template <class Handle>
whom_status load_saved(Handle* handle, const void* saved, size_t size) {
  if (const whom_status status = check_writable(handle)) return status;
  return to_c_status(handle->writable.load(to_bytes(saved), size));
}

template <class Handle>
whom_status save_bytes(const Handle* handle, void* bytes, size_t size, size_t* needed) {
  if (any_null(handle, needed) || is_missing_array(bytes, size)) return WHOM_NULL_POINTER;
  *needed = handle->get_view().saved_size();
  if (size < *needed) return WHOM_SHORT_BUFFER;
  return to_c_status(handle->get_view().save(static_cast<unsigned char*>(bytes), size));
}

}  // namespace
