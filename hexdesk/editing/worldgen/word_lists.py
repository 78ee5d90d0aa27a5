"""The lists that generated names and notes are drawn from."""

import random
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, TypeVar

from hexdesk.bundled import RESOURCES

T = TypeVar("T")


@cache
def word_lists(name: str) -> dict[str, Any]:
    return tomllib.loads((RESOURCES / "worldgen" / f"{name}.toml").read_text("utf-8"))


def words(text: str) -> list[str]:
    """Split a comma-separated list."""
    return [word.strip() for word in text.split(",")]


def without_repeats(items: Sequence[T], rng: random.Random) -> Iterator[T]:
    """The items in a random order, over and over: none comes again until all have come."""
    while True:
        yield from rng.sample(items, len(items))
