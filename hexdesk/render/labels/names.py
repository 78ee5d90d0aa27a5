"""Label requests for free labels, and for the names that follow a region, a river or a path."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from hexdesk.grid import ACROSS, HexRect, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Path, River
from hexdesk.model.record_index import path_hexes, region_hexes, river_points
from hexdesk.render.core.hex_arrays import Ints, centres_of, fingerprints, hex_nodes, noise
from hexdesk.render.core.shapes import Floats, boxes_around
from hexdesk.render.core.spans import Spans, right_of, unit_vectors
from hexdesk.render.core.style import MapStyle, mix, style_of
from hexdesk.render.core.text import FontFace, HaloText, layout_text, max_widths
from hexdesk.render.labels.collisions import LabelRequests, identity_keys
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel, label_area
from hexdesk.render.lines.paths import path_spans
from hexdesk.render.lines.region_borders import region_rings
from hexdesk.render.lines.rivers import river_spans

_FACES = {
    "land": FontFace(spacing=0.1),
    "water": FontFace(italic=True, spacing=0.14),
    "realm": FontFace(bold=True, capitals=True, spacing=0.24),
    "note": FontFace(italic=True),
}
_SMALLEST_LEGIBLE = 6.0  # pixels to the em
_LINE_NAMES_FROM = 22.0  # pixels a hex
_SPANS_FOR_A_NAME = 40
_MOST_SAMPLES = 600  # of a region's hexes, for the line of its name


class RumourLabel(Label, frozen=True, kw_only=True):
    """A rumoured site's name. It lies on the dark fog, so it is lettered light on dark."""


def place_free_label(label: Label, layout: Layout, style: MapStyle) -> PlacedLabel:
    """A free label as it is drawn, at any zoom."""
    colour = {"water": style.water_text, "realm": style.realm_text}.get(label.kind, style.ink)
    halo = style.shallows if label.kind == "water" else style.paper
    if isinstance(label, RumourLabel) and style != style_of("print"):  # whose fog is pale
        colour, halo = halo, colour
    x, y = layout.centre(label.at)
    text = HaloText(label.text, _FACES[label.kind], label.size, colour, halo, label.angle)
    return PlacedLabel(text, x + label.offset[0], y + label.offset[1])


@identity_cache(4)
def free_label_requests(labels: tuple[Label, ...], layout: Layout, zoom: LabelZoom) -> LabelRequests:
    shown = [label for label in labels if label.size * zoom.scale >= _SMALLEST_LEGIBLE]
    widths = max_widths([label.text for label in shown], _FACES["realm"])
    reach = np.array([label.size for label in shown]) * (widths * 0.6 + 1) + 100
    boxes = boxes_around(centres_of(layout, (label.at for label in shown)), reach[:, None])
    return LabelRequests(
        identity_keys(shown),
        boxes,
        cache(lambda index: [place_free_label(shown[index], layout, zoom.style)]),
        always_shown=True,
    )


class _Arc(NamedTuple):
    """A shallow arc that a name is written along."""

    middle: Floats
    along: Floats  # left to right
    bend: float
    residuals: Floats  # how far below the arc each fitted point is

    @classmethod
    def through(cls, points: Floats, along: Floats, length: float) -> "_Arc":
        """The least-squares arc through some points in a given direction. `length` limits its bend."""
        along = along if along[0] >= 0 else -along
        middle = points.mean(0)
        x, y = (points - middle) @ along, (points - middle) @ right_of(along)
        spread = x**2 - (x**2).mean()
        bend = float(np.clip(2 * spread @ y / max(spread @ spread, 1e-9), -1 / length, 1 / length))
        crown = -bend / 2 * float((x**2).mean())
        return cls(middle + right_of(along) * crown, along, bend, y - bend / 2 * spread)

    def text(self, name: str, face: FontFace, em: float, colour: str, halo: str) -> HaloText:
        angle = round(math.degrees(math.atan2(self.along[1], self.along[0])), 1)
        return HaloText(" ".join(name.split()), face, em, colour, halo, angle, round(self.bend, 7))

    def place(self, text: HaloText, below: float) -> PlacedLabel:
        """The text placed on the arc, or `below` scene units under it."""
        return PlacedLabel(text, *(self.middle + right_of(self.along) * below).round(2).tolist())


