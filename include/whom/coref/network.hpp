// The people of a document as a graph: who appears with whom, and who answers whom.
#pragma once

#include <cstddef>
#include <cstdint>

#include "whom/core/heap_sort.hpp"
#include "whom/core/status.hpp"
#include "whom/coref/summary.hpp"

WHOM_BEGIN_NAMESPACE

/// Two people who share a paragraph have an edge in each direction.
struct NetworkEdge {
  const Entity* source = nullptr;
  const Entity* target = nullptr;
  std::uint32_t paragraph_count = 0;  ///< The paragraphs in which both appear.
  std::uint32_t answer_count = 0;     ///< How often `source` speaks directly after `target`.

  constexpr std::uint64_t get_weight() const { return std::uint64_t{paragraph_count} + answer_count; }
};

/// Whether the entity is a node of the network: a speaker of turns, or one person who has a name or speaks often.
inline bool is_network_node(const Entity& entity) {
  constexpr std::uint32_t min_unnamed_quote_count = 10;  // Such as a narrator's.
  bool has_name = false;
  for (const Mention& mention : entity.mentions) {
    if (mention.attributes.is_label) return true;
    has_name = has_name || mention.kind == MentionKind::name;
  }
  return entity.kind == EntityKind::person && entity.number != Number::plural &&
         (has_name || entity.quote_count >= min_unnamed_quote_count);
}

/// It stores no edges, whose number may be quadratic, and computes them in `for_each_edge`.
class Network {
 public:
  /// Storage only: a key and a value, in one of several sorted tables.
  struct Slot {
    std::uint64_t key;
    std::uint32_t value;
  };

  /// How many slots `build` needs.
  static std::size_t compute_capacity(Slice<const Entity> entities, Slice<const Quote> quotes) {
    std::size_t record_count = quotes.size();
    for (const Entity& entity : entities) record_count += entity.mentions.size();
    return 3 * entities.size() + 4 * record_count;
  }

  /// Takes the results of `gather_entities`. It borrows `entities` and `slots`.
  Status build(Slice<const Entity> entities, Slice<const Quote> quotes, Slice<Slot> slots) {
    if (slots.size() < compute_capacity(entities, quotes)) return Status::short_buffer;
    entities_ = entities;
    counters_ = {slots.data(), entities.size()};
    neighbours_ = {counters_.end(), entities.size()};
    Table nodes = {neighbours_.end()};
    for (std::uint32_t rank = 0; rank < entities.size(); ++rank) {
      if (is_network_node(entities[rank])) nodes.add_slot(entities[rank].id, rank);
    }
    nodes.sort_slots();
    nodes_ = nodes;
    add_appearances(quotes);
    add_answers(quotes);
    return Status::ok;
  }

  /// All of them, with those that are no node.
  Slice<const Entity> get_entities() const { return entities_; }

  /// Calls `visit(const NetworkEdge&)` with each edge, ordered by its source's rank and then its target's. `visit` must
  /// not call this again.
  template <class Visit>
  void for_each_edge(Visit&& visit) {
    for (Slot& counter : counters_) counter = {0, 0};
    for (std::uint32_t rank = 0; rank < entities_.size(); ++rank) {
      // A counter's key counts paragraphs and its value answers. A nonzero one is in `neighbours`.
      Table neighbours = {neighbours_.data()};
      const auto get_counter = [&](std::uint32_t other) -> Slot& {
        if (counters_[other].key == 0 && counters_[other].value == 0) neighbours.add_slot(other, other);
        return counters_[other];
      };
      for (const Slot& paragraph : paragraphs_by_rank_.find_slots(rank)) {
        for (const Slot& other : ranks_by_paragraph_.find_slots(paragraph.value)) {
          if (other.value != rank) ++get_counter(other.value).key;
        }
      }
      for (const Slot& answer : answers_.find_slots(rank)) ++get_counter(answer.value).value;
      neighbours.sort_slots();
      for (const Slot& neighbour : neighbours.get_slots()) {
        const Slot counter = counters_[neighbour.value];
        counters_[neighbour.value] = {0, 0};
        visit(NetworkEdge{&entities_[rank], &entities_[neighbour.value], static_cast<std::uint32_t>(counter.key),
                          counter.value});
      }
    }
  }

