// One node of a tree, as callers see it.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/counts.hpp"
#include "whom/cobweb/row.hpp"
#include "whom/cobweb/store.hpp"
#include "whom/core/config.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb {

/// The most frequent value of an attribute among a concept's cases; the lowest one if several tie.
struct Prediction {
  Value value = missing;
  std::uint32_t count = 0;  ///< Cases with that value.
  std::uint32_t known = 0;  ///< Cases with any value for the attribute.

  float probability() const { return known != 0 ? static_cast<float>(count) / static_cast<float>(known) : 0.0F; }
};

/// A set of similar cases. A leaf holds one row, which may have come several times.
///
/// This is a handle into the tree or view that it came from. A leaf's stays valid until that leaf is removed or
/// forgotten, or the tree is cleared or assigned to; any other until the tree next changes. A null concept is false,
/// and has no cases and no relatives.
class Concept {
 public:
  Concept() = default;
  Concept(const detail::Store* store, detail::Node node) : store_(store), node_(node) {}

  explicit operator bool() const { return node_ != detail::no_node; }
  bool operator==(const Concept& other) const { return node_ == other.node_ && (!*this || store_ == other.store_); }
  bool operator!=(const Concept& other) const { return !(*this == other); }

  /// Unique in its tree while the handle is valid; 0 for a null concept. Saving and copying renumber.
  std::uint32_t id() const { return node_; }
  /// Whether it holds one row. False for a null concept.
  bool is_leaf() const { return *this && store_->is_leaf(node_); }
  /// How many cases it covers, repeats included.
  std::uint32_t cases() const { return *this ? store_->get_case_count(node_) : 0; }
  /// How many leaves are at or below it.
  std::uint32_t leaves() const { return *this ? store_->get_leaf_count(node_) : 0; }

  Concept parent() const { return *this ? Concept(store_, store_->get_parent(node_)) : Concept(); }
  Concept first_child() const {
    return *this && !is_leaf() ? Concept(store_, store_->get_first_child(node_)) : Concept();
  }
  Concept next_sibling() const { return *this ? Concept(store_, store_->get_next_sibling(node_)) : Concept(); }
  /// The next concept of the whole tree, parents before their children.
  Concept next() const { return *this ? Concept(store_, store_->get_preorder_next(node_)) : Concept(); }
  /// The next leaf in that order.
  Concept next_leaf() const {
    Concept found = next();
    while (found && !found.is_leaf()) found = found.next();
    return found;
  }

  /// How many steps it is below the root.
  std::uint32_t depth() const {
    std::uint32_t edge_count = 0;
    for (Concept ancestor = parent(); ancestor; ancestor = ancestor.parent()) ++edge_count;
    return edge_count;
  }

  /// The number that came with a leaf's first case. Saving and copying keep it. Other concepts give 0.
  std::uint32_t tag() const { return is_leaf() ? store_->read_field(node_, detail::LeafField::tag) : 0; }

  /// One value of a leaf's row. Other concepts give `missing`.
  Value value(std::size_t attribute) const {
    return is_leaf() && has_attribute(attribute) ? static_cast<Value>(store_->get_code(node_, attribute) - 1) : missing;
  }

  /// How many of its cases have this value.
  std::uint32_t count(std::size_t attribute, Value value) const {
    if (!has_attribute(attribute) || value >= store_->get_value_count(attribute)) return 0;
    detail::ValueHistogram histogram(*store_, attribute, value);
    histogram.add_node(*store_, node_);
    return histogram.counts[0];
  }

  Prediction predict(std::size_t attribute) const {
    Prediction best;
    if (!has_attribute(attribute)) return best;
    for (std::uint32_t first = 0; first < store_->get_value_count(attribute);
         first += detail::ValueHistogram::max_size) {
      detail::ValueHistogram histogram(*store_, attribute, first);
      histogram.add_node(*store_, node_);
      for (std::uint32_t index = 0; index < histogram.size; ++index) {
        best.known += histogram.counts[index];
        if (histogram.counts[index] <= best.count) continue;
        best.value = static_cast<Value>(first + index);
        best.count = histogram.counts[index];
      }
    }
    return best;
  }

 private:
  bool has_attribute(std::size_t attribute) const { return *this && attribute < store_->shape.attributes; }

  const detail::Store* store_ = nullptr;
  detail::Node node_ = detail::no_node;
};

}  // namespace cobweb
WHOM_END_NAMESPACE
