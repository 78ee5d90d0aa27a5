"""Finds the search box's results, and runs the one that is chosen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QPainter

from hexdesk.editing.key_edits import Keyed
from hexdesk.grid import ACROSS, Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.entries import ENTRY_KINDS
from hexdesk.model.map import Map
from hexdesk.model.note_links import can_be_linked, fold_for_search, split_hex_address
from hexdesk.model.note_targets import LinkTarget, SitePin, resolve_hex, resolve_link
from hexdesk.model.topics import Topic
from hexdesk.ui.canvas.bring_into_view import show_readably
from hexdesk.ui.canvas.marks import draw_ring
from hexdesk.ui.core.system_keys import keys_of
from hexdesk.ui.features.key.items import KeyIndex, KeyItem, item_for, relation_text
from hexdesk.ui.features.key.matching import NO_NAME_MATCH, best_items, excerpt, match_rank, matching_items
from hexdesk.ui.features.key.new_entry import TOPIC_ICONS, add_entry, new_entry_text
from hexdesk.ui.features.key.table_model import icon_of
from hexdesk.ui.forms.choice_lists import display_name
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import icon, single_shot_timer
from hexdesk.wording import join_facts

SEARCH = "Search…"
_MAX_RESULTS = 40
_RING_MS = 2500  # how long a hex that was found stays ringed


class SearchResult(NamedTuple):
    """One row of the search box. The lowest `rank` is listed first, and `run` is called on choosing it."""

    rank: int
    title: str
    detail: str
    icon: Callable[[], QIcon]
    run: Callable[[], object]


class SearchProvider:
    """The source of the search box's results: the places on every map, and the commands, modes and tools."""

    def __init__(self, context: WindowContext) -> None:
        self._context, self._session = context, context.session
        self._index = KeyIndex()
        self._ringed_hex: Hex | None = None
        self._overlay = context.view.add_overlay(self._paint, z=90)
        self._ring_timer = single_shot_timer(context.window, _RING_MS, partial(self._set_ring, None))
        self._session.map_changed.connect(partial(self._set_ring, None))

    def find(self, typed: str) -> list[SearchResult]:
        query = " ".join(fold_for_search(typed).split())
        results = list(self._matching_places(query))
        # Last among equals, so that Enter after the start of a place's name does not run a command.
        results += self._matching_commands(query)
        return sorted(results, key=lambda result: result.rank)[:_MAX_RESULTS]

    def ways_to_add(self, typed: str) -> list[SearchResult]:
        """A new entry of each kind with this name, unless links would lead elsewhere or to a hex."""
        name, session = " ".join(typed.split()), self._session
        if not can_be_linked(name) or split_hex_address(name):
            return []
        if resolve_link(name, session.campaign, session.hex_map):
            return []
        return [
            SearchResult(
                6,
                new_entry_text(kind, name),
                "Add it to the key",
                partial(icon, TOPIC_ICONS[kind]),
                partial(add_entry, session, kind, name),
            )
            for kind in ENTRY_KINDS
        ]

    def _matching_commands(self, query: str) -> Iterator[SearchResult]:
        context = self._context
        candidates: list[tuple[str, str, str, str, Callable[[], object]]] = []
        for number, mode in enumerate(context.modes.modes, 1):
            candidates.append(
                (mode.name, "Mode", f"F{number}", mode.icon, partial(context.modes.enter, mode))
            )
        candidates += [
            (c.name, f"{c.menu} menu", c.shortcut, c.icon, partial(context.modes.run_command, c))
            for c in context.menus.commands
            if (c.enabled is None or c.enabled()) and c.name != SEARCH
        ]
        candidates += [
            (tool.name, f"{mode.name} tool", tool.shortcut, tool.icon, partial(context.modes.use, tool))
            for mode in context.modes.modes
            for tool in mode.tools
        ]
        for title, where, keys, icon_name, run in candidates:
            if all(word in fold_for_search(f"{title} {where}") for word in query.split()):
                detail = join_facts(where, keys_of(keys))
                make_icon = partial(icon, icon_name or "menu")
                yield SearchResult(
                    match_rank(fold_for_search(title), query) if query else 5, title, detail, make_icon, run
                )

    def _matching_places(self, query: str) -> Iterator[SearchResult]:
        items = self._index.items(self._session.campaign, searchable=True)
        if not query:  # the index is ready by the first key
            return
        in_hex = self._items_in_hex(items, query)[:_MAX_RESULTS]
        for item in in_hex:
            yield self._result(item, 0, query)
        others = matching_items(items, query)
        if listed := set(map(id, in_hex)):
            others = [item for item in others if id(item) not in listed]
        for item in best_items(others, query, _MAX_RESULTS, self._session.hex_map.id):
            yield self._result(item, match_rank(item.search_name, query), query)

    def _items_in_hex(self, items: list[KeyItem], query: str) -> list[KeyItem]:
        """For a hex's number: the hex itself, the things in it, and what other maps have at that number."""
        map_name, number = split_hex_address(query) or ("", "")
        if (at := parse_hex_number(number)) is None:
            return []
        in_hex = [item for item in items if item.at == at]
        found = resolve_hex(query, self._session.campaign, self._session.hex_map)
        if not found:
            return [] if map_name else in_hex
        hex_map, own = found.hex_map, item_for(found.hex_map, at)
        assert own
        here = [item for item in in_hex if item.map == hex_map.id and not isinstance(item.thing, Hex)]
        elsewhere = [] if map_name else [item for item in in_hex if item.map != hex_map.id]
        return [own._replace(name=f"Hex {hex_map.hex_number(at)}"), *here, *elsewhere]

    def _result(self, item: KeyItem, rank: int, query: str) -> SearchResult:
        campaign = self._session.campaign
        hex_map = campaign.map_by_id(item.map)
        names_map = len(campaign.maps) > 1 and item.is_on_a_map and not isinstance(item.thing, Map)
        facts = (
            display_name(item.kind),
            "" if item.at is None else hex_map.hex_number(item.at),
            hex_map.display_name if names_map else "",
            relation_text(campaign, item),
            item.secrecy,
            excerpt(item, query) if rank == NO_NAME_MATCH else "",
        )
        detail = join_facts(*facts)
        return SearchResult(
            rank, item.name or "Unnamed", detail, partial(icon_of, item), partial(self._go_to, item)
        )

    def _go_to(self, item: KeyItem) -> None:
        context, session = self._context, self._session
        if isinstance(item.thing, Topic):
            session.topic_requested.emit(item.thing)
            return
        session.view_map(item.map)
        if isinstance(item.thing, Map):
            return
        if item.at is not None:
            show_readably(context.view, session.hex_map.layout.centre(item.at))
            context.keyboard_cursor.jump_to(item.at)
            self._set_ring(item.at)
            self._ring_timer.start()
        # Someone who works by keyboard jumps to a hex so as to use the active tool there.
        jumping = context.keyboard_cursor.is_on and isinstance(item.thing, Hex)
        if isinstance(item.thing, SitePin):
            session.picture_requested.emit(*item.thing)
        elif context.modes.designing and not jumping:
            session.inspect_requested.emit(item.thing)
        elif isinstance(item.thing, Keyed):
            session.key_requested.emit(LinkTarget(session.hex_map, item.thing))
        elif item.at is not None:  # a river, a road or the like, which has no notes
            session.key_requested.emit(LinkTarget(session.hex_map, item.at))

    def _set_ring(self, at: Hex | None) -> None:
        self._ringed_hex = at
        self._overlay.update()

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self._ringed_hex is not None:
            draw_ring(painter, scale, self._session.hex_map.layout.centre(self._ringed_hex), 0.8 * ACROSS)
