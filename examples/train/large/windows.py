"""Encodes a passage as the fixed-size arrays that the student and the teachers read."""

from __future__ import annotations

import zlib
from enum import IntEnum
from functools import cache
from itertools import accumulate

import numpy as np
from tokenizers import Tokenizer
from transformers.utils import cached_file
from words import CONJUNCTIONS, PARAGRAPH, PARTICIPANTS, PRONOUNS, QUOTATION_MARKS, Passage

LONG_WINDOW, SHORT_WINDOW = 320, 64  # In the student's subwords.
TEACHER_WINDOW = {LONG_WINDOW: 352, SHORT_WINDOW: 80}
GROUP_SIZE = 8  # Consecutive windows that the long-range pointer sees together.
PADDING = -1
Arrays = dict[str, np.ndarray]


class Shape(IntEnum):
    """The vocabulary has no capitals, so each subword has one of these. An opening quotation mark is capitalised."""

    LOWER = 0
    CAPITALISED = 1
    UPPER = 2
    PARAGRAPH = 3


class WordClass(IntEnum):
    OTHER = 0
    PRONOUN = 1
    PARTICIPANT = 2
    CONJUNCTION = 3
    QUOTATION_MARK = 4


@cache
def load_tokenizer(base: str) -> Tokenizer:
    tokenizer = Tokenizer.from_file(cached_file(base, "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.no_truncation()
    return tokenizer


@cache
def split_subwords(base: str, word: str) -> list[int]:
    """The library reads a word in another script as unknown, so the student does too."""
    tokenizer = load_tokenizer(base)
    unknown: list[int] = [tokenizer.token_to_id("[UNK]")]
    if not word.isascii() and word != "—":
        return unknown
    return tokenizer.encode("¶" if word == PARAGRAPH else word, add_special_tokens=False).ids[:12] or unknown


@cache
def describe_word(word: str) -> tuple[WordClass, int, Shape]:
    """Its class, a hash that ignores case, and its shape."""
    lower = word.lower()
    classes = enumerate((PRONOUNS, PARTICIPANTS, CONJUNCTIONS, QUOTATION_MARKS), 1)
    word_class = WordClass(next((number for number, members in classes if lower in members), 0))
    shape = Shape.PARAGRAPH if word == PARAGRAPH else Shape.LOWER
    if word[0].isupper():
        shape = Shape.UPPER if len(word) > 1 and word[-1].isupper() else Shape.CAPITALISED
    return word_class, zlib.crc32(lower.encode()) >> 1, shape


def opens_quotation(passage: Passage, index: int) -> bool:
    follows_space = index == 0 or passage.is_spaced[index] or passage.words[index - 1] in (PARAGRAPH, "(", "—", ":")
    return follows_space and not all(passage.is_spaced[index + 1 : index + 2])


def pad_array(values: object, length: int, dtype: type, fill: int = 0) -> np.ndarray:
    array: np.ndarray = np.full(length, fill, dtype)
    kept = np.asarray(values)[:length]
    array[: len(kept)] = kept
    return array


def stack_windows(windows: list[Arrays]) -> Arrays:
    return {name: np.stack([window[name] for window in windows]) for name in windows[0]}


class WindowEncoder:
    def __init__(self, student_base: str, teacher_bases: list[str]) -> None:
        self.student_base, self.teacher_bases = student_base, teacher_bases

    def find_window_end(self, words: list[str], first: int) -> int:
        subword_count, end = 2, first
        while end < len(words):
            subword_count += len(split_subwords(self.student_base, words[end]))
            if subword_count > LONG_WINDOW:
                break
            end += 1
        return end

    def encode_for_student(self, passage: Passage, length: int) -> Arrays:
        tokenizer = load_tokenizer(self.student_base)
        subwords = [split_subwords(self.student_base, word) for word in passage.words]
        classes, hashes, word_shapes = map(list, zip(*map(describe_word, passage.words)))
        for index in np.flatnonzero(np.array(classes) == WordClass.QUOTATION_MARK):
            word_shapes[index] = Shape.CAPITALISED if opens_quotation(passage, index) else Shape.LOWER
        sizes = list(map(len, subwords))
        ids = [tokenizer.token_to_id("[CLS]"), *(id_ for word in subwords for id_ in word)][: length - 1]
        firsts = pad_array(list(accumulate(sizes[:-1], initial=1)), length, np.int16, length - 1).clip(max=length - 1)
        return {
            "ids": pad_array([*ids, tokenizer.token_to_id("[SEP]")], length, np.int16, PADDING),
            "shapes": pad_array(np.repeat([Shape.LOWER, *word_shapes], [1, *sizes])[: len(ids)], length, np.uint8),
            "firsts": firsts,
            "classes": pad_array(classes, length, np.uint8),
            "hashes": pad_array(hashes, length, np.int32),
            "is_valid": firsts < length - 1,
        }

    def encode(
        self, passage: Passage, length: int, document: int, position: int, view: Passage | None = None
    ) -> Arrays:
        """`position` is the index of its first word in `document`. The student reads `view` in its place, if given."""
        arrays = self.encode_for_student(view or passage, length)
        is_unchanged = [a.lower() == b.lower() for a, b in zip(passage.words, (view or passage).words)]
        arrays["is_unchanged"] = pad_array(is_unchanged, length, np.bool_)
        arrays["document"], arrays["position"] = np.array(document, np.int64), np.array(position, np.int32)
        triples = zip([PARAGRAPH, *passage.words], passage.words, passage.is_spaced)
        spellings = [" " * (is_spaced or before == PARAGRAPH) + word for before, word, is_spaced in triples]
        starts = np.cumsum(list(map(len, spellings))) - list(map(len, passage.words))
        limit = TEACHER_WINDOW[length]
        for number, base in enumerate(self.teacher_bases):
            encoding = load_tokenizer(base).encode("".join(spellings))
            firsts = 1 + np.searchsorted([end for _, end in encoding.offsets[1:-1]], starts, side="right")
            firsts = pad_array(firsts.clip(max=limit - 1), length, np.int16, limit - 1)
            arrays[f"teacher{number}_ids"] = pad_array(encoding.ids, limit, np.int32, PADDING)
            arrays[f"teacher{number}_firsts"] = firsts
            arrays["is_valid"] &= firsts < limit - 1
        return arrays
