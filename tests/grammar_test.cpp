// Whole names, binding, and words that only look like pronouns.
#include <doctest/doctest.h>

#include <string>
#include <string_view>

#include "whom/resolve/resolver.hpp"

namespace {

/// The antecedents of the personal pronouns, each in brackets.
std::string format_answers(std::string_view text) {
  whom::Resolver resolver;
  std::string found;
  for (const whom::Link& link : resolver.resolve(text)) {
    if (!whom::is_personal(link.form)) continue;
    found += "[";
    for (const whom::Extent& phrase : link.antecedents) found += phrase.text(text);
    found += "]";
  }
  return found;
}

/// Whether the last pronoun has a candidate with this head.
bool is_candidate(std::string_view text, std::string_view head) {
  whom::Resolver resolver;
  bool possible = false;
  for (const whom::Link& link : resolver.resolve(text)) {
    possible = !link.antecedents.empty() && link.antecedents[0].head(text) == head;
    whom::Candidate candidate;
    for (std::size_t rank = 0; resolver.candidate(rank, candidate) == whom::Status::ok; ++rank)
      possible |=
          candidate.probability > 0 && candidate.antecedents.size() == 1 && candidate.antecedents[0].head(text) == head;
  }
  return possible;
}

}  // namespace

TEST_CASE("a title is followed by a name") {
  CHECK(format_answers("Mrs. Still told us that she was tired.") == "[Mrs. Still]");
  CHECK(format_answers("MR. LONG TOLD US THAT HE WAS TIRED.") == "[MR. LONG]");
  CHECK(format_answers("I told Jane Mr. Hale was here, and he bowed.") == "[Mr. Hale]");
}

TEST_CASE("a name leaves out the words before it") {
  CHECK(format_answers("At ten past five Clara was sent for. She came.") == "[Clara]");
  CHECK(format_answers("In 1902 Clara joined the crew, and she stayed.") == "[Clara]");
  CHECK(format_answers("At last Clara spoke, and she was calm.") == "[Clara]");
  CHECK(format_answers("In London Peter found work, and he stayed.") == "[Peter]");
  CHECK(format_answers("I am sure Clara will come, for she promised.") == "[Clara]");
  CHECK(format_answers("I regret my seeing Mr. Hale, though he was kind.") == "[Mr. Hale]");
  CHECK(format_answers("From the carriage Miss Hale waved her hand.") == "[Miss Hale]");
  CHECK(format_answers("The 1995 Clinton plan failed because it cost too much.") == "[The 1995 Clinton plan]");
}

TEST_CASE("two titles share a surname") {
  CHECK(format_answers("Mr. Hale smiled. Mr. and Mrs. Hale left. He was tired.") == "[Mr. Hale]");
  whom::Resolver resolver;
  const whom::Link& link = *resolver.resolve("Mr. and Mrs. Hale left. He was tired.").begin();
  REQUIRE(link.antecedents.size() == 1);
  CHECK(link.antecedents[0].has(whom::Extent::quantified));
}

TEST_CASE("a wife does not take over her husband's name") {
  CHECK(is_candidate("Orlo Reed came in. Mrs. Reed poured the tea. Orlo Reed took off his coat.", "Reed"));
}

TEST_CASE("what stands in brackets after a name does not replace it") {
  CHECK(format_answers("Tavrin Oskel (4 May 1950) was a painter. He lived in Oslo.") == "[Tavrin Oskel]");
  CHECK(format_answers("Anna Lind (Anya Lindova) was a painter. She lived in Oslo.") == "[Anna Lind]");
  CHECK(format_answers("Alfred the Great raised his army.") == "[Alfred]");
}

TEST_CASE("which may refer to the word that") {
  whom::Resolver resolver;
  for (const std::string_view text : {"We sought that which was lost.", "We found that on which the roof rests."}) {
    std::string_view last;
    for (const whom::Link& link : resolver.resolve(text))
      last = link.antecedents.empty() ? "" : link.antecedents[0].text(text);
    CHECK(last == "that");
  }
  CHECK_FALSE(is_candidate("I know that which way we go matters.", "that"));
}

