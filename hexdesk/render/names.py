"""Free labels, and the names that follow a shape: regions', rivers' and paths'."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import shapely

from hexdesk.grid import ACROSS, Frame, Layout
from hexdesk.memo import by_identity
from hexdesk.model.cartography import Label, Region
from hexdesk.model.features import Path, River
from hexdesk.model.index import path_hexes, region_hexes, river_points
from hexdesk.render.lattice import Ints, centres_of, fingerprints, hex_nodes, noise
from hexdesk.render.paths import path_spans
from hexdesk.render.placing import Claims, identities
from hexdesk.render.regions import region_rings
from hexdesk.render.rivers import river_spans
from hexdesk.render.shapes import Floats, boxes_round
from hexdesk.render.spans import Spans, right_of, unit
from hexdesk.render.stamps import Stamp, Zoom, lettered_area
from hexdesk.render.style import Inks, mix
from hexdesk.render.text import Face, Text, setting, widest

_FACES = {
    "land": Face(spacing=0.1),
    "water": Face(italic=True, spacing=0.14),
    "realm": Face(bold=True, capitals=True, spacing=0.24),
    "note": Face(italic=True),
}
_LEGIBLE = 6.0  # pixels to the em
_LINE_NAMES_FROM = 22.0  # pixels a hex
_SPANS_FOR_A_NAME = 40
_SAMPLED = 600  # of a region's hexes, for the line of its name


def label_stamp(label: Label, layout: Layout, inks: Inks) -> Stamp:
    """A free label as it is drawn, at any zoom."""
    colour = {"water": inks.water_text, "realm": inks.realm_text}.get(label.kind, inks.ink)
    halo = inks.shallows if label.kind == "water" else inks.paper
    x, y = layout.centre(label.at)
    text = Text(label.text, _FACES[label.kind], label.size, colour, halo, label.angle)
    return Stamp(text, x + label.offset[0], y + label.offset[1])


@by_identity(4)
def label_claims(labels: tuple[Label, ...], layout: Layout, zoom: Zoom) -> Claims:
    shown = [label for label in labels if label.size * zoom.scale >= _LEGIBLE]
    widths = widest([label.text for label in shown], _FACES["realm"])
    reach = np.array([label.size for label in shown]) * (widths * 0.6 + 1) + 100
    boxes = boxes_round(centres_of(layout, (label.at for label in shown)), reach[:, None])
    return Claims(
        identities(shown),
        boxes,
        cache(lambda index: [label_stamp(shown[index], layout, zoom.inks)]),
        insistent=True,
    )


class _Arc(NamedTuple):
    middle: Floats
    along: Floats  # left to right
    bend: float
    misses: Floats  # how far below the arc each point is

    @classmethod
    def through(cls, points: Floats, along: Floats, length: float) -> "_Arc":
        """The gentle arc in a direction that best fits some points."""
        along = along if along[0] >= 0 else -along
        middle = points.mean(0)
        x, y = (points - middle) @ along, (points - middle) @ right_of(along)
        spread = x**2 - (x**2).mean()
        bend = float(np.clip(2 * spread @ y / max(spread @ spread, 1e-9), -1 / length, 1 / length))
        crown = -bend / 2 * float((x**2).mean())
        return cls(middle + right_of(along) * crown, along, bend, y - bend / 2 * spread)

    def text(self, name: str, face: Face, em: float, colour: str, halo: str) -> Text:
        angle = round(math.degrees(math.atan2(self.along[1], self.along[0])), 1)
        return Text(" ".join(name.split()), face, em, colour, halo, angle, round(self.bend, 7))

    def stamp(self, text: Text, below: float) -> Stamp:
        return Stamp(text, *(self.middle + right_of(self.along) * below).round(2).tolist())


def _heartland(region: Region, layout: Layout) -> Ints:
    """Some centres of its greatest patch, if that has most of it. An archipelago is named as a whole."""
    nodes = hex_nodes(layout, region_hexes(region)[:: 1 + len(region.hexes) // _SAMPLED])
    corners, sizes = region_rings(region, layout)
    if len(sizes) == 1:
        return nodes
    longest = np.split(corners, np.cumsum(sizes))[sizes.argmax()]
    inside = shapely.contains_xy(shapely.Polygon(longest), *nodes.T)
    return nodes[inside] if inside.mean() >= 0.5 else nodes


@by_identity(2048)
def _spine(region: Region, layout: Layout) -> tuple[_Arc, float, float]:
    """The arc along a region, and the region's length and breadth."""
    points = _heartland(region, layout) * np.array(layout.unit)
    offsets = points - points.mean(0)
    # The bias keeps the name of a roundish region level.
    spread = offsets.T @ offsets / len(points)
    along = np.linalg.eigh(spread + np.diag([0.45 * np.trace(spread) + 1, 0]))[1][:, 1]
    length = float(np.ptp(offsets @ along)) + ACROSS
    arc = _Arc.through(points, along, length * 0.9)
    nearest = points[np.hypot(*(points - arc.middle).T).argmin()]
    if (
        math.dist(nearest, arc.middle) > ACROSS * (1 + len(region.hexes) / _SAMPLED) ** 0.5
    ):  # a ring, or islands
        arc = arc._replace(middle=nearest)
    return arc, length, 3.4 * float(arc.misses.std()) + ACROSS / 2


