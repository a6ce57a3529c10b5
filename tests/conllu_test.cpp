#include <doctest/doctest.h>

#include <algorithm>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "../examples/conllu/gold.hpp"
#include "../examples/conllu/reader.hpp"

namespace {

/// In these samples, spaces separate the columns.
std::vector<conllu::Document> read_documents(const std::vector<std::string>& lines, const std::string& ending = "\n") {
  std::stringstream file;
  for (std::string line : lines) {
    if (line[0] != '#') std::replace(line.begin(), line.end(), ' ', '\t');
    file << line << ending;
  }
  std::vector<conllu::Document> documents;
  conllu::Reader reader(file, "sample");
  for (conllu::Document document; reader.read_document(document);) documents.push_back(document);
  return documents;
}

/// "who: nurse" or "They: Helen/Ford+Tom", with commas between answers and semicolons between items.
std::string format_items(const conllu::Document& document, const std::vector<conllu::Item>& items) {
  std::string text;
  for (const conllu::Item& item : items) {
    text += (text.empty() ? "" : "; ") + document.text.substr(item.start, item.end - item.start) + ":";
    char separator = ' ';
    for (const conllu::Answer& answer : item.answers) {
      for (const conllu::Group& group : answer) {
        for (const conllu::Span head : group) {
          text += std::exchange(separator, '/') + document.text.substr(head.start, head.end - head.start);
        }
        separator = '+';
      }
      separator = ',';
    }
  }
  return text;
}

std::vector<std::string> make_story() {
  return {"# newdoc id = farm",
          "# text = Helen Ford met Tom, who didn't speak.",
          "1 Helen _ PROPN NNP _ 3 nsubj 3:nsubj Entity=(e1-person",
          "2 Ford _ PROPN NNP _ 1 flat 1:flat Entity=e1)",
          "3 met _ VERB VBD _ 0 root 0:root _",
          "4 Tom _ PROPN NNP _ 3 obj 3:obj Entity=(e2-person)|SpaceAfter=No",
          "5 , _ PUNCT , _ 9 punct 9:punct _",
          "6 who _ PRON WP PronType=Rel 9 nsubj 4:ref _",
          "7-8 didn't _ _ _ _ _ _ _ _",
          "7 did _ AUX VBD _ 9 aux 9:aux _",
          "8 n't _ PART RB _ 9 advmod 9:advmod _",
          "9 speak _ VERB VB _ 4 acl:relcl 4:acl:relcl SpaceAfter=No",
          "10 . _ PUNCT . _ 3 punct 3:punct _",
          "",
          "# newpar",
          "1 They _ PRON PRP _ 2 nsubj 2:nsubj Entity=(e3)|SplitAnte=e1<e3,e2<e3|Antecedent=10/9+7,7",
          "2 said _ VERB VBD _ 0 root 0:root _",
          "2.1 said _ VERB VBD _ _ _ 2:conj _",
          "3 it _ PRON PRP _ 4 expl 4:expl Antecedent=none",
          "4 rained _ VERB VBD _ 2 ccomp 2:ccomp SpaceAfter=No",
          "5 . _ PUNCT . _ 2 punct 2:punct _",
          "",
          "# newdoc",
          "1 Yes _ INTJ UH _ _ _ _ _"};
}

}  // namespace

TEST_CASE("documents become running text") {
  for (const char* ending : {"\n", "\r\n"}) {
    const auto documents = read_documents(make_story(), ending);
    REQUIRE(documents.size() == 2);
    CHECK(documents[0].name == "farm");
    CHECK(documents[0].text == "Helen Ford met Tom, who didn't speak.\n\nThey said it rained.");
    CHECK(documents[0].words[7].start == documents[0].text.find("n't"));
    CHECK(documents[0].words[10].head == 11);
    CHECK(documents[0].words[10].starts_paragraph);
    CHECK(documents[1].text == "Yes");
  }
}

TEST_CASE("each kind of annotation gives answers") {
  const conllu::Document document = read_documents(make_story()).front();
  CHECK(format_items(document, conllu::collect_relative_items(document)) == "who: Tom");
  CHECK(format_items(document, conllu::collect_personal_items(document, false)) == "They: Helen/Ford+Tom; it:");
  CHECK(format_items(document, conllu::collect_personal_items(document, true)) == "They: Helen/Ford+Tom");
  CHECK(format_items(document, conllu::collect_marked_items(document)) == "They: Helen/Ford+Tom,Tom; it:");
}

TEST_CASE("a correct link has a head in every group and none outside") {
  const conllu::Span helen = {0, 5};
  const conllu::Span ford = {6, 10};
  const conllu::Span tom = {15, 18};
  const conllu::Item they = {39, 43, {{{helen, ford}, {tom}}}};
  CHECK(conllu::is_correct({ford, tom}, they));
  CHECK_FALSE(conllu::is_correct({ford}, they));
  CHECK_FALSE(conllu::is_correct({ford, tom, {11, 14}}, they));
  CHECK_FALSE(conllu::is_correct({}, they));
  CHECK(conllu::is_correct({}, {}));
  CHECK_FALSE(conllu::is_correct({tom}, {}));
}

TEST_CASE("an error names the file, the line and the cause") {
  CHECK_THROWS_WITH(read_documents({"# text = a", "1 a _"}), "sample:2: expected 10 tab-separated columns, found 3");
  CHECK_THROWS_WITH(read_documents({"x a _ _ _ _ _ _ _ _"}), "sample:1: ID is not of the form 3, 3-4 or 3.1");
  CHECK_THROWS_WITH(read_documents({"2 a _ _ _ _ _ _ _ _"}), "sample:1: expected ID 1, found 2");
  CHECK_THROWS_WITH(read_documents({"1 a _ _ _ _ 2 _ _ _"}), "sample:1: HEAD is past the last word of the sentence");
  CHECK_THROWS_AS(conllu::collect_marked_items(read_documents({"1 he _ _ _ _ _ _ _ Antecedent=1"}).front()),
                  conllu::Error);
}
