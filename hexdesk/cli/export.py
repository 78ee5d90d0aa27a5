"""`hexdesk export`: writes a map, gazetteer, atlas, handout or hex key to a file."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, get_args

import click

from hexdesk.cli.campaigns import find_hex, find_party, open_campaign, refuse_to_replace
from hexdesk.cli.options import file_argument, json_option, one_of, some_of
from hexdesk.cli.printing import print_json
from hexdesk.cli.version import version_option
from hexdesk.errors import BadInput
from hexdesk.export.options import (
    BLEED_MILLIMETRES,
    DOTS_PER_INCH,
    GRID_WEIGHTS,
    HEX_MILLIMETRES,
    HEX_PIXELS,
    IMAGE_SUFFIXES,
    USUAL_DPI,
    ExportOptions,
)
from hexdesk.export.paper import PAPER_SIZES, print_size_text
from hexdesk.export.readers import Reader, default_reader, must_name_party, party_for, source_for, usual_party
from hexdesk.export.start_qt import start_qt
from hexdesk.files.progress import Progress
from hexdesk.files.storage.assets import assets_folder
from hexdesk.grid import HexRect
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import LayerName, NumberPlace, StyleName
from hexdesk.model.map import Map
from hexdesk.model.party import Party
from hexdesk.model.route import Route
from hexdesk.numbers import count_text

_HIDEABLE = (*get_args(LayerName), "party", "fog")
_PROGRESS_STEPS = 100
# Such a file may be the GM's own notes or key. Any other is an earlier export, to be made again.
_HAND_WRITTEN = (".md", ".csv")


@click.command("export")
@file_argument
@click.argument("out", type=click.Path(path_type=Path))
@click.option("--player", is_flag=True, help="Only what the party knows.")
@click.option("--no-secrets", is_flag=True, help="The whole map, but nothing hidden, secret or the GM's.")
@click.option(
    "--gm", is_flag=True, help="Every secret, which a tabletop image, a handout and an atlas otherwise lack."
)
@click.option(
    "--party", "party_name", metavar="NAME", help="A party other than the players', or the one in play."
)
@click.option(
    "--map", "map_id", metavar="ID", help="A map other than the party's; a gazetteer of only that map."
)
@click.option("--part", nargs=2, metavar="HEX HEX", help="Only the hexes between two opposite corners.")
@click.option("--hex-size", type=click.IntRange(*HEX_PIXELS), metavar="PX", help="Pixels across the flats.")
@click.option("--vtt", is_flag=True, help="Line up with a virtual tabletop's grid, and print its settings.")
@click.option(
    "--paper",
    metavar="SIZE",
    help=f"Such as 60x40cm, 24x36in, or {', '.join(PAPER_SIZES)}. A PDF's default is a4.",
)
@click.option(
    "--hex-mm",
    type=click.FloatRange(*HEX_MILLIMETRES),
    metavar="MM",
    help="A true hex size, at which a PDF is tiled.",
)
@click.option(
    "--dpi",
    type=click.IntRange(*DOTS_PER_INCH),
    metavar="N",
    help=f"Of an image for print. The default is {USUAL_DPI}.",
)
@click.option(
    "--bleed",
    "bleed_mm",
    type=click.FloatRange(*BLEED_MILLIMETRES),
    default=0,
    metavar="MM",
    help="Extra paper all round, to be trimmed off.",
)
@click.option(
    "--grid-weight",
    type=click.IntRange(*GRID_WEIGHTS),
    default=100,
    metavar="PERCENT",
    help="Of the grid's usual weight.",
)
@click.option(
    "--numbers",
    type=one_of(get_args(NumberPlace)),
    help="Where in each hex its number goes, or on keyed hexes only.",
)
@click.option("--coordinates", is_flag=True, help="Number the columns and rows in the margin.")
@click.option("--gazetteer", is_flag=True, help="Make a PDF a gazetteer, as .md and .html are.")
@click.option("--atlas", is_flag=True, help="Make an .html file the players' atlas, to explore on a phone.")
@click.option("--notes", is_flag=True, help="Make OUT a folder of Markdown notes, as for Obsidian.")
@click.option("--tiles", is_flag=True, help="Put an atlas's pictures in a folder beside it, for a vast map.")
@click.option(
    "--route",
    "route_name",
    metavar="NAME",
    help='Draw a saved route ("" is the working one); a document is its handout.',
)
@click.option("--style", type=one_of(get_args(StyleName)), help="Another style than the map's.")
@click.option("--hide", metavar="LAYER,…", multiple=True, help=f"Leave out any of: {', '.join(_HIDEABLE)}.")
@click.option(
    "--force", is_flag=True, help="Replace OUT even if it is a .md or .csv file, or has edited notes."
)
@json_option
@version_option
def command(
    file: Path,
    out: Path,
    player: bool,
    no_secrets: bool,
    gm: bool,
    party_name: str | None,
    map_id: str | None,
    part: tuple[str, str] | None,
    route_name: str | None,
    hide: tuple[str, ...],
    force: bool,
    as_json: bool,
    **other_options: Any,
) -> None:
    """Export a map, a gazetteer, an atlas, a route's handout, the hex key or a folder of notes.

    OUT's extension decides the format: .png .webp .jpg .svg .pdf .md .html or .csv.
    """
    if gm and (player or no_secrets):
        raise BadInput("--gm asks for every secret, so it cannot go with --player or --no-secrets.")
    suffix = ".md" if other_options["notes"] else out.suffix.lower()
    other_options = _with_print_defaults(suffix, other_options)
    campaign = open_campaign(file)
    if out.exists() and out.samefile(file):
        raise BadInput(f"{out} is the campaign itself. Export to another name.")
    if suffix in _HAND_WRITTEN and not other_options["notes"]:
        refuse_to_replace(out, force)
    named_party = find_party(campaign, party_name) if party_name else None
    # Whether a route makes a handout does not depend on which route it is.
    handout = route_name is not None and ExportOptions(suffix, route=Route(), **other_options).is_handout
    atlas = other_options["atlas"]
    for_gm = gm or not (player or no_secrets or handout or atlas or other_options["vtt"])
    hex_map = _map_to_export(campaign, map_id, named_party, for_gm)
    route = None if route_name is None else _route_named(campaign, hex_map, route_name)
    if route and not map_id and not _has_waypoint_on(campaign, route, hex_map):
        hex_map = campaign.map_by_id(route.map)
    shows_a_party = not for_gm and (player or route_name is not None or (atlas and not no_secrets))
    if shows_a_party and not named_party and must_name_party(campaign):
        names = ", ".join(each.name for each in campaign.parties)
        raise BadInput(f"Say which party is the players’, with --party NAME ({names}).")
    party = named_party or party_for(campaign, hex_map, for_gm)
    reader = _requested_reader(gm, player, no_secrets) or default_reader(
        other_options["vtt"], handout, party, atlas
    )
    options = ExportOptions(
        suffix,
        part=_rect_between(hex_map, part) if part else None,
        route=route,
        one_map=bool(map_id),
        hidden=some_of("--hide", hide, _HIDEABLE),
        **other_options,
    )
    options.check()
    # The GM's atlas opens on the party's map, as the players' does.
    only_map = None if options.covers_every_map and not (atlas and for_gm) else hex_map
    source = source_for(reader, campaign, only_map, party, assets_folder(file))
    start_qt()
    with _progress_bar() as progress:
        from hexdesk.export.run import export

        summary = export(source, options, out, progress, force)
    if as_json:
        print_json(summary)
    else:
        _print_summary(summary, source.edition)


def _with_print_defaults(suffix: str, options: dict[str, Any]) -> dict[str, Any]:
    """An image that is given a physical size is for print. A size in pixels outranks the paper."""
    is_in_pixels = options["hex_size"] or options["vtt"]
    is_physical = (options["paper"] and not is_in_pixels) or options["hex_mm"] or options["bleed_mm"]
    dpi = USUAL_DPI if is_physical and suffix in (*IMAGE_SUFFIXES, ".svg") else None
    return options | {"paper": options["paper"] or "a4", "dpi": options["dpi"] or dpi}


def _requested_reader(gm: bool, player: bool, no_secrets: bool) -> Reader | None:
    if gm:
        return "gm"
    if player:
        return "players"
    return "anyone" if no_secrets else None


def _map_to_export(campaign: Campaign, map_id: str | None, named_party: Party | None, for_gm: bool) -> Map:
    ids = [hex_map.id for hex_map in campaign.maps]
    if map_id and map_id not in ids:
        raise BadInput(f"No map has the id “{map_id}” ({', '.join(filter(None, ids)) or 'none has one'}).")
    party = named_party or usual_party(campaign, for_gm)
    return campaign.map_by_id(map_id or (party.map if party else ""))


def _rect_between(hex_map: Map, corners: tuple[str, str]) -> HexRect:
    from hexdesk.editing.area import rect_between

    return rect_between(hex_map.hex_rect, *(find_hex(hex_map, corner) for corner in corners))


def _route_named(campaign: Campaign, hex_map: Map, name: str) -> Route:
    """Where two maps have a route of that name, this map's is meant."""
    routes = sorted(campaign.routes, key=lambda route: campaign.map_by_id(route.map) is not hex_map)
    for route in routes:
        if route.name.strip().casefold() == name.strip().casefold():
            return route
    names = ", ".join(f"“{route.name}”" for route in routes) or "there is none"
    raise BadInput(f"No route is called “{name}” ({names}).")


