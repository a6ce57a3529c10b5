"""A document's entities and quotations, from its tracker's records."""

from ctypes import byref, c_size_t, c_uint64, sizeof
from functools import cache

from . import _c
from ._c import Handle, Output, check_status, encode_text, get_value_names, load_library
from ._offsets import build_offset_map
from ._results import ChunkEntity, Entity, Phrase, Quote


class EntityReader:
    """Converts entities on demand, since a novel has thousands. Rank 0 is the most mentioned."""

    def __init__(self, records: bytes, text: str) -> None:
        size = load_library().whom_entities_size(records, len(records))
        self.handle = Handle(size, load_library().whom_entities_init, records, len(records))
        self.data = encode_text(text)
        self._text, self._offsets, self._output = text, build_offset_map(self.data), Output()

    def list_ids(self) -> list[int]:
        """By rank."""
        ids: list[int] = []
        native_entity = _c.Entity()
        while load_library().whom_entity_at(self.handle, len(ids), byref(native_entity)) == 0:
            ids.append(native_entity.id)
        return ids

    def read_entities(self) -> list[Entity]:
        return [self.read_entity(rank) for rank in range(len(self.list_ids()))]

    def read_entity(self, rank: int) -> Entity:
        native_entity = _c.Entity()
        check_status(load_library().whom_entity_at(self.handle, rank, byref(native_entity)))
        check_status(load_library().host_read_mentions(self.handle, rank, self._offsets, self._output))
        fields = iter(memoryview(self._output.take()).cast("Q").tolist())
        mentions = tuple(
            Phrase(start, end, self._text[start:end], head_start, head_end)
            for start, end, head_start, head_end in zip(fields, fields, fields, fields)
        )
        return Entity(
            native_entity.id,
            self._read_name(rank),
            get_value_names("kind")[native_entity.kind],
            get_value_names("gender")[native_entity.gender],
            get_value_names("number")[native_entity.number],
            mentions,
            self._read_name_counts(rank, len(mentions)),
            load_library().whom_entity_get_quote_count(self.handle, rank),
        )

    def read_quotes(self) -> list[Quote]:
        ranks = {entity_id: rank for rank, entity_id in enumerate(self.list_ids())}
        read_name = cache(self._read_name)
        quotes: list[Quote] = []
        native_quote = _c.Quote()
        while load_library().whom_entities_get_quote(self.handle, len(quotes), byref(native_quote)) == 0:
            span = (c_uint64 * 2)(native_quote.start, native_quote.end)
            check_status(load_library().whom_offsets_from_bytes(self._offsets, span, len(span)))
            (start, end), speaker = span, native_quote.speaker
            name = read_name(ranks[speaker]) if speaker in ranks else None
            quotes.append(Quote(start, end, self._text[start:end], speaker or None, name, native_quote.confidence))
        return quotes

    def _read_name(self, rank: int) -> str:
        data, output = self.data, self._output
        check_status(load_library().whom_entity_name(self.handle, rank, data, len(data), output.sink, output))
        return _c.decode_text(output.take())

    def _read_name_counts(self, rank: int, mention_count: int) -> tuple[tuple[str, int], ...]:
        # A whom_name_count is a start, an end and a count.
        data, rows, row_count = self.data, (c_uint64 * 3 * mention_count)(), c_size_t()
        check_status(
            load_library().whom_entity_count_names(
                self.handle, rank, data, len(data), rows, len(rows), byref(row_count)
            )
        )
        return tuple(
            (" ".join(_c.decode_text(data[start:end]).split()), count) for start, end, count in rows[: row_count.value]
        )


def read_chunk_entities(records: bytes, chunk_count: int) -> list[list[ChunkEntity]]:
    """Each record is a whom_chunk_entity. A later one of the same chunk and entity has a fuller name."""
    chunks: list[dict[int, ChunkEntity]] = [{} for _ in range(chunk_count)]
    for offset in range(0, len(records), sizeof(_c.ChunkEntity)):
        record = _c.ChunkEntity.from_buffer_copy(records, offset)
        chunks[record.chunk][record.entity] = ChunkEntity(
            record.entity, _c.decode_text(record.name), get_value_names("kind")[record.kind]
        )
    return [list(entities.values()) for entities in chunks]
