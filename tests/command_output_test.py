"""The output formats, threads, pipes and terminals."""

import json
import os
import pty
import select
import unittest
from html.parser import HTMLParser
from pathlib import Path

from command_case import SEEDS, STORY, STORY_LINKS, CommandCase, summarise_links

TREEBANK = (SEEDS / "conllu" / "story").read_text(encoding="utf-8")


class PageParser(HTMLParser):
    """Collects the elements and the text inside the articles."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self.elements: list[tuple[str, dict[str, str | None]]] = []
        self.text = ""
        self.feed(source[source.index("<article>") :])

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.elements.append((tag, dict(attrs)))

    def handle_data(self, data: str) -> None:
        self.text += data


class FormatTest(CommandCase):
    def test_json_stays_valid(self) -> None:
        name = self.write_file('a"\\\n.txt', b"The old\r\n\x1b caf\xe9 \xe2\x80\xa8 owners sold their land.")
        (link,) = self.resolve_links(name)
        self.assertEqual(link["file"], name)
        self.assertTrue(link["antecedents"][0]["text"].endswith("caf\ufffd \u2028 owners"))
        self.assertRegex(self.read_output("resolve", name), r"\A[^\x00-\x1f]+\n\Z")

    def test_runners_up_and_threshold(self) -> None:
        text = "Helen met Maria near the doctor. She smiled."
        (link,) = self.resolve_links("--runners-up", 2, text=text)
        probabilities = [link["confidence"]] + [other["confidence"] for other in link["runners_up"]]
        self.assertEqual((len(probabilities), probabilities), (3, sorted(probabilities, reverse=True)))
        self.assertNotIn(link["antecedents"], [other["antecedents"] for other in link["runners_up"]])
        self.assertEqual(self.resolve_links("--threshold", 1, text=text), [])

    def test_the_page_holds_the_text_and_its_links(self) -> None:
        text = "🎂 Voilà!\n\n" + STORY + '\n<!--<script>alert("x")</script> &amp; <img src=x>'
        page = PageParser(self.read_output("resolve", "--format", "html", self.write_file("<i>.txt", text)))
        self.assertEqual([tag for tag, _ in page.elements], ["article", "script"])
        data = json.loads(page.text)
        self.assertEqual((data["title"], data["text"]), ("<i>.txt", text))
        units = text.encode("utf-16-le")

        def slice_text(span: dict[str, int]) -> str:
            return units[2 * span["start"] : 2 * span["end"]].decode("utf-16-le")

        links = [(slice_text(link), [*map(slice_text, link["antecedents"])]) for link in data["links"]]
        self.assertEqual(links, STORY_LINKS)
        self.assertIn(["Helen", "her"], [[*map(slice_text, entity["mentions"])] for entity in data["entities"]])

    def test_conllu_output_keeps_the_other_columns(self) -> None:
        def strip_links(treebank: str) -> list[list[str]]:
            rows = (line.replace("|", "\t").split("\t") for line in treebank.splitlines() if "global." not in line)
            return [
                row[:9] + [attribute for attribute in row[9:] if not attribute.startswith(("Ent", "Split", "_"))]
                for row in rows
            ]

        output = self.read_output("resolve", "--input", "conllu", "--format", "conllu", text=TREEBANK)
        self.assertEqual(strip_links(output), strip_links(TREEBANK))
        self.assertRegex(output, r"(?s)\tHelen\t[^\n]*Entity=\((e\d+)--1\(e\d+--1\).*\tThey\t[^\n]*=\(\1--1\)\n")

    def test_conllu_output_of_text_reads_back(self) -> None:
        text = STORY + "\nAnn and Tom sold their house."
        output = self.read_output("resolve", "--format", "conllu", text=text)
        self.assertRegex(output, r"\tAnn\t.*Entity=\((e\d+)--1\((e\d+)--1\)\|SplitAnte=\2<\1,e\d+<\1\n")
        self.assertEqual(
            summarise_links(self.resolve_links("--input", "conllu", text=output)),
            summarise_links(self.resolve_links(text=text)),
        )
        self.assertRegex(self.read_output("eval", text=output), r"all +3 +3( +100\.0){4}\n")

    def resolve_to_conllu(self, text: str, *options: str) -> tuple[list[str], list[list[str]]]:
        """The sentences' texts, and the rows of their words."""
        lines = self.read_output("resolve", "--format", "conllu", *options, text=text).splitlines()
        texts = [line.removeprefix("# text = ") for line in lines if line.startswith("# text")]
        return texts, [line.split("\t") for line in lines if line[:1].isdigit()]

    def test_conllu_output_holds_all_of_a_plain_text(self) -> None:
        word, address = "Llanfair" * 12, "https://example.org/" + "path/" * 20
        sentences = [
            "*Tom* baked 2 * 3 🎂🎂 cakes.[12]",
            f"🎉 He saw {word} at {address} on _Monday_.",
            "Then he left.",
        ]
        texts, rows = self.resolve_to_conllu(sentences[0] + "\n" + " ".join(sentences[1:]))
        self.assertEqual(texts, sentences)
        self.assertLessEqual({word, address, "🎂🎂", "[12]"}, {row[1] for row in rows})
        self.assertEqual({row[6] for row in rows}, {"_"})
        long_word = "é" * 40000
        self.assertEqual("".join(row[1] for row in self.resolve_to_conllu(long_word)[1]), long_word)

    def test_conllu_output_holds_only_the_prose_of_markup(self) -> None:
        prose = ["Notes", "Zoë & Tom ran make all, and 🎂 didn\u2019t stop."]
        markdown = (
            "# Notes\n\n    🎉 code()\n\n**Zoë** &amp; [Tom](a.md 'b c') ran `make all`, and 🎂 didn\u2019t stop."
        )
        self.assertEqual(self.resolve_to_conllu(markdown, "--input", "markdown")[0], prose)
        page = "<h1>Notes</h1><style>* {}</style><p><b>Z</b>o&euml; &amp; <a href='a b'>Tom</a> ran "
        page += "<code>make all</code>, and&nbsp;<i>&#x1F382;</i> didn&rsquo;t stop.</p>"
        self.assertEqual(self.resolve_to_conllu(page, "--input", "html")[0], prose)

    def test_a_relative_pronoun_has_no_bracket(self) -> None:
        _, rows = self.resolve_to_conllu("Tom came. We saw him, who left.", "--relative", "recent")
        entities = {row[1]: row[9].split("|")[0] for row in rows if "Entity" in row[9]}
        self.assertEqual(entities, dict.fromkeys(("Tom", "him"), "Entity=(e1--1)"))

    def test_rewrite(self) -> None:
        plain = STORY.replace("her", "Helen's").replace("their", "the farmers'")
        self.assertEqual(self.read_output("rewrite", text=STORY), plain)
        self.assertEqual(self.run_command("rewrite", text=b"\xff\r\n\0")[1], b"\xff\r\n\0")
        self.assertIn("-:1:12: her -> Helen's [1:1]", self.read_output("rewrite", "--list", text=STORY))
        listed = self.read_output("rewrite", "--list", "--format", "jsonl", text=STORY).splitlines()
        self.assertEqual([json.loads(line)["replacement"] for line in listed], ["Helen's", "the farmers'"])

    def test_explain(self) -> None:
        explained = self.read_output("explain", "--pronoun", "3:22", text=STORY)
        self.assertRegex(explained, r"(?s)\A-:3:22: who .*the nurse  \(human.*cd-form +human.*\d  the nurse \[3:16\]")
        self.assertIn(
            "first    The farmers", self.read_output("explain", "--pronoun", STORY.index("their"), text=STORY)
        )
        self.assert_command_fails("no pronoun", "explain", "--pronoun", 0, text=STORY)

    def test_eval(self) -> None:
        def evaluate_last_row(treebank: str, *options: str) -> list[str]:
            return self.read_output("eval", *options, text=treebank).splitlines()[-1].split()

        keys = TREEBANK[TREEBANK.index("# newdoc id = keys") :]
        for options in ((), ("--input", "conllu")):
            self.assertEqual(evaluate_last_row(keys, *options), ["all", "1", "1", "100.0", "100.0", "100.0", "100.0"])
        self.assertEqual(evaluate_last_row(keys.replace("Antecedent=2", "Antecedent=1"))[3:], ["0.0"] * 4)
        self.assertEqual(evaluate_last_row(TREEBANK)[:3], ["all", "4", "4"])
        self.assert_command_fails("no pronoun is annotated", "eval", text=keys.replace("Antecedent=2", "_"))


