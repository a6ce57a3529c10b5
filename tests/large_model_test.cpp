// How the engine decodes a large model's predictions, which each test fixes.
#include <doctest/doctest.h>

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "large/answers.hpp"
#include "large/fixed_encoder.hpp"
#include "whom/coref/gather.hpp"
#include "whom/resolve/tracker.hpp"

namespace {

using large_test::FixedPredictions;
using large_test::FixedResolver;
using large_test::join_phrases;
using large_test::list_answers;
using large_test::rewrite_text;
using large_test::Strings;
using whom::Status;

/// A pointer's target that no text has, so that its probability is for an antecedent before the window.
constexpr const char* outside = "<outside>";

std::string get_last_answer(std::string_view text, FixedPredictions predictions) {
  FixedResolver resolver(std::move(predictions));
  const Strings answers = list_answers(resolver, text);
  REQUIRE(!answers.empty());
  return answers.back();
}

float get_first_confidence(std::string_view text, FixedPredictions predictions) {
  FixedResolver resolver(std::move(predictions));
  return resolver.resolve(text).begin()->confidence;
}

/// The entity id of each mention, by its text.
std::map<std::string, std::uint32_t> find_entities(std::string_view text, FixedPredictions predictions) {
  FixedResolver resolver(std::move(predictions));
  const auto tracker = std::make_unique<whom::SizedEntityTracker<64>>();
  std::map<std::string, std::uint32_t> entities;
  const auto record_mention = [&](const whom::Mention& mention) {
    entities.emplace(mention.extent.text(text), mention.entity);
  };
  REQUIRE(whom::find_mentions(resolver, *tracker, text, record_mention) == Status::ok);
  return entities;
}

struct MainEntity {
  std::string name;
  whom::Number number;
  std::size_t mention_count;
};

/// The entity with the most mentions.
MainEntity find_main_entity(std::string_view text, FixedPredictions predictions) {
  FixedResolver resolver(std::move(predictions));
  const auto tracker = std::make_unique<whom::SizedEntityTracker<64>>();
  std::vector<whom::Mention> found;
  const auto record_mention = [&](const whom::Mention& mention) { found.push_back(mention); };
  REQUIRE(whom::find_mentions(resolver, *tracker, text, record_mention) == Status::ok);
  const whom::Slice<whom::Mention> mentions(found.data(), found.size());
  std::vector<whom::Entity> entities(whom::entity_room(mentions));
  std::size_t count = 0;
  REQUIRE(whom::gather_entities(mentions, {entities.data(), entities.size()}, count) == Status::ok);
  REQUIRE(count > 0);
  std::string name;
  whom::write_name(entities[0], text, [&](std::string_view part) { name += part; });
  return {name, entities[0].number, entities[0].mentions.size()};
}

}  // namespace

TEST_CASE("a pronoun may come before its name, and is then not replaced") {
  FixedResolver resolver({{{"Helen"}, {"Peter"}}, {{"she", outside}, {"She", "Helen"}}});
  const std::string_view text = "When she arrived, Helen sat down. She was tired.";
  CHECK(list_answers(resolver, text) == Strings{"Helen", "Helen"});
  CHECK(rewrite_text(resolver, text, {0.5F}) == "When she arrived, Helen sat down. Helen was tired.");
  CHECK(list_answers(resolver, "When she arrived, Peter sat down.") == Strings{""});
  CHECK(get_last_answer("She saw Helen.", {{{"Helen"}}, {{"She", outside}}}).empty());
}

TEST_CASE("an antecedent before the document's first window is discounted") {
  CHECK(get_first_confidence("Helen said that she was ill.",
                             {{{"Helen"}}, {{"she", "Helen", 0.5}, {"she", outside, 0.5}}}) > 0.9F);
}

TEST_CASE("they may be one person, or a whole list") {
  CHECK(get_last_answer("Every passenger must show their ticket.", {{{"Every passenger"}}, {{"their", "passenger"}}}) ==
        "Every passenger");
  CHECK(get_last_answer(
            "The baker, the old miller and Nora waited, since they had no key.",
            {{{"The baker"}, {"the old miller"}, {"Nora"}}, {{"they", "and"}}, {"baker", "miller", "Nora"}}) ==
        "The baker + the old miller + Nora");
}

