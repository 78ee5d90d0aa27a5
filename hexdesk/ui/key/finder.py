"""Finds the search box's results, and runs the one that is chosen."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QPainter

from hexdesk.grid import ACROSS, Hex
from hexdesk.grid.numbering import read_number
from hexdesk.memo import by_identity
from hexdesk.model.map import Map
from hexdesk.travel.notes import folded
from hexdesk.ui.context import WindowContext
from hexdesk.ui.design.marks import ring
from hexdesk.ui.forms.choices import worded
from hexdesk.ui.framing import show_readably
from hexdesk.ui.key.entries import Entry, Index, best, entry_for, excerpt, lettered, matching, rank
from hexdesk.ui.key.table import icon_of
from hexdesk.ui.menus import keys_of
from hexdesk.ui.widgets import icon, later

SEARCH = "Search…"
_MAX_RESULTS = 40
_RING_MS = 2500  # how long a hex that was found stays ringed
_cached_named_entries = by_identity(8)(lettered)


class Result(NamedTuple):
    """One row of the search box. The lowest `rank` is listed first, and `run` is called on choosing it."""

    rank: int
    title: str
    detail: str
    icon: Callable[[], QIcon]
    run: Callable[[], object]


class Finder:
    """The source of the search box's results: the places on every map, and the commands, modes and tools."""

    def __init__(self, context: WindowContext) -> None:
        self._context, self._session = context, context.session
        self._indexes: dict[int, Index] = {}
        self._ringed_hex: Hex | None = None
        self._overlay = context.view.add_overlay(self._paint, z=90)
        self._ring_timer = later(context.window, _RING_MS, partial(self._set_ring, None))

    def find(self, typed: str) -> list[Result]:
        query = " ".join(folded(typed).split())
        results: list[Result] = []
        maps = self._session.campaign.maps
        for map_index in sorted(
            range(len(maps)), key=lambda map_index: maps[map_index] is not self._session.world
        ):
            results += self._matching_places(map_index, query)
        # Last among equals, so that Enter after the start of a place's name does not run a command.
        results += self._matching_commands(query)
        return sorted(results, key=lambda result: result.rank)[:_MAX_RESULTS]

    def _matching_commands(self, query: str) -> Iterator[Result]:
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
            if all(word in folded(f"{title} {where}") for word in query.split()):
                detail = " · ".join(filter(None, (where, keys_of(keys))))
                make_icon = partial(icon, icon_name or "menu")
                yield Result(rank(folded(title), query) if query else 5, title, detail, make_icon, run)

    def _matching_places(self, map_index: int, query: str) -> Iterator[Result]:
        world = self._session.campaign.maps[map_index]
        entries = self._indexes.setdefault(map_index, Index()).keyed(world) + _cached_named_entries(world)
        if not query:  # the index is ready by the first key
            return
        at = read_number(query)
        in_hex = _entries_in_hex(world, entries, at) if at is not None and at in world.frame else []
        others = (entry for entry in matching(entries, query) if not in_hex or entry.at != at)
        for entry in (*in_hex, *best(others, query, _MAX_RESULTS)):
            entry_rank = 0 if in_hex and entry.at == at else rank(entry.search_name, query)
            facts = (
                worded(entry.kind),
                "" if entry.at is None else world.number(entry.at),
                ""
                if world is self._session.world
                else world.look.title or world.id or f"map {map_index + 1}",
                entry.secrecy,
                excerpt(entry, query) if entry_rank == 4 else "",
            )
            detail, go = " · ".join(filter(None, facts)), partial(self._go_to, map_index, entry)
            yield Result(entry_rank, entry.name or "Unnamed", detail, partial(icon_of, entry), go)

    def _go_to(self, map_index: int, entry: Entry) -> None:
        context, session = self._context, self._session
        if session.campaign.maps[map_index] is not session.world:
            session.view_map(map_index)
        if entry.at is not None:
            show_readably(context.view, session.world.layout.centre(entry.at))
            context.keyboard_cursor.jump_to(entry.at)
            self._set_ring(entry.at)
            self._ring_timer.start()
        # Someone who works by keyboard jumps to a hex so as to use the active tool there.
        jumping = context.keyboard_cursor.is_on and isinstance(entry.thing, Hex)
        if context.modes.designing and not jumping:
            session.inspect.emit(entry.thing)

    def _set_ring(self, at: Hex | None) -> None:
        self._ringed_hex = at
        self._overlay.update()

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self._ringed_hex is not None:
            ring(painter, scale, self._session.world.layout.centre(self._ringed_hex), 0.8 * ACROSS)


def _entries_in_hex(world: Map, entries: list[Entry], at: Hex) -> list[Entry]:
    """The hex's own entry, named by its number, and then those of the things in it."""
    own = entry_for(world, at)
    assert own
    things = (entry for entry in entries if entry.at == at and not isinstance(entry.thing, Hex))
    return [own._replace(name=f"Hex {world.number(at)}"), *things]
