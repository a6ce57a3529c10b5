#include <doctest/doctest.h>

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "whom/rewrite/rewriter.hpp"

namespace {

using whom::Markup;
using whom::Status;

/// Rewrites the last `pronoun` as if it referred to these phrases, so that the wording is tested apart from the ranker.
/// Each phrase is named by its last word.
std::string rewrite_last_pronoun(std::string_view text, std::string_view pronoun,
                                 std::initializer_list<std::string_view> heads, Markup markup) {
  whom::Resolver resolver;
  REQUIRE(resolver.set_markup(markup) == Status::ok);
  whom::FixedCaseMemory<1> memory;
  std::vector<std::uint64_t> offsets;
  for (const std::string_view head : heads) offsets.push_back(text.find(head));
  REQUIRE(resolver.teach(memory, text, text.rfind(pronoun), {offsets.data(), offsets.size()}) == Status::ok);
  resolver.set_memory(&memory);
  whom::Replacer replacer({0});
  std::string result(text);
  for (const whom::Link& link : resolver.resolve(text)) {
    whom::Replacement edit;
    const bool replaced = replacer.replace(resolver, link, {text}, edit);
    if (replaced && edit.start == text.rfind(pronoun)) {
      result.replace(static_cast<std::size_t>(edit.start), static_cast<std::size_t>(edit.end - edit.start), edit.text);
    }
  }
  return result;
}

/// What follows `opening` once the pronoun that starts `rest` is replaced.
std::string rewrite_after(const std::string& opening, const std::string& rest,
                          std::initializer_list<std::string_view> heads, Markup markup = Markup::none) {
  return rewrite_last_pronoun(opening + rest, rest, heads, markup).substr(opening.size());
}

bool is_text_unchanged(const std::string& opening, const std::string& rest,
                       std::initializer_list<std::string_view> heads, Markup markup = Markup::none) {
  return rewrite_after(opening, rest, heads, markup) == rest;
}

std::string rewrite_text(std::string_view text, whom::RewriteOptions options = {}) {
  whom::Resolver resolver;
  std::string result;
  const auto append_output = [&result](std::string_view part) { result += part; };
  REQUIRE(whom::rewrite(resolver, text, append_output, options) == Status::ok);
  return result;
}

constexpr std::string_view story = "Helen lost her keys. The farmers sold their land.";
constexpr std::string_view plain_story = "Helen lost Helen's keys. The farmers sold the farmers' land.";

}  // namespace

TEST_CASE("clear links are replaced by default") {
  CHECK(rewrite_text(story) == plain_story);
  CHECK(rewrite_text("").empty());
}

TEST_CASE("a first name of the other gender is too uncertain to be rewritten") {
  CHECK(rewrite_text("Tom came. She smiled.") == "Tom came. She smiled.");
  CHECK(rewrite_text("Tom came. He smiled.") == "Tom came. Tom smiled.");
}

TEST_CASE("possessives and objects") {
  CHECK(rewrite_after("Helen came in and we thanked ", "her.", {"Helen"}) == "Helen.");
  CHECK(rewrite_after("Helen said that the coat was ", "hers.", {"Helen"}) == "Helen's.");
  CHECK(rewrite_after("The children lost ", "their ball.", {"children"}) == "the children's ball.");
  CHECK(rewrite_after("James lost ", "his ball.", {"James"}) == "James's ball.");
  CHECK(rewrite_after("Helen didn\xE2\x80\x99t find ", "her keys.", {"Helen"}) == "Helen\xE2\x80\x99s keys.");
  CHECK(rewrite_after("It didn\xE2\x80\x99t say `'a'`, so Helen lost ", "her keys.", {"Helen"}) ==
        "Helen\xE2\x80\x99s keys.");
  CHECK(rewrite_after("Helen gave ", "her money away.", {"Helen"}) == "Helen's money away.");
  CHECK(is_text_unchanged("Helen was poor, so Tom gave ", "her money.", {"Helen"}));
  CHECK(is_text_unchanged("Helen waited for a chance of speaking to ", "her alone; then we left.", {"Helen"}));
  CHECK(rewrite_after("Helen brushed ", "her long, dark hair.", {"Helen"}) == "Helen's long, dark hair.");
  CHECK(is_text_unchanged("Mr. Hale has a sister, and ", "she is proud.", {"Hale"}));
  CHECK(rewrite_after("Mr. Hale has a sister, and ", "he is proud.", {"Hale"}) == "Mr. Hale is proud.");
  CHECK(rewrite_after("Musk moved to Austin, where ", "he lives.", {"Musk"}) == "Musk lives.");
  CHECK(is_text_unchanged("Helen was tired, so Tom helped ", "her walk home.", {"Helen"}));
  CHECK(is_text_unchanged("The film ended, and ", "its a pity.", {"film"}));
}

