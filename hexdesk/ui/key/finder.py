"""What the search box finds, and what choosing each result does."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QIcon, QPainter

from hexdesk.grid import ACROSS, Hex
from hexdesk.grid.numbering import read_number
from hexdesk.memo import by_identity
from hexdesk.travel.notes import folded
from hexdesk.ui.design.marks import ring
from hexdesk.ui.forms.choices import worded
from hexdesk.ui.framing import show_readably
from hexdesk.ui.key.entries import Entry, Index, best, entry_for, excerpt, lettered, matching, rank
from hexdesk.ui.key.table import icon_of
from hexdesk.ui.menus import keys_of
from hexdesk.ui.widgets import icon, later

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow

SEARCH = "Search…"
_MOST = 40
_RING_FOR = 2500  # milliseconds
_lettered = by_identity(8)(lettered)


class Result(NamedTuple):
    rank: int
    title: str
    detail: str
    icon: Callable[[], QIcon]
    run: Callable[[], object]


class Finder:
    def __init__(self, window: "MainWindow") -> None:
        self._window, self._session = window, window.session
        self._indexes: dict[int, Index] = {}
        self._ringed: Hex | None = None
        self._overlay = window.view.add_overlay(self._paint, z=90)
        self._fade = later(window, _RING_FOR, partial(self._ring, None))

    def find(self, typed: str) -> list[Result]:
        query = " ".join(folded(typed).split())
        results: list[Result] = []
        maps = self._session.campaign.maps
        for place in sorted(range(len(maps)), key=lambda place: maps[place] is not self._session.world):
            results += self._places(place, query)
        # Last among equals, so that Enter after the start of a place's name does not run a command.
        results += self._commands(query)
        return sorted(results, key=lambda result: result.rank)[:_MOST]

    def _commands(self, query: str) -> Iterator[Result]:
        window = self._window
        offers: list[tuple[str, str, str, str, Callable[[], object]]] = []
        for number, mode in enumerate(window.modes.modes, 1):
            offers.append((mode.name, "Mode", f"F{number}", mode.icon, partial(window.modes.enter, mode)))
        offers += [
            (c.name, f"{c.menu} menu", c.shortcut, c.icon, partial(window.run, c))
            for c in window.menus.commands
            if (c.enabled is None or c.enabled()) and c.name != SEARCH
        ]
        offers += [
            (tool.name, f"{mode.name} tool", tool.shortcut, tool.icon, partial(window.modes.use, tool))
            for mode in window.modes.modes
            for tool in mode.tools
        ]
        for title, where, keys, symbol, run in offers:
            if all(word in folded(f"{title} {where}") for word in query.split()):
                detail = " · ".join(filter(None, (where, keys_of(keys))))
                drawn = partial(icon, symbol or "menu")
                yield Result(rank(folded(title), query) if query else 5, title, detail, drawn, run)

    def _places(self, place: int, query: str) -> Iterator[Result]:
        world = self._session.campaign.maps[place]
        entries = self._indexes.setdefault(place, Index()).keyed(world) + _lettered(world)
        if not query:  # the index is ready by the first key
            return
        there: list[Entry] = []
        if (at := read_number(query)) is not None and at in world.frame and (own := entry_for(world, at)):
            sites = (entry for entry in entries if entry.at == at and not isinstance(entry.thing, Hex))
            there = [own._replace(name=f"Hex {world.number(at)}"), *sites]
        others = (entry for entry in matching(entries, query) if not there or entry.at != at)
        for entry in (*there, *best(others, query, _MOST)):
            fit = 0 if there and entry.at == at else rank(entry.title, query)
            facts = (
                worded(entry.kind),
                "" if entry.at is None else world.number(entry.at),
                "" if world is self._session.world else world.look.title or world.id or f"map {place + 1}",
                entry.secrecy,
                excerpt(entry, query) if fit == 4 else "",
            )
            detail, go = " · ".join(filter(None, facts)), partial(self._go, place, entry)
            yield Result(fit, entry.name or "Unnamed", detail, partial(icon_of, entry), go)

    def _go(self, place: int, entry: Entry) -> None:
        window, session = self._window, self._session
        if session.campaign.maps[place] is not session.world:
            session.view_map(place)
        if entry.at is not None:
            show_readably(window.view, session.world.layout.centre(entry.at))
            window.key_cursor.jump_to(entry.at)
            self._ring(entry.at)
            self._fade.start()
        # Someone who works by keyboard jumps to a hex so as to use the tool in hand there.
        jumping = window.key_cursor.is_on and isinstance(entry.thing, Hex)
        if window.modes.designing and not jumping:
            session.inspect.emit(entry.thing)

    def _ring(self, at: Hex | None) -> None:
        self._ringed = at
        self._overlay.update()

    def _paint(self, painter: QPainter, exposed: QRectF, scale: float) -> None:
        if self._ringed is not None:
            ring(painter, scale, self._session.world.layout.centre(self._ringed), 0.8 * ACROSS)
