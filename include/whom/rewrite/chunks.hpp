// Rewrites the caller's chunks of a document, so that each is self-contained.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/rewrite/mention_editor.hpp"

WHOM_BEGIN_NAMESPACE

/// Half-open byte offsets.
struct Chunk {
  std::uint64_t start = 0;
  std::uint64_t end = 0;
  std::uint64_t written = 0;  ///< Scratch for `rewrite_chunks`.
};

namespace detail::rewrite {

inline Status check_chunks(Slice<const Chunk> chunks, std::uint64_t size) {
  Chunk previous;
  for (const Chunk& chunk : chunks) {
    if (chunk.start > chunk.end || chunk.end > size) return Status::invalid_argument;
    if (chunk.start < previous.start || chunk.end < previous.end) return Status::out_of_order;
    previous = chunk;
  }
  return Status::ok;
}

/// Writes each chunk's bytes up to an edit, and then the edit.
template <class Sink>
class ChunkSplicer {
 public:
  ChunkSplicer(std::string_view text, Slice<Chunk> chunks, Sink& sink) : document_{text}, chunks_(chunks), sink_(sink) {
    for (Chunk& chunk : chunks) chunk.written = chunk.start;
  }

  /// Edits each chunk that contains the replaced bytes and for which `is_needed(chunk)` holds.
  template <class IsNeeded>
  void splice_edit(const Replacement& edit, IsNeeded is_needed) {
    finish_before(edit.end - 1);
    for (std::size_t index = first_; index < chunks_.size() && chunks_[index].start <= edit.start; ++index) {
      Chunk& chunk = chunks_[index];
      if (chunk.written > edit.start || !is_needed(chunk)) continue;
      sink_(index, document_.between(chunk.written, edit.start));
      sink_(index, edit.text);
      chunk.written = edit.end;
    }
  }

  void finish_before(std::uint64_t offset) {
    for (; first_ < chunks_.size() && chunks_[first_].end <= offset; ++first_)
      sink_(first_, document_.between(chunks_[first_].written, chunks_[first_].end));
  }

 private:
  Excerpt document_;
  Slice<Chunk> chunks_;
  Sink& sink_;
  std::size_t first_ = 0;  // The first unfinished chunk.
};

/// Without a tracker, only pronouns have a known entity.
template <class Sink>
void splice_pronouns(Engine& engine, const Excerpt& document, RewriteOptions options, ChunkSplicer<Sink>& splicer) {
  Replacer replacer({options.threshold});
  ScopeContext context;
  while (const Link* link = engine.next()) {
    Replacement replacement;
    if (!replacer.replace(engine, *link, document, replacement)) continue;
    const std::uint64_t scope_start = get_scope_start(options.scope, engine);
    const std::uint64_t later_name = find_cataphoric_name_end(engine, *link, document);
    std::uint64_t asked = UINT64_MAX;
    bool needed = false;
    splicer.splice_edit(replacement, [&](const Chunk& chunk) {
      if (later_name <= chunk.end) return false;
      const std::uint64_t start = chunk.start > scope_start ? chunk.start : scope_start;
      if (start != asked) needed = context.introduce_entity(*link, asked = start);
      return needed;
    });
  }
}

template <class Sink>
WHOM_OUT_OF_LINE void splice_mentions(Engine& engine, const Excerpt& document, RewriteOptions options,
                                      ChunkSplicer<Sink>& splicer) {
  MentionEditor editor(options);
  editor.read_mentions(engine, document, [&](const ResolvedMention& mention) {
    if (mention.edit.text.empty()) return mention.is_full_name;
    bool is_introduced = true;
    splicer.splice_edit(mention.edit, [&](const Chunk& chunk) {
      if (!mention.needs_name_since(chunk.start > mention.scope_start ? chunk.start : mention.scope_start))
        return false;
      is_introduced = is_introduced && mention.later_name_end > chunk.end;
      return mention.later_name_end > chunk.end;
    });
    return is_introduced;
  });
}

}  // namespace detail::rewrite

/// Resolves the whole text, and calls `sink(std::size_t chunk, std::string_view part)` with each part of each chunk.
/// With a tracker, each chunk's first mention of an entity gives its full name. Without one, a pronoun is replaced
/// where its chunk has not named its entity yet. With a scope of a sentence or a paragraph, those stand alone too.
/// Chunks may overlap or leave gaps, but neither their starts nor their ends may go backwards.
template <class Sink>
Status rewrite_chunks(Engine& engine, std::string_view text, Slice<Chunk> chunks, Sink&& sink,
                      RewriteOptions options = {}) {
  Status status = options.valid() ? detail::rewrite::check_chunks(chunks, text.size()) : Status::invalid_argument;
  if (status == Status::ok) status = engine.resolve(text).status();
  if (status != Status::ok) return status;
  detail::rewrite::ChunkSplicer splicer(text, chunks, sink);
  if (detail::rewrite::has_tracker(engine)) {
    detail::rewrite::splice_mentions(engine, {text}, options, splicer);
  } else {
    detail::rewrite::splice_pronouns(engine, {text}, options, splicer);
  }
  splicer.finish_before(text.size());
  return Status::ok;
}

/// A named entity that a chunk mentions.
struct ChunkEntity {
  std::uint32_t entity = 0;  ///< As in a link.
  EntityKind kind = EntityKind::unknown;
  std::string_view name;  ///< The fullest so far. It is valid only during the sink's call.
  Extent mention;         ///< The chunk's first mention that reaches the threshold.
  float confidence = 0;   ///< Of that mention.
};

/// Resolves the whole text, and calls `sink(std::size_t chunk, const ChunkEntity&)` once with each named entity of each
/// chunk, and again if the chunk later gives it a fuller name. It needs a tracker. The chunks and the `threshold` are
/// as for `rewrite_chunks`.
template <class Sink>
Status find_chunk_entities(Engine& engine, std::string_view text, Slice<const Chunk> chunks, Sink&& sink,
                           float threshold = RewriteOptions::measured) {
  using detail::rewrite::ResolvedMention;
  const RewriteOptions options = {threshold};
  const bool is_valid = options.valid() && detail::rewrite::has_tracker(engine);
  Status status = is_valid ? detail::rewrite::check_chunks(chunks, text.size()) : Status::invalid_argument;
  if (status == Status::ok) status = engine.resolve(text).status();
  if (status != Status::ok) return status;
  detail::rewrite::MentionEditor editor(options);
  std::size_t first = 0;
  editor.read_mentions(engine, {text}, [&](const ResolvedMention& mention) {
    if (mention.name.empty()) return false;
    const std::uint64_t offset = mention.extent.head_start();
    while (first < chunks.size() && chunks[first].end <= offset) ++first;
    for (std::size_t index = first; index < chunks.size() && chunks[index].start <= offset; ++index) {
      if (mention.is_introduced_since(chunks[index].start)) continue;
      sink(index, ChunkEntity{mention.entity, mention.kind, mention.name, mention.extent, mention.edit.confidence});
    }
    return true;
  });
  return Status::ok;
}

WHOM_END_NAMESPACE
