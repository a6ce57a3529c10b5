"""The unlabelled texts that the teachers read. All allow commercial use (docs/model.md)."""

from __future__ import annotations

import json
import lzma
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

NLTK_NOVELS = (
    "austen-emma",
    "bryant-stories",
    "burgess-busterbrown",
    "carroll-alice",
    "chesterton-ball",
    "chesterton-brown",
    "chesterton-thursday",
    "edgeworth-parents",
)
# LitBank scores on the openings of novels, so no opening is learned from.
OPENING_CHARACTERS = 25_000
DOCUMENT_CHARACTERS = 8_000
UNLABELLED_SOURCES = ("fiction", "wikipedia", "reports", "meetings")
PARSED_ARTICLE_COUNT = 3_000
WORD = re.compile(r"[A-Za-z]+")


@dataclass
class Document:
    name: str
    paragraphs: list[str]
    is_upper_case: bool = (
        False  # The source is in capitals; `paragraphs` has guessed case, which the teachers read better.
    )

    @property
    def text(self) -> str:
        joined = "\n\n".join(self.paragraphs)
        return joined.upper() if self.is_upper_case else joined


def split_paragraphs(text: str) -> list[str]:
    return [" ".join(block.split()) for block in re.split(r"\n\s*\n", text) if block.strip()]


def split_into_documents(name: str, paragraphs: list[str]) -> Iterator[Document]:
    part: list[str] = []
    for number, paragraph in enumerate(paragraphs, 1):
        part.append(paragraph)
        if sum(map(len, part)) >= DOCUMENT_CHARACTERS or number == len(paragraphs):
            yield Document(f"{name}-{number}", part)
            part = []


def read_novels(data_directory: Path, corpora_directory: Path) -> Iterator[Document]:
    files = [(corpora_directory / "gutenberg" / f"{name}.txt", "latin-1") for name in NLTK_NOVELS]
    for path, encoding in [*files, (data_directory / "text" / "moby_dick.txt", "utf-8")]:
        text = path.read_text(encoding=encoding)[OPENING_CHARACTERS:].replace("_", "")
        yield from split_into_documents(f"novel-{path.stem}", split_paragraphs(text)[1:])


def strip_tags(line: str) -> str:
    text = " ".join(item.rpartition("_")[0] for item in line.split())
    return re.sub(r"(?<=[(\[$]) | (?=[.,;:?!)\]%]|n't\b|['’](?:s|re|ve|m|d|ll)\b)", "", text)


def read_masc(corpora_directory: Path) -> Iterator[Document]:
    for path in sorted((corpora_directory / "masc_tagged").glob("*/*.txt")):
        if not path.name.startswith("tweets"):
            lines = path.read_text(encoding="utf-8", errors="replace").splitlines()
            yield from split_into_documents(f"masc-{path.stem}", split_paragraphs("\n".join(map(strip_tags, lines))))


def read_speeches(corpora_directory: Path) -> Iterator[Document]:
    for path in sorted((corpora_directory / "state_union").glob("[12]*.txt"))[-24:]:
        yield from split_into_documents(
            f"speech-{path.stem}", split_paragraphs(path.read_text("latin-1").replace("\n", "\n\n"))
        )


def read_biographies(data_directory: Path) -> Iterator[Document]:
    for line in (data_directory / "tasks" / "gap-train.jsonl").read_text(encoding="utf-8").splitlines():
        task = json.loads(line)
        yield Document(f"gap-{task['id']}", split_paragraphs(task["text"]))


def build_truecasing_table(documents: list[Document], dictionary: Path) -> dict[str, str]:
    """Each word's most frequent spelling in mid-sentence, by its lower case."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for document in documents:
        for paragraph in document.paragraphs:
            for word in re.findall(r"(?<=[a-z,][ '-])[A-Za-z]+", paragraph):
                counts[word.lower()][word] += 1
    dictionary_spellings = {word: word for word in dictionary.read_text().split() if word.islower() and len(word) > 6}
    return dictionary_spellings | {word: spellings.most_common(1)[0][0] for word, spellings in counts.items()}


def guess_case(paragraph: str, spellings: dict[str, str]) -> str:
    def truecase_word(match: re.Match[str]) -> str:
        word = match[0].lower()
        is_inflected = (
            any(word.removesuffix(suffix) in spellings for suffix in ("s", "es", "d", "ed")) and len(word) > 6
        )
        return spellings.get(word, word if is_inflected or word.endswith(("ing", "ly")) else word.capitalize())

    return re.sub(r'(^|[.?!:\]]"? +)"?[a-z]', lambda match: match[0].upper(), WORD.sub(truecase_word, paragraph))


def read_news(data_directory: Path, spellings: dict[str, str]) -> Iterator[Document]:
    for story in re.split(r"(?m)^(?=DEV-MUC3-)", (data_directory / "text" / "muc3-news.txt").read_text())[1:]:
        paragraphs = [guess_case(paragraph, spellings) for paragraph in split_paragraphs(story)[1:]]
        yield Document(f"news-{story.split()[0]}", paragraphs, is_upper_case=True)


def read_unlabelled(data_directory: Path, source: str) -> list[Document]:
    with lzma.open(data_directory / "unlabelled" / f"{source}.jsonl.xz", "rt", encoding="utf-8") as lines:
        return [
            Document(f"{source}-{index}", json.loads(line)["text"].split("\n\n")) for index, line in enumerate(lines)
        ]


def read_mixed_genres(data_directory: Path, corpora_directory: Path) -> list[Document]:
    cased = [
        *read_biographies(data_directory),
        *read_masc(corpora_directory),
        *read_speeches(corpora_directory),
        *read_novels(data_directory, corpora_directory),
    ]
    return [*read_news(data_directory, build_truecasing_table(cased, corpora_directory / "words" / "en")), *cased]


def list_documents_to_parse(data_directory: Path, corpora_directory: Path) -> list[Document]:
    return [
        *read_mixed_genres(data_directory, corpora_directory),
        *read_unlabelled(data_directory, "wikipedia")[:PARSED_ARTICLE_COUNT],
    ]


def read_partly_annotated(data_directory: Path) -> Iterator[Document]:
    """Their annotation omits many pronouns, and gives no probabilities for the rest."""
    for source in ("ewt", "gum", "tne"):
        for number, line in enumerate((data_directory / "tasks" / f"train-{source}.jsonl").read_bytes().splitlines()):
            yield Document(f"{source}-{number}", json.loads(line)["text"].split("\n\n"))


def list_documents_to_link(data_directory: Path, corpora_directory: Path) -> list[Document]:
    plain = (document for source in UNLABELLED_SOURCES for document in read_unlabelled(data_directory, source))
    return [*read_mixed_genres(data_directory, corpora_directory), *plain, *read_partly_annotated(data_directory)]
