"""Bytes per second of processor time on one core, for the command and for spaCy's small model."""

import resource
import subprocess
from pathlib import Path

from harness import CACHE, read_output, run_command

SPACY_CHARACTERS = 200_000  # Its speed is steady long before the end of a text.


def measure_spacy_speed(data_directory: Path, text: Path) -> float:
    python = CACHE / "spacy" / "bin" / "python"
    if not python.exists():
        packages = ("python=3.11", "spacy", "spacy-model-en_core_web_sm", "click")
        run_command("micromamba", "create", "-y", "-p", CACHE / "spacy", "-c", "conda-forge", *packages)
    excerpt = CACHE / "opening.txt"
    excerpt.write_text(text.read_text(encoding="utf-8")[:SPACY_CHARACTERS], encoding="utf-8")
    return float(read_output(python, data_directory.parent / "eval" / "spacy_peer.py", "--time", excerpt))


def measure_cpu_seconds(*command: object, run_count: int = 7) -> float:
    """The minimum over the runs, with the output discarded."""

    def get_child_cpu_seconds() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    def measure_run() -> float:
        start = get_child_cpu_seconds()
        subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
        return get_child_cpu_seconds() - start

    return min(measure_run() for _ in range(run_count))


def measure_command_speed(
    whom: Path, text: Path, subcommand: str, model: str, run_count: int = 15, output_format: str = "jsonl"
) -> float:
    arguments = (subcommand, "--model", model, "--threads", 1, "--format", output_format, text)
    return text.stat().st_size / measure_cpu_seconds(whom, *arguments, run_count=run_count)
