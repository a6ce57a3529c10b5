"""The parts of WordNet's database files that the lexicon uses."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

POS_CODES = {"noun": "1", "verb": "2", "adj": "3", "adv": "4"}


@dataclass
class Sense:
    file: int
    words: list[str]
    hypernyms: list[str]
    instance: bool
    gloss: str
    impersonal: bool  # A verb with the frame "it is ----ing".


def read_rows(path: Path) -> list[str]:
    return [line for line in path.read_text(encoding="latin-1").splitlines() if not line.startswith(" ")]


def read_sense(line: str) -> Sense:
    head, _, gloss = line.partition("| ")
    fields = head.split()
    words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
    hypernyms = [fields[index + 1] for index, pointer in enumerate(fields) if pointer in ("@", "@i")]
    return Sense(int(fields[1]), words, hypernyms, "@i" in fields, gloss, bool(re.search(r" \+ 03 0\d ", head)))


class WordNet:
    def __init__(self, directory: Path) -> None:
        tag_counts = {
            (*key.split(":")[0].split("%"), int(rank)): int(tag_count)
            for key, rank, tag_count in map(str.split, read_rows(directory / "cntlist.rev"))
        }
        self.synsets = {
            pos: {line[:8]: read_sense(line) for line in read_rows(directory / f"data.{pos}")} for pos in POS_CODES
        }
        # Each single word's senses, most frequent first, with a weight from its count in WordNet's tagged texts.
        self.senses: dict[str, dict[str, list[tuple[Sense, int]]]] = {pos: {} for pos in POS_CODES}
        self.irregular: dict[str, dict[str, list[str]]] = {pos: defaultdict(list) for pos in POS_CODES}
        for pos, code in POS_CODES.items():
            for word, _, count, *rest in map(str.split, read_rows(directory / f"index.{pos}")):
                if word.isalpha():
                    self.senses[pos][word] = [
                        (self.synsets[pos][offset], 6 * tag_counts.get((word, code, rank), 0) + 12 // rank)
                        for rank, offset in enumerate(rest[-int(count) :], 1)
                    ]
            for form, base, *_ in map(str.split, read_rows(directory / f"{pos}.exc")):
                if form.isalpha():
                    self.irregular[pos][base].append(form)

    def ancestors(self, sense: Sense) -> set[tuple[str, int]]:
        """The first lemma and the lexicographer file of a noun `sense`, and of each of its hypernyms."""
        ancestor_keys = {(sense.words[0], sense.file)}
        for hypernym in sense.hypernyms:
            ancestor_keys |= self.ancestors(self.synsets["noun"][hypernym])
        return ancestor_keys
