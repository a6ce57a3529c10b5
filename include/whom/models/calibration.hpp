// The numbers that are fitted to a model's answers after training. Its file holds each as 16 bits, in this order.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/bytes.hpp"
#include "whom/nn/feature.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::models {

/// Fixed-point scale of probabilities: this value represents 1.0.
inline constexpr std::uint32_t probability_scale = 1000;
constexpr float convert_to_float(std::uint32_t probability) {
  return static_cast<float>(probability) / probability_scale;
}

/// A link's uncertainty is quantised to this many steps.
inline constexpr std::uint32_t uncertainty_steps = 20;

/// Corrections to the scores: a pronoun chain is no more certain than its weakest link, and loses confidence with the
/// distance to its noun phrase, more so if that is not a name. The losses bring confidence close to precision on
/// held-out text.
struct Calibration {
  static constexpr std::size_t bytes = 8;
  static Calibration read_record(const unsigned char* cursor) {
    return {load_u16(cursor), load_u16(cursor + 2), load_u16(cursor + 4), load_u16(cursor + 6)};
  }

  std::uint16_t loss_per_uncertainty = 0;
  std::uint16_t loss_per_distance = 0;  ///< For each step of `to_log_bucket` in sentences.
  std::uint16_t loss_without_name = 0;
  std::uint16_t max_sentence_distance = 0;  ///< The loss is constant beyond this distance.

  std::uint32_t compute_distance_loss(std::uint32_t sentences, bool named) const {
    if (sentences == 0) return 0;
    return loss_per_distance * nn::to_log_bucket(nn::clamp_count(sentences + 1, max_sentence_distance)) +
           (named ? 0U : loss_without_name);
  }
  /// The fraction of its probability that a link keeps, `sentences` sentences after its entity's noun phrase.
  std::uint32_t compute_confidence_factor(std::uint32_t uncertainty, std::uint32_t sentences, bool named) const {
    return (probability_scale - loss_per_uncertainty * uncertainty) *
           (probability_scale - compute_distance_loss(sentences, named)) / probability_scale;
  }
  bool is_valid() const {
    return loss_per_uncertainty * uncertainty_steps <= probability_scale &&
           compute_distance_loss(UINT16_MAX, false) <= probability_scale;
  }
};

/// The minimum confidence at which a pronoun is rewritten.
struct Thresholds {
  static constexpr std::size_t bytes = 6;
  static Thresholds read_record(const unsigned char* cursor) {
    return {load_u16(cursor), load_u16(cursor + 2), load_u16(cursor + 4)};
  }

  std::uint16_t he_she = probability_scale;
  std::uint16_t it = probability_scale;
  std::uint16_t they = probability_scale;

  constexpr bool is_valid() const {
    return he_she <= probability_scale && it <= probability_scale && they <= probability_scale;
  }
};

}  // namespace detail::models
WHOM_END_NAMESPACE
