"""The fixture of the command's tests: a temporary directory, and methods that run the program that $WHOM names."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path
from typing import Any

WHOM = os.path.abspath(os.environ.get("WHOM", "build/whom"))
SEEDS = Path(__file__).resolve().parents[1] / "fuzz" / "seeds"
STORY = "Helen lost her keys. The farmers sold their land.\n\nWe thanked the nurse who came.\n"
STORY_LINKS = [("her", ["Helen"]), ("their", ["The farmers"]), ("who", ["the nurse"])]


def summarise_links(links: list[Any]) -> list[tuple[str, list[str]]]:
    return [(link["text"], [phrase["text"] for phrase in link["antecedents"]]) for link in links]


class CommandCase(unittest.TestCase):
    def setUp(self) -> None:
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)

    def write_file(self, name: str, content: str | bytes) -> str:
        (self.directory / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def start_command(self, *arguments: object, **options: Any) -> "subprocess.Popen[bytes]":
        pipes: dict[str, Any] = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        return subprocess.Popen([WHOM, *map(str, arguments)], cwd=self.directory, **(pipes | options))

    def run_command(self, *arguments: object, text: str | bytes = b"", **options: Any) -> tuple[int, bytes, str]:
        with self.start_command(*arguments, **options) as process:
            stdout, stderr = process.communicate(text.encode() if isinstance(text, str) else text, timeout=120)
        return process.returncode, stdout, stderr.decode()

    def read_output(self, *arguments: object, text: str | bytes = b"") -> str:
        status, stdout, stderr = self.run_command(*arguments, text=text)
        self.assertEqual((status, stderr), (0, ""))
        return stdout.decode()

    def resolve_links(self, *arguments: object, text: str | bytes = b"") -> list[Any]:
        lines = self.read_output("resolve", "--format", "jsonl", *arguments, text=text).splitlines()
        return [json.loads(line) for line in lines]

    def assert_command_fails(
        self, expected_message: str, *arguments: object, text: str | bytes = b"", **options: Any
    ) -> None:
        status, _, stderr = self.run_command(*arguments, text=text, **options)
        self.assertIn(status, (1, 2))
        self.assertRegex(stderr, r"\Awhom: [^\n]+\n\Z")
        self.assertIn(expected_message, stderr)
