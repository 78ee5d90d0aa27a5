"""The arguments and options that several subcommands have."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TypeVar

import click

from hexdesk.errors import BadInput

Word = TypeVar("Word", bound=str)

# So that a hex such as -1,0 is not taken for an option.
NEGATIVE_HEXES = {"ignore_unknown_options": True}


def one_of(names: Iterable[str]) -> click.Choice[str]:
    """The type of an option that takes one of these words, in any case."""
    return click.Choice(tuple(names), case_sensitive=False)


def some_of(option: str, lists: Iterable[str], known: Sequence[Word]) -> tuple[Word, ...]:
    """The words of a repeatable option that takes them with commas between, in the order of `known`."""
    words = {word.strip().lower() for each in lists for word in each.split(",")} - {""}
    if unknown := words.difference(known):
        raise BadInput(f"{option} takes {', '.join(known)}, not “{min(unknown)}”.")
    return tuple(word for word in known if word in words)


file_argument = click.argument("file", type=click.Path(path_type=Path))
force_option = click.option("--force", is_flag=True, help="Replace the file to be written if it exists.")
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
party_option = click.option("--party", "party_name", metavar="NAME", help="A party other than the first.")
rules_option = click.option(
    "--rules", metavar="ID|FILE", help="A rulebook that “hexdesk rules” lists, or a rulebook’s file."
)
choose_option = click.option(
    "--choose", multiple=True, metavar="NAME=VALUE", help="One of the rulebook’s choices, such as pace=fast."
)
