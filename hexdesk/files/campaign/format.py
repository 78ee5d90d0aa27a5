"""The campaign file format's name, version, suffix and size limits."""

from pathlib import Path

FORMAT = "hexdesk"
VERSION = 1
SUFFIX = ".hexdesk.json"
FOG_CODES = ".rsvem"  # in the order of `Known`
LARGEST_FILE = 256 * 2**20
# Parsed, two bytes of "[]" take sixty, so a file's size alone does not bound the memory that it needs.
MAX_BRACKETS = 2_000_000
MAX_COMMAS = 20_000_000


def stem(campaign_file: Path) -> str:
    """The file's name without ".hexdesk.json"."""
    return campaign_file.name.removesuffix(".json").removesuffix(".hexdesk")
