"""Reads one Text Mapper hex, which is a list of words: colours, terrain symbols, sites and cliffs."""

import re
from collections.abc import Mapping
from functools import lru_cache

from hexdesk.files.importers.common.map_draft import ImportedEntry, MapDraft, SourceTerrain
from hexdesk.files.importers.common.terrain_matching import is_terrain
from hexdesk.files.importers.common.unit_conversion import label_size
from hexdesk.files.importers.common.vocabulary import label_kind, site_kind
from hexdesk.files.importers.maps.text_mapper.statements import Caption, HexStatement
from hexdesk.grid import Hex
from hexdesk.model.cartography import Label
from hexdesk.model.features import Cliff, Site

_COLOURS = {
    **dict.fromkeys(("light-soil", "soil", "dark-soil"), "farmland"),
    **dict.fromkeys(("light-green", "green", "dark-green", "light-grey"), "plains"),
    **dict.fromkeys(("grey", "dark-grey", "blue-green"), "swamp"),
    **dict.fromkeys(("sand", "dust"), "desert"),
    **dict.fromkeys(("white", "empty", "default"), "blank"),
    **dict.fromkeys(("ocean", "coast", "coastal", "water"), "sea"),
    "rock": "badlands",
    "poisoned": "poisoned wasteland",
}
_UNSUPPORTED = ("dry", "port", "zone")
_CLIFF = re.compile(r"cliff([0-5])")
_FIRST_CLIFF = 3  # cliff0 faces north-west, and the others follow clockwise


def read_hex(draft: MapDraft, at: Hex, cell: HexStatement, fills: Mapping[str, str], inland: bool) -> None:
    """Adds a hex to the draft. On an `inland` map, one with no sea, the colour "water" is a lake."""
    by_role: dict[str, list[str]] = {
        role: [] for role in ("cliff", "colour", "unsupported", "terrain", "place", "other")
    }
    for word in cell.words:
        by_role[_role(word)].append(word)
    colours, symbols, others = by_role["colour"], by_role["terrain"], by_role["other"]
    if not (colours or symbols):  # such as "mountain-cave"
        symbols = list(filter(is_terrain, by_role["place"]))
    if colours or symbols:
        means = " ".join(symbols) or _COLOURS[colours[-1]]
        means = "lake" if inland and means == "sea" else means
        draft.paint(at, SourceTerrain(" ".join(symbols or colours[-1:]), means))
    elif others:
        word = next((word for word in others if word in fills), others[0])
        others.remove(word)
        draft.paint(at, SourceTerrain(word, colour=fills.get(word, "")))
    for word in by_role["cliff"]:
        low = draft.hex_rect.layout.neighbour(at, _FIRST_CLIFF + int(word[-1]))
        if low in draft.hex_rect:
            draft.cliffs.append(Cliff(high=at, low=low))
            draft.report.add("The heights of cliffs, which the file does not give: each is 30 feet")
    for word in by_role["unsupported"]:
        draft.report.add(f"The mark “{word}”", draft.number(at))
    _add_sites_and_labels(draft, at, cell, by_role["place"], others)


def caption_label(caption: Caption, at: Hex) -> Label:
    size = label_size(0.8 * (caption.size or 20))
    return Label(
        at=at, text=caption.text, kind=label_kind(caption.text) if caption.size else "note", size=size
    )


def _add_sites_and_labels(
    draft: MapDraft, at: Hex, cell: HexStatement, places: list[str], tags: list[str]
) -> None:
    names, notes = list(cell.names), "\n".join(cell.facts)
    for word in places:
        name = names.pop(0).text if names else ""
        draft.sites.append(Site(at=at, name=name, kind=site_kind(word), tags=tuple(tags), gm_notes=notes))
        tags, notes = [], ""
    if tags or notes:
        draft.entries.append(ImportedEntry(at, tags=tuple(tags), gm_notes=notes))
    x, y = draft.hex_rect.layout.centre(at)
    heights = (-34, 38) if places else (28, -28, 0)  # clear of a site’s symbol
    for line, caption in enumerate(names + cell.extras):
        draft.add_label(caption_label(caption, at), (x, y + heights[line % len(heights)]))


def is_known_word(word: str) -> bool:
    return _role(word) != "other"


@lru_cache(maxsize=4096)
def _role(word: str) -> str:
    if _CLIFF.fullmatch(word):
        return "cliff"
    if word in _COLOURS:
        return "colour"
    if word in _UNSUPPORTED:
        return "unsupported"
    kind = site_kind(word)
    if kind and kind != "tree":
        return "place"
    return "terrain" if is_terrain(word) else "other"
