"""Writes what the reference tokenizer and PyTorch make of a text, for the library's test to compare with."""

from __future__ import annotations

from pathlib import Path

import torch
from export import OUTPUT, OUTPUT_COUNT
from networks import load_student
from recipe import make_stage_parser
from supervision import convert_to_batch
from windows import LONG_WINDOW, PADDING, WindowEncoder, load_tokenizer
from words import PRONOUNS, split_words

MAX_OUTPUT = 4095  # The library clamps its outputs.


@torch.no_grad()
def main() -> None:
    """A line for each subword: its spelling and shape, then for a pronoun the heads' outputs."""
    parser = make_stage_parser(__doc__)
    parser.add_argument("text", type=Path)
    parser.add_argument("output", type=Path)
    options = parser.parse_args()
    base = options.recipe.student_base
    student = load_student(base, options.work_directory / f"{options.recipe.students[-1].name}.safetensors")
    text = split_words(options.text.read_text(encoding="utf-8").strip())
    arrays = WindowEncoder(base, []).encode_for_student(text, LONG_WINDOW)
    outputs = student.heads.projection(student(convert_to_batch([arrays])))[0, :, :OUTPUT_COUNT] * OUTPUT
    rows = zip(arrays["firsts"].tolist(), text.words, outputs.round().clamp(-MAX_OUTPUT, MAX_OUTPUT).long().tolist())
    pronoun_rows = {first: row for first, word, row in rows if word.lower() in PRONOUNS}
    subwords = enumerate(zip(arrays["ids"].tolist(), arrays["shapes"].tolist()))
    lines = [
        [load_tokenizer(base).id_to_token(id_), shape, *pronoun_rows.get(index, [])]
        for index, (id_, shape) in subwords
        if id_ != PADDING
    ]
    options.output.write_text("".join(" ".join(map(str, line)) + "\n" for line in lines), encoding="utf-8")


if __name__ == "__main__":
    main()
