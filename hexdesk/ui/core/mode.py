"""The record that describes a mode: Design, Plan or Play."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from hexdesk.grid import HexRect
from hexdesk.ui.core.command import Command
from hexdesk.ui.core.tool import Tool

# Focuses a text field, and inserts the text that has been typed so far.
TextField = Callable[[str], None]


@dataclass(frozen=True)
class Mode:
    """One of the window's modes, with its own tools, dock and commands."""

    name: str
    icon: str
    tools: Sequence[Tool]
    get_dock: Callable[[], QWidget]  # it may build the dock at its first call, and then returns the same one
    commands: Sequence[Command] = ()  # running one switches to this mode
    # Where text would go if it were typed now, with this tool active and no field focused.
    text_field: Callable[[Tool], TextField | None] | None = None
    # The bounds of the hexes that are selected in this mode.
    selected_rect: Callable[[], HexRect | None] = lambda: None
    # The field that is waiting for a number, which then gets any digit that is typed outside a field.
    number_field: Callable[[], TextField | None] = lambda: None

    @property
    def dock(self) -> QWidget:
        return self.get_dock()
