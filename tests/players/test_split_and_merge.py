import pytest
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import GridPoint, Hex
from hexdesk.knowledge.fog_edits import set_fog
from hexdesk.knowledge.players_view import players_view, public_state
from hexdesk.model.features import River, Site
from hexdesk.model.party import FogState, Move, RollAnswer, Transport, TravelOrder
from hexdesk.model.supplies import Supplies
from hexdesk.play import gm_overrides
from hexdesk.play.journal_span import JournalSpan
from hexdesk.play.run import run_plan
from hexdesk.play.split_merge import merge_parties, split_party, washed_to
from hexdesk.rules.core.live_dice import RollPolicy
from tests.players.campaigns import after_moves, grassland_campaign, new_party_at
from tests.recaps import log

HOME = Hex(3, 3)


def split_campaign(system="pf2e", **things):
    party = new_party_at(
        HOME,
        *("Ana", "Bo", "Cy"),
        transports=(Transport(name="Horse"), Transport(name="Mule")),
        roles={"guide" if system == "pf2e" else "navigator": "Cy"},
        supplies=Supplies(rations=10),
    )
    campaign = grassland_campaign(system, party=party, **things)
    return split_party(campaign, party, "Scouts", ["Cy"], ["Mule"])


def is_valid(campaign):
    return dumps(loads(dumps(campaign)).campaign) == dumps(campaign)


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_each_half_has_its_own_people_stores_clock_fog_and_journal(system):
    campaign = split_campaign(system, sites=(Site(at=HOME, visibility="secret", found_by=("us",)),))
    main, scouts = campaign.parties
    assert [m.name for m in main.members + scouts.members] == ["Ana", "Bo", "Cy"]
    assert (main.supplies.rations, scouts.supplies.rations) == (7, 3)
    assert not main.roles and list(scouts.roles.values()) == ["Cy"] and scouts.transports[0].name == "Mule"
    assert campaign.maps[0].sites[0].found_by == ("us", scouts.key)
    after = after_moves(campaign, Move(to=Hex(3, 4)), Move(do="camp"), party=1, survival=[20], navigation=[5])
    assert after.parties[0] is main and after.parties[1].day == 2 and after.parties[1].fog != main.fog
    assert is_valid(after)


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_merging_pools_what_both_know_on_the_later_day(system):
    campaign = split_campaign(system, sites=(Site(at=Hex(3, 4), name="Cave", visibility="hidden"),))
    moves = Move(to=Hex(3, 4)), Move(do="explore"), Move(do="camp"), Move(to=HOME)
    campaign = after_moves(campaign, *moves, party=1, survival=[20], navigation=[5], cartography=[5])
    main, scouts = campaign.parties
    merged = merge_parties(campaign, main, scouts)
    (party,), (hex_map,) = merged.parties, merged.maps
    assert (party.key, party.day, len(party.members)) == ("us", scouts.day, 3)
    assert party.supplies.rations == 7 + scouts.supplies.rations
    assert party.fog[hex_map.hex_rect.cell(Hex(3, 4))] == FogState.EXPLORED and hex_map.sites[0].found_by == (
        "us",
    )
    assert "Scouts: Found Cave." in [entry.text for entry in party.journal]
    left = public_state(players_view(merged, party).parties[0]).left
    assert left == public_state(players_view(campaign, scouts).parties[0]).left
    assert is_valid(merged)


def test_the_older_party_keeps_its_name_and_its_past_whichever_is_in_play():
    campaign = after_moves(split_campaign(), Move(to=Hex(3, 4)), party=1, survival=[20])
    main, scouts = campaign.parties
    (party,) = merge_parties(campaign, scouts, main).parties
    assert (party.key, party.name, party.at) == (main.key, main.name, scouts.at)
    (other_way,) = merge_parties(campaign, main, scouts).parties
    assert (party.journal[:-1], party.members) == (other_way.journal[:-1], other_way.members)
    assert set(map(id, main.journal)) <= set(map(id, party.journal))


@pytest.mark.parametrize("keep", [None, "us"])
def test_the_party_on_the_screen_keeps_its_name_unless_the_gm_chooses(keep):
    heroes = new_party_at(HOME, "Di", id="heroes", name="Heroes")
    campaign = replace(grassland_campaign().with_party(heroes), party_on_screen="heroes")
    merged = merge_parties(campaign, *campaign.parties, keep)
    assert [party.key for party in merged.parties] == [keep or "heroes"] == [merged.party_on_screen]


@pytest.mark.parametrize("renamed", [0, 1])
def test_a_party_that_was_split_off_rejoins_even_if_it_is_on_the_screen(renamed):
    campaign = split_campaign()
    campaign = campaign.with_party(replace(campaign.parties[renamed], name="New name"))
    campaign = replace(campaign, party_on_screen=campaign.parties[1].key)
    assert merge_parties(campaign, *campaign.parties).parties[0].key == "us"


