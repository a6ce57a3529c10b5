// Lessons: what they change, what they leave alone, and their saved form.
#include <doctest/doctest.h>

#include <algorithm>
#include <cstdint>
#include <fstream>
#include <iterator>
#include <map>
#include <memory>
#include <random>
#include <string>
#include <utility>
#include <vector>

#include "whom/resolve/resolver.hpp"
#include "whom/syntax/pronoun_form.hpp"

namespace {

using namespace whom;
using namespace whom::detail;
using Bytes = std::vector<unsigned char>;
using Heads = std::vector<std::string>;
using Answers = std::map<std::uint64_t, std::vector<std::uint64_t>>;

Bytes save_memory(const MemoryView& memory) {
  Bytes bytes(memory.saved_size());
  REQUIRE(memory.save(bytes.data(), bytes.size()) == Status::ok);
  return bytes;
}

Status try_open(const Bytes& bytes) { return MemoryView().open(bytes.data(), bytes.size()); }

void update_checksum(Bytes& bytes) {
  detail::store_u32(&bytes[bytes.size() - 4], detail::compute_checksum(bytes.data(), bytes.size() - 4));
}

/// Teaches and asks about the last pronoun of a text.
struct CorrectionFixture {
  explicit CorrectionFixture(LessonReach lesson_reach = LessonReach::passage) {
    resolver->set_memory(memory.get());
    REQUIRE(resolver->set_lesson_reach(lesson_reach) == Status::ok);
  }

  /// Where the heads of each link's antecedents start, by the pronoun's offset.
  Answers list_answers(const std::string& text) const {
    Answers found;
    for (const Link& link : resolver->resolve(text)) {
      auto& heads = found[link.pronoun.start];
      for (const Extent& phrase : link.antecedents) heads.push_back(phrase.head_start());
    }
    return found;
  }

  void teach_at(const std::string& text, std::uint64_t pronoun, const std::vector<std::uint64_t>& offsets) const {
    REQUIRE(resolver->teach(*memory, text, pronoun, {offsets.data(), offsets.size()}) == Status::ok);
  }

  Link get_last_link(const std::string& text) const {
    Link last;
    for (const Link& link : resolver->resolve(text)) last = link;
    return last;
  }

  Heads get_answer(const std::string& text) const {
    Heads heads;
    const Link link = get_last_link(text);
    for (const Extent& phrase : link.antecedents) heads.emplace_back(phrase.head(text));
    return heads;
  }

  Status teach_last_pronoun(const std::string& text, const Heads& heads, std::string_view note = {}) const {
    std::vector<std::uint64_t> offsets;
    for (const std::string& head : heads) offsets.push_back(text.find(head) + head.size() - 1);
    return resolver->teach(*memory, text, get_last_link(text).pronoun.end() - 1, {offsets.data(), offsets.size()},
                           note);
  }

  void require_teach(const std::string& text, const Heads& heads) const {
    REQUIRE(teach_last_pronoun(text, heads) == Status::ok);
    CHECK(get_answer(text) == heads);
  }

  std::unique_ptr<Resolver> resolver = std::make_unique<Resolver>();
  std::unique_ptr<FixedCaseMemory<200>> memory = std::make_unique<FixedCaseMemory<200>>();
};

constexpr const char* aunt = "We thanked the aunt of the girl who sang.";
constexpr const char* friends = "Anna met Beth. She smiled.";

void teach_samples(const CorrectionFixture& fixture) {
  REQUIRE(fixture.teach_last_pronoun(aunt, {"aunt"}, "the aunt") == Status::ok);
  REQUIRE(fixture.teach_last_pronoun(friends, {"Beth"}) == Status::ok);
  REQUIRE(fixture.teach_last_pronoun("The cooks fed a dog and a cat. They slept.", {"dog", "cat"}) == Status::ok);
  REQUIRE(fixture.teach_last_pronoun("I dropped the vase. It was late.", {}) == Status::ok);
}

std::string generate_text(std::mt19937& random) {
  const Heads words = {"the", "cook", "Ana",  "and", ",", "of", "boats", "saw",
                       "her", "who",  "they", "it",  ".", "'s", "\""};
  std::string text;
  while (text.size() < 400) text += words[random() % words.size()] + " ";
  return text;
}

bool is_in_pronoun(const std::string& text, std::size_t offset) {
  const std::size_t start = text.rfind(' ', offset) + 1;
  return is_pronoun(pronoun_form(text.substr(start, text.find(' ', start) - start)));
}

std::string make_filler(int sentences) {
  std::string text;
  for (int number = 0; number < sentences; ++number) {
    text += "A farmer sold a cart to a miller in a town near a river. ";
  }
  return text;
}

}  // namespace

