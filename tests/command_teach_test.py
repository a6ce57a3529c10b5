"""`whom teach` and `whom memory`, and the safety of the memory's file."""

import os
import resource
import shutil
import time
import unittest
from pathlib import Path

from command_case import SEEDS, CommandCase, summarise_links

TEXT = "Helen met Maria near the doctor.\nShe smiled. We saw the son of the nurse who sang.\n"
RELEASED = Path(__file__).parent / "released" / "memory-0.1.0"
SHE_OFFSET = TEXT.index("She")


class TeachCase(CommandCase):
    def build_teach_arguments(
        self, antecedent: object, pronoun: object = SHE_OFFSET, text: str = "a.txt"
    ) -> tuple[object, ...]:
        return ("teach", "--memory", "m", text, "--pronoun", pronoun, "--antecedent", antecedent)

    def setUp(self) -> None:
        super().setUp()
        self.write_file("a.txt", TEXT)

    def list_antecedents(self) -> list[list[str]]:
        return [phrases for _, phrases in summarise_links(self.resolve_links("--memory", "m", "a.txt"))]

    def list_lessons(self) -> list[str]:
        return self.read_output("memory", "m").splitlines()

    def read_files(self) -> dict[str, bytes]:
        return {path.name: path.read_bytes() for path in self.directory.iterdir()}