def _has_waypoint_on(campaign: Campaign, route: Route, hex_map: Map) -> bool:
    return any(campaign.map_by_id(route.map_of(waypoint)) is hex_map for waypoint in route.waypoints)


@contextmanager
def _progress_bar() -> Iterator[Progress]:
    with click.progressbar(length=_PROGRESS_STEPS, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        yield lambda share: bar.update(round(share * _PROGRESS_STEPS) - bar.pos)


def _print_summary(summary: dict[str, Any], edition: str) -> None:
    from hexdesk.export.virtual_tabletop import instructions

    size = ": {width} × {height} pixels, {hex_size} a hex".format_map(summary) if "width" in summary else ""
    if "width_mm" in summary:
        size = f": {print_size_text(summary)}"
    pages = f": {count_text(summary['pages'], 'page')}" if "pages" in summary else ""
    if "notes" in summary:
        size = f": {count_text(summary['notes'], 'note')}"
    if "bytes" in summary:
        size = f": {summary['bytes'] / 1e6:.1f} MB"
    click.echo(f"Wrote {' and '.join(summary['files'])}{size}{pages}. {edition}.")
    if not summary.get("full_detail", True):
        advice = "" if summary["files"][1:] else " With --tiles it keeps more."
        click.echo(f"A map is so vast that it has less detail.{advice}")
    if "vtt" in summary:
        for line in instructions(summary["vtt"]):
            click.echo(line)
