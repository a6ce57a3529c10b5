"""Quantises a student, and writes a file for each section of a model. include/whom/nn/encoder_tables.hpp reads them."""

from __future__ import annotations

import math
import random
import struct
import tomllib
from collections import defaultdict
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

import torch
from corpora import Word
from heads import OUTPUT_WIDTHS, POINTERS
from networks import Student, load_student
from nicknames import NickNamer
from pruning import HEAD_WIDTH
from quantise import MAX_WEIGHT, Product, make_scales, quantise_product
from recipe import make_stage_parser
from supervision import convert_to_batch
from teacher import CORPUS_RATES, load_corpus
from torch import Tensor, nn
from windows import LONG_WINDOW, PADDING, WindowEncoder, load_tokenizer
from words import Passage

SAMPLE_WINDOWS = 70
NAME_BYTES = 36
# The library's fixed-point scales, and the bits that it drops after each kind of product: nn/arithmetic.hpp.
STATE, INNER, EMBEDDING, OUTPUT, MEAN_VALUE, NORMAL = 512, 1024, 8192, 256, 256, 1024
ATTENTION_BITS, RESIDUAL_BITS, INNER_BITS, NORM_BITS, OUTPUT_BITS = 18, 13, 14, 12, 14
QUERY_ZERO = 128
OUTPUT_COUNT = -(-sum(OUTPUT_WIDTHS.values()) // 4) * 4
Sections = dict[str, bytes]


def encode_integers(numbers: Tensor, byte_count: int) -> bytes:
    data: bytes = numbers.long().contiguous().numpy().astype(f"<i{byte_count}").tobytes()
    return data


def encode_matrix(name: str, product: Product) -> Sections:
    parts = {
        "inputs": (product.input_scales, 4),
        "weights": (product.weights, 1),
        "outputs": (product.output_scales, 4),
    }
    return {f"{name}.{part}": encode_integers(*item) for part, item in parts.items()}


def encode_norm(norm: nn.LayerNorm) -> bytes:
    scale = STATE * 2**NORM_BITS
    return encode_integers(make_scales(norm.weight * scale / NORMAL, norm.bias * scale, NORM_BITS), 4)


def encode_attention(attention: nn.Module, inputs: Tensor, attended: Tensor) -> Sections:
    projections = attention.self.query, attention.self.key, attention.self.value
    weight, bias = torch.cat([p.weight for p in projections]), torch.cat([p.bias for p in projections])
    query, key, value = (inputs @ weight.T + bias).chunk(3, 1)
    # Moving every key alike changes no softmax, and a value's mean can be added after the output projection.
    centres = torch.cat([torch.zeros_like(query[0]), key.mean(0), (value.amax(0) + value.amin(0)) / 2])
    query_range, key_range, value_range = (torch.cat([query, key, value], 1) - centres).abs().amax(0).chunk(3)
    # Within a head, every query step times its key step must be the same.
    query_step, key_step = query_range / 127, key_range / MAX_WEIGHT
    score_step = (query_step * key_step).view(-1, HEAD_WIDTH).amax(1)
    slack = (score_step.repeat_interleave(HEAD_WIDTH) / (query_step * key_step)).sqrt()
    value_step, value_centre = value_range / MAX_WEIGHT, centres[-len(value_range) :]
    steps = torch.cat([query_step * slack, key_step * slack, value_step])
    zeros = torch.cat([torch.full_like(query_step, QUERY_ZERO), torch.zeros(2 * len(key_step))])
    qkv = quantise_product(weight / steps[:, None], (bias - centres) / steps + zeros, inputs, STATE, ATTENTION_BITS)
    halvings = score_step / HEAD_WIDTH**0.5 / math.log(2)
    dense = attention.output.dense
    weight, bias = dense.weight * value_step * STATE, (dense.bias + dense.weight @ value_centre) * STATE
    output = quantise_product(weight, bias, (attended - value_centre) / value_step, MEAN_VALUE, RESIDUAL_BITS)
    return {
        **encode_matrix("qkv_projection", qkv),
        "attention_scale": encode_integers(make_scales(halvings * 256 * 2**16, torch.zeros_like(halvings), 1), 4),
        **encode_matrix("output_projection", output),
        "attention_norm": encode_norm(attention.output.LayerNorm),
    }


def encode_layer(layer: nn.Module, inputs: dict[nn.Module, Tensor]) -> Sections:
    attention, up, down = layer.attention, layer.intermediate.dense, layer.output.dense
    sizes = [attention.output.dense.weight.shape[1], down.weight.shape[1]]
    up_product = quantise_product(up.weight * INNER, up.bias * INNER, inputs[up], STATE, INNER_BITS)
    down_product = quantise_product(down.weight * STATE, down.bias * STATE, inputs[down], INNER, RESIDUAL_BITS)
    return {
        "sizes": encode_integers(torch.tensor(sizes), 4),
        **encode_attention(attention, inputs[attention.self.query], inputs[attention.output.dense]),
        **encode_matrix("up_projection", up_product),
        **encode_matrix("down_projection", down_product),
        "output_norm": encode_norm(layer.output.LayerNorm),
    }


def list_subwords(base: str) -> dict[str, int]:
    """The subwords that the library can meet, sorted, with their ids."""
    ids = load_tokenizer(base).get_vocab()
    kept = [text for text in ids if text in "¶—" or (text.isascii() and not text.startswith("[unused"))]
    return {text: ids[text] for text in sorted(kept, key=str.encode)}


def encode_embeddings(student: Student, subwords: dict[str, int]) -> Sections:
    embeddings, spellings = student.encoder.embeddings, [text.encode() for text in subwords]
    vectors = embeddings.word_embeddings.weight[list(subwords.values())] * EMBEDDING * 256
    steps = (vectors.abs().amax(1) / 127).ceil().clamp(1, 2**16 - 1)
    positions = embeddings.position_embeddings.weight[:LONG_WINDOW] + embeddings.token_type_embeddings.weight[0]
    return {
        "vocabulary.ends": encode_integers(torch.tensor(list(accumulate(map(len, spellings)))), 4),
        "vocabulary.spellings": b"".join(spellings),
        "embeddings.steps": encode_integers(steps, 2),
        "embeddings.subwords": encode_integers((vectors / steps[:, None]).round().clamp(-127, 127), 1),
        "embeddings.positions": encode_integers((positions * EMBEDDING).round(), 2),
        "embeddings.shapes": encode_integers((student.shape_embeddings * EMBEDDING).round(), 2),
        "embeddings.norm": encode_norm(embeddings.LayerNorm),
    }


def list_head_settings() -> dict[str, int]:
    """Each head's first column, and each pointer's constants."""
    settings = dict(zip(OUTPUT_WIDTHS, accumulate(OUTPUT_WIDTHS.values(), initial=0)))
    for name, pointer in POINTERS.items():
        constants = {field: getattr(pointer, field) for field in ("width", "divisor", "min_distance", "max_distance")}
        settings |= {f"{name}.{field}": value for field, value in constants.items()}
        settings[f"{name}.bound_count"] = len(pointer.bounds)
    return settings


def encode_settings(settings: dict[str, int]) -> bytes:
    return b"".join(struct.pack(f"<{NAME_BYTES}si", name.encode(), value) for name, value in settings.items())


def encode_nicknames() -> bytes:
    """A line for each first name, followed by its nicknames."""
    lookup = NickNamer().nickname_lookup
    return "".join(f"{name} {' '.join(sorted(forms))}\n" for name, forms in sorted(lookup.items())).encode()


def collect_inputs(student: Student, base: str, documents: list[list[Word]]) -> dict[nn.Module, Tensor]:
    """What each linear layer is given on a sample of windows, some of them in capitals or without any."""
    encoder, rng = WindowEncoder(base, []), random.Random(1)
    inputs: dict[nn.Module, list[Tensor]] = defaultdict(list)
    linears = [module for module in student.modules() if isinstance(module, nn.Linear)]
    hooks = [m.register_forward_pre_hook(lambda module, given: inputs[module].append(given[0][0])) for m in linears]
    case_conversions: list[Callable[[str], str]] = [str, str.upper, str.lower]
    for document in rng.choices(documents, list(map(len, documents)), k=SAMPLE_WINDOWS):
        recase = rng.choices(case_conversions, [8, 1, 1])[0]
        words = document[rng.randrange(max(len(document) - LONG_WINDOW, 1)) :][: rng.choice([40, 320, 320])]
        passage = Passage([recase(word.text) for word in words], [word.is_spaced for word in words])
        batch = convert_to_batch([encoder.encode_for_student(passage, LONG_WINDOW)])
        subword_count, word_count = int((batch["ids"] != PADDING).sum()), int(batch["is_valid"].sum())
        batch = {name: value[:, : word_count if name == "firsts" else subword_count] for name, value in batch.items()}
        student.heads.projection(student(batch))
    for hook in hooks:
        hook.remove()
    return {module: torch.cat(values) for module, values in inputs.items()}


@torch.no_grad()
def export_student(
    student: Student, base: str, documents: list[list[Word]], settings: dict[str, int], directory: Path
) -> None:
    """`documents` calibrate the quantisation. `settings` are those of decoding.toml."""
    inputs, subwords, layers = (
        collect_inputs(student, base, documents),
        list_subwords(base),
        student.encoder.encoder.layer,
    )
    sections = encode_embeddings(student, subwords)
    for index, layer in enumerate(layers):
        sections |= {f"layer{index:02}.{name}": data for name, data in encode_layer(layer, inputs).items()}
    heads = student.heads.projection
    weight, bias = heads.weight[:OUTPUT_COUNT] * OUTPUT, heads.bias[:OUTPUT_COUNT] * OUTPUT
    sections |= encode_matrix("heads", quantise_product(weight, bias, inputs[heads], STATE, OUTPUT_BITS))
    sections |= {f"{name}.bounds": encode_integers(torch.tensor(p.bounds), 4) for name, p in POINTERS.items()}
    sizes = {"window": LONG_WINDOW, "width": weight.shape[1], "layer_count": len(layers), "output_count": OUTPUT_COUNT}
    sizes |= {"subword_count": len(subwords), "spelling_bytes": len(sections["vocabulary.spellings"])}
    sections["nicknames"] = encode_nicknames()
    sections["encoder"] = encode_settings(settings | sizes | list_head_settings())
    directory.mkdir(parents=True, exist_ok=True)
    for name, data in sections.items():
        (directory / name).write_bytes(data)


def main() -> None:
    options = make_stage_parser(__doc__).parse_args()
    recipe, work_directory = options.recipe, options.work_directory
    student = load_student(recipe.student_base, work_directory / f"{recipe.students[-1].name}.safetensors")
    documents = [document for name in CORPUS_RATES for document in load_corpus(work_directory, name)]
    settings = tomllib.loads(Path(__file__).with_name("decoding.toml").read_text())
    export_student(student, recipe.student_base, documents, settings, work_directory / "sections")


if __name__ == "__main__":
    main()
