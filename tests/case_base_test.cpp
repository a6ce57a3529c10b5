// The built-in case base, from the trainer's choice of cases to the engine's use of them.
#include <doctest/doctest.h>

#include <memory>
#include <string>
#include <vector>

#include "../examples/train/case_base.hpp"
#include "../examples/train/model_bytes.hpp"

namespace {

train::Sample make_sample(const std::string& text, const std::string& head) {
  const std::size_t pronoun = text.find("who");
  const conllu::Span span{text.find(head), text.find(head) + head.size()};
  return {text, {{pronoun, pronoun + 3, {{{span}}}}}};
}

}  // namespace

TEST_CASE("the chosen cases answer and explain from inside a model") {
  const std::vector<train::Sample> samples = {make_sample("We hired a cook from a city who sang.", "cook"),
                                              make_sample("I met a nurse in a town who danced.", "nurse"),
                                              make_sample("We kept a seat for a guest who sang.", "guest")};
  const std::vector<unsigned char> cases = train::build_case_base(whom::default_model(), samples);
  CHECK(cases.size() <= train::max_case_base_bytes);
  CHECK(cases == train::build_case_base(whom::default_model(), samples));

  const auto tables = whom::default_model().bytes();
  train::ModelBytes bytes({tables.begin(), tables.end()});
  bytes.set_case_base(cases);
  const auto resolver = std::make_unique<whom::Resolver>(bytes.load_model());
  REQUIRE(resolver->set_methods({whom::RelativeMethod::cases}) == whom::Status::ok);
  const std::string text = "I paid a farmer from a city who waved.";
  REQUIRE(resolver->resolve(text).status() == whom::Status::ok);
  const whom::Link* link = resolver->next();
  REQUIRE(link != nullptr);
  CHECK(link->source == whom::Source::cases);
  REQUIRE(link->antecedents.size() == 1);
  CHECK(link->antecedents[0].head_start() == text.find("farmer"));
  whom::Explanation explanation;
  REQUIRE(resolver->explain(explanation) == whom::Status::ok);
  CHECK(explanation.retrieved.antecedent.phrases == whom::detail::cases::make_np(2));
}

TEST_CASE("Wooley's rules vote on the forms of they") {
  const auto resolver = std::make_unique<whom::Resolver>();
  const std::string text = "The workers carried the boxes until they were tired.";
  REQUIRE(resolver->resolve(text).status() == whom::Status::ok);
  REQUIRE(resolver->next() != nullptr);
  CHECK(whom::detail::TrainingHook::get_ranker(*resolver).get_votes().first.head == text.find("workers"));
  CHECK(whom::detail::TrainingHook::get_ranker(*resolver).get_votes().nearest.head == text.find("boxes"));
}
