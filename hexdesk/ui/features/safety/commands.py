"""The menu entries for getting work back."""

from hexdesk.ui.core.command import Command
from hexdesk.ui.features.safety.restore_controller import RestoreController


def safety_commands(restorer: RestoreController) -> list[Command]:
    return [Command("File", "Res&tore a version…", restorer.show_versions, icon="history", group=2)]
