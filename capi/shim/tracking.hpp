// The tracker that gives links their entities, and the aliases that it may use.
#pragma once

#include "shim/engines.hpp"
#include "shim/records.hpp"
#include "shim/stopping.hpp"

struct alignas(WHOM_ALIGNMENT) whom_aliases {
  whom::Aliases names;
};
struct alignas(WHOM_ALIGNMENT) whom_tracker {
  whom::EntityTracker entities;
  whom_resolver* resolver;
  Sink records;
  Sink merges;
};

namespace {

using whom::EntityTracker;

constexpr size_t names_or_default(size_t names) { return names != 0 ? names : EntityTracker::default_capacity; }

template <class Item>
void call_sink(const whom_tracker& tracker, const Sink& sink, const Item& item) {
  if (sink.write == nullptr || get_stop_flag(tracker.resolver).is_set()) return;
  const bool was_busy = tracker.resolver->busy;
  tracker.resolver->busy = true;
  sink({reinterpret_cast<const char*>(&item), sizeof item});
  tracker.resolver->busy = was_busy;
}

void write_mention(void* context, const whom::Mention& mention) {
  const whom_tracker& tracker = *static_cast<whom_tracker*>(context);
  call_sink(tracker, tracker.records, mention);
  if (mention.kind == whom::MentionKind::merge)
    call_sink(tracker, tracker.merges, whom_merge{mention.merged_entity, mention.entity});
}

void write_quote(void* context, const whom::Quote& quote) {
  const whom_tracker& tracker = *static_cast<whom_tracker*>(context);
  call_sink(tracker, tracker.records, encode_quote(quote));
}

whom_status set_sink(whom_tracker* tracker, Sink whom_tracker::*member, Sink sink) {
  if (tracker == nullptr) return WHOM_NULL_POINTER;
  if (const whom_status status = check_idle(tracker->resolver)) return status;
  tracker->*member = sink;
  return WHOM_OK;
}

}  // namespace

size_t whom_tracker_size(size_t names) {
  const size_t count = names_or_default(names);
  if (count < EntityTracker::min_capacity || count > EntityTracker::max_capacity) return 0;
  return add_handle_size<whom_tracker>(compute_array_size<EntityTracker::Slot>(count));
}

size_t whom_tracker_compute_capacity(size_t text_size) { return EntityTracker::compute_capacity(text_size); }

size_t whom_tracker_get_eviction_count(const whom_tracker* tracker) {
  return tracker != nullptr ? tracker->entities.get_eviction_count() : 0;
}

whom_status whom_tracker_init(void* buffer, size_t size, whom_resolver* resolver, size_t names,
                              const whom_aliases* aliases, whom_tracker** tracker) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (const whom_status status = check_buffer(buffer, size, whom_tracker_size(names), tracker)) return status;
  const auto slots = ArrayAllocator<whom_tracker>(buffer).allocate_array<EntityTracker::Slot>(names_or_default(names));
  auto* made = *tracker = new (buffer) whom_tracker{EntityTracker(slots), resolver, {}, {}};
  made->entities.set_aliases(aliases != nullptr ? &aliases->names : nullptr);
  made->entities.set_sink(write_mention, made);
  made->entities.set_quote_sink(write_quote, made);
  return to_c_status(whom::track_entities(resolver->engine, &made->entities));
}

whom_status whom_tracker_set_sink(whom_tracker* tracker, whom_sink sink, void* context) {
  return set_sink(tracker, &whom_tracker::records, {sink, context});
}

whom_status whom_tracker_set_merge_sink(whom_tracker* tracker, whom_sink sink, void* context) {
  return set_sink(tracker, &whom_tracker::merges, {sink, context});
}

whom_status whom_compute_final_ids(const whom_merge* merges, size_t merge_count, uint32_t* final_ids, size_t id_count) {
  if (is_missing_array(merges, merge_count) || is_missing_array(final_ids, id_count)) return WHOM_NULL_POINTER;
  const whom::Slice<const whom_merge> all = {merges, merge_count};
  for (const whom_merge& merge : all) {
    if (merge.merged_entity == 0 || merge.entity == 0) return WHOM_INVALID_ARGUMENT;
    if (merge.merged_entity >= id_count || merge.entity >= id_count) return WHOM_SHORT_BUFFER;
  }
  whom::MergeTable table({final_ids, id_count});
  for (const whom_merge& merge : all) static_cast<void>(table.add_merge(merge.merged_entity, merge.entity));
  for (size_t id = 0; id < id_count; ++id) final_ids[id] = table.find_final_id(static_cast<uint32_t>(id));
  return WHOM_OK;
}

size_t whom_aliases_size(size_t pairs) {
  using whom::Aliases;
  if (pairs > SIZE_MAX / 4 / sizeof(Aliases::Entry)) return 0;
  return add_handle_size<whom_aliases>(compute_array_size<Aliases::Entry>(Aliases::entries_for(pairs)));
}

whom_status whom_aliases_init(void* buffer, size_t size, size_t pairs, whom_aliases** aliases) {
  using whom::Aliases;
  if (const whom_status status = check_buffer(buffer, size, whom_aliases_size(pairs), aliases)) return status;
  const auto entries = ArrayAllocator<whom_aliases>(buffer).allocate_array<Aliases::Entry>(Aliases::entries_for(pairs));
  *aliases = new (buffer) whom_aliases{Aliases(entries)};
  return WHOM_OK;
}

whom_status whom_aliases_add(whom_aliases* aliases, const char* name, size_t size, const char* same_as,
                             size_t same_as_size) {
  if (aliases == nullptr || is_missing_array(name, size) || is_missing_array(same_as, same_as_size))
    return WHOM_NULL_POINTER;
  return to_c_status(aliases->names.add({name, size}, {same_as, same_as_size}));
}
