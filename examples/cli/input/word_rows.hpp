// Reads the rows of a words file: a word with any of its class, gender and number, under a header row or without one.
// A row may instead say that two names are one: "Lizzy = Elizabeth".
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "../errors.hpp"
#include "letter_case.hpp"
#include "marks.hpp"
#include "whom/syntax/vocabulary.hpp"

namespace cli {

using Fields = std::vector<std::string_view>;

/// Blanks, commas, semicolons and quotes all separate, so that a spreadsheet's export reads the same.
inline Fields split_fields(std::string_view rest) {
  constexpr std::string_view delimiters[] = {",", ";"};
  const auto measure_separator = [&] {
    return measure_leading_mark(rest, blanks) + measure_leading_mark(rest, delimiters) +
           measure_leading_mark(rest, double_quotes);
  };
  Fields fields;
  while (!rest.empty()) {
    const std::string_view from = rest;
    while (!rest.empty() && measure_separator() == 0) rest.remove_prefix(1);
    if (rest.size() < from.size()) fields.push_back(from.substr(0, from.size() - rest.size()));
    rest.remove_prefix(measure_separator());
  }
  return fields;
}

/// Cuts at each delimiter outside quotes. Unlike fields, cells may be empty or hold several words.
inline Fields split_cells(std::string_view line, char delimiter) {
  Fields cells;
  bool quoted = false;
  std::size_t start = 0;
  for (std::size_t offset = 0; offset < line.size(); ++offset) {
    if (line[offset] == '"') quoted = !quoted;
    if (line[offset] != delimiter || quoted) continue;
    cells.push_back(line.substr(start, offset - start));
    start = offset + 1;
  }
  cells.push_back(line.substr(start));
  return cells;
}

/// What a field says, if it names a class, a gender or a number.
inline std::optional<whom::Meaning> parse_meaning(std::string_view field) {
  using whom::Gender;
  using whom::Number;
  using whom::Semantic;
  static constexpr std::pair<std::string_view, whom::Meaning> keywords[] = {
      {"HUMAN", {Semantic::human, {}, {}}},
      {"PERSON", {Semantic::human, {}, {}}},
      {"PROPER-NAME", {Semantic::proper_name, {}, {}}},
      {"LOCATION", {Semantic::location, {}, {}}},
      {"PLACE", {Semantic::location, {}, {}}},
      {"ENTITY", {Semantic::entity, {}, {}}},
      {"PHYSICAL-TARGET", {Semantic::physical_target, {}, {}}},
      {"ORGANIZATION", {Semantic::organization, {}, {}}},
      {"ORGANISATION", {Semantic::organization, {}, {}}},
      {"WEAPON", {Semantic::weapon, {}, {}}},
      {"MASCULINE", {{}, Gender::masculine, {}}},
      {"MALE", {{}, Gender::masculine, {}}},
      {"FEMININE", {{}, Gender::feminine, {}}},
      {"FEMALE", {{}, Gender::feminine, {}}},
      {"SINGULAR", {{}, {}, Number::singular}},
      {"PLURAL", {{}, {}, Number::plural}}};
  const std::string capitals = to_upper_case(field);
  for (const auto& [keyword, meaning] : keywords) {
    if (capitals == keyword) return meaning;
  }
  return {};
}

struct WordRow {
  std::string word;
  whom::Meaning meaning;
  std::size_t line = 0;
  std::string same_as;  ///< Unless empty, `word` is another name for this.
};

/// Takes a file's lines in order. Throws `CommandError`.
class WordRowParser {
 public:
  explicit WordRowParser(std::string name) : name_(std::move(name)) {}

  /// Nothing for a blank line, a comment, a title or a header.
  std::optional<WordRow> parse_line(std::string_view line, std::size_t number) {
    line_ = number;
    const Fields fields = split_fields(line.substr(0, line.find('#')));
    if (std::optional<WordRow> alias = parse_alias_row(fields)) return alias;
    if (fields.empty() || read_header(line, fields)) return {};
    if (!has_started_ && std::none_of(fields.begin(), fields.end(), parse_meaning)) {
      if (title_.empty()) std::tie(title_, title_line_) = std::pair(line.substr(0, line.find('#')), number);
      return {};
    }
    finish_input();
    has_started_ = true;
    return delimiter_ != 0 ? parse_cells(split_cells(line, delimiter_)) : parse_fields(fields);
  }

  /// Lines without a keyword may occur above a header, as its title. With no header they are mistakes.
  void finish_input() {
    if (title_.empty()) return;
    line_ = title_line_;
    parse_fields(split_fields(title_));
  }

 private:
  enum class Column : std::uint8_t { other, word, meaning };

  static Column parse_column_name(std::string_view field) {
    const std::string capitals = to_upper_case(field);
    for (const std::string_view name : {"WORD", "WORDS", "NAME", "NOUN", "TERM"}) {
      if (capitals == name) return Column::word;
    }
    for (const std::string_view name : {"CLASS", "TYPE", "CATEGORY", "SEMANTIC", "GENDER", "SEX", "NUMBER"}) {
      if (capitals == name) return Column::meaning;
    }
    return Column::other;
  }

