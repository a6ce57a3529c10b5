"""Measures each command feature's cost relative to plain resolving, and the command's threads, start-up and memory."""

import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path

from harness import build_target, get_data_directory, read_output, report_metric
from speeds import measure_cpu_seconds

RUN_COUNT = 7
MEGABYTE = 1_000_000
JSONL = ("resolve", "--format", "jsonl")
# Each is repeated to make a worst-case input.
WORST_CASE_UNITS = {
    "sentence": b"the dog that he saw near ",
    "word": b"a",
    "conjuncts": b"cats, dogs and they, ",
    "brackets": b"((((((((((((it ",
    "pronouns": b"he ",
    "blank_lines": b"\n",
    "invalid_utf8": b"Ren\xe9e lost \xff her \x92 keys. ",
}


def measure_wall_seconds(*command: object) -> float:
    start = time.perf_counter()
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)
    return time.perf_counter() - start


def write_tagged(conllu: Path, tagged: Path) -> None:
    rows = (line.split("\t") for line in conllu.read_text(encoding="utf-8").splitlines() if not line.startswith("#"))
    items = ("\n" if row == [""] else f"{row[1].replace(' ', '_')}/{row[4]} " for row in rows if "-" not in row[0])
    tagged.write_text("".join(items), encoding="utf-8")


def measure_features(whom: Path, data_directory: Path, directory: Path) -> None:
    """Each metric is the time per byte of input, as a multiple of that for the novel as JSON lines."""
    novel = data_directory / "text" / "pride_and_prejudice.txt"
    treebank = data_directory / "conllu" / "train-litbank.conllu"
    tagged, utf16_file, memory = directory / "tagged", directory / "wide", directory / "memory"
    write_tagged(treebank, tagged)
    utf16_file.write_text(novel.read_text(encoding="utf-8"), encoding="utf-16")
    corpora = sorted((data_directory / "conllu").glob("train-*.conllu"))
    teach = ("teach", "--memory", memory, "--relative", "cases", "--plural", "nearest", "--only-annotated")
    teaching_seconds_per_byte = measure_cpu_seconds(whom, *teach, *corpora, run_count=1) / sum(
        path.stat().st_size for path in corpora
    )
    # The corpora give some 7,000 cases. Another method's links, taught as correct, bring that to about 10,000.
    for text in sorted((data_directory / "text").glob("*.txt")):
        links = directory / "links.conllu"
        links.write_text(
            read_output(whom, "resolve", "--format", "conllu", "--plural", "nearest", text), encoding="utf-8"
        )
        read_output(whom, "teach", "--memory", memory, "--only-annotated", links)
    report_metric("taught_cases", len(read_output(whom, "memory", memory).splitlines()))
    report_metric("load_memory_ms", 1000 * measure_cpu_seconds(whom, "resolve", "--memory", memory, os.devnull))
    feature_runs: dict[str, tuple[Path, *tuple[object, ...]]] = {
        "text_output": (novel, "resolve"),
        "runners_up": (novel, *JSONL, "--runners-up", 3),
        "html_output": (novel, "resolve", "--format", "html"),
        "conllu_output": (novel, "resolve", "--format", "conllu"),
        "rewrite": (novel, "rewrite"),
        "utf16_input": (utf16_file, *JSONL, "--encoding", "UTF-16"),
        "tagged_input": (tagged, *JSONL, "--input", "tagged"),
        "conllu_input": (treebank, *JSONL),
        "conllu_both_ways": (treebank, "resolve", "--format", "conllu"),
        "eval": (treebank, "eval", "--only-annotated"),
        "large_memory": (novel, *JSONL, "--memory", memory),
    }
    baseline_seconds_per_byte = measure_cpu_seconds(whom, *JSONL, novel) / novel.stat().st_size
    report_metric("teaching_vs_plain", teaching_seconds_per_byte / baseline_seconds_per_byte)
    for name, (source, *arguments) in feature_runs.items():
        report_metric(
            f"{name}_vs_plain",
            measure_cpu_seconds(whom, *arguments, source) / source.stat().st_size / baseline_seconds_per_byte,
        )