TEST_CASE("every pronoun takes any answer, and the latest lesson wins") {
  for (const char* pronoun :
       {"he",   "him",  "his",   "himself", "she",        "her", "hers", "herself", "it",    "its",  "itself",
        "they", "them", "their", "theirs",  "themselves", "who", "whom", "whose",   "which", "that", "where"}) {
    CAPTURE(pronoun);
    const CorrectionFixture fixture;
    const std::string text = std::string("Lena bought a boat. The cook showed the guard a map, ") + pronoun + " left.";
    for (const Heads& heads : {Heads{"guard"}, Heads{}, Heads{"Lena", "cook", "map"}, Heads{"boat"}, Heads{"guard"}}) {
      fixture.require_teach(text, heads);
    }
    CHECK(fixture.memory->size() == 1);
    CHECK(fixture.get_last_link(text).source == Source::taught);
  }
}

TEST_CASE("whatever the text, every accepted lesson holds together with all the others") {
  std::mt19937 random(3);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is repeatable.
  std::size_t accepted = 0;
  for (int round = 0; round < 20; ++round) {
    const CorrectionFixture fixture;
    const std::string text = generate_text(random);
    std::map<std::uint64_t, std::uint64_t> taught;
    for (int attempt = 0; attempt < 150; ++attempt) {
      const std::uint64_t pronoun = text.find(' ', random() % (text.size() - 1)) + 1;
      const std::uint64_t offset = random() % pronoun;
      if (text[offset] == '"' || is_in_pronoun(text, offset)) continue;
      if (fixture.resolver->teach(*fixture.memory, text, pronoun, {&offset, 1}) == Status::ok) taught[pronoun] = offset;
    }
    accepted += taught.size();
    for (const Link& link : fixture.resolver->resolve(text)) {
      const auto lesson = taught.find(link.pronoun.start);
      if (lesson == taught.end()) continue;
      REQUIRE(link.antecedents.size() == 1);
      CHECK(link.antecedents[0].contains(lesson->second));
    }
  }
  CHECK(accepted > 100);
}

TEST_CASE("a lesson holds under every method") {
  const CorrectionFixture fixture;
  teach_samples(fixture);
  for (const Methods methods :
       {Methods{RelativeMethod::cases, PluralMethod::first}, Methods{RelativeMethod::recent, PluralMethod::focus}}) {
    REQUIRE(fixture.resolver->set_methods(methods) == Status::ok);
    CHECK(fixture.get_answer(aunt) == Heads{"aunt"});
    CHECK(fixture.get_answer("The cooks fed a dog and a cat. They slept.") == Heads{"dog", "cat"});
  }
}

TEST_CASE("with the cases method, a memory's cases are the only ones") {
  const CorrectionFixture fixture;
  REQUIRE(fixture.resolver->set_methods({RelativeMethod::cases}) == Status::ok);
  CHECK(fixture.get_last_link(aunt).source == Source::recent);
  fixture.require_teach("We asked who sang.", {});
  CHECK(fixture.get_answer(aunt).empty());
}

