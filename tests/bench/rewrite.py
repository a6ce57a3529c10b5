"""Fits a model's thresholds for rewriting to the dev sets, and measures the accuracy of its replacements.

Each tenth of the documents is measured with thresholds fitted to the other nine. The figures that start with `stored_`
are those of plain `whom rewrite`, with the thresholds that the model has now.
"""

import argparse
import json
import math
import struct
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from statistics import fmean

from accuracy_tasks import DEV_SETS, Link, Outcome, Scorer, parse_links, read_tasks, write_temporary_files
from harness import CACHE, ROOT, build_target, read_output, report_metric, run_command

# In the order of the model's section.
FAMILIES = {"he/she": "he_she", "it": "it", "they": "they"}
TARGET_PRECISION = {"he/she": 0.95, "it": 0.95, "they": 0.94}
SMALL_TARGET_PRECISION = {"he/she": 0.94, "it": 0.95, "they": 0.96}
MARGIN_STANDARD_ERRORS = 0.5
PERSONAL_PREFIXES = ("the", "h", "she", "it")
FOLD_COUNT = 10
# In hundredths. Below the minimum, a link is little better than a guess, however good the average over all of them is.
MIN_THRESHOLD = 70
MAX_THRESHOLD = 98
MAX_SMALL_THRESHOLD = 94  # Above it, the small model would leave even the plainest sentences as they are.
MIN_FITTED_CONFIDENCE = 0.5
NEWTON_STEPS = 10


def score_folds(whom: Path, model: str, data_directory: Path, *options: object) -> list[list[Outcome]]:
    """The personal pronouns of each fold of the documents, with a link only where it is replaced."""
    documents = [
        document
        for document in read_tasks(data_directory, *DEV_SETS)
        if any(item.form.startswith(PERSONAL_PREFIXES) for item in document.items)
    ]
    with write_temporary_files(documents) as files:
        jsonl = read_output(whom, "rewrite", "--model", model, "--list", "--format", "jsonl", *options, *files)
    chained = (
        json.dumps(link | {"confidence": link["chain_confidence"]}) for link in map(json.loads, jsonl.splitlines())
    )
    links = parse_links("\n".join(chained), len(documents))
    scorer = Scorer(data_directory)
    folds = (scorer.score_documents(documents[fold::FOLD_COUNT], links[fold::FOLD_COUNT]) for fold in range(FOLD_COUNT))
    return [[outcome for outcome in fold if outcome.family in FAMILIES] for fold in folds]


def is_replaced(outcome: Outcome, threshold: float) -> bool:
    return bool(outcome.link.heads) and outcome.link.confidence >= threshold


def fit_probabilities(linked: Sequence[Outcome]) -> list[float]:
    """Each link's probability of being correct, by Platt scaling: a logistic curve over the log odds of its confidence.

    The curve is fitted to all links, so sampling noise near a threshold has little effect.
    """
    confidences = [min(outcome.link.confidence, 0.99) for outcome in linked]
    logits = [math.log(confidence / (1 - confidence)) for confidence in confidences]
    bias, slope = 0.0, 1.0
    for _ in range(NEWTON_STEPS):
        probabilities = [1 / (1 + math.exp(-bias - slope * logit)) for logit in logits]
        # Each sum starts with a weak prior on the identity mapping, which keeps the steps finite.
        bias_gradient, slope_gradient, bias_hessian, cross_hessian, slope_hessian = -bias, 1 - slope, 1.0, 0.0, 1.0
        for outcome, logit, probability in zip(linked, logits, probabilities):
            variance = probability * (1 - probability)
            bias_gradient += outcome.is_correct - probability
            slope_gradient += (outcome.is_correct - probability) * logit
            bias_hessian += variance
            cross_hessian += variance * logit
            slope_hessian += variance * logit * logit
        determinant = bias_hessian * slope_hessian - cross_hessian**2
        bias += (slope_hessian * bias_gradient - cross_hessian * slope_gradient) / determinant
        slope += (bias_hessian * slope_gradient - cross_hessian * bias_gradient) / determinant
    return probabilities


def compute_precision_lower_bound(probabilities: Sequence[float]) -> float:
    precision = fmean(probabilities)
    return precision - MARGIN_STANDARD_ERRORS * math.sqrt(precision * (1 - precision) / len(probabilities))


