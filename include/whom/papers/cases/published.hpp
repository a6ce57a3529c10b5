// Cardie's retrieval: the tree gives an instance or a class, and its antecedent goes through the filters.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/papers/cases/descent.hpp"
#include "whom/papers/cases/retrieval.hpp"

WHOM_BEGIN_NAMESPACE
namespace detail::cases {

/// The class that answers for an instance: the most specific in which most cases, and more than one, have the same
/// antecedent, or else the root. It gives the first of its cases with its most frequent antecedent.
inline cobweb::Concept find_class_case(cobweb::Concept group) {
  cobweb::Prediction most_frequent;
  for (;; group = group.parent()) {
    most_frequent = group.predict(PaperAttribute::antecedent);
    const bool agreed = most_frequent.count > 1 && 2 * most_frequent.count > most_frequent.known;
    if (agreed || !group.parent()) break;
  }
  while (group && group.value(PaperAttribute::antecedent) != most_frequent.value) group = group.next();
  return group;
}

/// An exact instance if there is one, and the most repeated of several. Otherwise a class.
inline Retrieval retrieve_as_published(const cobweb::View& base, const Clause& clause) {
  const Case& probe = clause.get_case();
  cobweb::Concept found;
  for (cobweb::Concept exact = find_exact_case(base.root(), probe); exact;
       exact = find_exact_case(exact.next(), probe)) {
    if (exact.cases() > found.cases()) found = exact;
  }
  if (!found) found = find_class_case(find_most_similar_instance(base.root(), probe));
  return adapt_case(found, clause.get_present_constituents());
}

}  // namespace detail::cases
WHOM_END_NAMESPACE
