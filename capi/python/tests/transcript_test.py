"""Transcripts, a program's turns, and the network."""

import pickle

import pytest

import whom

TURNS = [("user", "🎂 I met Helen. She lost her keys.\nTom: I saw it"), ("assistant", "I see.")]
WEBVTT = "WEBVTT\n\n00:01.000 --> 00:02.000\n<v Zoë Ruiz>I left.\n"
STORY = '🎂 Helen Park met Tom Baker.\n\n"Ready?" asked Helen.\n\n"Not yet," said Tom.\n'


@pytest.mark.parametrize("model", ["small", "large"])
def test_i_is_the_speaker_of_its_turn(model: str) -> None:
    transcript = pickle.loads(pickle.dumps(whom.Transcript(TURNS)))
    links = [link for link in whom.resolve(transcript, model=model, pronouns="all") if link.text == "I"]
    assert [link.antecedents[0].text for link in links] == ["user", "user", "assistant"]
    assert [transcript.locate(link.start) for link in links] == [(0, 2), (0, 39), (1, 0)]


def test_rewritten_turns_can_be_split() -> None:
    rewritten = whom.split_turns(whom.rewrite(whom.Transcript(TURNS), model="small"))
    assert rewritten == [("user", "🎂 I met Helen. Helen lost Helen's keys.\nTom: I saw it"), TURNS[1]]


def test_a_long_speaker_is_rejected() -> None:
    with pytest.raises(whom.Error, match="turn 1: speaker size 97 bytes"):
        whom.Transcript([("a" * 96, ""), ("a" * 97, "")])


def test_the_signature_selects_the_reader() -> None:
    assert [entity.name for entity in whom.entities(WEBVTT, model="small")] == ["Zoë Ruiz"]
    assert "Zoë Ruiz" not in [entity.name for entity in whom.entities(WEBVTT, model="small", input="html")]


def test_the_network_has_people_and_edges() -> None:
    network = whom.network(STORY, model="small")
    helen, tom = network.nodes
    assert (helen.names, helen.quotations) == ((("Helen Park", 1), ("Helen", 1)), 1)
    assert network.edges == ((helen.id, tom.id, 1, 0), (tom.id, helen.id, 1, 1))
    assert network.csv.endswith('"Tom Baker","Helen Park",2,1,1\n')
    assert '<data key="label">Helen Park</data>' in network.graphml
