"""Scrolling lists of names from a file, each with a drop-down for what it stands for."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QLabel, QScrollArea, QWidget

from hexdesk.ui.widgets import STRETCH, DropDown, column, label, panel, plain_tooltip

ICON_SIZE = 20
_NAME_WIDTH_IN_LETTERS = 20


class ChoiceList(QScrollArea):
    """A scrolling list of names, each with a drop-down. `choices` holds those that the GM has changed.

    Its rows are rebuilt only when the names change, so that the focus stays where it is.
    """

    def __init__(self, on_change: Callable[[], object]) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QScrollArea.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.choices: dict[str, Any] = {}
        self._on_change = on_change
        self._shown: object = None

    def _make_drop_down(
        self,
        name: str,
        options: Sequence[tuple[Any, str]],
        value: Any,
        icons: Mapping[str, QIcon] | None = None,
    ) -> DropDown:
        def on_pick(value: Any) -> None:
            self.choices[name] = value
            self._on_change()

        drop_down = DropDown(name, on_pick, icons.__getitem__ if icons else None)
        drop_down.setToolTip("")  # the name is the file's, and stands beside it
        drop_down.setIconSize(QSize(ICON_SIZE, ICON_SIZE))
        drop_down.set_choices(options, value)
        return drop_down

    def _set_rows(self, rows: Sequence[Sequence[QWidget]], note: str) -> None:
        grid = QGridLayout()
        grid.setVerticalSpacing(3)
        grid.setHorizontalSpacing(10)
        for y, widgets in enumerate(rows):
            grid.setColumnStretch(len(widgets) - 1, 1)
            for x, widget in enumerate(widgets):
                grid.addWidget(widget, y, x)
        self.setWidget(panel(column(grid, label(note, "quiet", wrap=True), STRETCH), 8))

    def _name_label(self, text: str) -> QLabel:
        """A label that wraps a long name, and elides a very long one."""
        metrics, width = self.fontMetrics(), self.fontMetrics().averageCharWidth() * _NAME_WIDTH_IN_LETTERS
        words = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, 2 * width).split()
        name_label = label(
            " ".join(metrics.elidedText(w, Qt.TextElideMode.ElideMiddle, width) for w in words), wrap=True
        )
        name_label.setMinimumWidth(min(width, metrics.horizontalAdvance(name_label.text()) + 4))
        name_label.setToolTip(plain_tooltip(text))
        return name_label


class ColumnList(ChoiceList):
    """The list that says what each column of a hex key or a random table holds."""

    def __init__(self, titles: Mapping[Any, str], if_empty: str, on_change: Callable[[], object]) -> None:
        super().__init__(on_change)
        self._options, self._if_empty = list(titles.items()), if_empty

    def reset(self) -> None:
        """Forgets the GM's choices, as for another file."""
        self.choices.clear()
        self._shown = None
        self.show_roles({})

    def show_roles(self, roles: Mapping[str, Any]) -> None:
        if list(roles) != self._shown:
            self._shown = list(roles)
            rows = [
                [self._name_label(name), self._make_drop_down(name, self._options, role)]
                for name, role in roles.items()
            ]
            self._set_rows(rows, "" if rows else self._if_empty)
