// A plain, slow COBWEB to compare the tree with. It caches nothing: every score is counted from scratch from the rows,
// and its saved bytes are written from docs/cobweb-format.md.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <map>
#include <utility>
#include <vector>

#include "whom/cobweb/view.hpp"
#include "whom/core/checksum.hpp"

// NOLINTBEGIN(misc-no-recursion): plainness matters here, and the trees are small.
namespace reference {

using whom::cobweb::missing;
using whom::cobweb::Value;
using Values = std::vector<Value>;
using Bytes = std::vector<unsigned char>;

inline whom::cobweb::Row to_row(const Values& values) { return {values.data(), values.size()}; }

/// A leaf has a row and cases; a branch has children; an empty tree has neither.
struct Node {
  Values row;
  std::int64_t cases = 0;
  std::uint32_t tag = 0;
  std::vector<Node> children;
};

inline Node make_leaf(const Values& row, std::int64_t cases = 1, std::uint32_t tag = 0) {
  return {row, cases, tag, {}};
}
inline Node make_branch(std::vector<Node> children) { return {{}, 0, 0, std::move(children)}; }

struct Counts {
  struct Entry {
    std::size_t attribute;
    Value value;
    std::int64_t count;
  };
  std::vector<Entry> entries;
  std::bitset<256> seen;
  std::int64_t cases = 0;
  std::int64_t leaves = 0;

  explicit Counts(const Node& node) {
    entries.reserve(32);
    add_node(node);
  }

  Counts& add_node(const Node& node) {
    for (const Node& child : node.children) add_node(child);
    for (std::size_t attribute = 0; attribute < node.row.size(); ++attribute) {
      if (node.row[attribute] == missing) continue;
      const Value value = node.row[attribute];
      Entry* entry = entries.data();
      const Entry* const end = entry + entries.size();
      while (entry != end && (entry->attribute != attribute || entry->value != value)) ++entry;
      if (entry == end) entry = &entries.emplace_back(Entry{attribute, value, 0});
      entry->count += node.cases;
      seen.set(attribute);
    }
    cases += node.cases;
    leaves += node.cases > 0 ? 1 : 0;
    return *this;
  }

  std::int64_t sum_squares() const {
    std::int64_t sum = 0;
    for (const Entry& entry : entries) sum += entry.count * entry.count;
    return sum;
  }

