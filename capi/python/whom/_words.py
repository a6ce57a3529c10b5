"""A user's own words and aliases."""

from collections.abc import Mapping

from ._c import Handle, Meaning, check_status, encode_text, get_choice, get_enumeration, load_library


def _list_keywords() -> dict[str, tuple[str, int]]:
    """For each keyword, its field of whom_meaning and its value. The value 0, "unknown", is no keyword."""
    fields = [field for field, *_ in Meaning._fields_]
    return {name: (field, value) for field in fields for name, value in get_enumeration(field).items() if value != 0}


def make_vocabulary(words: Mapping[str, str]) -> Handle:
    vocabulary = Handle(
        load_library().whom_vocabulary_size(len(words)), load_library().whom_vocabulary_init, len(words)
    )
    choices = _list_keywords()
    for word, keywords in words.items():
        meaning = Meaning(**dict(get_choice(f"the meaning of {word!r}", name, choices) for name in keywords.split()))
        word_bytes = encode_text(word)
        status = load_library().whom_vocabulary_add(vocabulary, word_bytes, len(word_bytes), meaning)
        check_status(status, f"{word!r} is not a noun or one word of a name")
    return vocabulary


def make_aliases(pairs: Mapping[str, str]) -> Handle:
    aliases = Handle(load_library().whom_aliases_size(len(pairs)), load_library().whom_aliases_init, len(pairs))
    for name, same_as in pairs.items():
        name_bytes, same_as_bytes = encode_text(name), encode_text(same_as)
        status = load_library().whom_aliases_add(
            aliases, name_bytes, len(name_bytes), same_as_bytes, len(same_as_bytes)
        )
        check_status(status, f"{name!r} and {same_as!r} must each be a name of up to eight words")
    return aliases
