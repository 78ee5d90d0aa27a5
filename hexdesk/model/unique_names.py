"""Names and ids that differ from those already taken."""

import re
from collections.abc import Collection, Iterator
from itertools import count


def numbered(stem: str, separator: str = " ") -> Iterator[str]:
    """Names to try, without end: "Vale", "Vale 2", "Vale 3"."""
    yield stem
    for number in count(2):
        yield f"{stem}{separator}{number}"


def unused_id(name: str, taken: Collection[str], fallback: str) -> str:
    """An id made from a name, such as "the-vale-2". `fallback` stands for a name with no letter or digit."""
    stem = re.sub(r"[\W_]+", "-", name.lower()).strip("-") or fallback
    return next(candidate for candidate in numbered(stem, "-") if candidate not in taken)
