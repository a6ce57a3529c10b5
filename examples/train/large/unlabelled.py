"""Encodes the text that the teachers label: long windows in document order, and short passages as people type them."""

from __future__ import annotations

import json
import lzma
import os
import pickle
import random
import re
from collections.abc import Iterator
from functools import partial
from multiprocessing import Pool
from pathlib import Path

import numpy as np
from genders import Namer, People
from recipe import make_stage_parser, write_atomically
from windows import GROUP_SIZE, LONG_WINDOW, SHORT_WINDOW, Arrays, WindowEncoder, stack_windows
from words import HE_SHE, PARAGRAPH, Passage, split_words

# How often each source is read, if not once. A repeat starts at another word, so that its windows differ.
REPEATS = {"train-gum": 8, "train-litbank": 6, "train-grimm": 6, "train-ewt": 3, "train-gicoref": 2, "gap-train": 2}
REPEATS |= {"fiction": 2, "fiction-2": 2, "meetings": 2}
TRANSCRIPT_SOURCES = ("meetings", "briefings")
CHUNK_CHARACTERS = 1_500_000
MAX_DOCUMENT_CHARACTERS = 40_000  # Longer ones are split, so that each chunk mixes genres.
MAX_SHORT_WORDS = 56
SHORT_PROBABILITY = 0.11
JOB_PROBABILITY = 0.5
EXCHANGE_PROBABILITY = 0.4
NAMING_PROBABILITY = 0.4


def read_texts(path: Path) -> list[str]:
    content = path.read_bytes()
    return [
        json.loads(line)["text"]
        for line in (lzma.decompress(content) if path.suffix == ".xz" else content).splitlines()
    ]


def vary_text(source: str, text: str, repeat: int, rng: random.Random) -> str:
    """Users' text may lack its paragraphs or its speaker labels."""
    if source in TRANSCRIPT_SOURCES and rng.random() < 0.4:
        text = re.sub(r"(?m)^[^:\n]{1,40}: *", "", text)
    if source.startswith("fiction") and repeat:
        text = " ".join(text.split())
    return text[text.find(". ", rng.randrange(1200)) + 1 :] if repeat and len(text) > 2500 else text


def find_sentence_start(text: Passage, index: int) -> int:
    """The first at or after `index`."""
    words = text.words
    while 1 < index < len(words) and words[index - 1] != PARAGRAPH:
        follows_stop = words[index - 1] in ".?!" or (words[index - 1] == '"' and words[index - 2] in ".?!")
        starts = text.is_spaced[index] and (words[index][0].isupper() or words[index] == '"')
        if follows_stop and starts and not words[index - 2].istitle():
            break
        index += 1
    return min(index, len(words))


def split_short_passages(text: Passage, rng: random.Random) -> Iterator[Passage]:
    first = 0
    while first < len(text.words):
        end = find_sentence_start(text, first + rng.randint(8, 36))
        if 5 < end - first <= MAX_SHORT_WORDS:
            yield text.get_slice(first, end)
        first = end


