"""Cardie's experiment, and the scores of both papers' methods on the dev sets."""

import random
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from statistics import mean

from accuracy_tasks import DEV_SETS, Document, Scorer, read_tasks, resolve_documents
from accuracy_teaching import CASES, COBWEB, RECENT, Teacher, start_teacher
from harness import build_target, get_data_directory, report_metric

NO_CASE = ("-", "refused")
SPLIT_COUNT = 10
FOLD_COUNT = 3
TRAINING_CASES = 160  # Whole stories are added until there are this many, which gives about the paper's 170.


@dataclass(frozen=True)
class Score:
    taught: int
    tested: int
    accuracy: float
    adjusted: float


def run_fold(teacher: Teacher, method: int, training: Sequence[Document], test: Sequence[Document]) -> Score:
    teacher.restart(method)
    taught = [teacher.teach(document, item) for document in training for item in document.items]
    seen = set(taught) - set(NO_CASE)
    outcomes = teacher.score_documents(test)
    # The paper discounts an error whose antecedent combination is in no training case.
    counted_outcomes = [
        outcome
        for outcome in outcomes
        if outcome.matches_gold or teacher.teach(outcome.document, outcome.item) in {*seen, *NO_CASE}
    ]
    accuracy, adjusted = (100 * mean(outcome.matches_gold for outcome in part) for part in (outcomes, counted_outcomes))
    return Score(sum(label in seen for label in taught), len(outcomes), accuracy, adjusted)


def split_folds(stories: Sequence[Document], seed: int) -> list[tuple[list[Document], list[Document]]]:
    """The stories to teach and to test. Each third is tested once."""
    shuffled = random.Random(seed).sample(list(stories), len(stories))
    folds = []
    for fold in range(FOLD_COUNT):
        others = [story for index, story in enumerate(shuffled) if index % FOLD_COUNT != fold]
        training: list[Document] = []
        while others and sum(len(story.items) for story in training) < TRAINING_CASES:
            training.append(others.pop(0))
        folds.append((training, shuffled[fold::FOLD_COUNT]))
    return folds


def report_methods(data_directory: Path) -> None:
    whom, scorer, dev = build_target() / "whom", Scorer(data_directory), read_tasks(data_directory, *DEV_SETS)
    for relative, plural in (("cases", "first"), ("cobweb", "focus"), ("recent", "nearest")):
        outcomes = scorer.score_documents(dev, resolve_documents(whom, dev, "--relative", relative, "--plural", plural))
        for method, family in ((relative, "who"), (relative, "which"), (plural, "they")):
            metrics = scorer.compute_metrics(outcome for outcome in outcomes if outcome.family == family)
            for metric in ("precision", "recall", "f1"):
                report_metric(f"{method}_{family}_{metric}", metrics[metric])


def main() -> None:
    data_directory = get_data_directory()
    report_methods(data_directory)
    stories = [story for story in read_tasks(data_directory, "dev-muc3") if story.items]
    folds = [fold for seed in range(SPLIT_COUNT) for fold in split_folds(stories, seed)]
    with start_teacher(data_directory) as teacher:
        teacher.restart(RECENT)
        baseline = mean(
            100 * mean(outcome.matches_gold for outcome in teacher.score_documents(test)) for _, test in folds
        )
        report_metric("folds_recent_accuracy", round(baseline, 1))
        for name, method in (("cobweb", COBWEB), ("cases", CASES)):
            scores = [asdict(run_fold(teacher, method, training, test)) for training, test in folds]
            for metric in scores[0]:
                report_metric(f"folds_{name}_{metric}", round(mean(score[metric] for score in scores), 1))


if __name__ == "__main__":
    main()