TEST_CASE("an antecedent may be as far back as max_reach, and no further") {
  const CorrectionFixture fixture;
  fixture.require_teach("A heron and an otter arrived. " + make_filler(1000) + "Then they left.", {"heron", "otter"});
  CHECK(fixture.teach_last_pronoun("A heron arrived. " + make_filler(1200) + "Then it left.", {"heron"}) ==
        Status::not_a_candidate);
}

TEST_CASE("a lesson changes nothing before it, and one that agrees with the model changes nothing at all") {
  std::mt19937 random(5);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is repeatable.
  std::size_t corrected = 0;
  for (int round = 0; round < 12; ++round) {
    const CorrectionFixture fixture;
    const std::string part = round == 0 ? std::string(friends) + " " + aunt + " " : generate_text(random) + ". ";
    const std::string text = part + part;
    const Answers untaught = fixture.list_answers(text);
    for (const auto& [pronoun, heads] : untaught) {
      fixture.memory->clear();
      if (fixture.resolver->teach(*fixture.memory, text, pronoun, {heads.data(), heads.size()}) == Status::ok) {
        REQUIRE(fixture.list_answers(text) == untaught);
      }
      fixture.teach_at(text, pronoun, {});
      const Answers taught = fixture.list_answers(text);
      REQUIRE(std::equal(untaught.begin(), untaught.find(pronoun), taught.begin()));
      corrected += taught != untaught ? 1U : 0U;
    }
  }
  CHECK(corrected > 100);
}

TEST_CASE("a lesson leaves its sentence alone in an unrelated text") {
  const CorrectionFixture plain;
  const CorrectionFixture fixture;
  for (const Heads& heads : {Heads{"Anna"}, Heads{"Beth"}, Heads{}}) {
    fixture.require_teach(friends, heads);
    for (const char* text :
         {"Beth thanked Anna. She smiled.", "Carol came in. She smiled.", "Peter phoned David. He laughed."}) {
      CHECK(fixture.list_answers(text) == plain.list_answers(text));
      CHECK(fixture.get_last_link(text).source == Source::ranked);
    }
  }
}

TEST_CASE("a correction survives edits elsewhere, and other punctuation") {
  const CorrectionFixture fixture;
  const std::string passage = "At the end of a long day, Anna met Beth near the car. She smiled.";
  const std::string whole = make_filler(4) + passage;
  const Heads other = fixture.get_answer(whole) == Heads{"Anna"} ? Heads{"Beth"} : Heads{"Anna"};
  fixture.require_teach(whole, other);
  for (const std::string& text : {make_filler(9) + passage, make_filler(1) + passage, "A title\n\n" + passage,
                                  std::string("At the end of a long day Anna  met Beth (near the car); she smiled!")}) {
    CAPTURE(text);
    CHECK(fixture.get_answer(text) == other);
  }
}

TEST_CASE("a sentence that holds its own antecedent is corrected in any text") {
  const CorrectionFixture fixture;
  const Heads other = fixture.get_answer(aunt) == Heads{"aunt"} ? Heads{"girl"} : Heads{"aunt"};
  fixture.require_teach(make_filler(2) + aunt, other);
  CHECK(fixture.get_answer(std::string("The choir had a good year. ") + aunt) == other);
}

TEST_CASE("the next pronouns follow a correction") {
  const std::string text = "Anna met Beth. She smiled, and then she waved, and she left.";
  for (const char* name : {"Anna", "Beth"}) {
    const CorrectionFixture fixture;
    fixture.teach_at(text, text.find("She"), {text.find(name)});
    CHECK(fixture.get_answer(text) == Heads{name});
  }
}

