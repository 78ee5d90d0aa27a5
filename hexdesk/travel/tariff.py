"""Turns a rulebook's prices into the arrays that a search runs on.

The rulebook prices one step at a time, but a map has few different steps: each is priced once.
"""

import math
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame, Hex
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known
from hexdesk.model.route import Goal
from hexdesk.model.sides import OPEN, Side
from hexdesk.rules.land import Ground
from hexdesk.rules.march import March
from hexdesk.rules.passage import Barrier, Price, Step, is_ship
from hexdesk.travel.search import WALL, Graph, node_deltas, node_of

# A weight packs the cost, then the checks, then the steps off a path, so that ties fall in that order.
_CHECK = 1 << 12
_COST = 1 << 25
_DAYS_FOR_CERTAIN_HARM = 50  # so the safest route gives a day to shed two points of risk
_OFF_PATH = 20  # how much dearer a step off a path counts, when keeping to paths
# When looking for what is in the way, barriers are merely dear.
_ALLOWABLE, _HARD = 3e3, 1e5
_RIVERS = (frozenset[str](), frozenset({"stream"}), frozenset({"river"}), frozenset({"stream", "river"}))
_KNOWN = (0, 0, 0, 0, 1, 2)  # by `Known`: the states that rules tell apart


class Terms(NamedTuple):
    using: str | None = None
    allow: tuple[str, ...] = ()
    goal: Goal | Literal["obstacles"] = "cost"
    avoid: frozenset[Hex] = frozenset()


