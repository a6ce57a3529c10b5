// The paper's way to teach: a menu of candidates for each pronoun.
#pragma once

#include <algorithm>
#include <optional>
#include <string_view>
#include <vector>

#include "../../conllu/block.hpp"
#include "changed_links.hpp"
#include "correction.hpp"

namespace cli {

/// Asks on standard input which of the candidates is right. Each answer is saved at once.
class Menu {
 public:
  Menu(const Options& options, whom::Engine& engine, GrowingMemory& memory, ChangedLinks& changed)
      : options_(options),
        engine_(engine),
        memory_(memory),
        changed_(changed),
        input_("-"),
        answers_(input_, "standard input") {}

  /// False once the user quits.
  bool prompt_user(const Passage& passage, const whom::Link& link) {
    if (!options_.pronoun && is_surely_no_pronoun(link)) return true;
    list_choices(link);
    print_menu(passage, link);
    for (;;) {
      write_stdout("Numbers of the antecedent (2, or 2,3 for a list), 0 for none, Enter to skip, q to stop: ");
      std::string_view answer;
      if (!answers_.read_line(answer) || (answer = conllu::trim_spaces(answer)) == "q") break;
      if (answer.empty()) return true;
      const auto offsets = parse_answer(answer);
      const auto correction = offsets ? correct_link(engine_, passage, link, *offsets, options_) : nullptr;
      if (!correction) {
        write_stdout("That is not one of the choices.\n");
        continue;
      }
      save_correction(options_.memory, *correction);
      memory_.add_correction(*correction);
      changed_.exclude_link(link);
      print_link(passage, link);
      return true;
    }
    write_stdout("\n");
    return false;
  }

 private:
  static constexpr std::size_t max_ranked = 5;
  static constexpr std::size_t max_choices = 12;
  static constexpr std::uint64_t context_before = 240;
  static constexpr std::uint64_t context_after = 80;

  void add_choice(const whom::Antecedents& phrases) {
    const auto is_same = [&phrases](const whom::Antecedents& other) { return have_same_heads(phrases, other); };
    if (!phrases.empty() && std::none_of(choices_.begin(), choices_.end(), is_same)) choices_.push_back(phrases);
  }

  /// The most probable answers, and then the nearest phrases.
  void list_choices(const whom::Link& link) {
    choices_.clear();
    add_choice(link.antecedents);
    whom::Candidate candidate;
    for (std::size_t rank = 0; rank < max_ranked && engine_.candidate(rank, candidate) == whom::Status::ok; ++rank) {
      add_choice(candidate.antecedents);
    }
    whom::Extent phrase;
    for (std::size_t back = 0; choices_.size() < max_choices && engine_.recent_phrase(back, phrase) == whom::Status::ok;
         ++back) {
      whom::Antecedents single;
      single.add(phrase);
      add_choice(single);
    }
  }

  void print_menu(const Passage& passage, const whom::Link& link) const {
    const TextReporter reporter(uses_colour());
    Buffer out;
    reporter.write_report(out << '\n', {passage, link});
    write_in_context(out << "  ", passage, link.pronoun, context_before, context_after);
    for (std::size_t number = 1; number <= choices_.size(); ++number) {
      reporter.write_answer((out << (number < 10 ? "\n   " : "\n  ")).append_number(number) << "  ", passage,
                            choices_[number - 1]);
    }
    write_stdout((out << '\n').get_view());
  }

  std::optional<Offsets> parse_answer(std::string_view answer) const {
    Offsets offsets;
    if (answer == "0" || answer == "none") return offsets;
    while (!answer.empty()) {
      const std::string_view field = answer.substr(0, answer.find_first_of(", +"));
      answer.remove_prefix(std::min(answer.size(), field.size() + 1));
      if (field.empty()) continue;
      std::size_t number = 0;
      if (!conllu::parse_number(field, number) || number == 0 || number > choices_.size()) return {};
      for (const whom::Extent& phrase : choices_[number - 1]) offsets.push_back(phrase.head_start());
    }
    return offsets.empty() ? std::nullopt : std::optional(offsets);
  }

  const Options& options_;
  whom::Engine& engine_;
  GrowingMemory& memory_;
  ChangedLinks& changed_;
  InputFile input_;
  LineReader<InputFile> answers_;
  std::vector<whom::Antecedents> choices_;
};

}  // namespace cli
