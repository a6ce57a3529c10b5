// A COBWEB tree (Fisher 1987) over nominal attributes, in fixed memory. The queries are in view.hpp and concept.hpp.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/cobweb/concept.hpp"
#include "whom/cobweb/editor.hpp"
#include "whom/cobweb/forget.hpp"
#include "whom/cobweb/layout.hpp"
#include "whom/cobweb/learn.hpp"
#include "whom/cobweb/row.hpp"
#include "whom/cobweb/view.hpp"
#include "whom/core/config.hpp"
#include "whom/core/status.hpp"

WHOM_BEGIN_NAMESPACE
namespace cobweb {

/// The buffer that holds any `capacity` cases, or 0 if the schema or the capacity is past the limits.
constexpr std::size_t bytes_needed(Schema schema, std::size_t capacity) {
  return detail::compute_working_size(detail::compute_shape(schema), capacity);
}

/// The largest capacity that fits in `size` bytes, or 0 if none does.
constexpr std::size_t capacity_for(Schema schema, std::size_t size) {
  std::size_t capacity = 0;
  for (std::size_t step = max_cases / 2 + 1; step > 0; step /= 2) {
    const std::size_t needed = bytes_needed(schema, capacity + step);
    if (needed != 0 && needed <= size) capacity += step;
  }
  return capacity;
}

/// A tree that learns, in a caller's buffer. The buffer needs no alignment, and must outlive the tree.
class Tree : public View {
 public:
  Tree() = default;
  Tree(const Tree&) = delete;
  Tree(Tree&&) = delete;
  Tree& operator=(const Tree&) = delete;
  Tree& operator=(Tree&&) = delete;
  ~Tree() = default;

  /// Only a plain view reads saved bytes in place. A tree copies them with `load`.
  Status open(const unsigned char* bytes, std::size_t size) = delete;

  /// Starts an empty tree of at most `capacity` leaves. The schema is copied.
  Status init(void* buffer, std::size_t size, Schema schema, std::size_t capacity) {
    if (schema.data() == nullptr && !schema.empty()) return Status::null_pointer;
    const detail::Shape shape = detail::compute_shape(schema);
    if (const Status status = check_buffer(buffer, size, shape, capacity); status != Status::ok) return status;
    attach_buffer(buffer, shape, capacity);
    unsigned char* first_cells = editor_.data() + detail::HeaderField::first_cells;
    detail::store_u16(first_cells, 0);
    for (std::size_t attribute = 0; attribute < schema.size(); ++attribute) {
      const std::uint32_t end = editor_.get_first_cell(attribute) + schema[attribute];
      detail::store_u16(first_cells + 2 * (attribute + 1), static_cast<std::uint16_t>(end));
    }
    return Status::ok;
  }

  /// Starts as a copy of `source`, schema included. To grow into a new buffer, pass the tree itself.
  Status init(void* buffer, std::size_t size, const View& source, std::size_t capacity) {
    const detail::Store original = source.store_;
    if (const Status status = check_buffer(buffer, size, original.shape, capacity); status != Status::ok) return status;
    if (source.overlaps_buffer(buffer, source.bytes_needed(capacity))) return Status::invalid_argument;
    if (source.leaves() > capacity) return Status::full;
    attach_buffer(buffer, original.shape, capacity);
    editor_.copy_tree(original);
    return Status::ok;
  }

  /// The maximum number of leaves. A repeated row usually joins its earlier leaf and uses no capacity.
  std::size_t capacity() const { return editor_.get_slots().leaves; }
  /// Whether it has reached its leaf capacity or `max_cases`.
  bool is_full() const { return leaves() == capacity() || cases() == max_cases; }

  /// Adds a case, and sets `*leaf` to the leaf that holds it. Gives `invalid_argument` for a row that does not fit
  /// the schema, and `full` when `is_full()`.
  Status insert(Row row, std::uint32_t tag = 0, Concept* leaf = nullptr) {
    if (const Status status = check_row(row); status != Status::ok) return status;
    if (!is_writable()) return Status::read_only;
    const detail::Probe probe(store_, row.data());
    if (!probe.fits_schema()) return Status::invalid_argument;
    if (is_full()) return Status::full;
    const detail::Node node = detail::insert_row(editor_, probe, tag);
    if (leaf != nullptr) *leaf = Concept(&store_, node);
    return Status::ok;
  }

