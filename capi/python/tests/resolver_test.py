"""The installed package as its users call it. Its bundled command provides the expected links."""

import html
import json
import os
import pickle
import random
import re
import signal
import subprocess
import sys
import tempfile
import threading
from itertools import count, islice
from pathlib import Path
from typing import Any, get_args, get_type_hints

import pytest

import whom
from whom._c import get_enumeration

TEXT = (
    "\ufeffZoë (🎂) thanked the nurse who stayed. “The doctors and the porters left,” she said. They were tired."
    "\r\n\r\nIt was raining. Mr. Lee found his coat in the café, which was closing.\n\n"
)
LESSON_TEXT = "🎂 Anna met Beth. She smiled."
SMALL_RESOLVER = whom.Resolver("small")


def run_command(*arguments: object, text: str = "") -> str:
    program = Path(sys.executable).with_name("whom")
    with tempfile.TemporaryFile() as file:  # The links of a pipe would not have their final entity numbers.
        file.write(text.encode())
        file.seek(0)
        process = subprocess.run([program, *map(str, arguments)], stdin=file, stdout=subprocess.PIPE, check=True)
    return process.stdout.decode()


def run_jsonl_command(*arguments: object, text: str) -> list[Any]:
    return [json.loads(line) for line in run_command(*arguments, "--format", "jsonl", text=text).splitlines()]


def get_byte_span(text: str, span: whom.Link | whom.Phrase | whom.Quote) -> tuple[int, int]:
    assert span.text == text[span.start : span.end]
    return len(text[: span.start].encode()), len(text[: span.end].encode())


def get_spans(json_spans: list[Any]) -> list[tuple[int, int]]:
    return [(span["start"], span["end"]) for span in json_spans]


def resolve_first_pronoun(resolver: whom.Resolver, text: str) -> list[str]:
    return [phrase.text for phrase in resolver.resolve(text)[0].antecedents]


@pytest.mark.parametrize("model", ["small", "large"])
def test_links_and_rewriting_match_the_command(model: str) -> None:
    links, expected = whom.resolve(TEXT, model=model), run_jsonl_command("resolve", "--model", model, text=TEXT)
    assert len(links) >= 5
    assert [get_byte_span(TEXT, link) for link in links] == get_spans(expected)
    for link, record in zip(links, expected):
        assert [get_byte_span(TEXT, phrase) for phrase in link.antecedents] == get_spans(record["antecedents"])
        assert link.confidence == pytest.approx(record["confidence"], abs=0.006)
        assert link.entity == record["entity"]
    rewritten = whom.rewrite(TEXT, model=model, threshold=0)
    assert TEXT != rewritten == run_command("rewrite", "--model", model, "--threshold", 0, text=TEXT)


@pytest.mark.parametrize("model", ["small", "large"])
def test_entities_match_the_command(model: str) -> None:
    actual = [
        (entity.id, entity.name, [get_byte_span(TEXT, mention) for mention in entity.mentions])
        for entity in whom.entities(TEXT, model=model)
    ]
    expected = run_jsonl_command("entities", "--model", model, text=TEXT)
    assert len(actual) >= 3
    assert actual == [(record["entity"], record["name"], get_spans(record["mentions"])) for record in expected]


def test_aliases_scopes_and_chunks() -> None:
    [helen] = whom.entities("Helen sang. Nell danced.", model="small", aliases={"Nell": "Helen"})
    assert (len(helen.mentions), helen.kind, helen.gender, helen.number) == (2, "person", "feminine", "singular")
    text = "Zoë lost her keys. She left."
    assert SMALL_RESOLVER.rewrite(text, threshold=0, scope="sentence") == "Zoë lost her keys. Zoë left."
    chunks = SMALL_RESOLVER.rewrite_chunks(text, [(0, 18), (0, 28), (19, 28), (28, 28)], threshold=0)
    assert chunks == ["Zoë lost her keys.", text, "Zoë left.", ""]


