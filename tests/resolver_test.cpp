#include <doctest/doctest.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "whom/resolve/resolver.hpp"

namespace {

using whom::Status;

/// "who=the cook; it=-", with "+" between conjuncts.
std::string format_link(const whom::Link& link, std::string_view text) {
  std::string result = std::string(link.pronoun.text(text)) + "=";
  for (const whom::Extent& phrase : link.antecedents) result += std::string(phrase.text(text)) + "+";
  if (link.antecedents.empty()) result += "-+";
  result.pop_back();
  return result;
}

std::string drain_links(whom::Engine& engine, std::string_view text) {
  std::string result;
  while (const whom::Link* link = engine.next()) result += (result.empty() ? "" : "; ") + format_link(*link, text);
  return result;
}

std::string format_links(std::string_view text, const whom::Vocabulary* vocabulary = nullptr) {
  whom::Resolver resolver;
  resolver.set_vocabulary(vocabulary);
  REQUIRE(resolver.resolve(text).status() == Status::ok);
  return drain_links(resolver, text);
}

std::string repeat_text(const std::string& part, std::size_t count) {
  std::string result;
  for (std::size_t index = 0; index < count; ++index) result += part;
  return result;
}

}  // namespace

TEST_CASE("relative pronouns") {
  CHECK(format_links("We paid the baker who made the cake.") == "who=the baker");
  CHECK(format_links("We met two doctors from Chile who study sleep.") == "who=two doctors");
  CHECK(format_links("I thanked the cook and the waiter who were still there.") == "who=the cook+the waiter");
  CHECK(format_links("I thanked the cook and the waiter who was still there.") == "who=the waiter");
  CHECK(format_links("She has six students, two of whom play chess.").find("whom=six students") != std::string::npos);
  CHECK(format_links("Place the towel where the sun shines.") == "where=-");
  CHECK(format_links("Everyone knows who won.") == "who=-");
  CHECK(format_links("I wonder who rang.") == "who=-");
  CHECK(format_links("Bo knew that the shop was shut.") == "that=-");
}

TEST_CASE("personal pronouns") {
  CHECK(format_links("Helen lost her keys. The farmers sold their land.") == "her=Helen; their=The farmers");
  CHECK(format_links("Fatima and Carlos opened a school. He teaches music.") == "He=Carlos");
  CHECK(format_links("Fatima and Carlos opened a school. They teach music.") == "They=Fatima+Carlos");
  CHECK(format_links("Maria danced with Ahmed. They left at midnight.") == "They=Maria+Ahmed");
  CHECK(format_links("Peter told John to behave himself.") == "himself=John");
  CHECK(format_links("The firm closed its factory.") == "its=The firm");
  CHECK(format_links("It is hard to sleep.") == "It=-");
}

TEST_CASE("he and she are treated alike") {
  whom::Resolver resolver;
  const auto get_confidence = [&](std::string_view text) { return resolver.resolve(text).begin()->confidence; };
  CHECK(get_confidence("The nurse called the engineer because he was late.") ==
        get_confidence("The nurse called the engineer because she was late."));
}

TEST_CASE("a main character survives many minor entities, but not beyond max_reach") {
  const std::string opening = "Mrs. Okoye came in. She sat down. She opened her bag. ";
  std::string filler;
  for (const char* thing : {"lamp", "door", "chair", "table", "clock", "cup", "rug", "shelf"})
    filler += repeat_text(std::string("A ") + thing + " fell. ", 12);
  const std::string within = format_links(opening + filler + "She smiled.");
  CHECK(within.substr(within.rfind(';')) == "; She=Mrs. Okoye");
  const std::string beyond = format_links(opening + std::string(whom::max_reach, ' ') + "She smiled.");
  CHECK(beyond.substr(beyond.rfind(';')) == "; She=-");
}

TEST_CASE("no pronoun is dropped from a sentence that does not fit") {
  for (const char* part : {"he ", "the man who ", "Ana, and her ", "(it ", "his dog's "}) {
    const std::string text = repeat_text(part, 1000);
    whom::SizedResolver<8, 4> tiny;
    whom::Resolver usual;
    for (whom::Engine* engine : std::vector<whom::Engine*>{&tiny, &usual}) {
      std::size_t count = 0;
      for (const whom::Link& link : engine->resolve(text)) count += link.pronoun.length > 0 ? 1U : 0U;
      CHECK(count == 1000);
    }
  }
}