class Tariff:
    def __init__(self, march: March, terms: Terms, only_known: Layer | None) -> None:
        self._march, self._land, self.terms = march, march.land, terms
        self._only_known = only_known
        self.transport = march.party.transport(terms.using)
        self._grain = float(march.grain(self.transport))
        self._day = march.budget(2, self.transport) - march.budget(1, self.transport)
        self._weights: dict[object, float] = {}

    def weight_of(self, cost: float) -> float:
        """The greatest weight of a route that costs this much."""
        return (math.floor(cost / self._grain + 1e-6) + 1) * _COST - 1

    def _weight(self, here: Ground, there: Ground, side: Side, boarding: bool = False) -> float:
        key = here, there, side, boarding
        if key not in self._weights:
            at = self._march.at
            way = self._march.way_between(
                at, at, here, there, side, self.transport, self.terms.allow, boarding
            )
            self._weights[key] = self._weigh(way)
        return self._weights[key]

    def _weigh(self, way: Step | Barrier) -> float:
        goal = self.terms.goal
        if goal == "obstacles":
            return 1 if isinstance(way, Step) else _ALLOWABLE if way.allowance else _HARD
        if isinstance(way, Barrier):
            return math.inf
        price = self._march.price(way)
        assert isinstance(price, Price)
        cost, off_path = price.cost, not (way.side.path or is_ship(way.using))
        if goal == "paths":
            cost *= _OFF_PATH if off_path else 1
        elif goal != "cost":
            cost, risk = self._march.outlook(way)
            cost += risk * _DAYS_FOR_CERTAIN_HARM * self._day if goal == "safety" else 0
        return max(1, round(cost / self._grain)) * _COST + price.checks * _CHECK + off_path

    def step_weight(self, origin: Hex, target: Hex, boarding: bool = False) -> float:
        land = self._land
        return self._weight(land.ground(origin), land.ground(target), land.side(origin, target), boarding)

    def graph(self, window: Frame, source: Hex, boards_at: tuple[Hex, ...]) -> Graph:
        """`boards_at` are the neighbours of the source where the party can go aboard its ship."""
        classes, grounds = self._classes(window, source)
        table = np.full((len(grounds) + 1,) * 2, math.inf)
        table[1:, 1:] = [[self._weight(here, there, OPEN) for there in grounds] for here in grounds]
        deltas = node_deltas(window)
        edges, weights = self._marked_sides(window, classes, grounds)
        odd = self._odd_steps(window, source, boards_at, classes)
        return Graph(
            classes,
            table,
            np.concatenate((edges, np.fromiter(odd, np.int64))),  # where an edge is in both, the later counts
            np.concatenate((weights, np.fromiter(odd.values(), np.float64))),
            deltas,
            window.layout.flat,
            node_of(window, source),
        )

    def _classes(self, window: Frame, source: Hex) -> tuple[NDArray[np.uint16], list[Ground]]:
        land, part = self._land, self._land.frame.slices(window)
        codes = land.world.terrain.array[part].astype(np.uint16)
        if land.party.fog and self.terms.goal in ("expected", "safety"):
            codes += np.array(_KNOWN, np.uint16)[land.party.fog.array[part]] << 8
        if is_ship(self.transport):
            for at, sizes in land.sides.channels.items():
                if at in window:
                    codes[window.cell(at)] += _RIVERS.index(sizes) << 10
        present = np.flatnonzero(np.bincount(codes.ravel()))
        numbers = np.zeros(present[-1] + 1, np.uint16)
        numbers[present] = np.arange(1, len(present) + 1)
        classes = numbers.take(codes)
        own = classes[window.cell(source)]
        if self._only_known and self.terms.goal != "obstacles":
            classes[self._only_known.array[part] < Known.SEEN] = WALL
        classes[window.cells(at for at in self.terms.avoid if at in window)] = WALL
        classes[window.cell(source)] = own
        states = (Known.UNKNOWN, Known.EXPLORED, Known.MISCHARTED)
        grounds = [land.alike(c & 255, states[c >> 8 & 3], None, _RIVERS[c >> 10]) for c in present.tolist()]
        return np.pad(classes, 1), grounds

    def _marked_sides(
        self, window: Frame, classes: NDArray[np.uint16], grounds: list[Ground]
    ) -> tuple[NDArray[np.int64], NDArray[np.float64]]:
        """The steps with a path, a river or a cliff."""
        marked = self._land.sides.steps
        ys, xs = window.cells(marked.origins)
        inside = np.flatnonzero((ys >= 0) & (ys < window.rows) & (xs >= 0) & (xs < window.columns))
        width, ys, xs = window.columns + 2, ys[inside] + 1, xs[inside] + 1
        to_ys, to_xs = window.cells(marked.targets[inside])
        nodes, targets = ys * width + xs, (to_ys + 1) * width + to_xs + 1
        deltas = np.array(node_deltas(window))[(xs if window.layout.flat else ys) % 2]
        directions = (deltas == (targets - nodes)[:, None]).argmax(1)
        count = len(grounds) + 1
        keys = (marked.kinds[inside] * count + classes.take(nodes)) * count + classes.take(targets)
        different, which = np.unique(keys, return_inverse=True)
        weights = [
            self._weight(grounds[a - 1], grounds[b - 1], marked.different[key // count**2])
            if a and b
            else math.inf
            for key in different.tolist()
            for a, b in [divmod(key % count**2, count)]
        ]
        return nodes * 6 + directions, np.array(weights, np.float64)[which]

    def _odd_steps(
        self, window: Frame, source: Hex, boards_at: tuple[Hex, ...], classes: NDArray[np.uint16]
    ) -> dict[int, float]:
        """The steps into and out of hexes with numbers of their own, and those aboard a ship."""
        layout, deltas, open_at = window.layout, node_deltas(window), classes.ravel().data
        ground, side, odd = self._land.ground, self._land.side, {}
        for at in filter(window.__contains__, self._land.overridden):
            node, here = node_of(window, at), ground(at)
            lane = (window.cell(at)[layout.flat] + 1) % 2
            for direction, (other, delta) in enumerate(zip(layout.neighbours(at), deltas[lane], strict=True)):
                if open_at[node] and open_at[node + delta]:
                    there = ground(other)
                    odd[node * 6 + direction] = self._weight(here, there, side(at, other))
                    odd[(node + delta) * 6 + (direction + 3) % 6] = self._weight(there, here, side(other, at))
        for berth in (berth for berth in boards_at if open_at[node_of(window, berth)]):
            edge = node_of(window, source) * 6 + layout.direction(source, berth)
            odd[edge] = self.step_weight(source, berth, boarding=True)
        return odd
