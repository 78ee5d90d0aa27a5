"""The height of the land: ranges of peaks joined by ridges, volcanoes, hills, mesas and dunes."""

from collections.abc import Callable

import numpy as np

from hexdesk.render.core.hex_arrays import Ints, Mask, cell_nodes, jitter, neighbour_values, noise
from hexdesk.render.core.paints import Landform
from hexdesk.render.core.shapes import Floats
from hexdesk.render.fields.country import COAST_LEVEL, Country
from hexdesk.render.fields.samples import Field, Samples, smoothstep
from hexdesk.render.painted.landforms import VOLCANO_HEIGHT, Form, stamp

_LIFT = 0.7  # how far north a point is drawn, for each unit of its height
_UNLIFTED = 6.0  # so low a height is only shaded
_MARGINS = 26, 26, 26, 66  # for the shadows cast into a piece, and the heights that rise into it
_SOUTHWARD = 13  # a peak's foot is south of its hex's centre, so that it is drawn over the centre
_PEAKS, _RIDGES, _HILLS, _VOLCANOES = 9, 2, 7, 3  # variants
_SNOW_LINE = 44.0


def lift_of(heights: Field) -> Field:
    """How far north of its place land of this height is drawn."""
    return np.asarray(np.maximum(heights - _UNLIFTED, 0) * _LIFT)


