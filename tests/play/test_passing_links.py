"""Play through links and child maps: the cost, what the party learns, and what stays behind."""

import pytest
from msgspec.structs import replace

from hexdesk.editing.zoom.child_map import with_child_map
from hexdesk.errors import BadInput, Refused
from hexdesk.files.campaign.encode import dumps
from hexdesk.files.campaign.load import loads
from hexdesk.model.party import FogState
from hexdesk.play import gm_overrides, party_plan
from hexdesk.play.split_merge import merge_parties, remove_party, split_party
from tests.builders import HORSE, Game, at, member
from tests.many_maps import link, linked, route_of

MAPS = {"vale": "ggggg", "deep": "ggggg"}


def cave(cost=1, start="vale/1,1", more=None, **options):
    return linked(MAPS, link(start, "deep/1,1", cost, name="Maw", **(more or {})), **options)


def reopened(game):
    return Game(loads(dumps(game.campaign)).campaign)


def pass_first(game):
    passage = party_plan.passages_here(game.campaign, game.party)[0]
    return game.order(*party_plan.moves_through(game.campaign, game.party, passage))


def test_each_map_keeps_its_own_fog_and_trail():
    game = Game(cave(start="vale/3,1")).do("travel deep/1,1")
    (vale,) = game.party.other_maps
    assert (game.party.map, game.mp, list(map(str, vale.trail))) == ("deep", 1, ["1,1", "2,1", "3,1"])
    assert game.party.fog.array.tolist() == [[FogState.VISITED, FogState.SEEN, 0, 0, 0]]
    assert "Went through Maw from Vale to 0101 on Deep." in game.journal("text")
    assert reopened(game).do("travel vale/3,1").party.fog == vale.fog


@pytest.mark.parametrize(("system", "cost", "left"), [("pf2e", 10, {"mp": 2}), ("gurps", 26, {"hours": 2})])
def test_a_long_passage_takes_days_and_survives_saving(system, cost, left):
    game = Game(cave(cost, system=system))
    for _ in range(2):
        game = reopened(game.do("move deep/1,1"))
        assert game.party.map != "deep"
        game.do("rest")
    game.do("move deep/1,1")
    assert (game.party.map, game.party.day, game.party.link_progress) == ("deep", 3, None)
    assert {name: getattr(game, name) for name in left} == left


def test_a_passage_may_outlast_the_limit_on_idle_days():
    assert Game(cave(200)).do("travel deep/1,1").party.day == 50


def test_walking_away_gives_up_what_was_paid():
    game = Game(cave(10)).do("move deep/1,1", "rest", "move 2,1")
    assert game.party.link_progress is None


def test_a_lost_party_that_passes_a_link_is_found():
    game = pass_first(Game(cave()).decree(gm_overrides.set_lost, True))
    assert (game.party.map, game.party.lost) == ("deep", None)


def test_a_lost_party_does_not_pass_a_link_that_it_only_believes_it_is_at():
    game = Game(cave(start="vale/3,1", party={"lost": {"believed": "3,1"}}))
    with pytest.raises(Refused, match="lost"):
        game.do("travel deep/1,1")


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_exploring_finds_a_hidden_link_but_no_secret_one(system):
    links = [link("vale/1,1", "deep/1,1", visibility=each, name=each) for each in ("hidden", "secret")]
    game = Game(linked(MAPS, *links, system=system), cartography=5).do("explore")
    assert [each.found_by for each in game.campaign.links] == [("Party",), ()]
    assert "Found hidden." in game.journal("text")
    assert "secret" not in game.journal() and "Deep" not in game.journal()
    game.decree(gm_overrides.reveal, game.campaign.links[1])
    assert len(party_plan.passages_here(game.campaign, game.party)) == 2


def test_an_obvious_link_is_sighted_from_where_it_can_be_entered():
    assert "Sighted Maw at 0301." in Game(cave(start="vale/3,1")).do("move 2,1").journal("text")
    exit_only = linked(MAPS, link("deep/1,1", "vale/3,1", one_way=True))
    assert "Sighted" not in Game(exit_only).do("move 2,1").journal()


def test_the_party_looks_round_at_the_far_end():
    game = linked(MAPS, link("vale/1,1", "deep/1,1", name="Maw"), link("deep/2,1", "vale/5,1", name="Shaft"))
    journal = Game(game).do("travel deep/1,1").journal("text")
    assert "Sighted Shaft at 0201." in journal and "Sighted Maw" not in journal


