"""File encodings and line endings, tagged and CoNLL-U input, the user's words, and errors."""

import gzip
import resource
import unittest

from command_case import SEEDS, STORY, STORY_LINKS, CommandCase, summarise_links

TREEBANK = (SEEDS / "conllu" / "story").read_text(encoding="utf-8")
TAGGED = "Helen/NNP lost/VBD her/PRP$ keys/NNS ./.\nThe/DET farmers/NOUN sold/VERB their/PRON land/NOUN ./PUNCT\n"


class TextTest(CommandCase):
    def test_offsets_are_bytes_of_the_file(self) -> None:
        for content in (("\ufeffCafé. " + STORY).encode(), b"Caf\xe9 \x93\xff\x94. " + STORY.encode()):
            links = self.resolve_links(self.write_file("a.txt", content))
            self.assertEqual(summarise_links(links), STORY_LINKS)
            for span in links + [phrase for link in links for phrase in link["antecedents"]]:
                self.assertEqual(content[span["start"] : span["end"]].decode(), span["text"])

    def test_line_endings_give_the_same_positions(self) -> None:
        expected = self.read_output("resolve", text=STORY)
        self.assertRegex(expected, r"-:3:22: who -> the nurse \[3:16\] [01]\.\d\d\n\Z")
        for text in (STORY.replace("\n", "\r\n"), STORY.replace("\n", "\r"), "\ufeff" + STORY):
            self.assertEqual(self.read_output("resolve", text=text), expected)

    def test_positions_are_correct_at_large_offsets(self) -> None:
        self.assertIn(
            "-:300003:22: who -> the nurse [300003:16]", self.read_output("resolve", text="\r\n" * 300_000 + STORY)
        )

    def test_an_empty_file_is_a_success(self) -> None:
        for kind in ("text", "tagged", "conllu"):
            self.assertEqual(self.read_output("resolve", "--input", kind), "")

    def test_encodings(self) -> None:
        text = "Zoë met the café owner who sang 🎵. " * 1500
        for encoding in ("UTF-16", "UTF-16LE", "UTF-16BE", "UTF-32"):
            self.assert_command_fails(f"pass --encoding {encoding}", "resolve", text=text.encode(encoding))
            self.assertEqual(
                self.resolve_links("--encoding", encoding, text=text.encode(encoding)), self.resolve_links(text=text)
            )
        self.assertEqual(self.read_output("rewrite", "--encoding", "CP1252", text=b"caf\xe9"), "café")
        self.assert_command_fails("offset 4 are not UTF-16", "resolve", "--encoding", "UTF-16", text=b"\xff\xfea\0b")
        self.assert_command_fails("unknown encoding", "resolve", "--encoding", "runes")

    def test_the_last_letter_of_a_converted_file_is_kept(self) -> None:
        self.assertEqual(self.read_output("rewrite", "--encoding", "CP1258", text=b"Tom ran"), "Tom ran")

    def test_non_prose_input_is_rejected_with_a_hint(self) -> None:
        self.assert_command_fails("zcat", "resolve", text=gzip.compress(STORY.encode()))
        self.assert_command_fails("a.md: this is a PDF", "rewrite", self.write_file("a.md", "%PDF-1.7"))
        self.assert_command_fails("--input conllu", "resolve", text=TREEBANK)
        self.assert_command_fails("--input conllu", "resolve", text="1\tShe" + "\t_" * 8)
        self.assert_command_fails("--input html", "rewrite", text="\ufeff<!DOCTYPE html>\n<p>Hello")
        for text in ('{"text": "Helen lost her keys."}', '[\n  {\n    "a": 1}]', '["Helen left.", "She ran."]'):
            self.assert_command_fails("looks like JSON", "rewrite", text=text)
            self.read_output("rewrite", "--input", "text", text=text)
        for text in ('["Hello," she said]', "[1] A note", "{Laughter} He left.", '"Yes": that was all', "# Title\n"):
            self.assertEqual(self.read_output("rewrite", "--threshold", "1", text=text), text)

    def test_running_out_of_memory_names_the_file(self) -> None:
        def limit_address_space() -> None:
            resource.setrlimit(resource.RLIMIT_AS, (64 << 20, 64 << 20))

        if self.run_command("resolve", preexec_fn=limit_address_space)[0] != 0:
            self.skipTest("a sanitizer needs more address space")
        with (self.directory / "big.txt").open("wb") as file:
            file.truncate(128 << 20)
        self.assert_command_fails(
            "big.txt: out of memory", "resolve", "--format", "html", "big.txt", preexec_fn=limit_address_space
        )

    def test_the_extension_or_the_option_selects_the_markup(self) -> None:
        markdown = "Helen lost her keys.\n\n    she = load()\n"
        html = "<p title='she'><b>Helen</b> lost her keys.<pre>\n\nshe</pre>"
        for name, kind, text in (("a.md", "markdown", markdown), ("a.HTML", "html", html)):
            for arguments in ([self.write_file(name, text)], ["--input", kind]):
                (link,) = self.resolve_links(*arguments, text=text)
                self.assertEqual((link["start"], summarise_links([link])), (text.index("her"), STORY_LINKS[:1]))
                self.assertEqual(self.read_output("rewrite", *arguments, text=text), text.replace(" her ", " Helen's "))

    def test_a_code_span_is_an_antecedent(self) -> None:
        links = self.resolve_links("--input", "markdown", text="`it.close()` is slow because it waits.")
        self.assertEqual(summarise_links(links), [("it", ["`it.close()`"])])

    def test_one_bad_file_does_not_stop_the_rest(self) -> None:
        story = self.write_file("a.txt", STORY)
        status, stdout, errors = self.run_command("resolve", story, "absent.txt", ".", story)
        self.assertEqual((status, stdout.decode()), (1, self.read_output("resolve", story) * 2))
        self.assertEqual([line.split(": ")[1] for line in errors.splitlines()], ["absent.txt", "."])

    def test_a_file_is_not_appended_to_itself(self) -> None:
        with (self.directory / self.write_file("a.txt", STORY)).open("ab") as file:
            self.assert_command_fails("also the output", "rewrite", "a.txt", stdout=file)


