"""What cmark, the reference parser of CommonMark, finds in a document."""

import subprocess
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree


class Node(NamedTuple):
    kind: str  # "text" for prose, and "image text" for an image's description.
    content: str


def iterate_nodes(element: ElementTree.Element, in_image: bool) -> Iterator[Node]:
    kind = element.tag.partition("}")[2]
    if kind == "text":
        yield Node("image text" if in_image else kind, element.text or "")
        return
    attributes = " ".join(f"{name}={value}" for name, value in element.items() if not name.endswith("}space"))
    yield Node(kind, attributes + ("" if len(element) else element.text or ""))
    for child in element:
        yield from iterate_nodes(child, in_image or kind == "image")
    if len(element):
        yield Node("end", kind)


def parse_markdown(document: bytes) -> list[Node]:
    tree = subprocess.run(["cmark", "--to", "xml"], input=document, stdout=subprocess.PIPE, check=True).stdout
    return list(iterate_nodes(ElementTree.fromstring(tree), False))


def differs_only_in_prose(before: list[Node], after: list[Node]) -> bool:
    """Whether only prose differs. A replacement may repeat a code span, but no span may be changed or removed."""
    old, new = ([node for node in nodes if node.kind != "text"] for nodes in (before, after))
    spans = {node for node in old if node.kind == "code"}
    matched_count = 0
    for node in new:
        if old[matched_count : matched_count + 1] == [node]:
            matched_count += 1
        elif node not in spans:
            return False
    return matched_count == len(old)
