"""Campaigns under the shipped rulebooks, and the figures that their worked examples ask for."""

from fractions import Fraction
from itertools import product

from hexdesk.play.choices import choose
from hexdesk.rules.registry import rulebook_of
from tests import builders
from tests.rules.data_rulebooks import Table

NAMES = ("Ana", "Bo", "Cy")
LEGEND = builders.LEGEND | {"d": "desert", "i": "light-forest"}
WOLVES = {"name": "Wilds", "dice": "1d2", "rows": [{"low": 1, "high": 2, "text": "Wolves"}]}


def campaign(system, row, *sheets, road=False, top=None, choices=None, **options):
    """One row of hexes, with the party in the first."""
    members = [
        {"name": name, "hp": 100, system: sheet} for name, sheet in zip(NAMES, sheets or [{}], strict=False)
    ]
    paths = builders.road(*hexes(len(row), first=1), kind="road" if road is True else road) if road else []
    top = {"dice": {"seed": 1}, "tables": [WOLVES]} | (top or {})
    game = builders.campaign(
        row, system=system, members=members, paths=paths, legend=LEGEND, top=top, **options
    )
    for name, option in (choices or {}).items():
        game = choose(game, game.parties[0], name, option)
    return game


def hexes(last, first=2):
    return [f"{column},1" for column in range(first, last + 1)]


def cost_and_days(game, using=None, start=None, end=None):
    """Of the route from one end of the row to the other."""
    width = game.maps[0].hex_rect.columns
    itinerary = builders.route(game, start or "1,1", end or f"{width},1", using=using)[1]
    (cost,) = itinerary.totals.values()
    return Fraction(cost).limit_denominator(1000), itinerary.days


def river(last):
    """A river that runs east through the row."""
    return [{"points": hexes(last, first=1)}]


def nights(table, count, track):
    """The first member's track after each of that many nights."""
    return [table.play("camp").track(track)[0] for _ in range(count)]


def party_track(table, name):
    return getattr(rulebook_of(table.campaign).section(table.party), name)


def encounters(table):
    return sum(line.kind == "encounter" for line in table.party.journal)


def share(game, moves, happens, faces, **dice):
    """The chance that something happens, by playing every way that the dice in `faces` can fall.

    `faces` gives the sides of each die that each kind of roll takes, in order.
    """
    kinds = {kind: product(*(range(1, each + 1) for each in sides)) for kind, sides in faces.items()}
    cases = [dict(zip(kinds, map(list, rolls), strict=True)) for rolls in product(*kinds.values())]
    hits = sum(bool(happens(Table(game, **case, **dice).play(*moves))) for case in cases)
    return Fraction(hits, len(cases))
