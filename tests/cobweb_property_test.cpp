// The tree against the plain reference, on seeded input.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "cobweb/script.hpp"

using namespace cobweb_test;
using whom::cobweb::Concept;
using whom::cobweb::Value;

namespace {

struct Extent {
  std::uint32_t depth = 0;
  std::uint32_t width = 0;
};

Extent measure_extent(const whom::cobweb::View& tree) {
  Extent extent;
  for (Concept node = tree.root(); node; node = node.next()) {
    std::uint32_t width = 0;
    for (Concept child = node.first_child(); child; child = child.next_sibling()) ++width;
    extent = {std::max(extent.depth, node.depth()), std::max(extent.width, width)};
  }
  return extent;
}

void insert_in_both(HeapTree& tree, const Values& schema, reference::Node& model, const Values& row) {
  REQUIRE(tree.insert(to_row(row)) == Status::ok);
  reference::insert_leaf(model, reference::make_leaf(row));
  REQUIRE(save_tree(tree) == reference::save_tree(schema, model));
}

}  // namespace

TEST_CASE("random operations leave the tree equal to the reference") {
  std::size_t largest = 0;
  for (unsigned seed = 0; seed < 48; ++seed) {
    std::mt19937 random(seed);
    Bytes script(400);
    for (unsigned char& byte : script) byte = static_cast<unsigned char>(random());
    script[0] = static_cast<unsigned char>(seed);  // Selects the row length.
    largest = std::max(largest, Script(script.data(), script.size()).run_operations());
  }
  CHECK(largest > 30);
}

TEST_CASE("unrelated rows stop widening a concept at the limit") {
  const Values schema{200};
  HeapTree tree(schema, 100);
  reference::Node model;
  for (Value value = 0; value < 80; ++value) insert_in_both(tree, schema, model, {value});
  CHECK(measure_extent(tree).width == whom::cobweb::max_children);
}

TEST_CASE("an insert at the end of a chain shortens it") {
  // Each link is too wide to be split into its parent, so COBWEB's own operators keep the chain.
  const Values schema{2};
  reference::Node model = reference::make_leaf({0}, 60000);
  for (std::uint32_t link = 0; link <= whom::cobweb::deep_path; ++link) {
    model = reference::make_branch({model});
    model.children.resize(link % 2 == 0 ? 64 : 2, reference::make_leaf({1}));
  }
  HeapTree tree(schema, 1200);
  const Bytes bytes = reference::save_tree(schema, model);
  REQUIRE(tree.load(bytes.data(), bytes.size()) == Status::ok);
  reference::Node unshortened = model;
  std::vector<reference::Node*> path;
  reference::descend_tree(unshortened, reference::make_leaf({0}), path);
  REQUIRE(path.size() > whom::cobweb::deep_path);

  insert_in_both(tree, schema, model, {0});
  Concept leaf;
  REQUIRE(tree.find(to_row({0}), leaf) == Status::ok);
  CHECK(leaf.depth() == path.size() - 1);
  CHECK(measure_extent(tree).width == whom::cobweb::max_children);
}

TEST_CASE("sorted rows make a shallow tree, whatever its capacity") {
  const Values schema(12, 2);
  HeapTree small_tree(schema, 2048);
  HeapTree large_tree(schema, 20000);
  for (unsigned number = 0; number < 2048; ++number) {
    Values row;
    for (unsigned bit = 0; bit < schema.size(); ++bit) row.push_back(static_cast<Value>(number >> bit & 1));
    REQUIRE(small_tree.insert(to_row(row)) == Status::ok);
    REQUIRE(large_tree.insert(to_row(row)) == Status::ok);
  }
  CHECK(measure_extent(small_tree).depth <= 12);
  CHECK(save_tree(small_tree) == save_tree(large_tree));
}

TEST_CASE("counts pass 16 bits and stop at the limit") {
  const Values schema{6, 2};
  for (const std::int64_t heavy : {std::int64_t{65527}, std::int64_t{whom::cobweb::max_cases} - 15}) {
    reference::Node model = reference::make_branch({reference::make_leaf({0, 0}, heavy)});
    for (Value value = 1; value < 6; ++value) model.children.push_back(reference::make_leaf({value, 0}));
    const Bytes bytes = reference::save_tree(schema, model);
    HeapTree tree(schema, 400);
    REQUIRE(tree.load(bytes.data(), bytes.size()) == Status::ok);
    for (int repeat = 0; repeat < 10; ++repeat) insert_in_both(tree, schema, model, {0, 0});
    CHECK(tree.root().count(1, 0) == heavy + 15);

    const bool at_limit = heavy > 65535;
    CHECK(tree.insert(to_row({1, 1})) == (at_limit ? Status::full : Status::ok));
    CHECK(tree.insert_forgetting(to_row({1, 1})) == Status::ok);
    CHECK(tree.cases() == (at_limit ? whom::cobweb::max_cases : heavy + 17));
  }
}

TEST_CASE("the division of a 32-bit build for size equals the built-in one") {
  std::mt19937_64 random(1);
  for (unsigned index = 0; index < 64 * 64; ++index) {
    const std::uint64_t dividend = random() >> index % 64;
    const std::uint64_t divisor = std::max<std::uint64_t>(random() >> index / 64, 1);
    CHECK(whom::detail::divide_by_shifting(dividend, divisor) == dividend / divisor);
  }
  CHECK(whom::detail::divide_by_shifting(UINT64_MAX, 1) == UINT64_MAX);
}
