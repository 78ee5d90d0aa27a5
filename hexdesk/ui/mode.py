"""Design, Plan and Play each bring their own tools, dock and commands."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from hexdesk.ui.tool import Tool

# Gives a field the keyboard, and puts into it the text that has been typed so far.
TextField = Callable[[str], None]


@dataclass(frozen=True)
class Command:
    """One row of the table that feeds the menus, the shortcuts and the search box."""

    menu: str
    text: str
    run: Callable[[], object]
    shortcut: str = ""
    icon: str = ""
    enabled: Callable[[], bool] | None = None
    group: int = 0  # a menu lists its groups in order, with a line between them
    button: str = ""  # its label in the top bar, if it has a place there
    checked: Callable[[], bool] | None = None  # for a switch: whether it is on
    submenu: str = ""
    tools_take_key: bool = False  # the menu only shows the shortcut, which other modes use too

    @property
    def name(self) -> str:
        return self.text.replace("&", "")


@dataclass(frozen=True)
class Mode:
    name: str
    icon: str
    tools: Sequence[Tool]
    dock: QWidget
    commands: Sequence[Command] = ()  # running one switches to this mode
    # Where text would go if it were typed now, with this tool in hand and no field focused.
    text_field: Callable[[Tool], TextField | None] | None = None
