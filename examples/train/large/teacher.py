"""Fits one teacher of the recipe to the annotated corpora."""

from __future__ import annotations

import pickle
from pathlib import Path

import torch
from corpora import Word
from fitting import DEVICE, HAS_GPU, fit_model, get_trained_weights, move_to_device
from networks import Teacher
from recipe import Recipe, make_stage_parser, write_atomically
from supervision import AnnotatedBatches, compute_annotated_loss, measure_accuracy
from torch import Tensor
from windows import WindowEncoder

# The relative rate at which each corpus's documents are drawn. Only GUM marks every mention.
CORPUS_RATES = {
    "train-gum": 2.2,
    "train-litbank": 1.6,
    "train-grimm": 1.2,
    "train-ewt": 0.6,
    "train-gicoref": 0.6,
    "gap-train": 0.3,
    "train-tne": 0.2,
}
MONITORED_CORPORA = ("dev-gum", "dev-litbank", "dev-long")
BIAS_CORPORA = ("bias-pro", "bias-anti")


def load_corpus(work_directory: Path, name: str) -> list[list[Word]]:
    documents: list[list[Word]] = pickle.loads((work_directory / "corpora" / f"{name}.pickle").read_bytes())
    return documents


def make_window_encoder(recipe: Recipe) -> WindowEncoder:
    return WindowEncoder(recipe.student_base, [teacher.base for teacher in recipe.teachers])


def report_accuracy(models: list[torch.nn.Module], recipe: Recipe, work_directory: Path) -> None:
    """Without a GPU, on a sample."""
    for names in (MONITORED_CORPORA, *((name,) for name in BIAS_CORPORA)):
        documents = [d for name in names for d in load_corpus(work_directory, name)[: None if HAS_GPU else 1]]
        print(", ".join(names), measure_accuracy(models, make_window_encoder(recipe), documents), flush=True)


def load_teacher(recipe: Recipe, work_directory: Path, number: int) -> Teacher:
    teacher = Teacher(recipe.teachers[number], number)
    teacher.load_state_dict(torch.load(work_directory / f"teacher{number}.pt", map_location="cpu"), strict=False)
    return teacher.to(DEVICE).eval()


def train_teacher(recipe: Recipe, work_directory: Path, number: int) -> None:
    torch.manual_seed(number)
    schedule, output = recipe.teachers[number].schedule, work_directory / f"teacher{number}.pt"
    documents = [(d, rate) for name, rate in CORPUS_RATES.items() for d in load_corpus(work_directory, name)]
    dataset = AnnotatedBatches(make_window_encoder(recipe), documents, schedule.batch_windows)
    batches = iter(torch.utils.data.DataLoader(dataset, None, num_workers=3 * HAS_GPU, pin_memory=HAS_GPU))
    teacher = Teacher(recipe.teachers[number], number).to(DEVICE)

    def compute_loss(_: float) -> Tensor:
        batch = move_to_device(next(batches))
        return compute_annotated_loss(teacher.heads(teacher(batch), batch), batch)

    fit_model(teacher, compute_loss, schedule, output.with_suffix(".checkpoint"))
    with write_atomically(output) as partial:
        torch.save(get_trained_weights(teacher), partial)
    report_accuracy([teacher], recipe, work_directory)


def main() -> None:
    parser = make_stage_parser(__doc__)
    parser.add_argument("--number", type=int, help="which teacher; by default, each in turn")
    options = parser.parse_args()
    for number in range(len(options.recipe.teachers)) if options.number is None else [options.number]:
        if not (options.work_directory / f"teacher{number}.pt").exists():
            train_teacher(options.recipe, options.work_directory, number)


if __name__ == "__main__":
    main()
