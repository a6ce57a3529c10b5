#include "memory_file.hpp"

#include <algorithm>
#include <cerrno>
#include <optional>

#include "errors.hpp"
#include "settings.hpp"

namespace cli {

GrowingMemory::GrowingMemory(const std::string& file) : file_(file) {
  const std::optional<os::FileStatus> status = os::get_status(file);
  if (status ? status->size == 0 : errno == ENOENT) {
    reallocate_from({}, 1);
  } else {
    const SavedMemory saved(file);
    reallocate_from(saved.get_view(), whom::CaseMemory::capacity_for(saved.get_view()) + 1);
  }
}

void GrowingMemory::add_correction(const Correction& correction) {
  for (;; reallocate_from(cases_, 2 * cases_.capacity())) {
    const whom::Status status = cases_.add_from(correction, 0);
    if (status != whom::Status::full) return check_status(status, file_);
    if (cases_.capacity() == whom::CaseMemory::max_capacity) {
      throw CommandError(file_ + ": a memory holds at most " + std::to_string(cases_.capacity()) + " cases");
    }
  }
}

void GrowingMemory::reallocate_from(const whom::MemoryView& source, std::size_t capacity) {
  capacity = std::min(capacity, whom::CaseMemory::max_capacity);
  const std::size_t bytes = whom::CaseMemory::bytes_needed(capacity);
  std::unique_ptr<unsigned char[]> buffer(new unsigned char[bytes]);
  check_status(cases_.init(buffer.get(), bytes, source, capacity), file_);
  buffer_ = std::move(buffer);
}

AtomicFileWriter::AtomicFileWriter(const std::string& file) : file_(file), target_(os::resolve_links(file)) {
  if (const std::optional<os::FileStatus> status = os::get_status(target_)) {
    if (!status->is_regular) throw CommandError(file + ": a memory must be a regular file");
    if (!os::is_writable(target_)) throw_system_error(file);
  }
  const std::string directory = os::get_directory(target_);
  temporary_path_ = directory + "." + target_.substr(directory.size()) + ".whom-draft";
  // The writer that we waited for has renamed or removed what we locked, so we start again.
  do {
    descriptor_.reset(os::invalid_handle);
    descriptor_.reset(os::open_locked(temporary_path_));
  } while (!descriptor_.get_status(file).is_same_file(os::get_status(temporary_path_)));
}

AtomicFileWriter::~AtomicFileWriter() {
  if (!committed_) os::remove_file(temporary_path_);
}

void AtomicFileWriter::commit_memory(const whom::MemoryView& memory) {
  std::string bytes(memory.saved_size(), '\0');
  check_status(memory.save(reinterpret_cast<unsigned char*>(bytes.data()), bytes.size()), file_);
  if (!os::replace_file(descriptor_.get(), temporary_path_, bytes, target_))
    throw_system_error(file_ + ": left as it was");
  committed_ = true;
}

}  // namespace cli
