// Tells a file that uses the large model, but did not ask the single header for it, what to do.
#pragma once

#include <cstddef>

#include "whom/core/status.hpp"

#if defined(WHOM_HPP) && !defined(WHOM_LARGE_MODEL)
WHOM_BEGIN_NAMESPACE

namespace detail {
template <class... Arguments>
struct LargeModelLeftOut {
  static_assert(sizeof...(Arguments) == ~0U, "define WHOM_LARGE_MODEL before whom.hpp is first included");
  template <class... Any>
  LargeModelLeftOut(Any&&... /*any*/);
};
}  // namespace detail

// Aliases, and functions of other signatures, clash with nothing in a file that has the real ones.
using LargeResolver = detail::LargeModelLeftOut<>;
using Threads = detail::LargeModelLeftOut<>;

template <class... Arguments>
constexpr auto encoder_bytes(Arguments&&... /*arguments*/) {
  return sizeof(detail::LargeModelLeftOut<Arguments...>);
}

template <class AnyEngine>
auto attach_encoder(AnyEngine& /*engine*/, void* /*buffer*/, std::size_t /*size*/,
                    const detail::LargeModelLeftOut<AnyEngine>& /*threads*/ = {}) {
  return Status::ok;
}

WHOM_END_NAMESPACE
#endif
