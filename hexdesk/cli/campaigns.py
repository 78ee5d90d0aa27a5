"""Opening and saving a campaign for a subcommand, and finding what its arguments name."""

from pathlib import Path

import click

from hexdesk.editing.rulebooks import with_rulebook, with_rulebook_chosen
from hexdesk.errors import BadInput
from hexdesk.files.campaign.load import load
from hexdesk.files.rulebook_file import load_rulebook
from hexdesk.files.storage.assets import assets_folder, missing_image_warnings
from hexdesk.files.storage.save import save
from hexdesk.grid import Hex
from hexdesk.grid.numbering import parse_hex_number
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapHex
from hexdesk.model.party import Party
from hexdesk.rules.registry import rulebook_ids


def open_campaign(file: Path, rules: str | None = None) -> Campaign:
    campaign, warnings = load(file)
    for warning in (*warnings, *missing_image_warnings(campaign, assets_folder(file))):
        click.echo(f"{file}: {warning}", err=True)
    return under_rules(campaign, rules)


def under_rules(campaign: Campaign, rules: str | None) -> Campaign:
    """The campaign under what --rules names: a rulebook's id, or its file."""
    if not rules:
        return campaign
    ids, file = rulebook_ids(campaign), Path(rules)
    if rules.lower() in ids:
        return with_rulebook_chosen(campaign, rules.lower())
    if not (file.suffix or file.exists()):
        raise BadInput(f"--rules: “{rules}” is neither a rulebook ({', '.join(ids)}) nor a file.")
    data, warnings = load_rulebook(file)
    for warning in warnings:
        click.echo(f"{file}: {warning}", err=True)
    return with_rulebook(campaign, data)


def save_campaign(campaign: Campaign, file: Path, expected_fingerprint: str | None = None) -> None:
    if warning := save(campaign, file, expected_fingerprint).warning:
        click.echo(warning, err=True)


def refuse_to_replace(file: Path, force: bool) -> None:
    if file.exists() and not force:
        raise BadInput(f"{file} exists already. Give another name, or --force to replace it.")


def find_party(campaign: Campaign, name: str | None) -> Party | None:
    """The party with this name or id. With no name, the first party if there is one."""
    if name is None:
        return next(iter(campaign.parties), None)
    for party in campaign.parties:
        if name.strip().casefold() in (party.name.casefold(), party.id.casefold()):
            return party
    names = ", ".join(party.name for party in campaign.parties) or "there is none"
    raise BadInput(f"No party is called “{name}” ({names}).")


def find_place(campaign: Campaign, text: str, usual_map: str = "") -> MapHex:
    """The place that a HEX refers to. It may start with a map's id, as in deep/3,1.

    Otherwise a number is on `usual_map`, and a site's name is looked for there first and then everywhere.
    """
    hex_map = campaign.map_by_id(usual_map)
    prefix, slash, rest = text.rpartition("/")
    if not _hexes_named(hex_map, text):
        for other in campaign.maps:
            start = f"{other.id}/"
            if other.id and text.strip()[: len(start)].casefold() == start.casefold():
                try:
                    return MapHex(other.id, find_hex(other, text.strip()[len(start) :]))
                except BadInput as error:
                    raise BadInput(f"On {other.display_name}: {error}") from None
        places = [MapHex(other.id, at) for other in campaign.maps for at in _hexes_named(other, text)]
        at = parse_hex_number(text)
        if places and (at is None or at not in hex_map.hex_rect):
            if len(places) > 1:
                choices = " ".join(f"{place.map}/{place.at}".lstrip("/") for place in places)
                raise BadInput(f"Several sites are called “{text}”. Give one of their hexes: {choices}.")
            return places[0]
        if slash and (len(campaign.maps) > 1 or parse_hex_number(rest) is not None):
            ids = ", ".join(other.id for other in campaign.maps if other.id) or "none has one"
            raise BadInput(f"No map has the id “{prefix}” ({ids}).")
    return MapHex(hex_map.id, find_hex(hex_map, text))


def _hexes_named(hex_map: Map, name: str) -> list[Hex]:
    return sorted(
        {site.at for site in hex_map.sites if site.name.strip().casefold() == name.strip().casefold()}
    )


def find_hex(hex_map: Map, text: str) -> Hex:
    """The hex that a number in any style, or a site's name, refers to."""
    at = parse_hex_number(text)
    if at is not None and at in hex_map.hex_rect:
        return at
    hexes = _hexes_named(hex_map, text)
    if len(hexes) > 1:
        raise BadInput(
            f"Several sites are called “{text}”. Give one of their hexes: {' '.join(map(str, hexes))}."
        )
    if hexes:
        return hexes[0]
    if at is not None:
        raise BadInput(f"{text} is off the map, which runs {hex_map.hex_rect.range_text}.")
    if text.startswith("--"):
        raise BadInput(f"There is no option {text}.")
    raise BadInput(f"“{text}” is neither a hex (3,4 or 0304 or 03.04) nor a site’s name.")
