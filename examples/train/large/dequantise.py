"""Rebuilds a floating-point student from a model file. It inverts export.py."""

from __future__ import annotations

import math
import struct
from pathlib import Path

import export
import numpy as np
import torch
from networks import EMBEDDINGS, Student
from pruning import HEAD_WIDTH
from quantise import TO_BYTES_BITS
from torch import Tensor
from windows import LONG_WINDOW

FORMAT_VERSION = 3
HEADER = struct.Struct("<8sI4xI12x")
DIRECTORY_ENTRY = struct.Struct(f"<{export.NAME_BYTES}sII4x")
VALUE_STEP = 1 / 30  # The file does not store it, since the output projection cancels it.
WeightAndBias = tuple[Tensor, Tensor]


class ModelFile:
    def __init__(self, path: Path) -> None:
        data = path.read_bytes()
        magic, version, count = HEADER.unpack(data[: HEADER.size].ljust(HEADER.size))
        if (magic, version) != (b"whomMODL", FORMAT_VERSION):
            raise ValueError(f"{path} is not a whom model of format {FORMAT_VERSION}")
        entries = DIRECTORY_ENTRY.iter_unpack(data[HEADER.size : HEADER.size + count * DIRECTORY_ENTRY.size])
        self.sections = {name.rstrip(b"\0").decode(): data[start : start + size] for name, start, size in entries}
        if "encoder" not in self.sections:
            raise ValueError(f"{path} is a small model; only a large one can be tuned")
        records = struct.iter_unpack(f"<{export.NAME_BYTES}si", self.sections["encoder"])
        self.settings = {name.rstrip(b"\0").decode(): value for name, value in records}

    def read_tensor(self, name: str, dtype: str, column_count: int) -> Tensor:
        return torch.from_numpy(np.frombuffer(self.sections[name], dtype).astype(np.int64)).view(-1, column_count)

    def read_norm(self, name: str) -> WeightAndBias:
        multipliers, offsets = self.read_tensor(name, "<i4", 2).T
        scale = export.STATE * 2**export.NORM_BITS
        return multipliers * export.NORMAL / scale, (offsets - 2 ** (export.NORM_BITS - 1)) / scale

    def read_linear(self, name: str, input_scale: int, dropped_bits: int, output_scale: int) -> WeightAndBias:
        multipliers, zeros = self.read_tensor(f"{name}.inputs", "<i4", 2).T
        weights = self.read_tensor(f"{name}.weights", "i1", len(zeros))
        gains, offsets = self.read_tensor(f"{name}.outputs", "<i4", 2).T
        bias = gains * (weights * (zeros >> TO_BYTES_BITS)).sum(1) + offsets - 2 ** (dropped_bits - 1)
        weight = gains[:, None] * weights * (multipliers * input_scale / 2**TO_BYTES_BITS)
        scale = 2**dropped_bits * output_scale
        return weight / scale, bias.int() / scale  # The library's sums wrap at 32 bits.

    def read_layer(self, prefix: str) -> dict[str, WeightAndBias]:
        weight, bias = self.read_linear(f"{prefix}qkv_projection", export.STATE, export.ATTENTION_BITS, 1)
        score_steps = (
            self.read_tensor(f"{prefix}attention_scale", "<i4", 2)[:, 0] / 2**24 * math.log(2) * HEAD_WIDTH**0.5
        )
        step = score_steps.sqrt().repeat_interleave(HEAD_WIDTH)
        steps = torch.cat([step, step, torch.full_like(step, VALUE_STEP)])
        bias[: len(step)] -= export.QUERY_ZERO
        names = (f"attention.self.{name}" for name in ("query", "key", "value"))
        modules = dict(zip(names, zip((weight * steps[:, None]).chunk(3), (bias * steps).chunk(3))))
        weight, bias = self.read_linear(
            f"{prefix}output_projection", export.MEAN_VALUE, export.RESIDUAL_BITS, export.STATE
        )
        return modules | {
            "attention.output.dense": (weight / VALUE_STEP, bias),
            "attention.output.LayerNorm": self.read_norm(f"{prefix}attention_norm"),
            "intermediate.dense": self.read_linear(
                f"{prefix}up_projection", export.STATE, export.INNER_BITS, export.INNER
            ),
            "output.dense": self.read_linear(
                f"{prefix}down_projection", export.INNER, export.RESIDUAL_BITS, export.STATE
            ),
            "output.LayerNorm": self.read_norm(f"{prefix}output_norm"),
        }

    def rebuild_student(self, base: str) -> Student:
        student, width = Student(base), self.settings["width"]
        weights = {name: parameter.data for name, parameter in student.named_parameters()}
        vectors = self.read_tensor("embeddings.steps", "<u2", 1) * self.read_tensor("embeddings.subwords", "i1", width)
        weights[EMBEDDINGS][list(export.list_subwords(base).values())] = vectors / (export.EMBEDDING * 256)
        positions = self.read_tensor("embeddings.positions", "<i2", width) / export.EMBEDDING
        weights["encoder.embeddings.position_embeddings.weight"][:LONG_WINDOW] = positions
        weights["encoder.embeddings.token_type_embeddings.weight"].zero_()
        weights["shape_embeddings"] = self.read_tensor("embeddings.shapes", "<i2", width) / export.EMBEDDING
        for part, value in zip(
            ("weight", "bias"), self.read_linear("heads", export.STATE, export.OUTPUT_BITS, export.OUTPUT)
        ):
            weights[f"heads.projection.{part}"][: len(value)] = value
        modules = {"encoder.embeddings.LayerNorm": self.read_norm("embeddings.norm")}
        for index in range(self.settings["layer_count"]):
            layer = self.read_layer(f"layer{index:02}.")
            modules |= {f"encoder.encoder.layer.{index}.{name}": pair for name, pair in layer.items()}
        for name, (weight, bias) in modules.items():
            weights |= {f"{name}.weight": weight, f"{name}.bias": bias}
        student.assign_weights(weights)
        return student
