"""Whole coreference with both models: CoNLL F1, speakers, the short cluster cases, and full names in chunks."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from harness import CACHE, build_target, collect_metrics, report_metric, run_command

CLUSTER_METRICS = ("muc", "b_cubed", "ceaf_e", "conll")
# LitBank marks no other kind of entity.
CORPUS_OPTIONS = {"gum": (), "litbank": ("--types", "person,place,organization"), "long": ()}


def install_scipy() -> Path:
    """Returns an interpreter with SciPy, which the scorer needs for CEAF-e."""
    python = CACHE / "scipy" / "bin" / "python"
    if not python.exists():
        run_command(sys.executable, "-m", "venv", python.parents[1])
    run_command(python, "-m", "pip", "install", "--quiet", "scipy")
    return python


def report_clusters(prefix: str, command: Sequence[str], data_directory: Path, has_speakers: bool) -> None:
    """`command` prints the JSON lines of `whom entities` for the files that follow it."""
    scorer = (
        install_scipy(),
        "-B",
        data_directory.parent / "eval" / "score_coreference.py",
        "--run",
        shlex.join(command),
    )
    for corpus, options in CORPUS_OPTIONS.items():
        quotations = data_directory / "quotations" / f"dev-{corpus}.json"
        speaker_options = ("--quotations", quotations) if has_speakers and quotations.exists() else ()
        metrics = collect_metrics(
            *scorer, *options, *speaker_options, data_directory / "conllu" / f"dev-{corpus}.conllu"
        )
        for metric in CLUSTER_METRICS:
            report_metric(f"{prefix}_{corpus}_{metric}_f1", metrics[metric])
        if speaker_options:
            report_metric(f"{prefix}_speaker_accuracy", metrics["speakers"])


def report_model(whom: Path, model: str, data_directory: Path) -> None:
    scorers, python = data_directory.parent / "eval", install_scipy()
    entities = [str(whom), "entities", "--model", model, "--format", "jsonl"]
    report_clusters(model, entities, data_directory, has_speakers=True)
    cases = collect_metrics(
        python, "-B", scorers / "check_clusters.py", "--run", shlex.join(entities), data_directory / "cluster-cases.txt"
    )
    report_metric(f"{model}_cluster_cases_right", cases["right"])
    rewrite = shlex.join([str(whom), "rewrite", "--scope", "paragraph", "--model", model])
    corpora = [data_directory / "conllu" / f"dev-{corpus}.conllu" for corpus in ("gum", "long")]
    chunks = collect_metrics(python, "-B", scorers / "score_chunks.py", "--run", rewrite, *corpora)
    for metric in ("precision", "recall"):
        report_metric(f"{model}_chunks_{metric}", chunks[metric])


def main() -> None:
    parser = argparse.ArgumentParser(prog="tests/bench/run clusters", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--command", type=Path, help="a whom that is already built")
    arguments = parser.parse_args()
    whom = arguments.command or build_target() / "whom"
    for model in ("small", "large"):
        report_model(whom, model, arguments.data.resolve())


if __name__ == "__main__":
    main()
