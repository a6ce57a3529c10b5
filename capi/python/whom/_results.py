"""Input and result types. Every offset indexes the `str`, and spans are half-open."""

from typing import NamedTuple


class Phrase(NamedTuple):
    """A word or a phrase, and the offsets of its head word."""

    start: int
    end: int
    text: str
    head_start: int
    head_end: int


class Link(NamedTuple):
    """A pronoun and its answer: one phrase for each conjunct, or none if no noun phrase is the antecedent."""

    start: int
    end: int
    text: str
    antecedents: tuple[Phrase, ...]
    confidence: float
    entity: int | None


class Entity(NamedTuple):
    """A referent in a text. Its mentions are whole phrases, in order, pronouns included."""

    id: int
    name: str
    kind: str
    gender: str
    number: str
    mentions: tuple[Phrase, ...]
    names: tuple[tuple[str, int], ...] = ()  # Each name with its count, most used first.
    quotations: int = 0  # The number of quotations attributed to it.


class Edge(NamedTuple):
    """Two entities' ids, the paragraphs in which both appear, and how often `source` speaks directly after `target`."""

    source: int
    target: int
    paragraphs: int
    answers: int


class Network(NamedTuple):
    """A text's people and the edges between them, also as the contents of a GraphML and a CSV file."""

    nodes: tuple[Entity, ...]
    edges: tuple[Edge, ...]
    graphml: str
    csv: str


class ChunkEntity(NamedTuple):
    """A named entity that a chunk refers to, with its full name. `id` is as in a link of `stream`."""

    id: int
    name: str
    kind: str


class Quote(NamedTuple):
    """A direct quotation with its marks. `speaker` is an entity's id and `name` its name, or both are None."""

    start: int
    end: int
    text: str
    speaker: int | None
    name: str | None
    confidence: float


class Token(NamedTuple):
    """A word of your own tokeniser. An empty tag is left to the model; others are Penn's or UD's."""

    start: int
    end: int
    tag: str = ""
    starts_paragraph: bool = False
