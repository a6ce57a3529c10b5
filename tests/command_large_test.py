"""The command with --model large."""

import os
import shutil
import subprocess
import unittest
from pathlib import Path

from command_case import STORY, STORY_LINKS, WHOM, CommandCase, summarise_links

MODEL = Path(WHOM).with_name("large.model")


class LargeModelTest(CommandCase):
    def copy_command(self, directory):
        (self.directory / directory).mkdir(parents=True)
        return shutil.copy(WHOM, self.directory / directory)

    def test_models_by_name_and_by_file(self):
        for model in ("small", "large", MODEL):
            self.assertEqual(summarise_links(self.resolve_links("--model", model, text=STORY)), STORY_LINKS)

    def test_threads_change_no_link(self):
        story = self.write_file("story.txt", STORY * 20)
        single_threaded, multi_threaded = (
            self.resolve_links("--model", "large", "--threads", thread_count, story) for thread_count in (1, 3)
        )
        self.assertEqual(len(single_threaded), 60)
        self.assertEqual(single_threaded, multi_threaded)

    def test_every_output_takes_an_antecedent_after_its_pronoun(self):
        story = self.write_file("story.txt", "When she arrived, Helen sat down.\n")
        self.assertEqual(summarise_links(self.resolve_links("--model", "large", story)), [("she", ["Helen"])])
        self.assertIn("Helen", self.read_output("explain", "--model", "large", story, "--pronoun", 5))
        self.assertIn("Helen", self.read_output("resolve", "--model", "large", "--format", "html", story))
        rows = self.read_output("resolve", "--model", "large", "--format", "conllu", story).splitlines()
        self.assertEqual([row.split("\t")[1] for row in rows if "Entity=(" in row], ["she", "Helen"])

    def test_an_installed_command_finds_the_model_through_a_symlink(self):
        command = self.copy_command("prefix/bin")
        (self.directory / "prefix/share/whom").mkdir(parents=True)
        os.symlink(MODEL, self.directory / "prefix/share/whom/large.model")
        os.symlink(command, self.directory / "link")
        process = subprocess.run(
            [self.directory / "link", "rewrite", "--model", "large"], input=b"It rains.", capture_output=True
        )
        self.assertEqual((process.returncode, process.stdout), (0, b"It rains."))

    def test_a_missing_or_damaged_file_is_named(self):
        process = subprocess.run(
            [self.copy_command("alone"), "resolve", "--model", "large"], input=b"", capture_output=True
        )
        self.assertEqual(process.returncode, 1)
        self.assertIn(b"large.model", process.stderr)
        damaged = bytearray(MODEL.read_bytes())
        damaged[len(damaged) // 2] ^= 1
        self.assert_command_fails("encoder", "resolve", "--model", self.write_file("damaged", bytes(damaged)))
        self.assert_command_fails("cut short", "resolve", "--model", self.write_file("short", bytes(damaged[:100_000])))


if __name__ == "__main__":
    unittest.main()
