"""Formatting for the subcommands' output."""

import json
from collections.abc import Sequence
from typing import Any

import click


def print_json(value: Any) -> None:
    click.echo(json.dumps(value))


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The rows as lines of text, padded into columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
    ]


def readable(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {_readable_part(each)}" for name, each in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return str(value)


def _readable_part(value: object) -> str:
    if isinstance(value, dict):
        return f"({readable(value)})"
    return "–" if value is None else str(value)
