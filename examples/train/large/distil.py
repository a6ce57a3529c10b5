"""Trains each student of the recipe on the teachers' labels, pruning it from the one before."""

from __future__ import annotations

import pickle
from collections.abc import Callable
from pathlib import Path

import torch
from fitting import DEVICE, HAS_GPU, compile_for_gpu, enable_mixed_precision, fit_model
from heads import BINARY_HEADS, Batch, OutputHeads, gather_group, score_long_range
from label import STATE_SCALE, STATE_WIDTH
from networks import Student, load_student, save_student
from pruning import measure_importance, prune_student
from recipe import Recipe, StudentRecipe, make_stage_parser, write_atomically
from safetensors.torch import load_file
from teacher import report_accuracy
from torch import Tensor, nn
from torch.nn import functional
from windows import GROUP_SIZE, LONG_WINDOW, SHORT_WINDOW, Shape, WordClass, load_tokenizer

SHORT_BATCH_INTERVAL = 6
RECASE_PROBABILITY = 0.07  # For each of all capitals and none.
QUOTE_NOISE_PROBABILITY = 0.1  # Spacing does not always show which quotation marks open.
FIRST_STATE_WEIGHT, LAST_STATE_WEIGHT = 0.5, 0.1
MIN_LOGIT = -100
IMPORTANCE_BATCHES = 36 if HAS_GPU else 3


def load_labels(work_directory: Path, length: int) -> Batch:
    """Whole, on the device."""
    shards = [load_file(path, DEVICE.type) for path in sorted(work_directory.glob(f"labels/*-{length}.safetensors"))]
    return {name: torch.cat([shard.pop(name) for shard in shards]) for name in list(shards[0])}


def compute_cross_entropy(logits: Tensor, batch: Batch, name: str) -> Tensor:
    selected = logits.gather(2, batch[f"{name}_indices"].long()).clamp(min=MIN_LOGIT)
    return (batch[name].float() * (logits.logsumexp(-1, keepdim=True) - selected)).sum(-1)


def compute_distillation_loss(
    heads: OutputHeads, state_projection: nn.Module, states: Tensor, batch: Batch, state_weight: Tensor
) -> Tensor:
    outputs, classes = heads(states, batch), batch["classes"]
    mention = batch["mention"].maximum(batch["ace"]).float()
    antecedent_weight = torch.where(classes == WordClass.PARTICIPANT.value, 0.4, 0.01 + 0.3 * mention)
    weights = {
        "antecedent": torch.where(classes == WordClass.PRONOUN.value, 1.0, antecedent_weight),
        "speaker": (classes == WordClass.QUOTATION_MARK.value) * torch.where(batch["is_query"], 0.6, 0.1),
        "span_start": 0.05 * mention,
        "span_end": 0.05 * mention,
    }
    losses = sum(weight * compute_cross_entropy(outputs[name], batch, name) for name, weight in weights.items())
    errors = state_projection(states).float() - batch["state"] / STATE_SCALE
    losses = losses + state_weight * errors.square().mean(-1) * batch["is_unchanged"]
    conjuncts = outputs["conjunct"].gather(2, batch["conjunct_indices"].long()).clamp(min=MIN_LOGIT)
    conjunct_losses = functional.softplus(outputs["conjunct"]).sum(-1) - (conjuncts * batch["conjunct"]).sum(-1)
    losses = losses + 0.15 * (classes == WordClass.CONJUNCTION.value) * conjunct_losses
    for name, weight in zip(BINARY_HEADS, (0.12, 0.12, 0.03 * mention)):
        target = batch[name].float()
        losses = losses + weight * functional.binary_cross_entropy_with_logits(outputs[name], target, reduction="none")
    losses = losses - 0.03 * mention * (batch["entity_type"] * outputs["entity_type"].log_softmax(-1)).sum(-1)
    loss = (losses * batch["is_valid"]).sum()
    if classes.shape[1] == LONG_WINDOW:
        logits = score_long_range(outputs, batch, batch["slots"], batch["is_key"]).reshape(*batch["slots"].shape, -1)
        is_query = gather_group(batch["is_query"], batch["slots"]).reshape(batch["slots"].shape)
        loss = loss + 0.2 * (compute_cross_entropy(logits, batch, "long_range") * is_query).sum()
    return 16 * loss / classes.numel()


