"""Carries out a party's plan, a round at a time, until something needs the GM."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from hexdesk.errors import Refused
from hexdesk.grid import Hex
from hexdesk.model.campaign import Campaign
from hexdesk.model.party import Move, Order, Party
from hexdesk.rules.checks import Check
from hexdesk.rules.listing import listed
from hexdesk.rules.march import March
from hexdesk.rules.passage import Step
from hexdesk.rules.task import MOST_ROUNDS, Task
from hexdesk.travel import upkeep
from hexdesk.travel.course import bearing_from, on_course
from hexdesk.travel.live_table import Hands, RollsNeeded
from hexdesk.travel.round import Round, title_of

_UPKEEP_AFTER = {"camp": upkeep.after_camp, "step": upkeep.after_step}


class Beat(NamedTuple):
    """The campaign after a hex, a camp or a stop."""

    campaign: Campaign
    name: str  # for the undo menu
    closes: bool = True  # whether the next beat is another undo step
    stop: str = ""  # why travel has stopped short, or what the GM should know


def carry_out(campaign: Campaign, party: Party, order: Order, hands: Hands) -> Iterator[Beat]:
    """Raises Refused, having changed nothing, if the very first round is not allowed."""
    return _Run(campaign, party, order, hands).beats()


def pending_rolls(campaign: Campaign, party: Party) -> list[Check]:
    """What the party's order is waiting for."""
    if not party.order or not party.plan:
        return []
    march = Round(campaign, party, Hands(gm=True, ask_all=True), party.order.answers).march
    try:
        march.task(march.step(party.plan[0])).advance(True)
    except RollsNeeded as needed:
        return needed.checks
    except Refused:
        pass
    return []


def who_is_down(march: March) -> str:
    if not (names := march.names(march.fallen())):
        return ""
    return f"{listed(list(names))} {'is' if len(names) == 1 else 'are'} down: heal, carry or camp."


