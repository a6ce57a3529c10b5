// The model's file: what is accepted, and how the rest is rejected.
#include <doctest/doctest.h>

#include <cmath>
#include <cstddef>
#include <fstream>
#include <iterator>
#include <regex>
#include <string>
#include <string_view>

#include "../examples/train/model_bytes.hpp"
#include "whom/resolve/resolver.hpp"

namespace {

using train::Bytes;
using train::ModelBytes;
using whom::Status;
namespace models = whom::detail::models;
namespace nn = whom::detail::nn;

Bytes get_default_bytes() {
  const auto bytes = whom::default_model().bytes();
  return {bytes.begin(), bytes.end()};
}

std::string read_file(const char* path) {
  std::ifstream file(path, std::ios::binary);
  REQUIRE(file);
  return {std::istreambuf_iterator<char>(file), {}};
}

Status load_model(const Bytes& bytes, std::size_t size) {
  whom::Model model;
  const Status status = whom::Model::load(bytes.data(), size, model);
  CHECK(model.loaded() == (status == Status::ok));
  return status;
}

/// The names in the `ModelFault`, once the file has been rejected with `cause`.
std::string get_rejected_names(const Bytes& bytes, Status cause) {
  whom::Model model;
  whom::ModelFault error;
  CHECK(whom::Model::load(bytes.data(), bytes.size(), model, error) == cause);
  return std::string(error.section) + (error.feature.empty() ? "" : " ") + std::string(error.feature);
}

/// The default model, with one substring of a network's description replaced.
Bytes replace_in_description(std::string_view section, std::string_view original, std::string_view replacement) {
  ModelBytes model(get_default_bytes());
  std::string text(model.get_section(section).begin(), model.get_section(section).end());
  text.replace(text.find(original), original.size(), replacement);
  model.get_section(section).assign(text.begin(), text.end());
  return model.build_file();
}

/// A line for each link: where its pronoun starts, its confidence in thousandths, and where its antecedents start.
std::string format_links(const whom::Model& model, std::string_view text) {
  whom::Resolver resolver(model);
  std::string lines;
  for (const whom::Link& link : resolver.resolve(text)) {
    lines += std::to_string(link.pronoun.start) + " " + std::to_string(std::lround(link.confidence * 1000));
    for (const whom::Extent& phrase : link.antecedents) lines += " " + std::to_string(phrase.start);
    lines += "\n";
  }
  return lines;
}

}  // namespace

TEST_CASE("the default model was trained for these very features") {
  CHECK(get_rejected_names(get_default_bytes(), Status::ok) == "");
}

TEST_CASE("damage to a model is named") {
  const Bytes bytes = get_default_bytes();
  for (std::size_t size = 0; size < bytes.size(); size += size < 64 ? 1 : 997)
    CHECK(load_model(bytes, size) == Status::truncated);
  const auto flip_bit = [&](std::size_t offset) {
    Bytes copy = bytes;
    copy[offset] ^= 0x40U;
    return copy;
  };
  CHECK(get_rejected_names(flip_bit(0), Status::foreign_format) == "");
  CHECK(get_rejected_names(flip_bit(models::version_offset), Status::unsupported_version) == "");
  CHECK(get_rejected_names(flip_bit(nn::Sections::header_bytes), Status::corrupt) == "");
  const nn::Sections sections(bytes.data());
  for (std::size_t index = 0; index < sections.get_section_count(); ++index) {
    const std::string name(sections.get_name(index));
    const auto at = static_cast<std::size_t>(sections.find_section(name).data() - bytes.data());
    CHECK(at % 64 == 0);
    CHECK(get_rejected_names(flip_bit(at), Status::corrupt) == name);
  }
}

TEST_CASE("an invalid table is rejected despite a correct checksum") {
  const auto with_byte = [](std::string_view section, std::size_t offset) {
    ModelBytes model(get_default_bytes());
    model.get_section(section).at(offset) = 0xFF;
    return get_rejected_names(model.build_file(), Status::corrupt);
  };
  CHECK(with_byte("words", 17) == "words");
  CHECK(with_byte("tag_classes", 7) == "words");
  CHECK(with_byte("word_classes", 0) == "words");
  CHECK(with_byte("entities", 0) == "entities");
  CHECK(with_byte("cases", 0) == "cases");
  CHECK(with_byte("calibration", 0) == "calibration");
  CHECK(with_byte("thresholds", 1) == "thresholds");
  ModelBytes short_network(get_default_bytes());
  short_network.get_section("roles").pop_back();
  CHECK(get_rejected_names(short_network.build_file(), Status::corrupt) == "roles");
}

TEST_CASE("a model for other features is rejected by name") {
  const auto get_differing_feature = [](std::string_view original, std::string_view replacement) {
    return get_rejected_names(replace_in_description("entities.features", original, replacement),
                              Status::unsupported_version);
  };
  CHECK(get_differing_feature("pronouns_used 8\ndoubt 14\n", "doubt 14\npronouns_used 8\n") ==
        "entities pronouns_used");
  CHECK(get_differing_feature("salience 14\n", "salience 140\n") == "entities salience");
  CHECK(get_differing_feature("salience 14\n", "") == "entities salience");
  CHECK(get_differing_feature("width 48", "width 64") == "entities width");
  CHECK(get_differing_feature("paragraph_subject 32\n", "paragraph_subject 32\nrhyme 2\n") == "entities rhyme");
}

