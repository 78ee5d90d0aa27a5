"""The import dialog's report of what was left out or changed."""

from PySide6.QtWidgets import QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.files.importers.common.map_draft import ImportReport
from hexdesk.ui.widgets import column, label, plain_tooltip

_MAX_CASES = 1000
_MAX_LINES = 7


class ReportBox(QWidget):
    """A tree of an import's problems. It is only as tall as its lines, so that the preview has the rest."""

    def __init__(self) -> None:
        super().__init__()
        self._heading, self._tree = label(role="heading"), QTreeWidget()
        self._tree.setAccessibleName("Not carried over")
        self._tree.setHeaderHidden(True)
        self._tree.expanded.connect(self._fit_height)
        self._tree.collapsed.connect(self._fit_height)
        self._tree.hide()
        self.setLayout(column(self._heading, self._tree))

    def show_report(self, report: ImportReport) -> None:
        """Lists each cause. One with several cases expands to show them."""
        self._heading.setText("Not carried over, or changed" if report else "Everything is carried over.")
        self._tree.setVisible(bool(report))
        self._tree.clear()
        for cause, cases in report.items():
            title = f"{cause} ({len(cases):,})" if len(cases) > 1 else ": ".join([cause, *cases])
            item = QTreeWidgetItem(self._tree, [title])
            item.setToolTip(0, plain_tooltip(title))
            if len(cases) <= 1:
                continue
            shown = cases[:_MAX_CASES]
            if len(cases) > _MAX_CASES:
                shown.append(f"and {len(cases) - _MAX_CASES:,} more")
            for case in shown:
                QTreeWidgetItem(item, [case]).setToolTip(0, plain_tooltip(case))
        self._fit_height()

    def _fit_height(self) -> None:
        tree = self._tree
        causes = filter(None, map(tree.topLevelItem, range(tree.topLevelItemCount())))
        lines = tree.topLevelItemCount() + sum(cause.childCount() for cause in causes if cause.isExpanded())
        line_height = max(0, tree.sizeHintForRow(0))
        tree.setFixedHeight(min(lines, _MAX_LINES) * line_height + 2 * tree.frameWidth() + 6)
