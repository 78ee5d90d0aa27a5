"""The Edit > Search command."""

from functools import cache

from hexdesk.ui.core.command import Command
from hexdesk.ui.features.key.search_box import SearchBox
from hexdesk.ui.features.key.search_results import SEARCH, SearchProvider
from hexdesk.ui.shell.window_context import WindowContext


def key_commands(context: WindowContext) -> list[Command]:
    finder = cache(lambda: SearchProvider(context))

    def search() -> None:
        SearchBox(context.window, finder()).open()

    return [Command("Edit", f"&{SEARCH}", search, "Ctrl+K; Ctrl+F", "magnify", group=2, button="Search")]
