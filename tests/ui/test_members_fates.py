"""Members die, retire, join and gain levels."""

import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from hexdesk.errors import Refused
from hexdesk.model.party import JournalLine, Member
from hexdesk.model.supplies import Supplies
from hexdesk.play import split_merge
from hexdesk.play.imported_members import with_imported_member
from hexdesk.play.members import one_level_up
from hexdesk.play.upkeep.supplies import supply_levels
from hexdesk.rules.registry import rulebook_of
from tests.builders import campaign, member
from tests.ui.driver import LEFT
from tests.ui.play_steps import TWO_MEMBERS, highway, open_in_play


def choose(gm, name, entry):
    QTest.mouseClick(gm.find(f"{name}’s status"), LEFT)
    gm.pick(entry)


def fates(party):
    return [line.text for line in party.journal if line.kind in ("member", "death")]


def under_way(game, **changes):
    return game.with_party(replace(game.parties[0], day=3, **changes))


def test_the_dead_stop_eating_setting_the_pace_and_guiding(gm):
    game = highway(3, members=[member(), member("Bo", pf2e={"speed": 10})])
    open_in_play(gm, under_way(game, supplies=Supplies(rations=10), roles={"guide": "Bo"}))
    slow = gm.find("Left today").text()
    choose(gm, "Bo", "Dies")
    party = gm.session.party
    assert fates(party) == ["Bo died."] and party.roles == {} and len(party.members) == 2
    assert supply_levels(gm.campaign, party)[0].daily == 1
    assert gm.find("Left today").text() != slow
    assert "Bo’s HP" not in [each.accessibleName() for each in gm.visible()]


def test_a_party_whose_last_member_dies_goes_on_with_a_newcomer(gm):
    open_in_play(gm, under_way(highway(3), supplies=Supplies(rations=10)))
    gm.fill("Ana’s HP", "0")
    gm.key("Return")
    gm.button("Dies")
    gm.key("F8")
    assert "Nobody is left" in gm.text() and gm.session.party.day == 3
    gm.button("Add or bring back")
    gm.pick("Someone joins")
    gm.type("Cy")
    gm.fill("max_hp", "18")
    gm.key("Return", "F8")
    assert fates(gm.session.party) == ["Ana died.", "Cy joined the party."]
    assert (gm.session.party.members[1].hp, gm.session.party.day) == (18, 4)


@pytest.mark.parametrize(
    ("system", "said"), [("pf2e", "Reaches level"), ("gurps", "Gains a level"), ("5e", "Gains a level")]
)
def test_a_level_is_gained_under_any_rulebook(gm, system, said):
    open_in_play(gm, campaign("ggg", system=system))
    choose(gm, "Ana", said)
    assert fates(gm.session.party) == ["Ana reached level 4." if system == "pf2e" else "Ana gained a level."]


def test_the_sheet_tells_of_fates_but_not_of_a_new_name(gm):
    open_in_play(gm, under_way(highway(3, members=TWO_MEMBERS)))
    gm.button("Party sheet")
    assert "On foot: recovers 4 MP a night, up to 6." in gm.text()
    gm.fill("name", "Anna")
    gm.fill("level", "5")
    gm.fill("status", "Retired")
    gm.button("Add a member")
    gm.fill("name", "Cy")
    gm.button("OK")
    assert fates(gm.session.party) == ["Anna reached level 5.", "Anna retired.", "Cy joined the party."]
    gm.button("Party sheet")
    gm.fill("status", "Active")
    gm.button("OK")
    assert fates(gm.session.party)[-1] == "Anna rejoined the party."


def test_half_typed_hp_does_not_reach_a_namesake(gm):
    game = highway(3)
    open_in_play(gm, game.with_party(replace(game.parties[0], id="others", name="Others")))
    gm.fill("Ana’s HP", "7")
    gm.session.view_party("others")
    gm.settle()
    gm.view.setFocus()
    assert [party.members[0].hp for party in gm.campaign.parties] == [7, 30]


def test_gurps_shows_miles_a_day(gm):
    open_in_play(gm, campaign("ggg", system="gurps"))
    assert gm.find("Left today").text().endswith("mi/day")


def test_the_dead_stay_behind_in_a_split_and_come_through_a_merge():
    game = highway(3, members=[member(), member("Bo"), member("Cy", status="dead")])
    with pytest.raises(Refused, match="at least one to stay"):
        split_merge.split_party(game, game.parties[0], "Scouts", ["Ana", "Bo"])
    game = split_merge.split_party(game, game.parties[0], "Scouts", ["Bo"])
    assert [[each.name for each in party.members] for party in game.parties] == [["Ana", "Cy"], ["Bo"]]
    (party,) = split_merge.merge_parties(game, *game.parties).parties
    assert [each.status for each in party.members] == ["active", "dead", "active"] and not fates(party)


def test_importing_a_higher_level_or_a_newcomer_says_so():
    game = under_way(highway(3), journal=(JournalLine(day=1, text="Set out."),))
    higher = one_level_up(rulebook_of(game), game.parties[0].members[0])
    game = with_imported_member(game, game.parties[0], higher)
    game = with_imported_member(game, game.parties[0], Member(name="Cy"))
    assert fates(game.parties[0]) == ["Ana reached level 4.", "Cy joined the party."]
