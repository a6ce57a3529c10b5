"""`whom entities`, aliases in the words file, and rewriting by scope and by field."""

import json
import unittest
from typing import Any

from command_case import CommandCase

TEXT = "Rosalind Oakes lost her keys. It rained. Then Bunny lost her hat. We thanked Oakes.\n"


class EntitiesTest(CommandCase):
    def list_entities(self, *options: object) -> list[Any]:
        return [*map(json.loads, self.read_output("entities", "--format", "jsonl", *options, text=TEXT).splitlines())]

    def test_the_table(self) -> None:
        rows = [line.split(maxsplit=6) for line in self.read_output("entities", text=TEXT).splitlines()]
        self.assertEqual(rows[1], ["mentions", "entity", "kind", "gender", "number", "quotes", "name"])
        self.assertEqual(rows[2][:6], ["3", "1", "person", "feminine", "singular", "0"])
        self.assertRegex(rows[2][6], r"^Rosalind Oakes \(Rosalind Oakes 1, ")
        self.assert_command_fails("text or jsonl", "entities", "--format", "html")

    def test_links_and_entities_share_their_ids(self) -> None:
        ids = {mention["start"]: entity["entity"] for entity in self.list_entities() for mention in entity["mentions"]}
        links = self.resolve_links(text=TEXT)
        self.assertEqual([link["entity"] for link in links], [ids.get(link["start"]) for link in links])
        self.assertEqual([link["entity"] is None for link in links], [False, True, False])

    def test_aliases(self) -> None:
        for row in ("Bunny = Rosalind", "bunny=Rosalind Oakes # Her nickname.", '"Bunny" is "Rosalind"'):
            first = self.list_entities("--words", self.write_file("words.txt", row + "\r\n"))[0]
            self.assertEqual((first["name"], len(first["mentions"])), ("Rosalind Oakes", 5), row)
        for row, expected_message in (
            ("Bunny =", "two names"),
            ("Bunny = she", "no pronoun"),
            ("Bunny = female", "a gender"),
        ):
            self.assert_command_fails(expected_message, "entities", "--words", self.write_file("words.txt", row))

    def test_a_fixed_gender(self) -> None:
        lines = self.read_output(
            "entities", "--words", self.write_file("words.txt", "Sam feminine"), text="We met Sam."
        )
        self.assertRegex(lines, "feminine +singular +0 +Sam\n")


class RewriteTest(CommandCase):
    def test_a_scope_gives_full_names_in_every_output(self) -> None:
        text = "Ana Ruiz founded a bank.\n\nLater Ruiz retired.\n"
        expected = text.replace("Later ", "Later Ana ")
        options = ("rewrite", "--scope", "paragraph")
        self.assertEqual(self.read_output(*options, text=text), expected)
        line = self.read_output(*options, "--field", "text", text=json.dumps({"text": text}) + "\n")
        self.assertEqual(json.loads(line), {"text": expected})
        self.assertIn(":3:7: Ruiz -> Ana Ruiz [1:5]", self.read_output(*options, "--list", text=text))
        edit = json.loads(self.read_output(*options, "--list", "--format", "jsonl", text=text))
        self.assertEqual(text[: edit["start"]] + edit["replacement"] + text[edit["replaced_end"] :], expected)

    def test_the_entities_of_each_paragraph(self) -> None:
        text = "Ruiz spoke. Then Ana Ruiz left.\n\nIt rained.\n\nLater Ruiz retired.\n"
        lines = self.read_output("entities", "--scope", "paragraph", "--format", "jsonl", text=text).splitlines()
        chunks = [json.loads(line) for line in lines]
        self.assertEqual([text[chunk["start"] : chunk["end"]] for chunk in chunks], text.strip().split("\n\n"))
        ruiz = [{"entity": 1, "name": "Ana Ruiz", "kind": "person"}]
        self.assertEqual([chunk["entities"] for chunk in chunks], [ruiz, [], ruiz])
        self.assertIn(":5:1: Ana Ruiz\n", self.read_output("entities", "--scope", "sentence", text=text))
        self.assert_command_fails("--scope takes text", "entities", "--scope", "sentence", "--input", "conllu")

    def test_paragraphs(self) -> None:
        text = "Tom lost his hat.\n\nHe rang his bank.\n"
        output = self.read_output("rewrite", "--scope", "paragraph", "--threshold", 0, text=text)
        self.assertEqual(output, text.replace("He ", "Tom "))

    def test_a_field_changes_and_nothing_else(self) -> None:
        lines = [
            r'{"id": [1, {"text": "Tom hid his hat."}],"text" : "\ud83c\udf82\ud800\n\nZo\u00eb Oakes lost her keys."}',
            "",
            '{"text":null}',
            '{"text":"She left."}',
        ]
        text = "\ufeff" + "\r\n".join(lines)
        self.assertEqual(self.read_output("rewrite", "--field", "text", text=text), text.replace("her", "Zoë Oakes's"))

    def test_an_error_names_the_invalid_line(self) -> None:
        for line, expected_message in (
            ('{"body": "x"}', ":2: there is no field 'text'"),
            ('{"text": 3}', "is not a string"),
            ('{"text": "a", "text": "b"}', "twice"),
            ('{"text": "a\\x"}', "one whole JSON object"),
            ("[", "one whole JSON object"),
        ):
            self.assert_command_fails(expected_message, "rewrite", "--field", "text", text='{"text": ""}\n' + line)


if __name__ == "__main__":
    unittest.main()
