// What a case base gives for a clause, and the cases that describe exactly that clause.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/view.hpp"
#include "whom/papers/cases/adaptation.hpp"
#include "whom/papers/cases/clause.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

struct Retrieval {
  cobweb::Concept leaf;  ///< Null if there are no cases.
  Adaptation adaptation;

  /// Whether a case gave an answer, which may be "none".
  bool has_answer() const { return leaf && adaptation.filter != Filter::failed; }
};

inline Retrieval adapt_case(cobweb::Concept leaf, Constituents present) {
  return {leaf, leaf ? adapt_antecedent(Options::from_tag(leaf.tag()), present) : Adaptation{}};
}

/// Whether a leaf has the probe's values, and no others.
inline bool is_exact(cobweb::Concept leaf, const Case& probe) {
  std::size_t equal = 0;
  while (equal < PaperAttribute::antecedent && leaf.value(equal) == probe.values[equal]) ++equal;
  return equal == PaperAttribute::antecedent;
}

/// Whether each of the probe's values occurs in the class.
inline bool may_contain(cobweb::Concept branch, const Case& probe) {
  for (std::size_t attribute = PaperAttribute::antecedent; attribute-- > 0;) {
    if (probe.values[attribute] != cobweb::missing && branch.count(attribute, probe.values[attribute]) == 0)
      return false;
  }
  return true;
}

/// The first exact case from this concept on, in the order of `Concept::next`. Null if there is none.
inline cobweb::Concept find_exact_case(cobweb::Concept node, const Case& probe) {
  while (node && !(node.is_leaf() && is_exact(node, probe))) {
    if (!node.is_leaf() && may_contain(node, probe)) {
      node = node.first_child();
      continue;
    }
    while (node && !node.next_sibling()) node = node.parent();
    node = node.next_sibling();
  }
  return node;
}

}  // namespace detail::cases
WHOM_END_NAMESPACE
