"""The move card's prompt for dice rolls, and the base class of all its prompts."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QWidget

from hexdesk.errors import Refused
from hexdesk.model.party import Outcome, RollAnswer, Roller
from hexdesk.numbers import percent_text, signed_text
from hexdesk.play.run import roll_that_led_to
from hexdesk.rules.core.checks import Check, summaries
from hexdesk.ui.modes.play.controller import PlayController
from hexdesk.ui.modes.play.typed_rolls import read_natural
from hexdesk.ui.widgets import DropDown, column, label, set_role

_OUTCOMES = [
    ("success", "Pass"),
    ("failure", "Fail"),
    ("critical-success", "Crit. pass"),
    ("critical-failure", "Crit. fail"),
]
_EDGES = {0: "", 1: ", higher of two", -1: ", lower of two"}  # by `Check.keeps`
_FOLLOW_UP_KINDS = ("damage", "flat")  # rolls that only a failure calls for, whoever rolled that
_WHAT_TO_TYPE = "Type {} plus the sheet’s skill; the app adds the rest."
# So that eight climbers fit a small screen.
_COMPACT_STYLE = "QLineEdit, QComboBox { padding-top: 1px; padding-bottom: 1px; min-height: 0 }"


class RollField(QLineEdit):
    """A field for a roll made at the table. Left empty, it lets the app roll.

    `read` gives the typed text's number, or raises Refused. `usual_roller` is how the member
    made this kind of roll last time.
    """

    def __init__(self, name: str, read: Callable[[str], int], usual_roller: Roller | None = None) -> None:
        super().__init__()
        self.usual_roller, self._read = usual_roller, read
        self.textEdited.connect(lambda: set_role(self, ""))
        self.setAccessibleName(name)
        self.setPlaceholderText("app")
        self.setToolTip("Type the roll, as in 21, 12+9 or 3 4 2. Leave it empty for the app to roll.")
        self.setFixedWidth(self.fontMetrics().horizontalAdvance("00+00") + 16)
        self.setMaxLength(24)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)

    @property
    def usually_typed(self) -> bool:
        return self.usual_roller in ("face", "total")

    def number(self) -> int | None:
        """The typed number, or None if empty. If it is invalid, marks and selects it and raises Refused."""
        if problem := self.problem():
            set_role(self, "wrong")
            self.setFocus()
            self.selectAll()
            raise Refused(problem)
        return self._read(self._typed_text()) if self._typed_text() else None

    def problem(self) -> str:
        """Why the typed text is invalid, or an empty string."""
        if not (text := self._typed_text()):
            return ""
        try:
            self._read(text)
        except Refused as error:
            return f"{self.accessibleName()}: {error}"
        return ""

    def _typed_text(self) -> str:
        return self.text().strip()


class Prompt(QWidget):
    """The base class of the widgets in which the move card asks the GM for something.

    `submit` takes whether the app is to make the move's later rolls too.
    """

    def __init__(
        self, title: str, submit: Callable[[bool], None], submit_text: str, can_roll_the_rest: bool = False
    ) -> None:
        super().__init__()
        self.title, self.submit, self.submit_text, self.can_roll_the_rest = (
            title,
            submit,
            submit_text,
            can_roll_the_rest,
        )

    def take_focus(self) -> None:
        raise NotImplementedError


class RollPrompt(Prompt):
    """A prompt with a grid of rolls.

    Each of `rows` ends in a `RollField`, or is one remark across the whole width. If `leave_what` is
    given, a check box offers to leave those rolls to the app from now on.
    """

    def __init__(
        self,
        title: str,
        rows: Sequence[Sequence[QWidget]],
        submit: Callable[[bool], None],
        leave_what: str = "",
        can_roll_the_rest: bool = False,
    ) -> None:
        super().__init__(title, submit, "Roll", can_roll_the_rest)
        self._fields = [field for *_, field in rows if isinstance(field, RollField)]
        self.leave_to_app = QCheckBox(f"Leave {leave_what} to the app from now on")
        grid = QGridLayout()
        grid.setColumnStretch(0, 1)
        grid.setVerticalSpacing(1)
        for index, widgets in enumerate(rows):
            if len(widgets) == 1:
                grid.addWidget(widgets[0], index, 0, 1, -1)
                continue
            grid.setRowMinimumHeight(index, self.fontMetrics().height() + 8)
            for position, widget in enumerate(widgets):
                grid.addWidget(widget, index, position)
        self.setStyleSheet(_COMPACT_STYLE)
        self.setLayout(column(grid, self.leave_to_app))
        self.leave_to_app.setVisible(bool(leave_what))

    def take_focus(self) -> None:
        """Focuses the field that is likeliest to be typed in, or else the first drop-down."""
        fields = [field for field in self._fields if field.isEnabled()]
        target = min(fields, key=_focus_rank) if fields else next(iter(self.findChildren(DropDown)))
        target.setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """After a number, Enter moves to the next player who may have rolled. Otherwise the dock gets it."""
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        elif self.can_roll_the_rest and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.submit(True)
        elif next_field := self._next_field():
            next_field.setFocus()
        else:
            event.ignore()

    def _next_field(self) -> RollField | None:
        """The empty field to go to, if the focused one holds a valid number."""
        focused = self.focusWidget()
        if not isinstance(focused, RollField) or not focused.text() or focused.problem():
            return None
        later = self._fields[self._fields.index(focused) + 1 :]
        empty = [field for field in later if field.isEnabled() and not field.text()]
        return min((field for field in empty if field.usual_roller != "app"), key=_focus_rank, default=None)


def _focus_rank(field: RollField) -> tuple[bool, bool, bool]:
    """Sorts empty fields first; among them, rolls that are usually typed first and the app's last."""
    return bool(field.text()), not field.usually_typed, field.usual_roller == "app"


