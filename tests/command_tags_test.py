"""Other taggers' tags, and words files as spreadsheets save them."""

import unittest

from command_case import CommandCase, summarise_links


class TagTest(CommandCase):
    def test_nltk_universal_tags(self) -> None:
        tagged = "Then/ADV Helen/NOUN ,/. who/PRON will/VERB give/VERB up/PRT ,/. lost/VERB her/PRON keys/NOUN ./."
        links = self.resolve_links("--input", "tagged", text=tagged)
        self.assertEqual(summarise_links(links), [("who", ["Helen"]), ("her", ["Helen"])])
        self.assertEqual([link["sentence"] for link in links], [1, 1])
        output = self.read_output("resolve", "--input", "tagged", "--format", "conllu", text=tagged)
        self.assertIn("# text = Then Helen, who will give up, lost her keys.\n", output)

    def test_spacy_white_space(self) -> None:
        tagged = "We/PRP thanked/VBD the/DT  /_SP nurse/NN \n/SPACE who/WP came/VBD ./."
        self.assertEqual(
            summarise_links(self.resolve_links("--input", "tagged", text=tagged)), [("who", ["the nurse"])]
        )
        words = [("Helen", "PROPN", "NNP"), ("lost", "VERB", "VBD"), (" ", "SPACE", "_SP"), ("her", "PRON", "PRP$")]
        words += [("keys", "NOUN", "_"), (" ", "SPACE", "_")]
        rows = "".join(
            f"{number}\t{form}\t_\t{upos}\t{xpos}\t_\t_\t_\t_\t_\n"
            for number, (form, upos, xpos) in enumerate(words, 1)
        )
        (link,) = self.resolve_links("--input", "conllu", text=rows)
        self.assertEqual((summarise_links([link]), link["token"]), ([("her", ["Helen"])], 4))


class WordsTest(CommandCase):
    TEXT = "Zorblat met Quex. She smiled, and he left."

    def resolve_with_words(self, words: str) -> str:
        return self.read_output(
            "resolve", "--format", "jsonl", "--words", self.write_file("words", words), text=self.TEXT
        )

    def test_a_header_and_any_order(self) -> None:
        expected = self.resolve_with_words("Zorblat human masculine\nQuex human feminine\n")
        self.assertNotEqual(expected, self.resolve_with_words("Zorblat human feminine\nQuex human masculine\n"))
        for words in (
            "word class gender\nZorblat human masculine\nQuex human feminine\n",
            "sep=,\nOur people\n\nname,gender,class\nZorblat,male,human\nQuex,female,human\n",
            "masculine,Zorblat,human\nhuman,feminine,Quex\n",
            '\ufeffGender;Notes;Word;Number;Class\r\nmale;"tall; old";Zorblat;;person\r\n;;;;\r\nFemale;;Quex;;human',
            "id\tsemantic class\tname\tgender\n1\thuman\tZorblat\tmale\nQuex human feminine\n",
        ):
            self.assertEqual(self.resolve_with_words(words), expected, words)

    def test_ambiguous_rows_are_rejected(self) -> None:
        for words, expected_message in (
            ("word,class,gendre\nQuex,human,feminine\n", "words:2: 'feminine' is in a column that is not read"),
            ("word,class\nQuex Zorblat,human\n", "words:2: expected one word"),
            ("word,name,class\n", "words:1: the header must name exactly one"),
            ("Our people\nQuex human\n", "words:1: unexpected 'people'"),
            ("**Quex** human\n", "holds markup"),
            ("human Quex femine\n", "words:1: unexpected 'femine'"),
        ):
            status, _, errors = self.run_command("resolve", "--words", self.write_file("words", words))
            self.assertNotEqual(status, 0)
            self.assertIn(expected_message, errors.replace('"', "'"))


if __name__ == "__main__":
    unittest.main()
