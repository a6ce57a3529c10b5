// Writes a document as CoNLL-2012, with its clusters in the last column.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "../../conllu/conll2012.hpp"
#include "escape.hpp"
#include "prose.hpp"
#include "token_mentions.hpp"

namespace cli {

/// `text` as one column: white space becomes `_`.
inline std::string format_column(std::string_view text) {
  Buffer line;
  line << Line{text};
  std::string column;
  for (std::string_view rest = line.get_view(); !rest.empty();) {
    const std::size_t blank_size = measure_leading_mark(rest, blanks);
    column += blank_size > 0 ? '_' : rest.front();
    rest.remove_prefix(std::max<std::size_t>(blank_size, 1));
  }
  return column;
}

/// Writes the documents of one file.
class Conll2012Writer {
 public:
  /// `drain` is called between sentences.
  template <class Drain>
  void write_document(Buffer& out, const Passage& passage, const Tokens& tokens, const Chains& chains, Drain drain) {
    std::vector<TokenMention> mentions = align_mentions(chains, tokens);
    const std::vector<std::size_t> counts = count_mentions(mentions, chains.get_max_id());
    const auto is_singleton = [&counts](const TokenMention& mention) { return counts[mention.entity] == 1; };
    mentions.erase(std::remove_if(mentions.begin(), mentions.end(), is_singleton), mentions.end());
    BracketSequence brackets(std::move(mentions));
    if (passage.input_kind == InputKind::conll2012) return copy_lines(out, passage.lines, brackets, drain);
    if (!tokens.empty()) write_tokens(out, passage, tokens, brackets, drain);
  }

 private:
  static void write_brackets(Buffer& out, const std::vector<Bracket>& brackets) {
    if (brackets.empty()) out << '-';
    for (const Bracket& bracket : brackets) {
      out << (&bracket == brackets.data() ? "" : "|") << (bracket.opens ? "(" : "");
      out.append_number(bracket.mention.entity) << (bracket.closes ? ")" : "");
    }
  }

  template <class Drain>
  static void copy_lines(Buffer& out, std::string_view lines, BracketSequence& brackets, Drain drain) {
    while (!lines.empty()) {
      const std::string_view line = conllu::consume_field(lines, '\n');
      const std::string_view content = conllu::trim_spaces(line);
      if (content.empty() || content.front() == '#') {
        out << line << '\n';
        if (conllu::starts_with(content, conllu::document_end_marker)) conllu::consume_field(lines, '\n');
        drain();
        continue;
      }
      out << line.substr(0,
                         static_cast<std::size_t>(conllu::split_conll2012_columns(line).back().data() - line.data()));
      write_brackets(out, brackets.take_brackets());
      out << '\n';
    }
  }

  template <class Drain>
  void write_tokens(Buffer& out, const Passage& passage, const Tokens& tokens, BracketSequence& brackets, Drain drain) {
    std::string name = format_column(passage.document.empty() ? passage.file : passage.document);
    if (name.front() == '#') name.insert(0, "_");  // Its token lines would be comments.
    // A scorer identifies a document by its name and part.
    const std::size_t part = passage.document.empty() ? unnamed_document_count_++ : 0;
    out << conllu::document_begin_marker << " (" << name << "); part " << (part < 10 ? "00" : part < 100 ? "0" : "");
    out.append_number(part) << '\n';
    for (auto token = tokens.begin(); token != tokens.end(); ++token) {
      const bool has_penn_tag = token->tag != whom::GivenTag{} && !whom::is_universal(token->tag);
      ((out << name << '\t').append_number(part) << '\t').append_number(token->number - 1) << '\t';
      out << format_column(extract_prose(passage.get_excerpt().between(token->start, token->end()), passage.markup))
          << '\t';
      out << (has_penn_tag ? whom::name_of(token->tag) : "-") << "\t*\t-\t-\t-\t-\t*\t";
      write_brackets(out, brackets.take_brackets());
      out << '\n';
      if (token + 1 != tokens.end() && token[1].number != 1) continue;
      out << '\n';
      drain();
    }
    out << conllu::document_end_marker << '\n';
  }

  std::size_t unnamed_document_count_ = 0;
};

}  // namespace cli
