"""Scores the small model on the dev sets at several capacities."""

from collections.abc import Mapping
from pathlib import Path

from accuracy import PERSONAL
from accuracy_tasks import DEV_SETS, Scorer, parse_links, read_tasks, write_temporary_files
from harness import BENCH_DIRECTORY, build_program, read_output, report_metric

CAPACITIES = ((160, 48), (96, 32), (56, 20), (32, 12), (16, 8))  # Words and entities.


def measure_capacities(data_directory: Path, board_sizes: Mapping[str, float]) -> None:
    """`board_sizes` has the Cortex-M4's bytes for an engine, for a word and for an entity."""
    program = build_program(BENCH_DIRECTORY / "footprint_accuracy.cpp")
    scorer, documents = Scorer(data_directory), read_tasks(data_directory, *DEV_SETS)
    with write_temporary_files(documents) as files:
        for word_count, entity_count in CAPACITIES:
            links = parse_links(read_output(program, word_count, entity_count, *files), len(documents))
            outcomes = scorer.score_documents(documents, links)
            prefix = f"capacity_{word_count}_{entity_count}"
            workspace_bytes = word_count * board_sizes["word_bytes"] + entity_count * board_sizes["entity_bytes"]
            report_metric(f"{prefix}_ram_bytes", board_sizes["engine_bytes"] + workspace_bytes)
            report_metric(
                f"{prefix}_personal_f1",
                scorer.compute_metrics(outcome for outcome in outcomes if outcome.family in PERSONAL)["f1"],
            )
            report_metric(
                f"{prefix}_relative_f1",
                scorer.compute_metrics(outcome for outcome in outcomes if outcome.family not in PERSONAL)["f1"],
            )
