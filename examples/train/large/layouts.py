"""Restores layout that the corpora's raw texts lack, so that the encoders learn to read it."""

from __future__ import annotations

import random
import re
from collections import Counter

from corpora import NAME_PART_WEIGHT, NOUN_WEIGHT, UNKNOWN, Word
from words import FIRST_PERSON, PARAGRAPH

PARAGRAPH_BEFORE_SPEECH_PROBABILITY = 0.6
PARAGRAPH_AFTER_SPEECH_PROBABILITY = 0.6


def make_speaker_label(speaker: str, chain: int) -> list[Word]:
    parts = [Word(part, True, mention=0, name_chain=chain) for part in re.findall(r"[A-Za-z][a-z]*", speaker)]
    for part in parts:
        part.weight = NAME_PART_WEIGHT
    head = parts[-1]
    head.mention, head.name, head.entity_type, head.chain, head.weight = 1, 1, 0, chain, NOUN_WEIGHT
    head.span = parts[0], head
    return [*parts, Word(":", False, mention=0)]


def insert_speaker_labels(words: list[Word]) -> list[Word]:
    """Writes "Name:" before each turn of a transcript, as a mention in the chain of that speaker's "I"."""
    votes = Counter((w.turn, w.chain) for w in words if w.text.lower() in FIRST_PERSON and w.chain != UNKNOWN)
    chains = {speaker: chain for (speaker, chain), _ in reversed(votes.most_common())}
    unused_chain = max(word.chain for word in words) + 1
    result: list[Word] = []
    speaker = ""
    for word in words:
        if word.turn != speaker and re.search("[A-Za-z]", word.turn):
            speaker = word.turn
            if result and result[-1].text != PARAGRAPH:
                result.append(Word(PARAGRAPH, False, mention=0))
            result += make_speaker_label(speaker, chains.setdefault(speaker, unused_chain + len(chains)))
        result.append(word)
    return result


def insert_paragraph_breaks(words: list[Word], rng: random.Random) -> list[Word]:
    """Breaks a text that has no paragraphs where fiction does: between one speaker and the next."""
    result: list[Word] = []
    speaker = UNKNOWN
    for previous, word in zip([words[0], *words], words):
        opens, closed = word.speaker >= 0 and word.quotation != previous.quotation, previous.speaker >= 0
        if word.sentence != previous.sentence and word.quotation != previous.quotation:
            changes_speaker = opens and word.speaker != speaker
            probability = PARAGRAPH_BEFORE_SPEECH_PROBABILITY * changes_speaker
            probability += PARAGRAPH_AFTER_SPEECH_PROBABILITY * closed
            if not word.text[0].islower() and rng.random() < probability:
                result.append(Word(PARAGRAPH, False, mention=0))
        speaker = word.speaker if word.speaker >= 0 else speaker
        result.append(word)
    return result


def vary_layout(words: list[Word], rng: random.Random) -> list[Word]:
    """Half of the documents stay as they are."""
    if rng.random() < 0.5:
        return words
    if len({word.turn for word in words} - {""}) > 1:
        return insert_speaker_labels(words)
    return words if any(word.text == PARAGRAPH for word in words) else insert_paragraph_breaks(words, rng)
