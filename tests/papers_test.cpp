// Cardie's cases and Wooley's rules, through the engine that has no model.
#include <doctest/doctest.h>

#include <cstdint>
#include <memory>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "whom/resolve/paper_resolver.hpp"

namespace {

using namespace whom;
using namespace whom::detail;
using namespace whom::detail::cases;

/// Feeds "word/TAG" text, where "|" ends a sentence. "word/TAG/h" is a human and "word/TAG/l" a location.
class PaperFixture {
 public:
  explicit PaperFixture(Methods methods = {RelativeMethod::cases, PluralMethod::first}) {
    REQUIRE(resolver.set_methods(methods) == Status::ok);
    resolver.set_cases(&base);
  }

  /// Calls `visit` at each link.
  template <class Visit>
  void for_each_link(const std::string& tagged, Visit visit) {
    text_ = tagged;
    const auto drain_links = [&] {
      while (const Link* link = resolver.next()) visit(*link);
    };
    std::istringstream words(tagged);
    std::size_t start = 0;
    for (std::string word; words >> word; start += word.size()) {
      start = tagged.find(word, start);
      REQUIRE((word == "|" ? resolver.end_sentence() : add_token(word, start)) == Status::ok);
      drain_links();
    }
    resolver.finish();
    drain_links();
  }

  /// The heads of the last link, joined by "+".
  std::string get_answer(const std::string& tagged) {
    std::string heads;
    for_each_link(tagged, [&](const Link& link) {
      heads.clear();
      for (const Extent& phrase : link.antecedents)
        heads += (heads.empty() ? "" : "+") + std::string(phrase.head(text_));
    });
    return heads;
  }

  /// Teaches its "who", and gives the case as the paper would print it.
  std::string teach_case(const std::string& tagged, const std::vector<std::string>& heads) {
    std::vector<std::uint64_t> offsets;
    offsets.reserve(heads.size());
    for (const std::string& head : heads) offsets.push_back(tagged.find(head));
    std::string printed;
    for_each_link(tagged, [&](const Link& link) {
      if (link.form != Form::who) return;
      Clause clause(whom::detail::SentenceAccess::get_sentence(resolver),
                    whom::detail::SentenceAccess::get_pronoun_phrase(resolver));
      REQUIRE(clause.set_antecedent({offsets.data(), offsets.size()}));
      REQUIRE(resolver.teach(base, {offsets.data(), offsets.size()}) == Status::ok);
      printed = format_case(clause.get_case());
    });
    return printed;
  }

  Filter get_filter(const std::string& tagged) {
    Filter found = Filter::unused;
    for_each_link(tagged, [&](const Link&) {
      found = retrieve_by_vote(base, Clause(whom::detail::SentenceAccess::get_sentence(resolver),
                                            whom::detail::SentenceAccess::get_pronoun_phrase(resolver)))
                  .adaptation.filter;
    });
    return found;
  }

  PaperResolver resolver;
  FixedCaseBase<8> base;

 private:
  Status add_token(const std::string& word, std::size_t start) {
    const std::size_t slash = word.find('/');
    const std::size_t second = word.find('/', slash + 1);
    const std::string tag = word.substr(slash + 1, second - slash - 1);
    Meaning meaning;
    if (second != std::string::npos) meaning.semantic = word.back() == 'h' ? Semantic::human : Semantic::location;
    return resolver.add(TaggedToken{{word.data(), slash}, tag, start, start + slash, meaning});
  }

  static std::string format_case(const Case& described) {
    std::string printed;
    for (std::size_t attribute = 0; attribute < PaperAttribute::antecedent; ++attribute) {
      if (described.values[attribute] == cobweb::missing) continue;
      printed.append(paper_legend.name(attribute)).append("=");
      printed.append(paper_legend.value_name(attribute, described.values[attribute])).append(" ");
    }
    spell(described.antecedent, [&](std::string_view chunk) { printed += chunk; });
    return printed;
  }

