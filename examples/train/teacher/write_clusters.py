"""Write whole coreference clusters and speakers as the trainer's --clusters reads them.

A document is a line "TEXT_BYTES MENTION_COUNT QUOTE_COUNT COVERAGE WEIGHT", its text, a line
"START END HEAD_START HEAD_END ENTITY KIND" for each mention, and a line "START END ENTITY" for each quotation.
cluster_texts.hpp defines the values.

    write_clusters.py annotated CONLLU_FILE [--coverage NAME] [--quotations JSON_FILE] OUTPUT
    write_clusters.py labelled WHOM_COMMAND DATA_DIRECTORY OUTPUT
"""

from __future__ import annotations

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby
from pathlib import Path
from typing import Any

sys.path.append(str(Path(__file__).parent.parent / "large"))

import texts
import treebank

COVERAGES = ("complete", "named_kinds", "partial")
UNKNOWN, PERSON, ORGANIZATION, LOCATION, THING = range(5)
KINDS = {
    **dict.fromkeys(("", "x", "unknown"), UNKNOWN),
    **dict.fromkeys(("person", "PER"), PERSON),
    **dict.fromkeys(("organization", "ORG"), ORGANIZATION),
    **dict.fromkeys(("place", "FAC", "GPE", "LOC"), LOCATION),
}
# How many words of each source the large model labels.
SOURCE_WORDS = {"news": 200_000, "wikipedia": 300_000, "fiction": 300_000, "forums": 60_000}
MAX_DOCUMENT_CHARACTERS = 14_000
PARAGRAPH_BREAK_PROBABILITY = 0.3
LABELLED_WEIGHT = 0.5
NAME = re.compile(rb"[A-Z][\w.]*(?: [A-Z][\w.]*)+")


@dataclass
class LabelledText:
    text: bytes
    coverage: str
    weight: float
    mentions: list[tuple[int, ...]] = field(default_factory=list)
    quotes: list[tuple[int, ...]] = field(default_factory=list)

    def serialise(self) -> bytes:
        counts = (len(self.text), len(self.mentions), len(self.quotes), COVERAGES.index(self.coverage), self.weight)
        header, *rows = (" ".join(map(str, row)).encode() for row in (counts, *self.mentions, *self.quotes))
        return b"\n".join((header, self.text, *rows, b""))


def insert_paragraph_breaks(sentences: list[list[treebank.Token]], quotations: list[list[int]]) -> None:
    """LitBank has lost its paragraphs. A novel starts one at each change of speaker, and occasionally in narration."""
    rng = random.Random(len(sentences))
    speakers = {first: speaker for first, _, _, _, speaker in sorted(quotations, reverse=True)}
    continued = {number for first, _, last, _, _ in quotations for number in range(first + 1, last + 1)}
    previous_speaker = None
    for number, sentence in enumerate(sentences):
        speaker = speakers.get(number)
        is_new_turn = speaker is not None and previous_speaker not in (None, speaker)
        may_break = speaker is None or previous_speaker is None
        if number not in continued and (is_new_turn or (may_break and rng.random() < PARAGRAPH_BREAK_PROBABILITY)):
            sentence[0].separator, previous_speaker = "\n\n", None
        previous_speaker = previous_speaker if speaker is None else speaker


def read_annotated(options: argparse.Namespace) -> Iterator[LabelledText]:
    quotations = json.loads(options.quotations.read_text()) if options.quotations else {}
    for name, tree in treebank.read_trees(options.conllu).items():
        sentences = [list(tokens) for _, tokens in groupby(tree.tokens, lambda token: token.sentence)]
        if options.paragraphs:
            insert_paragraph_breaks(sentences, quotations.get(name, []))
        labelled = LabelledText(tree.join_text().encode(), options.coverage, options.weight)
        tree.align_tokens(labelled.text)
        entities = {entity: number for number, entity in enumerate(tree.chains, 1)}
        for entity, chain in tree.chains.items():
            for mention in chain.mentions:
                parts = [part for part in treebank.find_head(mention).list_name_parts() if part in mention]
                head = (min(part.start for part in parts), max(part.end for part in parts))
                kind = KINDS.get(chain.entity_type, THING)
                labelled.mentions.append((mention[0].start, mention[-1].end, *head, entities[entity], kind))
        for first_sentence, first, last_sentence, last, speaker in quotations.get(name, []):
            span = (sentences[first_sentence][first].start, sentences[last_sentence][last].end)
            labelled.quotes.append((*span, entities.get(str(speaker), 0)))
        yield labelled


