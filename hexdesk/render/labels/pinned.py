"""Label requests for the names that the GM has pinned, and the lettering that pins a name where it is."""

import math
from dataclasses import replace

import numpy as np

from hexdesk.grid import ACROSS, HexRect, Layout, Point
from hexdesk.identity_cache import identity_cache
from hexdesk.model.cartography import Region
from hexdesk.model.features import Site
from hexdesk.model.lettering import MAX_NAME_OFFSET, MAX_TEXT_SIZE, MIN_TEXT_SIZE, Lettering
from hexdesk.model.pinned_names import LongThing, anchor_of, hexes_of, lettering_of
from hexdesk.render.core.hex_arrays import centres_of
from hexdesk.render.core.link_marks import LinkMark
from hexdesk.render.core.shapes import box_of
from hexdesk.render.core.text import HaloText
from hexdesk.render.labels.collisions import LabelRequests, identity_keys
from hexdesk.render.labels.name_looks import look_of, name_text, on_two_lines
from hexdesk.render.labels.placed_label import SMALLEST_LEGIBLE, LabelZoom, Owner, PlacedLabel

_NEAR = 0.9 * ACROSS  # zoomed out, this much of an offset grows with the icon and the name


@identity_cache(24)
def _pinned(owners: tuple[Owner, ...]) -> list[Owner]:
    lettered = (owner for owner in owners if owner.lettering and not owner.lettering.hidden)
    return [
        owner
        for owner in lettered
        if owner.name.strip() and (isinstance(owner, LinkMark) or lettering_of(owner))
    ]


@identity_cache(4)
def pinned_name_requests(hex_rect: HexRect, zoom: LabelZoom, *groups: tuple[Owner, ...]) -> LabelRequests:
    owners = [
        owner for group in groups for owner in _pinned(group) if zoom.shows_icons or isinstance(owner, Region)
    ]
    labels = [label for owner in owners if (label := _placed(owner, hex_rect, zoom))]
    reaches = np.array([box_of(label.bounds) for label in labels]).reshape(-1, 4)
    keys = identity_keys(label.owner for label in labels)
    return LabelRequests(keys, reaches, lambda index: [labels[index]], always_shown=True)


@identity_cache(2048)
def _placed(owner: Owner, hex_rect: HexRect, zoom: LabelZoom) -> PlacedLabel | None:
    lettering, text = owner.lettering, name_text(owner, zoom)
    assert lettering
    size = lettering.size * _growth(owner, zoom)
    if size * zoom.scale < SMALLEST_LEGIBLE and not zoom.is_full_detail:
        return None
    text = replace(on_two_lines(text) if lettering.two_lines else text, size=size, angle=lettering.angle)
    offset, spread = complex(*lettering.offset), _spread(owner, zoom)
    if abs(offset):
        offset *= 1 + (spread - 1) * min(1, _NEAR / abs(offset))
    x, y = _anchor(hex_rect.layout, owner, lettering)
    text = text.spaced(lettering.spacing).curved(lettering.curve)
    label, area = PlacedLabel(text, x + offset.real, y + offset.imag, owner), zoom.area(hex_rect)
    return label.moved_inside(area) if area.contains(x, y) else label


def lettering_for(label: PlacedLabel, layout: Layout, zoom: LabelZoom) -> Lettering:
    """The lettering that pins a name as it is placed at this zoom."""
    owner, text = label.owner, label.content
    assert owner and isinstance(text, HaloText)
    at = None
    if isinstance(owner, LongThing):
        hexes = hexes_of(owner)
        at = hexes[int(np.hypot(*(centres_of(layout, hexes) - (label.x, label.y)).T).argmin())]
    offset = complex(label.x, label.y) - complex(*_anchor(layout, owner, Lettering(at=at)))
    if abs(offset):
        spread = _spread(owner, zoom)
        offset *= min(
            1 - (spread - 1) * min(_NEAR, abs(offset) / spread) / abs(offset), MAX_NAME_OFFSET / abs(offset)
        )
    return Lettering(
        at=at,
        offset=(float(round(offset.real)), float(round(offset.imag))),
        size=min(max(round(text.size / _growth(owner, zoom)), MIN_TEXT_SIZE), MAX_TEXT_SIZE),
        angle=round(math.remainder(text.angle, 360)),
        curve=text.curve,
        spacing=round(100 * (text.face.spacing - look_of(owner).face.spacing)),
        two_lines="\n" in text.text,
    )


def _anchor(layout: Layout, owner: Owner, lettering: Lettering) -> Point:
    return layout.centre(owner.at) if isinstance(owner, LinkMark) else anchor_of(layout, owner, lettering)


def _growth(owner: Owner, zoom: LabelZoom) -> float:
    return 1 if isinstance(owner, Region) else zoom.growth


def _spread(owner: Owner, zoom: LabelZoom) -> float:
    """How much further a name stands from an icon, so that the two stay apart as they grow."""
    return zoom.growth if isinstance(owner, Site | LinkMark) else 1
