// Models. A handle is the address of bytes that passed the checks.
#pragma once

#include "shim/conversions.hpp"

namespace {

whom::Model to_model(const whom_model* model) { return whom::Model::trusting(to_bytes(model)); }
bool is_large(const whom_model* model) { return model != nullptr && to_model(model).is_large(); }

}  // namespace

const whom_model* whom_default_model() {
#ifdef WHOM_NO_DEFAULT_MODEL
  return nullptr;
#else
  return reinterpret_cast<const whom_model*>(whom::default_model().bytes().data());
#endif
}

whom_status whom_model_load(const void* bytes, size_t size, const whom_model** model) {
  if (model == nullptr) return WHOM_NULL_POINTER;
  whom::Model checked;
  const Status status = whom::Model::load(bytes, size, checked);
  if (status == Status::ok) *model = static_cast<const whom_model*>(bytes);
  return to_c_status(status);
}

int whom_model_is_large(const whom_model* model) { return is_large(model) ? 1 : 0; }
