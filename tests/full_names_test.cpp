// In a scope or a chunk, each entity's first mention gives its full name.
#include <doctest/doctest.h>

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whom/resolve/tracker.hpp"
#include "whom/rewrite/chunks.hpp"
#include "whom/rewrite/rewriter.hpp"

namespace {

using whom::Markup;
using whom::Status;

/// At a threshold of 0, only grammar and safety decide.
constexpr whom::RewriteOptions paragraph_options = {0, whom::RewriteScope::paragraph};

struct TrackingResolver : whom::Resolver {
  TrackingResolver() { REQUIRE(whom::track_entities(*this, &tracker) == Status::ok); }
  whom::SizedEntityTracker<256> tracker;
};

std::string rewrite_text(std::string_view text, whom::RewriteOptions options = paragraph_options,
                         Markup markup = Markup::none) {
  const auto resolver = std::make_unique<TrackingResolver>();
  REQUIRE(resolver->set_markup(markup) == Status::ok);
  std::string result;
  REQUIRE(whom::rewrite(
              *resolver, text, [&](std::string_view part) { result += part; }, options) == Status::ok);
  return result;
}

/// The rewritten `paragraph`, after an `introduction` that must not change.
std::string rewrite_after(const std::string& introduction, const std::string& paragraph, Markup markup = Markup::none) {
  const std::string result = rewrite_text(introduction + "\n\n" + paragraph, paragraph_options, markup);
  REQUIRE(result.substr(0, introduction.size() + 2) == introduction + "\n\n");
  return result.substr(introduction.size() + 2);
}

constexpr const char* ruiz = "The senator Ana Ruiz won a prize.";

}  // namespace

TEST_CASE("the first mention gives the full name, and later ones stay") {
  CHECK(rewrite_after(ruiz, "She retired. Ruiz lost her keys.") == "Ana Ruiz retired. Ruiz lost her keys.");
  CHECK(rewrite_after(ruiz, "Later Ruiz retired. She left.") == "Later Ana Ruiz retired. She left.");
  CHECK(rewrite_after(ruiz, "We praised Dr. Ruiz's work.") == "We praised Dr. Ana Ruiz's work.");
  CHECK(rewrite_after(ruiz, "Later Ana Ruiz retired. She left.") == "Later Ana Ruiz retired. She left.");
  CHECK(rewrite_after(ruiz, "The senator retired.") == "Ana Ruiz retired.");
  CHECK(rewrite_after("We met Donald Trump.", "Later President Trump left.") == "Later President Donald Trump left.");
  CHECK(rewrite_after("We asked Omar bin Talal.", "Later bin Talal left.") == "Later Omar bin Talal left.");
}

TEST_CASE("the whole-text rewrite replaces only third-person pronouns") {
  const std::string text = std::string(ruiz) + "\n\nLater Ruiz retired. \"I never agreed,\" the senator said.";
  CHECK(rewrite_text(text, {0}) == text);
}

TEST_CASE("an acronym's expansion has the right article and punctuation") {
  const std::string introduction = "We wrote to the World Health Organization (WHO) and the United Nations.";
  CHECK(rewrite_after(introduction, "We blame the UN.") == "We blame the United Nations.");
  CHECK(rewrite_after(introduction, "UN officials left.") == "United Nations officials left.");
  CHECK(rewrite_after(introduction, "We read the UN's report.") == "We read the United Nations' report.");
  CHECK(rewrite_after("We sued the Ohio Institute of Technology.", "We like the OIT.") ==
        "We like the Ohio Institute of Technology.");
  CHECK(rewrite_after("We sued the Department of Justice.", "We like the DOJ.") ==
        "We like the Department of Justice.");
  CHECK(rewrite_after("We live in the United States.", "We love the U.S.") == "We love the United States.");
  CHECK(rewrite_after("We called the Federal Security Agency.", "We met an FSA agent.") ==
        "We met an FSA [Federal Security Agency] agent.");
}

TEST_CASE("words that must stand gain the name in brackets") {
  CHECK(rewrite_after(ruiz, "\"I never agreed,\" said Ruiz.") == "\"I [Ana Ruiz] never agreed,\" said Ruiz.");
  CHECK(rewrite_after(ruiz, "\"I'm tired. My car broke down.\" Ruiz said that.").find("\"I'm [Ana Ruiz] tired.") == 0);
  CHECK(rewrite_after(ruiz, "\"My car broke down,\" she said.") == "\"My [Ana Ruiz's] car broke down,\" she said.");
  CHECK(rewrite_after(ruiz, "Tom said, \"We trust Ruiz.\"") == "Tom said, \"We trust Ruiz [Ana Ruiz].\"");
  CHECK(rewrite_after("My name is Ana Ruiz.", "I never agreed.") == "I [Ana Ruiz] never agreed.");
  CHECK(rewrite_after("Dear Ana Ruiz, I hope that all is well.", "I never agreed.") == "I never agreed.");
  CHECK(rewrite_after(ruiz, "The angry senator left.") == "The angry senator [Ana Ruiz] left.");
  CHECK(rewrite_after(ruiz, "\"I never agreed,\" said Ana Ruiz.") == "\"I never agreed,\" said Ana Ruiz.");
}

TEST_CASE("rewriting its own output changes nothing") {
  const std::string once = rewrite_text(std::string(ruiz) + "\n\n\"I never agreed,\" said Ruiz.\n\nShe left.");
  CHECK(rewrite_text(once) == once);
}

TEST_CASE("a name stays where it is cited, or is part of another") {
  for (const char* paragraph :
       {"We saw the Ruiz sisters.", "We visited Ruiz Park.", "The ship was named Ruiz.", "It was a Ruiz-led team."})
    CHECK(rewrite_after(ruiz, paragraph) == paragraph);
}

