"""Imports a folder of notes, such as an Obsidian vault."""

import re
from collections import Counter
from itertools import pairwise

from msgspec.structs import replace

from hexdesk.files.importers.common import markdown
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.map_draft import ImportOptions, ImportReport, SourceTerrain
from hexdesk.files.importers.common.snapping import add_run, count_traced, line_template
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.keys import first_index
from hexdesk.files.importers.notes.columns import NoteColumns
from hexdesk.files.importers.notes.draft import Item, MapPlan, NotesDraft
from hexdesk.files.importers.notes.exported import ExportedReader, read_maps
from hexdesk.files.importers.notes.hexcrawl import read_hexcrawl
from hexdesk.files.importers.notes.hexmaker import HexmakerReader
from hexdesk.files.importers.notes.note import Note, split_front_matter
from hexdesk.files.importers.notes.plain import PlainReader
from hexdesk.files.importers.notes.syntax import Converter
from hexdesk.files.importers.notes.vault import Vault
from hexdesk.files.notes_folder import RECORD
from hexdesk.files.progress import Progress, sub_progress
from hexdesk.grid import Layout
from hexdesk.grid.numbering import format_hex_number
from hexdesk.model.entries import Entry
from hexdesk.model.features import HexDetail, Site
from hexdesk.model.map_links import MapLink
from hexdesk.model.note_links import can_be_linked, folded_name

_PLUGIN_PROPERTY = re.compile(r"^(hexmaker-map|hex-q):", re.MULTILINE)
_BLANK_EXTENT = (1, 1, 20, 15)
_HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")


def evidence(source: SourceFile) -> Evidence:
    """A plugin's note counts on its own too."""
    is_note = source.suffix in markdown.SUFFIXES
    return certain_if(
        source.is_folder or (is_note and bool(_PLUGIN_PROPERTY.search(split_front_matter(source.text)[0])))
    )


def read(source: SourceFile, options: ImportOptions, progress: Progress) -> NotesDraft:
    report, plan = ImportReport(), MapPlan()
    vault = Vault(source, options.encoding, report, sub_progress(progress, 0, 0.6))
    columns = NoteColumns(options.roles, report)
    own = ExportedReader(vault, read_maps(vault))
    items = own.read([note for note in vault.notes.values() if RECORD in note.properties])
    notes = [note for note in vault.notes.values() if RECORD not in note.properties]
    if not own.maps:
        items_of_plugin, notes = HexmakerReader(vault, plan, columns, options).read(notes)
        items += items_of_plugin
        if not plan.shifted:
            notes = read_hexcrawl(vault, notes, plan, options.part)
    fields = {}
    for index, note in enumerate(notes):
        progress(0.6 + 0.2 * index / len(notes))
        fields[note] = columns.fields(note, note.sections(), {})
    items += PlainReader(vault, plan, options.visibility).read(fields, items)
    if own.maps:
        first = own.maps.maps[0]
        rect = first.hex_rect
        plan.name, plan.orientation, plan.shifted = own.maps.name, first.orientation, first.shifted
        plan.extent, plan.numbering = (rect.left, rect.top, rect.columns, rect.rows), first.look.numbering
        for item in items:
            item.map = item.map or first.id
    draft = _new_draft(plan, items, options, report)
    if own.maps:
        draft.settled.add("system")
    draft.name = plan.name or (source.path.resolve().name if source.is_folder else "")
    draft.items, draft.pictures = items, vault.pictures
    draft.exported, draft.roles = own.maps, columns.offered
    _convert_texts(vault, draft, sub_progress(progress, 0.8, 1))
    vault.report_unused_files()
    for cause, cases in report.items():
        report[cause] = list(dict.fromkeys(cases))
    return draft


