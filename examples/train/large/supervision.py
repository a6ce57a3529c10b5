"""Batches of annotated windows, and the loss on them."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Iterator

import numpy as np
import torch
from corpora import NO_SPEAKER, UNCERTAIN_WEIGHT, UNKNOWN, Word
from heads import (
    BEFORE,
    BINARY_HEADS,
    MASKED,
    NONE,
    POINTERS,
    SPLIT,
    Batch,
    gather_group,
    score_long_range,
    select_slots,
)
from layouts import vary_layout
from torch import Tensor, nn
from torch.nn import functional
from windows import LONG_WINDOW, Arrays, WindowEncoder, describe_word, pad_array, stack_windows
from words import HE_SHE, IT, PARTICIPANTS, PERSONAL, PRONOUNS, RELATIVE, THEY, Passage

WRONG, RIGHT, RIGHT_NOUN, NEUTRAL = range(4)
WORD_LABELS = (*BINARY_HEADS, "entity_type", "chain", "speaker", "quotation")
EDGE_WORDS = 4  # A word this near the end of a window shows too little of its clause.
MAX_LOSS = 60
FAMILIES = {"relative": RELATIVE, "they": THEY, "he/she": HE_SHE, "it": IT, "I/you/we": PARTICIPANTS}


def build_antecedent_codes(words: list[Word], earlier_chains: set[int]) -> np.ndarray:
    """For each pair of a word and a column of the antecedent pointer, whether that column is right."""
    size, columns = len(words), {word: index for index, word in enumerate(words)}
    lower = [word.text.lower() for word in words]
    chains = np.array([word.name_chain for word in words])
    is_pronoun = np.array([text in PERSONAL or text in PARTICIPANTS for text in lower])
    is_unmarked = np.array([word.is_unmarked for word in words])
    is_head = np.array([word.chain != UNKNOWN for word in words])
    codes: np.ndarray = np.zeros((LONG_WINDOW, LONG_WINDOW + 3), np.uint8)
    for row, word in ((row, word) for row, word in enumerate(words) if word.weight):
        code = codes[row, :size]
        if lower[row] not in RELATIVE:
            code[is_unmarked] = NEUTRAL
        if word.answers is not None:
            visible = [columns[answer] for answer in word.answers if answer in columns]
            code[visible] = RIGHT_NOUN
            codes[row, NONE], codes[row, BEFORE] = not word.answers, bool(word.answers and not visible)
            continue
        same = np.flatnonzero((chains == word.name_chain) & (chains != UNKNOWN))
        code[same] = NEUTRAL
        earlier_heads = same[(same < row) & is_head[same]]
        if len(earlier_heads):  # The words after the last of these are the rest of its own name.
            earlier = same[same <= earlier_heads[-1]]
            code[earlier] = np.where(is_pronoun[earlier] | (lower[row] not in PRONOUNS), RIGHT, RIGHT_NOUN)
            continue
        max_index = row - POINTERS["antecedent"].min_distance if is_pronoun[row] else row
        later = [i for i in same if row < i <= max_index and not is_pronoun[i] and words[i].sentence == word.sentence]
        code[later] = RIGHT
        has_earlier = word.name_chain in earlier_chains
        is_new = not (later or has_earlier)
        codes[row, BEFORE] = has_earlier
        # Only GUM marks split antecedents, so elsewhere a new "they" may have one.
        codes[row, SPLIT] = is_new and (word.has_split_antecedent or lower[row] in THEY)
        codes[row, NONE] = is_new and not (word.has_split_antecedent and lower[row] in THEY)
    return codes


def encode_labels(document: list[Word], first: int, end: int) -> Arrays:
    words = document[first:end]
    columns = {word: index for index, word in enumerate(words)}
    arrays = {
        name: pad_array([getattr(w, name) for w in words], LONG_WINDOW, np.int64, UNKNOWN) for name in WORD_LABELS
    }
    for side, name in enumerate(("span_start", "span_end")):
        indices = [columns.get(word.span[side], UNKNOWN) if word.span else UNKNOWN for word in words]
        arrays[name] = pad_array(indices, LONG_WINDOW, np.int64, UNKNOWN)
    asked = words if end == len(document) else words[:-EDGE_WORDS]
    arrays["weights"] = pad_array([word.weight for word in asked], LONG_WINDOW, np.float32)
    arrays["is_noun"] = pad_array([word.is_noun for word in words], LONG_WINDOW, np.bool_)
    arrays["codes"] = build_antecedent_codes(words, {word.chain for word in document[:first]} - {UNKNOWN})
    arrays["conjunct"] = np.zeros((LONG_WINDOW, LONG_WINDOW), np.bool_)
    for row, word in enumerate(asked):
        if word.conjuncts:
            arrays["conjunct"][row, [columns[head] for head in word.conjuncts if head in columns]] = True
    return arrays


def encode_document(encoder: WindowEncoder, document: list[Word], rng: random.Random) -> Iterator[Arrays]:
    """The first window has a random length, so that each pass splits the document elsewhere."""
    passage = Passage([word.text for word in document], [word.is_spaced for word in document])
    first, document_id = 0, rng.getrandbits(60)
    while first == 0 or first < len(document) - 20:
        end = encoder.find_window_end(passage.words, first)
        if first == 0 and end < len(document) - 40:
            end = rng.randint(end // 4, end)
        arrays = encoder.encode(passage.get_slice(first, end), LONG_WINDOW, document_id, first)
        yield arrays | encode_labels(document, first, first + int(arrays["is_valid"].sum()))
        first = end


def convert_to_batch(windows: list[Arrays]) -> Batch:
    return {name: torch.from_numpy(array) for name, array in stack_windows(windows).items()}


class AnnotatedBatches(torch.utils.data.IterableDataset):
    """An endless stream of documents, each drawn at its rate."""

    def __init__(self, encoder: WindowEncoder, documents: list[tuple[list[Word], float]], batch_windows: int) -> None:
        self.encoder, self.batch_windows = encoder, batch_windows
        self.documents, self.rates = zip(*(item for item in documents if any(word.weight for word in item[0])))

    def __iter__(self) -> Iterator[Batch]:
        rng = random.Random(torch.initial_seed())
        windows: list[Arrays] = []
        while True:
            windows += encode_document(self.encoder, vary_layout(rng.choices(self.documents, self.rates)[0], rng), rng)
            while len(windows) >= self.batch_windows:
                yield convert_to_batch(windows[: self.batch_windows])
                del windows[: self.batch_windows]


def compute_marginal_loss(logits: Tensor, is_right: Tensor) -> Tensor:
    """Any right column will do. A row with none that is allowed has a constant loss."""
    return (logits.logsumexp(-1) - logits.masked_fill(~is_right, MASKED).logsumexp(-1)).clamp(max=MAX_LOSS)


def compute_antecedent_loss(outputs: Batch, batch: Batch) -> Tensor:
    """A noun is a better answer than a pronoun, whose errors a link to it inherits."""
    codes = batch["codes"]
    logits, is_noun = outputs["antecedent"].masked_fill(codes == NEUTRAL, MASKED), codes == RIGHT_NOUN
    any_loss = compute_marginal_loss(logits, (codes == RIGHT) | is_noun)
    noun_loss = compute_marginal_loss(logits, is_noun).where(is_noun.any(-1), any_loss)
    return (batch["weights"] * (0.75 * any_loss + 0.25 * noun_loss)).sum()


def mask_speakers(logits: Tensor, batch: Batch) -> tuple[Tensor, Tensor]:
    """The logits that count, and the right columns: the speaker's mentions and earlier quotation marks."""
    speakers, quotations = batch["speaker"], batch["quotation"]
    is_own = (quotations[:, :, None] == quotations[:, None]) & (quotations != UNKNOWN)[:, None]
    is_mention, is_mark = (speakers[:, :, None] == chains[:, None] for chains in (batch["chain"], speakers))
    is_speech = (speakers >= 0)[..., None]
    is_right = (is_mention | is_mark.tril(-1)) & ~is_own & is_speech
    is_neutral = (is_mention | is_mark) & ~is_right & is_speech
    outcomes = [(speakers == NO_SPEAKER)[..., None], is_speech & ~is_right.any(-1, keepdim=True)]
    return logits.masked_fill(functional.pad(is_neutral, (0, 2)), MASKED), torch.cat([is_right, *outcomes], -1)


