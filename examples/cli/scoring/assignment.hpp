// Maximum-weight bipartite matching on a sparse graph, for CEAF.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <queue>
#include <utility>
#include <vector>

namespace cli {

struct WeightedEdge {
  std::size_t column = 0;
  double weight = 0;
};

/// The Hungarian method with Dijkstra's search, which visits only the edges that compete with each new row.
class AssignmentSolver {
 public:
  /// `rows` holds each row's edges, whose weights are positive.
  AssignmentSolver(std::vector<std::vector<WeightedEdge>> rows, std::size_t column_count)
      : rows_(std::move(rows)), columns_(column_count + rows_.size()), matched_edges_(rows_.size()) {
    // A private column of weight 0 lets each row stay unmatched.
    for (std::size_t row = 0; row < rows_.size(); ++row) rows_[row].push_back({column_count + row, 0});
  }

  double compute_max_weight() {
    for (std::size_t row = 0; row < rows_.size(); ++row) add_row(row);
    double total_weight = 0;
    for (const WeightedEdge& edge : matched_edges_) total_weight += edge.weight;
    return total_weight;
  }

 private:
  static constexpr std::size_t invalid_index = SIZE_MAX;
  static constexpr double infinity = std::numeric_limits<double>::infinity();

  struct Column {
    double price = 0;
    std::size_t matched_row = invalid_index;
    // The rest is the state of one search.
    double distance = infinity;
    std::size_t source_row = 0;
    double source_weight = 0;
    bool is_final = false;
  };
  using QueueEntry = std::pair<double, std::size_t>;
  using Queue = std::priority_queue<QueueEntry, std::vector<QueueEntry>, std::greater<>>;

  void relax_edges(std::size_t row, double base_distance, Queue& queue) {
    for (const WeightedEdge& edge : rows_[row]) {
      Column& column = columns_[edge.column];
      const double distance = base_distance + column.price - edge.weight;
      if (column.is_final || distance >= column.distance) continue;
      if (column.distance == infinity) visited_columns_.push_back(edge.column);
      column = {column.price, column.matched_row, distance, row, edge.weight, false};
      queue.emplace(distance, edge.column);
    }
  }

  /// Returns the unmatched column at the end of the shortest augmenting path from `row`.
  std::size_t find_augmenting_path(std::size_t row) {
    Queue queue;
    relax_edges(row, 0, queue);
    for (;;) {
      const std::size_t index = queue.top().second;
      queue.pop();
      Column& column = columns_[index];
      if (std::exchange(column.is_final, true)) continue;
      if (column.matched_row == invalid_index) return index;
      relax_edges(column.matched_row, column.distance + matched_edges_[column.matched_row].weight - column.price,
                  queue);
    }
  }

  void add_row(std::size_t row) {
    std::size_t index = find_augmenting_path(row);
    const double path_length = columns_[index].distance;
    for (std::size_t source_row = invalid_index; source_row != row;) {
      Column& column = columns_[index];
      source_row = column.matched_row = column.source_row;
      index = std::exchange(matched_edges_[source_row], {index, column.source_weight}).column;
    }
    for (const std::size_t visited : visited_columns_) {
      Column& column = columns_[visited];
      column = {column.price + (column.is_final ? path_length - column.distance : 0), column.matched_row};
    }
    visited_columns_.clear();
  }

  std::vector<std::vector<WeightedEdge>> rows_;
  std::vector<Column> columns_;
  std::vector<WeightedEdge> matched_edges_;
  std::vector<std::size_t> visited_columns_;
};

}  // namespace cli
