// The trainer's command line.
#pragma once

#include <charconv>
#include <cstdint>
#include <map>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace train {

inline constexpr std::string_view usage = R"(Usage: whom-train OPTION FILE [OPTION FILE ...]

Corpora, in CoNLL-U. Each option may repeat.
  --treebank FILE     Penn tags, trees, relative pronouns, and Entity= coreference if it has any
  --coreference FILE  Entity= coreference that covers only some pronouns
  --parsed FILE       a model's tags and trees
  --relatives FILE    trees with relative pronouns, to learn only those from
  --linked FILE       Antecedent= marks on personal pronouns
  --labelled FILE     not CoNLL-U: text with a model's answers, from teacher/join_labels.py
  --clusters FILE     not CoNLL-U: text with whole clusters and speakers, from teacher/write_clusters.py
  --words FILE        a table from word_facts.py

Where to start
  --base FILE|default  keep this model's lexicon, and the stages before --from
  --from STAGE         tags, roles, relatives, personal, clusters or none (default: tags)
  --without NAME       leave out a feature, or with "cases" the case base. It may repeat
  --list features      print each feature's name and number of values
  --seed NUMBER        for the starting weights and the order of examples (default: 1)

Numbers to store, in thousandths (default: those of --base, or else cautious ones)
  --thresholds HE,IT,THEY                the least confidence at which each is rewritten
  --calibration DOUBT,STEP,UNNAMED,FAR   what a link's confidence loses; FAR counts sentences
  --linking NAME=NUMBER                  a threshold for building clusters. It may repeat

Results
  --output FILE  the model, for Model::load and `whom resolve --model`
  --header FILE  the model as default_tables.hpp
  --score FILE   print the tagger's accuracy on this treebank
)";

class Settings {
 public:
  explicit Settings(const std::vector<std::string>& arguments) {
    for (std::size_t offset = 0; offset < arguments.size(); offset += 2) {
      const std::string& name = arguments[offset];
      if (name.rfind("--", 0) != 0 || usage.find("\n  " + name + " ") == std::string_view::npos)
        throw std::runtime_error("unknown option " + name);
      if (offset + 1 == arguments.size()) throw std::runtime_error(name + " needs a value");
      values_[name.substr(2)].push_back(arguments[offset + 1]);
    }
  }

  std::vector<std::string> get_all(const std::string& name) const {
    const auto found = values_.find(name);
    return found == values_.end() ? std::vector<std::string>{} : found->second;
  }
  std::string get_last(const std::string& name, const std::string& fallback = "") const {
    return get_all(name).empty() ? fallback : get_all(name).back();
  }

  unsigned get_seed() const { return parse_integer<unsigned>(get_last("seed", "1"), "--seed takes a whole number"); }

  /// The value of an option that takes `count` numbers.
  std::vector<std::uint16_t> get_numbers(const std::string& name, std::size_t count) const {
    const std::string error_message =
        "--" + name + " takes " + std::to_string(count) + " whole numbers with commas between";
    std::istringstream list(get_last(name));
    std::vector<std::uint16_t> found;
    for (std::string digits; std::getline(list, digits, ',');)
      found.push_back(parse_integer<std::uint16_t>(digits, error_message));
    if (found.size() != count) throw std::runtime_error(error_message);
    return found;
  }

  /// The values of an option that repeats as NAME=NUMBER.
  std::map<std::string, std::uint16_t> get_named_numbers(const std::string& name) const {
    std::map<std::string, std::uint16_t> found;
    for (const std::string& pair : get_all(name)) {
      const std::size_t equals = pair.find('=');
      found[pair.substr(0, equals)] = parse_integer<std::uint16_t>(
          equals == std::string::npos ? "" : pair.substr(equals + 1),
          std::string("--").append(name).append(" ").append(pair).append(": expected NAME=NUMBER"));
    }
    return found;
  }

 private:
  template <class Number>
  static Number parse_integer(const std::string& digits, const std::string& error_message) {
    Number number = 0;
    const char* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, number);
    if (parsed.ec != std::errc() || parsed.ptr != end) throw std::runtime_error(error_message);
    return number;
  }

  std::map<std::string, std::vector<std::string>> values_;
};

}  // namespace train
