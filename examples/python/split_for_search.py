"""Splits a text into chunks for a search index, each of which names who it is about.

Usage: split_for_search.py FILE CHUNK_SIZE [OVERLAP]   (needs `pip install langchain-text-splitters`)
"""

import sys
from pathlib import Path

from langchain_core.documents import Document
from langchain_text_splitters import RecursiveCharacterTextSplitter

from whom.langchain import StandaloneChunkTransformer

if __name__ == "__main__":
    document = Document(Path(sys.argv[1]).read_text(encoding="utf-8"))
    overlap = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    splitter = RecursiveCharacterTextSplitter(chunk_size=int(sys.argv[2]), chunk_overlap=overlap)
    for chunk in StandaloneChunkTransformer(splitter, metadata_key=None).transform_documents([document]):
        print(chunk.page_content, end="\n---\n")
