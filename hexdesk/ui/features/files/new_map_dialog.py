"""The dialog that starts a new campaign."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from hexdesk.grid import Orientation, Shifted
from hexdesk.model.campaign import Campaign, GameChoice, Rules
from hexdesk.model.cartography import NEW_MAP_STYLE, MapLook, StyleName
from hexdesk.model.map import MAX_MAP_SIDE, Map
from hexdesk.model.record import Name, Record
from hexdesk.model.terrain import BLANK
from hexdesk.numbers import count_text
from hexdesk.rules.registry import rulebook_of, with_own_copy
from hexdesk.ui.canvas.map_preview import MapPreview
from hexdesk.ui.core.session import Session
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.dialog import ConfirmLeaving, ReplacingDialog
from hexdesk.ui.widgets import STRETCH, column, label, panel, row

_PREVIEW_COLUMNS, _PREVIEW_ROWS = 4, 3  # enough to show how the hexes lie


class NewMap(Record, frozen=True, kw_only=True):
    """The settings of a new map, as the dialog's form shows them."""

    name: Name = "Untitled"
    system: GameChoice = Rules().system
    columns: Annotated[int, Meta(title="Columns", ge=1, le=MAX_MAP_SIDE)] = 30
    rows: Annotated[int, Meta(title="Rows", ge=1, le=MAX_MAP_SIDE)] = 20
    terrain: Annotated[str, Meta(title="Covered in", extra={"choices": "grounds"})] = BLANK
    orientation: Annotated[Orientation, Meta(title="The top of a hex is")] = "flat"
    shifted: Annotated[
        Shifted,
        Meta(
            title="Shifted columns or rows",
            description="Which columns sit half a hex lower (flat), or which rows to the right (pointy).",
        ),
    ] = "even"

    def to_campaign(self, style: StyleName = NEW_MAP_STYLE) -> Campaign:
        hex_map = Map.new(self.columns, self.rows, self.orientation, self.shifted, self.terrain)
        hex_map = replace(hex_map, look=MapLook(style=style))
        return with_own_copy(Campaign(name=self.name, rules=Rules(system=self.system), maps=(hex_map,)))


class NewMapDialog(ReplacingDialog):
    """A dialog that starts a new campaign with a blank map, and previews a corner of it."""

    def __init__(self, parent: QWidget, session: Session, confirm_leaving: ConfirmLeaving) -> None:
        self._session = session
        self._form = RecordForm(NewMap(), session)
        self._form.setMinimumWidth(self._form.fontMetrics().averageCharWidth() * 68)
        self._preview, self._caption = MapPreview(), label(role="quiet")
        self._preview.setFixedSize(250, 200)
        self._caption.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        hint = label("You can change the size and the game later.", "quiet", True)
        halves = row(column(self._form, hint, STRETCH), column(self._preview, self._caption, STRETCH))
        halves.setSpacing(18)
        super().__init__(
            parent, "New campaign", panel(halves), self._create, "Create", session.drafts, confirm_leaving
        )
        self._form.edited.connect(self._update_preview)
        self._update_preview()
        self._form.focus("name")

    def _update_preview(self) -> None:
        settings = self._form.record
        columns, rows = min(settings.columns, _PREVIEW_COLUMNS), min(settings.rows, _PREVIEW_ROWS)
        corner = replace(settings, columns=columns, rows=rows).to_campaign()
        miles = rulebook_of(corner).map_miles(corner, corner.maps[0])
        self._preview.show_campaign(corner, self._session.assets, numbered=True)
        self._caption.setText(f"Its top left corner, in hexes of {count_text(miles, 'mile')}")

    def _create(self) -> None:
        self._session.open(self._form.record.to_campaign())
        self._session.started_blank.emit()
