"""The Python side of interfaces_c.c. The operation `reading` also builds every `Link`."""

import re
import sys
import time
from collections.abc import Callable
from pathlib import Path

import whom

ROUND_COUNT = 5

file, model, repeats, *names = sys.argv[1:]
repeat_count = int(repeats)
text = Path(file).read_bytes().decode()
paragraphs = [match.span() for match in re.finditer(r".*?\n\n|.+", text, re.DOTALL)]
resolver = whom.Resolver(model, threads=1)
operations: dict[str, Callable[[], int]] = {
    "resolve": lambda: len(resolver.resolve(text)),
    "reading": lambda: sum(1 for _ in resolver.resolve(text)),
    "quotes": lambda: len(resolver.quotes(text)),
    "network": lambda: len(resolver.network(text).edges),
    "chunks": lambda: sum(len(chunk.encode()) for chunk in resolver.rewrite_chunks(text, paragraphs)),
}
for name in names:
    times = []
    for _ in range(ROUND_COUNT):
        start = time.process_time()
        for _ in range(repeat_count):
            count = operations[name]()
        times.append((time.process_time() - start) / repeat_count)
    print(f"{name}_seconds {min(times)}\n{name}_count {count}")
