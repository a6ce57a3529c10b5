// The linker's logic, under a model whose scores each test fixes.
#include <doctest/doctest.h>

#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "whom/coref/gather.hpp"
#include "whom/coref/linker.hpp"
#include "whom/coref/phrase_mentions.hpp"
#include "whom/resolve/resolver.hpp"

namespace {

namespace coref = whom::detail::coref;
using whom::Status;

/// A mention is named by some words of the text that end with its head.
struct FixedScore {
  std::string mention;
  std::string antecedent;
  double probability = 1;
  bool is_distant = false;
};

std::size_t find_end(std::string_view text, std::string_view words) {
  REQUIRE_MESSAGE(text.find(words) != std::string_view::npos, std::string(words));
  return text.find(words) + words.size();
}

/// Its mentions are the flat phrases.
class FixedModel : public coref::MentionModel {
 public:
  FixedModel(std::string_view text, std::vector<FixedScore> scores)
      : MentionModel(this), text_(text), scores_(std::move(scores)) {}

  void reset() { clusters_.clear(); }
  static void detect_mentions(coref::Document& document) { coref::add_phrase_mentions(document); }

  void score_antecedents(coref::Document& document, coref::Anaphor anaphor, coref::AntecedentScores& scores) {
    for (const FixedScore& score : scores_) {
      if (find_end(text_, score.mention) != document.sentence->words[anaphor.word].extent.end()) continue;
      const coref::Referent referent = {document.clusters.find_root(clusters_.at(find_end(text_, score.antecedent)))};
      const auto probability = static_cast<std::uint32_t>(score.probability * coref::probability_scale);
      if (score.is_distant) scores.distant = {referent, probability};
      if (!score.is_distant) scores.add_referent(referent, probability);
    }
    scores.none = coref::probability_scale - scores.sum_listed();
  }

  void record_mention(coref::Document& document, std::uint32_t mention, const coref::AntecedentScores& /*scores*/) {
    clusters_[document.mentions[mention].extent.head_end()] = document.find_cluster(mention);
  }
  static void score_speakers(coref::Document& /*document*/, const coref::PendingQuote& quote,
                             coref::AntecedentScores& scores) {
    scores.none = quote.is_direct_speech() ? 0 : coref::probability_scale;
  }
  void record_speaker(const coref::PendingQuote& /*quote*/, coref::ClusterRef /*speaker*/) {}

 private:
  std::string_view text_;
  std::vector<FixedScore> scores_;
  std::map<std::uint64_t, coref::ClusterRef> clusters_;
};

class LinkedText {
 public:
  explicit LinkedText(std::string text, std::vector<FixedScore> scores = {}) : text_(std::move(text)) {
    FixedModel model(text_, std::move(scores));
    std::vector<coref::ClusterSlot> slots(256);
    std::vector<whom::Mention> history(coref::MentionHistory::max_sentence_mentions);
    const auto linker = std::make_unique<coref::Linker>(model, whom::Slice(slots.data(), slots.size()),
                                                        whom::Slice(history.data(), history.size()));
    coref::DocumentObserver observer;
    observer.mention_context = observer.quote_context = this;
    observer.mention_sink = [](void* self, const whom::Mention& mention) {
      static_cast<LinkedText*>(self)->mentions_.push_back(mention);
    };
    observer.quote_sink = [](void* self, const whom::Quote& quote) {
      static_cast<LinkedText*>(self)->quotes_.push_back(quote);
    };
    linker->get_document().observer = &observer;
    linker->get_document().nicknames = coref::NicknameTable("catherine kit\nrobert rob bob");
    linker->get_document().policy =
        coref::read_linking_policy([](const char* /*name*/, std::uint32_t value) { return value; });
    whom::Resolver resolver;
    whom::detail::EntityAccess::attach_tracker(resolver, {linker.get(), &observer, {}});
    REQUIRE(resolver.resolve(text_).status() == Status::ok);
    while (resolver.next() != nullptr) continue;
    std::vector<whom::Entity> entities(whom::entity_room({mentions_.data(), mentions_.size()}));
    std::size_t count = 0;
    REQUIRE(whom::gather_entities({mentions_.data(), mentions_.size()}, {entities.data(), entities.size()}, count,
                                  {quotes_.data(), quotes_.size()}) == Status::ok);
  }

  std::uint32_t get_entity(std::string_view words) const {
    for (const whom::Mention& mention : mentions_) {
      if (mention.kind < whom::MentionKind::member && mention.extent.head_end() == find_end(text_, words))
        return mention.entity;
    }
    FAIL("no mention ends with ", std::string(words));
    return 0;
  }
  bool is_same(std::string_view one, std::string_view other) const { return get_entity(one) == get_entity(other); }

  std::vector<std::string> list_quotes() const {
    std::map<std::uint64_t, std::string> by_start;
    for (const whom::Quote& quote : quotes_) by_start[quote.start] = text_.substr(quote.start, quote.end - quote.start);
    std::vector<std::string> texts;
    texts.reserve(by_start.size());
    for (const auto& item : by_start) texts.push_back(item.second);
    return texts;
  }
  std::uint32_t get_speaker(std::size_t index) const { return quotes_.at(index).speaker; }

