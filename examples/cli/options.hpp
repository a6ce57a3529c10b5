// The command line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "whom/coref/link.hpp"
#include "whom/coref/network_formats.hpp"
#include "whom/rewrite/options.hpp"
#include "whom/text/markup_kind.hpp"

namespace cli {

enum class Command : std::uint8_t { resolve, rewrite, entities, quotes, network, teach, explain, memory, eval, none };
enum class InputKind : std::uint8_t { text, markdown, html, transcript, tagged, conllu, conll2012 };
enum class Format : std::uint8_t { text, jsonl, html, conllu, conll2012 };
/// Whether a corpus marks every entity, so that a pronoun outside all mentions has no antecedent.
enum class Coverage : std::uint8_t { unknown, partial, full };
enum class Drawing : std::uint8_t { lessons, paper };

constexpr bool is_conll(InputKind kind) { return kind == InputKind::conllu || kind == InputKind::conll2012; }
constexpr bool has_tokens(InputKind kind) { return kind == InputKind::tagged || is_conll(kind); }
constexpr whom::Markup get_markup(InputKind kind) {
  if (kind == InputKind::markdown) return whom::Markup::markdown;
  if (kind == InputKind::transcript) return whom::Markup::transcript;
  return kind == InputKind::html ? whom::Markup::html : whom::Markup::none;
}

/// A byte of a file: an offset from 0, or a line and a column from 1.
struct Position {
  std::uint64_t line = 0;  ///< 0 where `column` is an offset.
  std::uint64_t column = 0;
  std::string spelling;
};

struct Options {
  Command command = Command::none;
  bool help = false;
  bool version = false;
  std::vector<std::string> files;  ///< "-" is standard input.

  whom::Methods methods;
  whom::Pronouns pronouns = whom::Pronouns::third_person;
  whom::LessonReach lesson_reach = whom::LessonReach::passage;
  std::string focus;
  std::string model;
  std::string words;
  std::string memory;
  std::string encoding;
  std::optional<InputKind> input;

  Format format = Format::text;
  whom::NetworkFormat network_format = whom::NetworkFormat::graphml;
  std::size_t threads = 0;  ///< 0 leaves the number to the command.
  std::optional<std::size_t> runners_up;
  std::optional<float> threshold;
  bool prints_merges = false;
  bool list = false;
  whom::RewriteScope scope = whom::RewriteScope::all;
  std::string field;  ///< Of JSON lines, for `rewrite`.

  std::optional<Position> pronoun;                   ///< From --pronoun or --mention.
  std::optional<std::vector<Position>> antecedents;  ///< Empty for "none".
  bool annotated = false;
  Coverage coverage = Coverage::unknown;
  bool keep_text = false;
  std::optional<std::size_t> remove;
  std::optional<Drawing> draw;

  /// Without --input, the name's ending decides.
  InputKind get_input_kind(const std::string& file) const;
};

/// Throws `UsageError`.
Options parse_options(const std::vector<std::string_view>& arguments);
std::string get_help_text(Command command);

}  // namespace cli