  static Column parse_column_header(std::string_view cell) {
    const Fields fields = split_fields(cell);
    return fields.empty() ? Column::other : parse_column_name(fields.back());
  }

  /// A header names the word's column and another. It may come again, where files were joined.
  bool read_header(std::string_view line, const Fields& fields) {
    const auto has_column = [&fields](Column expected) {
      return std::any_of(fields.begin(), fields.end(),
                         [expected](std::string_view field) { return parse_column_name(field) == expected; });
    };
    if (!has_column(Column::word) || !has_column(Column::meaning) ||
        std::any_of(fields.begin(), fields.end(), parse_meaning)) {
      return false;
    }
    const std::size_t offset = line.find_first_of("\t,;");
    delimiter_ = offset != std::string_view::npos ? line[offset] : '\0';
    title_.clear();
    has_started_ = true;
    columns_.clear();
    for (const std::string_view cell : split_cells(line, delimiter_)) columns_.push_back(parse_column_header(cell));
    if (delimiter_ != 0 && std::count(columns_.begin(), columns_.end(), Column::word) != 1) {
      throw_error("the header must name exactly one column word, name, noun or term");
    }
    return true;
  }

  /// "Lizzy = Elizabeth", or "Lizzy is Elizabeth". A spreadsheet's "sep=;" is none.
  std::optional<WordRow> parse_alias_row(const Fields& fields) const {
    std::string joined;
    for (const std::string_view field : fields) joined.append(field == "is" ? "=" : field).append(" ");
    const std::size_t sign = joined.find('=');
    if (sign == std::string::npos || to_upper_case(joined.substr(0, sign + 1)) == "SEP=") return {};
    const std::string name = joined.substr(0, sign);
    const std::string same_as = joined.substr(sign + 1);
    const Fields right = split_fields(same_as);
    if (split_fields(name).empty() || right.empty() || same_as.find('=') != std::string::npos)
      throw_error("expected two names, as in 'Lizzy = Elizabeth'");
    if (std::all_of(right.begin(), right.end(), parse_meaning))
      throw_error("'=' joins two names; for a class or a gender, write 'Lizzy feminine'");
    return WordRow{name, {}, line_, same_as};
  }

  /// The word is the first field that is no keyword, or else the first: "person human".
  WordRow parse_fields(Fields fields) const {
    auto word = std::find_if_not(fields.begin(), fields.end(), parse_meaning);
    if (word == fields.end()) word = fields.begin();
    const std::string_view found = *word;
    fields.erase(word);
    return make_row(found, fields);
  }

  WordRow parse_cells(const Fields& cells) const {
    if (cells.size() == 1) return parse_fields(split_fields(cells[0].substr(0, cells[0].find('#'))));
    Fields words;
    Fields keywords;
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const Fields fields = split_fields(cells[index].substr(0, cells[index].find('#')));
      const Column column = index < columns_.size() ? columns_[index] : Column::meaning;
      if (column == Column::word) words = fields;
      if (column == Column::meaning) keywords.insert(keywords.end(), fields.begin(), fields.end());
      if (column == Column::other && fields.size() == 1 && parse_meaning(fields[0])) {
        throw_error(quote_value(fields[0]) + " is in a column that is not read; head it class, gender or number");
      }
    }
    if (words.size() != 1)
      throw_error("expected one word in the word's column; for a name of several, list each on a row");
    return make_row(words[0], keywords);
  }

  WordRow make_row(std::string_view word, const Fields& keywords) const {
    if (keywords.empty()) throw_error(quote_value(word) + " needs a class, a gender or a number");
    const auto is_stray = [](char byte) {
      return static_cast<unsigned char>(byte) < ' ' || byte == '<' || byte == '*';
    };
    if (std::any_of(word.begin(), word.end(), is_stray))
      throw_error(quote_value(word) + " holds markup or a control character");
    whom::Meaning all;
    for (const std::string_view keyword : keywords) {
      const std::optional<whom::Meaning> parsed_meaning = parse_meaning(keyword);
      if (parsed_meaning && set_once(all.semantic, parsed_meaning->semantic) &&
          set_once(all.gender, parsed_meaning->gender) && set_once(all.number, parsed_meaning->number)) {
        continue;
      }
      throw_error("unexpected " + quote_value(keyword) +
                  ": with one word come at most one each of human|proper-name|location|entity|"
                  "physical-target|organization|weapon, masculine|feminine and singular|plural");
    }
    return {std::string(word), all, line_, {}};
  }

  /// False if the row has already said otherwise.
  template <class Value>
  static bool set_once(Value& slot, Value value) {
    if (slot == Value::unknown) slot = value;
    return value == Value::unknown || slot == value;
  }

  [[noreturn]] void throw_error(const std::string& cause) const { throw CommandError(name_, line_, cause); }

  std::string name_;
  std::size_t line_ = 0;
  std::string title_;  // The first line that may be one.
  std::size_t title_line_ = 0;
  bool has_started_ = false;
  std::vector<Column> columns_;
  char delimiter_ = 0;  // None unless a header has one.
};

}  // namespace cli
