"""Classes of nouns with similar meanings, from the word embeddings of the large model's pretrained encoder."""

from __future__ import annotations

import json
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

BASE_MODEL = "sentence-transformers/all-MiniLM-L12-v2"
ITERATION_COUNT = 30
MAX_FREQUENCY = 2_000


def cluster_nouns(frequencies: dict[str, int], cluster_count: int) -> dict[str, int]:
    """Spherical k-means, weighted by frequency, over the nouns that are a single subword."""
    vocabulary = json.loads(Path(hf_hub_download(BASE_MODEL, "tokenizer.json")).read_bytes())["model"]["vocab"]
    nouns = [noun for noun in frequencies if noun in vocabulary]
    with safe_open(hf_hub_download(BASE_MODEL, "model.safetensors"), "np") as weights:
        vectors = weights.get_tensor("embeddings.word_embeddings.weight")[[vocabulary[noun] for noun in nouns]]
    vectors -= vectors.mean(0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    weighted_vectors = vectors * np.sqrt(np.minimum([frequencies[noun] for noun in nouns], MAX_FREQUENCY))[:, None]
    assignments: np.ndarray = np.arange(len(nouns)) % cluster_count
    for _ in range(ITERATION_COUNT):
        centroids = np.stack([weighted_vectors[assignments == cluster].sum(0) for cluster in range(cluster_count)])
        assignments = (vectors @ (centroids / np.linalg.norm(centroids, axis=1, keepdims=True)).T).argmax(1)
    return dict(zip(nouns, assignments.tolist(), strict=True))