  std::string text_;
};

constexpr const char* baker = "the/DT baker/NN/h from/IN Leeds/NNP/l ,/, who/WP sang/VBD";
constexpr const char* couple = "we/PRP met/VBD Ines/NNP and/CC Kofi/NNP ,/, who/WP sang/VBD";
constexpr const char* tutor = "her/PRP$ tutor/NN/h ,/, Imre/NNP ,/, who/WP sang/VBD";

std::string resolve_by_rule(PluralMethod method, const std::string& tagged) {
  return PaperFixture({RelativeMethod::recent, method}).get_answer(tagged);
}

}  // namespace

TEST_CASE("a case names each phrase by its kind and position, and the subject and verb by their roles") {
  PaperFixture reading;
  CHECK(reading.teach_case(baker, {"baker"}) ==
        "pp1=location s=human cd-form=location v=nil part-of-speech=comma ((s))");
  CHECK(reading.teach_case(couple, {"Ines", "Kofi"}) ==
        "np1=proper-name np2=proper-name s=human cd-form=proper-name v=t part-of-speech=comma ((np2 cd-form))");
  CHECK(reading.teach_case(tutor, {"Imre"}) ==
        "np1=proper-name s=human cd-form=proper-name v=nil part-of-speech=comma ((cd-form) (s) (s cd-form))");
  CHECK(reading.teach_case("we/PRP asked/VBD who/WP sang/VBD", {}) ==
        "s=human cd-form=verb v=t part-of-speech=verb ((none))");
}

TEST_CASE("a case holds only the clause before the pronoun") {
  CHECK(PaperFixture()
            .teach_case("rumours/NNS said/VBD that/IN a/DT cook/NN/h who/WP sang/VBD", {"cook"})
            .find("s=human cd-form=human v=nil") == 0);
}

TEST_CASE("each filter applies only where those before it fail") {
  const auto get_outcome = [](Options options, unsigned present) {
    const Adaptation found = adapt_antecedent(options, static_cast<Constituents>(present));
    return std::pair<Filter, unsigned>(found.filter, found.chosen);
  };
  using Outcome = std::pair<Filter, unsigned>;
  constexpr Constituents pair = make_np(3) | cd_form;
  CHECK(get_outcome({pair, subject}, pair | subject) == Outcome(Filter::all_present, pair));
  CHECK(get_outcome({pair, subject}, cd_form | subject) == Outcome(Filter::all_present, subject));
  CHECK(get_outcome({pair}, cd_form | make_pp(3)) == Outcome(Filter::some_present, cd_form));
  CHECK(get_outcome({make_pp(2)}, cd_form | make_np(2)) == Outcome(Filter::swapped, make_np(2)));
  CHECK(get_outcome({make_np(8) | make_np(4)}, make_pp(8)) == Outcome(Filter::swapped, make_pp(8)));
  CHECK(get_outcome({subject}, cd_form | make_np(2)) == Outcome(Filter::failed, 0));
  CHECK(get_outcome({}, cd_form) == Outcome(Filter::all_present, 0));
}

TEST_CASE("an exact case wins, however many near ones say otherwise") {
  for (const RelativeMethod method : {RelativeMethod::cases, RelativeMethod::cobweb}) {
    PaperFixture reading({method, PluralMethod::first});
    reading.teach_case(baker, {"Leeds"});
    for (int repeat = 0; repeat < 60; ++repeat) {
      reading.teach_case("the/DT baker/NN/h from/IN Leeds/NNP/l who/WP sang/VBD", {"baker"});
      reading.teach_case("the/DT baker/NN/h of/IN bread/NN ,/, who/WP sang/VBD", {"baker"});
    }
    CHECK(reading.get_answer("a/DT pilot/NN/h from/IN Oslo/NNP/l ,/, who/WP waved/VBD") == "Oslo");
    CHECK(reading.get_answer("a/DT pilot/NN/h of/IN Imre/NNP ,/, who/WP waved/VBD") == "pilot");
  }
}

