"""Sorts the steps of a window into kinds. The rulebook prices one step at a time, but a map has few kinds."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Frame, Hex
from hexdesk.model.layer import Layer
from hexdesk.model.party import Known, Transport
from hexdesk.model.sides import OPEN, Side
from hexdesk.rules.land import Ground, Land
from hexdesk.rules.passage import as_met, is_ship
from hexdesk.travel.nodes import Ints, Nodes
from hexdesk.travel.tariff import Start, Terms

Codes = NDArray[np.uint16]
# From, to, what lies between, and whether the party goes aboard. None is a wall.
Kind = tuple[Ground | None, Ground | None, Side, bool]

_WALL = 0
_RIVERS = (frozenset[str](), frozenset({"stream"}), frozenset({"river"}), frozenset({"stream", "river"}))
_STATES = (Known.UNKNOWN, Known.EXPLORED, Known.MISCHARTED)  # those that rules tell apart
_STATE_OF = np.array([_STATES.index(each) if each in _STATES else 0 for each in Known], np.uint16)
_CODES = 1 << 12
_CHUNK = 1 << 14  # nodes whose edges fit in the processor's cache


class _Steps(NamedTuple):
    origins: Ints
    targets: Ints
    sides: Ints  # indexes to a list of them


class StepKinds:
    """An edge is a node × 6 + a direction.

    Most edges are plain: their kind follows from the codes of their two ends. The rest are marked.
    """

    def __init__(
        self, land: Land, nodes: Nodes, terms: Terms, start: Start, only_known: Layer | None
    ) -> None:
        self._nodes = nodes
        self.codes = nodes.spread(_codes(land, nodes.window, terms, start.at, only_known))
        self._places, self.present = _renumbered(self.codes)
        grounds = [_ground(land, code) for code in self.present.tolist()]
        # First come the plain kinds, as a square with a row and a column for each code that is present.
        self.different: list[Kind] = [(here, there, OPEN, False) for here in grounds for there in grounds]
        self.marked, self._marks = self._mark(land, land.party.transport(terms.using), grounds)
        for berth in (berth for berth in start.boards_at if self.codes[nodes.of(berth)] != _WALL):
            edge = nodes.of(start.at) * 6 + land.layout.direction(start.at, berth)
            self.marked, self._marks = (
                np.append(self.marked, edge),
                np.append(self._marks, len(self.different)),
            )
            self.different.append(
                (land.ground(start.at), land.ground(berth), land.side(start.at, berth), True)
            )

    def write(self, kinds: NDArray[Any]) -> None:
        """Fills [node, direction] with indexes to `different`."""
        deltas, margin = self._nodes.deltas, max(self._nodes.deltas)
        padded = np.pad(self._places, margin).astype(kinds.dtype, copy=False)
        for first in range(0, len(kinds), _CHUNK):
            chunk, around = kinds[first : first + _CHUNK], padded[first:]
            rows = around[margin:][: len(chunk)] * len(self.present)
            for direction, delta in enumerate(deltas):
                chunk[:, direction] = rows + around[margin + delta :][: len(chunk)]
        kinds.put(self.marked, self._marks)  # where an edge is marked twice, the later counts

    def _mark(self, land: Land, transport: Transport | None, plain: list[Ground | None]) -> tuple[Ints, Ints]:
        """The edges by a hex with numbers of its own, or with something on their side; and their kinds."""
        nodes, deltas = self._nodes, np.array(self._nodes.deltas)
        odd = {nodes.of(at): at for at in land.overridden if at in nodes.window}
        odd = {node: at for node, at in odd.items() if self.codes[node] != _WALL}
        numbers: dict[Ground, int] = {}
        own = [numbers.setdefault(land.ground(at), len(plain) + len(numbers)) for at in odd.values()]
        grounds = [*plain, *numbers]
        ground_at = self._places.astype(np.min_scalar_type(len(grounds)))
        ground_at[list(odd)] = own

        middles = np.repeat(np.fromiter(odd, np.intp), 6)
        around, open_sides = middles + np.tile(deltas, len(odd)), np.zeros_like(middles)
        crossings, sides = _steps_with_sides(land, nodes, transport)
        steps = _Steps(*np.hstack(((middles, around, open_sides), (around, middles, open_sides), crossings)))

        shape = len(grounds), len(grounds), len(sides)
        keys = np.ravel_multi_index((ground_at[steps.origins], ground_at[steps.targets], steps.sides), shape)
        keys, marks = np.unique(keys, return_inverse=True)
        marks += len(self.different)
        for here, there, side in np.transpose(np.unravel_index(keys, shape)).tolist():
            self.different.append((grounds[here], grounds[there], sides[side], False))
        order = deltas.argsort()
        return steps.origins * 6 + order[deltas[order].searchsorted(steps.targets - steps.origins)], marks


def _steps_with_sides(land: Land, nodes: Nodes, transport: Transport | None) -> tuple[_Steps, list[Side]]:
    """Those of the window that follow a path or cross a river or a cliff. The first side listed is open."""
    steps, window, numbers = land.sides.steps, nodes.window, {OPEN: 0}
    met = [numbers.setdefault(as_met(side, transport), len(numbers)) for side in steps.different]
    rows = slice(*steps.origins.searchsorted([window.hex(0, 0), window.hex(window.rows, 0)]))
    inside = rows.start + np.flatnonzero(_inside(window, *window.cells(steps.origins[rows])))
    origins, targets = (
        nodes.of_cells(*window.cells(ends[inside])) for ends in (steps.origins, steps.targets)
    )
    return _Steps(origins, targets, np.array(met, np.intp)[steps.kinds[inside]]), list(numbers)


def _codes(land: Land, window: Frame, terms: Terms, source: Hex, only_known: Layer | None) -> Codes:
    """What each hex is like, but for numbers of its own: 1 + terrain + knowledge × 256 + rivers × 1024."""
    part = land.frame.slices(window)
    codes: Codes = land.world.terrain.array[part] + np.uint16(1)
    if land.party.fog and terms.goal in ("expected", "safety"):
        codes += _STATE_OF[land.party.fog.array[part]] << 8
    if is_ship(land.party.transport(terms.using)):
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


def _inside(window: Frame, ys: Ints, xs: Ints) -> NDArray[np.bool_]:
    return (ys >= 0) & (ys < window.rows) & (xs >= 0) & (xs < window.columns)


def _renumbered(codes: Codes) -> tuple[Codes, Ints]:
    """Each code's place among those that occur, and those. By chunks, since NumPy widens every index."""
    chunks = np.array_split(codes, 1 + len(codes) // _CHUNK // 4)
    present = np.flatnonzero(sum(np.bincount(chunk, minlength=_CODES) for chunk in chunks))
    places = np.zeros(_CODES, np.uint16)
    places[present] = np.arange(len(present))
    return np.concatenate([places.take(chunk, mode="clip") for chunk in chunks]), present
