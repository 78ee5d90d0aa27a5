"""Builds the manual's Shortcuts page from the commands, modes and tools themselves."""

from collections.abc import Iterable, Sequence

from PySide6.QtGui import QKeySequence

from hexdesk.ui.core.system_keys import key_sequences, with_system_keys
from hexdesk.ui.shell.menus import Menus
from hexdesk.ui.shell.mode_switch import ModeSwitch

# The map and the tools take these as events, so no table holds them.
_ON_THE_MAP = (
    ("wheel, pinch", "Zoom at the pointer"),
    ("arrows, Space+drag, middle drag", "Pan"),
    ("`Esc`", "Take back the drag under way; otherwise end the line, route or selection"),
    ("`Enter`", "End a line or a route; with Select, Site or Label, rename; in Play, make the move"),
    ("`Delete`", "Delete what is selected; in Plan, the last waypoint; in Play, give up the journey"),
    ("`[` and `]`", "Resize the brush"),
    ("`1` to `6`", "In Play, pick a neighbour, clockwise from the top"),
    ("arrows, `Alt`+arrows", "With the keyboard cursor: move it a hex, or a sixth of one"),
    ("`Space`, `.`, `Menu`", "With the keyboard cursor: click; hold the button down or let go; right-click"),
)
_ON_A_MAC = (
    "On macOS, Ctrl is ⌘, and Alt with a letter is ⌥⌘ with it. Control and a number does what that F-key "
    "does, with ⌥ for Shift. The menus, and Help > Shortcuts, show your system's keys."
)
_TYPING = (
    "A capital letter, or letters in quick succession, are text and pick no tool. In Design the text names "
    "what is selected, or goes to its GM's notes if it has a name. In Play it starts a secret journal note. "
    "Where nothing takes text, a box holds it until you press Esc."
)


def shortcuts_page(menus: Menus, modes: ModeSwitch, key_format: QKeySequence.SequenceFormat) -> str:
    """The page as Markdown, with the keys written in the given format."""

    def keys(shortcut: str) -> str:
        return " or ".join(f"`{each.toString(key_format)}`" for each in key_sequences(shortcut))

    switches = [(keys(f"F{number}"), mode.name) for number, mode in enumerate(modes.modes, 1)]
    parts = [
        "# Shortcuts",
        "A tool's letter works in its own mode, and a menu's keys where its entry does.",
        _ON_A_MAC,
        _TYPING,
        _table("Modes", ("key", "mode"), switches),
        _table("On the map", ("key", "does"), _ON_THE_MAP),
    ]
    for mode in modes.modes:
        tools = [(keys(tool.shortcut), tool.name, with_system_keys(tool.hint)) for tool in mode.tools]
        parts.append(_table(f"{mode.name} tools", ("key", "tool", "use"), tools))
    with_shortcut = sorted(
        (command for command in menus.commands if command.shortcut), key=lambda command: command.group
    )
    for menu in menus.menus:
        rows = [(keys(c.shortcut), c.name.rstrip("…")) for c in with_shortcut if c.menu == menu]
        if rows:
            parts.append(_table(f"{menu} menu", ("key", "command"), rows))
    return "\n\n".join(parts) + "\n"


def _table(title: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    head, *body = (f"| {' | '.join(row)} |" for row in (header, *rows))
    return "\n".join([f"## {title}", "", head, "|---" * len(header) + "|", *body])
