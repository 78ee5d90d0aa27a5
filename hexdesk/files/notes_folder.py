"""The layout of a folder of notes that Hexdesk exports. The exporter and the importer both go by it."""

import re

RECORD = "hexdesk"  # the property that says what a note is about: a site, a hex, a quest
MAPS_FILE = "Maps/maps.json"  # a campaign file with the maps and tables, but without the key
PICTURES = "Pictures"
OVERVIEW, PLAYERS_NOTES, GM_NOTES = "Overview", "Players' notes", "GM's notes"  # a note's sections

_HEADING = re.compile(r"^( {0,3})(?=#+(?:[ \t]|$))", re.MULTILINE)
_DEMOTED_HEADING = re.compile(r"^( {0,3})##(?=#+(?:[ \t]|$))", re.MULTILINE)
_COMMENT_MARK = re.compile(r"(%(?=\\*%)|<(?=\\*!--))")
_ESCAPED_COMMENT_MARK = re.compile(r"(%(?=\\+%)|<(?=\\+!--))\\")


def to_section(text: str) -> str:
    """The text with nothing that would end its section, or that Obsidian would hide as a comment."""
    return _COMMENT_MARK.sub(r"\1\\", _HEADING.sub(r"\1##", text))


def from_section(text: str) -> str:
    """The reverse of `to_section`."""
    return _ESCAPED_COMMENT_MARK.sub(r"\1", _DEMOTED_HEADING.sub(r"\1", text))
