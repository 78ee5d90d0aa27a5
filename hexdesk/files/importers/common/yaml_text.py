"""Reads YAML with every scalar as text. Other loaders take 0304 for an octal number, and 3_4 for 34."""

from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import reporting_damage

_LONGEST = 50_000


def load_yaml(text: str, what: str = "the front matter") -> dict[str, Any]:
    """The mapping in `text`, whose values are texts, lists and mappings."""
    import yaml  # slow to load, and most imports have none

    class Loader(yaml.BaseLoader):
        def fetch_alias(self) -> None:
            # A few lines of aliases can stand for more values than memory holds.
            raise BadInput(f"{what} has a value that starts with *, which needs quotes.")

    if len(text) > _LONGEST:
        raise BadInput(f"{what} is longer than {_LONGEST:,} characters.")
    try:
        with reporting_damage(what, ValueError, OverflowError):
            found = yaml.load(text, Loader)
    except yaml.YAMLError as error:
        # The text starts on the line after its opening mark.
        line = f" near line {mark.line + 2}" if (mark := getattr(error, "problem_mark", None)) else ""
        raise BadInput(f"{what} is not valid YAML{line}.") from error
    if found and not isinstance(found, dict):
        raise BadInput(f"{what} is not a list of properties.")
    return found or {}
