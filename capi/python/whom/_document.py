"""The state of one document in a C resolver."""

import warnings
from collections.abc import Iterable
from ctypes import byref

from . import _c
from ._c import Handle, Output, check_status, encode_text, load_library
from ._links import Links
from ._offsets import convert_to_byte_offsets, create_offset_map
from ._results import Token
from ._threads import raise_if_cancelled


class Document:
    """Buffers the resolver's links and mentions until a `take_*` method returns them."""

    def __init__(self, resolver: Handle, tracker: Handle, max_distance: int, *, with_mentions: bool = True) -> None:
        """Link offsets must lie within the latest `max_distance` bytes."""
        self._resolver, self._tracker, self._offsets = resolver, tracker, create_offset_map(max_distance)
        self._links, self._phrases, self._mentions = Output(), Output(), Output()
        self._merges = Output()
        check_status(load_library().whom_tracker_set_merge_sink(tracker, self._merges.sink, self._merges))
        if with_mentions:
            check_status(load_library().whom_tracker_set_sink(tracker, self._mentions.sink, self._mentions))

    def feed(self, chunk: str) -> None:
        data = encode_text(chunk)
        check_status(load_library().whom_offsets_feed(self._offsets, data, len(data)))
        self._read_links(load_library().whom_feed(self._resolver, data, len(data)))

    def feed_tokens(self, text: str, sentences: Iterable[Iterable[Token]]) -> None:
        data = encode_text(text)
        check_status(load_library().whom_offsets_feed(self._offsets, data, len(data)))
        for sentence in map(list, sentences):
            byte_offsets = convert_to_byte_offsets(
                self._offsets, [offset for token in sentence for offset in (token.start, token.end)]
            )
            for token, start, end in zip(sentence, byte_offsets[::2], byte_offsets[1::2]):
                word, tag = data[start:end], encode_text(token.tag)
                native_token = _c.Token(word, len(word), tag, len(tag), start, end, (), token.starts_paragraph)
                if status := load_library().whom_add_token(self._resolver, byref(native_token)):
                    check_status(status, str(token))
                self._read_links(status)
            self._read_links(load_library().whom_end_sentence(self._resolver))
            raise_if_cancelled()

    def finish(self) -> None:
        self._read_links(load_library().whom_finish(self._resolver))
        if eviction_count := load_library().whom_tracker_get_eviction_count(self._tracker):
            message = (
                f"the entity store is full; {eviction_count} entities were evicted, and get a new id if they recur"
            )
            warnings.warn(message, RuntimeWarning, stacklevel=3)

    def apply_merges(self) -> None:
        """Gives the links their final entity ids. Call it after `finish`, if no link or merge has been taken."""
        check_status(load_library().host_apply_merges(self._links, self._merges))

    def take_merges(self) -> list[tuple[int, int]]:
        """For each merge since the last call, the merged id and the id that it has joined."""
        ids = memoryview(self._merges.take()).cast("I").tolist()
        return list(zip(ids[::2], ids[1::2]))

    def take_records(self) -> bytes:
        return self._mentions.take()

    def take_links(self, text: str, origin: int = 0, markup: int = 0) -> Links:
        """`text` is the document from the offset `origin`."""
        return Links(self._links.take(), self._phrases.take(), self._mentions.take(), text, origin, markup)

    def _read_links(self, status: int) -> None:
        check_status(
            status or load_library().host_read_links(self._resolver, self._offsets, self._links, self._phrases)
        )
