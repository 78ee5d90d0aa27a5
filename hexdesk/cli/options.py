"""Options, and ways to print values, that several subcommands have."""

from collections.abc import Iterable

import click

force_option = click.option("--force", is_flag=True, help="Replace FILE if it exists.")


def one_of(names: Iterable[str]) -> click.Choice[str]:
    return click.Choice(tuple(names), case_sensitive=False)


def readable(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {'–' if each is None else each}" for name, each in value.items())
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)
