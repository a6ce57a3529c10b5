#include <doctest/doctest.h>

#include <cstddef>
#include <random>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "whom/text/scanner.hpp"

namespace {

using whom::Markup;
using whom::detail::text::Token;

constexpr std::size_t whole_text = 1U << 20U;

std::vector<Token> scan_tokens(std::string_view text, std::size_t chunk_size = whole_text,
                               Markup markup = Markup::none) {
  whom::detail::text::Scanner scanner;
  scanner.set_markup(markup);
  std::vector<Token> tokens;
  Token token;
  for (std::size_t offset = 0; offset < text.size(); offset += chunk_size) {
    scanner.feed_chunk(text.substr(offset, chunk_size));
    while (scanner.read_token(token)) tokens.push_back(token);
  }
  scanner.finish_input();
  while (scanner.read_token(token)) tokens.push_back(token);
  return tokens;
}

/// The tokens with spaces between them, and " | " between sentences.
std::string format_tokens(std::string_view text, Markup markup = Markup::none) {
  std::string result;
  for (const Token& token : scan_tokens(text, whole_text, markup)) {
    if (!result.empty()) result += token.has_mark(Token::starts_sentence) ? " | " : " ";
    result += token.extent.text(text);
  }
  return result;
}

std::string format_markdown_tokens(std::string_view text) { return format_tokens(text, Markup::markdown); }
std::string format_html_tokens(std::string_view text) { return format_tokens(text, Markup::html); }

/// All that later stages see of a text, but for offsets.
auto list_token_fields(std::string_view text, std::size_t chunk_size = whole_text, Markup markup = Markup::none) {
  std::vector<std::tuple<std::uint32_t, std::uint32_t, whom::detail::text::Shape, int>> result;
  for (const Token& token : scan_tokens(text, chunk_size, markup)) {
    result.emplace_back(token.hash, token.ending, token.shape,
                        token.marks & (Token::starts_sentence | Token::starts_paragraph));
  }
  return result;
}

}  // namespace

TEST_CASE("words are tokenised as in the treebank") {
  CHECK(format_tokens("She can't say he's wrong, and they'll agree") ==
        "She ca n't say he 's wrong , and they 'll agree");
  CHECK(format_tokens("O'Brien paid $1,200.50 at 9:30 for AT&T's well-known map") ==
        "O'Brien paid $ 1,200.50 at 9:30 for AT&T 's well - known map");
  CHECK(format_tokens("the farmers' land") == "the farmers ' land");
}

TEST_CASE("sentences end at full stops, but not at abbreviations or initials") {
  CHECK(format_tokens("Dr. J. Silva left the U.S. in May. It rained.") ==
        "Dr. J. Silva left the U.S. in May . | It rained .");
  CHECK(format_tokens("She moved to the U.S. He stayed.") == "She moved to the U.S. | He stayed .");
  CHECK(format_tokens("\"Why?\" asked Bo. \"No.\" She left.") == "\" Why ? \" asked Bo . | \" No . \" | She left .");
  CHECK(format_tokens("see No. 5 now.then he left") == "see No. 5 now.then he left");
  CHECK(format_tokens("We met Dr. He there") == "We met Dr. He there");
  CHECK(format_tokens("It ended.She left") == "It ended . | She left");
}

TEST_CASE("headings and list items are sentences, and wrapped lines are not") {
  CHECK(format_tokens("# Plans\nWe need:\n- two ropes\n- a lamp\n\nGo") ==
        "Plans | We need : | two ropes | a lamp | Go");
  CHECK(format_tokens("the ropes were short\n- too short -\nfor us") == "the ropes were short - too short - for us");
}

TEST_CASE("markup, addresses and noise yield no stray words") {
  CHECK(format_tokens("**Ana** read [the file](http://a.org/it).[12] \x1B[1mIt\x1B[0m \xF0\x9F\x99\x82 ran") ==
        "Ana read the file . | It ran");
  CHECK(format_tokens("Mail he@it.org or see https://a.org/she?it=1. Bye") ==
        "Mail he@it.org or see https://a.org/she?it=1 . | Bye");
  CHECK(format_tokens(std::string_view("a\0b", 3)) == "a b");
  CHECK(scan_tokens(std::string(1000, 'a') + "she").size() == 1);
  CHECK(scan_tokens("").empty());
}

TEST_CASE("a word stays whole across underscores and a broken line") {
  CHECK(format_tokens("Tom_Adler set her_name and _her_ key") == "Tom_Adler set her_name and her key");
  CHECK(list_token_fields("the mot-\nher") == list_token_fields("the mother"));
  CHECK(list_token_fields("the mot- \r\n  her") == list_token_fields("the mother"));
  CHECK(format_tokens("an Anglo-\nSaxon") == "an Anglo - Saxon");
  CHECK(scan_tokens("<b>T</b>he end", whole_text, Markup::html).at(1).has_mark(Token::continues_word));
  CHECK(scan_tokens("**He**len", whole_text, Markup::markdown).at(1).has_mark(Token::continues_word));
}

