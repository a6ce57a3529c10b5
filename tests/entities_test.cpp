#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "../examples/train/section_writer.hpp"
#include "whom/coref/gather.hpp"
#include "whom/resolve/tracker.hpp"
#include "whom/rewrite/rewriter.hpp"

namespace {

using whom::Status;

/// A text with its entities.
class AnalysedText {
 public:
  explicit AnalysedText(std::string text, const whom::Aliases* aliases = nullptr, std::size_t capacity = 256,
                        const whom::Model& model = whom::default_model())
      : text_(std::move(text)) {
    whom::Resolver resolver(model);
    std::vector<whom::EntityTracker::Slot> slots(capacity);
    whom::EntityTracker tracker({slots.data(), slots.size()});
    tracker.set_aliases(aliases);
    const auto add_mention = [this](const whom::Mention& mention) { mentions_.push_back(mention); };
    const auto add_quote = [this](const whom::Quote& quote) { quotes_.push_back(quote); };
    REQUIRE(whom::find_mentions(resolver, tracker, text_, add_mention, add_quote) == Status::ok);
    entities_.resize(whom::entity_room({mentions_.data(), mentions_.size()}));
    std::size_t count = 0;
    REQUIRE(whom::gather_entities({mentions_.data(), mentions_.size()}, {entities_.data(), entities_.size()}, count,
                                  {quotes_.data(), quotes_.size()}) == Status::ok);
    entities_.resize(count);
  }

  const std::vector<whom::Entity>& get_entities() const { return entities_; }

  /// The entity of the mention whose head is the last word of the first occurrence of `words`.
  const whom::Entity& find_entity(std::string_view words) const {
    static const whom::Entity nothing;
    REQUIRE(text_.find(words) != std::string::npos);
    for (const whom::Entity& entity : entities_) {
      for (const whom::Mention& mention : entity.mentions) {
        if (mention.extent.head_end() == text_.find(words) + words.size()) return entity;
      }
    }
    return nothing;
  }

  bool is_same_entity(std::string_view one, std::string_view other) const {
    return find_entity(one).id != 0 && find_entity(one).id == find_entity(other).id;
  }
  bool are_distinct_entities(std::string_view one, std::string_view other) const {
    return find_entity(one).id != 0 && find_entity(other).id != 0 && find_entity(one).id != find_entity(other).id;
  }

  std::string get_name(std::string_view words) const {
    std::string name;
    whom::write_name(find_entity(words), text_, [&name](std::string_view part) { name += part; });
    return name;
  }

  /// The whole span of the first mention whose head ends these words.
  std::string_view get_span(std::string_view words) const {
    for (const whom::Mention& mention : mentions_) {
      if (mention.extent.head_end() == text_.find(words) + words.size()) return mention.extent.text(text_);
    }
    return {};
  }

  /// The name of each quotation's speaker, followed by a semicolon.
  std::string list_speakers() const {
    std::string names;
    for (const whom::Quote& quote : quotes_) {
      for (const whom::Entity& entity : entities_) {
        if (entity.id == quote.speaker) names += entity.name.text(text_);
      }
      names += ';';
    }
    return names;
  }

 private:
  std::string text_;
  std::vector<whom::Quote> quotes_;
  std::vector<whom::Mention> mentions_;
  std::vector<whom::Entity> entities_;
};

/// Sentences about this many different people.
std::string make_people_text(unsigned people) {
  std::string text;
  for (unsigned number = 0; number < people; ++number) {
    const std::string name = {'Z', static_cast<char>('a' + number % 26), static_cast<char>('a' + number / 26 % 26),
                              'k'};
    text += "Then Mr. " + name + " bought a lamp in the village. ";
  }
  return text;
}

}  // namespace