@by_identity(4)
def region_claims(regions: tuple[Region, ...], layout: Layout, zoom: Zoom) -> Claims:
    named = [region for region in regions if region.name.strip() and region.hexes]
    spines, face = [_spine(region, layout) for region in named], Face(bold=True, capitals=True, spacing=0.3)

    @cache
    def options(index: int) -> list[Stamp]:
        region, (arc, length, breadth) = named[index], spines[index]
        ems = max(1.0, setting(" ".join(region.name.split()), face).width)
        em = min(max(20.0, min(0.72 * length / ems, breadth * 0.24)), 1.3 * length / ems)
        if not _LEGIBLE + 1 <= em * zoom.scale <= 130:
            return []
        colour = mix(zoom.inks.accent(region.colour), zoom.inks.ink, 0.45).name()
        text = arc.text(region.name, face, em, colour, zoom.inks.paper)
        return [arc.stamp(text, step * breadth * 0.1) for step in (0, -1, 1, -2, 2, -3, 3)]

    middles = np.array([arc.middle for arc, _, _ in spines]).reshape(-1, 2)
    reach = np.array([0.7 * length + 0.7 * breadth + 40 for _, length, breadth in spines])[:, None]
    return Claims(identities(named), boxes_round(middles, reach), options, insistent=True)


@by_identity(4)
def river_claims(rivers: tuple[River, ...], frame: Frame, zoom: Zoom) -> Claims:
    sizes, face = river_points(rivers).sizes, Face(italic=True, spacing=0.08)
    return _line_claims(rivers, sizes, river_spans(rivers, frame), frame, zoom, face, zoom.inks.water_text)


@by_identity(4)
def path_claims(paths: tuple[Path, ...], frame: Frame, zoom: Zoom) -> Claims:
    sizes, colour = path_hexes(paths).sizes, mix(zoom.inks.ink, "#7a3f18", zoom.inks.colour * 0.7)
    spans = path_spans(paths, frame.layout)
    return _line_claims(paths, sizes, spans, frame, zoom, Face(spacing=0.08), colour.name())


def _line_claims(
    lines: Sequence[River | Path],
    sizes: Ints,
    spans: Spans,
    frame: Frame,
    zoom: Zoom,
    face: Face,
    colour: str,
) -> Claims:
    """A long line is cut into stretches, and each is named."""
    letters = np.array([len(line.name.strip()) for line in lines], np.int64)
    if zoom.hex_pixels < _LINE_NAMES_FROM or not letters.any():
        return Claims(identities(()), np.empty((0, 4)), lambda index: ())
    em = zoom.size(21 * min(1.0, zoom.scale**-0.4), 12)
    counts = np.maximum(1, sizes // _SPANS_FOR_A_NAME)
    owners = np.repeat(np.arange(len(lines)), counts)
    turns = np.arange(len(owners)) - (np.cumsum(counts) - counts)[owners]
    firsts = (np.cumsum(sizes) - sizes)[owners] + turns * _SPANS_FOR_A_NAME
    lasts, middles = np.append(firsts[1:], len(spans)), spans.curves[:, 1]
    room, area = 4 * em + 120, lettered_area(frame)
    boxes = np.hstack(
        [np.minimum.reduceat(middles, firsts) - room, np.maximum.reduceat(middles, firsts) + room]
    )
    order = np.argsort(noise(middles[firsts].astype(np.int64)), kind="stable")
    order = order[letters[owners[order]] > 0]

    def options(index: int) -> Iterator[Stamp]:
        stretch = order[index]
        name = " ".join(lines[owners[stretch]].name.split())
        own = Spans(spans.curves[firsts[stretch] : lasts[stretch]])
        for arc in _straightest(own, max(1.0, setting(name, face).width) * em):
            text = arc.text(name, face, em, colour, zoom.inks.paper)
            for below in (arc.misses.min() - 9 - em / 2, arc.misses.max() + 9 + em / 2):
                if abs(below) < 60 + em and (stamp := arc.stamp(text, float(below))).keeps_to(area):
                    yield stamp

    keys = fingerprints(
        np.add.reduceat(spans.prints, firsts), np.array([hash(line.name) for line in lines])[owners]
    )
    return Claims(keys[order], boxes[order], options)


def _straightest(spans: Spans, length: float) -> Iterator[_Arc]:
    """Arcs along the parts of a line that would best carry a name of this length."""
    points = spans.points(np.array([0, 1, 2]) / 3).reshape(-1, 2)
    run = np.cumsum(np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T))
    starts = np.arange(0, len(points), 3)
    ends = np.searchsorted(run, run[starts] + length * 1.1).clip(max=len(points) - 1)
    chords = points[ends] - points[starts]
    reach = np.hypot(*chords.T)
    merit = reach / np.maximum(run[ends] - run[starts], length) + 0.12 * np.abs(unit(chords)[:, 0])
    merit -= 0.2 * np.abs((starts + ends) / 2 / len(points) - 0.5)
    for best in np.argsort(-merit, kind="stable")[:8].tolist():
        if reach[best] > max(0.7 * length, length - 100, 1):
            yield _Arc.through(points[starts[best] : ends[best] + 1], unit(chords[best]), length)
