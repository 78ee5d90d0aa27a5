"""Reads a map of the plugin Hexmap World Creator (hexmaker), from its map note or from its settings."""

import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any, NamedTuple

from hexdesk.files.importers.common.markdown import parse_markdown
from hexdesk.files.importers.common.text_decoding import without_surrogates
from hexdesk.files.importers.common.vocabulary import line_kind
from hexdesk.files.importers.notes.draft import MapPlan, whole_number
from hexdesk.files.importers.notes.note import Note, paragraphs
from hexdesk.files.importers.notes.vault import Vault
from hexdesk.grid import Hex

KEY = "hexmaker-map"  # a map note's format; in a hex's note, a link to its map
_NEWEST_FORMAT = 5
_PAIR = re.compile(r"(-?[0-9]{1,4})(?:_|, ?)(-?[0-9]{1,4})")
_TABLES = ("hexes", "paths", "path routes")
_UNREAD = {
    "parent": "Its place on another map",
    "background-image": "Its background picture",
    "weather-table": "Its weather table",
}
_STOCK_INTRODUCTION = re.compile(r"^Hexmap World Creator map\..*|^> \[!info\]- How to edit.*(?:\n>.*)*", re.M)

Row = dict[str, str]  # a table's cells, by their headings in lower case


class HexmakerMap(NamedTuple):
    name: str  # also that of the folder with its hexes' notes
    note: Note | None
    settings: dict[str, Any]  # of an early map, which has no note


def hexes_in(text: str) -> list[Hex]:
    return [Hex(int(column), int(row)) for column, row in _PAIR.findall(text)]


def hex_named(text: str) -> Hex | None:
    return hexes_in(text)[0] if _PAIR.fullmatch(text.strip()) else None


def plugin_settings(vault: Vault) -> dict[str, Any]:
    found = (vault.settings(f".obsidian/plugins/{id}/data.json") for id in ("hexmaker", "hexmaker-plugin"))
    return next(filter(None, found), {})


def find_maps(notes: list[Note], settings: dict[str, Any]) -> list[HexmakerMap]:
    """Those that lie under no other come first."""
    noted = sorted(
        (note for note in notes if whole_number(note.value(KEY))),
        key=lambda note: "parent" in note.properties,
    )
    maps = {note.name.removeprefix("_"): HexmakerMap(note.name.removeprefix("_"), note, {}) for note in noted}
    for early in (*_records(settings, "regions"), *_records(settings, "maps")):
        name = _text(early, "name")
        maps.setdefault(name, HexmakerMap(name, None, early))
    return list(maps.values())


def read_map(found: HexmakerMap, plan: MapPlan, vault: Vault) -> list[Row]:
    """Fills in the plan, and returns the table of hexes. The map's note is left with the GM's own text."""
    if not (note := found.note):
        size, offset = found.settings.get("gridSize"), found.settings.get("gridOffset")
        _set_extent(plan, _text(offset, "x"), _text(offset, "y"), _text(size, "cols"), _text(size, "rows"))
        plan.name = found.name
        for chain in _records(found.settings, "pathChains"):
            _add_line(plan, _text(chain, "typeName"), "", str(chain.get("hexes")), vault)
        return []
    _set_extent(plan, *map(note.value, ("offset-x", "offset-y", "cols", "rows")))
    sections = note.sections(deepest=2)
    title = next((section.title for section in sections if section.level == 1), "")
    plan.name = note.value("display-name") or title or found.name
    plan.base_terrain = note.value("base-terrain")
    if note.value("stagger") == "even":
        plan.shifted = "even"
    if (whole_number(note.value(KEY)) or 0) > _NEWEST_FORMAT:
        vault.report.add("The map’s note is in a newer format than Hexdesk knows, so check the result")
    for key, what in _UNREAD.items():
        if note.value(key):
            vault.report.add("Settings of the map", f"{what}: {note.value(key)}")
    tables: dict[str, list[Row]] = {name: [] for name in _TABLES}
    own_text = []
    for section in sections:
        if (name := section.title.lower()) in tables:
            rows, rest = _read_table(section.text)
            tables[name] += rows
            own_text.append(rest)
        elif name != "summary":
            own_text.append(_STOCK_INTRODUCTION.sub("", section.text if section.level < 2 else section.whole))
    own_text += [f"{row.get('path', '')}: {row['notes']}" for row in tables["paths"] if row.get("notes")]
    note.body, note.properties = paragraphs(*own_text), {"name": f"About {plan.name}"}
    _read_paths(tables["paths"], tables["path routes"], plan, vault)
    return tables["hexes"]


def icon_names(cell: str) -> list[str]:
    """Such as "castle" for bw-castle.png."""
    stems = (PurePosixPath(name.strip()).stem for name in cell.split(","))
    return [stem.removeprefix("bw-") for stem in stems if stem]


def _read_paths(paths: list[Row], routes: list[Row], plan: MapPlan, vault: Vault) -> None:
    types = {row.get("path", ""): row.get("type", "") for row in paths}
    for row in paths:
        if "hexes" in row:
            _add_line(plan, row.get("type", ""), row.get("path", ""), row["hexes"], vault)
    for row in routes:
        name = row.get("path", "")
        _add_line(plan, types.get(name, name), name, row.get("anchors", ""), vault)


def _add_line(plan: MapPlan, type_name: str, name: str, hexes: str, vault: Vault) -> None:
    kind = line_kind(type_name)
    if not kind or kind in ("other", "border"):
        vault.report.add("Paths that are no road or river", f"{name} {type_name}")
    else:
        is_stock_name = name.rstrip("0123456789 ").casefold() == type_name.casefold()
        plan.lines.append((kind, "" if is_stock_name else name, hexes_in(hexes)))


def _read_table(text: str) -> tuple[list[Row], str]:
    """A section's tables, and its other text."""
    parsed, rows = parse_markdown(text), []
    lines = list(parsed.lines)
    for block in parsed.blocks:
        if block.kind == "table":
            header = [heading.lower() for heading in block.rows[0]]
            rows += [dict(zip(header, row, strict=False)) for row in block.rows[1:]]
            lines[block.start : block.end] = [""] * (block.end - block.start)
    return rows, "\n".join(lines).strip()


def _set_extent(plan: MapPlan, *texts: str) -> None:
    left, top, columns, rows = map(whole_number, texts)
    if columns and rows:
        plan.extent = (left or 0, top or 0, columns, rows)


def _records(settings: dict[str, Any], key: str) -> Iterator[dict[str, Any]]:
    items = settings.get(key)
    return (item for item in (items if isinstance(items, list) else ()) if isinstance(item, dict))


def _text(record: object, key: str) -> str:
    value = record.get(key) if isinstance(record, dict) else None
    return without_surrogates(value) if isinstance(value, str) else ""
