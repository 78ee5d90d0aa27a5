"""Caches a party's step weights and searches between requests, and across edits to the map."""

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
_MIN_RADIUS = 24
_MAX_CACHED_NODES = 8_300_000  # two searches of the largest map
_MAX_CACHED_SEARCHES = 64


class Question(NamedTuple):
    """What to search: from which hex, on which version of the map, and how to build a window's graph."""

    terms: Hashable  # all that the graph depends on, but for the map
    version: object  # stands for the map's state, and is compared by identity
    whole: Frame  # the whole map
    source: Hex
    graph_of: Callable[[Frame], Graph]


class _Search(NamedTuple):
    field: Field
    radius: int
    version: object


class Groundwork:
    """One party's cache of step weights and of its most recent searches."""

    def __init__(self) -> None:
        self._weight_caches: defaultdict[Terms, Tolls] = defaultdict(dict)
        self._searches: dict[_Key, _Search] = {}

    def tolls(self, options: Terms) -> Tolls:
        """The cache of step weights for these options."""
        return self._weight_caches[Terms(options.using, options.allow, options.goal)]

    def field(self, request: Question, aim: Hex | float, span: int, checkpoint: Watch) -> Field:
        """A search that has settled `aim`, which is a hex or a weight to search up to.

        It continues a cached search if it can. Otherwise it searches a window of at least `span` hexes
        around the source, and doubles the radius until that is enough.
        """
        key = request.terms, request.source
        earlier, radius, whole = self._searches.get(key), _MIN_RADIUS, request.whole
        if earlier and earlier.version is request.version:
            field = earlier.field
            in_window = not isinstance(aim, Hex) or aim in field.window
            if in_window and field.settle(aim, partial(checkpoint, len(field.window))):
                return field
            radius = 2 * earlier.radius
        while radius < span:  # the same few sizes, so that the search after an edit matches the one before
            radius *= 2
        while True:
            window = whole.around(request.source, radius)
            if _should_search_whole_map(window, whole):
                window = whole
            checkpoint(len(window))
            field = Field(
                self._graph(request, window), request.source, whole, earlier.field if earlier else None
            )
            self._store(key, _Search(field, radius, request.version))
            if field.settle(aim, partial(checkpoint, len(window))):
                return field
            radius *= 2

    def _graph(self, request: Question, window: Frame) -> Graph:
        """The window's graph, shared with a cached search from another hex if there is one."""
        for (options, _), (field, _, version) in self._searches.items():
            if version is request.version and field.window == window and options == request.terms:
                return field.graph
        return request.graph_of(window)

    def _store(self, key: _Key, search: _Search) -> None:
        """Caches a search, and drops the oldest ones that exceed the limits."""
        kept = [(other, each) for other, each in self._searches.items() if other != key][
            -_MAX_CACHED_SEARCHES:
        ]
        room = _MAX_CACHED_NODES - search.field.size
        while kept and sum(each.field.size for _, each in kept) > room:
            del kept[0]
        self._searches = dict(kept) | {key: search}  # a new one, since other threads may be reading


def _should_search_whole_map(window: Frame, whole: Frame) -> bool:
    """True if the window is half of the map anyway, unless that would turn a quick search into a slow one."""
    if len(whole) <= QUICK:
        return 2 * len(window) >= len(whole)
    return len(window) > QUICK and 2 * len(window) > len(whole)
