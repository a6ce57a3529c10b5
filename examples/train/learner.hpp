// Trains the library's network in floating point, and rounds it into a table.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "whom/core/bytes.hpp"
#include "whom/nn/feature_network.hpp"

namespace train {

/// Choices between options. An option is scored from the rows of its choice and its own. A choice has one correct
/// answer or a teacher's several, and more than one option may give each.
class Examples {
 public:
  static constexpr std::size_t max_answers = 8;

  struct Range {
    std::uint32_t begin;
    std::uint32_t end;
  };
  struct Option {
    Range rows;
    std::uint8_t output;
    std::uint8_t answers;  ///< A bit for each that it gives.

    bool gives_answer(std::size_t answer) const { return (unsigned{answers} >> answer & 1U) != 0; }
  };
  struct Choice {
    Range rows;
    Range options;
    float weight;
    std::array<float, max_answers> probabilities;  ///< The probability of each answer.
  };

  using Rows = whom::detail::nn::Rows;

  void begin_choice(const Rows& shared, float weight) { begin_choice({&shared, 1}, weight); }
  void begin_choice(whom::Slice<const Rows> shared, float weight) {
    const auto at = static_cast<std::uint32_t>(options.size());
    choices.push_back({append_rows(shared), {at, at}, weight, {1}});
  }
  void add_option(std::size_t output, bool is_correct, whom::Slice<const Rows> own = {}) {
    options.push_back({append_rows(own), static_cast<std::uint8_t>(output), static_cast<std::uint8_t>(is_correct)});
    ++choices.back().options.end;
  }
  /// If no option of the latest choice is right, this one is.
  void set_fallback_option(std::size_t option) {
    const auto first = options.begin() + choices.back().options.begin;
    if (std::none_of(first, options.end(), [](const Option& other) { return other.gives_answer(0); }))
      set_answer(0, 1U << option, 1);
  }
  /// `option_mask` has a bit for each option of the latest choice.
  void set_answer(std::size_t answer, std::uint32_t option_mask, float probability) {
    choices.back().probabilities[answer] = probability;
    for (std::size_t offset = choices.back().options.begin; option_mask != 0; ++offset, option_mask >>= 1U)
      options[offset].answers = static_cast<std::uint8_t>(options[offset].answers | (option_mask & 1U) << answer);
  }

  std::vector<std::uint16_t> rows;
  std::vector<Option> options;
  std::vector<Choice> choices;

 private:
  Range append_rows(whom::Slice<const Rows> parts) {
    const auto at = static_cast<std::uint32_t>(rows.size());
    for (const Rows& part : parts) {
      for (const std::uint32_t row : part) rows.push_back(static_cast<std::uint16_t>(row));
    }
    return {at, static_cast<std::uint32_t>(rows.size())};
  }
};

struct Schedule {
  unsigned epochs;
  float rate;
  float decay;    ///< Of a row's weights, each time that it is used.
  float dropout;  ///< The fraction of hidden units that are dropped in each step.
};

/// Stochastic gradient descent with a decaying learning rate. It uses only the generator's raw output and sums in a
/// fixed order, so that a run is reproducible.
template <class Network>
class Learner {
  static constexpr std::size_t width = Network::width;
  using Vector = std::array<float, width>;

 public:
  /// The rows that are left out keep weights of zero.
  Learner(unsigned seed, const std::vector<bool>& ablated)
      : random_(seed), ablated_(ablated), rows_(Network::row_count), outputs_(Network::output_count) {
    static_assert(Network::row_count <= UINT16_MAX);
    for (std::size_t row = 0; row < rows_.size(); ++row) fill_randomly(rows_[row], ablated[row] ? 0 : 0.04F);
    for (Vector& output : outputs_) fill_randomly(output, 0.4F);
  }

