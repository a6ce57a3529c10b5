"""Tag and parse unlabelled text with spaCy, and write it as CoNLL-U with UD's relation names.

The LEMMA column holds the word as the teacher read it: with guessed case, where the source is in capitals.
"""

from __future__ import annotations

import argparse
from pathlib import Path
from typing import Any

import spacy
import texts

UD_NAMES = {
    "ROOT": "root",
    "attr": "xcomp",
    "dative": "iobj",
    "dobj": "obj",
    "npadvmod": "obl:unmarked",
    "nsubjpass": "nsubj:pass",
    "oprd": "xcomp",
    "poss": "nmod:poss",
    "relcl": "acl:relcl",
}


def get_attachment(word: Any) -> tuple[Any, str]:
    head = word.head
    if word.dep_ == "pobj":
        return head.head, "nmod" if head.head.pos_ in ("NOUN", "PROPN", "PRON", "NUM") else "obl"
    while word.dep_ == "conj" and head.dep_ == "conj":
        head = head.head
    return head, UD_NAMES.get(word.dep_, word.dep_)


def format_conllu(sentence: Any, is_upper_case: bool) -> str:
    def get_token_id(word: Any) -> int:
        return int(word.i - sentence[0].i + 1)

    def restore_case(text: str) -> str:
        return text.upper() if is_upper_case else text

    lines = [f"# text = {restore_case(sentence.text)}"]
    for word in sentence:
        head, relation = get_attachment(word)
        misc = [f"NER={word.ent_type_}"] * bool(word.ent_type_) + ["SpaceAfter=No"] * (not word.whitespace_)
        columns = [get_token_id(word), restore_case(word.text), word.text, word.pos_, word.tag_, "_"]
        columns += [0 if head == word else get_token_id(head), relation, "_"]
        lines.append("\t".join(map(str, [*columns, "|".join(misc) or "_"])))
    return "\n".join(lines) + "\n\n"


def parse_documents(documents: list[texts.Document], path: Path) -> None:
    pipeline = spacy.load("en_core_web_lg", exclude=["lemmatizer"])
    with path.open("w", encoding="utf-8") as output:
        for document in documents:
            output.write(f"# newdoc id = {document.name}\n")
            for paragraph in pipeline.pipe(document.paragraphs):
                output.write("# newpar\n")
                for sentence in paragraph.sents:
                    output.write(format_conllu(sentence, document.is_upper_case))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("data", "corpora", "output"):
        parser.add_argument(name, type=Path)
    options = parser.parse_args()
    parse_documents(texts.list_documents_to_parse(options.data, options.corpora), options.output)


if __name__ == "__main__":
    main()
