// The interface between the linker and stored corrections. A program with no memory links no implementation.
#pragma once

#include <cstdint>

#include "whom/coref/mention.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

struct Document;

class CorrectionStage {
 public:
  /// Called once the sentence's mentions and quotations are detected. It may set the speakers of those quotations.
  void begin_sentence(Document& document) const {
    if (steps_ != nullptr) steps_->begin_sentence(*this, document);
  }
  /// The cluster that a correction gives this mention, or none if no correction applies.
  ClusterRef apply_corrections(Document& document, std::uint32_t mention) const {
    return steps_ != nullptr ? steps_->apply_corrections(*this, document, mention) : ClusterRef{};
  }
  /// Called once the mention has its cluster.
  void record_mention(Document& document, std::uint32_t mention) const {
    if (steps_ != nullptr) steps_->record_mention(*this, document, mention);
  }

 protected:
  struct Steps {
    void (*begin_sentence)(const CorrectionStage&, Document&);
    ClusterRef (*apply_corrections)(const CorrectionStage&, Document&, std::uint32_t);
    void (*record_mention)(const CorrectionStage&, Document&, std::uint32_t);
  };

  void set_steps(const Steps* steps) { steps_ = steps; }

 private:
  const Steps* steps_ = nullptr;
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
