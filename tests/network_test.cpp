#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <random>
#include <set>
#include <string>
#include <vector>

#include "whom/models/description.hpp"

namespace {

namespace models = whom::detail::models;
namespace nn = whom::detail::nn;

struct Fruit {
  unsigned colour;
  unsigned word;
};
struct Tree {
  unsigned height;
};
constexpr nn::Feature<Fruit> fruit_features[] = {
    {"colour", 3, [](const Fruit& fruit) { return fruit.colour; }},
    {"word", nn::make_word_id_values(10), [](const Fruit& fruit) { return fruit.word; }},
};
constexpr nn::Feature<Tree> tree_features[] = {{"height", 20, [](const Tree& tree) { return tree.height; }}};
using Network = nn::Network<48, 1, fruit_features, tree_features>;

using Numbers = std::vector<unsigned>;
Numbers to_numbers(const nn::Rows& rows) { return {rows.begin(), rows.end()}; }

}  // namespace

TEST_CASE("rows and sizes follow from the features") {
  CHECK(Network::row_count == 33);
  CHECK(to_numbers(Network::select_rows<fruit_features>(Fruit{1, 4})) == Numbers{1, 7});
  CHECK(to_numbers(Network::select_rows<fruit_features>(Fruit{9, 10})) == Numbers{2, 3});
  CHECK(to_numbers(Network::select_rows<tree_features>(Tree{5})) == Numbers{18});
}

TEST_CASE("no two features of a network share a name") {
  for (const models::NetworkFormat& network : models::network_formats) {
    std::set<std::string> names;
    for (const models::DescriptionLine& line : network.lines) CHECK_MESSAGE(names.insert(line.name).second, line.name);
  }
}

TEST_CASE("the network's vector arithmetic equals plain arithmetic") {
  std::mt19937 random(1);
  std::vector<unsigned char> table(Network::bytes);
  const nn::Weights weights{table.data()};
  const Network network(weights);
  for (unsigned round = 0; round < 50; ++round) {
    for (std::size_t offset = 0; offset < table.size(); ++offset) {
      table[offset] =
          static_cast<unsigned char>(offset < Network::row_count * Network::width ? random() % 64 : random());
    }
    nn::Rows rows{{}, static_cast<std::uint32_t>(1 + round % nn::Rows::capacity), 0};
    for (std::uint32_t& row : rows.numbers) row = static_cast<std::uint32_t>(random() % Network::row_count);
    std::uint32_t expected = 0;
    for (std::size_t unit = 0; unit < Network::width; ++unit) {
      int sum = 0;
      for (const std::size_t row : rows)
        sum += table[row * Network::width + Network::get_unit_offset(unit)] - int{nn::row_zero_point};
      const auto weight =
          static_cast<std::int16_t>(whom::detail::load_u16(&table[Network::row_count * Network::width + 2 * unit]));
      expected += static_cast<std::uint32_t>(std::max(sum, 0) * weight);
    }
    CHECK(static_cast<std::uint32_t>(network.compute_score(Network::apply_relu(network.sum_rows(rows)), 0)) ==
          expected);
  }
}

TEST_CASE("odds follow the exponential") {
  for (int tenths = 0; tenths < 50; ++tenths) {
    const double odds = nn::compute_negative_exp(tenths * nn::row_unit * nn::output_unit / 10);
    CHECK(odds / (65536 * std::exp(-tenths / 10.0)) == doctest::Approx(1).epsilon(0.005));
  }
}
