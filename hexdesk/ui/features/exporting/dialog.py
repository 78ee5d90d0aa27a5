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
from hexdesk.export.notes.saving import is_exported_folder
from hexdesk.export.options import ExportOptions
from hexdesk.export.pages import page_size
from hexdesk.export.preview import Preview, preview
from hexdesk.export.run import export
from hexdesk.export.source import ExportSource
from hexdesk.files.file_names import safe_file_name
from hexdesk.files.progress import Progress, ignore_progress
from hexdesk.files.storage.assets import missing_images
from hexdesk.files.storage.atomic import real_path
from hexdesk.routing.cancellation import StillNeeded
from hexdesk.ui.core.jobs import Job
from hexdesk.ui.features.exporting.export_kinds import FORMAT_NAMES
from hexdesk.ui.features.exporting.options_panel import ExportOptionsPanel
from hexdesk.ui.features.exporting.preview import ExportPreview
from hexdesk.ui.features.exporting.printing import lacks_printer, must_print_at_once, print_export
from hexdesk.ui.features.exporting.route_source import RouteSource
from hexdesk.ui.shell.window_context import WindowContext
from hexdesk.ui.widgets import STRETCH, button, column, label, row, set_text_or_hide, single_shot_timer
from hexdesk.ui.widgets.file_dialogs import ask_for_folder, ask_where_to_write, folder_beside
from hexdesk.ui.widgets.progress_bar import ProgressBar, while_wanted


