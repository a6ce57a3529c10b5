// A probability distribution over the clusters that a mention or a quotation may refer to.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/coref/mention.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::coref {

/// Fixed-point scale of probabilities and of weights: 32768 represents 1.0.
inline constexpr std::uint32_t probability_scale = 1U << 15U;

constexpr std::uint32_t multiply_probabilities(std::uint32_t one, std::uint32_t other) {
  return one * other / probability_scale;
}
constexpr float convert_to_float(std::uint32_t probability) {
  return static_cast<float>(probability) / probability_scale;
}

constexpr bool is_same_phrase(const NounPhrases& one, const NounPhrases& other) {
  return !one.empty() && !other.empty() && one.conjunct_count == other.conjunct_count &&
         one.first.head_start() == other.first.head_start();
}

/// A cluster, and the mention of it that a link would show. Either may be missing.
struct Referent {
  ClusterRef cluster;
  NounPhrases phrases = {};  // NOLINT(readability-redundant-member-init): may be omitted.

  constexpr bool exists() const { return cluster || !phrases.empty(); }
  constexpr bool is_same_as(const Referent& other) const {
    return cluster && other.cluster ? cluster == other.cluster : is_same_phrase(phrases, other.phrases);
  }
};

struct ScoredReferent {
  Referent referent;
  std::uint32_t probability = 0;
  std::uint32_t phrase_probability = 0;  ///< The part that `referent.phrases` earned, of all the cluster's mentions.
};

/// What is neither listed nor `none` belongs to referents that are unknown.
template <std::size_t Capacity>
class Distribution {
 public:
  std::uint32_t none = 0;

  /// The most probable first.
  Slice<const ScoredReferent> get_items() const { return {items_, size_}; }
  /// With a probability of 0 if there is none.
  ScoredReferent get_best() const { return size_ > 0 ? items_[0] : ScoredReferent{}; }

  void clear() { none = size_ = 0; }

  /// Mentions of one cluster pool their probabilities, and the most probable noun phrase represents it.
  WHOM_HOT_INLINE void add_referent(const Referent& referent, std::uint32_t probability) {
    if (!referent.exists() || probability == 0) return;
    if (size_ > 0) return insert_referent(referent, probability);
    items_[size_++] = {referent, probability, referent.phrases.empty() ? 0 : probability};
  }

  std::uint32_t get_probability(const Referent& referent) const {
    for (const ScoredReferent& item : get_items()) {
      if (item.referent.is_same_as(referent)) return item.probability;
    }
    return 0;
  }

  std::uint32_t sum_listed() const {
    std::uint32_t sum = 0;
    for (const ScoredReferent& item : get_items()) sum += item.probability;
    return sum;
  }

  void scale_listed(std::uint32_t factor) {
    for (ScoredReferent& item : Slice<ScoredReferent>(items_, size_)) {
      item.probability = multiply_probabilities(item.probability, factor);
      item.phrase_probability = multiply_probabilities(item.phrase_probability, factor);
    }
  }

  /// Multiplies the odds of each referent by `get_weight(referent)`, of none and of the unknown ones by the other two.
  /// No weight exceeds `probability_scale`.
  template <class GetWeight>
  void reweight_probabilities(GetWeight get_weight, std::uint32_t none_weight = probability_scale,
                              std::uint32_t unknown_weight = probability_scale) {
    std::uint32_t odds[Capacity];
    const std::uint32_t known = none + sum_listed();
    const std::uint32_t unknown = known < probability_scale ? probability_scale - known : 0;
    none = multiply_probabilities(none, none_weight);
    std::uint32_t total = none + multiply_probabilities(unknown, unknown_weight);
    const std::size_t count = size_;
    for (std::size_t index = 0; index < count; ++index)
      total += odds[index] = multiply_probabilities(items_[index].probability, get_weight(items_[index].referent));
    if (total == known + unknown) return;
    const auto normalise_odds = [total](std::uint32_t value) {
      return value == 0 || value < total ? value * probability_scale / (total + 1) : probability_scale;
    };
    size_ = 0;
    none = normalise_odds(none);
    // The list is rebuilt in place: each call writes only up to the index that it has read.
    for (std::size_t index = 0; index < count; ++index)
      add_referent(Referent(items_[index].referent), normalise_odds(odds[index]));
  }

  /// The probability of each referent that `is_excluded` becomes that of an unknown one.
  template <class IsExcluded>
  void remove_if(IsExcluded is_excluded) {
    std::uint32_t kept_count = 0;
    for (const ScoredReferent& item : get_items()) {
      if (!is_excluded(item.referent)) items_[kept_count++] = item;
    }
    size_ = kept_count;
  }

  void make_certain(const Referent& referent) {
    clear();
    add_referent(referent, probability_scale);
    none = referent.exists() ? 0 : probability_scale;
  }

 private:
  void insert_referent(const Referent& referent, std::uint32_t probability) {
    std::size_t index = 0;
    while (index < size_ && !items_[index].referent.is_same_as(referent)) ++index;
    const bool is_new = index == size_;
    if (index == Capacity && probability <= items_[--index].probability) return;
    size_ = index < size_ ? size_ : size_ + 1;
    ScoredReferent item = is_new ? ScoredReferent{referent} : items_[index];
    if (referent.cluster) item.referent.cluster = referent.cluster;
    if (is_same_phrase(referent.phrases, item.referent.phrases)) {
      item.phrase_probability += probability;
    } else if (!referent.phrases.empty() && weigh_phrase(referent.phrases, probability) >
                                                weigh_phrase(item.referent.phrases, item.phrase_probability)) {
      item.referent.phrases = referent.phrases;
      item.phrase_probability = probability;
    }
    item.probability += probability;
    for (; index > 0 && items_[index - 1].probability < item.probability; --index) items_[index] = items_[index - 1];
    items_[index] = item;
  }

  /// A name says more than a description that is not far more probable.
  static std::uint32_t weigh_phrase(const NounPhrases& phrases, std::uint32_t probability) {
    constexpr std::uint32_t name_factor = 2;
    return phrases.first.has(Extent::named) ? name_factor * probability : probability;
  }

  std::uint32_t size_ = 0;
  ScoredReferent items_[Capacity];
};

/// A model's scores for one mention or quotation.
struct AntecedentScores : Distribution<16> {
  /// An earlier cluster that it may belong to as well, so that the two are one.
  ScoredReferent distant;
  ClusterRef overruled;  ///< The model's choice, if a correction has replaced it.

  void clear() {
    Distribution::clear();
    distant = {};
    overruled = {};
  }
};

}  // namespace detail::coref
WHOM_END_NAMESPACE
