#include "batch.hpp"

#include <atomic>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <string>
#include <system_error>
#include <thread>
#include <utility>
#include <vector>

#include "../input/lines.hpp"
#include "../thread_pool.hpp"
#include "console.hpp"

namespace cli {

/// Only the file whose turn it is prints. Later files that are done leave their output here.
class Sequencer {
 public:
  explicit Sequencer(std::size_t files) : files_(files) {}

  bool claim_file(std::size_t& file) { return (file = next_++) < files_; }
  bool has_failed() const { return failed_; }

  void submit_output(std::size_t file, Buffer& out) {
    if (turn_ != file && out.size() < max_waiting_bytes) return;
    if (turn_ != file) {
      std::unique_lock<std::mutex> lock(mutex_);
      turn_changed_.wait(lock, [&] { return turn_ == file; });
    }
    print_output(out.get_view());
    out.clear();
  }

  /// Leaves `out` empty.
  void finish_file(std::size_t file, Buffer& out, std::string error) {
    std::unique_lock<std::mutex> lock(mutex_);
    turn_changed_.wait(
        lock, [&] { return turn_ == file || (waiting_bytes_ < max_waiting_bytes && done_.size() < max_done); });
    waiting_bytes_ += out.size();
    Result& result = done_[file];
    result.out.swap(out);
    result.error = std::move(error);
    if (turn_ == file) print_done(lock);
    if (spare_buffers_.empty()) return;
    out.swap(spare_buffers_.back());
    spare_buffers_.pop_back();
  }

 private:
  static constexpr std::size_t max_waiting_bytes = std::size_t{8} << 20U;
  static constexpr std::size_t max_done = 256;
  static constexpr std::size_t max_spare_buffers = 8;

  struct Result {
    Buffer out;
    std::string error;
  };

  /// Only the thread whose file has the turn calls it.
  void print_output(std::string_view bytes) {
    if (bytes.empty()) return;
    const bool follows_output = std::exchange(starts_file_, false) && has_output_;
    const std::size_t mark_size =
        bytes.substr(0, byte_order_mark.size()) == byte_order_mark ? byte_order_mark.size() : 0;
    if (follows_output && is_line_open_) write_stdout("\n");
    write_stdout(bytes.substr(follows_output ? mark_size : 0));
    has_output_ = true;
    is_line_open_ = bytes.size() > mark_size && bytes.back() != '\n';
  }

  /// It prints unlocked, so that the other threads can keep submitting their output.
  void print_done(std::unique_lock<std::mutex>& lock) {
    while (auto node = done_.extract(turn_)) {
      Result& result = node.mapped();
      lock.unlock();
      print_output(result.out.get_view());
      starts_file_ = true;
      if (!result.error.empty()) print_error(result.error);
      lock.lock();
      failed_ = failed_ || !result.error.empty();
      waiting_bytes_ -= result.out.size();
      result.out.clear();
      if (spare_buffers_.size() < max_spare_buffers) spare_buffers_.emplace_back().swap(result.out);
      ++turn_;
    }
    turn_changed_.notify_all();
  }

  std::size_t files_;
  std::atomic<std::size_t> next_{0};
  std::atomic<std::size_t> turn_{0};
  std::mutex mutex_;
  std::condition_variable turn_changed_;
  std::map<std::size_t, Result> done_;
  std::vector<Buffer> spare_buffers_;  // Reuse saves a page fault for every 4 KiB of output.
  std::size_t waiting_bytes_ = 0;
  bool failed_ = false;
  bool starts_file_ = true;
  bool has_output_ = false;
  bool is_line_open_ = false;
};

void Channel::flush_output() { sequencer_->submit_output(file_, out_); }

void Channel::process_files(const std::function<void(std::size_t)>& job) {
  while (sequencer_->claim_file(file_)) {
    std::string error;
    try {
      job(file_);
    } catch (const std::exception& exception) {
      error = exception.what();
    }
    sequencer_->finish_file(file_, out_, std::move(error));
  }
}

bool run_batch(std::size_t files, std::size_t threads, const std::function<void(Channel&)>& worker) {
  Sequencer sequencer(files);
  const auto run_worker = [&] {
    Channel channel(sequencer);
    worker(channel);
  };
  if (threads == 0 && files > 1) threads = get_default_thread_count();
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < std::min(threads, files)) others.emplace_back(run_worker);
  } catch (const std::system_error&) {
    // The threads that did start do the same work.
  }
  run_worker();
  for (std::thread& thread : others) thread.join();
  return !sequencer.has_failed();
}

}  // namespace cli
