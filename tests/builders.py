"""Builders of small campaigns for tests, and a way to play them without a window."""

import json

from hypothesis import strategies as st

from hexdesk.cli.play_actions import ActionRunner
from hexdesk.files.campaign.load import loads
from hexdesk.grid import Hex, Layout
from hexdesk.knowledge.discoveries import true_fog
from hexdesk.model.route import Route, Waypoint
from hexdesk.numbers import rounded
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.planning.journey import plan_journey
from hexdesk.play.round import Round
from hexdesk.routing.planner import planner_for
from hexdesk.rules.core.live_dice import scripted_policy

LEGEND = {
    "g": "grassland",
    "p": "plains",
    "f": "forest",
    "h": "hills",
    "w": "swamp",
    "m": "mountains",
    "n": "snow",
    "l": "lake",
    "s": "sea",
    ".": "blank",
}
LAYOUTS = [Layout.of(top, shifted) for top in ("flat", "pointy") for shifted in ("even", "odd")]
layouts = st.sampled_from(LAYOUTS)

HORSE = {"name": "Horse", "kind": "mount", "speed": 40, "move": 6}
COG = {"name": "Cog", "kind": "ship", "speed": 40, "move": 4, "waters": ["sea"]}
CLIFF = [{"high": "1,1", "low": "2,1"}]
at = Hex.parse


def east_of_column_one(rows, rapid=True):
    """A river that runs south along the sides between the first two columns."""
    corners = (f"1,{row}:{corner}" for row in range(1, rows + 1) for corner in ("e", "se"))
    return [{"rapid": rapid, "points": ["1,1:ne", *corners]}]


def road(*hexes, kind="road", **more):
    return [{"kind": kind, "hexes": list(hexes), **more}]


def member(name="Ana", hp=30, pf2e=None, gurps=None, **more):
    return {
        "name": name,
        "hp": hp,
        "pf2e": {"level": 3, "athletics": 7, "survival": 5} | (pf2e or {}),
        "gurps": {"hiking": 12, "navigation": 12, "cartography": 11, "ht": 10, "will": 10, "fp": 10}
        | (gurps or {}),
        **more,
    }


def written(*rows, system="pf2e", members=None, party=None, transports=(), rules=None, top=None, **features):
    """A campaign file's contents, as a dict. Each row is a string of `LEGEND` letters."""
    party = {"name": "Party", "at": "1,1", "members": members or [member()], **(party or {})}
    return {
        "format": "hexdesk",
        "version": 1,
        "rules": {"system": system, **(rules or {})},
        "maps": [{"legend": LEGEND, "terrain": [" ".join(row) for row in rows], **features}],
        "parties": [party | {"transports": list(transports)}],
        **(top or {}),
    }


def campaign(*rows, **options):
    """The loaded campaign for `written`'s arguments."""
    loaded = loads(json.dumps(written(*rows, **options)).encode())
    assert not loaded.warnings
    return loaded.campaign


def gurps(*rows, **options):
    return campaign(*rows, system="gurps", **options)


def planner_of(game, knowledge_limit="all"):
    return planner_for(game, game.maps[0], game.parties[0], knowledge_limit)


def route(game, *places, using=None, **options):
    """The journey through these hexes, and its itinerary."""
    route_planner = planner_of(game)
    waypoints = tuple(
        Waypoint(at=at(place), using=using) if isinstance(place, str) else place for place in places
    )
    journey = plan_journey(route_planner, Route(waypoints=waypoints, **options))
    return journey, build_itinerary(route_planner, journey.moves, waypoints[0].at)


class Game(ActionRunner):
    """`Game(campaign, climb=[8, 5]).do("move 2,1")`. Unless told otherwise, nobody gets lost."""

    def __init__(self, start, **dice):
        naturals = {"survival": [20], "navigation": [3], "hiking": [14]} | dice
        lists = {kind: [values] if isinstance(values, int) else values for kind, values in naturals.items()}
        super().__init__(start, start.parties[0].key, scripted_policy(lists))

    def do(self, *actions):
        self.play(actions)
        return self

    def order(self, *moves, until="end"):
        self._run_moves(moves, until)
        return self

    def decree(self, change, *arguments):
        """Applies one of the GM's overrides to the party."""
        self.campaign = change(self.campaign, self.party, *arguments)
        return self

    def __getattr__(self, name):
        """Reads the rulebook's status: `mp`, `hours`, `miles` or `fp`."""
        return Round(self.campaign, self.party).state.status()[name]

    @property
    def at(self):
        return str(self.party.at)

    @property
    def hp(self):
        return [each.hp for each in self.party.members]

    def knows(self, place):
        return true_fog(self.campaign, self.party)[self.campaign.maps[0].hex_rect.cell(at(place))]

    def journal(self, part="both"):
        parts = ("text", "gm") if part == "both" else (part,)
        return "\n".join(getattr(entry, each) for entry in self.party.journal for each in parts)


def totals(steps):
    """An itinerary's rounded totals, with its days."""
    return {unit: rounded(amount) for unit, amount in steps.totals.items()} | {"days": steps.days}
