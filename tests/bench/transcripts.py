"""How many uses of I, me and my outside quotations belong to the entity of their turn's label."""

import argparse
import bisect
import json
import lzma
import re
import tempfile
from pathlib import Path

from harness import build_target, read_output, report_metric

CORPORA = ("briefings", "meetings")
# In these corpora each turn is one line that starts with its label.
TURN = re.compile(rb"^([^:\n]{1,60}): .*", re.MULTILINE)
FIRST_PERSON = re.compile(rb"(?<![\w.-])(?:I|[Mm]e|[Mm]y)(?![\w-]|\.\w)")
DOUBLE_QUOTATION = re.compile('(?:"|“).*?(?:"|”|$)'.encode())


def score_document(text: bytes, entity_by_offset: dict[int, int]) -> tuple[int, int]:
    """The counts of correct and of all pronouns. `entity_by_offset` is keyed by the end of each mention's head."""
    correct_count = pronoun_count = 0
    for turn in TURN.finditer(text):
        speaker = entity_by_offset.get(turn.end(1))
        boundaries = [offset for quote in DOUBLE_QUOTATION.finditer(text, *turn.span()) for offset in quote.span()]
        for pronoun in FIRST_PERSON.finditer(text, turn.end(1), turn.end()):
            if bisect.bisect(boundaries, pronoun.start()) % 2 == 0:
                pronoun_count += 1
                correct_count += speaker is not None and entity_by_offset.get(pronoun.end()) == speaker
    return correct_count, pronoun_count


def score_corpus(whom: Path, texts: list[bytes], *options: str) -> tuple[int, int]:
    with tempfile.TemporaryDirectory() as directory:
        paths = [Path(directory, f"{index}.txt") for index in range(len(texts))]
        entities: dict[str, dict[int, int]] = {str(path): {} for path in paths}
        for path, text in zip(paths, texts):
            path.write_bytes(text)
        for entity in map(
            json.loads, read_output(whom, "entities", "--format", "jsonl", *options, *paths).splitlines()
        ):
            entities[entity["file"]].update((mention["head_end"], entity["entity"]) for mention in entity["mentions"])
    scores = [score_document(text, entities[str(path)]) for path, text in zip(paths, texts)]
    return sum(correct for correct, _ in scores), sum(total for _, total in scores)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="small")
    parser.add_argument("--step", type=int, default=1, help="read only every STEP-th document")
    parser.add_argument("--whom", type=Path, help="a command that is already built")
    arguments = parser.parse_args()
    whom = arguments.whom or build_target() / "whom"
    for corpus in CORPORA:
        with lzma.open(arguments.data / "unlabelled" / f"{corpus}.jsonl.xz") as lines:
            texts = [json.loads(line)["text"].encode() for line in lines][:: arguments.step]
        for kind in ("text", "transcript"):
            correct_count, pronoun_count = score_corpus(whom, texts, "--model", arguments.model, "--input", kind)
            report_metric(f"{Path(arguments.model).stem}_{corpus}_as_{kind}_accuracy", correct_count / pronoun_count)
        report_metric(f"{corpus}_pronouns", pronoun_count)


if __name__ == "__main__":
    main()
