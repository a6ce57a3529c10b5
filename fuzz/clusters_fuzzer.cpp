// Any bytes as the trainer's text with whole clusters.
#include <cstddef>
#include <cstdint>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "../examples/train/cluster_texts.hpp"
#include "support/command.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  std::istringstream file{std::string(fuzz::to_text(data, size))};
  std::vector<train::ClusterText> texts;
  try {
    train::read_cluster_texts(file, "in", texts);
  } catch (const std::runtime_error& error) {
    fuzz::require(std::string(error.what()).rfind("in: document ", 0) == 0, "an error names its document");
    return 0;
  }
  for (const train::ClusterText& labelled : texts) {
    for (const train::MentionLabel& label : labelled.mentions) {
      fuzz::require(label.end <= labelled.text.size(), "a mention lies in its text");
      const bool has_head = label.head_start < label.head_end;
      fuzz::require(!has_head || labelled.find_mention(label.head_start) != nullptr, "a mention is found by its head");
    }
  }
  return 0;
}
