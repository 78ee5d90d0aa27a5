"""The entry point and the subcommands. Qt is imported only to open the window, to export or to serve."""

import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from hexdesk.cli.version import version_option
from hexdesk.errors import HexdeskError, Refused
from hexdesk.interpreter_tuning import stop_automatic_collection, tune_for_command_line

# Each one's module is imported only when it is asked for.
_SUBCOMMANDS = {
    "route": "route",
    "play": "play",
    "recap": "recap",
    "status": "status",
    "check": "check",
    "generate": "generate",
    "detail": "detail",
    "import": "importing",
    "import-character": "import_character",
    "export": "export",
    "serve": "serve",
    "rules": "rules",
}


@click.command(hidden=True)
@version_option
@click.argument("file", required=False, type=click.Path(path_type=Path))
def _open_window(file: Path | None) -> None:
    """Open the window."""
    from hexdesk.cli.system_libraries import require_display

    require_display()
    stop_automatic_collection()  # before the imports, which make next to no garbage
    from hexdesk.ui.app import run

    sys.exit(run(file))


def _prepare_process() -> None:
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy's threads would only spin, and slow the start
    tune_for_command_line()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a Windows pipe is in a code page, which lacks most letters
            stream.reconfigure(
                encoding="utf-8" if sys.platform == "win32" else None, errors="backslashreplace"
            )


class _MainGroup(click.Group):
    """The top-level command. It loads subcommands lazily, and turns errors into exit codes."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        command: click.Command = import_module(f"hexdesk.cli.{_SUBCOMMANDS[cmd_name]}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in _SUBCOMMANDS:
            return super().resolve_command(ctx, args)
        others = set(args[1:]) - {"--help", "--version"}
        if others or not ("." in args[0] or Path(args[0]).exists()):
            raise click.UsageError(
                f"“{args[0]}” is neither a command ({', '.join(_SUBCOMMANDS)}) nor a file."
            )
        return "", _open_window, args

    def invoke(self, ctx: click.Context) -> None:
        _prepare_process()
        try:
            super().invoke(ctx)
        except HexdeskError as error:
            click.echo(str(error), err=True)
            ctx.exit(1 if isinstance(error, Refused) else 2)
        except ImportError as error:
            from hexdesk.cli.system_libraries import NOT_FOUND, what_to_install

            if NOT_FOUND not in str(error):
                raise
            click.echo(what_to_install(error), err=True)
            ctx.exit(2)


@click.command(cls=_MainGroup, invoke_without_command=True, subcommand_metavar="[FILE | COMMAND ...]")
@version_option
@click.pass_context
def main(ctx: click.Context) -> None:
    """A hex map editor and campaign manager. With no command, it opens the window."""
    if ctx.invoked_subcommand is None:
        ctx.invoke(_open_window)