TEST_CASE("an idiom keeps its possessive, but the same word elsewhere does not") {
  CHECK(is_text_unchanged("Helen stood ", "her ground.", {"Helen"}));
  CHECK(is_text_unchanged("Helen made up ", "her mind.", {"Helen"}));
  CHECK(is_text_unchanged("The farmers were on ", "their way to town.", {"farmers"}));
  CHECK(is_text_unchanged("The farmers left of ", "their own accord.", {"farmers"}));
  CHECK(rewrite_after("The farmers spoke of ", "their own village.", {"farmers"}) == "the farmers' own village.");
  CHECK(rewrite_after("Helen wanted to show ", "her work.", {"Helen"}) == "Helen's work.");
}

TEST_CASE("a date or a title is no person, and a pronoun far from its thing stays") {
  CHECK(is_text_unchanged("The mill opened in March 1891. ", "He left.", {"March"}));
  CHECK(is_text_unchanged("Mr. and Mrs. Oakes came in. ", "He sat down.", {"Mr."}));
  const auto rewrite_after_lines = [](unsigned count) {
    std::string text = "The farmers came. ";
    while (count-- > 0) text += "They sang. ";
    return rewrite_text(text, {0});
  };
  CHECK(rewrite_after_lines(50).find("They") == std::string::npos);
  CHECK(rewrite_after_lines(120).find("They") != std::string::npos);
}

TEST_CASE("contractions are spelled out where the verb is certain") {
  CHECK(rewrite_after("The farmers left. ", "They've sold up.", {"farmers"}) == "The farmers have sold up.");
  CHECK(rewrite_after("The farmers left. ", "They\xE2\x80\x99re away.", {"farmers"}) == "The farmers are away.");
  CHECK(rewrite_after("Tom left. ", "He's angry.", {"Tom"}) == "Tom is angry.");
  CHECK(rewrite_after("Tom left. ", "He's never been here.", {"Tom"}) == "Tom has never been here.");
  CHECK(rewrite_after("Tom left. ", "He's taken the car.", {"Tom"}) == "Tom's taken the car.");
  CHECK(rewrite_after("Tom left. ", "He'll write.", {"Tom"}) == "Tom will write.");
  CHECK(rewrite_after("Tom left. ", "He'd eaten.", {"Tom"}) == "Tom had eaten.");
  CHECK(rewrite_after("Tom left. ", "He'd like a lift.", {"Tom"}) == "Tom would like a lift.");
}

TEST_CASE("capitals follow the pronoun's position") {
  CHECK(rewrite_after("We met the doctor. ", "She smiled.", {"doctor"}) == "The doctor smiled.");
  CHECK(rewrite_after("The doctor said that ", "she was busy.", {"doctor"}) == "the doctor was busy.");
  CHECK(rewrite_after("Helen said that ", "she was busy.", {"Helen"}) == "Helen was busy.");
  CHECK(rewrite_after("US troops said that ", "they were ready.", {"troops"}) == "US troops were ready.");
  CHECK(rewrite_after("Peruvian farmers said that ", "they were poor.", {"farmers"}) == "Peruvian farmers were poor.");
  CHECK(rewrite_after("These farmers said that ", "they were poor.", {"farmers"}) == "these farmers were poor.");
  CHECK(rewrite_after("A SOLDIER LOST ", "HIS RIFLE.", {"SOLDIER"}) == "THE SOLDIER'S RIFLE.");
}