def _new_draft(plan: MapPlan, items: list[Item], options: ImportOptions, report: ImportReport) -> NotesDraft:
    """A draft with the plan's terrain and lines."""
    layout = Layout.of(plan.orientation or options.orientation, plan.shifted or options.shifted)
    draft = NotesDraft(plan.format, layout, *(plan.extent or _extent(plan, items, report)))
    draft.is_key, draft.report, draft.parts, draft.numbering = True, report, plan.parts, plan.numbering
    draft.has_own_map = bool(plan.extent)
    draft.settled = {name for name in ("orientation", "shifted") if getattr(plan, name)}
    if all(item.is_exported for item in items):
        draft.settled.add("visibility")
    if plan.base_terrain:
        draft.cells[:] = draft.terrain_code(SourceTerrain(plan.base_terrain))
    for at, terrain in plan.terrains.items():
        if at in draft.hex_rect:
            draft.paint(at, SourceTerrain(terrain, colour=terrain if _HEX_COLOUR.fullmatch(terrain) else ""))
        else:
            report.add_off_map(draft.hex_rect, f"{draft.number(at)} {terrain}")
    for kind, name, waypoints in plan.lines:
        hexes = waypoints[:1]
        for start, end in pairwise(waypoints):
            count_traced(draft, layout.distance(start, end))
            is_on_map = start in draft.hex_rect and end in draft.hex_rect
            if start != end:
                hexes += (draft.hex_rect if is_on_map else layout).line(start, end)[1:]
            if not is_on_map:
                report.add("Paths that leave the map, and end at its edge", name or kind)
        template = line_template(kind, name)
        if not template or not add_run(draft, template, tuple(map(layout.hex_node, hexes))):
            report.add("Paths with fewer than two hexes on the map", name or kind)
    return draft


def _extent(plan: MapPlan, items: list[Item], report: ImportReport) -> tuple[int, int, int, int]:
    hexes = [*plan.terrains, *(item.at for item in items if item.at is not None)]
    hexes += [at for _, _, waypoints in plan.lines for at in waypoints]
    hexes += [place.at for item in items if isinstance(item.record, Entry) for place in item.record.places]
    if not hexes:
        report.add("No note is about a hex. If a property holds hex numbers, give it that role as a column")
        return _BLANK_EXTENT
    columns, rows = [at.column for at in hexes], [at.row for at in hexes]
    left, top = first_index(columns), first_index(rows)
    if plan.shifted:  # the plugins count from 0
        left, top = (0 if first == 1 else first for first in (left, top))
    return left, top, max(columns) - left + 1, max(rows) - top + 1


def _convert_texts(vault: Vault, draft: NotesDraft, progress: Progress) -> None:
    subjects = {item.note: item for item in reversed(draft.items)}  # a note's first record
    first_map = draft.exported.maps[0].id if draft.exported else ""

    def target_of(linked: Note, note: Note) -> str:
        if linked.value(RECORD) == "map":
            return linked.value("name") or linked.name
        if not (item := subjects.get(linked)):
            return ""
        name = "" if isinstance(item.record, HexDetail) else item.record.name
        if can_be_linked(name) or item.at is None:
            return name
        numbering = draft.exported.map_by_id(item.map).look.numbering if draft.exported else draft.numbering
        number, host = format_hex_number(item.at, numbering), subjects.get(note, item)
        return number if (_home_map(host) or first_map) == item.map else f"{item.map}/{number}"

    converter = Converter(vault, target_of)
    for index, item in enumerate(draft.items):
        progress(index / len(draft.items))
        notes, gm_notes = converter.convert(
            item.note, item.record.notes, item.record.gm_notes, item.is_exported
        )
        item.record = replace(item.record, notes=notes, gm_notes=gm_notes)
    named = [
        item.record.name
        for item in draft.items
        if isinstance(item.record, Site | Entry) and not item.is_exported
    ]
    counts = Counter(map(folded_name, named))
    for name in named:
        if name and counts[folded_name(name)] > 1:
            draft.report.add("Names that several notes share, so that links lead to the first", name)


def _home_map(item: Item) -> str:
    """The map that a bare hex number in the record's notes is on."""
    if isinstance(item.record, Entry):
        return item.record.places[0].map if item.record.places else ""
    return item.record.start.map if isinstance(item.record, MapLink) else item.map
