"""Hands out a world's notes to the things that they describe, and reports the rest."""

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.html_notes import html_to_markdown
from hexdesk.files.importers.common.map_draft import ImportedEntry, MapDraft
from hexdesk.files.importers.common.note_text import join_notes
from hexdesk.files.importers.maps.azgaar.records import Note, Thing
from hexdesk.grid import Hex

_MAX_CHARACTERS = 10_000_000
_MAX_TAGS = 100_000  # converting HTML is slow


class Notes:
    """Older files have one list of notes, by ids such as "burg7". In newer ones each thing has its own."""

    def __init__(self, notes: list[Note], draft: MapDraft) -> None:
        self._unused = {note.id: note for note in notes}
        self._draft = draft
        self._characters = self._tags = 0

    def take(self, thing: Thing, *prefixes: str) -> Note:
        """A thing's note, as HTML. `prefixes` are those that its id may have."""
        found = [note for prefix in prefixes if (note := self._unused.pop(f"{prefix}{thing.i}", None))]
        name = thing.name or next((note.name for note in found), "")
        legends = filter(None, [thing.note, *(note.legend for note in found)])
        return Note(name=" ".join(name.split()), legend="<p>".join(legends))

    def markdown(self, note: Note) -> str:
        html = note.legend
        self._characters += len(html)
        self._tags += html.count("<")
        if self._characters > _MAX_CHARACTERS or self._tags > _MAX_TAGS:
            raise BadInput(f"its notes have more than {_MAX_CHARACTERS:,} characters or {_MAX_TAGS:,} tags.")
        if "<iframe" in html or "<img" in html:
            self._draft.report.add("Pictures and web pages inside notes, whose text is kept", note.name)
        return html_to_markdown(html) if "<" in html or "&" in html else html.replace("\r\n", "\n").strip()

    def put_in_hex(self, note: Note, at: Hex | None) -> None:
        """Keeps the note of a thing that has no notes in Hexdesk, such as a river, with one of its hexes."""
        if at is not None and (text := self.markdown(note)):
            title = f"**{note.name}**" if note.name else ""
            self._draft.entries.append(ImportedEntry(at, gm_notes=join_notes(title, text)))
            self._draft.report.add(
                "Notes that are now their hex’s", f"{note.name} ({self._draft.number(at)})"
            )

    def leave_out(self, note: Note) -> None:
        if note.legend:
            self._draft.report.add("Notes on things that have no place on the map", note.name or note.id)

    def report_unused(self) -> None:
        for note in self._unused.values():
            if not note.id.startswith("regiment"):
                self.leave_out(note)
