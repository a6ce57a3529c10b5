// Works through files on several threads, and prints their output in the order of the files.
#pragma once

#include <cstddef>
#include <functional>

#include "buffer.hpp"

namespace cli {

class Sequencer;

/// One thread's channel to standard output.
class Channel {
 public:
  explicit Channel(Sequencer& sequencer) : sequencer_(&sequencer) {}

  Buffer& get_buffer() { return out_; }
  /// Prints the output so far once it reaches `print_bytes`. If it is another file's turn and too much is buffered, it
  /// blocks.
  void flush_if_large() {
    if (out_.size() >= print_bytes) flush_output();
  }
  void flush_output();

  /// Calls `job` with the index of each file that is assigned to this thread. An exception fails only that file.
  void process_files(const std::function<void(std::size_t file)>& job);

 private:
  static constexpr std::size_t print_bytes = 65536;

  Sequencer* sequencer_;
  Buffer out_;
  std::size_t file_ = 0;
};

/// Runs `worker` on each thread, and returns whether every file succeeded. 0 threads means one per core, up to 8. Each
/// file's output starts on a new line, and only the first may start with a byte order mark.
bool run_batch(std::size_t files, std::size_t threads, const std::function<void(Channel&)>& worker);

}  // namespace cli
