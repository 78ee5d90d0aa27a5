"""The formats that Hexdesk imports. The command line and the window both go by this table."""

from collections.abc import Callable
from typing import NamedTuple

from hexdesk.files.importers import calendars, characters, keys, notes, tables
from hexdesk.files.importers.common.evidence import Evidence, certain_if
from hexdesk.files.importers.common.map_draft import ImportOptions, Kind, MapDraft
from hexdesk.files.importers.common.source_file import SourceFile
from hexdesk.files.importers.maps import azgaar, hexfriend, text_mapper, tiled, worldographer
from hexdesk.files.importers.maps.text_mapper.recognising import evidence as text_mapper_evidence
from hexdesk.files.progress import Progress

# What a file of each kind is called in a sentence.
KIND_NAMES: dict[Kind, str] = {
    "map": "a map",
    "key": "a hex key",
    "notes": "a folder of notes",
    "tables": "random tables",
    "calendar": "a calendar",
    "character": "a character",
    "campaign": "a Hexdesk campaign",
}


class Format(NamedTuple):
    title: str  # in the list of file types
    patterns: str
    kind: Kind
    evidence: Callable[[SourceFile], Evidence]
    read: Callable[[SourceFile, ImportOptions, Progress], MapDraft] | None = None  # for maps and keys


def _campaign_evidence(source: SourceFile) -> Evidence:
    return certain_if(
        source.is_json and '"hexdesk"' in source.text and source.json.get("format") == "hexdesk"
    )


def _character_evidence(source: SourceFile) -> Evidence:
    return certain_if(source.suffix == ".gcs" or characters.is_character(source.json))


# The first with strong evidence wins, so those that a program marks come before those that people type.
FORMATS = (
    Format("Hexdesk campaigns", "*.json", "campaign", _campaign_evidence),
    Format("Worldographer maps", "*.wxx", "map", worldographer.evidence, worldographer.read),
    Format("Azgaar’s worlds", "*.map *.gz *.json", "map", azgaar.evidence, azgaar.read),
    Format("Hexfriend maps", "*.hexfriend", "map", hexfriend.evidence, hexfriend.read),
    Format("Tiled maps", "*.tmx *.tmj *.json *.xml", "map", tiled.evidence, tiled.read),
    Format("Calendars", "*.json", "calendar", calendars.evidence),
    Format("Characters", "*.gcs *.json", "character", _character_evidence),
    Format("Obsidian’s map notes", "*.md", "notes", notes.evidence, notes.read),
    Format("Text Mapper maps", "*.txt *.md", "map", text_mapper_evidence, text_mapper.read),
    Format("Hex keys", "*.csv *.tsv *.xlsx *.md *.txt", "key", keys.evidence, keys.read),
    Format("Random tables", "*.csv *.tsv *.xlsx *.md *.txt *.json *.db", "tables", tables.evidence),
)