TEST_CASE("candidates come most probable first, and the link is the first") {
  whom::Resolver resolver;
  const std::string_view text = "Peter met John before he left.";
  const whom::Link link = *resolver.resolve(text).begin();
  whom::Candidate first;
  whom::Candidate second;
  REQUIRE(resolver.candidate(0, first) == Status::ok);
  REQUIRE(resolver.candidate(1, second) == Status::ok);
  CHECK(first.probability == link.confidence);
  CHECK(first.antecedents[0].text(text) == "Peter");
  CHECK(second.antecedents[0].text(text) == "John");
  CHECK(first.probability + second.probability <= 1);
  CHECK(resolver.candidate(3, first) == Status::not_found);
}

TEST_CASE("a user's words set gender and class") {
  const std::string_view text = "Xolbrek and Trunvik share an office. She has the key.";
  for (const std::string name : {"Xolbrek", "Trunvik"}) {
    whom::SizedVocabulary<2> words;
    REQUIRE(words.add("xolbrek", {whom::Semantic::human, whom::Gender::masculine}) == Status::ok);
    REQUIRE(words.add("trunvik", {whom::Semantic::human, whom::Gender::masculine}) == Status::ok);
    REQUIRE(words.add(name, {whom::Semantic::human, whom::Gender::feminine}) == Status::ok);
    CHECK(words.add("third", {}) == Status::full);
    CHECK(words.add("two words", {}) == Status::invalid_argument);
    CHECK(format_links(text, &words) == "She=" + name);
  }
}

TEST_CASE("a caller's tokens, with Penn or UD tags") {
  const std::string_view text = "cooks from Lima who sing";
  for (const auto& tags :
       {std::vector{"NNS", "IN", "NNP", "WP", "VBP"}, std::vector{"NOUN", "ADP", "PROPN", "PRON", "VERB"}}) {
    whom::Resolver resolver;
    std::size_t start = 0;
    for (const char* tag : tags) {
      const std::string_view word = text.substr(start, text.find(' ', start) - start);
      REQUIRE(resolver.add(whom::TaggedToken{word, tag, start, start + word.size()}) == Status::ok);
      start += word.size() + 1;
    }
    CHECK(resolver.add(whom::TaggedToken{"x", "NNX", 30, 31}) == Status::unknown_tag);
    CHECK(resolver.add(whom::TaggedToken{"x", "NN", 0, 1}) == Status::out_of_order);
    CHECK(resolver.feed("text") == Status::invalid_argument);
    resolver.finish();
    CHECK(drain_links(resolver, text) == "who=cooks");
  }
}

TEST_CASE("a caller's phrases, with their own classes") {
  const std::string_view text = "the old zib at the wug who sings";
  whom::Resolver resolver;
  REQUIRE(resolver.add(whom::GivenPhrase{whom::PhraseKind::noun, "zib", 0, 11, 8, 11, {whom::Semantic::human}}) ==
          Status::ok);
  REQUIRE(resolver.add(whom::GivenPhrase{
              whom::PhraseKind::prepositional, "wug", 15, 22, 19, 22, {whom::Semantic::location}}) == Status::ok);
  REQUIRE(resolver.add(whom::TaggedToken{"who", "WP", 23, 26}) == Status::ok);
  REQUIRE(resolver.add(whom::GivenPhrase{whom::PhraseKind::verb, "sings", 27, 32, 27, 32}) == Status::ok);
  resolver.finish();
  CHECK(drain_links(resolver, text) == "who=the old zib");
}

TEST_CASE("input is rejected while links are unread, or with no model") {
  whom::Resolver resolver;
  REQUIRE(resolver.feed("Ana ran. She fell.") == Status::ok);
  CHECK(resolver.feed("More.") == Status::unread_links);
  CHECK(whom::Resolver(whom::Model()).feed("Ana ran.") == Status::invalid_argument);
}