def measure_threads(whom: Path, data_directory: Path, directory: Path) -> None:
    text = b"".join(path.read_bytes() for path in sorted((data_directory / "text").glob("*.txt")))
    chunk_size = 50_000
    files = [directory / f"{start}.txt" for start in range(0, len(text), chunk_size)]
    for index, file in enumerate(files):
        file.write_bytes(text[index * chunk_size : (index + 1) * chunk_size])
    times = [
        [measure_wall_seconds(whom, *JSONL, "--threads", thread_count, *files * 4) for thread_count in (1, 2)]
        for _ in range(RUN_COUNT)
    ]
    report_metric("two_threads_vs_one", min(serial for serial, _ in times) / min(parallel for _, parallel in times))
    # The ratio above needs two idle cores. This one shows the threading overhead, on any machine.
    serial_seconds, parallel_seconds = (
        measure_cpu_seconds(whom, *JSONL, "--threads", thread_count, *files * 4, run_count=3) for thread_count in (1, 2)
    )
    report_metric("two_threads_processor_time_vs_one", parallel_seconds / serial_seconds)


def measure_one_file(whom: Path, data_directory: Path, directory: Path) -> None:
    """Two threads on ten copies of the novel in one file. It needs two idle cores."""
    file = directory / "novels.txt"
    file.write_bytes((data_directory / "text" / "pride_and_prejudice.txt").read_bytes() * 10)
    if read_output(whom, *JSONL, "--threads", 1, file) != read_output(whom, *JSONL, "--threads", 2, file):
        raise AssertionError(f"the links of {file} differ between --threads 1 and --threads 2")
    times = [
        [measure_wall_seconds(whom, *JSONL, "--threads", thread_count, file) for thread_count in (1, 2)]
        for _ in range(3 * RUN_COUNT)
    ]
    report_metric(
        "one_file_two_threads_vs_one", min(serial for serial, _ in times) / min(parallel for _, parallel in times)
    )


def measure_startup(whom: Path, directory: Path) -> None:
    sentence = directory / "sentence.txt"
    sentence.write_text("We thanked the nurse who came.\n")

    def measure_first_output() -> float:
        read_descriptor, write_descriptor = os.pipe()
        start = time.perf_counter()
        redirect = [(os.POSIX_SPAWN_DUP2, write_descriptor, 1)]
        child = os.posix_spawn(whom, [str(whom), "resolve", str(sentence)], {}, file_actions=redirect)
        os.close(write_descriptor)
        first_byte = os.read(read_descriptor, 1)
        seconds = time.perf_counter() - start
        os.close(read_descriptor)
        if os.waitpid(child, 0)[1] != 0 or not first_byte:
            raise ChildProcessError(f"whom resolve {sentence} failed or wrote no output")
        return seconds

    times = sorted(measure_first_output() for _ in range(101))
    report_metric("first_answer_ms", 1000 * times[len(times) // 2])


def run_with_limits(whom: Path, arguments: tuple[str, ...], unit: bytes, megabytes: int) -> tuple[float, float]:
    """Processor seconds and peak megabytes on a pipe. Exceeding 60 s, or 32 MB of data and stacks, is an error."""

    def set_resource_limits() -> None:
        resource.setrlimit(resource.RLIMIT_DATA, (32 * MEGABYTE, 32 * MEGABYTE))
        resource.setrlimit(resource.RLIMIT_CPU, (60, 60))

    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(whom), *arguments]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, preexec_fn=set_resource_limits
    ) as process:
        assert process.stdin is not None
        process.stdin.writelines([unit * (MEGABYTE // len(unit))] * megabytes)
        # The peak in rusage would be that of this script, from before the exec.
        kilobytes = int(Path(f"/proc/{process.pid}/status").read_text().split("VmHWM:")[1].split()[0])
    if process.returncode != 0:
        raise subprocess.CalledProcessError(process.returncode, command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, kilobytes * 1024 / MEGABYTE


def measure_worst_cases(whom: Path) -> None:
    peaks = []
    for name, unit in WORST_CASE_UNITS.items():
        small, large = (run_with_limits(whom, JSONL, unit, megabytes) for megabytes in (5, 50))
        report_metric(f"hard_{name}_5mb_seconds", small[0])
        report_metric(f"hard_{name}_50mb_seconds", large[0])
        peaks += [
            large[1],
            *(run_with_limits(whom, (subcommand,), unit, 5)[1] for subcommand in ("resolve", "rewrite")),
        ]
    report_metric("pipe_peak_mb", max(peaks))


def run_benchmark(whom: Path, data_directory: Path) -> None:
    with tempfile.TemporaryDirectory() as directory:
        measure_features(whom, data_directory, Path(directory))
        measure_threads(whom, data_directory, Path(directory))
        measure_one_file(whom, data_directory, Path(directory))
        measure_startup(whom, Path(directory))
    measure_worst_cases(whom)


if __name__ == "__main__":
    run_benchmark(build_target() / "whom", get_data_directory())
