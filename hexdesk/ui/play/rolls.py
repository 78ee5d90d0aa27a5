"""The rolls that the party is waiting for, as one compact grid."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from hexdesk.errors import Refused
from hexdesk.model.party import Answer, Outcome, Roller
from hexdesk.numbers import percent, signed
from hexdesk.rules.checks import Check
from hexdesk.ui.play.conductor import Conductor
from hexdesk.ui.widgets import Chooser, column, label, set_role

_VERDICTS = [
    ("success", "Pass"),
    ("failure", "Fail"),
    ("critical-success", "Crit. pass"),
    ("critical-failure", "Crit. fail"),
]
_WHAT_TO_TYPE = "Type the die plus the sheet’s skill; the app adds the rest."
# So that eight climbers fit a small screen.
_LOW = "QLineEdit, QComboBox { padding-top: 1px; padding-bottom: 1px; min-height: 0 }"


class RollField(QLineEdit):
    """`check` raises Refused for a number that the dice cannot give."""

    def __init__(self, name: str, check: Callable[[int], object], usual: Roller | None = None) -> None:
        super().__init__()
        self.usual, self._check = usual, check
        self.textEdited.connect(lambda: set_role(self, ""))
        self.setAccessibleName(name)
        self.setPlaceholderText("app")
        self.setToolTip("Type what was rolled at the table, or leave it empty for the app to roll.")
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("0000") + 16)
        self.setMaxLength(6)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    @property
    def by_hand(self) -> bool:
        return self.usual in ("face", "total")

    def number(self) -> int | None:
        """A refusal marks the field, and selects its text for another try."""
        if problem := self.problem():
            set_role(self, "wrong")
            self.setFocus()
            self.selectAll()
            raise Refused(problem)
        return int(self._typed()) if self._typed() else None

    def problem(self) -> str:
        if not (text := self._typed()):
            return ""
        if not text.removeprefix("-").isdecimal():
            return f"{self.accessibleName()} must be a whole number."
        try:
            self._check(int(text))
        except Refused as error:
            return f"{self.accessibleName()}: {error}"
        return ""

    def _typed(self) -> str:
        return self.text().strip().replace("−", "-")


class Prompt(QWidget):
    """What the card is waiting for. `submit` is told whether the app is to make the later rolls too."""

    def __init__(self, title: str, submit: Callable[[bool], None], verb: str, has_more: bool = False) -> None:
        super().__init__()
        self.title, self.submit, self.verb, self.has_more = title, submit, verb, has_more

    def take_focus(self) -> None:
        raise NotImplementedError


class Rolls(Prompt):
    """Rows that end in a field, and remarks across the whole width."""

    def __init__(
        self,
        title: str,
        rows: Sequence[Sequence[QWidget]],
        submit: Callable[[bool], None],
        always: str = "",
        has_more: bool = False,
    ) -> None:
        super().__init__(title, submit, "Roll", has_more)
        self._fields = [field for *_, field in rows if isinstance(field, RollField)]
        self.always = QCheckBox(f"Leave {always} to the app from now on")
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(1)
        for index, widgets in enumerate(rows):
            grid.setRowMinimumHeight(index, (self.fontMetrics().height() + 8) * (len(widgets) > 1))
            for place, widget in enumerate(widgets):
                grid.addWidget(widget, index, place, 1, 1 if len(widgets) > 1 else -1)
        self.setStyleSheet(_LOW)
        self.setLayout(column(grid, self.always))
        self.always.setVisible(bool(always))

    def take_focus(self) -> None:
        fields = [field for field in self._fields if field.isEnabled()]
        first = min(
            fields,
            key=lambda field: (bool(field.text()), not field.by_hand, field.usual == "app"),
            default=None,
        )
        (first or next(iter(self.findChildren(Chooser)))).setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """After a number, Enter goes on to the next player who may have rolled; or else it rolls."""
        field, enter = self.focusWidget(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        rest = (
            self._fields[self._fields.index(field) + 1 :]
            if isinstance(field, RollField) and field.text() and not field.problem()
            else []
        )
        waiting = [each for each in rest if each.isEnabled() and not each.text() and each.usual != "app"]
        if enter and self.has_more and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.submit(True)
        elif enter and waiting:
            next((each for each in waiting if each.by_hand), waiting[0]).setFocus()
        else:
            event.ignore()


class _Row:
    def __init__(self, check: Check, usual: Roller | None) -> None:
        self.check = check
        faces = "{}d{}".format(*check.test.dice)
        dice: list[tuple[Any, str]] = [("face", faces)]
        if check.test.adds_score and check.base is not None:
            dice.append(("total", f"{faces}{signed(check.base)}"))
        self._ways = (dice if check.base is not None else []) + (_VERDICTS if check.graded else [])
        self.way: Any = next(way for way in (usual, "total", "face", "success") if way in dict(self._ways))
        self.how = Chooser(f"How {check.who} rolls", self._choose)
        self.how.setToolTip("What you type. Hexdesk adds every other modifier. Or just say how it went.")
        self.how.setFixedWidth(self.how.fontMetrics().horizontalAdvance("1d20+00") + 34)
        self.typed = RollField(f"{check.who}’s roll", self._natural, usual)
        self._choose(self.way)

    def _natural(self, typed: int) -> int:
        return self.check.natural_from(typed, with_skill=self.way == "total")

    def _choose(self, way: Any) -> None:
        self.way = way
        self.how.offer(self._ways, way)
        self.typed.setEnabled(way in ("total", "face"))
        self.typed.setPlaceholderText("app" * self.typed.isEnabled())

    def widgets(self, whole: bool) -> list[tuple[QWidget, ...]]:
        """What is needed; and under it how that comes about, where there is more to say."""
        check, test = self.check, self.check.test
        target = test.target_text(check.score)
        if check.base is None:
            aim, detail = "not on the sheet", f"{f'{check.terms()}. ' * whole}Say how it goes."
        else:
            aim = (
                test.base_text(check.score)
                if test.adds_score or not target
                else target.removeprefix("needing ")
            )
            aim += f" · {percent(check.chance())}" if check.graded else ""
            itemised = whole or any(value for _, value in check.modifiers)
            detail = check.terms(whole).removesuffix(f", {target}" * (not test.adds_score)) * itemised
            detail = f"Skill {detail}" if detail and not whole else detail
        line = (label(f"{check.who}: {aim}", wrap=True), self.how, self.typed)
        remark = label(detail, "quiet", wrap=True)
        remark.setContentsMargins(12, 0, 0, 4)
        return [line, (remark,)] if detail else [line]

    def answer(self) -> Answer:
        if self.way in get_args(Outcome):
            return Answer(outcome=self.way)
        if (number := self.typed.number()) is None:
            return Answer()
        return Answer(natural=self._natural(number))


def check_rolls(conductor: Conductor, checks: list[Check]) -> Rolls:
    usual = {member.name: member.rolls for member in conductor.party.members}
    rows = [_Row(check, usual.get(check.who, {}).get(check.kind)) for check in checks]

    def submit(auto: bool) -> None:
        answers = [each.answer() for each in rows]
        last_by_hand = rolls.always.isChecked() and rollable == 1
        rollers: list[tuple[str, str, Roller]] = [
            (each.check.who, each.check.kind, "app" if answer.natural is None or last_by_hand else each.way)
            for each, answer in zip(rows, answers, strict=True)
            if answer.natural is not None or (rolls.always.isChecked() and not answer.outcome)
        ]
        conductor.answer(answers, rollers, auto)

    shared = len({check.summary() for check in checks}) == 1
    secret = any(check.secret == "wholly" for check in checks)
    rollable = sum(check.base is not None for check in checks)
    lines = [line for each in rows for line in each.widgets(whole=not shared)]
    if any(check.test.adds_score and check.base is not None for check in checks):
        lines.append((label(_WHAT_TO_TYPE, "quiet", wrap=True),))
    rolls = Rolls(
        (checks[0].summary() if shared else "Rolls") + " · secret" * secret,
        lines,
        lambda auto: conductor.attempt(partial(submit, auto)),
        ("", "this kind of roll", "the empty ones")[min(rollable, 2)],
        has_more=True,
    )
    return rolls
