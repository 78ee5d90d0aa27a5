"""What a GM types at the table: rolls, and changes to a running number."""

from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.model.party import Move, RollAnswer, TravelOrder
from hexdesk.numbers import read_sum
from hexdesk.play.party_edits import with_member
from hexdesk.play.run import run_plan
from hexdesk.rules.books.gurps.dice import ThreeD6
from hexdesk.rules.books.pf2e.dice import D20
from hexdesk.rules.core.checks import SUCCESS, Check, Damage
from hexdesk.rules.core.live_dice import RollPolicy
from tests.builders import at, campaign, member, road


@given(st.integers(1, 20), st.integers(-5, 40), st.integers(-10, 24))
def test_a_called_total_is_the_die_plus_the_sheet_whatever_the_app_adds(die, skill, modifier):
    check = Check("climb", "Ana", "Athletics", D20(15), skill, (("an ally", modifier),))
    assert check.natural_from(die + skill, with_skill=True) == die


def test_a_called_14_at_11_with_an_allys_2_is_a_success():
    check = Check("climb", "Ana", "Athletics", D20(15), 11, (("an ally", 2),))
    assert check.test.grade(check.natural_from(14, with_skill=True), check.score) == (SUCCESS, 16)


@pytest.mark.parametrize(
    ("test", "with_skill", "typed", "reason"),
    [
        (D20(15), True, 8, "1d20+10 cannot roll 8: it gives 11 to 30."),
        (D20(15), True, 31, "1d20+10 cannot roll 31: it gives 11 to 30."),
        (D20(15), False, 21, "1d20 cannot roll 21: it gives 1 to 20."),
        (ThreeD6(), False, 2, "3d6 cannot roll 2: it gives 3 to 18."),
        (Damage((1, 4)), False, 5, "1d4 cannot roll 5: it gives 1 to 4."),
    ],
)
def test_an_impossible_check_is_refused(test, with_skill, typed, reason):
    with pytest.raises(Refused) as refusal:
        Check("skill", "Ana", "Skill", test, 10).natural_from(typed, with_skill)
    assert str(refusal.value) == reason


def test_an_impossible_roll_saved_in_mid_move_still_counts_as_its_total():
    start = campaign("gm", members=[member(pf2e={"athletics": 10})], paths=road("1,1", "2,1", kind="trail"))
    party = replace(start.parties[0], plan=(Move(to=at("2,1")),))
    *_, last_step = run_plan(
        start, party, TravelOrder(answers=(RollAnswer(natural=-2),)), RollPolicy(gm=True)
    )
    assert last_step.campaign.parties[0].journal[0].text == "Ana: Athletics (Climb) +10; total 8: failure."


@pytest.mark.parametrize(
    ("text", "value"),
    [("-12", 35), ("−12", 35), ("+5", 52), ("38-9", 29), ("20", 20), ("-2 - 3 + 1", 43), ("=-3", -3)],
)
def test_a_running_number_takes_changes_and_sums(text, value):
    assert read_sum(text, 47) == value


def test_a_sum_keeps_fractions_and_needs_no_present_value():
    assert (read_sum("-1/2", Fraction(4)), read_sum("-3", None)) == (Fraction(7, 2), -3)


@pytest.mark.parametrize("text", ["", "-", "38-", "3--2", "a lot"])
def test_what_is_no_sum_is_refused(text):
    with pytest.raises(ValueError, match="such as 38-9"):
        read_sum(text, 47)


def test_the_party_sheet_refuses_hp_below_the_rulebooks_lowest():
    start = campaign("g")
    party = start.parties[0]
    with pytest.raises(Refused, match="Ana’s HP cannot go below 0"):
        with_member(start, party, replace(party.members[0], hp=-1))