def test_the_annotations_list_the_librarys_option_values() -> None:
    annotations = get_type_hints(whom.Resolver.__init__) | get_type_hints(whom.Resolver.rewrite)
    annotated = {option: set(get_args(annotations[option])) - {"auto"} for option in get_enumeration("option")}
    assert len(annotated) == 6
    assert annotated == {option: set(get_enumeration(option)) for option in annotated}


def test_the_notebook_page_escapes_text() -> None:
    source = html.unescape(SMALL_RESOLVER.resolve('Ann wrote "</script><img src=x>" in her note.')._repr_html_())
    assert "Ann wrote" in source and "<img src=x>" not in source


def test_a_notebooks_page_has_quotations_at_their_offsets_in_the_prose() -> None:
    source = html.unescape(whom.resolve('<p>"I am tired," said Ann.', model="small", input="html")._repr_html_())
    assert '"quotes": [{"start": 0, "end": 13, "speaker": ' in source


def test_the_default_is_the_large_model_on_any_number_of_threads() -> None:
    assert whom.resolve(TEXT * 5, threads=3) == whom.resolve(TEXT * 5, model="large", threads=1)
    assert whom.resolve(TEXT) != SMALL_RESOLVER.resolve(TEXT)


def test_a_stream_split_at_random_offsets_matches_the_whole_text() -> None:
    text = TEXT * 2000
    boundaries = sorted(random.Random(1).sample(range(len(text)), 300))
    chunks = [text[start:end] for start, end in zip([0, *boundaries], [*boundaries, len(text)])]
    assert list(SMALL_RESOLVER.stream(chunks)) == SMALL_RESOLVER.resolve(text)
    assert "".join(SMALL_RESOLVER.rewrite_stream(chunks)) == SMALL_RESOLVER.rewrite(text)


def test_empty_text_surrogates_and_nul_are_preserved() -> None:
    assert SMALL_RESOLVER.resolve("") == [] and SMALL_RESOLVER.rewrite("") == ""
    assert (
        SMALL_RESOLVER.rewrite("Helen lost her keys.\n\n\udc80\0", threshold=0)
        == "Helen lost Helen's keys.\n\n\udc80\0"
    )
    assert resolve_first_pronoun(SMALL_RESOLVER, "\udc80 We thanked the nurse who stayed.") == ["the nurse"]


def test_markup_words_and_tokens() -> None:
    assert [link.text for link in whom.resolve("Ann ran `it` on her PC.", model="small", input="markdown")] == ["her"]
    for feminine, masculine in [("Zorblat", "Quexel"), ("Quexel", "Zorblat")]:
        resolver = whom.Resolver("small", words={feminine: "human feminine", masculine: "human masculine"})
        assert resolve_first_pronoun(resolver, "Zorblat met Quexel. She smiled.") == [feminine]
    text = "Zoë thanked the nurse who stayed ."
    tokens = [whom.Token(*word.span()) for word in re.finditer(r"\S+", text)]
    assert SMALL_RESOLVER.resolve_tokens(text, [tokens]) == SMALL_RESOLVER.resolve(text)


def test_lessons_are_shared_with_the_command(tmp_path: Path) -> None:
    resolver, file = whom.Resolver("small"), tmp_path / "lessons.whom"
    for name in ("Anna", "Beth"):
        resolver.teach(LESSON_TEXT, resolver.resolve(LESSON_TEXT)[0], LESSON_TEXT.index(name), note=name)
        assert resolve_first_pronoun(resolver, LESSON_TEXT) == [name]
    assert resolver.memory.notes() == ["Beth"]
    resolver.memory.save(file)
    assert run_jsonl_command("resolve", "--memory", file, text=LESSON_TEXT)[0]["antecedents"][0]["text"] == "Beth"
    assert resolve_first_pronoun(whom.Resolver("small", memory=whom.Memory.load(file)), LESSON_TEXT) == ["Beth"]
    assert resolve_first_pronoun(pickle.loads(pickle.dumps(resolver)), LESSON_TEXT) == ["Beth"]
    resolver.memory.remove()
    assert resolver.resolve(LESSON_TEXT) == SMALL_RESOLVER.resolve(LESSON_TEXT)


