"""Groups the steps of a window into kinds. A rulebook prices one step at a time, but a map has few kinds."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import Hex, HexRect
from hexdesk.model.byte_grid import ByteGrid
from hexdesk.model.party import FogState, Transport
from hexdesk.model.sides import OPEN_SIDE, Side
from hexdesk.routing.nodes import Ints, Nodes
from hexdesk.routing.step_weights import SearchOptions, SearchStart
from hexdesk.rules.core.steps import is_ship, relevant_side
from hexdesk.rules.core.travel_map import HexKind, TravelMap
from hexdesk.rules.core.travel_state import TravelState

Codes = NDArray[np.uint16]
# A kind of step: from, to, the side between, and whether the party boards. None is a hex that is walled off.
StepKind = tuple[HexKind | None, HexKind | None, Side, bool]

_WALL = 0
_RIVER_SETS = (frozenset[str](), frozenset({"stream"}), frozenset({"river"}), frozenset({"stream", "river"}))
_FOG_STATES = (FogState.UNKNOWN, FogState.EXPLORED, FogState.MISCHARTED)  # those that rules tell apart
_FOG_STATE_INDEX = np.array(
    [_FOG_STATES.index(each) if each in _FOG_STATES else 0 for each in FogState], np.uint16
)
_CODE_COUNT = 1 << 12
_CHUNK = 1 << 14  # nodes whose edges fit in the processor's cache


class _StepArrays(NamedTuple):
    origins: Ints
    targets: Ints
    sides: Ints  # indexes into a list of distinct sides


class StepKinds:
    """The kind of every edge in a window. An edge's number is its node × 6 + its direction.

    Most edges are plain: their kind follows from the codes of their two ends (see `_hex_codes`).
    The rest are special, and are listed one by one.
    """

    def __init__(
        self,
        state: TravelState,
        nodes: Nodes,
        options: SearchOptions,
        start: SearchStart,
        only_known: ByteGrid | None,
    ) -> None:
        """`only_known` is the party's fog, if the search must keep to hexes that it has seen."""
        self._nodes, travel_map = nodes, state.travel_map
        self.codes = nodes.to_node_array(_hex_codes(state, nodes.window, options, start.at, only_known))
        self._code_indexes, self.present_codes = _renumbered(self.codes)
        hex_kinds = [_hex_kind(travel_map, code) for code in self.present_codes.tolist()]
        # First come the plain kinds, as a square with a row and a column for each code that is present.
        self.distinct: list[StepKind] = [
            (here, there, OPEN_SIDE, False) for here in hex_kinds for there in hex_kinds
        ]
        self.special_edges, self._special_kinds = self._find_special_edges(
            state, travel_map.party.transport(options.using), hex_kinds
        )
        for ship_at in start.boards_at:
            if self.codes[nodes.node_of(ship_at)] != _WALL:
                self._add_boarding_edge(travel_map, start.at, ship_at)

    def _add_boarding_edge(self, travel_map: TravelMap, shore: Hex, ship_at: Hex) -> None:
        edge = self._nodes.node_of(shore) * 6 + travel_map.layout.direction(shore, ship_at)
        self.special_edges = np.append(self.special_edges, edge)
        self._special_kinds = np.append(self._special_kinds, len(self.distinct))
        self.distinct.append(
            (travel_map.kind_at(shore), travel_map.kind_at(ship_at), travel_map.side(shore, ship_at), True)
        )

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
        self, state: TravelState, transport: Transport | None, plain_kinds: list[HexKind | None]
    ) -> tuple[Ints, Ints]:
        """The edges that touch a hex with overrides or have something on their side; and their kinds."""
        travel_map, nodes, deltas = state.travel_map, self._nodes, np.array(self._nodes.deltas)
        overridden = {nodes.node_of(at): at for at in travel_map.overridden_hexes if at in nodes.window}
        overridden = {node: at for node, at in overridden.items() if self.codes[node] != _WALL}
        indexes: dict[HexKind, int] = {}
        overridden_kinds = [
            indexes.setdefault(travel_map.kind_at(at), len(plain_kinds) + len(indexes))
            for at in overridden.values()
        ]
        hex_kinds = [*plain_kinds, *indexes]
        hex_kind_at = self._code_indexes.astype(np.min_scalar_type(len(hex_kinds)))
        hex_kind_at[list(overridden)] = overridden_kinds

        centres = np.repeat(np.fromiter(overridden, np.intp), 6)
        around, open_sides = centres + np.tile(deltas, len(overridden)), np.zeros_like(centres)
        crossings, sides = _steps_with_sides(state, nodes, transport)
        steps = _StepArrays(
            *np.hstack(((centres, around, open_sides), (around, centres, open_sides), crossings))
        )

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


