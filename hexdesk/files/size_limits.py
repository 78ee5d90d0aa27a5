"""Reads files within a size limit, so that none can take all the memory."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from hexdesk.errors import BadInput
from hexdesk.files.campaign.format import LARGEST_FILE, MAX_BRACKETS, MAX_COMMAS


@contextmanager
def naming_file(file: Path) -> Iterator[None]:
    """Puts the file's name before the message of any BadInput raised inside."""
    try:
        yield
    except BadInput as error:
        raise BadInput(f"{file}: {error}") from error


def check_size(size: int, what: str = "the file") -> None:
    if size > LARGEST_FILE:
        raise BadInput(f"{what} is larger than {LARGEST_FILE // 2**20} MB.")


def read_bytes(file: Path) -> bytes:
    """Reads a file within the size limit. Errors do not name the file."""
    try:
        check_size(size := file.stat().st_size)
        with file.open("rb") as stream:
            data = stream.read() if size else stream.read(LARGEST_FILE + 1)  # a pipe has no size
    except OSError as error:
        raise BadInput(f"{error.strerror}.") from error
    check_size(len(data))
    return data


def read_limited(file: Path) -> bytes:
    """Reads a file within the size limit. Errors name the file."""
    with naming_file(file):
        return read_bytes(file)


def check_json_size(data: bytes) -> None:
    """Refuses campaign JSON that would take too much memory to parse. Used on saving too."""
    check_size(len(data))
    if data.count(b"[") + data.count(b"{") > MAX_BRACKETS:
        raise BadInput(f"the file holds more than {MAX_BRACKETS:,} lists and records, nested or not.")
    if data.count(b",") > MAX_COMMAS:
        raise BadInput(f"the file holds more than {MAX_COMMAS:,} values.")
