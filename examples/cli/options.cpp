#include "options.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <initializer_list>

#include "../conllu/block.hpp"
#include "errors.hpp"

namespace cli {
namespace {

using Names = std::initializer_list<std::string_view>;

/// One option as it was given.
struct GivenOption {
  std::string_view name;
  std::string_view value;

  [[noreturn]] void reject_value(const std::string& expected) const {
    throw UsageError(std::string(name) + " takes " + expected + ", not " + quote_value(value));
  }

  template <class Choice, class NameList = Names>
  Choice parse_choice(const NameList& names) const {
    const auto* found = std::find(std::begin(names), std::end(names), value);
    if (found != std::end(names)) return static_cast<Choice>(found - std::begin(names));
    std::string expected;
    for (const std::string_view option : names) expected.append(expected.empty() ? "" : "|").append(option);
    reject_value(expected);
  }

  std::size_t parse_number(std::size_t minimum, std::size_t maximum) const {
    std::size_t parsed = 0;
    if (conllu::parse_number(value, parsed) && parsed >= minimum && parsed <= maximum) return parsed;
    reject_value("a whole number from " + std::to_string(minimum) + " to " + std::to_string(maximum));
  }

  float parse_probability() const {
    const std::string text(value);
    char* end = nullptr;
    const float parsed = std::strtof(text.c_str(), &end);
    if (*end == '\0' && parsed >= 0 && parsed <= 1) return parsed;
    reject_value("a number from 0 to 1");
  }

  Position parse_position(std::string_view text) const {
    const std::size_t colon = text.find(':');
    Position parsed = {0, 0, std::string(text)};
    if (conllu::parse_number(text, parsed.column)) return parsed;
    if (colon != std::string_view::npos && conllu::parse_number(text.substr(0, colon), parsed.line) &&
        conllu::parse_number(text.substr(colon + 1), parsed.column) && parsed.line > 0 && parsed.column > 0) {
      return parsed;
    }
    reject_value("a byte offset or LINE:COLUMN");
  }

