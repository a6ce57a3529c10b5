// A pronoun often reaches its noun phrase only through earlier pronouns, so its link is as weak as the weakest of
// theirs.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/link.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::rewrite {

/// Identifies an answer. `phrases` must not be empty.
inline std::uint64_t compute_key(const Antecedents& phrases) {
  return phrases[phrases.size() - 1].head_end() * (max_conjuncts + 1) + phrases.size();
}

class PronounChains {
 public:
  /// Takes a link that has an antecedent, and returns the minimum confidence of the links to that phrase from
  /// `start_offset` on. It joins a chain, or starts one if `may_start`. A taught link is certain, and restarts the
  /// chain.
  float add_link(const Link& link, std::uint64_t start_offset, bool may_start) {
    const std::uint64_t key = compute_key(link.antecedents);
    std::size_t slot = 0;
    while (slot + 1 < capacity && chains_[slot].key != key) ++slot;
    const bool continues =
        chains_[slot].key == key && chains_[slot].latest >= start_offset && link.source != Source::taught;
    if (!continues && !may_start) return link.confidence;
    const float weakest = continues && chains_[slot].chain_confidence < link.confidence ? chains_[slot].chain_confidence
                                                                                        : link.confidence;
    for (; slot > 0; --slot) chains_[slot] = chains_[slot - 1];
    chains_[0] = {key, link.pronoun.start, weakest};
    return weakest;
  }

 private:
  struct Chain {
    std::uint64_t key = 0;
    std::uint64_t latest = 0;
    float chain_confidence = 0;
  };
  static constexpr std::size_t capacity = 12;

  Chain chains_[capacity];  // The latest first.
};

}  // namespace detail::rewrite
WHOM_END_NAMESPACE
