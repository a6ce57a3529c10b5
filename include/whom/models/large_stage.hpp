// The interface between an engine and the large model. A program that attaches none links no implementation.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "whom/coref/linking_stage.hpp"
#include "whom/syntax/reader.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::models {

/// No function is pure, since that would need the C++ runtime.
class LargeStage {
 public:
  LargeStage(const LargeStage&) = delete;
  LargeStage& operator=(const LargeStage&) = delete;

  virtual void reset() {}
  /// Takes the text of a caller's token, which the reader has accepted.
  virtual void record_token(std::string_view /*token*/) {}
  /// The next sentence whose tokens have been encoded, or null until there is more input.
  virtual const syntax::Sentence* read_sentence(syntax::Reader& /*reader*/, const Vocabulary* /*vocabulary*/) {
    return nullptr;
  }
  /// The start of the first buffered sentence, or `fallback`.
  virtual std::uint64_t get_start_or(std::uint64_t fallback) const { return fallback; }
  /// The stage that links with this model. It reports to `observer`, if any, and keeps its clusters in `slots` if
  /// there are more of those than of its own.
  virtual coref::LinkingStage* attach_observer(coref::DocumentObserver* /*observer*/,
                                               Slice<coref::ClusterSlot> /*slots*/) {
    return nullptr;
  }
  /// The short phrase of the mention at this distance, which is empty unless it is a noun's. False past the oldest.
  virtual bool get_recent_phrase(std::size_t /*back*/, Extent& /*phrase*/, std::uint32_t& /*head_hash*/) const {
    return false;
  }

 protected:
  LargeStage() = default;
  ~LargeStage() = default;
};

}  // namespace detail::models
WHOM_END_NAMESPACE
