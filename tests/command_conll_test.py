"""CoNLL-2012 as input and output, CorefUD as gold, and the cluster metrics of `whom eval`."""

import importlib
import importlib.util
import json
import random
import re
import unittest
from collections import defaultdict

from command_case import SEEDS, STORY, STORY_LINKS, CommandCase, summarise_links

CONLL2012 = (SEEDS / "conll2012" / "story").read_text(encoding="utf-8")
CONLL2012_LINKS = [("her", ["Helen"]), ("their", ["The farmers"])]


def parse_metrics(output: str) -> dict[str, list[str]]:
    return {line.split()[0]: line.split()[1:] for line in output.splitlines() if line}


def parse_clusters(document: str) -> list[set[tuple[int, int]]]:
    """Each cluster's mentions, as first and last token indexes."""
    clusters, open_starts = defaultdict(set), defaultdict(list)
    rows = [line for line in document.splitlines() if line and not line.startswith("#")]
    for index, row in enumerate(rows):
        for opens, cluster, closes in re.findall(r"(\(?)(\d+)(\)?)", row.split()[-1]):
            if opens:
                open_starts[cluster].append(index)
            if closes:
                clusters[cluster].add((open_starts[cluster].pop(), index))
    return list(clusters.values())


class Conll2012Test(CommandCase):
    def test_the_file_extension_implies_the_input_kind(self) -> None:
        for name in ("a.conll", "a.CONLL2012", "a.v4_gold_conll"):
            for text in (
                CONLL2012,
                "\ufeff" + CONLL2012.replace("\n", "\r\n"),
                CONLL2012.replace("\n\n", "\n").strip(),
            ):
                links = self.resolve_links(self.write_file(name, text))
                self.assertEqual(summarise_links(links), CONLL2012_LINKS)
                self.assertEqual(text.encode()[links[1]["start"] : links[1]["end"]], b"their")
                self.assertEqual((links[1]["document"], links[1]["token"]), ("(nw/story); part 001", 4))

    def test_another_input_kind_rejects_it_by_name(self) -> None:
        for text in (CONLL2012, "\n# A comment\n" + CONLL2012, CONLL2012.split("\n", 1)[1]):
            for command in ("resolve", "rewrite", "entities", "explain", "eval"):
                self.assert_command_fails("looks like CoNLL-2012", command, text=text)
            for kind in ("text", "markdown", "html", "tagged", "conllu"):
                self.assert_command_fails("looks like CoNLL-2012", "resolve", "--input", kind, text=text)

    def test_malformed_input_names_its_line(self) -> None:
        for original, replacement, expected_message in (
            ("    1)", "    -", ":4: a mention of cluster 1 is never closed"),
            ("(1|(0)", "(0)", ":5: cluster 1 has no open mention"),
            ("(1|(0)", "(x)", ":4: the last column must be"),
            ("0   2 ", "0   0 ", ":4: expected word number 2, found 0"),
            ("#end document\n#", "#", ":8: expected '#end document'"),
            ("#begin document (nw/story); part 000\n", "", ":1: expected CoNLL-2012's '#begin document'"),
        ):
            self.assert_command_fails(
                expected_message, "resolve", self.write_file("a.conll", CONLL2012.replace(original, replacement))
            )
        truncated = self.write_file("a.conll", CONLL2012.removesuffix("#end document\n"))
        self.assert_command_fails("ends without '#end document'", "resolve", truncated)

    def test_output_replaces_only_the_last_column(self) -> None:
        output = self.read_output("resolve", "--format", "conll2012", self.write_file("a.conll", CONLL2012))
        self.assertEqual(*(re.sub(r"(?m)(?<=\s)[-()|\d]+$", "", text) for text in (output, CONLL2012)))
        self.assertEqual(
            list(map(parse_clusters, output.split("#end document")[:2])), [[{(0, 0), (2, 2)}], [{(0, 1), (3, 3)}]]
        )

    def test_text_converts_to_both_formats_and_back(self) -> None:
        name = self.write_file("#my story.md", STORY + "\nRun `make  all`.")
        output = self.read_output("resolve", "--format", "conll2012", name)
        self.assertEqual({len(line.split()) for line in output.splitlines() if line[:1] not in ("", "#")}, {12})
        converted = self.write_file("a.conll", output)
        self.assertEqual(summarise_links(self.resolve_links(converted)), STORY_LINKS)
        treebank = self.read_output("resolve", "--format", "conllu", converted)
        self.assertEqual(summarise_links(self.resolve_links("--input", "conllu", text=treebank)), STORY_LINKS)
        self.assertEqual(parse_metrics(self.read_output("eval", converted))["CoNLL"][2], "100.00")

    def test_teach_takes_it_as_annotation(self) -> None:
        rows = zip("Anna met Beth . She smiled .".split(), "- - (1) - (1) - -".split())
        lines = "".join(f"a 0 {index} {word} {brackets}\n" for index, (word, brackets) in enumerate(rows))
        name = self.write_file("a.conll", f"#begin document (a); part 000\n{lines}#end document\n")
        self.read_output("teach", "--memory", "m", name)
        self.assertEqual(summarise_links(self.resolve_links("--memory", "m", name)), [("She", ["Beth"])])


