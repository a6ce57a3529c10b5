"""Compares C, Rust and 64-byte chunks with C++, and each operation of the packages and of the command with C."""

import sys
from collections.abc import Iterable
from pathlib import Path

from harness import (
    BENCH_DIRECTORY,
    CACHE,
    ROOT,
    build_program,
    build_target,
    collect_metrics,
    get_data_directory,
    install_packages,
    read_output,
    report_metric,
    run_command,
)
from speeds import measure_cpu_seconds

ROUND_COUNT = 12  # The programs are interleaved, so that a load spike does not bias one of them.
PACKAGE_ROUNDS = 3
LARGE_BYTES = 20_000  # How much of the text the large model reads.
LARGE_MODEL = ROOT / "examples" / "models" / "large.model"
PYTHON = CACHE / "package" / "bin" / "python"
SENTENCE = '"I owe you," Helen Reed told the farmers who had found her keys, and Tom Hale thanked her.\n'
SENTENCE_REPEAT_COUNTS = {"small": 500, "large": 5}
COMMAND_ARGUMENTS = {
    "resolve": ("resolve", "--format", "jsonl"),
    "quotes": ("quotes", "--format", "jsonl"),
    "network": ("network",),
    "chunks": ("rewrite", "--scope", "paragraph"),
}

Programs = dict[str, tuple[object, ...]]


def compute_minima(rounds: list[dict[str, float]]) -> dict[str, float]:
    return {name: min(round_metrics[name] for round_metrics in rounds) for name in rounds[0]}


def build_rust_program() -> Path:
    manifest = BENCH_DIRECTORY / "interfaces_rust" / "Cargo.toml"
    run_command("cargo", "build", "--release", "--manifest-path", manifest, "--target-dir", CACHE / "rust")
    return CACHE / "rust" / "release" / "interfaces"


def run_benchmark(text: Path) -> None:
    library = build_target("whom_c") / "capi" / "libwhom.a"
    native = build_program(BENCH_DIRECTORY / "interfaces.cpp", f"-I{ROOT / 'capi'}", library)
    rust = build_rust_program()
    rounds = [collect_metrics(native, text) | collect_metrics(rust, text) for _ in range(ROUND_COUNT)]
    best = compute_minima(rounds)
    for name in ("c", "rust", "chunks"):
        if best[f"{name}_sum"] != best["cpp_sum"]:
            sys.exit(f"{name} gave other links than C++ on the whole text")
    report_metric("c_vs_cpp", best["cpp_seconds"] / best["c_seconds"])
    report_metric("rust_vs_cpp", best["cpp_seconds"] / best["rust_seconds"])
    report_metric("chunks_vs_whole", best["cpp_seconds"] / best["chunks_seconds"])
    report_metric("sentence_us", best["sentences_seconds"] / best["sentences"] * 1e6)


def measure_import_milliseconds(python: Path) -> float:
    script = "import time; start = time.process_time(); import whom; print(time.process_time() - start)"
    return 1000 * min(float(read_output(python, "-c", script)) for _ in range(ROUND_COUNT))


def build_programs() -> Programs:
    """The command line of each language's side of interfaces_c.c. C is the baseline, and comes first."""
    install_packages("clang", "lld", "wasi-libc", "libc++-dev-wasm32", "libclang-rt-dev-wasm32")
    run_command(sys.executable, "-m", "venv", PYTHON.parents[1])
    run_command(PYTHON, "-m", "pip", "install", "--force-reinstall", ROOT / "capi" / "python")
    run_command(ROOT / "capi" / "js" / "build")
    library, native = build_target("whom_c") / "capi" / "libwhom.a", CACHE / "interfaces_c"
    run_command("cc", "-O2", f"-I{ROOT / 'capi'}", BENCH_DIRECTORY / "interfaces_c.c", library, "-o", native)
    return {
        "c": (native,),
        "rust": (build_rust_program(),),
        "python": (PYTHON, BENCH_DIRECTORY / "interfaces_python.py"),
        "javascript": ("node", BENCH_DIRECTORY / "interfaces_js.mjs"),
    }


def measure_operations(
    programs: Programs, text: Path, model: str, repeat_count: int, operations: Iterable[str]
) -> dict[tuple[str, str], float]:
    """The seconds of one call, by language and operation. It exits if a language's results differ from C's."""
    arguments = (text, LARGE_MODEL if model == "large" else model, repeat_count)
    seconds: dict[tuple[str, str], float] = {}
    for operation in operations:
        counts = {}
        for _ in range(PACKAGE_ROUNDS):
            for language, program in programs.items():
                # Only Python builds its links lazily.
                name = "resolve" if operation == "reading" and language != "python" else operation
                metrics = collect_metrics(*program, *arguments, name)
                counts[language] = metrics[f"{name}_count"]
                seconds[language, operation] = min(metrics[f"{name}_seconds"], seconds.get((language, operation), 1e9))
        if len(set(counts.values())) != 1:
            sys.exit(f"the result counts of {operation} on {text} with the {model} model differ: {counts}")
    return seconds


def report_resolving(programs: Programs, text: Path, model: str) -> None:
    seconds = measure_operations(
        {language: programs[language] for language in ("c", "python", "javascript")}, text, model, 1, ["resolve"]
    ) | measure_operations({language: programs[language] for language in ("c", "python")}, text, model, 1, ["reading"])
    report_metric(f"python_{model}_vs_c", seconds["c", "resolve"] / seconds["python", "resolve"])
    report_metric(f"python_reading_{model}_vs_c", seconds["c", "reading"] / seconds["python", "reading"])
    report_metric(f"javascript_{model}_vs_c", seconds["c", "resolve"] / seconds["javascript", "resolve"])
    report_metric(f"javascript_{model}_kb_per_second", text.stat().st_size / 1000 / seconds["javascript", "resolve"])


def report_operations(programs: Programs, whom: Path, text: Path, model: str, is_sentence: bool) -> None:
    """The command's times include its start."""
    seconds = measure_operations(
        programs, text, model, SENTENCE_REPEAT_COUNTS[model] if is_sentence else 1, COMMAND_ARGUMENTS
    )
    for operation, arguments in COMMAND_ARGUMENTS.items():
        seconds["command", operation] = measure_cpu_seconds(whom, *arguments, "--model", model, "--threads", 1, text)
    for (interface, operation), value in seconds.items():
        report_metric(f"{operation}_{'sentence' if is_sentence else 'novel'}_{model}_{interface}_ms", 1000 * value)


def measure_packages(programs: Programs, whom: Path, novel: Path) -> None:
    excerpt, sentence = CACHE / "excerpt.txt", CACHE / "quoted_sentence.txt"
    excerpt.write_bytes(novel.read_bytes()[:LARGE_BYTES].rpartition(b"\n")[0])
    sentence.write_text(SENTENCE)
    report_operations(programs, whom, sentence, "small", is_sentence=True)
    report_operations(programs, whom, novel, "small", is_sentence=False)
    report_operations(programs, whom, sentence, "large", is_sentence=True)
    report_resolving(programs, novel, "small")
    report_resolving(programs, excerpt, "large")
    report_metric("python_import_ms", measure_import_milliseconds(PYTHON))


if __name__ == "__main__":
    run_benchmark(get_data_directory() / "text" / "pride_and_prejudice.txt")
    measure_packages(
        build_programs(), build_target() / "whom", get_data_directory() / "text" / "pride_and_prejudice.txt"
    )
