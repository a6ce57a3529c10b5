"""Have the large model link the pronouns of the unlabelled text, and keep its answers without any of that text.

Each line is a document's name, and then a column for each pronoun, such as "41 22:60 35+27:30 none:10". That pronoun
starts 41 bytes after the one before. It refers with 60% to the phrase whose head starts 22 bytes before it, with 30%
to a list of two, and with 10% to nothing. A negative distance is a later word.
"""

from __future__ import annotations

import argparse
import json
import lzma
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import texts

MAX_ANSWERS = 4
MIN_PERCENT = 3
FILES_PER_BATCH = 500


def format_column(link: dict[str, Any], previous_start: int) -> str:
    answers = [str(link["start"] - previous_start)]
    for answer in [link, *link["runners_up"]][:MAX_ANSWERS]:
        heads = "+".join(str(link["start"] - phrase["head_start"]) for phrase in answer["antecedents"])
        if (percent := round(100 * answer["confidence"])) >= MIN_PERCENT:
            answers.append(f"{heads or 'none'}:{percent}")
    return " ".join(answers)


def format_line(name: str, links: list[dict[str, Any]]) -> str:
    starts = [0, *(link["start"] for link in links)]
    return "\t".join([name, *map(format_column, links, starts)]) + "\n"


def label_documents(command: Path, documents: list[texts.Document]) -> list[str]:
    with tempfile.TemporaryDirectory() as directory:
        files = [Path(directory, f"{index}.txt") for index in range(len(documents))]
        for file, document in zip(files, documents, strict=True):
            file.write_bytes(document.text.encode())
        options = ["--model", "large", "--format", "jsonl", "--runners-up", str(MAX_ANSWERS - 1)]
        stdout = subprocess.run([command, "resolve", *options, *files], stdout=subprocess.PIPE, check=True).stdout
    links = defaultdict(list)
    for link in map(json.loads, stdout.splitlines()):
        links[link["file"]].append(link)
    return [format_line(document.name, links[str(file)]) for file, document in zip(files, documents, strict=True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("command", "data", "corpora", "output"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    documents = texts.list_documents_to_link(options.data, options.corpora)
    with lzma.open(options.output, "wt", encoding="utf-8") as output:
        for batch_start in range(0, len(documents), FILES_PER_BATCH):
            output.writelines(label_documents(options.command, documents[batch_start : batch_start + FILES_PER_BATCH]))


if __name__ == "__main__":
    main()
