"""Caches a party's step weights and searches between requests, and across edits to the map."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import NamedTuple

from hexdesk.grid import Hex, HexRect
from hexdesk.routing.cancellation import MAX_QUICK_HEXES, Checkpoint
from hexdesk.routing.graph import Graph
from hexdesk.routing.search import DistanceField
from hexdesk.routing.step_weights import SearchOptions, WeightCache

WeightCaches = dict[SearchOptions, WeightCache]
_Key = tuple[Hashable, Hex]
_MIN_RADIUS = 24
_MAX_CACHED_NODES = 8_300_000  # two searches of the largest map
_MAX_CACHED_SEARCHES = 64


class SearchRequest(NamedTuple):
    """What to search: from which hex, on which version of the map, and how to build a window's graph."""

    graph_key: Hashable  # all that the graph depends on, but for the map
    version: object  # stands for the map's state, and is compared by identity
    whole: HexRect  # the whole map
    source: Hex
    build_graph: Callable[[HexRect], Graph]


class _Search(NamedTuple):
    field: DistanceField
    radius: int
    version: object


class SearchCache:
    """One party's cache of step weights and of its most recent searches."""

    def __init__(self, weight_caches: WeightCaches | None = None) -> None:
        """Parties that pay alike for every step may share `weight_caches`."""
        self._weight_caches = {} if weight_caches is None else weight_caches
        self._searches: dict[_Key, _Search] = {}

    def weight_cache(self, options: SearchOptions) -> WeightCache:
        """The cache of step weights for these options."""
        return self._weight_caches.setdefault(options.pricing, {})

    def distance_field(
        self, request: SearchRequest, aim: Hex | float, span: int, checkpoint: Checkpoint
    ) -> DistanceField:
        """A search that has settled `aim`, which is a hex or a weight to search up to.

        It continues a cached search if it can. Otherwise it searches a window of at least `span` hexes
        around the source, and doubles the radius until that is enough.
        """
        key = request.graph_key, request.source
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
            field = DistanceField(
                self._graph(request, window), request.source, whole, earlier.field if earlier else None
            )
            self._store(key, _Search(field, radius, request.version))
            if field.settle(aim, partial(checkpoint, len(window))):
                return field
            radius *= 2

    def _graph(self, request: SearchRequest, window: HexRect) -> Graph:
        """The window's graph, shared with a cached search from another hex if there is one."""
        for (options, _), (field, _, version) in self._searches.items():
            if version is request.version and field.window == window and options == request.graph_key:
                return field.graph
        return request.build_graph(window)

    def _store(self, key: _Key, search: _Search) -> None:
        """Caches a search, and drops the oldest ones that exceed the limits."""
        others = [(other, each) for other, each in self._searches.items() if other != key]
        # Counted apart, or the odds' many short detours would push out a long route's search.
        short = [item for item in others if item[1].radius == _MIN_RADIUS]
        long = [item for item in others if item[1].radius > _MIN_RADIUS]
        kept = short[-_MAX_CACHED_SEARCHES:] + long[-_MAX_CACHED_SEARCHES:]
        room = _MAX_CACHED_NODES - search.field.size
        while kept and sum(each.field.size for _, each in kept) > room:
            del kept[0]
        self._searches = dict(kept) | {key: search}  # a new one, since other threads may be reading


def _should_search_whole_map(window: HexRect, whole: HexRect) -> bool:
    """True if the window is half of the map anyway, unless that would turn a quick search into a slow one."""
    if len(whole) <= MAX_QUICK_HEXES:
        return 2 * len(window) >= len(whole)
    return len(window) > MAX_QUICK_HEXES and 2 * len(window) > len(whole)