TEST_CASE("a zero-width character does not split a word") {
  for (const std::string invisible :
       {"\u200B", "\u200D", "\u2060", "\uFEFF", "&zwnj;", "&#x200b;", "&ZeroWidthSpace;"}) {
    const std::string text = std::string("the ot").append(invisible).append("her").append(invisible).append(" boat");
    CHECK(list_token_fields(text) == list_token_fields("the other boat"));
  }
}

TEST_CASE("a speaker label on a new line starts a sentence") {
  CHECK(format_tokens("Omar: ask Ravi\nTess Cole: he left") == "Omar : ask Ravi | Tess Cole : he left");
  CHECK(format_markdown_tokens("**Omar:** ask Ravi\n**Tess:** he left") == "Omar : ask Ravi | Tess : he left");
  CHECK(format_tokens("we said this to Peter\nVance: go") == "we said this to Peter Vance : go");
}

TEST_CASE("plain text keeps code, tags and timings apart from its prose") {
  CHECK(format_tokens("Run `she = it` or ``a`b`` now") == "Run `she = it` or ``a`b`` now");
  CHECK(format_tokens("He said `go' and `stay'") == "He said go ' and stay '");
  CHECK(format_tokens("He said ``go'' and ``stay''") == "He said `` go '' and `` stay ''");
  CHECK(format_tokens("Run\n```sh\nshe\n\nit\n```\nnow") == "Run | now");
  CHECK(format_tokens("Run\n~~~\nshe\n~~~\nnow") == "Run | now");
  CHECK(format_tokens("One\n\n~~~\n\nshe left") == "One | ~~~ | she left");
  CHECK(format_tokens("<font color=\"her\">Go</font> <!-- it --> <Tom> <script>she</script>") == "Go < Tom >");
  CHECK(format_tokens("0:01 --> 0:02 " + std::string(200, 'x') + " she\nGo") == "Go");
  CHECK(format_tokens("if x <y and it> 0") == "if x < y and it > 0");
  CHECK(format_tokens("1\r\n00:00:01,000 --> 00:00:02,000\r\nGo\r\n\r\n00:03.000 --> 00:04.000 line:0\r\nnow") ==
        "Go | now");
}

TEST_CASE("a short heading is not joined to the next line") {
  CHECK(format_tokens("Rosa Vidal\nCareer\nShe sang.") == "Rosa Vidal | Career | She sang .");
  CHECK(format_tokens("Early life\nRosa was born in a small town by the sea in the south") ==
        "Early life | Rosa was born in a small town by the sea in the south");
  CHECK(format_tokens("We had a talk with\nRosa about the town") == "We had a talk with Rosa about the town");
}

TEST_CASE("character references read as their characters") {
  CHECK(list_token_fields("Ren&eacute;e&nbsp;O&#39;Neil can&rsquo;t &ldquo;go&#x201D; to AT&amp;T&hellip;", whole_text,
                          Markup::html) == list_token_fields("Renee O'Neil can't \"go\" to AT&T..."));
  CHECK(format_html_tokens("a &it; b &copy; c &lt;i&gt; R&D;") == "a b c &lt; i &gt; R&D ;");
}

TEST_CASE("the blocks of Markdown") {
  CHECK(format_markdown_tokens("\xEF\xBB\xBF---\nby: she\n---\nTitle\n===\n## Part ## \nOne\nline\n***\nEnd") ==
        "Title | Part | One line | End");
  CHECK(format_markdown_tokens(
            "- [x] one\n\n      she\n  1. two\n     ~~~\n     it\n     ~~~\n> three\nlazy\n>\n>     he") ==
        "one | two | three lazy");
  CHECK(format_markdown_tokens("Name | Age\n---|:-:\nAna | `a|b`\nbo \\| cy\n\nEnd") ==
        "Name | Age | Ana | `a|b` | bo \\| cy | End");
  CHECK(format_markdown_tokens("[her]: /it\n  'she'\n\n[^it]: A note\n[^he]: More\n\nEnd[^it]") ==
        "A note | More | End");
  CHECK(format_markdown_tokens("<!-- she\n\nit -->\n<div title=\"he\">\nIn\n</div>\n\n<pre>\n\nshe</pre>\nOut") ==
        "In | Out");
  CHECK(format_markdown_tokens("It was in\n1990. So\r\nit goes") == "It was in 1990 . | So it goes");
}

