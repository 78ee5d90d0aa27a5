"""Edits to maps and links while parties are travelling on them."""

from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.editing.map_links import change_link
from hexdesk.editing.maps.removing import MapRemoval
from hexdesk.errors import Refused
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.knowledge.other_maps import all_transports
from hexdesk.knowledge.players_view import players_view
from hexdesk.model.campaign import Campaign
from hexdesk.model.map import Map, MapParent
from hexdesk.model.party import FogState, Member, Move, Transport, TravelOrder
from hexdesk.planning.itinerary import build_itinerary
from hexdesk.play.gm_overrides import add_journal_line, place_party
from hexdesk.play.party_plan import moves_along, party_planner
from hexdesk.play.run import pending_rolls, run_plan
from hexdesk.rules.core.live_dice import RollPolicy
from tests.editing.random_map_edits import ACTS, RandomGm
from tests.players.campaigns import new_party_at
from tests.players.many_maps import CAVE, vale_and_deep
from tests.recaps import all_that_players_read


def at_the_cave(system="pf2e"):
    members = tuple(Member(name=name) for name in ("Ana", "Bo", "Cy"))
    transports = (Transport(name="Mule"), Transport(name="Cart", kind="vehicle"))
    return vale_and_deep(system, party=new_party_at(CAVE.start.at, members=members, transports=transports))


def count_transports(campaign):
    return sum(len(all_transports(party)) for party in campaign.parties)


def check_saves_and_plays(campaign):
    loaded = loads(dumps(campaign))
    assert loaded.campaign == campaign and not loaded.warnings
    for party in campaign.parties:
        pending_rolls(campaign, party)
        for route in [each for each in campaign.routes if len(each.waypoints) > 1][-1:]:
            with suppress(Refused):
                moves_along(campaign, party, route)


def check_tells_of_no_other_map(campaign, visited_ids):
    unvisited = [each.name for each in campaign.maps if each.id not in visited_ids]
    for party in campaign.parties:
        view = players_view(campaign, party)
        told = repr(view) + all_that_players_read(campaign, party)
        assert not [name for name in unvisited if name in told]


def act_at_random(campaign, seed, count):
    rng, visited_ids = Random(seed), set()
    for act in rng.choices(ACTS, k=count):
        visited_ids |= {party.map for party in campaign.parties if party.at is not None}
        before = campaign
        with suppress(Refused):
            campaign = getattr(RandomGm(campaign, rng), act)()
        if campaign is before:
            continue
        for party in campaign.parties:
            visited_ids |= {other.map for other in party.other_maps if other.fog}
            visited_ids |= {party.map} if party.at is not None else set()
        check_saves_and_plays(campaign)
        check_tells_of_no_other_map(campaign, visited_ids)
        assert act in ("remove", "resize") or count_transports(campaign) == count_transports(before)


def with_vault(campaign):
    """With a first map that no party knows."""
    vault = replace(Map.new(4, 4, terrain="hills"), id="vault", name="The Vault")
    return replace(campaign, maps=(vault, *campaign.maps))


@pytest.mark.parametrize("has_been_below", [False, True])
def test_a_party_whose_map_is_removed_is_told_of_no_other(has_been_below):
    campaign = with_vault(at_the_cave())
    if has_been_below:
        campaign = set_fog(campaign, campaign.parties[0], None, FogState.SEEN)
        campaign = add_journal_line(campaign, campaign.parties[0], "Set out.")
        campaign = place_party(campaign, campaign.parties[0], CAVE.end.at, "deep")
    campaign = MapRemoval(campaign, campaign.map_by_id(campaign.parties[0].map)).result()
    view = players_view(campaign, campaign.parties[0])
    assert [each.name for each in view.maps] == ["The Vale" if has_been_below else ""]
    assert "vault" not in all_that_players_read(campaign).lower()


def twelve_hours_into_thirty():
    campaign = replace(at_the_cave("gurps"), links=(replace(CAVE, cost=Fraction(30)),))
    party = replace(campaign.parties[0], plan=(Move(do="link", map="deep", to=CAVE.end.at),))
    *_, last = run_plan(campaign, party, TravelOrder(until="step"), RollPolicy())
    assert last.campaign.parties[0].link_progress.paid == 12
    return last.campaign


@pytest.mark.parametrize(("cost", "owed"), [(40, 28), (20, 8), (5, 0)])
def test_a_party_in_a_passage_keeps_what_it_has_paid_when_the_cost_is_changed(cost, owed):
    campaign = twelve_hours_into_thirty()
    for typed in (1, cost):  # a field is lower for a moment while the GM types in it
        (link,) = campaign.links
        campaign = change_link(campaign, link, replace(link, cost=Fraction(typed)))
        check_saves_and_plays(campaign)
    (party,) = campaign.parties
    assert build_itinerary(party_planner(campaign, party), party.plan).cost == owed


def test_removing_the_map_of_a_party_in_a_passage_ends_the_passage_and_keeps_its_day_exact():
    campaign = twelve_hours_into_thirty()
    after = MapRemoval(campaign, campaign.maps[0]).result()
    assert after.parties[0].link_progress is None
    assert isinstance(after.parties[0].extra["gurps"].miles, Fraction)


def test_a_party_on_an_island_of_a_removed_map_is_not_put_in_the_sea():
    sea = replace(Map.new(3, 3, terrain="sea"), id="sea", name="The Sea")
    island = replace(
        Map.new(5, 5, terrain="grassland"), id="island", parent=MapParent(map="sea", hexes=(Hex(2, 2),))
    )
    party = replace(new_party_at(Hex(3, 3)), map="island")
    removal = MapRemoval(Campaign(maps=(sea, island), parties=(party,)), island)
    assert "you will have to put them on another map" in removal.consequences()[0]
    assert removal.result().parties[0].at is None


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
@settings(max_examples=10)
@given(seed=st.integers(0, 10**6))
def test_any_run_of_edits_and_play_saves_keeps_the_transports_and_tells_of_no_other_map(system, seed):
    act_at_random(at_the_cave(system), seed, 30)
