// One link as a line of text or of JSON.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "../input/passage.hpp"
#include "deferred_output.hpp"
#include "escape.hpp"
#include "whom/core/slice.hpp"
#include "whom/coref/link.hpp"
#include "whom/rewrite/replacer.hpp"

namespace cli {

struct Report {
  const Passage& passage;
  const whom::Link& link;
  whom::Slice<const whom::Candidate> runners_up = {};  // NOLINT(readability-redundant-member-init): may be omitted.
  bool wants_runners_up = false;
  const whom::Replacement* replacement = nullptr;
};

inline std::string_view get_source_name(whom::Source source) {
  constexpr std::string_view names[] = {"ranked", "taught", "cases", "recent", "first", "nearest", "focus"};
  return names[static_cast<std::size_t>(source)];
}

inline bool have_same_heads(const whom::Antecedents& left, const whom::Antecedents& right) {
  return std::equal(left.begin(), left.end(), right.begin(), right.end(),
                    [](const auto& one, const auto& other) { return one.head_start() == other.head_start(); });
}

/// Most uses of "that" are no pronouns at all, and in a page or a menu they would bury the rest.
inline bool is_surely_no_pronoun(const whom::Link& link) {
  constexpr float is_certain = 0.9F;
  return link.form == whom::Form::that && link.antecedents.empty() && link.confidence > is_certain;
}

/// The engine's other answers for its latest link, up to the capacity, that have a nonzero probability.
template <class Engine>
whom::Slice<const whom::Candidate> find_runners_up(const Engine& engine, const whom::Link& link,
                                                   whom::Slice<whom::Candidate> capacity) {
  std::size_t count = 0;
  for (std::size_t rank = 0; count < capacity.size() && engine.candidate(rank, capacity[count]) == whom::Status::ok;
       ++rank) {
    if (capacity[count].probability == 0) break;
    if (!have_same_heads(capacity[count].antecedents, link.antecedents)) ++count;
  }
  return {capacity.data(), count};
}

inline Buffer& operator<<(Buffer& out, LineColumn line_column) {
  return (out.append_number(line_column.line) << ':').append_number(line_column.column);
}

/// `story.txt:3:18: who -> the nurse [3:12] 0.97`
class TextReporter {
 public:
  explicit TextReporter(bool coloured) : coloured_(coloured) {}

  void write_report(Buffer& out, const Report& report) const {
    const Passage& passage = report.passage;
    const whom::Link& link = report.link;
    out << get_style("\x1B[35m") << Line{passage.file} << get_reset_style() << ':'
        << passage.get_line_column(link.pronoun.start) << ": ";
    out << get_style("\x1B[1m");
    if (const whom::Replacement* edit = report.replacement) {
      out << Line{passage.get_excerpt().between(edit->start, edit->end)} << get_reset_style() << " -> ";
      out << get_style("\x1B[32m") << Line{edit->text} << get_reset_style();
      for (const whom::Extent& phrase : link.antecedents) write_line_column(out, passage, phrase);
    } else {
      out << Line{passage.get_text(link.pronoun)} << get_reset_style() << " -> ";
      write_answer(out, passage, link.antecedents);
    }
    (out << ' ').append_decimal(link.confidence, 2);
    if (link.source == whom::Source::taught) out << " taught";
    for (const whom::Candidate& other : report.runners_up) {
      write_answer(out << " | ", passage, other.antecedents);
      (out << ' ').append_decimal(other.probability, 2);
    }
    out << '\n';
  }

  /// Each conjunct, with the line and column of its head.
  void write_answer(Buffer& out, const Passage& passage, const whom::Antecedents& phrases) const {
    if (phrases.empty()) out << get_style("\x1B[2m") << "(none)" << get_reset_style();
    for (const whom::Extent& phrase : phrases) {
      out << (&phrase == phrases.begin() ? "" : " + ") << get_style("\x1B[32m") << Line{passage.get_text(phrase)}
          << get_reset_style();
      write_line_column(out, passage, phrase);
    }
    if (phrases.truncated()) out << " + ...";
  }

