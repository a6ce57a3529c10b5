// Text with its personal pronouns replaced.
#pragma once

#include "shim/engines.hpp"
#include "shim/stopping.hpp"

namespace {

/// Runs `rewrite`, which calls a sink, and meanwhile has the resolver reject every other change.
template <class Rewrite>
whom_status run_while_busy(whom_resolver* resolver, Rewrite rewrite) {
  if (const whom_status status = check_idle(resolver)) return status;
  resolver->busy = true;
  const Status status = rewrite();
  resolver->busy = false;
  return report_stop(resolver, status);
}

/// The same for a rewriter, which abandons its own buffered text after a stop.
template <class Rewrite>
whom_status run_rewriter(whom_rewriter* rewriter, Rewrite rewrite) {
  const whom_status status = run_while_busy(rewriter->resolver, rewrite);
  if (status == WHOM_STOPPED) rewriter->stream.reset();
  return status;
}

/// Constructs the library's chunks in the storage of C's, with the same bytes.
whom::Slice<whom::Chunk> adopt_chunks(whom_chunk* chunks, size_t count) {
  static_assert(sizeof(whom_chunk) == sizeof(whom::Chunk) && offsetof(whom_chunk, end) == offsetof(whom::Chunk, end));
  for (size_t index = 0; index < count; ++index) {
    const whom_chunk given = chunks[index];
    new (chunks + index) whom::Chunk{given.start, given.end};
  }
  return {reinterpret_cast<whom::Chunk*>(chunks), count};
}

}  // namespace

whom_status whom_rewrite(whom_resolver* resolver, const char* text, size_t size, float threshold, whom_sink sink,
                         void* context) {
  if (sink == nullptr || is_missing_array(text, size)) return WHOM_NULL_POINTER;
  const StoppableSink output = {resolver, {sink, context}};
  return run_while_busy(resolver, [&] {
    return whom::rewrite(resolver->engine, {text, size}, output, {threshold, resolver->scope});
  });
}

whom_status whom_rewrite_to_buffer(whom_resolver* resolver, const char* text, size_t size, float threshold,
                                   char* buffer, size_t capacity, size_t* needed) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (needed == nullptr || is_missing_array(text, size) || is_missing_array(buffer, capacity)) return WHOM_NULL_POINTER;
  if (whom::detail::ranges_overlap(text, size, buffer, capacity)) return WHOM_INVALID_ARGUMENT;
  return report_stop(resolver, whom::rewrite_to_buffer(resolver->engine, {text, size}, {buffer, capacity}, *needed,
                                                       {threshold, resolver->scope}));
}

whom_status whom_rewrite_chunks(whom_resolver* resolver, const char* text, size_t size, whom_chunk* chunks,
                                size_t count, float threshold, whom_chunk_sink sink, void* context) {
  if (sink == nullptr || is_missing_array(text, size) || is_missing_array(chunks, count)) return WHOM_NULL_POINTER;
  const auto write_chunk = [=](size_t chunk, std::string_view part) {
    if (!part.empty() && !get_stop_flag(resolver).is_set()) sink(context, chunk, part.data(), part.size());
  };
  return run_while_busy(resolver, [&] {
    return whom::rewrite_chunks(resolver->engine, {text, size}, adopt_chunks(chunks, count), write_chunk,
                                {threshold, resolver->scope});
  });
}

whom_status whom_find_chunk_entities(whom_resolver* resolver, const char* text, size_t size, whom_chunk* chunks,
                                     size_t count, float threshold, whom_sink sink, void* context) {
  static_assert(WHOM_MAX_NAME_SIZE == whom::max_full_name_bytes);
  if (sink == nullptr || is_missing_array(text, size) || is_missing_array(chunks, count)) return WHOM_NULL_POINTER;
  const auto write_chunk = [=](size_t chunk, const whom::ChunkEntity& found) {
    whom_chunk_entity record = {chunk,
                                found.mention.start,
                                found.mention.end(),
                                found.entity,
                                found.confidence,
                                static_cast<uint32_t>(found.kind),
                                static_cast<uint32_t>(found.name.size()),
                                {}};
    for (size_t index = 0; index < found.name.size(); ++index) record.name[index] = found.name[index];
    StoppableSink{resolver, {sink, context}}({reinterpret_cast<const char*>(&record), sizeof record});
  };
  return run_while_busy(resolver, [&] {
    return whom::find_chunk_entities(resolver->engine, {text, size}, adopt_chunks(chunks, count), write_chunk,
                                     threshold);
  });
}

size_t whom_rewriter_size() { return add_handle_size<whom_rewriter>(whom::Rewriter::history_bytes); }

whom_status whom_rewriter_init(void* buffer, size_t size, whom_resolver* resolver, float threshold,
                               whom_rewriter** rewriter) {
  if (const whom_status status = check_idle(resolver)) return status;
  if (const whom_status status = check_buffer(buffer, size, whom_rewriter_size(), rewriter)) return status;
  const whom::RewriteOptions options{threshold, resolver->scope};
  if (!options.valid()) return WHOM_INVALID_ARGUMENT;
  const auto history = ArrayAllocator<whom_rewriter>(buffer).allocate_array<char>(whom::Rewriter::history_bytes);
  *rewriter = new (buffer) whom_rewriter{{resolver->engine, history, options}, resolver};
  return WHOM_OK;
}

whom_status whom_rewriter_feed(whom_rewriter* rewriter, const char* piece, size_t size, whom_sink sink, void* context) {
  if (any_null(rewriter, sink) || is_missing_array(piece, size)) return WHOM_NULL_POINTER;
  const StoppableSink output = {rewriter->resolver, {sink, context}};
  return run_rewriter(rewriter, [&] { return rewriter->stream.feed({piece, size}, output); });
}

whom_status whom_rewriter_finish(whom_rewriter* rewriter, whom_sink sink, void* context) {
  if (any_null(rewriter, sink)) return WHOM_NULL_POINTER;
  const StoppableSink output = {rewriter->resolver, {sink, context}};
  return run_rewriter(rewriter, [&] {
    rewriter->stream.finish(output);
    return Status::ok;
  });
}