def format_treebank(fields: str, *rows: str) -> str:
    """Each row is an ID, a form and optionally the value of Entity=."""
    lines = [f"# global.Entity = {fields}"]
    for number, form, *brackets in map(str.split, rows):
        lines.append("\t".join([number, form, *"_" * 7, f"Entity={brackets[0]}" if brackets else "_"]))
    return "\n".join(lines) + "\n\n"


class CorefudGoldTest(CommandCase):
    def compute_scores(self, treebank: str) -> tuple[str, str]:
        metrics = parse_metrics(self.read_output("eval", text=treebank))
        return metrics["all"][4], metrics["CoNLL"][2]

    def test_the_declared_field_order_holds_for_later_documents_too(self) -> None:
        for fields, template in (("eid-etype", "(@-person)"), ("etype-eid", "(person-@)"), ("x-y-GRP", "(--@)")):
            for pronoun_entity, expected_f1 in (("e1", "100.0"), ("e2", "0.0")):
                first, second, pronoun = (
                    template.replace("@", entity_id) for entity_id in ("e1", "e2", pronoun_entity)
                )
                rows = f"1 Tom {first}", "2 met", f"3 Helen {second}", "4 and", f"5 he {pronoun}", "6 smiled"
                treebank = format_treebank(fields, *rows)
                treebank += "# newdoc\n" + treebank.split("\n", 1)[1]
                self.assertEqual(self.compute_scores(treebank)[0], expected_f1)

    def test_a_mention_may_open_or_close_on_an_empty_node(self) -> None:
        for start in (
            ("1 The (e1--2", "2 farmers", "2.1 _ e1)"),
            ("0.1 _ (e1--3", "1 The", "2 farmers e1)"),
            ("0.1 _ (e1--1)", "1 The (e1--2", "2 farmers e1)"),
        ):
            treebank = format_treebank("eid-etype-head", *start, "3 sold", "4 their (e1--1)", "5 land")
            self.assertEqual(self.compute_scores(treebank), ("100.0", "100.00"))

    def test_a_declared_head_matches_a_shorter_span(self) -> None:
        for fields, is_matched in (("eid-etype-head", True), ("eid-etype-other", False)):
            rows = "1 Yesterday (e1--3", "2 ,", "3 Helen e1)", "4 lost", "5 her (e1--1)", "6 keys"
            self.assertEqual(self.compute_scores(format_treebank(fields, *rows))[1] == "100.00", is_matched)

    def test_malformed_brackets_are_errors(self) -> None:
        for fields, brackets, expected_message in (
            ("eid", "(e1", ":2: a mention of e1 is never closed"),
            ("eid", "e1)", ":2: e1 has no open mention"),
            ("etype", "(person)", "no eid or GRP field"),
            ("etype-eid", "(person)", "no entity ID"),
        ):
            self.assert_command_fails(expected_message, "eval", text=format_treebank(fields, f"1 Tom {brackets}"))


