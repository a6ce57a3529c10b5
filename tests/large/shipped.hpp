// The large model that comes with the project.
#pragma once

#include <doctest/doctest.h>

#include <fstream>
#include <sstream>
#include <string>

#include "whom/resolve/large_resolver.hpp"

namespace large_test {

inline std::string read_file(const char* name) {
  std::ostringstream contents;
  contents << std::ifstream(name, std::ios::binary).rdbuf();
  REQUIRE(contents.good());
  return contents.str();
}

inline const whom::Model& load_model() {
  static const std::string bytes = read_file("examples/models/large.model");
  static whom::Model loaded;
  if (!loaded.loaded()) REQUIRE(whom::Model::load(bytes.data(), bytes.size(), loaded) == whom::Status::ok);
  return loaded;
}

}  // namespace large_test
