// Copies a text with its references replaced, whole or as a stream.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

#include "whom/resolve/resolver.hpp"
#include "whom/rewrite/editor.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// Writes the document's bytes up to each replacement, and then the replacement.
class Splicer {
 public:
  void reset() { written_ = 0; }

  template <class Sink>
  void splice_replacement(const Replacement& replacement, const Excerpt& document, Sink& sink) {
    copy_until(replacement.start, document, sink);
    sink(replacement.text);
    written_ = replacement.end;
  }

  template <class Sink>
  void copy_until(std::uint64_t offset, const Excerpt& document, Sink& sink) {
    if (offset <= written_) return;
    sink(document.between(written_, offset));
    written_ = offset;
  }

 private:
  std::uint64_t written_ = 0;
};

/// Out of line, so that other rewriting does not need the editor's stack space.
template <class Sink>
WHOM_OUT_OF_LINE void splice_edits(Engine& engine, const Excerpt& document, RewriteOptions options, Splicer& splicer,
                                   Sink& sink) {
  Editor editor(options);
  editor.read_edits(engine, document,
                    [&](const Edit& edit) { splicer.splice_replacement(edit.replacement, document, sink); });
}

}  // namespace detail::rewrite

/// Calls `sink(std::string_view)` with each part of the rewritten text. A part is valid only during that call.
/// Any document that the engine was reading is abandoned.
template <class Sink>
Status rewrite(Engine& engine, std::string_view text, Sink&& sink, RewriteOptions options = {}) {
  if (!options.valid()) return Status::invalid_argument;
  const Status status = engine.resolve(text).status();
  if (status != Status::ok) return status;
  detail::rewrite::Splicer splicer;
  if (Editor::gives_full_names(engine, options)) {
    detail::rewrite::splice_edits(engine, {text}, options, splicer, sink);
  } else {
    Replacer replacer(options);
    Replacement replacement;
    while (const Link* link = engine.next()) {
      if (replacer.replace(engine, *link, {text}, replacement)) splicer.splice_replacement(replacement, {text}, sink);
    }
  }
  splicer.copy_until(text.size(), {text}, sink);
  return Status::ok;
}

/// Writes the rewritten text to `buffer`, which must not overlap `text`, with no terminator. `size` becomes its whole
/// length, so after `short_buffer` it is the required capacity. The buffer then holds the start of the result.
inline Status rewrite_to_buffer(Engine& engine, std::string_view text, Slice<char> buffer, std::size_t& size,
                                RewriteOptions options = {}) {
  std::size_t length = 0;
  const auto append_part = [&](std::string_view part) {
    const std::size_t capacity = length < buffer.size() ? buffer.size() - length : 0;
    if (capacity > 0) std::memcpy(buffer.data() + length, part.data(), part.size() < capacity ? part.size() : capacity);
    length += part.size();
  };
  const Status status = rewrite(engine, text, append_part, options);
  if (status != Status::ok) return status;
  size = length;
  return length <= buffer.size() ? Status::ok : Status::short_buffer;
}

/// Rewrites a text of any length that arrives in chunks, with the same result as `rewrite`.
class Rewriter {
 public:
  /// The capacity for the text that may contain an antecedent, and for the sentence being read.
  static constexpr std::size_t history_bytes = 2 * max_reach;

  /// Borrows the engine, which it resets and needs to itself, and the history.
  Rewriter(Engine& engine, Slice<char> history, RewriteOptions options = {})
      : engine_(&engine), history_(history), options_(options), editor_(options) {
    engine.reset();
  }
  Rewriter(const Rewriter&) = delete;
  Rewriter& operator=(const Rewriter&) = delete;

  /// Abandons the document.
  void reset() {
    engine_->reset();
    editor_.reset();
    splicer_.reset();
    origin_ = size_ = 0;
  }

  /// Takes more text, split at any byte, and passes the sink all the output that is final.
  template <class Sink>
  Status feed(std::string_view chunk, Sink&& sink) {
    if (!options_.valid()) return Status::invalid_argument;
    if (history_.size() < history_bytes) return Status::short_buffer;
    while (!chunk.empty()) {
      if (size_ == history_.size() && !discard_old_history()) return Status::invalid_argument;
      const std::size_t count = chunk.size() < history_.size() - size_ ? chunk.size() : history_.size() - size_;
      const Status status = engine_->feed({chunk.data(), count});
      if (status != Status::ok) return status;
      std::memcpy(history_.data() + size_, chunk.data(), count);
      size_ += count;
      chunk.remove_prefix(count);
      splice_edits(sink);
      splicer_.copy_until(editor_.get_settled_offset(*engine_), get_excerpt(), sink);
    }
    return Status::ok;
  }

  /// Passes the sink the remaining output. The next chunk starts a new document.
  template <class Sink>
  void finish(Sink&& sink) {
    engine_->finish();
    splice_edits(sink);
    splicer_.copy_until(get_excerpt().end(), get_excerpt(), sink);
    reset();
  }

 private:
  static_assert(Excerpt::reach + detail::syntax::SentenceBuffer::max_sentence_bytes +
                    4 * detail::syntax::SentenceBuffer::max_gap <
                history_bytes);

  Excerpt get_excerpt() const { return {{history_.data(), size_}, origin_}; }

  template <class Sink>
  void splice_edits(Sink& sink) {
    editor_.read_edits(*engine_, get_excerpt(),
                       [&](const Edit& edit) { splicer_.splice_replacement(edit.replacement, get_excerpt(), sink); });
  }

  /// False only if the caller has used the engine for something else since the document began.
  bool discard_old_history() {
    const std::uint64_t settled = engine_->settled();
    if (settled <= origin_ + Excerpt::reach || settled > get_excerpt().end()) return false;
    const auto dropped = static_cast<std::size_t>(settled - Excerpt::reach - origin_);
    size_ -= dropped;
    origin_ += dropped;
    std::memmove(history_.data(), history_.data() + dropped, size_);
    return true;
  }

  Engine* engine_;
  Slice<char> history_;
  RewriteOptions options_;
  Editor editor_;
  detail::rewrite::Splicer splicer_;
  std::uint64_t origin_ = 0;
  std::size_t size_ = 0;
};

WHOM_END_NAMESPACE
