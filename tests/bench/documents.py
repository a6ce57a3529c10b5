"""Rewrites real manuals and a novel, and shows by independent parsers that nothing outside prose changed.

It also compares the speed of each markup with that of plain text, in bytes per second of processor time.
"""

import gzip
import json
import re
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from html.parser import HTMLParser
from pathlib import Path

from harness import (
    BENCH_DIRECTORY,
    CACHE,
    build_target,
    get_data_directory,
    install_packages,
    read_output,
    report_metric,
    run_command,
)

sys.path.append(str(BENCH_DIRECTORY.parent))
from commonmark import Node, differs_only_in_prose, parse_markdown  # noqa: E402

Parser = Callable[[bytes], list[Node]]
PLACEHOLDER = "zzpronounzz"
CODE_TAGS = {"code", "kbd", "samp", "tt", "var"}
NON_PROSE_TAGS = {"script", "style", "pre", "textarea", "svg", "math"}


class HtmlNodeParser(HTMLParser):
    """A page in the terms that cmark gives for Markdown. A code element is one node, as a code span is."""

    def __init__(self) -> None:
        super().__init__()
        self.nodes: list[Node] = []
        self.open_non_prose_tags: list[str] = []

    def is_in_code(self) -> bool:
        return bool(self.open_non_prose_tags) and self.open_non_prose_tags[0] in CODE_TAGS

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if not self.is_in_code():
            self.nodes.append(
                Node("code", "") if tag in CODE_TAGS and not self.open_non_prose_tags else Node(tag, repr(attrs))
            )
        if tag in CODE_TAGS | NON_PROSE_TAGS:
            self.open_non_prose_tags.append(tag)

    def handle_endtag(self, tag: str) -> None:
        if not self.is_in_code():
            self.nodes.append(Node("end", tag))
        if self.open_non_prose_tags[-1:] == [tag]:
            self.open_non_prose_tags.pop()

    def handle_data(self, data: str) -> None:
        if self.is_in_code():
            self.nodes[-1] = Node("code", re.sub(r"\s+", " ", self.nodes[-1].content + data))
        else:
            self.nodes.append(Node("raw text" if self.open_non_prose_tags else "text", data))

    def handle_comment(self, data: str) -> None:
        self.nodes.append(Node("comment", data))


def parse_html(document: bytes) -> list[Node]:
    parser = HtmlNodeParser()
    parser.feed(document.decode())
    parser.close()
    return parser.nodes


def parse_plain(document: bytes) -> list[Node]:
    """Plain text has only its lines to keep."""
    return [node for line in document.decode().split("\n") for node in (Node("text", line), Node("line end", ""))]


def apply_edits(document: bytes, edits: Sequence[tuple[int, int, str]]) -> bytes:
    parts, copied_end = [], 0
    for start, end, text in edits:
        parts += [document[copied_end:start], text.encode()]
        copied_end = end
    return b"".join(parts) + document[copied_end:]


def check_file(whom: Path, file: Path, parse: Parser) -> tuple[int, int, bool]:
    """The number of replacements, the number outside prose, and whether anything but prose changed."""
    document = file.read_bytes()
    links = map(json.loads, read_output(whom, "rewrite", "--list", "--format", "jsonl", file).splitlines())
    edits = [(link["start"], link["end"], PLACEHOLDER) for link in links]
    if not edits:
        return 0, 0, rewrite_file(whom, file) != document
    prose_count = sum(
        node.content.count(PLACEHOLDER) for node in parse(apply_edits(document, edits)) if node.kind == "text"
    )
    return (
        len(edits),
        len(edits) - prose_count,
        not differs_only_in_prose(parse(document), parse(rewrite_file(whom, file))),
    )


def rewrite_file(whom: Path, file: Path) -> bytes:
    return subprocess.run([whom, "rewrite", file], stdout=subprocess.PIPE, check=True).stdout


def measure_bytes_per_second(whom: Path, files: Sequence[Path], *options: str) -> float:
    """The best of several runs, each over enough copies of the files that starting up does not count."""
    size = sum(file.stat().st_size for file in files)
    copies = 1 + 10_000_000 // size
    times = []
    for _ in range(5):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run(
            [whom, "resolve", "--threads", "1", *options, *list(files) * copies], stdout=subprocess.DEVNULL, check=True
        )
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return size * copies / min(times)


def unpack_markdown(directory: Path) -> list[Path]:
    # Installing this package would remove any Node.js that is not Debian's own.
    unpacked = CACHE / "nodejs-doc"
    if not (unpacked / "usr").exists():
        unpacked.mkdir(parents=True, exist_ok=True)
        run_command("env", "-C", unpacked, "sh", "-c", "apt-get download nodejs-doc && dpkg -x nodejs-doc_*.deb .")
    for file in unpacked.glob("usr/share/doc/nodejs*/api/*.md*"):
        content = gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
        (directory / file.name.removesuffix(".gz")).write_bytes(content)
    return sorted(directory.iterdir())


def main() -> None:
    novel = get_data_directory() / "text" / "pride_and_prejudice.txt"
    install_packages("cmark", "python3.11-doc")
    whom = build_target() / "whom"
    with tempfile.TemporaryDirectory() as directory:
        collections: list[tuple[str, list[Path], Parser]] = [
            ("plain", [novel], parse_plain),
            ("markdown", unpack_markdown(Path(directory)), parse_markdown),
            ("html", sorted(Path("/usr/share/doc/python3.11/html").rglob("*.html")), parse_html),
        ]
        speeds = {}
        error_count = 0
        for name, files, parse in collections:
            replaced, outside, damaged = map(sum, zip(*(check_file(whom, file, parse) for file in files)))
            speeds[name] = measure_bytes_per_second(whom, files)
            report_metric(f"{name}_files", len(files))
            report_metric(f"{name}_replacements", replaced)
            report_metric(f"{name}_replacements_outside_prose", outside)
            report_metric(f"{name}_files_with_changed_markup", damaged)
            report_metric(f"{name}_speed_to_plain", speeds[name] / speeds["plain"])
            error_count += outside + damaged
    # Manuals hold much that is only skipped, so the novel is the harder test.
    for markup in ("markdown", "html"):
        speed = measure_bytes_per_second(whom, [novel], "--input", markup)
        report_metric(f"novel_as_{markup}_speed_to_plain", speed / measure_bytes_per_second(whom, [novel]))
    if error_count:
        sys.exit(f"rewriting changed text outside prose: error_count={error_count}")


if __name__ == "__main__":
    main()
