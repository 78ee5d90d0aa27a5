"""The entry point and the subcommands. Qt is imported only to open the window."""

import sys
from pathlib import Path


def main() -> None:
    from hexdesk.ui.app import run

    sys.exit(run(Path(sys.argv[1]) if sys.argv[1:] else None))
