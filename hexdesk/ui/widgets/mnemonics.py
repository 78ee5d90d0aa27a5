"""Assigns mnemonics: the underlined letters by which Alt reaches a menu entry or a button."""

from collections.abc import Sequence


def with_mnemonics(texts: Sequence[str]) -> list[str]:
    """The texts, each with a different letter marked by "&" as far as the letters last.

    If two already mark the same letter, the shorter keeps it.
    """
    marked, unassigned = list(texts), []
    taken: set[str] = set()
    for index in sorted(range(len(texts)), key=lambda index: len(texts[index])):
        letter = texts[index].partition("&")[2][:1].lower()
        if not letter or letter in taken:
            unassigned.append(index)
        taken.add(letter)
    for index in unassigned:
        text = texts[index].replace("&", "")
        free = [i for i, letter in enumerate(text) if letter.isalpha() and letter.lower() not in taken]
        if free:
            initials = [i for i in free if i == 0 or text[i - 1] == " "]
            position = initials[0] if initials else free[0]
            taken.add(text[position].lower())
            text = f"{text[:position]}&{text[position:]}"
        marked[index] = text
    return marked
