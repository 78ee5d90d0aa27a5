"""Random play under both rulebooks, beside a twin that is saved and reloaded after every action."""

from fractions import Fraction
from typing import get_args

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test
from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.files.campaign.load import loads
from hexdesk.files.storage.save import dumps
from hexdesk.grid import Hex
from hexdesk.knowledge.discoveries import true_fog
from hexdesk.model.document import Document
from hexdesk.model.party import FogState, Move, Outcome, RollAnswer, TravelOrder
from hexdesk.model.weather import Weather
from hexdesk.play import gm_overrides, party_plan
from hexdesk.play.round import Round
from hexdesk.play.run import pending_rolls, run_plan
from hexdesk.rules.core.live_dice import RollPolicy
from tests.builders import COG, HORSE, campaign, east_of_column_one, member, road

places = st.builds(Hex, st.integers(1, 5), st.integers(1, 4))
untils = st.sampled_from(["step", "day", "end"])


def starting_campaign(system):
    return campaign(
        "ggfms", "hgmfs", "gwgss", "fgmss",
        system=system,
        members=[member(hp=25), member("Bo", pf2e={"speed": 20, "climbing_kit": True}), {"name": "Cy"}],
        party={"roles": {"helper": "Bo"}},
        transports=[HORSE, COG | {"at": "4,3"}],
        rivers=east_of_column_one(3),
        cliffs=[{"high": "2,2", "low": "3,3"}, {"high": "2,1", "low": "3,1", "feet": 10}],
        paths=road("1,1", "1,2", "1,3", "1,4", "2,4"),
        sites=[{"at": "3,3", "name": "Barrow", "visibility": "hidden"}, {"at": "2,4", "name": "Mill"}],
        hexes={"2,3": {"feature": {"cost": 1, "skill": "Survival", "understand_skill": "Lore"}}},
        top={"dice": {"seed": 7}},
    )  # fmt: skip


def play_order(game, party, order, gm):
    return [step.campaign for step in run_plan(game, party, order, RollPolicy(gm=gm))]


class Playing(RuleBasedStateMachine):
    def __init__(self, system):
        super().__init__()
        self.document = Document(starting_campaign(system))
        self.twin = self.document.campaign
        self.first_bytes = dumps(self.twin)

    def act(self, action):
        """`action` gives the versions that the campaign passes through."""
        outcomes = []
        for game in (self.document.campaign, self.twin):
            try:
                outcomes.append(action(game, game.parties[0]))
            except Refused as error:
                assert str(error)
                outcomes.append([game])
        for version in outcomes[0]:
            self.document.edit("Play", version)
        latest = outcomes[1][-1] if outcomes[1] else self.twin
        self.twin = loads(dumps(latest)).campaign

    @rule(target_hex=places, until=untils, gm=st.booleans())
    def go(self, target_hex, until, gm):
        self.act(
            lambda g, p: play_order(
                g, replace(p, plan=party_plan.moves_for_click(g, p, target_hex)), TravelOrder(until=until), gm
            )
        )

    @rule(direction=st.integers(0, 5), until=untils, gm=st.booleans())
    def step(self, direction, until, gm):
        game = self.document.campaign
        other = game.maps[0].layout.neighbour(party_plan.planning_origin(game, game.parties[0]), direction)
        if other in game.maps[0].hex_rect:
            self.go(other, until, gm)

    @rule(until=untils, gm=st.booleans())
    def go_on(self, until, gm):
        self.act(lambda g, p: play_order(g, p, TravelOrder(until=until), gm))

    @rule(choice=st.integers(0, 5), gm=st.booleans())
    def do_something_here(self, choice, gm):
        def action(game, party):
            moves = [Move(do="camp"), *(each.move for each in Round(game, party).state.actions())]
            return play_order(
                game,
                replace(party, plan=(moves[choice % len(moves)], *party.plan)),
                TravelOrder(until="step"),
                gm,
            )

        self.act(action)

    @rule(outcome=st.sampled_from([None, *get_args(Outcome)]), auto=st.booleans())
    def answer(self, outcome, auto):
        def action(game, party):
            if not party.order:
                return []
            checks = pending_rolls(game, party)
            assert checks, "an order is kept only while it waits for a roll"
            answers = (
                *party.order.answers,
                *(RollAnswer(outcome=outcome if c.graded else None) for c in checks),
            )
            return play_order(game, party, replace(party.order, answers=answers, auto=auto), gm=True)

        self.act(action)

    @rule(name=st.sampled_from([None, "Horse", "Cog"]))
    def mount(self, name):
        self.act(lambda g, p: [gm_overrides.mount(g, p, p.transport(name))])

    @rule(weather=st.sampled_from(get_args(Weather)), amount=st.integers(0, 9))
    def weather_and_a_delay(self, weather, amount):
        self.act(lambda g, p: [gm_overrides.set_weather(g, p, weather)])
        self.act(lambda g, p: [gm_overrides.spend(g, p, Fraction(amount, 3), "a fight")])

    @invariant()
    def reloading_changes_nothing_that_follows(self):
        assert dumps(self.document.campaign) == dumps(self.twin)

    @invariant()
    def all_is_within_bounds(self):
        game = self.document.campaign
        party = game.parties[0]
        left, full = Round(game, party).state.day_budget()
        assert 0 <= left <= full and isinstance(left, int | Fraction)
        assert all(each.hp is None or each.hp <= each.full_hp for each in party.members)
        assert true_fog(game, party)[game.maps[0].hex_rect.cell(party.at)] >= FogState.VISITED

    def teardown(self):
        while self.document.undo_name:
            self.document.undo()
        assert dumps(self.document.campaign) == self.first_bytes


@pytest.mark.parametrize("system", ["pf2e", "gurps"])
def test_random_play(system):
    run_state_machine_as_test(
        lambda: Playing(system), settings=settings(max_examples=40, stateful_step_count=40)
    )
