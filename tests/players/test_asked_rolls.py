"""The rolls on the players' screen, and the marks on their map."""

import pytest
from msgspec.structs import replace

from hexdesk.grid import ACROSS, Hex
from hexdesk.knowledge.players_view.rolls import AskedRoll
from hexdesk.model.party import LostState, Move, TravelOrder
from hexdesk.play.players_screen import asked_rolls
from hexdesk.play.run import pending_rolls, run_plan
from hexdesk.render.overlays.tokens import beside_site
from hexdesk.rules.core.live_dice import RollPolicy
from tests.builders import campaign, member

CLIMBER = [member(pf2e={"athletics": 7})]
TRAIL = [{"kind": "trail", "hexes": ["1,1", "2,1"]}]  # so that no Survival roll comes first


def waiting(start):
    """The campaign once the GM has ordered a step east, and is asked for its first rolls."""
    party = replace(start.parties[0], plan=(Move(to=Hex(2, 1)),))
    *_, last = run_plan(start, party, TravelOrder(), RollPolicy(gm=True))
    assert pending_rolls(last.campaign, last.campaign.parties[0])
    return last.campaign


def shown(game):
    return asked_rolls(game, game.parties[0])


@pytest.mark.parametrize("dc", [12, 30])
def test_a_climb_is_shown_without_its_dc(dc):
    game = campaign("gm", members=CLIMBER, paths=TRAIL, hexes={"2,1": {"pf2e": {"climb_dc": dc}}})
    assert shown(waiting(game)) == (AskedRoll("Ana", "Athletics (Climb)", "+7"),)


def test_hiking_is_shown_with_what_it_needs():
    assert shown(waiting(campaign("gg", system="gurps"))) == (
        AskedRoll("Ana", "Hiking", "12, needing 12 or less"),
    )


def test_a_secret_roll_is_not_shown():
    assert shown(waiting(campaign("gf"))) == ()


def test_nothing_is_shown_while_lost_or_for_a_concealed_hex():
    game = waiting(campaign("gm", members=CLIMBER, paths=TRAIL))
    assert shown(game.with_party(replace(game.parties[0], lost=LostState(believed=Hex(1, 1))))) == ()
    mist = [{"name": "Mist", "conceals": True, "hexes": ["2,1"]}]
    assert shown(waiting(campaign("gm", members=CLIMBER, paths=TRAIL, regions=mist))) == ()


def test_the_screen_shows_the_roll_unless_it_is_blank(gm):
    gm.open(waiting(campaign("gm", members=CLIMBER, paths=TRAIL)))
    gm.key("Shift+F9")
    board = gm.find("Rolls asked for")
    assert board.accessibleDescription() == "Roll Athletics (Climb)\nAna +7"
    gm.key("Ctrl+B")
    assert not board.isVisible()


def test_an_explored_hex_looks_different_from_a_visited_one_and_like_a_mischarted_one(gm):
    def picture(state):
        gm.open(campaign("ggg", party={"fog": [f"v{state}s"]}))
        gm.wait_for(lambda: gm.window.player_screen.is_up_to_date)
        return gm.window.player_screen.preview.grab().toImage()

    gm.key("Shift+F9")
    assert picture("v") != picture("e") == picture("m")


@pytest.mark.parametrize("point", [(0, 0), (10, 0), (0, -45)])
def test_a_token_keeps_clear_of_a_site(point):
    assert abs(complex(*beside_site(1, (0, 0), point))) >= ACROSS / 2
