#include "thread_pool.hpp"

#include <sched.h>

#include <algorithm>
#include <system_error>

namespace cli {

std::size_t get_default_thread_count() {
  constexpr std::size_t max_default_count = 8;
  std::size_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = static_cast<std::size_t>(CPU_COUNT(&allowed));
#endif
  return std::clamp<std::size_t>(cores, 1, max_default_count);
}

ThreadPool::~ThreadPool() {
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  for (std::thread& thread : workers_) thread.join();
}

whom::Threads ThreadPool::get_threads() {
  const auto run = [](void* pool, std::size_t tasks, whom::Threads::Task task, void* job) {
    static_cast<ThreadPool*>(pool)->run_tasks(tasks, task, job);
  };
  return {count_, run, this};
}

void ThreadPool::run_tasks(std::size_t tasks, whom::Threads::Task task, void* job) {
  try {
    while (workers_.size() + 1 < tasks) workers_.emplace_back([this] { run_worker(); });
  } catch (const std::system_error&) {
    // The threads that did start do the same work.
  }
  std::unique_lock<std::mutex> lock(mutex_);
  task_ = task;
  job_ = job;
  unclaimed_ = unfinished_ = tasks;
  changed_.notify_all();
  claim_tasks(lock);
  changed_.wait(lock, [this] { return unfinished_ == 0; });
}

void ThreadPool::run_worker() {
  std::unique_lock<std::mutex> lock(mutex_);
  while (!stopping_) {
    claim_tasks(lock);
    changed_.wait(lock, [this] { return unclaimed_ > 0 || stopping_; });
  }
}

void ThreadPool::claim_tasks(std::unique_lock<std::mutex>& lock) {
  while (unclaimed_ > 0) {
    const std::size_t index = --unclaimed_;
    lock.unlock();
    task_(job_, index);
    lock.lock();
    if (--unfinished_ == 0) changed_.notify_all();
  }
}

}  // namespace cli
