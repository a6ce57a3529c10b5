"""A LangChain document transformer whose chunks stand alone. It needs `langchain-core`."""

import copy
import re
from collections.abc import Sequence
from typing import Any, Protocol

from langchain_core.documents import BaseDocumentTransformer, Document

from ._resolver import Resolver

_WHITE_SPACE = re.compile(r"\s*")
_CHUNK_SEPARATOR = "\n\n"

Span = tuple[int, int]


class Splitter(Protocol):
    """A splitter that is no document transformer, such as `MarkdownHeaderTextSplitter`."""

    def split_text(self, text: str, /) -> Sequence[str | Document]: ...


def _find_spans(text: str, chunks: Sequence[str]) -> list[Span] | None:
    """Each chunk's offsets, or None if the splitter changed the text. Its own `start_index` may be wrong or missing."""
    spans = []
    start = end = 0
    for chunk in chunks:
        # A chunk usually starts no later than the next word, but a splitter may also drop a separator.
        gap = _WHITE_SPACE.match(text, end)
        max_start = gap.end() if gap else end
        min_start = max(start, end - len(chunk))
        start = text.rfind(chunk, min_start, max_start + len(chunk))
        if start < 0:
            start = text.find(chunk, min_start)
        if start < 0:
            return None
        end = start + len(chunk)
        spans.append((start, end))
    return spans


def _join_chunks(chunks: Sequence[str]) -> tuple[str, list[Span]]:
    spans = []
    start = 0
    for chunk in chunks:
        spans.append((start, start + len(chunk)))
        start += len(chunk) + len(_CHUNK_SEPARATOR)
    return _CHUNK_SEPARATOR.join(chunks), spans


class StandaloneChunkTransformer(BaseDocumentTransformer):
    """Splits each document, and resolves its references as a whole, so that each chunk names what it refers to.

    splitter: any document transformer, or any object with `split_text`.
    resolver: by default one with the large model.
    rewrite: whether each chunk's first mention of an entity gains its full name. If not, the text is unchanged.
    metadata_key: where each chunk's metadata lists those full names. None omits them, which saves one pass.
    threshold: the minimum confidence, from 0 to 1. By default the model's own.
    """

    def __init__(
        self,
        splitter: BaseDocumentTransformer | Splitter,
        resolver: Resolver | None = None,
        *,
        rewrite: bool = True,
        metadata_key: str | None = "entities",
        threshold: float | None = None,
    ) -> None:
        self._splitter = splitter
        self._resolver = Resolver() if resolver is None else resolver
        self._rewrite = rewrite
        self._metadata_key = metadata_key
        self._threshold = threshold

    def transform_documents(self, documents: Sequence[Document], **kwargs: Any) -> list[Document]:
        """The chunks of all the documents, in order. The documents are not modified."""
        return [chunk for document in documents for chunk in self._transform_document(document)]

    def _split_document(self, document: Document) -> list[Document]:
        if isinstance(self._splitter, BaseDocumentTransformer):
            return [chunk.model_copy(deep=True) for chunk in self._splitter.transform_documents([document])]
        parts = self._splitter.split_text(document.page_content)
        chunks = [Document(part) if isinstance(part, str) else part for part in parts]
        return [
            Document(chunk.page_content, metadata=copy.deepcopy(document.metadata) | chunk.metadata) for chunk in chunks
        ]

    def _transform_document(self, document: Document) -> list[Document]:
        chunks = self._split_document(document)
        contents = [chunk.page_content for chunk in chunks]
        text = document.page_content
        spans = _find_spans(text, contents)
        if spans is None:
            text, spans = _join_chunks(contents)
        if self._rewrite:
            for chunk, content in zip(chunks, self._resolver.rewrite_chunks(text, spans, threshold=self._threshold)):
                chunk.page_content = content
        if self._metadata_key is not None:
            for chunk, entities in zip(
                chunks, self._resolver.find_chunk_entities(text, spans, threshold=self._threshold)
            ):
                chunk.metadata[self._metadata_key] = list(dict.fromkeys(entity.name for entity in entities))
        return chunks