TEST_CASE("a relative pronoun may point at a mention, a whole list or any other word") {
  CHECK(get_last_answer("We thanked the nurse who stayed.", {{{"the nurse"}}, {{"who", "nurse"}}}) == "the nurse");
  CHECK(get_last_answer("We met the judge and the clerk who were on the case.",
                        {{{"the judge"}, {"the clerk"}}, {{"who", "and"}}, {"judge", "clerk"}}) ==
        "the judge + the clerk");
  CHECK(get_last_answer("We sought that which was lost.", {{}, {{"which", "that"}}}) == "that");
}

TEST_CASE("a pronoun has no antecedent if none is the most probable") {
  const std::string_view text = "The road is wet, but it is easy to get there.";
  CHECK(get_last_answer(text, {{{"The road", false}}, {{"it", "road", 0.01}}}).empty());
  CHECK(get_last_answer(text, {{{"The road", false}}, {{"it", "road", 0.99}}}) == "The road");
}

TEST_CASE("the nearest phrase stays the answer where an earlier one looks like a name") {
  CHECK(get_last_answer("Government raised taxes last year. Later the government said that it had no choice.",
                        {{{"Government", false}, {"the government", false}},
                         {{"the government", "Government"}, {"it", "the government"}}}) == "the government");
}

TEST_CASE("a verb that was tagged as a name does not join two people") {
  namespace detail = whom::detail;
  const auto get_first_word_phrase = [](std::string_view text) {
    std::vector<detail::syntax::Word> words;
    for (std::size_t start = 0; start < text.size(); start = words.back().extent.end() + 1) {
      const std::string_view written = text.substr(start, text.find(' ', start) - start);
      detail::syntax::Word& word = words.emplace_back();
      word.extent.start = start;
      word.extent.length = static_cast<std::uint16_t>(written.size());
      word.shape = written[0] <= 'Z' ? detail::text::Shape::capitalised : detail::text::Shape::lower;
      word.tag = whom::Tag::nnp;
    }
    detail::syntax::Phrase name;
    name.kind = whom::PhraseKind::noun;
    name.head = name.last = 2;
    name.extent.length = static_cast<std::uint16_t>(text.size());
    name.extent.traits = whom::Extent::named;
    return std::string(
        detail::coref::find_headed_phrase({{words.data(), words.size()}, {&name, 1}}, 0).extent.text(text));
  };
  CHECK(get_first_word_phrase("Helen snubs Peter") == "Helen");
  CHECK(get_first_word_phrase("Helen van Dyke") == "Helen van Dyke");
}

TEST_CASE("two descriptions of one thing pool their probabilities") {
  const std::string_view text = "A ferry sank on Monday. Police said the vessel was old. It had no lifeboats.";
  FixedPredictions predictions = {{{"A ferry", false}, {"the vessel", false}},
                                  {{"It", "ferry", 0.6}, {"It", "vessel", 0.4}}};
  CHECK(get_first_confidence(text, predictions) == doctest::Approx(0.6).epsilon(0.01));
  predictions.pointers.push_back({"vessel", "ferry", 1});
  CHECK(get_first_confidence(text, predictions) == doctest::Approx(1).epsilon(0.01));
}

TEST_CASE("a description joins the cluster that it points at") {
  const std::string_view text = "Tom Oakes won the prize on Monday. The painter was delighted.";
  const auto linked = find_entities(text, {{{"Tom Oakes"}, {"The painter"}}, {{"painter", "Oakes"}}});
  CHECK(linked.at("The painter") == linked.at("Tom Oakes"));
  const auto unlinked = find_entities(text, {{{"Tom Oakes"}, {"The painter"}}, {}});
  CHECK(unlinked.at("The painter") != unlinked.at("Tom Oakes"));
}

