"""The About dialog."""

from importlib.metadata import metadata
from platform import python_version

from PySide6.QtCore import qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QLabel, QPlainTextEdit, QTabWidget, QTreeWidget, QTreeWidgetItem, QWidget

from hexdesk.bundled import RESOURCES
from hexdesk.ui.features.help.licences import installed_libraries
from hexdesk.ui.features.help.rulebook_credits import rulebook_credits
from hexdesk.ui.forms.dialog import Dialog
from hexdesk.ui.widgets import STRETCH, column, label, panel, row


class AboutDialog(Dialog):
    """The dialog that shows Hexdesk's version, and the licences of its libraries and rulebooks."""

    def __init__(self, parent: QWidget) -> None:
        package = metadata("hexdesk")
        logo = QLabel()
        logo.setPixmap(QIcon(str(RESOURCES / "icon.svg")).pixmap(80, 80))
        headings = column(
            label(f"Hexdesk {package['Version']}", "headline"),
            label(f"{package['Summary']}."),
            label(f"Python {python_version()}, Qt {qVersion()}", "quiet"),
        )
        licence_text = QPlainTextEdit()
        licence_text.setReadOnly(True)
        licence_text.setTabChangesFocus(True)
        licence_text.setAccessibleName("Licence")
        table = QTreeWidget()
        table.setAccessibleName("Libraries")
        table.setHeaderLabels(["Library", "Version", "Licence"])
        table.setRootIsDecorated(False)
        table.setProperty("role", "roomy")
        used = installed_libraries()
        table.addTopLevelItems([QTreeWidgetItem(list(library[:3])) for library in used])
        table.resizeColumnToContents(0)
        table.currentItemChanged.connect(
            lambda: licence_text.setPlainText(used[table.currentIndex().row()].text)
        )
        table.setCurrentIndex(table.model().index(0, 0))
        icons_credit = label(
            "Its buttons show Material Design Icons (Apache 2.0), through QtAwesome.", "quiet"
        )
        libraries = column(
            label("Hexdesk is built on these libraries", "heading"), table, licence_text, icons_credit
        )
        tabs = QTabWidget()
        tabs.addTab(panel(libraries, margin=12), "Libraries")
        tabs.addTab(rulebook_credits(), "Rulebooks")
        layout = column(row(logo, headings, STRETCH), tabs)
        super().__init__(parent, "About Hexdesk", panel(layout))
        self.resize(680, 600)
