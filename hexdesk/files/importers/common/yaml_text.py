"""Reads YAML with every scalar as text. Other loaders take 0304 for an octal number, and 3_4 for 34."""

from typing import Any

from hexdesk.errors import BadInput
from hexdesk.files.importers.common.limits import reporting_damage

_LONGEST = 100_000


def load_yaml(text: str, what: str = "the front matter") -> dict[str, Any]:
    """The mapping in `text`, whose values are texts, lists and mappings."""
    import yaml  # slow to load, and most imports have none

    class Loader(yaml.BaseLoader):
        def fetch_alias(self) -> None:
            # A few lines of aliases can stand for more values than memory holds.
            raise yaml.YAMLError("a value starts with *, so it needs quotes")

    if len(text) > _LONGEST:
        raise BadInput(f"{what} is longer than {_LONGEST:,} characters.")
    with reporting_damage(what, yaml.YAMLError, ValueError, OverflowError):
        found = yaml.load(text, Loader)
    if found and not isinstance(found, dict):
        raise BadInput(f"{what} is not a list of properties.")
    return found or {}
