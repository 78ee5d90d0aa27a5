"""Mountains, rapids, cliffs and getting lost, by worked examples."""

import pytest

from hexdesk.errors import Refused
from hexdesk.model.party import FogState, Move
from hexdesk.play import gm_overrides
from hexdesk.rules.books.pf2e.records import MoveOptions
from tests.builders import CLIFF, HORSE, Game, at, campaign, east_of_column_one, member, road

PAIR = [member(), member("Bo")]
BANKS = ("gg", "gg", "gg")
OPEN = ("ggggg",) * 5


def step(to, **options):
    return Move(to=at(to), extra={"pf2e": MoveOptions(**options)})


@pytest.mark.parametrize(
    ("members", "climb", "mp", "hp"),
    [
        ([member()], [8], 1, [30]),
        (PAIR, [5, 5, 8], 0, [30, 30]),  # two failures in one round cost 1 MP
        (PAIR, [18, 8, 8, 6, 8], 1, [30, 30]),  # Bo's 6 is lifted by Ana's critical success
        (PAIR, [18, 8, 8, 8, 8, 6, 8], 0, [30, 30]),  # but not two rounds later
        (PAIR, [18, 8, 6, 8], 0, [30, 30]),  # and Ana does not lift herself
        ([member()], [1, 8], 0, [20]),
    ],
)
def test_a_mountain(members, climb, mp, hp):
    game = Game(campaign("gm", members=members), climb=climb).do("move 2,1")
    assert (game.at, game.mp, game.hp) == ("2,1", mp, hp)


@pytest.mark.parametrize(("flat", "hp"), [(5, 30), (4, 20)])
def test_a_kit_stops_the_fall_but_not_the_loss_of_mp(flat, hp):
    game = Game(campaign("gm", members=[member(pf2e={"climbing_kit": True})]), climb=[1, 8], flat=flat).do(
        "move 2,1"
    )
    assert (game.hp, game.mp) == ([hp], 0)


def test_progress_lasts_the_night_but_not_a_step_elsewhere():
    climb = [8, 8, 8, 5, 5, 5, 5, 8, 8, 8, 5]
    assert Game(campaign("gm", "gs"), climb=climb).do("move 2,1", "rest", "move 2,1").at == "2,1"
    assert Game(campaign("gm", "gs"), climb=climb).do("move 2,1", "rest", "move 1,2", "move 2,1").at == "1,2"


@pytest.mark.parametrize(("rank", "face"), [("expert", 10), ("master", 9), ("legendary", 8)])
def test_following_the_expert_gives_the_untrained_their_level_too(rank, face):
    expert = member(pf2e={"athletics": 7, "ranks": {"athletics": rank}})
    novice = member("Bo", pf2e={"athletics": 0, "ranks": {"athletics": "untrained"}})
    start = campaign("gm", members=[expert, novice], party={"follow": "Ana"})
    assert Game(start, climb=face).do("move 2,1").mp == 1
    assert Game(start, climb=[8, face - 1, face]).do("move 2,1").mp == 0


def test_six_rounds_end_whatever_their_results():
    game = Game(campaign("gm", rules={"pf2e": {"climb": "six-rounds"}}), climb=5).do("travel 2,1")
    assert (game.at, game.party.day, game.mp) == ("2,1", 3, 3)


def test_the_gm_can_waive_a_climb_or_excuse_a_member():
    assert Game(campaign("gm"), climb=1).order(step("2,1", waive=True)).mp == 1
    hauled = Game(campaign("gm", members=PAIR), climb=8).order(step("2,1", excused=("Bo",)))
    assert hauled.at == "2,1" and "Bo" not in hauled.journal()


def test_a_hex_can_override_its_dc_and_its_fall():
    start = campaign("gm", hexes={"2,1": {"pf2e": {"climb_dc": 20, "fall_feet": 50}}})
    assert Game(start, climb=[3, 13]).do("move 2,1").hp == [5]


def test_a_hopeless_climb_stops_after_thirty_days():
    game = Game(campaign("gm"), climb=5).do("travel 2,1")
    assert (game.at, game.party.day) == ("1,1", 31)


