"""The store of taught corrections (lessons)."""

import threading
from collections.abc import Callable
from ctypes import byref, c_size_t, c_uint8, create_string_buffer

from . import _c
from ._c import Handle, check_status, load_library
from ._paths import StrPath, replace_file


def _serialise_memory(memory: Handle) -> bytes:
    size = c_size_t()
    load_library().whom_memory_save(memory, None, 0, byref(size))
    buffer = create_string_buffer(size.value)
    check_status(load_library().whom_memory_save(memory, buffer, size, byref(size)))
    return buffer.raw


def _create_memory(source: Handle | None, capacity: int) -> Handle:
    memory = Handle(load_library().whom_memory_size(capacity), load_library().whom_memory_init, source, capacity)
    memory.borrowed.clear()  # It is a copy.
    return memory


class Memory:
    """The lessons of `Resolver.teach`, in the format of the command's `--memory`. Threads may share it."""

    def __init__(self, saved: bytes | None = None) -> None:
        """`saved` is the result of `bytes(memory)`, or None for an empty memory."""
        self._lock = threading.Lock()
        # Copy-on-write, so that concurrent readers keep a consistent handle.
        self._handle = self._open(saved, "the memory")

    @classmethod
    def load(cls, path: StrPath) -> "Memory":
        """Reads a file that `save` or `whom teach` wrote."""
        memory = cls()
        with open(path, "rb") as file:
            memory._handle = cls._open(file.read(), f"{path} cannot be used as a memory")
        return memory

    def save(self, path: StrPath) -> None:
        """Raises `Error` if `path` holds anything but a memory."""
        replace_file(path, bytes(self), Memory.load)

    def notes(self) -> list[str]:
        """Each lesson's note, in the order taught."""
        memory, form, note = self._handle, c_uint8(), _c.Text()
        notes = []
        for index in range(load_library().whom_memory_count(memory)):
            check_status(load_library().whom_memory_lesson(memory, index, byref(form), byref(note)))
            notes.append(bytes(note).decode(errors="replace"))
        return notes

    def remove(self, index: int = -1) -> None:
        """Removes the lesson at `index`, by default the latest."""

        def remove_lesson(memory: Handle) -> int:
            count = load_library().whom_memory_count(memory)
            if not -count <= index < count:
                raise IndexError(f"lesson index {index} is out of range for {count} lessons")
            return int(load_library().whom_memory_remove(memory, index % count))

        self._apply_change(remove_lesson, "cannot remove the lesson")

    def __len__(self) -> int:
        return int(load_library().whom_memory_count(self._handle))

    def __bytes__(self) -> bytes:
        return _serialise_memory(self._handle)

    def __reduce__(self) -> tuple[type["Memory"], tuple[bytes]]:
        return Memory, (bytes(self),)

    def __repr__(self) -> str:
        return f"<whom.Memory of {len(self)} lessons>"

    @staticmethod
    def _open(saved: bytes | None, error_prefix: str) -> Handle:
        if saved is None:
            return _create_memory(None, 1)
        copy = bytes(memoryview(saved))
        return Handle(_c.VIEW_SIZE, load_library().whom_memory_open, copy, len(copy), error_prefix=error_prefix)

    def _apply_change(self, change: Callable[[Handle], int], error_prefix: str) -> None:
        with self._lock:
            copy = _create_memory(self._handle, load_library().whom_memory_capacity_for(self._handle))
            check_status(change(copy), error_prefix)
            self._handle = copy