TEST_CASE("a coordination that describes one person does not make that person a group") {
  const MainEntity named_first =
      find_main_entity("Tom Oakes is a pilot and author.",
                       {{{"Tom Oakes"}, {"a pilot"}, {"author"}}, {{"and", "Oakes"}}, {"pilot", "author"}});
  CHECK(named_first.name == "Tom Oakes");
  CHECK(named_first.number == whom::Number::singular);
  CHECK(named_first.mention_count == 2);
  const MainEntity named_later = find_main_entity(
      "We met a pilot and author. Then Oakes spoke. At last Oakes left.",
      {{{"Oakes"}, {"a pilot"}, {"author"}}, {{"and", outside, 0}, {"Then Oakes", "and"}}, {"pilot", "author"}});
  CHECK(named_later.name == "Oakes");
  CHECK(named_later.mention_count == 3);
}

TEST_CASE("a coordination of names is not one person") {
  const MainEntity entity =
      find_main_entity("Tom Oakes left. We met Helen and Maria. Then Oakes came.",
                       {{{"Oakes"}, {"Helen"}, {"Maria"}}, {{"and", "Tom Oakes"}}, {"Helen", "Maria"}});
  CHECK(entity.mention_count == 2);
}

TEST_CASE("a chain of descriptions inherits the doubt of its link to a named person") {
  const std::string_view text = "Tom Oakes sailed. The whale rose. That whale sank. This whale fled.";
  const auto stays_with_name = [&](double first_probability) {
    const auto entities = find_entities(text, {{{"Tom Oakes"}, {"The whale"}, {"That whale"}, {"This whale"}},
                                               {{"The whale", "Oakes", first_probability},
                                                {"That whale", "The whale", 0.8},
                                                {"This whale", "That whale", 0.8}}});
    REQUIRE(entities.at("The whale") == entities.at("Tom Oakes"));
    return entities.at("This whale") == entities.at("Tom Oakes");
  };
  CHECK_FALSE(stays_with_name(0.55));
  CHECK(stays_with_name(0.99));
}

TEST_CASE("sir is no name, so it may mean another person each time") {
  const std::string_view text = "Oakes left. Sir, we agree. Sir, we know. Sir, we see. Then Oakes came.";
  CHECK(find_main_entity(text, {{{"Oakes"}, {"Sir"}}, {}}).name == "Oakes");
}

TEST_CASE("binding constraints overrule the pointer") {
  const FixedPredictions predictions = {{{"Peter"}}, {{"him", "Peter", 0.6}}};
  CHECK(get_last_answer("Peter kicked him.", predictions).empty());
  CHECK(get_last_answer("Peter said that a horse kicked him.", predictions) == "Peter");
}

TEST_CASE("the long-range pointer finds an entity from before the window") {
  std::string text = "Clara Voss met Helen Reed. ";
  for (int count = 0; count < 15; ++count) text += "The rain fell on the roofs, and the wind blew over the bay. ";
  text += "At last she closed the door.";
  for (const char* name : {"Clara Voss", "Helen Reed"})
    CHECK(get_last_answer(text, {{{"Clara Voss"}, {"Helen Reed"}}, {{"she", name}}}) == name);
}

TEST_CASE("the encoder reads a user's word as a known word with its attributes") {
  FixedResolver resolver({{{"The woman"}, {"the woman"}, {"The man"}, {"the man"}}, {{"She", "woman"}}});
  whom::SizedVocabulary<2> words;
  resolver.set_vocabulary(&words);
  for (const bool is_first_feminine : {true, false}) {
    const auto get_gender = [](bool is_feminine) {
      return is_feminine ? whom::Gender::feminine : whom::Gender::masculine;
    };
    REQUIRE(words.add("quorl", {whom::Semantic::human, get_gender(is_first_feminine)}) == Status::ok);
    REQUIRE(words.add("brex", {whom::Semantic::human, get_gender(!is_first_feminine)}) == Status::ok);
    CHECK(list_answers(resolver, "The quorl met the brex at noon. She was late.") ==
          Strings{is_first_feminine ? "The quorl" : "the brex"});
  }
}