class _RollRow:
    """The widgets for one check: a drop-down for the method, and a field for the number.

    The method is "face" (the bare dice are typed), "total" (the dice plus the skill) or an outcome.
    """

    def __init__(self, check: Check, usual_roller: Roller | None) -> None:
        self.check = check
        self._methods = _methods_for(check)
        preferred = (usual_roller, "total", "face", "success")
        self.method: Any = next(method for method in preferred if method in dict(self._methods))
        self._method_box = DropDown(f"How {check.who} rolls", self._set_method)
        self._method_box.setToolTip(
            "What you type. Hexdesk adds every other modifier. Or just say how it went."
        )
        self._method_box.setFixedWidth(self._method_box.fontMetrics().horizontalAdvance("1d20+00") + 34)
        self._field = RollField(f"{check.who}’s roll", self._natural_roll, usual_roller)
        self._set_method(self.method)

    def _natural_roll(self, typed: str) -> int:
        return read_natural(self.check, typed, with_skill=self.method == "total")

    def _set_method(self, method: Any) -> None:
        self.method = method
        self._method_box.set_choices(self._methods, method)
        self._field.setEnabled(method in ("total", "face"))
        self._field.setPlaceholderText("app" if self._field.isEnabled() else "")

    def grid_rows(self, name_the_check: bool) -> list[tuple[QWidget, ...]]:
        """The row with the roll and its target, then a row with its modifiers if there are any to show."""
        check = self.check
        heading = label(f"{check.who}: {_target_text(check)}", wrap=True)
        rows: list[tuple[QWidget, ...]] = [(heading, self._method_box, self._field)]
        if detail := _detail_text(check, name_the_check):
            remark = label(detail, "quiet", wrap=True)
            remark.setContentsMargins(12, 0, 0, 4)
            rows.append((remark,))
        return rows

    def answer(self) -> RollAnswer:
        if self.method in get_args(Outcome):
            return RollAnswer(outcome=self.method)
        return RollAnswer(natural=self._field.number())


