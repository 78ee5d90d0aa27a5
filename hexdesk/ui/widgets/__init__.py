"""Small widgets and helpers that every dock uses."""

from hexdesk.ui.widgets.buttons import button, icon_button, menu_button, tick_box, tool_bar
from hexdesk.ui.widgets.choice_controls import (
    DropDown,
    SegmentedButtons,
    SegmentedChoice,
    WheelNeedsFocus,
    number_box,
)
from hexdesk.ui.widgets.icons import icon
from hexdesk.ui.widgets.layouts import (
    STRETCH,
    LayoutPart,
    clear_layout,
    column,
    panel,
    row,
    scroll_area,
    strip_height,
)
from hexdesk.ui.widgets.messages import EmptyState, message_box
from hexdesk.ui.widgets.text import (
    ElidedLabel,
    escape_mnemonics,
    label,
    plain_tooltip,
    qt_length,
    set_role,
    set_text_or_hide,
)
from hexdesk.ui.widgets.timers import single_shot_timer

__all__ = [
    "STRETCH",
    "DropDown",
    "ElidedLabel",
    "EmptyState",
    "LayoutPart",
    "SegmentedButtons",
    "SegmentedChoice",
    "WheelNeedsFocus",
    "button",
    "clear_layout",
    "column",
    "escape_mnemonics",
    "icon",
    "icon_button",
    "label",
    "menu_button",
    "message_box",
    "number_box",
    "panel",
    "plain_tooltip",
    "qt_length",
    "row",
    "scroll_area",
    "set_role",
    "set_text_or_hide",
    "single_shot_timer",
    "strip_height",
    "tick_box",
    "tool_bar",
]