  /// Cases times expected correct guesses, in units of 2^-30, by long division.
  std::int64_t compute_mass() const {
    if (seen.none()) return cases << 30;
    const std::int64_t divisor = cases * static_cast<std::int64_t>(seen.count());
    return (sum_squares() / divisor << 30) + (sum_squares() % divisor << 30) / divisor;
  }
};

inline std::int64_t compute_utility(const std::vector<Node>& children) {
  const Counts parent(make_branch(children));
  std::int64_t excess = -parent.compute_mass();
  for (const Node& child : children) excess += Counts(child).compute_mass();
  return excess * 256 / (parent.cases * static_cast<std::int64_t>(children.size()));
}

/// The indexes of the best child and of the runner-up.
inline std::pair<std::size_t, std::size_t> find_two_best(const Node& branch, const Node& leaf) {
  const std::size_t none = branch.children.size();
  const auto is_better_child = [&](std::size_t later, std::size_t earlier) {
    if (earlier == none) return true;
    Counts left(branch.children[later]);
    Counts right(branch.children[earlier]);
    std::int64_t lead = right.compute_mass() - left.compute_mass();
    lead += left.add_node(leaf).compute_mass() - right.add_node(leaf).compute_mass();
    return lead > 1 || (lead >= -1 && left.cases > right.cases);
  };
  std::pair<std::size_t, std::size_t> best{none, none};
  for (std::size_t index = 0; index < none; ++index) {
    if (is_better_child(index, best.first)) {
      best = {index, best.first};
    } else if (is_better_child(index, best.second)) {
      best.second = index;
    }
  }
  return best;
}

/// Removes and returns the last of the nodes with the fewest leaves.
inline Node remove_smallest(std::vector<Node>& nodes) {
  const auto found = std::min_element(nodes.rbegin(), nodes.rend(), [](const Node& left, const Node& right) {
    return Counts(left).leaves < Counts(right).leaves;
  });
  Node smallest = *found;
  nodes.erase(found.base() - 1);
  return smallest;
}

inline void merge_smallest(std::vector<Node>& nodes) {
  const Node pair = make_branch({remove_smallest(nodes), remove_smallest(nodes)});
  nodes.insert(nodes.begin(), pair);
}

/// Lists the ancestors of the row's leaf in `path`, the root first.
inline void descend_tree(Node& node, const Node& leaf, std::vector<Node*>& path) {
  if (node.children.empty()) {
    if (node.cases == 0) {
      node = leaf;
    } else if (node.row == leaf.row) {
      ++node.cases;
    } else {
      node = make_branch({leaf, node});
      path.push_back(&node);
    }
    return;
  }
  const auto [best, second] = find_two_best(node, leaf);
  const auto add_to_child = [&leaf](std::vector<Node> children, std::size_t child_index) {
    children[child_index] = make_branch({children[child_index], leaf});
    return children;
  };
  std::vector<Node> created{leaf};
  std::vector<Node> merged{make_branch({node.children[best], node.children[second]})};
  std::vector<Node> split;
  for (std::size_t index = 0; index < node.children.size(); ++index) {
    const Node& child = node.children[index];
    created.push_back(child);
    if (index != best && index != second) merged.push_back(child);
    if (index != best) split.push_back(child);
    if (index == best) split.insert(split.end(), child.children.begin(), child.children.end());
  }

  const std::vector<Node>* chosen = nullptr;
  std::int64_t highest = compute_utility(add_to_child(node.children, best));
  const auto consider_partition = [&](const std::vector<Node>& children, std::int64_t score) {
    if (score <= highest + 512) return;
    chosen = &children;
    highest = score;
  };
  consider_partition(created, compute_utility(created));
  if (node.children.size() > 2) consider_partition(merged, compute_utility(add_to_child(merged, 0)));
  if (!node.children[best].children.empty() && split.size() <= whom::cobweb::max_children)
    consider_partition(split, compute_utility(split));
  if (chosen == &created && created.size() > whom::cobweb::max_children) {
    created = node.children;
    merge_smallest(created);
    created.insert(created.begin(), leaf);
  }

  if (chosen != nullptr) node.children = *chosen;
  if (chosen != &split) path.push_back(&node);
  if (chosen == nullptr) descend_tree(node.children[best], leaf, path);
  if (chosen == &merged) descend_tree(node.children[0], leaf, path);
  if (chosen == &split) descend_tree(node, leaf, path);
}

inline void insert_leaf(Node& root, const Node& leaf) {
  std::vector<Node*> path;
  descend_tree(root, leaf, path);
  if (path.size() <= whom::cobweb::deep_path) return;
  const auto count_leaves = [&path](std::size_t step) { return Counts(*path[step]).leaves; };
  std::size_t chosen = 1;
  for (std::size_t step = 2; step < path.size(); ++step) {
    if (count_leaves(step) * count_leaves(chosen - 1) >= count_leaves(chosen) * count_leaves(step - 1)) chosen = step;
  }
  std::vector<Node>& siblings = path[chosen - 1]->children;
  const std::vector<Node> lifted = path[chosen]->children;
  siblings.insert(siblings.erase(siblings.begin() + (path[chosen] - siblings.data())), lifted.begin(), lifted.end());
  while (siblings.size() > whom::cobweb::max_children) merge_smallest(siblings);
}

inline const Node& retrieve_leaf(const Node& node, const Values& row) {
  return node.children.empty() ? node : retrieve_leaf(node.children[find_two_best(node, make_leaf(row)).first], row);
}

/// Takes a case out of the leaf that is `index` leaves from the first.
inline void remove_case(Node& node, std::int64_t index) {
  if (node.children.empty()) {
    if (--node.cases == 0) node = {};
    return;
  }
  auto child = node.children.begin();
  for (; index >= Counts(*child).leaves; ++child) index -= Counts(*child).leaves;
  remove_case(*child, index);
  if (Counts(*child).cases == 0) node.children.erase(child);
  if (node.children.size() == 1) node = Node(node.children[0]);
}

/// The structure and rows below one of the library's concepts.
inline Node copy_structure(whom::cobweb::Concept top, std::size_t attributes) {
  Node node;
  for (auto child = top.first_child(); child; child = child.next_sibling()) {
    node.children.push_back(copy_structure(child, attributes));
  }
  if (!top.is_leaf()) return node;
  for (std::size_t attribute = 0; attribute < attributes; ++attribute) node.row.push_back(top.value(attribute));
  return make_leaf(node.row, top.cases(), top.tag());
}

template <class Number>
void append_number(Bytes& bytes, Number number, std::size_t size = 4) {
  for (std::size_t i = 0; i < size; ++i) {
    bytes.push_back(static_cast<unsigned char>(static_cast<std::uint64_t>(number) >> (8 * i)));
  }
}

/// Replaces the last four bytes with the checksum of the others.
inline void write_checksum(Bytes& bytes) {
  bytes.resize(bytes.size() - 4);
  append_number(bytes, whom::detail::compute_checksum(bytes.data(), bytes.size()));
}

class Writer {
 public:
  Writer(Values schema, const Node& root) : schema_(std::move(schema)) {
    for (const Value values : schema_) first_cells_.push_back(first_cells_.back() + values);
    if (Counts(root).cases > 0) list_nodes(root, nullptr, nullptr);
    std::size_t end = 38 + 2 * schema_.size();
    for (const Node* branch : branches_) offsets_[branch] = std::exchange(end, end + 44 + get_mask_size());
    for (const Node* leaf : leaves_) {
      offsets_[leaf] = std::exchange(end, end + 16 + get_mask_size() + get_code_size() * schema_.size());
    }
    std::for_each(branches_.rbegin(), branches_.rend(), [&](const Node* branch) { add_table(branch, end); });

    bytes_ = {'w', 'h', 'o', 'm', 't', 'r', 'e', 'e'};
    const std::size_t size = (end + planes_.size() + 4 + 7) / 8 * 8;
    for (const std::size_t field : {std::size_t{1}, size, schema_.size(), branches_.size(), leaves_.size(),
                                    planes_.size() / get_plane_size(), offsets_[&root]}) {
      append_number(bytes_, field);
    }
    for (const std::size_t cell : first_cells_) append_number(bytes_, cell, 2);
    for (const Node* branch : branches_) write_node(branch);
    for (const Node* leaf : leaves_) write_node(leaf);
    bytes_.insert(bytes_.end(), planes_.begin(), planes_.end());
    bytes_.resize(size);
    write_checksum(bytes_);
  }

