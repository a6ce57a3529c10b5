"""A program's own turns as a text."""

import bisect
from collections.abc import Iterable
from typing import Any

from . import _c
from ._c import Output, check_status, encode_text, load_library
from ._errors import Error


class Transcript(str):
    """The text of `(speaker, text)` turns, which every call takes. An empty speaker is an unknown one."""

    _turns: list[tuple[str, str]]
    _turn_starts: list[int]
    _text_starts: list[int]

    def __new__(cls, turns: Iterable[tuple[str, str]]) -> "Transcript":
        pairs = [(speaker, text) for speaker, text in turns]
        output, parts, turn_starts, text_starts, length = Output(), [], [], [], 0
        for index, (speaker, text) in enumerate(pairs):
            label, speech = encode_text(speaker), encode_text(text)
            status = load_library().whom_write_turn(label, len(label), speech, len(speech), output.sink, output)
            check_status(status, f"turn {index}: speaker size {len(label)} bytes (at most {_c.MAX_SPEAKER_SIZE})")
            parts.append(_c.decode_text(output.take()))
            turn_starts.append(length)
            length += len(parts[-1])
            text_starts.append(length - len(text) - len("\n"))
        transcript = super().__new__(cls, "".join(parts))
        transcript._turns, transcript._turn_starts, transcript._text_starts = pairs, turn_starts, text_starts
        return transcript

    def __reduce__(self) -> tuple[Any, ...]:
        return Transcript, (self._turns,)

    def locate(self, offset: int) -> tuple[int, int]:
        """The index of the turn at `offset`, and the offset in that turn's text, which is negative for its speaker."""
        if not 0 <= offset < len(self):
            raise Error(f"offset {offset} is outside the text")
        index = bisect.bisect(self._turn_starts, offset) - 1
        return index, offset - self._text_starts[index]


def split_turns(text: str) -> list[tuple[str, str]]:
    """The `(speaker, text)` turns of a `Transcript`, or of its rewritten text."""
    turns = (turn.removesuffix("\n").partition("\x1f: ") for turn in text.split("\x1e")[1:])
    return [(speaker, speech) for speaker, _, speech in turns]
