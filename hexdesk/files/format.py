"""What the campaign reader and writer must agree on."""

from pathlib import Path

from hexdesk.errors import BadInput

FORMAT = "hexdesk"
VERSION = 1
SUFFIX = ".hexdesk.json"
FOG_CODES = ".rsvem"  # in the order of `Known`
LARGEST_FILE = 256 * 2**20
# Parsed, two bytes of "[]" take sixty, so a file's size alone does not bound the memory that it needs.
MOST_BRACKETS = 2_000_000
MOST_COMMAS = 20_000_000
_TOO_LARGE = f"the file is larger than {LARGEST_FILE // 2**20} MB."


def stem(campaign_file: Path) -> str:
    return campaign_file.name.removesuffix(".json").removesuffix(".hexdesk")


def read_limited(file: Path) -> bytes:
    try:
        size = file.stat().st_size
        if size <= LARGEST_FILE:
            with file.open("rb") as stream:
                data = stream.read() if size else stream.read(LARGEST_FILE + 1)  # a pipe has no size
            if len(data) <= LARGEST_FILE:
                return data
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}.") from error
    raise BadInput(f"{file}: {_TOO_LARGE}")


def refuse_vast(data: bytes) -> None:
    if len(data) > LARGEST_FILE:
        raise BadInput(_TOO_LARGE)
    if data.count(b"[") + data.count(b"{") > MOST_BRACKETS:
        raise BadInput(f"the file holds more than {MOST_BRACKETS:,} lists and records, nested or not.")
    if data.count(b",") > MOST_COMMAS:
        raise BadInput(f"the file holds more than {MOST_COMMAS:,} values.")
