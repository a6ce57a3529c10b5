"""Word statistics from a teacher's links: animacy, gender, and each verb's selectional preferences."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

KINDS = {
    "he": "he him his himself",
    "she": "she her hers herself",
    "who": "who whom",
    "thing": "it its itself which",
}
KIND_BY_FORM = {form: kind for kind, forms in KINDS.items() for form in forms.split()}
AUXILIARIES = set("had has was is been did does s d ll would could will must might may should".split())
ADVERBS = set("not never also then still only later".split())
PASSIVE = {"was", "is", "been"}
MIN_CONFIDENCE_PERCENT = 80
EITHER, THING, PERSON = range(3)
WORD = re.compile(r"[^\W\d_]+")
CLAUSE_BOUNDARY = re.compile(r"[.,;:!?\n]")
NAME_START = re.compile(r"(?:\b[A-ZÀ-Þ][a-zà-ɏ]+ )*$")


@dataclass
class LinkCounts:
    """The counts of antecedents are of documents, so that one long chain is one piece of evidence."""

    frequencies: Counter[str] = field(default_factory=Counter)  # Of lower-case tokens.
    nouns: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    last_names: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    first_names: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    neighbours: dict[str, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))


def read_documents(path: Path) -> Iterator[tuple[bytes, list[str]]]:
    """From the file that teacher/join_labels.py writes."""
    with path.open("rb") as file:
        while length := file.readline():
            yield file.read(int(length)), file.readline().decode().strip().split("\t")


def slice_text(text: bytes, start: int, end: int) -> str:
    return text[max(start, 0) : end].decode(errors="ignore")


def find_governing_verbs(pronoun: str, before: list[str], after: list[str]) -> Iterator[tuple[str, str]]:
    """A word and the pronoun's role beside it. The subject of a passive counts as an object."""
    verb_index = next((verb_index for verb_index, word in enumerate(after) if word not in AUXILIARIES | ADVERBS), None)
    if verb_index is not None and pronoun in ("he", "she", "it"):
        is_passive = PASSIVE & set(after[:verb_index]) and not after[verb_index].endswith("ing")
        yield after[verb_index], "object" if is_passive else "subject"
    if before and pronoun in ("him", "it"):
        yield before[0], "object"


def count_neighbours(link_counts: LinkCounts, text: bytes, start: int, is_dummy: bool) -> str:
    """Returns the pronoun at `start`."""
    pronoun, *after = WORD.findall(CLAUSE_BOUNDARY.split(slice_text(text, start, start + 50).lower())[0]) or [""]
    before = WORD.findall(CLAUSE_BOUNDARY.split(slice_text(text, start - 25, start).lower())[-1])[-1:]
    for word, role in find_governing_verbs(pronoun, before, after):
        link_counts.neighbours[word][f"{role} {'thing' if pronoun == 'it' else 'person'}"] += 1
    for word in {*before, *after[:4]} if pronoun == "it" else ():
        link_counts.neighbours[word]["dummy" if is_dummy else "referring"] += 1
    return str(pronoun)


def count_antecedent(
    link_counts: LinkCounts, text: bytes, head: int, kind: str, seen: set[tuple[int, str, str]]
) -> None:
    word = WORD.match(slice_text(text, head, head + 40))
    if word is None or word[0].isupper():
        return
    entries = [(link_counts.nouns if word[0].islower() else link_counts.last_names, word[0])]
    earlier = NAME_START.search(slice_text(text, head - 60, head))
    if earlier and earlier[0] and not word[0].islower():
        entries.append((link_counts.first_names, earlier[0].split()[-1]))
    for counts, spelling in entries:
        if (key := (id(counts), spelling, kind)) not in seen:
            seen.add(key)
            counts[spelling.lower()][kind] += 1


def count_links(path: Path) -> LinkCounts:
    link_counts = LinkCounts()
    for text, columns in read_documents(path):
        link_counts.frequencies.update(word for word in WORD.findall(text.decode()) if word.islower())
        start = 0
        seen: set[tuple[int, str, str]] = set()
        for offset_delta, *answers in (column.split() for column in columns if column):
            start += int(offset_delta)
            heads, percent = answers[0].split(":") if answers else ("", "0")
            pronoun = count_neighbours(link_counts, text, start, heads == "none")
            if pronoun in KIND_BY_FORM and heads.isdigit() and int(percent) >= MIN_CONFIDENCE_PERCENT:
                count_antecedent(link_counts, text, start - int(heads), KIND_BY_FORM[pronoun], seen)
    return link_counts


def compute_person_fraction(counts: Counter[str]) -> float:
    return 1 - counts["thing"] / counts.total()


def classify_animacy(counts: Counter[str], role: str, min_person_fraction: float, max_thing_fraction: float) -> int:
    person_count, thing_count = counts[f"{role} person"], counts[f"{role} thing"]
    if person_count + thing_count < 6:
        return EITHER
    person_fraction = person_count / (person_count + thing_count)
    return (
        PERSON if person_fraction > min_person_fraction else THING if person_fraction < max_thing_fraction else EITHER
    )


def compute_verb_sense(counts: Counter[str]) -> tuple[int, int, bool]:
    """The animacy of a word's subject and object, and whether an adjacent "it" is mostly pleonastic."""
    takes_dummy = counts["dummy"] >= 4 and counts["dummy"] > counts["referring"]
    return classify_animacy(counts, "subject", 0.9, 0.4), classify_animacy(counts, "object", 0.7, 0.2), takes_dummy
