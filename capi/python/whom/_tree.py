"""The COBWEB tree, on rows of strings."""

import threading
from collections.abc import Iterable, Mapping, Sequence
from ctypes import Array, byref, c_uint16
from typing import Any, NamedTuple

from . import _c
from ._c import Handle, check_status, load_library
from ._errors import Error
from ._paths import StrPath, replace_file

Attribute = str | int
Row = Mapping[str, str | None] | Mapping[int, str | None] | Sequence[str | None]

_FORMAT = "whom tree 1"
_MAX_ATTRIBUTES, _MAX_VALUES = 255, 65535
_UNSEEN_VALUE = _c.MISSING - 1
_UNLIMITED_DEPTH = 0xFFFFFFFF


class Prediction(NamedTuple):
    """An attribute's most frequent value in a concept, and its fraction of the cases that have the attribute."""

    value: str
    probability: float


def _parse_row(row: Row) -> dict[Attribute, str]:
    if isinstance(row, str | bytes):
        raise TypeError(f"row must be a list or a dict of strings; got {type(row).__name__}")
    cells: dict[Any, Any] = dict(row.items() if isinstance(row, Mapping) else enumerate(row))
    for attribute, value in cells.items():
        if not isinstance(attribute, str | int) or not isinstance(value, str | None):
            raise TypeError(f"attribute {attribute!r} has {value!r}; use strings, and None for a missing value")
    return {attribute: value for attribute, value in cells.items() if value is not None}


def _make_generality(min_cases: int) -> _c.Generality:
    if not 0 <= min_cases < 1 << 32:  # ctypes would wrap it.
        raise Error(f"min_cases must be from 0 to {(1 << 32) - 1}; got {min_cases}")
    return _c.Generality(min_cases, _UNLIMITED_DEPTH)


