"""The command loses no data and leaks none: shared pages, joined files, JSON syntax, encodings and line endings."""

import itertools
import json
import re
import unittest
from pathlib import Path

from command_case import STORY, CommandCase, summarise_links

BYTE_ORDER_MARK = "\ufeff"
HTML_WITH_SECRETS = """<!doctype html><!-- SECRET --><script>key = "SECRET"</script><style>.SECRET {}</style>
<p title="SECRET"><b>Z</b>o&euml; <!-- a > SECRET --><a href="/SECRET">Oakes</a> lost her keys.</p>
<p>Hel<i title=">SECRET">en</i> and T<!-->o<!-- >SECRET -->m sold their ho<script>SECRET</script>use.</p>"""
MARKDOWN_WITH_SECRETS = """---
key: SECRET
---
<!-- SECRET -->

[Zoë](/SECRET "SECRET") <!-- SECRET -->**Oakes** lost her keys.

[note]: /SECRET

```
SECRET
```

[Hel](/SECRET)en and Tom sold their house.
"""


class PageTest(CommandCase):
    def test_a_page_holds_only_prose_and_the_base_name(self) -> None:
        (self.directory / "SECRET").mkdir()
        for name, source in (("a.html", HTML_WITH_SECRETS), ("a.md", MARKDOWN_WITH_SECRETS)):
            page = self.read_output(
                "resolve", "--format", "html", self.directory / self.write_file(f"SECRET/{name}", source)
            )
            self.assertEqual(re.findall(".{0,30}SECRET.{0,30}", page), [])
            data = json.loads(page.split('<script type="application/json">')[1].split("</script>")[0])
            self.assertEqual(data["title"], name)
            self.assertRegex(data["text"], r"\AZoë Oakes lost her keys\.\n\nHelen and Tom sold their")
            units = data["text"].encode("utf-16-le")
            spans = [data["links"][0], *data["links"][0]["antecedents"]]
            texts = [units[2 * span["start"] : 2 * span["end"]].decode("utf-16-le") for span in spans]
            self.assertEqual(texts, ["her", "Zoë Oakes"])
            self.assertIn("Zoë Oakes", [entity["name"] for entity in data["entities"]])

    def test_a_document_id_does_not_leak_a_path(self) -> None:
        treebank = self.read_output("resolve", "--format", "conllu", self.directory / self.write_file("a.txt", STORY))
        page = self.read_output("resolve", "--format", "html", self.write_file("b.conllu", treebank))
        self.assertIn('"title":"b.conllu: a.txt"', page)


class RewriteTest(CommandCase):
    def test_each_file_starts_a_line_and_only_the_first_has_a_byte_order_mark(self) -> None:
        for line, options in (("Rain fell.", ()), ('{"text":"Rain fell."}', ("--field", "text"))):
            contents = [BYTE_ORDER_MARK + line, "", BYTE_ORDER_MARK, BYTE_ORDER_MARK + line + "\r\n", line, line]
            files = [self.write_file(f"{index}.txt", content) for index, content in enumerate(contents)]
            for thread_count in (1, 4):
                output = self.read_output("rewrite", "--threads", thread_count, *options, *files)
                self.assertEqual(output, f"{BYTE_ORDER_MARK}{line}\n{line}\r\n{line}\n{line}")

    def test_field_accepts_exactly_the_lines_that_python_parses(self) -> None:
        values = ["nullx", "null null", "nul", "truefalse", "", "01", "-", "1.", ".5", "1e", "+1", "0x1", "1 2", "'a'"]
        values += ["[1,]", "[,1]", "[1}", "{]", "{1:2}", '{"a"}', '{"a":}', '{"a":1,}', '["a":1]', '"a""b"', '"\t"']
        values += ["null", "-0.5E+10", "NaN", "-Infinity", "[]", "{ }", '[1, {"a": [[], {}], "b": "]"}, false]']
        for line in [f'{{"text":"","other":{value}}}' for value in values] + ['{"text":nullx}', '{"text":null}']:
            with self.subTest(line):
                try:
                    json.loads(line)
                except ValueError:
                    self.assert_command_fails(":1: --field needs", "rewrite", "--field", "text", text=line)
                else:
                    self.assertEqual(self.read_output("rewrite", "--field", "text", text=line), line)

    def test_a_converted_page_declares_utf8(self) -> None:
        unrelated = '<!-- <meta charset=x> --><script>"<meta charset=x>"</script><meta name=a content="charset=x">'
        for declaration in (
            '<meta charset="@">',
            "<META CHARSET = @>",
            "<meta content='text/html; charset=@' http-equiv=Content-Type />",
            '<?xml version="1.0" encoding="@"?><meta charset="@"/>',
        ):
            template = f"{declaration}{unrelated}<p>Zoë Oakes lost her keys. charset=x</p>"
            expected = template.replace("@", "utf-8").replace("her", "Zoë Oakes's")
            for encoding in ("windows-1252", "UTF-16"):
                name = self.write_file("a.html", template.replace("@", encoding).encode(encoding))
                self.assertEqual(self.read_output("rewrite", "--encoding", encoding, name), expected)

    def test_a_converted_page_without_a_declaration_gets_a_byte_order_mark(self) -> None:
        page = "<!doctype html><p>café</p>"
        output = self.read_output("rewrite", "--encoding", "CP1252", self.write_file("a.html", page.encode("cp1252")))
        self.assertEqual(output, BYTE_ORDER_MARK + page)


