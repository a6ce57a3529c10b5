"""Turns one matrix product into integers: unsigned bytes in, 7-bit weights, and a multiplier and an offset out."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor

MAX_WEIGHT = 63
TO_BYTES_BITS = 16
GROUP, RUN = 4, 16
MAX_HALF_SUM = 128  # include/whom/nn/encoder_tables.hpp says why, at `run_fits_16_bits`.
HEADROOM = 1.1  # Over the sample's range.


@dataclass
class Product:
    input_scales: Tensor  # A multiplier and an offset for each input.
    weights: Tensor
    output_scales: Tensor  # The same for each output.


def make_scales(multipliers: Tensor, offsets: Tensor, dropped_bits: int) -> Tensor:
    """Offsets include the half that turns dropping bits into rounding."""
    return torch.stack([multipliers.round(), offsets.round() + 2 ** (dropped_bits - 1)], 1).long()


def round_with_feedback(weights: Tensor, inputs: Tensor) -> Tensor:
    """Each column's rounding error is made up for in later ones, by the inputs' covariance (Frantar et al. 2022)."""
    covariance = inputs.T @ inputs
    covariance += torch.eye(len(covariance)) * (0.02 * covariance.diag().mean() + 1e-6)
    feedback = torch.linalg.cholesky(torch.linalg.inv(covariance.double()), upper=True).float()
    columns = weights.T.clone()
    errors = torch.zeros_like(columns)
    for index in range(len(columns)):
        exact = columns[index] - feedback[:index, index] @ errors[:index]
        half = columns[
            [other for other in range(index - index % RUN, index) if other % GROUP // 2 == index % GROUP // 2]
        ]
        low, high = -MAX_HALF_SUM - half.clamp(max=0).sum(0), MAX_HALF_SUM - half.clamp(min=0).sum(0)
        columns[index] = exact.round().clamp(-MAX_WEIGHT, MAX_WEIGHT).clamp(low, high)
        errors[index] = (exact - columns[index]) / feedback[index, index]
    return columns.T


def compute_max_half_sums(weights: Tensor) -> Tensor:
    """For each row, the most that the weights of one sign add up to in half a run."""
    halves = weights.view(len(weights), -1, RUN // GROUP, 2, GROUP // 2)
    return torch.stack([halves, -halves]).clamp(min=0).sum((3, 5)).amax((0, 2, 3))


def choose_input_steps(weight: Tensor, sample: Tensor) -> Tensor:
    """Fine steps for narrow inputs make their weights small and coarse. This finds the balance of least error."""
    ranges = (sample.amax(0) - sample.amin(0)) * HEADROOM + 1e-3
    variances = sample.var(0)

    def estimate_error(steps: Tensor) -> float:
        weight_steps = (weight * steps).abs().amax(1) / MAX_WEIGHT
        return float((weight * steps).square().sum() + 0.5 * weight_steps.square().sum() * (variances / steps**2).sum())

    floors = [ranges.quantile(fraction) for fraction in (0.0, 0.25, 0.5, 0.75, 0.9, 0.97, 0.995, 1.0)]
    return min((ranges.clamp(min=floor) / 255 for floor in floors), key=estimate_error)


def quantise_product(weight: Tensor, bias: Tensor, sample: Tensor, input_unit: float, dropped_bits: int) -> Product:
    """`weight` and `bias` give outputs in their integer units. An input of 1 is `input_unit` in the library."""
    multipliers = (2**TO_BYTES_BITS / (choose_input_steps(weight, sample) * input_unit)).floor().clamp(min=1)
    steps = 2**TO_BYTES_BITS / (multipliers * input_unit)
    low, high = sample.amin(0) / steps, sample.amax(0) / steps
    spare = 255 - (high - low)
    zeros = (spare * (-low / (high - low + 1e-6)).clamp(0, 1) - low).round()
    inputs = (sample / steps + zeros).round().clamp(0, 255)
    exact = weight * steps * 2**dropped_bits
    gains = (
        torch.maximum(exact.abs().amax(1) / MAX_WEIGHT, compute_max_half_sums(exact) / MAX_HALF_SUM).ceil().clamp(min=1)
    )
    weights = round_with_feedback(exact / gains[:, None], inputs - inputs.mean(0))
    mean_output = (weight.double() @ sample.mean(0).double() + bias) * 2**dropped_bits
    offsets = mean_output - gains * (weights.double() @ inputs.double().mean(0))
    input_scales = make_scales(multipliers, zeros * 2**TO_BYTES_BITS, TO_BYTES_BITS)
    return Product(input_scales, weights.to(torch.int8), make_scales(gains.double(), offsets, dropped_bits))
