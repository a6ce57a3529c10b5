"""Turns the annotated corpora into words with a label for each output head."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path
from typing import Any

from treebank import NOMINAL, Chain, Token, Tree, find_head, read_trees
from words import CONJUNCTIONS, FIRST_PERSON, PARAGRAPH, PARTICIPANTS, PERSONAL, RELATIVE, split_words

UNKNOWN = -1
NO_SPEAKER = -2  # Of a quotation mark that encloses no speech.
ENTITY_TYPES = "person place organization object event time substance animal plant abstract".split()
ACE_TYPES = {"PER": "person", "FAC": "place", "GPE": "place", "LOC": "place", "ORG": "organization", "VEH": "object"}
PARTICIPANT_WEIGHT, NOUN_WEIGHT, UNCERTAIN_WEIGHT, NAME_PART_WEIGHT, OTHER_WEIGHT = 0.6, 0.6, 0.3, 0.1, 0.01
MAX_QUOTATION_WORDS = 200


class Coverage(Enum):
    """Which mentions a corpus marks."""

    ALL = "all"
    BASE_PHRASES = "base phrases"  # Without their modifiers, and without possessives.
    ACE = "ace"  # People, places, organizations and vehicles.
    COREFERENT = "coreferent"  # No singletons.
    PARTIAL = "partial"


COVERAGE = {"gum": Coverage.ALL, "tne": Coverage.BASE_PHRASES, "news": Coverage.BASE_PHRASES, "litbank": Coverage.ACE}
COVERAGE |= dict.fromkeys(("grimm", "long"), Coverage.COREFERENT)


@dataclass(eq=False, slots=True)
class Word:
    """A name's head is its last word, and a coordination's its conjunction."""

    text: str
    is_spaced: bool
    sentence: int = 0
    turn: str = ""  # The speaker, in a transcript.
    mention: int = UNKNOWN
    ace: int = UNKNOWN
    name: int = UNKNOWN
    entity_type: int = UNKNOWN
    chain: int = UNKNOWN  # Of the mention that it heads,
    name_chain: int = UNKNOWN  # and of the one whose name it is part of.
    span: tuple[Word, Word] | None = None
    weight: float = 0  # Of its antecedent in the loss.
    answers: list[Word] | None = None  # Its antecedents, where no chain gives them.
    has_split_antecedent: bool = False
    is_unmarked: bool = False  # It may be a mention that the corpus omits.
    is_noun: bool = False
    conjuncts: list[Word] = field(default_factory=list)
    speaker: int = UNKNOWN  # For a quotation mark: the speaker's chain.
    quotation: int = UNKNOWN


class DocumentLabeller:
    def __init__(self, source: str, tree: Tree, coverage: Coverage) -> None:
        self.text, self.tree, self.coverage = split_words(source), tree, coverage
        self.words = [Word(text, is_spaced) for text, is_spaced in zip(self.text.words, self.text.is_spaced)]
        self.chain_numbers = {entity: number for number, entity in enumerate(tree.chains)}
        tree.align_tokens(source.encode())
        for token in tree.tokens:
            self.label_token(token)
            self.label_coordination(token)
        for entity, chain in tree.chains.items():
            self.label_chain(self.chain_numbers[entity], chain)

    def find_indices(self, tokens: list[Token]) -> list[int]:
        return sorted({index for token in tokens for index in self.text.find_words(token.start, token.end)})

    def find_conjunction(self, after: int, before: int) -> int | None:
        return next((i for i in range(before - 1, after, -1) if self.words[i].text.lower() in CONJUNCTIONS), None)

    def label_token(self, token: Token) -> None:
        for index in self.find_indices([token]):
            word = self.words[index]
            word.sentence, word.turn = token.sentence, token.speaker
            word.is_noun = token.tag in ("NOUN", "PROPN") and token.relation != "compound"
            if not self.tree.chains:
                continue
            is_nominal = token.tag in NOMINAL | {"CCONJ"}
            word.mention = 0 if self.coverage is Coverage.ALL or not is_nominal else UNKNOWN
            word.ace = 0 if self.coverage is Coverage.ACE else UNKNOWN
            if self.coverage is Coverage.ALL and not is_nominal and word.text.lower() not in RELATIVE:
                word.weight = OTHER_WEIGHT
            elif self.coverage is Coverage.COREFERENT and word.is_noun:
                word.weight = UNCERTAIN_WEIGHT

    def label_coordination(self, first: Token) -> None:
        if first.relation == "conj" or first.tag not in NOMINAL - {"ADJ"} or not first.list_conjuncts():
            return
        names = [self.find_indices(conjunct.list_name_parts()) for conjunct in (first, *first.list_conjuncts())]
        heads = sorted(name[-1] for name in names if name)
        for count in range(2, len(heads) + 1):
            if (conjunction := self.find_conjunction(heads[count - 2], heads[count - 1])) is not None:
                self.words[conjunction].conjuncts = [self.words[head] for head in heads[:count]]

    def find_name(self, mention: list[Token]) -> list[int]:
        head = find_head(mention)
        conjuncts = [conjunct for conjunct in head.list_conjuncts() if conjunct in mention]
        ends = self.find_indices([head, conjuncts[-1]]) if conjuncts else []
        if ends and (conjunction := self.find_conjunction(ends[0], ends[-1])) is not None:
            return [conjunction]
        return self.find_indices([part for part in head.list_name_parts() if part in mention])

    def label_chain(self, number: int, chain: Chain) -> None:
        entity_type = ACE_TYPES.get(chain.entity_type, chain.entity_type)
        is_split = any("SplitAnte" in mention[0].misc for mention in chain.mentions)
        for mention in chain.mentions:
            name, span, tag = self.find_name(mention), self.find_indices(mention), find_head(mention).tag
            if not name or self.words[name[-1]].chain != UNKNOWN:
                continue
            head = self.words[name[-1]]
            for part in (self.words[index] for index in name[:-1] if self.words[index].chain == UNKNOWN):
                part.name_chain, part.weight = number, NAME_PART_WEIGHT
            head.chain = head.name_chain = number
            if tag not in NOMINAL:  # A clause is only ever found as the antecedent of a later mention.
                continue
            head.mention, head.name, head.has_split_antecedent = 1, int(tag == "PROPN"), is_split
            head.entity_type = ENTITY_TYPES.index(entity_type) if entity_type in ENTITY_TYPES else UNKNOWN
            head.ace = 1 if self.coverage is Coverage.ACE else UNKNOWN
            lower = head.text.lower()
            head.weight = 1 if lower in PERSONAL else PARTICIPANT_WEIGHT if lower in PARTICIPANTS else NOUN_WEIGHT
            if self.coverage is not Coverage.BASE_PHRASES:
                head.span = self.words[span[0]], self.words[span[-1]]

    def label_pronouns(self, pronouns: list[dict[str, Any]]) -> None:
        """From a task file: the relative pronouns, and the personal ones that are in no chain."""
        for pronoun in pronouns:
            word = self.words[self.text.find_words(pronoun["start"], pronoun["end"])[0]]
            if word.mention == 1 or word.text.lower() not in PERSONAL | RELATIVE:
                continue
            word.answers, word.weight = [], 1
            for answer in pronoun["answers"]:
                groups = [[index for span in group for index in self.text.find_words(*span)] for group in answer]
                is_list = len(groups) > 1 and all(groups)
                conjunction = self.find_conjunction(min(groups[0]), max(groups[-1])) if is_list else None
                word.answers += [self.words[i] for i in (groups[-1] if conjunction is None else [conjunction])]

    def label_quotation(self, first: int, last: int, speaker: int) -> None:
        for word in self.words[first : last + 1]:
            word.quotation = first
        for word in (self.words[first], self.words[last]):
            word.speaker = UNKNOWN if word.text.isalnum() else speaker

    def label_quotations(self, quotations: list[list[int]]) -> None:
        tokens = self.tree.tokens
        starts = {token.sentence: index for index, token in reversed(list(enumerate(tokens)))}
        for word in self.words:
            word.speaker = NO_SPEAKER if word.text == '"' else UNKNOWN
        for first_sentence, first, last_sentence, last, entity in quotations:
            if span := self.find_indices(tokens[starts[first_sentence] + first : starts[last_sentence] + last + 1]):
                self.label_quotation(span[0], span[-1], self.chain_numbers.get(str(entity), UNKNOWN))

    def infer_speakers(self) -> None:
        """Where no speakers are annotated, a quotation's "I" shows its speaker."""
        marks = [index for index, word in enumerate(self.words) if word.text == '"']
        for first, last in zip(marks, marks[1:]):
            inside = self.words[first + 1 : last]
            opens = first == 0 or self.words[first].is_spaced
            if not (opens and inside and len(inside) < MAX_QUOTATION_WORDS) or inside[0].is_spaced:
                continue
            chains = {word.chain for word in inside if word.text.lower() in FIRST_PERSON} - {UNKNOWN}
            if len(chains) == 1 and not self.words[last].is_spaced and all(w.text != PARAGRAPH for w in inside):
                self.label_quotation(first, last, chains.pop())

    def finish(self) -> list[Word]:
        for word in self.words:
            lower = word.text.lower()
            is_content = not self.tree.tokens and word.text.islower() and len(lower) > 3
            word.is_unmarked = not word.weight and (lower in PERSONAL | PARTICIPANTS or is_content)
        return self.words


