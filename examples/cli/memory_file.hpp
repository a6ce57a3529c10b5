// Changes a memory file without ever leaving it half written.
#pragma once

#include <memory>
#include <string>

#include "input/file.hpp"
#include "whom/corrections/memory.hpp"

namespace cli {

/// Holds one lesson on its way to a memory.
using Correction = whom::FixedCaseMemory<1>;

class GrowingMemory {
 public:
  /// A file that does not exist, or is empty, is an empty memory.
  explicit GrowingMemory(const std::string& file);

  whom::CaseMemory& get_cases() { return cases_; }
  void add_correction(const Correction& correction);

 private:
  void reallocate_from(const whom::MemoryView& source, std::size_t capacity);

  std::string file_;
  std::unique_ptr<unsigned char[]> buffer_;
  whom::CaseMemory cases_;
};

/// Writes the next version of a file to a temporary file beside it. Its lock makes other writers wait until it is
/// renamed or removed. The next writer takes over the temporary file of a killed one.
class AtomicFileWriter {
 public:
  explicit AtomicFileWriter(const std::string& file);
  AtomicFileWriter(const AtomicFileWriter&) = delete;
  AtomicFileWriter& operator=(const AtomicFileWriter&) = delete;
  ~AtomicFileWriter();

  /// Replaces the file.
  void commit_memory(const whom::MemoryView& memory);

 private:
  std::string file_;
  std::string target_;  // Where the file's symbolic links lead.
  std::string temporary_path_;
  Descriptor descriptor_;
  bool committed_ = false;
};

}  // namespace cli
