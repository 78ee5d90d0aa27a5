"""The underlined letters by which Alt reaches an entry or a button."""

from collections.abc import Sequence


def with_mnemonics(texts: Sequence[str]) -> list[str]:
    """Gives each its own letter while any is free. Of two that mark one, the longer takes another."""
    marked, wanting = list(texts), []
    taken: set[str] = set()
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        letter = texts[index].partition("&")[2][:1].lower()
        if not letter or letter in taken:
            wanting.append(index)
        taken.add(letter)
    for index in wanting:
        text = texts[index].replace("&", "")
        if free := [i for i, letter in enumerate(text) if letter.isalpha() and letter.lower() not in taken]:
            place = min(free, key=lambda i: i > 0 and text[i - 1] != " ")
            taken.add(text[place].lower())
            text = f"{text[:place]}&{text[place:]}"
        marked[index] = text
    return marked
