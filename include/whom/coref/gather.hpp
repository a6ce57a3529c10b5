// Sorts a document's mentions into entities, in the caller's arrays.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>

#include "whom/core/bytes.hpp"
#include "whom/core/heap_sort.hpp"
#include "whom/core/status.hpp"
#include "whom/coref/merge_table.hpp"
#include "whom/coref/summary.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

constexpr std::uint32_t get_owning_entity(const Mention& mention) {
  return mention.kind == MentionKind::member ? mention.attributes.group : mention.entity;
}

constexpr bool is_merge(const Mention& mention) { return mention.kind == MentionKind::merge; }

/// Rewrites each id as that of the entity which it was merged into. `entities` is scratch, one for each id.
inline void apply_merges(Slice<Mention> mentions, Slice<Entity> entities, Slice<Quote> quotes) {
  for (std::size_t index = 0; index < entities.size(); ++index)
    entities[index].id = static_cast<std::uint32_t>(index + 1);
  const auto find_root = [&](std::uint32_t id) {
    return find_root_id(id, [&](std::uint32_t child) -> std::uint32_t& { return entities[child - 1].id; });
  };
  for (const Mention& mention : mentions) {
    if (!is_merge(mention)) continue;
    const std::uint32_t kept = find_root(mention.entity);
    entities[find_root(mention.merged_entity) - 1].id = kept;
  }
  for (Mention& mention : mentions) {
    mention.entity = find_root(mention.entity);
    if (mention.kind == MentionKind::member) mention.attributes.group = find_root(mention.attributes.group);
  }
  for (Quote& quote : quotes) {
    if (quote.speaker != 0 && quote.speaker <= entities.size()) quote.speaker = find_root(quote.speaker);
  }
}

/// An insertion sort: only a nested quotation is reported before one that starts earlier.
inline void sort_quotes(Slice<Quote> quotes) {
  for (std::size_t index = 1; index < quotes.size(); ++index) {
    for (std::size_t offset = index; offset > 0 && quotes[offset].start < quotes[offset - 1].start; --offset)
      swap_items(quotes[offset], quotes[offset - 1]);
  }
}

/// Marks each speaker as referenced, counts its quotations, and clears a `speaker` that has no mention. `entities` is
/// sorted by id.
inline void mark_speakers(Slice<Mention> mentions, Slice<Entity> entities, Slice<Quote> quotes) {
  for (Entity& entity : entities) entity.quote_count = 0;
  for (Quote& quote : quotes) {
    if (quote.speaker == 0) continue;
    const Slice<const Mention> records =
        quote.speaker <= entities.size() ? entities[quote.speaker - 1].mentions : Slice<const Mention>{};
    const Mention* record = records.begin();
    while (record != records.end() && (record->kind == MentionKind::member || is_merge(*record))) ++record;
    if (record == records.end()) {
      quote = {quote.start, quote.end, 0, 0, quote.paragraph};
    } else {
      mentions[static_cast<std::size_t>(record - mentions.data())].attributes.is_referenced = true;
      ++entities[quote.speaker - 1].quote_count;
    }
  }
}

/// Moves each mention to its `sort_index`. Every swap misses the cache, so several cycles advance in turn.
inline void apply_permutation(Slice<Mention> mentions) {
  constexpr std::size_t cycle_count = 8;
  const auto get_target = [&](std::size_t index) -> Mention& {
    return mentions[mentions[index].attributes.sort_index];
  };
  for (std::size_t first = 0; first < mentions.size(); ++first) {
    while (mentions[first].attributes.sort_index != first) {
      for (std::size_t index = first; index < first + cycle_count && index < mentions.size(); ++index) {
        if (mentions[index].attributes.sort_index == index) continue;
        swap_items(mentions[index], get_target(index));
        prefetch(&get_target(index), sizeof(Mention));
      }
    }
  }
}

/// A counting sort by entity, which leaves each one's number of mentions in its `id`.
inline void sort_by_entity(Slice<Mention> mentions, Slice<Entity> entities) {
  for (Entity& entity : entities) entity.id = 0;
  // Merges go last here, since `sort_mentions` would move every later mention past each of them.
  for (const bool takes_merges : {false, true}) {
    for (Mention& mention : mentions) {
      if (is_merge(mention) == takes_merges)
        mention.attributes.sort_index = entities[get_owning_entity(mention) - 1].id++;
    }
  }
  std::size_t start = 0;
  for (Entity& entity : entities) {
    entity.mentions = {mentions.data() + start, entity.id};
    start += entity.id;
  }
  for (Mention& mention : mentions)
    mention.attributes.sort_index +=
        static_cast<std::uint32_t>(entities[get_owning_entity(mention) - 1].mentions.data() - mentions.data());
  apply_permutation(mentions);
}

