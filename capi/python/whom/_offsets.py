"""Conversion between the library's byte offsets and `str` indexes."""

from collections.abc import Sequence
from ctypes import Array, c_uint64

from . import _c
from ._c import Handle, check_status, load_library
from ._errors import Error


def create_offset_map(max_distance: int) -> Handle:
    return Handle(
        load_library().whom_offsets_size(max_distance), load_library().whom_offsets_init, _c.CODE_POINTS, max_distance
    )


def build_offset_map(data: bytes) -> Handle:
    offsets = create_offset_map(len(data))
    check_status(load_library().whom_offsets_feed(offsets, data, len(data)))
    return offsets


def convert_to_byte_offsets(offsets: Handle, indexes: Sequence[int]) -> Array[c_uint64]:
    values = (c_uint64 * len(indexes))(*indexes)
    is_wrapped = values[:] != list(indexes)  # ctypes reduces each index modulo 2**64.
    if is_wrapped or load_library().whom_offsets_to_bytes(offsets, values, len(values)) != 0:
        raise Error(f"offset {min(indexes) if min(indexes) < 0 else max(indexes)} is outside the text")
    return values
