"""Sends an export's pages to a printer."""

import sys
from pathlib import Path

from PySide6.QtPrintSupport import QPrinter

from hexdesk.errors import BadInput
from hexdesk.export.map_picture import MapPicture
from hexdesk.export.options import ExportOptions
from hexdesk.export.pages import paint_page_set, paper_size, pdf_bytes
from hexdesk.export.run import build_page_set
from hexdesk.export.source import ExportSource
from hexdesk.files.progress import Progress
from hexdesk.files.storage.atomic import write_atomically

_ASKS_FOR_A_NAME = "FILE:"  # what Windows gives for "Print to file"


def lacks_printer(printer: QPrinter) -> bool:
    """Whether the system's print dialog would not open. Only Linux's can do without a printer."""
    return sys.platform != "linux" and printer.outputFormat() != QPrinter.OutputFormat.NativeFormat


def must_print_at_once(printer: QPrinter) -> bool:
    """For "Open in Preview", macOS opens the file as soon as the print dialog has closed."""
    return sys.platform == "darwin" and bool(printer.outputFileName())


def print_export(printer: QPrinter, source: ExportSource, options: ExportOptions, progress: Progress) -> None:
    """Prints the export on the paper size that the printer is set to."""
    paper = printer.pageLayout().pageSize()
    page_set = build_page_set(source, options, MapPicture(source, options), paper_size(paper), progress)
    wanted = printer.pageRanges()
    if not wanted.isEmpty():
        pages = [page for number, page in enumerate(page_set.pages, 1) if wanted.contains(number)]
        if not pages:
            raise BadInput(f"There is no page {wanted.firstPage()} to print.")
        page_set = page_set._replace(pages=pages)
    if (name := printer.outputFileName()) not in ("", _ASKS_FOR_A_NAME):
        write_atomically(Path(name), pdf_bytes(page_set, paper, options.bleed_mm)[0], lambda: progress(1))
    else:
        printer.setFullPage(True)
        paint_page_set(page_set, printer, printer.abort)
