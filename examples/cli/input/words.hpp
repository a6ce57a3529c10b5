// A user's words, read from a file into a vocabulary and aliases.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "lines.hpp"
#include "whom/coref/aliases.hpp"
#include "whom/syntax/vocabulary.hpp"
#include "word_rows.hpp"

namespace cli {

class UserWords {
 public:
  template <class Source>
  UserWords(Source& source, const std::string& name) : UserWords(read_rows(source, name), name) {}

  const whom::Vocabulary& get_vocabulary() const { return vocabulary_; }
  const whom::Aliases& get_aliases() const { return aliases_; }

 private:
  static bool is_alias(const WordRow& row) { return !row.same_as.empty(); }

  UserWords(const std::vector<WordRow>& rows, const std::string& name)
      : slots_(whom::Vocabulary::entries_for(rows.size())),
        vocabulary_({slots_.data(), slots_.size()}),
        alias_slots_(
            whom::Aliases::entries_for(static_cast<std::size_t>(std::count_if(rows.begin(), rows.end(), is_alias)))),
        aliases_({alias_slots_.data(), alias_slots_.size()}) {
    for (const WordRow& row : rows) {
      if (is_alias(row)) {
        if (aliases_.add(row.word, row.same_as) == whom::Status::ok) continue;
        throw CommandError(name, row.line, "each side of '=' must be a name of up to eight words, with no pronoun");
      }
      if (vocabulary_.add(row.word, row.meaning) == whom::Status::ok) continue;
      throw CommandError(
          name, row.line,
          quote_value(row.word) + " is not a noun or one word of a name; for a compound, list its last part");
    }
  }

  template <class Source>
  static std::vector<WordRow> read_rows(Source& source, const std::string& name) {
    std::vector<WordRow> rows;
    WordRowParser parser(name);
    LineReader<Source> lines(source, name);
    for (std::string_view line; lines.read_line(line);) {
      if (std::optional<WordRow> row = parser.parse_line(line, lines.get_line_number()))
        rows.push_back(std::move(*row));
    }
    parser.finish_input();
    return rows;
  }

  std::vector<whom::Vocabulary::Entry> slots_;
  whom::Vocabulary vocabulary_;
  std::vector<whom::Aliases::Entry> alias_slots_;
  whom::Aliases aliases_;
};

}  // namespace cli