def fit_thresholds(outcomes: Sequence[Outcome], model: str) -> dict[str, float]:
    """For each family, the minimum threshold that gives the target precision, or else the maximum."""
    max_threshold = MAX_SMALL_THRESHOLD if model == "small" else MAX_THRESHOLD
    target_precision = SMALL_TARGET_PRECISION if model == "small" else TARGET_PRECISION
    candidates = [step / 100 for step in range(MIN_THRESHOLD, max_threshold + 1)]
    # One curve serves all families. Their confidences mean the same, and "it" has too few links for one of its own.
    linked = [outcome for outcome in outcomes if is_replaced(outcome, MIN_FITTED_CONFIDENCE)]
    probabilities = fit_probabilities(linked)

    def find_min_threshold(family: str) -> float:
        family_links = [
            (outcome, probability) for outcome, probability in zip(linked, probabilities) if outcome.family == family
        ]
        for threshold in candidates:
            accepted = [probability for outcome, probability in family_links if is_replaced(outcome, threshold)]
            if accepted and compute_precision_lower_bound(accepted) >= target_precision[family]:
                return threshold
        return candidates[-1]

    return {family: find_min_threshold(family) for family in FAMILIES}


def cross_validate(folds: Sequence[Sequence[Outcome]], model: str) -> list[Outcome]:
    """Each fold, as replaced under thresholds fitted to the others."""
    outcomes = []
    for fold in folds:
        others = [outcome for other in folds if other is not fold for outcome in other]
        outcomes += apply_thresholds(fit_thresholds(others, model), fold)
    return outcomes


def apply_thresholds(thresholds: Mapping[str, float], outcomes: Sequence[Outcome]) -> list[Outcome]:
    return [
        outcome if is_replaced(outcome, thresholds[outcome.family]) else replace(outcome, link=Link(), is_correct=False)
        for outcome in outcomes
    ]


def report_metrics(prefix: str, outcomes: Sequence[Outcome], scorer: Scorer) -> None:
    for family, name in (FAMILIES | {"all": "all"}).items():
        group = [outcome for outcome in outcomes if family in (outcome.family, "all")]
        metrics = scorer.compute_metrics(group) | {"replaced": sum(bool(outcome.link.heads) for outcome in group)}
        for metric in ("replaced", "precision", "recall"):
            report_metric(f"{prefix}{name}_{metric}", metrics[metric])


def write_default_tables(thousandths: Sequence[int]) -> None:
    directory = CACHE / "trainer"
    run_command("cmake", "-S", ROOT, "-B", directory, "-DWHOM_TRAIN=ON")
    run_command("cmake", "--build", directory, "--target", "whom-train")
    tables = ROOT / "include" / "whom" / "models" / "default_tables.hpp"
    numbers = ",".join(map(str, thousandths))
    run_command(
        directory / "whom-train", "--base", "default", "--from", "none", "--thresholds", numbers, "--header", tables
    )
    run_command("cmake", "-P", ROOT / "include" / "amalgamate.cmake")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="tests/bench/run rewrite", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA_FOLDER")
    parser.add_argument("--model", default="small", help="small, large or a file")
    parser.add_argument("--command", type=Path, help="a whom that is already built")
    parser.add_argument("--write", action="store_true", help="store the thresholds in the built-in small model")
    parser.add_argument("--section", type=Path, metavar="FILE", help="write them as a section for whom-pack")
    arguments = parser.parse_args()
    if arguments.write and arguments.model != "small":
        parser.error("--write is for the small model; use --section FILE")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    data_directory = arguments.data.resolve()
    whom = arguments.command or build_target() / "whom"
    folds = score_folds(whom, arguments.model, data_directory, "--threshold", 0)
    thresholds = fit_thresholds([*chain(*folds)], arguments.model)
    prefix = f"{Path(arguments.model).stem}_rewrite_"
    for family, name in FAMILIES.items():
        report_metric(f"{prefix}{name}_threshold", thresholds[family])
    scorer = Scorer(data_directory)
    report_metrics(prefix, cross_validate(folds, arguments.model), scorer)
    thousandths = [round(1000 * thresholds[family]) for family in FAMILIES]
    if arguments.section:
        arguments.section.write_bytes(struct.pack("<3H", *thousandths))
    if arguments.write:
        write_default_tables(thousandths)
    if not arguments.section and not arguments.write:
        report_metrics(f"{prefix}stored_", [*chain(*score_folds(whom, arguments.model, data_directory))], scorer)


if __name__ == "__main__":
    main()