def test_the_party_regroups_at_the_landing_furthest_downstream_without_its_horses():
    start = campaign(*BANKS, members=PAIR, transports=[HORSE], rivers=east_of_column_one(3))
    game = Game(start, swim=[8, 5, 7, 8], damage=[3, 4]).do("swim 2,1")
    assert (game.at, game.hp, game.mp, str(game.party.transports[0].at)) == ("2,3", [30, 23], 3, "1,1")


def test_nobody_is_washed_past_the_rivers_end():
    assert (
        Game(campaign(*BANKS, rivers=east_of_column_one(2)), swim=[5] * 4 + [8], damage=1).do("swim 2,1").at
        == "2,2"
    )


@pytest.mark.parametrize(
    ("options", "face", "washed"),
    [({}, 17, True), ({"armor_off": True}, 8, False), ({"means": "Survival", "means_dc": 10}, 5, False)],
)
def test_heavy_armour_and_easier_means(options, face, washed):
    start = campaign(*BANKS, members=[member(pf2e={"heavy_armor": True})], rivers=east_of_column_one(3))
    assert Game(start, swim=[face, 20], damage=1).order(step("2,1", **options)).at == (
        "2,2" if washed else "2,1"
    )


def test_a_swimmer_who_drops_stops_travel_until_rescued():
    game = Game(
        campaign(*BANKS, members=[member(hp=3), member("Bo")], rivers=east_of_column_one(3)),
        swim=[2, 20],
        damage=4,
    )
    assert (game.do("swim 2,1").at, game.hp) == ("1,1", [0, 30])
    game.do("rest").order(step("2,1", excused=("Ana",)))
    assert (game.at, game.mp) == ("2,2", 6)  # paid for once, the day before


@pytest.mark.parametrize(
    ("start", "speed", "climb", "rolls", "hp"),
    [
        ("2,1", 30, [13], 6, 30),
        ("2,1", 40, [13], 3, 30),
        ("2,1", 15, [13], 6, 30),  # even the slowest gain 5 ft
        ("2,1", 30, [20], 3, 30),
        ("2,1", 30, [13, 13, 13, 2, 13], 10, 23),  # falls 15 ft, and starts again
        ("2,1", 30, [13, 2, 13], 8, 30),  # 5 ft is no harm
        ("1,1", 30, [13, 13, 2], 3, 20),  # going down, falls the other 20 ft
    ],
)
def test_a_cliff(start, speed, climb, rolls, hp):
    other = "1,1" if start == "2,1" else "2,1"
    game = Game(
        campaign("gg", cliffs=CLIFF, party={"at": start}, members=[member(pf2e={"speed": speed})]),
        climb=climb,
    )
    mp = game.mp
    game.do(f"climb {other}")
    assert (game.at, game.journal().count("(Climb)"), game.hp, game.mp) == (other, rolls, [hp], mp - 1)


@pytest.mark.parametrize(
    ("below", "feet", "damage"), [("g", 30, 15), ("n", 30, 5), ("g", 5, 0), ("g", 2000, 750)]
)
def test_jumping_down(below, feet, damage):
    start = campaign("g" + below, cliffs=[CLIFF[0] | {"feet": feet}], members=[member(hp=999)])
    assert Game(start).order(step("2,1", cliff="jump")).hp == [999 - damage]


@pytest.mark.parametrize(
    ("speed", "gap", "face", "falls"),
    [
        (25, 5, 1, False),
        (25, 10, 1, True),
        (30, 10, 1, False),
        (30, 15, 12, True),  # a total of 19 carries 15 ft, of which 5 are the landing
        (30, 15, 13, False),
        (30, 20, 18, False),
        (25, 25, 20, True),
    ],
)
def test_a_leap_or_a_long_jump_over_a_gap_needs_room_to_land(speed, gap, face, falls):
    start = campaign("gg", cliffs=CLIFF, members=[member(pf2e={"speed": speed})])
    game = Game(start, jump=face).order(step("2,1", cliff="jump", gap=gap))
    assert game.hp == [15 if falls else 30]
    assert ("failure" in game.journal()) == falls