class ExportDialog(QDialog):
    """The dialog for exporting or printing. The preview and the export are made in the background."""

    def __init__(self, context: WindowContext, planned: RouteSource, kind: str, printing: bool) -> None:
        super().__init__(context.window)
        self.setWindowTitle("Print" if printing else "Export")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._settings = context.session, context.settings
        self._preview_job, self._export_job = Job(self), Job(self)
        self._options_panel = ExportOptionsPanel(
            context, planned, kind or str(self._settings.value("export/product", "image"))
        )
        self._preview = ExportPreview()
        self._description, self._problem = label(wrap=True), label(role="warning", wrap=True)
        self._description.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._bar = ProgressBar()
        self._print = button("&Print…", self._ask_printer, role="primary" if printing else "")
        self._export = button("&Export…", self._ask_file, role="" if printing else "primary")
        self._cancel = button("Cancel", self.reject)
        preview_side = column(self._preview, self._description, self._problem)
        if missing := missing_images(self._session.campaign, self._session.assets):
            text = f"Missing pictures are left out: {', '.join(missing)}. Choose Find pictures under the map."
            preview_side.addWidget(label(text, "warning", wrap=True))
        body = row(column(self._options_panel, STRETCH), preview_side)
        body.setSpacing(14)
        body.setStretch(1, 1)
        buttons, roles = QDialogButtonBox(), QDialogButtonBox.ButtonRole
        buttons.addButton(self._export, roles.AcceptRole)
        buttons.addButton(self._print, roles.AcceptRole)
        buttons.addButton(self._cancel, roles.RejectRole)
        default_button = self._print if printing else self._export
        default_button.setDefault(True)
        layout = column(body, row(self._bar, buttons))
        layout.setContentsMargins(12, 12, 12, 12)
        layout.setSpacing(10)
        self.setLayout(layout)
        self.resize((context.window.size() * 0.86).boundedTo(QSize(1400, 960)))
        self._preview_timer = single_shot_timer(self, 60, self._start_preview)
        self._options_panel.changed.connect(self._schedule_preview)
        self._preview.resized.connect(self._preview_timer.start)
        self.finished.connect(self._preview_job.cancel)
        self._schedule_preview()
        self._show_state()

    @property
    def busy(self) -> bool:
        return self._preview_timer.isActive() or self._preview_job.busy or self._export_job.busy

    def reject(self) -> None:
        """Cancel stops the work under way, and otherwise closes the dialog."""
        if self._export_job.busy:
            self._export_job.cancel()
            self._description.setText("Cancelled.")
            self._show_state()
        else:
            super().reject()

    def _show_state(self, problem: str = "", possible: bool = True) -> None:
        working = self._export_job.busy
        set_text_or_hide(self._problem, problem)
        self._options_panel.setEnabled(not working)
        self._export.setEnabled(possible and not working)
        self._print.setEnabled(possible and not working)
        self._bar.set_running(working)

    def _schedule_preview(self) -> None:
        self._print.setVisible(self._options_panel.suffix == ".pdf")
        self._preview_job.cancel()
        self._preview.mark_stale()
        self._preview_timer.start()

    def _start_preview(self) -> None:
        request, room = self._options_panel.request(), self._preview.room

        def show(result: Preview) -> None:
            self._preview.show_image(result.image)
            self._options_panel.pixels.automatic = result.hex_size
            self._description.setText("\n".join(result.lines))
            self._show_state()

        def show_error(error: HexdeskError) -> None:
            self._description.clear()
            self._preview.show_image(QImage())
            self._show_state(str(error), possible=False)

        self._preview_job.start(
            lambda wanted: preview(*request(), room, while_wanted(wanted)), show, show_error
        )

    def _start(self, work: Callable[[ExportSource, ExportOptions, Progress], Any], message: str) -> None:
        request, report = self._options_panel.request(), self._bar.report
        report(0)

        def run(wanted: StillNeeded) -> Any:
            return work(*request(), while_wanted(wanted, report))

        def done(_: object) -> None:
            self._settings.setValue("export/product", self._options_panel.kind)
            self._session.show_message(message)
            self._show_state()
            if self._options_panel.kind == "tabletop":  # its settings are still to be copied
                self._description.setText(
                    f"{message} {self._description.text().removeprefix(message).strip()}"
                )
                self._cancel.setText("Close")
            else:
                self.accept()

        self._export_job.start(run, done, lambda error: self._show_state(str(error)))
        self._cancel.setText("Cancel")
        self._show_state()
        self._cancel.setFocus()

    def _ask_file(self) -> None:
        suffix, session = self._options_panel.suffix, self._session
        default_folder = folder_beside(session.file)
        folder = Path(str(self._settings.value("export/folder", str(default_folder))))
        noun = {"image": "map", "paper": "map"}.get(self._options_panel.kind, self._options_panel.kind)
        name = f"{self._options_panel.subject_name} {noun} ({self._options_panel.reader_name})"
        if self._options_panel.kind == "notes":
            ask_for_folder(
                self, "Where to put the folder of notes", partial(self._write_notes, safe_file_name(name))
            )
            return
        file_filter, usual = f"{FORMAT_NAMES[suffix]} (*{suffix})", folder / (safe_file_name(name) + suffix)
        suffixes = [".jpg", ".jpeg"] if suffix == ".jpg" else [suffix]
        ask_where_to_write(self, "Export", file_filter, self._write, usual, suffixes)

    def _write_notes(self, name: str, chosen: Path) -> None:
        self._write(chosen if is_exported_folder(chosen) else chosen / name)

    def _write(self, file: Path) -> None:
        if self._session.file and real_path(file) == real_path(self._session.file):
            self._show_state(f"{file.name} is the campaign itself. Export to another name.")
            return
        self._settings.setValue("export/folder", str(file.parent))
        self._start(
            lambda source, options, progress: export(source, options, file, progress),
            f"Exported {file.name} to {file.parent}.",
        )

    def _ask_printer(self) -> None:
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(page_size(self._options_panel.paper, self._options_panel.bleed_mm))
        printer.setDocName(self._session.campaign.name or "Hexdesk")
        if lacks_printer(printer):
            self._show_state("This computer has no printer. Export a PDF, and print that elsewhere.")
            return
        dialog = QPrintDialog(printer, self)
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.accepted.connect(lambda: self._send_to(printer))
        QDialog.open(dialog)  # its own `open` requires a receiver

    def _send_to(self, printer: QPrinter) -> None:
        if not must_print_at_once(printer):
            self._start(partial(print_export, printer), "Sent to the printer.")
            return
        try:
            print_export(printer, *self._options_panel.request()(), ignore_progress)
        except HexdeskError as error:
            self._show_state(str(error))
        else:
            self.accept()
