"""Reads Worldographer's shapes as roads, rivers, lakes and borders, told apart by tag and colour."""

import colorsys
import math
from collections.abc import Iterator
from xml.etree.ElementTree import Element

import numpy as np

from hexdesk.files.importers.common.map_draft import SourceTerrain
from hexdesk.files.importers.common.safe_xml import float_attribute
from hexdesk.files.importers.common.snapping import (
    NO_KIND,
    LineTemplate,
    add_curves,
    count_traced,
    hexes_inside,
    line_template,
)
from hexdesk.files.importers.common.unit_conversion import colour_code
from hexdesk.files.importers.common.vocabulary import LineKind, line_kind, words
from hexdesk.files.importers.maps.worldographer.level import Level
from hexdesk.files.progress import Progress
from hexdesk.grid import ACROSS, Point
from hexdesk.model.cartography import Region
from hexdesk.model.record import Visibility

Colour = tuple[float, float, float]


def read_shapes(level: Level, progress: Progress) -> None:
    draft = level.draft
    curves: list[tuple[LineTemplate, list[Point]]] = []
    for shape in level.root.iterfind("shapes/shape"):
        tags, form = shape.get("tags", "").strip(), shape.get("type", "")
        description = tags or f"untagged {form.lower()}"
        if not level.includes(shape.get("currentShapeViewLevel"), description):
            continue
        strokes = list(_strokes(level, shape)) if form in ("Path", "Polygon") else []
        if not strokes:
            draft.report.add("Drawings that are neither a line nor an area", description)
        kind = line_kind(tags)
        if not kind and form == "Path":
            kind = _kind_by_colour(shape)
        visibility: Visibility = "secret" if level.is_secret(shape) else "obvious"
        for points in strokes:
            template = line_template(kind, visibility=visibility)
            closed = form == "Polygon" or math.dist(points[0], points[-1]) < ACROSS / 2
            if template and not (form == "Polygon" and _is_lake(shape)):
                curves.append((template, points + points[:1] if form == "Polygon" else points))
                if not line_kind(tags):
                    draft.report.add(
                        "Lines whose kind was guessed from their colour", f"{description}, as a {kind}"
                    )
                elif len(words(tags)) > 1:
                    draft.report.add("The tags of roads and rivers", tags)
            elif closed and kind != "other":
                _add_area(level, shape, points, description, visibility)
            else:
                draft.report.add(NO_KIND, description)
    add_curves(draft, curves, progress)


def _add_area(
    level: Level, shape: Element, points: list[Point], description: str, visibility: Visibility
) -> None:
    draft = level.draft
    hexes = hexes_inside(draft, points)
    if not hexes:
        draft.report.add("Areas smaller than a hex", description)
    elif _is_lake(shape) and visibility == "obvious":
        draft.cells[draft.hex_rect.cells(hexes)] = draft.terrain_code(SourceTerrain("Drawn lake", "lake"))
    else:
        # A tag is never printed on the map, so it may be a secret.
        colour = _colour(shape, "strokeColor") or _colour(shape, "fillColor") or (0.6, 0.3, 0.4)
        shade = colour_code(colour)
        notes = shape.get("tags", "").strip()
        draft.regions.append(Region(colour=shade, visibility=visibility, gm_notes=notes, hexes=hexes))


def _strokes(level: Level, shape: Element) -> Iterator[list[Point]]:
    """Each unbroken stroke of a shape, with its curves flattened."""
    points: list[Point] = []
    for step in shape.iterfind("p"):
        end = level.to_scene(float_attribute(step, "x"), float_attribute(step, "y"))
        if step.get("type") == "m":
            if len(points) > 1:
                yield points
            points = []
        elif step.get("type") == "c" and points:
            controls = (
                level.to_scene(float_attribute(step, f"cx{n}"), float_attribute(step, f"cy{n}"))
                for n in (1, 2)
            )
            inner = _bezier(np.array([points[-1], *controls, end]))
            count_traced(level.draft, len(inner) / 10)
            points += inner
        points.append(end)
    if len(points) > 1:
        yield points


def _bezier(controls: np.ndarray) -> list[Point]:
    """Points along a cubic Bézier curve, without its two ends."""
    length = np.linalg.norm(np.diff(controls, axis=0), axis=1).sum()
    t = np.linspace(0, 1, int(min(length / (ACROSS / 6), 500)) + 2)[1:-1, None]
    weights = np.hstack([(1 - t) ** 3, 3 * (1 - t) ** 2 * t, 3 * (1 - t) * t**2, t**3])
    return [(x, y) for x, y in (weights @ controls).tolist()]


def _colour(shape: Element, name: str) -> Colour | None:
    try:
        red, green, blue, _ = map(float, shape.get(name, "").split(","))
    except ValueError:
        return None
    return (red, green, blue) if all(0 <= part <= 1 for part in (red, green, blue)) else None


def _is_blue(colour: Colour | None) -> bool:
    hue, saturation, value = colorsys.rgb_to_hsv(*colour or (0, 0, 0))
    return 0.47 < hue < 0.7 and saturation > 0.15 and value > 0.3


def _is_lake(shape: Element) -> bool:
    tag_words = words(f"{shape.get('tags', '')} {shape.get('fillTexture', '')}")
    by_colour = not shape.get("tags") and _is_blue(_colour(shape, "fillColor"))
    return by_colour or bool({"lake", "pond", "water", "sea"}.intersection(tag_words))


def _kind_by_colour(shape: Element) -> LineKind | None:
    colour = _colour(shape, "strokeColor")
    if not colour:
        return None
    hue, saturation, value = colorsys.rgb_to_hsv(*colour)
    if _is_blue(colour):
        return "river"
    if value < 0.25:
        return "road"
    if saturation > 0.2 and 0.04 < hue < 0.17:
        return "trail" if hue > 0.12 else "road"
    return "border" if saturation > 0.5 and (hue <= 0.04 or hue > 0.95) else None