 private:
  static constexpr std::uint32_t invalid_rank = UINT32_MAX;

  /// A multimap over the slots from `first`.
  struct Table {
    Slot* first = nullptr;
    std::size_t size = 0;

    Slice<Slot> get_slots() const { return {first, size}; }
    Slot* get_end() const { return first + size; }
    void add_slot(std::uint64_t key, std::uint32_t value) { first[size++] = {key, value}; }

    void sort_slots() const { detail::heap_sort(get_slots(), &precedes); }
    void remove_duplicates() {
      const Slice<Slot> sorted = get_slots();
      size = 0;
      for (const Slot& slot : sorted) {
        if (size == 0 || precedes(first[size - 1], slot)) first[size++] = slot;
      }
    }

    /// The slots of a sorted table that have this key.
    Slice<const Slot> find_slots(std::uint64_t key) const {
      std::size_t start = 0;
      for (std::size_t end = size; start < end;) {
        const std::size_t middle = start + (end - start) / 2;
        first[middle].key < key ? start = middle + 1 : end = middle;
      }
      std::size_t end = start;
      while (end < size && first[end].key == key) ++end;
      return {first + start, end - start};
    }

    static bool precedes(const Slot& one, const Slot& other) {
      return one.key != other.key ? one.key < other.key : one.value < other.value;
    }
  };

  std::uint32_t find_rank(std::uint32_t id) const {
    const Slice<const Slot> found = nodes_.find_slots(id);
    return found.empty() ? invalid_rank : found[0].value;
  }

  /// A person appears in a paragraph by speaking in it, or by a mention outside its quotations.
  void add_appearances(Slice<const Quote> quotes) {
    Table paragraphs = {nodes_.get_end()};
    for (const Slot& node : nodes_.get_slots()) {
      for (const Mention& mention : entities_[node.value].mentions) {
        if (!mention.attributes.is_quoted) paragraphs.add_slot(node.value, mention.attributes.paragraph);
      }
    }
    for (const Quote& quote : quotes) {
      const std::uint32_t rank = find_rank(quote.speaker);
      if (rank != invalid_rank && quote.paragraph != 0) paragraphs.add_slot(rank, quote.paragraph);
    }
    paragraphs.sort_slots();
    paragraphs.remove_duplicates();
    paragraphs_by_rank_ = paragraphs;
    ranks_by_paragraph_ = {paragraphs.get_end()};
    for (const Slot& slot : paragraphs.get_slots())
      ranks_by_paragraph_.add_slot(slot.value, static_cast<std::uint32_t>(slot.key));
    ranks_by_paragraph_.sort_slots();
  }

  /// A turn answers the turn before it, and a quotation the one before it in the same or the previous paragraph.
  void add_answers(Slice<const Quote> quotes) {
    Table turns = {ranks_by_paragraph_.get_end()};
    for (const Slot& node : nodes_.get_slots()) {
      for (const Mention& mention : entities_[node.value].mentions) {
        if (mention.attributes.is_label) turns.add_slot(mention.extent.start, node.value);
      }
    }
    turns.sort_slots();
    answers_ = {turns.get_end()};
    for (std::size_t index = 1; index < turns.size; ++index)
      add_answer(turns.first[index].value, turns.first[index - 1].value);
    const Quote* previous = nullptr;
    for (const Quote& quote : quotes) {
      if (quote.paragraph == 0) continue;
      if (previous != nullptr && quote.paragraph - previous->paragraph <= 1)
        add_answer(find_rank(quote.speaker), find_rank(previous->speaker));
      previous = &quote;
    }
    answers_.sort_slots();
  }

  void add_answer(std::uint32_t rank, std::uint32_t answered_rank) {
    if (rank != invalid_rank && answered_rank != invalid_rank && rank != answered_rank)
      answers_.add_slot(rank, answered_rank);
  }

  Slice<const Entity> entities_;  // An entity's index is its rank.
  Slice<Slot> counters_;
  Slice<Slot> neighbours_;
  Table nodes_;  // From id to rank.
  Table paragraphs_by_rank_;
  Table ranks_by_paragraph_;
  Table answers_;  // From the rank that answers to the one that is answered.
};

WHOM_END_NAMESPACE
