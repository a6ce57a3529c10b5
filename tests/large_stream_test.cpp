// The large model's path through the engine, with a random encoder.
#include <doctest/doctest.h>

#include <memory>
#include <random>
#include <string>

#include "../fuzz/support/chunk_source.hpp"
#include "../fuzz/support/large.hpp"
#include "../fuzz/support/tiny_encoder.hpp"
#include "whom/rewrite/rewriter.hpp"

namespace {

using whom::Status;

const whom::Model& make_tiny_model() {
  static const train::Bytes bytes = fuzz::make_large_model(fuzz::TinyEncoder(3).get_sections());
  static whom::Model model;
  if (!model.loaded()) REQUIRE(whom::Model::load(bytes.data(), bytes.size(), model) == Status::ok);
  return model;
}

fuzz::RandomGenerator make_rng(std::uint8_t seed) { return {&seed, 1}; }

/// Prose, with very long sentences and long spans that contain no pronoun or no word.
std::string generate_story(fuzz::RandomGenerator& rng, std::size_t parts) {
  const char* const words[] = {"Helen",      "Tom", "the cooks", "a dog", "and", "or",    "met",
                               "didn't see", "she", "him",       "they",  "it",  "who",   "that",
                               ",",          ". ",  ". The",     "\n\n",  "\"",  "their", "Zoë-Ann"};
  std::string text;
  while (parts-- > 0) {
    text += std::string(words[rng.generate_index(std::size(words))]) + ' ';
    if (rng.generate_index(300) == 0) text.append(rng.generate_index(4) * 9000, ' ');
    for (std::size_t count = rng.generate_index(300) == 0 ? 400 : 0; count > 0; --count)
      text += count % 2 == 0 ? "so " : "a. ";
  }
  return text;
}

}  // namespace

TEST_CASE("chunks and threads give the links of the whole text") {
  std::size_t linked = 0;
  for (std::uint8_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    fuzz::RandomGenerator rng = make_rng(seed);
    const fuzz::Setup setup(rng);
    const std::string text = generate_story(rng, 700);
    fuzz::LargeHeapResolver one(setup, make_tiny_model(), 1);
    fuzz::LargeHeapResolver several(setup, make_tiny_model(), 1 + seed % 4U);
    const fuzz::Answers whole = fuzz::resolve_whole(one.engine, text);
    CHECK((fuzz::resolve_chunks(several.engine, text, rng) == whole));
    CHECK((fuzz::resolve_whole(several.engine, text) == whole));
    fuzz::HeapResolver small(setup);
    CHECK(fuzz::resolve_whole(small.engine, text).size() == whole.size());
    for (const fuzz::Answer& answer : whole)
      linked += answer.source == whom::Source::ranked && !answer.antecedents.empty();
  }
  CHECK(linked > 100);
}

TEST_CASE("the rewriter's history holds all that the encoder waits for") {
  fuzz::RandomGenerator rng = make_rng(1);
  std::string text;
  for (std::size_t count = 0; count < 120; ++count) text += "Helen lost her keys." + std::string(3900, ' ');
  fuzz::LargeHeapResolver resolver(fuzz::Setup(rng), make_tiny_model(), whom::Threads::max_count);
  std::string whole;
  REQUIRE(whom::rewrite(resolver.engine, text, [&](std::string_view part) { whole += part; }, {0}) == Status::ok);
  std::string history(whom::Rewriter::history_bytes, ' ');
  whom::Rewriter rewriter(resolver.engine, {history.data(), history.size()}, {0});
  std::string streamed;
  const auto append_output = [&](std::string_view part) { streamed += part; };
  REQUIRE(rewriter.feed(text, append_output) == Status::ok);
  rewriter.finish(append_output);
  CHECK((streamed == whole));
}

TEST_CASE("a large model takes no input until its encoder has a buffer") {
  const auto resolver = std::make_unique<whom::Resolver>(make_tiny_model());
  CHECK(resolver->resolve("She left.").status() == Status::needs_encoder);
  std::vector<unsigned char> buffer(whom::encoder_bytes() + 1);
  CHECK(whom::attach_encoder(*resolver, nullptr, buffer.size()) == Status::null_pointer);
  CHECK(whom::attach_encoder(*resolver, buffer.data(), buffer.size() - 2) == Status::short_buffer);
  CHECK(whom::attach_encoder(*resolver, buffer.data(), buffer.size(), {2}) == Status::invalid_argument);
  CHECK(resolver->add(whom::TaggedToken{"She", "PRP", 0, 3}) != Status::ok);
  REQUIRE(whom::attach_encoder(*resolver, buffer.data() + 1, buffer.size() - 1) == Status::ok);
  CHECK(fuzz::resolve_whole(*resolver, "She left.").size() == 1);
}

TEST_CASE("a large resolver gives a small model's own links") {
  fuzz::RandomGenerator rng = make_rng(2);
  const std::string text = generate_story(rng, 300);
  const auto large = std::make_unique<whom::LargeResolver>(whom::default_model());
  const auto small =
      std::make_unique<whom::SizedResolver<whom::Workspace::default_words, whom::Workspace::max_entities>>();
  CHECK((fuzz::resolve_whole(*large, text) == fuzz::resolve_whole(*small, text)));
}
