// Any bytes as the trainer's table of word facts.
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>

#include "../examples/train/lexicon.hpp"
#include "support/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream file{std::string(fuzz::to_text(data, size))};
  train::WordCounter counts;
  try {
    counts.read_facts(file, "in");
  } catch (const std::runtime_error& error) {
    fuzz::require(std::string(error.what()).rfind("in:", 0) == 0, "a refusal names its line");
    return 0;
  }
  train::ModelBytes bytes = train::LexiconBuilder(counts).build_model();
  fuzz::require(bytes.load_model().get_lexicon().find_profile(whom::detail::text::hash_word("she")) != 0,
                "any table gives a model that lists the pronouns");
  return 0;
}
