"""The party's own record in the players' view."""

import re
from functools import cache
from itertools import compress
from typing import NamedTuple

import numpy as np

from hexdesk.errors import Refused
from hexdesk.grid import Frame, Hex
from hexdesk.memo import by_identity
from hexdesk.model.campaign import Campaign
from hexdesk.model.layer import Layer
from hexdesk.model.party import Entry, Known, Lost, Party
from hexdesk.rules.land import Land
from hexdesk.rules.registry import rulebook
from hexdesk.travel.knowledge import Finder
from hexdesk.travel.live_table import Hands, LiveTable
from hexdesk.travel.players_view.keeping import only, steady

_EXTRA_KEY = "standing"
# Older files hold a roll's difficulty, and a leg's miles and hours, in the public part of its journal line.
_GM_NUMBERS = re.compile(
    r", (against DC -?\d+|difficulty [+−]\d+(, needing -?\d+ or less)?)(?=; )"
    r"|(?<=\)): [\d.]+ miles? in [\d.]+ hours?(?=\.$)"
)


class Standing(NamedTuple):
    """What players may know of a party's day and of its position within its hex.

    It replaces the rulebook's saved state, which holds the results of secret rolls.
    """

    left: str = ""  # of the day, in the rulebook's unit
    share: float = 0  # of a full day
    start: int | None = None  # the directions of the sides that it is between; None is the centre
    end: int | None = None
    along: float = 0


def standing(party: Party) -> Standing:
    """The public state of the party in a players' view."""
    return Standing(**party.extra.get(_EXTRA_KEY, {}))


def known_party(campaign: Campaign, party: Party, fog: Layer, believed: bool) -> Party:
    at, lost = party.at, None
    if party.lost:
        at = party.lost.believed if believed else None
        lost = Lost(believed=at or campaign.map_called(party.map).origin)
    locatable = filter(Finder.of(party).can_place, party.transports)
    transports = tuple(only(each, "name", "kind", "at") for each in locatable if at or not each.at)
    return only(
        party,
        "id",
        "name",
        "map",
        "day",
        at=at,
        lost=lost,
        fog=fog,
        using=party.using if any(transport.name == party.using for transport in transports) else None,
        members=tuple(only(member, "name", "status", "hp", "max_hp") for member in party.members),
        transports=transports,
        supplies=party.supplies and only(party.supplies, "rations", "water", "feed"),
        trail=steady("trail", _seen_trail(party.trail, campaign.map_called(party.map).frame, fog)),
        journal=steady("journal", _public_journal(party.journal)),
        extra={_EXTRA_KEY: _compute_public_state(campaign, party)._asdict()},
    )


@by_identity(2)
def _public_journal(journal: tuple[Entry, ...]) -> tuple[Entry, ...]:
    return tuple(
        [Entry(day=entry.day, text=_without_gm_numbers(entry.text)) for entry in journal if entry.text]
    )


@cache  # the whole journal is read again after each move
def _without_gm_numbers(text: str) -> str:
    return _GM_NUMBERS.sub("", text)


@by_identity(2)
def _seen_trail(trail: tuple[Hex, ...], frame: Frame, fog: Layer) -> tuple[Hex, ...]:
    """The trail without the hexes that the GM has covered with fog again."""
    ys, xs = frame.cells(trail)
    inside = (ys >= 0) & (ys < frame.rows) & (xs >= 0) & (xs < frame.columns)
    ys, xs = np.where(inside, ys, 0), np.where(inside, xs, 0)
    seen = inside & (fog.array[ys, xs] >= Known.SEEN.value)
    return tuple(compress(trail, seen.tolist()))


def _compute_public_state(campaign: Campaign, party: Party) -> Standing:
    at = party.at
    if at is None:
        return Standing()
    land = Land(campaign.map_called(party.map), campaign.terrain_table, party)
    try:
        march = rulebook(campaign).march(campaign, party, land, LiveTable(party, None, Hands()))
    except Refused:  # nobody is active
        return Standing()
    left, full = march.gauge()
    start, end, along = (None, None, 0.0) if party.lost else march.position()

    def direction(side: Hex | None) -> int | None:
        return land.layout.direction(at, side) if side else None

    # How far along a leg the party is would tell its length, and so a secret roll's margin.
    position = direction(start), direction(end), 0.5 if along else 0.0
    if march.gauge_is_secret:
        return Standing("", 0.0, *position)
    return Standing(march.amount(left), float(left / full) if full else 0.0, *position)
