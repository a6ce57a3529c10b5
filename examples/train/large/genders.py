"""Changes to a passage that keep its links and cancel what a job or a verb would suggest about gender."""

from __future__ import annotations

import random
import re
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from torch import Tensor, linalg, stack
from windows import split_subwords
from words import HE_SHE, PARAGRAPH, Passage

sys.path.append(str(Path(__file__).resolve().parent.parent))
from wordnet import WordNet  # noqa: E402

PAIRS = (
    "he/she himself/herself him/her his/her man/woman men/women boy/girl boys/girls father/mother fathers/mothers "
    "son/daughter sons/daughters brother/sister brothers/sisters husband/wife husbands/wives uncle/aunt nephew/niece "
    "king/queen prince/princess lord/lady gentleman/lady gentlemen/ladies sir/madam mr/mrs mr/ms mr/miss duke/duchess "
    "grandfather/grandmother grandson/granddaughter dad/mom papa/mamma boyfriend/girlfriend male/female actor/actress "
    "emperor/empress master/mistress monk/nun widower/widow groom/bride guy/gal lad/lass count/countess hero/heroine"
)
OPPOSITE = {one: other for pair in reversed(PAIRS.split()) for one, other in (pair.split("/"), pair.split("/")[::-1])}
TITLES = {"Mr", "Mrs", "Ms", "Miss", "Dr", "Sir", "Lady", "Lord"}
NOT_AFTER_POSSESSIVE = set(
    "a an the this that these those to of in on at by for with from into about as and or but if when what how why so "
    "up down out off away back again over because than not some any no is was he she it i you we they his her".split()
)
GENDERED_GLOSS = re.compile(r"\b(woman|women|female|girl|wife|mother|lady|man|male|boy|husband|father|son|daughter)\b")
WORKERS = {"worker", "professional", "leader", "creator", "expert", "communicator", "businessperson", "scientist"}


class People:
    """First names by gender, and the nouns for jobs that say nothing of gender."""

    def __init__(self, corpora: Path, student_base: str) -> None:
        self.student_base = student_base
        wordnet = WordNet(corpora / "wordnet")
        male, female = (set((corpora / "names" / f"{sex}.txt").read_text().split()) for sex in ("male", "female"))
        nouns = wordnet.senses["noun"]

        def is_first_name(name: str) -> bool:
            senses = [sense for part in wordnet.senses.values() for sense, _ in part.get(name.lower(), [])[:1]]
            return name.isalpha() and all(sense.instance and sense.file == 18 for sense in senses)

        self.listed_names = (male - female, female - male)
        names = [sorted(filter(is_first_name, group)) for group in self.listed_names]
        common = [[name for name in group if len(self.split(name)) == 1] for group in names]
        self.common_names = common
        self.opposite_names = dict.fromkeys(names[0], common[1]) | dict.fromkeys(names[1], common[0])
        self.first_names = set(filter(is_first_name, male | female))
        people = {
            word: sense
            for word, ((sense, _), *_) in nouns.items()
            if sense.file == 18 and not sense.instance and word in sense.words and len(self.split(word)) <= 3
            if not (
                word in OPPOSITE or word.endswith(("man", "ess")) or GENDERED_GLOSS.search(sense.gloss.split(";")[0])
            )
            if word not in wordnet.senses["adj"]
        }
        self.nouns = set(people)
        self.jobs = sorted(people)
        # The fewer its subwords, the commoner a word is.
        self.cumulative_job_weights = list(
            accumulate(
                (4 if WORKERS & {name for name, _ in wordnet.ancestors(people[word])} else 1)
                / len(self.split(word)) ** 2
                for word in self.jobs
            )
        )

    def split(self, word: str) -> list[int]:
        return split_subwords(self.student_base, word)

    def choose_job(self, rng: random.Random) -> str:
        return rng.choices(self.jobs, cum_weights=self.cumulative_job_weights)[0]

    def neutralise_embeddings(self, embeddings: Tensor) -> None:
        """Takes the directions of gender out of the vectors of nouns that have none (Bolukbasi et al. 2016)."""

        def get_vectors(words: Iterable[str]) -> Tensor:
            return embeddings[[self.split(word)[0] for word in words]]

        pairs = [pair.split("/") for pair in PAIRS.split()]
        by_noun = get_vectors(male for male, _ in pairs) - get_vectors(female for _, female in pairs)
        by_name = get_vectors(self.common_names[0]).mean(0) - get_vectors(self.common_names[1]).mean(0)
        directions = linalg.qr(stack([by_noun[:4].mean(0), by_noun[4:].mean(0), by_name], 1)).Q
        nouns = [self.split(word)[0] for word in self.jobs if len(self.split(word)) == 1]
        embeddings[nouns] -= (embeddings[nouns] - embeddings[nouns].mean(0)) @ directions @ directions.T

    def can_exchange(self, passage: Passage) -> bool:
        """A name that stayed as it was would teach that names say nothing of gender."""
        pairs = zip(passage.words, passage.words[1:])
        inner = (
            word for before, word in pairs if word.istitle() and len(word) > 1 and (before.islower() or before == ",")
        )
        return all(word in self.opposite_names or word.lower() in OPPOSITE for word in inner)

    def exchange_genders(self, passage: Passage, rng: random.Random) -> Passage:
        """The same passage with the genders exchanged, word for word."""
        renamed: dict[str, str] = {}
        words = []
        for word, following in zip(passage.words, [*passage.words[1:], "."]):
            other = OPPOSITE.get(word.lower()) if word not in ("miss", "count", "master") else None
            possesses = following.isalnum() and following.lower() not in NOT_AFTER_POSSESSIVE
            if word.lower() == "her":
                other = "his" if possesses else "him"
            if other:
                word = other.upper() if word.isupper() else other.title() if word.istitle() else other
            elif word in self.opposite_names:
                word = renamed.setdefault(word, rng.choice(self.opposite_names[word]))
            words.append(word)
        return Passage(words, passage.is_spaced)

    def replace_names_by_jobs(self, passage: Passage, rng: random.Random) -> Passage | None:
        """The passage with a job in place of each person's name, if it has two people and a "he" or "she"."""
        jobs: dict[str, str] = {}
        words: list[str] = []
        spaced: list[bool] = []
        source, index = passage.words, 0
        while index < len(source):
            word, end = source[index], index + 1
            if word in TITLES or word in self.first_names or word in jobs:
                end += word in TITLES and source[end : end + 1] == ["."]
                while end < len(source) and source[end].istitle() and len(source[end]) > 1:
                    end += 1
                job = jobs.get(source[end - 1]) or jobs.get(word) or self.choose_job(rng)
                jobs |= {part: job for part in source[index:end] if part not in TITLES and part != "."}
                opens = not words or words[-1] in (".", "?", "!", PARAGRAPH)
                if words and (words[-1].lower() in ("the", "a") or (words[-1].istitle() and len(words) > 1)):
                    return None
                words += ["The" if opens else "the", job]
                spaced += [passage.is_spaced[index], True]
            else:
                if word in self.nouns and words[-1:] == ["the"]:
                    word = jobs.setdefault(f"the {word}", self.choose_job(rng))
                words.append(word)
                spaced.append(passage.is_spaced[index])
            index = end
        has_pronoun = any(word.lower() in HE_SHE for word in words[4:])
        return Passage(words, spaced) if has_pronoun and len(set(jobs.values())) >= 2 else None


