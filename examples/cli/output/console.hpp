// Standard output, errors and progress. Any thread may call these.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace cli {

/// Ends the process if the write fails: quietly, if the reader has only closed the pipe.
void write_stdout(std::string_view bytes);
void print_error(std::string_view message);
/// Whether standard output is a terminal whose user wants colour.
bool uses_colour();

/// Shows how much of the files has been read, while it lives, once the work has gone on for half a second.
/// It needs a terminal on standard error.
class Progress {
 public:
  explicit Progress(const std::vector<std::string>& files);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  static void add_bytes(std::uint64_t bytes);
};

}  // namespace cli
