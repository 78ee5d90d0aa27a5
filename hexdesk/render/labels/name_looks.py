"""The face, size and colour of each kind of name, which give the names their order."""

from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from hexdesk.model.cartography import Region
from hexdesk.model.features import SETTLEMENTS, Path, River, Site
from hexdesk.model.pinned_names import NamedThing
from hexdesk.render.core.link_marks import LinkMark
from hexdesk.render.core.style import MapStyle, lightness, mix
from hexdesk.render.core.text import FontFace, HaloText
from hexdesk.render.labels.placed_label import LabelZoom


class NameLook(NamedTuple):
    """A face, and its size in scene units at full detail."""

    face: FontFace
    em: float


# The kinds of settlement, then all other sites.
SITE_LOOKS = (
    NameLook(FontFace(bold=True, capitals=True, spacing=0.05), 41),
    NameLook(FontFace(bold=True), 38),
    NameLook(FontFace(bold=True), 34),
    NameLook(FontFace(bold=True), 28),
    NameLook(FontFace(), 28),
    NameLook(FontFace(italic=True), 27),
)
SITE_RANKS = {kind: rank for rank, kind in enumerate(SETTLEMENTS)}
MINOR_LOOK = NameLook(FontFace(italic=True), 25)  # links and crossings
REGION_LOOK = NameLook(FontFace(bold=True, capitals=True, spacing=0.12), 36)
REALM_LOOK = NameLook(FontFace(bold=True, capitals=True, spacing=0.22), 48)
RIVER_LOOK = NameLook(FontFace(italic=True, spacing=0.06), 29)
PATH_LOOK = NameLook(FontFace(spacing=0.06), 26)
_PALE_LETTERS = "#fdf6df"
_DARK_REGION = 0.445


def look_of(thing: NamedThing | LinkMark) -> NameLook:
    if isinstance(thing, Site):
        return SITE_LOOKS[SITE_RANKS.get(thing.kind, -1)]
    if isinstance(thing, Region) and thing.realm:
        return REALM_LOOK
    looks: dict[type, NameLook] = {Region: REGION_LOOK, River: RIVER_LOOK, Path: PATH_LOOK}
    return looks.get(type(thing), MINOR_LOOK)


def spelling_of(thing: NamedThing | LinkMark) -> str:
    """Its name on one line. A realm's is in full capitals."""
    name = " ".join(thing.name.split())
    return name.upper() if isinstance(thing, Region) and thing.realm else name


def name_text(thing: NamedThing | LinkMark, zoom: LabelZoom) -> HaloText:
    """Its name, level and on one line."""
    face, em = look_of(thing)
    colour, halo = _colour(thing, zoom.style), zoom.style.paper
    if zoom.style.painted and isinstance(thing, Region) and _is_lettered_pale(thing):
        colour, halo = _PALE_LETTERS, _darkened(colour)
    return HaloText(spelling_of(thing), face, em * zoom.growth, colour, halo)


def _is_lettered_pale(region: Region) -> bool:
    """A region of a dark colour is likely a forest or a range, where dark letters would be lost."""
    return not region.realm and lightness(region.colour) < _DARK_REGION


def _colour(thing: NamedThing | LinkMark, style: MapStyle) -> str:
    if isinstance(thing, Region) and thing.realm:
        return mix(style.realm_text, style.accent(thing.colour), 0.2).name()
    if isinstance(thing, Region):
        return _darkened(mix(style.accent(thing.colour), style.ink, 0.45).name())
    if isinstance(thing, Path):
        return mix(style.ink, "#7a3f18", style.saturation * 0.7).name()
    return style.water_text if isinstance(thing, River) else _darkened(style.ink)


@lru_cache(256)
def _darkened(colour: str) -> str:
    return mix(colour, "#000000", 0.3).name()


def on_two_lines(text: HaloText) -> HaloText:
    """The text broken at the space nearest to its middle, if it has one."""
    name = text.text
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if not spaces:
        return text
    cut = min(spaces, key=lambda index: abs(2 * index + 1 - len(name)))
    return replace(text, text=f"{name[:cut]}\n{name[cut + 1 :]}")
