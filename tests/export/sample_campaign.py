"""A small campaign with one of everything that an export shows."""

import re

from msgspec.structs import replace

from hexdesk.grid import Hex
from hexdesk.model.calendar import Calendar, Event, Month
from hexdesk.model.campaign import Campaign
from hexdesk.model.cartography import Region
from hexdesk.model.encounters import RandomTable, TableRow
from hexdesk.model.entries import Entry
from hexdesk.model.features import HexDetail, Path, Site
from hexdesk.model.map import Map
from hexdesk.model.map_links import MapLink, Place
from hexdesk.model.party import JournalLine, Party
from hexdesk.model.pins import Pin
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


def saga():
    """The vale with a second map, and one of each record that has notes."""
    game = vale(id="vale", name="Vale")
    crypt = Site(at=Hex(2, 2), name="Crypt: level #1?", kind="dungeon", visibility="hidden",
                 notes="# Door\nShut, 50%% <!-- rust -->.", gm_notes="Under [[vale/0202]]. Ask [[Odo|him]].",
                 pins=(Pin(name="Altar", x=0.25, y=0.75, gm_notes="Blood."),))  # fmt: skip
    deep = replace(Map.new(3, 3, terrain="hills"), id="deep", name="Deep", sites=(crypt,))
    here, below = Place(map="vale", at=Hex(3, 2)), Place(map="deep", at=Hex(1, 1))
    return replace(
        game,
        maps=(game.maps[0], deep),
        links=(MapLink(name="Well", start=here, end=below, visibility="secret", gm_notes="Slimy."),),
        entries=(
            Entry(name="Odo", kind="person", status="alive", faction="Wardens", places=(here,)),
            Entry(name="Wardens", kind="faction", visibility="obvious", notes="Of [[Oakhollow]]."),
            Entry(name="Find the bell", kind="quest", deadline=12, places=(below,)),
            Entry(name="Gold", kind="rumour", truth="misplaced", places=(here,), true_place=below),
            Entry(name="0809", gm_notes="A year."),
        ),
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
