// Links batches of sentences on a thread of its own, while the caller's reads the next ones and prints the earlier
// ones.
#pragma once

#include <condition_variable>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

#include "whom/coref/link.hpp"
#include "whom/resolve/sentence_batch.hpp"

namespace cli {

/// Writes only the part of each link that is in use, since every byte has to cross to another core.
class LinkList {
 public:
  void clear() { size_ = 0; }
  void add_link(const whom::Link& link) {
    if (size_ == links_.size()) links_.emplace_back();
    auto& [pronoun, form, possessive, source, confidence, antecedents, entity] = links_[size_++];
    pronoun = link.pronoun;
    form = link.form;
    possessive = link.possessive;
    source = link.source;
    confidence = link.confidence;
    antecedents.assign(link.antecedents);
    entity = link.entity;
  }
  const whom::Link* begin() const { return links_.data(); }
  const whom::Link* end() const { return links_.data() + size_; }

 private:
  std::vector<whom::Link> links_;
  std::size_t size_ = 0;
};

/// The caller may use the engine only while no job is pending.
class LinkingThread {
 public:
  struct Job {
    whom::SentenceBatch batch;
    LinkList links;
    std::uint64_t lowest_pending_offset = 0;  ///< The engine's, after the batch.
    std::exception_ptr error;
  };

  /// `link` fills in a job from its batch. Throws `std::system_error` if no thread can start.
  explicit LinkingThread(std::function<void(Job&)> link) : link_(std::move(link)), thread_([this] { run_worker(); }) {}
  LinkingThread(const LinkingThread&) = delete;
  LinkingThread& operator=(const LinkingThread&) = delete;
  ~LinkingThread();

  std::size_t count_pending_jobs() const { return submitted_ - collected_; }
  bool is_full() const { return count_pending_jobs() == capacity; }

  /// Unless it is full, fill this and then call `submit_job`.
  whom::SentenceBatch& get_next_batch() { return jobs_[submitted_ % capacity].batch; }
  void submit_job();
  /// Waits for the oldest pending job. It is valid until the next `submit_job`.
  const Job& collect_job();

 private:
  static constexpr std::size_t capacity = 12;

  void run_worker();

  std::function<void(Job&)> link_;
  Job jobs_[capacity];
  std::mutex mutex_;
  std::condition_variable has_work_;
  std::condition_variable has_links_;
  std::size_t submitted_ = 0;  // This and the next three count jobs from the start.
  std::size_t linked_ = 0;
  std::size_t collected_ = 0;
  std::size_t awaited_ = 0;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace cli
