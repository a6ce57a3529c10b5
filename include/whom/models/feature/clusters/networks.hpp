// The weights of the three networks that build clusters, and the softmax over one decision's options.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/document.hpp"
#include "whom/models/feature/clusters/mention_features.hpp"
#include "whom/models/feature/clusters/speaker_features.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::clusters {

/// The trainer implements it to record the inputs of each decision.
class DecisionObserver {
 public:
  virtual void observe_phrase(const PhraseContext& context) = 0;
  /// Each call of `observe_antecedent` until the next anaphor is one of this one's candidates.
  virtual void observe_anaphor(const coref::Document& document, std::uint32_t mention,
                               const AnaphorContext& anaphor) = 0;
  virtual void observe_antecedent(const coref::Document& document, const AntecedentPair& pair) = 0;
  virtual void observe_speakers(const coref::Document& document, const coref::PendingQuote& quote,
                                const QuoteContext& context, Slice<const SpeakerCandidate> candidates) = 0;

 protected:
  ~DecisionObserver() = default;
};

/// Every table is null for a model that was written before these networks existed. Rules then decide.
struct ClusterNetworks {
  nn::Weights mentions;
  nn::Weights antecedents;
  nn::Weights speakers;
  DecisionObserver* observer = nullptr;

  constexpr bool are_loaded() const { return mentions.table != nullptr; }
};

/// The options of one decision. The first represents no candidate.
class OptionScores {
 public:
  static constexpr std::size_t max_candidates = 12;

  void add_score(std::int32_t score) {
    max_score_ = size_ == 0 || score > max_score_ ? score : max_score_;
    scores_[size_++] = score;
  }

  /// Calls `visit(candidate_index, probability)` for each candidate that is not negligible, and returns the probability
  /// of the first option.
  template <class Visit>
  std::uint32_t visit_probabilities(Visit visit) const {
    std::uint32_t odds[max_candidates + 1] = {};
    std::uint32_t total = 0;
    for (std::size_t index = 0; index < size_; ++index)
      total += odds[index] = nn::compute_negative_exp(std::int64_t{max_score_} - scores_[index]);
    for (std::size_t index = 1; index < size_; ++index) {
      if (odds[index] * min_probability_inverse > total)
        visit(index - 1, odds[index] * coref::probability_scale / total);
    }
    return total == 0 ? coref::probability_scale : odds[0] * coref::probability_scale / total;
  }

 private:
  static constexpr std::uint32_t min_probability_inverse = 20;

  std::size_t size_ = 0;
  std::int32_t max_score_ = 0;
  std::int32_t scores_[max_candidates + 1];
};

}  // namespace detail::clusters
WHOM_END_NAMESPACE
