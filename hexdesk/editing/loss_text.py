"""Words for what an edit would remove."""

from collections.abc import Sequence

_NAMED_AT_MOST = 5


def count_line(names: Sequence[str], noun: str, prefix: str = "") -> str:
    """A line such as "2 sites: Oak, Ash", or "" if there are none."""
    if not names:
        return ""
    text = f"{prefix}{len(names):,} {noun}"
    if len(names) > 1:
        text += "s"
    named = [name for name in names if name][:_NAMED_AT_MOST]
    if named:
        text += f": {', '.join(named)}"
        if len(named) < len(names):
            text += "…"
    return text
