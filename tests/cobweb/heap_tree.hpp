// A tree in a heap buffer of exactly the size it asks for, so that sanitizers see any access past it.
#pragma once

#include <cstddef>
#include <cstdio>
#include <cstdlib>

#include "reference.hpp"
#include "whom/cobweb/tree.hpp"

namespace cobweb_test {

using reference::Bytes;
using reference::to_row;
using reference::Values;
using whom::Status;

/// For properties that fuzzers and benchmarks check too, and so cannot use doctest.
inline void require(bool condition, const char* property) {
  if (condition) return;
  static_cast<void>(std::fprintf(stderr, "does not hold: %s\n", property));
  std::abort();
}

class HeapTree : public whom::cobweb::Tree {
 public:
  HeapTree(const Values& schema, std::size_t capacity)
      : buffer_(whom::cobweb::bytes_needed(to_row(schema), capacity), 0xA5) {
    require(init(buffer_.data(), buffer_.size(), to_row(schema), capacity) == Status::ok,
            "the size asked for is enough");
  }

  const Bytes& get_buffer() const { return buffer_; }

  Status resize(std::size_t capacity) {
    Bytes larger(bytes_needed(capacity), 0x5A);
    const Status status = init(larger.data(), larger.size(), *this, capacity);
    if (status == Status::ok) buffer_.swap(larger);
    return status;
  }

 private:
  Bytes buffer_;
};

inline Bytes save_tree(const whom::cobweb::View& tree) {
  Bytes bytes(tree.saved_size(), 0xC3);
  require(tree.save(bytes.data(), bytes.size()) == Status::ok, "the saved size is enough");
  return bytes;
}

}  // namespace cobweb_test
