"""Splits text into the words that the encoders point at: runs of letters and digits, marks, and paragraph breaks."""

from __future__ import annotations

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field
from itertools import accumulate

PARAGRAPH = "\n"
RELATIVE = {"who", "whom", "whose", "which", "that", "where"}
SHE = {"she", "her", "hers", "herself"}
HE_SHE = {"he", "him", "his", "himself"} | SHE
IT = {"it", "its", "itself"}
THEY = {"they", "them", "their", "theirs", "themselves", "themself"}
PERSONAL = HE_SHE | IT | THEY
PRONOUNS = PERSONAL | RELATIVE
FIRST_PERSON = {"i", "me", "my", "mine", "myself"}
PARTICIPANTS = FIRST_PERSON | set(
    "we us our ours ourselves you your yours yourself yourselves thou thee thy ye".split()
)
QUOTATION_MARKS = {'"', "'"}
CONJUNCTIONS = {"and", "or", "nor", "&"}

# The library reads each variant of a mark as one spelling, and the encoders must be trained on that spelling.
SPELLINGS = {"``": '"', "''": '"', "–": "-", "−": "-", "―": "—", "…": "...", "£": "$", "€": "$", "¥": "$"}
SPELLINGS |= dict.fromkeys("“”„«»", '"') | dict.fromkeys("‘’‚`´", "'") | {"[": "(", "]": ")", "{": "(", "}": ")"}
WORD = re.compile(r"(\n\s*\n)|(--+)|``|''|(?:[^\W_]|[\u0300-\u036f])+|[^\s_*]")


@dataclass
class Passage:
    """Parallel lists, one item a word."""

    words: list[str] = field(default_factory=list)
    is_spaced: list[bool] = field(default_factory=list)

    def get_slice(self, first: int, end: int) -> Passage:
        return Passage(self.words[first:end], self.is_spaced[first:end])


@dataclass
class Text(Passage):
    """A passage with each word's UTF-8 byte offsets in its source."""

    starts: list[int] = field(default_factory=list)
    ends: list[int] = field(default_factory=list)

    def find_words(self, start: int, end: int) -> range:
        return range(bisect_right(self.ends, start), bisect_left(self.starts, end))


def remove_accents(word: str) -> str:
    return "".join(letter for letter in unicodedata.normalize("NFD", word) if not unicodedata.combining(letter))


def split_words(source: str) -> Text:
    offsets = range(len(source) + 1) if source.isascii() else [0, *accumulate(len(c.encode()) for c in source)]
    text = Text()
    previous_end = 0
    for match in WORD.finditer(source):
        word = PARAGRAPH if match[1] else "—" if match[2] else SPELLINGS.get(match[0], match[0])
        word = word if word.isascii() else remove_accents(word)
        if not (word.isascii() or word.isalnum() or word == "—") or not word:
            continue
        for number, part in enumerate(word if word == "..." else [word]):
            text.words.append(part)
            text.is_spaced.append(match.start() > previous_end and number == 0)
            text.starts.append(offsets[match.start()])
            text.ends.append(offsets[match.end()])
        previous_end = match.end()
    return text
