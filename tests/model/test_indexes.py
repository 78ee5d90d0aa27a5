"""What is patched from an earlier version equals what is worked out afresh."""

from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from hexdesk.grid import HexRect, Layout
from hexdesk.identity_cache import cached_per_record, not_in_both
from hexdesk.model.record_index import keys_per_record, side_key

_RUN = st.lists(st.integers(0, 9), max_size=4)
_SPLICE = st.tuples(st.integers(0, 12), st.integers(0, 3), st.lists(_RUN, max_size=3))


@seed(1)
@settings(max_examples=60, deadline=None)
@given(st.lists(_RUN, max_size=12), st.lists(_SPLICE, max_size=6))
def test_an_index_follows_any_edits(first, splices):
    runs, records = keys_per_record(iter), tuple(first)
    for start, dropped, added in splices:
        before, records = records, (*records[:start], *added, *records[start + dropped :])
        assert sorted(map(id, not_in_both(before, records))) == sorted(
            {*map(id, before)} ^ {*map(id, records)}
        )
        index = runs(records).index
        for key in range(10):
            assert index.at(key) == [n for n, run in enumerate(records) for each in run if each == key]
        assert index.contains(np.arange(10)).tolist() == [bool(index.at(key)) for key in range(10)]


def test_only_the_changed_records_are_worked_out_again():
    asked = []
    sizes = cached_per_record(
        lambda records: np.array([asked.append(each) or len(each) for each in records], int)
    )
    words = tuple("word" * n for n in range(9))
    sizes(words)
    asked.clear()
    assert sizes((*words[:4], "new", *words[5:])).tolist() == [0, 4, 8, 12, 3, 20, 24, 28, 32]
    assert asked == ["new"]


@pytest.mark.parametrize("orientation", ["flat", "pointy"])
@pytest.mark.parametrize("shifted", ["even", "odd"])
def test_no_two_sides_share_a_key(orientation, shifted):
    hex_rect = HexRect(Layout.of(orientation, shifted), -3, -3, 7, 7)
    sides = [(a, b) for a, b in combinations(hex_rect, 2) if hex_rect.layout.adjacent(a, b)]
    assert len({side_key(*side) for side in sides}) == len(sides) > 100
