// The command's thread pool for the large model.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <mutex>
#include <thread>
#include <vector>

#include "whom/nn/threads.hpp"

namespace cli {

/// One for each core that the process may use, up to 8.
std::size_t get_default_thread_count();

/// The thread that calls `run_tasks` works too. The others start when they are first needed.
class ThreadPool {
 public:
  explicit ThreadPool(std::size_t count) : count_(count) {}
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  whom::Threads get_threads();

 private:
  void run_tasks(std::size_t tasks, whom::Threads::Task task, void* job);
  void run_worker();
  void claim_tasks(std::unique_lock<std::mutex>& lock);

  std::size_t count_;
  std::vector<std::thread> workers_;
  std::mutex mutex_;
  std::condition_variable changed_;
  whom::Threads::Task task_ = nullptr;
  void* job_ = nullptr;
  std::size_t unclaimed_ = 0;
  std::size_t unfinished_ = 0;
  bool stopping_ = false;
};

}  // namespace cli