def compute_long_range_loss(outputs: Batch, batch: Batch) -> Tensor:
    """A quotation mark asks for its speaker."""
    is_key = (batch["chain"] != UNKNOWN) | batch["is_noun"]
    is_singleton = batch["is_noun"] & (batch["weights"] == UNCERTAIN_WEIGHT)
    is_query = (batch["mention"] == 1) | (batch["speaker"] >= 0) | is_singleton
    slots = select_slots(is_key | is_query)
    logits = score_long_range(outputs, batch, slots, is_key)
    keys, queries = gather_group(batch["chain"], slots), gather_group(batch["chain"].maximum(batch["speaker"]), slots)
    is_right = ((queries[:, :, None] == keys[:, None]) & (keys != UNKNOWN)[:, None] & (logits > MASKED))[..., :-1]
    losses = compute_marginal_loss(logits, torch.cat([is_right, ~is_right.any(-1, keepdim=True)], -1))
    return (losses * gather_group(is_query, slots)).sum()


def compute_annotated_loss(outputs: Batch, batch: Batch) -> Tensor:
    loss = compute_antecedent_loss(outputs, batch) + 0.35 * compute_long_range_loss(outputs, batch)
    loss += (
        1.5 * (compute_marginal_loss(*mask_speakers(outputs["speaker"], batch)) * (batch["speaker"] != UNKNOWN)).sum()
    )
    logits, is_conjunct = outputs["conjunct"], batch["conjunct"]
    losses = functional.binary_cross_entropy_with_logits(logits, is_conjunct.float(), reduction="none")
    loss += 0.3 * (losses * (logits > MASKED) * is_conjunct.any(-1, keepdim=True)).sum()
    for name, weight in (("span_start", 0.15), ("span_end", 0.15), ("entity_type", 0.1)):
        logits, labels = outputs[name].flatten(0, 1), batch[name].flatten()
        losses = functional.cross_entropy(logits, labels, ignore_index=UNKNOWN, reduction="none")
        loss += weight * losses.clamp(max=MAX_LOSS).sum()
    for name, weight in zip(BINARY_HEADS, (0.3, 0.3, 0.05)):
        losses = functional.binary_cross_entropy_with_logits(outputs[name], batch[name].float(), reduction="none")
        loss += weight * (losses * (batch[name] != UNKNOWN)).sum()
    return loss / (20 * len(batch["codes"]))