class StreamTest(CommandCase):
    def test_threads_keep_the_order(self) -> None:
        files = [
            self.write_file(f"{number}.txt", STORY * (400 if number % 13 == 0 else number % 3)) for number in range(40)
        ]
        for arguments in (["resolve", "--format=jsonl"], ["resolve", "--format=conllu"], ["rewrite"]):
            expected = self.read_output(*arguments, "--threads", 1, *files)
            self.assertTrue(self.read_output(*arguments, "--threads", 4, *files) == expected)

    def test_a_second_thread_changes_nothing_in_a_long_file(self) -> None:
        words = self.write_file("words.txt", "Helen masculine\n")
        files = [
            self.write_file("long.txt", STORY * 3000),
            self.write_file("long.md", f"# {STORY}```\nit\n```\n" * 3000),
        ]
        for file in files:
            for arguments in (
                ["resolve"],
                ["resolve", "--format=jsonl", "--words", words],
                ["entities"],
                ["resolve", "--runners-up=1"],
            ):
                expected = self.read_output(*arguments, "--threads", 1, file)
                self.assertTrue(self.read_output(*arguments, "--threads", 2, file) == expected)
        self.assertEqual(summarise_links(self.resolve_links(files[0]))[:3], STORY_LINKS)

    def test_a_second_thread_loses_no_link_before_an_error(self) -> None:
        file = self.write_file("bad.txt", (STORY * 3000).encode() + b"\xff")
        single_threaded, multi_threaded = (
            self.run_command("resolve", "--encoding", "ASCII", "--threads", thread_count, file)
            for thread_count in (1, 2)
        )
        self.assertEqual(single_threaded[0], 1)
        self.assertGreater(single_threaded[1].count(b"\n"), 8900)
        self.assertTrue(multi_threaded == single_threaded)

    def test_a_second_thread_flushes_links_when_a_pipe_blocks(self) -> None:
        read_descriptor, write_descriptor = os.pipe()
        os.write(write_descriptor, (" " * 40_000 + STORY + "More follows. " * 20).encode())
        with (
            self.start_command("resolve", "--threads", 2, stdin=read_descriptor) as process,
            open(write_descriptor, "wb"),
        ):
            os.close(read_descriptor)
            assert process.stdout is not None
            self.assertTrue(select.select([process.stdout], [], [], 60)[0])
            self.assertIn(b"her -> Helen", process.stdout.readline())

    def test_json_offsets_of_every_length(self) -> None:
        starts = [0, 9, 99, 999, 9_999, 10_009, 99_999, 100_009, 999_999, 1_000_009, 10_000_000]
        text = bytearray(b" " * (starts[-1] + 2))
        for start in starts:
            text[start : start + 2] = b"it"
        self.assertEqual(
            [link["start"] for link in self.resolve_links(self.write_file("far.txt", bytes(text)))], starts
        )

    def test_links_are_written_before_the_input_ends(self) -> None:
        with self.start_command("resolve", "--format", "jsonl") as process:
            assert process.stdin is not None and process.stdout is not None
            process.stdin.write((STORY + "More follows. " * 20).encode())
            process.stdin.flush()
            self.assertTrue(select.select([process.stdout], [], [], 60)[0])
            self.assertEqual(summarise_links([json.loads(process.stdout.readline())]), STORY_LINKS[:1])

    @unittest.skipUnless(Path("/proc/self/status").exists(), "needs /proc")
    def test_memory_does_not_grow_with_the_input(self) -> None:
        def read_peak_kilobytes(pid: int) -> int:
            return int(Path(f"/proc/{pid}/status").read_text().split("VmHWM:")[1].split()[0])

        megabyte = (STORY + (" " * 99 + "\n") * 99).encode() * 100
        for command in ("resolve", "rewrite"):
            with open(os.devnull, "wb") as null_device, self.start_command(command, stdout=null_device) as process:
                assert process.stdin is not None
                process.stdin.write(megabyte)
                initial_peak = read_peak_kilobytes(process.pid)
                process.stdin.write(megabyte * 4)
                self.assertLess(read_peak_kilobytes(process.pid) - initial_peak, 2000)

    def test_a_closed_pipe_exits_without_an_error(self) -> None:
        read_descriptor, write_descriptor = os.pipe()
        os.close(read_descriptor)
        self.addCleanup(os.close, write_descriptor)
        self.assertEqual(self.run_command("resolve", text=STORY, stdout=write_descriptor)[::2], (0, ""))

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_failed_write_is_an_error(self) -> None:
        with open("/dev/full", "wb") as full:
            self.assert_command_fails("standard output", "resolve", text=STORY, stdout=full)

    def open_pty(self) -> tuple[int, int]:
        pty_master, pty_slave = pty.openpty()
        self.addCleanup(os.close, pty_master)
        self.addCleanup(os.close, pty_slave)
        return pty_master, pty_slave

    def test_colour_needs_a_terminal_and_respects_the_environment(self) -> None:
        for environment, expects_colour in (({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)):
            pty_master, pty_slave = self.open_pty()
            self.run_command("resolve", text=STORY, stdout=pty_slave, env=environment)
            self.assertEqual(b"\x1b[" in os.read(pty_master, 4096), expects_colour)

    def test_long_work_shows_progress_on_a_terminal(self) -> None:
        pty_master, pty_slave = self.open_pty()
        with self.start_command("resolve", stderr=pty_slave, env={}) as process:
            assert process.stdin is not None
            for _ in range(300):
                process.stdin.write(b"Wait.\n")
                process.stdin.flush()
                if select.select([pty_master], [], [], 0.2)[0]:
                    break
            os.set_blocking(pty_master, False)
            self.assertIn(b"whom: 0.0 MB", os.read(pty_master, 4096))


if __name__ == "__main__":
    unittest.main()
