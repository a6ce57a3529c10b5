"""Paths of the package's data files, and atomic file replacement."""

import errno
import os
from collections.abc import Callable

from ._errors import Error

StrPath = str | os.PathLike[str]


def get_data_path(name: str) -> str:
    return os.path.join(os.path.dirname(__file__), "data", name)


def replace_file(path: StrPath, contents: bytes, load_existing: Callable[[StrPath], object]) -> None:
    """Replaces `path` with `contents` atomically, preserving symbolic links and permissions.

    `load_existing` raises `Error` for a file of another format, which is then not replaced.
    """
    target = os.path.realpath(path)
    if os.path.exists(target):
        if not os.path.isfile(target):
            raise Error(f"{path} is not a regular file, so it was not replaced")
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
        try:
            if os.path.getsize(target) > 0:
                load_existing(path)
        except Error as error:
            raise Error(f"{error}; the file was not replaced", error.status) from None
    temporary_path = f"{target}.{os.urandom(4).hex()}.draft"
    file = open(temporary_path, "xb")  # noqa: SIM115 - Windows cannot rename or remove it until it is closed.
    try:
        with file:
            if os.path.exists(target):
                os.chmod(temporary_path, os.stat(target).st_mode)
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary_path, target)
    except BaseException:
        os.unlink(temporary_path)
        raise
