// A fast way to reset a struct on a hot path.
#pragma once

#include "whom/core/branchless.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail {

template <class Value>
inline constexpr Value default_value{};

/// Equals `Value{}`. GCC builds that with `rep stos`, or field by field on the stack, where the copy that follows
/// stalls. The opaque address makes it copy a constant with a few vector moves instead.
template <class Value>
WHOM_ALWAYS_INLINE const Value& get_default() {
  return *make_opaque(&default_value<Value>);
}

}  // namespace detail
WHOM_END_NAMESPACE