class TeachTest(TeachCase):
    def test_each_form_of_answer(self) -> None:
        doctor = TEXT.index("doctor")
        for antecedent, phrases in ((doctor + 5, ["the doctor"]), ("1:11", ["Maria"]), ("none", [])):
            self.read_output(*self.build_teach_arguments(antecedent))
            self.assertEqual(self.list_antecedents()[0], phrases)
        self.read_output(*self.build_teach_arguments("0,10", "2:3"))
        self.assertEqual(self.list_antecedents()[0], ["Helen", "Maria"])
        self.assertEqual(len(self.list_lessons()), 1)

    def test_bad_offsets_change_nothing(self) -> None:
        before = self.read_files()
        self.assert_command_fails("no pronoun", *self.build_teach_arguments(0, TEXT.index("met")))
        self.assert_command_fails("no word at that place", *self.build_teach_arguments(0, 9999))
        self.assert_command_fails("no word at that place", *self.build_teach_arguments("1:99"))
        self.assert_command_fails("not a noun phrase", *self.build_teach_arguments(TEXT.index(".")))
        self.assert_command_fails("not a noun phrase", *self.build_teach_arguments(TEXT.index("nurse")))
        self.assert_command_fails("byte offset", *self.build_teach_arguments("-4"))
        self.assert_command_fails("needs --memory", "teach", "a.txt")
        self.assertEqual(self.read_files(), before)

    def test_tagged_text_is_taught_by_its_own_offsets(self) -> None:
        tagged = "Helen/NNP met/VBD Maria/NNP ./. She/PRP smiled/VBD ./."
        self.read_output(
            *self.build_teach_arguments(tagged.index("Maria"), tagged.index("She"), self.write_file("t", tagged)),
            "--input=tagged",
        )
        self.assertEqual(summarise_links(self.resolve_links("--memory=m", "--input=tagged", "t")), [("She", ["Maria"])])

    def test_the_menu(self) -> None:
        menu = self.read_output("teach", "--memory", "m", "a.txt", text="q\n")
        number = next(line.split()[0] for line in menu.splitlines() if line.endswith("  the doctor [1:26]"))
        self.assertIn("not one of", self.read_output("teach", "--memory", "m", "a.txt", text=f"99\n{number}\n0\n"))
        self.assertEqual(self.list_antecedents(), [["the doctor"], []])

    def test_an_annotated_file_is_taught_in_one_run(self) -> None:
        treebank = (SEEDS / "conllu" / "story").read_text(encoding="utf-8")
        self.write_file("a.conllu", treebank.replace("Antecedent=2", "Antecedent=none"))
        self.assertNotRegex(self.read_output("eval", "a.conllu"), r"100\.0\n\Z")
        self.assertRegex(self.read_output("teach", "--memory", "m", "a.conllu"), r"\A[1-4] taught")
        self.assertRegex(self.read_output("eval", "--memory", "m", "a.conllu"), r"100\.0\n\Z")

    def test_unannotated_pronouns_are_skipped(self) -> None:
        words = [("Ana", "PROPN", "(e1)"), ("lost", "VERB", ""), ("her", "PRON", "(e1)"), ("key", "NOUN", "")]
        words += [("and", "CCONJ", ""), ("found", "VERB", ""), ("it", "PRON", "")]
        rows = (
            f"{number}\t{form}\t_\t{tag}\t_\t_\t_\t_\t_\t{'Entity=' + entity if entity else '_'}\n"
            for number, (form, tag, entity) in enumerate(words, 1)
        )
        self.write_file("a.conllu", "".join(rows) + "\n")
        self.assertNotIn("\nit ", self.read_output("eval", "a.conllu"))
        self.assertRegex(self.read_output("teach", "--memory", "m", "a.conllu"), r"\A0 taught, 1 already right")
        self.assertIn("\nit ", self.read_output("eval", "--fully-annotated", "a.conllu"))
        self.assertRegex(self.read_output("teach", "--memory", "m", "--fully-annotated", "a.conllu"), r"\A1 taught")

    def test_it_reports_the_count_of_other_changed_links(self) -> None:
        self.write_file("a.txt", "Anna met Beth. She smiled, and then she waved, and she left.")
        reports = {self.read_output(*self.build_teach_arguments(name, 15)).splitlines()[-1] for name in (0, 9, 0, 9)}
        self.assertIn("2 other links changed", reports)
        self.assertIn("\n0 other links changed", self.read_output(*self.build_teach_arguments(9, 15)))

    def test_no_text_is_kept_unless_asked(self) -> None:
        arguments = self.build_teach_arguments(TEXT.index("Maria"), text=str(self.directory / "a.txt"))
        self.read_output(*arguments)
        for word in ("Maria", "doctor", "smiled", self.directory.name):
            self.assertNotIn(word.encode(), self.read_files()["m"])
        self.read_output(*arguments, "--keep-text")
        self.assertRegex(self.list_lessons()[0], r"\A1\ta.txt:2:1: .*doctor. \[She\] smiled.* -> Maria\Z")

    def test_a_lesson_applies_to_similar_sentences_only_on_request(self) -> None:
        self.write_file("a.txt", "Anna met Beth. She smiled.")
        self.write_file("b.txt", "Peter phoned David. He laughed.")
        for offset, name in ((0, "Peter"), (9, "David")):
            self.read_output(*self.build_teach_arguments(offset, 15))
            self.assertEqual(self.resolve_links("--memory=m", "b.txt"), self.resolve_links("b.txt"))
            self.assertEqual(
                summarise_links(self.resolve_links("--memory=m", "--reach=similar", "b.txt")), [("He", [name])]
            )

    def test_a_released_memory_applies_at_its_offsets(self) -> None:
        shutil.copytree(RELEASED, self.directory, dirs_exist_ok=True)
        shutil.copy(RELEASED / "lessons.whom", self.directory / "m")
        expected_lessons = (RELEASED / "lessons.txt").read_text(encoding="utf-8").splitlines()
        self.assertEqual(self.list_lessons(), expected_lessons)
        for _ in ("as released", "saved again"):
            for line in (RELEASED / "taught.tsv").read_text(encoding="utf-8").splitlines():
                file, pronoun, *heads = line.split("\t")
                link = next(link for link in self.resolve_links("--memory=m", file) if link["start"] == int(pronoun))
                self.assertEqual([str(phrase["head_start"]) for phrase in link["antecedents"]], heads, line)
                self.assertEqual(link["source"], "taught", line)
            self.read_output(*self.build_teach_arguments("none"))
        self.assertEqual(self.list_lessons()[:-1], expected_lessons)

    def test_a_memory_of_0_2_0_opens_whole_and_accepts_a_mention(self) -> None:
        released = RELEASED.with_name("memory-0.2.0")
        shutil.copy(released / "story.txt", self.directory)
        shutil.copy(released / "story.whom", self.directory / "m")
        expected_lessons = (released / "story-lessons.txt").read_text(encoding="utf-8").splitlines()
        expected = (released / "story-links.txt").read_text(encoding="utf-8").splitlines()
        self.assertEqual(self.list_lessons(), expected_lessons)
        for _ in ("as released", "saved again"):
            links = self.read_output("resolve", "--memory", "m", "story.txt").splitlines()
            self.assertEqual([link for link in links if link.endswith("taught")], expected)
            self.read_output(*self.build_teach_arguments(0, TEXT.index("doctor")))
        self.assertEqual(self.list_lessons(), [*expected_lessons, "5\ta.txt:1:26: mention -> 1:1"])

    def test_an_antecedent_before_the_latest_noun_phrases(self) -> None:
        text = "A wolf howled. " + "A dog saw a cat near a tree by a road. " * 60 + "It left."
        self.read_output(*self.build_teach_arguments(2, text.index("It"), self.write_file("a.txt", text)))
        self.assertEqual(self.list_antecedents(), [["A wolf"]])

    def test_list_draw_and_remove(self) -> None:
        untaught = self.resolve_links("a.txt")[0]
        self.read_output(*self.build_teach_arguments("none"))
        self.read_output(*self.build_teach_arguments(TEXT.index("son"), TEXT.index("who")))
        self.assertEqual(self.list_lessons(), ["1\ta.txt:2:1: She -> (none)", "2\ta.txt:2:41: who -> 2:24"])
        self.assertRegex(self.read_output("memory", "m", "--draw", "lessons"), r"(?s)\Adigraph.*pronoun: who")
        self.assertIn("Taught case: 1, the same place", self.read_output("explain", "--memory", "m", "a.txt"))
        self.assert_command_fails("no case 3", "memory", "m", "--remove", 3)
        self.read_output("memory", "m", "--remove", 1)
        self.assertEqual(len(self.list_lessons()), 1)
        self.assertEqual(self.resolve_links("--memory", "m", "a.txt")[0], untaught)


