// Which pronouns rewriting replaces.
#pragma once

#include <cstdint>

#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE

/// Replace every pronoun, or make each sentence or paragraph stand alone.
/// The numbers are part of the C ABI.
enum class RewriteScope : std::uint8_t { all, sentence, paragraph };

namespace detail {
inline constexpr const char* scope_names[] = {"all", "sentence", "paragraph"};
}  // namespace detail

struct RewriteOptions {
  /// Selects the model's own thresholds, one for each kind of pronoun.
  static constexpr float measured = -1;

  /// From 0 to 1. A pronoun is replaced if its link, and each earlier one of its chain, has this confidence.
  float threshold = measured;
  RewriteScope scope = RewriteScope::all;

  constexpr bool valid() const {
    return ((threshold >= 0 && threshold <= 1) || threshold == measured) && scope <= RewriteScope::paragraph;
  }
};

WHOM_END_NAMESPACE
