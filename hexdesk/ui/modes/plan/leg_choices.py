"""The controls in Plan mode's dock for the rulebook's choices, such as pace, and its standing orders."""

from functools import partial
from typing import Any

from msgspec import inspect
from msgspec.structs import replace
from PySide6.QtWidgets import QGridLayout, QWidget

from hexdesk.model.fields import RecordField
from hexdesk.model.party import Party
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.sheets import leg_fields, with_values
from hexdesk.ui.forms.choice_lists import ChoiceList, option_choices
from hexdesk.ui.modes.plan.controller import PlanController
from hexdesk.ui.widgets import DropDown, clear_layout, plain_tooltip

MIXED = "\0", "Differs by leg"  # no transport or option has this name


class LegChoices(QWidget):
    """A drop-down for each choice and standing order, two to a row. Each sets every leg of the route."""

    def __init__(self, controller: PlanController) -> None:
        super().__init__()
        self._controller = controller
        self._rulebook: Rulebook | None = None
        self._boxes: dict[str, tuple[DropDown, ChoiceList]] = {}
        self._shown: list[str] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)

    def refresh(self) -> None:
        rulebook = self._controller.session.rulebook
        if rulebook is not self._rulebook:
            self._rulebook = rulebook
            self._lay_out(rulebook)
        idle = self._controller.idle_orders(self._controller.route.waypoints[1:])
        if (shown := [name for name in self._boxes if name not in idle]) != self._shown:
            self._show_only(shown)
        for name, (box, entries) in self._boxes.items():
            first, *others = self._values(rulebook, name)
            is_mixed = any(value != first for value in others)
            box.set_choices([*entries, MIXED] if is_mixed else entries, MIXED[0] if is_mixed else first)

    def _lay_out(self, rulebook: Rulebook) -> None:
        clear_layout(self._grid)
        self._boxes, self._shown = {}, None
        for field in leg_fields(rulebook):
            box = DropDown(field.title, partial(self._set, field.name, field.title))
            if field.name in rulebook.choices:
                entries = option_choices(field, titled=True)
            else:
                entries = _order_entries(field)
                box.setToolTip(plain_tooltip(f"{field.title}: how often the party does it each day."))
            self._boxes[field.name] = box, entries
            self._grid.addWidget(box)

    def _show_only(self, names: list[str]) -> None:
        self._shown = names
        for name, (box, _) in self._boxes.items():
            box.setVisible(name in names)
        for index, name in enumerate(names):
            self._grid.addWidget(self._boxes[name][0], *divmod(index, 2))
        self._grid.setColumnStretch(0, 2)
        self._grid.setColumnStretch(1, 3 if len(names) > 1 else 0)
        self.setVisible(bool(names))

    def _values(self, rulebook: Rulebook, name: str) -> list[Any]:
        """What holds on each leg. One that makes no choice goes on as the party went before it."""
        controller, values = self._controller, []
        value = getattr(rulebook.section(controller.session.party or Party()), name, 0)
        legs = [getattr(rulebook.section(end), name) for end in controller.route.waypoints[1:]]
        for own in legs or [controller.leg_values.get(name)]:
            values.append(value := value if own is None else own)
        return values

    def _set(self, name: str, title: str, value: Any) -> None:
        controller, rulebook = self._controller, self._controller.session.rulebook
        if value != MIXED[0]:
            controller.leg_values = controller.leg_values | {name: value}
            route = controller.route
            ends = (with_values(rulebook, end, {name: value}) for end in route.waypoints[1:])
            controller.edit(f"Change “{title}”", replace(route, waypoints=(*route.waypoints[:1], *ends)))
            controller.refresh()


def _order_entries(field: RecordField) -> ChoiceList:
    assert isinstance(field.type, inspect.IntType) and field.type.le
    title, most = field.title, field.type.le
    if most == 1:
        return [(0, f"{title}: no"), (1, f"{title}: daily")]
    return [(0, f"{title}: no"), *((times, f"{title}: {times} a day") for times in range(1, most + 1))]
