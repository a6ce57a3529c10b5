"""Write word attributes from WordNet, name lists and a teacher's links, for the trainer's --words.

Columns: word, weight, category, gender cue, kind of name, verb class, Penn tags. The middle four are the numbers of
include/whom/syntax/lexeme.hpp. The weight ranks a word for inclusion in the lexicon, like a corpus frequency.
Among the tags, "noun=N" and "verb=N" give the numbers of include/whom/syntax/word_sense.hpp.
"""

from __future__ import annotations

import argparse
import importlib
import pkgutil
import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum
from pathlib import Path

import faker.providers.person
import linked_words
import noun_classes
from faker.providers.person.en_US import Provider as AmericanNames
from wordnet import Sense, WordNet

Category = IntEnum(
    "Category",
    "unknown name person relative people organization place building vehicle weapon artifact animal body food plant "
    "substance nature time quantity communication act event cognition state attribute possession group "
    "relation feeling",
    start=0,
)
MALE_NAME, FEMALE_NAME, MALE, FEMALE = 3, 4, 5, 6
PERSON, LOCATION, ORGANIZATION = 1, 2, 3
SURNAME_SENSE, FIRST_NOUN_SENSE, FIRST_VERB_SENSE = 1, 2, 32
SENSE_VOCABULARY_SIZE = 5_000
FIRST_VERB_FILE, CHANGE_FILE, WEATHER_FILE = 29, 30, 43

# By WordNet's lexicographer file, from 4 (noun.act) to 28 (noun.time).
FILE_CATEGORIES = (
    "act animal artifact attribute body cognition communication event feeling food group place cognition nature person "
    "event plant possession event quantity relation attribute state substance time"
).split()
# Finer classes, by an ancestor's first word and file. The first match counts.
ANCESTOR_CATEGORIES = {
    ("relative", 18): "relative",
    ("person", 3): "person",
    ("animal", 3): "animal",
    ("weapon", 6): "weapon",
    ("weaponry", 6): "weapon",
    ("explosive", 27): "weapon",
    ("vehicle", 6): "vehicle",
    ("conveyance", 6): "vehicle",
    ("structure", 6): "building",
    ("facility", 6): "building",
    ("way", 6): "building",
    ("community", 14): "place",
    ("assembly", 14): "organization",
    ("military_service", 14): "organization",
    ("force", 14): "people",
    ("people", 14): "people",
    ("gathering", 14): "people",
    ("kin", 14): "people",
    ("organization", 14): "organization",
    ("social_group", 14): "people",
    ("group", 3): "group",
    ("location", 3): "place",
}
# Forms of address are a closed class, which WordNet files under communication.
TITLES = {
    MALE: "mr mister sir lord monsieur herr signor senor don fr",
    FEMALE: "mrs ms miss queen madam madame mademoiselle mme mlle dame frau signora senora",
    0: "dr prof rev hon gen col lt maj capt sgt adm gov sen rep",
}
GENDER_WORDS = {
    MALE: "man|male|boy|husband|father|son|brother|uncle|nephew|nobleman|gentleman",
    FEMALE: "woman|female|girl|wife|mother|daughter|sister|maid|aunt|niece|widow|bride|noblewoman|lady",
}
GENDER_SUFFIXES = {
    FEMALE: "woman|girl|lady|(?<!mid)wife|maid|mother|ess|ette|trix",
    MALE: "(?<!hu)(?<!wo)man|boy|father",
}


@dataclass
class LexiconEntry:
    weight: float = 0
    category: int = 0
    gender: int = 0
    name_kind: int = 0
    verb_class: int = 0
    tags: set[str] = field(default_factory=set)
    senses: dict[str, int] = field(default_factory=dict)


