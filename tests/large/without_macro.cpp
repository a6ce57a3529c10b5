// Loads and uses a large model, but leaves its resolver to with_macro.cpp.
#include <cstdio>
#include <string>

#include "whom.hpp"

whom::Status load_model(const std::string& bytes, whom::Model& model) {
  return whom::Model::load(bytes.data(), bytes.size(), model);
}

void print_antecedents(whom::Engine& engine) {
  const std::string_view text = "When she arrived, Helen sat down.";
  for (const whom::Link& link : engine.resolve(text)) {
    for (const whom::Extent& phrase : link.antecedents) std::puts(std::string(phrase.text(text)).c_str());
  }
}
