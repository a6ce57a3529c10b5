"""Join the labels of link.py with their text, and add GAP's answers, as the trainer's --labelled reads them.

Each document is a line with its length in bytes, then the text, then its columns and a line end.
"""

from __future__ import annotations

import argparse
import json
import lzma
from collections.abc import Iterator
from pathlib import Path

import texts

GAP_REPEAT_COUNT = 4  # Oversamples its 2,000 hard pronouns, which the other data would outweigh.


def read_labelled_documents(
    data_directory: Path, corpora_directory: Path, labels_path: Path
) -> Iterator[tuple[str, str]]:
    with lzma.open(labels_path, "rt", encoding="utf-8") as lines:
        columns = dict(line.rstrip("\n").partition("\t")[::2] for line in lines)
    return (
        (document.text, columns[document.name])
        for document in texts.list_documents_to_link(data_directory, corpora_directory)
    )


def read_gap_documents(data_directory: Path) -> Iterator[tuple[str, str]]:
    for line in (data_directory / "tasks" / "gap-train.jsonl").read_text(encoding="utf-8").splitlines():
        task = json.loads(line)
        for pronoun in task["pronouns"][:1]:
            for answer in pronoun["answers"][:1]:
                yield task["text"], f"{pronoun['start']} {pronoun['start'] - answer[0][-1][0]}:100"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "corpora", "labels", "output"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    with options.output.open("wb") as output:
        for text, columns in (
            *read_labelled_documents(options.data, options.corpora, options.labels),
            *list(read_gap_documents(options.data)) * GAP_REPEAT_COUNT,
        ):
            output.write(f"{len(text.encode())}\n{text}\t{columns}\n".encode())


if __name__ == "__main__":
    main()