class Distiller(nn.Module):
    """The student, with the linear map from its states to the teachers'."""

    def __init__(self, student: Student, base: str, labels: dict[int, Batch]) -> None:
        super().__init__()
        self.student, self.labels, self.step = student, labels, 0
        self.state_projection = nn.Linear(student.encoder.config.hidden_size, STATE_WIDTH)
        self.compute_loss = compile_for_gpu(compute_distillation_loss)
        tokenizer = load_tokenizer(base)
        spellings = [tokenizer.id_to_token(id_) for id_ in range(tokenizer.get_vocab_size())]
        shapes = [min(len(text), Shape.UPPER) if text.removeprefix("##").isalpha() else 0 for text in spellings]
        self.upper_shapes = torch.tensor(shapes, dtype=torch.uint8, device=DEVICE)
        self.quote_id = tokenizer.token_to_id('"')
        for layer in student.encoder.encoder.layer:
            layer.forward = compile_for_gpu(layer.forward)

    def vary_shapes(self, ids: Tensor, shapes: Tensor) -> Tensor:
        draws, upper = torch.rand(2, len(ids), 1, device=DEVICE), self.upper_shapes[ids.long().clamp(min=0)]
        shapes = torch.where(
            (draws[0] < 2 * RECASE_PROBABILITY) & (upper > 0), upper * (draws[0] < RECASE_PROBABILITY), shapes
        )
        is_noisy = (draws[1] < QUOTE_NOISE_PROBABILITY) & (ids == self.quote_id)
        return torch.where(is_noisy, torch.randint_like(shapes, 2), shapes)

    def forward(self, long_batch_windows: int, progress: float) -> Tensor:
        """The loss on a random batch."""
        self.step += 1
        length = SHORT_WINDOW if self.step % SHORT_BATCH_INTERVAL == 0 else LONG_WINDOW
        labels, group_count = self.labels[length], long_batch_windows * LONG_WINDOW // length // GROUP_SIZE
        groups = torch.randint(len(labels["ids"]) // GROUP_SIZE, (group_count, 1), device=DEVICE)
        rows = (groups * GROUP_SIZE + torch.arange(GROUP_SIZE, device=DEVICE)).flatten()
        batch = {name: values[rows] for name, values in labels.items()}
        batch["shapes"] = self.vary_shapes(batch["ids"], batch["shapes"])
        state_weight = torch.full((), FIRST_STATE_WEIGHT * (1 - progress) + LAST_STATE_WEIGHT * progress, device=DEVICE)
        return self.compute_loss(self.student.heads, self.state_projection, self.student(batch), batch, state_weight)


def warm_up_kernels(distiller: Distiller, compute_loss: Callable[[float], Tensor]) -> None:
    """Compiles both window lengths before a schedule's clock starts."""
    for _ in range(SHORT_BATCH_INTERVAL * HAS_GPU):
        with enable_mixed_precision():
            loss = compute_loss(0)
        loss.backward()
    distiller.zero_grad()


def train_student(distiller: Distiller, recipe: StudentRecipe, output: Path, is_first: bool) -> None:
    def compute_loss(progress: float) -> Tensor:
        return distiller(recipe.schedule.batch_windows, progress)

    if not is_first:
        importance = measure_importance(distiller.student, lambda: compute_loss(1), IMPORTANCE_BATCHES)
        prune_student(distiller.student, importance, recipe.head_count, recipe.inner_width)
    warm_up_kernels(distiller, compute_loss)
    fit_model(distiller, compute_loss, recipe.schedule, output.with_suffix(".checkpoint"))
    with write_atomically(output.with_suffix(".projection")) as partial:
        torch.save(distiller.state_projection.state_dict(), partial)
    save_student(distiller.student, output)


def make_distiller(recipe: Recipe, work_directory: Path, previous: Path | None) -> Distiller:
    student = load_student(recipe.student_base, previous) if previous else Student(recipe.student_base)
    labels = {length: load_labels(work_directory, length) for length in (LONG_WINDOW, SHORT_WINDOW)}
    print("Labelled words:", [int(batch["is_valid"].sum()) for batch in labels.values()], flush=True)
    distiller = Distiller(student, recipe.student_base, labels)
    if previous:
        distiller.state_projection.load_state_dict(torch.load(previous.with_suffix(".projection"), map_location="cpu"))
    else:
        people, _ = pickle.loads((work_directory / "people.pickle").read_bytes())
        people.neutralise_embeddings(student.encoder.embeddings.word_embeddings.weight.data)
    return distiller.to(DEVICE)


def main() -> None:
    options = make_stage_parser(__doc__).parse_args()
    recipe, work_directory = options.recipe, options.work_directory
    torch.manual_seed(1)
    distiller, previous = None, None
    for student in recipe.students:
        output = work_directory / f"{student.name}.safetensors"
        if not output.exists():
            distiller = distiller or make_distiller(recipe, work_directory, previous)
            train_student(distiller, student, output, previous is None)
            report_accuracy([distiller.student], recipe, work_directory)
        previous = output


if __name__ == "__main__":
    main()
