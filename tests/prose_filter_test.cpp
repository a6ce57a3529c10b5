// Which pronouns rewriting may change. In each document, "@" is a "her" that must stay, and "^" one that must be
// replaced.
#include <doctest/doctest.h>

#include <cstddef>
#include <initializer_list>
#include <random>
#include <string>
#include <string_view>
#include <vector>

#include "whom/rewrite/rewriter.hpp"

namespace {

using whom::Markup;
using whom::Status;

std::string rewrite_text(std::string_view text, Markup markup = Markup::none) {
  whom::Resolver resolver;
  REQUIRE(resolver.set_markup(markup) == Status::ok);
  std::string result;
  REQUIRE(whom::rewrite(resolver, text, [&result](std::string_view part) { result += part; }, {0}) == Status::ok);
  return result;
}

std::string expand_markers(std::string_view pattern, std::string_view replaced, std::string_view line_end) {
  std::string text;
  for (const char byte : pattern) {
    text += byte == '@' ? "her" : byte == '^' ? replaced : byte == '\n' ? line_end : std::string_view(&byte, 1);
  }
  return text;
}

/// Checks each fragment between two paragraphs of prose, with both kinds of line end.
void check_fragments(std::initializer_list<Markup> markups, std::initializer_list<std::string_view> fragments) {
  for (const Markup markup : markups) {
    const std::string separator = markup == Markup::html ? "\n<p>\n" : "\n\n";
    for (const std::string_view fragment : fragments) {
      std::string pattern = "Helen lost ^ keys." + separator;
      pattern.append(fragment).append(separator).append("Helen sold ^ boat.\n");
      for (const std::string_view line_end : {"\n", "\r\n"}) {
        CAPTURE(static_cast<int>(markup));
        CHECK(rewrite_text(expand_markers(pattern, "her", line_end), markup) ==
              expand_markers(pattern, "Helen's", line_end));
      }
    }
  }
}

void check_unchanged(std::initializer_list<std::string_view> texts) {
  for (const std::string_view text : texts) CHECK(rewrite_text(text) == text);
}

}  // namespace

TEST_CASE("template tags and their verbatim blocks are unchanged in every input kind") {
  check_fragments({Markup::none, Markup::markdown, Markup::html},
                  {
                      "We counted {count of @ boats} in all.",
                      "See {{< ref \"Helen and @ boat.md\" >}} now.",
                      "{{< highlight text >}}\nHelen lost @ hat.\n\nHelen lost @ map.\n{{< /highlight >}}",
                      "{{< code-toggle file=\"a\" />}}",
                      "{{< figure >}}\nHelen lost @ hat.\n{{< /figure >}}",
                      "{% query %}\nHelen lost @ hat.\n{% endquery %}",
                      "{{% note %}}\nHelen lost ^ hat.\n{{% /note %}}",
                      "{% if n < 3 and @ hat %}\nHelen lost ^ hat.\n{% endif %}",
                      "{%- raw -%}\nHelen lost @ hat.\n{%- endraw -%}",
                      "{% comment %}Helen lost @ hat.{% endcomment %}",
                      "{# Helen's lost @ hat.\n\nHelen lost @ map. #}",
                      "{/* Helen lost @ hat.\n\nHelen lost @ map. */}",
                      "<% if (a > b) Helen lost @ hat. %>",
                      "<?php if ($a > $b) Helen lost @ hat. ?>",
                      "<![CDATA[ a > b. Helen lost @ hat. ]]>",
                      "export const a = {\n\nHelen lost @ hat.\n}",
                      "A stray { ends with its paragraph.",
                  });
}

TEST_CASE("formulas and LaTeX commands are unchanged") {
  check_fragments({Markup::none, Markup::markdown, Markup::html},
                  {
                      "$$\nx\n+ Helen lost @ hat.\n\nHelen lost @ map.\n$$",
                      "Helen took $ x + @ share $ home.",
                      "Helen took \\( @ share \\) home.",
                      "\\[\nHelen lost @ hat.\n\\]",
                      "Helen paid $5 for ^ hat and $6 for a map.",
                      "Helen wrote \\cite[see @ notes]{@ book} down.",
                      "\\begin{lstlisting}\nHelen lost @ hat.\n\nHelen lost @ map.\n\\end{lstlisting}",
                      "\\begin{itemize}\n\\item Helen lost ^ hat.\n\\end{itemize}",
                      "Helen typed \\verb|ask @ aunt| there.",
                      "Helen typed \\input @ file there.",
                      "A note\\footnote{One.\n\nHelen lost @ hat.} follows.",
                      "% Helen lost @ hat.",
                  });
  check_fragments({Markup::none}, {"We agree. % Helen lost @ hat.", "Helen spent 50% of ^ pay."});
}

