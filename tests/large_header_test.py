"""The single header gives the large model only to the files that define WHOM_LARGE_MODEL."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMPILER = [os.environ.get("CXX", "c++"), "-std=c++17", f"-I{ROOT / 'include'}"]


def compile_source(option: str, source: str) -> "subprocess.CompletedProcess[str]":
    command = [*COMPILER, option, "-x", "c++", "-"]
    return subprocess.run(command, input=f'#include "whom.hpp"\n{source}', capture_output=True, text=True, check=False)


class LargeHeaderTest(unittest.TestCase):
    def test_a_file_without_the_macro_compiles_no_encoder(self) -> None:
        self.assertIn("encoder_at", (ROOT / "include/whom.hpp").read_text(encoding="utf-8"))
        preprocessed = compile_source("-E", "").stdout
        self.assertIn("class Engine", preprocessed)
        self.assertFalse("encoder_at" in preprocessed)

    def test_forgetting_the_macro_gives_an_error_that_names_it(self) -> None:
        for use in ("whom::LargeResolver resolver(engine.model());", "whom::attach_encoder(engine, nullptr, 0, {});"):
            errors = compile_source("-fsyntax-only", f"void use(whom::Engine& engine) {{ {use} }}").stderr
            self.assertIn("define WHOM_LARGE_MODEL", next(line for line in errors.splitlines() if "error" in line))

    def test_files_of_one_program_may_differ(self) -> None:
        sources = [ROOT / "tests/large" / name for name in ("without_macro.cpp", "with_macro.cpp")]
        with tempfile.TemporaryDirectory() as directory:
            program = Path(directory, "program")
            subprocess.run([*COMPILER, *sources, "-o", program], check=True)
            self.assertEqual(subprocess.check_output([program, ROOT / "examples/models/large.model"]), b"Helen\n")


if __name__ == "__main__":
    unittest.main()