class Namer:
    """Teaches that "she" is not Peter. Real text seldom tests that, and a student that has learned to ignore the gender
    of jobs would otherwise ignore that of names too."""

    MIN_USE_COUNT = 2
    NAME_PROBABILITY = 0.75  # Otherwise a noun such as "aunt".
    NOUNS = (
        "man boy father son brother husband uncle nephew king prince gentleman grandfather monk".split(),
        "woman girl mother daughter sister wife aunt niece queen princess lady grandmother nun".split(),
    )

    def __init__(self, people: People, passages: Iterable[Passage]) -> None:
        """Takes the names that the passages use mostly as first names, since a surname shows no gender."""
        first_name_counts: Counter[str] = Counter()
        other_counts: Counter[str] = Counter()
        for words in (passage.words for passage in passages):
            for before, word, after in zip(words, words[1:], words[2:]):
                first_name_counts[word] += before.islower() and after.istitle()
                other_counts[word.title()] += before.istitle() or word.islower()
        self.names = [
            sorted(name for name in group if first_name_counts[name] >= max(self.MIN_USE_COUNT, other_counts[name]))
            for group in people.listed_names
        ]
        self.jobs = people.nouns

    def replace_jobs_by_people(self, passage: Passage, rng: random.Random) -> Passage:
        """The jobs become men and women by turns."""
        people: dict[str, str] = {}
        is_feminine = rng.random() < 0.5
        result = Passage()
        for word, is_spaced in zip(passage.words, passage.is_spaced):
            if word in self.jobs and result.words and result.words[-1].lower() == "the":
                if word not in people:
                    is_feminine = not is_feminine
                    choices = self.names if rng.random() < self.NAME_PROBABILITY else self.NOUNS
                    people[word] = rng.choice(choices[is_feminine])
                word = people[word]
                if word.istitle():  # A name replaces the article too.
                    result.words.pop()
                    is_spaced = result.is_spaced.pop()
            result.words.append(word)
            result.is_spaced.append(is_spaced)
        return result