@torch.no_grad()
def measure_accuracy(models: list[nn.Module], encoder: WindowEncoder, documents: list[list[Word]]) -> dict[str, float]:
    """How often the models' mean pointer is right within its window, for monitoring."""
    device, rng = next(models[0].parameters()).device, random.Random(1)
    windows = [window for document in documents for window in encode_document(encoder, document, rng)]
    correct_counts: Counter[str] = Counter()
    counts: Counter[str] = Counter()
    for first in range(0, len(windows), 32):
        batch = {name: value.to(device) for name, value in convert_to_batch(windows[first : first + 32]).items()}
        with torch.autocast(device.type, torch.bfloat16), torch.compiler.set_stance("force_eager"):
            outputs = [model.heads(model(batch), batch) for model in models]
        is_neutral = batch["codes"] == NEUTRAL
        mean: torch.Tensor = sum(output["antecedent"].masked_fill(is_neutral, MASKED).softmax(-1) for output in outputs)
        is_correct = batch["codes"].gather(2, mean.argmax(-1, keepdim=True))[..., 0] != WRONG
        rows = {"noun": (batch["classes"] == 0) & (batch["mention"] == 1)}
        for family, members in FAMILIES.items():
            rows[family] = torch.isin(batch["hashes"], torch.tensor([describe_word(w)[1] for w in members]).to(device))
        results = {family: is_correct[is_asked & (batch["weights"] > 0)] for family, is_asked in rows.items()}
        masked = [mask_speakers(output["speaker"], batch) for output in outputs]
        speaker_sum: torch.Tensor = sum(logits.softmax(-1) for logits, _ in masked)
        best = speaker_sum.argmax(-1, keepdim=True)
        results["speaker"] = masked[0][1].gather(2, best)[..., 0][batch["speaker"] >= 0]
        correct_counts.update({family: int(result.sum()) for family, result in results.items()})
        counts.update({family: len(result) for family, result in results.items()})
    return {family: round(100 * correct_counts[family] / count, 1) for family, count in counts.items() if count}
