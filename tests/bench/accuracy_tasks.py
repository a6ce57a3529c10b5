"""The task files, a resolver's links for them, and their scores by the data directory's own scorer."""

import importlib.util
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from harness import read_output

DEV_SETS = ("dev-ewt", "dev-gum", "dev-litbank", "dev-long", "dev-muc3", "dev-news")

Span = list[int]
Answer = list[list[Span]]


@dataclass(frozen=True)
class Item:
    start: int
    form: str
    answers: list[Answer]
    cataphoric_answers: list[Answer]  # Also correct, and later in the sentence.


@dataclass(frozen=True)
class Document:
    name: str
    text: bytes
    items: list[Item]
    corpus: str = ""


@dataclass(frozen=True)
class Link:
    heads: list[Span] = field(default_factory=list)
    confidence: float = 0.0


@dataclass(frozen=True)
class Outcome:
    document: Document
    item: Item
    family: str
    link: Link
    is_correct: bool

    @property
    def matches_gold(self) -> bool:
        """Whether the link is correct, or correctly has no antecedent."""
        return self.is_correct or not (self.link.heads or self.item.answers)


Links = Mapping[int, Link]  # One document's, by the pronoun's start.


def get_genre(document: Document) -> str:
    return document.name.split("_")[1] if document.name.startswith("GUM_") else ""


def read_tasks(data_directory: Path, *names: str) -> list[Document]:
    documents = []
    for name in names:
        for line in (data_directory / "tasks" / f"{name}.jsonl").read_bytes().splitlines():
            task = json.loads(line)
            text = task["text"].encode()
            items = [
                Item(
                    pronoun["start"],
                    text[pronoun["start"] : pronoun["end"]].decode().lower(),
                    pronoun["answers"],
                    pronoun.get("later", []),
                )
                for pronoun in task["pronouns"]
            ]
            documents.append(Document(task["id"], text, sorted(items, key=lambda item: item.start), name))
    return documents


@contextmanager
def write_temporary_files(documents: Sequence[Document]) -> Iterator[list[Path]]:
    """Each file is named for its document's index."""
    with tempfile.TemporaryDirectory() as directory:
        files = [Path(directory, str(index)) for index in range(len(documents))]
        for file, document in zip(files, documents):
            file.write_bytes(document.text)
        yield files


def parse_links(jsonl: str, document_count: int) -> list[Links]:
    links_by_document: dict[int, dict[int, Link]] = defaultdict(dict)
    for link in map(json.loads, jsonl.splitlines()):
        heads = [[phrase["head_start"], phrase["head_end"]] for phrase in link["antecedents"]]
        links_by_document[int(Path(link["file"]).name)][link["start"]] = Link(heads, link.get("confidence", 0.0))
    return [links_by_document[index] for index in range(document_count)]


def resolve_documents(whom: Path, documents: Sequence[Document], *options: object) -> list[Links]:
    with write_temporary_files(documents) as files:
        return parse_links(read_output(whom, "resolve", "--format", "jsonl", *options, *files), len(documents))


class Scorer:
    """Applies the rules of eval/score.py to single pronouns, so that any subset of them can be scored."""

    def __init__(self, data_directory: Path) -> None:
        self.script = data_directory.parent / "eval" / "score.py"
        spec = importlib.util.spec_from_file_location("score", self.script)
        if spec is None or spec.loader is None:
            raise FileNotFoundError(self.script)
        self.module: Any = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(self.module)

    def score_documents(self, documents: Sequence[Document], links: Sequence[Links]) -> list[Outcome]:
        outcomes = []
        for document, document_links in zip(documents, links):
            for item in document.items:
                link = document_links.get(item.start, Link())
                is_correct = bool(link.heads) and any(
                    self.module.is_right(document.text, link.heads, answer)
                    for answer in item.answers + item.cataphoric_answers
                )
                outcomes.append(Outcome(document, item, self.module.FAMILY_OF[item.form], link, is_correct))
        return outcomes

    def compute_metrics(self, outcomes: Iterable[Outcome]) -> dict[str, float]:
        """Links, precision, recall, f1 and accuracy."""
        counts: Counter[str] = Counter()
        for outcome in outcomes:
            is_gold, is_predicted = bool(outcome.item.answers), bool(outcome.link.heads)
            # The scorer defines these keys.
            counts.update(
                {
                    "items": 1,
                    "gold": is_gold,
                    "said": is_predicted,
                    "right": outcome.is_correct,
                    "agrees": outcome.matches_gold,
                }
            )
        return dict(self.module.figures(counts))
