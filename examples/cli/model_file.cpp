#include "model_file.hpp"

#include <optional>

#include "errors.hpp"
#include "input/file.hpp"
#include "whom/models/default_model.hpp"
#include "whom/models/load.hpp"

#ifndef WHOM_DATA_FROM_COMMAND
#define WHOM_DATA_FROM_COMMAND "../share/whom"
#endif

namespace cli {
namespace {

/// It is beside the command in a build directory, and in the data directory of an install.
std::string find_large_model_file() {
  const std::string directory = os::get_directory(os::get_executable_path());
  if (directory.empty()) throw CommandError("cannot find the command's directory; give --model the file's name");
  const std::string built = directory + "large.model";
  std::string installed = directory + WHOM_DATA_FROM_COMMAND "/large.model";
  if (os::get_status(built)) return directory + "large.model";
  if (os::get_status(installed)) return installed;
  throw CommandError("the large model is neither at " + built + " nor at " + installed +
                     "; give --model the file's name");
}

whom::Model load_model(std::string_view bytes, const std::string& file) {
  whom::Model model;
  whom::ModelFault error;
  const whom::Status status = whom::Model::load(bytes.data(), bytes.size(), model, error);
  const std::string rejected = file + ": cannot be used as a model";
  if (!error.feature.empty()) {
    throw CommandError(rejected + ": its network " + quote_value(error.section) + " differs from this version's at " +
                       quote_value(error.feature) + ". Train it again with this version");
  }
  check_status(status, error.section.empty() ? rejected : rejected + ": section " + quote_value(error.section));
  return model;
}

}  // namespace

ModelFile::ModelFile(const std::string& name) : model_(whom::default_model()) {
  if (name.empty() || name == "small") return;
  const std::string file = name == "large" ? find_large_model_file() : name;
  model_ = load_model(load_bytes(file), file);
}

void ModelFile::Unmap::operator()(void* bytes) const { os::unmap_file(bytes, size); }

std::string_view ModelFile::load_bytes(const std::string& file) {
  const std::optional<os::FileStatus> status = os::get_status(file);
  if (!status) throw_system_error(file);
  if (!status->is_regular || status->size == 0) return copy_ = read_binary(file);
  const Descriptor opened(os::open_for_reading(file));
  const auto size = static_cast<std::size_t>(opened.get_status(file).size);
  void* bytes = os::map_file(opened.get(), size);
  if (bytes == nullptr) throw_system_error(file);
  mapping_ = {bytes, Unmap{size}};
  return {static_cast<const char*>(bytes), size};
}

}  // namespace cli
