"""`hexdesk play`: runs a party's actions, and prints or saves the result."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
import numpy as np
from msgspec.structs import replace

from hexdesk.cli.campaigns import find_party, open_campaign, refuse_to_replace, save_campaign
from hexdesk.cli.options import (
    NEGATIVE_HEXES,
    choose_option,
    file_argument,
    force_option,
    json_option,
    party_option,
    rules_option,
)
from hexdesk.cli.play_actions import ActionRunner
from hexdesk.cli.printing import aligned, print_json, readable
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput
from hexdesk.files.campaign.encode import dumps, to_json_value
from hexdesk.files.campaign.load import load
from hexdesk.files.storage.assets import assets_folder, copy_assets
from hexdesk.files.storage.atomic import real_path
from hexdesk.files.storage.save import fingerprint
from hexdesk.knowledge.discoveries import true_fog
from hexdesk.model.campaign import Campaign, DiceState
from hexdesk.model.note_links import without_links
from hexdesk.model.party import FogState, JournalLine, Party
from hexdesk.play.round import Round
from hexdesk.rules.core.live_dice import scripted_policy
from hexdesk.rules.core.rulebook import Rulebook
from hexdesk.rules.registry import HOUSE_RULEBOOKS, rulebook_of


@click.command("play", context_settings=NEGATIVE_HEXES)
@file_argument
@click.argument("actions", nargs=-1, metavar="ACTION...")
@party_option
@rules_option
@choose_option
@click.option("--seed", type=int, help="Start the app's dice from this number.")
@click.option("--dice", multiple=True, metavar="KIND=12,7,...", help="Natural results; the last repeats.")
@click.option("--output", type=click.Path(path_type=Path), help="Save the campaign afterwards, to this file.")
@force_option
@json_option
@version_option
def command(
    file: Path,
    actions: tuple[str, ...],
    party_name: str | None,
    rules: str | None,
    choose: tuple[str, ...],
    seed: int | None,
    dice: tuple[str, ...],
    output: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Run actions for a party, and print its state after the last.

    \b
    move HEX, travel HEX, journey HEX, rest, swim HEX, climb HEX, mount NAME,
    dismount, explore [HEX], force PERCENT, sense-direction, weather NAME,
    chart HEX,
    choose NAME=VALUE, and the id of any action of a rulebook that is data
    """
    old_fingerprint = fingerprint(output) if output else None
    campaign = open_campaign(file, rules)
    if output and real_path(output) != real_path(file):
        refuse_to_replace(output, force)
    party = find_party(campaign, party_name)
    if party is None:
        raise BadInput(f"{file} has no party to play.")
    if seed is not None:
        campaign = replace(campaign, dice=DiceState(seed=seed))
    runner = ActionRunner(campaign, party.key, scripted_policy(_parse_dice(dice, rulebook_of(campaign))))
    runner.choose(choose)
    runner.play(actions)
    report = _party_report(runner.campaign, runner.party, len(party.journal))
    if output:
        load(output, dumps(runner.campaign))  # refuses a state that would not open again
        copy_assets(assets_folder(file), assets_folder(output), runner.campaign)
        save_campaign(runner.campaign, output, old_fingerprint)
    if as_json:
        print_json(report)
    else:
        _print_text(runner.party.journal[len(party.journal) :], report)


def _print_text(journal: Sequence[JournalLine], report: dict[str, Any]) -> None:
    for line in journal:
        parts = [line.text] if line.text else []
        if line.gm:
            parts.append(f"[GM] {line.gm}")
        click.echo(f"Day {line.day}  {without_links(' '.join(parts))}")
    rows = [
        [key, readable(value)]
        for key, value in report.items()
        if key not in ("known", "journal") and value not in ("", {})
    ]
    click.echo("\n".join(["", *aligned(rows)]))


def _parse_dice(options: tuple[str, ...], in_use: Rulebook) -> dict[str, list[int]]:
    """The natural results that --dice gives for each kind of roll."""
    rulebooks = HOUSE_RULEBOOKS.values() if in_use.id in HOUSE_RULEBOOKS else [in_use]
    kinds = dict.fromkeys(kind for rulebook in rulebooks for kind in rulebook.roll_kinds)
    found: dict[str, list[int]] = {}
    for option in options:
        kind, _, values = (part.strip() for part in option.lower().partition("="))
        if kind not in kinds:
            raise BadInput(f"--dice: “{kind}” is not a kind of roll ({', '.join(kinds)}).")
        if not all(value.strip().isdecimal() and len(value) < 9 for value in values.split(",")):
            raise BadInput(f"--dice {option}: give whole numbers, as in {kind}=12,7.")
        found.setdefault(kind, []).extend(map(int, values.split(",")))
    return found


def _party_report(campaign: Campaign, party: Party, old_journal_length: int) -> dict[str, Any]:
    """The party's state as JSON, with only the journal lines that this run added."""
    state = Round(campaign, party).state
    hex_rect = campaign.map_by_id(party.map).hex_rect
    fog = true_fog(campaign, party)
    ys, xs = np.nonzero(fog.array)
    known = {
        str(hex_rect.hex(y, x)): FogState(fog[y, x]).name.lower()
        for y, x in zip(ys.tolist(), xs.tolist(), strict=True)
    }
    return {
        "map": campaign.map_by_id(party.map).id,
        "at": str(party.at),
        "day": party.day,
        "lost": party.lost is not None,
        **state.status(),
        "hp": {member.name: member.hp for member in party.members},
        "known": known,
        "journal": to_json_value(party.journal[old_journal_length:]),
    }
