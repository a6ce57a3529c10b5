"""The large model's speed and memory, beside spaCy's small model and ONNX Runtime. The text benchmark includes it."""

import os
import re
import subprocess
import time
from pathlib import Path

from harness import (
    BENCH_DIRECTORY,
    CACHE,
    ROOT,
    build_program,
    build_target,
    collect_metrics,
    get_data_directory,
    read_output,
    report_metric,
    run_command,
)
from speeds import measure_command_speed, measure_spacy_speed

MODEL = ROOT / "examples" / "models" / "large.model"
MEMORY_TEXT_BYTES = 200_000
TIMED_CHARACTERS = 60_000  # Its speed is steady after a few windows.


def measure_onnx_speed(layers: list[str]) -> float:
    directory = CACHE / "onnx"
    python = directory / "bin" / "python"
    if not (directory / "installed").exists():
        run_command(
            "micromamba",
            "create",
            "-y",
            "-p",
            directory,
            "-c",
            "conda-forge",
            "python=3.11",
            "pip",
            "pytorch=2.10=cpu*",
        )
        run_command(python, "-m", "pip", "install", "transformers==4.57.6", "onnx", "onnxruntime")
        (directory / "installed").touch()
    # ONNX Runtime would load the system's C++ library, which is too old for this PyTorch.
    stdout = read_output(
        "env", f"LD_LIBRARY_PATH={directory / 'lib'}", python, BENCH_DIRECTORY / "large_onnx.py", directory, *layers
    )
    return float(stdout.split()[-1])


def measure_wall_seconds(whom: Path, text: Path, thread_count: int) -> float:
    start = time.perf_counter()
    read_output(whom, "resolve", "--model", "large", "--threads", thread_count, text)
    return time.perf_counter() - start


def measure_anonymous_megabytes(whom: Path, text: Path) -> float:
    """The command's anonymous resident memory, while it waits for the rest of a text."""
    arguments = [str(whom), "resolve", "--model", "large", "--threads", "1"]
    with subprocess.Popen(arguments, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.stdin is not None
        process.stdin.write(text.read_bytes()[:MEMORY_TEXT_BYTES])
        process.stdin.flush()
        kilobytes = re.findall(r"RssAnon:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0]
    return int(kilobytes) * 1024 / 1e6


def run_benchmark(whom: Path, novel: Path, spacy_speed: float) -> None:
    """Each metric is named for the processor's best kernel, which determines the speeds."""
    encoder = build_program(BENCH_DIRECTORY / "large_encoder.cpp")
    kernels, onnx = collect_metrics(encoder, MODEL), measure_onnx_speed(read_output(encoder, MODEL, "layers").split())
    best_kernel = next(iter(kernels))
    opening = CACHE / "large_opening.txt"
    opening.write_text(novel.read_text(encoding="utf-8")[:TIMED_CHARACTERS], encoding="utf-8")
    own_speed = measure_command_speed(whom, opening, "entities", "large", run_count=2)
    serial_seconds, parallel_seconds = (
        min(measure_wall_seconds(whom, opening, thread_count) for _ in range(2)) for thread_count in (1, 2)
    )
    sentence = CACHE / "sentence.txt"
    sentence.write_text("We thanked the nurse who came, and she smiled.\n")
    metrics = {
        "command_bytes_per_second": own_speed,
        "command_vs_spacy": own_speed / spacy_speed,
        "subwords_per_second": kernels[best_kernel],
        "portable_subwords_per_second": kernels["portable"],
        "encoder_vs_onnx": kernels[best_kernel] / onnx,
        "two_threads_vs_one": serial_seconds / parallel_seconds,
        "first_answer_ms": 1000 * min(measure_wall_seconds(whom, sentence, 1) for _ in range(10)),
        "own_megabytes": measure_anonymous_megabytes(whom, novel),
    }
    for metric, value in metrics.items():
        report_metric(f"large_{best_kernel}_{metric}", value)


def main() -> None:
    data_directory = get_data_directory()
    os.environ["OMP_NUM_THREADS"] = "1"
    novel = data_directory / "text" / "pride_and_prejudice.txt"
    run_benchmark(build_target() / "whom", novel, measure_spacy_speed(data_directory, novel))


if __name__ == "__main__":
    main()
