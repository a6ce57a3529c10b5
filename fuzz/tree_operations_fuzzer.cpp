// Sequences of tree operations, compared with the reference after each one.
#include <cstddef>
#include <cstdint>

#include "whom/cobweb/tree.hpp"

// The reference takes nearly all the time, and its coverage would only mislead the search.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("coverage", "address", "undefined"))), apply_to = function)
#endif
#include "../tests/cobweb/reference.hpp"
#ifdef __clang__
#pragma clang attribute pop
#endif

#include "../tests/cobweb/script.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  cobweb_test::Script(data, size).run_operations();
  return 0;
}
