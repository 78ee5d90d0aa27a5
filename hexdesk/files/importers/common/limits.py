"""Limits on the size of imported files, so that none can exhaust memory or time."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import MAX_COMMAS
from hexdesk.files.size_limits import check_size, read_bytes
from hexdesk.grid.address import MAX_COORDINATE
from hexdesk.model.map import MAX_MAP_SIDE

DEEPEST_XML = 100
MAX_PARTS = 1_500_000  # lines of text, tags of XML, or lists and objects of JSON


def check_lines(text: str) -> None:
    if max(text.count("\n"), text.count("\r")) > MAX_PARTS:
        raise BadInput(f"the file has more than {MAX_PARTS:,} lines.")


def check_json_parts(text: str) -> None:
    if text.count("[") + text.count("{") > MAX_PARTS or text.count(",") > MAX_COMMAS:
        raise BadInput("the JSON has too many parts.")


def read_file(file: Path) -> bytes:
    """Reads a regular file. A map may name other files, and a pipe or a device could block for ever."""
    with suppress(OSError):  # `read_bytes` reports it
        if file.exists() and not file.is_file():
            raise BadInput("it is not a file.")
    return read_bytes(file)


def read_decompressed(stream: io.BufferedIOBase) -> bytes:
    """Reads a decompressing stream to its end, within the limit on a file's size."""
    data = io.BytesIO()
    while block := stream.read(2**22):
        data.write(block)
        check_size(data.tell(), "once unpacked, the file")
    return data.getvalue()


def check_extent(left: int, top: int, columns: int, rows: int) -> None:
    if min(columns, rows) < 1:
        raise BadInput("the map has no hexes.")
    if max(columns, rows) > MAX_MAP_SIDE:
        raise BadInput(
            f"the map is {columns}×{rows} hexes, and a map can be {MAX_MAP_SIDE}×{MAX_MAP_SIDE} at most."
        )
    if max(left + columns, top + rows, 1 - left, 1 - top) > MAX_COORDINATE:
        raise BadInput(f"the map reaches past column or row {MAX_COORDINATE}.")


@contextmanager
def reporting_damage(what: str, *errors: type[Exception]) -> Iterator[None]:
    """Turns any of these errors into BadInput that says `what` is damaged and quotes the error."""
    try:
        yield
    except BadInput:
        raise
    except RecursionError:
        raise BadInput(f"{what} is nested too deeply.") from None
    except errors as error:
        raise BadInput(f"{what} is damaged: {str(error).rstrip('.')[:200]}.") from error
