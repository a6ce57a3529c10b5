#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

#include "../examples/train/trainer.hpp"

namespace {

/// A treebank in which "who" always goes with the first of two made-up nouns, and "they" with the second.
class Treebank {
 public:
  Treebank() {
    std::ofstream file(path_);
    for (int document = 0; document < 60; ++document) {
      file << "# newdoc id = d" << document << "\n# text = zibs of wugs who sing say they dance\n"
           << "1\tzibs\t_\tNOUN\tNNS\t_\t6\tnsubj\t_\t_\n2\tof\t_\tADP\tIN\t_\t3\tcase\t_\t_\n"
           << "3\twugs\t_\tNOUN\tNNS\t_\t1\tnmod\t_\tEntity=(1-person)\n4\twho\t_\tPRON\tWP\t_\t5\tnsubj\t1:ref\t_\n"
           << "5\tsing\t_\tVERB\tVBP\t_\t1\tacl:relcl\t_\t_\n6\tsay\t_\tVERB\tVBP\t_\t0\troot\t_\t_\n"
           << "7\tthey\t_\tPRON\tPRP\t_\t8\tnsubj\t_\tEntity=(1-person)\n8\tdance\t_\tVERB\tVBP\t_\t6\tccomp\t_\t_\n\n";
    }
  }
  ~Treebank() { std::filesystem::remove(path_); }

  std::vector<unsigned char> train_model(const std::string& seed, const std::string& without = "cases") const {
    const train::Settings settings(
        {"--treebank", path_.string(), "--seed", seed, "--without", "cases", "--without", without});
    train::ModelBytes bytes = train::build_lexicon(settings);
    train::run_stages(settings, {}, bytes);
    const auto made = bytes.load_model().bytes();
    return {made.begin(), made.end()};
  }

 private:
  std::filesystem::path path_ =
      std::filesystem::temp_directory_path() / ("whom-" + std::to_string(std::random_device()()) + ".conllu");
};

}  // namespace

TEST_CASE("a model learns a user's treebank, and the same seed gives the same bytes") {
  const Treebank treebank;
  const std::vector<unsigned char> bytes = treebank.train_model("1");
  CHECK((treebank.train_model("1") == bytes));
  CHECK((treebank.train_model("2") != bytes));

  whom::Model model;
  REQUIRE(whom::Model::load(bytes.data(), bytes.size(), model) == whom::Status::ok);
  whom::Resolver resolver(model);
  const std::string_view text = "zibs of wugs who sing say they dance";
  std::string heads;
  for (const whom::Link& link : resolver.resolve(text)) {
    for (const whom::Extent& phrase : link.antecedents) heads += std::string(phrase.head(text)) + " ";
  }
  CHECK(heads == "zibs wugs ");
}

TEST_CASE("a feature that is left out has no weight") {
  const Treebank treebank;
  const auto has_weight = [&treebank](const std::string& without) {
    train::ModelBytes bytes(treebank.train_model("1", without));
    const std::vector<bool> owned = train::mark_feature_rows(train::models::entity_format, {"entities.salience"});
    constexpr std::size_t width = whom::detail::feature::EntityNetwork::width;
    for (std::size_t offset = 0; offset < owned.size() * width; ++offset) {
      if (owned[offset / width] && bytes.get_weights(train::models::entity_format)[offset] != train::nn::row_zero_point)
        return true;
    }
    return false;
  };
  CHECK(has_weight("entities.doubt"));
  CHECK(!has_weight("entities.salience"));
  CHECK_THROWS_WITH(treebank.train_model("1", "entities.rhyme"), doctest::Contains("the feature entities.rhyme"));
}

TEST_CASE("a base whose features are outdated is rejected, unless that network is trained again") {
  const Treebank treebank;
  train::ModelBytes made(treebank.train_model("1"));
  made.get_section("entities.features").pop_back();
  const auto retrain_model = [&made](const std::string& from) {
    train::ModelBytes base(made.build_file());
    train::run_stages(train::Settings({"--base", "made", "--from", from}), {}, base);
    return base.load_model().loaded();
  };
  CHECK(retrain_model("personal"));
  CHECK_THROWS_WITH(retrain_model("none"), doctest::Contains("entities differs"));
}

