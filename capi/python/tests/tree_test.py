"""The COBWEB tree."""

import pickle
import random
from pathlib import Path

import pytest

import whom

ANIMALS = [
    {"cover": "feathers", "eggs": "yes", "moves": "flies"},
    {"cover": "scales", "eggs": "yes", "moves": "swims"},
    {"cover": "hair", "eggs": "no", "moves": "walks"},
]


def test_it_predicts_from_dicts_and_from_lists() -> None:
    tree = whom.Tree(ANIMALS)
    assert tree.predict({"cover": "scales", "eggs": "maybe", "new": "x"}, "moves") == ("swims", 1)
    assert tree.predict({}, "eggs", min_cases=3) == ("yes", 2 / 3)
    assert tree.predict({}, "size") is None
    assert tree.retrieve({"cover": "hair"})["moves"].value == "walks"
    assert whom.Tree(list(row.values()) for row in ANIMALS).predict(["hair", None], 2) == ("walks", 1)


def test_reallocation_saving_and_pickling_preserve_results(tmp_path: Path) -> None:
    rng = random.Random(1)
    rows = [
        {f"a{column}": str(rng.randrange(2 + size // 20)) for column in range(3 + size // 100)} for size in range(400)
    ]
    incremental = whom.Tree()
    for row in rows:
        incremental.add(row)
        incremental.retrieve(row)
    batch = whom.Tree(rows)
    for tree in (incremental, batch):
        tree.remove(rows[7])
    incremental.save(tmp_path / "tree.json")
    expected = [batch.retrieve(row, min_cases=5) for row in rows]
    for tree in (incremental, whom.Tree.load(tmp_path / "tree.json"), pickle.loads(pickle.dumps(incremental))):
        assert len(tree) == 399
        assert [tree.retrieve(row, min_cases=5) for row in rows] == expected


def test_a_rejected_call_changes_nothing() -> None:
    tree = whom.Tree(ANIMALS)
    with pytest.raises(TypeError, match="use strings"):
        tree.add({"legs": 4})  # type: ignore[arg-type]
    with pytest.raises(whom.Error, match="255 attributes"):
        tree.add(["x"] * 300)
    with pytest.raises(whom.Error, match="no such item"):
        tree.remove(ANIMALS[0] | {"eggs": "maybe"})
    with pytest.raises(whom.Error, match="not a tree"):
        whom.Tree.load(__file__)
    assert len(tree) == 3 and tree.predict({"cover": "hair"}, "eggs") == ("no", 1)
