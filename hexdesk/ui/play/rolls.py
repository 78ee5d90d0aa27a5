"""The rolls that the party is waiting for, as one compact grid."""

from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from hexdesk.errors import Refused
from hexdesk.model.party import Answer, Outcome, Roller
from hexdesk.numbers import percent
from hexdesk.rules.checks import Check, spread
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.widgets import STRETCH, Chooser, button, column, label, row

_VERDICTS = [
    ("success", "Pass"),
    ("failure", "Fail"),
    ("critical-success", "Crit. pass"),
    ("critical-failure", "Crit. fail"),
]


class _Row:
    def __init__(self, check: Check, usual: Roller | None) -> None:
        self.check = check
        dice: list[tuple[Any, str]] = [("total", "Total")] * check.test.adds_score + [("face", "Dice")]
        self._ways = (dice if check.base is not None else []) + (_VERDICTS if check.graded else [])
        self.way: Any = usual if usual in dict(self._ways) else self._ways[0][0]
        self.how = Chooser(f"How {check.who} rolls", self._choose)
        self.how.setFixedWidth(self.how.fontMetrics().horizontalAdvance("Crit. pass") + 26)
        self.typed = QLineEdit()
        self.typed.setAccessibleName(f"{check.who}’s roll")
        self.typed.setPlaceholderText("app")
        self.typed.setToolTip("Type what was rolled at the table, or leave it empty for the app to roll.")
        self.typed.setFixedWidth(38)
        self.typed.setMaxLength(4)
        self.typed.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._choose(self.way)

    def _choose(self, way: Any) -> None:
        self.way = way
        self.how.offer(self._ways, way)
        self.typed.setEnabled(way in ("total", "face"))

    def text(self, whole: bool) -> str:
        check = self.check
        if check.base is None:
            return f"{check.who}: {check.terms(whole)}. Not on the sheet: say how it goes."
        chance = f" · {percent(check.chance())}" if check.graded else ""
        return f"{check.who}: {check.terms(whole)}{chance}{' · secret' * (check.secret == 'wholly')}"

    def answer(self) -> Answer:
        check, text = self.check, self.typed.text().strip().replace("−", "-")
        if self.way in get_args(Outcome):
            return Answer(outcome=self.way)
        if not text:
            return Answer()
        if not text.removeprefix("-").isdecimal():
            raise Refused(f"{check.who}’s roll must be a whole number.")
        if self.way == "total":  # it may hold bonuses that the sheet does not, so any is taken
            return Answer(natural=int(text) - check.score)
        if int(text) not in spread(check.test.dice):
            raise Refused("{}d{} cannot roll {}.".format(*check.test.dice, text))
        return Answer(natural=int(text))


class RollGrid(QWidget):
    def __init__(self, conductor: Conductor, checks: list[Check]) -> None:
        super().__init__()
        self._conductor = conductor
        usual = {member.name: member.rolls for member in conductor.party.members}
        self._rows = [_Row(check, usual.get(check.who, {}).get(check.kind)) for check in checks]
        self._by_hand = [usual.get(check.who, {}).get(check.kind) in ("face", "total") for check in checks]
        shared = len(checks) > 1 and len({check.summary() for check in checks}) == 1
        title = [label(checks[0].summary(), "heading", wrap=True)] if shared else []
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(4)
        for index, each in enumerate(self._rows):
            for place, widget in enumerate((label(each.text(not shared), wrap=True), each.how, each.typed)):
                grid.addWidget(widget, index, place)
            each.typed.returnPressed.connect(partial(self._next_after, index))
        self._always = QCheckBox("Leave the empty ones to the app from now on")
        self._roll = button("Roll", lambda: self._submit(auto=False), role="primary")
        rest = button("Roll the rest", lambda: self._submit(auto=True))
        rest.setToolTip(
            "The app also rolls whatever else this step needs, such as a mountain’s later rounds."
        )
        stop = button("Stop", lambda: conductor.attempt(conductor.drop))
        self.setLayout(column(*title, grid, self._always, row(self._roll, rest, STRETCH, stop)))

    def take_focus(self) -> None:
        fields = [each.typed for each in self._rows if each.typed.isEnabled()]
        usual = [each.typed for each, by_hand in zip(self._rows, self._by_hand, strict=True) if by_hand]
        next(iter((*usual, *fields)), self._roll).setFocus()

    def _next_after(self, index: int) -> None:
        """Enter goes on to the next player who rolls their own dice, and after the last it rolls."""
        waiting = [
            n
            for n in range(index + 1, len(self._rows))
            if self._by_hand[n] and not self._rows[n].typed.text()
        ]
        if waiting and self._rows[index].typed.text():
            self._rows[waiting[0]].typed.setFocus()
        else:
            self._submit(auto=False)

    def _submit(self, auto: bool) -> None:
        def submit() -> None:
            answers = [each.answer() for each in self._rows]
            rollers: list[tuple[str, str, Roller]] = [
                (each.check.who, each.check.kind, "app" if answer.natural is None else each.way)
                for each, answer in zip(self._rows, answers, strict=True)
                if answer.natural is not None or (self._always.isChecked() and not answer.outcome)
            ]
            self._conductor.answer(answers, rollers, auto)

        self._conductor.attempt(submit)
