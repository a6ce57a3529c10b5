// Scores and probabilities of the pointer heads, in integers.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/distribution.hpp"
#include "whom/models/transformer_tables.hpp"
#include "whom/nn/arithmetic.hpp"
#include "whom/nn/feature_network.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

using coref::probability_scale;

/// Fixed-point scale of scores, and of the encoder's outputs.
inline constexpr std::int32_t score_scale = nn::row_unit * nn::output_unit;
inline constexpr std::int32_t output_scale = 256;
inline constexpr std::int32_t masked_score = INT32_MIN;

constexpr std::int32_t convert_to_score(std::int32_t output) { return output * (score_scale / output_scale); }

/// The part of a score that the two vectors give.
inline std::int32_t score_vectors(const models::PointerHead& head, const std::int16_t* query, const std::int16_t* key) {
  std::int32_t product = 0;
  // Blocks of a fixed size are vectorised even at -O2.
  for (std::size_t first = 0; first < head.width; first += nn::head_width) {
    for (std::size_t index = 0; index < nn::head_width; ++index) product += query[first + index] * key[first + index];
  }
  return product / (head.divisor * (output_scale * output_scale / score_scale));
}

/// Replaces scores by probabilities. At least one is not masked. `logit_scale` is in units of 1/256.
inline void apply_softmax(Slice<std::int32_t> scores, std::uint32_t logit_scale) {
  std::int32_t max_score = masked_score;
  for (const std::int32_t score : scores) max_score = nn::max_i32(max_score, score);
  std::uint64_t total = 0;
  for (std::int32_t& score : scores) {
    const std::uint32_t odds =
        score == masked_score ? 0 : nn::compute_negative_exp((std::int64_t{max_score} - score) * logit_scale / 256);
    score = static_cast<std::int32_t>(odds);
    total += odds;
  }
  for (std::int32_t& score : scores) {
    const std::uint64_t scaled = static_cast<std::uint64_t>(score) * probability_scale;
    score = scaled <= total ? 0 : static_cast<std::int32_t>(scaled / total);  // Most scores skip the division.
  }
}

inline std::uint16_t apply_sigmoid(std::int16_t output) {
  std::int32_t scores[] = {convert_to_score(output), 0};
  apply_softmax(scores, 256);
  return static_cast<std::uint16_t>(scores[0]);
}

/// The last of equal values wins.
template <class Value>
std::size_t find_argmax(Slice<const Value> values) {
  std::size_t best = 0;
  for (std::size_t index = 1; index < values.size(); ++index) best = values[index] >= values[best] ? index : best;
  return best;
}

}  // namespace detail::transformer
WHOM_END_NAMESPACE
