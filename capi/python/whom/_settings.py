"""A resolver's settings, validated once, from which each call creates its own C resolver."""

import os
from collections.abc import Mapping
from ctypes import byref, c_void_p, cast

from . import _c
from ._c import Handle, check_status, encode_text, get_choice, get_enumeration, load_library
from ._errors import Error
from ._memory import Memory
from ._model import load_model
from ._paths import StrPath
from ._transcript import Transcript
from ._words import make_aliases, make_vocabulary

_MAX_DEFAULT_THREADS = 8
# Python handles Ctrl-C only between chunks, so each must take a fraction of a second.
_SMALL_MODEL_CHUNK_LENGTH, _LARGE_MODEL_CHUNK_LENGTH = 1 << 16, 1 << 10


def _get_default_thread_count() -> int:
    core_count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(core_count, _MAX_DEFAULT_THREADS)


def _parse_option_value(option: str, name: str) -> int:
    return get_choice(option, name, get_enumeration(option))


def _set_option(resolver: Handle, option: str, value: int) -> None:
    check_status(load_library().whom_set_option(resolver, get_enumeration("option")[option], value))


class Settings:
    def __init__(
        self,
        model: StrPath,
        words: Mapping[str, str],
        aliases: Mapping[str, str],
        focus: str,
        threads: int | None,
        options: Mapping[str, str],
    ) -> None:
        if threads is not None and threads < 1:
            raise Error(f"threads must be at least 1; got {threads}")
        self.threads = threads or _get_default_thread_count()
        explicit = {name: value for name, value in options.items() if (name, value) != ("input", "auto")}
        self._options = {option: _parse_option_value(option, name) for option, name in explicit.items()}
        self._markup = self._options.get("input")
        self._focus = encode_text(focus)
        self._vocabulary = make_vocabulary(words) if words else None
        self._aliases = make_aliases(aliases) if aliases else None
        self._model = load_model(model)
        self.chunk_length = _LARGE_MODEL_CHUNK_LENGTH if self._model.is_large else _SMALL_MODEL_CHUNK_LENGTH

    def choose_markup(self, text: str) -> int:
        if self._markup is not None and not isinstance(text, Transcript):
            return self._markup
        prefix = encode_text(text[: _c.SIGNATURE_SIZE])
        return int(load_library().whom_detect_markup(prefix, len(prefix)))

    def create_handles(self, memory: Memory, scope: str, text: str | None) -> tuple[Handle, Handle]:
        """A resolver, and its tracker, which must outlive it. `text` is the document, unless it is a stream."""
        resolver = self._make_resolver(memory)
        _set_option(resolver, "scope", _parse_option_value("scope", scope))
        name_capacity = load_library().whom_tracker_compute_capacity(_c.SIZE_MAX if text is None else len(text))
        size = load_library().whom_tracker_size(name_capacity)
        tracker = Handle(size, load_library().whom_tracker_init, resolver, name_capacity, self._aliases)
        for option, value in self._options.items():  # "pronouns" needs the tracker.
            _set_option(resolver, option, value)
        _set_option(resolver, "input", self.choose_markup(text or ""))
        return resolver, tracker

    def _make_resolver(self, memory: Memory) -> Handle:
        threads = _c.Threads(min(self.threads, _c.MAX_THREADS), cast(load_library().host_run_tasks, c_void_p))
        size = load_library().whom_large_resolver_size(self._model, 0, 0, threads.count)
        resolver = Handle(size, load_library().whom_large_resolver_init, self._model, 0, 0, byref(threads))
        memory_handle = memory._handle if memory else None
        resolver.borrowed += [memory_handle, self._vocabulary]
        check_status(load_library().whom_set_focus(resolver, self._focus, len(self._focus)))
        check_status(load_library().whom_set_vocabulary(resolver, self._vocabulary))
        check_status(load_library().whom_set_memory(resolver, memory_handle))
        return resolver
