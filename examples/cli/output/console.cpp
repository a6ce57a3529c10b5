#include "console.hpp"

#include <cerrno>
#include <chrono>
#include <cstdlib>
#include <mutex>
#include <system_error>
#include <utility>

#include "../system/system.hpp"
#include "escape.hpp"

namespace cli {
namespace {

using Clock = std::chrono::steady_clock;
constexpr std::chrono::milliseconds first_delay{500};
constexpr std::chrono::milliseconds later_delay{100};

bool write_all(os::Stream stream, std::string_view bytes) { return os::write_all(os::get_handle(stream), bytes); }

struct ProgressState {
  std::mutex mutex;
  bool enabled = false;
  bool shown = false;
  bool failed = false;
  std::uint64_t done = 0;
  std::uint64_t total = 0;
  Clock::time_point due;

  void erase_line() {
    if (std::exchange(shown, false)) write_all(os::Stream::error, "\r\x1B[K");
  }
} progress_state;

bool is_capable_terminal(os::Stream stream) {
  const char* terminal = std::getenv("TERM");
  return os::is_terminal(stream) && (terminal == nullptr || std::string_view(terminal) != "dumb");
}

}  // namespace

void write_stdout(std::string_view bytes) {
  static const bool to_terminal = os::is_terminal(os::Stream::output);
  std::unique_lock<std::mutex> lock(progress_state.mutex, std::defer_lock);
  if (to_terminal && !bytes.empty()) {
    lock.lock();
    progress_state.erase_line();
    progress_state.due = Clock::now() + first_delay;
  }
  if (write_all(os::Stream::output, bytes)) return;
  const int cause = errno;
  if (lock.owns_lock()) lock.unlock();
  if (cause != EPIPE) print_error("standard output: " + std::generic_category().message(cause));
  lock.lock();
  progress_state.erase_line();
  std::_Exit(progress_state.failed ? 1 : 0);
}

void print_error(std::string_view message) {
  Buffer line;
  line << "whom: " << Line{message} << '\n';
  const std::lock_guard<std::mutex> lock(progress_state.mutex);
  progress_state.erase_line();
  progress_state.failed = true;
  write_all(os::Stream::error, line.get_view());
}

bool uses_colour() {
  const char* no_colour = std::getenv("NO_COLOR");
  return (no_colour == nullptr || *no_colour == '\0') && is_capable_terminal(os::Stream::output);
}

Progress::Progress(const std::vector<std::string>& files) {
  const bool typed = files.front() == "-" && os::is_terminal(os::Stream::input);
  if (typed || !is_capable_terminal(os::Stream::error)) return;
  progress_state.enabled = true;
  progress_state.due = Clock::now() + first_delay;
  for (const std::string& file : files) {
    if (const std::optional<os::FileStatus> status = os::get_status(file)) progress_state.total += status->size;
  }
}

Progress::~Progress() {
  progress_state.erase_line();
  progress_state.enabled = false;
}

void Progress::add_bytes(std::uint64_t bytes) {
  if (!progress_state.enabled) return;
  const std::lock_guard<std::mutex> lock(progress_state.mutex);
  progress_state.done += bytes;
  if (Clock::now() < progress_state.due) return;
  progress_state.due = Clock::now() + later_delay;
  constexpr double megabyte = 1e6;
  Buffer line;
  (line << "\r\x1B[Kwhom: ").append_decimal(static_cast<double>(progress_state.done) / megabyte, 1);
  if (progress_state.done <= progress_state.total)
    (line << " of ").append_decimal(static_cast<double>(progress_state.total) / megabyte, 1);
  progress_state.shown = write_all(os::Stream::error, (line << " MB").get_view());
}

}  // namespace cli