TEST_CASE("lines that read as code are unchanged") {
  check_fragments({Markup::none, Markup::markdown, Markup::html}, {
                                                                      "import @ boat from './a.js'",
                                                                      "copy @ file",
                                                                      "cp @ file .",
                                                                      "Run this:\ncopy @ file\nThen stop.",
                                                                      "title: Helen lost @ hat.",
                                                                      "SELECT name FROM @ table",
                                                                      "Title = Helen and @ boat",
                                                                      "Helen.send(@ boat)",
                                                                      "// Helen lost @ hat.",
                                                                      "x = 1  # Helen came. Helen lost @ hat.",
                                                                      "/*\nHelen lost @ hat.\n*/",
                                                                      "$ Helen lost @ hat.",
                                                                      "\"\"\"\nHelen lost @ hat.\n\"\"\"",
                                                                      "#+BEGIN_SRC text\nHelen lost @ hat.\n#+END_SRC",
                                                                      "Helen lost ^ hat",
                                                                      "later Helen lost ^ hat.",
                                                                      "Helen asked ^ class (n = 30) to wait.",
                                                                  });
  CHECK(rewrite_text("helen lost her keys") == "helen lost helen's keys");
}

TEST_CASE("indented blocks and the markup of reStructuredText are unchanged") {
  check_fragments({Markup::none, Markup::markdown},
                  {
                      "    Helen lost @ hat.",
                      "\tHelen lost @ hat.",
                      "Run this:\n    Helen lost @ hat.",
                      "Run this::\n\n Helen lost @ hat.\n\n - Helen lost @ map.",
                      ".. code-block:: text\n\n   Helen lost @ hat.",
                      ".. _Helen and @ notes:",
                      ":Author: Helen lost @ hat.",
                      "+--------------------+\n| Helen lost @ hat.  |\n+--------------------+",
                      "==  ====\nA   Yes.\n\nB   Helen lost @ hat.\n==  ====",
                      ">>> Helen\nHelen lost @ hat.",
                      "Helen and @ boat\n**************************",
                      "We need:\n\n- Helen lost ^ hat and\n  Helen lost ^ map.\n  - Helen lost ^ pen.",
                  });
  check_fragments({Markup::none}, {"Helen and @ boat\n~~~~~~~~~~~~~~~~", "~~~~~~~~", "----\nHelen lost @ hat.\n----"});
  check_fragments({Markup::html}, {"<div>\n        Helen lost\n        ^ hat.\n</div>"});
}

TEST_CASE("Markdown is protected even when it is read as plain text") {
  const std::string long_code = "~~~~~\n" + std::string(500, 'x') + "\n\nHelen lost @ hat.\n~~~~~";
  check_fragments({Markup::none, Markup::markdown},
                  {
                      long_code,
                      "# Helen and @ boat",
                      "- ```\n  Helen lost @ hat.\n  ```",
                      "export const A = () => (\n<b>Helen lost @ hat.</b>\n)",
                      "Helen read @_ twice.",
                      "Helen,@ boat,3",
                      "Helen read [the list][@ notes] and [@ diary].",
                      "[@ notes]: /a \"Helen and @ boat\"",
                      "Helen saw ![@ boat](a.png) and [a map](a.png \"Helen and @ map\").",
                      "| a | b |\n|---|---|\n| ` | `Helen lost @ hat` | ` |",
                      "A stray ` and `Helen lost @ hat` too.",
                      "<pre>\n\nHelen lost @ hat.\n</pre>",
                      "<Note size={1} title=\"Helen and @ boat\" />",
                  });
  const std::string front_matter = "---\n\nTitle: Helen lost her hat.\n---\n\n";
  for (const Markup markup : {Markup::none, Markup::markdown}) {
    CHECK(rewrite_text(front_matter + "Helen lost her keys.", markup) == front_matter + "Helen lost Helen's keys.");
  }
}

TEST_CASE("prose is rewritten after a code block that is longer than the history of a stream") {
  std::string fence = "```\n";
  while (fence.size() < 2 * whom::max_reach) fence += "some code\n";
  check_fragments({Markup::none, Markup::markdown}, {fence + "```"});
}

TEST_CASE("direct quotations are unchanged") {
  check_fragments({Markup::none, Markup::markdown, Markup::html},
                  {
                      "We read: \"Helen came. Helen lost @ hat.\" Helen lost ^ map.",
                      "We read \u201CHelen said \u201Cno\u201D and lost @ hat.\u201D",
                      "We read \u00AB Helen lost @ hat. \u00BB",
                      "We read \u201EHelen lost @ hat.\u201C",
                      "We read &quot;Helen lost @ hat.&quot;",
                      "We read 'The farmers' friend Helen lost @ hat.' Helen lost ^ map.",
                      "We read \u2018Helen lost @ hat\u2019 there.",
                      "\"We came.\n\n\"Helen lost @ hat.\"",
                      "\"We came.\n\nHelen lost @ hat.\"",
                      "\"Wait\u2014\" Helen lost ^ hat.",
                      "Helen lost @ hat,\" we read.",
                      "\u2014Helen lost @ hat.",
                      "We read <q>Helen lost @ hat.</q>",
                      "<blockquote>\n\nHelen lost @ hat.\n\n</blockquote>",
                      "\\begin{quote}\nHelen lost @ hat.\n\\end{quote}",
                      "We read '20 men saw Helen in @ hat' there.",
                      "In the '90s Helen lost ^ hat.",
                      "With a 5\" nail Helen fixed ^ hat.",
                  });
  check_fragments({Markup::none, Markup::markdown}, {"> We came.\nHelen lost @ hat."});
  check_fragments({Markup::none}, {"We read ``no'' and ``Helen lost @ hat.'' Helen lost ^ map.",
                                   "We read `no' and `Helen lost @ hat.' Helen lost ^ map."});
}