TEST_CASE("a pronoun that is taught as the antecedent resolves to its own antecedent") {
  for (const int distance : {0, 40}) {
    const CorrectionFixture fixture;
    std::string text = "A heron met an otter. They swam. It was late. ";
    for (int number = 0; number < distance; ++number) text += "A cook lost his cap. ";
    text += "Two boys watched them.";
    fixture.teach_at(text, text.find("They"), {text.find("heron"), text.find("otter")});
    fixture.teach_at(text, text.find("It"), {});
    fixture.teach_at(text, text.find("them"), {text.find("They")});
    CHECK(fixture.get_answer(text) == Heads{"heron", "otter"});
    CHECK(fixture.teach_last_pronoun(text, {"It"}) == Status::not_a_candidate);
  }
}

TEST_CASE("with the similar reach, a lesson follows its sentence into other documents, layouts and cases") {
  const CorrectionFixture fixture(LessonReach::similar);
  for (const Heads& heads : {Heads{"Anna"}, Heads{"Beth"}}) {
    fixture.require_teach(friends, heads);
    CHECK(fixture.get_answer(make_filler(3) + "Anna met Beth at a fair in the rain.\r\n\r\nShe   smiled.") == heads);
  }
  CHECK(fixture.get_answer("ANNA MET BETH. SHE SMILED.") == Heads{"BETH"});
}

TEST_CASE("one sentence can be taught differently at two positions") {
  const CorrectionFixture fixture;
  fixture.require_teach(friends, {"Beth"});
  fixture.require_teach(make_filler(1) + friends, {"Anna"});
  CHECK(fixture.get_answer(friends) == Heads{"Beth"});
  CHECK(fixture.get_answer(make_filler(1) + friends) == Heads{"Anna"});
}

TEST_CASE("with the similar reach, similar sentences follow a lesson, whichever way it goes") {
  struct SimilarTexts {
    const char* taught;
    const char* relative;
    std::vector<std::pair<Heads, Heads>> answers;
  };
  const std::vector<SimilarTexts> families = {
      {aunt, "I phoned the father of the boy who danced all night.", {{{"aunt"}, {"father"}}, {{"girl"}, {"boy"}}}},
      {aunt, "Later we spoke to the cousin of a nurse who sang.", {{{"aunt"}, {"cousin"}}, {{"girl"}, {"nurse"}}}},
      {friends, "Peter phoned David. He laughed.", {{{"Anna"}, {"Peter"}}, {{"Beth"}, {"David"}}}},
      {"I saw the lid of the box which was broken.",
       "We found the door of the car which was red.",
       {{{"lid"}, {"door"}}, {{"box"}, {"car"}}}},
      {"We met a cook and a maid who sang.",
       "I paid the driver and the guard who waited.",
       {{{"cook", "maid"}, {"driver", "guard"}}, {{"maid"}, {"guard"}}}},
      {"The farmers blamed the bankers because they were tired.",
       "The teachers helped the students because they were kind.",
       {{{"farmers"}, {"teachers"}}, {{"bankers"}, {"students"}}}},
      {"I dropped the vase. It was late.", "I washed the cup. It was late again.", {{{}, {}}, {{"vase"}, {"cup"}}}},
  };
  for (const SimilarTexts& similar : families) {
    CAPTURE(std::string(similar.relative));
    const CorrectionFixture fixture(LessonReach::similar);
    for (const auto& [taught, expected] : similar.answers) {
      fixture.require_teach(similar.taught, taught);
      CHECK(fixture.get_answer(similar.relative) == expected);
    }
  }
}

TEST_CASE("similar sentences are found among many lessons") {
  const CorrectionFixture fixture(LessonReach::similar);
  const Heads nouns = {"cook", "maid", "guard", "pilot", "crates", "farmers", "road"};
  const Heads endings = {". He left.",    " which broke.", ", and it fell.",
                         " as they ran.", ". We saw her.", " that night."};
  for (std::size_t number = 0; number < 190; ++number) {
    if (number == 90) fixture.require_teach(aunt, {"aunt"});
    const std::string text = "A " + nouns[number % 7] + " hit the " + nouns[number / 7 % 7] + endings[number % 6];
    REQUIRE(fixture.teach_last_pronoun(text, {nouns[number % 7]}) == Status::ok);
  }
  CHECK(fixture.get_answer("We thanked the father of the boy who danced.") == Heads{"father"});
}

