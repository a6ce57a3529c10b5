"""The document transformer, with LangChain's own splitters."""

import asyncio
from typing import Any

import pytest
from langchain_core.documents import Document
from langchain_text_splitters import CharacterTextSplitter, MarkdownHeaderTextSplitter, RecursiveCharacterTextSplitter

import whom
from whom.langchain import StandaloneChunkTransformer

SMALL_RESOLVER = whom.Resolver("small")
TEXT = "Zoë Ruiz founded a bank in Lagos.\n\nLater Ruiz retired to a farm.\n\nLater Ruiz retired to a farm."
EXPANDED = "Later Zoë Ruiz retired to a farm."


def transform_text(splitter: Any, text: str, **options: Any) -> list[Document]:
    document = Document(text, metadata={"source": "a.txt"})
    chunks = StandaloneChunkTransformer(splitter, SMALL_RESOLVER, **options).transform_documents([document])
    assert document == Document(text, metadata={"source": "a.txt"})
    return chunks


@pytest.mark.parametrize("model", ["small", "large"])
def test_each_chunk_gains_full_names(model: str) -> None:
    splitter = RecursiveCharacterTextSplitter(chunk_size=40, chunk_overlap=0)
    transformer = StandaloneChunkTransformer(splitter, whom.Resolver(model))
    documents = [Document(TEXT, metadata={"source": "a.txt"}), Document("Later Ruiz left."), Document("")]
    chunks = transformer.transform_documents(documents)
    assert [chunk.page_content for chunk in chunks] == [TEXT.split("\n")[0], EXPANDED, EXPANDED, "Later Ruiz left."]
    assert chunks[0].metadata == {"source": "a.txt", "entities": ["Zoë Ruiz", "Lagos"]}
    assert asyncio.run(transformer.atransform_documents(documents)) == chunks


def test_overlapping_chunks_keep_the_splitters_boundaries() -> None:
    splitter = RecursiveCharacterTextSplitter(chunk_size=30, chunk_overlap=20, separators=[" "])
    text = "Ana Ruiz won. " + "We saw how Ruiz left. " * 5
    chunks = transform_text(splitter, text)
    assert all("Ana Ruiz" in chunk.page_content for chunk in chunks if "Ruiz" in chunk.page_content)
    expected = [chunk.replace("Ana ", "") for chunk in splitter.split_text(text)]
    assert [chunk.page_content.replace("Ana ", "") for chunk in chunks] == expected


def test_a_start_index_of_minus_one_does_not_affect_the_chunks() -> None:
    # The splitter subtracts `chunk_overlap` as characters, so with another unit it searches past the chunk's start.
    splitter = RecursiveCharacterTextSplitter(
        chunk_size=8, chunk_overlap=3, length_function=lambda text: len(text.split()), add_start_index=True
    )
    chunks = transform_text(splitter, "Ana Ruiz founded a bank in Lagos in May. Later Ruiz retired to a farm.")
    assert chunks[1].metadata["start_index"] == -1
    assert chunks[1].page_content == "in Lagos in May. Later Ana Ruiz retired to"
    assert "Ana Ruiz" in chunks[1].metadata["entities"]


def test_splitters_that_drop_or_change_text() -> None:
    dropping = CharacterTextSplitter(separator="\n***\n", chunk_size=40, chunk_overlap=0)
    assert transform_text(dropping, TEXT.replace("\n\n", "\n***\n"))[2].page_content == EXPANDED
    text = "# Life\n\nZoë Ruiz founded a bank.\n\nIt rained.\n\n# End\n\nLater Ruiz retired to a farm."
    chunks = transform_text(MarkdownHeaderTextSplitter([("#", "title")]), text)
    assert chunks[0].page_content not in text
    assert chunks[1] == Document(EXPANDED, metadata={"source": "a.txt", "title": "End", "entities": ["Zoë Ruiz"]})


def test_names_as_metadata_alone() -> None:
    splitter = RecursiveCharacterTextSplitter(chunk_size=40, chunk_overlap=0)
    chunks = transform_text(splitter, TEXT, rewrite=False, metadata_key="names")
    assert [chunk.page_content for chunk in chunks] == splitter.split_text(TEXT)
    assert chunks[2].metadata["names"] == ["Zoë Ruiz"]
    assert transform_text(splitter, TEXT, metadata_key=None)[2].metadata == {"source": "a.txt"}


def test_the_large_model_names_a_description() -> None:
    text = "Ana Ruiz founded Acme Corp. in 1990.\n\nThe company closed in 2019."
    resolver = whom.Resolver("large")
    resolver.teach(text, text.index("company"), text.index("Corp"))
    assert resolver.rewrite(text, scope="paragraph") == text.replace("The company", "Acme Corp.")


def test_the_entities_of_spans() -> None:
    ruiz = whom.ChunkEntity(1, "Ana Ruiz", "person")
    assert SMALL_RESOLVER.find_chunk_entities("Ruiz spoke. Then Ana Ruiz left. It rained.", [(0, 31), (32, 42)]) == [
        [ruiz],
        [],
    ]
    with pytest.raises(whom.Error, match="invalid spans"):
        SMALL_RESOLVER.find_chunk_entities(TEXT, [(9, 4)])