TEST_CASE("a phrase in code is not copied into prose") {
  check_unchanged(
      {"See \\cite{Helen}. She left.", "Call :func:`reset`. It returns nothing.", "The *red* box lost *its* lid."});
}

TEST_CASE("generic and bound pronouns are unchanged") {
  check_unchanged({
      "A student should bring her book.",
      "A good teacher listens. She never shouts.",
      "If a farmer came, he paid.",
      "The prize goes to the few clerks who can show they were trained.",
      "Students who cheat lose their grants.",
      "Farmers with debts sold their land.",
      "The man who lost his hat left.",
      "None of the farmers sold their land.",
      "Many people love their dogs.",
      "The average voter trusts his doctor.",
  });
  CHECK(rewrite_text("A student lost her book.") == "A student lost the student's book.");
  CHECK(rewrite_text("Aardvarks dig. They eat termites.") == "Aardvarks dig. Aardvarks eat termites.");
}

TEST_CASE("idioms, terms and speaker labels are unchanged") {
  check_unchanged({
      "These skills, at their most basic, are simple.",
      "Tom lost his temper.",
      "Helen held her breath.",
      "The book is a classic of its kind.",
      "The plan failed, as it turned out.",
      "Tom bought a His tag protein.",
      "Beth: Is she coming?",
      "**Anna** (10:02): Hello.\n**Beth:** She left.",
  });
  CHECK(rewrite_text("Helen met her most loyal friend.") == "Helen met Helen's most loyal friend.");
}

TEST_CASE("a name includes its whole spelling, and no date, heading or speaker label") {
  for (const std::string prefix :
       {"On March 3rd ", "On 3 March ", "Last Tuesday ", "At 10am ", "Notes on the Storage Pools\n",
        "From: Ann Cole\nSubject: Storage Pools\n", "October 2004: Implementation of Storage Pools\n"}) {
    for (const Markup markup : {Markup::none, Markup::markdown}) {
      CHECK(rewrite_text(prefix + "Peter Vance lost his keys.", markup) ==
            prefix + "Peter Vance lost Peter Vance's keys.");
    }
  }
  CHECK(rewrite_text("In March Acme Corp sold its plant.") == "In March Acme Corp sold Acme Corp's plant.");
  CHECK(rewrite_text("AC/DC Corp sold its plant.") == "AC/DC Corp sold AC/DC Corp's plant.");
  CHECK(rewrite_text("June Carter lost her keys.") == "June Carter lost June Carter's keys.");
  CHECK(rewrite_text("We met Helen\nSmith and her dog.") == "We met Helen\nSmith and Helen Smith's dog.");
  CHECK(rewrite_text("Omar: ask Peter\nTess: he phoned").find("Peter Tess") == std::string::npos);
}

TEST_CASE("the filter gives the same result however a stream is split") {
  // clang-format off
  const std::vector<std::string> parts = {
      "Helen lost her keys. ", "Helen sold her boat.", "\n", "\n\n", "\r\n", "  ", "\"", "'", "{", "}", "{% raw %}",
      "{% endraw %}", "$", "$$", "\\begin{a}", "\\end{a}", "`", "~~~~", "<b>", "<", "]", "[", "x = ", "- ", "> ", "::",
      std::string(130, 'x') + " "};
  // clang-format on
  std::mt19937 rng(1);
  std::vector<char> history(whom::Rewriter::history_bytes);
  std::size_t changed_count = 0;
  for (unsigned round = 0; round < 150; ++round) {
    std::string text;
    while (text.size() < 1500) text += parts[rng() % (rng() % 2 == 0 ? 4 : parts.size())];
    const auto markup = static_cast<Markup>(round % 3);
    whom::Resolver resolver;
    REQUIRE(resolver.set_markup(markup) == Status::ok);
    whom::Rewriter rewriter(resolver, {history.data(), history.size()}, {0});
    std::string streamed;
    const auto append_output = [&streamed](std::string_view part) { streamed += part; };
    for (const char& byte : text) static_cast<void>(rewriter.feed({&byte, 1}, append_output));
    rewriter.finish(append_output);
    CHECK(streamed == rewrite_text(text, markup));
    changed_count += streamed != text ? 1 : 0;
  }
  CHECK(changed_count > 75);
}
