"""Transcripts: labels with times, WebVTT, SRT and a program's turns."""

import json
import unittest
from typing import Any

from command_case import SEEDS, CommandCase, summarise_links

WEBVTT, SRT, TIMES, TURNS = ((SEEDS / "transcript" / name).read_bytes() for name in ("webvtt", "srt", "times", "turns"))


class TranscriptTest(CommandCase):
    def find_speakers(self, text: str | bytes, *arguments: str) -> list[str]:
        """The antecedent of each I, me and my, or an empty string for none."""
        links = summarise_links(self.resolve_links("--pronouns", "all", *arguments, text=text))
        return ["".join(phrases) for word, phrases in links if word.lower() in ("i", "me", "my")]

    def list_entities(self, text: str | bytes, *arguments: str) -> list[Any]:
        return [*map(json.loads, self.read_output("entities", "--format", "jsonl", *arguments, text=text).splitlines())]

    def test_a_voice_speaks_until_the_next_one(self):
        self.assertEqual(self.find_speakers(WEBVTT), ["Ana Ruiz", "Tom Baker", "Ana Ruiz", "Ana Ruiz"])

    def test_srt_has_labels_and_unknown_speakers(self):
        self.assertEqual(self.find_speakers(SRT), ["ANA", "ANA", "", "", "Tom"])

    def test_a_time_may_precede_or_follow_the_label(self):
        expected = ["Ana Ruiz", "Speaker 2", "Speaker 2", "Dr. van der Berg", "Lee Park", "jo_92", "jo_92", "Tom"]
        self.assertEqual(self.find_speakers(TIMES), [*expected, "Mary Ross", "Ann Cole"])

    def test_a_written_turn_contains_no_label(self):
        self.assertEqual(self.find_speakers(TURNS), ["user", "user", "assistant", ""])

    def test_headers_cue_identifiers_and_times_are_no_text(self):
        for text in (WEBVTT, b"\xef\xbb\xbf" + WEBVTT, SRT, TIMES):
            tokens = self.read_output("resolve", "--format", "conllu", text=text).splitlines()
            words = " ".join(line.split("\t")[1] for line in tokens if line[:1].isdigit())
            self.assertIn("lost his keys", words)
            self.assertNotRegex(words, r"WEBVTT|Episode|Martin|twice|color|Opening|align|an8|\d:\d|-->")

    def test_rewriting_changes_only_speech(self):
        expected = WEBVTT.replace(b"he lost his keys", b"Peter Hall lost Peter Hall's keys")
        rewritten = self.read_output("rewrite", "--threshold", 0.9, text=WEBVTT)
        self.assertEqual(rewritten.replace("think Peter Hall", "think he"), expected.decode())

    def test_rewriting_reads_speech_after_a_lower_case_label(self):
        chat = "jo: Helen lost her keys\n"
        self.assertEqual(
            self.read_output("rewrite", "--input", "transcript", text=chat), "jo: Helen lost Helen's keys\n"
        )

    def test_the_extension_or_the_option_selects_the_reader(self):
        chat = "jo: i left\nal: i stayed\n"
        self.assertEqual(self.find_speakers("", self.write_file("chat.vtt", chat)), ["jo", "al"])
        self.assertEqual(self.find_speakers(chat, "--input", "transcript"), ["jo", "al"])
        self.assertNotIn("Tom Baker", self.find_speakers(WEBVTT, "--input", "text"))

    def test_a_turn_ends_a_sentence_and_a_quotation(self):
        chat = 'jo: we met the nurse\nal: who said, "go\njo: i did\n'
        conllu = self.read_output("resolve", "--input", "transcript", "--format", "conllu", text=chat)
        self.assertEqual(conllu.count("# text ="), 3)
        self.assertEqual(self.find_speakers(chat, "--input", "transcript"), ["jo"])

    def test_a_wrapped_line_keeps_a_time_of_day(self):
        chat = "Ana: We meet at\n10:30 tomorrow.\n"
        self.assertIn(
            "\t10:30\t", self.read_output("resolve", "--input", "transcript", "--format", "conllu", text=chat)
        )

    def test_an_elision_opens_no_quotation(self):
        meeting = "Anna: 'Kay, I left 'cause my bus came.\n\nTom: I stayed.\n"
        self.assertEqual(self.find_speakers(meeting), ["Anna", "Anna", "Tom"])

    def test_each_label_is_one_person(self):
        entities = self.list_entities(
            "Speaker 10: I left.\nSpeaker 11: No.\nSpeaker 10: I did.\n", "--input", "transcript"
        )
        counts = {entity["name"]: len(entity["mentions"]) for entity in entities}
        self.assertEqual(counts, {"Speaker 10": 4, "Speaker 11": 1})

    def test_the_whole_label_is_the_name(self):
        chat = "Secretary of State: I left.\nHale, Tom: I stayed.\nMe: I agree.\n"
        self.assertEqual(self.find_speakers(chat, "--input", "transcript"), ["Secretary of State", "Hale, Tom", "Me"])
        self.assertEqual(self.resolve_links("--input", "transcript", text="Her: Hello.\nHim: Hello.\n"), [])


if __name__ == "__main__":
    unittest.main()
