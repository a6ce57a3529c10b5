"""The package loses no data, leaks none and leaves no thread running."""

import html
import itertools
import os
import signal
import threading
from pathlib import Path

import pytest

import whom

SMALL_RESOLVER = whom.Resolver("small")
TEXT = "Anna met Beth. She smiled."


@pytest.mark.parametrize(("saved", "other"), list(itertools.permutations([whom.Memory(), whom.Tree([["a"]])])))
def test_save_replaces_only_its_own_format(
    saved: whom.Memory | whom.Tree, other: whom.Memory | whom.Tree, tmp_path: Path
) -> None:
    path = tmp_path / "file"
    other.save(path)
    for contents in (path.read_bytes(), b"My novel.", b"whomcase", b"[]", b"\xff"):
        path.write_bytes(contents)
        with pytest.raises(whom.Error, match="not replaced"):
            saved.save(path)
        assert path.read_bytes() == contents
    path.write_bytes(b"")
    saved.save(path)
    saved.save(path)
    assert len(type(saved).load(path)) == len(saved)
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(whom.Error, match="not a regular file"):
        saved.save(tmp_path / "pipe")


def test_an_empty_file_is_not_a_memory(tmp_path: Path) -> None:
    (tmp_path / "empty").touch()
    with pytest.raises(whom.Error, match="empty cannot be used as a memory"):
        whom.Memory.load(tmp_path / "empty")
    with pytest.raises(whom.Error):
        whom.Memory(b"")


@pytest.mark.parametrize("excess", [2**64, -(2**64)])
def test_no_integer_wraps(excess: int) -> None:
    with pytest.raises(whom.Error, match="outside the text"):
        SMALL_RESOLVER.rewrite_chunks(TEXT, [(0, excess + 5)])
    with pytest.raises(whom.Error, match="outside the text"):
        whom.Resolver("small").teach(TEXT, 15, excess)
    with pytest.raises(whom.Error, match="outside the text"):
        SMALL_RESOLVER.resolve_tokens(TEXT, [[whom.Token(0, excess + 4)]])
    with pytest.raises(whom.Error, match="min_cases"):
        whom.Tree([["a"]]).retrieve(["a"], min_cases=excess + 1)


def test_ctrl_c_ends_the_thread_of_rewrite_chunks_even_if_nothing_is_replaced() -> None:
    resolver, text = whom.Resolver(), "We thanked the nurse who stayed. " * 300_000
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT])
    earlier_threads = {*threading.enumerate(), timer}
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        resolver.rewrite_chunks(text, [(0, len(text))])
    assert set(threading.enumerate()) <= earlier_threads


def test_a_notebooks_page_holds_only_prose() -> None:
    source = '<script>SECRET</script><p>Zoë <!-- SECRET --><a href="SECRET">Oakes</a> lost her keys.</p>'
    page = html.unescape(whom.resolve(source, model="small", input="html")._repr_html_())
    assert "SECRET" not in page
    assert '"start": 15, "end": 18' in page and '"antecedents": [{"start": 0, "end": 9}]' in page


def generate_sentences(count: int) -> str:
    syllables = ["".join(pair) for pair in itertools.product("bdgklmnprtvz", "aeiou")]
    stems = ("".join(parts).title() for parts in itertools.product(syllables, repeat=3))
    return "".join(f"We met {stem}rik {stem}vsky.\n" for stem in itertools.islice(stems, count))


def test_the_entity_store_is_sized_from_the_text_and_warns_when_full() -> None:
    names = [entity.name for entity in SMALL_RESOLVER.entities(generate_sentences(10_000) * 2) if "vsky" in entity.name]
    assert len(names) == len(set(names)) > 9_900
    with pytest.warns(RuntimeWarning, match="entity store is full"):
        SMALL_RESOLVER.resolve(generate_sentences(70_000))
