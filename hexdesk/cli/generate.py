"""`hexdesk generate`: makes a random world and saves it as a campaign."""

import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

import click

from hexdesk.cli.campaigns import open_campaign, refuse_to_replace, save_campaign, under_rules
from hexdesk.cli.options import file_argument, force_option, json_option, one_of, rules_option
from hexdesk.cli.printing import print_json
from hexdesk.cli.version import version_option
from hexdesk.editing.maps.adding import with_maps_of
from hexdesk.editing.worldgen.options import LAST_SEED, SHORTEST_SIDE, SLIDERS, WorldOptions
from hexdesk.errors import BadInput
from hexdesk.files.storage.save import fingerprint
from hexdesk.grid import Orientation, Shifted
from hexdesk.model.fields import record_fields
from hexdesk.model.map import MAX_MAP_SIDE
from hexdesk.numbers import count_text

_DEFAULTS = WorldOptions()
_FEATURES = ("site", "path", "river", "crossing", "region")


def _choice_option(flag: str, field: str, choices: tuple[str, ...], help: str) -> Callable[[Any], Any]:
    kind = one_of(choices)
    return click.option(
        flag, field, type=kind, default=getattr(_DEFAULTS, field), show_default=True, help=help
    )


def _slider_options(function: Any) -> Any:
    """A decorator that adds an option for each of the generator's sliders."""
    for field in reversed(record_fields(WorldOptions)):
        if field.name in SLIDERS:
            function = click.option(
                f"--{field.name}",
                type=click.IntRange(0, 100),
                default=field.default,
                show_default=True,
                metavar="N",
                help=field.description,
            )(function)
    return function


@click.command("generate")
@file_argument
@click.option(
    "--size", default=f"{_DEFAULTS.columns}x{_DEFAULTS.rows}", show_default=True, help="Columns by rows."
)
@click.option("--seed", type=click.IntRange(0, LAST_SEED), metavar="N", help="Left out, a random one.")
@_choice_option("--orientation", "orientation", get_args(Orientation), "The top of a hex.")
@_choice_option("--shifted", "shifted", get_args(Shifted), "Which columns or rows are shifted.")
@rules_option
@_slider_options
@click.option("--add", is_flag=True, help="Add it as another map of the campaign in FILE, under its rules.")
@force_option
@json_option
@version_option
def command(
    file: Path,
    size: str,
    seed: int | None,
    rules: str | None,
    add: bool,
    force: bool,
    as_json: bool,
    **choices: Any,
) -> None:
    """Make a world. The same seed and options give the same file."""
    columns, rows = _parse_size(size)
    old_fingerprint = fingerprint(file)
    existing = open_campaign(file) if add else None
    refuse_to_replace(file, force or add)
    from hexdesk.editing.worldgen.generate import generate

    seed = random.randrange(1_000_000) if seed is None else seed
    world = generate(WorldOptions(seed=seed, columns=columns, rows=rows, **choices))
    campaign = (
        with_maps_of(existing, world.with_rules_of(existing)) if existing else under_rules(world, rules)
    )
    hex_map = campaign.maps[-1]
    save_campaign(campaign, file, old_fingerprint)
    counts = {kind: len(getattr(hex_map, f"{kind}s")) for kind in _FEATURES}
    if as_json:
        summary = {
            "file": str(file),
            "name": hex_map.display_name,
            "seed": seed,
            "columns": columns,
            "rows": rows,
        }
        if add:
            summary["map"] = hex_map.id
        print_json(summary | {f"{kind}s": count for kind, count in counts.items()})
    else:
        features = ", ".join(count_text(count, kind) for kind, count in counts.items())
        click.echo(
            f"{hex_map.display_name}, from seed {seed}: {columns}×{rows} hexes, {features}. Saved as {file}."
        )


def _parse_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d{1,9})\s*[xX×]\s*(\d{1,9})", text.strip())
    if not match:
        raise BadInput(f"--size: “{text}” is not a size. Write columns and rows, like 60x40.")
    columns, rows = int(match[1]), int(match[2])
    if min(columns, rows) < SHORTEST_SIDE or max(columns, rows) > MAX_MAP_SIDE:
        raise BadInput(f"--size: each side must be from {SHORTEST_SIDE} to {MAX_MAP_SIDE} hexes, not {text}.")
    return columns, rows
