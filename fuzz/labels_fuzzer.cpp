// Any bytes as the trainer's model-labelled text.
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "../examples/train/label_variants.hpp"
#include "support/command.hpp"

namespace {

void check_labels(const train::LabelledText& labelled) {
  for (const train::Label& label : labelled.items) {
    fuzz::require(label.start < labelled.text.size(), "a pronoun lies in its text");
    for (const train::ScoredAnswer& guess : label.answers) {
      for (const std::size_t head : guess.heads) fuzz::require(head < labelled.text.size(), "a head lies in its text");
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream file{std::string(fuzz::to_text(data, size))};
  std::vector<train::LabelledText> texts;
  try {
    train::read_labelled(file, "in", texts);
  } catch (const std::runtime_error& error) {
    fuzz::require(std::string(error.what()).rfind("in: document ", 0) == 0, "a refusal names its document");
    return 0;
  }
  for (const train::LabelledText& labelled : texts) {
    check_labels(labelled);
    check_labels(train::replace_which_with_that(labelled));
    check_labels(train::make_excerpt(labelled, labelled.text.size() / 3, labelled.text.size() / 2));
  }
  return 0;
}