class ChunkEncoder:
    def __init__(self, encoder: WindowEncoder, people: People, namer: Namer, seed: int) -> None:
        self.encoder, self.people, self.namer, self.rng = encoder, people, namer, random.Random(seed)
        self.windows: dict[int, list[Arrays]] = {LONG_WINDOW: [], SHORT_WINDOW: []}

    def make_student_view(self, passage: Passage, is_upper: bool) -> Passage:
        if is_upper:
            return Passage([word.upper() for word in passage.words], passage.is_spaced)
        exchanges = self.rng.random() < EXCHANGE_PROBABILITY and self.people.can_exchange(passage)
        return self.people.exchange_genders(passage, self.rng) if exchanges else passage

    def add_short_window(self, passage: Passage, view: Passage) -> None:
        self.windows[SHORT_WINDOW].append(self.encoder.encode(passage, SHORT_WINDOW, 0, 0, view))

    def add_job_passages(self, passage: Passage) -> None:
        """Both genders get the same label, so that no job can lean to a gender."""
        if not (jobs := self.people.replace_names_by_jobs(passage, self.rng)):
            return
        if self.people.can_exchange(jobs):
            self.add_short_window(jobs, jobs)
            self.add_short_window(jobs, self.people.exchange_genders(jobs, self.rng))
        if self.rng.random() < NAMING_PROBABILITY:
            named = self.namer.replace_jobs_by_people(jobs, self.rng)
            self.add_short_window(named, named)

    def add_document(self, source: str, text: Passage) -> None:
        document_id, first = self.rng.getrandbits(60), 0
        is_upper = source == "muc3" and self.rng.random() < 0.7
        while first < len(text.words) - 30:
            end = self.encoder.find_window_end(text.words, first)
            passage = text.get_slice(first, end)
            view = self.make_student_view(passage, is_upper)
            self.windows[LONG_WINDOW].append(self.encoder.encode(passage, LONG_WINDOW, document_id, first, view))
            first = end
        for passage in split_short_passages(text, self.rng):
            if self.rng.random() < SHORT_PROBABILITY:
                self.add_short_window(passage, self.make_student_view(passage, is_upper))
            if not HE_SHE.isdisjoint(passage.words) and self.rng.random() < JOB_PROBABILITY:
                self.add_job_passages(passage)


def encode_chunk(encoder: WindowEncoder, work_directory: Path, number: int, documents: list[tuple[str, str]]) -> None:
    paths = {length: work_directory / "windows" / f"{number:04}-{length}.npz" for length in (SHORT_WINDOW, LONG_WINDOW)}
    if paths[LONG_WINDOW].exists():
        return
    people, namer = pickle.loads((work_directory / "people.pickle").read_bytes())
    chunk = ChunkEncoder(encoder, people, namer, number)
    for source, text in documents:
        chunk.add_document(source, split_words(text))
    for length, path in paths.items():
        if windows := chunk.windows[length][: len(chunk.windows[length]) // GROUP_SIZE * GROUP_SIZE]:
            with write_atomically(path) as temporary, temporary.open("wb") as file:
                np.savez(file, **stack_windows(windows))  # type: ignore[arg-type]  # No array is named allow_pickle.


def list_documents(paths: list[Path], fraction: float) -> list[tuple[str, str]]:
    rng, documents = random.Random(1), []
    for path in paths:
        source = path.name.partition(".")[0]
        for text in read_texts(path):
            for repeat in range(REPEATS.get(source, 1)):
                varied = vary_text(source, text, repeat, rng)
                starts = range(0, len(varied), MAX_DOCUMENT_CHARACTERS)
                documents += [(source, varied[start : start + MAX_DOCUMENT_CHARACTERS]) for start in starts]
    rng.shuffle(documents)
    return documents[: round(fraction * len(documents))]


def main() -> None:
    parser = make_stage_parser(__doc__)
    parser.add_argument("text_directory", type=Path, help="of .jsonl.xz files")
    parser.add_argument("--processes", type=int, default=os.cpu_count())
    options = parser.parse_args()
    recipe, work_directory = options.recipe, options.work_directory
    paths = [path for d in (options.text_directory, work_directory / "text") for path in sorted(d.glob("*.jsonl.xz"))]
    chunks: list[list[tuple[str, str]]] = []
    character_count = 0
    for source, text in list_documents(paths, recipe.text_fraction):
        if character_count >= len(chunks) * CHUNK_CHARACTERS:
            chunks.append([])
        chunks[-1].append((source, text))
        character_count += len(text)
    encoder = WindowEncoder(recipe.student_base, [teacher.base for teacher in recipe.teachers])
    with Pool(options.processes) as pool:
        pool.starmap(partial(encode_chunk, encoder, work_directory), enumerate(chunks), 1)
    print(f"Encoded {character_count} characters in {len(chunks)} chunks", flush=True)


if __name__ == "__main__":
    main()