TEST_CASE("a surname may be a common noun") {
  CHECK(format_answers("Flint was born in Pretoria, where he went to school.") == "[Flint]");
  CHECK(format_answers("Clay said she would stay.") == "[Clay]");
}

TEST_CASE("a name is preferred to the description beside it") {
  CHECK(format_answers("The winner was Clara Ruiz. She thanked us.") == "[Clara Ruiz]");
  CHECK(format_answers("We met a man named Peter Hale. He is a baker.") == "[Peter Hale]");
  CHECK(format_answers("Clara Ruiz, the president, said she would stay.") == "[Clara Ruiz]");
}

TEST_CASE("an object is not its own subject") {
  for (const char* text :
       {"Peter hit him.", "Paul came in. Peter hit him.", "Peter came in. He hit him.",
        "Peter, who was angry, hit him.", "Peter turned and hit him.", "Peter, the baker, had never spoken to him.",
        "Peter and Paul hit him.", "Did Peter hit him?", "Peter wanted to hit him.", "Paul told Peter to hit him.",
        "Peter kept watching him.", "Peter left without thanking him."}) {
    CAPTURE(std::string(text));
    CHECK(!is_candidate(text, "Peter"));
  }
  CHECK(!is_candidate("PETER HIT HIM.", "PETER"));
  CHECK(!is_candidate("Peter Hale came in. Hale hit him.", "Hale"));
  CHECK(!is_candidate("Clara told her the news.", "Clara"));
  CHECK(format_answers("Paul came in. Peter hit him.") == "[Paul]");
}

TEST_CASE("nor is the object of a purpose clause") {
  for (const char* text :
       {"Peter came to see him.", "Peter went to the shop to meet him.", "Peter took the train to visit him.",
        "Peter sold the car in order to help him.", "Peter came in. To help him, Peter sold the car."}) {
    CAPTURE(std::string(text));
    CHECK(!is_candidate(text, "Peter"));
  }
}

TEST_CASE("binding leaves alone what grammar allows") {
  for (const char* text :
       {"Peter hit himself.", "Peter lost his keys.", "Peter looked behind him.", "Peter asked Clara to help him.",
        "Peter said that Clara liked him.", "Peter needs a stick to steady him.", "Peter drew the child to him.",
        "Peter waited for Clara to call him.", "Peter said he was \"proud of his team\"."}) {
    CAPTURE(std::string(text));
    CHECK(is_candidate(text, "Peter"));
  }
}

TEST_CASE("a speaker is not the he of the quotation") {
  for (const char* text :
       {"Peter said, \"He is late.\"", "Peter said: \"It is late. He must go.\"",
        "Peter came in. \"He is late,\" said Peter.", "Peter came in. \"He is late,\" Peter said.",
        "\"No,\" said Peter, \"he is late.\"", "\"No,\" said Peter. \"He is late.\"",
        "Peter came in. \"Is he late?\" Peter asked.", "Mr. Peter came in. \"Stop him!\" Mr. Peter said, and ran."}) {
    CAPTURE(std::string(text));
    CHECK(!is_candidate(text, "Peter"));
  }
  CHECK(!is_candidate("Peter came in. \"He is late,\" he said.", "Peter"));
  CHECK(is_candidate("Peter came in. \"Is he late?\" Clara asked.", "Peter"));
  CHECK(is_candidate("Peter came in. \"He is late,\" a note on the door.", "Peter"));
  CHECK(is_candidate("\"No,\" said Peter.\n\n\"He is late.\"", "Peter"));
  CHECK(is_candidate("\"No,\" said Peter. Clara laughed. \"He is late.\"", "Peter"));
}