def test_a_long_jump_that_is_passed_without_dice_clears_the_gap():
    start = campaign("gg", cliffs=CLIFF, members=[member(pf2e={"athletics": None})])
    assert Game(start).order(step("2,1", cliff="jump", gap=20)).hp == [30]


@pytest.mark.parametrize(
    ("stats", "modifier"),
    [
        ({"level": 11, "athletics": 11, "untrained_level": 11}, 13),
        ({"level": 11, "athletics": 11}, 13),  # no Strength gives +11
        ({"level": 11, "athletics": 4}, 17),
        ({"level": 11, "athletics": 5}, 18),  # Strength alone can give +5
        ({"level": 7, "athletics": 7}, 9),  # Untrained Improvisation gave the whole level
        ({"level": 5, "athletics": 6}, 9),  # it gave the level less 1
        ({"level": 5, "athletics": 3, "untrained_level": 4}, 6),
        ({"level": 11, "athletics": 6, "untrained_level": 0}, 19),
    ],
)
def test_following_an_expert_counts_level_once(stats, modifier):
    expert = member(pf2e={"ranks": {"athletics": "expert"}})
    follower = member("Bo", pf2e=stats | {"ranks": {"athletics": "untrained"}})
    game = Game(campaign("gm", members=[expert, follower], party={"follow": "Ana"}), climb=10).do("move 2,1")
    first_roll = next(line for line in game.journal().splitlines() if line.startswith("Bo:"))
    assert f"rolled 10, total {10 + modifier}:" in first_roll


def test_a_party_lost_part_way_up_finishes_the_climb_and_then_strays():
    start = campaign("ggg", "ggg", "gmg", "ggg", "ggg", party={"at": "2,2"})
    game = Game(start, survival=[20, 1], climb=[8, 8, 8, 5, 5, 5, 5, 8]).do("travel 2,3")
    assert (game.at, game.party.day, game.party.lost.believed) == ("2,2", 2, at("2,2"))
    game.do("travel 2,3")
    assert (game.at, game.party.lost.believed) == ("2,3", at("2,3"))
    assert game.journal().count("total 15: success") == 6
    assert game.do("travel 2,4").at in ("1,4", "3,4")


@pytest.mark.parametrize(("feet", "faces", "rolls"), [(3, [1], 0), (5, [9, 10], 2), (8, [10, 20], 2)])
def test_a_leap_or_a_high_jump_upward(feet, faces, rolls):
    start = campaign(
        "gg",
        cliffs=[CLIFF[0] | {"feet": feet}],
        party={"at": "2,1"},
        members=[member(pf2e={"athletics": 20})],
    )
    game = Game(start, jump=faces).order(step("1,1", cliff="jump"))
    assert (game.at, game.journal().count("High Jump")) == ("1,1", rolls)


def test_nobody_jumps_up_a_whole_cliff():
    with pytest.raises(Refused, match="Nobody can jump up 30 ft"):
        Game(campaign("gg", cliffs=CLIFF, party={"at": "2,1"})).order(step("1,1", cliff="jump"))


@pytest.mark.parametrize(
    ("row", "paths", "rolls"),
    [
        ("ggggg", [], 1),
        ("gff", [], 2),
        ("ggf", [], 2),
        ("gff", road("1,1", "2,1", "3,1", kind="trail"), 0),
        ("g" * 7, [], 2),
    ],
)
def test_when_the_guide_rolls_and_that_it_is_secret(row, paths, rolls):
    game = Game(campaign(row, paths=paths)).do(f"travel {len(row)},1")
    assert (game.journal("gm").count("Survival"), game.journal("text").count("Survival")) == (rolls, 0)


@pytest.mark.parametrize(
    ("rank", "aid", "bonus"),
    [
        ("trained", 10, 1),
        ("trained", 20, 2),
        ("master", 20, 3),
        ("legendary", 20, 4),
        ("trained", 1, -1),
        ("trained", 9, 0),
    ],
)
def test_aid(rank, aid, bonus):
    members = [member(), member("Bo", pf2e={"ranks": {"survival": rank}})]
    start = campaign("gh", members=members, party={"roles": {"helper": "Bo"}})
    assert not Game(start, aid=aid, survival=10 - bonus).do("move 2,1").party.lost
    assert Game(start, aid=aid, survival=9 - bonus).do("move 2,1").party.lost


