"""Decides where each figure stands. They make way for water, lines, sites and names."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hexdesk.render.core.hex_arrays import Ints, Mask, cell_nodes, jitter, noise
from hexdesk.render.core.shapes import Floats, are_inside
from hexdesk.render.core.style import MapStyle
from hexdesk.render.fields.country import COAST_LEVEL, Country
from hexdesk.render.fields.samples import Field
from hexdesk.render.fields.scatter import scatter
from hexdesk.render.inked import landform_art, plant_art
from hexdesk.render.inked.figures import LANDFORMS, PLANTS, Art, Figure, inks_of, marks_of

_VARIANTS = 9
_MIN_COVER = 0.03  # with no colour to tell by, a lone tree in a field would read as light forest
_EDGE_LEAD = 34.0  # a crown's outline is drawn before the crowns this far behind it, which then cover it
# Points of a figure that must have room, in sizes from its foot.
_BODY = np.array([(0, -0.1), (-0.75, -0.05), (0.75, -0.05), (-0.35, -0.35), (0.35, -0.35), (0, -0.85)])
_LANDFORM_REACH, _PLANT_REACH = (66, 10, 66, 94), (24, 10, 24, 42)  # west, north, east and south of a piece


class Stand(NamedTuple):
    """The places of one figure. Those with a lower `depth` are drawn first."""

    figure: Figure
    points: Floats
    variants: Ints
    depths: Floats


class _Places(NamedTuple):
    points: Floats
    nodes: Ints
    kinds: Ints

    def where(self, kept: Mask) -> "_Places":
        return _Places(self.points[kept], self.nodes[kept], self.kinds[kept])

    def by_kind(self) -> Iterator[tuple[int, "_Places"]]:
        for kind in np.unique(self.kinds).tolist():
            yield kind, self.where(self.kinds == kind)

    def stand(self, figure: Figure, lead: float = 0) -> Stand:
        variants = (noise(self.nodes, 50) * _VARIANTS).astype(np.int64)
        return Stand(figure, self.points, variants, self.points[:, 1] + self.points[:, 0] * 1e-7 - lead)


class Placer:
    """Finds the figures that reach into a piece."""

    def __init__(self, country: Country, land: Field, style: MapStyle) -> None:
        self._country, self._style = country, style
        self._terrains = country.terrain.palette.terrains
        self._room = np.minimum(country.room, (land - COAST_LEVEL) * 80)

    def stands(self) -> list[Stand]:
        every = *self._marks(), *self._fields(), *self._landforms(), *self._trees()
        return [stand for stand in every if len(stand.points)]

    def _figure(self, kind: int, art: Art, size: float, leafy: bool = False) -> Figure:
        return Figure(art, size, inks_of(self._terrains[kind], self._style, leafy))

    def _box(self, reach: tuple[int, int, int, int]) -> tuple[float, float, float, float]:
        x0, y0, x1, y1 = self._country.pixels.box()
        return x0 - reach[0], y0 - reach[1], x1 + reach[2], y1 + reach[3]

    def _scattered(self, spacing: float, salt: int, reach: tuple[int, int, int, int], rise: float) -> _Places:
        """A figure has the terrain of its middle, which is `rise` above its foot."""
        points, nodes = scatter(self._box(reach), spacing, salt)
        return _Places(
            points, nodes, self._country.terrain.kinds_at(points - (0, rise), np.full(len(nodes), 0.5))
        )

    def _room_at(self, points: Floats) -> Floats:
        return self._room.take(self._country.coarse.cells_at(points))

    def _hex_middles(self) -> _Places:
        terrain = self._country.terrain
        ys, xs = np.indices(terrain.cells.shape).reshape(2, -1)
        nodes = cell_nodes(terrain.hex_rect, ys, xs)
        points = nodes * terrain.hex_rect.layout.unit + jitter(nodes, 12) + (0, 22)
        inside = are_inside(points, self._box(_LANDFORM_REACH))
        return _Places(points, nodes, terrain.cells[ys, xs].astype(np.int64)).where(inside)

    def _landforms(self) -> Iterator[Stand]:
        """A large one in the middle of each hex, and lesser ones between, which join them into a range."""
        country = self._country
        if not country.has(lambda paint: paint.landform):
            return
        for kind, places in self._hex_middles().by_kind():
            if landform := country.paints[kind].landform:
                art, size = LANDFORMS[landform]
                is_large = noise(places.nodes, 61) < 0.6
                yield from self._fitted(kind, art, places.where(is_large), (size, size * 0.7, size * 0.45))
                yield from self._fitted(kind, art, places.where(~is_large), (size * 0.84, size * 0.45))
        off_middle = 1 - country.terrain.weights.max(0)
        for kind, places in self._scattered(43, 60, _LANDFORM_REACH, 12).by_kind():
            if landform := country.paints[kind].landform:
                art, size = LANDFORMS["peaks" if landform == "volcano" else landform]
                is_range = art in (landform_art.peak, landform_art.snowy_peak)
                between = off_middle.take(country.coarse.cells_at(places.points - (0, 22))) > 0.33
                kept = between & (noise(places.nodes, 62) < (0.9 if is_range else 0.55))
                is_large = (noise(places.nodes, 63) < 0.5) & (landform != "volcano")
                yield from self._fitted(kind, art, places.where(kept & is_large), (size * 0.7, size * 0.45))
                yield from self._fitted(kind, art, places.where(kept & ~is_large), (size * 0.55,))

    def _fitted(self, kind: int, art: Art, places: _Places, sizes: tuple[float, ...]) -> Iterator[Stand]:
        """At each place, the largest of these sizes that there is room for."""
        for size in sizes:
            body = (places.points[:, None] + _BODY * size).reshape(-1, 2)
            fits = self._room_at(body).reshape(-1, len(_BODY)).min(1) > 4
            yield places.where(fits).stand(self._figure(kind, art, size))
            places = places.where(~fits)

    def _trees(self) -> Iterator[Stand]:
        country = self._country
        if not country.has(lambda paint: paint.trees):
            return
        everywhere = self._scattered(18.5, 40, _PLANT_REACH, 12)
        for kind, places in everywhere.where(self._room_at(everywhere.points - (0, 11)) > 12).by_kind():
            paint = country.paints[kind]
            if paint.tree_cover < _MIN_COVER:
                continue
            chances = noise(places.nodes, 43)
            if paint.tree_cover >= 0.1:  # they gather into groves
                chances = country.glades.take(country.coarse.cells_at(places.points)) * 0.7 + chances * 0.3
            cover = paint.tree_cover * (0.65 if paint.landform else 0.9 if paint.tree_cover < 0.9 else 1)
            places = places.where(chances < cover)
            picks = noise(places.nodes, 44) * paint.tree_cover
            for growth in paint.trees:
                art, size = PLANTS[growth.shape]
                chosen = places.where((picks >= 0) & (picks < growth.cover))
                picks = picks - growth.cover
                size *= 1 if paint.tree_cover > 0.9 else 0.85
                yield chosen.stand(self._figure(kind, art, size, leafy=True))
                if art is plant_art.crown:
                    yield chosen.stand(self._figure(kind, plant_art.crown_edge, size), _EDGE_LEAD)

    def _fields(self) -> Iterator[Stand]:
        if self._country.has(lambda paint: paint.farms):
            for kind, places in self._scattered(33, 70, _PLANT_REACH, 8).by_kind():
                if self._country.paints[kind].farms:
                    kept = (self._room_at(places.points - (0, 8)) > 13) & (noise(places.nodes, 72) < 0.85)
                    yield places.where(kept).stand(self._figure(kind, plant_art.field, 16), _EDGE_LEAD)

    def _marks(self) -> Iterator[Stand]:
        country = self._country
        for kind, places in self._scattered(29, 30, _PLANT_REACH, 0).by_kind():
            terrain = self._terrains[kind]
            if terrain.water:
                cells = country.coarse.cells_at(places.points)
                places = places.where((country.land.take(cells) < 0.2) & (country.room.take(cells) > 14))
            else:
                places = places.where(self._room_at(places.points - (0, 3)) > 11)
            picks = noise(places.nodes, 33)
            for art, size, cover in marks_of(terrain):
                chosen = places.where((picks >= 0) & (picks < cover))
                picks = picks - cover
                yield chosen.stand(self._figure(kind, art, size), _EDGE_LEAD)
