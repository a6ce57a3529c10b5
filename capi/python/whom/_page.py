"""Links as the page of `--format html`, for a notebook."""

import html
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ._c import Output, check_status, encode_text, load_library
from ._offsets import build_offset_map, convert_to_byte_offsets
from ._paths import get_data_path
from ._results import Entity, Link, Phrase, Quote

_MARKUP_CHARACTERS = frozenset("<>[]{}*&`")


def _convert_spans(phrases: Iterable[Phrase]) -> list[dict[str, int]]:
    return [{"start": phrase.start, "end": phrase.end} for phrase in phrases]


def _convert_entity(entity: Entity) -> dict[str, Any]:
    """`name_span` is the first mention up to its head, which replaces a name that contains markup."""
    first_mention = entity.mentions[0]
    name_span = {"start": first_mention.start, "end": first_mention.head_end}
    # `names` holds slices of the source, which the page does not show.
    fields = {key: value for key, value in entity._asdict().items() if key != "names"}
    return fields | {"mentions": _convert_spans(entity.mentions), "name_span": name_span}


def _strip_markup(text: str, markup: int, spans: list[dict[str, Any]]) -> str:
    """The prose of `text`. It changes the "start" and "end" of each of `spans` to offsets in that prose."""
    data, output = encode_text(text), Output()
    offsets = convert_to_byte_offsets(build_offset_map(data), [span[key] for span in spans for key in ("start", "end")])
    check_status(load_library().host_write_page_text(data, len(data), markup, offsets, len(spans), output))
    prose = output.take()
    check_status(load_library().whom_offsets_from_bytes(build_offset_map(prose), offsets, len(offsets)))
    for span, start, end in zip(spans, offsets[::2], offsets[1::2]):
        span.update(start=start, end=end)
    return prose.decode(errors="replace")


def _keep_only_prose(document: dict[str, Any], markup: int) -> None:
    """A saved notebook must not hold the source's comments, scripts or attributes."""
    links, entities = document["links"], document["entities"]
    phrases = [span for link in links for span in link["antecedents"]]
    phrases += [span for entity in entities for span in entity["mentions"]]
    names = [entity["name_span"] for entity in entities]
    document["text"] = _strip_markup(document["text"], markup, links + phrases + names + document["quotes"])
    for link in links:
        del link["text"]
    for entity in entities:
        # A name is a slice of the source, so markup may lie inside it.
        if not _MARKUP_CHARACTERS.isdisjoint(entity["name"]):
            entity["name"] = document["text"][entity["name_span"]["start"] : entity["name_span"]["end"]]


def render_page(
    text: str, links: Iterable[Link], entities: Iterable[Entity], quotes: Iterable[Quote], markup: int
) -> str:
    """Uses an iframe, since some notebooks block a cell's scripts or isolate its elements from them."""
    document: dict[str, Any] = {
        "text": text,
        "links": [link._asdict() | {"antecedents": _convert_spans(link.antecedents)} for link in links],
        "entities": list(map(_convert_entity, entities)),
        "quotes": [{key: getattr(quote, key) for key in ("start", "end", "speaker", "confidence")} for quote in quotes],
    }
    if markup:
        _keep_only_prose(document, markup)
        text = document["text"]
    style, script = (Path(get_data_path(name)).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    literal = json.dumps(document).replace("<", "\\u003c")
    # An array of characters makes the offsets count as Python's do.
    source = f"""<!doctype html><meta charset="utf-8"><style>body {{ margin: 0 }} {style}</style><div id="page"></div>
<script>{script}</script><script>const result = {literal};
whomPage.draw(document.getElementById("page"), {{...result, text: Array.from(result.text)}});</script>"""
    height_rem = min(8 + 2.5 * (len(text) // 70 + text.count("\n\n")), 36)
    return (
        f'<iframe title="Pronouns and their antecedents" sandbox="allow-scripts" srcdoc="{html.escape(source)}" '
        f'style="width: 100%; height: {height_rem}rem; border: 0"></iframe>'
    )
