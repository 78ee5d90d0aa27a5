"""The GM's say in how a thing's name is lettered on the map."""

from typing import Annotated

from msgspec import Meta

from hexdesk.grid import Hex
from hexdesk.model.record import Record

MIN_TEXT_SIZE, MAX_TEXT_SIZE = 8, 5000
MAX_NAME_OFFSET = 100_000

TextSize = Annotated[
    int,
    Meta(
        title="Size",
        description="In hundredths of a hex.",
        ge=MIN_TEXT_SIZE,
        le=MAX_TEXT_SIZE,
        extra={"unit": "% of a hex"},
    ),
]
TextAngle = Annotated[
    int, Meta(title="Angle", description="Degrees clockwise.", ge=-180, le=180, extra={"unit": "°"})
]
TextCurve = Annotated[
    int,
    Meta(
        title="Curve",
        description="The degrees of a circle that it spans. Above 0 it arches; below 0 it sags.",
        ge=-180,
        le=180,
        extra={"unit": "°"},
    ),
]
TextSpacing = Annotated[
    int,
    Meta(
        title="Spacing",
        description="More room between letters, in hundredths of its size.",
        ge=-25,
        le=300,
        extra={"unit": "%"},
    ),
]
NameOffset = Annotated[float, Meta(ge=-MAX_NAME_OFFSET, le=MAX_NAME_OFFSET)]


class Lettering(Record, frozen=True, kw_only=True):
    """A name that is hidden, or pinned where the GM put it. A thing without one is lettered automatically.

    The name of a river, a path or a region is pinned to one of its hexes, and only while it has that hex.
    """

    hidden: bool = False
    at: Hex | None = None  # that hex; other things' names are pinned to the thing itself
    offset: tuple[NameOffset, NameOffset] = (0.0, 0.0)  # of the name's middle, in hundredths of a hex
    size: TextSize = 30
    angle: TextAngle = 0
    curve: TextCurve = 0
    spacing: TextSpacing = 0
    two_lines: Annotated[bool, Meta(title="On two lines")] = False

    def __hash__(self) -> int:
        """Painters tell changed things by their hashes, which `extra` would prevent."""
        shape = self.size, self.angle, self.curve, self.spacing, self.two_lines
        # Python gives -1 the hash of -2, so the numbers go in as text.
        return hash(repr((self.hidden, self.at, self.offset, shape)))


HIDDEN_NAME = Lettering(hidden=True)