TEST_CASE("a second mention is definite") {
  CHECK(rewrite_after("A man came in. ", "He sat down.", {"man"}) == "The man sat down.");
  CHECK(rewrite_after("An old woman said that ", "she was cold.", {"woman"}) == "the old woman was cold.");
  CHECK(rewrite_after("Two sailors came in. ", "They sat down.", {"sailors"}) == "The two sailors sat down.");
  CHECK(rewrite_after("We met Tom and young pilot there. ", "He sat down.", {"pilot"}) == "The young pilot sat down.");
  CHECK(rewrite_after("Many sailors came in. ", "They sat down.", {"sailors"}) == "The sailors sat down.");
  CHECK(rewrite_after("All the sailors came in. ", "They sat down.", {"sailors"}) == "The sailors sat down.");
  CHECK(rewrite_after("Such a storm came that ", "it sank us.", {"storm"}) == "the storm sank us.");
  CHECK(is_text_unchanged("Many more sailors came in. ", "They sat down.", {"sailors"}));
  CHECK(is_text_unchanged("All sailors love ", "their ships.", {"sailors"}));
  CHECK(rewrite_after("Some sailors came in. ", "They sat down.", {"sailors"}) == "The sailors sat down.");
  CHECK(rewrite_after("We pitied poor Jane, for ", "she was ill.", {"Jane"}) == "Jane was ill.");
  CHECK(rewrite_after("We pitied the poor Colonel, for ", "he was ill.", {"Colonel"}) == "the poor Colonel was ill.");
  CHECK(rewrite_after("Helen lost her keys. ", "They were old.", {"keys"}) == "Helen's keys were old.");
}

TEST_CASE("a name is preferred to the description beside it") {
  CHECK(rewrite_after("Chilean President Rosa Vidal said that ", "she would go.", {"Vidal"}) == "Rosa Vidal would go.");
  CHECK(rewrite_after("Chilean President Vidal said that ", "she would go.", {"Vidal"}) ==
        "Chilean President Vidal would go.");
  CHECK(rewrite_after("The poet Milton said that ", "he was blind.", {"Milton"}) == "Milton was blind.");
  CHECK(rewrite_after("We heard old Sir Henry Vane say that ", "he was ill.", {"Vane"}) == "Sir Henry Vane was ill.");
  CHECK(rewrite_after("Mr. Henry Vane said that ", "he was ill.", {"Vane"}) == "Mr. Henry Vane was ill.");
  CHECK(rewrite_after("French farmers said that ", "they were poor.", {"farmers"}) == "French farmers were poor.");
  CHECK(rewrite_after("Young farmers said that ", "they were poor.", {"farmers"}) == "young farmers were poor.");
}

TEST_CASE("a phrase is copied without its links and emphasis, but with its code") {
  const auto rewrite_markdown = [](const std::string& phrase, std::string_view head) {
    return rewrite_after("We saw " + phrase + " and took ", "it.", {head}, Markup::markdown);
  };
  CHECK(rewrite_markdown("the [red](a_(b).md \"x)\") box", "box") == "the red box.");
  CHECK(rewrite_markdown("the **big *red*** box", "box") == "the big red box.");
  CHECK(rewrite_markdown("the [`a*b`][] box", "box") == "the `a*b` box.");
  CHECK(rewrite_markdown("the\n  red box", "box") == "the red box.");
  CHECK(rewrite_markdown("`a <b>`", "`a") == "`a <b>`.");
  CHECK(rewrite_markdown("the `a|b` box", "box") == "it.");
  CHECK(rewrite_markdown("the `a\nb` box", "box") == "it.");
  CHECK(rewrite_markdown("the _private box", "box") == "it.");
  CHECK(rewrite_after("We met *our guest\xE2\x80\x94**Mary*** Smith, who lost ", "her keys.", {"Smith"},
                      Markup::markdown) == "Mary Smith's keys.");

  CHECK(whom::detail::rewrite::PhraseCopy("# 7 box", Markup::markdown).get_text().empty());  // It could open a heading.

  const auto rewrite_html = [](const std::string& phrase, std::string_view head) {
    return rewrite_after("<p>We saw " + phrase + " and took ", "it.", {head}, Markup::html);
  };
  CHECK(rewrite_html("<i>a</i> <a href='x>y'>red</a> box", "box") == "the red box.");
  CHECK(rewrite_html("the <code id=c><b>a&lt;b</b></code> box", "box") == "the <code>a&lt;b</code> box.");
  CHECK(rewrite_html("the caf&eacute; box", "box") == "the caf&eacute; box.");
  CHECK(rewrite_html("the <!-- --> box", "box") == "it.");
  CHECK(rewrite_after("Tom left. ", "He&rsquo;ll write.", {"Tom"}, Markup::html) == "Tom will write.");

  CHECK(rewrite_after("We saw the _red_ box and took ", "it.", {"box"}) == "the _red_ box.");
  CHECK(is_text_unchanged("We saw the wood-\nen box and took ", "it.", {"box"}));
}

