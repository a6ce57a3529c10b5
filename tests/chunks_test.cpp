#include "whom/rewrite/chunks.hpp"

#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "whom/resolve/tracker.hpp"
#include "whom/rewrite/rewriter.hpp"

namespace {

using whom::RewriteScope;
using whom::Status;
using Texts = std::vector<std::string>;

struct TrackingResolver : whom::Resolver {
  TrackingResolver() { REQUIRE(whom::track_entities(*this, &tracker) == Status::ok); }
  whom::SizedEntityTracker<64> tracker;
};

std::string rewrite_text(std::string_view text, RewriteScope scope) {
  TrackingResolver resolver;
  std::string result;
  REQUIRE(whom::rewrite(resolver, text, [&](std::string_view part) { result += part; }, {0, scope}) == Status::ok);
  return result;
}

Status rewrite_in_chunks(std::string_view text, std::vector<whom::Chunk> chunks, Texts& texts) {
  TrackingResolver resolver;
  texts.assign(chunks.size(), "");
  const auto append = [&](std::size_t chunk, std::string_view part) { texts[chunk] += part; };
  return whom::rewrite_chunks(resolver, text, {chunks.data(), chunks.size()}, append, {0});
}

}  // namespace

TEST_CASE("a scope replaces only what its reader has not been told") {
  const std::string_view text = "Tom lost his hat. He looked in his car.\n\nHe rang his bank. He waited.";
  CHECK(rewrite_text(text, RewriteScope::all) ==
        "Tom lost Tom's hat. Tom looked in Tom's car.\n\nTom rang Tom's bank. Tom waited.");
  CHECK(rewrite_text(text, RewriteScope::sentence) ==
        "Tom lost his hat. Tom looked in his car.\n\nTom rang his bank. Tom waited.");
  CHECK(rewrite_text(text, RewriteScope::paragraph) ==
        "Tom lost his hat. He looked in his car.\n\nTom rang his bank. He waited.");
}

TEST_CASE("a scope leaves a pronoun that its own sentence goes on to explain") {
  for (const std::string opening : {"In his speech, ", "After he left, "}) {
    const std::string text = "Tom Oakes won.\n\n" + opening + "Oakes wept.";
    CHECK(rewrite_text(text, RewriteScope::paragraph) == "Tom Oakes won.\n\n" + opening + "Tom Oakes wept.");
  }
  const std::string_view text = "Tom Oakes won. In his speech, Oakes thanked us.";
  Texts texts;
  REQUIRE(rewrite_in_chunks(text, {{text.find("In"), text.find(',')}, {text.find("In"), text.size()}}, texts) ==
          Status::ok);
  CHECK(texts == Texts{"In Tom Oakes's speech", "In his speech, Tom Oakes thanked us."});
}

TEST_CASE("without a tracker, a scope and a chunk replace only pronouns") {
  const std::string_view text = "Tom Oakes won.\n\nOakes wept.\n\nHe left.";
  whom::Resolver resolver;
  std::string result;
  const auto append = [&](std::string_view part) { result += part; };
  REQUIRE(whom::rewrite(resolver, text, append, {0, RewriteScope::paragraph}) == Status::ok);
  CHECK(result == "Tom Oakes won.\n\nOakes wept.\n\nOakes left.");
  result.clear();
  whom::Chunk chunks[] = {{16, 27}, {29, text.size()}};
  const auto append_chunk = [&](std::size_t /*chunk*/, std::string_view part) { result += part; };
  REQUIRE(whom::rewrite_chunks(resolver, text, chunks, append_chunk, {0}) == Status::ok);
  CHECK(result == "Oakes wept.Oakes left.");
}

TEST_CASE("an entity goes by one short name") {
  CHECK(
      rewrite_text("Helen Oakes came. Later Oakes lost her hat. Then Helen Oakes lost her keys.", RewriteScope::all) ==
      "Helen Oakes came. Later Oakes lost Oakes's hat. Then Helen Oakes lost Oakes's keys.");
  CHECK(rewrite_text("Helen Oakes met Tom Oakes. Later Tom Oakes won. Then Oakes lost his hat.", RewriteScope::all) ==
        "Helen Oakes met Tom Oakes. Later Tom Oakes won. Then Oakes lost Tom Oakes's hat.");
  CHECK(rewrite_text("Helen Oakes came. Then Mrs. Oakes lost her hat.", RewriteScope::all) ==
        "Helen Oakes came. Then Mrs. Oakes lost Mrs. Oakes's hat.");
  CHECK(rewrite_text("Mr. and Mrs. Oakes came in. He sat down.", RewriteScope::all).find("Mr. sat") ==
        std::string::npos);
}

TEST_CASE("chunks stand alone, even where they overlap") {
  const std::string_view text = "Tom lost his hat. He looked in his car. He waited.";
  const std::size_t second = text.find("He");
  const std::size_t third = text.rfind("He");
  Texts texts;
  REQUIRE(rewrite_in_chunks(text, {{0, third}, {second, text.size()}, {third, text.size()}, {text.size(), text.size()}},
                            texts) == Status::ok);
  CHECK(texts ==
        Texts{"Tom lost his hat. He looked in his car. ", "Tom looked in his car. He waited.", "Tom waited.", ""});
  REQUIRE(rewrite_in_chunks(text, {{third, third + 1}, {third + 1, text.size()}}, texts) == Status::ok);
  CHECK(texts == Texts{"H", "e waited."});
}

TEST_CASE("chunks out of range or order are rejected") {
  Texts texts;
  CHECK(rewrite_in_chunks("Tom left.", {{0, 10}}, texts) == Status::invalid_argument);
  CHECK(rewrite_in_chunks("Tom left.", {{4, 2}}, texts) == Status::invalid_argument);
  CHECK(rewrite_in_chunks("Tom left.", {{4, 9}, {0, 9}}, texts) == Status::out_of_order);
  CHECK(rewrite_in_chunks("Tom left.", {{0, 9}, {2, 4}}, texts) == Status::out_of_order);
}

TEST_CASE("an unknown plural that opens a sentence is a noun") {
  CHECK(rewrite_text("Quolls live in Australia. Quolls raise their young in dens.", RewriteScope::all).find("their") ==
        std::string::npos);
}
