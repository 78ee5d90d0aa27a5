"""The Play menu: travelling, and what the GM can declare."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QWidget

from hexdesk.model.record import Record, exact
from hexdesk.travel import course, decrees
from hexdesk.travel.round import Round
from hexdesk.ui.forms import FormDialog
from hexdesk.ui.mode import Command
from hexdesk.ui.play.asides import start_action, start_encounter, start_foraging
from hexdesk.ui.play.conductor import CAMP, Conductor

TRAVEL, HERE, RULINGS = -4, -3, -2  # the menu's groups


class _Rest(Record, frozen=True, kw_only=True):
    nights: Annotated[int, Meta(title="Nights", ge=1, le=365)] = 7


class _Spending(Record, frozen=True, kw_only=True):
    amount: Annotated[Fraction, exact("MP or hours", 0, 48)] = Fraction(1)
    reason: Annotated[str, Meta(title="On what")] = ""


class _Left(Record, frozen=True, kw_only=True):
    left: Annotated[Fraction, exact("MP or hours left", 0, 999)]


def play_commands(parent: QWidget, conductor: Conductor) -> list[Command]:
    session = conductor.session

    def ask(title: str, record: Record, apply: Callable[..., None]) -> None:
        dialog = FormDialog(parent, title, record, session, apply)
        dialog.form.focus(type(record).__struct_fields__[1])
        dialog.open()

    def explore() -> None:
        actions = Round(session.campaign, conductor.party).march.actions()
        start_action(conductor, next(action for action in actions if action.move.do == "explore"))

    def rest() -> None:
        ask("Rest", _Rest(), lambda wish: conductor.act(*[CAMP] * wish.nights))

    def spend() -> None:
        def apply(wish: _Spending) -> None:
            conductor.decree("Spend time", lambda c, p: decrees.spend(c, p, wish.amount, wish.reason.strip()))

        ask("Spend part of the day", _Spending(), apply)

    def set_left() -> None:
        now = _Left(left=Fraction(Round(session.campaign, conductor.party).march.gauge().left))

        def apply(wish: _Left) -> None:
            if wish != now:
                conductor.decree("Set what is left of the day", partial(decrees.set_gauge, left=wish.left))

        ask("What is left of the day", now, apply)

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
        command(RULINGS, "&Rest for days…", rest),
        command(RULINGS, "Spend &MP or hours…", spend),
        command(RULINGS, "Set what is &left of the day…", set_left),
        command(RULINGS, "Declare the party l&ost or found", toggle_lost),
        command(RULINGS, "Mark this hex e&xplored", chart),
        command(RULINGS, "Redo the last move with m&y rolls", conductor.overrule),
    ]
