// The features that are named for and against an answer.
#include "whom/models/feature/evidence.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <string_view>

#include "whom/resolve/resolver.hpp"

namespace {

namespace detail = whom::detail;

whom::Evidence get_evidence(whom::Resolver& resolver) {
  whom::Evidence found;
  detail::feature::attribute_features(whom::default_model(), detail::TrainingHook::get_ranker(resolver),
                                      detail::SentenceAccess::get_sentence(resolver),
                                      detail::SentenceAccess::get_pronoun_phrase(resolver), found);
  return found;
}

}  // namespace

TEST_CASE("the features' weights add up to the gap between the two scores") {
  whom::Resolver resolver;
  int links = 0;
  for (const whom::Link& link :
       resolver.resolve("Nadia met the sister of a baker who sells rye loaves. She liked them, although it was late. "
                        "The shop, which Omar and Lena own, lost its sign. They said that he would mend it.")) {
    const whom::Evidence found = get_evidence(resolver);
    const detail::feature::Candidates& candidates = detail::TrainingHook::get_ranker(resolver).get_candidates();
    const auto gap =
        candidates.get_all()[candidates.get_chosen()].score - candidates.get_all()[find_runner_up(candidates)].score;
    CHECK(found.margin * detail::nn::row_unit * detail::nn::output_unit == doctest::Approx(gap));
    CHECK(found.answer.size() == link.antecedents.size());
    CHECK(found.in_favour[0].weight > 0);
    CHECK(found.against[0].weight < 0);
    for (std::size_t index = 1; index < whom::Evidence::max_features; ++index) {
      CHECK(found.in_favour[index].weight <= found.in_favour[index - 1].weight);
      CHECK(found.against[index].weight >= found.against[index - 1].weight);
    }
    ++links;
  }
  CHECK(links == 10);
}

TEST_CASE("where gender decides, gender is named") {
  whom::Resolver resolver;
  const std::string_view text = "Peter thanked Maria. She smiled.";
  REQUIRE(resolver.resolve(text).begin()->form == whom::Form::she);
  const whom::Evidence found = get_evidence(resolver);
  REQUIRE(found.answer.size() == 1);
  CHECK(found.answer[0].text(text) == "Maria");
  CHECK(std::any_of(std::begin(found.in_favour), std::end(found.in_favour),
                    [](const whom::FeatureWeight& feature) { return feature.name == "gender_agreement"; }));
}
