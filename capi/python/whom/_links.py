"""The links of a text, kept as the rows that host.cpp wrote."""

from collections.abc import Iterator, Sequence
from itertools import chain, repeat
from typing import Any, overload

from ._entities import EntityReader
from ._results import Entity, Link, Phrase, Quote

_PHRASE_COLUMNS = 4
_LINK_COLUMNS = 6
_CONFIDENCE_COLUMN = 5
# Links are built in batches, column by column, which is fastest in Python.
_BATCH_SIZE = 128


def _read_columns(numbers: memoryview, column_count: int, first_row: int, end_row: int) -> list[list[int]]:
    rows = numbers[first_row * column_count : end_row * column_count].tolist()
    return [rows[column::column_count] for column in range(column_count)]


def _build_named_tuples(tuple_type: type, *columns: Any) -> Iterator[Any]:
    return map(tuple.__new__, repeat(tuple_type), zip(*columns))


class Links(Sequence[Link]):
    """The links of `text`, in order. A read-only sequence that builds each `Link` on access."""

    # The defaults for a pickle that has no such attributes.
    _markup = 0
    _records = b""

    def __init__(
        self, link_rows: bytes, phrase_rows: bytes, records: bytes, text: str, origin: int = 0, markup: int = 0
    ) -> None:
        self.text, self._markup = text, markup
        self._link_rows, self._phrase_rows, self._origin = link_rows, phrase_rows, origin
        self._records = records
        self._entities: bytes | list[Entity] = records

    def entities(self) -> list[Entity]:
        """The text's entities, most mentioned first."""
        if isinstance(self._entities, bytes):
            self._entities = EntityReader(self._entities, self.text).read_entities()
        return list(self._entities)

    def quotes(self) -> list[Quote]:
        """The text's direct quotations, in order."""
        return EntityReader(self._records, self.text).read_quotes()

    def rows(self) -> list[dict[str, Any]]:
        """Flat records for a data frame or a CSV file, in which the conjuncts are joined with " + "."""
        return [
            link._asdict() | {"antecedents": " + ".join(phrase.text for phrase in link.antecedents)} for link in self
        ]

    def __len__(self) -> int:
        return len(self._link_rows) // (8 * _LINK_COLUMNS)

    def __iter__(self) -> Iterator[Link]:
        return chain.from_iterable(
            self._build_batch(first_row, _BATCH_SIZE) for first_row in range(0, len(self), _BATCH_SIZE)
        )

    @overload
    def __getitem__(self, index: int) -> Link: ...
    @overload
    def __getitem__(self, index: slice) -> list[Link]: ...
    def __getitem__(self, index: int | slice) -> Link | list[Link]:
        if isinstance(index, slice):
            return [self[link_index] for link_index in range(len(self))[index]]
        if not -len(self) <= index < len(self):
            raise IndexError(f"link index {index} is out of range for {len(self)} links")
        return next(self._build_batch(index % len(self), 1))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, Links | list) else NotImplemented

    def __repr__(self) -> str:
        return repr(list(self))

    def __getstate__(self) -> dict[str, Any]:
        # A tracker's records are not portable between library versions.
        self.entities()
        return vars(self).copy()

    def _repr_html_(self) -> str:
        from ._page import render_page  # Deferred, to keep `import whom` fast.

        return render_page(self.text, self, self.entities(), self.quotes(), self._markup)

    def _build_batch(self, first_row: int, row_count: int) -> Iterator[Link]:
        rows = memoryview(self._link_rows)
        starts, ends, phrase_starts, phrase_ends, entities, _ = _read_columns(
            rows.cast("Q"), _LINK_COLUMNS, first_row, first_row + row_count
        )
        confidences = rows.cast("d")[_CONFIDENCE_COLUMN::_LINK_COLUMNS][first_row : first_row + row_count].tolist()
        first_phrase = phrase_starts[0]
        phrases = self._build_phrases(first_phrase, phrase_ends[-1])
        antecedents = [
            phrases[phrase_start - first_phrase : phrase_end - first_phrase]
            for phrase_start, phrase_end in zip(phrase_starts, phrase_ends)
        ]
        ids = [entity or None for entity in entities]
        return _build_named_tuples(Link, starts, ends, self._slice_text(starts, ends), antecedents, confidences, ids)

    def _build_phrases(self, first_row: int, end: int) -> tuple[Phrase, ...]:
        numbers = memoryview(self._phrase_rows).cast("Q")
        starts, ends, head_starts, head_ends = _read_columns(numbers, _PHRASE_COLUMNS, first_row, end)
        return tuple(_build_named_tuples(Phrase, starts, ends, self._slice_text(starts, ends), head_starts, head_ends))

    def _slice_text(self, starts: list[int], ends: list[int]) -> list[str]:
        text, origin = self.text, self._origin
        if origin == 0:
            return [text[start:end] for start, end in zip(starts, ends)]
        return [text[start - origin : end - origin] for start, end in zip(starts, ends)]