TEST_CASE("without an exact case, the tree retrieves the class of similar clauses") {
  PaperFixture reading({RelativeMethod::cobweb, PluralMethod::first});
  CHECK(reading.get_answer(baker) == "Leeds");
  reading.teach_case("we/PRP asked/VBD who/WP sang/VBD", {});
  reading.teach_case("Imre/NNP knew/VBD who/WP sang/VBD", {});
  reading.teach_case(baker, {"baker"});
  reading.teach_case("the/DT baker/NN/h from/IN Leeds/NNP/l who/WP sang/VBD", {"baker"});
  reading.teach_case("we/PRP met/VBD cooks/NNS/h who/WP sang/VBD", {"cooks"});
  reading.teach_case("we/PRP met/VBD cooks/NNS/h ,/, who/WP sang/VBD", {"cooks"});
  CHECK(reading.get_answer("a/DT letter/NN said/VBD who/WP won/VBD").empty());
  CHECK(reading.get_answer("Imre/NNP from/IN Oslo/NNP/l who/WP waved/VBD") == "Imre");
  CHECK(reading.get_answer("Imre/NNP paid/VBD guards/NNS/h who/WP waved/VBD") == "guards");
}

TEST_CASE("the vote takes a list only where a conjunction joins it") {
  PaperFixture reading;
  reading.teach_case(couple, {"Ines", "Kofi"});
  reading.teach_case("we/PRP gave/VBD Ines/NNP a/DT cook/NN/h who/WP sang/VBD", {"cook"});
  CHECK(reading.get_answer("we/PRP paid/VBD cooks/NNS/h and/CC guards/NNS/h who/WP sang/VBD") == "cooks+guards");
  CHECK(reading.get_answer("we/PRP sent/VBD cooks/NNS/h the/DT guards/NNS/h ,/, who/WP sang/VBD") == "guards");
}

TEST_CASE("filter 1 carries a case over to a clause of its shape") {
  PaperFixture reading;
  reading.teach_case(baker, {"baker"});
  const std::string pilot = "a/DT pilot/NN/h from/IN Oslo/NNP/l who/WP waved/VBD";
  CHECK(reading.get_answer(pilot) == "pilot");
  CHECK(reading.get_filter(pilot) == Filter::all_present);
}

TEST_CASE("filter 2 drops the conjuncts that the clause lacks") {
  PaperFixture reading;
  reading.teach_case("we/PRP met/VBD Uma/NNP ,/, Ines/NNP and/CC Kofi/NNP who/WP sang/VBD", {"Uma", "Ines", "Kofi"});
  CHECK(reading.get_answer(couple) == "Ines+Kofi");
  CHECK(reading.get_filter(couple) == Filter::some_present);
}

TEST_CASE("filter 3 takes a noun phrase for a prepositional one") {
  PaperFixture reading;
  reading.teach_case("we/PRP spoke/VBD to/IN cooks/NNS/h from/IN Lyon/NNP/l who/WP sang/VBD", {"cooks"});
  const std::string guards = "we/PRP hired/VBD guards/NNS/h from/IN Oslo/NNP/l who/WP waved/VBD";
  CHECK(reading.get_answer(guards) == "guards");
  CHECK(reading.get_filter(guards) == Filter::swapped);
}

TEST_CASE("the most similar case answers") {
  PaperFixture reading;
  reading.teach_case(baker, {"baker"});
  reading.teach_case("the/DT prize/NN for/IN the/DT boy/NN/h who/WP sang/VBD", {"boy"});
  reading.teach_case("we/PRP asked/VBD who/WP sang/VBD", {});
  CHECK(reading.get_answer("a/DT pilot/NN/h from/IN Oslo/NNP/l who/WP waved/VBD") == "pilot");
  CHECK(reading.get_answer("a/DT seat/NN for/IN a/DT guest/NN/h who/WP waved/VBD") == "guest");
  CHECK(reading.get_answer("you/PRP know/VBP who/WP waved/VBD").empty());
}

TEST_CASE("the baseline takes the most recent phrase, and answers where there are no cases") {
  CHECK(PaperFixture({RelativeMethod::recent, PluralMethod::first}).get_answer(baker) == "Leeds");
  CHECK(PaperFixture().get_answer(baker) == "Leeds");
  CHECK(PaperFixture().get_answer("who/WP sang/VBD").empty());
  CHECK(PaperFixture().get_answer("we/PRP told/VBD Ines/NNP that/IN rain/NN fell/VBD").empty());
}

