// Requests to stop a resolver, and how its calls report them.
#pragma once

#include "shim/handles.hpp"

namespace {

whom::detail::StopFlag& get_stop_flag(whom_resolver* resolver) {
  return whom::detail::StopAccess::get_flag(resolver->engine);
}

/// If a stop was requested, clears the request, abandons the document and returns WHOM_STOPPED. Otherwise `status`.
whom_status report_stop(whom_resolver* resolver, Status status) {
  if (!get_stop_flag(resolver).is_set()) return to_c_status(status);
  get_stop_flag(resolver).store_value(false);
  resolver->engine.reset();
  return WHOM_STOPPED;
}

/// Discards the output that follows a stop request, which would be the unresolved rest of the text.
struct StoppableSink {
  void operator()(std::string_view chunk) const {
    if (!get_stop_flag(resolver).is_set()) sink(chunk);
  }

  whom_resolver* resolver;
  Sink sink;
};

}  // namespace

whom_status whom_stop(whom_resolver* resolver) {
  if (resolver == nullptr) return WHOM_NULL_POINTER;
  get_stop_flag(resolver).store_value(true);
  return WHOM_OK;
}
