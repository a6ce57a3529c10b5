"""Worker threads that Ctrl-C cancels."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from ._c import Handle, load_library

Result = TypeVar("Result")

_POLL_SECONDS = 0.1
_thread_state = threading.local()


class CancelledError(Exception):
    """The caller has stopped waiting for this thread's result."""


def raise_if_cancelled() -> None:
    """Ctrl-C reaches only the main thread, so workers poll between chunks."""
    cancelled = getattr(_thread_state, "cancelled", None)
    if cancelled is not None and cancelled.is_set():
        raise CancelledError


def map_in_order(function: Callable[[str], Result], texts: Iterable[str], thread_count: int) -> Iterator[Result]:
    """Prefetches only `2 * thread_count` texts, so `texts` may be unbounded."""
    from concurrent.futures import Future, ThreadPoolExecutor  # Deferred, to keep `import whom` fast.

    if isinstance(texts, str):
        raise TypeError("texts must be an iterable of str; got a single str")
    cancelled = threading.Event()
    pending: deque[Future[Result]] = deque()
    pool = ThreadPoolExecutor(thread_count, initializer=setattr, initargs=(_thread_state, "cancelled", cancelled))
    try:
        for text in texts:
            pending.append(pool.submit(function, text))
            if len(pending) > 2 * thread_count:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def call_interruptibly(function: Callable[..., int], handles: tuple[Handle, Handle], *arguments: object) -> int:
    """Runs `function(resolver, *arguments)` on another thread, so that this one can handle Ctrl-C and stop it.

    `handles` is the resolver and its tracker. The thread keeps both alive.
    """
    statuses, done = [], threading.Event()

    def run_call() -> None:
        try:
            statuses.append(function(handles[0], *arguments))
        finally:
            done.set()

    thread = threading.Thread(target=run_call, daemon=True)
    try:
        thread.start()
        while not done.wait(_POLL_SECONDS):
            raise_if_cancelled()
    except BaseException:
        load_library().whom_stop(handles[0])
        raise
    finally:
        if thread.is_alive():
            thread.join()
    return statuses[0]
