// Gives an engine the buffer that a large model needs.
#pragma once

#include <cstddef>

#include "whom/models/transformer/stage.hpp"
#include "whom/resolve/resolver.hpp"

WHOM_BEGIN_NAMESPACE

namespace detail {
struct LargeAccess {
  static Status attach_large_stage(Engine& engine, void* buffer, std::size_t size, Threads threads, nn::Encode encode) {
    if (buffer == nullptr) return Status::null_pointer;
    if (!threads.valid() || !engine.model().loaded()) return Status::invalid_argument;
    if (size < transformer::TransformerStage::compute_size(threads.count)) return Status::short_buffer;
    if (!engine.model().is_large()) return Status::ok;
    engine.attach_large_stage(transformer::TransformerStage::build_stage(buffer, engine.model(), encode, threads));
    return Status::ok;
  }
};
}  // namespace detail

/// The size of the buffer that `attach_encoder` needs, at any alignment.
constexpr std::size_t encoder_bytes(std::size_t threads = 1) {
  return detail::transformer::TransformerStage::compute_size(threads);
}

/// An engine with a large model takes no input before this. It borrows the buffer and the threads, and abandons any
/// document. With a small model it does nothing.
inline Status attach_encoder(Engine& engine, void* buffer, std::size_t size, Threads threads = {}) {
  return detail::LargeAccess::attach_large_stage(engine, buffer, size, threads, detail::nn::encoder_at(0));
}

/// A resolver for any model, with a built-in buffer for one thread. At about 5 MB, it is too large for a stack.
template <std::size_t Words, std::size_t Entities>
class SizedLargeResolver : public SizedResolver<Words, Entities> {
 public:
  explicit SizedLargeResolver(const Model& tables) : SizedResolver<Words, Entities>(tables) {
    // It can fail only without a model, and the first input reports that.
    static_cast<void>(attach_encoder(*this, buffer_, sizeof buffer_));
  }

 private:
  unsigned char buffer_[encoder_bytes()];
};

using LargeResolver = SizedLargeResolver<Workspace::default_words, Workspace::max_entities>;

WHOM_END_NAMESPACE
