// A flag that any thread or signal handler may set while the owning thread polls it.
#pragma once

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail {

/// It orders no other memory access. `<atomic>` is avoided, since standard libraries without threads reject it.
class StopFlag {
 public:
#if defined(__GNUC__) || defined(__clang__)
  bool is_set() const { return __atomic_load_n(&value_, __ATOMIC_RELAXED); }
  void store_value(bool value) { __atomic_store_n(&value_, value, __ATOMIC_RELAXED); }
#else  // MSVC makes a volatile access of one byte atomic.
  bool is_set() const { return value_; }
  void store_value(bool value) { value_ = value; }
#endif

 private:
  volatile bool value_ = false;
};

}  // namespace detail
WHOM_END_NAMESPACE