 private:
  std::string text_;
  std::vector<whom::Mention> mentions_;
  std::vector<whom::Quote> quotes_;
};

using Strings = std::vector<std::string>;

}  // namespace

TEST_CASE("a description joins the cluster whose mentions together are most probable") {
  const std::string text = "Helen met Maria. We thanked Helen. We paid the painter.";
  const LinkedText linked(text,
                          {{"painter", "Helen", 0.3}, {"painter", "thanked Helen", 0.3}, {"painter", "Maria", 0.4}});
  CHECK(linked.is_same("painter", "Helen"));
  CHECK_FALSE(LinkedText(text, {{"painter", "Maria", 0.2}}).is_same("painter", "Maria"));
}

TEST_CASE("agreement outweighs a slightly higher score") {
  const LinkedText linked("Mr. Hale met Mrs. Vane. We thanked the woman.",
                          {{"woman", "Hale", 0.6}, {"woman", "Vane", 0.4}});
  CHECK(linked.is_same("woman", "Vane"));
}

TEST_CASE("a description is not its own possessor") {
  const LinkedText linked("Helen came. We met Helen's sister.", {{"sister", "Helen"}});
  CHECK_FALSE(linked.is_same("sister", "Helen"));
}

TEST_CASE("a cluster that turns out to be an earlier one joins it, with its earlier mentions") {
  const std::string text = "Helen left. We saw a painter. We paid the artist.";
  CHECK(LinkedText(text, {{"artist", "painter"}, {"artist", "Helen", 0.9, true}}).is_same("Helen", "painter"));
  CHECK_FALSE(LinkedText(text, {{"artist", "painter"}, {"artist", "Helen", 0.6, true}}).is_same("Helen", "painter"));
}

TEST_CASE("a second name is provisional unless its own sentence states it") {
  std::string later_uses;
  for (int count = 0; count < 6; ++count) later_uses += " We saw Maria.";
  const LinkedText linked("Helen left. We met Maria." + later_uses + " We paid Maria.", {{"met Maria", "Helen"}});
  CHECK(linked.is_same("met Maria", "Helen"));
  CHECK_FALSE(linked.is_same("paid Maria", "Helen"));
}

TEST_CASE("the speech tag outweighs a wrong link from a quoted I, and joins no two people") {
  const LinkedText linked(R"(Helen left. "Now I will stay," said Maria.)", {{"Now I", "Helen", 0.9}});
  CHECK(linked.is_same("Now I", "Maria"));
  CHECK_FALSE(linked.is_same("Helen", "Maria"));
  CHECK(linked.get_speaker(0) == linked.get_entity("Maria"));
}

TEST_CASE("speakers take turns, and you is the other one") {
  const LinkedText linked("\"It is late,\" said Helen.\n\n\"So go,\" said Maria.\n\n\"Well, I will miss you.\"");
  CHECK(linked.get_speaker(2) == linked.get_entity("Helen"));
  CHECK(linked.is_same("Well, I", "Helen"));
  CHECK(linked.is_same("miss you", "Maria"));
}

TEST_CASE("a narrator stays the same across dialogue") {
  const LinkedText linked(
      "Then I knocked.\n\n\"Come in,\" said Helen.\n\nSo I sat down. It was warm.\n\nAt last I left.",
      {{"So I", "Helen", 0.7}});
  CHECK(linked.is_same("Then I", "So I"));
}

TEST_CASE("one wrong link does not replace the narrator of a long text") {
  std::string opening = "First I woke.";
  for (int count = 0; count < 70; ++count) opening += " Then I walked.";
  const std::string ending = "\n\nHelen came.\n\nAt last I left.";
  const std::vector<FixedScore> scores = {{"last I", "Helen", 0.9}};
  CHECK(LinkedText(opening + ending, scores).is_same("last I", "First I"));
  CHECK(LinkedText("First I woke." + ending, scores).is_same("last I", "Helen"));
}

TEST_CASE("a main character takes no second name from a link alone") {
  std::string uses;
  for (int count = 0; count < 130; ++count) uses += " Then Helen spoke.";
  const LinkedText linked("Helen left." + uses + " We met Maria.", {{"met Maria", "Helen"}});
  CHECK_FALSE(linked.is_same("met Maria", "Helen"));
}

TEST_CASE("a quotation's speaker is not the person whom it names") {
  const auto is_spoken_by_helen = [](const std::string& reply) {
    const LinkedText linked("\"It is late,\" said Helen.\n\n\"So go,\" said Maria.\n\n\"" + reply + "\"");
    return linked.get_speaker(2) == linked.get_entity("Helen");
  };
  CHECK(is_spoken_by_helen("Well, Maria is right."));
  CHECK_FALSE(is_spoken_by_helen("Well, Helen is right."));
}

