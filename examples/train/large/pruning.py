"""Removes the attention heads and feed-forward units that matter least to the loss."""

from __future__ import annotations

from collections.abc import Callable

import torch
from fitting import enable_mixed_precision
from networks import Student
from torch import Tensor

HEAD_WIDTH = 32


def measure_importance(student: Student, compute_loss: Callable[[], Tensor], batch_count: int) -> dict[str, Tensor]:
    """The first-order change in loss on removing each input of a layer's two output matrices (Michel et al. 2019)."""
    importance: dict[str, Tensor] = {}
    for _ in range(batch_count):
        with enable_mixed_precision():
            loss = compute_loss()
        loss.backward()
        for name, weight in student.named_parameters():
            if name.endswith("output.dense.weight"):
                change = (weight * weight.grad).sum(0).detach()
                change = change.view(-1, HEAD_WIDTH).sum(1) if ".attention." in name else change
                importance[name] = importance.get(name, 0) + change.abs()
        student.zero_grad()
    return importance


def prune_student(student: Student, importance: dict[str, Tensor], head_count: int, inner_width: int) -> None:
    weights = dict(student.named_parameters())
    for name, scores in importance.items():
        prefix = name.removesuffix("output.dense.weight")
        if ".attention." in name:
            heads = scores.topk(head_count).indices
            kept = (heads[:, None] * HEAD_WIDTH + torch.arange(HEAD_WIDTH, device=heads.device)).flatten()
            sources = ["self.query", "self.key", "self.value"]
        else:
            kept, sources = scores.topk(inner_width).indices, ["intermediate.dense"]
        weights[name] = weights[name][:, kept]
        for source in (f"{prefix}{source}.{part}" for source in sources for part in ("weight", "bias")):
            weights[source] = weights[source][kept]
    student.assign_weights(weights)