TEST_CASE("a model that lacks the latest groups of features answers as if their weights were zero") {
  using Network = whom::detail::feature::EntityNetwork;
  const std::string file = read_file("tests/released/model-0.1.0/small.model");
  const std::string text = read_file("tests/released/model-0.1.0/text.txt");
  ModelBytes made(Bytes(file.begin(), file.end()));
  const std::string expected = format_links(made.load_model(), text);

  const std::size_t groups = models::entity_format.min_groups;
  Bytes& weights = made.get_section("entities");
  weights.erase(weights.begin() + Network::get_first_row(groups) * Network::width,
                weights.begin() + Network::row_count * Network::width);
  Bytes& names = made.get_section("entities.features");
  names.resize(std::string(names.begin(), names.end()).find("expected_by_verb"));
  CHECK(format_links(made.load_model(), text) == expected);
}

TEST_CASE("a section that the library does not know is kept, and checked only on request") {
  ModelBytes made(get_default_bytes());
  made.get_section("extra") = {1, 2, 3};
  Bytes bytes = made.build_file();
  whom::Model model;
  REQUIRE(whom::Model::load(bytes.data(), bytes.size(), model) == Status::ok);
  CHECK(Bytes(model.section("extra").begin(), model.section("extra").end()) == Bytes{1, 2, 3});
  CHECK(model.check_section("extra") == Status::ok);
  CHECK(model.section("ext").data() == nullptr);
  CHECK(model.check_section("ext") == Status::not_found);
  bytes[static_cast<std::size_t>(model.section("extra").data() - bytes.data())] = 9;
  REQUIRE(whom::Model::load(bytes.data(), bytes.size(), model) == Status::ok);
  CHECK(model.check_section("extra") == Status::corrupt);
}

TEST_CASE("a model has its own thresholds and calibration") {
  ModelBytes made(get_default_bytes());
  made.set_thresholds({500, 625, 750});
  CHECK(made.load_model().rewrite_threshold(whom::Form::her) == 0.5F);
  CHECK(made.load_model().rewrite_threshold(whom::Form::its) == 0.625F);
  CHECK(made.load_model().rewrite_threshold(whom::Form::them) == 0.75F);

  const auto get_confidence = [&made](std::uint16_t loss_without_name) {
    made.set_calibration({0, 0, loss_without_name, 32});
    whom::Resolver resolver(made.load_model());
    return resolver.resolve("A woman came in. She sat down.").begin()->confidence;
  };
  CHECK(get_confidence(500) == doctest::Approx(get_confidence(0) / 2).epsilon(0.01));
}

TEST_CASE("the cases vote only for a model that weighs their vote") {
  const auto get_vote = [](const whom::Model& model) {
    whom::Resolver resolver(model);
    REQUIRE(resolver.resolve("We thanked the nurse who stayed.").status() == Status::ok);
    REQUIRE(resolver.next() != nullptr);
    return whom::detail::TrainingHook::get_ranker(resolver).get_votes().retrieved;
  };
  const std::string file = read_file("tests/released/model-0.1.0/small.model");
  ModelBytes released(Bytes(file.begin(), file.end()));
  const whom::Slice<const unsigned char> cases = whom::default_model().case_bytes();
  released.set_case_base({cases.begin(), cases.end()});  // Its own tree is empty.
  CHECK(get_vote(released.load_model()).conjunct_count == 1);
  CHECK(get_vote(whom::default_model()).conjunct_count == 0);

  whom::detail::models::ModelTables blank = released.load_model().get_tables();
  const Bytes weights(whom::detail::syntax::AttachmentNetwork::bytes, whom::detail::nn::row_zero_point);
  blank.attachment = {weights.data()};
  blank.compute_case_vote = nullptr;
  CHECK(get_vote(whom::Model(whom::detail::models::attach_case_vote(blank))).conjunct_count == 0);
}

TEST_CASE("the small model of 0.2.0 loads, and gives the antecedents that 0.2.0 gave") {
  const std::string file = read_file("tests/released/model-0.2.0/small.model");
  whom::Model model;
  REQUIRE(whom::Model::load(file.data(), file.size(), model) == Status::ok);
  // Confidences may change, since the library chooses the candidates.
  const auto remove_confidences = [](const std::string& lines) {
    return std::regex_replace(lines, std::regex(R"((^|\n)(\d+) \d+)"), "$1$2");
  };
  const std::string actual = format_links(model, read_file("tests/released/model-0.2.0/text.txt"));
  CHECK(remove_confidences(actual) == remove_confidences(read_file("tests/released/model-0.2.0/links.txt")));
}

TEST_CASE("a model of format 1 opens in place, and answers as it did") {
  const std::string file = read_file("tests/released/model-0.1.0/small.model");
  const std::string text = read_file("tests/released/model-0.1.0/text.txt");
  whom::Model model;
  REQUIRE(whom::Model::load(file.data(), file.size(), model) == Status::ok);
  CHECK(static_cast<const void*>(model.bytes().data()) == file.data());
  CHECK(model.section("words").empty());
  CHECK(model.rewrite_threshold(whom::Form::it) == 0.84F);
  // Its confidences may move a little, since the candidates are the library's.
  const auto round_to_tenths = [](const std::string& lines) {
    return std::regex_replace(lines, std::regex(R"((^|\n)(\d+ \d)\d\d)"), "$1$2");
  };
  CHECK(round_to_tenths(format_links(model, text)) ==
        round_to_tenths(read_file("tests/released/model-0.1.0/links.txt")));

  Bytes bytes(file.begin(), file.end());
  CHECK(format_links(ModelBytes(bytes).load_model(), text) == format_links(model, text));
  CHECK(load_model(bytes, bytes.size() - 1) == Status::truncated);
  bytes[bytes.size() / 2] ^= 1U;
  CHECK(load_model(bytes, bytes.size()) == Status::corrupt);
}
