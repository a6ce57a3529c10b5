// Turns the scores of one pronoun's candidates into probabilities and a choice.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/slice.hpp"
#include "whom/coref/link.hpp"
#include "whom/models/calibration.hpp"
#include "whom/nn/feature_network.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::feature {

using models::convert_to_float;
using models::probability_scale;
using resolve::Vote;
using resolve::Votes;

/// The score of a candidate that cannot be the answer.
inline constexpr std::int32_t excluded_score = INT32_MIN;

struct ScoredCandidate {
  std::int32_t score = 0;
  std::uint16_t probability = 0;  ///< Its probability, and that of the other candidates with its referent.
  std::uint8_t target = 0;        ///< A phrase or an entity.
  std::uint8_t referent = 0;      ///< Candidates with the same number name the same thing.
  std::uint8_t output = 0;        ///< The network's output that scored it.
  std::uint8_t competitors = 0;   ///< See `pack_competitor_counts`.
};

/// The first candidate is that the pronoun has no antecedent, and the second that it has one which is not listed.
class Candidates {
 public:
  static constexpr std::size_t none = 0;
  static constexpr std::size_t unlisted_index = 1;
  static constexpr std::size_t first_phrase = 2;
  static constexpr std::size_t capacity = 18;

  void clear() { size_ = 0; }
  void add_candidate(const ScoredCandidate& candidate) { items_[size_++] = candidate; }
  Slice<ScoredCandidate> get_all() { return {items_, size_}; }
  Slice<const ScoredCandidate> get_all() const { return {items_, size_}; }
  std::size_t get_chosen() const { return chosen_; }
  void set_chosen(std::size_t candidate) { chosen_ = candidate; }

  void choose_best() {
    std::int32_t top = items_[none].score;
    for (const ScoredCandidate& candidate : get_all())
      top = detail::select_value(candidate.score > top, candidate.score, top);
    std::uint32_t odds[capacity] = {};
    std::uint32_t total = 0;
    for (std::size_t index = 0; index < size_; ++index)
      total += odds[index] = nn::compute_negative_exp(std::int64_t{top} - items_[index].score);
    const std::uint32_t scale = (probability_scale << 22U) / total;
    const auto get_probability = [&](std::size_t index) {
      return static_cast<std::uint16_t>(odds[index] * scale >> 22U);
    };
    items_[none].probability = get_probability(none);
    items_[unlisted_index].probability = get_probability(unlisted_index);
    std::size_t chosen = none;
    std::size_t holder = first_phrase;
    for (std::size_t index = first_phrase; index < size_; ++index) {
      items_[index].probability = get_probability(index);
      holder = all_of(index != holder, items_[index].referent == items_[holder].referent)
                   ? pool_probabilities(holder, index)
                   : index;
      chosen = select_if_below<unsigned>(items_[chosen].probability, items_[holder].probability, holder, chosen);
    }
    chosen_ = chosen;
  }

  /// Drops every phrase, for a word that grammar alone shows to have no antecedent.
  void choose_none() {
    size_ = first_phrase;
    items_[unlisted_index].score = excluded_score;
    choose_best();
  }

  /// Drops all but the first phrase, where grammar alone shows it to be the answer.
  void choose_nearest() {
    size_ = first_phrase + 1;
    items_[none].score = items_[unlisted_index].score = excluded_score;
    choose_best();
  }

  /// The candidate at `rank` by descending probability, or `capacity`. `unlisted_index` has no rank.
  std::size_t find_by_rank(std::size_t rank) const {
    for (std::size_t index = 0; index < size_; ++index) {
      std::size_t better = 0;
      for (std::size_t other = 0; other < size_; ++other) {
        const bool lookahead = items_[other].probability > items_[index].probability ||
                               (items_[other].probability == items_[index].probability && other < index);
        better += other != unlisted_index && lookahead ? 1 : 0;
      }
      if (index != unlisted_index && better == rank) return index;
    }
    return capacity;
  }

 private:
  /// Candidates for one referent are adjacent. The most probable gets their total probability.
  std::size_t pool_probabilities(std::size_t earlier, std::size_t later) {
    const auto pooled = static_cast<std::uint16_t>(items_[earlier].probability + items_[later].probability);
    const std::size_t holder = items_[later].score > items_[earlier].score ? later : earlier;
    items_[earlier].probability = items_[later].probability = 0;
    items_[holder].probability = pooled;
    return holder;
  }

  ScoredCandidate items_[capacity];
  std::size_t size_ = 0;
  std::size_t chosen_ = none;
};

}  // namespace detail::feature
WHOM_END_NAMESPACE