class SafetyTest(TeachCase):
    def build_numbered_arguments(self, number: int) -> tuple[object, ...]:
        return self.build_teach_arguments(
            0, text=self.write_file(f"{number}.txt", TEXT.replace("smiled", "smiled" + " again" * number))
        )

    def test_concurrent_writers_lose_nothing(self) -> None:
        processes = [
            self.start_command(*arguments)
            for arguments in [self.build_numbered_arguments(number) for number in range(24)]
        ]
        self.assertEqual([process.communicate()[1] for process in processes], [b""] * 24)
        self.assertEqual(len(self.list_lessons()), 24)

    def test_a_killed_writer_loses_nothing(self) -> None:
        self.read_output(*self.build_teach_arguments("none"))
        lesson_count = 1
        for number in range(1, 25):
            with self.start_command(*self.build_numbered_arguments(number)) as process:
                time.sleep(number / 5000)
                process.kill()
            before, lesson_count = lesson_count, len(self.list_lessons())
            self.assertIn(lesson_count, (before, before + 1))
        self.write_file(".m.whom-draft", b"left by a killed writer" * 9999)
        self.read_output(*self.build_numbered_arguments(25))
        self.assertEqual(len(self.list_lessons()), lesson_count + 1)
        self.assertNotIn(".m.whom-draft", self.read_files())

    def test_a_failed_write_leaves_the_file(self) -> None:
        self.read_output(*self.build_teach_arguments("none"))
        arguments = self.build_numbered_arguments(1)
        before = self.read_files()
        limit = (resource.RLIMIT_FSIZE, (100, 100))
        self.assert_command_fails("left as it was", *arguments, preexec_fn=lambda: resource.setrlimit(*limit))
        self.assertEqual(self.read_files(), before)

    def test_a_closed_stream_does_not_become_the_memory(self) -> None:
        self.write_file("a.conllu", (SEEDS / "conllu" / "story").read_bytes())
        for command in (
            ("teach", "--memory", "m", "a.conllu"),
            self.build_teach_arguments("none"),
            ("memory", "m", "--remove", 1),
        ):
            self.read_output(*self.build_teach_arguments("none"))
            self.assert_command_fails("Bad file descriptor", *command, preexec_fn=lambda: os.close(1))
            with self.start_command(*command, preexec_fn=lambda: os.closerange(0, 3)) as process:
                self.assertEqual(process.wait(), 1)
            self.read_output("memory", "m")

    def test_a_foreign_or_damaged_file_is_not_replaced(self) -> None:
        self.read_output(*self.build_teach_arguments("none"))
        saved = self.read_files()["m"]
        for content, expected_message in ((TEXT.encode(), "not in this format"), (saved[:-9], "cut short")):
            self.write_file("m", content)
            self.assert_command_fails(expected_message, *self.build_teach_arguments(0))
            self.assertEqual(self.read_files()["m"], content)

    def test_links_and_modes_are_kept(self) -> None:
        (self.directory / "m").symlink_to("real")
        self.read_output(*self.build_teach_arguments("none"))
        (self.directory / "real").chmod(0o600)
        self.read_output(*self.build_numbered_arguments(1))
        self.assertTrue((self.directory / "m").is_symlink())
        self.assertEqual((len(self.list_lessons()), (self.directory / "real").stat().st_mode & 0o777), (2, 0o600))


if __name__ == "__main__":
    unittest.main()
