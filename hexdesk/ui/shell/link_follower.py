"""Follows a link to its other end, in any mode."""

from PySide6.QtCore import QObject, Qt

from hexdesk.model.link_ends import LinkEnd, ends_at, ends_on
from hexdesk.ui.canvas.link_icons import end_under
from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.session import Session
from hexdesk.ui.core.tool import Pointer
from hexdesk.ui.shell.keyboard_cursor import KeyboardCursor
from hexdesk.ui.shell.tool_host import ToolHost


def show_far_end(session: Session, view: MapView, end: LinkEnd) -> None:
    """Shows the map of a link's other end, centred on that end."""
    far = end.far_end.place
    session.view_map(far.map)
    view.centre_on(far.at)


class LinkFollower(QObject):
    """The handler of Ctrl+click and double-click on a link's icon, and of the Follow link command."""

    def __init__(self, session: Session, view: MapView, host: ToolHost, cursor: KeyboardCursor) -> None:
        super().__init__(view)
        self._session, self._view, self._host, self._cursor = session, view, host, cursor
        host.intercept_press = self._on_press

    def command(self) -> Command:
        def has_links() -> bool:
            return bool(ends_on(self._session.campaign, self._session.hex_map))

        return Command(
            "Map", "&Follow link", self._follow_chosen, "Ctrl+L", "location-enter", has_links, group=2
        )

    def _on_press(self, pointer: Pointer, double: bool) -> bool:
        tool = self._host.tool
        assert tool
        ctrl = Qt.KeyboardModifier.ControlModifier in pointer.modifiers and not tool.uses_ctrl
        if not (ctrl or (double and tool.double_click_follows_links)):
            return False
        end = end_under(self._session, pointer)
        if end:
            self._follow(end)
        return end is not None

    def _follow_chosen(self) -> None:
        """Follows the link that is pointed at; or else the selected one, or one where the party is."""
        session, tool = self._session, self._host.tool
        assert tool
        pointer, party = tool.pointer, session.party_here
        ends = (
            [end_under(session, pointer), *ends_at(session.campaign, session.hex_map, pointer.hex)]
            if pointer
            else []
        )
        ends.append(tool.selected_link)
        if party and party.at:
            ends += ends_at(session.campaign, session.hex_map, party.at)
        if end := next(filter(None, ends), None):
            self._follow(end)
        else:
            session.show_message("Point at a link first, with the mouse or the keyboard cursor.")

    def _follow(self, end: LinkEnd) -> None:
        self._host.leave()  # the pointer is no longer over the same hex
        show_far_end(self._session, self._view, end)
        self._cursor.jump_to(end.far_end.at)
        if self._host.tool:
            self._host.tool.arrive_by_link(end.far_end)
