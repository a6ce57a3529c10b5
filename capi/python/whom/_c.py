"""The declarations of whom.h and host.cpp that the package uses. ctypes releases the GIL during each call."""

import ctypes
import functools
import mmap
from collections.abc import Callable, Mapping
from ctypes import Structure, byref, c_char_p, c_float, c_int32, c_size_t, c_uint8, c_uint32, c_uint64, c_void_p
from typing import Any, TypeVar

from ._errors import Error
from ._paths import get_data_path

OUT_OF_MEMORY, FULL, NOT_FOUND = -1, 5, 6
CODE_POINTS = 1
MAX_NAME_SIZE = 80
MAX_SPEAKER_SIZE = 96
SIGNATURE_SIZE = 1024
MAX_THREADS = 16
MEASURED_THRESHOLD = -1.0
MISSING = 0xFFFF
STREAM_LOOKBACK = 131072
VIEW_SIZE = 1024
SIZE_MAX = c_size_t(-1).value
_MIN_MAPPED_SIZE = 1 << 22


class Text(Structure):
    _fields_ = [("data", c_void_p), ("size", c_size_t)]

    def __bytes__(self) -> bytes:
        return bytes((ctypes.c_char * self.size).from_address(self.data)) if self.size else b""


class Meaning(Structure):
    _fields_ = [("semantic", c_uint8), ("gender", c_uint8), ("number", c_uint8)]


class Threads(Structure):
    _fields_ = [("count", c_size_t), ("run", c_void_p), ("context", c_void_p)]


class Token(Structure):
    _fields_ = [
        ("text", c_char_p),
        ("text_size", c_size_t),
        ("tag", c_char_p),
        ("tag_size", c_size_t),
        ("start", c_uint64),
        ("end", c_uint64),
        ("meaning", Meaning),
        ("starts_paragraph", c_uint8),
    ]


class Entity(Structure):
    _fields_ = [("id", c_uint32), ("mentions", c_uint32), ("kind", c_uint8), ("gender", c_uint8), ("number", c_uint8)]


class Quote(Structure):
    _fields_ = [("start", c_uint64), ("end", c_uint64), ("speaker", c_uint32), ("confidence", c_float)]


class ChunkEntity(Structure):
    _fields_ = [
        *((name, c_uint64) for name in ("chunk", "start", "end")),
        ("entity", c_uint32),
        ("confidence", c_float),
        ("kind", c_uint32),
        ("name_size", c_uint32),
        ("name", ctypes.c_char * MAX_NAME_SIZE),
    ]


class Concept(Structure):
    _fields_ = [(name, c_uint32) for name in ("id", "parent", "first_child", "next_sibling", "cases", "leaves", "tag")]


class Generality(Structure):
    _fields_ = [("min_cases", c_uint32), ("max_depth", c_uint32)]


class Prediction(Structure):
    _fields_ = [("value", c_uint32), ("count", c_uint32), ("known", c_uint32)]


# A type code for each argument, then one for the result.
_NUMERIC_TYPES = {"z": c_size_t, "i": c_int32, "I": c_uint32, "Q": c_uint64, "f": c_float}
_TYPES: dict[str, Any] = {**_NUMERIC_TYPES, "p": c_void_p, "m": Meaning, "s": c_char_p, "v": None}
_SIGNATURES = {
    "host_apply_merges": "pp i",
    "host_output_free": "p v",
    "host_output_new": " p",
    "host_output_take": "pp i",
    "host_read_links": "pppp i",
    "host_read_mentions": "pzpp i",
    "host_rewrite_chunks": "ppzpzfpp i",
    "host_write_page_text": "pzipzp i",
    "whom_add_token": "pp i",
    "whom_aliases_add": "ppzpz i",
    "whom_aliases_init": "pzzp i",
    "whom_aliases_size": "z z",
    "whom_default_model": " p",
    "whom_describe": "i s",
    "whom_detect_markup": "pz i",
    "whom_end_sentence": "p i",
    "whom_entities_get_quote": "pzp i",
    "whom_entities_init": "pzpzp i",
    "whom_entities_size": "pz z",
    "whom_entity_at": "pzp i",
    "whom_entity_count_names": "pzpzpzp i",
    "whom_entity_get_quote_count": "pz z",
    "whom_entity_name": "pzpzpp i",
    "whom_feed": "ppz i",
    "whom_find_chunk_entities": "ppzpzfpp i",
    "whom_finish": "p i",
    "whom_get_enumerator": "pzzpp i",
    "whom_large_resolver_init": "pzpzzpp i",
    "whom_large_resolver_size": "pzzz z",
    "whom_memory_capacity_for": "p z",
    "whom_memory_count": "p z",
    "whom_memory_init": "pzpzp i",
    "whom_memory_lesson": "pzpp i",
    "whom_memory_open": "pzpzp i",
    "whom_memory_remove": "pz i",
    "whom_memory_save": "ppzp i",
    "whom_memory_size": "z z",
    "whom_model_is_large": "p i",
    "whom_model_load": "pzp i",
    "whom_network_has_node": "pz i",
    "whom_network_init": "pzpp i",
    "whom_network_list_edges": "ppp i",
    "whom_network_size": "p z",
    "whom_network_write": "pipzpp i",
    "whom_offsets_feed": "ppz i",
    "whom_offsets_from_bytes": "ppz i",
    "whom_offsets_init": "pzizp i",
    "whom_offsets_size": "z z",
    "whom_offsets_to_bytes": "ppz i",
    "whom_rewriter_feed": "ppzpp i",
    "whom_rewriter_finish": "ppp i",
    "whom_rewriter_init": "pzpfp i",
    "whom_rewriter_size": " z",
    "whom_set_focus": "ppz i",
    "whom_set_memory": "pp i",
    "whom_set_option": "pii i",
    "whom_set_vocabulary": "pp i",
    "whom_stop": "p i",
    "whom_teach": "pppzQpzpz i",
    "whom_tracker_compute_capacity": "z z",
    "whom_tracker_get_eviction_count": "p z",
    "whom_tracker_init": "pzpzpp i",
    "whom_tracker_set_merge_sink": "ppp i",
    "whom_tracker_set_sink": "ppp i",
    "whom_tracker_size": "z z",
    "whom_tree_commonest": "pIzp i",
    "whom_tree_find": "ppzp i",
    "whom_tree_init": "pzpzzp i",
    "whom_tree_insert": "ppzIip i",
    "whom_tree_predict": "ppzzpp i",
    "whom_tree_remove": "pI i",
    "whom_tree_retrieve": "ppzpp i",
    "whom_tree_size": "pzz z",
    "whom_vocabulary_add": "ppzm i",
    "whom_vocabulary_init": "pzzp i",
    "whom_vocabulary_size": "z z",
    "whom_write_turn": "pzpzpp i",
}


