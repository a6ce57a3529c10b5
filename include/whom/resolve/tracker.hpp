// Gives each link an entity whose id holds through the document, and reports every mention.
#pragma once

#include <cstddef>
#include <string_view>

#include "whom/coref/linker.hpp"
#include "whom/models/feature/feature_model.hpp"
#include "whom/resolve/resolver.hpp"

WHOM_BEGIN_NAMESPACE

namespace detail {
struct TrackerAccess;
}

/// Serves one engine, over slots that it borrows. Each slot stores one entity.
class EntityTracker {
 public:
  /// Storage only. It needs no initial contents.
  using Slot = detail::coref::ClusterSlot;
  using Sink = detail::coref::DocumentObserver::MentionSink;
  using QuoteSink = detail::coref::DocumentObserver::QuoteSink;

  static constexpr std::size_t min_capacity = 16;
  static constexpr std::size_t default_capacity = 8192;
  static constexpr std::size_t max_capacity = detail::coref::invalid_cluster_index;

  /// The capacity for a document of `text_size` bytes: a slot per byte if it is short, else at least one per 8 bytes.
  static constexpr std::size_t compute_capacity(std::size_t text_size) {
    if (text_size < default_capacity - min_capacity) return min_capacity + text_size;
    const std::size_t slot_count = text_size / 8;
    return slot_count < default_capacity ? default_capacity : slot_count < max_capacity ? slot_count : max_capacity;
  }

  explicit EntityTracker(Slice<Slot> slots) : slots_(slots), linker_(model_, slots, history_) {}

  /// Borrowed. Null for none.
  void set_aliases(const Aliases* aliases) { observer_.aliases = aliases; }
  /// `Engine::next` calls the sink with each mention, a sentence's mentions in any order. Null for none.
  void set_sink(Sink sink, void* context) {
    observer_.mention_sink = sink;
    observer_.mention_context = context;
  }
  /// `Engine::next` calls the sink with each direct quotation, a sentence after it ends. Null for none.
  void set_quote_sink(QuoteSink sink, void* context) {
    observer_.quote_sink = sink;
    observer_.quote_context = context;
  }
  /// How many named entities it has evicted, over all documents. An evicted entity gets a new id if it recurs.
  std::size_t get_eviction_count() const { return observer_.eviction_count; }

 private:
  friend struct detail::TrackerAccess;
  friend inline Status track_entities(Engine& engine, EntityTracker* tracker);

  Slice<Slot> slots_;
  detail::coref::DocumentObserver observer_;
  detail::feature::FeatureModel model_;
  Mention history_[detail::coref::MentionHistory::max_sentence_mentions];
  detail::coref::Linker linker_;
};

/// For the trainer.
struct detail::TrackerAccess {
  static feature::FeatureModel& get_model(EntityTracker& tracker) { return tracker.model_; }
};

/// From now on the engine's links have entities. It borrows the tracker, or for null stops using one, and abandons any
/// document. A capacity out of range is an invalid argument.
inline Status track_entities(Engine& engine, EntityTracker* tracker) {
  if (tracker == nullptr) {
    detail::EntityAccess::attach_tracker(engine, {});
    return Status::ok;
  }
  if (tracker->slots_.size() < EntityTracker::min_capacity || tracker->slots_.size() > EntityTracker::max_capacity)
    return Status::invalid_argument;
  detail::coref::Document& document = tracker->linker_.get_document();
  document.lexicon = engine.model().get_lexicon();
  document.observer = &tracker->observer_;
  tracker->model_.attach_model(engine.model(), detail::EntityAccess::get_state(engine), document);
  detail::EntityAccess::attach_tracker(engine, {&tracker->linker_, &tracker->observer_, tracker->slots_});
  return Status::ok;
}

/// Calls `sink(const Mention&)` with each mention of a whole text. The engine keeps the tracker, which is left with no
/// sink.
template <class Sink>
Status find_mentions(Engine& engine, EntityTracker& tracker, std::string_view text, Sink&& sink) {
  struct Forwarder {
    Sink& sink;
    EntityTracker& tracker;
    ~Forwarder() { tracker.set_sink(nullptr, nullptr); }
  } forwarder = {sink, tracker};
  Status status = track_entities(engine, &tracker);
  if (status != Status::ok) return status;
  tracker.set_sink([](void* context, const Mention& mention) { static_cast<Forwarder*>(context)->sink(mention); },
                   &forwarder);
  status = engine.resolve(text).status();
  while (engine.next() != nullptr) continue;
  return status;
}

/// The same, and calls `quote_sink(const Quote&)` with each direct quotation.
template <class Sink, class QuoteSink>
Status find_mentions(Engine& engine, EntityTracker& tracker, std::string_view text, Sink&& sink,
                     QuoteSink&& quote_sink) {
  struct Forwarder {
    QuoteSink& sink;
    EntityTracker& tracker;
    ~Forwarder() { tracker.set_quote_sink(nullptr, nullptr); }
  } forwarder = {quote_sink, tracker};
  tracker.set_quote_sink([](void* context, const Quote& quote) { static_cast<Forwarder*>(context)->sink(quote); },
                         &forwarder);
  return find_mentions(engine, tracker, text, sink);
}

namespace detail::coref {
template <std::size_t Capacity>
struct TrackerStorage {
  static_assert(Capacity >= EntityTracker::min_capacity && Capacity <= EntityTracker::max_capacity);
  EntityTracker::Slot slots[Capacity];
};
}  // namespace detail::coref

/// A tracker with built-in storage for `Capacity` named entities.
template <std::size_t Capacity>
class SizedEntityTracker : private detail::coref::TrackerStorage<Capacity>, public EntityTracker {
 public:
  SizedEntityTracker() : EntityTracker(this->slots) {}
};

WHOM_END_NAMESPACE
