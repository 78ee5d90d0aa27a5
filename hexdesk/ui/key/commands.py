"""The Edit > Search command."""

from functools import cache

from hexdesk.ui.command import Command
from hexdesk.ui.context import WindowContext
from hexdesk.ui.key.finder import SEARCH, Finder
from hexdesk.ui.key.search_box import SearchBox


def key_commands(context: WindowContext) -> list[Command]:
    finder = cache(lambda: Finder(context))

    def search() -> None:
        SearchBox(context.window, finder()).open()

    return [Command("Edit", f"&{SEARCH}", search, "Ctrl+K; Ctrl+F", "magnify", group=2, button="Search")]
