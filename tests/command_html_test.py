"""The HTML reader against html5lib, on seeded random documents."""

import importlib.util
import itertools
import os
import random
import re
import unittest
from collections.abc import Iterator
from xml.etree import ElementTree

from command_case import CommandCase

DOCUMENT_COUNT = int(os.environ.get("WHOM_DOCUMENTS", "200"))
HIDDEN_ELEMENTS = {
    *("script", "style", "textarea", "xmp", "iframe", "noembed", "noframes", "noscript", "plaintext"),
    *("pre", "listing"),
    *("template", "svg", "math", "sup", "rt", "rp", "code", "kbd", "samp", "tt", "var"),
}

# Each "@" becomes a pronoun and a number that identifies it in both parsers' results.
TOKENIZER_FRAGMENTS = (
    *("@", "@", "@", "@", "@", "Helen lost", "\n", "\f", "<", ">", ">", ">", "/", "/>", "=", '"', "'", "-", "--", "!"),
    *("<!--", "-->", "--!>", "<!-->", "<!--->", "<!", "<!DOCTYPE ", "<?", "?>", "</", "</>", "<![CDATA[", "]]>"),
    *("<b", "<b ", "</b ", "<b x=", '<b x="', "<b x='", "<p>", "<p.x ", "<script>", "<script/>", "<scripts>"),
    *("</script>", "</SCRIPT ", "</script", "</script>", "<style>", "</style>", "<textarea>", "</textarea>"),
    *("<title>", "</title>", "<xmp>", "</xmp>", "<noembed>", "</noembed>", "<iframe/>", "</iframe>"),
)
ELEMENT_FRAGMENTS = (
    *("@", "<p>@</p>", "<ul><li>@<li>@</ul>", "<?xml:namespace prefix = o />", '<script src="a"/>@</script>'),
    *("<ruby>@<rt>@</ruby>", "<ruby>@<rp>@<rt>@<rp>@</rp>@</ruby>", "<ruby>@<rt>@<rt>@</ruby>"),
    *("<div><pre>@</div>", "<pre><div>@</div>@</pre>", '<pre><b title="</pre>">@</b>@</pre>', "<pre/>@</pre>"),
    *("<pre><!-- </pre> -->@</pre>", "<code><code>@</code>@</code>", "<code><div>@</div>@</code>", "<code/>@</code>"),
    *("<p>@<sup>@<p>@</p>", "<span><sup>@</span>", "<table><tr><td><sup>@<td>@</table>", "<svg/>", "<math/>"),
    *("<svg><script/><title/>@</svg>", "<svg><![CDATA[ > </svg> @ ]]></svg>", "<div><svg><g>@</div>"),
    *("<svg>@<p>@</p>", "<svg><foreignObject><p>@</p></foreignObject>@</svg>", "<select><option>@<option>@</select>"),
    *("<template><script>'</template>' @</script>@</template>", "<script><!-- <script> </script> @ --></script>"),
)
VISIBILITY_FRAGMENTS = (
    *("@", "<p>@</p>", "<noscript><p>@</p></noscript>", "<div hidden>@<div>@</div>@</div>", "<b HIDDEN=''>@</b>"),
    *("<b id=a hidden class=b>@</b>", "<b hidden/>@</b>", "<b aria-hidden=true title=hidden>@</b>", "<b hid den>@</b>"),
    *('<b style="color: red; DISPLAY : none !important">@</b>', "<b style = display:none>@</b>", "<wbr hidden>"),
    *("<b style='visibility:hidden;'>@</b>", '<b title="display:none" style="display:block">@</b>', "<hr hidden>"),
    *('<b style="--display:none">@</b>', f'<b title="{"x" * 900}" style="{"top:0;" * 150}display:none">@</b>'),
    *("<img hidden>", "<p hidden>@<button>@</button>@<p>@</p>", "<div><p hidden>@</div>", "<p><i hidden>@</p></i>"),
    *("<ul><li hidden>@<ul><li>@</ul>@<li>@<li hidden>@</ul>", "<dl><dt hidden>@<dd>@</dl>", "<p hidden>@<hr>"),
    *("<table><tr hidden><td>@<td>@<tr><td hidden>@<td>@</table>", "<select><option hidden>@<option>@</select>"),
    *(f"<ul>{'<li>@' * 20}<li hidden>@</ul>", f"<section hidden>{'<div>' * 20}@{'</div>' * 20}@</section>"),
    *("<script hidden>@</script>", "<svg hidden/>", "<code hidden>@</code>", "<b>@</b hidden>"),
)
HIDING_STYLE = re.compile(r"(^|;)\s*(display\s*:\s*none|visibility\s*:\s*hidden)\s*($|[;!])", re.IGNORECASE)


