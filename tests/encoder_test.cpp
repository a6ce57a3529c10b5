// The large model's file, tokenizer and network.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <memory>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "../fuzz/support/tiny_encoder.hpp"
#include "large/shipped.hpp"

namespace {

namespace models = whom::detail::models;
namespace nn = whom::detail::nn;
using whom::Status;

struct ReferenceSubword {
  std::string spelling;
  unsigned shape = 0;
  std::vector<double> outputs;
};

/// Written by examples/train/large/reference.py.
std::vector<ReferenceSubword> read_reference() {
  std::istringstream lines(large_test::read_file("tests/large/reference.txt"));
  std::vector<ReferenceSubword> subwords;
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    ReferenceSubword& subword = subwords.emplace_back();
    fields >> subword.spelling >> subword.shape;
    for (double output = 0; fields >> output;) subword.outputs.push_back(output);
  }
  return subwords;
}

/// The one window of the reference passage, as the engine fills and encodes it.
const nn::Activations& encode_passage() {
  static const auto kept = std::make_unique<nn::Activations>();
  const nn::Encode encode = [](const nn::EncoderTables& tables, nn::Activations& activations) {
    nn::encoder_at(0)(tables, activations);
    *kept = activations;
  };
  const auto resolver = std::make_unique<whom::Resolver>(large_test::load_model());
  std::vector<unsigned char> buffer(whom::encoder_bytes());
  REQUIRE(whom::detail::LargeAccess::attach_large_stage(*resolver, buffer.data(), buffer.size(), {}, encode) ==
          Status::ok);
  const std::string text = large_test::read_file("tests/large/passage.txt");
  REQUIRE(resolver->resolve(text).begin()->form == whom::Form::which);
  return *kept;
}

bool is_rejected(const train::SectionMap& encoder) {
  const train::Bytes bytes = fuzz::make_large_model(encoder);
  whom::Model model;
  whom::ModelFault error;
  return whom::Model::load(bytes.data(), bytes.size(), model, error) == Status::corrupt && error.section == "encoder";
}

nn::EncoderTables read_encoder_tables(const whom::Model& model) {
  models::TransformerTables tables;
  REQUIRE(whom::detail::models::read_transformer_tables(model.get_tables(), true, tables));
  return tables.encoder;
}

}  // namespace

TEST_CASE("the subwords are the reference tokenizer's, and the outputs PyTorch's") {
  const nn::EncoderTables tables = read_encoder_tables(large_test::load_model());
  const nn::Activations& encoded = encode_passage();
  const std::vector<ReferenceSubword> expected = read_reference();
  REQUIRE(encoded.count == expected.size());
  double error = 0;
  double signal = 0;
  for (std::size_t position = 0; position < expected.size(); ++position) {
    CAPTURE(position);
    CHECK(std::string(tables.get_spelling(encoded.subwords[position].id)) == expected[position].spelling);
    CHECK(static_cast<unsigned>(encoded.subwords[position].shape) == expected[position].shape);
    for (std::size_t output = 0; output < expected[position].outputs.size(); ++output) {
      error += std::pow(encoded.outputs[position][output] - expected[position].outputs[output], 2);
      signal += std::pow(expected[position].outputs[output], 2);
    }
  }
  CHECK(std::sqrt(error / signal) < 0.06);
}

TEST_CASE("every kernel of this processor gives the portable kernel's outputs") {
  const train::Bytes file = fuzz::make_large_model(fuzz::TinyEncoder(1, nn::max_window).get_sections());
  const nn::EncoderTables tables = read_encoder_tables(whom::Model::trusting(file.data()));
  const std::size_t row_bytes = tables.output_count * sizeof(std::int16_t);
  const auto expected = std::make_unique<nn::Activations>();
  const auto found = std::make_unique<nn::Activations>();
  for (const std::size_t count : {3U, 64U, 65U, 190U, 320U}) {
    expected->count = count;
    for (std::size_t position = 0; position < count; ++position)
      expected->subwords[position].id = static_cast<std::uint16_t>(position * 7 % 190);
    nn::encode_with<nn::PortableKernel>(tables, *expected);
    CHECK(std::memcmp(expected->outputs[1], expected->outputs[2], row_bytes) != 0);
    for (std::size_t rank = 0; const nn::Encode encode = nn::encoder_at(rank); ++rank) {
      std::memset(static_cast<void*>(found.get()), 0xA5, sizeof *found);
      found->count = count;
      std::copy_n(expected->subwords, count, found->subwords);
      encode(tables, *found);
      for (std::size_t row = 0; row < count; ++row)
        REQUIRE(std::memcmp(found->outputs[row], expected->outputs[row], row_bytes) == 0);
    }
  }
}