TEST_CASE("full names, short names, titles and initials are one entity") {
  const AnalysedText read(
      "On the day before the fair was due to open in the square, we heard that Margaret\nOakes had arrived. Then Oakes "
      "spoke. We thanked Dr. Oakes. A note from M. Oakes came. "
      "At last Margaret lost her keys.");
  for (const char* later : {"Then Oakes", "Dr. Oakes", "M. Oakes", "last Margaret", "lost her"})
    CHECK_MESSAGE(read.is_same_entity("Margaret\nOakes", later), std::string(later));
  const whom::Entity& entity = read.find_entity("Then Oakes");
  CHECK(read.get_name("Then Oakes") == "Margaret Oakes");
  CHECK(entity.kind == whom::EntityKind::person);
  CHECK(entity.gender == whom::Gender::feminine);
  CHECK(entity.number == whom::Number::singular);
  CHECK(&entity == &read.get_entities().front());
}

TEST_CASE("a family stays apart") {
  const AnalysedText read(
      "Mr. Oakes came in. Mrs. Oakes sat down. Miss Oakes sang. We saw Mr. Oakes and then Mrs. Oakes.");
  CHECK(read.are_distinct_entities("Mr. Oakes", "Mrs. Oakes"));
  CHECK(read.are_distinct_entities("Mrs. Oakes", "Miss Oakes"));
  CHECK(read.are_distinct_entities("Mr. Oakes", "Miss Oakes"));
  CHECK(read.is_same_entity("Mr. Oakes", "saw Mr. Oakes"));
  CHECK(read.is_same_entity("Mrs. Oakes", "then Mrs. Oakes"));
  CHECK(AnalysedText("Helen Oakes sang. Then Helen danced. We asked Miss Oakes.")
            .are_distinct_entities("Helen Oakes", "Miss Oakes"));
  CHECK(AnalysedText("Tom Oakes met Henry Oakes.").are_distinct_entities("Tom Oakes", "Henry Oakes"));
  CHECK(AnalysedText("John Oakes came in. Mrs. John Oakes sat down.")
            .are_distinct_entities("John Oakes", "Mrs. John Oakes"));
}

TEST_CASE("acronyms, appositives and repeated heads merge") {
  CHECK(AnalysedText("The Harbour Safety Council met. Then the HSC voted.").is_same_entity("Council", "HSC"));
  CHECK(AnalysedText("We left the United States. Later the U.S. agreed.").is_same_entity("States", "U.S."));
  CHECK(AnalysedText("Tom Oakes left. We rang the lawyer, Tom Oakes, at noon.").is_same_entity("Tom Oakes", "lawyer"));
  CHECK(AnalysedText("A lorry stopped. Then the lorry left.").is_same_entity("A lorry", "the lorry"));
  CHECK(AnalysedText("Tom Oakes resigned. We read the Oakes report.").is_same_entity("Tom Oakes", "the Oakes"));
  const AnalysedText mothers(
      "Helen's mother came. Tom's mother came. We thanked Helen's mother. We thanked Tom's mother.");
  CHECK(mothers.is_same_entity("Helen's mother", "thanked Helen's mother"));
  CHECK(mothers.are_distinct_entities("Helen's mother", "Tom's mother"));
}

TEST_CASE("a name is found whatever runs on from it") {
  CHECK(AnalysedText("Floods hit Lisbon March 3, 2011. We flew to Lisbon.").is_same_entity("hit Lisbon", "to Lisbon"));
  CHECK(AnalysedText("We wrote to the QZRT. Then the QZRT replied.").get_name("to the QZRT") == "the QZRT");
  CHECK(AnalysedText("We left the United States. Prices rose in the US last year.").is_same_entity("States", "the US"));
  CHECK(AnalysedText("We met the Free Growers (FGP). Then the FGP voted.").is_same_entity("Growers", "the FGP"));
  CHECK(
      AnalysedText("We drove through Zarand Province. Then we left Zarand.").is_same_entity("Province", "left Zarand"));
  CHECK(
      AnalysedText("We drove through Mexico City. Then we left Mexico.").are_distinct_entities("City", "left Mexico"));
  CHECK(
      AnalysedText("We saw King Henry VII. We saw King Henry VIII.").are_distinct_entities("Henry VII", "Henry VIII"));
  CHECK(AnalysedText("We met Zolka. We bought the Zolka Polaroids.").are_distinct_entities("met Zolka", "Polaroids"));
}

