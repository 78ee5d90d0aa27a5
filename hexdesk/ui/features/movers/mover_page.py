"""The selected mover's page: its name, where it is, its way, its dated changes and its notes."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QListWidget, QListWidgetItem, QWidget

from hexdesk.editing.movers import NEW_NAME
from hexdesk.model.moments import Moment
from hexdesk.model.movers import Mover, orders_of
from hexdesk.play.mover_text import moment_text, orders_text, progress_text
from hexdesk.ui.features.key.name_field import NameField
from hexdesk.ui.features.movers.controller import MoverController
from hexdesk.ui.features.movers.way_form import WayForm
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.forms.day_input import DayInput
from hexdesk.ui.widgets import STRETCH, button, column, icon_button, label, panel, row, set_text_or_hide

_ROWS_OF_CHANGES = 4


class MoverPage(QWidget):
    """Every change applies at once."""

    def __init__(self, controller: MoverController, finish: Callable[[], object]) -> None:
        super().__init__()
        self._controller, session = controller, controller.session
        self._name = NameField(controller.editor)
        self._progress, self._problem = label(wrap=True), label(role="warning", wrap=True)
        self._way = WayForm(controller)
        self._changes = QListWidget()
        self._changes.setAccessibleName("Its orders, by date")
        self._changes.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._changes.itemClicked.connect(self._show_change)
        self._changes.itemActivated.connect(self._show_change)
        self._listed: list[str] = []
        self._take_back = button("Take this change back", self._take_change_back, "undo-variant")
        self._history = panel(
            column(label("Its orders", "heading"), self._changes, row(self._take_back, STRETCH))
        )
        self._first_day = DayInput(session, self._set_first_day)
        self._first_day.setAccessibleName("Sets out")
        first_day = QFormLayout()
        first_day.addRow("Sets out", self._first_day)
        self._form = RecordForm(Mover(name=""), session, without=("name",))
        self._form.edited.connect(
            lambda mover, field: controller.editor.set_field(field, getattr(mover, field))
        )
        back = icon_button("All movers, or a new one (Esc)", lambda: controller.select(None), "arrow-left")
        delete = button("Delete", controller.editor.delete, "trash-can-outline")
        layout = column(
            row(back, self._name, button("Done", finish, "check")),
            self._name.problem_label,
            self._progress,
            self._problem,
            self._way,
            self._history,
            label("Details", "heading"),
            first_day,
            self._form,
            row(STRETCH, delete),
            STRETCH,
        )
        layout.setContentsMargins(10, 10, 10, 10)
        self.setLayout(layout)
        controller.added.connect(self._focus_name)

    def type_name(self, text: str) -> None:
        """For text that is typed while no field has the focus."""
        self._name.setFocus()
        mover = self._controller.mover
        if mover and mover.name.startswith(NEW_NAME):
            self._name.selectAll()
        self._name.insert(text)

    def show_mover(self, mover: Mover) -> None:
        controller, session = self._controller, self._controller.session
        timetable, moment = controller.timetable, controller.moment
        self._name.show_topic(mover)
        self._first_day.show_day(mover.from_day)
        self._form.show_record(mover)
        self._show_changes(mover, moment)
        is_going = bool(timetable and timetable.stint_at(moment).orders.waypoints)
        self._way.setVisible(is_going)
        if timetable is None:
            self._progress.setText("Finding its way…")
            self._problem.hide()
            return
        self._progress.setText(progress_text(session.campaign, mover, timetable, moment, session.today))
        set_text_or_hide(self._problem, timetable.stint_at(moment).barred)
        if is_going:
            self._way.show_mover(mover, timetable)

    def _show_changes(self, mover: Mover, moment: Moment) -> None:
        session, orders = self._controller.session, orders_of(mover)
        self._history.setVisible(bool(mover.changes))
        campaign, hex_map = session.campaign, session.campaign.map_by_id(mover.map)
        texts = [
            f"{moment_text(campaign, each.since)}: {orders_text(campaign, hex_map, each)}" for each in orders
        ]
        if texts != self._listed:
            self._listed = texts
            self._changes.clear()
            self._changes.addItems(texts)
            self._changes.setFixedHeight(
                self._changes.sizeHintForRow(0) * min(len(texts), _ROWS_OF_CHANGES) + 6
            )
        in_force = max(0, sum(each.since <= moment for each in orders) - 1)
        self._changes.setCurrentRow(in_force)
        self._take_back.setEnabled(in_force > 0)

    def _show_change(self, item: QListWidgetItem) -> None:
        """Shows the map as those orders begin, where an edit corrects them."""
        if mover := self._controller.mover:
            self._controller.show_moment(orders_of(mover)[self._changes.row(item)].since)

    def _take_change_back(self) -> None:
        if (mover := self._controller.mover) and self._changes.currentRow() > 0:
            changes = sorted(mover.changes, key=lambda change: change.start)
            self._changes.setFocus()
            self._controller.take_back(changes[self._changes.currentRow() - 1])

    def _set_first_day(self, day: int | None) -> None:
        if day:
            self._controller.set_first_day(day)

    def _focus_name(self) -> None:
        self._name.setFocus()
        self._name.selectAll()
