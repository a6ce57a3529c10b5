"""The Markdown reader against cmark, on seeded random documents."""

import itertools
import os
import random
import re
import shutil
import unittest

from command_case import CommandCase
from commonmark import differs_only_in_prose, parse_markdown

DOCUMENT_COUNT = int(os.environ.get("WHOM_DOCUMENTS", "150"))

# Each "@" becomes a pronoun and a number that identifies it in both parsers' results.
INLINE_FRAGMENTS = (
    *("Helen lost @ keys.", "Then @ left,", "the `max size` option", "*@* and **@**", "`@`", "``a ` @``", "\\`@\\`"),
    *('[@](/a "@")', "[a](<b @>)", "[@](a(b)c '@ )')", "![@ [b](c)](d)", "[@]", "<http://a.org/it>", "a < @ > b"),
    *('<b title="@ >">@</b>', "<!-- @ -->", "`" + "long " * 90 + "@`", "[a](" + "b" * 500 + ' "@")', "&amp; @"),
    *("`wrapped\nand @`", '[a](b\n"@")', "<i\nclass='@'>", "wrapped\nand @"),
)
LEAF_BLOCKS = (
    *("{}", "{}", "{}\n{}", "## Part @ ##", "{}\n===", "{}\n---", "* * *", "    @\n\n     @", "\t@"),
    *("```\n@\n\n~~~\n@\n```", "~~~~ @\n~~~\n@\n~~~~~", "<!--\n@\n\n@\n-->", "<script>\n@\n\n@\n</script>"),
    *('[a @]: /url "@"', '[b @]:\n/url\n"@\n@"', "<pre>\n\n@\n</pre>", '<div class="@">\n</div>'),
)
# Concatenated in random order, to generate malformed documents.
SYNTAX_FRAGMENTS = (
    *("@", "@", "@", "Helen lost", " ", " ", "\n", "\n", "\n", "\n\n", "  ", "    ", "\t", "> ", "- ", "1. ", "7) "),
    *(
        "# ",
        "`",
        "``",
        "```",
        "~~~",
        "---",
        "===",
        "*",
        "[",
        "]",
        "](",
        ")",
        "![",
        '"',
        "\\",
        "<b ",
        ">",
        "<!--",
        "-->",
    ),
)


def nest_block(block: str, first_prefix: str, continuation_prefix: str) -> str:
    return first_prefix + block.replace("\n", "\n" + continuation_prefix)


def make_blocks(rng: random.Random, depth: int) -> str:
    blocks = []
    for _ in range(rng.randint(1, 4)):
        if depth > 0 and rng.random() < 0.4:
            first_prefix, continuation_prefix = rng.choice(
                (("> ", "> "), ("- ", "  "), ("12. ", "    "), ("+   ", "    "))
            )
            blocks.append(nest_block("Start\n\n" + make_blocks(rng, depth - 1), first_prefix, continuation_prefix))
        else:
            lines = ("So " + " ".join(rng.choices(INLINE_FRAGMENTS, k=3)) for _ in range(2))
            blocks.append(rng.choice(LEAF_BLOCKS).format(*lines))
    return "\n\nAnd\n\n".join(blocks)


def number_pronouns(template: str, rng: random.Random) -> bytes:
    numbers = itertools.count()
    text = re.sub("@", lambda _: f"her n{next(numbers)}n", "Helen came.\n\n" + template + "\n")
    return text.replace("\n", rng.choice(("\n", "\r\n"))).encode()


def find_expected_numbers(document: bytes, *kinds: str) -> set[int]:
    text = "".join(node.content if node.kind in kinds else "|" for node in parse_markdown(document))
    return set(map(int, re.findall(r"her n(\d+)n", text)))


@unittest.skipUnless(shutil.which("cmark"), "cmark is not installed")
class CommonMarkTest(CommandCase):
    def find_actual_numbers(self, document: bytes) -> set[int]:
        ends = (link["end"] for link in self.resolve_links("--input", "markdown", text=document))
        return {int(match[1]) for end in ends if (match := re.match(rb" n(\d+)n", document[end:]))}

    def assert_only_prose_changes(self, document: bytes) -> bool:
        rewritten = self.read_output("rewrite", "--input", "markdown", "--threshold", "0", text=document).encode()
        self.assertTrue(
            differs_only_in_prose(parse_markdown(document), parse_markdown(rewritten)), (document, rewritten)
        )
        return rewritten != document

    def test_both_find_the_same_prose(self) -> None:
        changed_count = 0
        for seed in range(DOCUMENT_COUNT):
            rng = random.Random(seed)
            document = number_pronouns(make_blocks(rng, 3), rng)
            self.assertEqual(self.find_actual_numbers(document), find_expected_numbers(document, "text"), document)
            changed_count += self.assert_only_prose_changes(document)
        self.assertGreater(changed_count, DOCUMENT_COUNT // 4)

    def test_no_code_is_read_as_prose_in_random_syntax(self) -> None:
        pronoun_count = 0
        for seed in range(DOCUMENT_COUNT):
            rng = random.Random(seed)
            document = number_pronouns("".join(rng.choices(SYNTAX_FRAGMENTS, k=40)).replace("@", " @ "), rng)
            pronouns = self.find_actual_numbers(document)
            self.assertLessEqual(pronouns, find_expected_numbers(document, "text", "html_block"), document)
            self.assert_only_prose_changes(document)
            pronoun_count += len(pronouns)
        self.assertGreater(pronoun_count, DOCUMENT_COUNT)


if __name__ == "__main__":
    unittest.main()
