#include "whom/resolve/sentence_reader.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>

#include "../fuzz/support/links.hpp"
#include "platforms/passage.h"

namespace {

using whom::Status;

std::string repeat_text(std::string_view unit, std::size_t repeat_count) {
  std::string text;
  while (repeat_count-- > 0) text += unit;
  return text;
}

struct SplitPipeline {
  whom::SentenceReader reader{whom::default_model()};
  whom::SentenceBatch batch;
  whom::Resolver resolver;

  void transfer_batches(fuzz::Answers& answers) {
    for (bool more = true; more;) {
      more = reader.read(batch);
      REQUIRE(resolver.add(batch) == Status::ok);
      fuzz::drain_links(resolver, answers);
    }
  }

  fuzz::Answers resolve_text(std::string_view text, std::size_t chunk_size) {
    fuzz::Answers answers;
    for (std::size_t offset = 0; offset < text.size(); offset += chunk_size) {
      REQUIRE(reader.feed(text.substr(offset, chunk_size)) == Status::ok);
      transfer_batches(answers);
    }
    reader.finish();
    transfer_batches(answers);
    CHECK(resolver.settled() == text.size());
    resolver.finish();
    fuzz::drain_links(resolver, answers);
    return answers;
  }
};

}  // namespace

TEST_CASE("batches give the links of the text, however it is split and whatever fills a batch first") {
  const auto halves = std::make_unique<SplitPipeline>();
  whom::Resolver alone;
  for (const std::string& text :
       {repeat_text(passage, 30), repeat_text("He left. ", 600), repeat_text("he it they ", 900),
        "Ana wrote" + repeat_text(" ", 9000) + "and she left.",
        repeat_text("\"Bo ran. He fell. It hurt him,\" she said. ", 200)}) {
    const fuzz::Answers expected = fuzz::resolve_whole(alone, text);
    REQUIRE(!expected.empty());
    for (const std::size_t chunk_size : {std::size_t{7}, std::size_t{1000}, text.size()})
      CHECK(halves->resolve_text(text, chunk_size) == expected);
  }
}

TEST_CASE("a sentence reader has its own markup and vocabulary") {
  constexpr std::string_view text = "<p>The zorp met Ana. <b>He</b> smiled.</p><script>she</script>";
  whom::SizedVocabulary<1> vocabulary;
  REQUIRE(vocabulary.add("zorp", {whom::Semantic::human, whom::Gender::masculine}) == Status::ok);
  const auto halves = std::make_unique<SplitPipeline>();
  halves->reader.set_vocabulary(&vocabulary);
  REQUIRE(halves->reader.set_markup(whom::Markup::html) == Status::ok);
  const fuzz::Answers answers = halves->resolve_text(text, text.size());
  REQUIRE(answers.size() == 1);
  REQUIRE(answers[0].antecedents.size() == 1);
  CHECK(std::get<0>(answers[0].antecedents[0]) == text.find("The zorp"));
}

TEST_CASE("an engine rejects a batch out of order") {
  const auto halves = std::make_unique<SplitPipeline>();
  auto& [reader, batch, resolver] = *halves;
  const std::string text = repeat_text("Ana lost her keys. ", 20);
  REQUIRE(reader.feed(text) == Status::ok);
  REQUIRE(!reader.read(batch));

  REQUIRE(resolver.feed("Bo") == Status::ok);
  CHECK(resolver.add(batch) == Status::invalid_argument);
  resolver.reset();
  REQUIRE(resolver.add(batch) == Status::ok);
  CHECK(resolver.add(batch) == Status::unread_links);
  while (resolver.next() != nullptr) continue;
  CHECK(resolver.add(batch) == Status::out_of_order);
  CHECK(resolver.feed("Bo") == Status::invalid_argument);
  CHECK(resolver.add(whom::TaggedToken{"Bo", "NNP", 900, 902}) == Status::invalid_argument);
  CHECK(whom::Resolver(whom::Model()).add(batch) == Status::invalid_argument);
}
