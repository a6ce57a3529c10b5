"""Finds who or what English text refers to.

>>> import whom
>>> whom.resolve("We thanked the nurse who stayed.")[0].antecedents[0].text
'the nurse'
"""

from typing import Any

from ._errors import Error
from ._links import Links
from ._memory import Memory
from ._resolver import Resolver, Scope
from ._results import ChunkEntity, Edge, Entity, Link, Network, Phrase, Quote, Token
from ._transcript import Transcript, split_turns
from ._tree import Prediction, Tree

__all__ = [
    "ChunkEntity",
    "Edge",
    "Entity",
    "Error",
    "Link",
    "Links",
    "Memory",
    "Network",
    "Phrase",
    "Prediction",
    "Quote",
    "Resolver",
    "Token",
    "Transcript",
    "Tree",
    "entities",
    "network",
    "quotes",
    "resolve",
    "rewrite",
    "split_turns",
]


def resolve(text: str, **settings: Any) -> Links:
    """A link for each pronoun, in order. The settings are those of `Resolver`."""
    return Resolver(**settings).resolve(text)


def rewrite(text: str, *, threshold: float | None = None, scope: Scope = "all", **settings: Any) -> str:
    """The text with its personal pronouns replaced. The settings are those of `Resolver`."""
    return Resolver(**settings).rewrite(text, threshold=threshold, scope=scope)


def entities(text: str, **settings: Any) -> list[Entity]:
    """The entities of `text`, by descending mention count. The settings are those of `Resolver`."""
    return Resolver(**settings).entities(text)


def quotes(text: str, **settings: Any) -> list[Quote]:
    """The direct quotations with their speakers, in order. The settings are those of `Resolver`."""
    return Resolver(**settings).quotes(text)


def network(text: str, **settings: Any) -> Network:
    """Who appears with whom, and who answers whom. The settings are those of `Resolver`."""
    return Resolver(**settings).network(text)
