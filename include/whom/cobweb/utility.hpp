// Category utility: ranks a branch's children for a row, and chooses among COBWEB's four operators.
#pragma once

#include <cstdint>

#include "whom/cobweb/counts.hpp"
#include "whom/cobweb/probe.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb::detail {

/// A node's statistics after adding the row.
struct UpdatedStatistics {
  std::uint64_t squares;
  Mass mass;
  std::uint32_t seen;
};

WHOM_HOT_INLINE UpdatedStatistics compute_updated_statistics(const Store& store, const Probe& probe, Node node,
                                                             std::uint32_t dot) {
  const std::uint64_t squares = store.get_squares(node) + 2 * std::uint64_t{dot} + probe.size();
  const std::uint32_t seen = probe.count_seen_with(store, node);
  return {squares, compute_mass(squares, store.get_case_count(node) + 1, seen), seen};
}

/// A child, and the `Mass` that it would gain from the row.
struct CandidateChild {
  Mass gain = -(Mass{1} << 62);
  Node node = no_node;
  std::uint32_t cases = 0;
  std::uint32_t dot = 0;

  /// Rounding can separate equal gains by one unit. Ties go to more cases, and then to the earlier child.
  WHOM_HOT_INLINE bool outranks(const CandidateChild& earlier) const {
    return gain - earlier.gain > (cases > earlier.cases ? -2 : 1);
  }
};

WHOM_HOT_INLINE CandidateChild make_candidate(const Store& store, const Probe& probe, Node node, std::uint32_t dot) {
  return {compute_updated_statistics(store, probe, node, dot).mass - store.get_mass(node), node,
          store.get_case_count(node), dot};
}

/// Visits each child of a branch as a candidate. The children's dot products sum to the branch's, so the last is not
/// computed.
template <class Visit>
WHOM_HOT_INLINE void for_each_candidate(const Store& store, const Probe& probe, Node branch, std::uint32_t dot,
                                        Visit visit) {
  for (Node child = store.get_first_child(branch); child != no_node; child = store.get_next_sibling(child)) {
    store.prefetch_below(child);
    const std::uint32_t child_dot = store.get_next_sibling(child) != no_node ? probe.dot_node(store, child) : dot;
    dot -= child_dot;
    visit(make_candidate(store, probe, child, child_dot));
  }
}

WHOM_HOT_INLINE CandidateChild find_best_child(const Store& store, const Probe& probe, Node branch, std::uint32_t dot) {
  CandidateChild best;
  for_each_candidate(store, probe, branch, dot, [&best](const CandidateChild& candidate) {
    if (candidate.outranks(best)) best = candidate;
  });
  return best;
}

/// The two best children of a node, and sums over all of them. A leaf has none.
struct ChildStatistics {
  CandidateChild best;
  CandidateChild second;
  Mass mass = 0;
  std::uint32_t children = 0;
  std::uint32_t dot = 0;
};

/// Fills `found` in place, since temporaries would double the stack that an insert takes.
WHOM_HOT_INLINE void collect_child_statistics(const Store& store, const Probe& probe, Node node, std::uint32_t dot,
                                              ChildStatistics& found) {
  found.best = {};
  found.second = {};
  found.mass = 0;
  found.children = 0;
  found.dot = dot;
  if (store.is_leaf(node)) return;
  for_each_candidate(store, probe, node, dot, [&](const CandidateChild& candidate) {
    if (candidate.outranks(found.best)) {
      found.second = found.best;
      found.best = candidate;
    } else if (candidate.outranks(found.second)) {
      found.second = candidate;
    }
    found.mass += store.get_mass(candidate.node);
    ++found.children;
  });
}

/// Category utility in fixed point.
using Utility = std::int64_t;
inline constexpr int utility_bits = mass_bits + 8;
inline constexpr Utility not_allowed = -(Utility{1} << 62);

/// The utility of a partition whose children have `mass_gain` more mass than their parent.
WHOM_HOT_INLINE Utility compute_utility(Mass mass_gain, std::uint32_t cases, std::uint32_t children) {
  const auto size = static_cast<std::uint64_t>(mass_gain < 0 ? -mass_gain : mass_gain) << (utility_bits - mass_bits);
  const auto quotient = static_cast<Utility>(divide_u64(size, std::uint64_t{cases} * children));
  return mass_gain < 0 ? -quotient : quotient;
}

enum class Operator : std::uint8_t { best, create, merge, split };

struct OperatorUtilities {
  Utility best = not_allowed;
  Utility create = not_allowed;
  Utility merge = not_allowed;
  Utility split = not_allowed;

  /// Utilities within the rounding error are tied, and ties go to the operator listed first.
  WHOM_HOT_INLINE Operator choose_operator() const {
    constexpr Utility tolerance = Utility{2} << (utility_bits - mass_bits);
    Operator chosen = Operator::best;
    Utility highest = best;
    const auto consider_operator = [&](Operator candidate, Utility utility) {
      if (utility <= highest + tolerance) return;
      chosen = candidate;
      highest = utility;
    };
    consider_operator(Operator::create, create);
    consider_operator(Operator::merge, merge);
    consider_operator(Operator::split, split);
    return chosen;
  }
};

/// The mass of the two best children and the row together.
WHOM_HOT_INLINE Mass compute_merged_mass(const Store& store, const Probe& probe, const CandidateChild& best,
                                         const CandidateChild& second) {
  const std::uint64_t squares = store.get_squares(best.node) + store.get_squares(second.node) + probe.size() +
                                2 * (dot_counts(store, best.node, second.node) + best.dot + second.dot);
  std::uint32_t seen = store.get_seen_count(best.node);
  for (std::uint32_t offset = 0; offset < store.shape.mask_size; offset += 4) {
    seen += count_bits((probe.get_mask(offset) | store.read_field(store.get_mask_offset(second.node), offset)) &
                       ~store.read_field(store.get_mask_offset(best.node), offset));
  }
  return compute_mass(squares, best.cases + second.cases + 1, seen);
}

/// Scores the operators at a branch, given its child statistics, those of its best child, and its mass with the row.
WHOM_HOT_INLINE OperatorUtilities score_operators(const Store& store, const Probe& probe, Node branch,
                                                  const ChildStatistics& statistics,
                                                  const ChildStatistics& child_statistics, Mass updated_mass) {
  const std::uint32_t cases = store.get_case_count(branch);
  const Mass mass_gain = statistics.mass - updated_mass;
  const Mass best_mass = store.get_mass(statistics.best.node);
  OperatorUtilities utilities;
  utilities.best = compute_utility(mass_gain + statistics.best.gain, cases + 1, statistics.children);
  utilities.create = compute_utility(mass_gain + (Mass{1} << mass_bits), cases + 1, statistics.children + 1);
  if (statistics.children > 2) {
    const Mass gain = compute_merged_mass(store, probe, statistics.best, statistics.second) - best_mass -
                      store.get_mass(statistics.second.node);
    utilities.merge = compute_utility(mass_gain + gain, cases + 1, statistics.children - 1);
  }
  if (child_statistics.children > 0 && statistics.children - 1 + child_statistics.children <= max_children) {
    utilities.split = compute_utility(statistics.mass - best_mass + child_statistics.mass - store.get_mass(branch),
                                      cases, statistics.children - 1 + child_statistics.children);
  }
  return utilities;
}

}  // namespace cobweb::detail
WHOM_END_NAMESPACE
