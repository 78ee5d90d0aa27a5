"""Notices a quest, rumour or pin that has just appeared on the players' map."""

from hexdesk.knowledge.other_maps import party_as_on_map
from hexdesk.play.players_feed import Cue, ScreenContent
from hexdesk.render.overlays.entry_marks import EntryMarks, entry_marks


class NewMarks:
    """Compares the marks on the players' map with those that they last saw there."""

    def __init__(self) -> None:
        self._marks: EntryMarks = {}
        self._seen_on: tuple[object, ...] = ()  # the party's key, and the map

    def ping_for(self, content: ScreenContent) -> Cue | None:
        """A ping at a new one, which may be far from the party."""
        view, hex_map = content.view, content.shown_map
        if view is None or hex_map is None or content.slide:
            return None
        party = party_as_on_map(view, view.parties[0], hex_map.id)
        before, seen_before_on = self._marks, self._seen_on
        self._marks = entry_marks(view, hex_map, party)
        self._seen_on = party.key, hex_map.id, hex_map.hex_rect
        if self._marks is before or self._seen_on != seen_before_on:
            return None
        new = (at for at, here in self._marks.items() if len(here) > len(before.get(at, ())))
        return next((Cue("ping", hex_map.id, at) for at in new), None)
