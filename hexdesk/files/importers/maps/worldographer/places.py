"""Reads Worldographer's features, notes and labels."""

import html
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from hexdesk.files.importers.common.html_notes import html_to_markdown
from hexdesk.files.importers.common.map_draft import ImportedEntry
from hexdesk.files.importers.common.note_text import join_notes
from hexdesk.files.importers.common.safe_xml import float_attribute
from hexdesk.files.importers.common.terrain_matching import is_terrain
from hexdesk.files.importers.common.unit_conversion import label_angle
from hexdesk.files.importers.common.vocabulary import label_kind, site_kind
from hexdesk.files.importers.maps.worldographer.level import Level
from hexdesk.model.cartography import Label
from hexdesk.model.features import Site

_LABEL_SIZES = {"Nation": 80, "Province": 55, "Geography Major": 70, "Geography": 50, "Geography Minor": 35}


def read_places(level: Level) -> None:
    draft = level.draft
    site_of: dict[str | None, int] = {}
    features_with_notes = {note.get("parent") for note in level.root.iterfind("notes/note")} - {None, ""}
    for feature in level.root.iterfind("features/feature"):
        if site := _read_site(level, feature, feature.get("uuid") in features_with_notes):
            site_of[feature.get("uuid") or "?"] = len(draft.sites)
            draft.sites.append(site)
    for note in level.root.iterfind("notes/note"):
        text, title = _note_text(note), note.get("title", "").strip()
        if (index := site_of.get(note.get("parent"))) is not None:
            site = draft.sites[index]
            draft.sites[index] = replace(
                site, gm_notes=join_notes(site.gm_notes, _with_title(title, text, site.name))
            )
        elif point := level.point(_note_location(note), f"the note “{title}”"):
            draft.entries.append(
                ImportedEntry(draft.hex_at(point, f"the note “{title}”"), gm_notes=_with_title(title, text))
            )


def read_labels(level: Level) -> None:
    for label in level.root.iterfind("labels/label"):
        text, style = _label_text(label), label.get("style", "")
        if text and (point := level.point(label.find("location"), text)):
            new_label = Label(
                at=level.draft.blank_map.origin,
                text=text,
                kind="realm" if style in ("Nation", "Province") else label_kind(text),
                size=_LABEL_SIZES.get(style, 30),
                angle=label_angle(float_attribute(label, "rotate", 0)),
                visibility="secret" if level.is_secret(label) else "obvious",
            )
            level.draft.add_label(new_label, point)


def _read_site(level: Level, feature: Element, has_note: bool) -> Site | None:
    """The site for a feature. None for scenery, and for a feature that is not on this level."""
    symbol = feature.get("type", "").rpartition("/")[2].strip()
    caption = feature.find("label")
    name = "" if caption is None else " ".join(_label_text(caption).splitlines())
    scenery = "Coast" in feature.get("type", "") or (is_terrain(symbol) and site_kind(symbol) in ("", "tree"))
    if scenery and not name and not has_note:
        level.draft.report.add("Scenery, such as shorelines and trees, which Hexdesk draws by itself", symbol)
        return None
    point = level.point(feature.find("location"), name or symbol)
    if not point:
        return None
    at, kind = level.draft.hex_at(point, name or symbol), site_kind(symbol)
    secret = level.is_secret(feature) or at in level.secret_hexes
    if not secret and name and caption is not None and level.is_secret(caption):
        secret = True
        level.draft.report.add("Sites with a GM-only caption, which are secret altogether", name)
    tags = [tag.strip() for tag in feature.get("tags", "").split(",") if tag.strip()]
    if not kind:
        tags.append(symbol)
    return Site(
        at=at,
        name=name,
        kind=kind or "landmark",
        visibility="secret" if secret else "obvious",
        gm_notes=f"Tags: {', '.join(tags)}" if any(tags) else "",
    )


def _label_text(label: Element) -> str:
    return "".join(label.itertext()).strip()


def _note_location(note: Element) -> Element | None:
    key = dict(zip(("viewLevel", "x", "y"), note.get("key", "").split(","), strict=False))
    places = (*note.iterfind("location"), note, Element("location", key))
    return next((place for place in places if place.get("x") and place.get("y")), None)


def _with_title(title: str, text: str, name: str = "") -> str:
    """The text under its title in bold, unless the title only repeats the site's name."""
    return join_notes(f"**{title}**" if title not in ("", name) else "", text)


def _note_text(note: Element) -> str:
    text = html_to_markdown(note.findtext("notetext") or "")
    return "\n\n".join(filter(None, [text, *map(_table_markdown, note.iter("table"))]))


def _table_markdown(table: Element) -> str:
    """A note's table as Markdown."""
    lines = html.unescape("".join(table.itertext())).splitlines()
    rows = [line.replace("|", r"\|").rstrip().split("\t") for line in lines if line.strip()]
    if not rows:
        return ""
    written = (table.get(f"heading{letter}", "") for letter in "ABCDEFGH")
    headings = ["" if heading == "null" else heading.replace("|", r"\|") for heading in written]
    headed_columns = max((number for number, heading in enumerate(headings, 1) if heading), default=0)
    width = max(headed_columns, *map(len, rows))
    grid = [(headings + [""] * width)[:width], ["---"] * width, *rows]
    return _with_title(table.get("key", ""), "\n".join(f"| {' | '.join(row)} |" for row in grid))
