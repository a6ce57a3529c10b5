// The caller's thread pool for the large model. The library starts no threads itself.
#pragma once

#include <cstddef>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE

/// The links are the same with any number of threads.
struct Threads {
  static constexpr std::size_t max_count = 16;
  using Task = void (*)(void* job, std::size_t index);

  std::size_t count = 1;
  /// Calls `task(job, index)` for each index below `tasks`, in any order or at once, and returns when all have
  /// returned. It may be null if `count` is 1.
  void (*run)(void* context, std::size_t tasks, Task task, void* job) = nullptr;
  void* context = nullptr;

  constexpr bool valid() const { return count >= 1 && count <= max_count && (count == 1 || run != nullptr); }
};

WHOM_END_NAMESPACE
