"""The New map dialog."""

from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from hexdesk.grid import Orientation, Shifted
from hexdesk.model.campaign import Campaign, Rules
from hexdesk.model.map import LONGEST_SIDE, Map
from hexdesk.model.record import Name, Record
from hexdesk.ui.forms import FormDialog
from hexdesk.ui.session import Session


class NewMap(Record, frozen=True, kw_only=True):
    name: Name = "Untitled"
    columns: Annotated[int, Meta(title="Columns", ge=1, le=LONGEST_SIDE)] = 30
    rows: Annotated[int, Meta(title="Rows", ge=1, le=LONGEST_SIDE)] = 20
    orientation: Annotated[Orientation, Meta(title="The top of a hex is")] = "flat"
    shifted: Annotated[
        Shifted,
        Meta(
            title="Shifted columns or rows",
            description="Which columns sit half a hex lower (flat), or which rows to the right (pointy).",
        ),
    ] = "even"
    system: Annotated[str, Meta(title="Rulebook", extra={"choices": "rulebooks"})] = Rules().system


def ask_for_new_map(parent: QWidget, session: Session) -> None:
    def create(wish: NewMap) -> None:
        world = Map.new(wish.columns, wish.rows, wish.orientation, wish.shifted)
        session.open(Campaign(name=wish.name, rules=Rules(system=wish.system), maps=(world,)))

    dialog = FormDialog(parent, "New map", NewMap(), session, create, "Create")
    dialog.setMinimumWidth(460)
    dialog.form.focus("name")
    dialog.open()
