"""Formats that GMs own and Hexdesk does not read, each with a way forward."""

import re

from hexdesk.files.importers.common.source_file import SourceFile

_TRACE = "Export it as a picture, and trace over that as the map’s underlay."
_PASTE = "paste its tables under Campaign > Encounter tables."
_HEXOGRAPHER = (
    "it is a Hexographer map. Open it in Worldographer, whose free edition will do, and save it as .wxx."
)
_HEX_KIT = f"it is a Hex Kit map, which Hexdesk does not read. {_TRACE}"
_FOUNDRY_PACK = "it is part of a Foundry pack. In Foundry, right-click the table and Export Data."
_PICTURE = "it is a picture. To trace a map from it, make it the map’s underlay."

_BY_SUFFIX = {
    ".hxm": _HEXOGRAPHER,
    ".wonderdraft_map": f"it is a Wonderdraft map, which has no hexes to read. {_TRACE}",
    ".dungeondraft_map": f"it is a Dungeondraft map, which has no hexes to read. {_TRACE}",
    ".fcw": f"it is a Campaign Cartographer map, which has no hexes to read. {_TRACE}",
    ".pdf": f"it is a PDF. Copy its key into a text file, or {_PASTE}",
    ".zip": "it is a ZIP archive. Unpack it, and import what is inside.",
    **dict.fromkeys((".ldb", ".log"), _FOUNDRY_PACK),
    **dict.fromkeys((".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg"), _PICTURE),
    **{
        suffix: f"Hexdesk does not read {suffix} files. Save the sheet as XLSX or CSV."
        for suffix in (".xls", ".xlsb", ".ods", ".numbers")
    },
    **{
        suffix: f"Hexdesk does not read {suffix} files. Save it as plain text or Markdown, or {_PASTE}"
        for suffix in (".doc", ".docx", ".odt", ".rtf", ".pages", ".html", ".htm")
    },
}
# Each pattern is looked for at the start of the text.
_BY_START = {
    r"\A[^\n<]*Hexographer version": _HEXOGRAPHER,
    r"\A\s*(<\?xml[^>]*>\s*)?<tileset\b": "it is a Tiled tileset: import the map that uses it.",
    r"\A\s*(<\?xml[^>]*>\s*)?<template\b": "it is a Tiled template: import the map that uses it.",
    r"\AId,(Burg|State|Province|River|Culture|Religion),.*\b(Latitude|Cells|Discharge|Capital)\b": (
        "it is a list from Azgaar’s generator, which has no hex numbers. Import the world’s .map file."
    ),
}


def unread_format(source: SourceFile) -> str:
    """What to tell the GM of a file in a known format that Hexdesk does not read; otherwise empty."""
    if source.data and source.suffix in _BY_SUFFIX:
        return _BY_SUFFIX[source.suffix]
    for pattern, message in _BY_START.items():
        if re.search(pattern, source.text[:1000]):
            return message
    is_hex_kit = source.suffix == ".map" and ("infoLayer" in source.json or "layers" in source.json)
    return _HEX_KIT if is_hex_kit else ""