def _main_part(region: Region, layout: Layout) -> Ints:
    """A sample of the region's centres: only from its largest piece, if that holds at least half of them."""
    nodes = hex_nodes(layout, region_hexes(region)[:: 1 + len(region.hexes) // _MOST_SAMPLES])
    corners, sizes = region_rings(region, layout)
    if len(sizes) == 1:
        return nodes
    longest = np.split(corners, np.cumsum(sizes))[sizes.argmax()]
    inside = shapely.contains_xy(shapely.Polygon(longest), *nodes.T)
    return nodes[inside] if inside.mean() >= 0.5 else nodes


@identity_cache(2048)
def _axis(region: Region, layout: Layout) -> tuple[_Arc, float, float]:
    """The arc along a region's principal axis, and the region's length and breadth."""
    points = _main_part(region, layout) * np.array(layout.unit)
    offsets = points - points.mean(0)
    # The bias keeps the name of a roundish region level.
    spread = offsets.T @ offsets / len(points)
    along = np.linalg.eigh(spread + np.diag([0.45 * np.trace(spread) + 1, 0]))[1][:, 1]
    length = float(np.ptp(offsets @ along)) + ACROSS
    arc = _Arc.through(points, along, length * 0.9)
    nearest = points[np.hypot(*(points - arc.middle).T).argmin()]
    # The middle of a ring, or of a group of islands, is outside the region.
    if math.dist(nearest, arc.middle) > ACROSS * (1 + len(region.hexes) / _MOST_SAMPLES) ** 0.5:
        arc = arc._replace(middle=nearest)
    return arc, length, 3.4 * float(arc.residuals.std()) + ACROSS / 2


@identity_cache(4)
def region_name_requests(regions: tuple[Region, ...], layout: Layout, zoom: LabelZoom) -> LabelRequests:
    named = [region for region in regions if region.name.strip() and region.hexes]
    axes, face = [_axis(region, layout) for region in named], FontFace(bold=True, capitals=True, spacing=0.3)

    @cache
    def options(index: int) -> list[PlacedLabel]:
        region, (arc, length, breadth) = named[index], axes[index]
        ems = max(1.0, layout_text(" ".join(region.name.split()), face).width)
        em = min(max(20.0, min(0.72 * length / ems, breadth * 0.24)), 1.3 * length / ems)
        if not _SMALLEST_LEGIBLE + 1 <= em * zoom.scale <= 130:
            return []
        colour = mix(zoom.style.accent(region.colour), zoom.style.ink, 0.45).name()
        text = arc.text(region.name, face, em, colour, zoom.style.paper)
        return [arc.place(text, step * breadth * 0.1) for step in (0, -1, 1, -2, 2, -3, 3)]

    middles = np.array([arc.middle for arc, _, _ in axes]).reshape(-1, 2)
    reach = np.array([0.7 * length + 0.7 * breadth + 40 for _, length, breadth in axes])[:, None]
    return LabelRequests(identity_keys(named), boxes_around(middles, reach), options, always_shown=True)


@identity_cache(4)
def river_name_requests(rivers: tuple[River, ...], hex_rect: HexRect, zoom: LabelZoom) -> LabelRequests:
    sizes, face = river_points(rivers).sizes, FontFace(italic=True, spacing=0.08)
    return _line_name_requests(
        rivers, sizes, river_spans(rivers, hex_rect), hex_rect, zoom, face, zoom.style.water_text
    )


@identity_cache(4)
def path_name_requests(paths: tuple[Path, ...], hex_rect: HexRect, zoom: LabelZoom) -> LabelRequests:
    sizes, colour = path_hexes(paths).sizes, mix(zoom.style.ink, "#7a3f18", zoom.style.saturation * 0.7)
    spans = path_spans(paths, hex_rect.layout)
    return _line_name_requests(paths, sizes, spans, hex_rect, zoom, FontFace(spacing=0.08), colour.name())


def _line_name_requests(
    lines: Sequence[River | Path],
    sizes: Ints,
    spans: Spans,
    hex_rect: HexRect,
    zoom: LabelZoom,
    face: FontFace,
    colour: str,
) -> LabelRequests:
    """Requests for the names of lines. A long line is cut into stretches, and each gets the name."""
    letters = np.array([len(line.name.strip()) for line in lines], np.int64)
    if zoom.hex_pixels < _LINE_NAMES_FROM or not letters.any():
        return LabelRequests(identity_keys(()), np.empty((0, 4)), lambda index: ())
    em = zoom.size(21 * min(1.0, zoom.scale**-0.4), 12)
    counts = np.maximum(1, sizes // _SPANS_FOR_A_NAME)
    owners = np.repeat(np.arange(len(lines)), counts)
    stretch_numbers = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    firsts = (np.cumsum(sizes) - sizes)[owners] + stretch_numbers * _SPANS_FOR_A_NAME
    lasts, middles = np.append(firsts[1:], len(spans)), spans.curves[:, 1]
    padding, area = 4 * em + 120, label_area(hex_rect)
    boxes = np.hstack(
        [np.minimum.reduceat(middles, firsts) - padding, np.maximum.reduceat(middles, firsts) + padding]
    )
    order = np.argsort(noise(middles[firsts].astype(np.int64)), kind="stable")
    order = order[letters[owners[order]] > 0]

    def options(index: int) -> Iterator[PlacedLabel]:
        stretch = order[index]
        name = " ".join(lines[owners[stretch]].name.split())
        own = Spans(spans.curves[firsts[stretch] : lasts[stretch]])
        for arc in _straightest_arcs(own, max(1.0, layout_text(name, face).width) * em):
            text = arc.text(name, face, em, colour, zoom.style.paper)
            for below in (arc.residuals.min() - 9 - em / 2, arc.residuals.max() + 9 + em / 2):
                if abs(below) >= 60 + em:
                    continue
                label = arc.place(text, float(below))
                if label.is_inside(area):
                    yield label

    keys = fingerprints(
        np.add.reduceat(spans.hashes, firsts), np.array([hash(line.name) for line in lines])[owners]
    )
    return LabelRequests(keys[order], boxes[order], options)


def _straightest_arcs(spans: Spans, length: float) -> Iterator[_Arc]:
    """Arcs along the parts of a line that would best carry a name of this length."""
    points = spans.points(np.array([0, 1, 2]) / 3).reshape(-1, 2)
    distances = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T))
    starts = np.arange(0, len(points), 3)
    ends = np.searchsorted(distances, distances[starts] + length * 1.1).clip(max=len(points) - 1)
    chords = points[ends] - points[starts]
    chord_lengths = np.hypot(*chords.T)
    score = chord_lengths / np.maximum(distances[ends] - distances[starts], length) + 0.12 * np.abs(
        unit_vectors(chords)[:, 0]
    )
    score -= 0.2 * np.abs((starts + ends) / 2 / len(points) - 0.5)
    for best in np.argsort(-score, kind="stable")[:8].tolist():
        if chord_lengths[best] > max(0.7 * length, length - 100, 1):
            yield _Arc.through(points[starts[best] : ends[best] + 1], unit_vectors(chords[best]), length)
