"""Keeps the benchmarks' latest figures in figures.tsv, and writes docs/figures.md from them.

tests/bench/run NAME DATA_FOLDER | python3 tests/bench/figures.py
python3 tests/bench/figures.py --check
"""

import re
import sys
from collections.abc import Iterable, Iterator, Mapping

from figures_curve import draw_learning_curve
from figures_tables import SECTIONS, Table
from harness import BENCH_DIRECTORY, ROOT

METRICS_PATH = BENCH_DIRECTORY / "figures.tsv"
PAGE_HEADER = """# Figures

`tests/bench/figures.py` writes this page from the benchmarks' output. Each section names its benchmark, which
`tests/bench/run NAME DATA_FOLDER` runs. [Accuracy](accuracy.md) and [Speed](speed.md) give the methods.
"""


def parse_metrics(lines: Iterable[str]) -> dict[str, float]:
    return {name: float(value) for name, value in map(str.split, lines)}


def format_cell(pattern: str, metrics: Mapping[str, float]) -> str:
    """Fills each <name> or <name:format>. A cell whose figure was not measured is empty."""
    placeholders = re.findall(r"<(\w+):?([^>]*)>", pattern)
    if any(name not in metrics for name, _ in placeholders):
        return ""
    return re.sub(r"<(\w+):?([^>]*)>", lambda match: format(metrics[match[1]], match[2] or ",.1f"), pattern)


def format_table(table: Table, metrics: Mapping[str, float]) -> Iterator[str]:
    yield from ("", table.note, "", f"| | {' | '.join(table.columns)} |", "|---" * (len(table.columns) + 1) + "|")
    for label, row in table.rows.items():
        cells = [format_cell(column.replace("*", row), metrics) for column in table.columns.values()]
        if not any(cells):
            sys.exit(f"no figure was measured for the row {label!r} of: {table.note}")
        yield f"| {label} | {' | '.join(cells)} |"


def format_page(metrics: Mapping[str, float]) -> str:
    lines = [PAGE_HEADER.rstrip()]
    for title, tables in SECTIONS.items():
        lines += ["", f"## {title}", *(line for table in tables for line in format_table(table, metrics))]
    return "\n".join(lines) + "\n"


def main() -> None:
    is_check = sys.argv[1:] == ["--check"]
    metrics = parse_metrics(METRICS_PATH.read_text().splitlines()) | parse_metrics([] if is_check else sys.stdin)
    if not is_check:
        METRICS_PATH.write_text("".join(f"{name}\t{value:.10g}\n" for name, value in sorted(metrics.items())))
    docs = ROOT / "docs"
    for path, text in (
        (docs / "figures.md", format_page(metrics)),
        (docs / "teaching-curve.svg", draw_learning_curve(metrics)),
    ):
        if not is_check:
            path.write_text(text, encoding="utf-8")
        elif path.read_text(encoding="utf-8") != text:
            sys.exit(f"{path} is stale. Run: python3 tests/bench/figures.py </dev/null")


if __name__ == "__main__":
    main()
