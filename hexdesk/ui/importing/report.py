"""What an import does not carry over as it is."""

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.files.importers.draft import Report
from hexdesk.ui.widgets import column, label, tooltip

_MOST_CASES = 1000
_MOST_LINES = 7


class ReportBox(QWidget):
    """As tall as it has lines to show, so that the map has the rest."""

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._tree = label(role="heading"), QTreeWidget()
        self._tree.setAccessibleName("Not carried over")
        self._tree.setHeaderHidden(True)
        self._tree.expanded.connect(self._fit)
        self._tree.collapsed.connect(self._fit)
        self._tree.hide()
        self.setLayout(column(self._heading, self._tree))

    def show_report(self, report: Report) -> None:
        """A cause opens to show its cases."""
        self._heading.setText("Not carried over, or changed" if report else "Everything is carried over.")
        self._tree.setVisible(bool(report))
        self._tree.clear()
        for cause, cases in report.items():
            title = f"{cause} ({len(cases):,})" if len(cases) > 1 else ": ".join([cause, *cases])
            item = QTreeWidgetItem(self._tree, [title])
            item.setToolTip(0, tooltip(title))
            more = [f"and {len(cases) - _MOST_CASES:,} more"] if len(cases) > _MOST_CASES else []
            for case in cases[:_MOST_CASES] + more if len(cases) > 1 else ():
                QTreeWidgetItem(item, [case]).setToolTip(0, tooltip(case))
        self._fit()

    def _fit(self) -> None:
        tree = self._tree
        causes = filter(None, map(tree.topLevelItem, range(tree.topLevelItemCount())))
        lines = sum(1 + cause.childCount() * cause.isExpanded() for cause in causes)
        tree.setFixedHeight(
            min(lines, _MOST_LINES) * max(0, tree.sizeHintForRow(0)) + 2 * tree.frameWidth() + 6
        )