TEST_CASE("a memory from before an attribute was added still opens and answers") {
  const CorrectionFixture fixture(LessonReach::similar);
  fixture.require_teach(aunt, {"aunt"});
  const Bytes bytes = save_memory(*fixture.memory);
  std::vector<Bytes> parts;
  const unsigned char* cursor = bytes.data() + 40;
  for (std::size_t part = 0; part < 7; cursor += parts.back().size(), ++part) {
    parts.emplace_back(cursor, cursor + detail::load_u32(&bytes[12 + 4 * part]));
  }
  constexpr std::size_t attributes = corrections::ContextAttribute::after1;
  parts[1].resize(corrections::lesson_legend.text().find("after1"));
  std::fill(parts[2].begin() + 48 + attributes, parts[2].end(), 0xFF);
  parts[2][22] = attributes;
  Bytes capacity(4096);
  cobweb::Tree tree;
  REQUIRE(tree.init(capacity.data(), capacity.size(), {cobweb::Schema(corrections::context_schema).data(), attributes},
                    1) == Status::ok);
  REQUIRE(tree.insert(fixture.memory->get_record(0).get_context_case().row(attributes)) == Status::ok);
  parts[6].resize(tree.saved_size());
  REQUIRE(tree.save(parts[6].data(), parts[6].size()) == Status::ok);
  Bytes older(bytes.begin(), bytes.begin() + 40);
  for (std::size_t part = 0; part < 7; ++part) {
    detail::store_u32(&older[12 + 4 * part], static_cast<std::uint32_t>(parts[part].size()));
    older.insert(older.end(), parts[part].begin(), parts[part].end());
  }
  older.resize(older.size() + 4);
  update_checksum(older);

  const std::string relative = "We thanked the father of the boy who danced.";
  MemoryView view;
  REQUIRE(view.open(older.data(), older.size()) == Status::ok);
  REQUIRE(fixture.memory->load(older.data(), older.size()) == Status::ok);
  CHECK(fixture.get_answer(relative) == Heads{"father"});
  fixture.resolver->set_memory(&view);
  CHECK(fixture.get_answer(aunt) == Heads{"aunt"});
  CHECK(fixture.get_answer(relative) == Heads{"father"});
}

TEST_CASE("dissimilar sentences are unchanged") {
  const CorrectionFixture fixture(LessonReach::similar);
  teach_samples(fixture);
  for (const char* text : {"Tom bought a car. He smiled.", "Lena dropped the vase. It shattered.",
                           "We kept the seats for the guests who paid.", "The cooks were tired. They went home."}) {
    CAPTURE(text);
    CHECK(fixture.get_last_link(text).source == Source::ranked);
  }
}

TEST_CASE("teaching the current link corrects it, and explain names the lesson") {
  const CorrectionFixture fixture(LessonReach::similar);
  const std::string text = friends;
  REQUIRE(fixture.resolver->resolve(text).status() == Status::ok);
  const Link* link = fixture.resolver->next();
  Extent recent;
  REQUIRE(fixture.resolver->recent_phrase(0, recent) == Status::ok);
  REQUIRE(fixture.resolver->teach(*fixture.memory, {&recent.start, 1}) == Status::ok);
  CHECK(link->antecedents[0].text(text) == "Beth");

  REQUIRE(fixture.resolver->resolve("Peter phoned David. He laughed.").status() == Status::ok);
  REQUIRE(fixture.resolver->next() != nullptr);
  Explanation explanation;
  REQUIRE(fixture.resolver->explain(explanation) == Status::ok);
  CHECK(explanation.lesson == 0);
  CHECK(explanation.match == Match::close);
  CHECK(explanation.filter == cases::Filter::all_present);
  CHECK(explanation.retrieved.antecedent.phrases == cases::cd_form);
}

