"""Reads the trees and the coreference of a CoNLL-U or CorefUD file."""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

NOMINAL = {"NOUN", "PROPN", "NUM", "PRON", "DET", "ADJ", "SYM", "X"}
MAX_ALIGNMENT_GAP = 24  # In bytes, between one token and the next.


@dataclass(eq=False)
class Token:
    form: str
    tag: str
    relation: str
    misc: dict[str, str]
    sentence: int
    speaker: str
    separator: str  # The white space before it.
    start: int = 0
    end: int = 0
    head: Token | None = None
    children: list[Token] = field(default_factory=list)

    def continues_name(self) -> bool:
        compound = self.relation == "compound" and self.head is not None and self.tag == self.head.tag == "PROPN"
        return compound or self.relation in ("flat", "flat:name", "nmod:desc")

    def list_name_parts(self) -> list[Token]:
        return [self, *(part for child in self.children if child.continues_name() for part in child.list_name_parts())]

    def list_conjuncts(self) -> list[Token]:
        """The conjuncts after this one. UD attaches them all to the first, and spaCy each to the one before."""
        following = [child for child in self.children if child.relation == "conj"]
        return [conjunct for child in following for conjunct in (child, *child.list_conjuncts())]


@dataclass
class Chain:
    entity_type: str = ""
    mentions: list[list[Token]] = field(default_factory=list)


@dataclass
class Tree:
    """One document."""

    tokens: list[Token]
    chains: dict[str, Chain]

    def join_text(self) -> str:
        return "".join(token.separator + token.form for token in self.tokens).lstrip()

    def align_tokens(self, text: bytes) -> None:
        cursor = 0
        for token in self.tokens:
            form = token.form.encode()
            found = text.find(form, cursor, cursor + len(form) + MAX_ALIGNMENT_GAP)
            token.start, cursor = (cursor, cursor) if found < 0 else (found, found + len(form))
            token.end = cursor


def parse_sentence(block: str, sentence: int, separator: str) -> list[Token]:
    speaker = re.search(r"(?m)^# speaker = (.*)", block)
    rows = [line.split("\t") for line in block.split("\n") if re.match(r"\d+(-\d+)?\t", line)]
    if malformed := next((row for row in rows if len(row) != 10), None):
        raise ValueError(f"token line {malformed!r} has {len(malformed)} columns, expected 10")
    tokens: list[Token] = []
    joined_end, joined_misc = 0, ""
    for row in rows:
        if "-" in row[0]:  # A multiword token, such as "don't", has no space inside.
            joined_end, joined_misc = int(row[0].split("-")[1]), row[9]
            continue
        misc = dict(item.partition("=")[::2] for item in row[9].split("|"))
        tokens.append(Token(row[1], row[3], row[7], misc, sentence, speaker[1] if speaker else "", separator))
        spacing = joined_misc if len(tokens) == joined_end else row[9]
        separator = "" if len(tokens) < joined_end or "SpaceAfter=No" in spacing else " "
    for token, row in zip(tokens, (row for row in rows if "-" not in row[0])):
        if row[6].isdigit() and row[6] != "0":
            token.head = tokens[int(row[6]) - 1]
            token.head.children.append(token)
    return tokens


def parse_chains(tokens: list[Token], field_names: list[str]) -> dict[str, Chain]:
    chains: dict[str, Chain] = defaultdict(Chain)
    open_indices: dict[str, list[int]] = defaultdict(list)
    for index, token in enumerate(tokens):
        for opening, content, closing in re.findall(r"(\(?)([^()]+)(\)?)", token.misc.get("Entity", "")):
            fields = dict(zip(field_names, content.split("-")))
            entity = (fields.get("eid", fields.get("GRP", "")) if opening else content).partition("[")[0]
            if opening:
                open_indices[entity].append(index)
                chains[entity].entity_type = fields.get("etype", "")
            if closing and open_indices[entity]:
                chains[entity].mentions.append(tokens[open_indices[entity].pop() : index + 1])
    return dict(chains)


def read_trees(path: Path) -> dict[str, Tree]:
    """By document id."""
    content = path.read_text(encoding="utf-8-sig")
    header = re.search(r"(?m)^# global.Entity = (.*)", content)
    field_names = header[1].strip().split("-") if header else ["eid", "etype"]
    parts = ["", *re.split(r"(?m)^# newdoc(?: id = )?(.*)\n", content)]
    trees = {}
    for number, (name, document) in enumerate(zip(parts[::2], parts[1::2])):
        tokens: list[Token] = []
        for sentence, block in enumerate(document.strip().split("\n\n")):
            tokens += parse_sentence(block, sentence, "\n\n" if "# newpar" in block else " ")
        if tokens:
            trees[name or str(number)] = Tree(tokens, parse_chains(tokens, field_names))
    return trees


def find_head(mention: list[Token]) -> Token:
    roots = [token for token in mention if token.head not in mention and token.tag != "PUNCT"] or mention
    return min(roots, key=lambda token: token.tag not in ("NOUN", "PROPN"))
