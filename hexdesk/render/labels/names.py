"""Label requests for free labels, and for the names that follow a river or a path."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import numpy as np
from PySide6.QtGui import QColor

from hexdesk.grid import HexRect, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Label
from hexdesk.model.features import Path, River
from hexdesk.model.pinned_names import is_automatic
from hexdesk.model.record_index import path_hexes, river_points
from hexdesk.render.core.hex_arrays import Ints, centres_of, fingerprints, noise
from hexdesk.render.core.shapes import Floats, boxes_around
from hexdesk.render.core.spans import Spans, right_of, unit_vectors
from hexdesk.render.core.style import MapStyle, mix
from hexdesk.render.core.text import FontFace, HaloText, max_widths
from hexdesk.render.labels.collisions import LabelRequests, identity_keys
from hexdesk.render.labels.name_looks import RIVER_LOOK, name_text
from hexdesk.render.labels.placed_label import SMALLEST_LEGIBLE, LabelZoom, PlacedLabel
from hexdesk.render.lines.paths import path_spans
from hexdesk.render.lines.rivers import river_spans

_FACES = {
    "land": FontFace(spacing=0.1),
    "water": FontFace(italic=True, spacing=0.16),
    "realm": FontFace(bold=True, capitals=True, spacing=0.24),
    "note": FontFace(italic=True),
}
_FONTS = {
    "roman": FontFace(),
    "italic": FontFace(italic=True),
    "bold": FontFace(bold=True),
    "bold italic": FontFace(bold=True, italic=True),
    "capitals": FontFace(capitals=True),
    "bold capitals": FontFace(bold=True, capitals=True),
}
_LINE_NAMES_FROM = 22.0  # pixels a hex
_SPANS_FOR_A_NAME = 40


def place_free_label(label: Label, layout: Layout, style: MapStyle) -> PlacedLabel:
    """A free label as it is drawn, at any zoom."""
    colour = {"water": style.water_text, "realm": style.realm_text}.get(label.kind, style.ink)
    halo = style.shallows if label.kind == "water" else style.paper
    if label.kind == "water" and style.painted:  # whose open water is dark
        colour, halo = style.paper, mix(style.water_text, style.shallows, 0.2).name()
    x, y = layout.centre(label.at)
    face = _FACES[label.kind]
    if label.font:
        face = _FONTS[label.font]._replace(spacing=face.spacing)
    if label.colour:
        colour = style.accent(label.colour).name()
        halo = style.ink if QColor(colour).lightnessF() > 0.7 else style.paper
    text = HaloText(label.text, face, label.size, colour, halo, label.angle)
    text = text.spaced(label.spacing).curved(label.curve)
    return PlacedLabel(text, x + label.offset[0], y + label.offset[1])


@identity_cache(4)
def free_label_requests(labels: tuple[Label, ...], layout: Layout, zoom: LabelZoom) -> LabelRequests:
    shown = [label for label in labels if zoom.is_full_detail or label.size * zoom.scale >= SMALLEST_LEGIBLE]
    widths = max_widths([label.text for label in shown], _FACES["realm"])
    widths *= np.array([1 + max(0, label.spacing) / 100 for label in shown])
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

    def place(self, text: HaloText, below: float, owner: River | Path) -> PlacedLabel:
        """The text bent to the arc, `below` scene units under it."""
        angle = round(math.degrees(math.atan2(self.along[1], self.along[0])), 1)
        x, y = (self.middle + right_of(self.along) * below).round(2).tolist()
        return PlacedLabel(replace(text, angle=angle, bend=round(self.bend, 7)), x, y, owner)


@identity_cache(4)
def river_name_requests(rivers: tuple[River, ...], hex_rect: HexRect, zoom: LabelZoom) -> LabelRequests:
    return _line_name_requests(
        rivers, river_points(rivers).sizes, river_spans(rivers, hex_rect), hex_rect, zoom
    )


@identity_cache(4)
def path_name_requests(paths: tuple[Path, ...], hex_rect: HexRect, zoom: LabelZoom) -> LabelRequests:
    return _line_name_requests(
        paths, path_hexes(paths).sizes, path_spans(paths, hex_rect.layout), hex_rect, zoom
    )


def _line_name_requests(
    lines: Sequence[River | Path],
    sizes: Ints,
    spans: Spans,
    hex_rect: HexRect,
    zoom: LabelZoom,
) -> LabelRequests:
    """Requests for the names of lines. A long line is cut into stretches, and each gets the name."""
    names = [line.name if line.name and is_automatic(line) else "" for line in lines]
    letters = np.array([len(name.strip()) for name in names], np.int64)
    if zoom.hex_pixels < _LINE_NAMES_FROM or not letters.any():
        return LabelRequests(identity_keys(()), np.empty((0, 4)), lambda index: ())
    em = RIVER_LOOK.em * zoom.growth
    counts = np.maximum(1, sizes // _SPANS_FOR_A_NAME)
    owners = np.repeat(np.arange(len(lines)), counts)
    stretch_numbers = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    firsts = (np.cumsum(sizes) - sizes)[owners] + stretch_numbers * _SPANS_FOR_A_NAME
    lasts, middles = np.append(firsts[1:], len(spans)), spans.curves[:, 1]
    padding, area = 4 * em + 120, zoom.area(hex_rect)
    boxes = np.hstack(
        [np.minimum.reduceat(middles, firsts) - padding, np.maximum.reduceat(middles, firsts) + padding]
    )
    order = np.argsort(noise(middles[firsts].astype(np.int64)), kind="stable")
    order = order[letters[owners[order]] > 0]

    def options(index: int) -> Iterator[PlacedLabel]:
        stretch = order[index]
        line = lines[owners[stretch]]
        text = name_text(line, zoom)
        own = Spans(spans.curves[firsts[stretch] : lasts[stretch]])
        for arc in _straightest_arcs(own, max(em, text.width)):
            for below in (arc.residuals.min() - 9 - em / 2, arc.residuals.max() + 9 + em / 2):
                if abs(below) >= 60 + em:
                    continue
                label = arc.place(text, float(below), line)
                if label.is_inside(area):
                    yield label

    keys = fingerprints(
        np.add.reduceat(spans.hashes, firsts), np.array([hash(name) for name in names])[owners]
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
