"""The rows of a site's form that choose its picture and the players' one."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtWidgets import QFormLayout, QSizePolicy, QWidget

from hexdesk.editing.pictures import with_picture
from hexdesk.files.storage.assets import original_name
from hexdesk.model.features import Site
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms.image_input import choose_image
from hexdesk.ui.widgets import DropDown, button, icon_button, panel, row

_ANOTHER = "/"  # a choice that no asset's name can be


class SitePictureRows:
    """Two form rows: the site's picture and, once it has one, which picture the players get."""

    def __init__(
        self, rows: QFormLayout, position: int, session: Session, on_change: Callable[[Site, str], None]
    ) -> None:
        self._rows, self._session, self._on_change = rows, session, on_change
        self._site: Site
        self._choose = button("Choose a picture…", self._ask_for_picture, role="entry")
        self._choose.setToolTip("Such as a dungeon’s plan or a town’s. You can also drop one on the site.")
        self._open = button("Open picture", self._open_viewer, "image-outline", "entry")
        self._change = icon_button("Choose another picture…", self._ask_for_picture, "folder-open-outline")
        self._remove = icon_button("Remove the picture", lambda: self._set_picture(""), "close")
        self._players = DropDown("Players’ picture", self._on_players_choice)
        self._players.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        rows.insertRow(position, "Picture", panel(row(self._choose, self._open, self._change, self._remove)))
        rows.insertRow(position + 1, "Players get", self._players)

    def show_site(self, site: Site) -> None:
        self._site = site
        self._choose.setVisible(not site.picture)
        self._open.setVisible(bool(site.main_picture or site.pins))
        self._change.setVisible(bool(site.picture))
        self._remove.setVisible(bool(site.picture))
        choices = {"": "No picture"}
        if site.picture:
            choices[site.picture] = "The same picture"
        choices.setdefault(site.players_picture, original_name(site.players_picture))
        choices[_ANOTHER] = "Another picture…"
        self._players.set_choices(list(choices.items()), site.players_picture)
        self._rows.setRowVisible(self._players, bool(site.main_picture))

    @property
    def _parent(self) -> QWidget:
        return self._rows.parentWidget()

    def _open_viewer(self) -> None:
        self._session.picture_requested.emit(self._site, None)

    def _ask_for_picture(self) -> None:
        choose_image(self._parent, self._session, self._set_picture)

    def _set_picture(self, name: str) -> None:
        self._on_change(with_picture(self._site, name), "picture")

    def _on_players_choice(self, name: str) -> None:
        if name == _ANOTHER:
            self.show_site(self._site)
            choose_image(self._parent, self._session, self._on_players_choice)
        else:
            self._on_change(replace(self._site, players_picture=name), "players_picture")
