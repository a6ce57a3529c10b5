// Everything that reads a tree.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/concept.hpp"
#include "whom/cobweb/format.hpp"
#include "whom/cobweb/probe.hpp"
#include "whom/cobweb/row.hpp"
#include "whom/cobweb/row_index.hpp"
#include "whom/cobweb/utility.hpp"
#include "whom/core/bytes.hpp"
#include "whom/core/config.hpp"
#include "whom/core/slice.hpp"
#include "whom/core/status.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb {

/// Where retrieval stops. By default it reaches a leaf.
struct Generality {
  std::uint32_t min_cases = 1;          ///< It enters no concept with fewer cases.
  std::uint32_t max_depth = max_cases;  ///< It goes no more steps below the root.
};

/// A read-only tree: saved bytes used in place, or the reading side of a `Tree`. Threads may share one.
///
/// A query gives `invalid_argument` for a row of the wrong length, and `not_found` if the tree is empty.
class View {
 public:
  /// Validates saved bytes in full and uses them in place. They need no alignment, and must outlive the view.
  Status open(const unsigned char* bytes, std::size_t size) { return detail::open_saved(bytes, size, store_); }

  /// Uses saved bytes in place with no check at all. Only for bytes that `open` is known to accept, such as a table
  /// compiled into the program: it saves the time and the code of validation.
  static View trusting(const unsigned char* bytes) {
    View view;
    view.store_ = detail::Store(bytes, detail::read_shape(bytes), detail::read_slots(bytes));
    return view;
  }

  /// How many attributes the schema has, which is the length of a row.
  std::size_t attributes() const { return store_.shape.attributes; }
  /// How many values an attribute has.
  Value values(std::size_t attribute) const {
    return static_cast<Value>(attribute < attributes() ? store_.get_value_count(attribute) : 0);
  }
  /// How many cases it holds, repeats included.
  std::uint32_t cases() const { return root().cases(); }
  /// How many leaves it has, which is what capacity limits.
  std::uint32_t leaves() const { return root().leaves(); }

  /// Null in an empty tree. `Concept::next` walks on through all concepts.
  Concept root() const { return {&store_, store_.get_root()}; }
  /// Null in an empty tree. `Concept::next_leaf` walks on through all stored rows.
  Concept first_leaf() const { return root().is_leaf() ? root() : root().next_leaf(); }

  /// The concept with this `Concept::id`, or a null one if there is none.
  Concept concept_at(std::uint32_t id) const { return store_.is_live(id) ? Concept(&store_, id) : Concept(); }

  /// Follows the child that suits the row best, from the root down.
  Status retrieve(Row row, Concept& found, Generality generality = {}) const {
    if (const Status status = check_query(row); status != Status::ok) return status;
    found = find_concept(detail::Probe(store_, row.data()), generality);
    return Status::ok;
  }

  /// Lists the concepts from the root to the retrieved leaf. `length` is set for `short_buffer` too.
  Status path(Row row, Slice<Concept> concepts, std::size_t& length) const {
    Concept step;
    if (const Status status = retrieve(row, step); status != Status::ok) return status;
    length = std::size_t{step.depth()} + 1;
    if (length > concepts.size()) return Status::short_buffer;
    for (std::size_t index = length; index > 0; step = step.parent()) concepts[--index] = step;
    return Status::ok;
  }

  /// Predicts an attribute from the row's other values, by the retrieved concept or else its nearest ancestor that
  /// has seen the attribute. Gives `not_found` if no case has it.
  Status predict(Row row, std::size_t attribute, Prediction& prediction, Generality generality = {}) const {
    if (attribute >= attributes()) return Status::invalid_argument;
    if (const Status status = check_query(row); status != Status::ok) return status;
    for (Concept node = find_concept(detail::Probe(store_, row.data(), attribute), generality); node;
         node = node.parent()) {
      const Prediction found = node.predict(attribute);
      if (found.known == 0) continue;
      prediction = found;
      return Status::ok;
    }
    return Status::not_found;
  }

  /// Finds a leaf that holds exactly this row. A saved tree has no index, so there it may look at every leaf.
  Status find(Row row, Concept& leaf) const {
    if (const Status status = check_query(row); status != Status::ok) return status;
    const detail::Probe probe(store_, row.data());
    Concept found = find_concept(probe, {});
    if (!probe.equals_leaf(store_, found.id())) found = {&store_, detail::find_first_leaf(store_, probe)};
    if (!found) return Status::not_found;
    leaf = found;
    return Status::ok;
  }

  /// The buffer that a tree with this schema needs for `capacity` leaves, or 0 if that is past the limits.
  std::size_t bytes_needed(std::size_t capacity) const { return detail::compute_working_size(store_.shape, capacity); }

  /// How many bytes `save` writes: a multiple of 8. It is 0 without a schema, or if they would pass 4 GiB.
  std::size_t saved_size() const {
    const std::uint64_t size = detail::compute_saved_size(
        store_.shape, detail::count_saved_slots(store_, detail::choose_saved_version(store_)));
    return attributes() == 0 || size >> 32 != 0 ? 0 : static_cast<std::uint32_t>(size);
  }

  /// Writes `saved_size()` bytes, which depend on neither the platform nor the capacity.
  Status save(unsigned char* bytes, std::size_t size) const {
    if (bytes == nullptr) return Status::null_pointer;
    const std::size_t needed = saved_size();
    if (size < needed) return Status::short_buffer;
    if (needed == 0 || overlaps_buffer(bytes, needed)) return Status::invalid_argument;
    detail::write_saved(store_, bytes, static_cast<std::uint32_t>(needed));
    return Status::ok;
  }

 private:
  friend class Tree;

  bool overlaps_buffer(const void* bytes, std::size_t size) const {
    return whom::detail::ranges_overlap(store_.bytes, store_.end, bytes, size);
  }

  Status check_row(Row row) const {
    if (row.size() != attributes() || row.empty()) return Status::invalid_argument;
    return row.data() != nullptr ? Status::ok : Status::null_pointer;
  }

  Status check_query(Row row) const {
    const Status status = check_row(row);
    return status == Status::ok && !root() ? Status::not_found : status;
  }

  Concept find_concept(const detail::Probe& probe, Generality generality) const {
    detail::Node node = store_.get_root();
    std::uint32_t dot = probe.dot_node(store_, node);
    for (std::uint32_t depth = 0; depth < generality.max_depth && !store_.is_leaf(node); ++depth) {
      const detail::CandidateChild child = detail::find_best_child(store_, probe, node, dot);
      if (child.cases < generality.min_cases) break;
      node = child.node;
      dot = child.dot;
    }
    return {&store_, node};
  }

  detail::Store store_;
};

}  // namespace cobweb
WHOM_END_NAMESPACE
