"""`nlp.add_pipe("whom")`. spaCy finds this module through the package's entry point."""

import functools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.lang.en import English
from spacy.language import Language
from spacy.pipeline import Sentencizer
from spacy.tokens import Doc, Span

from ._memory import Memory
from ._paths import StrPath
from ._resolver import Resolver
from ._results import Phrase, Token

_MEMORY_FILE = "lessons.whom"


@functools.cache
def _get_english_pipeline() -> Language:
    return English()


def _split_token(text: str) -> list[tuple[int, int]]:
    """The offsets of the words in a token. One from `merge_entities` or `merge_noun_chunks` has several."""
    if len(text.split()) == 1:
        return [(0, len(text))]
    return [(word.idx, word.idx + len(word)) for word in _get_english_pipeline().make_doc(text) if not word.is_space]


def _align_mentions(doc: Doc, text: str, mentions: Iterable[Phrase]) -> list[Span]:
    """Spans of whole tokens. A mention that only modifies its token's head, as "her" in "her keys", is omitted."""
    spans = {}
    for mention in mentions:
        span = doc.char_span(mention.start, mention.end, alignment_mode="expand")
        if span is not None and len(text[mention.end - 1 : span.end_char].split()) == 1:
            spans[span.start, span.end] = span
    return list(spans.values())


def _split_sentences(doc: Doc) -> Iterator[list[Token]]:
    if doc.has_annotation("SENT_START"):
        starts = [token.is_sent_start for token in doc]
    else:
        starts = Sentencizer().predict([doc])[0]
    sentence: list[Token] = []
    follows_blank_line = False
    for token, starts_sentence in zip(doc, starts):
        if sentence and (starts_sentence or follows_blank_line):
            yield sentence
            sentence = []
        if not token.is_space:
            for start, end in _split_token(token.text):
                sentence.append(Token(token.idx + start, token.idx + end, starts_paragraph=follows_blank_line))
                follows_blank_line = False
        follows_blank_line = token.is_space and token.text.count("\n") > 1
    yield sentence


class Component:
    """Puts each chain of two or more mentions in `doc.spans`, as "coref_clusters_1" and so on."""

    def __init__(self, resolver: Resolver, span_cluster_prefix: str, memory_file: str | None = None) -> None:
        self.resolver = resolver
        # spaCy builds a component before it calls `from_disk`, whose saved lessons make the file unnecessary.
        self._load_error: FileNotFoundError | None = None
        try:
            if memory_file:
                resolver.memory = Memory.load(memory_file)
        except FileNotFoundError as error:
            self._load_error = error
        self.span_cluster_prefix = span_cluster_prefix

    def __call__(self, doc: Doc) -> Doc:
        self._check_memory()
        text = doc.text
        entities = self.resolver.resolve_tokens(text, _split_sentences(doc)).entities()
        aligned = (_align_mentions(doc, text, mentions) for mentions in sorted(entity.mentions for entity in entities))
        chains = [chain for chain in aligned if len(chain) > 1]
        prefix = f"{self.span_cluster_prefix}_"
        for key in [key for key in doc.spans if key.startswith(prefix) and key.removeprefix(prefix).isdigit()]:
            del doc.spans[key]
        for number, chain in enumerate(chains, 1):
            doc.spans[f"{prefix}{number}"] = chain
        return doc

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        self._check_memory()
        return bytes(self.resolver.memory)

    def from_bytes(self, data: bytes, *, exclude: Iterable[str] = ()) -> "Component":
        self.resolver.memory, self._load_error = Memory(data), None
        return self

    def to_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> None:
        self._check_memory()
        Path(path).mkdir(parents=True, exist_ok=True)
        self.resolver.memory.save(Path(path, _MEMORY_FILE))

    def from_disk(self, path: StrPath, *, exclude: Iterable[str] = ()) -> "Component":
        if Path(path).exists():  # A pipeline that 0.2.0 saved has no directory for the component.
            self.resolver.memory, self._load_error = Memory.load(Path(path, _MEMORY_FILE)), None
        return self

    def _check_memory(self) -> None:
        if self._load_error is not None:
            raise self._load_error


@Language.factory(
    "whom",
    assigns=["doc.spans"],
    default_config={"model": "large", "memory": None, "settings": {}, "span_cluster_prefix": "coref_clusters"},
)
def make_component(
    nlp: Language, name: str, model: str, memory: str | None, settings: dict[str, Any], span_cluster_prefix: str
) -> Component:
    """`memory` names a file, and `settings` are the rest of `Resolver`'s."""
    return Component(Resolver(model, **settings), span_cluster_prefix, memory)
