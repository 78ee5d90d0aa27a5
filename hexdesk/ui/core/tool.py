"""The base class of the tools, and the input that they are given."""

from collections.abc import Generator
from typing import ClassVar, NamedTuple

from PySide6.QtCore import QObject, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QWidget

from hexdesk.grid import Hex
from hexdesk.model.link_ends import LinkEnd
from hexdesk.ui.core.session import Session


class Pointer(NamedTuple):
    """A position of the mouse or the keyboard cursor on the map."""

    x: float  # in scene units
    y: float
    hex: Hex  # may be off the map
    modifiers: Qt.KeyboardModifier
    scale: float  # screen pixels for each scene unit


# A press, written as one generator: `while pointer := (yield):` gets each move, and None on release.
# Esc closes it instead, and cancels the transaction that `Session.begin` opened.
Drag = Generator[None, Pointer | None, None]


class Tool(QObject):
    """A way of acting on the map by pointer and keys. `ToolHost` calls the active one's methods."""

    name: ClassVar[str]
    icon: ClassVar[str]  # a Material Design Icons name, such as "brush"
    shortcut: ClassVar[str]
    hint: ClassVar[str]
    cursor: ClassVar[Qt.CursorShape] = Qt.CursorShape.CrossCursor
    starts_group: ClassVar[bool] = False  # the rail has a line above it
    uses_ctrl: ClassVar[bool] = False  # otherwise Ctrl+click follows a link
    double_click_follows_links: ClassVar[bool] = False

    redraw = Signal()  # what `paint` draws has changed, other than through the pointer or the campaign
    activation_requested = Signal()  # asks to become the active tool
    # Whether text typed before its first click puts the earlier tool back, however long the pause.
    dropped_by_text = False

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.pointer: Pointer | None = None  # kept up to date while the tool is active

    @property
    def selected_link(self) -> LinkEnd | None:
        return None

    def press(self, pointer: Pointer) -> Drag | None:
        """The left button went down."""
        return None

    def double_click(self, pointer: Pointer) -> Drag | None:
        return self.press(pointer)

    def right_click(self, pointer: Pointer) -> None:
        return

    def hover(self) -> None:
        """The pointer moved, or left the map, with no button down."""

    def key(self, event: QKeyEvent) -> bool:
        """A key that no command took, while the map has the focus. Returns whether it was used."""
        return False

    def paint(self, painter: QPainter, scale: float) -> None:
        """Draws previews and handles over the map, in scene units."""

    def painted_rect(self) -> QRectF | None:
        """The part of the scene that `paint` keeps to, if the tool knows. Only that is then painted again."""
        return None

    def options(self) -> QWidget | None:
        """The tool's controls. They are made once, and shown above the map while it is active."""
        return None

    def dock(self) -> QWidget | None:
        """A panel that takes the place of the mode's dock while the tool is active."""
        return None

    def activate(self) -> None:
        """Called when it becomes the active tool, or stays so as another campaign opens."""

    def deactivate(self) -> None:
        """Called when another tool is chosen, or another campaign opens."""

    def change_map(self) -> None:
        """Called when another map comes into view. By default, the tool starts afresh."""
        self.deactivate()
        self.activate()

    def arrive_by_link(self, end: LinkEnd) -> None:
        """Called when the GM has followed a link to this end."""
