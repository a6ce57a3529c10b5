"""Models, which are validated once and then shared by every resolver."""

import ctypes
import functools
import mmap
import os

from ._c import check_status, load_library
from ._paths import StrPath, get_data_path


class Model:
    """ctypes passes it as its pointer."""

    def __init__(self, contents: mmap.mmap | bytearray | None, name: str) -> None:
        self._as_parameter_ = ctypes.c_void_p(load_library().whom_default_model())
        if contents is not None:
            self._bytes = (ctypes.c_char * len(contents)).from_buffer(contents)
            status = load_library().whom_model_load(self._bytes, len(contents), ctypes.byref(self._as_parameter_))
            check_status(status, f"{name} cannot be used as a model")
        self.is_large = bool(load_library().whom_model_is_large(self))


@functools.cache
def _load_packaged_model(name: str) -> Model:
    if name == "small":
        return Model(None, name)
    with open(get_data_path("large.model"), "rb") as file:
        # ctypes takes only a writable buffer. Nothing writes to it, so processes still share its pages.
        return Model(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_COPY), file.name)


def load_model(name: StrPath) -> Model:
    if name in ("small", "large"):
        return _load_packaged_model(name)
    # Copied rather than mapped, since retraining may overwrite the file.
    with open(os.fspath(name), "rb") as file:
        return Model(bytearray(file.read()), os.fspath(name))
