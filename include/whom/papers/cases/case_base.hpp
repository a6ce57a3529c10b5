// Cardie's case base: a COBWEB tree of clauses, with each one's antecedent in its leaf.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/tree.hpp"
#include "whom/papers/cases/published.hpp"
#include "whom/papers/cases/vote.hpp"

WHOM_BEGIN_NAMESPACE

/// Storage for `Capacity` of the paper's cases.
template <std::size_t Capacity>
using FixedCaseBase = cobweb::FixedTree<detail::cases::paper_schema, Capacity>;

namespace detail::cases {

inline Status add_case(cobweb::Tree& base, const Case& taught) {
  return base.insert(taught.row(PaperAttribute::count), taught.antecedent.tag());
}

inline Case read_case(cobweb::Concept leaf) {
  Case found;
  for (std::size_t attribute = 0; attribute < PaperAttribute::count; ++attribute) {
    found.values[attribute] = leaf.value(attribute);
  }
  found.antecedent = Options::from_tag(leaf.tag());
  return found;
}

}  // namespace detail::cases
WHOM_END_NAMESPACE
