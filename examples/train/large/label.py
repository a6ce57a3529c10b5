"""The teachers label the encoded text: their mean probabilities for each head, and their compressed hidden states."""

from __future__ import annotations

import time
from pathlib import Path

import numpy as np
import torch
from fitting import DEVICE, HAS_GPU, compile_for_gpu, enable_mixed_precision, move_to_device
from heads import BINARY_HEADS, Batch, score_long_range, select_slots
from networks import Teacher
from recipe import make_stage_parser, write_atomically
from safetensors.torch import load_file, save_file
from teacher import load_teacher, report_accuracy
from torch import Tensor, nn
from windows import LONG_WINDOW, WordClass, describe_word

# How many of each pointer's most probable columns are kept.
TOP_COUNTS = {"antecedent": 8, "conjunct": 6, "span_start": 2, "span_end": 3, "speaker": 5, "long_range": 10}
TEMPERATURE = 1.3  # Tuned teachers are overconfident.
STATE_WIDTH = 256
STATE_SCALE = 24  # A stored state of this is 1.0.
PROJECTION_SAMPLE_BATCHES = 6
APOSTROPHE_HASH = describe_word("'")[1]


def read_batches(path: Path, long_batch_windows: int) -> list[tuple[Batch, int]]:
    """Batches of one size, so that one compiled kernel serves, each with its count of windows that are no padding."""
    arrays = move_to_device({name: torch.from_numpy(array) for name, array in np.load(path).items()})
    count, length = arrays["ids"].shape
    size = long_batch_windows * LONG_WINDOW // length
    rows = [
        (torch.arange(first, first + size, device=DEVICE) % count, count - first) for first in range(0, count, size)
    ]
    return [({name: value[indices] for name, value in arrays.items()}, min(rest, size)) for indices, rest in rows]


def fit_projection(teachers: list[Teacher], batches: list[Batch]) -> Batch:
    """Principal components of the joined states, half whitened so that the first few do not dominate the loss."""
    with enable_mixed_precision():
        states = [torch.cat([teacher(batch) for teacher in teachers], -1)[batch["is_valid"]] for batch in batches]
    sample = torch.cat(states).float()
    mean, deviation = sample.mean(0), sample.std(0) + 1e-4
    variances, vectors = torch.linalg.eigh(((sample - mean) / deviation).T.cov())
    variances = variances[-STATE_WIDTH:].clamp(min=1e-3)
    matrix = vectors[:, -STATE_WIDTH:] * variances**-0.25 / variances.sqrt().mean().sqrt()
    return {"mean": mean, "matrix": (matrix / deviation[:, None]).contiguous()}


def compute_targets(teachers: list[Teacher], projection: Batch, batch: Batch) -> Batch:
    states = [teacher(batch) for teacher in teachers]
    outputs = [teacher.heads(state, batch) for teacher, state in zip(teachers, states)]

    def average_probabilities(name: str) -> Tensor:
        scaled = [output[name] / TEMPERATURE for output in outputs]
        is_binary = name in (*BINARY_HEADS, "conjunct")
        total: Tensor = sum(logits.sigmoid() if is_binary else logits.softmax(-1) for logits in scaled)
        return (total / len(scaled)).half()

    targets = {name: average_probabilities(name) for name in (*BINARY_HEADS, "entity_type")}
    targets["is_key"] = (targets["mention"].maximum(targets["ace"]) > 0.5) & batch["is_valid"]
    is_speech = (batch["classes"] == WordClass.QUOTATION_MARK) & (average_probabilities("speaker")[..., -2] < 0.5)
    is_apostrophe = batch["hashes"] == APOSTROPHE_HASH
    targets["is_query"] = targets["is_key"] | (is_speech & ~is_apostrophe)
    targets["slots"] = select_slots(targets["is_query"]).short()
    for output in outputs:
        output["long_range"] = score_long_range(output, batch, targets["slots"], targets["is_key"])
    for name, count in TOP_COUNTS.items():
        values, indices = average_probabilities(name).topk(count, sorted=False)
        shape = len(states[0]), -1, count
        targets[name], targets[f"{name}_indices"] = values.reshape(shape), indices.short().reshape(shape)
    compressed = (torch.cat(states, -1) - projection["mean"]) @ projection["matrix"]
    targets["state"] = (compressed.float() * STATE_SCALE).round().clamp(-127, 127).char()
    return targets | {name: value for name, value in batch.items() if not name.startswith("teacher")}


def optimise_for_inference(teacher: Teacher) -> None:
    for module in teacher.encoder.modules():
        if isinstance(module, nn.Linear) and HAS_GPU:
            module.bfloat16()
        if isinstance(module, nn.ModuleList):
            for layer in module:
                layer.forward = compile_for_gpu(layer.forward)


@torch.no_grad()
def main() -> None:
    options = make_stage_parser(__doc__).parse_args()
    recipe, work_directory = options.recipe, options.work_directory
    paths = sorted((work_directory / "windows").glob("*.npz"))
    outputs = {path: work_directory / "labels" / f"{path.stem}.safetensors" for path in paths}
    if all(output.exists() for output in outputs.values()):
        return
    teachers = [load_teacher(recipe, work_directory, number) for number in range(len(recipe.teachers))]
    for teacher in teachers:
        optimise_for_inference(teacher)
    projection_path = work_directory / "projection.safetensors"
    if not projection_path.exists():
        report_accuracy(list(teachers), recipe, work_directory)
        sample = read_batches(paths[0], recipe.label_batch_windows)[:PROJECTION_SAMPLE_BATCHES]
        with write_atomically(projection_path) as partial:
            save_file(fit_projection(teachers, [batch for batch, _ in sample]), partial)
    projection, start = move_to_device(load_file(projection_path)), time.monotonic()
    for number, (path, output) in enumerate(outputs.items()):
        if output.exists() or time.monotonic() - start > recipe.label_seconds:
            continue
        with enable_mixed_precision():
            batches = read_batches(path, recipe.label_batch_windows)
            parts = [(compute_targets(teachers, projection, batch), count) for batch, count in batches]
        with write_atomically(output) as partial:
            save_file({name: torch.cat([part[name][:count] for part, count in parts]) for name in parts[0][0]}, partial)
        if number % 20 == 0:
            print(f"Labelled {number + 1} of {len(paths)} files in {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
