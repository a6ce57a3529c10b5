// A fixed number of entities, most recent first. Main characters are evicted last.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

#include "whom/core/bytes.hpp"
#include "whom/core/simd.hpp"
#include "whom/core/slice.hpp"
#include "whom/models/feature/agreement.hpp"
#include "whom/syntax/antecedents.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

using Slot = std::uint8_t;
inline constexpr Slot no_slot = 255;

class EntityTable {
 public:
  static constexpr std::size_t min_entities = 4;
  static constexpr std::size_t max_entities = 128;

  explicit EntityTable(Slice<EntitySlot> slots) : slots_(slots) {}

  void reset() {
    size_ = 0;
    members_end_ = 0;
  }

  Entity& operator[](Slot slot) { return slots_[slot].entity; }
  const Entity& operator[](Slot slot) const { return slots_[slot].entity; }
  EntitySlot& get_storage(Slot slot) { return slots_[slot]; }
  Slice<const Slot> get_by_recency() const { return {order_, size_}; }
  unsigned get_summary(Slot slot) const { return summary_[slot]; }

  using SlotList = FilteredList<Slot, max_entities>;
  /// The entities that fit a kind of pronoun, and those in `extra_slots`, most recent first.
  WHOM_HOT_INLINE SlotList list_compatible(PronounKind kind, Slice<const Slot> extra_slots) const {
    constexpr std::uint32_t lowest_bits = 0x01010101;
    bool expected[max_entities];
    for (std::size_t index = 0; index < max_entities; index += 4)
      store_u32(reinterpret_cast<unsigned char*>(expected + index),
                load_u32(summary_ + index) >> static_cast<unsigned>(kind) & lowest_bits);
    for (const Slot slot : extra_slots) {
      if (slot != no_slot) expected[slot] = true;
    }
    SlotList list;
    WHOM_UNROLL_BY_FOUR
    for (const Slot slot : get_by_recency()) list.add_if(expected[slot], slot);
    return list;
  }

  bool is_full() const { return size_ == slots_.size(); }

  /// Moves a slot to the front for a new entity: a free one, or that of the least recently used minor entity.
  Slot allocate_slot() {
    std::size_t index = size_;
    if (size_ < slots_.size()) {
      order_[size_] = static_cast<Slot>(size_);
      ++size_;
    } else {
      const std::size_t kept_from = size_ - size_ / 3;
      index = size_ - 1;
      // `main_bit` is the highest, so a minor entity's summary is below it.
      WHOM_UNROLL_BY_FOUR
      for (std::size_t position = kept_from; position < size_; ++position)
        index = select_if_below<unsigned>(summary_[order_[position]], main_bit, position, index);
    }
    return move_to_front(index);
  }

  void mark_most_recent(Slot slot) {
    move_to_front(static_cast<std::size_t>(static_cast<const Slot*>(std::memchr(order_, slot, size_)) - order_));
  }

  /// Call after changing an entity.
  WHOM_HOT_INLINE void update_summary(Slot slot) {
    Entity& entity = slots_[slot].entity;
    entity.is_sum_valid = false;
    const bool person =
        any_of(entity.count_personal_uses() > 0, all_of(entity.is_named(), syntax::is_person(entity.category)));
    const bool main = any_of(person, entity.nouns >= min_central_noun_count, entity.topic);
    summary_[slot] = static_cast<std::uint8_t>(get_compatible_kinds(entity) | main_bit * main);
    detail::store_u16(keys_ + std::size_t{2} * slot, static_cast<std::uint16_t>(entity.key));
  }

  /// No pronoun or phrase will refer to it again.
  void retire_slot(Slot slot) { summary_[slot] = 0; }

  /// False only if no entity has this key.
  bool may_contain(std::uint32_t key) const {
    bool found = false;
    for (std::size_t index = 0; index < size_; index += 8) {
      found |= detail::simd::find_lane(keys_ + 2 * index, static_cast<std::uint16_t>(key)) != 8;
    }
    return found;
  }

  /// Conjuncts go into a ring, one list after another. A pronoun brings an earlier phrase, so they are sorted.
  void add_member(Entity& list, const Extent& member) {
    if (list.members == 0) {
      list.members_index = members_end_;
      list.extent = member;
    }
    const auto get_member = [&](std::size_t index) -> Extent& {
      return members_[(list.members_index + index) % member_capacity];
    };
    if (list.members < max_conjuncts) {
      std::size_t position = list.members;
      while (position > 0 && get_member(position - 1).head_start() > member.head_start()) --position;
      if (position > 0 && get_member(position - 1).head_start() == member.head_start()) return;
      for (std::size_t later = list.members; later > position; --later) get_member(later) = get_member(later - 1);
      get_member(position) = member;
      ++members_end_;
    }
    if (list.members <= max_conjuncts) ++list.members;
    if (member.start < list.extent.start) list.extent = member;
  }

  /// Whether the entity's phrases are still stored, and within `max_reach` of `offset`.
  bool is_reachable(const Entity& entity, std::uint64_t offset) const {
    return offset <= entity.extent.start + max_reach &&
           (entity.members == 0 || members_end_ - entity.members_index <= member_capacity);
  }

  void get_antecedents(const Entity& entity, Antecedents& antecedents) const {
    if (entity.members == 0) antecedents.add(entity.extent);
    for (std::uint32_t index = 0; index < entity.members; ++index) {
      antecedents.add(members_[(entity.members_index + index) % member_capacity]);
    }
  }

 private:
  static constexpr unsigned main_bit = 16;
  static constexpr std::uint32_t member_capacity = 64;

  Slot move_to_front(std::size_t index) {
    const Slot slot = order_[index];
    std::memmove(order_ + 1, order_, index);
    return order_[0] = slot;
  }

  Slice<EntitySlot> slots_;
  std::size_t size_ = 0;
  std::uint32_t members_end_ = 0;
  Slot order_[max_entities] = {};
  std::uint8_t summary_[max_entities] = {};  // The kinds that fit, and `main_bit`.
  unsigned char keys_[2 * max_entities] = {};
  Extent members_[member_capacity];
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
