// Text as a source of chunks, split at random.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "setup.hpp"

namespace fuzz {

class ChunkSource {
 public:
  ChunkSource(std::string_view text, RandomGenerator& rng)
      : rest_(text), rng_(&rng), max_size_(std::size_t{4} << rng.generate_index(12)) {}

  /// Empty at the end. Each chunk frees the one before, so that a late read is caught.
  std::string_view read_chunk() {
    // The command's first chunk is never split inside a byte order mark.
    const std::string_view next = rest_.substr(0, (chunk_.empty() ? 3 : 1) + rng_->generate_index(max_size_));
    rest_.remove_prefix(next.size());
    chunk_ = std::vector<char>(next.begin(), next.end());
    return {chunk_.data(), chunk_.size()};
  }

 private:
  std::string_view rest_;
  RandomGenerator* rng_;
  std::size_t max_size_;
  std::vector<char> chunk_;
};

/// Byte 0xFF followed by another repeats the 8 bytes before it, so that short inputs reach the limits of length.
inline std::string expand_repeats(std::string_view input, std::size_t max_size) {
  constexpr std::size_t unit = 8;
  std::string text;
  for (std::size_t offset = 0; offset < input.size(); ++offset) {
    if (input[offset] == '\xFF' && offset >= unit && offset + 1 < input.size()) {
      std::size_t repeat_count = std::size_t{1} << (static_cast<unsigned char>(input[offset + 1]) % 14U);
      for (; repeat_count > 0 && text.size() < max_size; --repeat_count) text += input.substr(offset - unit, unit);
      ++offset;
    } else {
      text += input[offset];
    }
  }
  return text;
}

inline Answers resolve_chunks(whom::Engine& engine, std::string_view text, RandomGenerator& rng) {
  const std::size_t max_size = std::size_t{2} << rng.generate_index(9);
  Answers answers;
  while (!text.empty()) {
    const std::string_view next = text.substr(0, rng.generate_index(max_size));
    const std::vector<char> chunk(next.begin(), next.end());  // Freed at once, so that a late read is caught.
    require(engine.feed({chunk.data(), chunk.size()}) == Status::ok, "any piece is taken");
    drain_links(engine, answers);
    text.remove_prefix(next.size());
  }
  engine.finish();
  drain_links(engine, answers);
  return answers;
}

}  // namespace fuzz
