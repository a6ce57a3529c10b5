// whom-train: makes a model from CoNLL-U corpora, through the library's own tokenizer and features.
#include <exception>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

#include "trainer.hpp"

namespace {

train::ModelBytes read_model(const std::string& path) {
  std::vector<unsigned char> bytes;
  if (path == "default") {
    const auto tables = whom::default_model().bytes();
    bytes.assign(tables.begin(), tables.end());
  } else {
    std::ifstream file = train::open_file(path);
    bytes.assign(std::istreambuf_iterator<char>(file), {});
  }
  try {
    return train::ModelBytes(bytes);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(path + ": " + error.what());
  }
}

/// Replaces a section of numbers with those of the option that has its name.
void set_numbers(const train::Settings& settings, std::string_view section, train::ModelBytes& bytes) {
  const std::string option(section);
  if (!settings.last(option).empty()) {
    bytes.set_numbers(section, settings.numbers(option, bytes.section(section).size() / 2));
  } else if (train::chosen_stages(settings).size() > 1) {  // The last stage leaves the pronouns as they are.
    std::cerr << option << ": not fitted to the new weights; docs/model-training.md explains --" << option << '\n';
  }
}

void list_features(const std::string& what) {
  if (what != "features") throw std::runtime_error("--list takes features");
  for (const train::Stage& stage : train::stages) {
    for (const train::format::NetworkFormat& network : stage.networks) {
      for (const train::format::Named& feature : network.features())
        std::cout << train::full_name(network, feature) << '\t' << feature.number << '\n';
    }
  }
}

void save(train::ModelBytes& bytes, void (train::ModelBytes::*write)(std::ostream&), const std::string& path) {
  if (path.empty()) return;
  std::ofstream file(path, std::ios::binary);
  (bytes.*write)(file);
  if (!file.flush()) throw std::runtime_error("cannot write " + path);
}

void print_tagging_score(const whom::Model& model, const std::string& path) {
  for (const bool capitals : {false, true}) {
    train::Score score;
    train::for_each_document(
        {path}, [&](const conllu::Document& document) { train::score_tagging(model, document, capitals, score); });
    std::cout << "tags_" << std::filesystem::path(path).stem().string() << (capitals ? "_capitals\t" : "\t")
              << std::fixed << std::setprecision(1) << score.percent() << '\n';
  }
}

}  // namespace

int main(int count, char** arguments) try {
  if (count < 2 || std::string(arguments[1]) == "--help") {
    std::cout << train::usage;
    return count < 2 ? 2 : 0;
  }
  const train::Settings settings({arguments + 1, arguments + count});
  if (!settings.last("list").empty()) {
    list_features(settings.last("list"));
    return 0;
  }
  const std::string base = settings.last("base");
  if (base.empty() && settings.all("treebank").empty()) throw std::runtime_error("give a --treebank or a --base");
  const bool saving = !settings.last("output").empty() || !settings.last("header").empty();
  if (!saving && (base.empty() || settings.all("score").empty()))
    throw std::runtime_error("give an --output or a --header");
  const std::vector<train::LabelledText> labelled = train::read_labelled(settings.all("labelled"));
  train::ModelBytes bytes = base.empty() ? train::build_lexicon(settings) : read_model(base);
  if (saving) {
    set_numbers(settings, train::format::section::calibration, bytes);
    set_numbers(settings, train::format::section::thresholds, bytes);
    train::run_stages(settings, labelled, bytes);
    bytes.model();  // A fault is reported before any file is opened.
  }
  save(bytes, &train::ModelBytes::write_binary, settings.last("output"));
  save(bytes, &train::ModelBytes::write_header, settings.last("header"));
  for (const std::string& path : settings.all("score")) print_tagging_score(bytes.model(), path);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "whom-train: " << error.what() << '\n';
  return 1;
}
