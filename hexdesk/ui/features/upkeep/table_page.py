"""The page of the Encounter tables dialog that edits one table."""

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from hexdesk.errors import BadInput
from hexdesk.files.importers.tables.roll_ranges import read_range, with_zero_on_top
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.model.terrain import BLANK
from hexdesk.rules.dice.notation import is_formula
from hexdesk.rules.dice.random_tables import format_range
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.editable_rows import EditableRows
from hexdesk.ui.features.upkeep.fields import MultiChoiceButton
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.widgets import column, row


class TablePage(QWidget):
    """A widget that edits one random table: its name, dice, conditions and rows."""

    edited = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        campaign = session.campaign
        self._table = RandomTable(name="")
        self._rows_shown: list[list[str]] = []
        self.form = RecordForm(self._table, session, only=("name", "dice"))
        self._time_and_danger_form = RecordForm(self._table, session, only=("time", "danger"))
        self._wandering_form = RecordForm(self._table, session, only=("wandering",))
        terrains = [(id, each.name or id) for id, each in campaign.terrain_table.items() if id != BLANK]
        regions = [
            (each.name, each.name) for hex_map in campaign.maps for each in hex_map.regions if each.name
        ]
        self._terrains = MultiChoiceButton(
            "Terrains", "Any terrain", terrains, lambda ids: self._change(terrains=ids)
        )
        self._regions = MultiChoiceButton(
            "Regions", "Any region", regions, lambda names: self._change(regions=names)
        )
        for form in (self.form, self._time_and_danger_form, self._wandering_form):
            form.edited.connect(lambda record, name: self._change(**{name: getattr(record, name)}))
        self._cells = EditableRows("Rows", {"Roll": 8, "Result": 0})
        self._cells.edited.connect(self.edited)
        place_form = QFormLayout()
        place_form.setVerticalSpacing(5)
        place_form.addRow("Terrains", self._terrains)
        place_form.addRow("Regions", self._regions)
        conditions = row(place_form, self._time_and_danger_form)
        conditions.setStretch(0, 1)
        hint = "“2d4 wolves” rolls its dice, and [[Name]] rolls on that table. An empty roll is the next one."
        self.setLayout(column(self.form, self._wandering_form, conditions, self._cells.with_buttons(hint)))

    def show_table(self, table: RandomTable) -> None:
        self._table = table
        self._show_settings()
        self._cells.show_rows([(format_range(each), each.text) for each in table.rows])
        self._rows_shown = self._cells.rows()

    def table(self) -> RandomTable:
        """The table as edited. Raises BadInput for a roll that cannot be read."""
        texts, table = self._cells.rows(), self._table
        table = replace(table, name=table.name.strip(), dice=table.dice.strip())
        if texts == self._rows_shown:
            return table
        ranges: list[tuple[int, int]] = []
        for rolls, _ in texts:
            next_roll = ranges[-1][1] + 1 if ranges else 1
            roll_range = read_range(rolls or str(next_roll))
            if not roll_range:
                raise BadInput(f"“{table.name}”: “{rolls}” is not a roll such as 7, 1-3 or 11+.")
            ranges.append(roll_range)
        if is_formula(table.dice):
            ranges = with_zero_on_top(ranges, table.dice)
        known = {each.text: each for each in table.rows}
        rows = [
            replace(known.get(text) or TableRow(low=low, high=high, text=text), low=low, high=high)
            for (low, high), (_, text) in zip(ranges, texts, strict=True)
        ]
        return replace(table, rows=tuple(rows))

    def set_dice(self, dice: str) -> None:
        self._change(dice=dice)

    def _change(self, **changes: object) -> None:
        self._table = replace(self._table, **changes)
        self._show_settings()
        self.edited.emit()

    def _show_settings(self) -> None:
        for form in (self.form, self._time_and_danger_form, self._wandering_form):
            form.show_record(self._table)
        self._terrains.show_chosen(self._table.terrains)
        self._regions.show_chosen(self._table.regions)
        for widget in (self._time_and_danger_form, self._terrains, self._regions):
            widget.setEnabled(self._table.wandering)
