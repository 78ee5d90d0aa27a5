"""Helpers for putting words into sentences."""


def join_words(words: list[str], last: str = "and") -> str:
    """Joins words as in "a, b and c"."""
    leading = ", ".join(words[:-1])
    return f" {last} ".join(filter(None, [leading, *words[-1:]]))


def mid_sentence(name: str) -> str:
    """A name for use inside a sentence: "The party" becomes "the party"."""
    return f"t{name[1:]}" if name.startswith("The ") else name


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters as they are."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """The text, ending in a full stop or other punctuation."""
    text = text.strip()
    return text if text.endswith((".", "!", "?", "…", "”", '"')) else f"{text}."


def join_facts(*facts: str) -> str:
    return " · ".join(filter(None, facts))
