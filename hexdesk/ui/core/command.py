"""The record that describes one menu command."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtGui import QAction


@dataclass(frozen=True)
class Command:
    """An action that the GM can run. Menus, shortcuts, the top bar and the search box all use these."""

    menu: str
    text: str  # with "&" before its mnemonic
    run: Callable[[], object]
    shortcut: str = ""  # several are separated by ";"
    icon: str = ""
    enabled: Callable[[], bool] | None = None
    group: int = 0  # a menu lists its groups in order, with a line between them
    button: str = ""  # its label in the top bar, if it has a place there
    checked: Callable[[], bool] | None = None  # for a toggle: whether it is on
    submenu: str = ""
    tools_take_key: bool = False  # the menu only shows the shortcut, since other modes use that key too
    shown: Callable[[], bool] | None = None  # whether its menu lists it just now
    # macOS moves Quit and About to a menu of its own. Without a role, Qt would guess one from the text.
    role: QAction.MenuRole = QAction.MenuRole.NoRole

    @property
    def name(self) -> str:
        return self.text.replace("&", "")
