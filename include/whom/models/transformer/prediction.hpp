// What the output heads say of one token. A target is given by its token's number less this one's.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/models/transformer/pointer.hpp"
#include "whom/syntax/antecedents.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::transformer {

// These have no initialisers, so that a buffer of them costs nothing until it is used.

struct Target {
  std::int16_t offset;
  std::uint16_t probability;
};

constexpr std::uint64_t add_offset(std::uint64_t token, std::int16_t offset) {
  return token + static_cast<std::uint64_t>(std::int64_t{offset});
}

template <std::size_t Capacity>
struct PointerResult {
  static constexpr std::size_t capacity = Capacity;

  std::uint16_t none;
  std::uint16_t outside;  ///< It is before the window.
  std::uint16_t split;    ///< Several things that were mentioned apart.
  std::uint8_t count;
  Target targets[Capacity];  ///< The most probable first.

  Slice<const Target> get_targets() const { return {targets, count}; }
};

struct LongRangeKey {
  std::int16_t vector[models::max_pointer_width];
  std::int16_t prior;
  std::uint32_t word_hash;
};

struct LongRangeQuery {
  std::int16_t vector[models::max_pointer_width];
  std::int16_t by_distance[models::max_distance_bounds + 1];
  std::int16_t same_word;
  std::int16_t none;
  std::uint32_t word_hash;
};

/// The part that is cleared for every token.
struct PredictionSummary {
  std::uint16_t mention;  ///< This and the next two are probabilities.
  std::uint16_t ace;
  std::uint16_t name;
  std::uint8_t entity_type;
  std::uint8_t ace_type;  ///< The most probable of the first three entity types.
  std::uint8_t conjunct_count;
  std::int16_t span_start;
  std::int16_t span_end;
  std::int16_t window_start;
  bool has_key;
  bool has_query;  ///< `pointer` and `query` are set.
};

struct TokenPrediction : PredictionSummary {
  PointerResult<14> pointer;  ///< To its antecedent or, from a quotation mark, its speaker.
  std::int16_t conjuncts[max_conjuncts];
  LongRangeKey key;
  LongRangeQuery query;
};

}  // namespace detail::transformer
WHOM_END_NAMESPACE
