// Prints the processor time per token of each stage on one file, and the library's bytes per second.
#include <algorithm>
#include <cstddef>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <iterator>
#include <string>
#include <vector>

#include "whom/resolve/resolver.hpp"

namespace {

template <class Work>
double measure_min_seconds(Work work) {
  double best = 1e9;
  for (int run = 0; run < 15; ++run) {
    const std::clock_t start = std::clock();
    work();
    best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  return best;
}

/// Runs the first `stages` stages of syntax, and counts the tokens.
std::size_t run_stages(const std::string& text, int stages) {
  std::vector<whom::detail::syntax::Word> words(whom::Workspace::default_words);
  std::vector<whom::detail::syntax::Phrase> phrases(words.size());
  whom::detail::syntax::Reader reader({words.data(), words.size()}, phrases.data());
  const whom::Model model = whom::default_model();
  std::size_t tokens = 0;
  if (reader.feed_chunk(text) != whom::Status::ok) return 0;
  reader.finish_input();
  while (whom::detail::syntax::Sentence* sentence = reader.read_sentence_with_prefetch(model.get_lexicon())) {
    tokens += sentence->words.size();
    if (stages > 0) whom::detail::syntax::look_up_words(model, nullptr, *sentence);
    if (stages > 1) whom::detail::syntax::tag_sentence(model, *sentence);
    if (stages > 2) whom::detail::syntax::chunk_sentence(*sentence);
    if (stages > 3) whom::detail::syntax::assign_roles(model, *sentence);
    if (stages > 3) whom::detail::syntax::find_joins(model, *sentence);
  }
  return tokens;
}

}  // namespace

int main(int count, char** arguments) {
  if (count != 2) return 2;
  std::ifstream file(arguments[1], std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  std::size_t tokens = 0;
  double before = 0;
  const auto print_stage_time = [&](const char* stage, double seconds) {
    std::printf("%s_ns_per_token %f\n", stage, (seconds - before) * 1e9 / static_cast<double>(tokens));
    before = seconds;
  };
  int stages = 0;
  for (const char* stage : {"tokens", "lexicon", "tags", "phrases", "roles"}) {
    print_stage_time(stage, measure_min_seconds([&] { tokens = run_stages(text, stages); }));
    ++stages;
  }
  whom::Resolver resolver;
  std::size_t phrases = 0;
  print_stage_time("links", measure_min_seconds([&] {
                     for (const whom::Link& link : resolver.resolve(text)) phrases += link.antecedents.size();
                   }));
  std::printf("library_bytes_per_second %f\n", static_cast<double>(text.size()) / before);
  return phrases > 0 ? 0 : 1;
}
