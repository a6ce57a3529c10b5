// The tree as a caller uses it.
#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <random>
#include <string>
#include <string_view>

#include "cobweb/heap_tree.hpp"
#include "whom/cobweb/graphviz.hpp"

using namespace cobweb_test;
using namespace whom::cobweb;

namespace {

constexpr Value schema[] = {2, 2, 3, 2};

/// Two distinct classes, identified by the last attribute. Each row's tag is its index.
struct TwoKinds : FixedTree<schema, 8> {
  TwoKinds() {
    for (const Values& row : {Values{0, 0, 0, 0}, Values{1, 1, 2, 1}, Values{0, 0, 1, 0}, Values{1, 1, 1, 1},
                              Values{0, 0, missing, 0}, Values{1, 1, 2, 1}}) {
      REQUIRE(insert(to_row(row), cases()) == Status::ok);
    }
  }
};

std::string draw_graph(const View& tree, whom::Slice<const AttributeNames> names = {}, Generality generality = {}) {
  std::string graph;
  write_graphviz(
      tree, [&graph](std::string_view chunk) { graph += chunk; }, names, generality);
  return graph;
}

Bytes read_released_tree(const std::string& name, const std::string& version = "0.1.0") {
  std::ifstream file("tests/released/trees-" + version + "/" + name, std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

std::uint32_t get_version(const Bytes& bytes) {
  return whom::detail::load_u32(&bytes.at(whom::cobweb::detail::HeaderField::version));
}

/// Rows of one attribute, each with a value of its own and that value as its tag.
void insert_identifiers(Tree& tree, Value count) {
  for (Value identifier = 0; identifier < count; ++identifier) {
    REQUIRE(tree.insert(to_row({identifier}), identifier) == Status::ok);
  }
}

}  // namespace

TEST_CASE("a stored row is retrieved with its first tag and its repeats") {
  TwoKinds tree;
  Concept leaf;
  REQUIRE(tree.retrieve(to_row({1, 1, 2, 1}), leaf) == Status::ok);
  CHECK(leaf.tag() == 1);
  CHECK(leaf.cases() == 2);
  CHECK(leaf.value(2) == 2);
  CHECK(tree.cases() == 6);
  CHECK(tree.leaves() == 5);
  REQUIRE(tree.set_tag(leaf, 77) == Status::ok);
  CHECK(leaf.tag() == 77);
}

TEST_CASE("retrieval stops at the chosen generality, on the path to the leaf") {
  const TwoKinds tree;
  const Values row{0, 0, 1, missing};
  Concept path[8];
  std::size_t length = 0;
  REQUIRE(tree.path(to_row(row), path, length) == Status::ok);
  REQUIRE(length >= 3);
  CHECK(path[0] == tree.root());
  CHECK(path[length - 1].tag() == 2);
  for (const Generality generality : {Generality{3}, Generality{1, 1}}) {
    Concept found;
    REQUIRE(tree.retrieve(to_row(row), found, generality) == Status::ok);
    CHECK(found == path[1]);
    CHECK(found.count(3, 0) == 3);
  }
  CHECK(tree.path(to_row(row), {path, 1}, length) == Status::short_buffer);
}

TEST_CASE("prediction copes with missing and never-seen values, and ignores the row's own answer") {
  const TwoKinds tree;
  Prediction prediction;
  for (const Values& row : {Values{1, missing, 999, missing}, Values{1, 1, missing, 0}}) {
    REQUIRE(tree.predict(to_row(row), 3, prediction) == Status::ok);
    CHECK(prediction.value == 1);
  }
  REQUIRE(tree.predict(to_row({1, 1, missing, 1}), 2, prediction, {3}) == Status::ok);
  CHECK(prediction.value == 2);
  CHECK(prediction.probability() == doctest::Approx(2.0 / 3));
  // The nearest leaf lacks the attribute, so an ancestor answers.
  REQUIRE(tree.predict(to_row({0, 0, missing, 0}), 2, prediction) == Status::ok);
  CHECK(prediction.value == 0);
}

TEST_CASE("bad arguments are rejected") {
  FixedTree<schema, 2> tree;
  Concept found;
  Prediction prediction;
  CHECK(tree.retrieve(to_row({0, 0, 0, 0}), found) == Status::not_found);
  CHECK(tree.insert(to_row({0, 0, 0})) == Status::invalid_argument);
  CHECK(tree.insert(to_row({0, 0, 3, 0})) == Status::invalid_argument);
  CHECK(tree.insert({nullptr, 4}) == Status::null_pointer);
  REQUIRE(tree.insert(to_row({0, 0, 0, missing})) == Status::ok);
  CHECK(tree.predict(to_row({0, 0, 0, 0}), 3, prediction) == Status::not_found);
  CHECK(tree.predict(to_row({0, 0, 0, 0}), 4, prediction) == Status::invalid_argument);
  const TwoKinds other;
  CHECK(tree.remove(other.first_leaf()) == Status::not_found);
  CHECK(tree.assign(other) == Status::full);
  CHECK(tree.assign(HeapTree({2, 2, 3, 3}, 1)) == Status::invalid_argument);
  CHECK(tree.cases() == 1);

  Tree blank;
  unsigned char buffer[bytes_needed(Schema(schema), 4)];
  CHECK(blank.insert({}) == Status::invalid_argument);
  CHECK(blank.save(buffer, sizeof buffer) == Status::invalid_argument);
  CHECK(blank.init(nullptr, sizeof buffer, schema, 4) == Status::null_pointer);
  CHECK(blank.init(buffer, sizeof buffer - 1, schema, 4) == Status::short_buffer);
  CHECK(blank.init(buffer, sizeof buffer, schema, 0) == Status::invalid_argument);
  REQUIRE(blank.init(buffer, sizeof buffer, schema, 4) == Status::ok);
  CHECK(blank.save(buffer, sizeof buffer) == Status::invalid_argument);
}

TEST_CASE("sizes are known beforehand, and are 0 past the limits") {
  for (const std::size_t capacity : {1U, 31U, 257U, 100000U}) {
    CHECK(capacity_for(schema, bytes_needed(schema, capacity)) == capacity);
    CHECK(capacity_for(schema, bytes_needed(schema, capacity) - 1) == capacity - 1);
  }
  CHECK(bytes_needed(schema, max_cases + 1) == 0);
  CHECK(bytes_needed(to_row({2, 0}), 1) == 0);
  CHECK(bytes_needed(to_row({65535, 1}), 1) == 0);
  CHECK(bytes_needed(to_row(Values(max_attributes + 1, 2)), 1) == 0);
  CHECK(bytes_needed(to_row(Values(max_attributes, 256)), max_cases) == 0);
}

TEST_CASE("the longest rows work") {
  for (const Value values : {Value{255}, Value{257}}) {
    const Values widest(max_attributes, values);
    Values row(max_attributes, static_cast<Value>(values - 1));
    HeapTree tree(widest, 4);
    for (const Value last : Values{0, 254, 0, missing}) {
      row.back() = last;
      REQUIRE(tree.insert(to_row(row)) == Status::ok);
    }
    CHECK(tree.leaves() == 3);
    CHECK(save_tree(tree) == reference::save_tree(widest, reference::copy_structure(tree.root(), widest.size())));
  }
}

TEST_CASE("a wrong lesson can be removed") {
  TwoKinds tree;
  const Values wrong{0, 0, 2, 1};
  Concept leaf;
  Prediction prediction;
  REQUIRE(tree.insert(to_row(wrong), 0, &leaf) == Status::ok);
  REQUIRE(tree.remove(to_row(wrong)) == Status::ok);
  REQUIRE(tree.predict(to_row(wrong), 3, prediction) == Status::ok);
  CHECK(prediction.value == 0);
  CHECK(tree.remove(to_row(wrong)) == Status::not_found);
  CHECK(tree.remove(leaf) == Status::not_found);
  CHECK(tree.remove(tree.root()) == Status::not_found);
  while (tree.cases() > 0) REQUIRE(tree.remove(tree.first_leaf()) == Status::ok);
  CHECK(!tree.root());
}

TEST_CASE("only the ids of live concepts name one") {
  TwoKinds tree;
  REQUIRE(tree.remove(to_row({1, 1, 1, 1})) == Status::ok);
  const Bytes bytes = save_tree(tree);
  for (const View& view : {static_cast<const View&>(tree), View::trusting(bytes.data())}) {
    int live_ids = 0;
    for (Concept node = view.root(); node; node = node.next(), ++live_ids) CHECK(view.concept_at(node.id()) == node);
    CHECK(live_ids > 4);
    for (std::uint32_t id = 0; id < 2000; ++id) live_ids -= view.concept_at(id) ? 1 : 0;
    CHECK(live_ids == 0);
  }
  const std::uint32_t stale = tree.first_leaf().id();
  tree.clear();
  CHECK(!tree.concept_at(stale));
  CHECK(!View().concept_at(stale));
}

TEST_CASE("a forgetting tree keeps learning when the distribution changes") {
  HeapTree tree(Values(9, 8), 40);
  std::mt19937 random(1);
  for (const unsigned first_kind : {0U, 4U}) {
    int right = 0;
    for (int step = 0; step < 600; ++step) {
      const auto kind = static_cast<Value>(first_kind + random() % 4);
      Values row(9, kind);
      for (int noise = 0; noise < 2; ++noise) {
        const std::size_t attribute = random() % 8;
        row[attribute] = static_cast<Value>(random() % 8);
      }
      Prediction prediction;
      if (step >= 500 && tree.predict(to_row(row), 8, prediction) == Status::ok && prediction.value == kind) ++right;
      REQUIRE(tree.insert_forgetting(to_row(row)) == Status::ok);
    }
    CHECK(right >= 95);
  }
}

TEST_CASE("saved bytes are used in place at any address") {
  const TwoKinds tree;
  Bytes shifted = save_tree(tree);
  shifted.insert(shifted.begin(), 0);
  View view;
  REQUIRE(view.open(shifted.data() + 1, shifted.size() - 1) == Status::ok);
  Concept leaf;
  REQUIRE(view.retrieve(to_row({1, 1, 1, 1}), leaf) == Status::ok);
  CHECK(leaf.tag() == 3);
  CHECK(view.save(Bytes(8).data(), 8) == Status::short_buffer);

  HeapTree repointed({2}, 1);
  REQUIRE(static_cast<View&>(repointed).open(shifted.data() + 1, shifted.size() - 1) == Status::ok);
  CHECK(repointed.insert(to_row({1, 1, 1, 1})) == Status::read_only);
}

TEST_CASE("version 1 keeps its bytes, on every platform") {
  const Bytes bytes = save_tree(TwoKinds());
  CHECK(bytes.size() == 320);
  CHECK(whom::detail::load_u32(&bytes[bytes.size() - 4]) == 616895761U);
}

TEST_CASE("trees saved by 0.1.0 open whole, and accept more rows") {
  TwoKinds kinds;
  CHECK(read_released_tree("two-kinds.tree") == save_tree(kinds));

  // The older release gave this tree more planes than are written now.
  const Bytes old = read_released_tree("identifiers.tree");
  HeapTree loaded({40000}, 71);
  HeapTree grown({40000}, 71);
  insert_identifiers(grown, 70);
  REQUIRE(loaded.load(old.data(), old.size()) == Status::ok);
  CHECK(save_tree(loaded) == save_tree(grown));
  CHECK(loaded.insert(to_row({70})) == Status::ok);
}

TEST_CASE("trees saved by 0.2.0 open whole, and accept more rows") {
  CHECK(read_released_tree("two-kinds.tree", "0.2.0") == save_tree(TwoKinds()));

  const Bytes old = read_released_tree("identifiers.tree", "0.2.0");
  HeapTree loaded({6000}, 300);
  HeapTree expected({6000}, 300);
  insert_identifiers(expected, 299);
  REQUIRE(loaded.load(old.data(), old.size()) == Status::ok);
  CHECK(save_tree(loaded) == save_tree(expected));
  CHECK(loaded.insert(to_row({299})) == Status::ok);
}

TEST_CASE("a tree of identifiers is saved in proportion to its rows") {
  constexpr Value count = 6000;
  HeapTree tree({count}, count);
  insert_identifiers(tree, count);
  Bytes bytes = save_tree(tree);
  CHECK(get_version(bytes) == 2);
  CHECK(bytes.size() < 400 * count);
  View view;
  REQUIRE(view.open(bytes.data(), bytes.size()) == Status::ok);
  CHECK(save_tree(view) == bytes);
  for (Value identifier = 0; identifier < count; identifier += 500) {
    Concept leaf;
    REQUIRE(view.retrieve(to_row({identifier}), leaf) == Status::ok);
    CHECK(leaf.tag() == identifier);
    CHECK(leaf.parent().count(0, identifier) == 1);
  }

  bytes[whom::cobweb::detail::HeaderField::version] = 1;
  reference::write_checksum(bytes);
  CHECK(view.open(bytes.data(), bytes.size()) == Status::corrupt);
}

TEST_CASE("the index finds the same leaves as a scan does") {
  const Values narrow(5, 3);  // Few rows, so that some are in several leaves.
  HeapTree scanned(narrow, 1000);
  HeapTree indexed(narrow, 2000);
  std::mt19937 random(3);
  int mismatch_count = 0;
  for (std::uint32_t step = 0; step < 3000; ++step) {
    Values row;
    for (const Value values : narrow) row.push_back(static_cast<Value>(random() % values));
    Concept expected;
    Concept found;
    REQUIRE(indexed.find(to_row(row), found) == scanned.find(to_row(row), expected));
    REQUIRE(found.tag() == expected.tag());
    Concept retrieved;
    if (found && indexed.retrieve(to_row(row), retrieved) == Status::ok && retrieved != found) ++mismatch_count;
    if (step % 3 == 0) {
      REQUIRE(indexed.remove(to_row(row)) == scanned.remove(to_row(row)));
    } else {
      REQUIRE(indexed.insert(to_row(row), step) == scanned.insert(to_row(row), step));
    }
    if (step == 1500) REQUIRE(indexed.resize(3000) == Status::ok);
  }
  CHECK(mismatch_count > 20);
  CHECK(save_tree(indexed) == save_tree(scanned));
}

TEST_CASE("truncated, altered and foreign bytes are rejected, and change nothing") {
  TwoKinds tree;
  const Bytes good = save_tree(tree);
  for (std::size_t size = 0; size < good.size(); ++size) {
    const Bytes cut(good.data(), good.data() + size);
    CHECK(tree.load(cut.data(), size) == Status::truncated);
  }
  for (std::size_t bit = 0; bit < 8 * good.size(); ++bit) {
    Bytes bad = good;
    bad[bit / 8] = static_cast<unsigned char>(bad[bit / 8] ^ 1U << (bit % 8));
    const Status status = tree.load(bad.data(), bad.size());
    CHECK(status != Status::ok);
    if (bit < 96) CHECK(status == (bit < 64 ? Status::foreign_format : Status::unsupported_version));
    if (bit >= 128) CHECK(status == Status::corrupt);

    // With the checksum repaired, only a valid tree may open.
    reference::write_checksum(bad);
    View view;
    if (view.open(bad.data(), bad.size()) != Status::ok) continue;
    const Values found{view.values(0), view.values(1), view.values(2), view.values(3)};
    CHECK(reference::save_tree(found, reference::copy_structure(view.root(), found.size())) == bad);
  }
  CHECK(save_tree(tree) == good);
}

TEST_CASE("the checksum is XXH32") {
  const auto hash_text = [](std::string_view text) {
    return whom::detail::compute_checksum(Bytes(text.begin(), text.end()).data(), text.size());
  };
  CHECK(hash_text("") == 0x02CC5D05U);
  CHECK(hash_text("abc") == 0x32D153FFU);
  CHECK(hash_text("Nobody inspects the spammish repetition") == 0xE2293B2FU);
}

TEST_CASE("a graph shows what distinguishes concepts, and names stay text") {
  const TwoKinds tree;
  const std::string_view values[] = {"a\"]; b\\N", "R&amp;\nD"};
  const AttributeNames names[] = {{"first", values}};
  const std::string graph = draw_graph(tree, names, {1, 1});
  CHECK(graph.find(R"("3 cases\nfirst: a\"]; b\\N\l1: 0\l3: 0\l")") != std::string::npos);
  CHECK(graph.find("first: R&amp;amp; D") != std::string::npos);
  CHECK(graph.find("1 case") == std::string::npos);
  CHECK(draw_graph(tree).find("1 case") != std::string::npos);
}
