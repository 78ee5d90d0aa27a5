"""A small campaign with one of everything that an export shows."""

import re

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.calendar import Calendar, Event, Month
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.model.features import HexDetail, Path, Site
from hexdesk.model.map import Map
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.route import Route, Waypoint

AWKWARD_NAMES = ["Дубрава", "橡树谷", "وادي البلوط", "Oak 🌳", "Salt & Iron", "<b>Bold</b>", "=1+2"]


def vale(**changes):
    """The party at 2,2 sees one hex round it."""
    painted = Map.new(8, 6, terrain="grassland").with_terrain([Hex(6, 4), Hex(7, 4)], "forest")
    hex_map = replace(
        painted.with_terrain([Hex(8, 6)], "sea"),
        paths=(Path(hexes=(Hex(2, 2), Hex(3, 2), Hex(4, 2))),),
        sites=(
            Site(at=Hex(3, 2), name="Oakhollow", kind="village", tags=("inn", "market"),
                 notes="Good **ale**. See [[Far Tower]].", gm_notes="The reeve lies."),
            Site(at=Hex(3, 2), name="Cellar", kind="dungeon", visibility="secret"),
            Site(at=Hex(7, 5), name="Far Tower", kind="tower", notes="Tall."),
        ),
        hexes={Hex(2, 2): HexDetail(notes="A cairn.", gm_notes="Gold under it.")},
        regions=(Region(name="The Marches", hexes=(Hex(3, 2), Hex(4, 2)), notes="Disputed."),),
    )  # fmt: skip
    return Campaign(
        name="The Vale",
        maps=(replace(hex_map, **changes),),
        parties=(
            Party(
                name="The Company",
                at=Hex(2, 2),
                journal=(JournalLine(day=1, text="Set out.", gm="Followed."),),
            ),
        ),
        routes=(Route(name="East", waypoints=(Waypoint(at=Hex(2, 2)), Waypoint(at=Hex(7, 5)))),),
        tables=(RandomTable(name="Wilds", dice="1d4", rows=(TableRow(low=1, high=4, text="2d4 wolves"),)),),
        calendar=Calendar(months=(Month(name="Thaw", season="spring"),)),
        events=(Event(name="The fair", day=3, month="Thaw"),),
    )


def with_names(names):
    hex_map = Map.new(12, len(names) * 2, terrain="plains")
    sites = tuple(Site(at=Hex(6, 1 + 2 * row), name=name) for row, name in enumerate(names))
    return Campaign(maps=(replace(hex_map, sites=sites),))


def page_sizes(pdf):
    """In points."""
    return [
        tuple(round(float(n)) for n in box)
        for box in re.findall(rb"/MediaBox \[0 0 ([\d.]+) ([\d.]+)\]", pdf)
    ]


def pdf_letters(pdf):
    """The characters that a reader can find in it, from its fonts' tables."""
    found = set()
    for table in re.findall(rb"beginbfrange(.*?)endbfrange", pdf, re.DOTALL):
        for _, _, listed in re.findall(rb"<(\w+)> <(\w+)> \[(.*?)\]", table, re.DOTALL):
            found |= {chr(int(code, 16)) for code in re.findall(rb"<(\w{4})>", listed)}
    return found
