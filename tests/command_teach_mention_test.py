"""`whom teach --mention`: corrections of names, descriptions, I, you, we and speakers, with both models."""

import json
import unittest

from command_case import CommandCase

FILLER = "The rain fell on the road and the wind blew over the hill. " * 120


class SmallModelTest(CommandCase):
    model = "small"
    filler = FILLER

    def run_with_memory(self, command, text, *arguments):
        name = self.write_file("story.txt", text)
        return self.read_output(command, "--model", self.model, "--memory", "m.whom", name, *arguments)

    def teach(self, text, offset, *antecedents):
        antecedent_offsets = ",".join(map(str, antecedents)) or "none"
        return self.run_with_memory("teach", text, "--mention", offset, "--antecedent", antecedent_offsets)

    def read_json_lines(self, command, text, *arguments):
        lines = self.run_with_memory(command, text, "--format", "jsonl", *arguments).splitlines()
        return [json.loads(line) for line in lines]

    def find_entities(self, text, *offsets):
        """The number of the entity that has its shortest mention's head at each offset, or None."""
        entities = self.read_json_lines("entities", text)
        mentions = [(mention, entity["entity"]) for entity in entities for mention in entity["mentions"]]
        mentions.sort(key=lambda pair: pair[0]["start"] - pair[0]["end"])
        numbers = {mention["head_start"]: number for mention, number in mentions}
        return [numbers.get(offset) for offset in offsets]

    def assert_same_entity(self, text, *offsets):
        numbers = self.find_entities(text, *offsets)
        self.assertIsNotNone(numbers[0])
        self.assertEqual(numbers, numbers[:1] * len(offsets))

    def list_speakers(self, text):
        return [quote["name"] for quote in self.read_json_lines("quotes", text)]

    def test_a_name_joins_an_earlier_one_and_its_later_uses_follow(self):
        text = "Margaret met Tom at noon. Later Daisy went home. Tom wrote to Daisy."
        output = self.teach(text, text.index("Daisy") + 2, 0)
        self.assertIn("story.txt:1:33: Daisy -> Margaret [1:1] 1.00 taught", output)
        self.assert_same_entity(text, 0, text.index("Daisy"), text.rindex("Daisy"))

    def test_a_correction_overrules_the_name_matcher(self):
        text = "Smith met Jones at noon. Later Smith went home. Then Smith slept."
        second, third = text.index("Smith went"), text.index("Smith slept")
        self.teach(text, second, text.index("Jones"))
        self.assert_same_entity(text, second, text.index("Jones"))
        self.assert_same_entity(text, 0, third)
        self.teach(text, second)
        self.assertEqual(len(set(self.find_entities(text, 0, text.index("Jones"), second))), 3)
        self.assertEqual(len(self.read_output("memory", "m.whom").splitlines()), 1)

    def test_a_description_joins_a_distant_mention_in_either_direction(self):
        text = f"Tom opened the door. Helen was late. {self.filler}The lawyer sat down. The judge rose."
        self.teach(text, text.index("lawyer"), text.index("Helen"))
        self.teach(text, text.index("door"), text.index("judge"))
        self.assert_same_entity(text, text.index("lawyer"), text.index("Helen"))
        self.assert_same_entity(text, text.index("door"), text.index("judge"))

    def test_participant_pronouns(self):
        text = "Ana and Bo met Tom. I think that you are right. We agree."
        self.teach(text, text.index("you"), text.index("Tom"))
        self.teach(text, text.index("We"), 0, text.index("Bo"))
        self.assert_same_entity(text, text.index("you"), text.index("Tom"))
        links = {link["text"]: link for link in self.read_json_lines("resolve", text, "--pronouns", "all")}
        for word, expected in ("you", ["Tom"]), ("We", ["Ana", "Bo"]):
            self.assertEqual([phrase["text"] for phrase in links[word]["antecedents"]], expected)
            self.assertEqual((links[word]["source"], links[word]["confidence"]), ("taught", 1))

    def test_any_mark_of_a_quotation_teaches_its_speaker(self):
        text = 'Tom met Mary.\n\n"I am tired. It is late.\n\n"Go home," said Helen. Nobody moved. Then Ruth left.'
        marks = [offset for offset, character in enumerate(text) if character == '"']
        for mark, speaker in zip(marks, ["Ruth", "Tom", "Mary"], strict=True):
            self.teach(text, mark, text.index(speaker))
            self.assertEqual(self.list_speakers(text), [speaker])
            self.assert_same_entity(text, text.index("I am"), text.index(speaker))
            self.assertEqual(len(set(self.find_entities(text, text.index("Helen"), text.index(speaker)))), 2)
        self.teach(text, marks[0])
        self.assertEqual(self.list_speakers(text), [None])
        self.assertEqual(len(self.read_output("memory", "m.whom").splitlines()), 1)

    def test_an_overruled_speech_tag_does_not_join_the_taught_speaker(self):
        text = 'Tom met Mary. "I am tired," said Helen. Then Daisy left.'
        for speaker in "Daisy", "Mary":
            self.teach(text, text.index('"'), text.index(speaker))
            self.assertEqual(self.list_speakers(text), [speaker])
            self.assertEqual(len(set(self.find_entities(text, text.index("Helen"), text.index(speaker)))), 2)

    def test_a_speaker_in_the_same_sentence_or_far_after_it(self):
        text = f'Tom told Mary, "Go home now." "It is late," said Tom. {self.filler}Then Ruth left.'
        self.teach(text, text.index('"Go'), text.index("Mary"))
        self.teach(text, text.index('"It'), text.index("Ruth"))
        self.assertEqual(self.list_speakers(text), ["Mary", "Ruth"])

    def test_a_lesson_holds_after_an_edit_and_under_the_other_model_but_not_elsewhere(self):
        text = "Margaret met Tom at noon by the old mill. Later Daisy went home."
        self.teach(text, text.index("Daisy"), 0)
        self.model = "small" if self.model == "large" else "large"
        edited = "Chapter one.\r\n\r\n" + text
        self.assert_same_entity(edited, edited.index("Margaret"), edited.index("Daisy"))
        other = "Margaret sold a horse to the vicar last week. Later Daisy went home."
        self.assertEqual(len(set(self.find_entities(other, 0, other.index("Daisy")))), 2)

    def test_the_memory_holds_no_name_and_a_lesson_can_be_removed(self):
        text = "Margaret met Tom. Later Daisy waved at him."
        self.teach(text, text.index("Daisy"), 0)
        self.teach(text, text.index("him"), text.index("Tom"))
        self.assertNotRegex((self.directory / "m.whom").read_bytes(), b"Daisy|Margaret")
        self.assertIn("story.txt:1:25: mention -> 1:1", self.read_output("memory", "m.whom", "--remove", 1))
        self.assertEqual(len(set(self.find_entities(text, 0, text.index("Daisy")))), 2)

    def test_invalid_offsets_are_rejected_and_nothing_is_saved(self):
        text = "Margaret slept. Later Daisy went home."
        teach = ["teach", "--model", self.model, "--memory", "m.whom", self.write_file("story.txt", text), "--mention"]
        self.assert_command_fails(
            "no pronoun, mention or quotation mark", *teach, text.index("went"), "--antecedent", 0
        )
        for antecedent in text.index("slept"), text.index("Daisy") + 1, f"0,{text.index('home')}":
            self.assert_command_fails("another mention", *teach, text.index("Daisy"), "--antecedent", antecedent)
        self.assertFalse((self.directory / "m.whom").exists())


class LargeModelTest(SmallModelTest):
    model = "large"
    filler = FILLER[: len(FILLER) // 40]


if __name__ == "__main__":
    unittest.main()
