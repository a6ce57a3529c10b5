"""The spaCy component, without mocks."""

from pathlib import Path
from typing import Any

import pytest
import spacy

import whom

TEXT = "🎂 Anna  thanked Tom because he had found her keys.\n\nShe was glad."


def get_clusters(doc: Any) -> dict[str, list[str]]:
    return {key: [span.text for span in group] for key, group in doc.spans.items()}


def test_the_component_supports_lookup_saving_and_multiprocessing(tmp_path: Path) -> None:
    expected = {"coref_clusters_1": ["Anna", "her", "She"], "coref_clusters_2": ["Tom", "he"]}
    nlp = spacy.blank("en")
    nlp.add_pipe("whom")
    assert get_clusters(nlp(TEXT)) == expected
    assert get_clusters(nlp("")) == get_clusters(nlp(" \n\n ")) == {}
    nlp.to_disk(tmp_path)
    assert [get_clusters(doc) for doc in spacy.load(tmp_path).pipe([TEXT] * 2, n_process=2, batch_size=1)] == [
        expected
    ] * 2


def test_it_keeps_the_pipelines_tokens_and_sentences() -> None:
    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    nlp.add_pipe("whom", config={"model": "small", "span_cluster_prefix": "people"})
    doc = spacy.tokens.Doc(nlp.vocab, words=["Mary", "Jones", "lost", "her", "keys", "."])
    assert [(span.start, span.end) for span in nlp(doc).spans["people_1"]] == [(0, 2), (3, 4)]


def test_merged_tokens_keep_their_genders() -> None:
    nlp = spacy.blank("en")
    patterns = [{"label": "PERSON", "pattern": text} for text in ("Helen Smith", "Tom Jones", "her keys")]
    nlp.add_pipe("entity_ruler").add_patterns(patterns)
    nlp.add_pipe("merge_entities")
    nlp.add_pipe("whom")
    doc = nlp("Helen Smith met Tom Jones. He thanked her. Then she lost her keys.")
    assert list(get_clusters(doc).values()) == [["Helen Smith", "her", "she"], ["Tom Jones", "He"]]


def test_saving_a_pipeline_keeps_its_lessons(tmp_path: Path) -> None:
    text, memory_file = "Anna met Beth. She smiled.", tmp_path / "lessons.whom"
    whom.Memory().save(memory_file)
    config = {"model": "small", "memory": str(memory_file)}
    nlp, restored = spacy.blank("en"), spacy.blank("en")
    component: Any = nlp.add_pipe("whom", config=config)
    component.resolver.teach(text, text.index("She"), text.index("Beth"))
    nlp.to_disk(tmp_path / "pipeline")
    memory_file.unlink()
    restored.add_pipe("whom", config=config)
    with pytest.raises(FileNotFoundError):
        restored(text)
    for pipeline in (spacy.load(tmp_path / "pipeline"), restored.from_bytes(nlp.to_bytes())):
        assert get_clusters(pipeline(text)) == {"coref_clusters_1": ["Beth", "She"]}
