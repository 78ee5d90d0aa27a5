"""The name of the map in view, after those of the maps that it is under."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from hexdesk.model import map_tree
from hexdesk.ui.core.session import Session
from hexdesk.ui.widgets import ElidedLabel, escape_mnemonics, label, plain_tooltip, row

_MAX_ANCESTORS = 3
_LONGEST_NAME = 20  # characters


class Breadcrumb(QWidget):
    """A row with a button for each of the nearest ancestors of the map in view, and then its name."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._ancestor_ids: list[str] = []
        self._more, self._name = label("… ›", "quiet"), ElidedLabel("strong")
        self._name.setAccessibleName("Map in view")
        self._steps = [(self._step_button(index), label("›", "quiet")) for index in range(_MAX_ANCESTORS)]
        layout = row(self._more, *(widget for step in self._steps for widget in step))
        layout.addWidget(self._name, 1)
        layout.setSpacing(4)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def refresh(self) -> None:
        ancestors = map_tree.ancestors(self._session.campaign, self._session.hex_map)
        nearest = ancestors[-_MAX_ANCESTORS:]
        self._ancestor_ids = [each.id for each in nearest]
        self._more.setVisible(len(ancestors) > len(nearest))
        self._name.setText(self._session.hex_map.display_name)
        width = self.fontMetrics().averageCharWidth() * _LONGEST_NAME
        for (button, _), ancestor in zip(self._steps, nearest, strict=False):
            shortened = self.fontMetrics().elidedText(
                ancestor.display_name, Qt.TextElideMode.ElideRight, width
            )
            button.setText(escape_mnemonics(shortened))
            button.setToolTip(plain_tooltip(ancestor.display_name))
        for index, step in enumerate(self._steps):
            for widget in step:
                widget.setVisible(index < len(nearest))

    def _step_button(self, index: int) -> QToolButton:
        button = QToolButton()
        button.setAutoRaise(True)
        button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        button.clicked.connect(partial(self._view_ancestor, index))
        return button

    def _view_ancestor(self, index: int, checked: bool = False) -> None:
        self._session.view_map(self._ancestor_ids[index])