class TokenTest(CommandCase):
    def test_tagged_input(self) -> None:
        for text in (TAGGED, TAGGED.replace(" ", "\r\n"), "\ufeff" + TAGGED.replace(" ", "\u00a0")):
            links = self.resolve_links("--input", "tagged", text=text)
            self.assertEqual(summarise_links(links), STORY_LINKS[:2])
            self.assertEqual([(link["sentence"], link["token"]) for link in links], [(1, 3), (2, 4)])
            (farmers,) = links[1]["antecedents"]
            self.assertEqual([farmers[key] for key in ("first_token", "last_token", "head_token")], [1, 2, 2])
            self.assertEqual(text.encode()[farmers["head_start"] : farmers["head_end"]], b"farmers")

    def test_the_given_tags_are_used(self) -> None:
        links = self.resolve_links("--input", "tagged", text="The/DT quickly/NNS sold/VBD their/PRP$ land/NN ./.")
        self.assertEqual(summarise_links(links), [("their", ["The quickly"])])

    def test_conllu_input(self) -> None:
        links = self.resolve_links(self.write_file("a.conllu", TREEBANK))
        positions = [(link["document"], link["sentence"], link["token"]) for link in links]
        self.assertEqual(positions, [("farm", 1, 7), ("farm", 2, 1), ("farm", 2, 3), ("keys", 1, 3)])
        self.assertEqual(summarise_links(links)[0::3], [("who", ["the nurse"]), ("her", ["Maria"])])
        self.assertEqual([TREEBANK[link["start"] : link["end"]] for link in links], ["who", "They", "their", "her"])
        for text in (TREEBANK.replace("\n", "\r\n"), TREEBANK.replace("\n", "\r"), "\ufeff" + TREEBANK.strip()):
            self.assertEqual(
                summarise_links(self.resolve_links("--input", "conllu", text=text)), summarise_links(links)
            )

    def test_an_error_names_the_malformed_line(self) -> None:
        self.assert_command_fails("-:2: expected word/TAG, found 'dog'", "resolve", "--input=tagged", text="A/DT\ndog")
        self.assert_command_fails("-:1: 'NOM' in 'dog/NOM' is neither", "resolve", "--input=tagged", text="dog/NOM")
        self.assert_command_fails("8,192 bytes", "resolve", "--input=tagged", text="a" * 10_000)
        self.assert_command_fails(
            "-:7: expected 10", "resolve", "--input=conllu", text=TREEBANK.replace("\tTom\t", " ")
        )
        self.assert_command_fails("UPOS 'NOM'", "resolve", "--input=conllu", text=TREEBANK.replace("NOUN\t_", "NOM\t_"))


class OptionTest(CommandCase):
    def test_user_words(self) -> None:
        text = "Zorblat met Quexin. She smiled."
        for woman, man in (("Zorblat", "Quexin"), ("Quexin", "Zorblat")):
            words = self.write_file("words", f"\ufeff# People\r\n{woman} human feminine\r\n{man},person,male\r\n")
            self.assertEqual(summarise_links(self.resolve_links("--words", words, text=text)), [("She", [woman])])
        self.assert_command_fails(
            "words:2: unexpected 'York'", "resolve", "--words", self.write_file("words", "\nNew York place")
        )
        self.assert_command_fails("unexpected 'male'", "resolve", "--words", self.write_file("words", "Jo female male"))

    def test_methods_and_focus(self) -> None:
        text = "The sailors met the farmers near the boats. They talked."
        for options, phrase in ((["first"], "The sailors"), (["nearest"], "the boats")):
            self.assertEqual(summarise_links(self.resolve_links("--plural", *options, text=text)), [("They", [phrase])])
        text = "The farmers came. The sailors left. Then it rained. They talked."
        self.assertEqual(
            summarise_links(self.resolve_links("--plural=focus", "--focus=farmers", text=text))[-1][1], ["The farmers"]
        )
        self.assertEqual(self.resolve_links("--relative", "recent", text=STORY)[-1]["source"], "recent")

    def test_errors_are_one_line(self) -> None:
        self.assert_command_fails("expected a command")
        self.assert_command_fails("unknown command", "solve")
        self.assert_command_fails("unknown option", "resolve", "--fast\nnow")
        self.assert_command_fails("needs a value", "resolve", "--format")
        self.assert_command_fails("text|jsonl|html|conllu", "resolve", "--format", "xml")
        self.assert_command_fails("whole number", "resolve", "--threads", "-1")
        self.assert_command_fails("from 0 to 1", "rewrite", "--threshold", "nan")
        self.assert_command_fails("not an option of this command", "resolve", "--pronoun", "3")
        self.assert_command_fails("text, Markdown or HTML", "rewrite", "--input", "tagged")
        self.assert_command_fails("cannot be used as a model", "resolve", "--model", self.write_file("a.txt", STORY))
        self.assert_command_fails("absent", "resolve", "--memory", "absent")

    def test_help_and_version(self) -> None:
        self.assertRegex(self.read_output("--version"), r"\Awhom \d+\.\d+\.\d+\n\Z")
        for command in ("resolve", "rewrite", "explain", "teach", "memory", "eval"):
            self.assertIn(f"  {command} ", self.read_output("--help"))
            self.assertRegex(self.read_output(command, "--help"), f"Examples:\n.*whom {command}")


if __name__ == "__main__":
    unittest.main()
