"""Other programs read the command's output. Each test is skipped where its program is missing."""

import html
import importlib
import importlib.util
import json
import re
import shutil
import subprocess
import unittest

from command_case import SEEDS, STORY, CommandCase

# Runs in the page: focuses a pronoun, and serialises the page's state into the title.
PROBE_SCRIPT = """<script>
addEventListener("load", () => setTimeout(() => {
  const pronoun = document.querySelectorAll("b")[2];
  pronoun.focus();
  pronoun.dispatchEvent(new FocusEvent("focusin", { bubbles: true }));
  const tip = document.querySelector(".tip:not([hidden]) div").textContent;
  const lit = [...document.querySelectorAll(".lit")].map((element) => element.textContent);
  document.querySelector("nav button[title^=Helen]").click();
  document.title = JSON.stringify({
    arcs: document.querySelectorAll("svg > :first-child path").length,
    tip,
    lit,
    picked: [...document.querySelectorAll(".picked")].map((element) => element.textContent),
    fits: document.documentElement.scrollWidth <= innerWidth,
    fetched: performance.getEntriesByType("resource").length,
  });
}));
</script>"""


class ReaderTest(CommandCase):
    @unittest.skipUnless(shutil.which("chromium"), "needs chromium")
    def test_chromium_draws_the_page(self) -> None:
        page = self.read_output("resolve", "--format", "html", text=STORY + "\n" + "x" * 300) + PROBE_SCRIPT
        options = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
        options += [
            "--window-size=500,700",
            "--virtual-time-budget=5000",
            f"--user-data-dir={self.directory / 'profile'}",
        ]
        url = (self.directory / self.write_file("page.html", page)).as_uri()
        dom = subprocess.run(["chromium", *options, url], capture_output=True, check=True, timeout=200).stdout
        page_state = json.loads(html.unescape(re.findall("<title>(.*)</title>", dom.decode())[0]))
        self.assertRegex(page_state.pop("tip"), r"\A\d+%the nurse\Z")
        self.assertEqual(page_state.pop("picked"), ["Helen", "her"])
        self.assertEqual(page_state, {"arcs": 3, "lit": ["the nurse", "who"], "fits": True, "fetched": 0})

    @unittest.skipUnless(importlib.util.find_spec("udapi"), "needs udapi")
    def test_udapi_reads_the_entities(self) -> None:
        text = self.write_file("a.txt", "The old nurse lost her keys. Ann and Bob sold their house.")
        treebank = self.write_file("a.conllu", (SEEDS / "conllu" / "story").read_bytes())
        output_name = self.write_file("out.conllu", self.read_output("resolve", "--format", "conllu", text, treebank))
        document = importlib.import_module("udapi").Document(str(self.directory / output_name))
        entities = {
            tuple(" ".join(word.form for word in mention.words) for mention in entity.mentions): entity
            for entity in document.coref_entities
        }
        self.assertIn(("Maria", "her"), entities)
        self.assertEqual(entities["Ann and Bob", "their"].split_ante, [entities["Ann",], entities["Bob",]])
        self.assertEqual(entities["The old nurse", "her"].mentions[0].head.form, "nurse")

    @unittest.skipUnless(shutil.which("dot"), "needs graphviz")
    def test_graphviz_reads_the_trees(self) -> None:
        story = self.write_file("a.txt", STORY)
        self.read_output("teach", "--memory", "m", story, "--pronoun", "3:22", "--antecedent", "3:16")
        for tree in ("lessons", "paper"):
            graph = self.read_output("memory", "m", "--draw", tree).encode()
            self.assertIn(b"1 case", subprocess.run(["dot", "-Tsvg"], input=graph, capture_output=True).stdout)


if __name__ == "__main__":
    unittest.main()