TEST_CASE("a rejected lesson changes nothing") {
  const CorrectionFixture fixture;
  teach_samples(fixture);
  const Bytes before = save_memory(*fixture.memory);
  const std::string text = "Anna met Beth. She thanked Carl.";
  for (const std::uint64_t offset : {4U, 13U, 15U, 27U, 900U}) {
    CHECK(fixture.resolver->teach(*fixture.memory, text, 15, {&offset, 1}) == Status::not_a_candidate);
  }
  CHECK(fixture.resolver->teach(*fixture.memory, text, 0, {}) == Status::no_pronoun);
  CHECK(fixture.resolver->teach(*fixture.memory, text, 900, {}) == Status::no_pronoun);
  CHECK(save_memory(*fixture.memory) == before);
}

TEST_CASE("a full memory reports it, still accepts a replacement, and grows") {
  const CorrectionFixture fixture;
  Bytes first(CaseMemory::bytes_needed(1));
  Bytes second(CaseMemory::bytes_needed(2));
  CHECK(fixture.memory->init(first.data(), first.size(), 2) == Status::short_buffer);
  REQUIRE(fixture.memory->init(first.data(), first.size(), 1) == Status::ok);
  fixture.require_teach(friends, {"Anna"});
  CHECK(fixture.teach_last_pronoun(aunt, {"aunt"}) == Status::full);
  fixture.require_teach(friends, {"Beth"});
  REQUIRE(fixture.memory->init(second.data(), second.size(), *fixture.memory, 2) == Status::ok);
  fixture.require_teach(aunt, {"aunt"});
  CHECK(fixture.get_answer(friends) == Heads{"Beth"});
}

TEST_CASE("replacing lessons many times gives the lessons that were taught last") {
  std::mt19937 random(11);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is repeatable.
  constexpr std::size_t places = 6;
  const Heads choices[] = {{}, {"aunt"}, {"girl"}, {"aunt", "girl"}};
  const CorrectionFixture fixture;
  Bytes buffer(CaseMemory::bytes_needed(places));
  REQUIRE(fixture.memory->init(buffer.data(), buffer.size(), places) == Status::ok);
  std::pair<Heads, std::string> latest[places];
  for (std::size_t step = 0; step < 300; ++step) {
    const std::size_t position = step < places ? step : random() % places;
    latest[position] = {choices[random() % 4],
                        std::string(random() % (Lesson::max_note_bytes + 1), static_cast<char>('a' + step % 26))};
    REQUIRE(fixture.teach_last_pronoun(make_filler(static_cast<int>(position)) + aunt, latest[position].first,
                                       latest[position].second) == Status::ok);
    REQUIRE(try_open(save_memory(*fixture.memory)) == Status::ok);
  }
  for (std::size_t position = 0; position < places; ++position) {
    Lesson lesson;
    REQUIRE(fixture.memory->lesson(position, lesson) == Status::ok);
    CHECK(std::string(lesson.note) == latest[position].second);
    CHECK(fixture.get_answer(make_filler(static_cast<int>(position)) + aunt) == latest[position].first);
  }
  CHECK(fixture.memory->paper_tree().cases() == places);
}

