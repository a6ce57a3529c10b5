"""Measures the accuracy gain and the cost of corrections."""

from collections.abc import Sequence
from dataclasses import asdict

import accuracy_teaching as teaching
from accuracy_tasks import DEV_SETS, Document, get_genre, read_tasks
from harness import get_data_directory, report_metric

DEV_ONLY_GENRES = ("essay", "fiction", "letter", "podcast", "whow")


def report_curve(teacher: teaching.Teacher, dev: Sequence[Document]) -> None:
    domain = [
        document for document in dev if get_genre(document) in DEV_ONLY_GENRES or document.name.startswith("litbank")
    ]
    for point in teaching.measure_learning_curve(teacher, domain):
        for metric in ("read", "held_back", "unseen"):
            report_metric(f"curve_{point.corrections}_{metric}", round(getattr(point, metric), 1))


def report_cost(teacher: teaching.Teacher, training: Sequence[Document], dev: Sequence[Document]) -> None:
    for name, reach in (("passage", teaching.PASSAGE), ("similar", teaching.SIMILAR)):
        for count, error_count in teaching.count_transfer_errors(teacher, training, dev, reach).items():
            report_metric(f"dev_errors_{name}_{count}_lessons", error_count)


def report_novel(teacher: teaching.Teacher, novel: bytes, dev: Sequence[Document]) -> None:
    for verb in ("confirm", "overrule"):
        for count in teaching.LESSON_COUNTS:
            for metric, value in asdict(teaching.count_changes_in_book(teacher, novel, verb, count, dev)).items():
                report_metric(f"novel_{verb}_{count}_{metric}", value)


def main() -> None:
    data_directory = get_data_directory()
    dev = read_tasks(data_directory, *DEV_SETS)
    training = read_tasks(data_directory, "train-ewt", "train-gum", "train-litbank", "train-grimm", "train-gicoref")
    novel = (data_directory / "text" / "pride_and_prejudice.txt").read_bytes()
    with teaching.start_teacher(data_directory) as teacher:
        report_curve(teacher, dev)
        report_cost(teacher, training, dev)
        report_novel(teacher, novel, dev)
        lesson_count, ratio = teaching.measure_slowdown(teacher, training, novel)
        report_metric("timed_lessons", lesson_count)
        report_metric("time_with_lessons_vs_plain", round(ratio, 2))


if __name__ == "__main__":
    main()