TEST_CASE("an office is its holder's") {
  const AnalysedText read("We rang Tom Oakes, the Mayor of York, at noon. Later the Mayor rang back.");
  CHECK(read.is_same_entity("Tom Oakes", "the Mayor"));
  CHECK(read.is_same_entity("Tom Oakes", "Later the Mayor"));
  CHECK(read.get_name("the Mayor") == "Tom Oakes");
  CHECK(AnalysedText("Dr. Oakes came in. We thanked the doctor.").is_same_entity("Oakes", "doctor"));
}

TEST_CASE("an office does not join its holders, nor a stray word two names") {
  const AnalysedText read(
      "We rang our friend, the Captain. We met Captain Zolka. Zolka was the Captain. We met Captain Brisk.");
  CHECK(read.are_distinct_entities("Captain Zolka", "Captain Brisk"));
  CHECK(AnalysedText("We met Helen. When in London Helen wept. We left London.")
            .are_distinct_entities("met Helen", "left London"));
}

TEST_CASE("call me states a name, unless a date follows") {
  CHECK(AnalysedText("Rain fell. People call me Wren. Later I left.").is_same_entity("Wren", "Later I"));
  CHECK_FALSE(AnalysedText("You may call me Monday. Later I left.").is_same_entity("Monday", "Later I"));
}

TEST_CASE("a plain description is the person whom the text is speaking of") {
  const std::string helen = "Helen lost her keys, and she looked in her bag. ";
  CHECK(AnalysedText(helen + "At last the girl found her keys.").is_same_entity("Helen", "the girl"));
  CHECK_FALSE(AnalysedText(helen + "At last the boy found his hat.").is_same_entity("Helen", "the boy"));
  CHECK_FALSE(AnalysedText(helen + "Then Helen thanked the girl.").is_same_entity("Helen", "the girl"));
  CHECK_FALSE(
      AnalysedText(helen + "Maria lost her hat, and she wept. We saw the girl.").is_same_entity("Helen", "the girl"));
  CHECK_FALSE(AnalysedText("The old nurse lost her keys. Ann and Bob left.").is_same_entity("nurse", "Ann"));
  CHECK(AnalysedText("A man came in. He took off his hat. At last Mr. Oakes spoke.").is_same_entity("A man", "Oakes"));
  CHECK(
      AnalysedText("Mr. Oakes waited for his wife. At last Mrs. Oakes came.").is_same_entity("his wife", "Mrs. Oakes"));
}

TEST_CASE("a main character returns as the same entity, however small the capacity") {
  const std::string text =
      "Helen Oakes came. Oakes sat. Helen lost her keys. " + make_people_text(400) + "At last Helen returned.";
  for (const std::size_t capacity : {whom::EntityTracker::min_capacity, std::size_t{1024}})
    CHECK(AnalysedText(text, nullptr, capacity).is_same_entity("Helen Oakes", "last Helen"));
}

TEST_CASE("a mention spans its postmodifiers, and an entity's name does not") {
  const AnalysedText read("The nurse who came smiled. We thanked the nurse in the morning.");
  CHECK(read.get_span("The nurse") == "The nurse who came");
  CHECK(read.get_span("the nurse") == "the nurse");
  CHECK(read.get_name("the nurse") == "The nurse");
  CHECK(AnalysedText("The roof of the old barn leaked.").get_span("The roof") == "The roof of the old barn");
  CHECK(AnalysedText("The man who sold us the boat has left.").get_span("The man") == "The man who sold us the boat");
}

TEST_CASE("descriptions have kinds") {
  const AnalysedText read(
      "A farmer left a village with a spade. The farmer sold the spade, and returned to the village.");
  CHECK(read.find_entity("A farmer").kind == whom::EntityKind::person);
  CHECK(read.find_entity("a village").kind == whom::EntityKind::place);
  CHECK(read.find_entity("a spade").kind == whom::EntityKind::thing);
}

TEST_CASE("contrasting modifiers keep two things with one head apart") {
  const AnalysedText read("The old road crosses the new road. We took the old road.");
  CHECK(read.is_same_entity("The old road", "took the old road"));
  CHECK_FALSE(read.is_same_entity("The old road", "the new road"));
}

