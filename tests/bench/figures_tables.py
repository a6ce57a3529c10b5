"""The tables of docs/figures.md. A cell is its column's pattern, with its row's text substituted for "*"."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    note: str
    columns: dict[str, str]
    rows: dict[str, str]


MODELS = {"Small": "small", "Large": "large"}
FAMILIES = {"who": "who", "which": "which", "they": "they", "he/she": "he_she", "it": "it"}
CORPORA = {
    "web text": "ewt",
    "fifteen genres": "gum",
    "novels": "litbank",
    "a long tale": "long",
    "news in capitals": "muc3",
    "Wikinews": "news",
}
TEXTS = {"*Pride and Prejudice*": "novel", "MUC-3 news": "news", "Web text": "web"}


def expand_pattern(keys: dict[str, str], pattern: str) -> dict[str, str]:
    """A column or a row for each key, which is substituted for "%" in `pattern`."""
    return {label: pattern.replace("%", key) for label, key in keys.items()}


def expand_pattern_by_model(keys: dict[str, str], pattern: str) -> dict[str, str]:
    return {
        f"{model}, {label}": f"{prefix}_{row}"
        for model, prefix in MODELS.items()
        for label, row in expand_pattern(keys, pattern).items()
    }


CLUSTER_CORPORA = {"Fifteen genres": "gum", "Novels": "litbank", "A long tale": "long"}

CLUSTERS = [
    Table(
        "[CoNLL F1](accuracy.md#clusters) from raw text, and the percentage of the novels' quotations with the right "
        "speaker. The `corenlp` benchmark gives the last row.",
        expand_pattern(CLUSTER_CORPORA, "<*_%_conll_f1>")
        | {"Speakers": "<*_speaker_accuracy>", "Right of 24 short cases": "<*_cluster_cases_right:.0f>"},
        MODELS | {"CoreNLP 4.5.7, neural": "corenlp_neural"},
    ),
    Table(
        "[Full names in chunks](rewrite.md#chunks-that-stand-alone), by paragraph, on the fifteen genres and the tale.",
        {"Precision": "<*_chunks_precision>", "Recall": "<*_chunks_recall>"},
        MODELS,
    ),
]

ACCURACY = [
    Table(
        "F1 over the six dev sets, and on `gap-dev`, which has he and she with names.",
        expand_pattern(FAMILIES, "<*_all_%_f1>") | {"gap-dev": "<*_gap_dev_f1>"},
        MODELS,
    ),
    Table(
        "Precision and recall.",
        {"Links": "<small_all_*_links:,.0f>"} | expand_pattern(MODELS, "<%_all_*_precision> and <%_all_*_recall>"),
        FAMILIES,
    ),
    Table("F1 by corpus.", expand_pattern(FAMILIES, "<*_%_f1>"), expand_pattern_by_model(CORPORA, "dev_%")),
    Table(
        "F1 beside Stanford CoreNLP (`corenlp`), on the fifteen genres and the novels, and on `gap-dev`.",
        expand_pattern({name: FAMILIES[name] for name in ("they", "he/she", "it")}, "<*_peer_%_f1>")
        | {"gap-dev": "<*_gap_dev_f1>"},
        MODELS | {"CoreNLP 4.5.7": "corenlp"},
    ),
    Table(
        "The precision of the links at or above a confidence, and the percentage of links that remain.",
        expand_pattern({"0.5": "50", "0.7": "70", "0.9": "90"}, "<*_at_%_precision> on <*_at_%_coverage:.0f>"),
        expand_pattern_by_model(FAMILIES, "%"),
    ),
    Table(
        'Calibration. Every scored pronoun counts, "none" included.',
        {"Answers": "<*_answers:,.0f>", "Mean confidence": "<*_confidence>", "Right": "<*_accuracy>"},
        expand_pattern_by_model(
            {"below 0.5": "0", "0.5 to 0.7": "50", "0.7 to 0.9": "70", "0.9 and above": "90"}, "band_%"
        ),
    ),
    Table(
        "Gender, case and short sentences.",
        expand_pattern(MODELS, "<%_*>"),
        {
            'F1 for "he" in `gap-dev`': "gap_he_f1",
            'F1 for "she" in `gap-dev`': "gap_she_f1",
            "F1 on WinoBias, with a job's stereotype": "bias_pro_f1",
            "F1 on WinoBias, against it": "bias_anti_f1",
            "F1 of personal pronouns in mixed-case documents": "original_personal_f1",
            "Personal, in capitals": "upper_personal_f1",
            "Personal, with no capitals": "lower_personal_f1",
            "F1 of relative pronouns in mixed-case documents": "original_relative_f1",
            "Relative, in capitals": "upper_relative_f1",
            "Relative, with no capitals": "lower_relative_f1",
            "Right of 38 plain sentences": "plain_cases_right:.0f",
            "Right of 49 hard kinds of sentence": "kinds_right:.0f",
        },
    ),
]

SPEED = [
    Table(
        "The small model. The command is `whom resolve --threads 1 --format jsonl`.",
        expand_pattern(TEXTS, "<%_*>"),
        {
            "Times as fast as spaCy": "command_vs_spacy:.0f",
            "The library, bytes a second": "library_bytes_per_second:,.0f",
            "Times as fast as wink-nlp": "library_vs_wink",
            "Nanoseconds a token: tokens and sentences": "tokens_ns_per_token:.0f",
            "Lexicon": "lexicon_ns_per_token:.0f",
            "Tags": "tags_ns_per_token:.0f",
            "Phrases": "phrases_ns_per_token:.0f",
            "Roles, lists and appositives": "roles_ns_per_token:.0f",
            "Entities and links": "links_ns_per_token:.0f",
        },
    ),
    Table(
        "Two threads against one, by the clock, with the small model.",
        {"Many files": "<*:.2f>", "One file": "<one_file_*:.2f>"},
        {"The command": "two_threads_vs_one"},
    ),
    Table(
        "The large model, on the opening of *Pride and Prejudice*. The `large` benchmark prints one column, for its "
        "processor. The first column times `whom entities` with the shipped weights. The other two time `whom resolve` "
        "with 0.2.0's weights, whose layers have the same sizes.",
        {
            "AVX2 (Zen 1)": "<large_avx2_*>",
            "AVX2 (Zen 3)": "<large_zen3_*>",
            "AVX-512 VNNI (Zen 5)": "<large_vnni_*>",
        },
        {
            "The command, bytes a second": "command_bytes_per_second:,.0f",
            "Times as fast as spaCy": "command_vs_spacy:.2f",
            "The encoder, subwords a second": "subwords_per_second:,.0f",
            "With SSE2 alone": "portable_subwords_per_second:,.0f",
            "Times as fast as ONNX Runtime, with the same network in 8 bits": "encoder_vs_onnx:.2f",
            "Two threads against one, by the clock": "two_threads_vs_one:.2f",
            "From the command's start to its first answer, ms": "first_answer_ms:.0f",
            "Memory beside the mapped file, MB": "own_megabytes",
        },
    ),
]

OPERATIONS = {"Links": "resolve", "Quotations": "quotes", "Network": "network", "Chunks": "chunks"}
INTERFACES = [
    Table(
        "On a Zen 1, speed as a fraction of C's. The small model reads *Pride and Prejudice*, and the large one its "
        "first 20 KB.",
        {label: f"<*_{model}_vs_c:.0%>" for label, model in MODELS.items()},
        {"Python": "python", "Python, making every `Link`": "python_reading", "JavaScript": "javascript"},
    ),
    Table(
        "With the small model, on a Zen 1.",
        {"Value": "<*>"},
        {
            "C, against C++": "c_vs_cpp:.0%",
            "Rust, against C++": "rust_vs_cpp:.0%",
            "Chunks of 64 bytes, against the whole text": "chunks_vs_whole:.0%",
            "One sentence with a new resolver, microseconds": "sentence_us",
            "`import whom`, ms": "python_import_ms:.0f",
        },
    ),
    *(
        Table(
            f"Milliseconds of a Zen 1 for each operation on {description}.",
            expand_pattern(OPERATIONS, f"<%_{workload}_*_ms:{number_format}>"),
            {"C": "c", "Rust": "rust", "Python": "python", "JavaScript": "javascript", "The command": "command"},
        )
        for description, workload, number_format in (
            ("*Pride and Prejudice*, with the small model", "novel_small", ".0f"),
            ("one sentence, with the small model", "sentence_small", ".3f"),
            ("one sentence, with the large model", "sentence_large", ".0f"),
        )
    ),
]

REWRITING = [
    Table(
        "[Default replacements](rewrite.md#the-threshold) on the dev sets. Precision and recall are of each tenth "
        "of the documents, with thresholds fitted to the other nine.",
        {"Threshold": "<*_threshold:.2f>", "Precision": "<*_precision>", "Recall": "<*_recall>"},
        expand_pattern_by_model({name: FAMILIES[name] for name in ("he/she", "they", "it")}, "rewrite_%"),
    ),
]

ENTITIES = [
    Table(
        "How well names and pronouns are [grouped](entities.md), by B-cubed.",
        expand_pattern({"Precision": "precision", "Recall": "recall", "F1": "f1"}, "<*_chains_%>"),
        MODELS,
    ),
    Table(
        "Time against `whom resolve`, with the small model, on a Zen 1.",
        expand_pattern({"One novel": "novel", "Ten joined": "ten_novels"}, "<*_%_time_vs_resolve>"),
        {"`whom entities`": "entities", "`whom rewrite --scope paragraph`": "paragraphs"},
    ),
]

TRANSCRIPTS = [
    Table(
        'How often "I", "me" and "my" go to their [label](transcripts.md), with the small model.',
        {
            "As plain text": "<small_*_as_text_accuracy:.2%>",
            "As a transcript": "<small_*_as_transcript_accuracy:.2%>",
            "Pronouns": "<*_pronouns:,.0f>",
        },
        {"Briefings": "briefings", "Meetings": "meetings"},
    ),
]

DOCUMENTS = [
    Table(
        "[Rewriting real documents](reading.md), with the small model. Speed is for each byte, against plain text.",
        {
            "Files": "<*_files:.0f>",
            "Replacements": "<*_replacements:,.0f>",
            "Outside prose": "<*_replacements_outside_prose:.0f>",
            "Speed": "<*_speed_to_plain:.2f>",
        },
        {
            "*Pride and Prejudice*": "plain",
            "The same, read as Markdown": "novel_as_markdown",
            "The same, read as HTML": "novel_as_html",
            "Node.js 18's manual, Markdown": "markdown",
            "Python 3.11's manual, HTML": "html",
        },
    ),
]

SOURCES = [
    Table(
        "[Rewriting the sources of real documents](reading.md#checks), with the small model at threshold 0.",
        {
            "Files": "<*_files:.0f>",
            "Replacements": "<*_replacements:,.0f>",
            "Outside prose": "<*_replacements_outside_prose:.0f>",
            "Files with changed markup": "<*_files_with_changed_markup:.0f>",
        },
        {
            "Python 3.11's manual, reStructuredText": "rst",
            "GLPK 5.0's manuals, LaTeX": "latex",
            "Jekyll 4.3's site, Markdown": "jekyll",
            "Jekyll's site, read as plain text": "jekyll_as_text",
            "Hugo 0.111's site, Markdown": "hugo",
            "Hugo's site, read as plain text": "hugo_as_text",
        },
    ),
]

FOOTPRINT = [
    Table(
        "Bytes of each [Cortex-M4 image](embedded.md#footprint).",
        expand_pattern({"Code": "code", "Tables": "tables", "RAM": "ram", "Stack": "stack"}, "<*_%_bytes:,.0f>"),
        {f"`{image}`": image for image in ("papers", "everything", "compact", "compact_c")},
    ),
    Table(
        "A resolver's RAM on the Cortex-M4 against the small model's F1 on the dev sets, by capacity.",
        {
            "RAM, bytes": "<capacity_*_ram_bytes:,.0f>",
            "Personal pronouns": "<capacity_*_personal_f1>",
            "Relative pronouns": "<capacity_*_relative_f1>",
        },
        {
            "160 words, 48 entities (`Resolver`)": "160_48",
            "96 words, 32 entities": "96_32",
            "56 words, 20 entities (`CompactResolver`)": "56_20",
            "32 words, 12 entities": "32_12",
            "16 words, 8 entities": "16_8",
        },
    ),
    Table(
        "Its speed, and the header's.",
        {"Value": "<*>"},
        {"Instructions a token": "instructions_per_token:,.0f", "Seconds to compile": "header_compile_seconds"},
    ),
]

TEACHING = [
    Table(
        "The percentage of errors that [corrections](teaching.md) remove, with the small model.",
        expand_pattern(
            {
                "In the corrected documents": "read",
                "Never-corrected pronouns there": "held_back",
                "Elsewhere": "unseen",
            },
            "<curve_*_%>",
        ),
        {f"{count} corrections": str(count) for count in (10, 20, 40, 100)},
    ),
]

PAPERS = [
    Table(
        "Accuracy in [Cardie's experiment](papers.md).",
        {"Accuracy": "<folds_*_accuracy>", "Adjusted": "<folds_*_adjusted>"},
        {f"`{name}`": name for name in ("recent", "cobweb", "cases")},
    ),
    Table(
        "[Wooley's rules](papers.md#wooleys-rules) on the dev sets.",
        {"Precision": "<*_they_precision>", "Recall": "<*_they_recall>"},
        {f"`{name}`": name for name in ("nearest", "first", "focus")},
    ),
]

SECTIONS = {
    "Clusters (`clusters`)": CLUSTERS,
    "Accuracy (`accuracy`)": ACCURACY,
    "Rewriting (`rewrite`)": REWRITING,
    "Entities (`entities`)": ENTITIES,
    "Transcripts (`transcripts`)": TRANSCRIPTS,
    "Speed (`text`)": SPEED,
    "Interfaces (`interfaces`)": INTERFACES,
    "Documents (`documents`)": DOCUMENTS,
    "Document sources (`sources`)": SOURCES,
    "Size (`footprint`)": FOOTPRINT,
    "Teaching (`teaching`)": TEACHING,
    "The papers' methods (`papers`)": PAPERS,
}
