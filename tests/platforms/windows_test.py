"""Runs the command's tests on a Windows build. $WHOM is a script that starts it under $WINE."""

import os
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))
import command_input_test
import command_teach_test
from command_case import STORY, STORY_LINKS, WHOM, summarise_links

SHARED_MODULES = (command_input_test, command_teach_test)
# These use resource limits, descriptors or symbolic links, which Wine does not pass on to a Windows program.
POSIX_TESTS = {
    "test_a_file_is_not_appended_to_itself",
    "test_running_out_of_memory_names_the_file",
    "test_a_failed_write_leaves_the_file",
    "test_a_closed_stream_does_not_become_the_memory",
    "test_links_and_modes_are_kept",
}
UNICODE_NAME = "Zoë 物語 🎵"


class WindowsTest(command_teach_test.TeachCase):
    def test_unicode_paths_name_texts_models_and_memories(self):
        (self.directory / UNICODE_NAME).mkdir()
        self.write_file(f"{UNICODE_NAME}/{UNICODE_NAME}.txt", STORY)
        text, memory, model = (f"{UNICODE_NAME}\\{UNICODE_NAME}.{extension}" for extension in ("txt", "whom", "model"))
        shutil.copy(Path(WHOM).with_name("large.model"), self.directory / model.replace("\\", "/"))
        links = self.resolve_links("--model", model, text)
        self.assertEqual((summarise_links(links), links[0]["file"]), (STORY_LINKS, text))
        self.read_output("teach", "--memory", memory, text, "--pronoun", STORY.index("her"), "--antecedent", "none")
        self.assertEqual(summarise_links(self.resolve_links("--memory", memory, text))[0], ("her", []))
        self.assertEqual(len(os.listdir(self.directory / UNICODE_NAME)), 3)

    def test_the_large_model_is_found_beside_the_command(self):
        self.assertEqual(
            summarise_links(self.resolve_links("--model", "large", text="Helen lost her keys.")), STORY_LINKS[:1]
        )

    def test_threads_change_no_link(self):
        story = self.write_file("story.txt", STORY * 1000)
        self.assertEqual(self.resolve_links("--threads", 3, story), self.resolve_links("--threads", 1, story))

    def test_pipes_are_binary(self):
        text = "One line.\r\nCtrl-Z \x1a is a byte.\nCafé.\r" * 4000
        self.assertEqual(self.read_output("rewrite", text=text), text)

    def test_a_closed_pipe_ends_the_command_quietly(self):
        with self.start_command(
            "resolve", self.write_file("long.txt", STORY * 5000), stdin=subprocess.DEVNULL
        ) as process:
            process.stdout.close()
            self.assertEqual((process.stderr.read(), process.wait()), (b"", 0))

    def test_the_shell_cannot_append_a_file_to_itself(self):
        line = f"Z:{WHOM}.exe rewrite a.txt >> a.txt".replace("/", "\\")
        process = subprocess.run([os.environ["WINE"], "cmd", "/c", line], cwd=self.directory, capture_output=True)
        self.assertIn(b"also the output", process.stderr)
        self.assertEqual(self.read_files()["a.txt"].decode(), command_teach_test.TEXT)

    def test_a_page_holds_no_directory(self):
        (self.directory / "private").mkdir()
        self.write_file("private/story.txt", STORY)
        self.assertNotIn("private", self.read_output("resolve", "--format", "html", "private\\story.txt"))

    def test_a_read_only_memory_is_not_replaced(self):
        self.read_output(*self.build_teach_arguments("none"))
        (self.directory / "m").chmod(0o444)
        before = self.read_files()
        self.assert_command_fails("Permission denied", *self.build_teach_arguments(0))
        self.assertEqual(self.read_files(), before)


def load_tests(loader, own_tests, _pattern):
    shared = [test for module in SHARED_MODULES for suite in loader.loadTestsFromModule(module) for test in suite]
    own_tests.addTests(test for test in shared if test.id().rpartition(".")[2] not in POSIX_TESTS)
    return own_tests


if __name__ == "__main__":
    unittest.main()
