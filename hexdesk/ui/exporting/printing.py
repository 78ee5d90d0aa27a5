"""Sends an export's pages to a printer."""

from pathlib import Path

from PySide6.QtPrintSupport import QPrinter

from hexdesk.errors import BadInput
from hexdesk.export.making import booklet_of
from hexdesk.export.order import Order
from hexdesk.export.pages import paper_size, pdf_bytes, print_booklet
from hexdesk.export.scene import Scene
from hexdesk.export.subject import Subject
from hexdesk.files.atomic import write_atomically
from hexdesk.files.progress import Progress


def print_out(printer: QPrinter, subject: Subject, order: Order, progress: Progress) -> None:
    """On the printer's own paper."""
    paper = printer.pageLayout().pageSize()
    booklet = booklet_of(subject, order, Scene(subject, order), paper_size(paper), progress)
    if not (wanted := printer.pageRanges()).isEmpty():
        pages = [page for number, page in enumerate(booklet.pages, 1) if wanted.contains(number)]
        if not pages:
            raise BadInput(f"There is no page {wanted.firstPage()} to print.")
        booklet = booklet._replace(pages=pages)
    if name := printer.outputFileName():
        write_atomically(Path(name), pdf_bytes(booklet, paper)[0], lambda: progress(1))
    else:
        printer.setFullPage(True)
        print_booklet(booklet, printer, printer.abort)