TEST_CASE("a stated name joins its bearer") {
  CHECK(
      AnalysedText("Maria Holt, also known as Wren, fled. Later Wren returned.").is_same_entity("Holt", "Later Wren"));
  CHECK(AnalysedText("Edward \"Ned\" Holt built it. Later Ned sold it.").is_same_entity("Holt", "Later Ned"));
  CHECK(AnalysedText("My name is Simon. Today I start work.").is_same_entity("Simon", "Today I"));
}

TEST_CASE("a name that opens another is a mention") {
  CHECK(AnalysedText("We left the UK. Then the UK Government fell.").is_same_entity("left the UK", "Then the UK"));
}

TEST_CASE("I and you in a quotation are its speaker and its addressee") {
  const AnalysedText read(
      "\"Did you see my hat?\" asked Helen.\n\n\"I sold it,\" said Tom.\n\n\"Why did you sell it?\"");
  CHECK(read.list_speakers() == "Helen;Tom;Helen;");
  CHECK(read.is_same_entity("see my", "Helen"));
  CHECK(read.is_same_entity("\"I", "Tom"));
  CHECK(read.is_same_entity("Did you", "Tom"));
  CHECK(read.is_same_entity("Why did you", "Tom"));
}

TEST_CASE("outside quotations, I is the narrator, you a vocative, and we a fronted organization") {
  CHECK(AnalysedText("I opened the door. Then Tom saw me.").is_same_entity("I", "saw me"));
  CHECK(AnalysedText("Helen, can you lock the door?").is_same_entity("Helen", "you"));
  CHECK(AnalysedText("At Zorbex, we sell lamps.").is_same_entity("Zorbex", "we"));
  CHECK_FALSE(AnalysedText("At Lisbon, we waited for a ship.").is_same_entity("Lisbon", "we"));
}

TEST_CASE("a model without the clustering networks gives clusters by rule") {
  train::SectionMap sections = train::split_sections(whom::default_model());
  for (const std::string name : {"mentions", "antecedents", "speakers", "linking"}) {
    REQUIRE(sections.erase(name) == 1);
    sections.erase(name + ".features");
  }
  const train::Bytes bytes = train::join_sections(sections);
  whom::Model model;
  REQUIRE(whom::Model::load(bytes.data(), bytes.size(), model) == Status::ok);
  const AnalysedText read("A lorry of sand stopped. Then the lorry left. \"I saw it,\" said Helen.", nullptr, 256,
                          model);
  CHECK(read.is_same_entity("A lorry", "the lorry"));
  CHECK(read.get_span("A lorry") == "A lorry of sand");
  CHECK(read.is_same_entity("\"I", "Helen"));
  CHECK(read.list_speakers() == "Helen;");
}

TEST_CASE("a group has members, and one id") {
  const AnalysedText read("Ann and Tom sold their house. Then Ann and Tom packed their bags.");
  CHECK(read.is_same_entity("sold their", "packed their"));
  CHECK(read.get_name("sold their") == "Ann and Tom");
  REQUIRE(read.find_entity("sold their").members.size() == 2);
  CHECK(read.find_entity("sold their").members[1].entity == read.find_entity("and Tom").id);
}

TEST_CASE("aliases join names") {
  const std::string text = "Then Bunny came in. Rosalind Oakes sat down. We saw Miss Bunny. The letter was for Ros.";
  CHECK(AnalysedText(text).are_distinct_entities("Then Bunny", "Rosalind Oakes"));
  whom::SizedAliases<2> aliases;
  REQUIRE(aliases.add("bunny", "Ros") == Status::ok);
  REQUIRE(aliases.add("Ros", "Rosalind") == Status::ok);
  CHECK(aliases.add("Rosalind", "Bunny") == Status::ok);
  CHECK(aliases.add("Kit", "Christopher") == Status::full);
  CHECK(aliases.add("she", "Rosalind") == Status::invalid_argument);
  CHECK(aliases.add(" ", "Rosalind") == Status::invalid_argument);
  const AnalysedText read(text, &aliases);
  for (const char* other : {"Then Bunny", "Miss Bunny", "for Ros"})
    CHECK_MESSAGE(read.is_same_entity("Rosalind Oakes", other), std::string(other));
  CHECK(read.get_name("Then Bunny") == "Rosalind Oakes");
}