class LessonTest(CommandCase):
    def test_a_lesson_holds_with_any_line_ending(self) -> None:
        # The filler shifts the pronoun by more than the distance to its antecedent.
        text = "Rain fell.\n" + "Tom lost his hat.\n\n\n\n" * 400 + "Anna met\nBeth. Beth met\nAnna. She smiled.\n"
        for taught_ending, ending in itertools.permutations(("\n", "\r\n"), 2):
            taught_text, other_text = text.replace("\n", taught_ending), text.replace("\n", ending)
            for name in ("Anna", "Beth"):
                memory = f"{name}{len(ending)}.whom"
                offsets = "--pronoun", taught_text.index("She"), "--antecedent", taught_text.index(name)
                self.read_output("teach", "--memory", memory, self.write_file("a.txt", taught_text), *offsets)
                link = self.resolve_links("--memory", memory, text=other_text)[-1]
                self.assertEqual(summarise_links([link]), [("She", [name])])
                self.assertEqual((link["source"], link["antecedents"][0]["start"]), ("taught", other_text.index(name)))

    def test_a_memory_that_0_2_0_wrote_applies_and_grows(self) -> None:
        memory = self.write_file(
            "old.whom", (Path(__file__).parent / "released/memory-0.2.0/lessons.whom").read_bytes()
        )
        self.read_output("teach", "--memory", memory, "--pronoun", 11, "--antecedent", "none", text=STORY)
        for text in ("Anna met\nBeth. She smiled.", "Anna met\r\nBeth. She smiled."):
            self.assertEqual(summarise_links(self.resolve_links("--memory", memory, text=text)), [("She", ["Beth"])])


def generate_names(count: int) -> list[str]:
    syllables = ["".join(pair) for pair in itertools.product("bdgklmnprtvz", "aeiou")]
    stems = ("".join(parts).title() for parts in itertools.product(syllables, repeat=3))
    return [f"{stem}rik {stem}vsky" for stem in itertools.islice(stems, count)]


class CapacityTest(CommandCase):
    def test_none_of_ten_thousand_people_is_split(self) -> None:
        text = "".join(f"We met {name}.\n" for name in generate_names(10_000)) * 2
        lines = self.read_output("entities", "--format", "jsonl", text=text).splitlines()
        names = [name for line in lines if "vsky" in (name := json.loads(line)["name"])]
        self.assertEqual(len(names), len(set(names)))
        self.assertGreater(len(names), 9_900)

    def test_a_full_entity_store_is_reported(self) -> None:
        name = self.write_file("a.txt", "".join(f"We met {name}.\n" for name in generate_names(70_000)))
        status, _, errors = self.run_command("entities", "--threads", 1, name, self.write_file("b.txt", STORY))
        self.assertEqual(status, 0)
        self.assertRegex(errors, r"\Awhom: a\.txt: warning: the entity store is full; \d+ entities[^\n]+\n\Z")


if __name__ == "__main__":
    unittest.main()