def read_corpus(data_directory: Path, name: str) -> list[list[Word]]:
    """A corpus of the data directory, such as "train-gum"."""
    tree_path = data_directory / "conllu" / f"{name}.conllu"
    quotation_path = data_directory / "quotations" / f"{name}.json"
    trees = read_trees(tree_path) if tree_path.exists() else {}
    quotations = json.loads(quotation_path.read_text()) if quotation_path.exists() else {}
    coverage = COVERAGE.get(name.partition("-")[2], Coverage.PARTIAL)
    documents = []
    for task in map(json.loads, (data_directory / "tasks" / f"{name}.jsonl").read_bytes().splitlines()):
        labeller = DocumentLabeller(task["text"], trees.get(task["id"], Tree([], {})), coverage)
        labeller.label_pronouns(task["pronouns"])
        if task["id"] in quotations:
            labeller.label_quotations(quotations[task["id"]])
        else:
            labeller.infer_speakers()
        documents.append(labeller.finish())
    return documents


def read_corefud(path: Path) -> list[list[Word]]:
    """A user's file. Its coverage is inferred from whether it marks singletons."""
    trees = read_trees(path).values()
    chains = [chain for tree in trees for chain in tree.chains.values()]
    if not chains:
        raise ValueError(f"{path} has no Entity= annotation in its MISC column")
    coverage = Coverage.ALL if any(len(chain.mentions) == 1 for chain in chains) else Coverage.COREFERENT
    labellers = [DocumentLabeller(tree.join_text(), tree, coverage) for tree in trees]
    for labeller in labellers:
        labeller.infer_speakers()
    return [labeller.finish() for labeller in labellers]
