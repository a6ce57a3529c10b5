// Other taggers' tags, as the library takes them.
#include <doctest/doctest.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whom/resolve/resolver.hpp"

namespace {

using Tagged = std::vector<std::pair<std::string_view, std::string_view>>;

std::string_view read_tag_name(std::string_view word, std::string_view name) {
  whom::GivenTag tag = {};
  return whom::read_tag(word, name, tag) == whom::Status::ok ? whom::name_of(tag) : "unknown";
}

/// The head of each link's first antecedent. A token's number is its offset.
template <class Engine>
std::vector<std::string_view> list_heads(Engine& engine, const Tagged& tokens) {
  std::vector<std::string_view> found;
  for (std::uint64_t offset = 0; offset < tokens.size(); ++offset) {
    REQUIRE(engine.add(whom::TaggedToken{tokens[offset].first, tokens[offset].second, 2 * offset, 2 * offset + 1}) ==
            whom::Status::ok);
  }
  engine.finish();
  while (const whom::Link* link = engine.next()) {
    found.push_back(link->antecedents.empty() ? "" : tokens[link->antecedents[0].head_start() / 2].first);
  }
  return found;
}

}  // namespace

TEST_CASE("NLTK's tag for all punctuation ends a sentence only at a stop") {
  CHECK(read_tag_name("?", ".") == ".");
  CHECK(read_tag_name(",", ".") == ",");
  CHECK(read_tag_name("-LRB-", ".") == "-LRB-");
  CHECK(read_tag_name("--", ".") == "PUNCT");
  CHECK(read_tag_name("\u201C", ".") == "PUNCT");
  CHECK(read_tag_name("up", "PRT") == "PRT");
  CHECK(read_tag_name("\n", "_SP") == "SPACE");
  CHECK(read_tag_name("up", "PRTX") == "unknown");
}

TEST_CASE("white space changes no answer") {
  const auto get_confidence = [](bool with_spaces) {
    whom::Resolver resolver;
    std::uint64_t offset = 0;
    for (const std::string_view word : {"We", "thanked", "the", "old", "nurse", "who", "came"}) {
      REQUIRE(resolver.add(whom::TaggedToken{word, "", offset, offset + 1}) == whom::Status::ok);
      if (with_spaces) REQUIRE(resolver.add(whom::TaggedToken{" ", "_SP", offset + 1, offset + 2}) == whom::Status::ok);
      offset += 2;
    }
    resolver.finish();
    const whom::Link* link = resolver.next();
    return link != nullptr ? link->confidence : 0;
  };
  CHECK(get_confidence(true) == get_confidence(false));
}

TEST_CASE("both resolvers take NLTK's tags and spaCy's white space") {
  const Tagged tokens = {{"We", "PRON"}, {"rang", "VERB"}, {"up", "PRT"},    {" ", "_SP"}, {"Helen", "NOUN"},
                         {",", "."},     {"who", "PRON"},  {"came", "VERB"}, {".", "."},   {"\n", "SPACE"}};
  whom::Resolver resolver;
  CHECK(list_heads(resolver, tokens) == std::vector<std::string_view>{"Helen"});
  whom::PaperResolver papers;
  CHECK(list_heads(papers, tokens) == std::vector<std::string_view>{"Helen"});
}
