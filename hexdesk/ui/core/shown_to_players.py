"""What the GM has asked to show the players in place of their map."""

from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from hexdesk.editing.pictures import SiteOnMap, follow_site, locate_site, with_picture_shared, with_site
from hexdesk.model.document import Change, Document
from hexdesk.model.features import Site


class ShownNote(NamedTuple):
    """A players' note, as the GM wrote it."""

    text: str


class Showing(QObject):
    """The players' note or the site's picture that the GM wants on the players' screen. It is not saved."""

    changed = Signal()  # something was put up or taken down
    requested = Signal()  # something was put up, so the players need a screen

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document = document
        self.subject: ShownNote | SiteOnMap | None = None
        document.subscribe(self._follow_site)

    def shows_note(self, text: str) -> bool:
        return isinstance(self.subject, ShownNote) and self.subject.text == text

    def shows_picture(self, site: Site) -> bool:
        return isinstance(self.subject, SiteOnMap) and self.subject.site is site

    def show_note(self, players_note: str) -> None:
        self._put_up(ShownNote(players_note))

    def show_picture(self, site: Site) -> None:
        """Shows the players' picture of a site. If it has none, the GM's becomes theirs, as one undo step."""
        shared, document = with_picture_shared(site), self._document
        if shared is not site and (placed := locate_site(document.campaign, site)):
            document.edit("Give the players a picture", with_site(document.campaign, placed, shared))
        if placed := locate_site(document.campaign, shared):
            self._put_up(placed)

    def take_down(self) -> None:
        if self.subject:
            self.subject = None
            self.changed.emit()

    def _put_up(self, subject: ShownNote | SiteOnMap) -> None:
        self.subject = subject
        self.changed.emit()
        self.requested.emit()

    def _follow_site(self, change: Change) -> None:
        if isinstance(self.subject, SiteOnMap):
            placed = follow_site(change.after, self.subject)
            if placed and placed.site.players_picture:
                self.subject = placed
            else:
                self.take_down()
