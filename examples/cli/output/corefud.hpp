// Writes a document as CoNLL-U, with its links as CorefUD's `Entity=` brackets.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "../../conllu/block.hpp"
#include "../input/passage.hpp"
#include "escape.hpp"
#include "prose.hpp"
#include "token_mentions.hpp"

namespace cli {

/// Writes the MISC column of each word in turn.
class Brackets {
 public:
  Brackets(const Chains& chains, const std::vector<TokenMention>& mentions, std::string_view prefix,
           std::size_t ids_before)
      : chains_(&chains),
        sequence_(mentions),
        mention_counts_(count_mentions(mentions, chains.get_max_id())),
        prefix_(prefix),
        ids_before_(ids_before),
        split_written_(chains.get_max_id() + 1) {}

  /// `others` is the rest of the column.
  void write_misc(Buffer& out, std::string_view others) {
    const std::size_t start = out.size();
    const std::vector<Bracket> brackets = sequence_.take_brackets();
    if (!brackets.empty()) out << "Entity=";
    for (const auto& [mention, opens, closes] : brackets) {
      write_id(out << (opens ? "(" : ""), mention.entity);
      if (opens) (out << "--").append_number(mention.head - mention.first + 1);
      if (closes) out << ')';
    }
    if (!others.empty()) out << (out.size() > start ? "|" : "") << others;
    std::string_view separator = "|SplitAnte=";
    for (const Bracket& bracket : brackets) write_split(out, bracket.mention.entity, separator);
    if (out.size() == start) out << '_';
  }

 private:
  Buffer& write_id(Buffer& out, std::size_t entity) const {
    return (out << prefix_ << 'e').append_number(ids_before_ + entity);
  }

  /// `separator` precedes the next pair in this column.
  void write_split(Buffer& out, std::size_t entity, std::string_view& separator) {
    if (split_written_[entity]) return;
    split_written_[entity] = true;
    const whom::Slice<const std::size_t> parts = chains_->get_parts(entity);
    if (std::any_of(parts.begin(), parts.end(), [this](std::size_t part) { return mention_counts_[part] == 0; }))
      return;
    for (const std::size_t part : parts) write_id(write_id(out << std::exchange(separator, ","), part) << '<', entity);
  }

  const Chains* chains_;
  BracketSequence sequence_;
  std::vector<std::size_t> mention_counts_;
  std::string_view prefix_;
  std::size_t ids_before_;
  std::vector<bool> split_written_;
};

/// Writes the documents of one file.
class CorefudWriter {
 public:
  /// The prefix keeps this file's IDs apart from those of the others.
  explicit CorefudWriter(std::string prefix) : prefix_(std::move(prefix)) {}

  /// `drain` is called between sentences.
  template <class Drain>
  void write_document(Buffer& out, const Passage& passage, const Tokens& tokens, const Chains& mentions, Drain drain) {
    Brackets brackets(mentions, align_mentions(mentions, tokens), prefix_, ids_before_);
    ids_before_ += mentions.get_max_id();
    if (passage.input_kind == InputKind::conllu && !passage.lines.empty())
      return copy_lines(out, passage, brackets, drain);
    if (!tokens.empty()) write_opening(out, passage);
    for (auto first = tokens.begin(); first != tokens.end(); drain()) {
      const auto end = std::find_if(first + 1, tokens.end(), [](const Token& token) { return token.number == 1; });
      write_sentence(out, passage, std::exchange(first, end), end, brackets);
    }
  }

 private:
  static constexpr std::string_view declaration = "# global.Entity = eid-etype-head-other\n";

  static void write_opening(Buffer& out, const Passage& passage) {
    out << "# newdoc id = " << Line{passage.document.empty() ? passage.file : passage.document} << '\n' << declaration;
  }

  void write_sentence(Buffer& out, const Passage& passage, const Tokens::const_iterator& first,
                      const Tokens::const_iterator& end, Brackets& brackets) {
    const auto get_form = [&passage](const Token& token) {
      return extract_prose(passage.get_excerpt().between(token.start, token.end()), passage.markup);
    };
    const auto is_joined = [&](const Tokens::const_iterator& token) {
      return token + 1 != end && (passage.is_tokenised() ? token[1].start : token[1].file_start) == token->end();
    };
    (out << (first->starts_paragraph ? "# newpar\n" : "") << "# sent_id = " << prefix_ << 's')
        .append_number(++sentence_count_);
    out << "\n# text =";
    bool joined = false;
    for (auto token = first; token != end; joined = is_joined(token++)) {
      if (!joined) out << ' ';
      out << Line{get_form(*token)};
    }
    for (auto token = first; token != end; ++token) {
      const std::string_view tag = token->tag == whom::GivenTag{} ? "_" : whom::name_of(token->tag);
      (out << '\n').append_number(token->number) << '\t' << Line{get_form(*token)};
      if (whom::is_universal(token->tag)) {
        out << "\t_\t" << tag << "\t_\t_\t_\t_\t_\t";
      } else {
        out << "\t_\t_\t" << tag << "\t_\t_\t_\t_\t";
      }
      brackets.write_misc(out, is_joined(token) ? "SpaceAfter=No" : "");
    }
    out << "\n\n";
  }

  /// The column without the coreference that it came with, whose IDs would clash with ours.
  std::string_view strip_coreference(std::string_view misc) {
    kept_.clear();
    for (misc = conllu::trim_spaces(misc); !misc.empty() && misc != "_";) {
      const std::string_view pair = conllu::consume_field(misc, '|');
      const std::string_view name = pair.substr(0, pair.find('='));
      if (name == "Entity" || name == "SplitAnte" || name == "Split" || name == "Bridge") continue;
      kept_.append(kept_.empty() ? "" : "|").append(pair);
    }
    return kept_;
  }

  template <class Drain>
  void copy_lines(Buffer& out, const Passage& passage, Brackets& brackets, Drain drain) {
    if (!passage.declares_document) write_opening(out, passage);
    for (std::string_view rest = passage.lines; !rest.empty();) {
      const std::string_view line = conllu::consume_field(rest, '\n');
      if (line.empty() || line.front() == '#') {
        const std::string_view key = conllu::get_comment_key(line);
        if (key != "global.Entity") out << line << '\n' << (conllu::starts_document(key) ? declaration : "");
        if (line.empty()) drain();
        continue;
      }
      const std::size_t misc = line.rfind('\t') + 1;
      const std::string_view others = strip_coreference(line.substr(misc));
      out << line.substr(0, misc);
      if (line[line.find_first_not_of("0123456789")] == '\t') {
        brackets.write_misc(out, others);
      } else {
        out << (others.empty() ? "_" : others);
      }
      out << '\n';
    }
  }

  std::string prefix_;
  std::string kept_;
  std::size_t sentence_count_ = 0;
  std::size_t ids_before_ = 0;
};

}  // namespace cli