def get_category(wordnet: WordNet, sense: Sense) -> int:
    ancestors = wordnet.ancestors(sense)
    matched_category = next((name for key, name in ANCESTOR_CATEGORIES.items() if key in ancestors), None)
    # File 3 holds the top of each other file, mostly under that file's name.
    top_category = sense.words[0] if sense.words[0] in FILE_CATEGORIES else "nature"
    return int(Category[matched_category or (FILE_CATEGORIES[sense.file - 4] if sense.file >= 4 else top_category)])


def infer_gender(wordnet: WordNet, word: str, sense: Sense) -> int:
    """By definition, as for "aunt", or by suffix, as for "actress". An occupation has a gender only by its suffix."""
    ancestors = wordnet.ancestors(sense)
    is_occupation = bool(ancestors & {("worker", 18), ("professional", 18), ("entertainer", 18), ("serviceman", 18)})
    definition = re.sub(r"\([^)]*\) ?", "", sense.gloss.split(";")[0])
    has_activity_gloss = re.search(r"\b(who|paid|skilled|employed|engaged)\b", definition) and len(sense.words) < 9
    is_occupation = (is_occupation or bool(has_activity_gloss)) and not ancestors & {
        ("relative", 18),
        ("aristocrat", 18),
    }
    for gender, words in GENDER_WORDS.items():
        defined = re.match(
            rf"(an? |the |your |informal terms? for an? )?(\w+ ){{0,2}}?({words})\b(?! or (wo|gi|fe))", definition
        )
        inherited = any(re.fullmatch(f"({words})(_aristocrat)?", name) for name, file in ancestors if file == 18)
        others = f"({GENDER_WORDS[MALE + FEMALE - gender]})"
        opposite = re.search(rf"\b(person|someone|{others} or|or {others})\b", definition[:40])
        if re.fullmatch(words, word) or (defined or inherited) and not opposite and not is_occupation:
            return gender
    suffix = next(
        (gender for gender, suffix_pattern in GENDER_SUFFIXES.items() if re.search(f"..({suffix_pattern})$", word)), 0
    )
    return 0 if word.endswith("ness") or word.capitalize() in sense.words else suffix


def inflect_word(word: str, suffix: str) -> str:
    if suffix == "s":
        if word.endswith("man"):
            return word[:-3] + "men"
        return re.sub(r"(?<=[^aeiou])y$", "ie", word) + ("es" if re.search(r"(s|x|z|ch|sh)$", word) else "s")
    return (re.sub(r"(?<=[^aeiou])y$", "i", word) if suffix == "ed" else word).removesuffix("e") + suffix


def add_nouns(wordnet: WordNet, table: dict[str, LexiconEntry]) -> None:
    plurals: dict[str, LexiconEntry] = {}
    for word, senses in wordnet.senses["noun"].items():
        entry = table[word]
        instance_senses = [sense for sense, _ in senses if sense.instance]
        if instance_senses:
            entry.name_kind = {18: PERSON, 15: LOCATION, 17: LOCATION, 14: ORGANIZATION}.get(instance_senses[0].file, 0)
            entry.weight = 1.2 if entry.name_kind == LOCATION else 0.3
        common_senses = [(sense, weight) for sense, weight in senses if not sense.instance]
        if not common_senses or instance_senses and not any(word in sense.words for sense, _ in common_senses):
            continue
        votes: Counter[int] = Counter()
        for sense, weight in common_senses:
            votes[get_category(wordnet, sense)] += weight
        entry.category = votes.most_common(1)[0][0]
        entry.tags.add("NN")
        if entry.category in (Category["person"], Category["relative"]):
            primary_sense = max(
                (pair for pair in common_senses if pair[0].file in (3, 18)),
                key=lambda pair: pair[1],
                default=common_senses[0],
            )
            entry.gender = infer_gender(wordnet, word, primary_sense[0])
        is_animate = entry.category <= Category["organization"] or entry.category == Category["weapon"]
        entry.weight = (1.6 if is_animate else 0.6) + min(sum(weight for _, weight in common_senses) / 60, 2)
        for plural in wordnet.irregular["noun"].get(word, [inflect_word(word, "s")]):
            plurals[plural] = LexiconEntry(entry.weight * 0.7, entry.category, entry.gender, tags={"NNS"})
    for word, plural_entry in plurals.items():
        entry = table[word]
        if not entry.category or plural_entry.weight > 0.7 * entry.weight:
            entry.category, entry.gender, entry.weight = plural_entry.category, plural_entry.gender, plural_entry.weight
        entry.tags.add("NNS")


