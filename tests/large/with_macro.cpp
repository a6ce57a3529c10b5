// Asks for the large model, and shares its resolver with without_macro.cpp.
#include <fstream>
#include <iterator>
#include <memory>
#include <string>

#define WHOM_LARGE_MODEL
#include "whom.hpp"

whom::Status load_model(const std::string& bytes, whom::Model& model);
void print_antecedents(whom::Engine& engine);

int main(int count, char** arguments) {
  if (count != 2) return 2;
  std::ifstream file(arguments[1], std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  whom::Model model;
  if (load_model(bytes, model) != whom::Status::ok) return 1;
  print_antecedents(*std::make_unique<whom::LargeResolver>(model));
}
