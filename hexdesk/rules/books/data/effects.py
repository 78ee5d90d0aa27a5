"""Applies the effects of a rule or an action to the travel state."""

from __future__ import annotations

from typing import TYPE_CHECKING

from hexdesk.model.party import FogState, LineKind
from hexdesk.model.rulebook_data import Effect, Procedure, Supply, Track
from hexdesk.numbers import count_text
from hexdesk.rules.books.data.facts import Facts
from hexdesk.rules.books.data.ladders import both, floored, settled
from hexdesk.rules.books.data.names import title_of
from hexdesk.rules.books.data.rolls import roll_amount
from hexdesk.rules.books.data.subjects import Subjects, anyone, satisfying
from hexdesk.rules.core.steps import Step
from hexdesk.rules.core.trial_arithmetic import (
    PerTrial,
    TrialMask,
    any_,
    maximum,
    minimum,
    not_,
    single,
    single_int,
    where,
)
from hexdesk.rules.core.upkeep_requests import TableDraw
from hexdesk.wording import join_words

if TYPE_CHECKING:
    from hexdesk.rules.books.data.state import DataState

_MAX_ENCOUNTERS = 10  # from one effect


def counts_in_trials(effect: Effect) -> bool:
    return not (effect.reveal or effect.mark or effect.table or effect.note or effect.stop)


class Firing:
    """One rule or action being carried out."""

    def __init__(
        self, state: DataState, procedure: Procedure, step: Step | None, doing: str, at_night: bool = False
    ) -> None:
        self.state, self.procedure = state, procedure
        self._step, self._doing, self._at_night = step, doing, at_night
        self._title = title_of(procedure.id, procedure.title)
        self._is_secret = bool(procedure.roll and procedure.roll.secret)

    def facts(self) -> Facts:
        return Facts(self.state, self._step, self._doing)

    def apply(self, effects: tuple[Effect, ...], subjects: Subjects) -> None:
        """An effect on members is applied to each subject, and one on the party once."""
        state = self.state
        for effect in effects if subjects else ():
            if state.in_trials and not counts_in_trials(effect):
                continue
            facts = self.facts()
            concerned = satisfying(subjects, facts, effect.condition) if effect.condition else subjects
            if effect.hp or effect.each or (effect.track and state.book.tracks[effect.track].of == "member"):
                for member, mask in concerned.items():
                    self._apply(effect, facts.of(member), mask, [member])
            elif concerned:
                self._apply(effect, facts.of(next(iter(concerned))), anyone(concerned), [*concerned])

    def _apply(self, effect: Effect, facts: Facts, mask: TrialMask, members: list[int]) -> None:
        state = self.state
        amount = roll_amount(facts, self.procedure, effect, mask)
        if effect.track:
            self._change_track(state.book.tracks[effect.track], members[0], amount, bool(effect.add), mask)
        elif effect.store:
            self._change_store(effect.store, where(mask, floored(amount), 0))
        elif effect.spend:
            self._spend(where(mask, minimum(maximum(amount, 0), facts["left"]), 0), facts)
        elif effect.gain:
            state.today.gain(where(mask, maximum(amount, 0), 0))
        elif effect.end_day:
            state.today.end(mask)
            self._note(f"{self._title}: the party could do no more that day.")
        elif effect.hp:
            self._change_hp(members[0], floored(amount), mask)
        elif effect.encounter:
            self._meet(where(mask, minimum(maximum(floored(amount), 0), _MAX_ENCOUNTERS), 0))
        elif effect.lost:
            state.get_lost(state.at, both(mask, not_(state.lost)))
        elif effect.found:
            state.get_found(self._title, mask)
        elif effect.weather:
            state.change_weather(effect.weather, mask)
        elif effect.reveal:
            state.surveyed[facts.at] = FogState.EXPLORED
            state.searched.append(facts.at)
        elif effect.mark:
            state.mark(effect.mark, facts.at)
        elif state.live:
            self._tell(effect, members)

    def _change_track(self, track: Track, member: int, amount: PerTrial, adds: bool, mask: TrialMask) -> None:
        state, owner = self.state, member if track.of == "member" else None
        old = state.tracks[track.id, owner]
        new = minimum(maximum(floored(amount) + (old if adds else 0), 0), track.max)
        state.set_track(track, owner, settled(where(mask, new, old)))
        if state.live and track.title and new != old:
            name = state.party.name if owner is None else state.members[member].name
            if owner is None and track.max > 1:
                text = f"{track.title}: {new}."
            elif track.max == 1 or not new:
                text = f"{name} {'gained' if new else 'was rid of'} {track.title}."
            else:
                text = f"{name} went {'up' if new > old else 'down'} to {track.title} {new}."
            self._note(text, about=name)

    def _change_store(self, kind: Supply, amount: PerTrial) -> None:
        state = self.state
        state.gathered[kind] = state.gathered.get(kind, 0) + amount
        if state.live and (count := single_int(amount)):
            what = count_text(abs(count), "ration") if kind == "rations" else f"{abs(count)} {kind}"
            self._note(f"{'Found' if count > 0 else 'Lost'} {what}.", kind="action")

    def _spend(self, amount: PerTrial, facts: Facts) -> None:
        state = self.state
        state.pay(amount, facts.using)
        if state.live and amount:
            self._note(f"{self._title}: lost {state.cost_text(single(amount))}.")

    def _change_hp(self, member: int, amount: PerTrial, mask: TrialMask) -> None:
        state, before = self.state, self.state.hp[member]
        if any_(hurt := both(mask, amount < 0)):
            state.hurt(
                member, -amount, hurt, "comes to harm" + ("" if self._is_secret else f" ({self._title})")
            )
        if before is not None and any_(healed := both(mask, amount > 0)):
            state.heal(member, amount, healed)
            if state.live and state.hp[member] != before:
                name = state.members[member].name
                self._note(f"{name} recovered to {state.hp[member]} HP.", about=name)

    def _meet(self, count: PerTrial) -> None:
        state = self.state
        state.encounters = state.encounters + count
        if state.live:
            state.requests.draws += [TableDraw("", self._title, self._at_night)] * single_int(count)

    def _tell(self, effect: Effect, members: list[int]) -> None:
        """The effects that only play has: a table, a note or a stop."""
        state, roll = self.state, self.procedure.roll
        if effect.table:
            state.requests.draws.append(TableDraw(effect.table, self._title, self._at_night))
        elif text := effect.note or effect.stop:
            if self.procedure.each or (roll and roll.who == "each") or text[0].islower():
                names = join_words([state.members[member].name for member in members])
                text = f"{names}{'' if text[0].islower() else ':'} {text}"
            if effect.stop:
                state.interruption = f"{state.interruption} {text}".strip()
                state.dice.note(gm=text)
            else:
                self._note(text, kind="action")

    def _note(self, text: str, kind: LineKind = "upkeep", about: str = "") -> None:
        """What follows from a secret roll is for the GM to tell."""
        if self._is_secret:
            self.state.dice.note(gm=text, kind=kind)
        else:
            self.state.dice.note(text, kind=kind, about=about)
