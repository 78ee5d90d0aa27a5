"""A window of the map as the arrays that a search runs on.

The rulebook prices one step at a time, but a map has few different steps: each is priced once.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame, Hex
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known, Transport
from hexdesk.model.sides import OPEN, Side
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.passage import as_met, is_ship
from hexdesk.travel.nodes import Ints, Nodes
from hexdesk.travel.tariff import Tariff, Toll

Floats = NDArray[np.float64]
Codes = NDArray[np.uint16]
_Kind = tuple[Ground | None, Ground | None, Side, bool]  # from, to, what is between, and whether it boards
_WALL, _BARRED = 0, (math.inf, False)
_RIVERS = (frozenset[str](), frozenset({"stream"}), frozenset({"river"}), frozenset({"stream", "river"}))
_STATES = (Known.UNKNOWN, Known.EXPLORED, Known.MISCHARTED)  # those that rules tell apart
_STATE_OF = np.array([_STATES.index(each) if each in _STATES else 0 for each in Known], np.uint16)
_MOST_CHANGED = 50  # one node in this many; past that, searching afresh is quicker than mending
_CHUNK = 1 << 14  # nodes whose edges fit in the processor's cache


class Start(NamedTuple):
    at: Hex
    boards_at: tuple[Hex, ...] = ()  # the neighbours where the party can go aboard its ship


class Graph:
    """An edge is a node × 6 + a direction.

    If the way goes on afoot, all the nodes come again for that part of it, and a step that leaves the
    transport leaps to the second set.
    """

    def __init__(
        self, land: Land, tariff: Tariff, window: Frame, start: Start, only_known: Layer | None
    ) -> None:
        self.nodes = nodes = Nodes(window)
        self.source = nodes.of(start.at)
        self._deltas = np.array(nodes.deltas)[:, None]
        self._codes = nodes.spread(_codes(land, tariff, window, start.at, only_known))
        plain, self._present = _renumbered(self._codes)
        grounds = [_ground(land, code) for code in self._present.tolist()]
        self._marked, which, steps = _marked_edges(land, tariff.transport, nodes, plain, grounds, start)
        # First every pair of plain grounds with nothing between them, then the marked edges.
        kinds = [(here, there, OPEN, False) for here in grounds for there in grounds] + steps
        self.layers = [0, nodes.count] if tariff.terms.then_afoot else [0]
        tolls: list[Toll] = [
            tariff.toll(here, there, side, bool(afoot), boarding) if here and there else _BARRED
            for afoot in self.layers
            for here, there, side, boarding in kinds
        ]
        self.weights: Floats = np.array([weight for weight, _ in tolls], np.float64)
        self.leaps: Ints = np.array([leaves for _, leaves in tolls]) * self.layers[-1]
        # For each of two layers, whether the other is at least as good at every step.
        weights = self.weights.reshape(len(self.layers), -1)
        self.rivalled = (weights[::-1] <= weights).all(1) & bool(self.layers[-1])
        by_layer = np.stack((self.weights, self.leaps)).reshape(-1, len(kinds))
        self._pairs = by_layer[:, : len(grounds) ** 2].reshape(-1, len(grounds), len(grounds))
        self.kinds = np.empty((nodes.count * len(self.layers), 6), np.min_scalar_type(len(tolls)))
        self._fill_kinds(plain, len(grounds))
        self.kinds.put(self._marked, len(grounds) ** 2 + which)
        if self.layers[-1]:
            np.add(self.kinds[: nodes.count], len(kinds), out=self.kinds[nodes.count :])
        # To each node: how far back the one before it is, the direction from there, and the leap.
        self.ways_in = [
            (leap - delta, (direction + 3) % 6, leap)
            for leap in self.layers
            for direction, delta in enumerate(nodes.deltas)
        ]

    def onward(self, nodes: Ints) -> tuple[Ints, Floats]:
        """Where the steps from these nodes lead, and their weights, as [direction, node]."""
        kinds, ends = self.kinds.take(nodes, 0).T.astype(np.intp, order="C"), nodes + self._deltas
        if self.layers[-1]:
            ends += self.leaps.take(kinds)
        return ends, self.weights.take(kinds, mode="clip")

    def inward(self, nodes: Ints) -> tuple[Ints, Floats]:
        """Where the steps to these nodes come from, and their weights."""
        backs, directions, leaps = np.array(self.ways_in).T[:, :, None]
        origins = nodes - backs
        kinds = self.kinds.take(origins * 6 + directions)
        return origins, np.where(self.leaps.take(kinds) == leaps, self.weights.take(kinds), math.inf)

    def around(self, nodes: Ints) -> Ints:
        """Every node of these nodes' hexes and of their neighbours."""
        return np.unique(
            np.add.outer(nodes % self.nodes.count, np.add.outer([0, *self.nodes.deltas], self.layers))
        )

    def changes_since(self, old: "Graph") -> Ints | None:
        """Both ends of every edge that differs from an earlier one of this search; None if most may."""
        if (self.rivalled != old.rivalled).any():
            return None
        _, mine, theirs = np.intersect1d(self._present, old._present, return_indices=True)
        if (self._pairs[:, mine][:, :, mine] != old._pairs[:, theirs][:, :, theirs]).any():
            return None
        marked = np.add.outer(
            np.multiply(self.layers, 6), np.concatenate((self._marked, old._marked))
        ).ravel()
        now, before = self.kinds.take(marked), old.kinds.take(marked)
        differ = (self.weights[now] != old.weights[before]) | (self.leaps[now] != old.leaps[before])
        changed = np.concatenate((np.flatnonzero(self._codes != old._codes), marked[differ] // 6))
        return self.around(changed) if len(changed) < self.nodes.count // _MOST_CHANGED else None

    def _fill_kinds(self, plain: Codes, grounds: int) -> None:
        margin, count = max(self.nodes.deltas), self.nodes.count
        padded = np.pad(plain, margin).astype(self.kinds.dtype, copy=False)
        for first in range(0, count, _CHUNK):
            kinds, around = self.kinds[first : min(first + _CHUNK, count)], padded[first:]
            here = around[margin:][: len(kinds)] * grounds
            for direction, delta in enumerate(self.nodes.deltas):
                kinds[:, direction] = here + around[margin + delta :][: len(kinds)]


def _codes(land: Land, tariff: Tariff, window: Frame, source: Hex, only_known: Layer | None) -> Codes:
    """What each hex is like, but for numbers of its own: 1 + terrain + knowledge × 256 + rivers × 1024."""
    terms, part = tariff.terms, land.frame.slices(window)
    codes: Codes = land.world.terrain.array[part] + np.uint16(1)
    if land.party.fog and terms.goal in ("expected", "safety"):
        codes += _STATE_OF[land.party.fog.array[part]] << 8
    if is_ship(tariff.transport):
        channels = land.sides.channels
        ys, xs = window.cells(channels)
        rivers = np.fromiter(map(_RIVERS.index, channels.values()), np.uint16, len(channels))
        inside = _inside(window, ys, xs)
        codes[ys[inside], xs[inside]] += rivers[inside] << 10
    own = codes[window.cell(source)]
    if only_known and terms.goal != "obstacles":
        codes *= only_known.array[part] >= Known.SEEN.value
    codes[window.cells(at for at in terms.avoid if at in window)] = _WALL
    codes[window.cell(source)] = own
    return codes


def _ground(land: Land, code: int) -> Ground | None:
    if code == _WALL:
        return None
    code -= 1
    return land.alike(code & 255, _STATES[code >> 8 & 3], None, _RIVERS[code >> 10])


def _marked_edges(
    land: Land,
    transport: Transport | None,
    nodes: Nodes,
    plain: Codes,
    plain_grounds: list[Ground | None],
    start: Start,
) -> tuple[Ints, Ints, list[_Kind]]:
    """Those with a path, a river or a cliff, by a hex with numbers of its own, or going aboard.

    With each one's index to a list of their kinds. Where an edge comes twice, the later counts.
    """
    window, steps, deltas = nodes.window, land.sides.steps, np.array(nodes.deltas)
    odd = {node: at for at in land.overridden if at in window and plain[node := nodes.of(at)] != _WALL}
    index: dict[Ground, int] = {}
    own = [index.setdefault(land.ground(at), len(plain_grounds) + len(index)) for at in odd.values()]
    grounds, numbers = [*plain_grounds, *index], {OPEN: 0}
    met = np.array(
        [numbers.setdefault(as_met(side, transport), len(numbers)) for side in steps.different], np.intp
    )
    all_sides = list(numbers)
    ground_at = plain.astype(np.min_scalar_type(len(grounds)))
    ground_at[list(odd)] = own

    middles = np.repeat(np.fromiter(odd, np.intp), 6)
    around = middles + np.tile(deltas, len(odd))
    rows = slice(*steps.origins.searchsorted([window.hex(0, 0), window.hex(window.rows, 0)]))
    inside = rows.start + np.flatnonzero(_inside(window, *window.cells(steps.origins[rows])))
    marked = [nodes.of_cells(*window.cells(ends[inside])) for ends in (steps.origins, steps.targets)]
    origins, targets = np.hstack(([middles, around], [around, middles], marked))
    sides = np.concatenate((np.zeros(2 * len(middles), np.intp), met.take(steps.kinds[inside])))

    shape = len(grounds), len(grounds), len(all_sides)
    keys = np.ravel_multi_index((ground_at.take(origins), ground_at.take(targets), sides), shape)
    keys, which = np.unique(keys, return_inverse=True)
    kinds: list[_Kind] = [
        (grounds[here], grounds[there], all_sides[side], False)
        for here, there, side in np.transpose(np.unravel_index(keys, shape)).tolist()
    ]
    order = deltas.argsort()
    edges = origins * 6 + order.take(deltas[order].searchsorted(targets - origins))
    for berth in (berth for berth in start.boards_at if plain[nodes.of(berth)] != _WALL):
        edges = np.append(edges, nodes.of(start.at) * 6 + land.layout.direction(start.at, berth))
        which = np.append(which, len(kinds))
        kinds.append((land.ground(start.at), land.ground(berth), land.side(start.at, berth), True))
    return edges, which, kinds


def _inside(window: Frame, ys: Ints, xs: Ints) -> NDArray[np.bool_]:
    return (ys >= 0) & (ys < window.rows) & (xs >= 0) & (xs < window.columns)


def _renumbered(codes: Codes) -> tuple[Codes, Ints]:
    """Each code's place among those that occur, and those. By chunks, since NumPy widens every index."""
    chunks = np.array_split(codes, 1 + len(codes) // _CHUNK // 4)
    present = np.flatnonzero(sum(np.bincount(chunk, minlength=1 << 12) for chunk in chunks))
    places = np.zeros(1 << 12, np.uint16)
    places[present] = np.arange(len(present))
    return np.concatenate([places.take(chunk, mode="clip") for chunk in chunks]), present
