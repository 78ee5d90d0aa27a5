"""`SoftTerrain`: the terrain with wandering, blended borders in place of hex sides."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from hexdesk.grid import ACROSS, RADIUS, HexRect
from hexdesk.model.map import Map
from hexdesk.render.core.hex_arrays import Ints
from hexdesk.render.core.shapes import Floats
from hexdesk.render.fields.samples import Field, Samples
from hexdesk.render.terrain.window import TerrainColours, TerrainWindow

_WANDER = 7.0  # scene units, as a standard deviation
_MAX_WANDER = 15.0  # well under half a hex, so that a hex's middle is its own terrain
_SPARE_HEXES = 4  # round the samples, for what is worked out from a hex's neighbours


class SoftTerrain(TerrainWindow):
    """The terrain at each point of a grid, as a blend of the three nearest hexes (barycentric weights).

    The grid must come within a few hexes of the map.
    """

    def __init__(self, hex_map: Map, samples: Samples, palette: TerrainColours) -> None:
        self.samples, layout = samples, hex_map.layout
        x0, y0, x1, y1 = samples.box(_SPARE_HEXES * ACROSS)
        first, last = layout.hex_at(x0, y0), layout.hex_at(x1, y1)
        size = last.column - first.column + 1, last.row - first.row + 1
        super().__init__(hex_map, HexRect(layout, first.column, first.row, *size), palette)
        # For each point: (3, rows, columns) of its hexes' indexes in the flattened window, and their weights.
        self.hexes, self.weights = self._nearest_hexes()
        self.kinds = self.cells.take(self.hexes)
        self.crisp_weights = self._sharpened()

    def blend(self, by_hex: NDArray[Any], weights: Field | None = None) -> Field:
        """A value for each hex of the window, as a field. By default it changes evenly between centres."""
        values = by_hex.astype(np.float32).take(self.hexes)
        values *= self.weights if weights is None else weights
        return np.asarray(values[0] + values[1] + values[2])

    def share(self, by_terrain: NDArray[Any] | list[Any]) -> Field:
        """A value for each terrain of the legend, as a field that changes near the borders only."""
        return self.blend(np.take(by_terrain, self.cells), self.crisp_weights)

    def kinds_at(self, points: Floats, chances: Floats) -> Ints:
        """The terrain's byte at each point. Near a border, its chance (0 to 1) picks the side."""
        cells = self.samples.cells_at(points)
        first, second, _ = self.crisp_weights.reshape(3, -1).take(cells, axis=1)
        which = (chances > first).astype(np.int64) + (chances > first + second)
        return np.asarray(self.kinds.reshape(3, -1)[which, cells], np.int64)

    def _nearest_hexes(self) -> tuple[Ints, Field]:
        samples, rect, flat = self.samples, self.hex_rect, self.hex_rect.layout.flat
        dx, dy = ((samples.noise(105, salt) * _WANDER).clip(-_MAX_WANDER, _MAX_WANDER) for salt in (1, 2))
        x, y = samples.xs + dx, samples.ys[:, None] + dy
        across, along = (x, y) if flat else (y, x)
        # Axial coordinates, in which the centres are a lattice of triangles.
        parity = rect.layout.centre_node(0, 0)[flat]
        lane = across / (1.5 * RADIUS)
        place = along / ACROSS - (lane + parity) / 2
        lanes, places = np.floor(lane), np.floor(place)
        u, v = (lane - lanes).astype(np.float32), (place - places).astype(np.float32)
        lanes, places, far = lanes.astype(np.int64), places.astype(np.int64), u + v > 1
        lane_step, place_step = (1, rect.columns) if flat else (rect.columns, 1)
        near = lanes * lane_step + (places + (lanes + parity >> 1)) * place_step
        near -= rect.top * rect.columns + rect.left
        beside = near + lane_step + (lanes + parity & 1) * place_step
        hexes = np.stack([np.where(far, beside + place_step, near), beside, near + place_step])
        return hexes, np.stack([np.abs(1 - u - v), np.minimum(u, 1 - v), np.minimum(v, 1 - u)])

    def _sharpened(self) -> Field:
        """Weights that favour the commonest terrain at each point, which narrows the borders."""
        kinds, weights = self.kinds, self.weights
        totals = weights.copy()
        for shift in (1, 2):
            totals += np.roll(weights, shift, 0) * (np.roll(kinds, shift, 0) == kinds)
        totals *= totals
        sharp = weights * totals * totals
        return np.asarray(sharp / (sharp[0] + sharp[1] + sharp[2]))
