"""Prints the subwords per second of ONNX Runtime on one core, with a network of the large model's sizes in 8 bits.

Its arguments are a working directory, and HEADS:INNER_WIDTH for each layer.
"""

import sys
import time
from pathlib import Path

import onnxruntime
import torch
import transformers
from onnxruntime.quantization import quantize_dynamic
from onnxruntime.transformers.optimizer import optimize_model
from transformers.pytorch_utils import prune_linear_layer

BASE_MODEL = "sentence-transformers/all-MiniLM-L12-v2"
WINDOW_LENGTH = 256


def build_pruned_network(layers: list[str]) -> torch.nn.Module:
    model = transformers.AutoModel.from_pretrained(BASE_MODEL, attn_implementation="eager", add_pooling_layer=False)
    for layer, sizes in zip(model.encoder.layer, layers):
        heads, inner_width = map(int, sizes.split(":"))
        layer.attention.prune_heads(range(heads, model.config.num_attention_heads))
        layer.intermediate.dense = prune_linear_layer(layer.intermediate.dense, torch.arange(inner_width))
        layer.output.dense = prune_linear_layer(layer.output.dense, torch.arange(inner_width), dim=1)
    return model


def export_quantised_models(directory: Path, model: torch.nn.Module, subwords: torch.Tensor) -> list[Path]:
    """With and without its fused attention. The faster one is reported."""
    plain, fused = directory / "plain.onnx", directory / "fused.onnx"
    torch.onnx.export(
        model, (subwords, torch.ones_like(subwords)), plain, input_names=["subwords", "mask"], dynamo=False
    )
    optimize_model(str(plain), "bert").save_model_to_file(str(fused))
    for path in (plain, fused):
        quantize_dynamic(path, path.with_suffix(".8"), extra_options={"DefaultTensorType": 1})
    return [plain.with_suffix(".8"), fused.with_suffix(".8")]


def measure_speed(model: Path, subwords: torch.Tensor) -> float:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    session = onnxruntime.InferenceSession(model, options)
    tensors = {"subwords": subwords, "mask": torch.ones_like(subwords)}
    inputs = {
        model_input.name: tensors[model_input.name].numpy().astype("i4" if "32" in model_input.type else "i8")
        for model_input in session.get_inputs()
    }

    def measure_run() -> float:
        start = time.process_time()
        session.run(None, inputs)
        return time.process_time() - start

    return WINDOW_LENGTH / min(measure_run() for _ in range(40))


def main() -> None:
    subwords = torch.arange(2000, 2000 + WINDOW_LENGTH)[None]
    models = export_quantised_models(Path(sys.argv[1]), build_pruned_network(sys.argv[2:]), subwords)
    print(max(measure_speed(model, subwords) for model in models))


if __name__ == "__main__":
    main()
