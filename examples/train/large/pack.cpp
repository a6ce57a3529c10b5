// Copies a model, with a section added or replaced for each file of a directory: whom-pack MODEL|small OUTPUT DIRECTORY
#include <filesystem>
#include <fstream>
#include <iostream>
#include <iterator>
#include <stdexcept>
#include <string>
#include <vector>

#include "../section_writer.hpp"
#include "whom/models/default_model.hpp"
#include "whom/models/load.hpp"

namespace {

train::Bytes read_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file) throw std::invalid_argument("cannot read " + path.string());
  return {std::istreambuf_iterator<char>(file), {}};
}

train::SectionMap load_sections(const train::Bytes& bytes, const std::string& name) {
  whom::Model model;
  whom::ModelFault error;
  if (whom::Model::load(bytes.data(), bytes.size(), model, error) != whom::Status::ok)
    throw std::invalid_argument(name + " is not a valid model; rejected section: " + std::string(error.section));
  return train::split_sections(model);
}

void pack_model(const std::vector<std::string>& arguments) {
  if (arguments.size() != 3) throw std::invalid_argument("usage: whom-pack MODEL|small OUTPUT DIRECTORY");
  train::SectionMap sections = arguments[0] == "small" ? train::split_sections(whom::default_model())
                                                       : load_sections(read_file(arguments[0]), arguments[0]);
  for (const auto& entry : std::filesystem::directory_iterator(arguments[2]))
    sections[entry.path().filename().string()] = read_file(entry.path());
  const train::Bytes bytes = train::join_sections(sections);
  load_sections(bytes, arguments[1]);
  std::ofstream output(arguments[1], std::ios::binary);
  output.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
  if (!output.flush()) throw std::runtime_error("cannot write " + arguments[1]);
}

}  // namespace

int main(int count, char** arguments) {
  try {
    pack_model({arguments + 1, arguments + count});
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
