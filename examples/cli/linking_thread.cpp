#include "linking_thread.hpp"

namespace cli {

LinkingThread::~LinkingThread() {
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    stopping_ = true;
  }
  has_work_.notify_one();
  thread_.join();
}

void LinkingThread::submit_job() {
  {
    const std::lock_guard<std::mutex> lock(mutex_);
    ++submitted_;
  }
  has_work_.notify_one();
}

const LinkingThread::Job& LinkingThread::collect_job() {
  std::unique_lock<std::mutex> lock(mutex_);
  if (linked_ == collected_) {
    // Waking this thread takes time from the other, which has more to do. So it sleeps through half the jobs.
    awaited_ = collected_ + (count_pending_jobs() + 1) / 2;
    has_links_.wait(lock, [this] { return linked_ >= awaited_; });
  }
  return jobs_[collected_++ % capacity];
}

void LinkingThread::run_worker() {
  std::unique_lock<std::mutex> lock(mutex_);
  for (;;) {
    has_work_.wait(lock, [this] { return stopping_ || linked_ < submitted_; });
    if (stopping_) return;
    lock.unlock();
    link_(jobs_[linked_ % capacity]);
    lock.lock();
    if (++linked_ == awaited_) has_links_.notify_one();
  }
}

}  // namespace cli
