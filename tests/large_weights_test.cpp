// The shipped large model from end to end, on sentences that have only one reading.
#include <doctest/doctest.h>

#include <memory>

#include "large/answers.hpp"
#include "large/shipped.hpp"

TEST_CASE("the shipped weights resolve and rewrite plain sentences") {
  using large_test::list_answers;
  using large_test::Strings;
  const auto resolver = std::make_unique<whom::LargeResolver>(large_test::load_model());
  CHECK(list_answers(*resolver, "We thanked the nurse who stayed.") == Strings{"the nurse"});
  CHECK(list_answers(*resolver, "Anna thanked Tom because he had found her keys.") == Strings{"Tom", "Anna"});
  CHECK(list_answers(*resolver, "The farmers sold their land.") == Strings{"The farmers"});
  CHECK(list_answers(*resolver, "It is raining.") == Strings{""});
  CHECK(large_test::rewrite_text(*resolver, "Helen lost her keys.") == "Helen lost Helen's keys.");
}
