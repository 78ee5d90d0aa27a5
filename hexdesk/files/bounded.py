"""Reading a file of any kind, but never one so large that it would take all the memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.format import LARGEST_FILE, MOST_BRACKETS, MOST_COMMAS


@contextmanager
def blaming(file: Path) -> Iterator[None]:
    """Puts the file's name before a complaint about it."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from error


def check_size(size: int, what: str = "the file") -> None:
    if size > LARGEST_FILE:
        raise BadInput(f"{what} is larger than {LARGEST_FILE // 2**20} MB.")


def read_bytes(file: Path) -> bytes:
    """Errors do not name the file."""
    try:
        check_size(size := file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read() if size else stream.read(LARGEST_FILE + 1)  # a pipe has no size
    except OSError as error:
        raise BadInput(f"{error.strerror}.") from error
    check_size(len(data))
    return data


def read_limited(file: Path) -> bytes:
    with blaming(file):
        return read_bytes(file)


def refuse_vast(data: bytes) -> None:
    """For a campaign's JSON, before it is parsed or written."""
    check_size(len(data))
    if data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        raise BadInput(f"the file holds more than {MOST_BRACKETS:,} lists and records, nested or not.")
    if data.count(b",") > MOST_COMMAS:
        raise BadInput(f"the file holds more than {MOST_COMMAS:,} values.")