TEST_CASE("a pronoun stays where the document may depend on its spelling") {
  CHECK(is_text_unchanged("Helen wrote [", "her notes] down.", {"Helen"}, Markup::markdown));
  CHECK(is_text_unchanged("Helen wrote [", "her notes][] down.", {"Helen"}, Markup::markdown));
  CHECK(rewrite_after("Helen wrote [", "her notes][1] down.", {"Helen"}, Markup::markdown) ==
        "Helen's notes][1] down.");
  CHECK(is_text_unchanged("## Helen and ", "her keys", {"Helen"}, Markup::markdown));
  CHECK(is_text_unchanged("Helen and ", "her keys\n---", {"Helen"}, Markup::markdown));
  CHECK(is_text_unchanged("| Tom | ", "he |", {"Tom"}, Markup::markdown));
  CHECK(is_text_unchanged("<div>Helen lost ", "her keys.</div>", {"Helen"}, Markup::markdown));
}

TEST_CASE("conjuncts and split antecedents are joined") {
  CHECK(rewrite_after("Helen and Tom sold ", "their farm.", {"Helen", "Tom"}) == "Helen and Tom's farm.");
  CHECK(rewrite_after("Helen met a doctor. ", "They talked.", {"Helen", "doctor"}) == "Helen and the doctor talked.");
  CHECK(rewrite_after("Helen, Tom and Maria came. ", "They ate.", {"Helen", "Tom", "Maria"}) ==
        "Helen, Tom and Maria ate.");
  CHECK(is_text_unchanged("Helen or Tom will come, and ", "they will help.", {"Helen", "Tom"}));
}

TEST_CASE("a pronoun stays where a phrase would break agreement") {
  CHECK(is_text_unchanged("The committee met. ", "They are busy.", {"committee"}));
  CHECK(is_text_unchanged("The committee met. ", "They've voted.", {"committee"}));
  CHECK(is_text_unchanged("The committee met. ", "They were busy.", {"committee"}));
  CHECK(is_text_unchanged("The committee met. ", "They voted and are tired.", {"committee"}));
  CHECK(is_text_unchanged("The committee met. Are ", "they busy?", {"committee"}));
  CHECK(is_text_unchanged("The committee met. We saw both of ", "them.", {"committee"}));
  CHECK(rewrite_after("The committee met. ", "They voted.", {"committee"}) == "The committee voted.");
}

