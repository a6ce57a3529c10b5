"""`whom network`, and the names and quotations that `whom entities` reports."""

import csv
import importlib.util
import io
import json
import unittest
from xml.etree import ElementTree

from command_case import CommandCase

STORY = """Helen Park met Tom Baker and Mary Ross.

"Is Mary Ross ready?" asked Helen.

"Not yet," said Tom.

The rain fell.

"Good night," said Helen
Park.
"""
# For each source and target, the paragraphs and the answers.
EDGES = {
    ("Helen Park", "Tom Baker"): (1, 0),
    ("Tom Baker", "Helen Park"): (1, 1),
    ("Helen Park", "Mary Ross"): (1, 0),
    ("Mary Ross", "Helen Park"): (1, 0),
    ("Tom Baker", "Mary Ross"): (1, 0),
    ("Mary Ross", "Tom Baker"): (1, 0),
}
SPECIAL_NAMES = b'\x1eA <b> & "C", D\x1f: Hello.\n\x1e=SUM(A1)\x1f: Hello.\n\x1eZo\xeb\x1f: Hello.\n'


class NetworkTest(CommandCase):
    def read_edges(self, text: str | bytes, *arguments: str) -> dict[tuple[str, str], tuple[int, int]]:
        rows = csv.DictReader(io.StringIO(self.read_output("network", "--format", "csv", *arguments, text=text)))
        return {(row["source_name"], row["target_name"]): (int(row["paragraphs"]), int(row["answers"])) for row in rows}

    def test_entities_have_names_and_quotations(self):
        helen = json.loads(self.read_output("entities", "--format", "jsonl", text=STORY).splitlines()[0])
        self.assertEqual(helen["names"], [{"text": "Helen Park", "count": 2}, {"text": "Helen", "count": 1}])
        self.assertEqual(helen["quotations"], 2)
        self.assertIn("2       Helen Park (Helen Park 2, Helen 1)\n", self.read_output("entities", text=STORY))

    def test_edges_count_paragraphs_and_answers(self):
        self.assertEqual(self.read_edges(STORY), EDGES)

    def test_a_turn_answers_the_previous_speaker(self):
        edges = self.read_edges("jo: a\nal: b\nal: c\njo: d\nal: e\n", "--input", "transcript")
        self.assertEqual(edges, {("al", "jo"): (0, 2), ("jo", "al"): (0, 1)})

    @unittest.skipUnless(importlib.util.find_spec("networkx"), "networkx is not installed")
    def test_networkx_reads_the_graphml(self):
        import networkx

        graph = networkx.parse_graphml(self.read_output("network", text=STORY))
        names = dict(graph.nodes(data="label"))
        edges = {(names[a], names[b]): (data["paragraphs"], data["answers"]) for a, b, data in graph.edges(data=True)}
        self.assertEqual(edges, EDGES)
        self.assertEqual(sorted(count for _, count in graph.nodes(data="quotations")), [0, 1, 2])
        self.assertEqual(len(networkx.parse_graphml(self.read_output("network", text=""))), 0)

    def test_names_stay_text(self):
        root = ElementTree.fromstring(self.read_output("network", text=SPECIAL_NAMES))
        labels = [data.text for data in root.iterfind(".//*[@key='label']")]
        self.assertCountEqual(labels, ['A <b> & "C", D', "=SUM(A1)", "Zo\ufffd"])
        self.assertCountEqual(
            self.read_edges(SPECIAL_NAMES), [("'=SUM(A1)", 'A <b> & "C", D'), ("Zo\ufffd", "'=SUM(A1)")]
        )

    def test_it_takes_one_file_and_its_own_formats(self):
        self.assert_command_fails("network takes one file; got 2", "network", "a.txt", "b.txt")
        self.assert_command_fails("--format takes graphml|csv", "network", "--format", "jsonl")


if __name__ == "__main__":
    unittest.main()
