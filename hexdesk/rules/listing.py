"""Names, as a sentence has them."""


def listed(words: list[str], last: str = "and") -> str:
    """ "a, b and c"."""
    return f" {last} ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def in_a_sentence(name: str) -> str:
    """ "The party", where it is not the first word."""
    return f"t{name[1:]}" if name.startswith("The ") else name