def test_a_lost_party_strays_to_a_flank_and_learns_nothing_until_found():
    game = Game(campaign(*OPEN, party={"at": "3,1"}), survival=[1, 20]).do("move 3,2")
    assert (game.at, game.mp, str(game.party.lost.believed)) == ("3,1", 4, "3,1")
    fog, public = game.party.fog, game.journal("text")
    game.do("move 3,2")
    assert game.at in ("2,1", "4,1") and str(game.party.lost.believed) == "3,2"
    assert game.party.fog == fog and game.journal("text").strip() == public.strip()
    game.do("sense-direction")
    assert game.party.lost is None
    assert game.party.fog[game.campaign.maps[0].hex_rect.cell(game.party.at)] == FogState.VISITED


def test_each_way_back_is_tried_once_a_hex_and_day():
    start = campaign("gg", members=[member(pf2e={"nature": 2})], party={"compass": False})
    game = Game(start, survival=[11, 9], lore=10).decree(gm_overrides.set_lost, True).do("sense-direction")
    with pytest.raises(Refused, match="has been tried"):
        game.do("sense-direction")
    assert game.order(Move(do="vantage")).party.lost
    assert game.order(Move(do="landmark", extra={"pf2e": MoveOptions(bonus=3)})).party.lost is None


def test_reaching_a_path_ends_being_lost():
    game = Game(campaign("ggg", paths=road("2,1", "3,1"))).decree(gm_overrides.set_lost, True).do("move 2,1")
    assert (game.at, game.party.lost) == ("2,1", None)


@pytest.mark.parametrize(("hexes", "face"), [({}, 5), ({"2,1": {"pf2e": {"survival_dc": 20}}}, 15)])
def test_survival_is_dc_10_in_easy_terrain_unless_the_hex_has_its_own(hexes, face):
    start = campaign("gg", hexes=hexes)
    assert not Game(start, survival=face).do("move 2,1").party.lost
    assert Game(start, survival=face - 1).do("move 2,1").party.lost


@pytest.mark.parametrize(("face", "landing"), [(13, "2,1"), (12, "2,2")])
def test_a_hex_can_override_its_swim_dc(face, landing):
    start = campaign(*BANKS, rivers=east_of_column_one(3), hexes={"2,1": {"pf2e": {"swim_dc": 20}}})
    assert Game(start, swim=[face, 20], damage=1).do("swim 2,1").at == landing


def test_a_cliff_can_have_its_own_dc():
    game = Game(campaign("gg", cliffs=[CLIFF[0] | {"dc": 10}]), climb=3).do("climb 2,1")
    assert (game.at, game.hp) == ("2,1", [30])


def test_a_river_below_a_cliff_softens_the_fall():
    start = campaign("gg", cliffs=CLIFF, rivers=east_of_column_one(1, rapid=False))
    assert Game(start).order(step("2,1", cliff="jump")).hp == [25]


def test_the_expert_gets_no_bonus_for_being_followed():
    start = campaign("gm", members=[member(pf2e={"ranks": {"athletics": "expert"}})], party={"follow": "Ana"})
    assert Game(start, climb=[7, 8]).do("move 2,1").mp == 0


def test_the_guide_cannot_aid_their_own_check():
    start = campaign("gh", party={"roles": {"helper": "Ana"}})
    assert Game(start, aid=20, survival=9).do("move 2,1").party.lost


def test_a_vantage_point_needs_no_compass():
    game = Game(campaign("g", party={"compass": False}), survival=10).decree(gm_overrides.set_lost, True)
    assert game.order(Move(do="vantage")).party.lost is None


def test_a_way_back_can_be_tried_again_the_next_day():
    game = Game(campaign("g"), survival=[9, 10]).decree(gm_overrides.set_lost, True)
    assert game.do("sense-direction").party.lost
    assert game.do("rest", "sense-direction").party.lost is None