  std::vector<Position> parse_positions() const {
    std::vector<Position> parsed;
    for (std::string_view rest = value == "none" ? "" : value; !rest.empty();) {
      parsed.push_back(parse_position(conllu::consume_field(rest, ',')));
    }
    return parsed;
  }
};

template <class... Commands>
constexpr unsigned make_command_set(Commands... commands) {
  return ((1U << static_cast<unsigned>(commands)) | ...);
}
constexpr unsigned printing_commands =
    make_command_set(Command::resolve, Command::rewrite, Command::entities, Command::quotes);
constexpr unsigned reading_commands =
    printing_commands | make_command_set(Command::network, Command::teach, Command::explain, Command::eval);
constexpr unsigned all_commands = ~0U;
constexpr std::size_t max_threads = 1024;
constexpr std::size_t max_runners_up = 16;
constexpr std::size_t max_lessons = 1'000'000'000;

struct OptionRule {
  std::string_view name;
  unsigned commands;
  bool takes_value;
  void (*apply)(Options&, const GivenOption&);
};

// clang-format off
constexpr OptionRule rules[] = {
    {"--help", all_commands, false, [](Options& to, const GivenOption&) { to.help = true; }},
    {"-h", all_commands, false, [](Options& to, const GivenOption&) { to.help = true; }},
    {"--version", all_commands, false, [](Options& to, const GivenOption&) { to.version = true; }},
    {"--relative", reading_commands, true, [](Options& to, const GivenOption& given) {
       to.methods.relative = given.parse_choice<whom::RelativeMethod>(whom::detail::relative_method_names); }},
    {"--plural", reading_commands, true, [](Options& to, const GivenOption& given) {
       to.methods.plural = given.parse_choice<whom::PluralMethod>(whom::detail::plural_method_names); }},
    {"--focus", reading_commands, true, [](Options& to, const GivenOption& given) { to.focus = given.value; }},
    {"--model", reading_commands, true, [](Options& to, const GivenOption& given) { to.model = given.value; }},
    {"--words", reading_commands, true, [](Options& to, const GivenOption& given) { to.words = given.value; }},
    {"--memory", reading_commands | make_command_set(Command::memory), true, [](Options& to, const GivenOption& given) {
       to.memory = given.value; }},
    {"--reach", reading_commands, true, [](Options& to, const GivenOption& given) {
       to.lesson_reach = given.parse_choice<whom::LessonReach>(whom::detail::lesson_reach_names); }},
    {"--encoding", reading_commands, true, [](Options& to, const GivenOption& given) { to.encoding = given.value; }},
    {"--input", reading_commands, true, [](Options& to, const GivenOption& given) {
       to.input = given.parse_choice<InputKind>(
           {"text", "markdown", "html", "transcript", "tagged", "conllu", "conll2012"}); }},
    {"--format", printing_commands | make_command_set(Command::network), true, [](Options& to, const GivenOption& given) {
       if (to.command == Command::network) {
         to.network_format = given.parse_choice<whom::NetworkFormat>({"graphml", "csv"});
         return;
       }
       to.format = given.parse_choice<Format>({"text", "jsonl", "html", "conllu", "conll2012"}); }},
    {"--threads", printing_commands | make_command_set(Command::network), true, [](Options& to, const GivenOption& given) {
       to.threads = given.parse_number(0, max_threads); }},
    {"--threshold", printing_commands | make_command_set(Command::network, Command::eval), true, [](Options& to, const GivenOption& given) {
       to.threshold = given.parse_probability(); }},
    {"--runners-up", make_command_set(Command::resolve, Command::rewrite), true, [](Options& to, const GivenOption& given) {
       to.runners_up = given.parse_number(0, max_runners_up); }},
    {"--pronouns", make_command_set(Command::resolve), true, [](Options& to, const GivenOption& given) {
       to.pronouns = given.parse_choice<whom::Pronouns>(whom::detail::pronoun_set_names); }},
    {"--merges", make_command_set(Command::resolve), false, [](Options& to, const GivenOption&) { to.prints_merges = true; }},
    {"--list", make_command_set(Command::rewrite), false, [](Options& to, const GivenOption&) { to.list = true; }},
    {"--scope", make_command_set(Command::rewrite, Command::entities), true, [](Options& to, const GivenOption& given) {
       to.scope = given.parse_choice<whom::RewriteScope>(whom::detail::scope_names); }},
    {"--field", make_command_set(Command::rewrite), true, [](Options& to, const GivenOption& given) { to.field = given.value; }},
    {"--pronoun", make_command_set(Command::teach, Command::explain), true, [](Options& to, const GivenOption& given) {
       to.pronoun = given.parse_position(given.value); }},
    {"--mention", make_command_set(Command::teach), true, [](Options& to, const GivenOption& given) {
       to.pronoun = given.parse_position(given.value); }},
    {"--antecedent", make_command_set(Command::teach), true, [](Options& to, const GivenOption& given) {
       to.antecedents = given.parse_positions(); }},
    {"--annotated", make_command_set(Command::teach), false, [](Options& to, const GivenOption&) { to.annotated = true; }},
    {"--only-annotated", make_command_set(Command::teach, Command::eval), false, [](Options& to, const GivenOption&) {
       to.annotated = true; to.coverage = Coverage::partial; }},
    {"--fully-annotated", make_command_set(Command::teach, Command::eval), false, [](Options& to, const GivenOption&) {
       to.annotated = true; to.coverage = Coverage::full; }},
    {"--keep-text", make_command_set(Command::teach), false, [](Options& to, const GivenOption&) { to.keep_text = true; }},
    {"--remove", make_command_set(Command::memory), true, [](Options& to, const GivenOption& given) {
       to.remove = given.parse_number(1, max_lessons); }},
    {"--draw", make_command_set(Command::memory), true, [](Options& to, const GivenOption& given) {
       to.draw = given.parse_choice<Drawing>({"lessons", "paper"}); }},
};
// clang-format on

Command find_command(std::string_view name) {
  const Names names = {"resolve", "rewrite", "entities", "quotes", "network", "teach", "explain", "memory", "eval"};
  const auto* found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) throw UsageError("unknown command " + quote_value(name));
  return static_cast<Command>(found - names.begin());
}

const OptionRule& find_rule(std::string_view name, Command command) {
  for (const OptionRule& rule : rules) {
    if (rule.name != name) continue;
    if ((rule.commands & make_command_set(command)) != 0) return rule;
    throw UsageError(std::string(name) +
                     (command == Command::none ? " must follow a command" : " is not an option of this command"));
  }
  throw UsageError("unknown option " + quote_value(name));
}

}  // namespace

InputKind Options::get_input_kind(const std::string& file) const {
  if (input) return *input;
  std::string ending = file.substr(std::min(file.rfind('.'), file.size()));
  for (char& letter : ending) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  if (ending == ".md" || ending == ".markdown" || ending == ".mdx") return InputKind::markdown;
  if (ending == ".html" || ending == ".htm" || ending == ".xhtml") return InputKind::html;
  if (ending == ".vtt" || ending == ".srt") return InputKind::transcript;
  const bool is_ontonotes = ending.size() > 6 && ending.substr(ending.size() - 6) == "_conll";  // As in .v4_gold_conll.
  if (ending == ".conll" || ending == ".conll2012" || is_ontonotes) return InputKind::conll2012;
  return ending == ".conllu" ? InputKind::conllu : InputKind::text;
}

Options parse_options(const std::vector<std::string_view>& arguments) {
  Options options;
  bool only_files = false;
  for (auto next = arguments.begin(); next != arguments.end();) {
    std::string_view argument = *next++;
    if (argument == "--" && !only_files) {
      only_files = true;
    } else if (!only_files && argument.size() > 1 && argument.front() == '-') {
      const bool joined = argument.find('=') != std::string_view::npos;
      const OptionRule& rule = find_rule(conllu::consume_field(argument, '='), options.command);
      if (rule.takes_value && !joined && next != arguments.end()) argument = *next++;
      if (rule.takes_value == argument.empty()) {
        throw UsageError(std::string(rule.name) + (rule.takes_value ? " needs a value" : " takes no value"));
      }
      rule.apply(options, {rule.name, argument});
    } else if (options.command != Command::none) {
      options.files.emplace_back(argument);
    } else if (argument == "help") {
      options.help = true;
    } else {
      options.command = find_command(argument);
    }
  }
  if (options.files.empty() && options.command != Command::memory) options.files.emplace_back("-");
  return options;
}

}  // namespace cli