TEST_CASE("code and markup gain no name") {
  for (const char* paragraph : {"Run `Ruiz` now.", "```\nRuiz left.\n```", "Read [Ruiz] now.\n\n[Ruiz]: a.md",
                                "| Ruiz | 2 |\n|---|---|", "    Ruiz = 2;"})
    CHECK(rewrite_after(ruiz, paragraph, Markup::markdown) == paragraph);
  CHECK(rewrite_after("<p>We met <b>Ana</b> Ruiz.</p>", "<p title='Ruiz'>Later Ruiz left.</p>", Markup::html) ==
        "<p title='Ruiz'>Later Ana Ruiz left.</p>");
  CHECK(rewrite_after("We met Ana\nRuiz.", "Later Ruiz left.") == "Later Ana Ruiz left.");
}

TEST_CASE("a signature in capitals does not become the name") {
  CHECK(rewrite_after("We wrote to Mr. Collins. The reply came from WILLIAM COLLINS.", "Later Mr. Collins left.") ==
        "Later Mr. Collins left.");
}

TEST_CASE("a first name after a noun for a relative is someone new") {
  const std::string text = "Paul Oakes spoke.\n\nWe met her brother Paul there.";
  CHECK(rewrite_text(text, {whom::RewriteOptions::measured, whom::RewriteScope::paragraph}) == text);
}

TEST_CASE("a company's name is completed, but not to that of its product") {
  const whom::RewriteOptions options = {whom::RewriteOptions::measured, whom::RewriteScope::paragraph};
  const std::string product = "We installed Zorbex Paint.\n\nLater Zorbex raised its prices.";
  CHECK(rewrite_text(product, options) == product);
  CHECK(rewrite_text("We sued Zorbex Corp. in May.\n\nLater Zorbex paid.", options) ==
        "We sued Zorbex Corp. in May.\n\nLater Zorbex Corp. paid.");
}

TEST_CASE("a heading that runs into its sentence is no part of a name") {
  CHECK(rewrite_after("Ana Ruiz Ana Maria Ruiz is a chemist.", "Later Ruiz left.") == "Later Ana Maria Ruiz left.");
  CHECK(rewrite_after("Children Tom Oakes Ana Ruiz is a chemist.", "Later Ruiz left.") == "Later Ruiz left.");
  CHECK(rewrite_after("Mr. Ruiz came. Mr. Ruiz sat. Mr. Ruiz ate. Drawn by Tom Oakes Ruiz slept.",
                      "Later Ruiz left.") == "Later Ruiz left.");
}

TEST_CASE("a headline's short name gives way to the full name after it") {
  CHECK(rewrite_after("We met the Celtics. We like the Boston Celtics.", "We beat the Celtics.") ==
        "We beat the Boston Celtics.");
  CHECK(rewrite_after("We elected Howard. We thanked Christine Howard.", "Later Howard left.") ==
        "Later Christine Howard left.");
}

TEST_CASE("a name's first word is not written twice") {
  CHECK(rewrite_after("We met Long Brown.", "Long Brown is ill.") == "Long Brown is ill.");
}

TEST_CASE("a name with a hyphen is copied whole or not at all") {
  CHECK(rewrite_after("We met Nasser al-Shaer.", "Later Shaer left.") == "Later Nasser al-Shaer left.");
  CHECK(rewrite_after("We met Kim Jong-moon.", "Later Kim left.") == "Later Kim left.");
}

TEST_CASE("a stream gives the result of the whole text, after the full name has left its history") {
  std::string text = std::string(ruiz) + "\n\n";
  while (text.size() < 2 * whom::Rewriter::history_bytes)
    text += "\"I agree,\" said Ruiz.\n\n" + std::string(3000, ' ') + "\n\n";
  text += "\"I am waiting," + std::string(2 * whom::Rewriter::history_bytes, '\n') + "Later Ruiz left.";
  const std::string expected = rewrite_text(text);
  CHECK(expected.rfind("\"I [Ana Ruiz] agree") > whom::Rewriter::history_bytes);
  for (const std::size_t chunk_size : {std::size_t{7}, std::size_t{50000}}) {
    const auto resolver = std::make_unique<TrackingResolver>();
    std::vector<char> history(whom::Rewriter::history_bytes);
    whom::Rewriter rewriter(*resolver, {history.data(), history.size()}, paragraph_options);
    std::string streamed;
    const auto append = [&](std::string_view part) { streamed += part; };
    for (std::size_t offset = 0; offset < text.size(); offset += chunk_size)
      REQUIRE(rewriter.feed(std::string_view(text).substr(offset, chunk_size), append) == Status::ok);
    rewriter.finish(append);
    CHECK(streamed == expected);
  }
}

TEST_CASE("each chunk's entities are data") {
  const std::string_view text = "Ana Ruiz met Tom Oakes. Later Ruiz left, and Ruiz wept. It rained.";
  const whom::Chunk chunks[] = {{0, 23}, {13, 55}, {24, 55}, {56, text.size()}};
  std::vector<std::vector<std::string>> names(4);
  const auto add_name = [&](std::size_t chunk, const whom::ChunkEntity& entity) {
    names[chunk].emplace_back(entity.name);
  };
  const auto resolver = std::make_unique<TrackingResolver>();
  REQUIRE(whom::find_chunk_entities(*resolver, text, chunks, add_name) == Status::ok);
  CHECK(names == decltype(names){{"Ana Ruiz", "Tom Oakes"}, {"Tom Oakes", "Ana Ruiz"}, {"Ana Ruiz"}, {}});
  whom::Resolver untracked;
  CHECK(whom::find_chunk_entities(untracked, text, chunks, add_name) == Status::invalid_argument);
}
