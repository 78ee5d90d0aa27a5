"""The Play menu: travelling, and what the GM can declare."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec import Meta

from hexdesk.model.record import Record, exact
from hexdesk.travel import course, decrees
from hexdesk.travel.round import Round
from hexdesk.travel.wording import plural_unit
from hexdesk.ui.mode import Command
from hexdesk.ui.play.asides import start_action, start_encounter, start_foraging, start_resupplying
from hexdesk.ui.play.conductor import CAMP, Conductor
from hexdesk.ui.play.proposer import Question

TRAVEL, HERE, RULINGS, PAGES = -4, -3, -2, -1  # the menu's groups


class _Rest(Record, frozen=True, kw_only=True):
    nights: Annotated[int, Meta(title="Nights", ge=1, le=365)] = 7


class _Spending(Record, frozen=True, kw_only=True):
    amount: Annotated[Fraction, exact("How many", 0, 48)] = Fraction(1)
    reason: Annotated[str, Meta(title="On what")] = ""


class _Left(Record, frozen=True, kw_only=True):
    left: Annotated[Fraction, exact("How many", 0, 999), Meta(extra={"running": True})]


def play_commands(conductor: Conductor) -> list[Command]:
    session = conductor.session

    def units() -> str:
        return plural_unit(session.book.march.unit)

    def explore() -> None:
        actions = Round(session.campaign, conductor.party).march.actions()
        start_action(conductor, next(action for action in actions if action.move.do == "explore"))

    def rest() -> None:
        def apply(wish: _Rest) -> None:
            conductor.act(*[CAMP] * wish.nights)

        conductor.aside = Question("Rest here", _Rest(), ("nights",), "Rest", apply)

    def spend() -> None:
        def apply(wish: _Spending) -> None:
            spent = decrees.spend(session.campaign, conductor.party, wish.amount, wish.reason.strip())
            conductor.conclude("Spend time", spent)

        conductor.aside = Question(f"Spend {units()}", _Spending(), ("amount", "reason"), "Spend", apply)

    def set_left() -> None:
        now = _Left(left=Fraction(Round(session.campaign, conductor.party).march.gauge().left))

        def apply(wish: _Left) -> None:
            campaign = session.campaign
            if wish != now:
                campaign = decrees.set_gauge(campaign, conductor.party, wish.left)
            conductor.conclude("Set what is left of the day", campaign)

        conductor.aside = Question(f"Set the {units()} left today", now, ("left",), "Set", apply)

    def toggle_lost() -> None:
        lost = not conductor.party.lost
        name = f"Declare the party {'lost' if lost else 'found'}"
        conductor.decree(name, partial(decrees.set_lost, lost=lost))

    def chart() -> None:
        conductor.decree("Mark explored", lambda c, p: decrees.chart(c, p, course.true_place(p)))

    def command(group: int, text: str, act: Callable[[], object], key: str = "", icon: str = "") -> Command:
        return Command("Play", text, conductor.attempting(act), key, icon, lambda: conductor.placed, group)

    return [
        command(TRAVEL, "Go a &step", partial(conductor.go, "step"), "F5"),
        command(TRAVEL, "Go for a &day", partial(conductor.go, "day"), "F6"),
        command(TRAVEL, "Go &all the way", partial(conductor.go, "end"), "F7"),
        command(HERE, "&Camp", partial(conductor.act, CAMP), "F8", "tent"),
        command(HERE, "&Explore or survey", explore, "Shift+F6", "magnify-scan"),
        command(HERE, "&Forage", partial(start_foraging, conductor), "Shift+F7", "food-apple-outline"),
        command(HERE, "Roll an e&ncounter", partial(start_encounter, conductor), "Shift+F8", "paw"),
        command(RULINGS, "Roll on a &table…", partial(start_encounter, conductor, ask=True)),
        command(RULINGS, "Resupply…", partial(start_resupplying, conductor)),
        command(RULINGS, "&Rest for days…", rest),
        command(RULINGS, "Spend &MP or hours…", spend),
        command(RULINGS, "Set what is &left of the day…", set_left),
        command(RULINGS, "Declare the party l&ost or found", toggle_lost),
        command(RULINGS, "Mark this hex e&xplored", chart),
        command(RULINGS, "Redo the last move with m&y rolls", conductor.overrule),
    ]
