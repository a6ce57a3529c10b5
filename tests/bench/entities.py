"""How well mentions are grouped into entities, and what entities and chunks cost beside plain resolving."""

import argparse
import json
import shlex
import sys
from collections import Counter, defaultdict
from pathlib import Path

from harness import CACHE, build_target, collect_metrics, read_output, report_metric
from speeds import measure_cpu_seconds

DEV_SETS = ("dev-litbank", "dev-long", "dev-gum", "dev-news")
MAIN_PERSON_COUNT = 10
NOVEL_COPY_COUNT = 10


def report_chains(whom: Path, model: str, data_directory: Path) -> None:
    command = shlex.join([str(whom), "entities", "--model", model, "--format", "jsonl"])
    treebanks = [data_directory / "conllu" / f"{name}.conllu" for name in DEV_SETS]
    scores = collect_metrics(
        sys.executable, "-B", data_directory.parent / "eval" / "score_chains.py", "--run", command, *treebanks
    )
    for metric in ("precision", "recall", "f1"):
        report_metric(f"{Path(model).stem}_chains_{metric}", scores[metric])


def report_main_people(whom: Path, model: str, novel: Path) -> None:
    """Reports the minimum, over the main people, of the fraction of their most frequent name's uses with their id."""
    entities = [
        *map(json.loads, read_output(whom, "entities", "--model", model, "--format", "jsonl", novel).splitlines())
    ]
    name_counts: dict[int, Counter[str]] = defaultdict(Counter)
    for entity in entities:
        name_counts[entity["entity"]].update(
            " ".join(mention["text"].split()) for mention in entity["mentions"] if mention["kind"] == "name"
        )
    total_counts: Counter[str] = sum(name_counts.values(), Counter())
    people = [entity["entity"] for entity in entities if entity["kind"] == "person"][:MAIN_PERSON_COUNT]
    top_names = [name_count for person in people for name_count in name_counts[person].most_common(1)]
    report_metric(f"{Path(model).stem}_novel_main_people_with_different_names", len({name for name, _ in top_names}))
    report_metric(
        f"{Path(model).stem}_novel_least_share_of_a_name", min(count / total_counts[name] for name, count in top_names)
    )


def report_costs(whom: Path, novel: Path) -> None:
    """Uses the small model, where the relative overhead is largest."""
    CACHE.mkdir(parents=True, exist_ok=True)
    joined = CACHE / "novels.txt"
    joined.write_bytes(novel.read_bytes() * NOVEL_COPY_COUNT)
    jobs = {
        "entities": ("entities",),
        "entities_jsonl": ("entities", "--format", "jsonl"),
        "paragraphs": ("rewrite", "--scope", "paragraph"),
    }
    single_baseline, joined_baseline = (measure_cpu_seconds(whom, "resolve", text) for text in (novel, joined))
    for name, job in jobs.items():
        single_seconds, joined_seconds = (measure_cpu_seconds(whom, *job, text) for text in (novel, joined))
        report_metric(f"{name}_novel_time_vs_resolve", single_seconds / single_baseline)
        report_metric(f"{name}_ten_novels_time_vs_resolve", joined_seconds / joined_baseline)
        report_metric(f"{name}_ten_novels_time_vs_one", joined_seconds / single_seconds)


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/run entities", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--model", default="small", help="small, large or a file")
    parser.add_argument("--command", type=Path, help="a whom that is already built")
    arguments = parser.parse_args()
    data_directory = arguments.data.resolve()
    whom = arguments.command or build_target() / "whom"
    novel = data_directory / "text" / "pride_and_prejudice.txt"
    report_chains(whom, arguments.model, data_directory)
    report_main_people(whom, arguments.model, novel)
    if arguments.model == "small":
        report_costs(whom, novel)


if __name__ == "__main__":
    main()
