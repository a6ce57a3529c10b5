// Maps an entity's id to the one that it has after a document's merges.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/slice.hpp"
#include "whom/core/status.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// A disjoint-set lookup with path halving. `get_parent(id)` returns a reference.
template <class GetParent>
std::uint32_t find_root_id(std::uint32_t id, GetParent get_parent) {
  while (get_parent(id) != id) {
    get_parent(id) = get_parent(get_parent(id));
    id = get_parent(id);
  }
  return id;
}

}  // namespace detail::coref

/// Gives links the ids that `gather_entities` gives their entities.
class MergeTable {
 public:
  /// Borrows `storage`, whose size must exceed every id of a merge. `entity_room(mentions) + 1` is enough.
  explicit MergeTable(Slice<std::uint32_t> storage) : parents_(storage) {
    for (std::size_t id = 0; id < parents_.size(); ++id) parents_[id] = static_cast<std::uint32_t>(id);
  }

  /// Takes the two ids of each `MentionKind::merge` record, in the order that they were reported.
  Status add_merge(std::uint32_t merged_entity, std::uint32_t entity) {
    if (merged_entity == 0 || entity == 0) return Status::invalid_argument;
    if (merged_entity >= parents_.size() || entity >= parents_.size()) return Status::short_buffer;
    const std::uint32_t kept = find_final_id(entity);
    parents_[find_final_id(merged_entity)] = kept;
    return Status::ok;
  }

  /// `id` itself unless it has been merged.
  std::uint32_t find_final_id(std::uint32_t id) {
    if (id >= parents_.size()) return id;
    return detail::coref::find_root_id(id, [this](std::uint32_t child) -> std::uint32_t& { return parents_[child]; });
  }

 private:
  Slice<std::uint32_t> parents_;
};

WHOM_END_NAMESPACE