@pytest.mark.parametrize(
    ("taken", "feed"), [([], [20, 0]), (["Mule"], [15, 5]), (["Mule", "Horses"], [0, 20])]
)
def test_feed_goes_with_the_mounts(taken, feed):
    mounts = Transport(name="Horses", animals=3), Transport(name="Mule", animals=1)
    party = new_party_at(HOME, "Ana", "Bo", transports=mounts, supplies=Supplies(feed=20))
    campaign = split_party(grassland_campaign(party=party), party, "Scouts", ["Bo"], taken)
    assert [each.supplies.feed for each in campaign.parties] == feed


def test_a_newcomer_whose_name_is_taken_is_renamed():
    other = new_party_at(HOME, "Ana", "Ana (Them)", id="them", name="Them", roles={"guide": "Ana"})
    campaign = grassland_campaign().with_party(other)
    (party,) = merge_parties(campaign, *campaign.parties).parties
    assert [m.name for m in party.members] == ["Ana", "Bo", "Ana (Them 2)", "Ana (Them)"]
    assert party.roles == {"guide": "Ana (Them 2)"}


def test_a_lost_party_is_found_by_one_that_is_not_and_a_true_map_beats_a_false_one():
    campaign = split_campaign()
    campaign = set_fog(campaign, campaign.parties[0], [Hex(9, 9)], FogState.MISCHARTED)
    campaign = set_fog(campaign, campaign.parties[1], [Hex(9, 9)], FogState.EXPLORED)
    campaign = gm_overrides.set_lost(campaign, campaign.parties[0], True)
    (party,) = merge_parties(campaign, *campaign.parties).parties
    assert party.lost is None and party.fog[8, 8] == FogState.EXPLORED


def test_a_swimmer_who_is_washed_away_can_be_split_off_in_mid_swim():
    rapids = River(rapid=True, bank="right", points=tuple(GridPoint(Hex(4, row)) for row in range(1, 11)))
    campaign = grassland_campaign(
        party=new_party_at(Hex(4, 3), "Ana", "Bo", plan=(Move(to=Hex(5, 3)),)), rivers=(rapids,)
    )
    order = TravelOrder()
    for natural in (20, 2, 1, 2, 1, None):  # Survival; then Ana fails twice, with her damage
        *_, beat = run_plan(campaign, campaign.parties[0], order, RollPolicy(gm=True))
        campaign, order = beat.campaign, beat.campaign.parties[0].order
        order = replace(order, answers=(*order.answers, RollAnswer(natural=natural)))
    (party,) = campaign.parties
    assert (washed_to(campaign, party, ["Ana"]), washed_to(campaign, party, ["Bo"])) == (Hex(5, 5), None)
    campaign = split_party(campaign, party, "Ana", ["Ana"], at=Hex(5, 5))
    campaign = after_moves(campaign, *campaign.parties[0].plan, swim=[20])
    assert [each.at for each in campaign.parties] == [Hex(5, 3), Hex(5, 5)]
    assert campaign.parties[1].members[0].hp == 198


@pytest.mark.parametrize(
    ("name", "members", "at", "why"),
    [
        ("X", [], None, "at least one"),
        ("X", ["Ana", "Bo"], None, "at least one"),
        ("The party", ["Ana"], None, "no other has"),
        ("X", ["Ana"], Hex(40, 1), "off the map"),
        ("X", ["Ana"], Hex(4, 3), "open water"),
    ],
)
def test_a_split_that_cannot_be_is_refused(name, members, at, why):
    campaign = grassland_campaign()
    campaign = campaign.with_map(campaign.maps[0], campaign.maps[0].with_terrain([Hex(4, 3)], "sea"))
    with pytest.raises(Refused, match=why):
        split_party(campaign, campaign.parties[0], name, members, at=at)


def test_the_log_has_two_editions_and_a_range_of_days():
    campaign = after_moves(
        grassland_campaign(), Move(to=Hex(3, 4)), Move(do="camp"), Move(to=Hex(3, 5)), survival=[17]
    )
    campaign = gm_overrides.add_journal_line(
        campaign, campaign.parties[0], "Met <b>*Zoë*</b>.", "She is a spy."
    )
    gm, players = log(campaign, gm=True), log(campaign)
    assert "*GM: She is a spy.*" in gm and "rolled 17" in gm
    assert "spy" not in players and "rolled" not in players and "GM" not in players
    assert "## Day 1 (clear)\n\n- Entered 0304" in players and r"- Met \<b\>\*Zoë\*\</b\>." in players
    assert "The party is in 0305 (grassland)" in players and "Ana: 200 of 200 HP" in players
    assert "0304" not in log(campaign, JournalSpan(2, 2), gm=True)


def test_the_players_log_of_a_lost_party_gives_only_its_guess():
    campaign = after_moves(grassland_campaign(), Move(to=Hex(3, 4)), survival=[1])
    campaign = after_moves(campaign, Move(to=Hex(4, 3), intended=Hex(3, 4)))
    assert "really in 0403" in log(campaign, gm=True)
    assert "0403" not in (text := log(campaign)) and "believes that it is in 0304" in text
