"""The teachers and the student: a pretrained encoder from `transformers`, under the output heads."""

from __future__ import annotations

from pathlib import Path

import torch
from heads import Batch, OutputHeads
from peft import LoraConfig, inject_adapter_in_model
from recipe import TeacherRecipe, write_atomically
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel
from windows import PADDING, Shape

EMBEDDINGS = "encoder.embeddings.word_embeddings.weight"


def gather_words(hidden: Tensor, firsts: Tensor) -> Tensor:
    """A word's state is that of its first subword."""
    return hidden.gather(1, firsts.long()[..., None].expand(-1, -1, hidden.shape[2]))


class Teacher(nn.Module):
    def __init__(self, recipe: TeacherRecipe, number: int) -> None:
        super().__init__()
        self.prefix = f"teacher{number}"
        self.encoder = AutoModel.from_pretrained(recipe.base, dtype=torch.float32)
        if recipe.adapter_rank:
            config = LoraConfig(r=recipe.adapter_rank, lora_alpha=recipe.adapter_rank, target_modules="all-linear")
            inject_adapter_in_model(config, self.encoder)
        self.heads = OutputHeads(self.encoder.config.hidden_size)

    def forward(self, batch: Batch) -> Tensor:
        ids = batch[f"{self.prefix}_ids"].long()
        is_present = ids != PADDING
        hidden = self.encoder(ids.where(is_present, self.encoder.config.pad_token_id), is_present.long())[0]
        return functional.dropout(gather_words(hidden, batch[f"{self.prefix}_firsts"]), 0.1, self.training)


class Student(nn.Module):
    """The network that the library runs."""

    def __init__(self, base: str) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            base, add_pooling_layer=False, hidden_dropout_prob=0.0, attention_probs_dropout_prob=0.0
        )
        self.shape_embeddings = nn.Parameter(torch.zeros(len(Shape), self.encoder.config.hidden_size))
        self.heads = OutputHeads(self.encoder.config.hidden_size)

    def forward(self, batch: Batch) -> Tensor:
        ids = batch["ids"].long()
        shapes = functional.one_hot(batch["shapes"].long(), len(Shape)).float() @ self.shape_embeddings
        embeddings = self.encoder.embeddings
        hidden = embeddings(inputs_embeds=embeddings.word_embeddings(ids.clamp(min=0)) + shapes)
        for layer in self.encoder.encoder.layer:
            hidden = layer(hidden, (ids != PADDING)[:, None, None])
        return gather_words(hidden, batch["firsts"])

    def assign_weights(self, weights: dict[str, Tensor]) -> None:
        """The layers take the sizes of `weights`, which may have been pruned."""
        for name, parameter in list(self.named_parameters()):
            module, _, attribute = name.rpartition(".")
            value = weights[name].detach().to(parameter).clone()
            setattr(self.get_submodule(module), attribute, nn.Parameter(value))


def save_student(student: Student, path: Path) -> None:
    """In 16 bits, but the embeddings in the 8 bits that a model file keeps of them."""
    weights = {name: value.detach().float().cpu() for name, value in student.named_parameters()}
    scales = weights[EMBEDDINGS].abs().amax(1, keepdim=True).clamp(min=1e-8) / 127
    stored = {name: value.half().contiguous() for name, value in weights.items()}
    with write_atomically(path) as partial:
        save_file(stored | {EMBEDDINGS: (weights[EMBEDDINGS] / scales).round().char(), "scales": scales}, partial)


def load_student(base: str, path: Path) -> Student:
    weights, student = load_file(path), Student(base)
    student.assign_weights(weights | {EMBEDDINGS: weights[EMBEDDINGS] * weights["scales"]})
    return student