class _Run:
    def __init__(self, campaign: Campaign, party: Party, order: Order, hands: Hands) -> None:
        self._campaign, self._party = campaign, replace(party, order=None)
        self._order, self._hands = order, hands
        self._name = "Travel"
        self._begun = True  # the GM has seen what the present move holds
        self._fresh = True  # nothing has happened yet
        self._rounds = 0
        self._news = ""  # a reason to stop, once the party has reached the hex's centre

    def beats(self) -> Iterator[Beat]:
        while self._party.plan:
            try:
                beat = self._round()
            except RollsNeeded as needed:
                waiting = replace(self._party, order=replace(self._order, answers=needed.answered))
                yield Beat(self._campaign.with_party(waiting), self._name, closes=False)
                return
            except Refused as error:
                if self._fresh:
                    raise
                beat = self._beat(str(error))
            self._fresh = False
            if beat:
                yield beat
                if beat.stop or (self._order.until == "step" and beat.closes):
                    return

    def _beat(self, stop: str = "", closes: bool = True) -> Beat:
        return Beat(self._campaign.with_party(self._party), self._name, closes or bool(stop), stop)

    def _round(self) -> Beat | None:
        self._party = on_course(self._campaign, self._party)
        if not self._party.plan:
            return self._beat()
        order, move = self._order, self._party.plan[0]
        if move.do == "camp":
            if not self._begun and order.until == "day":
                return self._beat("The plan is to camp here.")
            if encounter := self._upkeep(upkeep.before_camp):
                self._name = "Camp"
                return self._beat(encounter)
        round = Round(self._campaign, self._party, self._hands, order.answers, order.auto)
        march = round.march
        if move.do != "camp" and (down := who_is_down(march)):
            return self._beat(down)
        step = march.step(move)
        task = march.task(step)
        if not self._begun and (pause := self._pause_before(move, task)):
            return self._beat(pause)
        self._begun = True
        if task.pending() and task.must_rest():
            return self._rest(march)
        if move.do != "arrive" or self._fresh:
            place = round.world.number(step.target)
            self._name = {"step": f"Step to {place}", "camp": "Camp"}.get(
                move.do, task.why.partition(":")[0] or "Travel"
            )
        task.advance(True)
        self._order = replace(order, answers=())
        if not task.pending():
            return self._finish(round, move, step, task)
        task.save()
        self._campaign, self._party = round.close()
        self._rounds += 1
        hopeless = "The party is getting nowhere." if self._rounds >= MOST_ROUNDS else ""
        stop = march.interruption or who_is_down(march) or hopeless
        return self._beat(stop) if stop else None

    def _pause_before(self, move: Move, task: Task) -> str:
        if not self._hands.gm:
            return ""
        if move.intended:
            return "The party is lost: say where its next step really leads."
        return "Stopped before a hazard." if task.hazard() else ""

    def _rest(self, march: March) -> Beat:
        if self._order.until != "end":
            return self._beat("That is all for today: the party has to camp.")
        if self._party.idle_days >= (most := self._campaign.rules.idle_days):
            self._party = replace(self._party, idle_days=0)
            return self._beat(f"The party has gone {most} days without a step.")
        if encounter := self._upkeep(upkeep.before_camp):
            return self._beat(encounter)
        round = Round(self._campaign, self._party, self._hands)
        round.march.camp(True)
        self._campaign, self._party = round.close(idle_days=self._party.idle_days + 1)
        return self._beat(self._upkeep(upkeep.after_camp), closes=False)

    def _upkeep(self, part: Callable[[Campaign, Party], tuple[Campaign, Party, str]]) -> str:
        """Returns what travel must stop for, if anything."""
        self._campaign, self._party, event = part(self._campaign, self._party)
        return event

    def _finish(self, round: Round, move: Move, step: Step, task: Task) -> Beat:
        march, plan = round.march, self._party.plan[1:]
        was_lost = march.believed
        task.finish()
        if was_lost and march.believed and move.do == "step":
            # Going astray again, or back over the side where it stands, does not feel like getting on.
            got_on = march.at == step.target and task.why
            march.believed = move.intended or (_same_step_from(was_lost, step, march) if got_on else was_lost)
        swept = bool(task.swept_to())
        if move.do == "step" and march.at != step.target and not move.intended and any(m.to for m in plan):
            plan = (move, *plan)  # the hex that it missed is still part of the way
        self._campaign, self._party = round.close(plan=plan, idle_days=0)
        event = self._upkeep(_UPKEEP_AFTER[move.do]) if move.do in _UPKEEP_AFTER else ""
        if swept and plan:
            self._party = on_course(self._campaign, self._party, astray=True)
        self._order, self._begun, self._rounds = replace(self._order, auto=False), False, 0
        if self._hands.gm:
            self._news = self._news or self._worth_a_stop(round, move, swept)
        stop = " ".join(filter(None, (march.interruption, who_is_down(march) * (move.do != "camp"), event)))
        following = plan[0].do if plan else ""
        if not stop and not swept and (move.do, following) in (("step", "arrive"), ("camp", "camp")):
            return self._beat(closes=False)
        self._drop_finished_arrival()
        return self._beat(f"{stop} {self._news}".strip())

    def _drop_finished_arrival(self) -> None:
        """Where entering a hex is all there is to reaching its centre, no empty move is left in the plan."""
        party = self._party
        if not party.plan or party.plan[0].do != "arrive":
            return
        if party.plan[0].to in (None, bearing_from(self._campaign, party)):
            march = Round(self._campaign, party).march
            if not march.task(march.step(party.plan[0])).pending():
                self._party = replace(party, plan=party.plan[1:])

    def _worth_a_stop(self, round: Round, move: Move, swept: bool) -> str:
        rules, world, at = self._campaign.rules, round.world, round.march.at
        if swept:
            return f"The river has carried the party to {world.number(at)}."
        if move.do == "step" and world.is_keyed(at) and rules.stop_at_keyed:
            names = ", ".join(map(title_of, world.sites_at(at)))
            return f"{world.number(at)} is keyed{': ' * bool(names)}{names}."
        if round.sighted and rules.stop_at_sighted:
            return f"In sight: {', '.join(map(title_of, round.sighted))}."
        return ""


def _same_step_from(believed: Hex, step: Step, march: March) -> Hex:
    layout = march.land.layout
    onward = layout.neighbour(believed, layout.direction(step.origin, step.target))
    return onward if onward in march.land.frame else believed
