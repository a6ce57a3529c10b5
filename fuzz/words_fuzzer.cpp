// Any bytes as the command's file of words.
#include <cstddef>
#include <cstdint>
#include <string>

#include "../examples/cli/input/words.hpp"
#include "support/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  fuzz::RandomGenerator rng(data, size);
  const std::string file = std::string(fuzz::to_text(data, size)) + "\nZorblat weapon plural";
  const auto read_words = [&] {
    fuzz::ChunkSource source(file, rng);
    const cli::UserWords words(source, "in");
    const whom::Meaning* last = words.get_vocabulary().find(whom::detail::text::hash_word("zorblat"));
    fuzz::require(last != nullptr && last->semantic == whom::Semantic::weapon && last->gender == whom::Gender::unknown,
                  "the last line counts, whatever came before it");
  };
  const bool accepted = fuzz::is_accepted(read_words);
  fuzz::require(fuzz::is_accepted(read_words) == accepted,
                "chunk boundaries do not change whether the input is accepted");
  return 0;
}
