"""Groups the steps of a window into kinds. A rulebook prices one step at a time, but a map has few kinds."""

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
# A kind of step: from, to, the side between, and whether the party boards. None is a hex that is walled off.
StepKind = tuple[Ground | None, Ground | None, Side, bool]

_WALL = 0
_RIVER_SETS = (frozenset[str](), frozenset({"stream"}), frozenset({"river"}), frozenset({"stream", "river"}))
_FOG_STATES = (Known.UNKNOWN, Known.EXPLORED, Known.MISCHARTED)  # those that rules tell apart
_FOG_STATE_INDEX = np.array(
    [_FOG_STATES.index(each) if each in _FOG_STATES else 0 for each in Known], np.uint16
)
_CODE_COUNT = 1 << 12
_CHUNK = 1 << 14  # nodes whose edges fit in the processor's cache


class _Steps(NamedTuple):
    origins: Ints
    targets: Ints
    sides: Ints  # indexes into a list of distinct sides


class StepKinds:
    """The kind of every edge in a window. An edge's number is its node × 6 + its direction.

    Most edges are plain: their kind follows from the codes of their two ends (see `_hex_codes`).
    The rest are special, and are listed one by one.
    """

    def __init__(
        self, land: Land, nodes: Nodes, options: Terms, start: Start, only_known: Layer | None
    ) -> None:
        """`only_known` is the party's fog, if the search must keep to hexes that it has seen."""
        self._nodes = nodes
        self.codes = nodes.spread(_hex_codes(land, nodes.window, options, start.at, only_known))
        self._code_indexes, self.present_codes = _renumbered(self.codes)
        hex_kinds = [_hex_kind(land, code) for code in self.present_codes.tolist()]
        # First come the plain kinds, as a square with a row and a column for each code that is present.
        self.distinct: list[StepKind] = [
            (here, there, OPEN, False) for here in hex_kinds for there in hex_kinds
        ]
        self.special_edges, self._special_kinds = self._find_special_edges(
            land, land.party.transport(options.using), hex_kinds
        )
        for ship_at in start.boards_at:
            if self.codes[nodes.of(ship_at)] != _WALL:
                self._add_boarding_edge(land, start.at, ship_at)

    def _add_boarding_edge(self, land: Land, shore: Hex, ship_at: Hex) -> None:
        edge = self._nodes.of(shore) * 6 + land.layout.direction(shore, ship_at)
        self.special_edges = np.append(self.special_edges, edge)
        self._special_kinds = np.append(self._special_kinds, len(self.distinct))
        self.distinct.append((land.ground(shore), land.ground(ship_at), land.side(shore, ship_at), True))

    def write(self, kinds: NDArray[Any]) -> None:
        """Fills [node, direction] with indexes to `distinct`."""
        deltas, margin = self._nodes.deltas, max(self._nodes.deltas)
        padded = np.pad(self._code_indexes, margin).astype(kinds.dtype, copy=False)
        for first in range(0, len(kinds), _CHUNK):
            chunk, around = kinds[first : first + _CHUNK], padded[first:]
            rows = around[margin:][: len(chunk)] * len(self.present_codes)
            for direction, delta in enumerate(deltas):
                chunk[:, direction] = rows + around[margin + delta :][: len(chunk)]
        kinds.put(self.special_edges, self._special_kinds)  # where an edge is listed twice, the later counts

    def _find_special_edges(
        self, land: Land, transport: Transport | None, plain_kinds: list[Ground | None]
    ) -> tuple[Ints, Ints]:
        """The edges that touch a hex with overrides or have something on their side; and their kinds."""
        nodes, deltas = self._nodes, np.array(self._nodes.deltas)
        overridden = {nodes.of(at): at for at in land.overridden if at in nodes.window}
        overridden = {node: at for node, at in overridden.items() if self.codes[node] != _WALL}
        indexes: dict[Ground, int] = {}
        overridden_kinds = [
            indexes.setdefault(land.ground(at), len(plain_kinds) + len(indexes)) for at in overridden.values()
        ]
        hex_kinds = [*plain_kinds, *indexes]
        hex_kind_at = self._code_indexes.astype(np.min_scalar_type(len(hex_kinds)))
        hex_kind_at[list(overridden)] = overridden_kinds

        centres = np.repeat(np.fromiter(overridden, np.intp), 6)
        around, open_sides = centres + np.tile(deltas, len(overridden)), np.zeros_like(centres)
        crossings, sides = _steps_with_sides(land, nodes, transport)
        steps = _Steps(*np.hstack(((centres, around, open_sides), (around, centres, open_sides), crossings)))

        shape = len(hex_kinds), len(hex_kinds), len(sides)
        keys = np.ravel_multi_index(
            (hex_kind_at[steps.origins], hex_kind_at[steps.targets], steps.sides), shape
        )
        keys, edge_kinds = np.unique(keys, return_inverse=True)
        edge_kinds += len(self.distinct)
        for here, there, side in np.transpose(np.unravel_index(keys, shape)).tolist():
            self.distinct.append((hex_kinds[here], hex_kinds[there], sides[side], False))
        order = deltas.argsort()
        return steps.origins * 6 + order[
            deltas[order].searchsorted(steps.targets - steps.origins)
        ], edge_kinds


