"""Finds lines in a journal."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.identity_cache import cached_per_record
from hexdesk.model.note_links import fold_for_search
from hexdesk.model.party import JournalLine

_DAY = re.compile(r"day ([0-9]{1,6})")


def matching_lines(journal: tuple[JournalLine, ...], typed: str) -> list[int]:
    """The places of the lines that hold all the typed words. "day 12" finds the lines of that day."""
    words = fold_for_search(typed).split()
    if day := _DAY.fullmatch(" ".join(words)):
        number = int(day[1])
        return [index for index, line in enumerate(journal) if line.day == number]
    texts: list[str] = _folded_texts(journal).tolist()
    found = list(range(len(journal)))
    for word in sorted(set(words), key=len, reverse=True):  # the longest is likely to leave the fewest
        found = [index for index in found if word in texts[index]]
    return found


@cached_per_record
def _folded_texts(journal: tuple[JournalLine, ...]) -> NDArray[Any]:
    return np.array([fold_for_search(f"{line.text} {line.gm}") for line in journal], dtype=object)
