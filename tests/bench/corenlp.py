"""Stanford CoreNLP's scores: its statistical system's on pronouns, and its neural system's on whole clusters.

`corenlp.py --entities FILE...` prints the neural system's chains. Each run's output is cached.
"""

import hashlib
import json
import shutil
import sys
from collections.abc import Sequence
from pathlib import Path

from accuracy_tasks import Document, Links, Scorer, parse_links, read_tasks, write_temporary_files
from clusters import report_clusters
from harness import (
    BENCH_DIRECTORY,
    CACHE,
    get_data_directory,
    install_packages,
    read_output,
    report_metric,
    run_command,
)

CACHE_DIRECTORY = CACHE / "accuracy"
SOURCE = BENCH_DIRECTORY / "corenlp.java"
PROJECT = BENCH_DIRECTORY / "corenlp.pom"


def run_corenlp(files: Sequence[Path], *options: str) -> str:
    """The output of corenlp.java, which names each file by its base name. It is cached by the inputs' hash."""
    inputs = [SOURCE.read_bytes(), PROJECT.read_bytes(), *map(str.encode, options)]
    inputs += [part for file in files for part in (file.name.encode(), file.read_bytes())]
    cache_path = CACHE_DIRECTORY / f"corenlp-{hashlib.sha256(b'/'.join(inputs)).hexdigest()[:16]}.jsonl"
    if not cache_path.exists():
        if not (shutil.which("mvn") and shutil.which("javac")):
            install_packages("maven", "default-jdk-headless")
        jars = CACHE_DIRECTORY / "jars"
        run_command("mvn", "-q", "-B", "-f", PROJECT, "dependency:copy-dependencies", f"-DoutputDirectory={jars}")
        jsonl = read_output("nice", "java", "-Xmx6g", "-XX:+UseSerialGC", "-cp", jars / "*", SOURCE, *options, *files)
        cache_path.write_text(jsonl, encoding="utf-8")
    return cache_path.read_text(encoding="utf-8")


def resolve_with_corenlp(documents: Sequence[Document]) -> list[Links]:
    with write_temporary_files(documents) as files:
        return parse_links(run_corenlp([Path(file) for file in files]), len(documents))


def print_entities(files: Sequence[str]) -> None:
    """The neural system's chains, as `whom entities --format jsonl` prints them. Base names must be distinct."""
    paths = {Path(file).name: file for file in files}
    for entity in map(json.loads, run_corenlp([Path(file) for file in files], "--neural").splitlines()):
        print(json.dumps(entity | {"file": paths[entity["file"]]}))


def main() -> None:
    data_directory = get_data_directory()
    scorer = Scorer(data_directory)
    documents = read_tasks(data_directory, "dev-gum", "dev-litbank", "gap-dev")
    outcomes = scorer.score_documents(documents, resolve_with_corenlp(documents))
    for family in ("they", "he/she", "it"):
        selected = (
            outcome for outcome in outcomes if outcome.family == family and outcome.document.corpus != "gap-dev"
        )
        report_metric(f"corenlp_peer_{family.replace('/', '_')}_f1", scorer.compute_metrics(selected)["f1"])
    report_metric(
        "corenlp_gap_dev_f1",
        scorer.compute_metrics(outcome for outcome in outcomes if outcome.document.corpus == "gap-dev")["f1"],
    )
    report_clusters("corenlp_neural", [sys.executable, __file__, "--entities"], data_directory, has_speakers=False)


if __name__ == "__main__":
    if sys.argv[1:2] == ["--entities"]:
        print_entities(sys.argv[2:])
    else:
        main()
