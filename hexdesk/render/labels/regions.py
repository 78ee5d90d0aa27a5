"""Label requests for the names of regions."""

import math
from dataclasses import replace
from functools import cache

import numpy as np

from hexdesk.grid import ACROSS, HexRect, Layout
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Region
from hexdesk.model.pinned_names import is_automatic
from hexdesk.model.record_index import region_hexes
from hexdesk.render.core.hex_arrays import hex_nodes
from hexdesk.render.core.shapes import Box
from hexdesk.render.core.text import HaloText, layout_text, max_widths
from hexdesk.render.labels.collisions import LabelRequests, identity_keys
from hexdesk.render.labels.name_looks import REGION_LOOK, look_of, name_text, on_two_lines, spelling_of
from hexdesk.render.labels.placed_label import LabelZoom, PlacedLabel
from hexdesk.render.labels.region_fit import Fit, Shape, best_fits

# Pixels to the em. A name is enlarged a little towards the second, and left out if it is under the first.
_SMALLEST, _LEGIBLE, _LARGEST = 9.0, 12.0, 100.0
_MAX_ENLARGED = 1.35
_INSET = 12
_MAX_SPACING = 0.55


def _largest_em(region: Region) -> float:
    """A realm's name outranks that of a forest or a range, even a larger one."""
    return look_of(region).em + (3.2 if region.realm else 2.0) * math.sqrt(len(region.hexes))


def _shapes(text: HaloText) -> list[HaloText]:
    return list(dict.fromkeys([text, on_two_lines(text)]))


@identity_cache(2048)
def _fits(region: Region, layout: Layout) -> list[Fit]:
    """The places for a region's name. One that is too small for it has it level, over its middle."""
    texts = _shapes(HaloText(spelling_of(region), look_of(region).face, 1, ""))
    shapes = [Shape(max(1.0, text.width), text.height) for text in texts]
    fits, em = best_fits(region, layout, shapes, _largest_em(region)), REGION_LOOK.em
    if fits[0].em >= 0.7 * em:
        return [fit._replace(em=max(fit.em, 0.8 * em)) for fit in fits]
    (x, y), em = fits[0].middle, 0.8 * em
    return [Fit(len(texts) - 1, (x, y + step * em), em, 0, 0, 0) for step in (0, -1, 1, -2, 2, -3, 3)]


@identity_cache(2048)
def _reach(region: Region, layout: Layout) -> Box:
    """A box round every place that its name could take, even when it is moved in from the map's edge."""
    centres = hex_nodes(layout, region_hexes(region)) * layout.unit
    width = float(max_widths([region.name], look_of(region).face)[0]) * REGION_LOOK.em
    room = width * _MAX_ENLARGED + 2 * ACROSS + _largest_em(region)
    (x0, y0), (x1, y1) = (centres.min(0) - room).tolist(), (centres.max(0) + room).tolist()
    return x0, y0, x1, y1


def _em_at(fit: Fit, zoom: LabelZoom) -> float:
    return min(max(fit.em, min(fit.em * _MAX_ENLARGED, _LEGIBLE / zoom.scale)), _LARGEST / zoom.scale)


def _fitted(text: HaloText, fit: Fit, em: float) -> HaloText:
    """The text at this size, with its letters spread along the fit."""
    letters = max(map(len, text.text.split("\n")))
    spare = (fit.width / max(em, fit.em) - layout_text(text.text, text.face).width) / letters
    spacing = min(_MAX_SPACING, text.face.spacing + max(0, math.floor(spare * 20) / 20))
    face = text.face._replace(spacing=round(spacing, 2))
    return replace(text, face=face, size=round(em), angle=fit.angle, bend=round(fit.bend, 7))


@identity_cache(4)
def region_name_requests(regions: tuple[Region, ...], hex_rect: HexRect, zoom: LabelZoom) -> LabelRequests:
    smallest, layout = _SMALLEST / zoom.scale, hex_rect.layout
    area = zoom.area(hex_rect).adjusted(_INSET, _INSET, -_INSET, -_INSET)
    named = [
        region
        for region in regions
        if _largest_em(region) * _MAX_ENLARGED >= smallest
        and region.name.strip()
        and region.hexes
        and is_automatic(region)
    ]
    named.sort(key=lambda region: len(region.hexes))  # a small one has fewer places for its name

    @cache
    def options(index: int) -> list[PlacedLabel]:
        region = named[index]
        texts, fits = _shapes(name_text(region, zoom)), _fits(region, layout)
        labels = [
            PlacedLabel(_fitted(texts[fit.shape], fit, em), *fit.middle, region)
            for fit in fits
            if (em := _em_at(fit, zoom)) >= smallest and area.contains(*fit.middle)
        ]
        inside = [label for label in labels if label.is_inside(area)]
        return inside or [moved for label in labels if (moved := label.moved_inside(area)).is_inside(area)]

    reaches = np.array([_reach(region, layout) for region in named]).reshape(-1, 4)
    return LabelRequests(identity_keys(named), reaches, options, always_shown=True)
