#include "resolver.hpp"

#include <algorithm>

#include "errors.hpp"
#include "whom/resolve/large_resolver.hpp"

namespace cli {

using whom::Workspace;

Resolver::Resolver(const whom::Model& tables, const whom::Vocabulary* vocabulary, std::size_t threads)
    : Engine(tables,
             {words, phrases, {entities, tables.is_large() ? Workspace::max_entities : Workspace::default_entities}}),
      vocabulary_(vocabulary),
      has_spare_thread_(threads > 1),
      pool_(std::min(threads, whom::Threads::max_count)) {
  set_vocabulary(vocabulary);
  if (!tables.is_large()) return;
  const std::size_t size = whom::encoder_bytes(pool_.get_threads().count);
  encoder_.reset(new unsigned char[size]);
  check_status(whom::attach_encoder(*this, encoder_.get(), size, pool_.get_threads()), "the large model");
}

whom::EntityTracker& Resolver::track_entities(const whom::Aliases* aliases, std::size_t text_size) {
  const std::size_t capacity = whom::EntityTracker::compute_capacity(text_size);
  check_status(whom::track_entities(*this, nullptr), "the entities");
  // NOLINTNEXTLINE(modernize-make-unique): left unset, so that only the pages in use are touched.
  if (capacity > slot_count_) slots_.reset(new whom::EntityTracker::Slot[capacity]);
  slot_count_ = std::max(slot_count_, capacity);
  whom::EntityTracker& tracker = tracker_.emplace(whom::Slice(slots_.get(), capacity));
  tracker.set_aliases(aliases);
  check_status(whom::track_entities(*this, &tracker), "the entities");
  return tracker;
}

}  // namespace cli
