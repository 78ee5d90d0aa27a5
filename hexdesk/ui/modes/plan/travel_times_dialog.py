"""The travel times dialog."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLineEdit, QListWidget, QWidget

from hexdesk.errors import Refused
from hexdesk.model.features import SETTLEMENTS
from hexdesk.model.map_links import MapHex
from hexdesk.planning import itinerary_text
from hexdesk.planning.alternatives import travel_times
from hexdesk.planning.itinerary import Itinerary
from hexdesk.planning.route_edits import based_on
from hexdesk.rules.sheets import leg_fields
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.campaign.reference_tables import table_widget
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.widgets import STRETCH, button, clear_layout, column, label, panel, row

_TICKED_AT_FIRST, _MAX_SITES = 5, 20


def _cell_text(itinerary: Itinerary | None) -> str:
    if itinerary is None:
        return "no route"
    return itinerary.headline() if itinerary.lines else ""


def _site_places(session: Session) -> list[tuple[str, MapHex]]:
    """The name and place of every site: those in view first, and on each map the settlements first."""
    places = []
    for hex_map in sorted(session.campaign.maps, key=lambda each: each is not session.hex_map):
        where = "" if hex_map is session.hex_map else f" ({hex_map.display_name})"
        for site in sorted(hex_map.sites, key=lambda site: (site.kind not in SETTLEMENTS, site.name)):
            places.append(((site.name or hex_map.hex_number(site.at)) + where, MapHex(hex_map.id, site.at)))
    return places


class TravelTimesDialog(Dialog):
    """A dialog with a table of travel times between the ticked sites."""

    def __init__(self, parent: QWidget, controller: PlanController) -> None:
        self._places = _site_places(controller.session)
        if len(self._places) < 2:
            raise Refused("Travel times need two sites on the map at least.")
        self._controller = controller
        self._list = QListWidget()
        self._list.setAccessibleName("Sites")
        self._list.setFixedWidth(210)
        self._list.setUniformItemSizes(True)
        self._list.setSpacing(2)
        self._list.addItems([name for name, _ in self._places])
        ticked = min(_TICKED_AT_FIRST, max(2, len(controller.session.hex_map.sites)))
        for index in range(len(self._places)):
            self._list.item(index).setCheckState(
                Qt.CheckState.Checked if index < ticked else Qt.CheckState.Unchecked
            )
        self._list.itemChanged.connect(self._compute)
        search = QLineEdit()
        search.setPlaceholderText("Find a site")
        search.setAccessibleName("Find a site")
        search.setFixedWidth(210)
        search.textChanged.connect(self._filter)
        self._page = column()
        self._markdown = ""
        self._copy = button(
            "Copy as Markdown", lambda: QApplication.clipboard().setText(self._markdown), "content-copy"
        )
        by = f"with {controller.using}" if controller.using else "on foot"
        for field in leg_fields(controller.session.rulebook):
            if value := controller.leg_values.get(field.name):
                by += f", {field.title.lower()}: {value}"
        explanation = label(f"From each row to each column, at best, {by}, from the morning.")
        body = row(column(search, self._list), column(row(explanation, STRETCH, self._copy), self._page))
        super().__init__(parent, "Travel times", panel(body))
        self._job = Job(self)
        self.finished.connect(self._job.cancel)
        self.resize(900, 460)
        self._compute()

    def _filter(self, text: str) -> None:
        for item in map(self._list.item, range(self._list.count())):
            item.setHidden(text.casefold() not in item.text().casefold())

    def _compute(self) -> None:
        ticked = [
            i for i in range(self._list.count()) if self._list.item(i).checkState() == Qt.CheckState.Checked
        ]
        names, places = [self._list.item(i).text() for i in ticked], [self._places[i][1] for i in ticked]
        planners, route, using = self._controller.planners(), self._controller.route, self._controller.using
        route = based_on(route, "")  # so that a place with an empty id is on the first map
        sections = self._controller.leg_sections()
        self._job.cancel()
        self._show_message(
            "Working them out…" if 2 <= len(ticked) <= _MAX_SITES else f"Tick from 2 to {_MAX_SITES} sites."
        )
        if 2 <= len(ticked) <= _MAX_SITES:
            self._job.start(
                lambda still_needed: travel_times(
                    planners(route), route, using, places, still_needed, sections
                ),
                lambda times: self._show_table(names, times),
                lambda error: self._show_message(str(error)),
            )

    def _show_message(self, text: str) -> None:
        clear_layout(self._page)
        self._page.addWidget(label(text, "quiet", wrap=True), 1)
        self._copy.setEnabled(False)

    def _show_table(self, names: list[str], times: list[list[Itinerary | None]]) -> None:
        rows = [[_cell_text(each) for each in line] for line in times]
        named = [[name, *cells] for name, cells in zip(names, rows, strict=True)]
        self._markdown = "\n".join(itinerary_text.markdown_table(["From", *names], named)) + "\n"
        table = table_widget(names, [[cell.replace(", ", "\n") for cell in line] for line in rows], names)
        for index in range(table.rowCount()):
            table.setRowHeight(index, table.sizeHintForRow(index) + 10)
        table.setAccessibleName("Travel times")
        clear_layout(self._page)
        self._page.addWidget(table, 1)
        self._copy.setEnabled(True)