TEST_CASE("links have entities only with a tracker, and each document counts from 1") {
  const std::string_view text = "Helen lost her keys. It rained. Tom lost his hat.";
  whom::Resolver resolver;
  const auto list_entity_ids = [&] {
    std::vector<std::uint32_t> ids;
    for (const whom::Link& link : resolver.resolve(text)) ids.push_back(link.antecedents.empty() ? 0 : link.entity);
    return ids;
  };
  CHECK(list_entity_ids() == std::vector<std::uint32_t>{0, 0, 0});
  whom::SizedEntityTracker<16> tracker;
  REQUIRE(whom::track_entities(resolver, &tracker) == Status::ok);
  CHECK(list_entity_ids() == std::vector<std::uint32_t>{1, 0, 3});
  CHECK(list_entity_ids() == std::vector<std::uint32_t>{1, 0, 3});
  whom::EntityTracker empty({});
  CHECK(whom::track_entities(resolver, &empty) == Status::invalid_argument);
}

TEST_CASE("a lesson changes the link's entity") {
  const std::string_view text = "Helen met Maria. She smiled.";
  whom::Resolver resolver;
  whom::SizedEntityTracker<16> tracker;
  REQUIRE(whom::track_entities(resolver, &tracker) == Status::ok);
  whom::FixedCaseMemory<2> memory;
  REQUIRE(resolver.resolve(text).status() == Status::ok);
  const whom::Link* link = resolver.next();
  REQUIRE(link->entity == 1);
  const std::uint64_t maria[] = {text.find("Maria")};
  REQUIRE(resolver.teach(memory, maria) == Status::ok);
  CHECK(link->entity == 2);
}

TEST_CASE("a title that only the tracker remembers keeps a name from the other gender's pronoun") {
  const auto resolve_ending = [](const std::string& title) {
    whom::SizedResolver<160, 4> small_resolver;
    static whom::SizedEntityTracker<16> tracker;
    REQUIRE(whom::track_entities(small_resolver, &tracker) == whom::Status::ok);
    const std::string text = title + " Tavrin came. Tom met Peter, John, Paul and Mark. Later Tavrin lost her keys.";
    std::string result;
    REQUIRE(whom::rewrite(small_resolver, text, [&](std::string_view part) { result += part; }, {0}) ==
            whom::Status::ok);
    return result.substr(result.find("lost"));
  };
  CHECK(resolve_ending("Mr.") == "lost her keys.");
  CHECK(resolve_ending("Dr.") != "lost her keys.");
}

TEST_CASE("a name after its pronoun gives its entity") {
  whom::Resolver resolver;
  static whom::SizedEntityTracker<16> tracker;
  REQUIRE(whom::track_entities(resolver, &tracker) == whom::Status::ok);
  std::vector<std::uint32_t> entities;
  for (const whom::Link& link : resolver.resolve("When she returned, Helen sat down. She smiled."))
    entities.push_back(link.entity);
  CHECK(entities == std::vector<std::uint32_t>{1, 1});
}

TEST_CASE("a tracker counts its evictions") {
  std::string text;
  for (char letter = 'A'; letter <= 'Z'; ++letter) text += std::string("We met Mr. ") + letter + "ovrin. ";
  const auto count_evictions = [](whom::EntityTracker& tracker, std::string_view document) {
    whom::Resolver resolver;
    REQUIRE(whom::find_mentions(resolver, tracker, document, [](const whom::Mention&) {}) == Status::ok);
    return tracker.get_eviction_count();
  };
  static whom::SizedEntityTracker<16> small_tracker;
  CHECK(count_evictions(small_tracker, "Helen left.") == 0);
  CHECK(count_evictions(small_tracker, text) >= 10);
  std::vector<whom::EntityTracker::Slot> slots(whom::EntityTracker::compute_capacity(text.size()));
  whom::EntityTracker sized_tracker({slots.data(), slots.size()});
  CHECK(count_evictions(sized_tracker, text) == 0);
}
