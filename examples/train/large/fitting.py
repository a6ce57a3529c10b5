"""The training loop of every stage. It resumes from its checkpoint."""

from __future__ import annotations

import time
from collections.abc import Callable
from pathlib import Path

import torch
from heads import Batch
from recipe import Schedule, write_atomically
from torch import Tensor, nn

HAS_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if HAS_GPU else "cpu")
WARM_UP_FRACTION = 0.05
CHECKPOINT_SECONDS = 600
REPORT_COUNT = 10
WEIGHT_DECAY = 0.02

torch.set_float32_matmul_precision("high")
torch._dynamo.config.recompile_limit = 32


def enable_mixed_precision() -> torch.autocast:
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_GPU or torch.cpu._is_avx512_bf16_supported())


def compile_for_gpu(function: Callable[..., Tensor]) -> Callable[..., Tensor]:
    return torch.compile(function, dynamic=False) if HAS_GPU else function


def move_to_device(batch: Batch) -> Batch:
    return {name: value.to(DEVICE, non_blocking=True) for name, value in batch.items()}


def get_trained_weights(model: nn.Module) -> dict[str, Tensor]:
    return {name: weights for name, weights in model.named_parameters() if weights.requires_grad}


def make_optimiser(model: nn.Module, schedule: Schedule) -> torch.optim.AdamW:
    groups: dict[tuple[float, float], list[Tensor]] = {}
    for name, weights in get_trained_weights(model).items():
        rate = schedule.encoder_rate if "encoder." in name else schedule.head_rate
        groups.setdefault((rate, WEIGHT_DECAY * (weights.ndim > 1)), []).append(weights)
    options = [{"params": group, "peak_rate": rate, "weight_decay": decay} for (rate, decay), group in groups.items()]
    return torch.optim.AdamW(options, betas=(0.9, 0.98), eps=1e-6, fused=True)


def fit_model(model: nn.Module, compute_loss: Callable[[float], Tensor], schedule: Schedule, checkpoint: Path) -> None:
    """AdamW with linear warm-up and decay. `compute_loss` takes the progress, from 0 to 1, and draws its own batch."""
    optimiser, step, elapsed = make_optimiser(model, schedule), 0, 0.0
    if checkpoint.exists():
        step, elapsed, weights, moments = torch.load(checkpoint, map_location=DEVICE)
        model.load_state_dict(weights, strict=False)
        optimiser.load_state_dict(moments)
        torch.manual_seed(torch.initial_seed() + step)  # So that it does not repeat the first batches.
        print(f"Resuming after step {step}", flush=True)
    model.train()
    start, saved_time, report_count = time.monotonic() - elapsed, time.monotonic(), 0
    losses: list[Tensor] = []
    while (progress := max(step / schedule.steps, (time.monotonic() - start) / schedule.seconds)) < 1:
        factor = min(progress / WARM_UP_FRACTION, (1 - progress) / (1 - WARM_UP_FRACTION))
        for group in optimiser.param_groups:
            group["lr"] = group["peak_rate"] * max(factor, 1e-3)
        with enable_mixed_precision():
            loss = compute_loss(progress)
        loss.backward()
        norm = nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.grad_scale, optimiser.found_inf = None, (~norm.isfinite()).float()  # Skips an overflowed step.
        optimiser.step()
        optimiser.zero_grad()
        step += 1
        losses.append(loss.detach())
        if progress * REPORT_COUNT >= report_count:
            print(f"{progress:.0%}: step {step}, loss {torch.stack(losses).mean():.4f}", flush=True)
            report_count, losses = int(progress * REPORT_COUNT) + 1, []
        if time.monotonic() - saved_time > CHECKPOINT_SECONDS:
            saved_time = time.monotonic()
            with write_atomically(checkpoint) as partial:
                torch.save((step, saved_time - start, get_trained_weights(model), optimiser.state_dict()), partial)
    print(f"Finished after {step} steps and {time.monotonic() - start:.0f} s", flush=True)
    model.eval()
