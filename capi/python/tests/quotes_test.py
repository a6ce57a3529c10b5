"""Quotations, links for I, you and we, merged entities, and lessons for mentions and speakers."""

import pickle

import pytest

import whom

DIALOGUE = "🎂 Tom met Mary. “I am tired,” said Helen. Then Daisy left."


@pytest.mark.parametrize("model", ["small", "large"])
def test_a_quotation_has_its_speakers_entity(model: str) -> None:
    [quote] = whom.quotes(DIALOGUE, model=model)
    assert quote.text == DIALOGUE[quote.start : quote.end] == "“I am tired,”"
    links = whom.resolve(DIALOGUE, model=model)
    assert quote.name == "Helen" == {entity.id: entity.name for entity in links.entities()}[quote.speaker or 0]
    assert pickle.loads(pickle.dumps(links)).quotes() == [quote]


def test_a_whole_text_has_final_ids_and_a_stream_reports_its_merges() -> None:
    assert whom.resolve(DIALOGUE, model="small") == []
    resolver = whom.Resolver("small", pronouns="all")
    resolver.teach(DIALOGUE, DIALOGUE.index("“"), DIALOGUE.index("Daisy"))  # The "I" precedes its speaker's name.
    [link], [quote] = resolver.resolve(DIALOGUE), resolver.quotes(DIALOGUE)
    assert (link.text, link.entity) == ("I", quote.speaker)
    merges: dict[int | None, int] = {}
    [streamed] = resolver.stream(DIALOGUE, on_merge=merges.__setitem__)
    assert merges[streamed.entity] == link.entity
    assert resolver.rewrite(DIALOGUE, threshold=0) == DIALOGUE


@pytest.mark.parametrize("model", ["small", "large"])
def test_a_speaker_and_a_name_can_be_taught(model: str) -> None:
    resolver = whom.Resolver(model)
    resolver.teach(DIALOGUE, resolver.quotes(DIALOGUE)[0], DIALOGUE.index("Tom"))
    resolver.teach(DIALOGUE, DIALOGUE.index("Daisy"), DIALOGUE.index("Mary"))
    assert resolver.quotes(DIALOGUE)[0].name == "Tom"
    clusters = [[mention.text for mention in entity.mentions] for entity in resolver.entities(DIALOGUE)]
    assert ["Mary", "Daisy"] in clusters
