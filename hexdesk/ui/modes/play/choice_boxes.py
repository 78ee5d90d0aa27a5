"""The drop-downs in the Play dock for the rulebook's choices, such as pace."""

from functools import partial

from PySide6.QtWidgets import QWidget

from hexdesk.play.choices import choose, next_choice, without_choice
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.sheets import leg_fields
from hexdesk.ui.forms.choice_lists import ChoiceList, option_choices
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.widgets import DropDown, clear_layout, row


class ChoiceBoxes(QWidget):
    """A drop-down for each choice, which shows what the next step is taken with."""

    def __init__(self, controller: PlayController) -> None:
        super().__init__()
        self._controller = controller
        self._rulebook: Rulebook | None = None
        self._boxes: dict[str, tuple[DropDown, ChoiceList]] = {}
        self._row = row()
        self.setLayout(self._row)

    def refresh(self) -> None:
        controller, rulebook = self._controller, self._controller.session.rulebook
        if rulebook is not self._rulebook:
            self._rulebook = rulebook
            self._lay_out(rulebook)
        moves = controller.proposal.moves or controller.party.plan
        for name, (box, entries) in self._boxes.items():
            box.set_choices(entries, next_choice(rulebook, controller.party, moves, name))

    def _lay_out(self, rulebook: Rulebook) -> None:
        clear_layout(self._row)
        self._boxes = {}
        for field in leg_fields(rulebook):
            if field.name in rulebook.choices:
                box = DropDown(field.title, partial(self._pick, field.name, field.title))
                entries = option_choices(field, titled=True)
                box.setMinimumContentsLength(min(max(len(text) for _, text in entries) - 2, 14))
                self._boxes[field.name] = box, entries
                self._row.addWidget(box)
        self.setVisible(bool(self._boxes))

    def _pick(self, name: str, title: str, option: str) -> None:
        self._controller.attempt(partial(self._choose, name, title, option))

    def _choose(self, name: str, title: str, option: str) -> None:
        """A move that is being shown is shown again, as it would now be made."""
        controller = self._controller
        target, moves = controller.proposal.target, controller.proposal.moves
        controller.edit_party(f"Change “{title}”", partial(choose, name=name, option=option))
        if target:
            controller.propose_hex(target)
        elif moves:
            controller.proposal.set_moves(without_choice(controller.session.rulebook, moves, name))