  /// As `insert`, but a full tree first merges a leaf of low utility into a similar one.
  Status insert_forgetting(Row row, std::uint32_t tag = 0, Concept* leaf = nullptr) {
    if (const Status status = insert(row, tag, leaf); status != Status::full) return status;
    if (leaves() == capacity()) detail::merge_one_leaf(editor_);
    if (cases() == max_cases) detail::remove_random_case(editor_);
    return insert(row, tag, leaf);
  }

  /// Removes one case from a leaf of this tree. The leaf is removed with its last case.
  Status remove(Concept leaf) {
    if (!owns_leaf(leaf)) return Status::not_found;
    detail::set_leaf_cases(editor_, leaf.id(), leaf.cases() - 1);
    return Status::ok;
  }

  /// Takes out one case with exactly this row.
  Status remove(Row row) {
    Concept leaf;
    const Status status = find(row, leaf);
    return status == Status::ok ? remove(leaf) : status;
  }

  Status set_tag(Concept leaf, std::uint32_t tag) {
    if (!owns_leaf(leaf)) return Status::not_found;
    editor_.set_field(leaf.id(), detail::LeafField::tag, tag);
    return Status::ok;
  }

  void clear() {
    if (is_writable()) editor_.clear();
  }

  /// Becomes a copy of `source`. Gives `invalid_argument` if the schemas differ, and `full` if it has too many leaves.
  Status assign(const View& source) {
    if (!is_writable()) return Status::read_only;
    if (source.attributes() != attributes()) return Status::invalid_argument;
    for (std::size_t attribute = 0; attribute < attributes(); ++attribute) {
      if (source.values(attribute) != values(attribute)) return Status::invalid_argument;
    }
    return &source == this ? Status::ok : init(editor_.data(), editor_.end, source, capacity());
  }

  /// Validates saved bytes as `View::open` does, and copies them as `assign` does.
  Status load(const unsigned char* bytes, std::size_t size) {
    View saved;
    const Status status = saved.open(bytes, size);
    return status == Status::ok ? assign(saved) : status;
  }

 private:
  static Status check_buffer(const void* buffer, std::size_t size, const detail::Shape& shape, std::size_t capacity) {
    if (buffer == nullptr) return Status::null_pointer;
    const std::size_t needed = detail::compute_working_size(shape, capacity);
    if (needed == 0) return Status::invalid_argument;
    return size < needed ? Status::short_buffer : Status::ok;
  }

  void attach_buffer(void* buffer, const detail::Shape& shape, std::size_t capacity) {
    const detail::SlotCounts slots = detail::compute_working_slots(shape, static_cast<std::uint32_t>(capacity));
    editor_ = detail::Editor(static_cast<unsigned char*>(buffer), shape, slots, detail::Editor::working_threshold);
    store_ = static_cast<const detail::Store&>(editor_);
  }

  /// False before `init`, and if the tree was pointed at other bytes through a reference to its `View`.
  bool is_writable() const { return capacity() != 0 && store_.bytes == editor_.bytes; }

  bool owns_leaf(Concept leaf) const { return is_writable() && leaf == concept_at(leaf.id()) && leaf.is_leaf(); }

  detail::Editor editor_;
};

/// A tree that holds its own buffer. `ValueCounts` is a `constexpr Value[]` with static storage: the schema.
template <const auto& ValueCounts, std::size_t Capacity>
class FixedTree : public Tree {
 public:
  FixedTree() { static_cast<void>(init(buffer_, sizeof buffer_, Schema(ValueCounts), Capacity)); }

 private:
  static constexpr std::size_t buffer_size = cobweb::bytes_needed(Schema(ValueCounts), Capacity);
  static_assert(buffer_size != 0, "the schema or the capacity is past the tree's limits");

  unsigned char buffer_[buffer_size];
};

}  // namespace cobweb
WHOM_END_NAMESPACE