def _methods_for(check: Check) -> list[tuple[Any, str]]:
    """The methods by which a check can be answered, each with its text."""
    methods: list[tuple[Any, str]] = []
    if check.base is not None:
        dice = "{}d{}".format(*check.test.dice)
        methods.append(("face", dice))
        if check.test.adds_score:
            methods.append(("total", f"{dice}{signed_text(check.base)}"))
    if check.graded:
        methods += _OUTCOMES
    return methods


def _target_text(check: Check) -> str:
    """The bonus or the number to roll, and the chance of success."""
    if check.base is None:
        return f"not on the sheet{_EDGES[check.keeps]}"
    target = check.test.target_text(check.score)
    if check.test.adds_score or not target:
        text = check.test.base_text(check.score)
    else:
        text = target.removeprefix("needing ")
    text += _EDGES[check.keeps]
    if check.graded:
        text += f" · {percent_text(check.chance())}"
    return text


def _detail_text(check: Check, name_the_check: bool) -> str:
    """How the check's score is made up, or an empty string if that would add nothing."""
    if check.base is None:
        return f"{check.describe()}. Say how it goes." if name_the_check else "Say how it goes."
    if not name_the_check and not any(value for _, value in check.modifiers):
        return ""
    text = check.describe(name_the_check)
    if not check.test.adds_score:
        text = text.removesuffix(f", {check.test.target_text(check.score)}")
    return f"Skill {text}" if text and not name_the_check else text


def prompt_for_checks(controller: PlayController, checks: list[Check]) -> RollPrompt:
    """Builds the prompt for the checks that the party's move is waiting for."""
    usual_rollers = {member.name: member.rolls for member in controller.party.members}
    rows = [_RollRow(check, usual_rollers.get(check.who, {}).get(check.kind)) for check in checks]
    rollable_count = sum(check.base is not None for check in checks)

    def submit(roll_the_rest: bool) -> None:
        answers = [row.answer() for row in rows]
        leave_to_app = prompt.leave_to_app.isChecked()
        rollers: list[tuple[str, str, Roller]] = []
        for row, answer in zip(rows, answers, strict=True):
            # With several rolls the check box covers only the empty ones; with one, also a typed one.
            if leave_to_app and not answer.outcome and (answer.natural is None or rollable_count == 1):
                rollers.append((row.check.who, row.check.kind, "app"))
            elif answer.natural is not None:
                rollers.append((row.check.who, row.check.kind, row.method))
        controller.answer_rolls(answers, rollers, roll_the_rest)

    titles = summaries(checks)
    all_alike = len(set(titles)) == 1
    title = titles[0] if all_alike else "Rolls"
    if any(check.secret in ("numbers", "wholly") for check in checks):
        title += " · secret"
    grid_rows: list[tuple[QWidget, ...]] = []
    for row in rows:
        # The journal gets a round's rolls only at its end, so the last one's result is shown here.
        follows = row.check.kind in _FOLLOW_UP_KINDS or (controller.has_typed_rolls and len(rows) == 1)
        if follows and (cause := roll_that_led_to(controller.session.campaign, controller.party, row.check)):
            grid_rows.append((label(cause, "quiet", wrap=True),))
        grid_rows += row.grid_rows(name_the_check=not all_alike)
    if any(check.test.adds_score and check.base is not None for check in checks):
        die = "the kept die" if any(check.keeps for check in checks) else "the die"
        grid_rows.append((label(_WHAT_TO_TYPE.format(die), "quiet", wrap=True),))
    if rollable_count == 0:
        leave_what = ""
    elif rollable_count == 1:
        leave_what = "this kind of roll"
    else:
        leave_what = "the empty ones"
    prompt = RollPrompt(
        title,
        grid_rows,
        lambda roll_the_rest: controller.attempt(partial(submit, roll_the_rest)),
        leave_what,
        can_roll_the_rest=True,
    )
    return prompt
