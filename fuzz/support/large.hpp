// A resolver for a large model with simulated threads: their tasks run sequentially, in reverse order.
#pragma once

#include <cstddef>
#include <vector>

#include "setup.hpp"
#include "whom/resolve/large_resolver.hpp"

namespace fuzz {

struct LargeHeapResolver : HeapResolver {
  LargeHeapResolver(const Setup& setup, const whom::Model& model, std::size_t threads)
      : HeapResolver(setup, model), buffer(whom::encoder_bytes(threads)) {
    const auto run_tasks = [](void* /*context*/, std::size_t tasks, whom::Threads::Task task, void* job) {
      while (tasks-- > 0) task(job, tasks);
    };
    require(whom::attach_encoder(engine, buffer.data(), buffer.size(), {threads, run_tasks}) == Status::ok,
            "a buffer of the stated size is taken");
  }

  std::vector<unsigned char> buffer;
};

}  // namespace fuzz
