"""The upkeep panel of the Play dock."""

from collections.abc import Callable

from PySide6.QtWidgets import QMenu, QSizePolicy, QWidget

from hexdesk.model.supply_levels import supply_levels
from hexdesk.ui.core.session import Session
from hexdesk.ui.features.upkeep.commands import SETUP_GROUP, upkeep_commands
from hexdesk.ui.features.upkeep.ready_made import missing_parts
from hexdesk.ui.features.upkeep.supplies_dialog import supply_text
from hexdesk.ui.widgets import (
    column,
    icon,
    icon_button,
    label,
    menu_button,
    plain_tooltip,
    row,
    set_text_or_hide,
)
from hexdesk.wording import join_words


class UpkeepPanel(QWidget):
    """A panel that shows how long the supplies last, and offers to add upkeep that is not yet set up."""

    def __init__(self, session: Session, resupply: Callable[[], None]) -> None:
        super().__init__()
        self._session = session
        self._supplies_label, self._shortage_label = label(wrap=True), label(role="warning", wrap=True)
        self._resupply = icon_button("Resupply", resupply, "basket-plus-outline")
        setup_menu = QMenu(self)
        for command in upkeep_commands(self, session):
            if command.group == SETUP_GROUP:
                setup_menu.addAction(icon(command.icon), command.text, command.run)
        self._setup_button = menu_button("", setup_menu, "plus")
        self._setup_button.setFlat(True)
        self._setup_button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        lines = column(self._supplies_label, self._shortage_label)
        lines.setSpacing(0)
        supplies = row(lines, self._resupply)
        supplies.setStretch(0, 1)
        layout = column(supplies, self._setup_button)
        self.setLayout(layout)
        layout.setSpacing(0)

    def refresh(self) -> None:
        campaign, party = self._session.campaign, self._session.party
        if party is None:
            return
        levels = supply_levels(campaign, party)
        set_text_or_hide(
            self._supplies_label, " · ".join(supply_text(level) for level in levels if level.days != 0)
        )
        shortages = join_words([level.kind for level in levels if level.days == 0], "or")
        set_text_or_hide(self._shortage_label, f"Not enough {shortages} for tonight" if shortages else "")
        details = [f"{level.stock} {level.kind}, at {level.daily} a day" for level in levels]
        self._supplies_label.setToolTip(plain_tooltip("\n".join(details)))
        self._resupply.setVisible(bool(levels))
        # After the first day, assume that the GM does not want the parts that are still missing.
        missing = [] if party.day > 1 else missing_parts(campaign, party)
        self._setup_button.setText(f"Add {join_words(missing)}")
        self._setup_button.setVisible(bool(missing))
        self.setVisible(bool(levels or missing))
