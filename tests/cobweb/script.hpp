// Reads any bytes as a schema and a sequence of operations, runs them on a tree and on the reference, and compares the
// two after each. The property tests feed it seeded bytes, and a fuzzer feeds it its own.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>

#include "heap_tree.hpp"
#include "reference.hpp"
#include "whom/cobweb/tree.hpp"

namespace cobweb_test {

class Script {
 public:
  Script(const unsigned char* bytes, std::size_t size) : input_(bytes, size) {
    // Mostly tiny schemas, where ties and repeats are frequent; occasionally one for each slower path.
    constexpr std::size_t lengths[16] = {1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 9, 17, 33, 49};
    constexpr whom::cobweb::Value first_values[8] = {1, 2, 3, 3, 4, 17, 255, 300};
    schema_.resize(lengths[read_byte() % 16], static_cast<whom::cobweb::Value>(2 + read_byte() % 3));
    schema_[0] = first_values[read_byte() % 8];
    tree_ = std::make_unique<HeapTree>(schema_, read_capacity());
  }

  /// Aborts if a property fails. Returns how many leaves the tree ends with.
  std::size_t run_operations() {
    // The reference is slow, so long rows get fewer steps.
    for (std::size_t work = 0; position_ < input_.size() && work < 600; work += 4 + schema_.size()) {
      run_operation();
      require(save_tree(*tree_) == reference::save_tree(schema_, model_), "structure and sums equal the reference's");
      check_counts();
    }
    return tree_->leaves();
  }

 private:
  using Concept = whom::cobweb::Concept;

  std::size_t read_byte() { return position_ < input_.size() ? input_[position_++] : 0; }

  /// The capacities cover trees with no count tables, with too few, and with enough.
  std::size_t read_capacity() {
    const std::size_t choice = read_byte();
    if (choice >= 208) return 400;
    return choice < 96 ? 1 + choice % 12 : choice - 64;
  }

  Values read_row() {
    Values row;
    std::size_t choice = 0;
    for (const whom::cobweb::Value values : schema_) {
      choice = row.size() < 6 ? read_byte() : (choice * 5 + 1) % 256;
      const std::size_t value = values - 1 - choice % values;
      row.push_back(choice >= 208 ? whom::cobweb::missing : static_cast<whom::cobweb::Value>(value));
    }
    return row;
  }

  void run_operation() {
    const std::size_t choice = read_byte() % 32;
    switch (choice) {
      case 0:
      case 1: remove_case(); break;
      case 2:
      case 3: check_query(); break;
      case 4: save_and_reload(); break;
      case 5: resize_tree(); break;
      case 6: insert_invalid_row(); break;
      case 7: repeat_leaf(); break;
      default: insert_row(choice >= 20);
    }
  }

  void insert_row(bool may_forget) {
    const Values row = read_row();
    const auto tag = static_cast<std::uint32_t>(position_);
    const bool was_full = tree_->is_full();
    const Bytes before = was_full ? tree_->get_buffer() : Bytes();
    const std::uint32_t old_leaves = tree_->leaves();
    Concept leaf;
    const Status status =
        may_forget ? tree_->insert_forgetting(to_row(row), tag, &leaf) : tree_->insert(to_row(row), tag, &leaf);
    if (was_full && !may_forget) {
      require(status == Status::full && tree_->get_buffer() == before, "a full tree rejects the row and is unchanged");
      return;
    }
    require(status == Status::ok && reference::copy_structure(leaf, row.size()).row == row, "the leaf holds the row");
    if (was_full) {
      require(tree_->leaves() <= tree_->capacity() && tree_->leaves() + 1 >= old_leaves, "one leaf at most is lost");
      model_ = reference::copy_structure(tree_->root(), row.size());
    } else {
      reference::insert_leaf(model_, reference::make_leaf(row, 1, tag));
    }
  }

  void insert_invalid_row() {
    Values row = read_row();
    row.back() = schema_.back();
    const Bytes before = tree_->get_buffer();
    require(tree_->insert_forgetting(to_row(row)) == Status::invalid_argument, "a value past the schema is rejected");
    require(tree_->get_buffer() == before, "a rejected row changes nothing");
  }

  void remove_case() {
    if (tree_->leaves() == 0) return;
    const std::size_t index = read_byte() % tree_->leaves();
    Concept leaf = tree_->first_leaf();
    for (std::size_t skipped = 0; skipped < index; ++skipped) leaf = leaf.next_leaf();
    const Values row = reference::copy_structure(leaf, schema_.size()).row;
    Concept found;
    require(tree_->find(to_row(row), found) == Status::ok, "a stored row is found");
    require(reference::copy_structure(found, row.size()).row == row, "the found leaf holds the row");
    require((found == leaf ? tree_->remove(to_row(row)) : tree_->remove(leaf)) == Status::ok, "a case can be removed");
    reference::remove_case(model_, static_cast<std::int64_t>(index));
  }

  void check_query() {
    Values row = read_row();
    if (read_byte() % 4 == 0) row[0] = schema_[0];
    const Bytes bytes = save_tree(*tree_);
    whom::cobweb::View in_place;
    require(in_place.open(bytes.data(), bytes.size()) == Status::ok, "saved bytes open");
    for (const whom::cobweb::View* view :
         {&std::as_const(in_place), static_cast<const whom::cobweb::View*>(tree_.get())}) {
      Concept found;
      require(view->retrieve(to_row(row), found) == (view->root() ? Status::ok : Status::not_found), "retrieval works");
      require(found.tag() == reference::retrieve_leaf(model_, row).tag, "the reference retrieves the same leaf");
    }
  }

  void save_and_reload() {
    const Bytes bytes = save_tree(*tree_);
    require(tree_->load(bytes.data(), bytes.size()) == Status::ok, "saved bytes load");
  }

  void resize_tree() {
    const std::size_t capacity = read_capacity();
    const Status expected = capacity < tree_->leaves() ? Status::full : Status::ok;
    require(tree_->resize(capacity) == expected, "a tree is copied wherever it fits");
  }

  /// Gives one leaf enough cases to reach the limit of a 16-bit table, or of the whole tree.
  void repeat_leaf() {
    const std::size_t choice = read_byte();
    if (tree_->leaves() == 0 || choice % 4 != 0) return;
    constexpr std::int64_t totals[4] = {32765, 65532, 131069, whom::cobweb::max_cases - 2};
    const std::int64_t extra = totals[choice / 4 % 4] - tree_->cases();
    reference::Node* node = &model_;
    while (!node->children.empty()) node = &node->children[read_byte() % node->children.size()];
    if (extra > 0) node->cases += extra;
    const Bytes bytes = reference::save_tree(schema_, model_);
    require(tree_->load(bytes.data(), bytes.size()) == Status::ok, "the reference's bytes load");
  }

  /// Saving rebuilds the tables, so this is what checks those that the tree works with.
  void check_counts() const {
    const std::size_t attribute = position_ % schema_.size();
    for (Concept node = tree_->root(); node; node = node.next()) {
      if (node.is_leaf()) continue;
      const reference::Counts counts(reference::copy_structure(node, schema_.size()));
      std::int64_t known = 0;
      for (const reference::Counts::Entry& entry : counts.entries) {
        require(node.count(entry.attribute, entry.value) == entry.count, "a concept's counts add up");
        if (entry.attribute == attribute) known += entry.count;
      }
      require(node.predict(attribute).known == known, "a concept counts no other values");
    }
  }

  whom::Slice<const unsigned char> input_;
  std::size_t position_ = 0;
  Values schema_;
  std::unique_ptr<HeapTree> tree_;
  reference::Node model_;
};

}  // namespace cobweb_test
