// What the C library leaves to its caller, and Python cannot do for it: a callback in Python would take the GIL, and
// would swallow Ctrl-C.
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <exception>
#include <iterator>
#include <new>
#include <string>
#include <thread>
#include <vector>

#include "output/page_text.hpp"
#include "whom.h"

namespace {

/// Not a status of the library's.
constexpr whom_status out_of_memory = -1;

/// Bytes that grow until Python takes them.
struct Output {
  void append_bytes(const void* chunk, std::size_t size) noexcept {
    try {
      bytes.append(static_cast<const char*>(chunk), size);
    } catch (const std::exception&) {
      failed = true;
    }
  }

  std::string bytes;
  std::string taken;
  bool failed = false;
};

// whom/_links.py reads these as columns of 8-byte numbers.
struct PhraseRow {
  std::uint64_t offsets[4];
};
struct LinkRow {
  std::uint64_t offsets[2];
  std::uint64_t first_phrase, end_phrase;
  std::uint64_t entity;
  double confidence;
};

template <class Row>
whom_status append_row(Output& output, const whom_offsets* offsets, Row row) {
  const std::size_t count = std::size(row.offsets);
  const whom_status status = offsets != nullptr ? whom_offsets_from_bytes(offsets, row.offsets, count) : WHOM_OK;
  if (status == WHOM_OK) output.append_bytes(&row, sizeof row);
  return status;
}

whom_status append_phrase(Output& output, const whom_offsets* offsets, const whom_span& span) {
  return append_row(output, offsets, PhraseRow{{span.start, span.end, span.head_start, span.head_end}});
}

}  // namespace

extern "C" {

WHOM_API void* host_output_new() { return new (std::nothrow) Output; }
WHOM_API void host_output_free(void* output) { delete static_cast<Output*>(output); }

/// A whom_sink.
WHOM_API void host_output_append(void* output, const char* chunk, std::size_t size) {
  static_cast<Output*>(output)->append_bytes(chunk, size);
}

/// Empties the output. The bytes are valid until the next call.
WHOM_API whom_status host_output_take(void* handle, whom_text* bytes) {
  Output& output = *static_cast<Output*>(handle);
  output.taken.swap(output.bytes);
  output.bytes.clear();
  *bytes = {output.taken.data(), output.taken.size()};
  return output.failed ? out_of_memory : WHOM_OK;
}

/// Appends every link that is ready. `offsets` may be null.
WHOM_API whom_status host_read_links(whom_resolver* resolver, const whom_offsets* offsets, void* link_output,
                                     void* phrase_output) {
  Output& links = *static_cast<Output*>(link_output);
  Output& phrases = *static_cast<Output*>(phrase_output);
  for (const whom_link* link = nullptr;;) {
    if (const whom_status status = whom_next(resolver, &link); status != WHOM_OK || link == nullptr) return status;
    const std::size_t first = phrases.bytes.size() / sizeof(PhraseRow);
    for (std::size_t index = 0; index < link->count; ++index) {
      if (const whom_status status = append_phrase(phrases, offsets, link->antecedents[index])) return status;
    }
    const LinkRow row{
        {link->pronoun.start, link->pronoun.end}, first, first + link->count, link->entity, link->confidence};
    if (const whom_status status = append_row(links, offsets, row)) return status;
  }
}

/// Gives each row of `link_output` its final entity id. `merge_output` has the document's merges.
WHOM_API whom_status host_apply_merges(void* link_output, void* merge_output) try {
  const Output& merge_bytes = *static_cast<Output*>(merge_output);
  if (merge_bytes.failed) return out_of_memory;
  std::vector<whom_merge> merges(merge_bytes.bytes.size() / sizeof(whom_merge));
  if (merges.empty()) return WHOM_OK;
  std::memcpy(merges.data(), merge_bytes.bytes.data(), merge_bytes.bytes.size());
  std::uint32_t max_id = 0;
  for (const whom_merge& merge : merges) max_id = std::max({max_id, merge.merged_entity, merge.entity});
  std::vector<std::uint32_t> final_ids(std::size_t{max_id} + 1);
  if (const whom_status status =
          whom_compute_final_ids(merges.data(), merges.size(), final_ids.data(), final_ids.size()))
    return status;
  std::string& rows = static_cast<Output*>(link_output)->bytes;
  for (std::size_t offset = 0; offset < rows.size(); offset += sizeof(LinkRow)) {
    LinkRow row;
    std::memcpy(&row, &rows[offset], sizeof row);
    if (row.entity <= max_id) row.entity = final_ids[static_cast<std::size_t>(row.entity)];
    std::memcpy(&rows[offset], &row, sizeof row);
  }
  return WHOM_OK;
} catch (const std::exception&) {
  return out_of_memory;
}

WHOM_API whom_status host_read_mentions(const whom_entities* entities, std::size_t rank, const whom_offsets* offsets,
                                        void* output) {
  whom_span span;
  for (std::size_t index = 0; whom_entity_mention(entities, rank, index, &span) == WHOM_OK; ++index) {
    if (const whom_status status = append_phrase(*static_cast<Output*>(output), offsets, span)) return status;
  }
  return WHOM_OK;
}

/// Appends each rewritten chunk and then the byte 0xFF, which UTF-8 never has.
WHOM_API whom_status host_rewrite_chunks(whom_resolver* resolver, const char* text, std::size_t size, whom_chunk* spans,
                                         std::size_t count, float threshold, whom_sink sink, void* context) try {
  std::vector<Output> chunks(count);
  const whom_chunk_sink append_to_chunk = [](void* outputs, std::size_t chunk, const char* part,
                                             std::size_t part_size) {
    static_cast<Output*>(outputs)[chunk].append_bytes(part, part_size);
  };
  if (const whom_status status =
          whom_rewrite_chunks(resolver, text, size, spans, count, threshold, append_to_chunk, chunks.data()))
    return status;
  for (const Output& chunk : chunks) {
    if (chunk.failed) return out_of_memory;
    sink(context, chunk.bytes.data(), chunk.bytes.size());
    sink(context, "\xFF", 1);
  }
  return WHOM_OK;
} catch (const std::exception&) {
  return out_of_memory;
}

/// Appends the prose of a Markdown or HTML text, and maps `span_count` pairs of start and end offsets to it in place.
WHOM_API whom_status host_write_page_text(const char* text, std::size_t size, std::int32_t markup, std::uint64_t* spans,
                                          std::size_t span_count, void* output) try {
  const cli::PageText page({text, size}, static_cast<whom::Markup>(markup));
  for (std::size_t index = 0; index < 2 * span_count; index += 2) {
    spans[index] = page.map_start(spans[index]);
    spans[index + 1] = page.map_end(spans[index + 1]);
  }
  static_cast<Output*>(output)->append_bytes(page.get_text().data(), page.get_text().size());
  return WHOM_OK;
} catch (const std::exception&) {
  return out_of_memory;
}

/// A whom_threads's `run`. No thread outlives the call, so the process may fork between calls.
WHOM_API void host_run_tasks(void* /*context*/, std::size_t tasks, whom_task task, void* job) {
  std::atomic<std::size_t> next{0};
  const auto run_worker = [&] {
    for (std::size_t index = next++; index < tasks; index = next++) task(job, index);
  };
  std::vector<std::thread> others;
  try {
    while (others.size() + 1 < tasks) others.emplace_back(run_worker);
  } catch (const std::exception&) {
    // The threads that did start do the same work.
  }
  run_worker();
  for (std::thread& thread : others) thread.join();
}

}  // extern "C"
