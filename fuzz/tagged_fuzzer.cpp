// Any bytes as the command's word/TAG input, and as its plain text.
#include <cstddef>
#include <cstdint>

#include "support/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  fuzz::check_command(fuzz::to_text(data, size), cli::InputKind::tagged, rng);
  fuzz::check_command(fuzz::to_text(data, size), cli::InputKind::text, rng);
  return 0;
}