/// Members, then mentions in the order of the text, then merges. Only a few neighbours are ever out of order.
inline void sort_mentions(Slice<Mention> mentions) {
  const auto precedes = [](const Mention& one, const Mention& other) {
    const auto get_rank = [](const Mention& record) {
      return record.kind == MentionKind::member ? 0 : is_merge(record) ? 2 : 1;
    };
    return get_rank(one) != get_rank(other) ? get_rank(one) < get_rank(other) : one.extent.start < other.extent.start;
  };
  for (std::size_t index = 1; index < mentions.size(); ++index) {
    for (std::size_t offset = index; offset > 0 && precedes(mentions[offset], mentions[offset - 1]); --offset)
      swap_items(mentions[offset], mentions[offset - 1]);
  }
}

/// Splits one entity's sorted records. Of several coordinations in one entity, the first gives the members.
inline void assign_records(Slice<const Mention> records, Entity& entity) {
  std::size_t first = 0;
  std::size_t end = records.size();
  while (first < end && records[first].kind == MentionKind::member) ++first;
  while (end > first && is_merge(records[end - 1])) --end;
  const std::size_t conjunct_count = first > 0 ? records[0].attributes.phrases.conjunct_count : 0;
  entity.members = {records.data(), conjunct_count < first ? conjunct_count : first};
  entity.mentions = {records.data() + first, end - first};
}

/// Most mentioned first.
inline void sort_by_mentions(Slice<Entity> entities) {
  heap_sort(entities, [](const Entity& one, const Entity& other) {
    return one.mentions.size() != other.mentions.size() ? one.mentions.size() > other.mentions.size()
                                                        : one.id < other.id;
  });
}

}  // namespace detail::coref

/// The buffer size, in entities, that `gather_entities` needs for these mentions.
inline std::size_t entity_room(Slice<const Mention> mentions) {
  std::uint32_t max_id = 0;
  for (const Mention& mention : mentions) {
    const std::uint32_t ids[] = {mention.entity, mention.merged_entity, detail::coref::get_owning_entity(mention)};
    for (const std::uint32_t id : ids) max_id = id > max_id ? id : max_id;
  }
  return max_id;
}

/// Takes all the mentions of one document, which it reorders. The first `count` items of `room` become its entities,
/// most mentioned first, and point into `mentions`. An unnamed entity with one mention is omitted, unless a pronoun
/// links to it or it speaks. Merged entities get one id, in the mentions and in the document's `quotes`, which it sorts
/// by offset. Each `speaker` is then one of the entities, or 0.
inline Status gather_entities(Slice<Mention> mentions, Slice<Entity> room, std::size_t& count,
                              Slice<Quote> quotes = {}) {
  const std::size_t ids = entity_room(mentions);
  if (room.size() < ids) return Status::short_buffer;
  if (static_cast<std::uint32_t>(mentions.size()) != mentions.size()) return Status::invalid_argument;
  for (const Mention& mention : mentions) {
    const bool lacks_merged = detail::coref::is_merge(mention) && mention.merged_entity == 0;
    if (mention.entity == 0 || detail::coref::get_owning_entity(mention) == 0 || lacks_merged)
      return Status::invalid_argument;
  }
  detail::coref::apply_merges(mentions, {room.data(), ids}, quotes);
  detail::coref::sort_by_entity(mentions, {room.data(), ids});
  detail::coref::sort_quotes(quotes);
  detail::coref::mark_speakers(mentions, {room.data(), ids}, quotes);
  count = 0;
  for (std::size_t index = 0; index < ids; ++index) {
    const Slice<Mention> own = {mentions.data() + (room[index].mentions.data() - mentions.data()), room[index].id};
    detail::coref::sort_mentions(own);
    Entity entity;
    entity.id = static_cast<std::uint32_t>(index + 1);
    entity.quote_count = room[index].quote_count;
    detail::coref::assign_records(own, entity);
    if (entity.mentions.empty()) continue;
    const Mention& first = entity.mentions[0];
    // A "they" may be the only mention of the group that it links to.
    const bool is_linked =
        first.attributes.is_referenced || (first.kind == MentionKind::pronoun && !entity.members.empty());
    if (entity.mentions.size() == 1 && first.kind != MentionKind::name && !is_linked) continue;
    detail::coref::summarise_entity(entity);
    room[count++] = entity;
  }
  detail::coref::sort_by_mentions({room.data(), count});
  return Status::ok;
}

WHOM_END_NAMESPACE