class Relief:
    """The heights round a piece of the picture, and what covers them.

    `cover` runs from 0 (the terrain's own colour) through 1 (rock) to 2 (snow). Below 0 it is lava.
    """

    def __init__(self, country: Country, pause: Callable[[], object]) -> None:
        self._country = country
        self.samples = country.pixels.grown(*_MARGINS)
        self.heights, self.cover, self.tone = self.samples.zeros(), self.samples.zeros(), self.samples.zeros()
        self.is_flat = True
        self._landforms = np.array([paint.landform for paint in country.paints])
        if not country.has(lambda paint: paint.landform):
            return
        # Land sinks to the coast, and opens into valleys for what is drawn on it.
        valleys = 0.16 + 0.84 * smoothstep(country.to_lines, -4, 30)
        for distances, least in (
            (country.to_labels, 0.4), (country.to_titles, 0.7), (country.to_pale_names, 0.5)
        ):  # fmt: skip
            valleys = np.minimum(valleys, least + (1 - least) * smoothstep(distances, -6, 32))
        self._allowed = valleys * smoothstep(country.land, COAST_LEVEL, 0.85)
        self._add_dunes("dunes", 6.5)
        self._add_dunes("drifts", 2.6)
        for add in (self._add_mesas, self._add_hills, self._add_ranges, self._add_volcanoes):
            pause()
            add()

    def _hexes(self, *landforms: Landform) -> Mask:
        return np.asarray(np.isin(self._landforms, landforms).take(self._country.terrain.cells))

    def _area(self, hexes: Mask, low: float, high: float) -> tuple[Samples, Field] | None:
        """Where a landform can be, and how much of its height it has there."""
        country = self._country
        if not hexes.any():
            return None
        share = smoothstep(country.terrain.blend(hexes), low, high) * self._allowed
        part = country.part_where(share, self.samples)
        if not part:
            return None
        self.is_flat = False
        return part, part.enlarge(country.coarse, share, cubic=country.is_close)

    def _raise_to(self, part: Samples, heights: Field) -> None:
        own = self.heights[self.samples.slices(part)]
        np.maximum(own, heights, out=own)

    def _nodes(self, hexes: Mask) -> Ints:
        return cell_nodes(self._country.terrain.hex_rect, *np.nonzero(hexes))

    def _centres(self, nodes: Ints, scatter: float) -> Floats:
        return np.asarray(nodes * self._country.layout.unit + jitter(nodes, scatter) + (0, _SOUTHWARD))

    def _add_dunes(self, landform: Landform, height: float) -> None:
        if not (area := self._area(self._hexes(landform), 0.35, 0.8)):
            return
        part, share = area
        coarse, cubic = self._country.coarse, self._country.is_close
        wander = part.enlarge(coarse, coarse.noise(120, 11, 0.3) * 0.24, cubic)
        phase = ((part.xs * 0.5 + part.ys[:, None] * 0.87) / 40 % 1).astype(np.float32) + wander
        phase -= np.floor(phase)
        profile = np.minimum(phase / 0.68, (1 - phase) / 0.32)  # a long windward slope, and a steep lee
        size = part.enlarge(coarse, smoothstep(coarse.noise(70, 12, 0.3), -1.6, 1), cubic)
        self._raise_to(part, profile * (0.35 + 0.65 * profile) * size * share * height)

    def _add_mesas(self) -> None:
        if not (area := self._area(self._hexes("mesas"), 0.3, 0.8)):
            return
        part, share = area
        level = part.noise(92, 13, 0.28).clip(-3, 1.6) + part.noise(16, 14, 0.3) * 0.07 + share * 2.7 - 2.5
        heights = smoothstep(level, -0.8, 0.25) * 5 + smoothstep(level, 0.0, 0.22) * 11
        heights += smoothstep(level, 1.1, 1.3) * 7
        self._raise_to(part, heights)
        strata = np.sin(heights * 1.8) * -0.1 + heights * 0.014
        self.tone[self.samples.slices(part)] += strata

    def _add_hills(self) -> None:
        hexes = self._hexes("hills")
        if not (area := self._area(hexes, 0.05, 0.55)):
            return
        part, share = area
        nodes = self._nodes(hexes)
        forms = (Form("hills", variant) for variant in (noise(nodes, 1) * _HILLS).astype(int).tolist())
        heights = stamp(part, forms, self._centres(nodes, 8) - (0, 7), np.zeros(len(nodes)))
        heights *= share
        self._raise_to(part, heights)
        self.tone[self.samples.slices(part)] += heights * 0.005

    def _add_ranges(self) -> None:
        country, rect = self._country, self._country.terrain.hex_rect
        rock, snowy = self._hexes("peaks", "snowy peaks"), self._hexes("snowy peaks")
        high_snow = self._hexes("drifts") & (neighbour_values(rect, rock, False).sum(0) >= 2)
        hexes, snowy = rock | high_snow, snowy | high_snow
        if not (area := self._area(hexes, 0.0, 0.56)):
            return
        part, share = area
        around = neighbour_values(rect, hexes, False)[:, hexes]
        nodes = self._nodes(hexes)
        centres = self._centres(nodes, 17)
        # The deeper in its range a peak is, the higher.
        drops = (6 - around.sum(0)) * 2.6 + noise(nodes, 2) ** 0.8 * 27 - snowy[hexes] * 8 - 3
        forms = [Form("peak", variant) for variant in (noise(nodes, 1) * _PEAKS).astype(int).tolist()]
        all_centres, all_drops = [centres], [drops.clip(0)]
        for direction, step in enumerate(_steps_to_neighbours(country)[:3]):
            joined = nodes[around[direction] & (noise(nodes, 3 + direction) < 0.62)]
            dx, dy = step * country.layout.unit
            angle = round(np.degrees(np.arctan2(dy, dx))) % 180
            forms += [
                Form("ridge", each, angle) for each in (noise(joined, 7) * _RIDGES).astype(int).tolist()
            ]
            all_centres.append((self._centres(joined, 17) + self._centres(joined + step, 17)) / 2)
            all_drops.append(noise(joined, 8 + direction) * 9)
        heights = stamp(part, forms, np.concatenate(all_centres), np.concatenate(all_drops))
        crags = part.noise(26, 15, 0.5)
        heights += (0.8 - np.abs(crags)) * np.minimum(heights, 14) * 0.055
        heights *= share
        # A valley's floor is still craggy, so that a pass reads as mountains.
        heights += (1.3 - np.abs(crags)).clip(0) * (1 - share) * np.minimum(heights, 6) * 0.45
        self._raise_to(part, heights)
        snow_line = _SNOW_LINE - smoothstep(country.terrain.blend(snowy), 0.15, 0.9) * 38
        snow_line += smoothstep(country.to_pale_names, 30, 0) * 22  # a pale name needs some rock
        depth = np.minimum(heights - part.enlarge(country.coarse, snow_line), 8) + crags * 2.4
        depth[:, 1:] -= (np.abs(np.diff(heights)) / part.step - 0.85).clip(0) * 13  # none lies on a cliff
        snow = smoothstep(depth, -2, 2)
        rock_share = smoothstep(heights, 4, 30)
        self.cover[self.samples.slices(part)] = rock_share + snow * (2 - rock_share)

    def _add_volcanoes(self) -> None:
        hexes = self._hexes("volcano")
        if not (area := self._area(hexes, 0.0, 0.3)):
            return
        part, share = area
        nodes = self._nodes(hexes)
        centres = self._centres(nodes, 5)
        forms = (Form("volcano", variant) for variant in (noise(nodes, 1) * _VOLCANOES).astype(int).tolist())
        heights = stamp(part, forms, centres, np.zeros(len(nodes))) * share
        where = self.samples.slices(part)
        cover = self.cover[where]
        cover[heights > self.heights[where]] = 0
        self._raise_to(part, heights)
        self.tone[where] -= heights * (0.2 / VOLCANO_HEIGHT)
        streams = smoothstep(np.abs(part.noise(44, 16, 0.35, 0.45)), 0.22, 0.04)
        for x, y in centres.tolist():
            near = part & Samples.covering((x - 40, y - 40, x + 40, y + 40), part.step)
            radius, inner = np.hypot(near.xs - x, near.ys[:, None] - y), part.slices(near)
            lava = np.maximum(smoothstep(radius, 10.5, 1), streams[inner] * smoothstep(radius, 40, 8) * 0.66)
            cover[inner] = np.where(lava > 0, -lava * share[inner], cover[inner])


def _steps_to_neighbours(country: Country) -> Ints:
    """The change of node in each direction, in the order of `neighbour_values`."""
    layout, origin = country.layout, country.terrain.hex_rect.hex(0, 0)
    return np.subtract([layout.hex_node(at) for at in layout.neighbours(origin)], layout.hex_node(origin))
