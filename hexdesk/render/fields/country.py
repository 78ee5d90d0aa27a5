"""`Country`: the coarse fields round one piece of the picture, which each of its painters reads."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from hexdesk.grid import ACROSS
from hexdesk.render.core.hex_arrays import Mask
from hexdesk.render.core.paints import Paint, paint_of
from hexdesk.render.core.snapshot import MapSnapshot
from hexdesk.render.core.style import style_of
from hexdesk.render.fields.clearings import distance_to_clifftops, distance_to_lines, distances_to_labels
from hexdesk.render.fields.samples import Field, Samples, blur, smoothstep
from hexdesk.render.fields.soft_terrain import SoftTerrain
from hexdesk.render.terrain.window import terrain_colours

_STEP = 12.5  # scene units between coarse samples
_FAR_BELOW = 18  # device pixels a hex; the samples are then sparser, and the trees fewer and larger
_FINE_DETAIL_FROM = 34  # device pixels a hex; below it, grain, tufts and hedges are too small to see
_MARGINS = 100, 100, 100, 150  # what stands south of a piece can rise into it
COAST_LEVEL = 0.47  # of `Country.land`


class Country:
    """The terrain, lines and names round a rectangle of device pixels, sampled a few times a hex."""

    def __init__(self, snapshot: MapSnapshot, pixels: Samples, scale: float) -> None:
        self.snapshot, self.pixels, self.scale = snapshot, pixels, scale
        self.density = 1 / pixels.step
        self.is_close = self.density * ACROSS >= _FINE_DETAIL_FROM
        self.layout = snapshot.hex_map.layout
        self.is_far = self.density * ACROSS < _FAR_BELOW
        step = _STEP * 2 if self.is_far else _STEP
        self.coarse = Samples.covering(pixels.box(), step).grown(*_MARGINS)
        palette = terrain_colours(snapshot, style_of("painted"))
        self.terrain = SoftTerrain(snapshot.hex_map, self.coarse, palette)
        self.to_labels, self.to_titles, self.to_pale_names = distances_to_labels(snapshot, self.coarse, scale)
        self.paints = [paint_of(terrain) for terrain in palette.terrains]
        self._present = [
            self.paints[kind] for kind in np.flatnonzero(np.bincount(self.terrain.kinds.ravel()))
        ]

    def has(self, trait: Callable[[Paint], object]) -> bool:
        """Whether any terrain here has a trait."""
        return any(map(trait, self._present))

    def share(self, trait: Callable[[Paint], float]) -> Field:
        """A number of each terrain's paint, as a coarse field."""
        return self.terrain.share([trait(paint) for paint in self.paints])

    @cached_property
    def land(self) -> Field:
        """1 inland and 0 in open water."""
        land = self.terrain.blend(~self.terrain.wet)
        land = land if self.is_far else blur(land)
        # Bays and headlands, which fade out before the middle of a hex.
        land = land + (land * (1 - land)) ** 2 * 1.9 * self.coarse.noise(85, 23).clip(-1.6, 1.6)
        if self.terrain.wet.any():  # no bay lies behind a sea cliff
            land = np.maximum(land, smoothstep(distance_to_clifftops(self.snapshot, self.coarse), 32, -24))
        return np.asarray(land)

    @cached_property
    def glades(self) -> Field:
        """From 0 to 1. Where their cover is partial, trees gather into groves where this is low."""
        return smoothstep(self.coarse.noise(58, 19, 0.4), -1.7, 1.7)

    @cached_property
    def to_lines(self) -> Field:
        return distance_to_lines(self.snapshot, self.coarse)

    @cached_property
    def room(self) -> Field:
        """The distance to the nearest line, icon or small name."""
        return np.minimum(self.to_lines, self.to_labels)

    def part_where(self, wanted: Field | Mask, within: Samples) -> Samples | None:
        """The rectangle of `within` outside which a coarse field is 0, or None if it is 0 everywhere."""
        rows, columns = np.flatnonzero(wanted.any(1)), np.flatnonzero(wanted.any(0))
        if not len(rows):
            return None
        xs, ys, reach = self.coarse.xs, self.coarse.ys, 2 * self.coarse.step
        box = xs[columns[0]] - reach, ys[rows[0]] - reach, xs[columns[-1]] + reach, ys[rows[-1]] + reach
        part = within & Samples.covering(box, within.step)
        return part if part.width and part.height else None
