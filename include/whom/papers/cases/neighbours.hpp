// The class that a tree retrieves for a probe, and the cases in it.
#pragma once

#include <cstdint>

#include "whom/cobweb/view.hpp"
#include "whom/papers/cases/case.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

/// The most specific concept on the probe's path that has `min_leaves` leaves; or the one below it, if it has more than
/// `max_leaves`. Null for an empty tree.
inline cobweb::Concept retrieve_class(const cobweb::View& tree, const Case& probe, std::uint32_t min_leaves,
                                      std::uint32_t max_leaves) {
  cobweb::Concept top = tree.root();
  if (top.leaves() > min_leaves && tree.retrieve(probe.row(tree.attributes()), top) == Status::ok) {
    while (top.leaves() < min_leaves && top.parent().leaves() <= max_leaves) top = top.parent();
  }
  return top;
}

/// `next_leaf` leads on through the rest of the concept's leaves.
inline cobweb::Concept get_first_leaf(cobweb::Concept top) { return top.is_leaf() ? top : top.next_leaf(); }

}  // namespace detail::cases
WHOM_END_NAMESPACE
