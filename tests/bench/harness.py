"""Shared benchmark utilities: installing, building, running commands and printing metrics."""

import os
import subprocess
import sys
from pathlib import Path

BENCH_DIRECTORY = Path(__file__).resolve().parent
ROOT = BENCH_DIRECTORY.parents[1]
CACHE = ROOT / ".cache" / "bench"
RELEASE_FLAGS = ("-O3", "-DNDEBUG")  # As in the default CMake build.


def report_metric(metric: str, value: float) -> None:
    print(f"{metric}\t{round(value, 4):.10g}", flush=True)


def get_data_directory() -> Path:
    """The data directory, which is the benchmark's only argument."""
    if len(sys.argv) != 2 or not Path(sys.argv[1]).is_dir():
        sys.exit(f"usage: tests/bench/run {Path(sys.argv[0]).stem} DATA_FOLDER")
    return Path(sys.argv[1]).resolve()


def run_command(*command: object) -> None:
    """Runs a command, with its output on stderr, since stdout carries the metrics."""
    subprocess.run(list(map(str, command)), stdout=sys.stderr, check=True)


def read_output(*command: object) -> str:
    return subprocess.run(list(map(str, command)), stdout=subprocess.PIPE, text=True, check=True).stdout


def collect_metrics(*command: object) -> dict[str, float]:
    """Runs a program that prints a name and a number on each line."""
    return {name: float(value) for name, value in map(str.split, read_output(*command).splitlines())}


def install_packages(*packages: str) -> None:
    """Installs those of these Debian packages that are missing."""
    run_command(ROOT / ".ci" / "install", *packages)


def build_program(source: Path, *arguments: object) -> Path:
    """Compiles one C++ file against the library, as a release build does."""
    CACHE.mkdir(parents=True, exist_ok=True)
    program = CACHE / f"{source.stem}_program"
    compiler = os.environ.get("CXX", "c++")
    run_command(compiler, "-std=c++17", *RELEASE_FLAGS, f"-I{ROOT / 'include'}", source, *arguments, "-o", program)
    return program


def build_target(target: str = "whom") -> Path:
    """Builds a target with the default settings, and returns the build directory."""
    directory = CACHE / "release"
    run_command("cmake", "-S", ROOT, "-B", directory)
    run_command("cmake", "--build", directory, "--target", target)
    return directory
