// Teaches and resolves for the accuracy benchmark, which drives it a line at a time and reads one line back.
//
//   read FILE                        keeps a document, numbered from 0
//   start RELATIVE_METHOD REACH      empties the memory
//   teach DOCUMENT PRONOUN OFFSET... prints the paper's antecedent value, "-" if there is no case, or "refused"
//   confirm DOCUMENT PRONOUN...      teaches each pronoun its own answer in one reading, and prints the lessons held
//   overrule DOCUMENT PRONOUN...     the same with another answer: the most probable that is not its own
//   resolve DOCUMENT                 prints the links as JSON
//   time DOCUMENT                    prints the lessons held, and the CPU time with them over the time without
#include <algorithm>
#include <cstdint>
#include <ctime>
#include <fstream>
#include <iostream>
#include <iterator>
#include <memory>
#include <set>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "whom/resolve/resolver.hpp"

namespace {

class Teacher {
 public:
  Teacher() { resolver_.set_memory(&memory_); }

  void run_command(const std::string& line) {
    std::istringstream words(line);
    std::string verb;
    words >> verb >> std::ws;
    if (verb == "read") {
      std::ifstream file(line.substr(verb.size() + 1), std::ios::binary);
      documents_.emplace_back(std::istreambuf_iterator<char>(file), std::istreambuf_iterator<char>());
      return;
    }
    const std::vector<std::uint64_t> numbers{std::istream_iterator<std::uint64_t>(words), {}};
    if (verb == "start")
      return reset_memory(static_cast<whom::RelativeMethod>(numbers.at(0)),
                          static_cast<whom::LessonReach>(numbers.at(1)));
    const std::string& text = documents_.at(static_cast<std::size_t>(numbers.at(0)));
    if (verb == "teach") return teach_pronoun(text, numbers.at(1), {numbers.data() + 2, numbers.size() - 2});
    if (verb == "confirm" || verb == "overrule")
      return teach_all(text, {numbers.begin() + 1, numbers.end()}, verb == "overrule");
    if (verb == "resolve") return print_links(text);
    if (verb != "time") throw std::runtime_error("unknown request: " + line);
    compare_times(text);
  }

 private:
  static constexpr std::size_t capacity = 10000;

  void reset_memory(whom::RelativeMethod method, whom::LessonReach lesson_reach) {
    memory_.clear();
    if (resolver_.set_methods({method}) != whom::Status::ok) throw std::runtime_error("unknown method");
    if (resolver_.set_lesson_reach(lesson_reach) != whom::Status::ok) throw std::runtime_error("unknown reach");
  }

  void teach_pronoun(const std::string& text, std::uint64_t pronoun, whom::Slice<const std::uint64_t> antecedents) {
    whom::Lesson lesson;
    const bool taught = resolver_.teach(memory_, text, pronoun, antecedents) == whom::Status::ok &&
                        memory_.lesson(memory_.size() - 1, lesson) == whom::Status::ok;
    if (lesson.has_paper_case) {
      whom::spell({lesson.paper.antecedent.phrases}, [](std::string_view chunk) { std::cout << chunk; });
    } else {
      std::cout << (taught ? "-" : "refused");
    }
  }

  static std::vector<std::uint64_t> get_heads(const whom::Antecedents& phrases) {
    std::vector<std::uint64_t> heads;
    for (const whom::Extent& phrase : phrases) heads.push_back(phrase.head_start());
    return heads;
  }

  void teach_all(const std::string& text, const std::set<std::uint64_t>& pronouns, bool overrule) {
    for (const whom::Link& link : resolver_.resolve(text)) {
      if (pronouns.count(link.pronoun.start) == 0) continue;
      const std::vector<std::uint64_t> own = get_heads(link.antecedents);
      std::vector<std::uint64_t> heads = own;
      whom::Candidate other;
      for (std::size_t rank = 0; overrule && heads == own && resolver_.candidate(rank, other) == whom::Status::ok;
           ++rank) {
        heads = get_heads(other.antecedents);
      }
      static_cast<void>(resolver_.teach(memory_, {heads.data(), heads.size()}));  // The count shows any refusal.
    }
    std::cout << memory_.size();
  }

  void print_links(const std::string& text) {
    std::cout << "[[-1,[]]";
    for (const whom::Link& link : resolver_.resolve(text)) {
      std::cout << ",[" << link.pronoun.start << ",[";
      for (const whom::Extent& phrase : link.antecedents) {
        std::cout << (&phrase == link.antecedents.begin() ? "[" : ",[") << phrase.head_start() << ','
                  << phrase.head_end() << ']';
      }
      std::cout << "]]";
    }
    std::cout << ']';
  }

  double measure_seconds(const std::string& text, const whom::MemoryView* memory) {
    resolver_.set_memory(memory);
    const std::clock_t started = std::clock();
    for (const whom::Link& link : resolver_.resolve(text)) phrases_ += link.antecedents.size();
    return static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC;
  }

  void compare_times(const std::string& text) {
    double plain = measure_seconds(text, nullptr);
    double taught = measure_seconds(text, &memory_);
    for (int round = 0; round < 6; ++round) {
      plain = std::min(plain, measure_seconds(text, nullptr));
      taught = std::min(taught, measure_seconds(text, &memory_));
    }
    std::cout << memory_.size() << ' ' << taught / plain << ' ' << phrases_;
  }

  std::vector<std::string> documents_;
  whom::FixedCaseMemory<capacity> memory_;
  whom::Resolver resolver_;
  std::size_t phrases_ = 0;  // Printed, so that the timed work is kept.
};

}  // namespace

int main() try {
  const auto teacher = std::make_unique<Teacher>();
  for (std::string line; std::getline(std::cin, line); std::cout << '\n') teacher->run_command(line);
  return 0;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
