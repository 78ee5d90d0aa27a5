"""The export dialog: the choices, a live preview, and the work with its progress."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QDialogButtonBox

from hexdesk.errors import HexdeskError
from hexdesk.export.making import export
from hexdesk.export.order import Order
from hexdesk.export.pages import PAPERS
from hexdesk.export.preview import Preview, preview
from hexdesk.export.subject import Subject
from hexdesk.files.assets import missing_images
from hexdesk.files.atomic import real
from hexdesk.files.progress import Progress
from hexdesk.ui.context import WindowContext
from hexdesk.ui.exporting.choices import Choices
from hexdesk.ui.exporting.easel import Easel
from hexdesk.ui.exporting.printing import print_out
from hexdesk.ui.exporting.products import FORMATS
from hexdesk.ui.exporting.route_source import RouteSource
from hexdesk.ui.file_dialogs import ask_where_to_write, documents_folder, file_name
from hexdesk.ui.jobs import Job, Wanted
from hexdesk.ui.progress_bar import ProgressBar, while_wanted
from hexdesk.ui.widgets import STRETCH, button, column, label, later, row, say


class ExportDialog(QDialog):
    def __init__(self, context: WindowContext, planned: RouteSource, product: str, printing: bool) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Print" if printing else "Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._settings = context.session, context.settings
        self._previewing, self._working = Job(self), Job(self)
        self._choices = Choices(
            context, planned, product or str(self._settings.value("export/product", "image"))
        )
        self._easel = Easel()
        self._about, self._problem = label(wrap=True), label(role="warning", wrap=True)
        self._about.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._bar = ProgressBar()
        self._print = button("&Print…", self._ask_printer, role="primary" * printing)
        self._export = button("&Export…", self._ask_file, role="primary" * (not printing))
        self._cancel = button("Cancel", self.reject)
        preview_side = column(self._easel, self._about, self._problem)
        if missing := missing_images(self._session.campaign, self._session.assets):
            text = f"Missing pictures are left out: {', '.join(missing)}. Choose Find pictures under the map."
            preview_side.addWidget(label(text, "warning", wrap=True))
        body = row(column(self._choices, STRETCH), preview_side)
        body.setSpacing(14)
        body.setStretch(1, 1)
        buttons, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        buttons.addButton(self._export, roles.AcceptRole)
        buttons.addButton(self._print, roles.AcceptRole)
        buttons.addButton(self._cancel, roles.RejectRole)
        (self._print if printing else self._export).setDefault(True)
        layout = column(body, row(self._bar, buttons))
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.resize((context.window.size() * 0.86).boundedTo(QSize(1400, 960)))
        self._soon = later(self, 60, self._preview)
        self._choices.changed.connect(self._outdate)
        self._easel.resized.connect(self._soon.start)
        self.finished.connect(self._previewing.cancel)
        self._outdate()
        self._show_state()

    @property
    def busy(self) -> bool:
        return self._soon.isActive() or self._previewing.busy or self._working.busy

    def reject(self) -> None:
        """Cancel stops the work under way, and otherwise closes the dialog."""
        if self._working.busy:
            self._working.cancel()
            self._about.setText("Cancelled.")
            self._show_state()
        else:
            super().reject()

    def _show_state(self, problem: str = "", possible: bool = True) -> None:
        working = self._working.busy
        say(self._problem, problem)
        self._choices.setEnabled(not working)
        self._export.setEnabled(possible and not working)
        self._print.setEnabled(possible and not working)
        self._bar.set_running(working)

    def _outdate(self) -> None:
        self._print.setVisible(self._choices.suffix == ".pdf")
        self._previewing.cancel()
        self._easel.outdate()
        self._soon.start()

    def _preview(self) -> None:
        request, room = self._choices.request(), self._easel.room

        def show(made: Preview) -> None:
            self._easel.show_image(made.image)
            self._choices.pixels.automatic = made.hex_size
            self._about.setText("\n".join(made.lines))
            self._show_state()

        def refuse(error: HexdeskError) -> None:
            self._about.clear()
            self._easel.show_image(QImage())
            self._show_state(str(error), possible=False)

        self._previewing.start(lambda wanted: preview(*request(), room, while_wanted(wanted)), show, refuse)

    def _start(self, work: Callable[[Subject, Order, Progress], Any], news: str) -> None:
        request, report = self._choices.request(), self._bar.report
        report(0)

        def run(wanted: Wanted) -> Any:
            return work(*request(), while_wanted(wanted, report))

        def done(_: object) -> None:
            self._settings.setValue("export/product", self._choices.product)
            self._session.say(news)
            self._show_state()
            if self._choices.product == "tabletop":  # its settings are still to be copied
                self._about.setText(f"{news} {self._about.text().removeprefix(news).strip()}")
                self._cancel.setText("Close")
            else:
                self.accept()

        self._working.start(run, done, lambda error: self._show_state(str(error)))
        self._cancel.setText("Cancel")
        self._show_state()
        self._cancel.setFocus()

    def _ask_file(self) -> None:
        suffix, session = self._choices.suffix, self._session
        beside = session.file.parent if session.file else documents_folder()
        folder = Path(str(self._settings.value("export/folder", str(beside))))
        thing = {"image": "map", "paper": "map"}.get(self._choices.product, self._choices.product)
        name = f"{session.campaign.name or 'Untitled'} {thing} ({self._choices.reader_name})"
        kinds, usual = f"{FORMATS[suffix]} (*{suffix})", folder / (file_name(name) + suffix)
        ask_where_to_write(self, "Export", kinds, self._write, usual, partial(_suffixed, suffix))

    def _write(self, file: Path) -> None:
        if self._session.file and real(file) == real(self._session.file):
            self._show_state(f"{file.name} is the campaign itself. Export to another name.")
            return
        self._settings.setValue("export/folder", str(file.parent))
        self._start(
            lambda subject, order, progress: export(subject, order, file, progress),
            f"Exported {file.name} to {file.parent}.",
        )

    def _ask_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(PAPERS[self._choices.paper])
        printer.setDocName(self._session.campaign.name or "Hexdesk")
        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self._start(partial(print_out, printer), "Sent to the printer."))
        QDialog.open(dialog)  # its own `open` wants a receiver


def _suffixed(suffix: str, typed: Path) -> Path:
    fits = typed.suffix.lower().replace(".jpeg", ".jpg") == suffix
    return typed if fits else typed.with_name(typed.name + suffix)
