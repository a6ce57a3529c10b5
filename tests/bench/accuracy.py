"""Scores the command with each model on the dev sets."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

from accuracy_tasks import DEV_SETS, Document, Outcome, Scorer, read_tasks, resolve_documents
from harness import build_target, get_data_directory, report_metric

PERSONAL = ("they", "he/she", "it")
FAMILIES = ("who", "which", *PERSONAL)
SHE_FORMS = ("she", "her", "hers", "herself")
PEER_SETS = ("dev-gum", "dev-litbank")  # Those that the corenlp benchmark scores.
THRESHOLDS = (50, 70, 90)
CONFIDENCE_BANDS = ((0, 50), (50, 70), (70, 90), (90, 100))


def compute_percent(flags: Iterable[bool]) -> float:
    values = list(flags)
    return round(100 * mean(values), 1) if values else 0.0


class Benchmark:
    def __init__(self, data_directory: Path, whom: Path, model: str) -> None:
        self.data_directory, self.whom, self.model = data_directory, whom, model
        self.scorer = Scorer(data_directory)
        self.dev = read_tasks(data_directory, *DEV_SETS)
        self.outcomes = self.score_documents(self.dev)

    def score_documents(self, documents: Sequence[Document]) -> list[Outcome]:
        return self.scorer.score_documents(documents, resolve_documents(self.whom, documents, "--model", self.model))

    def report_metric(self, name: str, value: float) -> None:
        report_metric(f"{self.model}_{name}".replace("/", "_").replace("-", "_"), value)

    def report_f1(self, name: str, outcomes: Iterable[Outcome]) -> None:
        metrics = self.scorer.compute_metrics(outcomes)
        if metrics["links"]:
            self.report_metric(f"{name}_f1", metrics["f1"])

    def report_by_set_and_family(self) -> None:
        for family in FAMILIES:
            outcomes = [outcome for outcome in self.outcomes if outcome.family == family]
            for metric, value in self.scorer.compute_metrics(outcomes).items():
                self.report_metric(f"all_{family}_{metric}", value)
            for name in DEV_SETS:
                self.report_f1(f"{name}_{family}", (outcome for outcome in outcomes if outcome.document.corpus == name))
            self.report_f1(f"peer_{family}", (outcome for outcome in outcomes if outcome.document.corpus in PEER_SETS))

    def report_other_sets(self) -> None:
        gap = self.score_documents(read_tasks(self.data_directory, "gap-dev"))
        self.report_f1("gap_dev", gap)
        self.report_f1("gap_he", (outcome for outcome in gap if outcome.item.form not in SHE_FORMS))
        self.report_f1("gap_she", (outcome for outcome in gap if outcome.item.form in SHE_FORMS))
        for name in ("bias-pro", "bias-anti"):
            self.report_f1(name, self.score_documents(read_tasks(self.data_directory, name)))
        for name in ("kinds", "plain-cases"):
            self.report_metric(
                f"{name}_right",
                sum(outcome.matches_gold for outcome in self.score_documents(read_tasks(self.data_directory, name))),
            )

    def report_calibration(self) -> None:
        for family in FAMILIES:
            links = [outcome for outcome in self.outcomes if outcome.link.heads and outcome.family == family]
            for threshold in THRESHOLDS:
                accepted = [outcome for outcome in links if outcome.link.confidence >= threshold / 100]
                self.report_metric(
                    f"{family}_at_{threshold}_precision", compute_percent(outcome.is_correct for outcome in accepted)
                )
                self.report_metric(f"{family}_at_{threshold}_coverage", round(100 * len(accepted) / len(links)))
        for low, high in CONFIDENCE_BANDS:
            band = [
                outcome for outcome in self.outcomes if low / 100 <= min(outcome.link.confidence, 0.999) < high / 100
            ]
            self.report_metric(f"band_{low}_answers", len(band))
            self.report_metric(
                f"band_{low}_confidence",
                round(100 * mean(outcome.link.confidence for outcome in band), 1) if band else 0,
            )
            self.report_metric(f"band_{low}_accuracy", compute_percent(outcome.matches_gold for outcome in band))

    def report_by_case(self) -> None:
        """Only ASCII letters change, so offsets are preserved."""
        mixed = [document for document in self.dev if document.corpus != "dev-muc3"]
        changes: dict[str, Callable[[bytes], bytes]] = {"upper": bytes.upper, "lower": bytes.lower}
        outcomes_by_case = {
            name: self.score_documents([replace(document, text=change(document.text)) for document in mixed])
            for name, change in changes.items()
        }
        outcomes_by_case["original"] = [outcome for outcome in self.outcomes if outcome.document.corpus != "dev-muc3"]
        for name, outcomes in outcomes_by_case.items():
            self.report_f1(f"{name}_relative", (outcome for outcome in outcomes if outcome.family not in PERSONAL))
            self.report_f1(f"{name}_personal", (outcome for outcome in outcomes if outcome.family in PERSONAL))


def main() -> None:
    whom = build_target() / "whom"
    for model in ("small", "large"):
        benchmark = Benchmark(get_data_directory(), whom, model)
        benchmark.report_by_set_and_family()
        benchmark.report_other_sets()
        benchmark.report_calibration()
        benchmark.report_by_case()


if __name__ == "__main__":
    main()