def get_verb_class(sense: Sense) -> int:
    """The class of weather is kept for verbs such as "rain". Those such as "burn" count as change."""
    file = CHANGE_FILE if sense.file == WEATHER_FILE and not sense.impersonal else sense.file
    return file - FIRST_VERB_FILE + 1


def add_verbs_and_modifiers(wordnet: WordNet, table: dict[str, LexiconEntry]) -> None:
    for word, senses in sorted(
        wordnet.senses["verb"].items(), key=lambda pair: -sum(sense_weight for _, sense_weight in pair[1])
    ):
        forms = {word: "VB VBP", inflect_word(word, "s"): "VBZ", inflect_word(word, "ed"): "VBD VBN"}
        forms[inflect_word(word, "ing")] = "VBG"
        forms |= {
            form: "VBG" if form.endswith("ing") else "VBD VBN" for form in wordnet.irregular["verb"].get(word, [])
        }
        for form, tags in forms.items():
            entry = table[form]
            entry.tags.update(tags.split())
            entry.verb_class = entry.verb_class or get_verb_class(senses[0][0])
            # A common verb's rarer forms are included too, as are all forms of weather verbs.
            is_weather_verb = entry.verb_class == WEATHER_FILE - FIRST_VERB_FILE + 1
            entry.weight += 8 if is_weather_verb else 0.3 + min(sum(weight for _, weight in senses) / 60, 3)
    for part, tag in (("adj", "JJ"), ("adv", "RB")):
        for word in wordnet.senses[part]:
            table[word].tags.add(tag)
            table[word].weight += 0.3


def add_first_names(corpora: Path, table: dict[str, LexiconEntry]) -> None:
    votes: dict[str, Counter[int]] = defaultdict(Counter)
    for gender, label in ((MALE_NAME, "male"), (FEMALE_NAME, "female")):
        for name in (corpora / "names" / f"{label}.txt").read_text().split():
            votes[name.lower()][gender] += 1
        for locale in pkgutil.iter_modules(faker.providers.person.__path__):
            provider = importlib.import_module(f"faker.providers.person.{locale.name}").Provider
            names = [
                *vars(provider).get(f"first_names_{label}", []),
                *vars(provider).get(f"first_romanized_names_{label}", []),
            ]
            # A short list holds only a country's most frequent names.
            for name in {name.lower() for name in names if re.fullmatch(r"[A-Za-zÀ-ɏ]{2,}", name)}:
                votes[name][gender] += 2 if len(names) <= 700 else 1
    for name, counts in votes.items():
        entry = table[name]
        if entry.tags and counts.total() < 3:
            continue  # Some list has nearly any word as a name.
        gender, count = counts.most_common(1)[0]
        if entry.gender < MALE and count >= 0.7 * counts.total():
            entry.gender = gender
        entry.name_kind = entry.name_kind if entry.name_kind == LOCATION and counts.total() < 5 else PERSON
        entry.weight += min(1.2 + 1.3 * counts.total(), 8)