def test_a_horse_stays_at_a_stair_and_goes_through_a_cave():
    options = {"transports": [HORSE], "party": {"using": "Horse"}}
    assert Game(cave(**options)).do("travel deep/2,1").party.using == "Horse"
    game = Game(cave(more={"kind": "stair"}, **options)).do("travel deep/2,1")
    assert (game.party.using, game.party.transports) == (None, ())
    with pytest.raises(Refused, match="another map"):
        game.do("mount Horse")
    assert game.do("travel vale/1,1", "mount Horse").party.using == "Horse"


def test_a_horse_left_on_another_map_rests():
    game = Game(cave(0, "vale/5,1", {"kind": "stair"}, transports=[HORSE])).do("mount Horse", "travel 5,1")
    assert game.mp == 1
    assert game.do("travel deep/1,1", "rest", "travel deep/2,1", "travel vale/5,1", "mount Horse").mp == 6


def test_a_party_joins_a_route_on_the_map_where_it_is():
    game = Game(cave(start="vale/3,1")).do("travel deep/2,1")
    moves = party_plan.moves_along(game.campaign, game.party, route_of(game.campaign, "1,1", "deep/3,1"))
    assert [(move.do, str(move.to)) for move in moves] == [("step", "3,1"), ("arrive", "3,1")]


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_stepping_in_and_out_changes_nothing_else(system):
    start = linked({"vale": "ggg/ggg/ggg"}, system=system)
    game = Game(with_child_map(start, start.maps[0], [at("2,2")], "Town", 6, "town")).do("travel 2,2")
    before = game.party
    assert pass_first(game).party.map == "town"
    after = pass_first(game).party
    assert (after.map, after.at, after.day, after.fog) == ("vale", before.at, before.day, before.fog)
    unit = "mp" if system == "pf2e" else "hours"
    assert getattr(after.extra[system], unit) == getattr(before.extra[system], unit)
    assert not party_plan.passages_here(game.decree(gm_overrides.set_lost, True).campaign, game.party)


def test_the_gm_puts_a_party_on_another_map():
    game = Game(cave()).do("move 2,1").decree(gm_overrides.place_party, at("5,1"), "deep")
    assert game.party.fog.array.tolist() == [[0, 0, 0, FogState.SEEN, FogState.VISITED]]
    assert game.party.other_maps[0].fog[0, 1] == FogState.VISITED
    unplayed = Game(cave()).decree(gm_overrides.place_party, at("5,1"), "deep").party
    assert (unplayed.map, unplayed.other_maps, unplayed.journal) == ("deep", (), ())


def test_splitting_merging_and_removing_look_after_links_and_other_maps():
    stair = {"kind": "stair", "visibility": "secret", "found_by": ["Party"]}
    game = Game(cave(more=stair, transports=[HORSE], members=[member(), member("Bo")])).do("travel deep/2,1")
    split = split_party(game.campaign, game.party, "Scouts", ["Bo"])
    party, scouts = split.parties
    assert split.links[0].found_by == ("Party", scouts.key)
    assert [len(each.other_maps[0].transports) for each in split.parties] == [1, 0]
    assert remove_party(split, party).links[0].found_by == (scouts.key,)
    scouts = replace(scouts, transports=(replace(party.other_maps[0].transports[0], at=None),))
    merged = loads(dumps(merge_parties(split.with_party(scouts), party, scouts))).campaign
    (united,) = merged.parties
    assert [each.name for each in (*united.transports, *united.other_maps[0].transports)] == [
        "Horse (Scouts)",
        "Horse",
    ]
    assert merged.links[0].found_by == ("Party",)


def test_a_site_is_looked_for_on_the_party_s_map_and_then_everywhere():
    start = cave(sites=[{"at": "2,1", "name": "Inn"}])
    inn = start.maps[0].sites[0]
    deep = replace(start.maps[1], sites=(replace(inn, at=at("3,1")), replace(inn, name="Up/Down")))
    game = Game(start.with_map(start.maps[1], deep))
    visits = [
        (game.do(f"travel {name}").party.map or "vale", game.at)
        for name in ("inn", "Up/Down", "Inn", "vale/Inn")
    ]
    assert visits == [("vale", "2,1"), ("deep", "2,1"), ("deep", "3,1"), ("vale", "2,1")]
    with pytest.raises(BadInput, match="No map has the id “depp”"):
        game.do("travel depp/1,1")
