"""Reads the annotated corpora, the lists of names and jobs, and the texts that come with annotations."""

from __future__ import annotations

import json
import lzma
import pickle
import re
import sys
from collections import Counter, defaultdict
from pathlib import Path

from corpora import read_corpus
from genders import Namer, People
from recipe import make_stage_parser, write_atomically
from teacher import BIAS_CORPORA, CORPUS_RATES, MONITORED_CORPORA
from unlabelled import read_texts
from words import split_words

sys.path.append(str(Path(__file__).resolve().parent.parent / "teacher"))
from texts import guess_case  # noqa: E402

# The student never reads every fourth document of these, so that the decoder's settings can be chosen on them.
HELD_OUT_CORPORA = ("train-gum", "train-litbank", "train-grimm")
HELD_OUT_INTERVAL = 4
NAME_SAMPLE_ARTICLES = 5000


def restore_news_case(news: str, cased_texts: list[str]) -> list[str]:
    """MUC-3 is in capitals, which the teachers read badly."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for word in re.findall(r"(?<=[a-z,][ '-])[A-Za-z]+", " ".join(cased_texts)):
        counts[word.lower()][word] += 1
    spellings = {word: variants.most_common(1)[0][0] for word, variants in counts.items()}
    stories = re.split(r"(?m)^(?=DEV-MUC3-)", news)[1:]
    return [re.sub(r"(?s).+?(?:\n\s*\n|$)", lambda block: guess_case(block[0], spellings), s) for s in stories]


def write_file(path: Path, content: bytes) -> None:
    with write_atomically(path) as partial:
        partial.write_bytes(content)


def main() -> None:
    parser = make_stage_parser(__doc__)
    parser.add_argument("data_directory", type=Path)
    parser.add_argument("nltk_directory", type=Path)
    options = parser.parse_args()
    data_directory, work_directory = options.data_directory, options.work_directory
    if (work_directory / "people.pickle").exists():
        return
    for name in (*CORPUS_RATES, *MONITORED_CORPORA, *BIAS_CORPORA):
        write_file(work_directory / "corpora" / f"{name}.pickle", pickle.dumps(read_corpus(data_directory, name)))
    articles = read_texts(data_directory / "unlabelled" / "wikipedia.jsonl.xz")[:NAME_SAMPLE_ARTICLES]
    sources = {name: read_texts(data_directory / "tasks" / f"{name}.jsonl") for name in CORPUS_RATES}
    for name in HELD_OUT_CORPORA:
        del sources[name][::HELD_OUT_INTERVAL]
    news = (data_directory / "text" / "muc3-news.txt").read_text()
    sources["muc3"] = restore_news_case(news, sources["train-tne"] + articles)
    for name, texts in sources.items():
        lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
        write_file(work_directory / "text" / f"{name}.jsonl.xz", lzma.compress(lines.encode(), preset=1))
    people = People(options.nltk_directory, options.recipe.student_base)
    write_file(work_directory / "people.pickle", pickle.dumps((people, Namer(people, map(split_words, articles)))))


if __name__ == "__main__":
    main()
