"""What features are given of the main window."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import QSettings
from PySide6.QtWidgets import QWidget

from hexdesk.ui.canvas.view import MapView
from hexdesk.ui.core.session import Session
from hexdesk.ui.shell.keyboard_cursor import KeyboardCursor
from hexdesk.ui.shell.menus import Menus
from hexdesk.ui.shell.mode_switch import ModeSwitch
from hexdesk.ui.shell.tool_host import ToolHost


@dataclass(frozen=True)
class WindowContext:
    """The parts of the main window that features share. A feature that needs few takes them as arguments."""

    window: QWidget  # the parent of dialogs
    session: Session
    settings: QSettings
    view: MapView
    modes: ModeSwitch
    tool_host: ToolHost
    keyboard_cursor: KeyboardCursor
    menus: Menus  # empty until every feature has given its commands
    confirm_leaving: Callable[[Callable[[], object]], None]  # asks about unsaved work, then runs it
    open_file: Callable[[Path], None]  # asks about unsaved work first
