"""Keeps a party's prices and searches for its next question, even if the map is edited meanwhile."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from hexdesk.grid import Frame, Hex
from hexdesk.travel.graph import Graph
from hexdesk.travel.search import Field
from hexdesk.travel.tariff import Terms, Tolls
from hexdesk.travel.watch import QUICK, Watch

_Key = tuple[Hashable, Hex]
_LEAST_RADIUS = 24
_KEPT_NODES, _KEPT_SEARCHES = 8_300_000, 64  # two searches of the largest map


class Question(NamedTuple):
    terms: Hashable  # all that the graph depends on, but for the map
    version: object
    whole: Frame
    source: Hex
    graph_of: Callable[[Frame], Graph]


class _Search(NamedTuple):
    field: Field
    radius: int
    version: object


class Groundwork:
    def __init__(self) -> None:
        self._tolls: defaultdict[Terms, Tolls] = defaultdict(dict)
        self._searches: dict[_Key, _Search] = {}

    def tolls(self, terms: Terms) -> Tolls:
        return self._tolls[Terms(terms.using, terms.allow, terms.goal)]

    def field(self, asked: Question, aim: Hex | float, span: int, watch: Watch) -> Field:
        """Searches windows ever wider than `span` hexes from the source, until one settles `aim`."""
        key = asked.terms, asked.source
        earlier, radius, whole = self._searches.get(key), _LEAST_RADIUS, asked.whole
        if earlier and earlier.version is asked.version:
            field = earlier.field
            within = not isinstance(aim, Hex) or aim in field.window
            if within and field.settle(aim, partial(watch, len(field.window))):
                return field
            radius = 2 * earlier.radius
        while radius < span:  # the same few sizes, so that the search after an edit matches the one before
            radius *= 2
        while True:
            window = whole.around(asked.source, radius)
            if len(whole) <= min(2 * len(window), QUICK) or QUICK < len(window) > len(whole) / 2:
                window = whole
            watch(len(window))
            field = Field(self._graph(asked, window), asked.source, whole, earlier.field if earlier else None)
            self._keep(key, _Search(field, radius, asked.version))
            if field.settle(aim, partial(watch, len(window))):
                return field
            radius *= 2

    def _graph(self, asked: Question, window: Frame) -> Graph:
        """Searches from different hexes can share one."""
        for (terms, _), (field, _, version) in self._searches.items():
            if version is asked.version and field.window == window and terms == asked.terms:
                return field.graph
        return asked.graph_of(window)

    def _keep(self, key: _Key, search: _Search) -> None:
        kept = [(other, each) for other, each in self._searches.items() if other != key][-_KEPT_SEARCHES:]
        room = _KEPT_NODES - search.field.size
        while kept and sum(each.field.size for _, each in kept) > room:
            del kept[0]
        self._searches = dict(kept) | {key: search}  # a new one, since other threads may be reading