TEST_CASE("a noun that is spelled like a pronoun gets no link") {
  for (const char* text : {"Peter met Dr. He at noon.", "Peter said He Zhenming was wrong.", "Peter met Professor He.",
                           "Peter filled the tube with He and Ar.", "Peter bought He gas.",
                           "The firm hired more IT staff.", "THE FIRM PAID THE IT STAFF."}) {
    CAPTURE(std::string(text));
    CHECK(format_answers(text) == "");
  }
  whom::Resolver resolver;
  auto links = resolver.resolve("The World Health Organization (WHO) sent a team.");
  CHECK(links.begin() == links.end());
  CHECK(format_answers("He Zhenming said he was right.") == "[He Zhenming]");
}

TEST_CASE("a pronoun in a title or an idiom, or one that is talked about, has no antecedent") {
  CHECK(format_answers("Clara bowed to Her Royal Highness.") == "[]");
  CHECK(format_answers("Clara bowed to her ladyship.") == "[]");
  CHECK(format_answers("Peter wrote His Last Winter Journey in 1995.") == "[]");
  CHECK(format_answers("Clara wrote Her Quiet Years in 1995.") == "[]");
  CHECK(format_answers("Clara built the shed on her own.") == "[]");
  CHECK(format_answers("Clara Ruiz (she/her) joined us.") == "[][]");
  CHECK(format_answers("Peter Hale joined us. Pronouns: he, him.") == "[][]");
  CHECK(format_answers("His Majesty rose, and he spoke.") == "[][His Majesty]");
}

TEST_CASE("capitals alone do not turn a pronoun into a noun") {
  CHECK(format_answers("Peter Loses His Keys And He Is Sad") == "[Peter][Peter]");
  CHECK(format_answers("PETER LOST HIS KEYS.") == "[PETER]");
  CHECK(format_answers("God loves us, and He sent His Holy Spirit.") == "[God][God]");
  CHECK(format_answers("Clara was a pilot. Her Royal Navy career was short.") == "[Clara]");
  CHECK(format_answers("Clara lives on her own land.") == "[Clara]");
  CHECK(format_answers("Peter lives on Elm Dr. He is a baker.") == "[Peter]");
}

TEST_CASE("a first word may be a surname, whatever its verb") {
  CHECK(format_answers("Musk moved to Austin, where he lives.") == "[Musk]");
  CHECK(format_answers("Frost taught in Boston for years before he retired.") == "[Frost]");
  CHECK(format_answers("Bell founded a school, and she ran it well.").find("[Bell]") == 0);
  CHECK(format_answers("Tom stood in the rain. Water ran down his face.") == "[Tom]");
  CHECK(format_answers("Tom opened the door. Silence fell as he entered.") == "[Tom]");
}

TEST_CASE("a first word may be a name, though it ends like a plural") {
  CHECK(is_candidate("Tom sat. Kalivides lost his hat.", "Kalivides"));
}

TEST_CASE("a relative clause's subject is not what the clause describes") {
  CHECK_FALSE(is_candidate("We drove to Florence, where she was born.", "Florence"));
}

TEST_CASE("a verb's subject is found past a participle, and for a body of people") {
  CHECK_FALSE(is_candidate("Clara, turning pale, was quick to write to her.", "Clara"));
  CHECK_FALSE(is_candidate("We asked the police to rely on them.", "police"));
}

TEST_CASE("a pronoun may come before its name") {
  CHECK(format_answers("When she arrived, Helen sat down.") == "[Helen]");
  CHECK(format_answers("In his youth, Peter sailed to Chile.") == "[Peter]");
  CHECK(format_answers("Clara rang twice. When she arrived, Tom stood up.") == "[Clara]");
}

TEST_CASE("the it of a cleft, or of a question about someone, has no antecedent") {
  CHECK(format_answers("The vase broke. It was Tom who dropped the tray.") == "[]");
  CHECK(format_answers("The bell rang. Was it the postman?") == "[]");
}

TEST_CASE("a country is no speaker, and a name stops before a date") {
  CHECK(format_answers("The US said that it would pay.") == "[The US]");
  CHECK(format_answers("We reached Lisbon August 18 and toured its harbour.") == "[Lisbon]");
}