def _steps_with_sides(land: Land, nodes: Nodes, transport: Transport | None) -> tuple[_Steps, list[Side]]:
    """The window's steps that follow a path or cross a river or a cliff, and their sides (OPEN first)."""
    steps, window, indexes = land.sides.steps, nodes.window, {OPEN: 0}
    side_indexes = [indexes.setdefault(as_met(side, transport), len(indexes)) for side in steps.different]
    rows = slice(*steps.origins.searchsorted([window.hex(0, 0), window.hex(window.rows, 0)]))
    inside = rows.start + np.flatnonzero(_inside(window, *window.cells(steps.origins[rows])))
    origins, targets = (
        nodes.of_cells(*window.cells(ends[inside])) for ends in (steps.origins, steps.targets)
    )
    return _Steps(origins, targets, np.array(side_indexes, np.intp)[steps.kinds[inside]]), list(indexes)


def _hex_codes(land: Land, window: Frame, options: Terms, source: Hex, only_known: Layer | None) -> Codes:
    """A code for each hex, ignoring its overrides: 1 + terrain + fog state × 256 + rivers × 1024."""
    slices = land.frame.slices(window)
    codes: Codes = land.world.terrain.array[slices] + np.uint16(1)
    if land.party.fog and options.goal in ("expected", "safety"):
        codes += _FOG_STATE_INDEX[land.party.fog.array[slices]] << 8
    if is_ship(land.party.transport(options.using)):
        channels = land.sides.channels
        ys, xs = window.cells(channels)
        rivers = np.fromiter(map(_RIVER_SETS.index, channels.values()), np.uint16, len(channels))
        inside = _inside(window, ys, xs)
        codes[ys[inside], xs[inside]] += rivers[inside] << 10
    source_code = codes[window.cell(source)]
    if only_known and options.goal != "obstacles":
        codes *= only_known.array[slices] >= Known.SEEN.value
    codes[window.cells(at for at in options.avoid if at in window)] = _WALL
    codes[window.cell(source)] = source_code
    return codes


def _hex_kind(land: Land, code: int) -> Ground | None:
    if code == _WALL:
        return None
    code -= 1
    return land.alike(code & 255, _FOG_STATES[code >> 8 & 3], None, _RIVER_SETS[code >> 10])


def _inside(window: Frame, ys: Ints, xs: Ints) -> NDArray[np.bool_]:
    return (ys >= 0) & (ys < window.rows) & (xs >= 0) & (xs < window.columns)


def _renumbered(codes: Codes) -> tuple[Codes, Ints]:
    """Each code's index among those that occur, and those codes. Chunked, as NumPy widens every index."""
    chunks = np.array_split(codes, 1 + len(codes) // _CHUNK // 4)
    present_codes = np.flatnonzero(sum(np.bincount(chunk, minlength=_CODE_COUNT) for chunk in chunks))
    code_indexes = np.zeros(_CODE_COUNT, np.uint16)
    code_indexes[present_codes] = np.arange(len(present_codes))
    return np.concatenate([code_indexes.take(chunk, mode="clip") for chunk in chunks]), present_codes