  void fit_examples(const Examples& examples, const Schedule& schedule) {
    std::vector<Examples::Choice> order = examples.choices;
    const double steps = static_cast<double>(order.size()) * schedule.epochs;
    double done = 0;
    for (unsigned epoch = 0; epoch < schedule.epochs; ++epoch) {
      for (std::size_t index = order.size(); index > 1; --index) std::swap(order[index - 1], order[random_() % index]);
      for (const Examples::Choice& choice : order)
        run_step(examples, choice, schedule, schedule.rate * static_cast<float>(1 - done++ / steps));
    }
  }

  /// Interpolates the weights towards another learner's, which must have had the same initialisation.
  void interpolate_weights(const Learner& other, float probability) {
    for (const auto& [own, others] : {std::pair{&rows_, &other.rows_}, std::pair{&outputs_, &other.outputs_}}) {
      for (std::size_t index = 0; index < own->size(); ++index) {
        for (std::size_t unit = 0; unit < width; ++unit)
          (*own)[index][unit] += probability * ((*others)[index][unit] - (*own)[index][unit]);
      }
    }
  }

  /// A unit's rows are scaled up to fill their six bits, and its outputs are scaled down to match.
  void write_table(unsigned char* table) const {
    Vector scales;
    scales.fill(max_scale);
    for (const Vector& row : rows_) {
      for (std::size_t unit = 0; unit < width; ++unit) {
        if (std::abs(row[unit]) * scales[unit] > max_weight) scales[unit] = max_weight / std::abs(row[unit]);
      }
    }
    for (const Vector& row : rows_) {
      for (std::size_t unit = 0; unit < width; ++unit) {
        table[Network::get_unit_offset(unit)] =
            static_cast<unsigned char>(long{whom::detail::nn::row_zero_point} +
                                       std::lround(row[unit] * scales[unit] * whom::detail::nn::row_unit));
      }
      table += width;
    }
    for (const Vector& output : outputs_) {
      for (std::size_t unit = 0; unit < width; ++unit) {
        const float weight = output[unit] / scales[unit];
        whom::detail::store_u16(table, static_cast<std::uint16_t>(std::lround(weight * whom::detail::nn::output_unit)));
        table += 2;
      }
    }
  }

 private:
  static constexpr float max_weight = (whom::detail::nn::row_zero_point - 1.0F) / whom::detail::nn::row_unit;
  static constexpr float max_scale = 4;
  static constexpr std::size_t max_options = 64;

  void fill_randomly(Vector& vector, float bound) {
    for (float& weight : vector) weight = bound * (static_cast<float>(random_() % 2001) / 1000 - 1);
  }

  Vector sum_rows(const Examples& examples, Examples::Range range, Vector total) const {
    for (std::uint32_t index = range.begin; index < range.end; ++index) {
      const Vector& row = rows_[examples.rows[index]];
      for (std::size_t unit = 0; unit < width; ++unit) total[unit] += row[unit];
    }
    return total;
  }

  static float compute_dot_product(const Vector& left, const Vector& is_correct) {
    std::array<float, 8> parts{};
    for (std::size_t block = 0; block < width; block += 8) {
      for (std::size_t lane = 0; lane < 8; ++lane) parts[lane] += left[block + lane] * is_correct[block + lane];
    }
    return ((parts[0] + parts[4]) + (parts[1] + parts[5])) + ((parts[2] + parts[6]) + (parts[3] + parts[7]));
  }

  void update_rows(const Examples& examples, Examples::Range range, const Vector change, float kept) {
    for (std::uint32_t index = range.begin; index < range.end; ++index) {
      if (ablated_[examples.rows[index]]) continue;
      Vector& row = rows_[examples.rows[index]];
      for (std::size_t unit = 0; unit < width; ++unit) {
        const float weight = row[unit] * kept - change[unit];
        const float capped = weight < max_weight ? weight : max_weight;
        row[unit] = capped > -max_weight ? capped : -max_weight;
      }
    }
  }