TEST_CASE("the inline markup of Markdown") {
  CHECK(format_markdown_tokens("See [Ana](a(it).md \"she) is\"), [Bo][her], ![his [a] cat](it.png) and <ftp://it>") ==
        "See Ana , Bo , and <ftp://it>");
  CHECK(format_markdown_tokens("~~Old~~ <span\ntitle='it'>new</span> \\`she\\` a < b $it$ $5 or $6") ==
        "Old new \\` she \\` a < b $it$ $ 5 or $ 6");
  CHECK(format_markdown_tokens("a ` stray\n\nand `x\nshe` ends") == "a stray | and `x ends");
  CHECK(format_markdown_tokens("a](`b) she` c\n\nEnd") == "a | End");
  const std::string far(5000, 'x');
  CHECK(format_markdown_tokens("a [b](" + far + " 'she') c") == "a b c");
  CHECK(scan_tokens("a ` " + far + " she` b", whole_text, Markup::markdown).size() == 3);
}

TEST_CASE("HTML yields only its prose") {
  CHECK(
      format_html_tokens("<!DOCTYPE html><?it she?><H1 id=it/she>Title</H1>One\n\nline<ul><li>a<li>b</ul><td>c<td>d") ==
      "Title | One line | a | b | c | d");
  CHECK(format_html_tokens("a <a title='it > she' href=x>b</a> <!-- <p> he --> c < d") == "a b c < d");
  CHECK(format_html_tokens("a<script>if (it<p) '</p>'</script >b<style>she{}</style><textarea><b>he</textarea>c") ==
        "a | b | c");
  CHECK(format_html_tokens("a <svg><svg/><svg>it</svg>she</svg> b <svg/> c<pre>he<b>it</b></pre>d") == "a b c | d");
  CHECK(format_html_tokens("<p>Use <code class=x>it <i>she</i></code>.<p>An <code>open</p>one") ==
        "Use <code class=x>it <i>she</i></code> . | An <code | one");
  CHECK(format_html_tokens("<ruby><rb>a <rt>it <rb>b <rt>she</ruby> c") == "a b c");
  CHECK(format_html_tokens("Rosa<br>Career<br>so far<sup>it</sup>") == "Rosa | Career so far");
}

TEST_CASE("a file as people save it reads the same") {
  const auto clean = list_token_fields(
      "Ren\xC3\xA9"
      "e said \"it's Zo\xC3\xAB's\" -- twice.\n\nShe left the caf\xC3\xA9.");
  for (const char* variant : {
           "\xEF\xBB\xBFRen\xC3\xA9"
           "e said \"it's\r\nZo\xC3\xAB's\" -- twice.\r\n\r\nShe left the caf\xC3\xA9.\r\n\r\n",
           "Ren\xC3\xA9"
           "e  said\xC2\xA0\"it's\rZo\xC3\xAB's\" -- twice.\r\rShe left the caf\xC3\xA9.",
           "Rene\xCC\x81"
           "e said \xE2\x80\x9Cit\xE2\x80\x99s Zoe\xCC\x88\xE2\x80\x99s\xE2\x80\x9D \xE2\x80\x94 twice.\n \nShe left "
           "the cafe\xCC\x81.",
           "Ren\xE9"
           "e said \x93it\x92s Zo\xEB\x92s\x94 \x97 twice.\n\nShe left the caf\xE9.",
       }) {
    CHECK(list_token_fields(variant) == clean);
  }
}

TEST_CASE("the fast path and a caller's token agree on a word") {
  for (const std::string word :
       {"a", "It", "THE", "abcd", "Eightlet", "ninelette", "fifteenlettersx", "sixteenlettersxy"}) {
    const Token scanned = scan_tokens(word + " ").at(0);
    const Token given = whom::detail::text::make_token(word);
    CHECK(scanned.hash == whom::detail::text::hash_word(word));
    CHECK(std::tie(scanned.hash, scanned.ending, scanned.shape) == std::tie(given.hash, given.ending, given.shape));
  }
}

TEST_CASE("chunks of any size give the tokens of the whole") {
  // clang-format off
  const std::vector<std::string> parts = {
      "he", "Mr.", "U.S.", "n't", "'s", " ", " ", "\n", "\n\n", "\r\n", ".", ",", "\"", "'", "[1]", "[a](b)", "*", "- ",
      "3.5", "\xC3\xA9", "\xE2\x80\x99", "\xE2\x80", "http://", "\x1B[0m", std::string(70, 'x'), "`", "```", "> ", "[", "]",
      "<", ">", "<b>", "<code>", "</code>", "<!--", "-->", "&#39;", "&", "-", "_", "|", "    "};
  // clang-format on
  std::mt19937 random(1);
  for (int round = 0; round < 150; ++round) {
    std::string text;
    while (text.size() < 2000) text += parts[random() % parts.size()];
    const auto markup = static_cast<Markup>(round % 3);
    CHECK(list_token_fields(text, 1 + random() % 200, markup) == list_token_fields(text, whole_text, markup));
    std::uint64_t end = 0;
    bool ordered = true;
    for (const Token& token : scan_tokens(text, whole_text, markup)) {
      ordered = ordered && token.extent.start >= end && token.extent.length > 0;
      end = token.extent.end();
    }
    CHECK((ordered && end <= text.size()));
  }
}
