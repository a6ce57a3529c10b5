// Descends the tree to the case that is most similar to a clause.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/view.hpp"
#include "whom/papers/cases/clause.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

/// The base-2 logarithm in units of 1/256, linear between powers of two. Integer arithmetic makes it
/// platform-independent.
constexpr std::int32_t compute_fixed_log2(std::uint32_t number) {
  constexpr unsigned fraction_bits = 8;
  unsigned whole = 0;
  while (number >> whole > 1) ++whole;
  const std::uint32_t scaled =
      whole > fraction_bits ? number >> (whole - fraction_bits) : number << (fraction_bits - whole);
  return static_cast<std::int32_t>((whole << fraction_bits) + scaled - (1U << fraction_bits));
}

/// The naive Bayes log probability that a case belongs to this class and matches the probe. An absent constituent
/// counts as a value, and counts are smoothed by adding 0.5.
inline std::int32_t compute_log_likelihood(cobweb::Concept group, const Case& probe) {
  constexpr std::uint32_t usual_values = 4;
  std::int32_t sum = compute_fixed_log2(group.cases());
  for (std::size_t attribute = 0; attribute < PaperAttribute::antecedent; ++attribute) {
    const cobweb::Value value = probe.values[attribute];
    const std::uint32_t match_count =
        value != cobweb::missing ? group.count(attribute, value) : group.cases() - group.predict(attribute).known;
    sum += compute_fixed_log2(2 * match_count + 1) - compute_fixed_log2(2 * group.cases() + usual_values);
  }
  return sum;
}

/// Category utility is unsuitable here. The classes are formed with their antecedents, and a probe, which has none,
/// costs least in a small class with a rare one.
inline cobweb::Concept find_most_similar_instance(cobweb::Concept node, const Case& probe) {
  while (node.first_child()) {
    std::int32_t best = INT32_MIN;
    for (cobweb::Concept child = node.first_child(); child; child = child.next_sibling()) {
      const std::int32_t likelihood = compute_log_likelihood(child, probe);
      if (likelihood <= best) continue;
      best = likelihood;
      node = child;
    }
  }
  return node;
}

}  // namespace detail::cases
WHOM_END_NAMESPACE