 private:
  std::string_view get_style(std::string_view code) const { return coloured_ ? code : ""; }
  std::string_view get_reset_style() const { return get_style("\x1B[0m"); }
  void write_line_column(Buffer& out, const Passage& passage, const whom::Extent& phrase) const {
    out << get_style("\x1B[2m") << " [" << passage.get_line_column(phrase.head_start()) << ']' << get_reset_style();
  }

  bool coloured_;
};

inline void write_span(Buffer& out, const Passage& passage, const whom::Extent& extent) {
  (out << R"("start":)").append_number(passage.get_file_start(extent.start));
  (out << R"(,"end":)").append_number(passage.get_file_end(extent.end())) << R"(,"text":)";
  write_json_part(out, passage.get_text(extent), passage.get_excerpt().bytes);
}

/// The keys of a phrase, without the braces.
inline void write_phrase(Buffer& out, const Passage& passage, const whom::Extent& phrase) {
  write_span(out, passage, phrase);
  (out << R"(,"head_start":)").append_number(passage.get_file_start(phrase.head_start()));
  (out << R"(,"head_end":)").append_number(passage.get_file_end(phrase.head_end()));
  if (!passage.is_tokenised()) return;
  const Token& head = passage.get_token(phrase.head_start());
  (out << R"(,"sentence":)").append_number(head.sentence);
  (out << R"(,"first_token":)").append_number(passage.get_token(phrase.start).number);
  (out << R"(,"last_token":)").append_number(passage.get_token(phrase.end() - 1).number);
  (out << R"(,"head_token":)").append_number(head.number);
}

/// Reports the links of one file.
class JsonReporter {
 public:
  explicit JsonReporter(std::string_view file) { opening_ << R"({"file":)" << Json{file} << ','; }

  void write_merge(Buffer& out, const whom::Mention& merge) const {
    (out << opening_.get_view() << R"("merged_entity":)").append_number(merge.merged_entity);
    (out << R"(,"entity":)").append_number(merge.entity) << "}\n";
  }

  EntityField write_report(Buffer& out, const Report& report) const {
    const Passage& passage = report.passage;
    const whom::Link& link = report.link;
    write_span(out << opening_.get_view(), passage, link.pronoun);
    (out << R"(,"confidence":)").append_decimal(link.confidence, 3) << R"(,"entity":)";
    const EntityField field = {out.size(), link.entity};
    link.entity != 0 ? out.append_number(link.entity) : out << "null";
    write_answer(out, passage, link.antecedents);
    out << R"(,"source":")" << get_source_name(link.source) << '"';
    if (passage.is_tokenised()) {
      const Token& token = passage.get_token(link.pronoun.start);
      if (!passage.document.empty()) out << R"(,"document":)" << Json{passage.document};
      ((out << R"(,"sentence":)").append_number(token.sentence) << R"(,"token":)").append_number(token.number);
    }
    if (report.replacement != nullptr) {
      (out << R"(,"replacement":)" << Json{report.replacement->text} << R"(,"replaced_end":)")
          .append_number(report.replacement->end);
      (out << R"(,"chain_confidence":)").append_decimal(report.replacement->confidence, 3);
    }
    if (report.wants_runners_up) {
      out << R"(,"runners_up":[)";
      for (const whom::Candidate& other : report.runners_up) {
        (out << (&other == report.runners_up.begin() ? "" : ",") << R"({"confidence":)")
            .append_decimal(other.probability, 3);
        write_answer(out, passage, other.antecedents);
        out << '}';
      }
      out << ']';
    }
    out << "}\n";
    return field;
  }

 private:
  static void write_answer(Buffer& out, const Passage& passage, const whom::Antecedents& phrases) {
    out << R"(,"antecedents":[)";
    for (const whom::Extent& phrase : phrases) {
      if (&phrase != phrases.begin()) out << ',';
      write_phrase(out << '{', passage, phrase);
      out << '}';
    }
    out << ']';
    if (phrases.truncated()) out << R"(,"truncated":true)";
  }

  Buffer opening_;
};

}  // namespace cli
