"""Helpers for putting names into sentences."""


def join_words(words: list[str], last: str = "and") -> str:
    """Joins words as in "a, b and c"."""
    leading = ", ".join(words[:-1])
    return f" {last} ".join(filter(None, [leading, *words[-1:]]))


def mid_sentence(name: str) -> str:
    """A name for use inside a sentence: "The party" becomes "the party"."""
    return f"t{name[1:]}" if name.startswith("The ") else name
