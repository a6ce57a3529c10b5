// The model that --model names.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "whom/models/model.hpp"

namespace cli {

/// A file is mapped and used in place.
class ModelFile {
 public:
  /// Takes "small", "large" or the name of a file. Empty is "small".
  explicit ModelFile(const std::string& name);

  const whom::Model& get_model() const { return model_; }

 private:
  struct Unmap {
    std::size_t size;
    void operator()(void* bytes) const;
  };

  std::string_view load_bytes(const std::string& file);

  std::unique_ptr<void, Unmap> mapping_{nullptr, Unmap{0}};
  std::string copy_;  // Of a pipe, which cannot be mapped.
  whom::Model model_;
};

}  // namespace cli
