// The opaque records that a tracker writes. Each is the bytes of one `whom::Mention`, which may encode a quotation.
#pragma once

#include <cstring>

#include "shim/conversions.hpp"

namespace {

/// No `MentionKind` has this value.
constexpr auto quote_record_kind = static_cast<whom::MentionKind>(UINT8_MAX);

constexpr bool is_quote_record(const whom::Mention& record) { return record.kind == quote_record_kind; }

/// A quotation may be longer than an `Extent`, so `merged_entity` holds its length.
constexpr whom::Mention encode_quote(const whom::Quote& quote) {
  whom::Mention record = {{quote.start}, quote.speaker, quote_record_kind, quote.confidence};
  record.merged_entity = static_cast<uint32_t>(quote.end - quote.start);
  record.attributes.paragraph = quote.paragraph;
  return record;
}

constexpr whom::Quote decode_quote(const whom::Mention& record) {
  return {record.extent.start, record.extent.start + record.merged_entity, record.entity, record.confidence,
          record.attributes.paragraph};
}

/// Records need no alignment.
whom::Mention read_record(const void* records, size_t index) {
  whom::Mention record;
  std::memcpy(&record, to_bytes(records) + index * sizeof record, sizeof record);
  return record;
}

}  // namespace
