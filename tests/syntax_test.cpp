#include <doctest/doctest.h>

#include <string>
#include <string_view>
#include <vector>

#include "whom/models/default_model.hpp"
#include "whom/syntax/reader.hpp"

namespace {

using whom::Semantic;
using whom::detail::syntax::Phrase;

/// The first sentence of a text, analysed.
class ParsedSentence {
 public:
  explicit ParsedSentence(std::string_view text) : text_(text) {
    REQUIRE(reader_.feed_chunk(text) == whom::Status::ok);
    reader_.finish_input();
    whom::detail::syntax::analyse_sentences(whom::default_model(), nullptr,
                                            *reader_.read_sentence_with_prefetch(whom::default_model().get_lexicon()));
  }

  std::string format_tags() const {
    std::string result;
    for (const whom::detail::syntax::Word& word : reader_.get_sentence().words)
      result += std::string(name_of(word.tag)) + " ";
    return result;
  }
  std::string format_phrases() const {
    std::string result;
    for (const Phrase& phrase : reader_.get_sentence().phrases) {
      result += "?npvr"[static_cast<int>(phrase.kind)] + ("[" + std::string(phrase.extent.text(text_)) + "]");
    }
    return result;
  }
  Phrase find_phrase(std::string_view head) const {
    for (const Phrase& phrase : reader_.get_sentence().phrases) {
      if (phrase.extent.head(text_) == head) return phrase;
    }
    FAIL("no phrase has the head ", head);
    return {};
  }
  std::string_view get_phrase_text(std::string_view head) const { return find_phrase(head).extent.text(text_); }

 private:
  std::string_view text_;
  whom::detail::syntax::Word words_[40];
  Phrase phrases_[40];
  whom::detail::syntax::Reader reader_{words_, phrases_};
};

}  // namespace

TEST_CASE("tags hold in capitals and without them") {
  const std::string expected = "DT NNS MD VB DT JJ NN IN NNP . ";
  CHECK(ParsedSentence("The farmers will sell the old truck in Peru.").format_tags() == expected);
  CHECK(ParsedSentence("THE FARMERS WILL SELL THE OLD TRUCK IN PERU.").format_tags() == expected);
  CHECK(ParsedSentence("the farmers will sell the old truck in peru.").format_tags() == expected);
}

TEST_CASE("phrases are flat, and a possessor precedes what it owns") {
  CHECK(ParsedSentence("The mayor's son has not sold his boat to a dealer who pays.").format_phrases() ==
        "n[The mayor]n[The mayor's son]v[has not sold]n[his]n[his boat]p[a dealer]r[who]v[pays]");
}

TEST_CASE("a phrase is the whole name, with no stray mark") {
  CHECK(ParsedSentence("We met Dr. Ana de Souza (a vet).").get_phrase_text("Souza") == "Dr. Ana de Souza");
  CHECK(ParsedSentence("We met Ana Souza (a vet).").get_phrase_text("vet") == "a vet");
  CHECK(ParsedSentence("She joined the Bank of England today.").get_phrase_text("Bank") == "the Bank of England");
  CHECK(ParsedSentence("We saw the \"new plan\" today.").get_phrase_text("plan") == "the \"new plan\"");
  CHECK(ParsedSentence("We saw the \"new\" plan today.").get_phrase_text("plan") == "the \"new\" plan");
  CHECK(ParsedSentence("We saw the **new plan** today.").get_phrase_text("plan") == "the **new plan**");
  CHECK(ParsedSentence("We saw **new** plans today.").get_phrase_text("plans") == "**new** plans");
}

TEST_CASE("nouns get Cardie's classes, unknown ones too") {
  const ParsedSentence parsed(
      "The soldiers carried rifles from the city to a hospital for the company, and Xolbrek had an idea.");
  CHECK(parsed.find_phrase("soldiers").semantic == Semantic::human);
  CHECK(parsed.find_phrase("rifles").semantic == Semantic::weapon);
  CHECK(parsed.find_phrase("city").semantic == Semantic::location);
  CHECK(parsed.find_phrase("hospital").semantic == Semantic::physical_target);
  CHECK(parsed.find_phrase("company").semantic == Semantic::organization);
  CHECK(parsed.find_phrase("Xolbrek").semantic == Semantic::proper_name);
  CHECK(parsed.find_phrase("idea").semantic == Semantic::entity);
  const Phrase unknown = ParsedSentence("We hired two blorvologists.").find_phrase("blorvologists");
  CHECK(unknown.semantic == Semantic::human);
  CHECK(unknown.number == whom::Number::plural);
}

TEST_CASE("gender comes from names, titles and gendered nouns, never from an occupation") {
  const auto get_gender = [](const std::string& phrase) {
    const std::string text = "We thanked " + phrase + " again.";
    return get_cue_gender(ParsedSentence(text).find_phrase(phrase.substr(phrase.rfind(' ') + 1)).gender);
  };
  CHECK(get_gender("Mrs. Xolbrek") == whom::Gender::feminine);
  CHECK(get_gender("Fatima Xolbrek") == whom::Gender::feminine);
  CHECK(get_gender("Carlos Xolbrek") == whom::Gender::masculine);
  CHECK(get_gender("an uncle") == whom::Gender::masculine);
  for (const char* trade :
       {"nurse", "secretary", "engineer", "pilot", "doctor", "teacher", "chauffeur", "midwife", "soldier"}) {
    CAPTURE(trade);
    CHECK(get_gender(std::string("the ") + trade) == whom::Gender::unknown);
  }
}

TEST_CASE("phrases get roles, and lists and appositives are joined") {
  const ParsedSentence parsed("The judge, a tall woman, fined the driver and the owner.");
  CHECK(parsed.find_phrase("judge").role == whom::detail::syntax::Role::subject);
  CHECK(parsed.find_phrase("woman").join == whom::detail::syntax::Join::appositive);
  CHECK(parsed.find_phrase("driver").role == whom::detail::syntax::Role::object);
  CHECK(parsed.find_phrase("owner").join == whom::detail::syntax::Join::conjunct);
}

TEST_CASE("every tag's name parses back") {
  for (unsigned number = 1; number < whom::tag_count; ++number) {
    CHECK(whom::detail::syntax::parse_tag(name_of(static_cast<whom::Tag>(number))) == number);
  }
  CHECK(whom::detail::syntax::parse_tag("PROPN") == whom::detail::syntax::ud_propn);
  CHECK(whom::detail::syntax::parse_tag("NNX") == whom::detail::syntax::unknown_tag);
}

TEST_CASE("a line break after a hyphen splits a compound, but not a hyphenated word") {
  CHECK(ParsedSentence("A well-\nknown firm grew.").format_tags() ==
        ParsedSentence("A well-known firm grew.").format_tags());
  CHECK(ParsedSentence("An Anglo-\nSaxon king died.").format_tags() ==
        ParsedSentence("An Anglo-Saxon king died.").format_tags());
  CHECK(ParsedSentence("The govern-\nment met the mot-\nher.").format_tags() ==
        ParsedSentence("The government met the mother.").format_tags());
}

TEST_CASE("a date is part of a name only after a determiner") {
  CHECK(ParsedSentence("On May 5th Acme Corp grew.").format_phrases().find("[Acme Corp]") != std::string::npos);
  CHECK(ParsedSentence("The September 11 Commission met.").format_phrases() == "n[The September 11 Commission]v[met]");
}