class Tree:
    """Clusters rows one at a time. A row is a dict of strings, or a list, whose attributes are its positions.

    The C tree has a fixed size. When its capacity is exceeded, it is reallocated and the changes are replayed, which
    builds the same concepts.
    """

    def __init__(self, rows: Iterable[Row] = ()) -> None:
        self._lock = threading.Lock()
        self._value_codes: dict[Attribute, dict[str, int]] = {}
        self._changes: list[tuple[bool, dict[Attribute, str]]] = []  # (is_insertion, row)
        self._row_count = 0
        self._value_capacities: dict[Attribute, int] = {}
        self._capacity = 0
        self._handle: Handle | None = None
        for row in rows:
            self.add(row)

    def add(self, row: Row) -> None:
        """Adds `row` as one case. It may have new attributes and values."""
        cells = _parse_row(row)
        if not cells:
            raise Error(f"row must have at least one value; got {row!r}")
        with self._lock:
            self._assign_codes(cells)
            exceeds_capacity = any(len(self._value_codes[name]) > self._value_capacities.get(name, 0) for name in cells)
            if exceeds_capacity or len(self._changes) >= self._capacity:
                self._handle = None
            if self._handle is not None:
                self._apply_change(self._handle, True, cells)
            self._changes.append((True, cells))
            self._row_count += 1

    def remove(self, row: Row) -> None:
        """Removes one occurrence of `row`."""
        cells = _parse_row(row)
        with self._lock:
            if not cells.keys() <= self._value_codes.keys():
                check_status(_c.NOT_FOUND, "cannot remove the row")
            self._apply_change(self._ensure_tree(), False, cells)
            self._changes.append((False, cells))
            self._row_count -= 1

    def predict(self, row: Row, attribute: Attribute, *, min_cases: int = 1) -> Prediction | None:
        """The most probable value in a concept of at least `min_cases` rows. None if no row has `attribute`."""
        with self._lock:
            if attribute not in self._value_codes:
                return None
            tree, values, result = self._ensure_tree(), self._encode_row(_parse_row(row)), _c.Prediction()
            column, generality = list(self._value_codes).index(attribute), _make_generality(min_cases)
            status = load_library().whom_tree_predict(
                tree, values, len(values), column, byref(generality), byref(result)
            )
            return None if status == _c.NOT_FOUND else self._convert_prediction(status, attribute, result)

    def retrieve(self, row: Row, *, min_cases: int = 1) -> dict[Attribute, Prediction]:
        """The modal values of the nearest concept of at least `min_cases` rows. With 1, that is a single row."""
        with self._lock:
            tree, values, concept, result = (
                self._ensure_tree(),
                self._encode_row(_parse_row(row)),
                _c.Concept(),
                _c.Prediction(),
            )
            generality = _make_generality(min_cases)
            status = load_library().whom_tree_retrieve(tree, values, len(values), byref(generality), byref(concept))
            check_status(status, "cannot retrieve a concept")
            modes = {}
            for column, attribute in enumerate(self._value_codes):
                status = load_library().whom_tree_commonest(tree, concept.id, column, byref(result))
                if prediction := self._convert_prediction(status, attribute, result):
                    modes[attribute] = prediction
            return modes

    def save(self, path: StrPath) -> None:
        """Writes JSON that holds every row. Raises `Error` if `path` holds anything but a tree."""
        import json  # Deferred, to keep `import whom` fast.

        changes = [[is_insertion, list(cells.items())] for is_insertion, cells in self.__getstate__()]
        contents = json.dumps({"format": _FORMAT, "changes": changes}, separators=(",", ":")).encode()
        replace_file(path, contents, Tree.load)

    @classmethod
    def load(cls, path: StrPath) -> "Tree":
        """Reads a file that `save` wrote."""
        import json

        tree = cls()
        with open(path, "rb") as file:
            try:
                saved = json.load(file)
                if saved["format"] != _FORMAT:
                    raise ValueError(f"its format is {saved['format']!r}")
                tree.__setstate__([(is_insertion, dict(cells)) for is_insertion, cells in saved["changes"]])
            except (ValueError, TypeError, KeyError, RecursionError) as error:
                raise Error(f"{path} is not a tree that Tree.save wrote: {error}") from error
        return tree

    def __len__(self) -> int:
        return self._row_count

    def __repr__(self) -> str:
        return f"<whom.Tree of {self._row_count} rows>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Tree, (), self.__getstate__()

    def __getstate__(self) -> list[tuple[bool, Any]]:
        with self._lock:
            return list(self._changes)

    def __setstate__(self, changes: list[tuple[bool, Any]]) -> None:
        for is_insertion, cells in changes:
            (self.add if is_insertion else self.remove)(cells)

    def _assign_codes(self, cells: dict[Attribute, str]) -> None:
        new_values = [(name, value) for name, value in cells.items() if value not in self._value_codes.get(name, ())]
        if not new_values:
            return
        attribute_count = len(self._value_codes.keys() | cells.keys())
        value_count = sum(map(len, self._value_codes.values())) + len(new_values)
        if attribute_count > _MAX_ATTRIBUTES or value_count > _MAX_VALUES:
            limits = f"{_MAX_ATTRIBUTES} attributes and {_MAX_VALUES} values"
            raise Error(f"a tree holds at most {limits}; got {attribute_count} and {value_count}", _c.FULL)
        for name, value in new_values:
            codes = self._value_codes.setdefault(name, {})
            codes[value] = len(codes)

    def _ensure_tree(self) -> Handle:
        if self._handle is None:
            if not self._value_codes:
                raise Error("the tree is empty", _c.NOT_FOUND)
            value_count = sum(map(len, self._value_codes.values()))
            total_capacity = min(2 * value_count, _MAX_VALUES)
            self._value_capacities = {
                name: len(codes) * total_capacity // value_count for name, codes in self._value_codes.items()
            }
            self._capacity = 2 * len(self._changes)
            shape = (
                (c_uint16 * len(self._value_capacities))(*self._value_capacities.values()),
                len(self._value_capacities),
                self._capacity,
            )
            size = load_library().whom_tree_size(*shape)
            tree = Handle(size, load_library().whom_tree_init, *shape, error_prefix="the tree is too large")
            for is_insertion, cells in self._changes:
                self._apply_change(tree, is_insertion, cells)
            self._handle = tree
        return self._handle

    def _encode_row(self, cells: dict[Attribute, str]) -> Array[c_uint16]:
        values = [
            codes.get(cells[name], _UNSEEN_VALUE) if name in cells else _c.MISSING
            for name, codes in self._value_codes.items()
        ]
        return (c_uint16 * len(values))(*values)

    def _apply_change(self, tree: Handle, is_insertion: bool, cells: dict[Attribute, str]) -> None:
        values, leaf = self._encode_row(cells), _c.Concept()
        if is_insertion:
            check_status(load_library().whom_tree_insert(tree, values, len(values), 0, 0, None), "cannot add the row")
        else:
            check_status(load_library().whom_tree_find(tree, values, len(values), byref(leaf)), "cannot remove the row")
            check_status(load_library().whom_tree_remove(tree, leaf.id))

    def _convert_prediction(self, status: int, attribute: Attribute, result: _c.Prediction) -> Prediction | None:
        check_status(status)
        if result.known == 0:
            return None
        return Prediction(list(self._value_codes[attribute])[result.value], result.count / result.known)
