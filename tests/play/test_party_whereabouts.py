"""Where the day slider puts a party."""

from msgspec.structs import replace

from hexdesk.model.party import Move
from hexdesk.play.party_whereabouts import party_place_on
from tests.builders import Game, at, campaign


def test_its_journal_gives_the_past_and_its_plan_the_future():
    game = Game(campaign("g" * 16)).do("travel 5,1", "rest")
    party = replace(game.party, plan=tuple(Move(to=at(f"{column},1")) for column in range(6, 16)))
    places = [party_place_on(game.campaign.with_party(party), party, day) for day in (1, 2, 3, 4, 99)]
    assert [place.at.column for place in places] == [5, 9, 13, 15, 15]
