// A lower bound on the default model's accuracy, on the labelled passages in tests/accuracy/.
#include <doctest/doctest.h>

#include <cstdint>
#include <fstream>
#include <map>
#include <sstream>
#include <string>

#include "whom/resolve/resolver.hpp"

namespace {

struct Passage {
  std::string text;
  std::map<std::uint64_t, std::string> labels;  ///< By the end of the pronoun.
};

Passage parse_passage(const std::string& line) {
  Passage passage;
  std::istringstream rest(line);
  for (std::string words, label; std::getline(rest, words, '{');) {
    passage.text += words;
    if (std::getline(rest, label, '}')) passage.labels[passage.text.size()] = label;
  }
  return passage;
}

bool is_correct(const whom::Link& link, const std::string& text, const std::string& label) {
  std::string heads;
  for (const whom::Extent& phrase : link.antecedents) heads.append(heads.empty() ? "" : "+").append(phrase.head(text));
  return ("|" + label + "|").find("|" + heads + "|") != std::string::npos;
}

std::string get_family(whom::Form form) {
  if (whom::is_relative(form)) return "relative";
  if (whom::is_they(form)) return "they";
  return whom::is_it(form) ? "it" : "he/she";
}

struct AccuracyCounts {
  double correct_count = 0;
  double total = 0;
};

}  // namespace

TEST_CASE("accuracy stays above its minimum") {
  std::ifstream file("tests/accuracy/passages.txt");
  std::map<std::string, AccuracyCounts> counts_by_family;
  whom::Resolver resolver;
  for (std::string line; std::getline(file, line);) {
    if (line.empty() || line[0] == '#') continue;
    const Passage passage = parse_passage(line);
    counts_by_family["all"].total += static_cast<double>(passage.labels.size());
    for (const whom::Link& link : resolver.resolve(passage.text)) {
      const auto label = passage.labels.find(link.pronoun.end());
      if (label == passage.labels.end()) continue;
      const double right = is_correct(link, passage.text, label->second) ? 1 : 0;
      counts_by_family["all"].correct_count += right;
      counts_by_family[get_family(link.form)].correct_count += right;
      counts_by_family[get_family(link.form)].total += 1;
    }
  }
  // In percent. Each allows for the variance of retraining; docs/model-training.md says how much.
  const std::map<std::string, double> minimums = {
      {"all", 89.5}, {"he/she", 94}, {"it", 73}, {"they", 83}, {"relative", 93}};
  for (const auto& minimum : minimums) {
    const AccuracyCounts& family_counts = counts_by_family[minimum.first];
    MESSAGE(minimum.first, ": ", family_counts.correct_count, " of ", family_counts.total);
    CHECK_MESSAGE(100 * family_counts.correct_count / family_counts.total >= minimum.second, minimum.first);
  }
}