TEST_CASE("removing lessons leaves the rest in order") {
  const Heads nouns = {"cook", "maid", "guard", "pilot", "nurse", "farmer", "judge", "clerk"};
  std::mt19937 random(7);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the test is repeatable.
  const CorrectionFixture all;
  const CorrectionFixture kept;
  for (int number = 0; number < 120; ++number) {
    const std::string& head = nouns[random() % 4];
    const std::string text = make_filler(number) + "The " + head + " paid the " + nouns[4 + random() % 4] +
                             (random() % 2 == 0 ? " who left." : ". He left.");
    const Heads heads = random() % 4 == 0 ? Heads{} : Heads{head};
    REQUIRE(all.teach_last_pronoun(text, heads, head) == Status::ok);
    if (number % 3 != 0) REQUIRE(kept.teach_last_pronoun(text, heads, head) == Status::ok);
  }
  for (std::size_t index = 120; index > 0; index -= 3) REQUIRE(all.memory->remove(index - 3) == Status::ok);
  CHECK(all.memory->size() == 80);
  CHECK(all.memory->remove(80) == Status::not_found);
  CHECK(try_open(save_memory(*all.memory)) == Status::ok);
  for (std::size_t index = 0; index < 80; ++index) {
    CHECK(all.memory->get_record(index).get_document_prefix_hash() ==
          kept.memory->get_record(index).get_document_prefix_hash());
  }
  CHECK(all.memory->paper_tree().cases() == kept.memory->paper_tree().cases());
  CHECK(save_memory(*all.memory).size() == save_memory(*kept.memory).size());
}

TEST_CASE("saved bytes work in place, and come back the same through a load") {
  const CorrectionFixture fixture;
  teach_samples(fixture);
  const Bytes bytes = save_memory(*fixture.memory);
  MemoryView view;
  REQUIRE(view.open(bytes.data(), bytes.size()) == Status::ok);
  const CorrectionFixture other;
  other.resolver->set_memory(&view);
  CHECK(other.get_answer(aunt) == Heads{"aunt"});
  REQUIRE(other.memory->load(bytes.data(), bytes.size()) == Status::ok);
  CHECK(save_memory(*other.memory) == bytes);
  CHECK(save_memory(view) == bytes);
  Lesson lesson;
  REQUIRE(view.lesson(0, lesson) == Status::ok);
  CHECK(lesson.form == Form::who);
  CHECK(std::string(lesson.note) == "the aunt");
}

TEST_CASE("a long note is truncated between characters") {
  const CorrectionFixture fixture;
  REQUIRE(fixture.teach_last_pronoun(friends, {}, std::string(Lesson::max_note_bytes - 1, 'x') + "\xC3\xA9") ==
          Status::ok);
  Lesson lesson;
  REQUIRE(fixture.memory->lesson(0, lesson) == Status::ok);
  CHECK(lesson.note.size() == Lesson::max_note_bytes - 1);
}

TEST_CASE("truncated, altered and foreign bytes are rejected, and so are other meanings") {
  const CorrectionFixture fixture;
  teach_samples(fixture);
  const Bytes bytes = save_memory(*fixture.memory);
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    REQUIRE(try_open({bytes.data(), bytes.data() + at}) == Status::truncated);
    Bytes altered = bytes;
    altered[at] ^= 1U;
    REQUIRE(try_open(altered) != Status::ok);
  }
  CHECK(try_open({'P', 'K'}) == Status::foreign_format);
  for (const char* word : {"weapon", "other-gender"}) {
    Bytes renamed = bytes;
    renamed[std::string(bytes.begin(), bytes.end()).find(word)] = 'x';
    update_checksum(renamed);
    CHECK(try_open(renamed) == Status::unsupported_version);
  }
}

TEST_CASE("a memory that version 1 wrote keeps its meaning") {
  std::ifstream file("fuzz/seeds/saved_memory/version_1", std::ios::binary);
  const Bytes bytes(std::istreambuf_iterator<char>(file), {});
  const CorrectionFixture fixture(LessonReach::similar);
  REQUIRE(fixture.memory->load(bytes.data(), bytes.size()) == Status::ok);
  CHECK(fixture.get_answer(aunt) == Heads{"aunt"});
  CHECK(fixture.get_last_link(friends).confidence == 1);
  CHECK(fixture.get_answer(make_filler(1) + friends) == Heads{"Beth"});
  CHECK(fixture.get_answer("Peter phoned David. He laughed.") == Heads{"David"});
}
