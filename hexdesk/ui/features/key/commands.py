"""The commands that search the key and add entries to it."""

from functools import cache, partial

from hexdesk.model.entries import ENTRY_KINDS
from hexdesk.model.topics import Topic
from hexdesk.ui.core.command import Command
from hexdesk.ui.features.clocks.actions import add_clock
from hexdesk.ui.features.key.hex_picker import HexPicker
from hexdesk.ui.features.key.map_marks import MapMarks
from hexdesk.ui.features.key.new_entry import TOPIC_ICONS, add_entry, new_entry_text
from hexdesk.ui.features.key.search_box import SearchBox
from hexdesk.ui.features.key.search_results import SEARCH, SearchProvider
from hexdesk.ui.shell.window_context import WindowContext


def key_commands(context: WindowContext) -> list[Command]:
    session = context.session
    provider = cache(lambda: SearchProvider(context))

    def search() -> None:
        SearchBox(context.window, provider()).open()

    def find_a_dock_for(topic: Topic) -> None:
        """Plan's dock shows no topics, and nor does Play's until a party is on the map."""
        is_playing = context.modes.mode.name == "Play" and session.party and session.party.at
        if not (context.modes.designing or is_playing):
            context.modes.enter_design()
            session.topic_requested.emit(topic)

    def has_marks() -> bool:
        return bool(session.campaign.entries) or any(party.pins for party in session.campaign.parties)

    session.topic_requested.connect(find_a_dock_for)
    HexPicker(context)
    marks = MapMarks(session, context.view)
    return [
        Command("Edit", f"&{SEARCH}", search, "Ctrl+K; Ctrl+F", "magnify", group=2, button="Search"),
        *(
            Command(
                "Campaign",
                new_entry_text(kind),
                partial(add_entry, session, kind),
                icon=TOPIC_ICONS[kind],
                group=-3,
                submenu="Add to the key",
            )
            for kind in ENTRY_KINDS
        ),
        Command("Campaign", "New clock", partial(add_clock, session), icon=TOPIC_ICONS["clock"], group=-3),
        Command(
            "View",
            "&Quests, rumours and pins",
            marks.toggle,
            group=2,
            checked=lambda: marks.is_shown,
            shown=has_marks,
        ),
    ]