TEST_CASE("a lesson is followed by the pronouns after it") {
  FixedResolver resolver({{{"Anna"}, {"Beth"}},
                          {{"noon . She", "Anna"},
                           {"late . She", "noon . She", 0.3},
                           {"late . She", "Anna", 0.69},
                           {"her", "late . She"}}});
  const std::string_view text = "Anna met Beth at noon. She was late. She had lost her bag.";
  const auto memory = std::make_unique<whom::FixedCaseMemory<4>>();
  resolver.set_memory(memory.get());
  for (const std::string name : {"Beth", "Anna"}) {
    const std::uint64_t antecedent[] = {text.find(name)};
    REQUIRE(resolver.teach(*memory, text, text.find("She"), antecedent) == Status::ok);
    CHECK(list_answers(resolver, text) == Strings(3, name));
  }
}

TEST_CASE("the candidates have the pointer's probabilities") {
  FixedResolver resolver({{{"Anna"}, {"Beth"}}, {{"She", "Anna", 0.25}, {"She", "Beth", 0.75}}});
  const std::string_view text = "Anna met Beth at noon. She was late.";
  const whom::Link& link = *resolver.resolve(text).begin();
  whom::Candidate first;
  whom::Candidate second;
  REQUIRE(resolver.candidate(0, first) == Status::ok);
  REQUIRE(resolver.candidate(1, second) == Status::ok);
  CHECK(first.probability == link.confidence);
  CHECK(first.probability == doctest::Approx(0.75).epsilon(0.01));
  CHECK(second.probability == doctest::Approx(0.25).epsilon(0.01));
  CHECK(join_phrases(first.antecedents, text) == "Beth");
  CHECK(join_phrases(second.antecedents, text) == "Anna");
  whom::Evidence evidence;
  REQUIRE(resolver.evidence(evidence) == Status::ok);
  CHECK(join_phrases(evidence.answer, text) == "Beth");
  CHECK(join_phrases(evidence.rival, text) == "Anna");
}

TEST_CASE("the encoder reads markup and a caller's tokens as plain text") {
  FixedResolver resolver({{{"Helen"}, {"The cooks"}}, {{"Helen lost her", "Helen"}, {"didn ' t wash their", "cooks"}}});
  REQUIRE(resolver.set_markup(whom::Markup::html) == Status::ok);
  CHECK(rewrite_text(resolver, "<p><b>Helen</b> lost her keys.</p><script>she = 1</script>", {0.5F}) ==
        "<p><b>Helen</b> lost Helen's keys.</p><script>she = 1</script>");
  std::uint64_t start = 0;
  for (const std::string_view word : {"The", "cooks", "did", "n't", "wash", "their", "pans", "."}) {
    REQUIRE(resolver.add(whom::TaggedToken{word, "", start, start + 1}) == Status::ok);
    ++start;
  }
  resolver.finish();
  const whom::Link* link = resolver.next();
  REQUIRE((link != nullptr && link->antecedents.size() == 1));
  CHECK(link->antecedents[0].head_start() == 1);
}

TEST_CASE("an honorific is no mention apart from its name") {
  const auto entities = find_entities("At last Mr. Oakes left.", {{{"Mr"}, {"Mr . Oakes"}}, {}});
  CHECK(entities.count("Mr. Oakes") == 1);
  CHECK(entities.size() == 1);
}

TEST_CASE("the first word of a name is no mention of its own") {
  const auto country = find_entities("We flew to New Zealand.", {{{"New", false}, {"New Zealand", false}}, {}});
  CHECK(country.count("New Zealand") == 1);
  CHECK(country.count("New") == 0);
  const auto person = find_entities("Maria Ruiz left.", {{{"Maria", false}, {"Maria Ruiz"}}, {}});
  CHECK(person.count("Maria Ruiz") == 1);
  CHECK(person.count("Maria") == 0);
}

TEST_CASE("conjoined adjectives are no mentions") {
  const auto entities = find_entities("The summer was hot and dry.", {{{"The summer", false}}, {}, {"hot", "dry"}});
  CHECK(entities.count("hot") == 0);
  CHECK(entities.count("dry") == 0);
}