def _steps_with_sides(
    state: TravelState, nodes: Nodes, transport: Transport | None
) -> tuple[_StepArrays, list[Side]]:
    """The window's steps that follow a path or cross a river or a cliff, and their sides (OPEN first)."""
    steps, window, indexes = state.travel_map.sides.steps, nodes.window, {OPEN_SIDE: 0}
    side_indexes = [
        indexes.setdefault(relevant_side(side, transport, state.prices_rivers), len(indexes))
        for side in steps.distinct_sides
    ]
    rows = slice(*steps.origins.searchsorted([window.hex(0, 0), window.hex(window.rows, 0)]))
    inside = rows.start + np.flatnonzero(_inside(window, *window.cells(steps.origins[rows])))
    origins, targets = (
        nodes.nodes_of_cells(*window.cells(ends[inside])) for ends in (steps.origins, steps.targets)
    )
    return _StepArrays(origins, targets, np.array(side_indexes, np.intp)[steps.kinds[inside]]), list(indexes)


def _hex_codes(
    state: TravelState, window: HexRect, options: SearchOptions, source: Hex, only_known: ByteGrid | None
) -> Codes:
    """A code for each hex, ignoring its overrides: 1 + terrain + fog state × 256 + rivers × 1024."""
    travel_map = state.travel_map
    slices = travel_map.hex_rect.slices(window)
    codes: Codes = travel_map.hex_map.terrain.array[slices] + np.uint16(1)
    if travel_map.party.fog and (state.prices_explored or options.goal in ("expected", "safety")):
        codes += _FOG_STATE_INDEX[travel_map.party.fog.array[slices]] << 8
    if is_ship(travel_map.party.transport(options.using)):
        channels = travel_map.sides.channels
        ys, xs = window.cells(channels)
        rivers = np.fromiter(map(_RIVER_SETS.index, channels.values()), np.uint16, len(channels))
        inside = _inside(window, ys, xs)
        codes[ys[inside], xs[inside]] += rivers[inside] << 10
    source_code = codes[window.cell(source)]
    if only_known and options.goal != "obstacles":
        codes *= only_known.array[slices] >= FogState.SEEN.value
    codes[window.cells(at for at in options.avoid if at in window)] = _WALL
    codes[window.cell(source)] = source_code
    return codes


def _hex_kind(travel_map: TravelMap, code: int) -> HexKind | None:
    if code == _WALL:
        return None
    code -= 1
    return travel_map.shared_kind(code & 255, _FOG_STATES[code >> 8 & 3], None, _RIVER_SETS[code >> 10])


def _inside(window: HexRect, ys: Ints, xs: Ints) -> NDArray[np.bool_]:
    return (ys >= 0) & (ys < window.rows) & (xs >= 0) & (xs < window.columns)


def _renumbered(codes: Codes) -> tuple[Codes, Ints]:
    """Each code's index among those that occur, and those codes. Chunked, as NumPy widens every index."""
    chunks = np.array_split(codes, 1 + len(codes) // _CHUNK // 4)
    present_codes = np.flatnonzero(sum(np.bincount(chunk, minlength=_CODE_COUNT) for chunk in chunks))
    code_indexes = np.zeros(_CODE_COUNT, np.uint16)
    code_indexes[present_codes] = np.arange(len(present_codes))
    return np.concatenate([code_indexes.take(chunk, mode="clip") for chunk in chunks]), present_codes
