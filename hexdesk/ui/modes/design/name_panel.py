"""The part of the Details tab for names on the map: the selection's, or else the list of hidden ones."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.editing.lettering import Lettered, things_with_hidden_names
from hexdesk.model.lettering import Lettering
from hexdesk.ui.forms import RecordForm
from hexdesk.ui.modes.design.controller import DesignController
from hexdesk.ui.modes.design.name_edits import (
    NameState,
    home_of,
    selected_with_name,
    set_lettering,
    set_state,
    state_of,
)
from hexdesk.ui.widgets import DropDown, column, label, row

_STATES = [("automatic", "Automatic"), ("pinned", "Pinned"), ("hidden", "Hidden")]


class NamePanel(QWidget):
    """Whether the selection's name is automatic, pinned or hidden; and the shape of a pinned one."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__()
        self._controller = controller
        self._state = DropDown("Lettering", self._choose)
        self._form: RecordForm | None = None
        title = label("Lettering")
        title.setBuddy(self._state)
        self._rows = column(first := row(title, self._state))
        first.setStretch(1, 1)
        self.setLayout(self._rows)
        controller.selection_changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        thing = selected_with_name(self._controller)
        self.setVisible(thing is not None)
        if thing is None:
            return
        state = state_of(thing)
        self._state.set_choices(_STATES, state)
        if state == "pinned" and thing.lettering:
            if self._form is None:
                self._form = RecordForm(thing.lettering, self._controller.session)
                self._form.edited.connect(self._edit)
                self._rows.addWidget(self._form)
            self._form.show_record(thing.lettering)
        if self._form:
            self._form.setVisible(state == "pinned")

    def _choose(self, state: NameState) -> None:
        self._controller.attempt(partial(set_state, self._controller, state))

    def _edit(self, lettering: Lettering, field: str) -> None:
        controller = self._controller
        merge = NamePanel, controller.selection_serial, field
        controller.attempt(partial(set_lettering, controller, "Edit name", lettering, merge))


class HiddenNames(DropDown):
    """A list of the map's hidden names, shown while nothing is selected. Picking one goes to its thing."""

    def __init__(self, controller: DesignController) -> None:
        super().__init__("Hidden names", self._go_to)
        self._controller = controller
        self._things: list[Lettered] = []
        controller.selection_changed.connect(self._refresh)
        controller.session.changed.connect(self._refresh)
        self.hide()

    def _refresh(self) -> None:
        session, is_wanted = self._controller.session, self._controller.selected is None
        self._things = things_with_hidden_names(session.campaign, session.hex_map) if is_wanted else []
        self.setVisible(bool(self._things))
        names = [
            (index, " ".join(thing.name.split()) or "Unnamed") for index, thing in enumerate(self._things)
        ]
        self.set_choices([(None, f"Hidden names ({len(names)})"), *names], None)

    def _go_to(self, index: int | None) -> None:
        if index is not None:
            controller, thing = self._controller, self._things[index]
            controller.view.setFocus()  # since this list is about to go
            controller.view.scroll_into_view(home_of(controller.session, thing))
            controller.select(thing)
