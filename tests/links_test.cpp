// The links of a text as a range, and the calls that would leave them dangling.
#include <doctest/doctest.h>

#include <algorithm>
#include <iterator>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "whom/resolve/resolver.hpp"

namespace {

using whom::Link;
using whom::Resolver;

template <class AnyEngine, class Text, class = void>
constexpr bool resolves = false;
template <class AnyEngine, class Text>
constexpr bool
    resolves<AnyEngine, Text, std::void_t<decltype(std::declval<AnyEngine>().resolve(std::declval<Text>()))>> = true;

template <class Text, class = void>
constexpr bool feeds = false;
template <class Text>
constexpr bool feeds<Text, std::void_t<decltype(std::declval<Resolver&>().feed(std::declval<Text>()))>> = true;

template <class Text>
constexpr bool is_taken = resolves<Resolver&, Text>&& feeds<Text>;
template <class Text>
constexpr bool is_refused = !resolves<Resolver&, Text> && !feeds<Text>;

constexpr std::string_view story = "We thanked the nurse who stayed. She was tired, and her feet hurt.";

}  // namespace

TEST_CASE("a temporary string or resolver does not compile") {
  CHECK(is_refused<std::string>);
  CHECK(is_refused<const std::string>);
  CHECK(!resolves<Resolver, std::string_view>);
  CHECK(!resolves<Resolver, const std::string&>);
  CHECK(!resolves<Resolver, std::string>);

  CHECK(is_taken<std::string&>);
  CHECK(is_taken<const std::string&>);
  CHECK(is_taken<std::string_view>);
  CHECK(is_taken<const char*>);
  CHECK(is_taken<decltype("literal")>);
}

TEST_CASE("the standard algorithms take the links") {
  const auto resolver = std::make_unique<Resolver>();
  auto links = resolver->resolve(story);
  const std::vector<Link> kept(links.begin(), links.end());
  REQUIRE(kept.size() == 3);
  CHECK(kept[1].pronoun.text(story) == "She");

  links = resolver->resolve(story);
  CHECK(std::count_if(links.begin(), links.end(), [](const Link& link) { return link.possessive; }) == 1);

  auto at = resolver->resolve(story).begin();
  CHECK((*at++).form == whom::Form::who);
  CHECK(at->form == whom::Form::she);
  CHECK(std::next(at, 2) == Resolver::Links::Iterator());
}

#if defined(__cpp_lib_ranges)
TEST_CASE("the links are an input range") {
  static_assert(std::ranges::input_range<Resolver::Links>);
  const auto resolver = std::make_unique<Resolver>();
  CHECK(std::ranges::count(resolver->resolve(story), whom::Form::she, &Link::form) == 1);
}
#endif