TEST_CASE("a model learns a teacher's odds") {
  const Treebank treebank;
  train::ModelBytes bytes(treebank.train_model("1"));
  const std::string text = "zibs of wugs who sing say they dance";
  std::istringstream file(std::to_string(text.size()) + "\n" + text + "\t26 26:70 18:30\n");
  std::vector<train::LabelledText> labelled;
  train::read_labelled(file, "labels", labelled);
  labelled.resize(200, labelled[0]);
  train::run_stages(train::Settings({"--base", "made", "--from", "personal"}), labelled, bytes);

  whom::Resolver resolver(bytes.load_model());
  int seen = 0;
  for (const whom::Link& link : resolver.resolve(text)) {
    if (link.form != whom::Form::they) continue;
    ++seen;
    CHECK(link.antecedents[0].head(text) == "zibs");
    CHECK(link.confidence == doctest::Approx(0.7).epsilon(0.06));
  }
  CHECK(seen == 1);
}

TEST_CASE("a label outside its text is rejected") {
  std::istringstream file("9\nShe left.\t0 5:100\n");
  std::vector<train::LabelledText> labelled;
  CHECK_THROWS_WITH(train::read_labelled(file, "labels", labelled), doctest::Contains("labels: document 1: "));
}

TEST_CASE("a wrong option is named") {
  CHECK_THROWS_WITH(train::Settings({"--trees", "a"}), "unknown option --trees");
  CHECK_THROWS_WITH(train::Settings({"--treebank"}), "--treebank needs a value");
}

TEST_CASE("a model learns a user's clusters, and a damaged clustering network is rejected") {
  const std::string text = "A lamp fell. A lamp broke.";
  const auto count_entities = [&](const std::string& second_entity) {
    std::istringstream file("26 2 0 0 1\n" + text + "\n0 6 2 6 1 4\n13 19 15 19 " + second_entity + " 4\n");
    std::vector<train::ClusterText> texts;
    train::read_cluster_texts(file, "clusters", texts);
    texts.resize(100, texts[0]);
    const auto base = whom::default_model().bytes();
    train::ModelBytes bytes({base.begin(), base.end()});
    train::train_cluster_networks(texts, 1, {}, bytes);
    whom::Resolver resolver(bytes.load_model());
    static whom::SizedEntityTracker<16> tracker;
    std::set<std::uint32_t> entities;
    const auto record_entity = [&](const whom::Mention& mention) { entities.insert(mention.entity); };
    REQUIRE(whom::find_mentions(resolver, tracker, text, record_entity) == whom::Status::ok);

    bytes.get_section("speakers")[0] = 255;
    CHECK_THROWS_WITH(bytes.load_model(), doctest::Contains("section speakers"));
    bytes.get_section("antecedents").pop_back();
    CHECK_THROWS_WITH(bytes.load_model(), doctest::Contains("section antecedents"));
    return entities.size();
  };
  CHECK(count_entities("1") == 1);
  CHECK(count_entities("2") == 2);
}

TEST_CASE("a linking setting replaces the stored one, and an unknown one is rejected") {
  train::ModelBytes bytes;
  for (const char* setting : {"min_speaker=10", "min_merge=20", "min_speaker=30"})
    train::store_linking_settings(train::Settings({"--linking", setting}), bytes);
  const train::Bytes& section = bytes.get_section("linking");
  const train::nn::Settings stored({section.data(), section.size()});
  CHECK(stored.get_value("min_speaker", 0) == 30);
  CHECK(stored.get_value("min_merge", 0) == 20);
  CHECK_THROWS_WITH(train::store_linking_settings(train::Settings({"--linking", "rhyme=1"}), bytes),
                    doctest::Contains("--linking rhyme"));
}