def sample_texts(data: Path, source: str, word_count: int) -> Iterator[bytes]:
    """Evenly spaced documents. Every third loses its paragraph breaks, as extracted text often does."""
    documents = [document.text[:MAX_DOCUMENT_CHARACTERS] for document in texts.read_unlabelled(data, source)]
    step = max(1, sum(document.count(" ") for document in documents) // word_count)
    for number, document in enumerate(documents[::step]):
        is_flattened = number % 3 == 0 and source.startswith("fiction")
        yield (" ".join(document.split()) if is_flattened else document).encode()


def run_large_model(command: Path, paths: list[Path]) -> dict[str, list[dict[str, Any]]]:
    arguments: list[Path | str] = [command, "entities", "--model", "large", "--format", "jsonl", *paths]
    lines = defaultdict(list)
    for line in map(json.loads, subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout.splitlines()):
        lines[line["file"]].append(line)
    return lines


def find_name_span(text: bytes, mention: dict[str, int]) -> tuple[int, int]:
    """The run of capitalised words that holds the head, or else the head."""
    for name in NAME.finditer(text, mention["start"], mention["end"]):
        if name.start() <= mention["head_start"] < name.end():
            return name.span()
    return mention["head_start"], mention["head_end"]


def label_texts(command: Path, documents: list[bytes]) -> Iterator[LabelledText]:
    """Without speakers, which the large model attributes no better than the small one."""
    with tempfile.TemporaryDirectory() as directory:
        paths = [Path(directory, f"{number}.txt") for number in range(len(documents))]
        for path, text in zip(paths, documents, strict=True):
            path.write_bytes(text)
        entities = run_large_model(command, paths)
    for path, text in zip(paths, documents, strict=True):
        labelled = LabelledText(text, "complete", LABELLED_WEIGHT)
        for entity in entities[str(path)]:
            kind = KINDS.get(entity["kind"], THING)
            for mention in entity["mentions"]:
                head = find_name_span(text, mention)
                labelled.mentions.append((mention["start"], mention["end"], *head, entity["entity"], kind))
        yield labelled


def read_labelled(options: argparse.Namespace) -> Iterator[LabelledText]:
    for source, word_count in SOURCE_WORDS.items():
        yield from label_texts(options.command, list(sample_texts(options.data, source, word_count)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    actions = parser.add_subparsers(required=True)
    annotated = actions.add_parser("annotated", help="convert a CoNLL-U file with Entity= brackets")
    annotated.set_defaults(read_texts=read_annotated)
    annotated.add_argument("conllu", type=Path)
    annotated.add_argument("--coverage", choices=COVERAGES, default="complete")
    annotated.add_argument("--weight", type=float, default=1)
    annotated.add_argument("--quotations", type=Path, help="LitBank's speakers")
    annotated.add_argument("--paragraphs", action="store_true", help="insert paragraph breaks by the speakers")
    labelled = actions.add_parser("labelled", help="have the large model label unlabelled text")
    labelled.set_defaults(read_texts=read_labelled)
    labelled.add_argument("command", type=Path)
    labelled.add_argument("data", type=Path)
    for action in (annotated, labelled):
        action.add_argument("output", type=Path)
    options = parser.parse_args()
    options.output.write_bytes(b"".join(text.serialise() for text in options.read_texts(options)))


if __name__ == "__main__":
    main()
