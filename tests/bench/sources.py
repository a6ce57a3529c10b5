"""Rewrites the sources of real manuals and sites, and checks with independent parsers that only prose changed.

The threshold is 0, so that every link that the prose filter admits is replaced.
"""

import json
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from documents import PLACEHOLDER, apply_edits
from harness import BENCH_DIRECTORY, CACHE, build_target, install_packages, read_output, report_metric, run_command

sys.path.append(str(BENCH_DIRECTORY.parent))
from commonmark import parse_markdown  # noqa: E402

DIRECTORY = CACHE / "sources"
TEMPLATE_CODE = re.compile(
    r"\A(---|\+\+\+)\n.*?\n\1\n"
    r"|\{%-?\s*(highlight|raw|comment)\b.*?\{%-?\s*end\2\s*-?%\}"
    r"|\{\{<\s*(highlight|code|code-toggle|output)\s[^}]*(?<!/)>\}\}.*?\{\{<\s*/\s*\3\s*>\}\}"
    r"|\{%.*?%\}|\{\{[^`]*?\}\}",
    re.DOTALL,
)
RST_NON_PROSE = {"literal", "literal_block", "doctest_block", "comment", "title", "title_reference", "reference"}
RST_NON_PROSE |= {"system_message", "problematic", "raw", "math", "math_block", "target", "block_quote"}
LATEX_PROSE_ENVIRONMENTS = {"document", "abstract", "itemize", "enumerate", "description", "center"}


class Parsed(NamedTuple):
    prose: str
    non_prose: list[str]


def parse_site_page(text: str) -> Parsed:
    nodes = parse_markdown(TEMPLATE_CODE.sub("TEMPLATE", text).encode())
    templates = [match[0] for match in TEMPLATE_CODE.finditer(text)]
    prose = " ".join(node.content for node in nodes if node.kind == "text")
    return Parsed(prose, templates + [repr(node) for node in nodes if node.kind != "text"])


def is_indented_list(node: Any) -> bool:
    """Docutils reads a list with an indent as a block quote."""
    return bool(node.tagname == "block_quote" and all(child.tagname.endswith("_list") for child in node.children))


def parse_rst(text: str) -> Parsed:
    from docutils.core import publish_doctree

    prose, non_prose = [], []
    pending = [publish_doctree(text, settings_overrides={"report_level": 5, "file_insertion_enabled": False})]
    while pending:
        node = pending.pop()
        if node.tagname == "#text":
            prose.append(node.astext())
        elif node.tagname in RST_NON_PROSE and not is_indented_list(node):
            non_prose.append(" ".join(node.astext().split()))
        else:
            non_prose.append(node.tagname)
            pending += node.children
    return Parsed(" ".join(prose), non_prose)


def parse_latex(text: str) -> Parsed:
    from pylatexenc import latexwalker

    # The parser cannot expand the definitions in a preamble, so it is compared as one node.
    body_start = max(text.find(r"\begin{document}"), 0)
    prose, non_prose = [], [text[:body_start]]
    pending: list[Any] = latexwalker.LatexWalker(text[body_start:]).get_latex_nodes()[0]
    while pending:
        node = pending.pop()
        if isinstance(node, latexwalker.LatexCharsNode | latexwalker.LatexSpecialsNode):
            prose.append(node.latex_verbatim())
        elif getattr(node, "environmentname", None) in LATEX_PROSE_ENVIRONMENTS:
            pending += node.nodelist
        else:
            non_prose.append(node.latex_verbatim())
    return Parsed(" ".join(prose), non_prose)


def download_source(package: str) -> Path:
    """Unpacks a Debian source package with a private index, so that the system's apt configuration is unchanged."""
    directory = DIRECTORY / package
    if directory.exists():
        return directory
    apt_directory = DIRECTORY / "apt"
    for name in ("lists/partial", "archives/partial"):
        (apt_directory / name).mkdir(parents=True, exist_ok=True)
    targets = read_output(
        "apt-get", "indextargets", "--format", "deb-src $(REPO_URI) $(RELEASE) main", "Label: Debian", "Component: main"
    )
    (apt_directory / "sources.list").write_text("\n".join(set(targets.splitlines())) + "\n")
    settings = {"Etc::SourceList": "sources.list", "Etc::SourceParts": "none", "State::Lists": "lists", "Cache": ""}
    apt_get = ["apt-get", "-qq", *(f"-oDir::{key}={apt_directory / value}" for key, value in settings.items())]
    run_command(*apt_get, "update")
    run_command("env", "-C", apt_directory, *apt_get, "source", "--download-only", package)
    shutil.unpack_archive(next(apt_directory.glob(f"{package}_*.orig.tar.[gx]z")), directory)
    return directory


def check_file(whom: Path, file: Path, markup: str, parse: Callable[[str], Parsed]) -> tuple[int, int, bool]:
    """Returns the replacement count, the count outside prose, and whether any non-prose node changed."""
    command: list[str | Path] = [whom, "rewrite", "--threshold", "0", "--input", markup, file]
    document = file.read_bytes()
    links = map(json.loads, read_output(*command, "--list", "--format", "jsonl").splitlines())
    edits = [(link["start"], link["end"], PLACEHOLDER) for link in links]
    rewritten = subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout
    if not edits:
        return 0, 0, rewritten != document
    before, marked, after = (parse(text.decode()) for text in (document, apply_edits(document, edits), rewritten))
    outside_count = len(edits) - marked.prose.count(PLACEHOLDER)
    # A replacement may repeat a node, such as a code span, but no node may change, disappear or be new.
    remaining = iter(after.non_prose)
    is_intact = all(node in remaining for node in before.non_prose) and set(after.non_prose) <= set(before.non_prose)
    if outside_count or not is_intact:
        print(f"{file}: outside_count={outside_count} is_intact={is_intact}", file=sys.stderr)
    return len(edits), outside_count, not is_intact


def list_collections() -> Iterator[tuple[str, list[Path], str, Callable[[str], Parsed]]]:
    yield "rst", sorted(Path("/usr/share/doc/python3.11/html/_sources").rglob("*.rst.txt")), "text", parse_rst
    yield "latex", sorted(download_source("glpk").glob("*/doc/*.tex")), "text", parse_latex
    for site, pattern in (("jekyll", "*/docs/**/*.m*"), ("hugo", "*/docs/content/en/**/*.m*")):
        pages = sorted(page for page in download_source(site).glob(pattern) if page.suffix in {".md", ".markdown"})
        yield site, pages, "markdown", parse_site_page
        yield f"{site}_as_text", pages, "text", parse_site_page


def main() -> None:
    install_packages("cmark", "python3.11-doc")
    libraries = DIRECTORY / "libraries"
    if not libraries.exists():
        run_command(sys.executable, "-m", "pip", "install", "-q", "--target", libraries, "docutils", "pylatexenc==2.*")
    sys.path.append(str(libraries))
    whom = build_target() / "whom"
    error_count = 0
    for name, files, markup, parse in list_collections():
        replaced, outside, damaged = map(sum, zip(*(check_file(whom, file, markup, parse) for file in files)))
        report_metric(f"{name}_files", len(files))
        report_metric(f"{name}_replacements", replaced)
        report_metric(f"{name}_replacements_outside_prose", outside)
        report_metric(f"{name}_files_with_changed_markup", damaged)
        error_count += outside + damaged
    if error_count:
        sys.exit(f"rewriting changed text outside prose: error_count={error_count}")


if __name__ == "__main__":
    main()
