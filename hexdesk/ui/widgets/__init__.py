"""Small widgets and helpers that every dock uses."""

from hexdesk.ui.widgets.buttons import button, icon_button, menu_button, tick_box, tool_bar
from hexdesk.ui.widgets.choosing import Choice, Chooser, Segments, WheelNeedsFocus, number_box
from hexdesk.ui.widgets.icons import icon
from hexdesk.ui.widgets.layouts import STRETCH, Part, clear, column, panel, row, scrolling, strip_height
from hexdesk.ui.widgets.messages import EmptyState, message
from hexdesk.ui.widgets.text import Elided, caption, label, qt_length, say, set_role, tooltip
from hexdesk.ui.widgets.timers import later

__all__ = [
    "STRETCH",
    "Choice",
    "Chooser",
    "Elided",
    "EmptyState",
    "Part",
    "Segments",
    "WheelNeedsFocus",
    "button",
    "caption",
    "clear",
    "column",
    "icon",
    "icon_button",
    "label",
    "later",
    "menu_button",
    "message",
    "number_box",
    "panel",
    "qt_length",
    "row",
    "say",
    "scrolling",
    "set_role",
    "strip_height",
    "tick_box",
    "tool_bar",
    "tooltip",
]
