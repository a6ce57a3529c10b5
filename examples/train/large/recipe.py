"""The settings of a training run, read from a TOML file in recipes/, and the files of its work directory."""

from __future__ import annotations

import argparse
import math
import os
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Schedule:
    """A stage ends after `steps` or `seconds`, whichever comes first."""

    steps: int
    batch_windows: int
    encoder_rate: float
    head_rate: float
    seconds: float = math.inf


@dataclass(frozen=True)
class TeacherRecipe:
    base: str
    schedule: Schedule
    adapter_rank: int = 0  # 0 tunes every weight.


@dataclass(frozen=True)
class StudentRecipe:
    """Each student is pruned from the one before it."""

    name: str
    head_count: int
    inner_width: int
    schedule: Schedule


@dataclass(frozen=True)
class Recipe:
    student_base: str
    teachers: list[TeacherRecipe]
    students: list[StudentRecipe]
    text_fraction: float  # Of the unlabelled documents, that the teachers label.
    label_batch_windows: int
    label_seconds: float = math.inf


def read_recipe(path: Path) -> Recipe:
    table = tomllib.loads(path.read_text())
    for name, kind in (("teachers", TeacherRecipe), ("students", StudentRecipe)):
        table[name] = [kind(**item | {"schedule": Schedule(**item["schedule"])}) for item in table[name]]
    return Recipe(**table)


def make_stage_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("recipe", type=lambda path: read_recipe(Path(path)))
    parser.add_argument("work_directory", type=Path)
    return parser


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """The file gets its name only when it is complete, so that a stage can resume."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    yield partial
    partial.replace(path)
