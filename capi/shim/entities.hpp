// A document's entities and quotations, gathered from a tracker's records.
#pragma once

#include "shim/buffers.hpp"
#include "shim/records.hpp"

struct alignas(WHOM_ALIGNMENT) whom_entities {
  whom::Slice<whom::Entity> all;
  whom::Slice<whom::Quote> quotes;
};

namespace {

/// The sizes of the arrays that a document's records need.
struct RecordCounts {
  size_t mention_count = 0;
  size_t quote_count = 0;
  size_t entity_capacity = 0;
};

RecordCounts count_records(const void* records, size_t size) {
  RecordCounts counts;
  for (size_t index = 0; index < size / sizeof(whom::Mention); ++index) {
    const whom::Mention record = read_record(records, index);
    ++(is_quote_record(record) ? counts.quote_count : counts.mention_count);
    const size_t required = is_quote_record(record) ? 0 : whom::entity_room({&record, 1});
    if (required > counts.entity_capacity) counts.entity_capacity = required;
  }
  return counts;
}

}  // namespace

size_t whom_entities_size(const void* records, size_t size) {
  if (is_missing_array(records, size) || size % sizeof(whom::Mention) != 0 || size > SIZE_MAX / 4) return 0;
  const RecordCounts counts = count_records(records, size);
  if (counts.entity_capacity > SIZE_MAX / 4 / sizeof(whom::Entity)) return 0;
  return sizeof(whom_entities) + compute_array_size<whom::Mention>(counts.mention_count) +
         compute_array_size<whom::Quote>(counts.quote_count) + compute_array_size<whom::Entity>(counts.entity_capacity);
}

whom_status whom_entities_init(void* buffer, size_t size, const void* records, size_t records_size,
                               const whom_entities** entities) {
  if (is_missing_array(records, records_size)) return WHOM_NULL_POINTER;
  const size_t needed = whom_entities_size(records, records_size);
  if (const whom_status status = check_buffer(buffer, size, needed, entities)) return status;
  if (whom::detail::ranges_overlap(buffer, needed, records, records_size)) return WHOM_INVALID_ARGUMENT;
  ArrayAllocator<whom_entities> allocator(buffer);
  const RecordCounts counts = count_records(records, records_size);
  const auto mentions = allocator.allocate_array<whom::Mention>(counts.mention_count);
  const auto quotes = allocator.allocate_array<whom::Quote>(counts.quote_count);
  const auto capacity = allocator.allocate_array<whom::Entity>(counts.entity_capacity);
  for (size_t index = 0, quote_index = 0; index < mentions.size() + quotes.size(); ++index) {
    const whom::Mention record = read_record(records, index);
    if (is_quote_record(record)) {
      quotes[quote_index++] = decode_quote(record);
    } else {
      mentions[index - quote_index] = record;
    }
  }
  size_t count = 0;
  if (const whom_status status = to_c_status(whom::gather_entities(mentions, capacity, count, quotes))) return status;
  *entities = new (buffer) whom_entities{{capacity.data(), count}, quotes};
  return WHOM_OK;
}

whom_status whom_entity_at(const whom_entities* entities, size_t rank, whom_entity* entity) {
  if (any_null(entities, entity)) return WHOM_NULL_POINTER;
  if (rank >= entities->all.size()) return WHOM_NOT_FOUND;
  const whom::Entity& found = entities->all[rank];
  *entity = {found.id, static_cast<uint32_t>(found.mentions.size()), static_cast<uint8_t>(found.kind),
             static_cast<uint8_t>(found.gender), static_cast<uint8_t>(found.number)};
  return WHOM_OK;
}

whom_status whom_entity_mention(const whom_entities* entities, size_t rank, size_t index, whom_span* mention) {
  if (any_null(entities, mention)) return WHOM_NULL_POINTER;
  if (rank >= entities->all.size() || index >= entities->all[rank].mentions.size()) return WHOM_NOT_FOUND;
  *mention = to_c_span(entities->all[rank].mentions[index].extent);
  return WHOM_OK;
}

whom_status whom_entity_name(const whom_entities* entities, size_t rank, const char* text, size_t size, whom_sink sink,
                             void* context) {
  if (any_null(entities, sink) || is_missing_array(text, size)) return WHOM_NULL_POINTER;
  if (rank >= entities->all.size()) return WHOM_NOT_FOUND;
  whom::write_name(entities->all[rank], {text, size}, Sink{sink, context});
  return WHOM_OK;
}

whom_status whom_entity_count_names(const whom_entities* entities, size_t rank, const char* text, size_t size,
                                    whom_name_count* names, size_t capacity, size_t* name_count) {
  if (any_null(entities, name_count) || is_missing_array(text, size) || is_missing_array(names, capacity))
    return WHOM_NULL_POINTER;
  if (rank >= entities->all.size()) return WHOM_NOT_FOUND;
  return to_c_status(
      whom::count_names<whom_name_count>(entities->all[rank], {text, size}, {names, capacity}, *name_count));
}

size_t whom_entity_get_quote_count(const whom_entities* entities, size_t rank) {
  return entities != nullptr && rank < entities->all.size() ? entities->all[rank].quote_count : 0;
}

whom_status whom_entities_get_quote(const whom_entities* entities, size_t index, whom_quote* quote) {
  if (any_null(entities, quote)) return WHOM_NULL_POINTER;
  if (index >= entities->quotes.size()) return WHOM_NOT_FOUND;
  const whom::Quote& found = entities->quotes[index];
  *quote = {found.start, found.end, found.speaker, found.confidence};
  return WHOM_OK;
}