TEST_CASE("a run of weights is accepted just if no inputs can overflow 16 bits") {
  std::minstd_rand random(1);
  int accepted = 0;
  for (int trial = 0; trial < 20000; ++trial) {
    unsigned char run[nn::run_bytes];
    int extremes[2][2] = {};  // By half, and by sign.
    for (std::size_t position = 0; position < nn::run_bytes; ++position) {
      const int weight = static_cast<int>(random() % 128) - 64;
      run[position] = static_cast<unsigned char>(weight);
      extremes[position / 2 % 2][weight < 0 ? 1 : 0] += 255 * weight;
    }
    const bool fits =
        std::max(extremes[0][0], extremes[1][0]) <= INT16_MAX && std::min(extremes[0][1], extremes[1][1]) >= INT16_MIN;
    REQUIRE(nn::run_fits_16_bits(whom::detail::load_u64(run), whom::detail::load_u64(run + 8)) == fits);
    accepted += fits ? 1 : 0;
  }
  CHECK(accepted > 100);
}

TEST_CASE("the integer GELU and powers of two are close to the real ones") {
  for (std::int32_t value = -8192; value <= 8192; ++value) {
    const double real = value / 1024.0;
    REQUIRE(std::abs(nn::apply_gelu(value) / 1024.0 - real * std::erfc(-real / std::sqrt(2.0)) / 2) < 0.007);
  }
  for (std::int32_t repeat_count = 0; repeat_count <= 2560; ++repeat_count) {
    REQUIRE(std::abs(nn::compute_negative_exp2(repeat_count) - 255 * std::exp2(-repeat_count / 256.0)) < 1.5);
  }
}

TEST_CASE("a damaged encoder is rejected by name") {
  const train::SectionMap valid = fuzz::TinyEncoder(1).get_sections();
  REQUIRE_FALSE(is_rejected(valid));
  const auto overwrite_section = [&](const char* name, std::size_t offset, unsigned char value, std::size_t count = 1) {
    train::SectionMap damaged = valid;
    std::fill_n(&damaged[name][offset], count, value);
    return damaged;
  };
  for (const auto& section : valid) {
    train::SectionMap truncated = valid;
    truncated[section.first].pop_back();
    CHECK_MESSAGE(is_rejected(truncated), section.first);
  }
  using whom::detail::nn::Settings;
  const train::Bytes& settings = valid.at("encoder");
  for (std::size_t end = Settings::record_bytes; end <= settings.size(); end += Settings::record_bytes) {
    const std::string name = reinterpret_cast<const char*>(&settings[end - Settings::record_bytes]);
    const bool is_checked =
        name == "window" || name == "width" || name == "left_context" || name == "mention" || name == "speaker.key";
    if (is_checked) CHECK_MESSAGE(is_rejected(overwrite_section("encoder", end - 1, 1)), name);
  }
  CHECK(is_rejected(overwrite_section("vocabulary.ends", 0, 0)));                // An empty spelling.
  CHECK(is_rejected(overwrite_section("heads.weights", 0, 64)));                 // An eighth bit.
  CHECK(is_rejected(overwrite_section("heads.weights", 0, 17, nn::run_bytes)));  // A run that can overflow.
  CHECK(is_rejected(overwrite_section("layer00.sizes", 0, 0)));                  // No heads.
  CHECK(is_rejected(overwrite_section("layer00.sizes", 4, 8)));                  // Half a run of inner units.
}

TEST_CASE("an encoder of format 2 loads only when it is complete") {
  const train::SectionMap valid = fuzz::TinyEncoder(1).get_format_2_sections();
  REQUIRE_FALSE(is_rejected(valid));
  const train::Bytes& bytes = valid.at("encoder");
  for (std::size_t size = 0; size < bytes.size(); size += 997)
    CHECK(is_rejected({{"encoder", {bytes.data(), bytes.data() + size}}}));
}
