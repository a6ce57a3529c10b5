"""The resolver."""

import codecs
import copy
import functools
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Literal, TypeVar

from . import _c
from ._c import Handle, Output, check_status, encode_text, load_library, require_str
from ._document import Document
from ._entities import read_chunk_entities
from ._errors import Error
from ._links import Links
from ._memory import Memory
from ._network import build_network
from ._offsets import build_offset_map, convert_to_byte_offsets
from ._paths import StrPath
from ._results import ChunkEntity, Entity, Link, Network, Phrase, Quote, Token
from ._settings import Settings
from ._threads import call_interruptibly, map_in_order, raise_if_cancelled

Position = int | Link | Phrase | Quote
Scope = Literal["all", "sentence", "paragraph"]
Result = TypeVar("Result")

_MAX_CHARACTER_BYTES = 4


def _get_offset(position: Position) -> int:
    return (
        position.head_start
        if isinstance(position, Phrase)
        else position.start
        if isinstance(position, Link | Quote)
        else position
    )


def _validate_threshold(threshold: float | None) -> float:
    if threshold is not None and not 0 <= threshold <= 1:
        raise Error(f"threshold must be from 0 to 1; got {threshold}")
    return _c.MEASURED_THRESHOLD if threshold is None else threshold


class Resolver:
    """Settings and taught lessons. It keeps no document, so threads may share it, and it can be pickled.

    model: "large", "small" or a model's file.
    input: what markup to skip. "auto" is "transcript" for a whole text that starts as one, and otherwise "text".
    pronouns: "all" adds links for I, you and we.
    words: your own nouns and names, as in {"Zorblat": "human feminine"}.
    aliases: names of one entity, as in {"Lizzy": "Elizabeth"}.
    memory: lessons to use and add to. By default it starts with none.
    reach: whether a lesson applies only to its own passage, or to similar sentences too.
    relative, plural, focus: the papers' methods, as in the command.
    threads: for the large model and for `map`. By default one for each core, up to 8.
    """

    def __init__(
        self,
        model: StrPath = "large",
        *,
        input: Literal["auto", "text", "markdown", "html", "transcript"] = "auto",
        pronouns: Literal["third-person", "all"] = "third-person",
        words: Mapping[str, str] | None = None,
        aliases: Mapping[str, str] | None = None,
        memory: Memory | None = None,
        reach: Literal["passage", "similar"] = "passage",
        relative: Literal["ranked", "cases", "cobweb", "recent"] = "ranked",
        plural: Literal["ranked", "first", "nearest", "focus"] = "ranked",
        focus: str = "",
        threads: int | None = None,
    ) -> None:
        if not isinstance(memory, Memory | None):
            raise TypeError(f"memory must be a whom.Memory (see whom.Memory.load); got {type(memory).__name__}")
        if not isinstance(words, Mapping | None) or not isinstance(aliases, Mapping | None):
            type_names = f"{type(words).__name__} and {type(aliases).__name__}"
            raise TypeError(f"words and aliases must be dicts of strings; got {type_names}")
        options = {"input": input, "reach": reach, "relative": relative, "plural": plural, "pronouns": pronouns}
        self._arguments = (model, dict(words or {}), dict(aliases or {}), focus, threads, options)
        self._settings = Settings(*self._arguments)
        self.memory = Memory() if memory is None else memory

    def resolve(self, text: str) -> Links:
        """A link for each pronoun, in order."""
        return self._read_document(text).take_links(text, markup=self._settings.choose_markup(text))

    def resolve_tokens(self, text: str, sentences: Iterable[Iterable[Token]]) -> Links:
        """Like `resolve`, with the caller's `sentences` of tokens."""
        document = Document(*self._create_handles(text), _MAX_CHARACTER_BYTES * len(text))
        document.feed_tokens(text, sentences)
        document.finish()
        document.apply_merges()
        return document.take_links(text)

    def entities(self, text: str) -> list[Entity]:
        """The entities of `text`, by descending mention count."""
        return self.resolve(text).entities()

    def quotes(self, text: str) -> list[Quote]:
        """The direct quotations with their speakers, in order."""
        return self.resolve(text).quotes()

    def network(self, text: str) -> Network:
        """Who appears with whom, and who answers whom."""
        return build_network(self._read_document(text).take_records(), text)

    def stream(self, pieces: Iterable[str], *, on_merge: Callable[[int, int], object] | None = None) -> Iterator[Link]:
        """The links of one document of any length, such as an open file, each as soon as it is final.

        `on_merge(merged_id, entity_id)` is called when an id turns out to be the same entity as another.
        """
        max_distance = _c.STREAM_LOOKBACK + _MAX_CHARACTER_BYTES * self._settings.chunk_length
        document = Document(*self._settings.create_handles(self.memory, "all", None), max_distance, with_mentions=False)
        window, origin = "", 0

        def take_results() -> Iterator[Link]:
            yield from document.take_links(window, origin)
            for merge in document.take_merges():
                if on_merge is not None:
                    on_merge(*merge)

        for chunk in self._split_chunks(pieces):
            if len(window) > 2 * _c.STREAM_LOOKBACK:
                origin += len(window) - _c.STREAM_LOOKBACK
                window = window[-_c.STREAM_LOOKBACK :]
            window += chunk
            document.feed(chunk)
            yield from take_results()
        document.finish()
        yield from take_results()

    def rewrite(self, text: str, *, threshold: float | None = None, scope: Scope = "all") -> str:
        """The text with its personal pronouns replaced or, with a scope, with the full names that each part needs."""
        return "".join(self._rewrite(*self._create_handles(text, scope), [text], _validate_threshold(threshold)))

    def rewrite_stream(
        self, pieces: Iterable[str], *, threshold: float | None = None, scope: Scope = "all"
    ) -> Iterator[str]:
        """Like `rewrite`, incrementally, for one document of any length."""
        return self._rewrite(
            *self._settings.create_handles(self.memory, scope, None), pieces, _validate_threshold(threshold)
        )

    def rewrite_chunks(
        self, text: str, spans: Iterable[tuple[int, int]], *, threshold: float | None = None, scope: Scope = "all"
    ) -> list[str]:
        """Resolves the whole text, and gives each span with the full name of each entity at its first mention."""
        output, _ = self._read_chunks(load_library().host_rewrite_chunks, text, spans, threshold, scope)
        return [_c.decode_text(chunk) for chunk in output.split(b"\xff")[:-1]]

    def find_chunk_entities(
        self, text: str, spans: Iterable[tuple[int, int]], *, threshold: float | None = None
    ) -> list[list[ChunkEntity]]:
        """Resolves the whole text, and gives the named entities that each span refers to, in order of first mention."""
        return read_chunk_entities(
            *self._read_chunks(load_library().whom_find_chunk_entities, text, spans, threshold, "all")
        )

    def teach(
        self, text: str, pronoun: Position, antecedents: Position | Iterable[Position] | None, note: str = ""
    ) -> None:
        """Adds a lesson to `memory`. A position is any offset in a word, or a result. None means no antecedent.

        `pronoun` may also be the head of any other mention, or a quotation or its mark, to teach its speaker.
        """
        positions = [antecedents] if isinstance(antecedents, Position) else list(antecedents or ())
        data, note_bytes = encode_text(text), encode_text(note)
        offsets = build_offset_map(data)
        [pronoun_offset], antecedent_offsets = (
            convert_to_byte_offsets(offsets, [_get_offset(pronoun)]),
            convert_to_byte_offsets(offsets, list(map(_get_offset, positions))),
        )
        arguments = (
            data,
            len(data),
            pronoun_offset,
            antecedent_offsets,
            len(antecedent_offsets),
            note_bytes,
            len(note_bytes),
        )

        def add_lesson(memory: Handle) -> int:
            return call_interruptibly(load_library().whom_teach, self._create_handles(text), memory, *arguments)

        self.memory._apply_change(add_lesson, f"cannot teach the mention at offset {_get_offset(pronoun)}")

    def map(self, call: Callable[["Resolver", str], Result], texts: Iterable[str]) -> Iterator[Result]:
        """Yields `call(resolver, text)` for each text in order, on several threads: `map(Resolver.rewrite, texts)`."""
        single_threaded = copy.copy(self)  # It shares the memory, but has settings of its own.
        single_threaded._settings.threads = 1
        return map_in_order(functools.partial(call, single_threaded), texts, self._settings.threads)

    def __getstate__(self) -> tuple[Any, Memory]:
        return self._arguments, self.memory

    def __setstate__(self, state: tuple[Any, Memory]) -> None:
        self._arguments, self.memory = state
        self._settings = Settings(*self._arguments)

    def __repr__(self) -> str:
        return f"<whom.Resolver with model {self._arguments[0]!r} and {len(self.memory)} lessons>"

    def _create_handles(self, text: str, scope: Scope = "all") -> tuple[Handle, Handle]:
        return self._settings.create_handles(self.memory, scope, require_str(text))

    def _read_document(self, text: str) -> Document:
        document = Document(*self._create_handles(text), _MAX_CHARACTER_BYTES * len(text))
        for chunk in self._split_chunks([text]):
            document.feed(chunk)
        document.finish()
        document.apply_merges()
        return document

    def _read_chunks(
        self,
        function: Callable[..., int],
        text: str,
        spans: Iterable[tuple[int, int]],
        threshold: float | None,
        scope: Scope,
    ) -> tuple[bytes, int]:
        """The output of a C function that takes chunks and a sink, and the chunk count."""
        handles, data, output = self._create_handles(text, scope), encode_text(text), Output()
        # A whom_chunk is a start, an end and scratch.
        chunks = convert_to_byte_offsets(
            build_offset_map(data), [offset for start, end in spans for offset in (start, end, 0)]
        )
        arguments = data, len(data), chunks, len(chunks) // 3, _validate_threshold(threshold)
        check_status(call_interruptibly(function, handles, *arguments, output.sink, output), "invalid spans")
        return output.take(), len(chunks) // 3

    def _rewrite(self, resolver: Handle, tracker: Handle, chunks: Iterable[str], threshold: float) -> Iterator[str]:
        rewriter = Handle(load_library().whom_rewriter_size(), load_library().whom_rewriter_init, resolver, threshold)
        rewriter.borrowed.append(tracker)
        output, decoder = Output(), codecs.getincrementaldecoder("utf-8")("surrogatepass")
        for chunk in map(encode_text, self._split_chunks(chunks)):
            check_status(load_library().whom_rewriter_feed(rewriter, chunk, len(chunk), output.sink, output))
            if part := decoder.decode(output.take()):
                yield part
        check_status(load_library().whom_rewriter_finish(rewriter, output.sink, output))
        yield decoder.decode(output.take(), final=True)

    def _split_chunks(self, texts: Iterable[str]) -> Iterator[str]:
        length = self._settings.chunk_length
        for text in texts:
            for start in range(0, len(require_str(text)), length):
                raise_if_cancelled()
                yield text[start : start + length]