def test_a_memory_grows() -> None:
    resolver = whom.Resolver("small")
    for number in range(100):
        text = f"In {'very ' * number}cold weather Anna met Beth. She smiled."
        resolver.teach(text, text.index("She"), None, note="n" * 80)
    assert len(resolver.memory) == 100
    assert resolve_first_pronoun(resolver, text) == []


def test_results_can_be_pickled_and_tabulated() -> None:
    links = SMALL_RESOLVER.resolve(TEXT)
    copy = pickle.loads(pickle.dumps(links))
    assert (copy, copy.text) == (links, TEXT)
    assert copy.entities() == SMALL_RESOLVER.entities(TEXT) != []
    assert links[-1] == links[1:][-1] == list(links)[-1]
    assert links.rows()[0]["antecedents"] == "the nurse"


def test_map_preserves_order_and_reads_lazily() -> None:
    infinite_texts = (TEXT * (number % 7) for number in count())
    actual = list(islice(whom.Resolver("small", threads=4).map(whom.Resolver.resolve, infinite_texts), 40))
    assert actual == [SMALL_RESOLVER.resolve(TEXT * (number % 7)) for number in range(40)]


@pytest.mark.parametrize(
    "call",
    [
        whom.Resolver.resolve,
        whom.Resolver.rewrite,
        lambda resolver, text: resolver.rewrite_chunks(text, [(0, len(text))], scope="sentence"),
        lambda resolver, text: resolver.teach(text, len(text) - 1, None),
        lambda resolver, text: list(resolver.map(whom.Resolver.resolve, [text] * 3)),
    ],
)
def test_sigint_interrupts_a_long_call(call: Any) -> None:
    resolver, text = whom.Resolver(), TEXT * 300_000
    # A shell's background job inherits an ignored SIGINT.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT]).start()
        call(resolver, text)


@pytest.mark.parametrize(
    ("call", "error_type", "message"),
    [
        (lambda: SMALL_RESOLVER.resolve(b"it"), TypeError, "got bytes"),  # type: ignore[arg-type]
        (lambda: whom.resolve("", input="pdf"), whom.Error, "text, markdown, html"),
        (lambda: whom.resolve("", model="medium"), FileNotFoundError, "medium"),
        (lambda: whom.resolve("", model=__file__), whom.Error, "not in this format"),
        (lambda: whom.resolve("", threads=0), whom.Error, "at least 1"),
        (lambda: whom.resolve("", words={"New York": "location"}), whom.Error, "one word"),
        (lambda: whom.resolve("", words={"Zorblat": "alien"}), whom.Error, "feminine"),
        (lambda: SMALL_RESOLVER.rewrite("", threshold=-1), whom.Error, "from 0 to 1"),
        (lambda: SMALL_RESOLVER.rewrite_chunks(LESSON_TEXT, [(5, 9), (0, 9)]), whom.Error, "backwards"),
        (lambda: SMALL_RESOLVER.rewrite_chunks(LESSON_TEXT, [(-1, 9)]), whom.Error, "-1 is outside"),
        (lambda: SMALL_RESOLVER.teach(LESSON_TEXT, 8, 2), whom.Error, "no pronoun"),
        (lambda: SMALL_RESOLVER.teach(LESSON_TEXT, 17, 99), whom.Error, "outside the text"),
        (lambda: SMALL_RESOLVER.resolve_tokens("it", [[whom.Token(0, 2, "PRONOUN")]]), whom.Error, "neither a Penn"),
        (lambda: whom.Memory.load(__file__), whom.Error, "not in this format"),
        (lambda: whom.Memory().remove(), IndexError, "lesson index -1 is out of range"),
    ],
)
def test_errors_name_their_cause(call: Any, error_type: type[Exception], message: str) -> None:
    with pytest.raises(error_type, match=message):
        call()
