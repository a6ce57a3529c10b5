"""Tunes a large model on a CorefUD file, and writes its sections."""

from __future__ import annotations

import copy
import math
import sys
from pathlib import Path

import torch
from corpora import UNKNOWN, Word, read_corefud
from dequantise import ModelFile
from export import export_student
from fitting import DEVICE, fit_model, move_to_device
from heads import Batch
from networks import Student
from recipe import Schedule, make_stage_parser
from supervision import AnnotatedBatches, compute_annotated_loss
from torch import Tensor
from torch.nn import functional
from windows import GROUP_SIZE, WindowEncoder, WordClass

WORDS_PER_WINDOW = 250
MIN_STEPS = 20
ENCODER_RATE, HEAD_RATE = 6e-5, 1e-4
RETENTION_WEIGHT = 0.05


def compute_retention_loss(outputs: Batch, original: Batch, batch: Batch) -> Tensor:
    """Keeps the answers that CorefUD does not annotate, such as relative pronouns and speakers, as they were."""
    rows = {
        "antecedent": (batch["classes"] == WordClass.PRONOUN.value) & (batch["weights"] == 0),
        "speaker": (batch["classes"] == WordClass.QUOTATION_MARK.value) & (batch["speaker"] == UNKNOWN),
    }
    loss = 0.1 * functional.binary_cross_entropy_with_logits(outputs["ace"], original["ace"].sigmoid(), reduction="sum")
    for name, is_kept in rows.items():
        loss = loss + functional.cross_entropy(
            outputs[name][is_kept], original[name][is_kept].softmax(-1), reduction="sum"
        )
    return RETENTION_WEIGHT * loss / len(batch["ids"])


def tune_student(student: Student, base: str, documents: list[list[Word]], epoch_count: int, checkpoint: Path) -> None:
    step_count = math.ceil(epoch_count * sum(map(len, documents)) / (WORDS_PER_WINDOW * GROUP_SIZE))
    batches = iter(AnnotatedBatches(WindowEncoder(base, []), [(document, 1) for document in documents], GROUP_SIZE))
    original = copy.deepcopy(student).requires_grad_(False)
    student.encoder.embeddings.requires_grad_(False)

    def compute_loss(_: float) -> Tensor:
        batch = move_to_device(next(batches))
        outputs = student.heads(student(batch), batch)
        retention_loss = compute_retention_loss(outputs, original.heads(original(batch), batch), batch)
        return compute_annotated_loss(outputs, batch) + retention_loss

    fit_model(
        student, compute_loss, Schedule(max(step_count, MIN_STEPS), GROUP_SIZE, ENCODER_RATE, HEAD_RATE), checkpoint
    )


def main() -> None:
    parser = make_stage_parser(__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--model", type=Path, required=True)
    parser.add_argument("--epochs", type=int, default=6)
    options = parser.parse_args()
    try:
        documents, model = read_corefud(options.corpus), ModelFile(options.model)
    except (OSError, ValueError) as error:
        sys.exit(str(error))
    torch.manual_seed(1)
    base = options.recipe.student_base
    student = model.rebuild_student(base).to(DEVICE)
    tune_student(student, base, documents, options.epochs, options.work_directory / "tuning.checkpoint")
    export_student(student.cpu(), base, documents, model.settings, options.work_directory / "sections")


if __name__ == "__main__":
    main()