class MetricsTest(CommandCase):
    @unittest.skipUnless(importlib.util.find_spec("scorch"), "needs scorch")
    def test_the_metrics_equal_those_of_scorch(self) -> None:
        scores = importlib.import_module("scorch.scores")
        rng = random.Random(1)
        names = "Helen Tom Maria Peter Anna David Susan Mark".split()
        predicates = "lost her keys", "lost his hat", "met Laura", "thanked the nurse", "said that it rained"
        for _ in range(20):
            text = " ".join(f"{rng.choice(names)} {rng.choice(predicates)}." for _ in range(40))
            tokens = self.write_file("tokens.conll", self.read_output("resolve", "--format", "conll2012", text=text))
            output = self.read_output("resolve", "--format", "conll2012", tokens)
            predicted = parse_clusters(output)
            # The gold splits and merges the predicted clusters, and has other mentions too.
            lines = output.splitlines()
            row_indexes = [index for index, line in enumerate(lines) if line and not line.startswith("#")]
            predicted_cluster = {first: number for number, cluster in enumerate(predicted) for first, _ in cluster}
            for token_index, line_index in enumerate(row_indexes):
                cluster = predicted_cluster.get(token_index, rng.randrange(100))
                cluster = rng.randrange(12) if rng.random() < 0.6 and token_index in predicted_cluster else cluster
                lines[line_index] = lines[line_index].rsplit("\t", 1)[0] + (f"\t({cluster})" if cluster < 14 else "\t-")
            gold = [cluster for cluster in parse_clusters("\n".join(lines)) if len(cluster) > 1]

            # Two copies of a document have the scores of one.
            metrics = parse_metrics(
                self.read_output("eval", self.write_file("gold.conll", ("\n".join(lines) + "\n") * 2))
            )
            for name, metric in (("MUC", scores.muc), ("B-cubed", scores.b_cubed), ("CEAF-e", scores.ceaf_e)):
                recall, precision, f1 = metric(gold, predicted)
                for printed, expected in zip(metrics[name], (precision, recall, f1), strict=True):
                    self.assertAlmostEqual(float(printed), 100 * expected, delta=0.006)
            self.assertAlmostEqual(float(metrics["CoNLL"][2]), 100 * scores.conll2012(gold, predicted), delta=0.006)

    def test_conllu_output_has_the_span_and_head_of_each_mention(self) -> None:
        text = "The old nurse who came from Leeds lost her keys. Helen's brother found them, and he thanked her."
        name = self.write_file("a.conllu", self.read_output("resolve", "--format", "conllu", text=text))
        rows = [
            line for line in self.read_output("resolve", "--format", "conllu", name).splitlines() if line[:1].isdigit()
        ]
        written, open_mentions = set(), defaultdict(list)
        for row in rows:
            number = int(row.split()[0])
            brackets = "".join(re.findall(r"Entity=([^|]*)", row))
            for entity, head, closes in re.findall(r"e(\d+)(?:--(\d+))?(\)?)", brackets):
                if head:
                    open_mentions[entity].append((number, number + int(head) - 1))
                if closes:
                    written.add((int(entity), *open_mentions[entity].pop(), number))
        entities = map(json.loads, self.read_output("entities", "--format", "jsonl", name).splitlines())
        expected = {
            (entity["entity"], mention["first_token"], mention["head_token"], mention["last_token"])
            for entity in entities
            if len(entity["mentions"]) > 1
            for mention in entity["mentions"]
        }
        self.assertGreater(len(expected), 5)
        self.assertEqual(written, expected)


if __name__ == "__main__":
    unittest.main()
