// Prints the minimum CPU time of a pass over a file through each interface, and a sum over the links that it gave.
#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <ctime>
#include <fstream>
#include <iterator>
#include <string>
#include <string_view>

#include "whom.h"
#include "whom.hpp"

namespace {

constexpr std::string_view sentence =
    "The doctors thanked the nurse who stayed late, and she told them that the porters had left because their bus was "
    "about to go home.";
constexpr int sentence_repeats = 2000;

template <class Pass>
void measure_pass(const char* name, Pass pass) {
  double best = 1e9;
  std::uint64_t sum = 0;
  for (int round = 0; round < 5; ++round) {
    const std::clock_t start = std::clock();
    sum = pass();
    best = std::min(best, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
  }
  std::printf("%s_seconds %g\n%s_sum %s\n", name, best, name, std::to_string(sum).c_str());
}

std::uint64_t drain_links(whom::Engine& engine) {
  std::uint64_t sum = 0;
  while (const whom::Link* link = engine.next()) {
    for (const whom::Extent& phrase : link->antecedents) sum += phrase.start;
  }
  return sum;
}

std::uint64_t resolve_in_chunks(std::string_view text, std::size_t size) {
  whom::Resolver resolver;
  std::uint64_t sum = 0;
  for (std::size_t offset = 0; offset < text.size() && resolver.feed(text.substr(offset, size)) == whom::Status::ok;
       offset += size) {
    sum += drain_links(resolver);
  }
  resolver.finish();
  return sum + drain_links(resolver);
}

std::uint64_t resolve_through_c(std::string_view text) {
  std::uint64_t buffer[WHOM_RESOLVER_SIZE / 8];
  whom_resolver* resolver = nullptr;
  const whom_link* link = nullptr;
  std::uint64_t sum = 0;
  whom_resolver_init(buffer, sizeof buffer, whom_default_model(), 0, 0, &resolver);
  whom_resolve(resolver, text.data(), text.size());
  while (whom_next(resolver, &link) == WHOM_OK && link != nullptr) {
    for (std::size_t index = 0; index < link->count; ++index) sum += link->antecedents[index].start;
  }
  return sum;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  std::ifstream file(argv[1], std::ios::binary);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  measure_pass("cpp", [&] { return resolve_in_chunks(text, text.size()); });
  measure_pass("c", [&] { return resolve_through_c(text); });
  measure_pass("chunks", [&] { return resolve_in_chunks(text, 64); });
  measure_pass("sentences", [] {
    std::uint64_t sum = 0;
    for (int repeat = 0; repeat < sentence_repeats; ++repeat) sum += resolve_in_chunks(sentence, sentence.size());
    return sum;
  });
  std::printf("sentences %d\n", sentence_repeats);
}
