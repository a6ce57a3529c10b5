// The library's side of cobweb.py. Usage: cobweb speed|remove|grow|weigh [NUMBER...] < table
// A table is numbers: attributes, rows, the schema, then each row, with 65535 for missing and the class last.
#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <iomanip>
#include <iostream>
#include <map>
#include <string>
#include <vector>

#include "../cobweb/heap_tree.hpp"

namespace {

using cobweb_test::HeapTree;
using cobweb_test::require;
using cobweb_test::to_row;
using cobweb_test::Values;
using whom::Status;
namespace cobweb = whom::cobweb;

struct Table {
  Values schema;
  std::vector<Values> rows;
};

Table read_table() {
  std::size_t attributes = 0;
  std::size_t rows = 0;
  std::cin >> attributes >> rows;
  Table table{Values(attributes), std::vector<Values>(rows, Values(attributes))};
  for (cobweb::Value& values : table.schema) std::cin >> values;
  for (Values& row : table.rows) {
    for (cobweb::Value& value : row) std::cin >> value;
  }
  require(!std::cin.fail(), "the table is whole");
  return table;
}

/// The CPU microseconds of one call, in the best of several batches.
template <class Work>
double measure_microseconds(Work work) {
  double best = 1e30;
  for (int batch = 0; batch < 7; ++batch) {
    const std::clock_t start = std::clock();
    int calls = 0;
    for (; std::clock() - start < CLOCKS_PER_SEC / 30; ++calls) work();
    best = std::min(best, 1e6 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls);
  }
  return best;
}

/// Learns the rows before `training`, in a tree of `capacity` leaves, and tests on the rest.
void benchmark_speed(const Table& table, std::size_t training, std::size_t capacity) {
  HeapTree tree(table.schema, capacity);
  const double insert = measure_microseconds([&] {
    tree.clear();
    for (std::size_t row = 0; row < training; ++row) {
      require(tree.insert_forgetting(to_row(table.rows[row])) == Status::ok, "a row is learnt");
    }
  });
  std::cout << "insert_us " << insert / static_cast<double>(training) << "\nbytes_per_case "
            << static_cast<double>(tree.get_buffer().size() + sizeof(cobweb::Tree)) / static_cast<double>(training)
            << '\n';
  if (training == table.rows.size()) return;

  std::vector<Values> queries(table.rows.begin() + static_cast<std::ptrdiff_t>(training), table.rows.end());
  double right = 0;
  for (Values& query : queries) {
    cobweb::Prediction prediction;
    require(tree.predict(to_row(query), query.size() - 1, prediction) == Status::ok, "a class is predicted");
    right += prediction.value == query.back() ? 1 : 0;
    query.back() = cobweb::missing;
  }
  const double retrieve = measure_microseconds([&] {
    for (const Values& query : queries) {
      cobweb::Concept leaf;
      require(tree.retrieve(to_row(query), leaf) == Status::ok && leaf.is_leaf(), "a leaf is retrieved");
    }
  });
  const auto count = static_cast<double>(queries.size());
  std::cout << "retrieve_us " << retrieve / count << "\naccuracy " << right / count << '\n';
}

/// Learns all the rows, then removes every hundredth. It is timed once, since a large tree is slow to grow again.
void benchmark_removal(const Table& table) {
  constexpr std::size_t stride = 100;
  HeapTree tree(table.schema, table.rows.size());
  const std::clock_t start = std::clock();
  for (const Values& row : table.rows) require(tree.insert(to_row(row)) == Status::ok, "a row is learnt");
  const std::clock_t grown = std::clock();
  for (std::size_t row = 0; row < table.rows.size(); row += stride) {
    require(tree.remove(to_row(table.rows[row])) == Status::ok, "a row is removed");
  }
  const auto removing = static_cast<double>(std::clock() - grown);
  std::cout << "remove_over_insert " << stride * removing / static_cast<double>(grown - start) << '\n';
}

/// Prints each row's path of concepts.
void print_paths(const Table& table) {
  HeapTree tree(table.schema, table.rows.size());
  std::vector<cobweb::Concept> leaves;
  for (const Values& row : table.rows) {
    require(tree.insert(to_row(row), 0, &leaves.emplace_back()) == Status::ok, "a row is learnt");
  }
  for (const cobweb::Concept leaf : leaves) {
    for (cobweb::Concept node = leaf; node; node = node.parent())
      std::cout << node.id() << (node.parent() ? ' ' : '\n');
  }
}

/// Scores the last row against a partition of the others, which each have a child's and a grandchild's number.
void print_utilities(const Table& table, const std::vector<std::size_t>& positions) {
  std::map<std::size_t, std::map<std::size_t, std::vector<reference::Node>>> groups;
  for (std::size_t row = 0; row + 1 < table.rows.size(); ++row) {
    groups[positions.at(2 * row)][positions.at(2 * row + 1)].push_back(reference::make_leaf(table.rows[row]));
  }
  const auto make_parent = [](const std::vector<reference::Node>& nodes) {
    return nodes.size() == 1 ? nodes[0] : reference::make_branch(nodes);
  };
  reference::Node partition;
  for (const auto& child : groups) {
    std::vector<reference::Node> grandchildren;
    grandchildren.reserve(child.second.size());
    for (const auto& grandchild : child.second) grandchildren.push_back(make_parent(grandchild.second));
    partition.children.push_back(make_parent(grandchildren));
  }

  namespace detail = cobweb::detail;
  const cobweb_test::Bytes bytes = reference::save_tree(table.schema, partition);
  detail::Store store;
  require(detail::open_saved(bytes.data(), bytes.size(), store) == Status::ok, "the partition opens");
  const detail::Probe probe(store, table.rows.back().data());
  const detail::Node root = store.get_root();
  detail::ChildStatistics root_statistics;
  detail::collect_child_statistics(store, probe, root, probe.dot_node(store, root), root_statistics);
  const detail::Mass grown = detail::compute_updated_statistics(store, probe, root, root_statistics.dot).mass;
  const auto score_with = [&](const detail::ChildStatistics& statistics) {
    detail::ChildStatistics child_statistics;
    detail::collect_child_statistics(store, probe, statistics.best.node, statistics.best.dot, child_statistics);
    return detail::score_operators(store, probe, root, statistics, child_statistics, grown);
  };
  const auto print_utility = [](const std::string& name, detail::Utility utility) {
    if (utility == detail::not_allowed) return;
    std::cout << name << ' ' << static_cast<double>(utility) / (std::int64_t{1} << detail::utility_bits) << '\n';
  };
  const detail::OperatorUtilities options = score_with(root_statistics);
  std::cout << std::setprecision(12) << "chosen " << static_cast<int>(options.choose_operator()) << '\n';
  print_utility("current", detail::compute_utility(root_statistics.mass - store.get_mass(root),
                                                   store.get_case_count(root), root_statistics.children));
  print_utility("new", options.create);
  print_utility("merge", options.merge);
  print_utility("split", options.split);
  int index = 0;
  for (detail::Node child = store.get_first_child(root); child != detail::no_node;
       child = store.get_next_sibling(child), ++index) {
    detail::ChildStatistics forced = root_statistics;
    forced.best = detail::make_candidate(store, probe, child, probe.dot_node(store, child));
    print_utility("insert" + std::to_string(index), score_with(forced).best);
    if (child == root_statistics.best.node) std::cout << "best1 " << index << '\n';
    if (child == root_statistics.second.node) std::cout << "best2 " << index << '\n';
  }
}

}  // namespace

int main(int count, char** arguments) {
  require(count > 1, "a mode is given");
  const std::string mode = arguments[1];
  std::vector<std::size_t> numbers;
  for (int index = 2; index < count; ++index) numbers.push_back(std::stoul(arguments[index]));
  const Table table = read_table();
  if (mode == "speed") benchmark_speed(table, numbers.at(0), numbers.at(1));
  if (mode == "remove") benchmark_removal(table);
  if (mode == "grow") print_paths(table);
  if (mode == "weigh") print_utilities(table, numbers);
}
