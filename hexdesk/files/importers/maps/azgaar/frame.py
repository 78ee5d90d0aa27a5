"""Lays a grid of hexes over the chosen part of a world, at the chosen scale."""

import math
from fractions import Fraction
from functools import cached_property

import numpy as np

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.map_draft import ImportOptions, ScaleChoice
from hexdesk.files.importers.maps.azgaar.records import AzgaarFile, Floats
from hexdesk.grid import ACROSS, Hex, HexRect, Layout, Point
from hexdesk.model.map import MAX_MAP_SIDE, MIN_MILES
from hexdesk.numbers import count_text, precise_text

WHOLE_WORLD = "The whole world"
_MAX_MILES = 1000
_MIN_HEXES = 15  # along the longer side, in a scale that is offered
_KILOMETRE = 1 / 1.609344
# The generator's own units, and the names that people type instead.
_MILES_IN = {
    name: miles
    for names, miles in (
        ("mi mile", 1),
        ("km kilometre kilometer", _KILOMETRE),
        ("m metre meter", _KILOMETRE / 1000),
        ("ft foot feet", 1 / 5280),
        ("lg league", 3),
        ("vr versta verst", 1.0668 * _KILOMETRE),
        ("nmi", 1.852 * _KILOMETRE),
        ("nlg", 5.556 * _KILOMETRE),
    )
    for name in names.split()
}
_USUAL_MILES = "0.02 0.05 0.1 0.25 0.5 1 2 3 4 5 6 8 10 12 15 18 20 24 25 30 36 40 48 50 60 72 100 200 500"
_COLUMN_STEP = math.sqrt(3) / 2  # in hexes
_LAYOUT = Layout.of("flat", "even")
_FIRST_HEX = Hex(1, 1)


def miles_in(unit: str) -> float | None:
    return _MILES_IN.get(unit.strip().casefold().removesuffix("s"))


def part_names(source: AzgaarFile) -> list[str]:
    return [WHOLE_WORLD, *(state.name or f"State {state.i}" for state in source.states)]


class Frame:
    """Where the hexes lie in the world. The first is centred on the top left corner of the part."""

    def __init__(self, source: AzgaarFile, options: ImportOptions) -> None:
        self._corner, far_corner = _bounds(source, options.part)
        self._size = far_corner - self._corner
        self._miles_per_pixel = source.units.per_pixel * (miles_in(source.units.distance) or 1)
        cell_miles = Fraction(f"{source.spacing * self._miles_per_pixel:.3g}")
        self._default_miles = min(max(cell_miles, MIN_MILES), Fraction(_MAX_MILES))
        self.miles = self._default_miles if options.hex_miles is None else options.hex_miles
        if not MIN_MILES <= self.miles <= _MAX_MILES:
            raise BadInput(f"a hex can be from {float(MIN_MILES)} to {_MAX_MILES} miles across.")
        self._spacing, self._cell_miles = source.spacing, cell_miles
        self.hex_pixels = self._pixels(self.miles)
        self.hexes_per_cell = source.spacing / self.hex_pixels
        columns, rows = self._extent(self.miles)
        if max(columns, rows) > MAX_MAP_SIDE:
            fitting = "".join(f", such as {precise_text(each.miles)} miles" for each in self.choices()[:1])
            raise BadInput(
                f"at {count_text(self.miles, 'mile')} a hex the map would be {columns}×{rows} hexes, and a "
                f"map can be {MAX_MAP_SIDE}×{MAX_MAP_SIDE} at most. "
                f"Choose a smaller part, or larger hexes{fitting}."
            )
        self.hex_rect = HexRect(_LAYOUT, _FIRST_HEX.column, _FIRST_HEX.row, columns, rows)

    def choices(self) -> list[ScaleChoice]:
        """The usual scales that give a map of a useful size, from the finest."""
        scales = sorted({*map(Fraction, _USUAL_MILES.split()), self._default_miles, self.miles})
        sized = (ScaleChoice(miles, *self._extent(miles)) for miles in scales)
        fitting = (each for each in sized if max(each.columns, each.rows) <= MAX_MAP_SIDE)
        return [
            each
            for each in fitting
            if max(each.columns, each.rows) >= _MIN_HEXES or each.miles in (self.miles, self._default_miles)
        ]

    def to_scene(self, pixels: Floats) -> Floats:
        scene: Floats = (pixels - self._corner) * (ACROSS / self.hex_pixels) + _LAYOUT.centre(_FIRST_HEX)
        return scene

    def to_pixels(self, scene: Floats) -> Floats:
        pixels: Floats = (scene - _LAYOUT.centre(_FIRST_HEX)) * (self.hex_pixels / ACROSS) + self._corner
        return pixels

    def hex_centres(self) -> Floats:
        """The pixel at the centre of each hex, in reading order."""
        rows, columns = np.indices((self.hex_rect.rows, self.hex_rect.columns)).reshape(2, -1)
        nodes = _LAYOUT.centre_node(columns + _FIRST_HEX.column, rows + _FIRST_HEX.row)
        return self.to_pixels(np.column_stack(nodes) * _LAYOUT.unit)

    def hex_at(self, pixel: Point | Floats) -> Hex | None:
        """The hex under a pixel, or None beyond the map."""
        x, y = self.to_scene(np.array(pixel)).tolist()
        left, top, right, bottom = self._scene_bounds
        if not (left <= x <= right and top <= y <= bottom):
            return None
        at = _LAYOUT.hex_at(x, y)
        return at if at in self.hex_rect else None

    def middle_hex(self, line: Floats) -> Hex | None:
        """The hex of the middle one of a line's points that are on the map."""
        hexes = [at for pixel in line if (at := self.hex_at(pixel)) is not None]
        return hexes[len(hexes) // 2] if hexes else None

    @cached_property
    def _scene_bounds(self) -> tuple[float, float, float, float]:
        return self.hex_rect.bounds()

    def _pixels(self, miles: Fraction) -> float:
        return self._spacing if miles == self._cell_miles else float(miles) / self._miles_per_pixel

    def _extent(self, miles: Fraction) -> tuple[int, int]:
        """The columns and rows that cover the part."""
        width, height = (self._size / self._pixels(miles)).tolist()
        return math.ceil(width / _COLUMN_STEP - 1 / 3) + 1, math.ceil(height - 1 / 2) + 1


def _bounds(source: AzgaarFile, part: int) -> tuple[Floats, Floats]:
    """The corners of the world, or of a state with a margin round it."""
    size = np.array(source.size)
    if not part:
        return np.zeros(2), size
    if part > len(source.states):
        raise BadInput(f"it has no part {part + 1}.")
    points = source.cells.points[source.cells.state == source.states[part - 1].i]
    if not len(points):
        raise BadInput(f"{part_names(source)[part]} has no land.")
    margin = 2 * source.spacing
    return np.clip(points.min(0) - margin, 0, size), np.clip(points.max(0) + margin, 0, size)
