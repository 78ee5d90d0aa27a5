"""What keeps a stranger's file from costing more than a moment."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.format import LARGEST_FILE
from hexdesk.grid.address import FARTHEST
from hexdesk.model.map import LONGEST_SIDE

DEEPEST = 100
MOST_PARTS = 1_500_000  # lines of text, tags of XML, or lists and objects of JSON


def check_size(size: int, what: str = "the file") -> None:
    if size > LARGEST_FILE:
        raise BadInput(f"{what} is larger than {LARGEST_FILE // 2**20} MB.")


def check_lines(text: str) -> None:
    if max(text.count("\n"), text.count("\r")) > MOST_PARTS:
        raise BadInput(f"the file has more than {MOST_PARTS:,} lines.")


def read_file(file: Path) -> bytes:
    try:
        if file.exists() and not file.is_file():
            raise BadInput("it is not a file.")
        check_size(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise BadInput(f"{error.strerror}.") from error


def unpacked(stream: io.BufferedIOBase) -> bytes:
    data = io.BytesIO()
    while block := stream.read(2**22):
        data.write(block)
        check_size(data.tell(), "once unpacked, the file")
    return data.getvalue()


def check_extent(left: int, top: int, columns: int, rows: int) -> None:
    if min(columns, rows) < 1:
        raise BadInput("the map has no hexes.")
    if max(columns, rows) > LONGEST_SIDE:
        raise BadInput(
            f"the map is {columns}×{rows} hexes, and a map can be {LONGEST_SIDE}×{LONGEST_SIDE} at most."
        )
    if max(left + columns, top + rows, 1 - left, 1 - top) > FARTHEST:
        raise BadInput(f"the map reaches past column or row {FARTHEST}.")


@contextmanager
def damaged(what: str, *errors: type[Exception]) -> Iterator[None]:
    """Turns a library's complaint about a file into one for the GM."""
    try:
        yield
    except BadInput:
        raise
    except RecursionError:
        raise BadInput(f"{what} is nested too deeply.") from None
    except errors as error:
        raise BadInput(f"{what} is damaged: {str(error).rstrip('.')[:200]}.") from error
