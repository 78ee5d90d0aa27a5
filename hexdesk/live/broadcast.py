"""Keeps every viewer up to date with the players' screen. It runs on the server's event loop."""

import asyncio
import logging
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Protocol, TypeVar

import msgspec

from hexdesk.export.atlas.build import AtlasBuilder
from hexdesk.export.atlas.ids import map_key
from hexdesk.live.merge_patch import merge_patch
from hexdesk.live.page_state import BLANK, PageState, page_state
from hexdesk.play.players_feed import Cue, ScreenContent

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Viewer(Protocol):
    """One open page."""

    def send_change(self, message: bytes) -> None:
        """Sends a message that the page cannot do without."""

    def send_event(self, message: bytes) -> None:
        """Sends a message that matters only now."""

    def disconnect(self) -> None: ...


class Broadcast:
    """The present state of the page, and its viewers. States and pictures are made on one other thread."""

    def __init__(self, report_viewers: Callable[[int], object]) -> None:
        self._report_viewers = report_viewers
        self.viewers: set[Viewer] = set()
        self._content = ScreenContent()
        self._state = BLANK
        self._whole_state: bytes | None = None
        self._pictures: dict[str, bytes] = {}
        self._worker = ThreadPoolExecutor(1, "painter")
        # Browsers cache pictures by name, so no other run may use the same names.
        self._builder = AtlasBuilder(prefix=secrets.token_hex(4))
        self._building: asyncio.Task[None] | None = None
        self._painting = asyncio.Lock()  # so that a new state waits behind one picture at most

    def add_viewer(self, viewer: Viewer) -> None:
        self.viewers.add(viewer)
        self._report_viewers(len(self.viewers))
        viewer.send_change(self.whole_state())

    def remove_viewer(self, viewer: Viewer) -> None:
        self.viewers.discard(viewer)
        self._report_viewers(len(self.viewers))

    def show(self, content: ScreenContent) -> None:
        if content == self._content:
            return
        self._content = content
        if content.view is None:  # a blank screen waits for nothing
            self._set_state(BLANK)
        elif self._building is None:
            self._building = asyncio.create_task(self._build_latest())

    def give_cue(self, cue: Cue) -> None:
        if self._building:  # the cue may be for a map that the pages do not have yet
            self._building.add_done_callback(lambda _: self.give_cue(cue))
        elif (shown := self._content.shown_map) and shown.id == cue.map:
            self.send_event(msgspec.json.encode({cue.kind: (map_key(cue.map), *shown.layout.centre(cue.at))}))

    def send_event(self, message: bytes) -> None:
        for viewer in list(self.viewers):
            viewer.send_event(message)

    def whole_state(self) -> bytes:
        """The message for a page that is new, or has missed a change."""
        if self._whole_state is None:
            self._whole_state = msgspec.json.encode({"state": self._state.data})
        return self._whole_state

    async def picture(self, name: str) -> bytes | None:
        """None unless the present state has a picture of this name."""
        if name in self._state.pictures and name not in self._pictures:
            async with self._painting:
                if name in self._state.pictures and name not in self._pictures:
                    self._pictures[name] = await self._on_worker(self._state.pictures[name])
        return self._pictures.get(name) if name in self._state.pictures else None

    def disconnect_all(self) -> None:
        for viewer in list(self.viewers):
            viewer.disconnect()

    def close(self) -> None:
        self._content = ScreenContent()
        self._state = BLANK
        self.disconnect_all()
        self._worker.shutdown(cancel_futures=True)

    async def _build_latest(self) -> None:
        """Of the contents that arrive during a build, only the last is built next."""
        content = None
        while content is not self._content and self._content.view is not None:
            content = self._content
            state = await self._build(content)
            if self._content.view is not None:  # unless it was blanked meanwhile
                self._set_state(state)
        self._building = None

    async def _build(self, content: ScreenContent) -> PageState:
        try:
            return await self._on_worker(lambda: page_state(content, self._builder))
        except Exception:
            _log.exception("The live view could not be brought up to date.")
            return BLANK  # the last state may show what the GM has just hidden

    async def _on_worker(self, work: Callable[[], T]) -> T:
        return await asyncio.wrap_future(self._worker.submit(work))

    def _set_state(self, state: PageState) -> None:
        patch = merge_patch(self._state.data, state.data)
        self._state = state
        self._pictures = {name: data for name, data in self._pictures.items() if name in state.pictures}
        if patch:
            self._whole_state = None
            message = msgspec.json.encode({"patch": patch})
            for viewer in list(self.viewers):
                viewer.send_change(message)
