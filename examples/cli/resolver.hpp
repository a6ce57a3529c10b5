// An engine for any model, with its workspace and threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>

#include "thread_pool.hpp"
#include "whom/resolve/tracker.hpp"

namespace cli {

struct ResolverArrays {
  whom::Workspace::Word words[whom::Workspace::default_words];
  whom::Workspace::Phrase phrases[whom::Workspace::default_words];
  whom::Workspace::Entity entities[whom::Workspace::max_entities];
};

class Resolver : private ResolverArrays, public whom::Engine {
 public:
  /// The vocabulary is borrowed, and may be null.
  Resolver(const whom::Model& tables, const whom::Vocabulary* vocabulary, std::size_t threads);

  const whom::Vocabulary* get_vocabulary() const { return vocabulary_; }
  bool has_spare_thread() const { return has_spare_thread_; }

  /// From now on its links have entities. The aliases are borrowed, and may be null. A later call replaces the tracker
  /// at the same address. A stream's `text_size` is unknown, so by default the tracker has its maximum capacity.
  whom::EntityTracker& track_entities(const whom::Aliases* aliases, std::size_t text_size = SIZE_MAX);

 private:
  const whom::Vocabulary* vocabulary_;
  bool has_spare_thread_;
  ThreadPool pool_;
  std::unique_ptr<unsigned char[]> encoder_;
  std::unique_ptr<whom::EntityTracker::Slot[]> slots_;
  std::size_t slot_count_ = 0;
  std::optional<whom::EntityTracker> tracker_;
};

}  // namespace cli