TEST_CASE("quotations may nest, run over paragraphs, or use any marks") {
  CHECK(LinkedText(R"("She said, 'Go home,' and left," said Tom.)").list_quotes() ==
        Strings{R"("She said, 'Go home,' and left,")", "'Go home,'"});
  const std::string speech = "\"We sailed at dawn.\n\n\"We landed at dusk.\"";
  CHECK(LinkedText("Tom said, " + speech + "\n\nHe left.").list_quotes() == Strings{speech});
  CHECK(LinkedText("«It is late,» said Tom. ‘So go,’ said Ann.").list_quotes() == Strings{"«It is late,»", "‘So go,’"});
  CHECK(LinkedText(R"(We read "Emma" twice. 'Tis a fine book.)").list_quotes().empty());
}

TEST_CASE("a misplaced space or a missing mark does not extend a quotation over the narration") {
  CHECK(LinkedText(R"("Go, "said Tom," and be quick.")").list_quotes() == Strings{R"("Go, ")", R"(" and be quick.")"});
  CHECK(LinkedText(R"("It is late. Ann said, "So go.")").list_quotes() == Strings{R"("It is late.)", R"("So go.")"});
}

TEST_CASE("I is its turn's label, and each label is one speaker") {
  const LinkedText linked(
      "Student A: So I won.\n\nStudent B: But I lost.\n\nMarketing: Well I left.\n\nStudent A: Yes I know.",
      {{"But I", "So I"}});
  CHECK(linked.is_same("So I", "Student A"));
  CHECK(linked.is_same("But I", "Student B"));
  CHECK(linked.is_same("Well I", "Marketing"));
  CHECK(linked.is_same("Yes I", "So I"));
  CHECK_FALSE(linked.is_same("So I", "But I"));
}

TEST_CASE("one heading with a colon starts no turn") {
  CHECK_FALSE(LinkedText("Tom Hale: a life\n\nYears ago I met him.").is_same("ago I", "Hale"));
}

TEST_CASE("a listed nickname joins its formal name on a low score, in either order") {
  const std::string text = "Robert Keane came. We thanked Bob.";
  CHECK(LinkedText(text, {{"Bob", "Keane", 0.15}}).is_same("Bob", "Keane"));
  CHECK(LinkedText("Bob came. We thanked Robert.", {{"Robert", "Bob", 0.15}}).is_same("Bob", "Robert"));
  CHECK_FALSE(LinkedText(text).is_same("Bob", "Keane"));
  CHECK_FALSE(LinkedText("Robert came. We thanked Tom.", {{"Tom", "Robert", 0.15}}).is_same("Tom", "Robert"));
}

TEST_CASE("a nickname stays apart from another surname, a title, and a name of its own sentence") {
  CHECK_FALSE(LinkedText("Robert Keane came. We met Bob Hale.", {{"Hale", "Keane", 0.15}}).is_same("Hale", "Keane"));
  CHECK_FALSE(LinkedText("Lady Catherine came. We met Kit.", {{"Kit", "Catherine", 0.15}}).is_same("Kit", "Catherine"));
  CHECK_FALSE(LinkedText("Robert thanked Bob.", {{"Bob", "Robert", 0.15}}).is_same("Bob", "Robert"));
}

TEST_CASE("a daughter's full name joins an earlier Miss with her surname only on the model's evidence") {
  const std::string text = "We met Miss Hale. We paid Miss Maria Hale. We thanked Miss Hale.";
  const LinkedText linked(text);
  CHECK_FALSE(linked.is_same("Maria Hale", "met Miss Hale"));
  CHECK(linked.is_same("thanked Miss Hale", "met Miss Hale"));
  CHECK(LinkedText(text, {{"Maria Hale", "met Miss Hale", 0.9}}).is_same("Maria Hale", "met Miss Hale"));
}

TEST_CASE("a full name is found among more namesakes than a bucket holds") {
  std::string text = "We met Robert Keane.";
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    for (const std::string& name : {std::string("Robert Hal") + letter, std::string("Zor") + letter + "o Keane"})
      text.append(" We met ").append(name).append(". We paid ").append(name).append(".");
  }
  CHECK(LinkedText(text + " We thanked Robert Keane.").is_same("met Robert Keane", "thanked Robert Keane"));
}

TEST_CASE("a speech tag may be progressive") {
  const LinkedText linked("Helen left. \"We must go,\" Tom was saying.");
  CHECK(linked.get_speaker(0) == linked.get_entity("Tom"));
}

TEST_CASE("a turn addresses the previous speaker, and a fronted organization is we") {
  const LinkedText turns("Ana: I sent it.\nBoris: I thank you.\nAna: Fine.\n");
  CHECK(turns.is_same("you", "Ana"));
  CHECK(LinkedText("At Norvex, we repair clocks.").is_same("we", "Norvex"));
  CHECK_FALSE(LinkedText("At Norvex, we waited.").is_same("we", "Norvex"));
}
