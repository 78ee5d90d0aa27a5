"""Helpers for putting names into sentences."""


def listed(words: list[str], last: str = "and") -> str:
    """Joins words as in "a, b and c"."""
    leading = ", ".join(words[:-1])
    return f" {last} ".join(filter(None, [leading, *words[-1:]]))


def in_a_sentence(name: str) -> str:
    """A name for the middle of a sentence: "The party" becomes "the party"."""
    return f"t{name[1:]}" if name.startswith("The ") else name