@functools.cache
def load_library() -> ctypes.CDLL:
    native_library = ctypes.CDLL(get_data_path("whom_python.so"))
    for name, signature in _SIGNATURES.items():
        arguments, result = signature.split(" ")
        function = getattr(native_library, name)
        function.argtypes = [_TYPES[type_code] for type_code in arguments]
        function.restype = _TYPES[result]
    return native_library


def check_status(status: int, error_prefix: str = "") -> None:
    if status == OUT_OF_MEMORY:
        raise MemoryError
    if status != 0:
        cause = load_library().whom_describe(status).decode()
        raise Error(f"{error_prefix}: {cause}" if error_prefix else cause, status)


@functools.cache
def get_enumeration(enumeration: str) -> Mapping[str, int]:
    """The values of one enumeration of whom_get_enumerator, by name."""
    data, name, value = enumeration.encode(), c_char_p(), c_int32()
    values: dict[str, int] = {}
    get_enumerator = load_library().whom_get_enumerator
    while (status := get_enumerator(data, len(data), len(values), byref(name), byref(value))) != NOT_FOUND:
        check_status(status, f"enumeration {enumeration!r}")
        values[(name.value or b"").decode()] = value.value
    return values


@functools.cache
def get_value_names(enumeration: str) -> Mapping[int, str]:
    return {value: name for name, value in get_enumeration(enumeration).items()}


Choice = TypeVar("Choice")


def get_choice(setting: str, name: str, choices: Mapping[str, Choice]) -> Choice:
    if name not in choices:
        raise Error(f"{setting} must be one of {', '.join(choices)}; got {name!r}")
    return choices[name]


def require_str(text: str) -> str:
    if not isinstance(text, str):
        raise TypeError(f"expected a str, got {type(text).__name__}")
    return text


def encode_text(text: str) -> bytes:
    """A lone surrogate passes through as one character."""
    return require_str(text).encode("utf-8", "surrogatepass")


def decode_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogatepass")


class Handle:
    """A C object, with its buffer and the objects that it borrows. ctypes passes it as its pointer."""

    def __init__(self, size: int, init: Callable[..., int], *arguments: object, error_prefix: str = "") -> None:
        array_type = c_uint64 * (size // 8 + 1)
        if size < _MIN_MAPPED_SIZE:
            self._buffer = array_type()
        else:  # Only the pages that are used cost time and memory.
            self._buffer = array_type.from_buffer(mmap.mmap(-1, ctypes.sizeof(array_type), access=mmap.ACCESS_COPY))
        self._as_parameter_ = c_void_p()
        self.borrowed = list(arguments)
        check_status(init(self._buffer, size, *arguments, byref(self._as_parameter_)), error_prefix)


class Output:
    """Bytes that C appends to, through `sink`."""

    def __init__(self) -> None:
        self.sink = load_library().host_output_append
        self._free = load_library().host_output_free
        self._as_parameter_ = c_void_p(load_library().host_output_new())
        if not self._as_parameter_:
            raise MemoryError

    def __del__(self) -> None:
        self._free(self._as_parameter_)

    def take(self) -> bytes:
        contents = Text()
        check_status(load_library().host_output_take(self, byref(contents)))
        return bytes(contents)
