"""`whom quotes`, `resolve --pronouns all`, and the entity numbers of links after merges."""

import json
import re
import unittest

from command_case import CommandCase

DIALOGUE = '"I am tired," said Helen.\n\n“Go home,” said Tom.\n'
MERGED = 'Helen met Tom. "I am tired," she said. "I lost my keys," said Mary. Mary found them.\n'


class QuotesTest(CommandCase):
    def read_json_lines(self, *arguments, text=b""):
        return [json.loads(line) for line in self.read_output(*arguments, "--format", "jsonl", text=text).splitlines()]

    def test_json_lines_have_byte_offsets_and_entity_numbers(self):
        name = self.write_file("a.txt", DIALOGUE)
        quotes = self.read_json_lines("quotes", name)
        self.assertEqual(list(quotes[0]), ["file", "start", "end", "text", "speaker", "name", "confidence"])
        expected = [('"I am tired,"', "Helen"), ("“Go home,”", "Tom")]
        self.assertEqual([(quote["text"], quote["name"]) for quote in quotes], expected)
        names = {entity["entity"]: entity["name"] for entity in self.read_json_lines("entities", name)}
        for quote in quotes:
            self.assertEqual(DIALOGUE.encode()[quote["start"] : quote["end"]].decode(), quote["text"])
            self.assertEqual(names[quote["speaker"]], quote["name"])

    def test_the_table_has_one_row_for_each_quotation(self):
        rows = self.read_output("quotes", text='"I am\ntired," said Helen.').splitlines()
        self.assertEqual(len(rows), 3)
        self.assertRegex(rows[2], r'^1:1 +\d+ +[01]\.\d\d +Helen: "I am tired,"$')

    def test_a_nested_quotation_follows_the_one_that_contains_it(self):
        text = "\"Tom said, 'I am late.' Then he ran. He was quick,\" said Helen. It rained."
        quotes = self.read_json_lines("quotes", text=text)
        self.assertEqual([quote["start"] for quote in quotes], [0, text.index("'")])

    def test_a_speaker_that_is_mentioned_once_is_an_entity(self):
        text = '"Go home," said the nurse.'
        [quote] = self.read_json_lines("quotes", text=text)
        entities = self.read_json_lines("entities", text=text)
        self.assertIn((quote["speaker"], "the nurse"), [(entity["entity"], entity["name"]) for entity in entities])

    def test_a_speaker_below_the_threshold_is_null(self):
        [quote] = self.read_json_lines("quotes", "--threshold", 1, text='"Go home," said the nurse.')
        self.assertEqual((quote["speaker"], quote["name"], quote["confidence"]), (None, None, 0))

    def test_invalid_options_are_rejected(self):
        self.assert_command_fails("text or jsonl", "quotes", "--format", "html")
        self.assert_command_fails("third-person|all", "resolve", "--pronouns", "some")
        self.assert_command_fails("--format jsonl", "resolve", "--merges")

    def test_pronouns_all_only_adds_links(self):
        def list_answers(*options):
            return [(link["text"], link["antecedents"]) for link in self.resolve_links(*options, text=MERGED)]

        all_answers = list_answers("--pronouns", "all")
        self.assertEqual([word for word, _ in all_answers], ["I", "she", "I", "my", "them"])
        self.assertEqual([all_answers[1], all_answers[4]], list_answers())
        self.assertEqual(len(self.read_output("resolve", "--pronouns", "all", text=MERGED).splitlines()), 5)

    def find_final_numbers(self, name):
        """It first teaches a speaker that is named after its quotation, so that the "I" is certainly merged."""
        self.read_output(
            "teach", "--memory=m", name, "--mention", MERGED.index('"'), "--antecedent", MERGED.rindex("Mary")
        )
        entities = self.read_json_lines("entities", "--memory=m", name)
        return {mention["head_start"]: entity["entity"] for entity in entities for mention in entity["mentions"]}

    def test_the_links_of_a_regular_file_have_final_numbers(self):
        name = self.write_file("a.txt", MERGED)
        expected = self.find_final_numbers(name)
        links = self.resolve_links("--memory=m", "--pronouns", "all", name)
        self.assertEqual(links[0]["entity"], expected[MERGED.rindex("Mary")])
        page = self.read_output("resolve", "--memory=m", "--pronouns", "all", "--format", "html", name)
        data = json.loads(re.search(r'<script type="application/json">(.*?)</script>', page, re.DOTALL)[1])
        self.assertEqual([link["entity"] for link in data["links"]], [link["entity"] for link in links])

    def test_the_merges_of_a_stream_lead_to_the_final_numbers(self):
        expected = self.find_final_numbers(self.write_file("a.txt", MERGED))
        lines = self.resolve_links("--memory=m", "--pronouns", "all", "--merges", text=MERGED)
        numbers = {line["start"]: line["entity"] for line in lines if "start" in line}
        first_person, speaker = MERGED.index("I am"), MERGED.rindex("Mary")
        self.assertNotEqual(numbers[first_person], expected[speaker])
        for merge in (line for line in lines if "merged_entity" in line):
            numbers = {
                start: merge["entity"] if number == merge["merged_entity"] else number
                for start, number in numbers.items()
            }
        self.assertEqual(numbers[first_person], expected[speaker])
        links = self.resolve_links("--memory=m", "--pronouns", "all", "a.txt")
        self.assertEqual(numbers, {link["start"]: link["entity"] for link in links})

    def test_a_file_past_the_size_limit_is_written_as_a_stream(self):
        text = MERGED + " " * (8 << 20) + MERGED
        links = self.resolve_links("--pronouns", "all", self.write_file("a.txt", text))
        expected = self.resolve_links("--pronouns", "all", text=text)
        self.assertEqual(len(links), 10)
        self.assertEqual([link | {"file": "-"} for link in links], expected)

    def test_a_group_that_only_a_pronoun_mentions_is_an_entity(self):
        text = "Helen met Tom. They left."
        name = self.write_file("a.txt", text)
        self.read_output("teach", "--memory", "m", name, "--pronoun", text.index("They"), "--antecedent", "0,10")
        [link] = self.resolve_links("--memory", "m", name)
        entities = self.read_json_lines("entities", "--memory", "m", name)
        self.assertIn((link["entity"], "Helen and Tom"), [(entity["entity"], entity["name"]) for entity in entities])

    def test_a_pronoun_that_is_a_conjunct_is_one_mention(self):
        text = "Tom came. My dear Charlotte and I have one mind. I like that."
        entities = self.read_json_lines("entities", text=text)
        kinds = [mention["kind"] for entity in entities for mention in entity["mentions"] if mention["text"] == "I"]
        self.assertEqual(kinds, ["pronoun", "pronoun"])

    def test_conll_output_has_no_bracket_for_a_merge(self):
        rows = [
            line.split("\t") for line in self.read_output("resolve", "--format", "conllu", text=MERGED).splitlines()
        ]
        self.assertEqual([row for row in rows if row[1:2] == ['"'] and "Entity=" in row[9]], [])


if __name__ == "__main__":
    unittest.main()
