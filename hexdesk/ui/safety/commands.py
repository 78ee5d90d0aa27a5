"""The menu entries for getting work back."""

from hexdesk.ui.command import Command
from hexdesk.ui.safety.restorer import Restorer


def safety_commands(restorer: Restorer) -> list[Command]:
    return [Command("File", "Res&tore a version…", restorer.show_versions, icon="history", group=2)]