TEST_CASE("a caller's phrases replace tokens") {
  PaperResolver resolver;
  REQUIRE(resolver.add(GivenPhrase{PhraseKind::noun, "cooks", 0, 9, 4, 9, {Semantic::human, {}, Number::plural}}) ==
          Status::ok);
  REQUIRE(resolver.add(GivenPhrase{PhraseKind::verb, "say", 10, 13, 10, 13}) == Status::ok);
  REQUIRE(resolver.add(TaggedToken{"they", "PRP", 14, 18}) == Status::ok);
  resolver.finish();
  const Link* link = resolver.next();
  REQUIRE(link != nullptr);
  REQUIRE(link->antecedents.size() == 1);
  CHECK(link->antecedents[0].head_start() == 4);
  CHECK(resolver.teach(*std::make_unique<FixedCaseBase<2>>(), {}) == Status::no_pronoun);
  CHECK(resolver.set_methods({}) == Status::invalid_argument);
}

TEST_CASE("nearest and first differ within a sentence, and both cross into the one before") {
  const std::string clause = "cooks/NNS put/VBD pies/NNS on/IN trays/NNS ";
  for (const char* joint : {"as/IN", "./. |", "./. | rain/NN fell/VBD ./. |"}) {
    CHECK(resolve_by_rule(PluralMethod::nearest, clause + joint + " they/PRP sang/VBD") == "trays");
    CHECK(resolve_by_rule(PluralMethod::first, clause + joint + " they/PRP sang/VBD") == "cooks");
  }
  CHECK(resolve_by_rule(PluralMethod::first, clause + "./. | guests/NNS ate/VBD them/PRP") == "guests");
  CHECK(resolve_by_rule(PluralMethod::first, "a/DT cook/NN saw/VBD them/PRP").empty());
}

TEST_CASE("every form of they gets a link") {
  for (const char* form : {"they/PRP", "them/PRP", "their/PRP$", "theirs/PRP", "themselves/PRP"}) {
    CHECK(resolve_by_rule(PluralMethod::first, std::string("cooks/NNS saw/VBD ") + form) == "cooks");
  }
}

TEST_CASE("nouns joined by and and commas are one plural") {
  for (const PluralMethod method : {PluralMethod::first, PluralMethod::nearest}) {
    const auto resolve_nouns = [&](const std::string& nouns) {
      return resolve_by_rule(method, nouns + " said/VBD they/PRP sang/VBD");
    };
    CHECK(resolve_nouns("Ines/NNP and/CC Kofi/NNP") == "Ines+Kofi");
    CHECK(resolve_nouns("cooks/NNS ,/, a/DT maid/NN ,/, and/CC her/PRP$ son/NN") == "cooks+maid+son");
    CHECK(resolve_nouns("Ines/NNP 's/POS aunt/NN and/CC Kofi/NNP 's/POS uncle/NN") == "aunt+uncle");
    CHECK(resolve_nouns("Ines/NNP or/CC Kofi/NNP").empty());
    CHECK(resolve_nouns("Ines/NNP ,/, a/DT cook/NN ,/,").empty());
    CHECK(resolve_nouns("rain/NN hit/VBD Oslo/NNP ,/, and/CC Kofi/NNP").empty());
  }
}

TEST_CASE("the focus wins wherever it stood, be it given or detected") {
  const std::string opening = "the/DT sisters/NNS/h rowed/VBD ./. | ";
  const std::string ending = "waves/NNS rose/VBD and/CC they/PRP rested/VBD";
  CHECK(resolve_by_rule(PluralMethod::focus, opening + ending) == "waves");
  CHECK(resolve_by_rule(PluralMethod::focus, opening + opening + opening + opening + ending) == "sisters");

  PaperFixture reading({RelativeMethod::recent, PluralMethod::focus});
  reading.resolver.set_focus("Sisters");
  CHECK(reading.get_answer(opening + ending) == "sisters");
  CHECK(reading.get_answer(ending) == "waves");
}

TEST_CASE("no rule reaches further than max_reach") {
  for (const PluralMethod method : {PluralMethod::first, PluralMethod::nearest, PluralMethod::focus}) {
    PaperFixture reading({RelativeMethod::recent, method});
    reading.resolver.set_focus("cooks");
    CHECK(reading.get_answer("cooks/NNS |" + std::string(max_reach - 20, ' ') + "they/PRP") == "cooks");
    CHECK(reading.get_answer("cooks/NNS |" + std::string(max_reach, ' ') + "they/PRP").empty());
  }
}
