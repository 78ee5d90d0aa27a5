"""Opens the picture viewer on request, and takes a picture that is dropped on a site."""

from functools import cache
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QDropEvent

from hexdesk.editing.add_change_remove import check_editable
from hexdesk.editing.pictures import SiteOnMap, with_picture, with_site
from hexdesk.errors import Refused
from hexdesk.model.features import Site
from hexdesk.model.pins import Pin
from hexdesk.ui.canvas.minimap import Minimap
from hexdesk.ui.core.command import Command
from hexdesk.ui.forms.image_input import accept_as_copy, add_one_image, has_images
from hexdesk.ui.shell.window_context import WindowContext

if TYPE_CHECKING:
    from hexdesk.ui.features.pictures.viewer import PictureViewer


def picture_commands(context: WindowContext, minimap: Minimap) -> list[Command]:
    showing = context.session.showing

    @cache
    def viewer() -> "PictureViewer":
        from hexdesk.ui.features.pictures.viewer import PictureViewer

        return PictureViewer(context.session, context.view, minimap)

    def open_picture(site: Site, pin: Pin | None) -> None:
        context.tool_host.end_drag()
        viewer().open(site, pin)

    context.session.picture_requested.connect(open_picture)
    _PictureDropFilter(context)
    return [
        Command(
            "Players",
            "&Take down the picture or note",
            showing.take_down,
            "Ctrl+F9",
            enabled=lambda: showing.subject is not None,
            group=1,
        )
    ]


class _PictureDropFilter(QObject):
    """An event filter that makes an image dropped on a site's hex that site's picture."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context.window)
        self._session, self._view = context.session, context.view
        self._view.viewport().installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and has_images(event.mimeData())):
            return False
        accept_as_copy(event)
        if event.type() == QEvent.Type.Drop:
            try:
                self._give_to_site(event)
            except Refused as error:
                self._session.show_message(str(error))
        return True

    def _give_to_site(self, event: QDropEvent) -> None:
        session, hex_map = self._session, self._session.hex_map
        point = self._view.mapToScene(event.position().toPoint())
        sites = hex_map.sites_at(hex_map.layout.hex_at(point.x(), point.y()))
        if not sites:
            raise Refused("Drop a picture on a site, or into a note. To trace one, use the Underlay tool.")
        check_editable(hex_map, "sites")
        if name := add_one_image(session, event.mimeData()):
            placed = SiteOnMap(hex_map, sites[-1])  # the topmost
            site = with_picture(placed.site, name)
            session.edit("Set the site’s picture", with_site(session.campaign, placed, site))
            session.picture_requested.emit(site, None)
            if placed.site.picture not in ("", name):
                session.show_message("It replaces the site’s earlier picture. Undo brings that back.")
