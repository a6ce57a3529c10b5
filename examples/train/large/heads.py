"""The output heads that the student and the teachers share. Each is some columns of one linear layer.

A pointer scores a pair of words as the product of a query and a key, plus a bias for their distance, a prior for the
key and a bonus for identical words. Its last columns are outcomes, such as "no antecedent".
"""

from __future__ import annotations

from dataclasses import dataclass

import torch
from corpora import ENTITY_TYPES
from torch import Tensor, nn
from torch.nn import functional
from windows import GROUP_SIZE

MASKED = -1e4
NONE, BEFORE, SPLIT = -3, -2, -1  # The outcomes of the antecedent pointer.
LONG_RANGE_SLOTS = 128  # Mentions in a window that the long-range pointer considers.
UNLIMITED = 1 << 20
Batch = dict[str, Tensor]


@dataclass(frozen=True)
class Pointer:
    """A distance is the query's index less the key's. Each bound starts a bucket of distances with one bias."""

    width: int
    divisor: int
    min_distance: int
    max_distance: int
    bounds: tuple[int, ...]
    outcome_count: int = 0

    def get_part_widths(self) -> dict[str, int]:
        widths = {"query": self.width, "key": self.width, "distance": len(self.bounds) + 1, "prior": 1, "same_word": 1}
        return widths | ({"outcomes": self.outcome_count} if self.outcome_count else {})


BACKWARD_BOUNDS = (-16, -8, -5, -3, -2, -1, 0, 1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 26, 32, 48, 64, 96, 128)
SYMMETRIC_BOUNDS = (-63, -31, -19, -11, -7, -4, -3, -2, -1, 0, 1, 2, 3, 4, 5, 8, 12, 20, 32, 64, 128)
START_BOUNDS = (1, 2, 3, 4, 5, 6, 8, 12, 16, 32)
POINTERS = {
    "antecedent": Pointer(128, 8, -24, UNLIMITED, BACKWARD_BOUNDS, 3),
    "conjunct": Pointer(32, 4, -24, 48, BACKWARD_BOUNDS),
    "span_start": Pointer(32, 4, 0, 48, START_BOUNDS),
    "span_end": Pointer(32, 4, -96, 0, (-47, -31, -23, -15, -11, -7, -5, -4, -3, -2, -1, 0)),
    "speaker": Pointer(64, 8, -UNLIMITED, UNLIMITED, SYMMETRIC_BOUNDS, 2),  # No speech; outside the window.
    "long_range": Pointer(128, 8, 1, UNLIMITED, (32, 64, 96, 128, 192, 256, 384, 512, 768, 1024, 1536), 1),
}
BINARY_HEADS = ("mention", "ace", "name")
OUTPUT_WIDTHS = {
    f"{name}.{part}": width for name, pointer in POINTERS.items() for part, width in pointer.get_part_widths().items()
}
OUTPUT_WIDTHS |= dict.fromkeys(BINARY_HEADS, 1) | {"entity_type": len(ENTITY_TYPES)}


def find_buckets(distances: Tensor, bounds: tuple[int, ...]) -> Tensor:
    return sum((distances >= bound).long() for bound in bounds)


def score_content(parts: Batch, name: str, hashes: Tensor) -> Tensor:
    products = (parts[f"{name}.query"] @ parts[f"{name}.key"].mT).float() / POINTERS[name].divisor
    is_same = hashes[:, :, None] == hashes[:, None]
    return products + parts[f"{name}.prior"].mT + parts[f"{name}.same_word"] * is_same


def score_window(parts: Batch, name: str, batch: Batch) -> Tensor:
    pointer, bias = POINTERS[name], parts[f"{name}.distance"]
    indices = torch.arange(bias.shape[1], device=bias.device)
    distances = indices[:, None] - indices
    # A product with one-hot buckets has a far faster gradient than a gather.
    one_hot = find_buckets(distances, pointer.bounds)[..., None] == torch.arange(32, device=bias.device)
    by_distance = torch.einsum("bik,ijk->bij", functional.pad(bias, (0, 32 - bias.shape[2])), one_hot.to(bias.dtype))
    is_allowed = (distances >= pointer.min_distance) & (distances <= pointer.max_distance)
    is_allowed = is_allowed & ((distances != 0) | name.startswith("span")) & batch["is_valid"][:, None]
    scores = (score_content(parts, name, batch["hashes"]) + by_distance).masked_fill(~is_allowed, MASKED)
    return torch.cat([scores, parts[f"{name}.outcomes"].float()], -1) if pointer.outcome_count else scores


def select_slots(is_selected: Tensor) -> Tensor:
    """For each window, the indices of its selected words, followed by others as padding."""
    return (~is_selected).to(torch.uint8).argsort(dim=1, stable=True)[:, :LONG_RANGE_SLOTS]


def gather_group(values: Tensor, slots: Tensor) -> Tensor:
    """The values at the slots, with the windows of each group joined."""
    indices = slots.long() if values.ndim == 2 else slots.long()[..., None].expand(-1, -1, values.shape[2])
    return values.gather(1, indices).reshape(-1, GROUP_SIZE * slots.shape[1], *values.shape[2:])


def score_long_range(parts: Batch, batch: Batch, slots: Tensor, is_key: Tensor) -> Tensor:
    """For each slot of a group, scores over the slots of the document's earlier windows.

    The last slot can be no word's antecedent, so its column holds the outcome "none".
    """
    grouped = {name: gather_group(part, slots) for name, part in parts.items() if name.startswith("long_range")}
    positions = (batch["position"][:, None] + slots).reshape(-1, GROUP_SIZE * slots.shape[1])
    documents = batch["document"][:, None].expand_as(slots).reshape(positions.shape)
    buckets = find_buckets(positions[:, :, None] - positions[:, None], POINTERS["long_range"].bounds)
    scores = score_content(grouped, "long_range", gather_group(batch["hashes"], slots))
    scores = scores + grouped["long_range.distance"].float().gather(2, buckets)
    columns = torch.arange(positions.shape[1], device=slots.device)
    windows = columns // slots.shape[1]
    is_allowed = (windows[:, None] > windows) & (documents[:, :, None] == documents[:, None])
    scores = scores.masked_fill(~(is_allowed & gather_group(is_key, slots)[:, None]), MASKED)
    return torch.where(columns == positions.shape[1] - 1, grouped["long_range.outcomes"].float(), scores)


class OutputHeads(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        output_count = sum(OUTPUT_WIDTHS.values())
        self.padding = -output_count % 64  # Unaligned products are slow on a GPU.
        self.projection = nn.Linear(width, output_count + self.padding)
        for name, bias in zip(OUTPUT_WIDTHS, self.projection.bias.data.split([*OUTPUT_WIDTHS.values(), self.padding])):
            bias.fill_({"conjunct.prior": -3, "long_range.same_word": 2, "antecedent.same_word": 1}.get(name, 0))

    def forward(self, states: Tensor, batch: Batch) -> Batch:
        """Each part's columns, and under the name of each head but the long-range pointer, its logits."""
        columns = self.projection(states).split([*OUTPUT_WIDTHS.values(), self.padding], -1)
        parts = {name: part.contiguous() for name, part in zip(OUTPUT_WIDTHS, columns)}
        logits = {name: score_window(parts, name, batch) for name in POINTERS if name != "long_range"}
        logits |= {name: parts[name][..., 0].float() for name in BINARY_HEADS}
        return parts | logits | {"entity_type": parts["entity_type"].float()}