  /// Moves the total probability of the options that give each answer towards that answer's target probability.
  void run_step(const Examples& examples, const Examples::Choice& choice, const Schedule& schedule, float rate) {
    Vector dropout_mask;
    std::uint64_t bits = 0;
    for (std::size_t unit = 0; unit < width; ++unit) {
      bits = unit % 8 == 0 ? random_() : bits >> 8U;
      dropout_mask[unit] = static_cast<float>(bits & 255U) < 256 * schedule.dropout ? 0 : 1 / (1 - schedule.dropout);
    }
    const Vector shared = sum_rows(examples, choice.rows, {});
    const Examples::Option* options = &examples.options[choice.options.begin];
    const std::size_t count = choice.options.end - choice.options.begin;
    std::array<float, max_options> odds;
    float top = -1e30F;
    for (std::size_t index = 0; index < count; ++index) {
      Vector hidden = sum_rows(examples, options[index].rows, shared);
      for (std::size_t unit = 0; unit < width; ++unit)
        hidden[unit] = (hidden[unit] > 0 ? hidden[unit] : 0) * dropout_mask[unit];
      hidden_[index] = hidden;
      odds[index] = compute_dot_product(hidden, outputs_[options[index].output]);
      top = std::max(top, odds[index]);
    }
    float total = 0;
    std::array<float, Examples::max_answers> option_mask{};
    for (std::size_t index = 0; index < count; ++index) {
      odds[index] = std::exp(std::max(odds[index] - top, -30.0F));
      total += odds[index];
      for (std::size_t answer = 0; answer < option_mask.size(); ++answer)
        option_mask[answer] += options[index].gives_answer(answer) ? odds[index] : 0;
    }
    float total_probability = 0;
    for (std::size_t answer = 0; answer < option_mask.size(); ++answer)
      total_probability += option_mask[answer] > 0 ? choice.probabilities[answer] : 0;
    float gradient = 0;
    Vector shared_change{};
    for (std::size_t index = 0; index < count; ++index) {
      float error = total_probability * odds[index] / total;
      for (std::size_t answer = 0; answer < option_mask.size(); ++answer)
        error -=
            options[index].gives_answer(answer) ? choice.probabilities[answer] * odds[index] / option_mask[answer] : 0;
      gradient += std::max(error, 0.0F);
      if (std::abs(error) < 0.002F) continue;
      const float step_size = rate * choice.weight * error;
      Vector& output = outputs_[options[index].output];
      const Vector hidden = hidden_[index];
      Vector change;
      for (std::size_t unit = 0; unit < width; ++unit) {
        change[unit] = (hidden[unit] > 0 ? step_size : 0) * dropout_mask[unit] * output[unit];
        shared_change[unit] += change[unit];
      }
      for (std::size_t unit = 0; unit < width; ++unit) output[unit] -= step_size * hidden[unit];
      update_rows(examples, options[index].rows, change, 1 - rate * schedule.decay * std::abs(error));
    }

    update_rows(examples, choice.rows, shared_change, 1 - rate * schedule.decay * gradient);
  }

  std::mt19937_64 random_;
  std::vector<bool> ablated_;
  std::vector<Vector> rows_;
  std::vector<Vector> outputs_;

  std::array<Vector, max_options> hidden_{};
};

/// Learns in rounds, and keeps the mean of the weights after all but the first two, which is steadier than the last.
template <class Network>
class AveragedLearner {
 public:
  AveragedLearner(unsigned seed, const std::vector<bool>& ablated) : latest_(seed, ablated), mean_(latest_) {}

  void fit_examples(const Examples& examples, const Schedule& schedule) {
    latest_.fit_examples(examples, schedule);
    ++rounds_;
    mean_.interpolate_weights(latest_, rounds_ <= 2 ? 1 : 1 / static_cast<float>(rounds_ - 2));
  }
  void write_table(unsigned char* table) const { mean_.write_table(table); }

 private:
  Learner<Network> latest_;
  Learner<Network> mean_;
  unsigned rounds_ = 0;
};

}  // namespace train
