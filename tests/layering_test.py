"""Each directory of the library includes only itself and those before it, as docs/design.md says."""

import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent / "include" / "whom"
LAYERS = "core text nn syntax cobweb papers coref models corrections resolve rewrite".split()


class LayeringTest(unittest.TestCase):
    def test_every_directory_is_a_layer(self):
        self.assertEqual(sorted(path.name for path in ROOT.iterdir() if path.is_dir()), sorted(LAYERS))

    def test_no_part_includes_a_later_layer(self):
        violations = [
            f"{path.relative_to(ROOT)} includes {directory}/{name}"
            for index, layer in enumerate(LAYERS)
            for path in (ROOT / layer).rglob("*.hpp")
            for directory, name in re.findall(r'#include "whom/(\w+)/([^"]+)"', path.read_text(encoding="utf-8"))
            if LAYERS.index(directory) > index
        ]
        self.assertEqual(violations, [])


if __name__ == "__main__":
    unittest.main()
