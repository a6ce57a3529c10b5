// The mentions whose edits wait, since the speaker of a quotation is decided a sentence after it closes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/rewrite/edit_planner.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// An `unnamed` one is a pronoun whose entity has only a description.
enum class MentionUse : std::uint8_t { full_name, short_name, reference, quoted_participant, unnamed };

struct PendingMention {
  Extent extent;
  EditPlan plan;
  std::uint64_t sentence_start = 0;
  std::uint64_t scope_start = 0;
  coref::ClusterRef cluster;
  float confidence = 1;
  MentionUse use = MentionUse::reference;
  Form form = Form::open;
  bool is_fuller = false;  ///< It gives the entity a fuller name than it had.
};

/// A first-in, first-out ring.
class MentionQueue {
 public:
  void clear() { first_ = size_ = 0; }
  std::size_t get_size() const { return size_; }
  bool is_empty() const { return size_ == 0; }
  bool is_full() const { return size_ == capacity; }
  /// From 0 for the oldest.
  const PendingMention& operator[](std::size_t index) const { return items_[(first_ + index) % capacity]; }

  /// The queue must not be full.
  void push_back(const PendingMention& mention) { items_[(first_ + size_++) % capacity] = mention; }
  void pop_front() {
    first_ = (first_ + 1) % capacity;
    --size_;
  }

 private:
  static constexpr std::size_t capacity = 96;

  PendingMention items_[capacity];
  std::size_t first_ = 0;
  std::size_t size_ = 0;
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
