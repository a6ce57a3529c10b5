"""Counts who is mentioned most in a corpus, with a file to each task.

Usage: corpus_with_dask.py FILE...   (needs `pip install "dask[bag]"`)
"""

import sys
from collections import Counter
from pathlib import Path

import dask.bag

import whom


def count_mentions(path: str, resolver: whom.Resolver) -> Counter[str]:
    counts: Counter[str] = Counter()
    for entity in resolver.entities(Path(path).read_text(encoding="utf-8")):
        counts[entity.name] += len(entity.mentions)
    return counts


if __name__ == "__main__":
    # A resolver is pickled as its settings. Dask supplies the parallelism, so each resolver uses one thread.
    files = dask.bag.from_sequence(sys.argv[1:])
    total = files.map(count_mentions, whom.Resolver(threads=1)).fold(Counter.__add__).compute()
    for name, mention_count in total.most_common(10):
        print(mention_count, name, sep="\t")