  const Bytes& get_bytes() const { return bytes_; }

 private:
  std::size_t get_mask_size() const { return (schema_.size() + 31) / 32 * 4; }
  std::size_t get_code_size() const { return *std::max_element(schema_.begin(), schema_.end()) > 255 ? 2 : 1; }
  std::size_t get_plane_size() const { return (first_cells_.back() + 7) / 8 * 16; }

  void list_nodes(const Node& node, const Node* parent, const Node* next) {
    (node.children.empty() ? leaves_ : branches_).push_back(&node);
    links_[&node] = {parent, next};
    for (std::size_t i = 0; i < node.children.size(); ++i) {
      list_nodes(node.children[i], &node, i + 1 < node.children.size() ? &node.children[i + 1] : nullptr);
    }
  }

  void add_table(const Node* branch, std::size_t planes_begin) {
    const Counts counts(*branch);
    if (static_cast<std::size_t>(counts.leaves) <= std::min<std::size_t>(64, 4 + get_plane_size() / 32)) return;
    std::vector<std::int64_t> cells(get_plane_size() / 2);
    for (const Counts::Entry& entry : counts.entries) cells[first_cells_[entry.attribute] + entry.value] = entry.count;
    tables_[branch].first = planes_begin + planes_.size();
    for (const std::int64_t count : cells) append_number(planes_, count, 2);
    if (counts.cases < 65535) return;
    tables_[branch].second = planes_begin + planes_.size();
    for (const std::int64_t count : cells) append_number(planes_, count >> 16, 2);
  }

  void write_node(const Node* node) {
    const Counts counts(*node);
    append_number(bytes_, offsets_[links_[node].first]);
    append_number(bytes_, offsets_[links_[node].second]);
    append_number(bytes_, counts.cases, 3);
    append_number(bytes_, counts.seen.count(), 1);
    if (node->children.empty()) {
      append_number(bytes_, node->tag);
    } else {
      append_number(bytes_, offsets_[node->children.data()]);
      append_number(bytes_, tables_[node].first);
      append_number(bytes_, tables_[node].second);
      append_number(bytes_, counts.leaves);
      append_number(bytes_, counts.sum_squares(), 8);
      append_number(bytes_, counts.compute_mass(), 8);
    }
    std::vector<unsigned> mask(get_mask_size());
    for (const Counts::Entry& entry : counts.entries) mask[entry.attribute / 8] |= 1U << (entry.attribute % 8);
    for (const unsigned bits : mask) append_number(bytes_, bits, 1);
    for (const Value value : node->row) append_number(bytes_, value == missing ? 0 : value + 1, get_code_size());
  }

  Values schema_;
  std::vector<std::size_t> first_cells_{0};
  std::vector<const Node*> branches_;
  std::vector<const Node*> leaves_;
  std::map<const Node*, std::size_t> offsets_;
  std::map<const Node*, std::pair<const Node*, const Node*>> links_;
  std::map<const Node*, std::pair<std::size_t, std::size_t>> tables_;
  Bytes planes_;
  Bytes bytes_;
};

inline Bytes save_tree(const Values& schema, const Node& root) { return Writer(schema, root).get_bytes(); }

}  // namespace reference
// NOLINTEND(misc-no-recursion)
