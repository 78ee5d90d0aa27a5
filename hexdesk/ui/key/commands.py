"""The Edit > Search command."""

from functools import cache
from typing import TYPE_CHECKING

from hexdesk.ui.key.finder import SEARCH, Finder
from hexdesk.ui.key.search_box import SearchBox
from hexdesk.ui.mode import Command

if TYPE_CHECKING:
    from hexdesk.ui.window import MainWindow


def key_commands(window: "MainWindow") -> list[Command]:
    finder = cache(lambda: Finder(window))

    def search() -> None:
        SearchBox(window, finder()).open()

    return [Command("Edit", f"&{SEARCH}", search, "Ctrl+K; Ctrl+F", "magnify", group=2, button="Search")]
