"""Reads a Hexfriend map's icons as sites, and its texts as their names or as labels."""

import math
from collections import defaultdict

from msgspec.structs import replace

from hexdesk.files.importers.common.map_draft import FARTHEST, MapDraft
from hexdesk.files.importers.common.unit_conversion import label_angle, label_size
from hexdesk.files.importers.common.vocabulary import label_kind, look_up_words, site_kind
from hexdesk.files.importers.maps.hexfriend.hexes import Coordinates
from hexdesk.files.importers.maps.hexfriend.records import Icon, Save, Text
from hexdesk.grid import ACROSS, Hex, Point
from hexdesk.model.cartography import Label
from hexdesk.model.features import Site

_STOCK_ICONS = {"campfire": "camp", "grave": "tomb", "tombstone": "tomb", "hole": "cave", "skull": "lair"}
_LETTER_WIDTH, _LINE_HEIGHT = 0.55, 1.15  # in font sizes, roughly
_LARGEST_CAPTION = 0.6 * ACROSS
_LOWEST_CAPTION = 0.36 * ACROSS  # below its hex's centre
# How far a caption's middle may be from its icon.
_CAPTION_ACROSS, _CAPTION_DOWN = 0.4 * ACROSS, 0.85 * ACROSS


def read_places(save: Save, grid: Coordinates, draft: MapDraft) -> None:
    draft.sites += [_site(icon, grid, draft) for icon in save.icons]
    unnamed: dict[Hex, list[int]] = defaultdict(list)
    for index, site in enumerate(draft.sites):
        unnamed[site.at].append(index)
    for text in save.texts:
        if not (words := text.text.strip()):
            continue
        middle, size = grid.point(*_middle(text)), text.style.font_size * grid.units_per_pixel
        is_invisible = text.style.alpha <= 0
        # A bare number is a key's, and no name.
        could_be_name = any(map(str.isalpha, words)) and size <= _LARGEST_CAPTION and not text.rotation
        at = _captioned_hex(middle, unnamed, draft) if could_be_name and not is_invisible else None
        if at is not None:
            index, name = unnamed[at].pop(), " ".join(words.split())
            draft.sites[index] = replace(draft.sites[index], name=name)
            draft.report.add(
                "Texts taken for the name of the icon beside them", f"{name} ({draft.number(at)})"
            )
            continue
        if is_invisible:
            draft.report.add("Invisible texts, which are secret labels", words)
        label = Label(
            at=draft.blank_map.origin,
            text=words,
            kind=label_kind(words),
            size=label_size(size),
            angle=label_angle(math.degrees(text.rotation)),
            visibility="secret" if is_invisible else "obvious",
        )
        top = grid.point(text.x, text.y)
        if size <= _LARGEST_CAPTION and not text.rotation and _is_on_map(top, draft):
            # A caption stays in the hex where it starts, clear of the number of the hex below.
            lowest = draft.hex_rect.layout.centre(draft.hex_rect.layout.hex_at(*top))[1] + _LOWEST_CAPTION
            middle = middle[0], min(middle[1], lowest)
        draft.add_label(label, middle)


def _site(icon: Icon, grid: Coordinates, draft: MapDraft) -> Site:
    shows = " ".join(icon.display.split()) or icon.tex_id
    at = draft.hex_at(grid.point(icon.x, icon.y), shows)
    names = (shows, str(icon.id), icon.tex_id)
    kinds = (site_kind(name) or next(iter(look_up_words(name, _STOCK_ICONS)), "") for name in names)
    kind = next(filter(None, kinds), "")
    if not kind:
        draft.report.add(
            "Icons of no kind that Hexdesk has, which are landmarks", f"{shows} ({draft.number(at)})"
        )
    return Site(at=at, kind=kind or "landmark", tags=(shows,) if shows and shows.casefold() != kind else ())


def _middle(text: Text) -> Point:
    lines, size = text.text.splitlines(), text.style.font_size
    half_width = max(map(len, lines)) * size * _LETTER_WIDTH / 2
    across = {"left": half_width, "right": -half_width}.get(text.style.align, 0)
    down = len(lines) * size * _LINE_HEIGHT / 2
    cos, sin = math.cos(text.rotation), math.sin(text.rotation)
    return text.x + across * cos - down * sin, text.y + across * sin + down * cos


def _is_on_map(point: Point, draft: MapDraft) -> bool:
    return max(map(abs, point)) < FARTHEST and draft.hex_rect.layout.hex_at(*point) in draft.hex_rect


def _captioned_hex(middle: Point, unnamed: dict[Hex, list[int]], draft: MapDraft) -> Hex | None:
    """The nearest hex with an unnamed site that a text is centred just above or below."""
    if not any(_is_on_map((middle[0], middle[1] + down), draft) for down in (0, -ACROSS, ACROSS)):
        return None
    layout = draft.hex_rect.layout

    def is_captioned(at: Hex) -> bool:
        x, y = layout.centre(at)
        is_near = abs(x - middle[0]) <= _CAPTION_ACROSS and abs(y - middle[1]) <= _CAPTION_DOWN
        return is_near and bool(unnamed.get(at))

    near = filter(is_captioned, layout.disc(layout.hex_at(*middle), 1))
    # Captions are usually below their icons, so of two the upper one wins.
    return min(near, key=lambda at: abs(layout.centre(at)[1] + ACROSS / 4 - middle[1]), default=None)