def add_linked_names(link_counts: linked_words.LinkCounts, table: dict[str, LexiconEntry]) -> None:
    for name, counts in link_counts.first_names.items():
        entry, gendered_count = table[name], counts["he"] + counts["she"]
        if entry.tags or gendered_count < 2 or linked_words.compute_person_fraction(counts) < 0.7:
            continue
        entry.name_kind = PERSON
        entry.weight += min(gendered_count, 5)
        if max(counts["he"], counts["she"]) >= 0.85 * gendered_count and (not entry.gender or gendered_count >= 5):
            entry.gender = MALE_NAME if counts["he"] > counts["she"] else FEMALE_NAME
    for name, counts in link_counts.last_names.items():
        entry = table[name]
        if counts.total() - counts["thing"] < 2 or linked_words.compute_person_fraction(counts) < 0.6:
            continue
        if not entry.tags:
            entry.name_kind = entry.name_kind or PERSON
        elif entry.category not in (Category["person"], Category["relative"]):
            entry.senses["noun"] = SURNAME_SENSE


def add_linked_nouns(link_counts: linked_words.LinkCounts, table: dict[str, LexiconEntry]) -> None:
    """Only whether a noun names a person. Its gender in the texts would be a stereotype."""
    animate = [Category[name] for name in ("person", "relative", "people", "organization", "group", "animal")]
    fixed_categories = [*animate, Category["unknown"], Category["quantity"]]
    for noun, counts in link_counts.nouns.items():
        entry, person_fraction = table[noun], linked_words.compute_person_fraction(counts)
        if counts.total() >= 4 and person_fraction >= 0.75 and entry.category not in fixed_categories:
            entry.category = Category["person"]
        elif counts.total() >= 5 and person_fraction <= 0.15 and entry.category == Category["person"]:
            entry.category, entry.gender = Category["artifact"], 0


def add_senses(link_counts: linked_words.LinkCounts, table: dict[str, LexiconEntry]) -> None:
    for name in map(str.lower, AmericanNames.last_names):
        if table[name].tags and table[name].category not in (Category["person"], Category["relative"]):
            table[name].senses["noun"] = SURNAME_SENSE
    frequent_words = dict(link_counts.frequencies.most_common(SENSE_VOCABULARY_SIZE))
    nouns = {word: frequencies for word, frequencies in frequent_words.items() if table[word].tags & {"NN", "NNS"}}
    for noun, cluster in noun_classes.cluster_nouns(nouns, FIRST_VERB_SENSE - FIRST_NOUN_SENSE).items():
        table[noun].senses.setdefault("noun", FIRST_NOUN_SENSE + cluster)
    for word in frequent_words:
        subject, object_, takes_dummy = linked_words.compute_verb_sense(link_counts.neighbours[word])
        if bits := takes_dummy << 4 | object_ << 2 | subject:
            table[word].senses["verb"] = FIRST_VERB_SENSE + bits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("corpora", "output"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--labelled", type=Path, help="the file that teacher/join_labels.py writes")
    options = parser.parse_args()
    wordnet = WordNet(options.corpora / "wordnet")
    table: dict[str, LexiconEntry] = defaultdict(LexiconEntry)
    add_nouns(wordnet, table)
    add_verbs_and_modifiers(wordnet, table)
    add_first_names(options.corpora, table)
    if options.labelled:
        link_counts = linked_words.count_links(options.labelled)
        add_linked_names(link_counts, table)
        add_linked_nouns(link_counts, table)
        add_senses(link_counts, table)
    for month in ("march", "may"):  # WordNet's first senses are a walk and a shrub.
        table[month].category = Category["time"]
    for gender, titles in TITLES.items():
        for title in titles.split():
            table[title].category, table[title].gender, table[title].name_kind = Category["person"], gender, 0
            table[title].weight += 10
    with options.output.open("w", encoding="utf-8") as output:
        for word, entry in sorted(table.items()):
            numbers = (entry.category, entry.gender, entry.name_kind, entry.verb_class)
            tags = [*sorted(entry.tags), *(f"{part}={number}" for part, number in entry.senses.items())]
            if entry != LexiconEntry():
                print(word, f"{entry.weight:.2f}", *map(int, numbers), " ".join(tags), sep="\t", file=output)


if __name__ == "__main__":
    main()
