"""Speed on a novel, news and web text, beside spaCy's small model and wink-nlp, all in processor time on one core."""

import json
import os
from pathlib import Path

import command
import interfaces
import large
from harness import (
    BENCH_DIRECTORY,
    CACHE,
    build_program,
    build_target,
    collect_metrics,
    get_data_directory,
    read_output,
    report_metric,
    run_command,
)
from speeds import measure_command_speed, measure_spacy_speed


def prepare_texts(data_directory: Path) -> dict[str, Path]:
    web = CACHE / "web.txt"
    lines = (data_directory / "tasks" / "train-ewt.jsonl").read_bytes().splitlines()
    web.write_text("\n\n".join(json.loads(line)["text"] for line in lines), encoding="utf-8")
    return {
        "novel": data_directory / "text" / "pride_and_prejudice.txt",
        "news": data_directory / "text" / "muc3-news.txt",
        "web": web,
    }


def measure_wink_speed(text: Path) -> float:
    modules = CACHE / "wink" / "node_modules"
    if not modules.exists():
        run_command("npm", "install", "--prefix", modules.parent, "wink-nlp@2.4", "wink-eng-lite-web-model")
    return float(read_output("env", f"NODE_PATH={modules}", "node", BENCH_DIRECTORY / "text_wink.js", text))


def main() -> None:
    data_directory = get_data_directory()
    os.environ["OMP_NUM_THREADS"] = "1"
    whom = build_target() / "whom"
    stages = build_program(BENCH_DIRECTORY / "text_stages.cpp")
    files = prepare_texts(data_directory)
    for name, text in files.items():
        spacy, wink, own_speed = (
            measure_spacy_speed(data_directory, text),
            measure_wink_speed(text),
            measure_command_speed(whom, text, "resolve", "small"),
        )
        library = collect_metrics(stages, text)
        report_metric(f"{name}_command_vs_spacy", own_speed / spacy)
        text_format_speed = measure_command_speed(whom, text, "resolve", "small", output_format="text")
        report_metric(f"{name}_text_format_vs_spacy", text_format_speed / spacy)
        report_metric(f"{name}_library_vs_wink", library["library_bytes_per_second"] / wink)
        if name == "novel":
            large.run_benchmark(whom, text, spacy)
        speeds = {"spacy_bytes_per_second": spacy, "wink_bytes_per_second": wink, "command_bytes_per_second": own_speed}
        for metric, value in (speeds | library).items():
            report_metric(f"{name}_{metric}", value)
    interfaces.run_benchmark(files["novel"])
    command.run_benchmark(whom, data_directory)


if __name__ == "__main__":
    main()