TEST_CASE("a pronoun stays where a phrase would change the sense") {
  CHECK(is_text_unchanged("Every boy lost ", "his hat.", {"boy"}));
  CHECK(is_text_unchanged("Most people like ", "their work.", {"people"}));
  CHECK(is_text_unchanged("Tom is late, isn't ", "he?", {"Tom"}));
  CHECK(is_text_unchanged("The driver must stop, and ", "he or she must wait.", {"driver"}));
  CHECK(is_text_unchanged("\"My father is ill,\" said Helen. ", "He had a cough.", {"father"}));
  CHECK(is_text_unchanged("The tool is old, so set --", "it=1 now.", {"tool"}));
  CHECK(is_text_unchanged("Helen made the cake on ", "her own.", {"Helen"}));
  CHECK(is_text_unchanged("Helen wants a room of ", "her own.", {"Helen"}));
  CHECK(is_text_unchanged("Returns `true` if ", "it is open.", {"`true"}));
  CHECK(is_text_unchanged("We met their brother, and ", "he waved.", {"brother"}));
  CHECK(is_text_unchanged("We saw _his_ mother, and ", "she waved.", {"mother"}));
  CHECK(is_text_unchanged("Come here, man, said Tom, and ", "he came.", {"man"}));
  CHECK(is_text_unchanged("Tom did ", "his best.", {"Tom"}));
  CHECK(is_text_unchanged("Tom made ", "his way home.", {"Tom"}));
  CHECK(rewrite_after("Helen baked ", "her own cake.", {"Helen"}) == "Helen's own cake.");
  CHECK(is_text_unchanged("The old bicycle, ", "it is in the shed.", {"bicycle"}));
  CHECK(is_text_unchanged("Helen hurt ", "herself.", {"Helen"}));
  CHECK(is_text_unchanged("We thanked the nurse ", "who came.", {"nurse"}));
}

TEST_CASE("every other byte is unchanged, and a wrapped phrase adds no line") {
  CHECK(rewrite_after("The old\r\n  farmers sold ", "their land.\r\n", {"farmers"}) == "the old farmers' land.\r\n");
  const std::string noise("\xFF\x92 \0\t\r\n\r\n", 9);
  CHECK(rewrite_text(noise + std::string(story) + noise, {0}) == noise + std::string(plain_story) + noise);
}

TEST_CASE("a link is as weak as the weakest before it to the same phrase") {
  whom::detail::rewrite::PronounChains chains;
  const auto add_link = [&chains](std::uint64_t phrase, float confidence, whom::Source source = whom::Source::ranked) {
    whom::Link link;
    link.antecedents.add({phrase, 3, 0, 3, 0});
    link.confidence = confidence;
    link.source = source;
    return chains.add_link(link, 0, true);
  };
  CHECK(add_link(0, 0.5F) == 0.5F);
  CHECK(add_link(10, 0.75F) == 0.75F);
  CHECK(add_link(0, 1) == 0.5F);
  CHECK(add_link(0, 1, whom::Source::taught) == 1);
}

TEST_CASE("a short buffer reports the required size") {
  whom::Resolver resolver;
  std::size_t size = 0;
  CHECK(whom::rewrite_to_buffer(resolver, story, {}, size, {0}) == Status::short_buffer);
  std::string buffer(size, '?');
  CHECK(whom::rewrite_to_buffer(resolver, story, {buffer.data(), size - 1}, size, {0}) == Status::short_buffer);
  CHECK(buffer.back() == '?');
  CHECK(whom::rewrite_to_buffer(resolver, story, {buffer.data(), size}, size, {0}) == Status::ok);
  CHECK(buffer == plain_story);
  CHECK(whom::rewrite_to_buffer(resolver, story, {buffer.data(), size}, size, {2}) == Status::invalid_argument);
}

TEST_CASE("a stream gives the result of the whole, however it is split") {
  std::string text;
  while (text.size() < 2 * whom::Rewriter::history_bytes) text.append(story).append(text.size() % 7000, ' ');
  const std::string whole = rewrite_text(text, {0});
  CHECK(whole.size() > text.size());
  whom::Resolver resolver;
  std::vector<char> history(whom::Rewriter::history_bytes);
  whom::Rewriter rewriter(resolver, {history.data(), history.size()}, {0});
  std::string streamed;
  const auto append_output = [&streamed](std::string_view part) { streamed += part; };
  for (const std::size_t chunk : {std::size_t{7}, std::size_t{4096}, text.size()}) {
    streamed.clear();
    bool taken = true;
    for (std::size_t offset = 0; offset < text.size(); offset += chunk) {
      taken = rewriter.feed(std::string_view(text).substr(offset, chunk), append_output) == Status::ok && taken;
    }
    rewriter.finish(append_output);
    CHECK((taken && streamed == whole));
  }
  CHECK(whom::Rewriter(resolver, {history.data(), history.size() - 1}).feed(story, append_output) ==
        Status::short_buffer);
}
