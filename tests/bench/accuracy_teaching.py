"""A resolver that can be taught, and the experiments that correct its default method."""

import json
import random
import subprocess
from collections.abc import Container, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from accuracy_tasks import Document, Item, Link, Links, Outcome, Scorer, write_temporary_files
from harness import BENCH_DIRECTORY, build_program

RANKED, CASES, RECENT, COBWEB = range(4)
PASSAGE, SIMILAR = range(2)
LESSON_COUNTS = (10, 100, 3000)
CURVE_STEPS = (0, 10, 20, 40, 60, 80, 100)
SEEDS = range(6)


class Teacher:
    """One resolver with one memory, in accuracy_teacher.cpp."""

    def __init__(self, process: "subprocess.Popen[str]", scorer: Scorer) -> None:
        self.process = process
        self.scorer = scorer
        self.document_ids: dict[bytes, int] = {}

    def send_request(self, *fields: object) -> str:
        assert self.process.stdin and self.process.stdout
        print(*fields, file=self.process.stdin, flush=True)
        return self.process.stdout.readline().strip()

    def register_document(self, document: Document) -> int:
        if document.text not in self.document_ids:
            with write_temporary_files([document]) as files:
                self.send_request("read", files[0])
            self.document_ids[document.text] = len(self.document_ids)
        return self.document_ids[document.text]

    def restart(self, method: int = RANKED, reach: int = PASSAGE) -> None:
        self.send_request("start", method, reach)

    def teach(self, document: Document, item: Item) -> str:
        """Teaches the nearest correct answer, as a user would."""
        answers = [[group[-1][0] for group in answer] for answer in item.answers if all(answer)]
        return self.send_request(
            "teach", self.register_document(document), item.start, *max(answers, key=max, default=[])
        )

    def resolve_links(self, document: Document) -> Links:
        return {
            start: Link(heads)
            for start, heads in json.loads(self.send_request("resolve", self.register_document(document)))
        }

    def score_documents(self, documents: Sequence[Document]) -> list[Outcome]:
        return self.scorer.score_documents(documents, [self.resolve_links(document) for document in documents])

    def find_errors(self, documents: Sequence[Document]) -> list[Outcome]:
        return [outcome for outcome in self.score_documents(documents) if not outcome.matches_gold]


@contextmanager
def start_teacher(data_directory: Path) -> Iterator[Teacher]:
    program, scorer = build_program(BENCH_DIRECTORY / "accuracy_teacher.cpp"), Scorer(data_directory)
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        yield Teacher(process, scorer)


def get_outcome_key(outcome: Outcome) -> tuple[str, int]:
    return outcome.document.name, outcome.item.start


@dataclass
class CorrectionSchedule:
    """Corrects errors one at a time, in a random order, skipping those that earlier corrections have fixed."""

    teacher: Teacher
    documents: Sequence[Document]
    seed: int
    held_back: Container[tuple[str, int]] = ()

    def __post_init__(self) -> None:
        self.teacher.restart()
        self.taught_count = 0
        self.queue = self.teacher.score_documents(self.documents)
        random.Random(self.seed).shuffle(self.queue)

    def is_wrong(self, outcome: Outcome) -> bool:
        return bool(self.teacher.find_errors([replace(outcome.document, items=[outcome.item])]))

    def teach_until(self, count: int) -> None:
        while self.taught_count < count and self.queue:
            outcome = self.queue.pop()
            if outcome.matches_gold or get_outcome_key(outcome) in self.held_back or not self.is_wrong(outcome):
                continue
            if self.teacher.teach(outcome.document, outcome.item) != "refused":
                self.taught_count += 1


@dataclass(frozen=True)
class CurvePoint:
    """Percentages of the errors removed, in three sets of pronouns. The field names are metric names."""

    corrections: int
    read: float  # All those of the documents that get corrections.
    held_back: float  # The third of them that is never corrected.
    unseen: float  # Those of the other documents.


def measure_learning_curve(teacher: Teacher, domain: Sequence[Document]) -> list[CurvePoint]:
    """Totals over seeds. Each seed keeps a different quarter of the documents from the corrections."""
    error_counts = {step: [0, 0, 0] for step in CURVE_STEPS}
    for seed in SEEDS:
        shuffled = random.Random(seed).sample(list(domain), len(domain))
        unseen, read = shuffled[: len(domain) // 4], shuffled[len(domain) // 4 :]
        held_back = {(document.name, item.start) for document in read for item in document.items[seed % 3 :: 3]}
        corrections = CorrectionSchedule(teacher, read, seed, held_back)
        for step in CURVE_STEPS:
            corrections.teach_until(step)
            remaining_errors = teacher.find_errors(read)
            counts = (
                len(remaining_errors),
                sum(get_outcome_key(outcome) in held_back for outcome in remaining_errors),
                len(teacher.find_errors(unseen)),
            )
            error_counts[step] = [total + count for total, count in zip(error_counts[step], counts)]
    return [
        CurvePoint(step, *(100 * (1 - count / initial_count) for count, initial_count in zip(counts, error_counts[0])))
        for step, counts in error_counts.items()
    ]


def count_transfer_errors(
    teacher: Teacher, training: Sequence[Document], others: Sequence[Document], reach: int
) -> dict[int, int]:
    """The errors on other documents, by the number of training errors that have been corrected."""
    teacher.restart(reach=reach)
    training_errors = teacher.find_errors(training)
    random.Random(0).shuffle(training_errors)
    error_counts = {0: len(teacher.find_errors(others))}
    taught_count = 0
    for outcome in training_errors:
        if teacher.teach(outcome.document, outcome.item) == "refused":
            continue
        taught_count += 1
        if taught_count in LESSON_COUNTS:
            error_counts[taught_count] = len(teacher.find_errors(others))
        if taught_count == max(LESSON_COUNTS):
            break
    return error_counts


@dataclass(frozen=True)
class LinkChanges:
    """The side effects of lessons on the second half of a book. The field names are metric names."""

    lessons: int
    earlier: int  # Links before the first lesson.
    later: int
    errors_added_elsewhere: int


def count_changes_in_book(
    teacher: Teacher, text: bytes, verb: str, count: int, others: Sequence[Document]
) -> LinkChanges:
    """The book has no labels, so `verb` either confirms the model's answers or overrules them with its second."""
    book = Document("book", text, [])
    teacher.restart()
    before, initial_error_count = teacher.resolve_links(book), len(teacher.find_errors(others))
    taught_starts = set(random.Random(0).sample([start for start in before if start > len(text) // 2], count))
    lessons = int(teacher.send_request(verb, teacher.register_document(book), *taught_starts))
    changed = [
        start
        for start, link in teacher.resolve_links(book).items()
        if link != before[start] and start not in taught_starts
    ]
    first_start = min(taught_starts)
    earlier = sum(start < first_start for start in changed)
    return LinkChanges(lessons, earlier, len(changed) - earlier, len(teacher.find_errors(others)) - initial_error_count)


def measure_slowdown(teacher: Teacher, training: Sequence[Document], text: bytes) -> tuple[int, float]:
    """The lesson count from `training` (at most 10,000), and the ratio of resolving time with and without them."""
    teacher.restart()
    for document in training:
        for item in document.items:
            teacher.teach(document, item)
    lessons, ratio, _ = teacher.send_request("time", teacher.register_document(Document("timed", text, []))).split()
    return int(lessons), float(ratio)
