"""What the party can do where it stands, and what the GM can declare."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Annotated

from msgspec import Meta
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from hexdesk.model.party import Move, Transport
from hexdesk.model.record import Record, exact
from hexdesk.rules.march import Action
from hexdesk.travel import course, decrees
from hexdesk.travel.round import Round
from hexdesk.ui.forms import FormDialog
from hexdesk.ui.mode import Command
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.widgets import button, caption, clear, menu_button

_COLUMNS = 3
_ROW_WIDTH = 364  # of the dock as it first opens


class _Rest(Record, frozen=True, kw_only=True):
    nights: Annotated[int, Meta(title="Nights", ge=1, le=365)] = 7


class _Spending(Record, frozen=True, kw_only=True):
    amount: Annotated[Fraction, exact("MP or hours", 0, 48)] = Fraction(1)
    reason: Annotated[str, Meta(title="On what")] = ""


class _Left(Record, frozen=True, kw_only=True):
    left: Annotated[Fraction, exact("MP or hours left", 0, 999)]


def play_commands(parent: QWidget, conductor: Conductor) -> list[Command]:
    session = conductor.session

    def placed() -> bool:
        return bool(session.party and session.party.at)

    def ask(title: str, record: Record, apply: Callable[..., None]) -> None:
        def applied(answer: Record) -> None:
            apply(answer)
            conductor.updated.emit()

        dialog = FormDialog(parent, title, record, session, applied)
        dialog.form.focus(type(record).__struct_fields__[1])
        dialog.open()

    def rest() -> None:
        ask("Rest", _Rest(), lambda wish: conductor.act(*[Move(do="camp")] * wish.nights))

    def spend() -> None:
        def apply(wish: _Spending) -> None:
            conductor.decree("Spend time", lambda c, p: decrees.spend(c, p, wish.amount, wish.reason.strip()))

        ask("Spend part of the day", _Spending(), apply)

    def set_left() -> None:
        now = _Left(left=Fraction(Round(session.campaign, conductor.party).march.gauge().left))

        def apply(wish: _Left) -> None:
            if wish != now:
                conductor.decree("Set the day’s gauge", lambda c, p: decrees.set_gauge(c, p, wish.left))

        ask("What is left of the day", now, apply)

    def toggle_lost() -> None:
        conductor.decree(
            "Found" if conductor.party.lost else "Lost", lambda c, p: decrees.set_lost(c, p, not p.lost)
        )

    def chart() -> None:
        conductor.decree("Mark explored", lambda c, p: decrees.chart(c, p, course.true_place(p)))

    def command(
        text: str, act: Callable[[], object], shortcut: str = "", icon: str = "", group: int = 0
    ) -> Command:
        return Command("Play", text, partial(conductor.attempt, act), shortcut, icon, placed, group)

    return [
        command("Go a &step", partial(conductor.go, "step"), "F5", group=-3),
        command("Go for a &day", partial(conductor.go, "day"), "F6", group=-3),
        command("Go &all the way", partial(conductor.go, "end"), "F7", group=-3),
        command("&Camp", partial(conductor.act, Move(do="camp")), "F8", "tent", -3),
        command("&Rest for days…", rest, group=-2),
        command("Spend &MP or hours…", spend, group=-2),
        command("Set what is &left of the day…", set_left, group=-2),
        command("Declare the party l&ost or found", toggle_lost, group=-2),
        command("Mark this hex e&xplored", chart, group=-2),
        command("Redo the last move with m&y rolls", conductor.overrule, group=-2),
    ]


class ActionButtons(QWidget):
    def __init__(self, conductor: Conductor) -> None:
        super().__init__()
        self._conductor = conductor
        self.commands = play_commands(self, conductor)
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(4)
        self._shown: list[Action] | None = None
        self._more = QMenu("More", self)
        self._more.aboutToShow.connect(self._list_more)

    def show_actions(self, actions: list[Action]) -> None:
        if actions == self._shown:
            return
        self._shown = actions
        clear(self._grid)
        more = menu_button("More", self._more, "dots-horizontal")
        camp = button("Camp", partial(self._do, Action(Move(do="camp"), "Camp")), "tent")
        own = (button(caption(action.label[:18]), partial(self._do, action)) for action in actions)
        buttons = (camp, *own, more)
        one_row = sum(each.sizeHint().width() + self._grid.spacing() for each in buttons) <= _ROW_WIDTH
        for index, each in enumerate(buttons):
            self._grid.addWidget(each, *divmod(index, len(buttons) if one_row else _COLUMNS))

    def _do(self, action: Action) -> None:
        conductor = self._conductor

        def act(move: Move) -> None:
            conductor.attempt(partial(conductor.act, move))

        if action.choices:
            FormDialog(self, action.label, action.move, conductor.session, act, "Go", action.choices).open()
        else:
            act(action.move)

    def _list_more(self) -> None:
        conductor, party = self._conductor, self._conductor.party
        self._more.clear()
        for command in self.commands:
            if command.group == -2:
                self._more.addAction(command.text, command.run)
        self._more.addSeparator()
        for transport in party.transports:
            if transport.at is None:
                self._add_transport(f"Leave {transport.name} here", decrees.leave, transport)
            elif transport.at == party.at:
                self._add_transport(f"Take {transport.name} along", decrees.fetch, transport)
        self._more.addSeparator()
        ask = self._more.addAction("Ask me for every roll")
        ask.setCheckable(True)
        ask.setChecked(conductor.ask_all)
        ask.toggled.connect(conductor.ask_for_every_roll)

    def _add_transport(self, text: str, decree: Callable[..., object], transport: Transport) -> None:
        change = partial(self._conductor.decree, text, partial(decree, transport=transport))  # type: ignore[arg-type]
        self._more.addAction(caption(text), partial(self._conductor.attempt, change))