def make_document(fragments: tuple[str, ...], fragment_count: int, seed: int) -> bytes:
    numbers = itertools.count()
    body = "".join(random.Random(seed).choices(fragments, k=fragment_count))
    return re.sub("@", lambda _: f" her n{next(numbers)}n ", "<body><p>Helen came.</p>" + body).encode()


def iterate_prose(element: ElementTree.Element) -> Iterator[str]:
    if not isinstance(element.tag, str) or element.tag.rpartition("}")[2] in HIDDEN_ELEMENTS:
        return
    if "hidden" in element.attrib or HIDING_STYLE.search(element.get("style", "")):
        return
    yield element.text or ""
    for child in element:
        yield from iterate_prose(child)
        yield child.tail or ""


def find_expected_numbers(document: bytes) -> set[int]:
    import html5lib

    root = html5lib.HTMLParser().parse(document.decode(), scripting=True)
    return set(map(int, re.findall(r"her n(\d+)n", "|".join(iterate_prose(root)))))


@unittest.skipUnless(importlib.util.find_spec("html5lib"), "html5lib is not installed")
class Html5libTest(CommandCase):
    def assert_same_prose(self, fragments: tuple[str, ...], fragment_count: int) -> None:
        documents = {f"{seed}.html": make_document(fragments, fragment_count, seed) for seed in range(DOCUMENT_COUNT)}
        actual: dict[str, set[int]] = {name: set() for name in documents}
        for link in self.resolve_links(*itertools.starmap(self.write_file, documents.items())):
            if match := re.match(rb" n(\d+)n", documents[link["file"]][link["end"] :]):
                actual[link["file"]].add(int(match[1]))
        for name, document in documents.items():
            self.assertEqual(actual[name], find_expected_numbers(document), document)
        self.assertGreater(sum(map(len, actual.values())), DOCUMENT_COUNT // 2)

    def test_tokenizer_states_match(self) -> None:
        self.assert_same_prose(TOKENIZER_FRAGMENTS, 40)

    def test_hidden_elements_end_at_the_same_tag(self) -> None:
        self.assert_same_prose(ELEMENT_FRAGMENTS, 8)

    def test_attributes_hide_the_same_elements(self) -> None:
        self.assert_same_prose(VISIBILITY_FRAGMENTS, 8)


class PageTest(CommandCase):
    def test_a_page_omits_text_that_the_source_does_not_display(self) -> None:
        body = (
            'Helen <span hidden>SECRET</span> came. <b style="display: none">SECRET</b> She left.\n\n'
            "<noscript>SECRET</noscript>\n\n<div hidden>\n\nSECRET\n\n</div>\n\nTom stayed.\n"
        )
        for name, source in {"a.html": f"<body hidden>{body}", "a.md": body}.items():
            page = self.read_output("resolve", "--format", "html", self.write_file(name, source.encode()))
            self.assertNotIn("SECRET", page)
            self.assertRegex(page, r"Helen came\. She left\..*Tom stayed\.")


if __name__ == "__main__":
    unittest.main()
