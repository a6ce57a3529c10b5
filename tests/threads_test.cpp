// CI also runs this under ThreadSanitizer.
#include <doctest/doctest.h>

#include <cstdint>
#include <string_view>
#include <thread>
#include <vector>

#include "../fuzz/support/links.hpp"
#include "platforms/passage.h"

TEST_CASE("threads share a model, a vocabulary and a memory") {
  constexpr std::string_view text(passage, sizeof passage - 1);
  whom::SizedVocabulary<1> vocabulary;
  whom::FixedCaseMemory<2> memory;
  const std::uint64_t surgeon[] = {text.find("surgeon")};
  REQUIRE(vocabulary.add("buses", {whom::Semantic::physical_target}) == whom::Status::ok);
  REQUIRE(whom::Resolver().teach(memory, text, text.find("who"), surgeon) == whom::Status::ok);

  const auto resolve_text = [&] {
    whom::Resolver resolver;
    resolver.set_vocabulary(&vocabulary);
    resolver.set_memory(&memory);
    return fuzz::resolve_whole(resolver, text);
  };
  std::vector<fuzz::Answers> results(4);
  std::vector<std::thread> threads;
  threads.reserve(results.size());
  for (fuzz::Answers& result : results) threads.emplace_back([&] { result = resolve_text(); });
  for (std::thread& thread : threads) thread.join();

  const fuzz::Answers alone = resolve_text();
  REQUIRE(alone.front().source == whom::Source::taught);
  for (const fuzz::Answers& result : results) CHECK(result == alone);
}
